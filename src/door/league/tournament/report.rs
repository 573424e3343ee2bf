//! A board's report: the finished games for which it has no receipt.
//!
//! A player's record holds only two days of games, so those that the hub lacks are copied to a file, and wait there
//! however many packets are lost.

use super::{Claim, Claims, Progress, Receipts, TournamentTable, seed_for, still_counts};
use crate::door::date::Day;
use crate::door::league::slots::Slots;
use crate::door::league::{Items, League, MonthlyTable, SEEDS_BEHIND, SHEET_BYTES, Sheet};
use crate::door::monthly::MonthlyStore;
use crate::door::monthly::tournament::{Round, TournamentGame};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Scan};
use heapless::Vec;

/// The room for games that wait. It holds three days of 20 callers.
const WAITING_BYTES: usize = 6000;
/// So many players are read from the tournament's store, and then their names from the other.
const PLAYERS_AT_ONCE: usize = 24;

impl Receipts {
    #[inline(never)]
    fn read(&mut self, lock: &Lock, file: &[u8]) -> Result<(), Stop> {
        let mut buffer = [0; SHEET_BYTES];
        *self = Items::read(lock, file, &mut buffer)?.first().unwrap_or_else(Self::zeros);
        Ok(())
    }

    /// Takes out of `claims` the games that the hub has.
    #[inline(never)]
    fn strike_from(&self, claims: &mut Claims) {
        let name_hash = claims.name.hash();
        if let Some(receipt) = self.list.iter().find(|receipt| receipt.name_hash == name_hash) {
            claims.drop_up_to(receipt.progress);
        }
    }
}

/// Brings the file of waiting games up to date, and reports as many of them as there is room for, oldest first.
#[inline(never)]
pub fn write<T: TournamentTable>(lock: &Lock, league: &League, report: &mut Sheet) -> Result<(), Stop> {
    // A board that has not yet heard from the hub has dealt none of the league's cards.
    if league.boards == 0 {
        return Ok(());
    }
    let Some(store) = &mut T::store().open_if_made(lock)? else { return Ok(()) };
    let receipts = &mut Receipts::zeros();
    receipts.read(lock, T::FILE)?;
    let mut buffer = [0; WAITING_BYTES];
    let waiting = &mut Sheet::new(&mut buffer);
    let file = &mut Slots::open(T::WAITING_FILE, WAITING_BYTES, 0)?;
    let has_struck = read_waiting(file, league, receipts, waiting)?;
    let length_before = waiting.items().bytes().len();
    add_new_games::<T>(lock, store, league, receipts, waiting)?;
    let bytes = waiting.items().bytes();
    if has_struck || bytes.len() != length_before {
        file.save(0, bytes)?;
        file.commit()?;
    }
    report.add_all(waiting.items());
    Ok(())
}

/// Copies from `file` the games that must still wait, and says whether it has any others.
#[inline(never)]
fn read_waiting(file: &mut Slots, league: &League, receipts: &Receipts, waiting: &mut Sheet) -> Result<bool, Stop> {
    let today = Day(league.first_seed_day.0.saturating_add(SEEDS_BEHIND));
    let mut buffer = [0; WAITING_BYTES];
    let before = Items::new(file.read(0, &mut buffer)?);
    for mut claims in before.all::<Claims>() {
        receipts.strike_from(&mut claims);
        if claims.progress().is_some() && still_counts(claims.day, today) {
            waiting.add(&claims);
        }
    }
    Ok(before.bytes() != waiting.items().bytes())
}

/// Adds the games of the league's deals that are neither receipted nor waiting.
#[inline(never)]
fn add_new_games<T: TournamentTable>(
    lock: &Lock,
    store: &mut MonthlyStore<T::Game>,
    league: &League,
    receipts: &Receipts,
    waiting: &mut Sheet,
) -> Result<(), Stop> {
    let waiting_before = waiting.items().bytes().len();
    let scan = &mut Scan::default();
    let entrants = &mut Entrants { names: Vec::new(), rounds: Vec::new() };
    while entrants.read_next::<T>(store, scan, league)? {
        entrants.make_names_public::<T>(lock)?;
        for (name, rounds) in entrants.names.iter().zip(&mut entrants.rounds).filter(|(name, _)| !name.is_empty()) {
            for claims in rounds {
                claims.name = *name;
                receipts.strike_from(claims);
                if claims.progress().is_some() {
                    strike_waiting(Items::new(&waiting.items().bytes()[..waiting_before]), claims);
                }
                // A later game must not overtake one for which there is no room yet.
                if claims.progress().is_some() && !waiting.add(claims) {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Some of those who have played lately.
struct Entrants {
    names: Vec<Name, PLAYERS_AT_ONCE>,
    /// Each one's games of the league's deals, the earlier day first, with no name.
    rounds: Vec<[Claims; 2], PLAYERS_AT_ONCE>,
}

impl Entrants {
    /// Reads the next of a scan, and says whether there are any.
    #[inline(never)]
    fn read_next<T: TournamentTable>(
        &mut self,
        store: &mut MonthlyStore<T::Game>,
        scan: &mut Scan,
        league: &League,
    ) -> Result<bool, Stop> {
        let mut numbers = Vec::<u16, PLAYERS_AT_ONCE>::new();
        while !numbers.is_full()
            && let Some(entry) = store.next_player(scan)?
        {
            // The mark is the day of the latest round.
            if entry.mark >= league.first_seed_day.0.max(1) {
                let _ = numbers.push(scan.number);
            }
        }
        self.names.clear();
        self.rounds.clear();
        store.sweep(&numbers, &mut |_, player| {
            let [latest, earlier] = T::Game::entries(player).rounds();
            let is_the_leagues = |round: &Round| league.seed(round.day).map(seed_for::<T>) == Some(round.seed);
            let claims = |round| if is_the_leagues(round) { claims_of(round) } else { Claims::zeros() };
            let _ = self.rounds.push([claims(earlier), claims(latest)]);
            let _ = self.names.push(player.name);
        })?;
        Ok(!numbers.is_empty())
    }

    /// The tournament's record may have a real name, and only the other says whether there is a handle.
    #[inline(never)]
    fn make_names_public<T: TournamentTable>(&mut self, lock: &Lock) -> Result<(), Stop> {
        match &mut T::Classic::store().open_if_made(lock)? {
            Some(classic) => classic.make_names_public(&mut self.names),
            None => {
                self.names.clear();
                Ok(())
            }
        }
    }
}

/// The games of `round` that were finished on their own day. After it, the best game can be watched and copied.
#[inline(never)]
fn claims_of(round: &Round) -> Claims {
    let mut claims = Claims { day: round.day, ..Claims::zeros() };
    for (deal, game) in (1..).zip(&mut claims.games) {
        let Some(entry) = round.entry(deal).filter(|_| round.is_ranked(deal)) else { continue };
        *game = Claim { points: entry.final_points().unwrap_or(0), ..Claim::zeros() };
        game.moves.iter_mut().zip(entry.moves()).for_each(|(place, &code)| *place = code);
    }
    claims
}

/// Takes out of `claims` the games that already wait.
#[inline(never)]
fn strike_waiting(waiting: Items, claims: &mut Claims) {
    let same_round =
        waiting.all::<Claims>().filter(|other| other.name == claims.name && { other.day } == { claims.day });
    let progress = same_round.filter_map(|other| other.progress()).max();
    claims.drop_up_to(progress.unwrap_or(Progress::zeros()));
}
