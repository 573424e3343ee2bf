//! What goes between stars. A field is only ever added at the end of an item.

use super::{DOOR, arrivals, departures, held};
use crate::games::breed::frontier::FRONTIER;
use crate::games::breed::frontier::archive::{self, Letter};
use crate::games::breed::frontier::rules::battle::Battle;
use crate::games::breed::frontier::rules::goods::{Goods, Offer};
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::rules::stars::Identity;
use crate::games::breed::frontier::rules::system::System;
use doorjamb::prelude::league::{DoorFiles, Event, Inbox, Item, Post, PostBatch};
use doorjamb::prelude::{Month, Name, Stop, StoreFile, record};

/// The Frontier's events.
#[derive(Clone, Copy)]
pub struct Gate;

impl Post for Gate {
    const NUMBER: u8 = 1;
    const DOOR: DoorFiles = DOOR;
    const OUTBOX: &'static [u8] = b"FRONTIER.OUT";
    const LEDGER: &'static [u8] = b"FRONTIER.LED";

    type Player = Seat;
    type World = System;
    type Note = archive::Post;
    type Desk = ();

    fn store() -> &'static StoreFile<Seat, System, archive::Post> {
        &FRONTIER
    }

    fn gather(store: &mut PostBatch<Self>) -> Result<bool, Stop> {
        /// How many messages are sent off at once.
        const MESSAGES: usize = 12;
        Ok(departures::send_some::<MESSAGES>(store.lock(), store)? || held::release(store)?)
    }

    fn receive(inbox: &mut Inbox<Self>, event: &Event) -> Result<(), Stop> {
        arrivals::receive(inbox, event)
    }
}

record! {
    /// What every parcel starts with.
    pub struct Route {
        pub month: Month,
        pub from: Identity,
        pub to: Identity,
        /// As the message has them.
        pub sent: u8,
        pub ticket: u8,
        /// The sender's public name. An answer has none.
        pub name: Name,
    }
}

record! {
    pub struct Missive {
        pub route: Route,
        pub letter: Letter,
    }
}

impl Item for Missive {
    const TAG: u8 = 1;
}

record! {
    /// The price of one lot. What that is follows from the offer.
    pub struct Bid {
        pub route: Route,
        pub slot: u8,
        pub offer: Offer,
    }
}

impl Item for Bid {
    const TAG: u8 = 2;
    const HAS_GOODS: bool = true;
}

record! {
    pub struct Raid {
        pub route: Route,
        pub ships: u8,
        pub ship_force: u8,
        pub shields: u8,
        /// The raider's own.
        pub renown: i32,
    }
}

impl Item for Raid {
    const TAG: u8 = 3;
    const HAS_GOODS: bool = true;
}

record! {
    /// Says that a bid has been filled, or what became of a raid. It counts only as the answer to a voyage that its
    /// receiver has on record, and that record says what was bought and how many ships were sent.
    pub struct Answer {
        pub route: Route,
        /// Zero for a bid, and for a fleet that turned back.
        pub was_fought: u8,
        pub day: u8,
        pub stolen_renown: i32,
        pub loot: Goods,
        pub battle: Battle,
        /// The terms of a sale, so that the seller can undo it if this comes back.
        pub offer: Offer,
    }
}

impl Item for Answer {
    const TAG: u8 = 4;
    const HAS_GOODS: bool = true;
}

record! {
    /// Says that a letter was held for a governor who did not come back to the Frontier.
    pub struct Bounce {
        pub route: Route,
    }
}

impl Item for Bounce {
    const TAG: u8 = 5;
}
