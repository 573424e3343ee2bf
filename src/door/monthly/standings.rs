//! The order of the month's players.

use super::{Calendar, Moment, MonthlyGame, MonthlyPlayer, MonthlyStore, Rivals};
use crate::door::stop::Stop;
use crate::door::store::{Record, Scan};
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

    /// That of the next player of `scan` who is in `season`.
    #[inline(always)]
    pub fn next<T: MonthlyGame, N: Record>(
        store: &mut MonthlyStore<T, N>,
        scan: &mut Scan,
        season: u16,
    ) -> Result<Option<Self>, Stop> {
        let found = store.open.next_score_and_mark(scan, season)?;
        Ok(found.map(|(score, mark)| Self { score, number: scan.number, mark, reached: None, digest: 0 }))
    }

    #[inline(always)]
    pub fn is_ahead_of<T: MonthlyGame, N: Record>(
        &mut self,
        other: &mut Self,
        store: &mut MonthlyStore<T, N>,
    ) -> Result<bool, Stop> {
        if self.score != other.score {
            return Ok(self.score > other.score);
        }
        Ok(match const { T::TIES } {
            Ties::LowerNumber => self.number < other.number,
            Ties::FirstByMark => (self.mark, self.number) < (other.mark, other.number),
            Ties::FirstByRecord(_) => self.tie_breaker(store)? < other.tie_breaker(store)?,
        })
    }

    #[inline(never)]
    fn tie_breaker<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
    ) -> Result<(Option<Moment>, u16), Stop> {
        if self.reached.is_none() {
            let mut player = MonthlyPlayer::<T>::new_zeroed();
            if store.open.glance_at(self.number, player.as_mut_bytes())? {
                self.reached = Self::of(&player).reached;
            }
        }
        Ok((self.reached, self.number))
    }
}

/// The numbers of the month's players who have a certain mark. If it is full there may be more.
pub type Marked = Vec<u16, 9>;

/// What a pass over the month's players has found, besides the best of them.
pub struct Census {
    pub players: u16,
    /// The reader's place, from 1, if they have played.
    pub place: Option<u16>,
    /// Those who are ahead of the reader.
    pub rivals: Rivals,
    pub marked: Marked,
}

/// Fills `top`, which is empty, with the best players of `season`. It also finds the place of `reader`, and those who have
/// `mark`.
#[inline(never)]
pub fn rank<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    season: u16,
    top: &mut VecView<Position>,
    mut reader: Option<Position>,
    mark: Option<u16>,
) -> Result<Census, Stop> {
    hot();
    let mut census = Census { players: 0, place: None, rivals: Rivals::nobody_in(season), marked: Marked::new() };
    let mut has_reader = false;
    // A lower score than this is behind the whole of a full list.
    let mut least = if top.is_full() { i64::MAX } else { i64::MIN };
    let scan = &mut Scan::default();
    while let Some(position) = &mut Position::next(store, scan, season)? {
        census.players += 1;
        if Some(position.mark) == mark {
            let _ = census.marked.push(position.number);
        }
        if let Some(reader) = &mut reader {
            if reader.number == position.number {
                has_reader = true;
            } else if position.is_ahead_of(reader, store)? {
                census.rivals.insert(position.number);
            }
        }
        if position.score >= least {
            list_if_among_best(store, top, Position { digest: scan.digest(), ..*position })?;
            least = top.last().filter(|_| top.is_full()).map_or(least, |last| last.score);
        }
    }
    census.place = has_reader.then_some(census.rivals.count() + 1);
    Ok(census)
}

#[inline(never)]
fn list_if_among_best<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    top: &mut VecView<Position>,
    mut position: Position,
) -> Result<(), Stop> {
    let mut place = top.len();
    for listed in top.iter_mut().rev() {
        if !position.is_ahead_of(listed, store)? {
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
