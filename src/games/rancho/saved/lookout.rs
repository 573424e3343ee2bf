//! Seeing who is in a room, from memory as long as the roster has not changed there.

use super::edition::Edition;
use super::roster::{Crowd, Roster};
use crate::games::rancho::cache::Cache;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::Stop;
use zerocopy::{FromZeros, IntoBytes};

/// It is added to a room's number to make a key that is no player's.
const ROOM_KEYS: u32 = 1 << u16::BITS;

/// It opens the roster only if it must.
pub struct Lookout<'a> {
    cache: &'a mut Cache,
    roster: Roster,
}

impl<'a> Lookout<'a> {
    /// `edition` is the roster's, if that has only just been read. One that looks into `only_room` can keep what it
    /// remembers though people have moved elsewhere.
    #[inline(never)]
    pub fn new(cache: &'a mut Cache, edition: Option<Edition>, only_room: Option<u16>) -> Result<Self, Stop> {
        let mut roster = Roster::peek();
        let edition = edition.map_or_else(|| roster.edition(), Ok)?;
        if !only_room.is_some_and(|room| edition.has_left_alone(room, cache.edition())) {
            cache.follow(edition.number);
        }
        Ok(Self { cache, roster })
    }

    /// Fills a `crowd` that is all zeros.
    #[inline(never)]
    pub fn crowd(&mut self, room: u16, crowd: &mut Crowd) -> Result<(), Stop> {
        let key = ROOM_KEYS + u32::from(room);
        if !self.cache.get(key, crowd.as_mut_bytes()) {
            self.roster.crowd(room, crowd)?;
            let listed = crowd.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
            self.cache.put(key, crowd[..listed].as_bytes());
        }
        Ok(())
    }

    #[inline(never)]
    pub fn card(&mut self, number: u16) -> Result<RosterCard, Stop> {
        let mut card = RosterCard::new_zeroed();
        if !self.cache.get(number.into(), card.as_mut_bytes()) {
            card = self.roster.card(number)?;
            self.cache.put(number.into(), card.as_bytes());
        }
        Ok(card)
    }
}
