//! Reading where something happens, and fitting that to the maze.

use super::words::{Parsed, Words, require, whole_number};
use crate::games::rancho::maze::{MOST_ROOMS, Maze, MazeFile};
use crate::games::rancho::scenes::code::{Spot, facility_named, split_at_first};
use doorjamb::prelude::{Line, text};

/// The maze, as add-ons see it.
pub struct Resort<'a> {
    pub maze: &'a mut MazeFile,
    /// A bit for each facility that can be walked to, by its number.
    facilities: u16,
    /// How many `at` lines have had to do without their first choice.
    pub misfits: u16,
}

impl<'m> Resort<'m> {
    #[inline(never)]
    pub fn new(maze: &'m mut MazeFile) -> Self {
        let mut facilities = 0;
        for number in 1..maze.last() + 1 {
            let room = maze.room(number);
            if let Some(facility) = room.facility().filter(|_| room.is_reachable()) {
                facilities |= 1 << facility as u8;
            }
        }
        Self { maze, facilities, misfits: 0 }
    }

    /// Whether the maze has a room, with `wanted` in its description.
    #[inline(never)]
    fn has_room(&mut self, number: u16, wanted: &[u8]) -> bool {
        let mut description = Line::new();
        self.maze.is_reachable(number)
            && (wanted.is_empty()
                || self.maze.describe(number, &mut description).is_ok()
                    && description.windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted)))
    }

    /// Reads one place, and gives it if the maze has it.
    fn read_one<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a, Option<Spot>> {
        if words.accept(text!("ANYWHERE")) {
            return Ok(Some(Spot::zeros()));
        }
        if words.accept(text!("ROOM")) || words.accept(text!("ROOMS")) {
            let spot = read_rooms(words)?;
            let wanted = words.quotation()?.unwrap_or_default();
            return Ok(self.has_room(spot.first, wanted).then_some(spot));
        }
        let word = words.next();
        let wanted = text!("{} is no place; write a facility such as bar, or room 21, rooms 1-30 or anywhere");
        let facility = facility_named(word).ok_or_else(|| Words::unwanted(word, wanted))?;
        Ok((self.facilities & 1 << facility != 0).then_some(Spot { facility, ..Spot::zeros() }))
    }

    /// Reads places for as long as `or` joins them, and gives the first that the maze has, or else anywhere.
    #[inline(never)]
    pub fn read_spot<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a, Spot> {
        let mut spot = self.read_one(words)?;
        self.misfits = self.misfits.saturating_add(spot.is_none().into());
        while words.accept(text!("OR")) {
            spot = spot.or(self.read_one(words)?);
        }
        Ok(spot.unwrap_or(Spot::zeros()))
    }
}

fn read_rooms<'a>(words: &mut Words<'a>) -> Parsed<'a, Spot> {
    let word = words.next();
    let room = |digits| {
        let number =
            whole_number(digits).map(|number| number as u16).filter(|number| (1..=MOST_ROOMS).contains(number));
        number.ok_or_else(|| Words::unwanted(word, text!("has {} for a room from 1 to 800, or two such as 1-30")))
    };
    let (first, last) = split_at_first(word, b'-').unwrap_or((word, word));
    let spot = Spot::rooms(room(first)?, room(last)?);
    require(spot.first <= spot.last, text!("has the higher room first")).map(|()| spot)
}
