//! What the editor can change: one row for each field, in the order of the screen.

use crate::games::rancho::rules::Gear;
use crate::games::rancho::rules::character::{Character, Flags, ILL, MOST_ATTRIBUTE};
use crate::games::rancho::rules::figures::{BEST_GEAR, MOST_AMOUNT, TOP_LEVEL};
use crate::games::rancho::rules::items::MOST_OF_AN_ITEM;
use crate::games::rancho::saved::records::World;
use core::mem::offset_of;
use doorjamb::prelude::Key::{Char, Function};
use doorjamb::prelude::{Far, Key, Text, far, text};
use zerocopy::IntoBytes;

/// The words of a [`FieldKind::Choice`], with a blank after each.
pub const GENDERS: Text = text!("Male Female ");
pub const PREFERENCES: Text = text!("Straight Gay Bisexual ");
pub const BEHAVIORS: Text = text!("Default Paranoid Coward Chicken Conservative Reckless Berserk ");

/// How a field is shown and changed.
#[derive(Clone, Copy)]
pub enum FieldKind {
    BbsName,
    Handle,
    Number,
    Money,
    Gear(Gear),
    /// The rounds begun today, which are none if the count is of another day.
    Rounds,
    Room,
    /// Asked for by number, and shown as a word.
    Choice(Text),
    /// The same, but its key steps to the next.
    Cycle(Text),
    Flag(Flags),
    Recovering,
    /// Leads to the page of special items.
    Items,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub key: Key,
    pub label: Text,
    pub kind: FieldKind,
    /// The offset and size of its number in a [`Character`].
    place: (usize, usize),
    pub least: i32,
    pub most: i32,
}

const fn size<T>(_: fn(&Character) -> T) -> usize {
    size_of::<T>()
}

macro_rules! fields {
    (@place) => { (0, 0) };
    (@place $array:ident[$index:literal]) => {{
        let size = size(|it| it.$array[$index]);
        (offset_of!(Character, $array) + $index * size, size)
    }};
    (@place $($part:ident).+) => { (offset_of!(Character, $($part).+), size(|it| it.$($part).+)) };
    ($($key:expr, $label:literal, $kind:expr, [$($place:tt)*], $least:literal to $most:expr;)*) => {
        [$(Field {
            key: $key,
            label: text!($label),
            kind: { use FieldKind::*; $kind },
            place: fields!(@place $($place)*),
            least: $least,
            most: $most as i32,
        }),*]
    };
}

/// The first `WIDE` take a row each. The rest go down columns of `COLUMN`.
pub const WIDE: u8 = 4;
pub const COLUMN: u8 = 9;

const TOY: Gear = Gear::Toy;
const DEFENSE: Gear = Gear::Defense;

pub const FIELDS: Far<[Field; 31]> = far!(
    [Field; 31] = fields! {
        Char(b'1'), "BBS name", BbsName, [], 0 to 0;
        Char(b'2'), "Game name", Handle, [], 0 to 0;
        Char(b'3'), "Toy", Gear(TOY), [toy], 0 to BEST_GEAR;
        Char(b'4'), "Defense", Gear(DEFENSE), [defense], 0 to BEST_GEAR;

        Char(b'7'), "Cash", Money, [cash], 0 to MOST_AMOUNT;
        Char(b'8'), "Bank", Money, [bank], 0 to MOST_AMOUNT;
        Char(b'9'), "Earplugs", Number, [earplugs], 0 to 9999;
        Char(b'A'), "Interest", Number, [interest], 0 to MOST_AMOUNT;
        Char(b'B'), "Most Interest", Number, [most_interest], 1 to MOST_AMOUNT;
        Char(b'L'), "Co-ordination", Number, [poise], 0 to MOST_AMOUNT;
        Char(b'M'), "Most co-ord.", Number, [most_poise], 0 to MOST_AMOUNT;
        Char(b'F'), "Experience", Number, [experience], 0 to MOST_AMOUNT;
        Char(b'G'), "Level", Number, [level], 1 to TOP_LEVEL;

        Char(b'5'), "Plays today", Rounds, [person.rounds_today], 0 to ILL;
        Char(b'6'), "Total plays", Number, [person.total_rounds], 0 to u16::MAX;
        Char(b'C'), "Soda wins", Number, [soda_wins], 0 to u16::MAX;
        Char(b'D'), "Soda losses", Number, [soda_losses], 0 to u16::MAX;
        Char(b'E'), "Room", Room, [person.room], 1 to 9999;
        Char(b'H'), "Stamina", Number, [attributes[0]], 1 to MOST_ATTRIBUTE;
        Char(b'I'), "Skill", Number, [attributes[1]], 1 to MOST_ATTRIBUTE;
        Char(b'J'), "Knowledge", Number, [attributes[2]], 1 to MOST_ATTRIBUTE;
        Char(b'K'), "Talent", Number, [attributes[3]], 1 to MOST_ATTRIBUTE;

        Function(1), "Employee", Flag(Flags::EMPLOYEE), [], 0 to 1;
        Function(2), "Earworm", Flag(Flags::EARWORM), [], 0 to 1;
        Function(3), "Recovering", Recovering, [], 0 to 1;
        Function(4), "Gender", Cycle(GENDERS), [person.gender], 0 to 1;
        Function(5), "Preference", Cycle(PREFERENCES), [person.preference], 0 to 2;
        Function(6), "Behavior", Choice(BEHAVIORS), [behavior], 0 to 6;
        Function(7), "Banned", Flag(Flags::BANNED), [], 0 to 1;
        Char(b'N'), "Advancement", Number, [person.advancement], 0 to u8::MAX;
        Char(b'O'), "Special items", Items, [], 0 to 0;
    }
);

/// Word `index` of `words`.
#[inline(never)]
pub fn word(words: Text, mut index: u8) -> heapless::Vec<u8, 12> {
    let mut word = heapless::Vec::new();
    for byte in words {
        if byte == b' ' {
            index = index.wrapping_sub(1);
        } else if index == 0 {
            let _ = word.push(byte);
        }
    }
    word
}

/// How many special items a character has in all.
pub fn items(who: &Character) -> i32 {
    who.items.iter().map(|&count| i32::from(count)).sum()
}

impl Field {
    /// The count of a special item, from 0. Its label is the game's.
    pub fn item(index: u8) -> Self {
        let key = Char(b'A' + index);
        let place = (offset_of!(Character, items) + usize::from(index), 1);
        Self { key, label: text!("How many"), kind: FieldKind::Number, place, least: 0, most: MOST_OF_AN_ITEM.into() }
    }

    #[inline(never)]
    pub fn get(&self, who: &Character, world: &World) -> i32 {
        match self.kind {
            FieldKind::Rounds => who.rounds_used(world.today()).into(),
            FieldKind::Flag(flag) => who.has(flag).into(),
            FieldKind::Recovering => (who.person.beaten_in == world.epoch).into(),
            FieldKind::Items => items(who),
            _ => {
                let bytes = who.as_bytes().iter().skip(self.place.0).take(self.place.1);
                bytes.rfold(0, |value, &byte| value << 8 | i32::from(byte))
            }
        }
    }

    #[inline(never)]
    pub fn set(&self, who: &mut Character, world: &World, value: i32) {
        match self.kind {
            FieldKind::Rounds if value != 0 => who.person.day = world.today(),
            FieldKind::Room => who.arrive(value as u16),
            FieldKind::Flag(flag) => who.person.flags.set(flag, value != 0),
            FieldKind::Recovering => who.person.beaten_in = if value != 0 { world.epoch } else { 0 },
            _ => {}
        }
        let bytes = who.as_mut_bytes().iter_mut().skip(self.place.0).take(self.place.1);
        bytes.zip(value.to_le_bytes()).for_each(|(to, from)| *to = from);
    }
}
