//! What a door with a tournament does in a league: it deals the league's cards, and shows its tables.

use super::{TournamentTable, seed_for};
use crate::door::date::Day;
use crate::door::league::{Items, Leaderboard, League, MonthlyTable};
use crate::door::monthly::tournament::{TournamentGame, read_next_entrant};
use crate::door::monthly::{self, Membership, MonthlyGame, MonthlyStore};
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Player, Scan};
use crate::sys::{Text, cold};
use crate::{say, text};
use heapless::VecView;
use zerocopy::FromZeros;

/// The room for the longest [`Leaderboard`].
const TABLE_BYTES: usize = 1800;

/// What the hub has sent for a day.
#[derive(Clone, Copy)]
enum Offer {
    NoLeague,
    /// The board is cut off, or its clock is wrong.
    NoSeed,
    Seed(u64),
}

#[inline(never)]
fn offer_for<T: TournamentTable>(lock: &Lock, day: Day) -> Result<Offer, Stop> {
    let Some(league) = &League::read(lock)? else { return Ok(Offer::NoLeague) };
    Ok(league.seed(day).map_or(Offer::NoSeed, |seed| Offer::Seed(seed_for::<T>(seed))))
}

/// The seed of the deals that anyone on this board has had on `day`.
fn seed_in_use<G: TournamentGame>(store: &mut MonthlyStore<G>, day: Day) -> Result<Option<u64>, Stop> {
    let scan = &mut Scan::default();
    let player = &mut Player::new_zeroed();
    while read_next_entrant(store, scan, day, player)? {
        if let Some(round) = G::entries(player).round_of(day) {
            return Ok(Some(round.seed));
        }
    }
    Ok(None)
}

/// Today's seed, and whether it is the league's.
struct Deals {
    /// With none, the board's own secret gives it.
    seed: Option<u64>,
    are_the_leagues: bool,
}

/// The day's first deal settles its cards, so joining or hearing from the hub changes nothing until tomorrow.
#[inline(never)]
fn todays_deals<T: TournamentTable>(membership: &Membership<T::Game>) -> Result<Deals, Stop> {
    cold(|| {
        let today = membership.calendar.today;
        let lock = &Lock::take(membership.node)?;
        let offered = match offer_for::<T>(lock, today)? {
            Offer::NoLeague => return Ok(Deals { seed: None, are_the_leagues: false }),
            Offer::NoSeed => None,
            Offer::Seed(seed) => Some(seed),
        };
        let seed = monthly::visit(T::store(), lock, |store| seed_in_use(store, today))?.or(offered);
        Ok(Deals { seed, are_the_leagues: offered.is_some() && seed == offered })
    })
}

/// The seed to give [`Entries::deal`](crate::door::monthly::tournament::Entries::deal) for the caller's next game.
pub fn todays_seed<T: TournamentTable>(membership: &Membership<T::Game>) -> Result<Option<u64>, Stop> {
    match T::Game::entries(&membership.me).round_of(membership.calendar.today) {
        Some(round) => Ok(Some(round.seed)),
        None => Ok(todays_deals::<T>(membership)?.seed),
    }
}

/// As [`monthly::end_menu`], and in a league it offers `L` too. That shares a row, since a menu has none to spare.
pub fn end_menu(door: &mut Door, keys: &mut VecView<u8>, default: u8, is_in_league: bool) -> Result<u8, Stop> {
    if !is_in_league {
        return monthly::end_menu(door, keys, default);
    }
    door.offer(keys, b'S', text!("Scores on this board "));
    if door.wants_prose() {
        say!(door, "\n");
    }
    door.offer(keys, b'L', text!("League tables\n"));
    monthly::end_menu_after_scores(door, keys, default)
}

/// Shows the league's classic table, and then its tournament's if this board offers that.
#[inline(never)]
pub fn show_tables<T: TournamentTable>(door: &mut Door, tournament: Option<&Membership<T::Game>>) -> Result<(), Stop> {
    write_table(door, T::Classic::FILE, T::Classic::TITLE, <T::Classic as MonthlyTable>::Game::IN_DOLLARS)?;
    door.pause()?;
    let Some(membership) = tournament else { return Ok(()) };
    let deals = todays_deals::<T>(membership)?;
    write_table(door, T::FILE, T::TITLE, T::Game::IN_DOLLARS)?;
    if deals.are_the_leagues {
        say!(door, "~7Every board has today's deals. The first three count, if finished today.\n");
    } else {
        say!(door, "~JToday's deals are this board's own, and do not count in the league.\n");
    }
    door.pause()
}

#[inline(never)]
fn write_table(door: &mut Door, file: &[u8], title: Text, in_dollars: bool) -> Result<(), Stop> {
    cold(|| {
        let mut buffer = [0; TABLE_BYTES];
        let shown = Items::read(&Lock::take(door.caller().node)?, file, &mut buffer)?;
        say!(door, "~7~1");
        if shown.is_empty() {
            say!(door, "~L{} ~7- the league\n\nThis table will come with the next mail.\n\n", title);
        }
        Leaderboard::show(shown, door, title, in_dollars);
        Ok(())
    })
}
