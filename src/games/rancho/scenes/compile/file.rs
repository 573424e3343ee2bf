//! Compiling one file: its scenes, serials, favours and places, and the lines at the head of each.

use super::condition;
use super::draft::Draft;
use super::flow::Flow;
use super::line::{LineReader, take_text};
use super::names::{Names, Role};
use super::spot::Resort;
use super::words::{Mistake, Parsed, Words, require};
use crate::games::rancho::compiling::{Pulse, beat};
use crate::games::rancho::maze::Maze;
use crate::games::rancho::scenes::book::MOST_ENTRIES;
use crate::games::rancho::scenes::code::{Entry, Instruction, Kind, MOST_PARTS, Name, Spot, Verb, words};
use doorjamb::prelude::files::TextFile;
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::screen::hot;
use doorjamb::prelude::{Line, Stop, Text, say, text};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

const LONGEST_TITLE: usize = 40;
const MOST_EPISODES: u8 = 250;
/// Offsets within a scene have 16 bits.
const MOST_CODE: u32 = 60_000;
/// Later mistakes in a file are only counted, so that one file cannot fill the log.
const MOST_REPORTS: u16 = 20;
const DELETE: u8 = 0x7F;

words! {
    /// The first word of a line that is no instruction.
    enum Keyword {
        Scene "SCENE",
        Serial "SERIAL",
        Episode "EPISODE",
        Favour "FAVOUR",
        Favor "FAVOR",
        Place "PLACE",
        Part "PART",
        At "AT",
        When "WHEN",
        Once "ONCE",
        Hint "HINT",
    }
}

/// The serial that is being read.
struct Serial {
    name: Name,
    title: Vec<u8, LONGEST_TITLE>,
    line: u16,
    episodes: u8,
}

/// How far into a scene the reading is.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    /// None has begun, or a serial has and its first episode has not.
    Outside,
    /// Its title has been read, and nothing of it has been written.
    Head,
    Body,
}

pub struct FileCompiler<'a, 'm> {
    draft: &'a mut Draft,
    resort: &'a mut Resort<'m>,
    path: &'a [u8],
    pub names: &'a mut Names,
    pub mistakes: u16,
    serial: Option<Serial>,
    stretch: Stretch,
    /// Of the scene that is being read: the line that it starts on, and how many mistakes came before it.
    first_line: u16,
    earlier_mistakes: u16,
    /// A bit for each line of its head that has come, by its keyword.
    head_lines: u16,
    entry: Entry,
    title: Instruction,
    hint: Instruction,
    flow: Flow,
}

impl<'a, 'm> FileCompiler<'a, 'm> {
    #[inline(always)]
    pub fn new(draft: &'a mut Draft, resort: &'a mut Resort<'m>, path: &'a [u8], names: &'a mut Names) -> Self {
        Self {
            draft,
            resort,
            path,
            names,
            mistakes: 0,
            serial: None,
            stretch: Stretch::Outside,
            first_line: 0,
            earlier_mistakes: 0,
            head_lines: 0,
            entry: Entry::new_zeroed(),
            title: Instruction::new(),
            hint: Instruction::new(),
            flow: Flow::new(0),
        }
    }

    #[inline(never)]
    fn report(&mut self, line: u16, mistake: Mistake) {
        self.mistakes = self.mistakes.saturating_add(1);
        if self.mistakes <= MOST_REPORTS {
            report_at(self.path, line, mistake.cause, &[mistake.word.into()]);
        }
    }

    fn report_cause(&mut self, line: u16, cause: Text) {
        self.report(line, Mistake::new(cause));
    }

    /// Reads the whole file, and reports each mistake. It fails if the file cannot be read to its end.
    #[inline(never)]
    pub fn read(&mut self, file: &mut TextFile, pulse: Pulse) -> Result<(), Stop> {
        let mut line = Line::new();
        let mut has_version = false;
        while file.next_line(&mut line)?.is_some() {
            beat(pulse, file.line);
            let is_printable = blank_tabs(&mut line);
            let text = line.trim_ascii();
            let mut words = Words::new(text);
            if matches!(text, [] | [b';', ..]) {
                continue;
            }
            self.names.line = file.line;
            if !has_version {
                has_version = words.accept(text!("SCENES")) && words.accept(text!("1")) && words.end().is_ok();
                if !has_version {
                    return Err(file.refuse(text!("should be SCENES 1, the only version that this release reads"), &[]));
                }
            } else if !is_printable {
                self.report_cause(file.line, text!("has a control character, or a symbol that terminals take for one"));
            } else if let Err(mistake) = self.read_line(&mut words) {
                self.report(file.line, mistake);
            }
        }
        self.end_scene();
        self.end_serial();
        self.check_names();
        Ok(())
    }

    /// A name that is only ever tested is most likely misspelt.
    fn check_names(&mut self) {
        // A line with a mistake may have been the one to set it.
        if self.mistakes != 0 {
            return;
        }
        let mut place = 0;
        while let Some(&mention) = self.names.mentions.get(place) {
            if mention.role == Role::Tested {
                self.report_cause(
                    mention.line,
                    text!("tests a name that nothing in this file sets; check its spelling"),
                );
            }
            place += 1;
        }
    }

    #[inline(never)]
    fn read_line<'l>(&mut self, words: &mut Words<'l>) -> Parsed<'l> {
        let Some(keyword) = Keyword::named(words.peek()) else { return self.read_instruction(words) };
        let word = words.next();
        match keyword {
            Keyword::Scene => self.begin_named(Kind::Scene, words),
            Keyword::Favour | Keyword::Favor => self.begin_named(Kind::Favour, words),
            Keyword::Place => self.begin_named(Kind::Place, words),
            Keyword::Serial => self.begin_serial(words),
            Keyword::Episode => self.begin_episode(words),
            Keyword::Part => {
                self.begin_body()?;
                self.end_part();
                self.flow.begin_part(words, self.names.line, self.offset())
            }
            _ if self.stretch != Stretch::Head => Err(Mistake {
                cause: text!("{} belongs just under the title of a scene, episode, favour or place"),
                word,
            }),
            _ if self.head_lines & 1 << keyword as u8 != 0 => Err(Mistake { cause: text!("is a second {}"), word }),
            _ => {
                self.head_lines |= 1 << keyword as u8;
                self.read_head_line(keyword, words)?;
                words.end()
            }
        }
    }

    fn read_head_line<'l>(&mut self, keyword: Keyword, words: &mut Words<'l>) -> Parsed<'l> {
        match keyword {
            Keyword::At => self.entry.spot = self.resort.read_spot(words)?,
            Keyword::When => {
                condition::read(words, self.names, &mut self.title.tests)?;
                condition::check_for_when(&self.title.tests)?;
                self.entry.test_count = self.title.tests.len() as u8;
                if let Some(&first) = self.title.tests.first() {
                    self.entry.first_test = first;
                }
            }
            Keyword::Once => self.entry.is_once = true,
            _ => _ = take_text(words.phrase()?, self.names, &mut self.hint)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn read_instruction<'l>(&mut self, words: &mut Words<'l>) -> Parsed<'l> {
        self.begin_body()?;
        let instruction = &mut Instruction::new();
        let kind = self.entry.kind;
        LineReader { names: self.names, resort: self.resort, flow: &mut self.flow, kind, instruction }.read(words)?;
        self.draft.add_instruction(instruction);
        Ok(())
    }

    /// The offset of the scene's next instruction.
    fn offset(&self) -> u16 {
        (self.draft.header.length - self.entry.script.code_at) as u16
    }

    /// Begins a scene, which stands even if the rest of its line is wrong, so that its other lines are checked.
    #[inline(never)]
    fn begin_scene(&mut self, kind: Kind) {
        self.stretch = Stretch::Head;
        self.first_line = self.names.line;
        self.earlier_mistakes = self.mistakes;
        self.head_lines = 0;
        self.entry = Entry { kind, file: self.names.file, ..Entry::new_zeroed() };
        self.entry.script.code_at = self.draft.header.length;
        self.draft.checksum = 0;
        self.title = Instruction::new();
        self.title.head.verb = Verb::Title;
        self.hint = Instruction::new();
        self.hint.head.verb = Verb::Hint;
        self.flow = Flow::new(self.names.line);
    }

    #[inline(never)]
    fn begin_named<'l>(&mut self, kind: Kind, words: &mut Words<'l>) -> Parsed<'l> {
        self.end_scene();
        self.end_serial();
        self.begin_scene(kind);
        self.entry.script.name = self.names.note(words.next(), Role::Script)?;
        let _ = self.title.text.extend_from_slice(read_title(words)?);
        Ok(())
    }

    fn begin_serial<'l>(&mut self, words: &mut Words<'l>) -> Parsed<'l> {
        self.end_scene();
        self.end_serial();
        let line = self.names.line;
        let serial = self.serial.insert(Serial { name: Name::NONE, title: Vec::new(), line, episodes: 0 });
        serial.name = self.names.note(words.next(), Role::Script)?;
        let _ = serial.title.extend_from_slice(read_title(words)?);
        Ok(())
    }

    fn begin_episode<'l>(&mut self, words: &mut Words<'l>) -> Parsed<'l> {
        self.end_scene();
        self.begin_scene(Kind::Episode);
        let serial =
            self.serial.as_mut().ok_or(Mistake::new(text!("an episode must follow a serial or another episode")))?;
        require(serial.episodes < MOST_EPISODES, text!("is past the limit of 250 episodes in a serial"))?;
        self.entry.script.name = serial.name;
        self.entry.script.episode = serial.episodes;
        serial.episodes += 1;
        say!(&mut self.title.text, "{} ({})", &serial.title, serial.episodes);
        self.title.head.number = self.title.text.len() as i16;
        say!(&mut self.title.text, ": {}", read_title(words)?);
        Ok(())
    }

    #[inline(never)]
    fn end_serial(&mut self) {
        if let Some(Serial { line, episodes: 0, .. }) = self.serial.take() {
            self.report_cause(line, text!("this serial has no episode"));
        }
    }

    /// Writes the title and the hint, unless that has been done.
    #[inline(never)]
    fn begin_body(&mut self) -> Parsed<'static> {
        require(self.stretch != Stretch::Outside, text!("belongs to no scene, episode, favour or place"))?;
        if self.stretch == Stretch::Head {
            self.stretch = Stretch::Body;
            self.draft.add_instruction(&mut self.title);
            self.entry.hint_at = self.offset();
            self.draft.add_instruction(&mut self.hint);
        }
        Ok(())
    }

    #[inline(never)]
    fn end_part(&mut self) {
        let ask = &mut Instruction::new();
        ask.head.verb = Verb::Ask;
        self.draft.add_instruction(ask);
        if let Some((line, cause)) = self.flow.end_part().filter(|_| self.is_scene_sound()) {
            self.report_cause(line, cause);
        }
    }

    /// The ways through a scene are checked only if all its lines could be read. Otherwise one mistake would lead to many.
    fn is_scene_sound(&self) -> bool {
        self.mistakes == self.earlier_mistakes
    }

    #[inline(never)]
    fn end_scene(&mut self) {
        match core::mem::replace(&mut self.stretch, Stretch::Outside) {
            Stretch::Outside => {}
            Stretch::Head if !self.is_scene_sound() => {}
            Stretch::Head => self.report_cause(self.first_line, text!("is a dead end: no line follows its title")),
            Stretch::Body => {
                self.end_part();
                let parts = if self.is_scene_sound() { MOST_PARTS } else { 0 };
                for number in 0..parts {
                    if let Some((line, cause)) = self.flow.check_part(number) {
                        self.report_cause(line, cause);
                    }
                }
                if let Err(mistake) = self.add_entry() {
                    self.report(self.first_line, mistake);
                }
            }
        }
    }

    fn add_entry(&mut self) -> Parsed<'static> {
        let size = self.draft.header.length - self.entry.script.code_at;
        require(size <= MOST_CODE, text!("is too long for one scene; make a serial of it"))?;
        let has_room = self.draft.header.entries < MOST_ENTRIES;
        require(has_room, text!("is past the limit of 400 scenes, episodes, favours and places in all the add-ons"))?;
        if self.entry.kind == Kind::Place && self.entry.spot.is_anywhere() {
            let start = self.resort.maze.start();
            self.entry.spot = Spot::rooms(start, start);
        }
        self.entry.script.parts_at = self.offset();
        self.draft.add_code(self.flow.offsets.as_bytes());
        self.entry.script.checksum = self.draft.checksum;
        self.draft.add_entry(&self.entry);
        Ok(())
    }
}

/// Makes a blank of each tab, and says whether the line has no other control character.
#[inline(never)]
fn blank_tabs(line: &mut [u8]) -> bool {
    hot();
    let mut is_printable = true;
    for byte in line.iter_mut().filter(|byte| **byte < b' ' || **byte == DELETE) {
        is_printable &= *byte == b'\t';
        *byte = b' ';
    }
    is_printable
}

#[inline(never)]
fn read_title<'l>(words: &mut Words<'l>) -> Parsed<'l, &'l [u8]> {
    let title = words.remainder().trim_ascii_start();
    require((1..=LONGEST_TITLE).contains(&title.len()), text!("needs a title, of up to 40 characters")).map(|()| title)
}
