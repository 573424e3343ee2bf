//! Saving several parcels in one transaction, since a commit costs an old disk far more than one more row does.

use super::arrivals;
use super::held::Held;
use super::parcels::{Gate, Missive, Raid};
use crate::games::breed::frontier::archive::{Archive, Post};
use crate::games::breed::frontier::rules::paper::Edition;
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::rules::stars::Visitor;
use crate::games::breed::frontier::rules::system::System;
use doorjamb::prelude::league::{Event, Fate, Inbox};
use doorjamb::prelude::{Change, Envelope, NoteId, Player, Scan, Stop};
use heapless::Vec;
use zerocopy::IntoBytes;

/// So many fill the 4 KB that a game may change beside two players.
const MOST_PARCELS: usize = 4;
const MOST_SEATS: usize = 2;
/// A parcel changes a visitor, and adds a note and removes one. The system and the paper are the rest.
pub const MOST_CHANGES: usize = 3 * MOST_PARCELS + MOST_SEATS + 2;

/// The store, as the parcels so far have left it.
pub struct Delivery<'d, 'i, 's> {
    pub inbox: &'d mut Inbox<'i, 's, Gate>,
    pub system: System,
    pub seats: Vec<Player<Seat>, MOST_SEATS>,
    pub visitors: Vec<Visitor, MOST_PARCELS>,
    pub notes: Vec<(Envelope, Post), MOST_PARCELS>,
    /// The records of the voyages that have ended.
    pub answered: Vec<NoteId, MOST_PARCELS>,
    pub held: Vec<Held, MOST_PARCELS>,
    pub edition: Option<Edition>,
}

/// Applies `first`, and as many of the next parcels as one transaction holds.
#[inline(never)]
pub fn receive(inbox: &mut Inbox<Gate>, first: &Event) -> Result<(), Stop> {
    let delivery = &mut Delivery {
        system: inbox.store.world(),
        inbox,
        seats: Vec::new(),
        visitors: Vec::new(),
        notes: Vec::new(),
        answered: Vec::new(),
        held: Vec::new(),
        edition: None,
    };
    arrivals::receive(delivery, first)?;
    while delivery.has_room() {
        let seats = &delivery.seats;
        let Some(event) = &delivery.inbox.next_if(|event| !seats.is_full() || needs_no_other_seat(seats, event))?
        else {
            break;
        };
        arrivals::receive(delivery, event)?;
    }
    delivery.commit()
}

fn needs_no_other_seat(seats: &[Player<Seat>], event: &Event) -> bool {
    let leaves_only_a_note = event.is::<Missive>() || event.is::<Raid>() && event.fate == Fate::Arrived;
    leaves_only_a_note
        || arrivals::inward_route(event).is_none_or(|route| seats.iter().any(|row| row.data.number == route.to.seat))
}

impl Delivery<'_, '_, '_> {
    fn has_room(&self) -> bool {
        !self.visitors.is_full() && !self.answered.is_full() && self.notes.len() + self.held.len() < MOST_PARCELS
    }

    #[inline(never)]
    pub fn read_row(&mut self, number: SeatNumber, row: &mut Player<Seat>) -> Result<(), Stop> {
        if let Some(changed) = self.seats.iter().find(|row| row.data.number == number) {
            *row = *changed;
            return Ok(());
        }
        let id = self.inbox.store.id_of(number.get().into())?;
        self.inbox.store.read_player(id, row)?;
        row.data.keep_in_range();
        Ok(())
    }

    /// Has `row` saved with `seat` in it, if that is a change.
    #[inline(never)]
    pub fn save_seat(&mut self, row: &mut Player<Seat>, seat: &Seat) {
        if row.data.as_bytes() != seat.as_bytes() {
            row.data = *seat;
            Archive::label(row);
            self.seats.retain(|other| other.data.number != seat.number);
            let pushed = self.seats.push(*row);
            assert!(pushed.is_ok(), "no parcel that needs a third seat is taken");
        }
    }

    pub fn save_visitor(&mut self, visitor: &Visitor) {
        self.visitors.retain(|other| other.number != visitor.number);
        let _ = self.visitors.push(*visitor);
    }

    /// How many notes `is_wanted` picks by their envelopes.
    #[inline(never)]
    pub fn count_notes(&mut self, is_wanted: impl Fn(&Envelope) -> bool) -> Result<usize, Stop> {
        let mut count = self.notes.iter().filter(|(envelope, _)| is_wanted(envelope)).count();
        let scan = &mut Scan::default();
        while let Some((_, envelope)) = self.inbox.store.next_envelope(scan)? {
            count += usize::from(is_wanted(&envelope));
        }
        Ok(count)
    }

    /// Today's paper, to add a story to.
    #[inline(never)]
    pub fn edition(&mut self) -> Result<&mut Edition, Stop> {
        let era = self.system.era;
        let day = self.system.day;
        if self.edition.is_none() {
            self.edition = self.inbox.store.row::<Edition>(day.into())?.filter(|saved| saved.era == era);
        }
        let edition = self.edition.get_or_insert_with(Edition::zeros);
        edition.era = era;
        edition.day = day;
        Ok(edition)
    }

    /// With no change of ours, the kit's go with a later commit.
    #[inline(never)]
    fn commit(&mut self) -> Result<(), Stop> {
        let mut changes = Vec::<_, MOST_CHANGES>::new();
        if self.system.as_bytes() != self.inbox.store.world().as_bytes() {
            changes.extend([Change::world(&self.system)]);
        }
        changes.extend(self.seats.iter_mut().map(Change::save));
        changes.extend(self.visitors.iter().map(Change::put));
        changes.extend(self.notes.iter().map(|(envelope, post)| Change::post(*envelope, post)));
        changes.extend(self.held.iter().map(Change::put));
        changes.extend(self.edition.iter().map(Change::put));
        changes.extend(self.answered.iter().copied().map(Change::remove_note));
        if changes.is_empty() { Ok(()) } else { self.inbox.commit(changes) }
    }
}
