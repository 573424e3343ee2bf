//! The hub's part: replaying a board's games, and adding up each player's month.

use super::{Claim, Claims, MOST_PLAYERS, Progress, Receipt, Receipts, TournamentTable, seed_for, still_counts};
use crate::door::date::{Day, Month};
use crate::door::league::{Hub, Item, Items, MonthReport, Sheet};
use crate::door::monthly::tournament::{DealSeed, TournamentRules};
use crate::door::name::Name;
use crate::sys::Text;
use crate::{record, report};
use heapless::Vec;

/// The room for the longest [`MonthReport`].
pub const MONTH_BYTES: usize = 800;

record! {
    /// What the hub keeps of a player.
    struct Tally {
        /// The last game that was counted or refused.
        progress: Progress,
        /// The total of that game's month.
        points: u32,
        /// The total of the month before it.
        points_before: u32,
        name: Name,
    }
}

impl Item for Tally {
    const TAG: u8 = 212;
}

impl Tally {
    fn points_in(&self, month: Month) -> u32 {
        match { self.progress.day }.month().0.wrapping_sub(month.0) {
            0 => self.points,
            1 => self.points_before,
            _ => 0,
        }
    }

    /// Counts a game that is later than all before it.
    fn count(&mut self, progress: Progress, points: u16) {
        let month = { progress.day }.month();
        let before = self.points_in(month_before(month));
        self.points = self.points_in(month).saturating_add(points.into());
        self.points_before = before;
        self.progress = progress;
    }
}

fn month_before(month: Month) -> Month {
    Month(month.0.wrapping_sub(1))
}

/// Whether the moves of `claim` play the deal to its end, for the points that it says.
fn is_true<G: TournamentRules>(seed: DealSeed, claim: &Claim) -> bool {
    let mut game = G::from_seed(seed);
    for &code in &claim.moves {
        if game.final_points().is_none() && game.make_move(code).is_none() {
            return false;
        }
    }
    game.final_points() == Some(claim.points)
}

/// Writes to `keep` the tallies of `kept`, with the new games of `report` added. They stand in the order in which they
/// last changed, so a tie goes to whoever the hub heard of first.
#[inline(never)]
pub fn add_up<T: TournamentTable>(hub: &Hub, report: Items, kept: Items, keep: &mut Sheet) {
    let mut tallies = Vec::<Tally, MOST_PLAYERS>::new();
    let current = kept.all::<Tally>().filter(|tally| still_counts(tally.progress.day, hub.today));
    current.for_each(|tally| _ = tallies.push(tally));
    // A board to the east is a day ahead. Games of a later day get no receipt, and come again.
    let tomorrow = Day(hub.today.0.saturating_add(1));
    for mut claims in report.all::<Claims>() {
        if claims.name.is_empty() || { claims.day } > tomorrow || !still_counts(claims.day, hub.today) {
            continue;
        }
        let place = tallies.iter().position(|tally| tally.name == claims.name);
        let known = place.and_then(|place| tallies.get(place).copied());
        let mut tally = known.unwrap_or(Tally { name: claims.name, ..Tally::zeros() });
        claims.drop_up_to(tally.progress);
        if claims.progress().is_none() {
            continue;
        }
        replay_into::<T>(hub, &claims, &mut tally);
        if let Some(place) = place.or_else(|| place_to_give_up(hub, &tallies)) {
            tallies.remove(place);
        }
        let _ = tallies.push(tally);
    }
    tallies.iter().for_each(|tally| _ = keep.add(tally));
}

/// That of the player with the fewest points, if there is no room for a newcomer.
fn place_to_give_up(hub: &Hub, tallies: &[Tally]) -> Option<usize> {
    let month = hub.today.month();
    let worth = |tally: &Tally| tally.points_in(month).max(tally.points_in(month_before(month)));
    let last = tallies.iter().enumerate().min_by_key(|(_, tally)| worth(tally));
    last.filter(|_| tallies.len() == MOST_PLAYERS).map(|(place, _)| place)
}

/// A game that is refused counts as played for nothing, so it is logged once and cannot be tried again.
#[inline(never)]
fn replay_into<T: TournamentTable>(hub: &Hub, claims: &Claims, tally: &mut Tally) {
    let seed = seed_for::<T>(hub.seed(claims.day));
    for (progress, claim) in claims.each() {
        if is_true::<T::Rules>(DealSeed::of(seed, progress.deal), claim) {
            tally.count(progress, claim.points);
        } else {
            log_refusal(hub, T::TITLE, &claims.name, progress, claim.points);
            tally.count(progress, 0);
        }
    }
}

#[inline(never)]
fn log_refusal(hub: &Hub, title: Text, name: &Name, progress: Progress, points: u16) {
    let as_text = |&byte: &u8| if byte.is_ascii_control() { b'?' } else { byte };
    let name: Vec<u8, { Name::LIMIT }> = name.bytes().iter().map(as_text).collect();
    let mut day = Vec::<u8, 10>::new();
    { progress.day }.write(&mut day);
    report!(
        "{}: refused {} for {} of {}, deal {} of {}: the moves do not give that score",
        title,
        points,
        &name[..],
        &hub.sender.name,
        progress.deal,
        &day[..]
    );
}

/// Writes a board's [`MonthReport`] for the league's month, with its winner of the month before.
#[inline(never)]
pub fn write_month(hub: &Hub, kept: Items, sheet: &mut Sheet) {
    let month = hub.today.month();
    let mut report = MonthReport::new(month);
    let mut winning_points = 0;
    for tally in kept.all::<Tally>() {
        let points = tally.points_in(month);
        if points != 0 {
            report.add(&tally.name, points.into());
        }
        let points_before = tally.points_in(month_before(month));
        if points_before > winning_points {
            winning_points = points_before;
            report.set_winner(&tally.name, points_before.into());
        }
    }
    report.write(sheet);
}

/// Tells a board how far each of its players has been counted.
#[inline(never)]
pub fn write_receipts(kept: Items, tables: &mut Sheet) {
    let receipts = &mut Receipts::zeros();
    for (receipt, tally) in receipts.list.iter_mut().zip(kept.all::<Tally>()) {
        *receipt = Receipt { name_hash: tally.name.hash(), progress: tally.progress };
    }
    tables.add(receipts);
}
