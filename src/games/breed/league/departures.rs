//! Moving the messages that the door has left for visitors into the outbox.

use super::parcels::{Answer, Bid, Gate, Missive, Raid, Route};
use super::{Whose, public_names};
use crate::games::breed::frontier::archive::{ABROAD, Archive, FrontierStore, OUTBOUND, Post};
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::goods::Offer;
use crate::games::breed::frontier::rules::message::Kind;
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::rules::stars::{Identity, Visitor};
use crate::games::breed::frontier::visitors;
use doorjamb::prelude::league::{Item, Outgoing, To};
use doorjamb::prelude::{Change, Envelope, Lock, Name, Note, NoteId, PlayerId, Stop};
use heapless::Vec;

/// How many go in one transaction.
const BATCH: usize = 5;

/// A message that waits, and the governor who sent it.
struct Departure {
    id: NoteId,
    account: PlayerId,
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
    while send_batch(lock, archive)? {}
    Ok(())
}

/// Moves as many as one transaction holds, and says whether more may follow.
#[inline(never)]
pub fn send_batch(lock: &Lock, archive: &mut Archive) -> Result<bool, Stop> {
    let departures = &list(archive)?;
    if departures.is_empty() {
        return Ok(false);
    }
    let names = &public_names::<BATCH>(lock, departures.iter().map(|it| Whose::Account(it.account)))?;
    Ok(post(&mut archive.store, departures, names)? == Outbox::HasRoom && departures.is_full())
}

#[inline(never)]
fn list(archive: &mut Archive) -> Result<Vec<Departure, BATCH>, Stop> {
    let mut notes = Vec::<NoteId, BATCH>::new();
    archive.list(&mut notes, &|envelope| envelope.topic == OUTBOUND)?;
    let seat = &mut Seat::zeros();
    let mut departures = Vec::new();
    for id in notes {
        if let Some(note) = &archive.store.note(id)? {
            archive.read_seat(note.data.message.sender, seat)?;
            let _ = departures.push(Departure { id, account: seat.account, from: Identity::of(seat) });
        }
    }
    Ok(departures)
}

/// The events of one transaction.
struct Batch<'a, 's> {
    store: &'a mut FrontierStore<'s>,
    events: Vec<Outgoing<Gate>, BATCH>,
}

impl Batch<'_, '_> {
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
fn post(store: &mut FrontierStore, departures: &[Departure], names: &[Name]) -> Result<Outbox, Stop> {
    let batch = &mut Batch { store, events: Vec::new() };
    let mut records = Vec::<Note<Post>, BATCH>::new();
    for (departure, name) in departures.iter().zip(names) {
        let Some(note) = batch.store.note(departure.id)? else { continue };
        if batch.pack(&note.data, departure.from, name)? == Outbox::IsFull {
            return Ok(Outbox::IsFull);
        }
        if matches!(note.data.message.kind(), Some(Kind::Bid | Kind::Fleet)) {
            let _ = records.push(note);
        }
    }
    let removals = departures.iter().map(|departure| Change::remove_note(departure.id));
    let records = records.iter().map(|note| Change::post(on_record(note.envelope.from), &note.data));
    batch.store.commit(removals.chain(records).chain(batch.events.iter().map(Change::put)))?;
    Ok(Outbox::HasRoom)
}

/// The envelope of a voyage that awaits its answer.
pub fn on_record(sender: PlayerId) -> Envelope {
    Envelope::public(ABROAD, sender).kept()
}
