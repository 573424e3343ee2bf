//! What Breed shares with the other boards of a league: the weekly challenge, and its Frontier as a star.
//!
//! The door uses only what is named here. The rest runs in LEAGUE.

#![allow(dead_code, reason = "LEAGUE is a program of its own")]

mod arrivals;
mod challenge;
mod departures;
mod held;
pub mod parcels;
mod stars;
#[cfg(test)]
pub mod traffic;

pub use departures::send_off;
pub use held::Held;
pub use parcels::Gate;

use super::TITLE;
use super::record::PLAYERS;
use doorjamb::prelude::league::{DoorFiles, EachPart, Items, Leaderboard};
use doorjamb::prelude::{Door, Lock, Name, PlayerId, Stop, Text, say, text};
use heapless::Vec;

const DOOR: DoorFiles = DoorFiles { program: b"BREED.EXE", store: b"BREED.DAT", title: TITLE };
const CHALLENGE_FILE: &[u8] = b"BREED.LG1";
pub const STARS_FILE: &[u8] = b"BREED.LG2";
const FRONTIER_TITLE: Text = text!("Breed's Frontier");
/// It holds either table at its longest.
const TABLE_BYTES: usize = 1800;

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<challenge::Challenge>();
    each.standings::<stars::Stars>();
    each.post::<Gate>();
}

/// Shows the league's table of the weekly challenge.
#[inline(never)]
pub fn show_challenge(door: &mut Door) -> Result<(), Stop> {
    show_table(door, CHALLENGE_FILE)
}

/// Shows the league's best governors, and its boards as teams.
#[inline(never)]
pub fn show_teams(door: &mut Door) -> Result<(), Stop> {
    show_table(door, STARS_FILE)
}

#[inline(never)]
fn show_table(door: &mut Door, file: &[u8]) -> Result<(), Stop> {
    say!(door, "~7~1");
    door.flush();
    let mut buffer = [0; TABLE_BYTES];
    let shown = Items::read(&Lock::take(door.caller().node)?, file, &mut buffer)?;
    if shown.is_empty() {
        say!(door, "\n The league's table has not come yet. It comes with the board's mail.\n");
    } else if file == CHALLENGE_FILE {
        challenge::show(shown, door);
    } else {
        Leaderboard::show(shown, door, FRONTIER_TITLE, false);
    }
    say!(door, "~7 ");
    door.pause()
}

/// The names of `accounts` that may leave the board. Someone who is no player has none.
#[inline(never)]
fn public_names<const MOST: usize>(lock: &Lock, accounts: &Vec<PlayerId, MOST>) -> Result<[Name; MOST], Stop> {
    let numbers: Vec<u16, MOST> = accounts.iter().map(|account| account.number()).collect();
    let mut names = [Name::NOBODY; MOST];
    PLAYERS.open(lock)?.sweep(&numbers, &mut |place, player| {
        if let Some(name) = names.get_mut(place).filter(|_| accounts.get(place) == Some(&player.id())) {
            *name = player.public_name();
        }
    })?;
    Ok(names)
}
