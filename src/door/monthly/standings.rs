//! The order of the month's players.

use super::{Calendar, Moment, MonthlyGame, MonthlyPlayer, MonthlyStore, Rivals};
use crate::door::stop::Stop;
use crate::door::store::{IndexEntry, OpenStore, Record, Scan};
use crate::door::template::Sink;
use crate::say;
use crate::sys::hot;
use heapless::{Vec, VecView};
use zerocopy::{FromZeros, IntoBytes};

/// Who leads when scores are equal. Those who got there in the same minute are ranked by number.
pub enum Ties<T> {
    /// The player with the lower number.
    LowerNumber,
    /// Whoever got there first. The kit keeps the time in the player's `mark`, so the game must not use that.
    FirstByMark,
    /// Whoever got there first, by a time that the game keeps. The record of each tied player is read.
    FirstByRecord(fn(&MonthlyPlayer<T>) -> Moment),
}

/// Notes when a player's score changed, in a game of [`Ties::FirstByMark`].
#[inline(always)]
pub fn mark_time<T: MonthlyGame>(player: &mut MonthlyPlayer<T>, stored: &MonthlyPlayer<T>, calendar: &Calendar) {
    if const { matches!(T::TIES, Ties::FirstByMark) } && player.has_new_score(stored) {
        player.mark = calendar.now().minute_of_month();
    }
}

/// What decides a player's place.
#[derive(Clone, Copy)]
pub struct Position {
    pub score: i64,
    pub number: u16,
    mark: u16,
    /// For [`Ties::FirstByRecord`]. It is not in the index, so it is read only to settle a tie.
    reached: Option<Moment>,
    /// In a list of the best, a number that differs whenever the player's entry in the index does.
    pub digest: u32,
}

impl Position {
    pub fn of<T: MonthlyGame>(player: &MonthlyPlayer<T>) -> Self {
        let reached = if let Ties::FirstByRecord(reached) = const { T::TIES } { Some(reached(player)) } else { None };
        Self { score: player.score, number: player.number(), mark: player.mark, reached, digest: 0 }
    }

    /// Whether it is ahead of `other`, where both are [`of`](Self::of) their records.
    pub fn is_ahead_of<T: MonthlyGame>(&self, other: &Self) -> bool {
        let order = |position: &Self| {
            let mark = if matches!(T::TIES, Ties::FirstByMark) { position.mark } else { 0 };
            (core::cmp::Reverse(position.score), mark, position.reached, position.number)
        };
        order(self) < order(other)
    }

    fn of_entry(number: u16, entry: &IndexEntry) -> Self {
        Self { score: entry.score, number, mark: entry.mark, reached: None, digest: entry.digest() }
    }
}

/// Reads when the player of this number reached their score.
type ReadMoment = fn(&mut OpenStore, u16) -> Result<Option<Moment>, Stop>;

fn read_moment<T: MonthlyGame>(store: &mut OpenStore, number: u16) -> Result<Option<Moment>, Stop> {
    let mut player = MonthlyPlayer::<T>::new_zeroed();
    let is_there = store.glance_at(number, player.as_mut_bytes())?;
    Ok(Position::of(&player).reached.filter(|_| is_there))
}

/// A game's [`Ties`] without its types, so that a door with two tables has the code of one.
struct Judge<'s, 'l> {
    store: &'s mut OpenStore<'l>,
    goes_by_mark: bool,
    read_moment: Option<ReadMoment>,
}

impl Judge<'_, '_> {
    fn is_ahead(&mut self, one: &mut Position, other: &mut Position) -> Result<bool, Stop> {
        hot();
        if one.score != other.score {
            return Ok(one.score > other.score);
        }
        if self.goes_by_mark && one.mark != other.mark {
            return Ok(one.mark < other.mark);
        }
        if let Some(read_moment) = self.read_moment {
            for position in [&mut *one, &mut *other] {
                if position.reached.is_none() {
                    position.reached = read_moment(self.store, position.number)?;
                }
            }
        }
        Ok((one.reached, one.number) < (other.reached, other.number))
    }

    /// Puts `position` in `top`, if it belongs there.
    #[inline(never)]
    fn list(&mut self, top: &mut VecView<Position>, mut position: Position) -> Result<(), Stop> {
        let mut place = top.len();
        for listed in top.iter_mut().rev() {
            if !self.is_ahead(&mut position, listed)? {
                break;
            }
            place -= 1;
        }
        if place < top.capacity() {
            top.truncate(top.capacity() - 1);
            let _ = top.insert(place, position);
        }
        Ok(())
    }

    #[inline(never)]
    fn rank(
        &mut self,
        season: u16,
        top: &mut VecView<Position>,
        mut reader: Option<Position>,
        sought: Sought,
    ) -> Result<Census, Stop> {
        hot();
        let rivals = Rivals::nobody_in(season);
        let mut census = Census { players: 0, place: None, rivals, found: Found::new(), found_count: 0 };
        let mut has_reader = false;
        // Most players are behind both the list and the reader, which these scores show at a glance.
        let mut least_listed = if top.is_full() { i64::MAX } else { i64::MIN };
        let own_score = reader.map_or(i64::MAX, |reader| reader.score);
        let own_number = reader.map_or(0, |reader| reader.number);
        let scan = &mut Scan::default();
        while let (first, entries @ [_, ..]) = self.store.next_batch(scan)? {
            for (number, entry) in (first..).zip(entries) {
                if entry.season != season || entry.is_vacant() {
                    continue;
                }
                census.players += 1;
                has_reader |= number == own_number;
                if matches!(sought, Sought::Marked(mark) if mark == entry.mark) {
                    census.note_found(number);
                }
                if entry.score >= own_score
                    && number != own_number
                    && let Some(reader) = &mut reader
                    && (entry.score > own_score || self.is_ahead(&mut Position::of_entry(number, entry), reader)?)
                {
                    census.note_rival(number, &sought);
                }
                if entry.score >= least_listed {
                    self.list(top, Position::of_entry(number, entry))?;
                    least_listed = top.last().filter(|_| top.is_full()).map_or(least_listed, |last| last.score);
                }
            }
        }
        census.place = has_reader.then_some(census.rivals.count() + 1);
        Ok(census)
    }
}

/// The numbers of the first few players who were looked for. If it is full there may be more.
pub type Found = Vec<u16, 9>;

/// Who a pass over the month's players looks for on its way.
#[derive(Clone, Copy)]
pub enum Sought<'a> {
    Nobody,
    /// Those who have this mark.
    Marked(u16),
    /// Those who are ahead of the reader, and not among these.
    NewRivals(&'a Rivals),
}

/// What such a pass has found, besides the best players.
pub struct Census {
    pub players: u16,
    /// The reader's place, from 1, if they have played.
    pub place: Option<u16>,
    /// Those who are ahead of the reader.
    pub rivals: Rivals,
    pub found: Found,
    pub found_count: u16,
}

impl Census {
    #[inline(never)]
    fn note_found(&mut self, number: u16) {
        let _ = self.found.push(number);
        self.found_count += 1;
    }

    #[inline(always)]
    fn note_rival(&mut self, number: u16, sought: &Sought) {
        self.rivals.insert(number);
        if matches!(sought, Sought::NewRivals(earlier) if !earlier.contains(number)) {
            self.note_found(number);
        }
    }
}

/// Fills `top`, which is empty, with the best players of `season`. It also finds the place of `reader`, and those who are
/// `sought`.
pub fn rank<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    season: u16,
    top: &mut VecView<Position>,
    reader: Option<Position>,
    sought: Sought,
) -> Result<Census, Stop> {
    let goes_by_mark = const { matches!(T::TIES, Ties::FirstByMark) };
    let read_moment = const { matches!(T::TIES, Ties::FirstByRecord(_)) }.then_some(read_moment::<T> as ReadMoment);
    Judge { store: &mut store.open, goes_by_mark, read_moment }.rank(season, top, reader, sought)
}

/// Writes a place as 1st, 2nd or 113th.
#[inline(never)]
pub fn write_place(out: &mut dyn Sink, place: u16) {
    let ending: &[u8] = match (place % 100, place % 10) {
        (11..=13, _) => b"th",
        (_, 1) => b"st",
        (_, 2) => b"nd",
        (_, 3) => b"rd",
        _ => b"th",
    };
    say!(out, "{}{}", place, ending);
}
