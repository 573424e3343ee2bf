//! What goes to other boards. A field is only ever added at the end.

use super::DOOR;
use super::lodging::FrontDesk;
use super::passport::{Passport, public_handle};
use crate::games::rancho::rules::character::{Character, Gender, Handle, Preference};
use crate::games::rancho::rules::figures::{BEGINNERS_ZEST, RARE_GEAR, TOP_LEVEL, par_attribute, par_interest};
use crate::games::rancho::saved::notes::Memo;
use crate::games::rancho::saved::records::{PlayerRecord, SAVES, World};
use doorjamb::prelude::league::{DoorFiles, Event, Inbox, Item, Outgoing, Post, PostBatch};
use doorjamb::prelude::{Stop, StoreFile, record};

/// A visitor's figures are from half of par for their level up to this many times par.
const MOST_TIMES_PAR: i32 = 3;
/// The rare toy and defense travel as the shop's that are about as good.
const AS_GOOD_AS_RARE: u16 = 200;

/// Rancho's events.
#[derive(Clone, Copy)]
pub struct Parcels;

/// One of them, in the outbox.
pub type Parcel = Outgoing<Parcels>;

impl Post for Parcels {
    const NUMBER: u8 = 2;
    const DOOR: DoorFiles = DOOR;
    const OUTBOX: &'static [u8] = b"RANCHO.OUT";
    const LEDGER: &'static [u8] = b"RANCHO.LDG";

    type Player = Character;
    type World = World;
    type Note = Memo;
    type Desk = FrontDesk;

    fn store() -> &'static StoreFile<Character, World, Memo> {
        &SAVES
    }

    fn receive(inbox: &mut Inbox<Self>, event: &Event) -> Result<(), Stop> {
        super::receive::receive(inbox, event)
    }

    fn finish(store: &mut PostBatch<Self>, desk: &mut FrontDesk) -> Result<(), Stop> {
        desk.post_cards(store)
    }
}

record! {
    /// Who something is from.
    pub struct Sender {
        pub passport: Passport,
        pub handle: Handle,
    }
}

impl Sender {
    #[inline(never)]
    pub fn of(player: &PlayerRecord) -> Self {
        Self { passport: Passport::of(player.id()), handle: public_handle(player) }
    }
}

record! {
    /// All that another board needs to put a player up as a visitor.
    pub struct Portrait {
        pub sender: Sender,
        pub gender: Gender,
        pub preference: Preference,
        pub level: u8,
        pub attributes: [u16; 4],
        pub interest: i32,
        pub toy: u16,
        pub defense: u16,
    }
}

impl Item for Portrait {
    const TAG: u8 = 1;
}

impl Portrait {
    #[inline(never)]
    pub fn of(player: &PlayerRecord) -> Self {
        let character = &player.data;
        let gear = |number: u16| if number == RARE_GEAR { AS_GOOD_AS_RARE } else { number };
        Self {
            sender: Sender::of(player),
            gender: character.person.gender,
            preference: character.person.preference,
            level: character.level as u8,
            attributes: character.attributes,
            interest: character.most_interest,
            toy: gear(character.toy),
            defense: gear(character.defense),
        }
    }

    /// Gives `visitor` these figures, each brought near enough to par that no visitor is a gift or a trap.
    #[inline(never)]
    pub fn copy_to(&self, visitor: &mut Character) {
        let level = level_within_limits(self.level);
        let near_par = |figure: i32, par: i32, extra: i32| figure.max(par / 2).min(par * MOST_TIMES_PAR + extra);
        let gear = |number: u16| near_par(number.into(), level.into(), 10).max(1) as u16;
        visitor.person.gender = self.gender;
        visitor.person.preference = self.preference;
        visitor.level = level;
        visitor.attributes = self.attributes.map(|points| near_par(points.into(), par_attribute(level), 0) as u16);
        visitor.most_interest = near_par(self.interest, par_interest(level), BEGINNERS_ZEST);
        visitor.interest = visitor.most_interest;
        visitor.toy = gear(self.toy);
        visitor.defense = gear(self.defense);
        visitor.limit_figures();
    }
}

pub fn level_within_limits(level: u8) -> u16 {
    u16::from(level).clamp(1, TOP_LEVEL)
}

record! {
    /// How a challenge to a visitor has ended, for the visitor's own board.
    pub struct Challenge {
        pub visitor: Passport,
        /// Not 0 if the challenger won.
        pub has_won: u8,
        pub challenger: Portrait,
    }
}

impl Item for Challenge {
    const TAG: u8 = 2;
}

/// A line of text, and then zeros.
pub type Words = [u8; Memo::WIDTH];

#[inline(never)]
pub fn words(text: &[u8]) -> Words {
    let mut words = [0; _];
    words.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
    words
}

record! {
    /// A letter of one page.
    pub struct Postcard {
        pub reader: Passport,
        pub writer: Sender,
        pub lines: [Words; Memo::LINES],
    }
}

impl Item for Postcard {
    const TAG: u8 = 3;
}

record! {
    /// A line of the chat line, for the neighbours.
    pub struct ChatLine {
        pub speaker: Sender,
        pub line: Words,
    }
}

impl Item for ChatLine {
    const TAG: u8 = 4;
}

record! {
    /// Word that a game has been won, for every board.
    pub struct Crowning {
        pub champion: Sender,
    }
}

impl Item for Crowning {
    const TAG: u8 = 5;
}
