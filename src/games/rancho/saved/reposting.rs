//! Changing many cards of the roster with few seeks. One card alone costs six.

use super::roster::{Crowd, Passage, Roster};
use crate::games::rancho::maze::MOST_ROOMS;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::Stop;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The cards that are read and written at once.
pub const CARDS_IN_WINDOW: u16 = 48;
/// The lists that are read and written at once.
const ROOMS_AT_ONCE: u16 = 32;
/// How many changes to the lists are gathered before all the lists are gone through.
const MOST_RELISTINGS: usize = 256;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Relisting {
    room: u16,
    number: u16,
    passage: Passage,
}

/// Changes that the roster does not show until they are [written](Self::write). The roster must be unsealed meanwhile,
/// unless the next night would mend a change that is cut short. It is quickest when the cards are taken in the order of their numbers.
pub struct Reposting {
    /// The number of the window's first card, or 0 if none has been read.
    first: u16,
    window: [RosterCard; CARDS_IN_WINDOW as usize],
    /// How many of the window's cards, from its first, must be written.
    changed: usize,
    relistings: Vec<Relisting, MOST_RELISTINGS>,
}

impl Reposting {
    #[inline(always)]
    pub fn new() -> Self {
        Self { first: 0, window: FromZeros::new_zeroed(), changed: 0, relistings: Vec::new() }
    }

    /// Moves the window to card `number`, and gives its place there.
    #[inline(never)]
    fn find(&mut self, roster: &mut Roster, number: u16) -> Result<usize, Stop> {
        let place = number.saturating_sub(1) % CARDS_IN_WINDOW;
        if self.first != number - place {
            self.write_cards(roster)?;
            self.first = number - place;
            roster.cards(self.first, &mut self.window)?;
        }
        Ok(place.into())
    }

    pub fn card(&mut self, roster: &mut Roster, number: u16) -> Result<RosterCard, Stop> {
        self.find(roster, number).map(|place| self.window[place])
    }

    /// Changes a card, but not the lists of the rooms.
    pub fn replace(&mut self, roster: &mut Roster, number: u16, card: &RosterCard) -> Result<(), Stop> {
        let place = self.find(roster, number)?;
        self.window[place] = *card;
        self.changed = self.changed.max(place + 1);
        Ok(())
    }

    /// As [`Roster::post`].
    #[inline(never)]
    pub fn post(&mut self, roster: &mut Roster, number: u16, card: &RosterCard) -> Result<(), Stop> {
        let old = self.card(roster, number)?;
        if old.as_bytes() == card.as_bytes() {
            return Ok(());
        }
        for (room, passage) in Passage::between(&old, card) {
            self.relist(roster, room, number, passage)?;
        }
        self.replace(roster, number, card)
    }

    #[inline(never)]
    fn relist(&mut self, roster: &mut Roster, room: u16, number: u16, passage: Passage) -> Result<(), Stop> {
        if self.relistings.is_full() {
            self.write_lists(roster)?;
        }
        let _ = self.relistings.push(Relisting { room: room.min(MOST_ROOMS), number, passage });
        Ok(())
    }

    /// About how long [`write`](Self::write) would take, in milliseconds.
    pub fn time_to_write(&self) -> u32 {
        const FOR_A_LIST: u32 = 30;
        const FOR_ALL_LISTS: u32 = 1100;
        (self.relistings.len() as u32 * FOR_A_LIST).min(FOR_ALL_LISTS)
    }

    pub fn write(&mut self, roster: &mut Roster) -> Result<(), Stop> {
        self.write_cards(roster)?;
        self.write_lists(roster)
    }

    /// Writes the cards, but not yet the lists.
    pub fn write_cards(&mut self, roster: &mut Roster) -> Result<(), Stop> {
        match core::mem::take(&mut self.changed) {
            0 => Ok(()),
            count => roster.write_cards(self.first, &self.window[..count]),
        }
    }

    /// Goes through the rooms that have changes, a stretch at a time.
    #[inline(never)]
    fn write_lists(&mut self, roster: &mut Roster) -> Result<(), Stop> {
        let mut crowds = <[Crowd; ROOMS_AT_ONCE as usize]>::new_zeroed();
        while let Some(first) = self.relistings.iter().map(|relisting| relisting.room).min() {
            let is_near = |relisting: &Relisting| relisting.room < first + ROOMS_AT_ONCE;
            let near = || self.relistings.iter().filter(|relisting| is_near(relisting));
            let last = near().map(|relisting| relisting.room).max().unwrap_or(first);
            roster.edit_crowds(first, &mut crowds[..=usize::from(last - first)], |crowds| {
                for &Relisting { room, number, passage } in near() {
                    passage.apply(number, &mut crowds[usize::from(room - first)]);
                }
            })?;
            self.relistings.retain(|relisting| !is_near(relisting));
        }
        Ok(())
    }
}
