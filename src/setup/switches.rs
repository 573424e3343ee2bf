//! SETUP's command line. A switch that is not its own is one of the door's settings.

use super::talk::tell;
use crate::door::setup::unquoted;
use crate::door::stop::Stop;
use crate::sys::{self, PATH_MAX, native::is_native};
use heapless::Vec;

const ABOUT_THE_BOARD: [&[u8]; 5] = [b"BBS", b"AT", b"DROPFILE", b"SCORES", b"KEEP"];
const OTHERS: [&[u8]; 7] = [b"SETUP", b"DOOR", b"EDIT", b"YES", b"READER", b"HELP", b"?"];

/// Takes the name and the value of a setting.
pub type EachSetting<'a> = dyn FnMut(&[u8], &[u8]) -> Result<(), Stop> + 'a;

#[derive(Default)]
pub struct Switches {
    /// Each without its slash, and after a NUL.
    text: Vec<u8, { 4 * PATH_MAX }>,
}

fn is_among(name: &[u8], names: &[&[u8]]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

impl Switches {
    #[inline(never)]
    pub fn read(&mut self) -> Result<(), Stop> {
        let mut result = Ok(());
        sys::each_argument(&mut |word| result = result.and_then(|()| self.take(word)));
        result
    }

    fn take(&mut self, word: &[u8]) -> Result<(), Stop> {
        let (separator, text) = match word {
            [b'-', b'-', switch @ ..] | [b'/' | b'-', switch @ ..] => (0, switch),
            // DOS splits a value at its blanks, whether or not it is in quotes.
            _ if !is_native() && self.all().last().is_some_and(|(_, value)| !value.is_empty()) => (b' ', word),
            _ => {
                tell!("{} means nothing here; /? lists the switches.", word);
                return Err(Stop::Setup);
            }
        };
        if self.text.push(separator).is_err() || self.text.extend_from_slice(text).is_err() {
            tell!("The command line is too long.");
            return Err(Stop::Setup);
        }
        Ok(())
    }

    /// The name and the value of each.
    fn all(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.text.split(|&byte| byte == 0).skip(1).map(name_and_value)
    }

    #[inline(never)]
    pub fn value(&self, name: &[u8]) -> Option<&[u8]> {
        self.all().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn has(&self, name: &[u8]) -> bool {
        self.value(name).is_some()
    }

    pub fn is_about_the_board(&self) -> bool {
        ABOUT_THE_BOARD.iter().any(|name| self.has(name))
    }

    pub fn has_settings(&self) -> bool {
        self.each_setting(&mut |_, _| Err(Stop::Setup)).is_err()
    }

    #[inline(never)]
    pub fn each_setting(&self, each: &mut EachSetting) -> Result<(), Stop> {
        let mut settings = self.all().filter(|(name, _)| !is_among(name, &ABOUT_THE_BOARD) && !is_among(name, &OTHERS));
        settings.try_for_each(|(name, value)| each(name, value))
    }
}

#[inline(never)]
fn name_and_value(switch: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = switch.splitn(2, |byte| matches!(byte, b'=' | b':'));
    let name = parts.next().unwrap_or_default();
    (name, unquoted(parts.next().unwrap_or_default()))
}
