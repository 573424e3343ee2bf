//! The month's top 15, for the screen and the bulletins alike.

use super::leaders::Leader;
use super::prose::{Amount, write_standing};
use super::standings::{self, Census, Position, Sought};
use super::{Calendar, MonthlyGame, MonthlyPlayer, MonthlyStore};
use crate::cp437::HORIZONTAL_LINE;
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::{MEMO_BYTES, Record};
use crate::door::template::{Sink, repeat};
use crate::sys::Text;
use crate::{say, text};
use heapless::Vec;
use zerocopy::IntoBytes;

const MOST_ROWS: usize = 15;
const WIDTH: usize = 78;

const _: () = assert!(MOST_ROWS * size_of::<Leader>() <= MEMO_BYTES);

#[derive(Clone, Copy)]
struct TableRow {
    leader: Leader,
    score: i64,
}

type Top = Vec<Position, MOST_ROWS>;

/// A copy of the standings, so that no lock is held while a slow line shows them.
pub struct ScoreTable {
    in_dollars: bool,
    score_heading: Option<Text>,
    calendar: Calendar,
    rows: Vec<TableRow, MOST_ROWS>,
    /// Those who have played this month.
    players: u16,
    /// The reader's place, if they have played.
    place: Option<u16>,
    /// Their number, or 0.
    reader: u16,
}

impl Default for ScoreTable {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl ScoreTable {
    /// An empty one.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            in_dollars: false,
            score_heading: None,
            calendar: Calendar::zeros(),
            rows: Vec::new(),
            players: 0,
            place: None,
            reader: 0,
        }
    }

    /// Fills the table, for `reader` to see.
    pub fn read<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        reader: Option<&MonthlyPlayer<T>>,
    ) -> Result<(), Stop> {
        let reader = reader.map(Position::of);
        let mut top = Top::new();
        self.place = self.rank(store, &mut top, reader, Sought::Nobody)?.place;
        self.reader = reader.map_or(0, |reader| reader.number);
        for position in &top {
            self.rows.extend(Leader::read(store, position)?.map(|leader| TableRow { leader, score: position.score }));
        }
        Ok(())
    }

    /// Fills the table for the bulletins, now that the call of the player `name` is over. With no name it is a job of
    /// the sysop's that is over.
    pub fn read_for_bulletins<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        name: &Name,
    ) -> Result<(), Stop> {
        self.read_after_call(store, name, None, Sought::Nobody).map(drop)
    }

    /// Like [`read_for_bulletins`](Self::read_for_bulletins), and it takes the census for their `own` record and of
    /// those `sought`.
    #[inline(never)]
    pub(super) fn read_after_call<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        name: &Name,
        own: Option<&MonthlyPlayer<T>>,
        sought: Sought,
    ) -> Result<Census, Stop> {
        let mut top = Top::new();
        let census = self.rank(store, &mut top, own.map(Position::of), sought)?;
        self.read_by_memo(store, name, own.map(Leader::of), &top).map(|()| census)
    }

    #[inline(never)]
    fn read_by_memo<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        name: &Name,
        own: Option<Leader>,
        top: &Top,
    ) -> Result<(), Stop> {
        let mut memo = [0; MEMO_BYTES];
        let has_memo = store.open.read_memo(&mut memo)?;
        let mut is_outdated = false;
        for position in top {
            let kept = Leader::recall(&memo, position);
            let leader = match kept {
                Some(kept) if !name.is_empty() && kept.name != *name => kept,
                _ => {
                    let in_hand = own.filter(|own| own.number == position.number);
                    let found = if in_hand.is_some() { in_hand } else { Leader::read(store, position)? };
                    let Some(mut leader) = found else { continue };
                    leader.seal(position);
                    is_outdated |= kept.is_none_or(|kept| kept.as_bytes() != leader.as_bytes());
                    leader
                }
            };
            let _ = self.rows.push(TableRow { leader, score: position.score });
        }
        // One who has dropped out of the table is replaced by a newcomer to it, so they leave the memo too.
        if !has_memo || !is_outdated {
            return Ok(());
        }
        memo.fill(0);
        for (place, row) in memo.chunks_mut(size_of::<Leader>()).zip(&self.rows) {
            let _ = row.leader.write_to(place);
        }
        store.open.write_memo(&memo)
    }

    /// Begins the table afresh, with no rows and no reader.
    fn rank<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        top: &mut Top,
        reader: Option<Position>,
        sought: Sought,
    ) -> Result<Census, Stop> {
        self.in_dollars = T::IN_DOLLARS;
        self.score_heading = T::SCORE_HEADING;
        self.calendar = store.world().calendar;
        self.rows.clear();
        self.place = None;
        self.reader = 0;
        let census = standings::rank(store, self.calendar.season, top, reader, sought)?;
        self.players = census.players;
        Ok(census)
    }

    /// Shows the table under `title`, in the form that suits the caller.
    pub fn show(&self, door: &mut Door, title: Text) {
        if door.wants_prose() { self.tell(door, title) } else { self.write(door, title) }
    }

    /// The reader's own place comes first, since they may not want to hear the rest.
    #[inline(never)]
    fn tell(&self, door: &mut Door, title: Text) {
        let Calendar { today, ref winner, winning_score, .. } = self.calendar;
        let amount = |score| Amount { score, in_dollars: self.in_dollars };
        say!(door, "{}: the best of {}.\n", title, today.month().name());
        match self.place {
            Some(place) => say!(door, "You are number {,} of {,}.", place, self.players),
            None if self.rows.is_empty() => say!(door, "Nobody has played this month."),
            None => say!(door, "Players this month: {,}.", self.players),
        }
        for (place, row) in (1..).zip(&self.rows) {
            write_standing(door, place, &row.leader.name, amount(row.score));
            if door.is_speech() {
                say!(door, " Games {}, day streak {}", row.leader.games, row.leader.streak(today));
                if self.in_dollars { door.put(b'.') } else { say!(door, ", best game {,}.", row.leader.best) }
            }
        }
        if !winner.is_empty() {
            say!(door, "\nLast month's high scorer: {}, with ", winner);
            amount(winning_score).write(door);
            door.put(b'.');
        }
        door.put(b'\n');
    }

    /// Writes the table under `title`, in 22 lines at most.
    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink, title: Text) {
        let Calendar { today, ref winner, winning_score, .. } = self.calendar;
        say!(out, "~7~L{} ~7- the best of ~P", title);
        today.month().write(out);
        say!(out, "\n~GLast month's high scorer: ~O");
        match (winner.is_empty(), self.in_dollars) {
            (true, _) => say!(out, "nobody"),
            (false, true) => say!(out, "{}~G with ~O{$}", winner, &winning_score),
            (false, false) => say!(out, "{}~G with ~O{,}", winner, &winning_score),
        }
        if self.in_dollars {
            let heading = self.score_heading.unwrap_or(text!("Bankroll"));
            say!(out, "\n\n~M  # Player                             Games Streak{27}\n~E", heading);
        } else {
            say!(out, "\n\n~M  # Player                             Games Streak     Best game        Total\n~E");
        }
        repeat(out, HORIZONTAL_LINE, WIDTH);
        for (place, row) in (1u8..).zip(&self.rows) {
            let ink = match place {
                _ if row.leader.number == self.reader => text!("~L"),
                1 => text!("~P"),
                _ => text!("~H"),
            };
            say!(
                out,
                "\n~G{3} {}{-34} ~G{5} {6}",
                place,
                ink,
                &row.leader.name,
                row.leader.games,
                row.leader.streak(today)
            );
            if self.in_dollars {
                say!(out, "~K{$27}", &row.score);
            } else {
                say!(out, "{,14}~K{,13}", row.leader.best, &row.score);
            }
        }
        if self.rows.is_empty() {
            say!(out, "\n~7    Nobody has played this month. First place is going cheap.");
        }
        say!(out, "\n~E");
        repeat(out, HORIZONTAL_LINE, WIDTH);
        match self.place {
            Some(place) => say!(out, "\n~7You are number ~L{,}~7 of {,}.", place, self.players),
            None => say!(out, "\n~7Players this month: {,}.", self.players),
        }
        say!(out, " A streak is days in a row.\n");
    }
}
