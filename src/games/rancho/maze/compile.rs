//! From MAZE.CTL to RANCHO.MAZ. Only the first two letters of a keyword count.

use super::{FILE, Header, MOST_ROOMS, Plan, Room, RoomFlags, SIGNATURE, Survey, description_at};
use crate::games::rancho::files::{DRAFT, SLOT, compiled_file, write_slot};
use crate::games::rancho::sources::{MAZE as SOURCE, MAZE_ENCODING_ROOM, encoding_code};
use doorjamb::prelude::files::{File, FileError, Open, TextFile, failed};
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Arg, Line, Lock, Stop, Text, files, text};
use zerocopy::{FromZeros, IntoBytes};

/// 800 rooms with long descriptions and remarks.
const SIZE_LIMIT: u32 = 512 * 1024;
/// More than this many of one warning are only counted.
const MOST_WARNINGS: u16 = 4;

/// The place of `word` among `pairs`, by its first two letters.
#[inline(never)]
fn keyword(word: &[u8], pairs: &[u8]) -> Option<usize> {
    pairs.chunks(2).position(|pair| word.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(pair)))
}

fn whole(text: &[u8], most: u16) -> Option<u16> {
    number(text, 10).filter(|&(value, rest)| value <= most.into() && rest.is_empty()).map(|(value, _)| value as u16)
}

struct Compiler<'a> {
    plan: &'a mut Plan,
    /// The line of each room's `room` keyword, or until there is one of the first exit to it.
    lines: &'a mut [u16; MOST_ROOMS as usize + 1],
    out: File,
    /// The room being defined, or 0.
    current: u16,
    last: u16,
}

impl Compiler<'_> {
    /// Takes one line, or says what is wrong with it. The message may quote `{a}`, the keyword, and `{b}`, its value.
    #[inline(never)]
    fn take(&mut self, word: &[u8], rest: &[u8], line: u16) -> Result<Result<(), Text>, Stop> {
        let value = rest.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii();
        let kind = keyword(word, b"NOSOEAWEUPDOFRDASASPDEENRO");
        let room = &mut self.plan[usize::from(self.current.min(MOST_ROOMS))];
        match kind {
            None => {
                return Ok(Err(text!(
                    "\"{a}\" is no keyword; they are ROom, DEsc, SPecial, NOrth, SOuth, EAst, WEst, UP, DOwn, FRee, DArk, SAfe and ENd"
                )));
            }
            Some(12) if self.current != 0 => {
                return Ok(Err(text!("a new room begins here, but the last has no \"end\"")));
            }
            Some(12) => {
                let Some(number @ 1..) = whole(value, MOST_ROOMS) else {
                    return Ok(Err(text!("\"{b}\" is no room number; write one from 1 to 800")));
                };
                let place = usize::from(number.min(MOST_ROOMS));
                if self.plan[place].exists() {
                    return Ok(Err(text!("room {b} is defined a second time")));
                }
                if number > self.last {
                    self.out.zero(description_at(self.last + 1), u32::from(number - self.last) * SLOT)?;
                }
                (self.plan[place].flags, self.lines[place], self.current, self.last) =
                    (RoomFlags::EXISTS, line, number, self.last.max(number));
            }
            _ if self.current == 0 => return Ok(Err(text!("\"{a}\" stands outside any room"))),
            Some(way @ 0..6) => match whole(value, MOST_ROOMS) {
                Some(to) => {
                    room.exits[way] = to;
                    self.lines
                        .get_mut(usize::from(to))
                        .into_iter()
                        .filter(|first| **first == 0)
                        .for_each(|first| *first = line);
                }
                None => return Ok(Err(text!("\"{b}\" is no room number; write one from 1 to 800"))),
            },
            Some(flag @ 6..9) => room.flags.insert(RoomFlags::from_bits_retain(2 << (flag - 6))),
            Some(9) => match whole(value, 9)
                .or_else(|| keyword(value, b"HOVKSHBAPHTEAVATJASL").map(|place| place.max(1) as u16))
            {
                Some(special) => room.special = special as u8,
                None => {
                    return Ok(Err(text!(
                        "\"{b}\" is no facility; write 1 to 9, or HOf, SHop, BAr, PHone, TErm, AV, ATm, JAcuzzi or SLots"
                    )));
                }
            },
            Some(10) => write_slot(&mut self.out, description_at(self.current), rest)?,
            Some(_) => self.current = 0,
        }
        Ok(Ok(()))
    }

    #[inline(never)]
    fn read(&mut self, file: &mut TextFile) -> Result<(), Stop> {
        let mut line = Line::new();
        while let Some(text) = file.next_line(&mut line)? {
            let (word, rest) = text.split_at(text.iter().take_while(|byte| !byte.is_ascii_whitespace()).count());
            if word.first().is_some_and(|&first| first != b';') {
                let rest = rest.trim_ascii();
                self.take(word, rest, file.line)?.map_err(|cause| file.refuse(cause, &[word.into(), rest.into()]))?;
            }
        }
        if self.current != 0 {
            self.complain(file.path(), self.current, text!("room {} has no \"end\""), 0);
            return Err(Stop::Setup);
        }
        Ok(())
    }

    /// Reports `cause` on the line where room `number` begins.
    fn complain(&self, name: &[u8], number: u16, cause: Text, other: u16) {
        report_at(
            name,
            self.lines.get(usize::from(number)).copied().unwrap_or(0),
            cause,
            &[number.into(), Arg::from(other)],
        );
    }

    fn exists(&self, number: u16) -> bool {
        self.plan.get(usize::from(number)).is_some_and(Room::exists)
    }

    /// Refuses exits that lead nowhere, and marks and warns of rooms that cannot be reached or left.
    #[inline(never)]
    fn check(&mut self, name: &[u8], start: u16) -> Result<(), Stop> {
        if !self.exists(start) {
            report_at(name, 0, text!("has no room {}, where players start"), &[start.into()]);
            return Err(Stop::Setup);
        }
        for room in self.plan.iter() {
            if let Some(to) = (0..6).map(|way| room.exit(way)).find(|&to| to != 0 && !self.exists(to)) {
                self.complain(name, to, text!("this exit leads to room {}, which is not defined"), 0);
                return Err(Stop::Setup);
            }
        }
        self.mark(start);
        for (flag, cause) in [
            (RoomFlags::CUT_OFF, text!("warning: room {} cannot be reached on foot from room {}")),
            (RoomFlags::TRAP, text!("warning: room {} is a trap, with no way back to room {}")),
        ] {
            let mut count = 0;
            for (number, _) in
                (0..).zip(self.plan.iter()).filter(|(_, room)| room.exists() && room.flags.contains(flag))
            {
                count += 1;
                if count <= MOST_WARNINGS {
                    self.complain(name, number, cause, start);
                }
            }
            if count > MOST_WARNINGS {
                report_at(name, 0, text!("warning: and {} more like that"), &[(count - MOST_WARNINGS).into()]);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn mark(&mut self, start: u16) {
        let mut survey = Survey::default();
        survey.explore(self.plan, start, &|_| true);
        self.plan
            .iter_mut()
            .filter(|room| room.exists())
            .for_each(|room| room.flags.insert(RoomFlags::TRAP | RoomFlags::CUT_OFF));
        let flags = |number: u16| usize::from(number.min(MOST_ROOMS));
        survey.walks.iter().for_each(|walk| self.plan[flags(walk.room)].flags.remove(RoomFlags::CUT_OFF));
        // A room with an exit to one that has a way back has one too. Nearest first, that takes one pass if all
        // links go both ways.
        self.plan[flags(start)].flags.remove(RoomFlags::TRAP);
        let mut freed = true;
        while core::mem::take(&mut freed) {
            for number in survey.walks.iter().map(|walk| walk.room).chain(1..self.last + 1) {
                let room = self.plan[flags(number)];
                let leads_out =
                    |way| room.exit(way) != 0 && !self.plan[flags(room.exit(way))].flags.contains(RoomFlags::TRAP);
                if room.flags.contains(RoomFlags::TRAP) && (0..6).any(leads_out) {
                    self.plan[flags(number)].flags.remove(RoomFlags::TRAP);
                    freed = true;
                }
            }
        }
    }
}

/// Compiles MAZE.CTL, or else the default, and returns the number of rooms. A maze with a mistake changes nothing.
#[inline(never)]
pub fn compile(_: &Lock, start: u16) -> Result<u16, Stop> {
    let source = File::find_or_default(SOURCE)?.ok_or_else(|| failed(SOURCE, FileError::Missing))?;
    let (mut buffer, mut plan, mut lines) = ([0; 512], Plan::new_zeroed(), [0; _]);
    let mut file = TextFile::within(source, &mut buffer, Stop::Setup, SIZE_LIMIT)?;
    let mut compiler =
        Compiler { plan: &mut plan, lines: &mut lines, out: File::open(DRAFT, Open::Replace)?, current: 0, last: 0 };
    compiler.out.zero(0, description_at(1))?;
    write_slot(&mut compiler.out, description_at(MAZE_ENCODING_ROOM), encoding_code().as_slice())?;
    compiler.read(&mut file)?;
    compiler.check(file.path(), start)?;
    let Compiler { mut out, last, .. } = compiler;
    out.write_at(0, Header { signature: SIGNATURE, last, start }.as_bytes())?;
    out.write(plan.as_bytes())?;
    out.commit()?;
    drop(out);
    files::replace(&compiled_file(FILE)?, DRAFT)?;
    Ok(plan.iter().filter(|room| room.exists()).count() as u16)
}
