//! The sixteen special items.

use super::character::{Character, Encounter, Flags};
use super::figures::{DOORS, door_level, par_interest, share, wage};
use super::{Done, Noun, Turn, require};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::Facility;
use doorjamb::prelude::{Far, far};

/// The items' names, and what is said when each is used.
pub const ITEM_NAMES: Message = message!("item.name");
const ITEM_USES: Message = message!("item.use");

pub const SANDWICH: u8 = 1;
pub const WHALE_SONG: u8 = 6;
pub const LIMO: u8 = 11;
pub const PHONE: u8 = 13;
pub const COURIER: u8 = 14;
pub const POCKET_TERMINAL: u8 = 15;
pub const FLASHLIGHT: u8 = 16;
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

/// An item's price in tenths of a wage, its cost in hundredths of par co-ordination, and what it does.
#[derive(Clone, Copy)]
struct Item(u8, u8, Effect);

const ITEMS: Far<[Item; 16]> = far!(
    [Item; 16] = [
        Item(20, 30, Effect::Refill(1)),
        Item(6, 15, Effect::Trick),
        Item(10, 15, Effect::Earworm(35, 10)),
        Item(25, 40, Effect::Cut(50)),
        Item(2, 5, Effect::Wander),
        Item(15, 0, Effect::Keep),
        Item(120, 95, Effect::Cut(90)),
        Item(60, 40, Effect::Earworm(90, 4)),
        Item(40, 45, Effect::Refill(2)),
        Item(140, 90, Effect::Refill(5)),
        Item(6, 10, Effect::Travel),
        Item(150, 10, Effect::Skip),
        Item(30, 0, Effect::Bring(Facility::Phone)),
        Item(2, 2, Effect::Bring(Facility::Bank)),
        Item(2, 2, Effect::Bring(Facility::Terminal)),
        Item(1, 1, Effect::Shine),
    ]
);

#[inline(never)]
fn item(number: u8) -> Item {
    ITEMS.get(usize::from(number.wrapping_sub(1))).unwrap_or(Item(0, 0, Effect::Keep))
}

impl Character {
    /// How many of an item they have.
    #[inline(never)]
    pub fn count(&self, item: u8) -> u8 {
        self.items.get(usize::from(item.wrapping_sub(1))).copied().unwrap_or(0)
    }

    /// What the shop asks of them for an item.
    #[inline(never)]
    pub fn price(&self, number: u8) -> i32 {
        share(wage(self.level), i32::from(item(number).0) * 10)
    }

    /// The co-ordination that an item takes. It goes by the higher level of the two in an encounter, so no trick
    /// carries a beginner past an owner.
    #[inline(never)]
    pub fn effort(&self, number: u8) -> i32 {
        let level = self.level.max(self.encounter.level).max(door_level(self.round.door));
        share(par_interest(level) / 2, item(number).1.into())
    }
}

impl Turn<'_, '_> {
    pub(super) fn buy_item(&mut self, number: u8) -> Done {
        self.at(Facility::Shop)?;
        let (price, most) = (self.me.price(number), if number == PHONE { 1 } else { MOST_OF_AN_ITEM });
        let held = self.me.items.get_mut(usize::from(number.wrapping_sub(1))).filter(|held| **held < most);
        *held.ok_or(message!("refuse.enough"))? += 1;
        self.event(message!("shop.bought"), price, 0, Noun::Listed(ITEM_NAMES, number - 1));
        self.pay(price)
    }

    /// Uses one up, but for the phone, and takes the co-ordination.
    #[inline(never)]
    pub(super) fn spend_item(&mut self, number: u8) -> Done {
        let held = self.me.items.get_mut(usize::from(number.wrapping_sub(1))).filter(|held| **held != 0);
        *held.ok_or(message!("refuse.no_item"))? -= u8::from(number != PHONE);
        self.me.poise -= self.me.effort(number);
        self.event(message!("item.used"), 0, 0, Noun::Listed(ITEM_USES, number - 1));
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
    pub(super) fn use_in_encounter(&mut self, number: u8) -> Done {
        self.spend_item(number)?;
        let (bit, interest) = (1 << (number - 1), self.me.encounter.interest);
        require(self.me.encounter.used & bit == 0, message!("refuse.seen_that"))?;
        self.me.encounter.used |= bit;
        let taken = match item(number).2 {
            Effect::Refill(times) if number != SANDWICH || self.me.encounter.kind == Encounter::HALL => {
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
    pub(super) fn use_item(&mut self, number: u8, room: u16) -> Done {
        self.spend_item(number)?;
        let door = self.me.round.door;
        match item(number).2 {
            Effect::Refill(times) if number == SANDWICH || door != 0 => return self.refill(times),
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
