//! From MAZE.CTL to RANCHO.MAZ. Only the first two letters of a keyword count.

use super::{DIRECTIONS, FILE, Facility, Header, MOST_ROOMS, NO_ROOM, Plan, Room, RoomFlags, SIGNATURE};
use super::{Survey, description_at};
use crate::games::rancho::compiling::{Pulse, beat, compile_into};
use crate::games::rancho::files::{SLOT, compiled_file, write_slot};
use crate::games::rancho::sources::{COMPILED_LIMIT, MAZE as SOURCE, MAZE_ENCODING_ROOM, encoding_code};
use doorjamb::prelude::files::{File, FileError, TextFile, failed};
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Arg, Line, Lock, Stop, Text, text, very_cold};
use zerocopy::{FromZeros, IntoBytes};

/// More than this many of one warning are only counted.
const MOST_WARNINGS: u16 = 4;
const NO_ROOM_NUMBER: Text = text!("\"{b}\" is no room number; write one from 1 to 800");

/// The first two letters of a word, in capitals.
fn abbreviation(word: &[u8]) -> Option<[u8; 2]> {
    word.first_chunk().map(|letters| letters.map(|letter| letter.to_ascii_uppercase()))
}

/// What a line of MAZE.CTL starts with.
#[derive(Clone, Copy)]
enum MazeKeyword {
    Room,
    /// An exit, by its direction.
    Exit(usize),
    Flag(RoomFlags),
    Special,
    Description,
    End,
}

impl MazeKeyword {
    fn spelled(word: &[u8]) -> Option<Self> {
        const EXITS: [&[u8; 2]; DIRECTIONS] = [b"NO", b"SO", b"EA", b"WE", b"UP", b"DO"];
        Some(match &abbreviation(word)? {
            b"RO" => Self::Room,
            b"FR" => Self::Flag(RoomFlags::FREE),
            b"DA" => Self::Flag(RoomFlags::DARK),
            b"SA" => Self::Flag(RoomFlags::SAFE),
            b"SP" => Self::Special,
            b"DE" => Self::Description,
            b"EN" => Self::End,
            letters => Self::Exit(EXITS.iter().position(|&exit| exit == letters)?),
        })
    }
}

fn facility_named(word: &[u8]) -> Option<Facility> {
    Some(match &abbreviation(word)? {
        b"HO" | b"VK" => Facility::Hall,
        b"SH" => Facility::Shop,
        b"BA" => Facility::Bar,
        b"PH" => Facility::Phone,
        b"TE" => Facility::Terminal,
        b"AV" => Facility::Films,
        b"AT" => Facility::Bank,
        b"JA" => Facility::Jacuzzi,
        b"SL" => Facility::Slots,
        _ => return None,
    })
}

/// A number from 0 to `most`, with nothing after it.
fn number_up_to(text: &[u8], most: u16) -> Option<u16> {
    number(text, 10).filter(|&(value, rest)| value <= most.into() && rest.is_empty()).map(|(value, _)| value as u16)
}

/// Why a line could not be taken.
enum LineError {
    /// The sysop's mistake. The message may quote `{a}`, the keyword, and `{b}`, its value.
    Mistake(Text),
    /// A fault of the disk, which has been reported.
    Stopped(Stop),
}

impl From<Text> for LineError {
    fn from(cause: Text) -> Self {
        Self::Mistake(cause)
    }
}

impl From<Stop> for LineError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

struct Compiler<'a> {
    plan: &'a mut Plan,
    /// For each room, the line of its `room` keyword. Until there is one, it is the line of the first exit to it.
    lines: &'a mut [u16; MOST_ROOMS as usize + 1],
    out: File,
    /// The room that is being defined.
    current: Option<u16>,
    /// The highest room number so far.
    last: u16,
    /// The file has a description, or an empty one, for each number below this.
    described: u16,
}

impl Compiler<'_> {
    fn room(&self, number: u16) -> &Room {
        &self.plan[usize::from(number)]
    }

    fn room_mut(&mut self, number: u16) -> &mut Room {
        &mut self.plan[usize::from(number)]
    }

    #[inline(never)]
    fn read(&mut self, file: &mut TextFile, pulse: Pulse) -> Result<(), Stop> {
        let mut line = Line::new();
        while let Some(text) = file.next_line(&mut line)? {
            beat(pulse, file.line);
            let (word, rest) = text.split_at(text.iter().take_while(|byte| !byte.is_ascii_whitespace()).count());
            if word.is_empty() || word.starts_with(b";") {
                continue;
            }
            let rest = rest.trim_ascii();
            self.take_line(word, rest, file.line).map_err(|error| match error {
                LineError::Mistake(cause) => file.refuse(cause, &[word.into(), rest.into()]),
                LineError::Stopped(stop) => stop,
            })?;
        }
        if let Some(number) = self.current {
            self.report_room(file.path(), number, text!("room {} has no \"end\""), NO_ROOM);
            return Err(Stop::Setup);
        }
        Ok(())
    }

    #[inline(never)]
    fn take_line(&mut self, word: &[u8], rest: &[u8], line: u16) -> Result<(), LineError> {
        let keyword = MazeKeyword::spelled(word).ok_or(text!(
            "\"{a}\" is no keyword; they are ROom, DEsc, SPecial, NOrth, SOuth, EAst, WEst, UP, DOwn, FRee, DArk, SAfe and ENd"
        ))?;
        // A description may have a semicolon. After any other keyword that starts a remark.
        let value = rest.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii();
        let current = self.current.ok_or(text!("\"{a}\" stands outside any room"));
        match keyword {
            MazeKeyword::Room => self.begin_room(value, line)?,
            MazeKeyword::Exit(direction) => {
                let from = current?;
                let to = number_up_to(value, MOST_ROOMS).ok_or(NO_ROOM_NUMBER)?;
                self.room_mut(from).exits[direction] = to;
                if self.lines[usize::from(to)] == 0 {
                    self.lines[usize::from(to)] = line;
                }
            }
            MazeKeyword::Flag(flag) => self.room_mut(current?).flags.insert(flag),
            MazeKeyword::Special => {
                let room = self.room_mut(current?);
                let by_number = number_up_to(value, Facility::ALL.len() as u16).map(|number| number as u8);
                room.facility = by_number.or(facility_named(value).map(|facility| facility as u8)).ok_or(text!(
                    "\"{b}\" is no facility; write 1 to 9, or HOf, SHop, BAr, PHone, TErm, AV, ATm, JAcuzzi or SLots"
                ))?;
            }
            MazeKeyword::Description => self.describe(current?, rest)?,
            MazeKeyword::End => {
                current?;
                self.current = None;
            }
        }
        Ok(())
    }

    fn begin_room(&mut self, value: &[u8], line: u16) -> Result<(), LineError> {
        if self.current.is_some() {
            return Err(text!("a new room begins here, but the last has no \"end\"").into());
        }
        let number = number_up_to(value, MOST_ROOMS).filter(|&number| number != NO_ROOM).ok_or(NO_ROOM_NUMBER)?;
        if self.room(number).exists() {
            return Err(text!("room {b} is defined a second time").into());
        }
        self.last = self.last.max(number);
        self.room_mut(number).flags = RoomFlags::EXISTS;
        self.lines[usize::from(number)] = line;
        self.current = Some(number);
        Ok(())
    }

    /// Writes a description. Rooms that are defined in order need no seek.
    fn describe(&mut self, number: u16, text: &[u8]) -> Result<(), Stop> {
        self.leave_undescribed(number)?;
        self.described = self.described.max(number + 1);
        write_slot(&mut self.out, description_at(number), text)
    }

    /// Makes the file long enough to hold a description for each number below `end`.
    fn leave_undescribed(&mut self, end: u16) -> Result<(), Stop> {
        self.out.zero(description_at(self.described), u32::from(end.saturating_sub(self.described)) * SLOT)
    }

    /// Reports `cause` on the line of room `number`. The message may quote that number, and then `other`.
    fn report_room(&self, path: &[u8], number: u16, cause: Text, other: u16) {
        report_at(path, self.lines[usize::from(number)], cause, &[number.into(), Arg::from(other)]);
    }

    /// Refuses exits that lead nowhere, and marks and warns of rooms that cannot be reached or left.
    #[inline(never)]
    fn check(&mut self, path: &[u8], start: u16) -> Result<(), Stop> {
        if !self.plan.get(usize::from(start)).is_some_and(Room::exists) {
            report_at(path, 0, text!("has no room {}, where players start"), &[start.into()]);
            return Err(Stop::Setup);
        }
        if let Some(missing) = self.plan.iter().flat_map(Room::neighbours).find(|&to| !self.room(to).exists()) {
            self.report_room(path, missing, text!("this exit leads to room {}, which is not defined"), NO_ROOM);
            return Err(Stop::Setup);
        }
        self.mark_bad_rooms(start);
        self.warn_of(path, RoomFlags::CUT_OFF, text!("warning: room {} cannot be reached on foot from room {}"), start);
        self.warn_of(path, RoomFlags::TRAP, text!("warning: room {} is a trap, with no way back to room {}"), start);
        Ok(())
    }

    #[inline(never)]
    fn warn_of(&self, path: &[u8], flag: RoomFlags, warning: Text, start: u16) {
        let mut count = 0;
        for number in (1..self.last + 1).filter(|&number| self.room(number).flags.contains(flag)) {
            count += 1;
            if count <= MOST_WARNINGS {
                self.report_room(path, number, warning, start);
            }
        }
        if count > MOST_WARNINGS {
            report_at(path, 0, text!("warning: and {} more like that"), &[(count - MOST_WARNINGS).into()]);
        }
    }

    /// Marks every room as cut off and as a trap, and then clears the marks that are not true.
    #[inline(never)]
    fn mark_bad_rooms(&mut self, start: u16) {
        for room in self.plan.iter_mut().filter(|room| room.exists()) {
            room.flags.insert(RoomFlags::TRAP | RoomFlags::CUT_OFF);
        }
        let mut survey = Survey::default();
        survey.explore(self.plan, start, &|_| true);
        for walk in &survey.walks {
            self.room_mut(walk.room).flags.remove(RoomFlags::CUT_OFF);
        }
        // A room with an exit to one that has a way back has one too. With the nearest rooms first, one pass finds
        // them all if every link goes both ways.
        self.room_mut(start).flags.remove(RoomFlags::TRAP);
        let mut has_freed_any = true;
        while has_freed_any {
            has_freed_any = false;
            for number in survey.walks.iter().map(|walk| walk.room).chain(1..self.last + 1) {
                if self.is_trap(number) && self.room(number).neighbours().any(|to| !self.is_trap(to)) {
                    self.room_mut(number).flags.remove(RoomFlags::TRAP);
                    has_freed_any = true;
                }
            }
        }
    }

    fn is_trap(&self, number: u16) -> bool {
        self.room(number).flags.contains(RoomFlags::TRAP)
    }
}

/// Compiles MAZE.CTL, or else the default, and returns the number of rooms. A maze with a mistake changes nothing.
#[inline(never)]
pub fn compile(lock: &Lock, start: u16, pulse: Pulse) -> Result<u16, Stop> {
    very_cold(|| compile_into(lock, &compiled_file(FILE)?, |out| compile_source(out, start, pulse)))
}

#[inline(never)]
fn compile_source(out: File, start: u16, pulse: Pulse) -> Result<u16, Stop> {
    let source = File::find_or_default(SOURCE)?.ok_or_else(|| failed(SOURCE, FileError::Missing))?;
    // Each filling costs a seek to the source and one back.
    let mut buffer = [0; 4096];
    let mut file = TextFile::within(source, &mut buffer, Stop::Setup, COMPILED_LIMIT)?;
    let mut plan = Plan::new_zeroed();
    let mut lines = [0; _];
    let mut compiler = Compiler { plan: &mut plan, lines: &mut lines, out, current: None, last: 0, described: 0 };
    compiler.out.zero(0, description_at(0))?;
    compiler.describe(MAZE_ENCODING_ROOM, encoding_code().as_slice())?;
    compiler.read(&mut file, pulse)?;
    compiler.leave_undescribed(compiler.last + 1)?;
    compiler.check(file.path(), start)?;
    let Compiler { mut out, last, .. } = compiler;
    out.write_at(0, Header { signature: SIGNATURE, last, start }.as_bytes())?;
    out.write(plan.as_bytes())?;
    out.commit()?;
    Ok(plan.iter().filter(|room| room.exists()).count() as u16)
}
