//! Moving the messages that the door has left for visitors into the outbox.

use super::parcels::{Answer, Bid, Gate, Missive, Raid, Route};
use super::public_names;
use crate::games::breed::frontier::archive::{ABROAD, Archive, OUTBOUND, Post};
use crate::games::breed::frontier::rules::goods::Offer;
use crate::games::breed::frontier::rules::message::Kind;
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::rules::stars::{Identity, Visitor};
use crate::games::breed::frontier::rules::system::System;
use crate::games::breed::frontier::visitors;
use doorjamb::prelude::league::{Item, Outgoing, Records, To};
use doorjamb::prelude::{Change, Envelope, Lock, Name, Note, NoteId, Player, PlayerId, Scan, Stop, keep_best};
use heapless::Vec;
use zerocopy::FromZeros;

/// How many go in one of the door's transactions.
const IN_THE_DOOR: usize = 5;

/// A message that waits, and the governor who sent it.
struct Departure {
    id: NoteId,
    note: Note<Post>,
    from: Identity,
}

#[derive(PartialEq)]
enum Outbox {
    HasRoom,
    IsFull,
}

/// Moves all that the outbox has room for. The door does so too before a month's end, which clears the journal.
#[inline(never)]
pub fn send_off(lock: &Lock, archive: &mut Archive) -> Result<(), Stop> {
    while send_some::<IN_THE_DOOR>(lock, &mut archive.store)? {}
    Ok(())
}

/// Moves up to `MOST` in one commit, and says whether more may follow.
#[inline(never)]
pub fn send_some<const MOST: usize>(lock: &Lock, store: &mut impl Records<Seat, System, Post>) -> Result<bool, Stop> {
    let departures = &mut Vec::<Departure, MOST>::new();
    list(store, departures)?;
    if departures.is_empty() {
        return Ok(false);
    }
    let names = &public_names::<MOST>(lock, &departures.iter().map(|departure| departure.from.account).collect())?;
    Ok(post(store, departures, names)? == Outbox::HasRoom && departures.is_full())
}

/// Reads the oldest messages, and then their senders, so that the disk does not go to and fro.
#[inline(never)]
fn list<const MOST: usize>(
    store: &mut impl Records<Seat, System, Post>,
    departures: &mut Vec<Departure, MOST>,
) -> Result<(), Stop> {
    let mut notes = Vec::<NoteId, MOST>::new();
    let scan = &mut Scan::default();
    while let Some((id, _)) = store.next_note_on(OUTBOUND, scan)? {
        keep_best(&mut notes, id, |&other| other < id);
    }
    for &id in &notes {
        if let Some(note) = store.note(id)? {
            let _ = departures.push(Departure { id, note, from: Identity::zeros() });
        }
    }
    let row = &mut Player::<Seat>::new_zeroed();
    for departure in departures {
        let seat = departure.note.data.message.sender;
        store.read_player_numbered(seat.get().into(), row)?;
        if row.data.era == store.world().era {
            departure.from = Identity::of(&row.data);
        }
        departure.from.seat = seat;
    }
    Ok(())
}

/// The events of one commit.
struct Shipment<'a, S, const MOST: usize> {
    store: &'a mut S,
    events: Vec<Outgoing<Gate>, MOST>,
}

impl<S: Records<Seat, System, Post>, const MOST: usize> Shipment<'_, S, MOST> {
    #[inline(never)]
    fn add(&mut self, to: To, item: &impl Item) -> Result<Outbox, Stop> {
        let event = match self.events.last() {
            Some(last) => Some(last.then(to, item)),
            None => Outgoing::new(self.store, to, item)?,
        };
        Ok(if event.is_some_and(|event| self.events.push(event).is_ok()) { Outbox::HasRoom } else { Outbox::IsFull })
    }

    /// Adds the parcel for a message. One whose visitor has been lost with their file is addressed to no board, and
    /// so comes back.
    #[inline(never)]
    fn pack(&mut self, post: &Post, from: Identity, name: &Name) -> Result<Outbox, Stop> {
        let message = &post.message;
        let visitor = &visitors::read(self.store, message.receiver)?.unwrap_or_else(Visitor::zeros);
        let to = To::Board(visitor.board.number);
        let route = Route {
            month: self.store.world().month,
            from,
            to: visitor.profile.identity,
            sent: message.sent,
            ticket: message.ticket,
            name: *name,
        };
        match message.kind() {
            Some(Kind::Letter) => self.add(to, &Missive { route, letter: post.letter }),
            Some(Kind::Bid) => self.add(to, &Bid { route, slot: message.slot, offer: message.offer }),
            Some(Kind::Fleet) => {
                let raid = Raid {
                    route,
                    ships: message.ships,
                    ship_force: message.ship_force,
                    shields: message.shields,
                    renown: message.renown,
                };
                self.add(to, &raid)
            }
            _ => {
                let answer = Answer {
                    route: Route { name: Name::NOBODY, ..route },
                    was_fought: message.is(Kind::Homecoming).into(),
                    day: message.arrives,
                    stolen_renown: message.renown,
                    loot: message.goods,
                    battle: message.battle,
                    offer: Offer::zeros(),
                };
                self.add(to, &answer)
            }
        }
    }
}

/// Swaps each message for its event. A bid or a fleet stays on record until it is answered.
#[inline(never)]
fn post<const MOST: usize>(
    store: &mut impl Records<Seat, System, Post>,
    departures: &Vec<Departure, MOST>,
    names: &[Name],
) -> Result<Outbox, Stop> {
    let shipment = &mut Shipment::<_, MOST> { store, events: Vec::new() };
    for (departure, name) in departures.iter().zip(names) {
        if shipment.pack(&departure.note.data, departure.from, name)? == Outbox::IsFull {
            return Ok(Outbox::IsFull);
        }
    }
    let removals = departures.iter().map(|departure| Change::remove_note(departure.id));
    let notes = departures.iter().map(|departure| &departure.note);
    let voyages = notes.filter(|note| matches!(note.data.message.kind(), Some(Kind::Bid | Kind::Fleet)));
    let records = voyages.map(|note| Change::post(on_record(note.envelope.from), &note.data));
    shipment.store.commit(removals.chain(records).chain(shipment.events.iter().map(Change::put)))?;
    Ok(Outbox::HasRoom)
}

/// The envelope of a voyage that awaits its answer.
pub fn on_record(sender: PlayerId) -> Envelope {
    Envelope::public(ABROAD, sender).kept()
}
