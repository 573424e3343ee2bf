//! The winner of each of today's deals, and of those of the last day before, whose best games can be watched.

use super::entries::{Merit, Round};
use super::{DealSeed, Entry, MOST_DEALS, TournamentGame, read_next_entrant, write_points};
use crate::door::date::Day;
use crate::door::line::keys::Key;
use crate::door::monthly::prose::Amount;
use crate::door::monthly::standings::write_place;
use crate::door::monthly::{Membership, MonthlyPlayer, MonthlyStore, visit};
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Player, Record, Scan};
use crate::door::template::{Char, Sink};
use crate::sys::{Text, cold};
use crate::{say, text};
use zerocopy::FromZeros;

/// The game that won a deal.
#[derive(Clone, Copy)]
pub struct BestGame {
    /// Who played it.
    pub name: Name,
    /// When.
    pub day: Day,
    /// Which of that day's deals it was, from 1.
    pub deal: u8,
    /// Its cards.
    pub seed: DealSeed,
    /// Its moves.
    pub entry: Entry,
}

impl BestGame {
    /// Lets the caller step through the game. `show` is given the moves that have been made, and the next if there is one.
    /// `B`, Backspace and the left arrow go back, `Q` and Esc leave, and any other key goes on.
    #[inline(always)]
    pub fn watch(&self, door: &mut Door, mut show: impl FnMut(&mut Door, &[u8], Option<u8>)) -> Result<(), Stop> {
        let mut count = 0;
        while let Some((made, to_come)) = self.entry.moves().split_at_checked(count) {
            show(door, made, to_come.first().copied());
            match door.command()? {
                Key::Char(b'Q') | Key::Escape => break,
                Key::Char(b'B') | Key::Backspace | Key::Left => count = count.saturating_sub(1),
                Key::ViewChanged => {}
                _ => count += 1,
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct DealResult {
    best: Option<Merit>,
    players: u16,
    /// The reader's own entry, if it is ranked.
    own: Option<Merit>,
    /// How many are ahead of that.
    ahead: u16,
}

struct DayResults {
    day: Day,
    deals: [DealResult; MOST_DEALS],
    /// The winner of each deal.
    names: [Name; MOST_DEALS],
}

fn deal_numbers() -> impl Iterator<Item = u8> {
    1..MOST_DEALS as u8 + 1
}

impl DayResults {
    fn new() -> Self {
        Self { day: Day(0), deals: Default::default(), names: [Name::NOBODY; _] }
    }

    /// Starts the count of `day` for `reader`.
    #[inline(never)]
    fn start<T: TournamentGame>(&mut self, day: Day, reader: &MonthlyPlayer<T>) {
        self.day = day;
        let round = T::entries(reader).round_of(day);
        for (deal, result) in deal_numbers().zip(&mut self.deals) {
            let own = round.and_then(|round| round.merit(deal, reader.number()));
            *result = DealResult { own, ..DealResult::default() };
        }
    }

    #[inline(never)]
    fn count(&mut self, round: &Round, player_number: u16, name: &Name) {
        for ((deal, result), winner) in deal_numbers().zip(&mut self.deals).zip(&mut self.names) {
            let Some(merit) = round.merit(deal, player_number) else { continue };
            result.players += 1;
            result.ahead += u16::from(result.own.is_some_and(|own| merit < own));
            if result.best.is_none_or(|best| merit < best) {
                result.best = Some(merit);
                *winner = *name;
            }
        }
    }

    /// The result that won `deal`, if anyone finished it.
    fn best(&self, deal: u8) -> Option<Merit> {
        self.deals.get(usize::from(deal).wrapping_sub(1))?.best
    }

    /// The first deal after `deal` that has a winner.
    fn next_won(&self, deal: u8) -> Option<u8> {
        deal_numbers().find(|&next| next > deal && self.best(next).is_some())
    }

    #[inline(never)]
    fn tell<T: TournamentGame>(&self, out: &mut dyn Sink) {
        say!(out, ":\n");
        for ((deal, result), name) in deal_numbers().zip(&self.deals).zip(&self.names) {
            let Some(best) = result.best else { continue };
            let amount = |merit: Merit| Amount { score: merit.points.0.into(), in_dollars: T::IN_DOLLARS };
            let is_own = result.own == result.best;
            say!(out, "Deal {}: {}, with ", deal, if is_own { b"you" } else { name.bytes() });
            amount(best).write(out);
            say!(out, ". {,} played.\n", result.players);
            if let Some(own) = result.own.filter(|_| !is_own) {
                say!(out, "You came ");
                write_place(out, result.ahead + 1);
                say!(out, ", with ");
                amount(own).write(out);
                say!(out, ".\n");
            }
        }
    }

    #[inline(never)]
    fn write<T: TournamentGame>(&self, out: &mut Door) {
        if out.wants_prose() {
            return self.tell::<T>(out);
        }
        say!(out, "\n~M  Deal  Best game                                 Players   You\n");
        for ((deal, result), name) in deal_numbers().zip(&self.deals).zip(&self.names) {
            let Some(best) = result.best else { continue };
            say!(
                out,
                "~P{6}  {}{-32}~K",
                deal,
                if result.own == result.best { text!("~L") } else { text!("~H") },
                name
            );
            write_points::<T>(out, best.points.0);
            say!(out, "~G{9}   ", result.players);
            if let Some(own) = result.own {
                write_place(out, result.ahead + 1);
                if T::IN_DOLLARS { say!(out, ", {$}", own.points.0) } else { say!(out, ", {,}", own.points.0) }
            }
            out.put(b'\n');
        }
    }
}

struct Results {
    today: DayResults,
    /// The last day before today on which a game was finished.
    closed: DayResults,
}

impl<T: TournamentGame, N: Record> Membership<T, N> {
    /// Shows the results of today and of the last day of play before it, and asks which best game of that day to replay.
    /// Enter takes the first after the deal `watched`, which is 0 at first. `None` means that the caller has seen enough.
    #[inline(never)]
    pub fn choose_replay(&mut self, door: &mut Door, title: Text, watched: u8) -> Result<Option<BestGame>, Stop> {
        cold(|| {
            self.refresh()?;
            let mut results = Results { today: DayResults::new(), closed: DayResults::new() };
            visit(self.file, &Lock::take(self.node)?, |store| self.read_results(store, &mut results))?;
            results.write::<T>(door, title);
            let closed = &results.closed;
            let entries = T::entries(&self.me);
            if closed.next_won(0).is_none() {
                say!(door, "~7The best game of each deal can be replayed here on the next day.\n\n");
            } else if entries.is_in_hand() && entries.last_day() == closed.day {
                say!(door, "~7You can replay these once you have finished your own game of that day.\n\n");
            } else {
                let Some(deal) = ask_for_deal(door, closed, watched)? else { return Ok(None) };
                return self.read_best_game(closed, deal);
            }
            door.pause().map(|()| None)
        })
    }

    fn read_results(&self, store: &mut MonthlyStore<T, N>, results: &mut Results) -> Result<(), Stop> {
        let today = self.calendar.today;
        results.today.start(today, &self.me);
        let scan = &mut Scan::default();
        let player = &mut Player::new_zeroed();
        while read_next_entrant(store, scan, results.closed.day, player)? {
            for round in T::entries(player).rounds() {
                let day = round.day;
                let has_result = deal_numbers().any(|deal| round.is_ranked(deal));
                if has_result && results.closed.day < day && day < today {
                    results.closed.start(day, &self.me);
                }
                if day == today {
                    results.today.count(round, player.number(), &player.name);
                } else if day == results.closed.day {
                    results.closed.count(round, player.number(), &player.name);
                }
            }
        }
        Ok(())
    }

    /// The winner of `deal`, unless the sysop has deleted them since the results were read.
    #[inline(never)]
    fn read_best_game(&self, results: &DayResults, deal: u8) -> Result<Option<BestGame>, Stop> {
        let day = results.day;
        let number = results.best(deal).map_or(0, |best| best.player_number);
        visit(self.file, &Lock::take(self.node)?, |store| {
            Ok(store.player_numbered(number)?.as_ref().and_then(|winner| {
                let round = T::entries(winner).round_of(day)?;
                Some(BestGame { name: winner.name, day, deal, seed: round.seed_of(deal), entry: *round.entry(deal)? })
            }))
        })
    }
}

impl Results {
    fn write<T: TournamentGame>(&self, out: &mut Door, title: Text) {
        say!(out, "~7~1~L{} ~7- results\n\n~PToday~7, so far", title);
        if self.today.next_won(0).is_some() {
            self.today.write::<T>(out);
        } else {
            say!(out, "\n  Nobody has finished a deal yet.\n");
        }
        let day = self.closed.day;
        if self.closed.next_won(0).is_some() {
            if day.0 + 1 == self.today.day.0 {
                say!(out, "\n~PYesterday");
            } else {
                say!(out, "\n~P{} {}", day.month().name(), day.of_month());
            }
            self.closed.write::<T>(out);
        }
        out.put(b'\n');
    }
}

fn ask_for_deal(door: &mut Door, results: &DayResults, watched: u8) -> Result<Option<u8>, Stop> {
    let default = results.next_won(watched);
    let key = Char(default.map_or(b'Q', |deal| b'0' + deal));
    say!(door, "~7Type a deal's number to replay that day's best game, or ~PQ~7 for the menu");
    if door.is_speech() {
        say!(door, ".\nEnter for {}: ", key);
    } else {
        say!(door, " ~I[~P{}~I]~7: ", key);
    }
    loop {
        match door.command()? {
            Key::Enter => return Ok(default),
            Key::Char(b'Q') | Key::Escape => return Ok(None),
            Key::Char(digit @ b'1'..=b'9') if results.best(digit - b'0').is_some() => return Ok(Some(digit - b'0')),
            Key::ViewChanged if door.is_speech() => door.screen.redraw(),
            _ => {}
        }
    }
}
