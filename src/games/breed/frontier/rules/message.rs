//! All that passes between seats: fleets, cargo, envoys and letters, and the reports and the news that they make.

use super::battle::Battle;
use super::goods::{Goods, Offer};
use super::seat::SeatNumber;
use super::system::Place;
use doorjamb::prelude::record;

/// Where a message is. Saved messages depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Channel {
    /// On its way. The rules act on it when its day comes.
    Voyage,
    /// Waiting for its receiver to read it.
    Report,
    /// In the paper.
    News,
}

macro_rules! kinds {
    ($($(#[$about:meta])* $kind:ident,)*) => {
        /// Saved messages depend on their order.
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Kind { $($(#[$about])* $kind),* }
        const KINDS: &[Kind] = &[$(Kind::$kind),*];
    };
}

kinds! {
    /// Cruisers that raid a home, or seize an outpost.
    Fleet,
    /// A shuttle for a free outpost.
    Settlers,
    /// What a fleet did, as the defender and the paper have it.
    Battle,
    /// The survivors of a battle, with their loot.
    Homecoming,
    /// A fleet that found nothing to fight for.
    TurnedBack,
    Settled,
    /// Settlers who found their outpost taken.
    Forestalled,
    /// The price of one lot of an offer.
    Bid,
    /// What a bid has bought.
    Cargo,
    /// A bid that found its offer gone.
    Refund,
    Envoy,
    Treaty,
    Rebuff,
    Renunciation,
    Probe,
    Letter,
    /// A computer's answer to a letter.
    Reply,
    /// A letter to the paper.
    Notice,
    /// A new governor.
    Arrival,
    /// A stage of a beacon.
    Beacon,
    /// The sender has passed the receiver, and leads.
    Lead,
    /// A letter to another star that has come back.
    Undelivered,
    /// Loot or cargo that was bound for a star that has gone.
    Unclaimed,
    /// A voyage to another star that had not ended when its month did.
    Outlasted,
}

/// The kinds of news, and after them the ways in which a battle can end.
pub const SORTS_OF_STORY: usize = KINDS.len() + 6;

/// The order in which the messages of one day arrive.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wave {
    /// Cargo and treaties, which may change what a battle is about.
    Peaceful,
    /// Fleets and settlers.
    Landing,
    /// Ships that come home, and so have missed the day's battles there.
    Returning,
}

record! {
    /// A message uses those of its fields that its kind needs, and the others are zero.
    pub struct Message {
        channel: u8,
        kind: u8,
        pub sender: SeatNumber,
        pub receiver: SeatNumber,
        /// Days of the month.
        pub sent: u8,
        pub arrives: u8,
        /// Where a fleet or settlers are going.
        pub place: Place,
        pub ships: u8,
        /// What each of the ships counts for, and their shield updates.
        pub ship_force: u8,
        pub shields: u8,
        /// How many days a fleet has waited for its target to call.
        pub days_waited: u8,
        pub goods: Goods,
        /// For a bid: which of the receiver's offers it takes, and its terms as the sender saw them.
        pub slot: u8,
        pub offer: Offer,
        /// In the news: how many stories of its sort there were before it, so that each is worded anew.
        pub serial: u8,
        /// Tells a voyage to another star from its sender's others, so that the answer finds it.
        pub ticket: u8,
        /// For a beacon.
        pub stage: u8,
        /// In a fleet, the sender's own. In a report or the news, what was won or lost.
        pub renown: i32,
        pub battle: Battle,
    }
}

impl Message {
    #[inline(never)]
    pub fn new(kind: Kind, sender: SeatNumber, receiver: SeatNumber, day: u8) -> Self {
        Self { kind: kind as u8, sender, receiver, sent: day, arrives: day, ..Self::zeros() }
    }

    /// A newer release's kind is `None`.
    #[inline(never)]
    pub fn kind(&self) -> Option<Kind> {
        KINDS.get(usize::from(self.kind)).copied()
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind as u8
    }

    pub fn channel(&self) -> Channel {
        match self.channel {
            0 => Channel::Voyage,
            1 => Channel::Report,
            _ => Channel::News,
        }
    }

    pub fn on(&self, channel: Channel) -> Self {
        Self { channel: channel as u8, ..*self }
    }

    /// The same contents as another kind.
    pub fn turned_into(&self, kind: Kind) -> Self {
        Self { kind: kind as u8, ..*self }
    }

    /// The same contents, going back to the sender.
    #[inline(never)]
    pub fn reply(&self, kind: Kind) -> Self {
        Self { kind: kind as u8, sender: self.receiver, receiver: self.sender, ..*self }
    }

    /// A number under [`SORTS_OF_STORY`].
    pub fn sort_of_story(&self) -> usize {
        let target = match self.place {
            _ if !self.is(Kind::Battle) => return usize::from(self.kind) % KINDS.len(),
            Place::HOME => 0,
            _ if self.receiver.is_nobody() => 1,
            _ => 2,
        };
        KINDS.len() + 2 * target + usize::from(self.battle.is_won())
    }

    pub fn wave(&self) -> Wave {
        match self.kind() {
            Some(Kind::Fleet | Kind::Settlers) => Wave::Landing,
            Some(Kind::Homecoming | Kind::TurnedBack | Kind::Settled | Kind::Forestalled) => Wave::Returning,
            _ => Wave::Peaceful,
        }
    }
}
