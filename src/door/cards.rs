//! Playing cards, and pictures of them.
//!
//! CP437's own suits are control bytes that lines and terminals swallow, so these are drawn with blocks.

use crate::door::pen::PLAIN;
use crate::door::session::Door;
use crate::door::template::{Char, Sink, tell};
use crate::sys::Text;
use crate::{far, say, text};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

const WIDTH: u8 = 9;
const HEIGHT: u8 = 7;

const LOWER_HALF_BLOCK: u8 = 0xDC;
const UPPER_HALF_BLOCK: u8 = 0xDF;
const MEDIUM_SHADE: u8 = 0xB1;

const BLACK_ON_GREY: u8 = 0x70;
const RED_ON_GREY: u8 = 0x74;
const MAGENTA_ON_GREY: u8 = 0x75;
const BRIGHT_RED_ON_RED: u8 = 0x4C;

/// A card's rank times four, plus its suit: hearts, diamonds, spades, clubs.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Card(u8);

impl Card {
    /// A card that lies face down.
    pub const HIDDEN: Self = Self(0);
    /// The Joker, whose rank is 14.
    pub const JOKER: Self = Self(14 * 4);

    /// A pack in order: the aces, the twos and so on to the kings, and then the Joker if there is room.
    pub fn pack<const N: usize>() -> [Self; N] {
        core::array::from_fn(|index| Self(index as u8 + 4))
    }

    /// 1 for an ace, up to 13 for a king.
    pub fn rank(self) -> u8 {
        self.0 / 4
    }

    /// 0 to 3. The red suits come first.
    pub fn suit(self) -> u8 {
        self.0 % 4
    }

    /// Whether it is a heart or a diamond.
    pub fn is_red(self) -> bool {
        self.suit() < 2
    }

    /// Whether it is a jack, a queen, a king or the Joker.
    pub fn is_face(self) -> bool {
        self.rank() > 10
    }

    /// What stands in its corners.
    #[inline(never)]
    pub fn index(self) -> Text {
        let indexes = far!(
            [Text; 15] = [
                text!(""),
                text!("A"),
                text!("2"),
                text!("3"),
                text!("4"),
                text!("5"),
                text!("6"),
                text!("7"),
                text!("8"),
                text!("9"),
                text!("10"),
                text!("J"),
                text!("Q"),
                text!("K"),
                text!("*"),
            ]
        );
        indexes.get(self.rank().into()).unwrap_or(text!("?"))
    }

    /// Writes it in three columns, such as `10h` or ` Qs`.
    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        match self {
            Self::HIDDEN => say!(out, " --"),
            Self::JOKER => say!(out, "Jkr"),
            _ => say!(out, "{2}{}", self.index(), Char(b"hdsc"[usize::from(self.suit())])),
        }
    }

    /// Writes it in words, such as "nine of spades".
    #[inline(never)]
    pub fn name(self, out: &mut dyn Sink) {
        let suit = match self.suit() {
            0 => text!("hearts"),
            1 => text!("diamonds"),
            2 => text!("spades"),
            _ => text!("clubs"),
        };
        match self {
            Self::HIDDEN => say!(out, "a card face down"),
            Self::JOKER => say!(out, "the Joker"),
            _ => say!(out, "{} of {}", self.rank_name(), suit),
        }
    }

    /// Its rank in a word, such as "nine".
    #[inline(never)]
    pub fn rank_name(self) -> Text {
        let names = far!(
            [Text; 14] = [
                text!(""),
                text!("ace"),
                text!("two"),
                text!("three"),
                text!("four"),
                text!("five"),
                text!("six"),
                text!("seven"),
                text!("eight"),
                text!("nine"),
                text!("ten"),
                text!("jack"),
                text!("queen"),
                text!("king"),
            ]
        );
        names.get(self.rank().into()).unwrap_or(text!("Joker"))
    }

    /// A jack, a queen, a king, the Joker or else the suit, in five columns by three rows.
    fn picture(self) -> Text {
        match (self.rank(), self.suit()) {
            (11, _) => text!("▄███▀\n▐° °▌\n ▀═▀ "),
            (12, _) => text!("▀▄█▄▀\n▒° °▒\n▒▄═▄▒"),
            (13, _) => text!("█▄█▄█\n▐° °▌\n ▀█▀ "),
            (14, _) => text!("o▄█▄o\n▐^ ^▌\n ▀▄▀ "),
            (_, 0) => text!("▄█▄█▄\n▀███▀\n  ▀  "),
            (_, 1) => text!(" ▄█▄ \n▀███▀\n  ▀  "),
            (_, 2) => text!(" ▄█▄ \n█████\n ▄█▄ "),
            _ => text!(" ▐█▌ \n██▀██\n ▄█▄ "),
        }
    }

    /// Draws it in nine columns by seven rows, with its corner at `x`, `y`, on whatever paper is there.
    #[inline(never)]
    pub fn draw(self, door: &mut Door, x: u8, y: u8) {
        // The top and bottom edges are half blocks, in grey on the paper that is there.
        let edge = door.screen.paper_at(x, y) | PLAIN;
        let face = match self {
            Self::JOKER => MAGENTA_ON_GREY,
            _ if self.is_red() => RED_ON_GREY,
            _ => BLACK_ON_GREY,
        };
        // It is filled a row at a time, since twelve cards drawn by templates would take most of a key's 50 ms.
        for row in 0..HEIGHT {
            let (byte, pen) = match row {
                0 => (LOWER_HALF_BLOCK, edge),
                _ if row == HEIGHT - 1 => (UPPER_HALF_BLOCK, edge),
                _ => (b' ', face),
            };
            door.screen.fill(x, y + row, WIDTH, byte, pen);
        }
        if self == Self::HIDDEN {
            for row in 1..HEIGHT - 1 {
                door.screen.fill(x + 1, y + row, WIDTH - 2, MEDIUM_SHADE, BRIGHT_RED_ON_RED);
            }
            return;
        }
        let old = door.screen.set_pen(face);
        door.at(x + 1, y + 1);
        tell(door, self.index());
        door.at(x + 6, y + 5);
        say!(door, "{2}", self.index());
        door.at(x + 2, y + 2);
        tell(door, self.picture());
        door.screen.set_pen(old);
    }
}
