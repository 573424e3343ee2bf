//! Messages, wrapped to the caller's screen, with Rancho's own `~` codes.

mod files;

use crate::games::rancho::language::{Language, Message, message};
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
    /// What `~Y`, `~X` and `~W` stand for.
    pub other: Handle,
    pub level: u16,
    pub champion: Handle,
    pub random: Random,
    /// Lines since the caller's last key.
    pub lines: u8,
    /// The pen of the 3-D box that is open.
    boxed: Option<u8>,
    /// The pen to go back to when it closes.
    outside: u8,
}

impl<'a, 'd> Voice<'a, 'd> {
    pub fn new(door: &'a mut Door<'d>, language: &'a mut Language, champion: Handle) -> Self {
        let other = Handle::new(b"", 0);
        let random = Random::fresh();
        Self { door, language, other, level: 1, champion, random, lines: 0, boxed: None, outside: PLAIN }
    }

    #[inline(never)]
    pub fn tell(&mut self, what: Message) {
        self.speak(what, &[]);
    }

    /// Says the next variant of a message.
    #[inline(never)]
    pub fn speak(&mut self, what: Message, arguments: &[Arg]) {
        let mut text = Line::new();
        self.language.next(what, &mut text);
        #[cfg(test)]
        super::tests::check_arguments(&text, arguments.len());
        self.recite(&text, Some(arguments));
        self.boxed = None;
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

    #[inline(never)]
    fn perform(&mut self, script: &Script) {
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
                b' ' if usize::from(self.door.cursor().0) + self.next_word(rest) >= LAST_COLUMN.into() => {
                    self.new_line()
                }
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
        self.door.set_pen(PLAIN);
        if self.door.cursor().0 > LAST_COLUMN - PAUSE_WIDTH {
            self.new_line();
        }
        let (column, _) = self.door.cursor();
        self.door.pause()?;
        (column..self.door.cursor().0).for_each(|_| self.door.rub_out());
        self.lines = 0;
        Ok(())
    }

    /// Asks whether to go on, if a screenful has passed since the last key.
    #[inline(never)]
    pub fn more(&mut self) -> Result<bool, Stop> {
        if self.lines < LAST_ROW {
            return Ok(true);
        }
        self.ask_more()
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
