//! What Rancho Nevada shares with the other boards of a league.
//!
//! Players of other boards stay here as visitors. Most of this runs in LEAGUE. The door's side is `saved::abroad` and
//! `play::league`, which use only the [`passport`]s, the [`parcels`], and the ways to show the tables.

pub mod champions;
mod guests;
pub mod lodging;
pub mod parcels;
pub mod passport;
mod receive;
pub mod table;
#[cfg(test)]
pub mod traffic;

use super::TITLE;
use doorjamb::prelude::league::{DoorFiles, EachPart};

const DOOR: DoorFiles = DoorFiles { program: b"RANCHO.EXE", store: b"RANCHO.USR", title: TITLE };

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<table::Table>();
    each.standings::<guests::Guests>();
    each.standings::<champions::Champions>();
    each.post::<parcels::Parcels>();
}
