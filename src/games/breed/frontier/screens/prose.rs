//! Sentences: wrapping them, and the words for places, goods and omens.

use crate::games::breed::frontier::rules::goods::{Good, Goods};
use crate::games::breed::frontier::rules::system::{Omen, Place};
use crate::games::breed::layout::{has_columns, say_either};
use doorjamb::prelude::screen::PLAIN;
use doorjamb::prelude::{Arg, Door, Sink, Text, expand, say, text};
use heapless::Vec;

/// A few words, ready to be an argument.
pub type Phrase = Vec<u8, 48>;

/// The column before which a paragraph of the whole width ends.
pub const RIGHT_MARGIN: u8 = 79;

/// One of some texts, by a number. Numbers that follow each other give different ones.
macro_rules! one_of {
    ($number:expr; $($text:literal)*) => {{
        const COUNT: usize = [$($text),*].len();
        let texts = doorjamb::prelude::far!([doorjamb::prelude::Text; COUNT] = [$(doorjamb::prelude::text!($text)),*]);
        texts.get(usize::from($number) % COUNT).expect("the remainder is in the table")
    }};
}
pub(super) use one_of;

/// Breaks lines between words.
struct Wrapper<'a, 'd> {
    door: &'a mut Door<'d>,
    left: u8,
    right: u8,
    pen: u8,
    /// The characters of the word in hand, each with its pen.
    word: Vec<(u8, u8), 32>,
}

impl Wrapper<'_, '_> {
    fn end_word(&mut self) {
        let (column, _) = self.door.cursor();
        if column + 1 + self.word.len() as u8 > self.right {
            self.door.put(b'\n');
        } else if column > self.left {
            self.door.put(b' ');
        }
        while self.door.cursor().0 < self.left {
            self.door.put(b' ');
        }
        for &(byte, pen) in &self.word {
            self.door.set_pen(pen);
            self.door.put(byte);
        }
        self.word.clear();
    }
}

impl Sink for Wrapper<'_, '_> {
    fn put(&mut self, byte: u8) {
        if byte == b' ' {
            self.end_word();
        } else {
            let _ = self.word.push((byte, self.pen));
        }
    }

    fn pen(&mut self) -> Option<&mut u8> {
        Some(&mut self.pen)
    }
}

/// Writes a template from the cursor on, between two columns, and ends the line.
pub fn paragraph(door: &mut Door, left: u8, right: u8, template: Text, arguments: &[Arg]) {
    if has_columns(door) {
        let wrapper = &mut Wrapper { door, left, right, pen: PLAIN, word: Vec::new() };
        expand(wrapper, template, arguments);
        wrapper.end_word();
    } else {
        expand(door, template, arguments);
    }
    say!(door, "~7\n");
}

/// Goes to a place on the screen. Plain text has no columns side by side, and only starts a new line.
#[inline(never)]
pub fn start_block(door: &mut Door, column: u8, row: u8) {
    if door.ansi() {
        door.at(column, row);
    } else {
        door.at(0, row);
        door.put(b'\n');
    }
}

pub fn place_name(place: Place) -> Phrase {
    let mut name = Phrase::new();
    let moon = match place.ring() {
        _ if place.is_home() => {
            say!(&mut name, "home");
            return name;
        }
        0 => text!(""),
        1 => text!(" I"),
        2 => text!(" II"),
        _ => text!(" III"),
    };
    say!(&mut name, "{}{}", place.planet().facts().name, moon);
    name
}

/// Such as "1,200 credits, 40 ore and 2 crystal".
pub fn list_goods(goods: &Goods) -> Phrase {
    let mut list = Phrase::new();
    let mut left = Good::ALL.into_iter().filter(|&good| goods.of(good) != 0).count();
    for good in Good::ALL.into_iter().filter(|&good| goods.of(good) != 0) {
        left -= 1;
        let joint = match left {
            0 => text!(""),
            1 => text!(" and "),
            _ => text!(", "),
        };
        say!(&mut list, "{,} {}{}", goods.of(good), good.name(), joint);
    }
    if list.is_empty() {
        say!(&mut list, "nothing worth the fuel");
    }
    list
}

/// Such as "1 cruiser" or "3 guns".
pub fn count_of(count: u8, thing: Text) -> Phrase {
    let mut phrase = Phrase::new();
    match count {
        0 => say!(&mut phrase, "no {}s", thing),
        1 => say!(&mut phrase, "1 {}", thing),
        _ => say!(&mut phrase, "{} {}s", count, thing),
    }
    phrase
}

#[inline(never)]
pub fn ordinal_suffix(place: u8) -> Text {
    match place % 10 {
        _ if place / 10 == 1 => text!("th"),
        1 => text!("st"),
        2 => text!("nd"),
        3 => text!("rd"),
        _ => text!("th"),
    }
}

/// In a table it takes 23 columns at most.
pub fn write_omen(out: &mut Door, omen: Omen) {
    match omen {
        Omen::Calm => say!(out, "~7Calm"),
        Omen::Shortage(ware) => say!(out, "~LShortage: {} dear", ware.name()),
        Omen::Glut(ware) => say!(out, "~LGlut: {} cheap", ware.name()),
        Omen::Jubilee => say_either!(out, "~LJubilee: beacons -25%", "Jubilee: beacons cost a quarter less"),
        Omen::Fair => say_either!(out, "~LFair: deal renown +50%", "Fair: deals earn half as much renown again"),
        Omen::Eclipse => say_either!(out, "~LEclipse: attacks +20%", "Eclipse: attacks are a fifth stronger"),
        Omen::Storm => say_either!(out, "~LIon storm: attacks -20%", "Ion storm: attacks are a fifth weaker"),
        Omen::Harvest => say_either!(out, "~LHarvest: outposts x2", "Harvest: outposts send double"),
    }
}

/// The same, but an omen that acts at dawn is over by the time that anyone reads of it.
#[inline(never)]
pub fn write_todays_omen(out: &mut Door, omen: Omen) {
    match omen {
        Omen::Eclipse => say!(out, "~7Calm, after an eclipse"),
        Omen::Storm => say!(out, "~7Calm, after a storm"),
        Omen::Harvest => say!(out, "~7Calm, after a harvest"),
        _ => write_omen(out, omen),
    }
}
