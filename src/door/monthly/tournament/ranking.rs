//! The ranking of one deal.

use super::entries::Merit;
use super::{TournamentGame, read_next_entrant, write_points};
use crate::cp437::HORIZONTAL_LINE;
use crate::door::monthly::prose::{Amount, write_standing};
use crate::door::monthly::standings::write_place;
use crate::door::monthly::{Membership, MonthlyStore, visit};
use crate::door::name::Name;
use crate::door::ranking::keep_best;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Player, Record, Scan};
use crate::door::template::{Sink, repeat};
use crate::sys::{Text, cold};
use crate::{say, text};
use heapless::Vec;
use zerocopy::FromZeros;

const MOST_ROWS: usize = 12;
const WIDTH: usize = 64;

/// A copy of the ranking, so that no lock is held while a slow line shows it.
#[derive(Default)]
struct DealRanking {
    rows: Vec<(Merit, Name), MOST_ROWS>,
    players: u16,
    /// The reader's own entry, if it is ranked.
    own: Option<Merit>,
    /// How many are ahead of that.
    ahead: u16,
}

impl<T: TournamentGame, N: Record> Membership<T, N> {
    /// Starts a page with the ranking of the deal that the caller has just finished.
    #[inline(never)]
    pub fn show_deal_ranking(&self, door: &mut Door, title: Text) -> Result<(), Stop> {
        cold(|| {
            let mut ranking = DealRanking::default();
            visit(self.file, &Lock::take(self.node)?, |store| self.read_ranking(store, &mut ranking))?;
            let entries = T::entries(&self.me);
            let day = entries.last_day();
            say!(door, "~7~1~L{} ~7- deal ~P{}~7 of ", title, entries.last_deal());
            say!(door, "~P{} {}", day.month().name(), day.of_month());
            if door.wants_prose() {
                ranking.tell::<T>(door);
            } else {
                ranking.write::<T>(door);
            }
            Ok(())
        })
    }

    fn read_ranking(&self, store: &mut MonthlyStore<T, N>, ranking: &mut DealRanking) -> Result<(), Stop> {
        let entries = T::entries(&self.me);
        let deal = entries.last_deal();
        let [own_round, _] = entries.rounds();
        ranking.own = own_round.merit(deal, self.me.number());
        let scan = &mut Scan::default();
        let player = &mut Player::new_zeroed();
        while read_next_entrant(store, scan, own_round.day, player)? {
            let round = T::entries(player).round_of(own_round.day).filter(|round| round.seed == own_round.seed);
            let Some(merit) = round.and_then(|round| round.merit(deal, player.number())) else { continue };
            ranking.players += 1;
            ranking.ahead += u16::from(ranking.own.is_some_and(|own| merit < own));
            keep_best(&mut ranking.rows, (merit, player.name), |(other, _)| *other < merit);
        }
        Ok(())
    }
}

impl DealRanking {
    fn tell<T: TournamentGame>(&self, door: &mut Door) {
        say!(door, ".\n");
        self.write_own_place::<T>(door);
        for (place, (merit, name)) in (1..).zip(&self.rows) {
            write_standing(door, place, name, Amount { score: merit.points.0.into(), in_dollars: T::IN_DOLLARS });
        }
        self.write_ending(door);
    }

    fn write<T: TournamentGame>(&self, out: &mut dyn Sink) {
        let heading = if T::IN_DOLLARS { text!("Profit") } else { text!("Points") };
        say!(out, "\n\n~M  # Player                                    Finished{10}\n~E", heading);
        repeat(out, HORIZONTAL_LINE, WIDTH);
        for (place, (merit, name)) in (1u8..).zip(&self.rows) {
            let ink = match place {
                _ if self.own == Some(*merit) => text!("~L"),
                1 => text!("~P"),
                _ => text!("~H"),
            };
            let (hour, minute) = merit.finished.time();
            say!(out, "\n~G{3} {}{-40}     ~G{02}:{02}  ~K", place, ink, name, hour, minute);
            write_points::<T>(out, merit.points.0);
        }
        say!(out, "\n~E");
        repeat(out, HORIZONTAL_LINE, WIDTH);
        say!(out, "\n~7");
        self.write_own_place::<T>(out);
        self.write_ending(out);
    }

    #[inline(never)]
    fn write_ending(&self, out: &mut dyn Sink) {
        if self.own.is_some() {
            say!(out, "\nTomorrow everyone can watch the best game, move by move.");
        }
        say!(out, "\n\n");
    }

    fn write_own_place<T: TournamentGame>(&self, out: &mut dyn Sink) {
        let (Some(own), Some((best, _))) = (self.own, self.rows.first()) else {
            return say!(out, "This deal closed at midnight, so your game counts only for the month.");
        };
        if self.players == 1 {
            say!(out, "You are the first to finish this deal. Yours is the score to beat.");
        } else {
            say!(out, "You are ~L");
            write_place(out, self.ahead + 1);
            say!(out, "~7 of {,} so far", self.players);
            match best.points.0.saturating_sub(own.points.0) {
                _ if self.ahead == 0 => say!(out, ". Yours is the score to beat."),
                0 => say!(out, ". A tie goes to whoever finished first."),
                gap if T::IN_DOLLARS => say!(out, ", {$} behind the best.", gap),
                gap => say!(out, ", {,} behind the best.", gap),
            }
        }
    }
}
