//! A map of the rooms seen so far on this floor, and the way to the nearest of each facility.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTION_NAMES, Facility, MOST_ROOMS, Plan, Room, RoomFlags, Survey};
use crate::games::rancho::rules::character::Flags;
use doorjamb::prelude::{Arg, Char, Sink, Stop, repeat, say, tell, text};
use heapless::Vec;
use zerocopy::FromZeros;

const COLUMNS: usize = 11;
const ROWS: usize = 7;
const CENTRE: usize = ROWS / 2 * COLUMNS + COLUMNS / 2;

/// A room's number and the room, or 0.
type Grid = [(u16, Room); COLUMNS * ROWS];
/// For each facility: the moves to the nearest that has been seen, the first of them, and its room.
pub type Bearings = [Option<(u8, u8, u16)>; 9];

impl Visit<'_, '_> {
    /// Lays rooms out by their exits, nearest first. In a maze that is no grid, the first to claim a square has it.
    #[inline(never)]
    fn chart(&mut self, grid: &mut Grid) -> Result<(), Stop> {
        let mut plan = Plan::new_zeroed();
        let me = &self.game.me.data;
        self.game.maze.plan(&mut plan)?;
        let room = |number: u16| plan[usize::from(number.min(MOST_ROOMS))];
        let mut queue = Vec::<usize, { COLUMNS * ROWS }>::new();
        grid[CENTRE] = (me.person.room, room(me.person.room));
        let _ = queue.push(CENTRE);
        let mut next = 0;
        while let Some(&square) = queue.get(next) {
            let from = grid.get(square).map_or(room(0), |&(_, room)| room);
            let column = square % COLUMNS;
            let beside = [
                square.wrapping_sub(COLUMNS),
                square + COLUMNS,
                if column == COLUMNS - 1 { usize::MAX } else { square + 1 },
                if column == 0 { usize::MAX } else { square - 1 },
            ];
            for (way, square) in (0..).zip(beside) {
                let number = from.exit(way);
                let is_new = number != 0 && me.has_seen(number) && grid.iter().all(|&(other, _)| other != number);
                if let Some(place @ (0, _)) = grid.get_mut(square).filter(|_| is_new) {
                    *place = (number, room(number));
                    let _ = queue.push(square);
                }
            }
            next += 1;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn take_bearings(&mut self, bearings: &mut Bearings) -> Result<(), Stop> {
        let mut plan = Plan::new_zeroed();
        let me = &self.game.me.data;
        self.game.maze.plan(&mut plan)?;
        let room = |number: u16| plan[usize::from(number.min(MOST_ROOMS))];
        let mut survey = Survey::default();
        survey.explore(&plan, me.person.room, &|number| me.has_seen(number));
        for walk in &survey.walks {
            if let Some(facility) = room(walk.room).visible_facility() {
                bearings[(facility as usize - 1) % 9].get_or_insert((walk.moves, walk.first, walk.room));
            }
        }
        // A key knows the way home, or a newcomer could carry one for days.
        if me.has(Flags::KEY) {
            survey.explore(&plan, me.person.room, &|_| true);
            let hall = survey.walks.iter().find(|walk| room(walk.room).facility() == Some(Facility::Hall));
            bearings[0] = hall.map(|walk| (walk.moves, walk.first, walk.room));
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn map(&mut self) -> Result<(), Stop> {
        let mut grid: Grid = [(0, Room::new_zeroed()); _];
        let mut bearings: Bearings = [None; _];
        self.chart(&mut grid)?;
        self.take_bearings(&mut bearings)?;
        let marks = self.voice.word(message!("map.marks"), 0);
        let mark = |facility: Facility| Char(marks.get(facility as usize - 1).copied().unwrap_or(b'?'));
        speak!(self, "map.head");
        let door = &mut *self.voice.door;
        let here = self.game.me.data.person.room;
        let mut above: &[(u16, Room)] = &[];
        for row in grid.chunks(COLUMNS).chain([&[][..]]) {
            let has =
                |row: &[(u16, Room)], column: usize, way| row.get(column).is_some_and(|(_, room)| room.exit(way) != 0);
            let stems = |column| has(above, column, 1) || has(row, column, 0);
            if (0..COLUMNS).any(stems) {
                for column in 0..COLUMNS {
                    tell(door, if stems(column) { text!("~7~I   │   ") } else { text!("       ") });
                }
                door.put(b'\n');
            }
            for (number, room) in row.iter().filter(|_| row.iter().any(|&(number, _)| number != 0)) {
                if *number == 0 {
                    repeat(door, b' ', 7);
                    continue;
                }
                let link = |way| Char(if room.exit(way) != 0 { 0xC4 } else { b' ' });
                let stairs = b" ^v+"[usize::from(room.exit(4) != 0) + 2 * usize::from(room.exit(5) != 0)];
                let ink = match room.visible_facility() {
                    _ if *number == here => text!("~b~P"),
                    Some(_) => text!("~e~L"),
                    None if room.flags.contains(RoomFlags::DARK) => text!("~I"),
                    None => text!("~e~H"),
                };
                let mark = if *number == here { Char(b'*') } else { room.visible_facility().map_or(Char(b' '), mark) };
                say!(door, "~7~I{}{}{}{3}{}~7~I{}", link(3), ink, mark, *number, Char(stairs), link(2));
            }
            if door.cursor().0 != 0 {
                door.put(b'\n');
            }
            above = row;
        }
        let known = Facility::ALL.iter().zip(bearings).filter_map(|(&facility, bearing)| Some((facility, bearing?)));
        for (count, (facility, (moves, first, room))) in known.enumerate() {
            let name = self.voice.word(message!("facility.short"), facility as u8 - 1);
            let way = self.voice.word(DIRECTION_NAMES, first);
            let what = if moves == 0 { message!("map.here") } else { message!("map.bearing") };
            self.voice
                .speak(what, &[mark(facility).into(), Arg::Bytes(&name), room.into(), moves.into(), Arg::Bytes(&way)]);
            if count % 2 == 1 {
                self.voice.new_line();
            }
        }
        if self.voice.door.cursor().0 != 0 {
            self.voice.new_line();
        }
        Ok(())
    }
}
