//! Questions.

use super::Visit;
use super::find::Match;
use super::listen::Heard;
use super::sysop::Edited;
use super::voice::speak;
use crate::games::rancho::language::Message;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::rules::figures::MOST_AMOUNT;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::parse::{number, to_upper};
use doorjamb::prelude::{Arg, Char, Key, Stop, cold, say};
use heapless::{Vec, VecView};

/// How often a caller at the room's prompt looks for news, in milliseconds.
const LISTEN_MILLIS: u32 = 1000;

/// The number that `typed` is, with any commas, blanks, `$` and `#` left out.
#[inline(never)]
pub fn typed_number(typed: &[u8]) -> Option<i32> {
    let kept = typed.iter().copied().filter(|byte| !matches!(byte, b',' | b'$' | b'#' | b' '));
    let digits = Vec::<u8, { Handle::LIMIT }>::from_iter(kept.take(Handle::LIMIT));
    let (value, rest) = number(&digits, 10)?;
    rest.is_empty().then_some(value.min(MOST_AMOUNT as u32) as i32)
}

impl Visit<'_, '_> {
    /// Waits for a key, with letters in capitals. At the room's prompt, where the caller is `listening`, it gives
    /// `None` once something has been heard or the game has ended.
    #[inline(never)]
    pub(super) fn key(&mut self, listening: bool) -> Result<Option<Key>, Stop> {
        self.voice.lines = 0;
        self.walk.halt();
        loop {
            if self.heed_editor()? == Edited::Yes && listening {
                self.voice.door.retype_line(b"");
                return Ok(None);
            }
            match self.voice.door.key_within(LISTEN_MILLIS)? {
                Some(Key::Char(byte)) => return Ok(Some(Key::Char(to_upper(byte)))),
                Some(key) => return Ok(Some(key)),
                None if listening && self.listen_while_waiting()? == Heard::Something => return Ok(None),
                None => {}
            }
        }
    }

    /// Waits for one of `keys`, and shows it. Enter is the first, and Esc the last.
    #[inline(never)]
    pub(super) fn choose(&mut self, keys: &[u8]) -> Result<u8, Stop> {
        loop {
            if let Some(key) = self.key(false)?
                && let Some(choice) = self.accept(key, keys)
            {
                return Ok(choice);
            }
        }
    }

    /// The one of `keys` that `key` stands for, if any. It is shown.
    #[inline(never)]
    pub(super) fn accept(&mut self, key: Key, keys: &[u8]) -> Option<u8> {
        let &choice = match key {
            Key::Enter => keys.first(),
            Key::Escape => keys.last(),
            _ => keys.iter().find(|&&offered| key == Key::Char(offered)),
        }?;
        say!(self.voice.door, "~P{}\n", Char(choice));
        self.voice.door.send();
        Some(choice)
    }

    /// Asks a question whose answer is no unless the caller says yes.
    #[inline(never)]
    pub(super) fn confirm(&mut self, question: Message, amount: i32) -> Result<bool, Stop> {
        self.voice.speak(question, &[amount.into()]);
        self.choose(b"NYN").map(|choice| choice == b'Y')
    }

    #[inline(never)]
    pub(super) fn line(&mut self, line: &mut VecView<u8>) -> Result<(), Stop> {
        say!(self.voice.door, "~7~P");
        self.show_bar();
        self.walk.halt();
        self.voice.door.read_line(line)?;
        self.voice.new_line();
        self.voice.door.send();
        self.voice.lines = 0;
        Ok(())
    }

    /// Asks for a number. The question's `{a}` is `usual`, which Enter takes, and its `{b}` is `more`. Anything that
    /// is no number is 0, and a question mark is -1.
    #[inline(never)]
    pub(super) fn number(&mut self, question: Message, usual: i32, more: i32) -> Result<i32, Stop> {
        self.voice.speak(question, &[Arg::from(usual), more.into()]);
        let mut typed = Vec::<u8, 14>::new();
        self.line(&mut typed)?;
        Ok(match typed.trim_ascii() {
            [] => usual,
            b"?" => -1,
            text => typed_number(text).unwrap_or(0),
        })
    }

    /// Asks for another character, by number or by name. It is `None` if the caller names nobody, or someone who is not
    /// there.
    #[inline(never)]
    pub(super) fn ask_for_player(&mut self, question: Message, usual: u16) -> Result<Option<(u16, RosterCard)>, Stop> {
        let mut typed = Vec::<u8, { Handle::LIMIT }>::new();
        loop {
            self.voice.speak(question, &[usual.into(), Arg::from(0)]);
            self.line(&mut typed)?;
            let number = match (typed.trim_ascii(), typed_number(&typed)) {
                ([], _) => usual,
                (b"?", _) => {
                    self.list_players(false)?;
                    continue;
                }
                (_, Some(number)) => u16::try_from(number).unwrap_or(u16::MAX),
                (name, None) => match cold(|| self.find_named(name))? {
                    Match::Nobody => u16::MAX,
                    Match::One(number) => number,
                    Match::Several => continue,
                },
            };
            let card = Roster::peek()?.card(number)?;
            if card.is_someone() && number != self.game.me.number() {
                self.voice.other = card.handle;
                return Ok(Some((number, card)));
            }
            if number != 0 {
                speak!(self, "refuse.nobody");
            }
            return Ok(None);
        }
    }
}
