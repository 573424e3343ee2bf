//! The month's top 15, for the screen and the bulletins alike.

use super::prose::{Amount, write_standing};
use super::standings::{self, Position};
use super::{Calendar, MonthlyGame, MonthlyPlayer, MonthlyStore, Rivals};
use crate::cp437::HORIZONTAL_LINE;
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::Record;
use crate::door::template::{Sink, repeat};
use crate::sys::Text;
use crate::{say, text};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

const MOST_ROWS: usize = 15;
const WIDTH: usize = 78;

#[derive(Clone, Copy)]
struct TableRow {
    is_reader: bool,
    name: Name,
    score: i64,
    best: i32,
    games: u16,
    streak: u16,
}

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
        }
    }

    /// Fills the table, for `reader` to see.
    pub fn read<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        reader: Option<&MonthlyPlayer<T>>,
    ) -> Result<(), Stop> {
        self.read_with_rivals(store, reader, &mut Rivals::zeros())
    }

    /// Makes it a table that anyone may see.
    pub(super) fn forget_reader(&mut self) {
        self.place = None;
        self.rows.iter_mut().for_each(|row| row.is_reader = false);
    }

    /// Like [`read`](Self::read), and it puts those who are ahead of `reader` in `rivals`.
    #[inline(never)]
    pub(super) fn read_with_rivals<T: MonthlyGame, N: Record>(
        &mut self,
        store: &mut MonthlyStore<T, N>,
        reader: Option<&MonthlyPlayer<T>>,
        rivals: &mut Rivals,
    ) -> Result<(), Stop> {
        self.in_dollars = T::IN_DOLLARS;
        self.score_heading = T::SCORE_HEADING;
        self.calendar = store.world().calendar;
        let reader = reader.map(Position::of);
        let mut top = Vec::<Position, MOST_ROWS>::new();
        let standing = standings::rank_with_rivals(store, self.calendar.season, &mut top, reader, rivals)?;
        self.players = standing.players;
        self.place = standing.place;
        self.rows.clear();
        let mut player = MonthlyPlayer::<T>::new_zeroed();
        for rank in &top {
            // A record that turns out to be damaged beyond repair is left out.
            if !store.open.glance_at(rank.number, player.as_mut_bytes())? {
                continue;
            }
            let _ = self.rows.push(TableRow {
                is_reader: reader.is_some_and(|reader| reader.number == rank.number),
                name: player.name,
                score: rank.score,
                best: player.data.best_game as i32,
                games: player.data.games,
                streak: { player.data }.streak(self.calendar.today),
            });
        }
        Ok(())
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
            write_standing(door, place, &row.name, amount(row.score));
            if door.is_speech() {
                say!(door, " Games {}, day streak {}", row.games, row.streak);
                if self.in_dollars { door.put(b'.') } else { say!(door, ", best game {,}.", row.best) }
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
                _ if row.is_reader => text!("~L"),
                1 => text!("~P"),
                _ => text!("~H"),
            };
            say!(out, "\n~G{3} {}{-34} ~G{5} {6}", place, ink, &row.name, row.games, row.streak);
            if self.in_dollars {
                say!(out, "~K{$27}", &row.score);
            } else {
                say!(out, "{,14}~K{,13}", row.best, &row.score);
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
