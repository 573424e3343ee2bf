//! What a setting is, and checking a value that the sysop has given for it.

use super::charset;
use super::settings::{DROPCHARSET, DROPLINES, FILECHARSET, RESTORE, SYSOP_JOBS};
use crate::door::disk::Line;
use crate::door::template::{Arg, expand};
use crate::door::words::{number, same};
use crate::sys::{self, Text};
use crate::text;

/// A path leaves room for a file's name after it.
const ROOM_FOR_A_NAME: usize = 13;
const WORDS_LIMIT: usize = 60;
const DESCRIPTION_LIMIT: usize = 120;
/// The I/O addresses that a card can have. Those below belong to the motherboard.
const LOWEST_ADDRESS: u32 = 0x100;
const HIGHEST_ADDRESS: u32 = 0xFFF8;
/// The most of a bad value that a message repeats.
const LONGEST_QUOTE: usize = 100;

/// What a setting's value may be.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Kind {
    /// Yes or no. Naming it with no value means yes.
    Flag,
    /// A whole number from the first to the second.
    Number(u32, u32),
    /// An I/O address in hexadecimal.
    Hex,
    /// A file or folder, with or without quotes. `NONE` leaves it unset.
    Path,
    /// Up to 60 characters. None leaves it unset.
    Words,
}

/// Something that a sysop can set. It must be a `static`, since its address is its identity.
pub struct Setting {
    pub(super) name: Text,
    pub(super) kind: Kind,
    pub(super) help: Text,
}

/// What a good value turned out to be.
pub(super) enum Value {
    /// It leaves the setting unset.
    Unset,
    /// A number or an address, or for a flag 1 or 0.
    Number(u32),
    /// The text itself.
    Text,
}

/// Why a value will not do.
#[derive(Clone, Copy)]
pub(super) struct Refusal {
    /// A template whose arguments are the value, the setting's name and help, and then `least` and `most`.
    message: Text,
    least: u32,
    most: u32,
}

impl Refusal {
    pub const fn new(message: Text) -> Self {
        Self { message, least: 0, most: 0 }
    }

    /// Adds the message to `complaint`.
    pub fn explain(self, setting: &Setting, text: &[u8], complaint: &mut Line) {
        let arguments = [
            Arg::from(text.get(..LONGEST_QUOTE).unwrap_or(text)),
            setting.name.into(),
            setting.help.into(),
            (self.least as i32).into(),
            (self.most as i32).into(),
        ];
        expand(complaint, self.message, &arguments);
    }
}

impl Setting {
    /// A setting called `name`, in capitals. `help` says in a few words what its value is.
    pub const fn new(name: Text, kind: Kind, help: Text) -> Self {
        Self { name, kind, help }
    }

    /// Its name, in capitals.
    pub(crate) fn name(&self) -> Text {
        self.name
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    pub(crate) fn help(&self) -> Text {
        self.help
    }

    /// The number that `text` stands for, or 0 if it is no number, provided that it will do.
    pub(crate) fn value_of(&self, text: &[u8]) -> Option<u32> {
        self.parse(text).ok().map(|value| if let Value::Number(number) = value { number } else { 0 })
    }

    pub(crate) fn is_one_of(&self, settings: &[&Self]) -> bool {
        settings.iter().any(|&other| core::ptr::eq(other, self))
    }

    /// Checks `text` as a value of this setting.
    pub(super) fn parse(&self, text: &[u8]) -> Result<Value, Refusal> {
        let is = |words: [Text; 4]| words.iter().any(|&word| same(text, word));
        match self.kind {
            Kind::Flag if text.is_empty() || is([text!("YES"), text!("Y"), text!("ON"), text!("1")]) => {
                Ok(Value::Number(1))
            }
            Kind::Flag if is([text!("NO"), text!("N"), text!("OFF"), text!("0")]) => Ok(Value::Number(0)),
            Kind::Flag => Err(Refusal::new(text!("\"{}\" will not do for {} ({}); write YES or NO"))),
            Kind::Number(least, most) => {
                let message = text!("\"{}\" will not do for {} ({}); write a number from {} to {}");
                number_within(text, 10, least, most).ok_or(Refusal { message, least, most })
            }
            Kind::Hex => number_within(text, 16, LOWEST_ADDRESS, HIGHEST_ADDRESS)
                .ok_or(Refusal::new(text!("\"{}\" will not do for {} ({}); write one such as 3E8"))),
            Kind::Path if same(text, text!("NONE")) && !core::ptr::eq(self, &RESTORE) => Ok(Value::Unset),
            // Left unset, a job with no name would turn into a call.
            Kind::Path | Kind::Words if text.is_empty() && self.is_one_of(SYSOP_JOBS) => {
                Err(Refusal::new(text!("{b} ({c}) needs a value, as in /{b}=name")))
            }
            Kind::Words if text.is_empty() => Ok(Value::Unset),
            Kind::Words if self.is_one_of(&[&FILECHARSET, &DROPCHARSET]) && charset::named(text).is_none() => {
                Err(Refusal::new(text!("\"{}\" will not do for {} ({}); write UTF-8, CP437 or ISO-8859-1")))
            }
            Kind::Path | Kind::Words if text.is_empty() || text.len() > self.length_limit() => Err(self.wrong_length()),
            Kind::Path | Kind::Words => Ok(Value::Text),
        }
    }

    fn length_limit(&self) -> usize {
        match self.kind {
            Kind::Path => sys::path_limit() - ROOM_FOR_A_NAME,
            _ if self.is_one_of(&[&DROPLINES]) => DESCRIPTION_LIMIT,
            _ => WORDS_LIMIT,
        }
    }

    /// The refusal of a text that is empty or too long.
    pub(super) fn wrong_length(&self) -> Refusal {
        let message = text!("\"{}\" will not do for {} ({}); write {} to {} characters");
        Refusal { message, least: 1, most: self.length_limit() as u32 }
    }
}

/// `text` as a number from `least` to `most`. One in hexadecimal may end in an H.
fn number_within(text: &[u8], radix: u32, least: u32, most: u32) -> Option<Value> {
    let (value, rest) = number(text, radix)?;
    let is_whole = rest.is_empty() || radix == 16 && same(rest, text!("H"));
    (is_whole && (least..=most).contains(&value)).then_some(Value::Number(value))
}
