//! The month's top 15, for the screen and the bulletins alike.

use super::{Calendar, Entrant, Pastime, Roll, calendar};
use crate::door::name::Name;
use crate::door::ranking::admit;
use crate::door::report::Stop;
use crate::door::store::Scan;
use crate::door::template::{Sink, repeat};
use crate::sys::Text;
use crate::{say, text};
use heapless::Vec;
use zerocopy::FromZeros;

const TOP: usize = 15;

#[derive(Clone, Copy)]
struct Row {
    number: u16,
    name: Name,
    score: i64,
    best: i32,
    games: u16,
    streak: u16,
}

/// A copy of the standings, so that no lock is held while a slow line shows them.
pub struct Table {
    money: bool,
    calendar: Calendar,
    rows: Vec<Row, TOP>,
    /// Those who have played this month.
    players: u16,
    /// The reader's number, and their place if they have played.
    reader: (u16, Option<u16>),
}

impl Table {
    /// An empty table for the game `T`.
    #[inline(always)]
    pub fn new<T: Pastime>() -> Self {
        Self { money: T::MONEY, calendar: Calendar::new_zeroed(), rows: Vec::new(), players: 0, reader: (0, None) }
    }

    /// Fills an empty table, for `reader` to see. Of equal scores, the one who joined first leads.
    #[inline(never)]
    pub fn read<T: Pastime>(&mut self, roll: &mut Roll<T>, reader: Option<&Entrant<T>>) -> Result<(), Stop> {
        self.calendar = *calendar(roll);
        let (me, my_score) = reader.map_or((0, 0), |reader| (reader.number(), reader.score));
        let (mut top, mut ahead, mut listed) = (Vec::<(i64, u16), TOP>::new(), 0, false);
        let scan = &mut Scan::default();
        while let Some(&entry) = roll.next(scan)? {
            if entry.season == self.calendar.season {
                let (score, number) = (entry.score, scan.number);
                self.players += 1;
                listed |= number == me;
                ahead += u16::from(number != me && (score > my_score || score == my_score && number < me));
                admit(&mut top, (score, number), |&(other, _)| other >= score);
            }
        }
        self.reader = (me, listed.then_some(ahead + 1));
        let player = &mut Entrant::<T>::new_zeroed();
        for &(score, number) in &top {
            roll.load(number, player)?;
            let (best, games, streak) =
                (player.data.best_game as i32, player.data.games, player.streak(self.calendar.today));
            // Loading may have found the record lost.
            if !player.name.is_empty() {
                let _ = self.rows.push(Row { number, name: player.name, score, best, games, streak });
            }
        }
        Ok(())
    }

    /// Who is first with more than nothing, and their score.
    pub fn leader(&self) -> (Name, i64) {
        self.rows.first().filter(|row| row.score > 0).map_or((Name::NOBODY, 0), |row| (row.name, row.score))
    }

    /// Writes the table under `title`, in 22 lines at most.
    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink, title: Text) {
        let Calendar { today, ref winner, winning_score, .. } = self.calendar;
        say!(out, "~7~L{} ~7- the best of ~P", title);
        today.month().write(out);
        say!(out, "\n~GLast month's high scorer: ~O");
        match (winner.is_empty(), self.money) {
            (true, _) => say!(out, "nobody"),
            (false, true) => say!(out, "{}~G with ~O{$}", winner, &winning_score),
            (false, false) => say!(out, "{}~G with ~O{,}", winner, &winning_score),
        }
        if self.money {
            say!(out, "\n\n~M  # Player                             Games Streak                   Bankroll\n~E");
        } else {
            say!(out, "\n\n~M  # Player                             Games Streak     Best game        Total\n~E");
        }
        repeat(out, 0xC4, 78);
        for (place, row) in (1u8..).zip(&self.rows) {
            let ink = match place {
                _ if row.number == self.reader.0 => text!("~L"),
                1 => text!("~P"),
                _ => text!("~H"),
            };
            say!(out, "\n~G{3} {}{-34} ~G{5} {6}", place, ink, &row.name, row.games, row.streak);
            if self.money {
                say!(out, "~K{$27}", &row.score);
            } else {
                say!(out, "{,14}~K{,13}", row.best, &row.score);
            }
        }
        if self.rows.is_empty() {
            say!(out, "\n~7    Nobody has played this month. First place is going cheap.");
        }
        say!(out, "\n~E");
        repeat(out, 0xC4, 78);
        match self.reader.1 {
            Some(place) => say!(out, "\n~7You are number ~L{,}~7 of {,}.", place, self.players),
            None => say!(out, "\n~7Players this month: {,}.", self.players),
        }
        say!(out, " A streak is days in a row.\n");
    }
}
