//! The sixteen special items.

use super::character::{Character, EncounterKind, Flags};
use super::figures::{DOORS, door_level, par_interest, share, wage};
use super::{Done, Noun, Turn, require};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::Facility;
use doorjamb::prelude::{Far, far};

/// The items' names, and what is said when each is used.
const ITEM_NAMES: Message = message!("item.name");
const ITEM_USES: Message = message!("item.use");

const ITEM_COUNT: u8 = 16;

/// One of the special items. It holds the item's index, from 0. Callers know it by its number, from 1.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Item(u8);

impl Item {
    /// The item that callers know by `number`.
    pub const fn numbered(number: i32) -> Option<Self> {
        if 1 <= number && number <= ITEM_COUNT as i32 { Some(Self(number as u8 - 1)) } else { None }
    }

    /// The same, for a number that is known to be an item's.
    pub const fn known(number: i32) -> Self {
        Self::numbered(number).expect("there are sixteen items")
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..ITEM_COUNT).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// Its place in a character's items, and among the variants of a message.
    pub fn index(self) -> u8 {
        self.0 % ITEM_COUNT
    }

    pub fn name(self) -> Noun {
        Noun::Listed(ITEM_NAMES, self.index())
    }

    #[inline(never)]
    fn terms(self) -> Terms {
        TERMS.get(self.index().into()).unwrap_or(terms(0, 0, Effect::Keep))
    }
}

pub const SANDWICH: Item = Item::known(1);
pub const WHALE_SONG: Item = Item::known(6);
pub const LIMO: Item = Item::known(11);
pub const PHONE: Item = Item::known(13);
pub const COURIER: Item = Item::known(14);
pub const POCKET_TERMINAL: Item = Item::known(15);
pub const FLASHLIGHT: Item = Item::known(16);
/// What may be found lying about: never one of the dear ones, nor the phone.
pub const FOUND_ITEMS: [Item; 9] =
    [SANDWICH, Item::known(2), Item::known(3), Item::known(5), WHALE_SONG, LIMO, COURIER, POCKET_TERMINAL, FLASHLIGHT];
/// The most of one item that can be carried.
pub const MOST_OF_AN_ITEM: u8 = 9;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    /// Interest becomes this many times its most.
    Refill(u8),
    /// Takes a third of the Interest that someone of the user's level has at par.
    Trick,
    /// Takes this many hundredths of the other's Interest.
    Cut(u8),
    /// Gives an earworm this many times in 100, and the user this many.
    Earworm(u8, u8),
    Wander,
    Travel,
    Skip,
    Bring(Facility),
    /// Is asked for when it is needed.
    Keep,
    /// Is used up by a look into the dark.
    Shine,
}

/// What an item costs and does.
#[derive(Clone, Copy)]
struct Terms {
    /// In tenths of a wage.
    price: u8,
    /// In hundredths of par co-ordination.
    effort: u8,
    effect: Effect,
}

const fn terms(price: u8, effort: u8, effect: Effect) -> Terms {
    Terms { price, effort, effect }
}

const TERMS: Far<[Terms; ITEM_COUNT as usize]> = far!(
    [Terms; ITEM_COUNT as usize] = [
        terms(20, 30, Effect::Refill(1)),
        terms(6, 15, Effect::Trick),
        terms(10, 15, Effect::Earworm(35, 10)),
        terms(25, 40, Effect::Cut(50)),
        terms(2, 5, Effect::Wander),
        terms(15, 0, Effect::Keep),
        terms(120, 95, Effect::Cut(90)),
        terms(60, 40, Effect::Earworm(90, 4)),
        terms(40, 45, Effect::Refill(2)),
        terms(140, 90, Effect::Refill(5)),
        terms(6, 10, Effect::Travel),
        terms(150, 10, Effect::Skip),
        terms(30, 0, Effect::Bring(Facility::Phone)),
        terms(2, 2, Effect::Bring(Facility::Bank)),
        terms(2, 2, Effect::Bring(Facility::Terminal)),
        terms(1, 1, Effect::Shine),
    ]
);

impl Character {
    /// How many of an item they have.
    #[inline(never)]
    pub fn count(&self, item: Item) -> u8 {
        self.items[usize::from(item.index())]
    }

    /// That count, to be changed.
    pub(super) fn held(&mut self, item: Item) -> &mut u8 {
        &mut self.items[usize::from(item.index())]
    }

    /// What the shop asks of them for an item.
    #[inline(never)]
    pub fn price(&self, item: Item) -> i32 {
        share(wage(self.level), i32::from(item.terms().price) * 10)
    }

    /// The co-ordination that an item takes. It goes by the higher level of the two in an encounter, so no trick
    /// carries a beginner past an owner.
    #[inline(never)]
    pub fn effort(&self, item: Item) -> i32 {
        let level = self.level.max(self.encounter.level.into()).max(door_level(self.round.door));
        share(par_interest(level) / 2, item.terms().effort.into())
    }
}

impl Turn<'_, '_> {
    pub(super) fn buy_item(&mut self, item: Item) -> Done {
        self.at(Facility::Shop)?;
        let price = self.me.price(item);
        let most = if item == PHONE { 1 } else { MOST_OF_AN_ITEM };
        require(self.me.count(item) < most, message!("refuse.enough"))?;
        *self.me.held(item) += 1;
        self.event(message!("shop.bought"), price, 0, item.name());
        self.pay(price)
    }

    /// Uses one up, but for the phone, and takes the co-ordination.
    #[inline(never)]
    pub(super) fn spend_item(&mut self, item: Item) -> Done {
        require(self.me.count(item) != 0, message!("refuse.no_item"))?;
        *self.me.held(item) -= u8::from(item != PHONE);
        self.me.poise -= self.me.effort(item);
        self.event(message!("item.used"), 0, 0, Noun::Listed(ITEM_USES, item.index()));
        require(self.me.poise >= 0, message!("refuse.no_poise"))
    }

    fn refill(&mut self, times: u8) -> Done {
        let full = share(self.me.most_interest, i32::from(times) * 100);
        require(self.me.interest < full, message!("refuse.no_need"))?;
        self.me.interest = full;
        self.tell(message!("item.refilled"), full);
        Ok(())
    }

    /// Each item works once in an encounter, and takes the player's turn.
    pub(super) fn use_in_encounter(&mut self, item: Item) -> Done {
        self.spend_item(item)?;
        let bit = 1 << item.index();
        let interest = self.me.encounter.interest;
        require(self.me.encounter.used & bit == 0, message!("refuse.seen_that"))?;
        self.me.encounter.used |= bit;
        let taken = match item.terms().effect {
            Effect::Refill(times) if item != SANDWICH || self.me.encounter.kind == EncounterKind::HALL => {
                self.refill(times).map(|()| 0)?
            }
            Effect::Trick => self.me.about(par_interest(self.me.level) / 3),
            Effect::Cut(percent) => share(interest, percent.into()),
            Effect::Earworm(odds, backfire) => match self.me.roll(100) - i32::from(backfire) {
                ..0 => {
                    self.me.person.flags.insert(Flags::EARWORM);
                    self.tell(message!("item.backfired"), 0);
                    0
                }
                roll if roll < odds.into() => {
                    self.me.encounter.earworm = 1;
                    self.tell(message!("item.caught"), 0);
                    share(interest, 20)
                }
                _ => {
                    self.tell(message!("item.shrugged"), 0);
                    0
                }
            },
            _ => return Err(message!("refuse.useless")),
        };
        if taken != 0 {
            self.tell(message!("item.took"), taken);
        }
        self.wear_down(taken);
        Ok(())
    }

    /// Uses an item between encounters.
    pub(super) fn use_item(&mut self, item: Item, room: u16) -> Done {
        self.spend_item(item)?;
        let door = self.me.round.door;
        match item.terms().effect {
            Effect::Refill(times) if item == SANDWICH || door != 0 => return self.refill(times),
            Effect::Skip if (1..=DOORS).contains(&door) => self.me.round.door = (door + 5).min(DOORS + 1),
            _ if door != 0 => return Err(message!("refuse.useless")),
            Effect::Wander => {
                let room = self.any_room();
                self.enter(room);
            }
            Effect::Travel => {
                require(self.context.maze.room(room).exists(), message!("refuse.no_room"))?;
                self.enter(room);
            }
            Effect::Bring(facility) => self.me.round.portable = facility as u8,
            Effect::Shine if room != 0 => {}
            _ => return Err(message!("refuse.useless")),
        }
        Ok(())
    }
}
