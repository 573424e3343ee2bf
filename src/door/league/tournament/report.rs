//! A board's report: the finished games for which it has no receipt.
//!
//! A player's record holds only two days of games, so those that the hub lacks are copied to a file, and wait there
//! however many packets are lost.

use super::{Claim, Claims, MOST_PLAYERS, Progress, Receipt, TournamentTable, seed_for, still_counts};
use crate::door::date::Day;
use crate::door::disk;
use crate::door::league::{Items, League, MonthlyTable, SEEDS_BEHIND, SHEET_BYTES, Sheet};
use crate::door::monthly::tournament::{Round, TournamentGame, read_next_entrant};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Player, Scan};
use heapless::Vec;
use zerocopy::FromZeros;

/// The room for games that wait. It holds three days of 20 callers.
const WAITING_BYTES: usize = 6000;

#[derive(Default)]
struct Receipts(Vec<Receipt, MOST_PLAYERS>);

impl Receipts {
    #[inline(never)]
    fn read(&mut self, lock: &Lock, file: &[u8]) -> Result<(), Stop> {
        let mut buffer = [0; SHEET_BYTES];
        Items::read(lock, file, &mut buffer)?.all().for_each(|receipt| _ = self.0.push(receipt));
        Ok(())
    }

    /// Takes out of `claims` the games that the hub has.
    #[inline(never)]
    fn strike_from(&self, claims: &mut Claims) {
        let name_hash = claims.name.hash();
        if let Some(receipt) = self.0.iter().find(|receipt| receipt.name_hash == name_hash) {
            claims.drop_up_to(receipt.progress);
        }
    }
}

/// Brings the file of waiting games up to date, and reports as many of them as there is room for, oldest first.
#[inline(never)]
pub fn write<T: TournamentTable>(lock: &Lock, league: &League, report: &mut Sheet) -> Result<(), Stop> {
    // A board that has not yet heard from the hub has dealt none of the league's cards.
    if league.boards == 0 || !T::store().exists()? || !T::Classic::store().exists()? {
        return Ok(());
    }
    let receipts = &mut Receipts::default();
    receipts.read(lock, T::FILE)?;
    let mut buffer = [0; WAITING_BYTES];
    let waiting = &mut Sheet::new(&mut buffer);
    let has_struck = read_waiting(lock, T::WAITING_FILE, league, receipts, waiting)?;
    let length_before = waiting.items().bytes().len();
    add_new_games::<T>(lock, league, receipts, waiting)?;
    let bytes = waiting.items().bytes();
    if has_struck || bytes.len() != length_before {
        disk::make(T::WAITING_FILE, |file| file.write(bytes))?;
    }
    report.add_all(waiting.items());
    Ok(())
}

/// Copies from `file` the games that must still wait, and says whether it has any others.
#[inline(never)]
fn read_waiting(
    lock: &Lock,
    file: &[u8],
    league: &League,
    receipts: &Receipts,
    waiting: &mut Sheet,
) -> Result<bool, Stop> {
    let today = Day(league.first_seed_day.0.saturating_add(SEEDS_BEHIND));
    let mut buffer = [0; WAITING_BYTES];
    let before = Items::read(lock, file, &mut buffer)?;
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
    league: &League,
    receipts: &Receipts,
    waiting: &mut Sheet,
) -> Result<(), Stop> {
    let mut opened = T::store().open(lock);
    let store = opened.as_mut().map_err(|stop| *stop)?;
    let mut opened = T::Classic::store().open(lock);
    let classic = opened.as_mut().map_err(|stop| *stop)?;
    let scan = &mut Scan::default();
    let player = &mut Player::new_zeroed();
    while read_next_entrant(store, scan, league.first_seed_day, player)? {
        // The tournament's record may have a real name, and only the other says whether there is a handle.
        let Some(name) = classic.player_named(&player.name)?.as_ref().map(Player::public_name) else { continue };
        let [latest, earlier] = T::Game::entries(player).rounds();
        for round in [earlier, latest] {
            if league.seed(round.day).map(seed_for::<T>) != Some(round.seed) {
                continue;
            }
            let claims = &mut claims_of(round, &name);
            receipts.strike_from(claims);
            strike_waiting(waiting.items(), claims);
            // A later game must not overtake one for which there is no room yet.
            if claims.progress().is_some() && !waiting.add(claims) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The games of `round` that were finished on their own day. After it, the best game can be watched and copied.
#[inline(never)]
fn claims_of(round: &Round, name: &Name) -> Claims {
    let mut claims = Claims { day: round.day, name: *name, ..Claims::zeros() };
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
