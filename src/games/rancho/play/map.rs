//! A map of the rooms seen so far on this floor, and the way to the nearest of each facility.

use super::Visit;
use super::rooms::Detail;
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTION_NAMES, DIRECTIONS, Facility, MOST_ROOMS, Plan, Room, RoomFlags, Survey};
use crate::games::rancho::rules::character::Flags;
use doorjamb::prelude::{Char, Door, Stop, say, text};
use heapless::Vec;
use zerocopy::FromZeros;

const COLUMNS: usize = 11;
const ROWS: usize = 7;
const CENTRE: usize = ROWS / 2 * COLUMNS + COLUMNS / 2;
/// The characters that a room takes across, with its ways to the west and the east.
const SQUARE_WIDTH: usize = 7;
/// How many bearings stand side by side, where there is room.
const BEARINGS_IN_A_ROW: usize = 2;

const NORTH: u8 = 0;
const SOUTH: u8 = 1;
const EAST: u8 = 2;
const WEST: u8 = 3;
const UP: u8 = 4;
const DOWN: u8 = 5;

const UPRIGHT_LINE: u8 = 0xB3;
const LEVEL_LINE: u8 = 0xC4;

/// A place on the map. An empty one has the number 0.
#[derive(Clone, Copy, FromZeros)]
struct Square {
    number: u16,
    room: Room,
}

impl Square {
    fn has_exit(&self, way: u8) -> bool {
        self.room.exit(way) != 0
    }

    fn stairs(&self) -> u8 {
        match (self.has_exit(UP), self.has_exit(DOWN)) {
            (false, false) => b' ',
            (true, false) => b'^',
            (false, true) => b'v',
            (true, true) => b'+',
        }
    }
}

type Grid = [Square; COLUMNS * ROWS];

/// The way to the nearest of a facility.
#[derive(Clone, Copy)]
pub struct Bearing {
    pub facility: Facility,
    pub moves: u8,
    first_step: u8,
    room: u16,
}

/// In the order of the facilities.
pub type Bearings = Vec<Bearing, { Facility::ALL.len() }>;

fn skip_to(door: &mut Door, column: usize) {
    door.move_to(column as u8, door.cursor().1);
}

/// Draws the ways between the row `above` and `row`, if there are any.
#[inline(never)]
fn draw_stems(door: &mut Door, above: &[Square], row: &[Square]) {
    let has = |row: &[Square], column: usize, way| row.get(column).is_some_and(|square| square.has_exit(way));
    for column in (0..COLUMNS).filter(|&column| has(above, column, SOUTH) || has(row, column, NORTH)) {
        skip_to(door, column * SQUARE_WIDTH + SQUARE_WIDTH / 2);
        say!(door, "~7~I{}", Char(UPRIGHT_LINE));
    }
}

/// Draws a row of rooms. `marks` has a character for each facility.
#[inline(never)]
fn draw_rooms(door: &mut Door, row: &[Square], here: u16, marks: &[u8]) {
    for (column, square) in row.iter().enumerate().filter(|(_, square)| square.number != 0) {
        let link = |way| Char(if square.has_exit(way) { LEVEL_LINE } else { b' ' });
        let (ink, mark) = match square.room.visible_facility() {
            _ if square.number == here => (text!("~b~P"), b'*'),
            Some(facility) => (text!("~e~L"), mark_of(facility, marks)),
            None if square.room.flags.contains(RoomFlags::DARK) => (text!("~I"), b'?'),
            None => (text!("~e~H"), b' '),
        };
        skip_to(door, column * SQUARE_WIDTH);
        let stairs = Char(square.stairs());
        say!(door, "~7~I{}{}{}{3}{}~7~I{}", link(WEST), ink, Char(mark), square.number, stairs, link(EAST));
    }
}

fn mark_of(facility: Facility, marks: &[u8]) -> u8 {
    marks.get(facility as usize - 1).copied().unwrap_or(b'?')
}

impl Visit<'_, '_> {
    /// Lays rooms out by their exits, nearest first. In a maze that is no grid, the first to claim a square has it.
    #[inline(never)]
    fn chart(&mut self, grid: &mut Grid) -> Result<(), Stop> {
        let me = &self.game.me.data;
        let maze = &mut self.game.maze;
        let mut queue = Vec::<usize, { COLUMNS * ROWS }>::new();
        grid[CENTRE] = Square { number: me.person.room, room: maze.read_room(me.person.room)? };
        let _ = queue.push(CENTRE);
        let mut next = 0;
        while let Some(&from) = queue.get(next) {
            let column = from % COLUMNS;
            let neighbours = [
                (NORTH, from.checked_sub(COLUMNS)),
                (SOUTH, Some(from + COLUMNS).filter(|&below| below < grid.len())),
                (EAST, (column + 1 < COLUMNS).then_some(from + 1)),
                (WEST, (column != 0).then(|| from - 1)),
            ];
            for (way, place) in neighbours {
                let number = grid[from].room.exit(way);
                let is_new = number != 0 && me.has_seen(number) && grid.iter().all(|other| other.number != number);
                if let Some(place) = place.filter(|&place| is_new && grid[place].number == 0) {
                    grid[place] = Square { number, room: maze.read_room(number)? };
                    let _ = queue.push(place);
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// Draws as many columns around the caller as their screen has room for.
    #[inline(never)]
    fn draw_map(&mut self, marks: &[u8]) -> Result<(), Stop> {
        let grid = &mut Grid::new_zeroed();
        self.chart(grid)?;
        let here = self.me().person.room;
        let fitting = usize::from(self.voice.door.columns() - 1) / SQUARE_WIDTH;
        let left_out = COLUMNS.saturating_sub(fitting).div_ceil(2);
        let mut above: &[Square] = &[];
        speak!(self, "map.head");
        for whole_row in grid.chunks(COLUMNS) {
            let row = &whole_row[left_out..COLUMNS - left_out];
            draw_stems(self.voice.door, above, row);
            self.voice.end_line();
            draw_rooms(self.voice.door, row, here, marks);
            self.voice.end_line();
            above = row;
        }
        draw_stems(self.voice.door, above, &[]);
        self.voice.end_line();
        Ok(())
    }

    /// Finds the nearest of each facility that the player has seen.
    #[inline(never)]
    pub(super) fn take_bearings(&mut self, bearings: &mut Bearings) -> Result<(), Stop> {
        let plan = &mut Plan::new_zeroed();
        let survey = &mut Survey::default();
        let me = &self.game.me.data;
        self.game.maze.plan(plan)?;
        let room = |number: u16| plan[usize::from(number.min(MOST_ROOMS))];
        let mut explored = None;
        for facility in Facility::ALL {
            // A key knows the way home, or a newcomer could carry one for days.
            let is_guided = facility == Facility::Hall && me.has(Flags::KEY);
            if explored.replace(is_guided) != Some(is_guided) {
                survey.explore(plan, me.person.room, &|number| is_guided || me.has_seen(number));
            }
            let shown = |room: Room| if is_guided { room.facility() } else { room.visible_facility() };
            if let Some(walk) = survey.walks.iter().find(|walk| shown(room(walk.room)) == Some(facility)) {
                let _ = bearings.push(Bearing { facility, moves: walk.moves, first_step: walk.first, room: walk.room });
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn tell_bearings(&mut self, marks: &[u8]) -> Result<(), Stop> {
        let bearings = &mut Bearings::new();
        self.take_bearings(bearings)?;
        for row in bearings.chunks(if self.voice.has_columns() { BEARINGS_IN_A_ROW } else { 1 }) {
            for &Bearing { facility, moves, first_step, room } in row {
                let name = self.voice.facility_label(facility);
                let way = self.voice.word(DIRECTION_NAMES, first_step);
                let what = if moves == 0 { message!("map.here") } else { message!("map.bearing") };
                let mark = Char(mark_of(facility, marks));
                self.voice.speak(what, &[mark.into(), (&name).into(), room.into(), moves.into(), (&way).into()]);
            }
            self.voice.end_line();
        }
        Ok(())
    }

    /// What a map would show of the next rooms, in words.
    #[inline(never)]
    fn tell_neighbours(&mut self) -> Result<(), Stop> {
        let here = self.game.maze.read_room(self.me().person.room)?;
        for way in (0..DIRECTIONS as u8).filter(|&way| here.exit(way) != 0) {
            let name = self.voice.word(DIRECTION_NAMES, way);
            speak!(self, "map.way", &name);
            if self.me().has_seen(here.exit(way)) {
                self.place(message!("map.neighbour"), here.exit(way), Detail::Brief)?;
            } else {
                speak!(self, "map.unseen");
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn map(&mut self) -> Result<(), Stop> {
        let marks = self.voice.word(message!("map.marks"), 0);
        if self.voice.door.is_speech() {
            self.tell_bearings(&marks)?;
            self.tell_neighbours()
        } else {
            self.draw_map(&marks)?;
            self.tell_bearings(&marks)
        }
    }
}
