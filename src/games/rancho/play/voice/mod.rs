//! Messages, in the wording that suits the caller, wrapped to their screen, and with Rancho's own `~` codes.

mod files;
mod prose;

use crate::games::rancho::config::Config;
use crate::games::rancho::language::{Language, Message, message};
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::Handle;
use doorjamb::prelude::screen::LAST_COLUMN;
use doorjamb::prelude::screen::{LAST_ROW, PLAIN, expand_bytes};
use doorjamb::prelude::{Arg, Char, Door, Key, Line, Motion, Random, Sink, Stop, say};
use heapless::Vec;

/// Stand in a script for what is not a character. The cell's other byte says which.
const CODE: u8 = 1;
const CLEAR: u8 = 2;
const CLEAR_ROW: u8 = 3;
/// Takes no room, and carries the pen for the code after it.
const PEN: u8 = 4;
/// The columns that the request for a key takes.
const PAUSE_WIDTH: u8 = 15;

/// The ends of the names of a message's other wordings: for speech, for a prompt in speech that follows itself, and for
/// a screen of under 80 columns.
const SPOKEN: &[u8] = b"/spoken";
const AGAIN: &[u8] = b"/again";
const NARROW: &[u8] = b"/narrow";

/// A message with its arguments in, as characters and their pens. It is played afterwards, so that words can be
/// measured, and so that a pause never comes in the middle of an expansion.
struct Script {
    cells: Vec<[u8; 2], 400>,
    pen: u8,
}

impl Sink for Script {
    fn put(&mut self, byte: u8) {
        let _ = self.cells.push([if byte < b' ' && byte != b'\n' { b' ' } else { byte }, self.pen]);
    }

    fn pen(&mut self) -> Option<&mut u8> {
        Some(&mut self.pen)
    }

    fn go(&mut self, motion: Motion) {
        let _ = self.cells.push([if matches!(motion, Motion::Clear) { CLEAR } else { CLEAR_ROW }, self.pen]);
    }

    fn code(&mut self, letter: u8) {
        let _ = self.cells.extend_from_slice(&[[PEN, self.pen], [CODE, letter]]);
    }
}

/// Says a message: `speak!(self, "name", argument)`.
macro_rules! speak {
    ($guest:expr, $name:literal) => {
        $guest.voice.tell($crate::games::rancho::language::message!($name))
    };
    ($guest:expr, $name:literal, $($argument:expr),+ $(,)?) => {{
        let arguments = [$(doorjamb::prelude::Arg::from($argument)),+];
        $guest.voice.speak($crate::games::rancho::language::message!($name), &arguments)
    }};
}
pub(super) use speak;

pub struct Voice<'a, 'd> {
    pub door: &'a mut Door<'d>,
    pub language: &'a mut Language,
    config: &'a Config,
    /// What `~Y`, `~X` and `~W` stand for.
    pub other: Handle,
    pub level: u16,
    pub champion: Handle,
    pub random: Random,
    /// Lines since the caller's last key.
    pub lines: u8,
    /// The last prompt that has a short form for when it comes again.
    pub last_prompt: Option<Message>,
    /// The pen of the 3-D box that is open.
    boxed: Option<u8>,
    /// The pen to go back to when it closes.
    outside: u8,
}

impl<'a, 'd> Voice<'a, 'd> {
    pub fn new(door: &'a mut Door<'d>, language: &'a mut Language, config: &'a Config, champion: Handle) -> Self {
        let other = Handle::new(b"", 0);
        let random = Random::fresh();
        Self {
            door,
            language,
            config,
            other,
            level: 1,
            champion,
            random,
            lines: 0,
            last_prompt: None,
            boxed: None,
            outside: PLAIN,
        }
    }

    /// Whether the screen has under 80 columns.
    pub fn is_narrow(&self) -> bool {
        self.door.columns() <= LAST_COLUMN
    }

    /// Whether things may stand side by side, in columns.
    #[inline(never)]
    pub fn has_columns(&self) -> bool {
        !self.door.is_speech() && !self.is_narrow()
    }

    #[inline(never)]
    pub fn tell(&mut self, what: Message) {
        self.speak(what, &[]);
    }

    /// The wording of a message that suits the caller.
    #[inline(never)]
    pub fn wording(&mut self, what: Message) -> Message {
        match (self.door.is_speech(), self.is_narrow()) {
            (true, _) => self.language.reworded(what, SPOKEN),
            (false, true) => self.language.reworded(what, NARROW),
            (false, false) => what,
        }
    }

    /// Says the next variant of a message.
    #[inline(never)]
    pub fn speak(&mut self, what: Message, arguments: &[Arg]) {
        let mut text = Line::new();
        let wording = self.wording(what);
        self.language.next(wording, &mut text);
        #[cfg(test)]
        super::tests::check_arguments(&text, arguments.len());
        self.recite(&text, Some(arguments));
        self.boxed = None;
    }

    /// Says a prompt. One who listens is not read its keys twice running.
    #[inline(never)]
    pub fn prompt(&mut self, what: Message, arguments: &[Arg]) {
        let is_known = self.last_prompt == Some(what) && self.door.is_speech();
        let wording = if is_known { self.language.reworded(what, AGAIN) } else { what };
        self.last_prompt = Some(what);
        self.speak(wording, arguments);
    }

    /// What a facility is called in a sentence.
    pub fn facility_name(&mut self, facility: Facility) -> Line {
        self.word(message!("facility.name"), facility as u8 - 1)
    }

    /// What a facility is called in a list.
    pub fn facility_label(&mut self, facility: Facility) -> Line {
        self.word(message!("facility.short"), facility as u8 - 1)
    }

    /// A variant of a message, as bare text.
    pub fn word(&mut self, what: Message, variant: u8) -> Line {
        self.language.word(what, variant)
    }

    /// Says a template, starting in grey.
    pub fn recite(&mut self, text: &[u8], arguments: Option<&[Arg]>) {
        self.recite_in(PLAIN, text, arguments);
    }

    /// Says a template, starting in `pen`, and gives the pen that it ends in.
    #[inline(never)]
    pub fn recite_in(&mut self, pen: u8, text: &[u8], arguments: Option<&[Arg]>) -> u8 {
        let script = &mut Script { cells: Vec::new(), pen };
        expand_bytes(script, text.iter().copied(), arguments);
        self.perform(script);
        script.pen
    }

    pub fn new_line(&mut self) {
        self.door.put(b'\n');
        self.lines = self.lines.saturating_add(1);
    }

    /// Ends the line, if anything is on it.
    #[inline(never)]
    pub fn end_line(&mut self) {
        if self.door.cursor().0 != 0 {
            self.new_line();
        }
    }

    #[inline(never)]
    fn perform(&mut self, script: &Script) {
        let line_width = usize::from(self.door.columns() - 1);
        let mut cells = &script.cells[..];
        while let [[byte, pen], rest @ ..] = cells {
            if *byte != CODE {
                self.door.set_pen(self.boxed.unwrap_or(*pen));
            }
            match *byte {
                CODE => self.obey_own(*pen),
                CLEAR if self.door.ansi() => self.clear(),
                CLEAR | PEN => {}
                CLEAR_ROW => self.door.go(Motion::ClearRow),
                b'\n' => self.new_line(),
                b' ' if usize::from(self.door.cursor().0) + self.next_word(rest) >= line_width => self.new_line(),
                byte => self.door.put(byte),
            }
            cells = rest;
        }
        self.door.set_pen(script.pen);
    }

    fn next_word(&self, cells: &[[u8; 2]]) -> usize {
        let width = |cell: &[u8; 2]| match cell {
            [CODE, b'Y'] => self.other.bytes().len(),
            [CODE, b'W'] => self.champion.bytes().len(),
            [byte, _] => usize::from(*byte != PEN),
        };
        cells.iter().take_while(|[byte, _]| !matches!(byte, b' ' | b'\n')).map(width).sum()
    }

    pub fn clear(&mut self) {
        say!(self.door, "~7~1");
        self.lines = 0;
    }

    #[inline(never)]
    fn obey_own(&mut self, letter: u8) {
        let ansi = self.door.ansi();
        let door = &mut *self.door;
        let paper = match letter {
            b'(' | b')' => 0x70,
            b'{' | b'}' => 0x10,
            _ => 0x40,
        };
        match letter {
            b'Y' => say!(door, "~L{}", self.other.bytes()),
            b'X' => say!(door, "{}", self.level),
            b'W' => say!(door, "{}", self.champion.bytes()),
            // The next read reports whatever ended this one.
            b'Z' => drop(self.pause()),
            b'(' | b'{' | b'<' => {
                door.set_pen(paper | 0x0F);
                door.put(if ansi { 0xDD } else { b'[' });
                self.boxed = Some(if paper == 0x70 { paper } else { paper | 0x0F });
            }
            b')' | b'}' | b'>' => {
                door.set_pen(paper | 0x08);
                door.put(if ansi { 0xDE } else { b']' });
                self.boxed = None;
            }
            0xFE if ansi => say!(door, "~J■~L]"),
            0xFE => door.put(b']'),
            b'~' => door.put(letter),
            // No code, so it was meant as it stands.
            _ => say!(door, "~~{}", Char(letter)),
        }
    }

    /// Asks for any key, and rubs the question out.
    #[inline(never)]
    pub fn pause(&mut self) -> Result<(), Stop> {
        let column = self.request_key();
        self.door.key()?;
        Self::take_down_request(self.door, column);
        self.lines = 0;
        Ok(())
    }

    /// Asks for any key without waiting for it, and gives the column at which the request begins.
    #[inline(never)]
    pub fn request_key(&mut self) -> u8 {
        self.door.set_pen(PLAIN);
        if self.door.cursor().0 >= self.door.columns() - PAUSE_WIDTH {
            self.new_line();
        }
        let (column, _) = self.door.cursor();
        self.door.ask_for_key();
        column
    }

    /// Rubs out a request for a key that begins at `column`.
    #[inline(never)]
    pub fn take_down_request(door: &mut Door, column: u8) {
        if door.is_speech() {
            door.put(b'\n');
        } else {
            (column..door.cursor().0).for_each(|_| door.rub_out());
        }
    }

    /// Waits for a key if more than `lines` have passed since the last. On a small screen the kit does the waiting.
    #[inline(never)]
    pub fn pause_after(&mut self, lines: u8) -> Result<(), Stop> {
        if self.lines > lines && !self.door.is_small() { self.pause() } else { Ok(()) }
    }

    /// Asks whether to go on, if a screenful has passed since the last key.
    #[inline(never)]
    pub fn more(&mut self) -> Result<bool, Stop> {
        if self.door.is_small() {
            return self.door.catch_up();
        } else if self.lines < LAST_ROW {
            return Ok(true);
        }
        self.ask_more()
    }

    /// Asks whether to go on from a page that is meant to fill a whole screen.
    pub fn more_of_page(&mut self) -> Result<bool, Stop> {
        if self.door.is_small() { self.more() } else { self.ask_more() }
    }

    #[inline(never)]
    pub fn ask_more(&mut self) -> Result<bool, Stop> {
        let pen = self.door.set_pen(PLAIN);
        // A long welcome asks before the language has been opened, and on a first call before there is one.
        if self.language.variants(message!("ask.more")) != 0 || self.language.read() == Ok(true) {
            self.tell(message!("ask.more"));
        } else {
            say!(self.door, "~I[~7More? ~PY~7/n~I]~7 ");
        }
        let key = self.door.command()?;
        self.door.retype_line(b"");
        self.door.set_pen(pen);
        self.lines = 0;
        Ok(!matches!(key, Key::Char(b'N' | b'Q') | Key::Escape))
    }
}
