//! DISTRICT.LST, which names ranges of rooms. The first district's banner is D-1.ANS, and so on.

use super::maze::MOST_ROOMS;
use super::sources::MAZE;
use doorjamb::prelude::files::{self, File, TextFile};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Line, Stop, text};
use heapless::Vec;

const FILE: &[u8] = b"DISTRICT.LST";
const MOST_DISTRICTS: usize = 20;
const FILE_LIMIT: u32 = 16 * 1024;

/// The first room of a district, and the last.
#[derive(Clone, Copy)]
pub struct Rooms {
    pub first: u16,
    pub last: u16,
}

impl Rooms {
    pub fn contains(self, room: u16) -> bool {
        (self.first..=self.last).contains(&room)
    }
}

/// Reads `1-30 The Grand Lobby`.
fn parse(line: &[u8]) -> Option<(Rooms, &[u8])> {
    let (first, rest) = number(line, 10)?;
    let (last, rest) = number(rest.trim_ascii().strip_prefix(b"-")?.trim_ascii(), 10)?;
    let name = rest.trim_ascii();
    let is_sound = 1 <= first && first <= last && last <= MOST_ROOMS.into() && !name.is_empty();
    is_sound.then_some((Rooms { first: first as u16, last: last as u16 }, name))
}

/// Gives `each` the rooms and the name of every district. It stops at a faulty line, and reports it.
#[inline(never)]
pub fn read(mut each: impl FnMut(Rooms, &[u8])) -> Result<(), Stop> {
    // Ours are no guide to the sysop's own maze.
    if files::exists(MAZE)? && !files::exists(FILE)? {
        return Ok(());
    }
    let Some(file) = File::find_or_default(FILE)? else { return Ok(()) };
    let mut buffer = [0; 256];
    let mut line = Line::new();
    let mut file = TextFile::within(file, &mut buffer, Stop::Setup, FILE_LIMIT)?;
    let mut lines = 0;
    while let Some(text) = file.next_line(&mut line)? {
        if text.is_empty() || text.starts_with(b";") {
            continue;
        }
        match parse(text) {
            _ if lines == 0 && same(text, text!("DISTRICTS 1")) => {}
            _ if lines == 0 => return Err(file.refuse(text!("does not start with DISTRICTS 1"), &[])),
            _ if lines > MOST_DISTRICTS => return Err(file.refuse(text!("is past the limit of 20 districts"), &[])),
            Some((rooms, name)) => each(rooms, name),
            None => return Err(file.refuse(text!("should be rooms from 1 to 800 and a name: 1-30 The Lobby"), &[])),
        }
        lines += 1;
    }
    Ok(())
}

pub fn check() -> Result<(), Stop> {
    read(|_, _| {})
}

/// The rooms of each district.
#[derive(Default)]
pub struct Districts(Vec<Rooms, MOST_DISTRICTS>);

impl Districts {
    /// Reads those up to the first fault.
    pub fn load(&mut self) {
        let _ = read(|rooms, _| _ = self.0.push(rooms));
    }

    /// The number, from 1, of the district that `room` is in.
    pub fn number_of(&self, room: u16) -> Option<u8> {
        self.0.iter().position(|rooms| rooms.contains(room)).map(|place| place as u8 + 1)
    }
}
