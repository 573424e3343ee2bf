//! Questions.

use super::Visit;
use super::find::Match;
use super::listen::Heard;
use super::lists::Listed;
use super::rooms::Detail;
use super::sysop::Edited;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::rules::figures::MOST_AMOUNT;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::parse::{number, to_upper};
use doorjamb::prelude::{Arg, Char, Door, Key, Sink, Stop, cold, say};
use heapless::{Vec, VecView};

/// How often a caller at the room's prompt looks for news, in milliseconds.
const LISTEN_MILLIS: u32 = 1000;

/// Room for any amount, with its commas.
pub type TypedNumber = Vec<u8, 14>;

/// The number that `typed` is, with any commas, blanks, `$` and `#` left out.
#[inline(never)]
pub fn typed_number(typed: &[u8]) -> Option<i32> {
    let kept = typed.iter().copied().filter(|byte| !matches!(byte, b',' | b'$' | b'#' | b' '));
    let digits = Vec::<u8, { Handle::LIMIT }>::from_iter(kept.take(Handle::LIMIT));
    let (value, rest) = number(&digits, 10)?;
    rest.is_empty().then_some(value.min(MOST_AMOUNT as u32) as i32)
}

/// The one of `keys` that `key` stands for, if any. Enter is the first, and Esc the last.
#[inline(never)]
pub fn choice_among(keys: &[u8], key: Key) -> Option<u8> {
    match key {
        Key::Enter => keys.first().copied(),
        Key::Escape => keys.last().copied(),
        _ => keys.iter().copied().find(|&offered| key == Key::Char(offered)),
    }
}

/// Reads a line that may be longer than the screen is wide. A word that does not fit its row moves to the next.
#[inline(never)]
fn read_wrapped_line(door: &mut Door, line: &mut VecView<u8>) -> Result<(), Stop> {
    line.clear();
    loop {
        match door.key()? {
            Key::Enter => return Ok(()),
            Key::Escape => (0..line.len()).for_each(|_| door.type_into(line, Key::Backspace)),
            key => {
                if matches!(key, Key::Char(b' '..)) && !line.is_full() && door.cursor().0 >= door.columns() - 1 {
                    let word = line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
                    let moves = key != Key::Char(b' ') && word.len() < usize::from(door.columns() / 2);
                    begin_row(door, if moves { word } else { b"" });
                }
                door.type_into(line, key);
            }
        }
    }
}

/// Goes to the next row, and takes the `word` before the cursor there.
fn begin_row(door: &mut Door, word: &[u8]) {
    word.iter().for_each(|_| door.rub_out());
    door.put(b'\n');
    word.iter().for_each(|&byte| door.put(byte));
}

impl Visit<'_, '_> {
    /// Waits a moment for a key, and gives letters in capitals.
    #[inline(never)]
    fn key_soon(&mut self) -> Result<Option<Key>, Stop> {
        self.voice.lines = 0;
        self.walk.halt();
        self.post_card()?;
        self.game.roster_edition = None;
        self.show_bar();
        Ok(match self.voice.door.key_within(LISTEN_MILLIS)? {
            Some(Key::Char(byte)) => Some(Key::Char(to_upper(byte))),
            key => key,
        })
    }

    /// Waits for a key, and gives letters in capitals.
    #[inline(never)]
    pub(super) fn key(&mut self) -> Result<Key, Stop> {
        loop {
            self.heed_editor()?;
            if let Some(key) = self.key_soon()? {
                return Ok(key);
            }
        }
    }

    /// Waits for a key at a prompt where news can reach the caller. It gives `None` if the prompt must be given again.
    #[inline(never)]
    pub(super) fn key_or_news(&mut self) -> Result<Option<Key>, Stop> {
        loop {
            if self.heed_editor()? == Edited::Yes {
                self.voice.door.retype_line(b"");
                return Ok(None);
            }
            match self.key_soon()? {
                Some(Key::ViewChanged) => {
                    self.start_afresh();
                    return Ok(None);
                }
                Some(key) => return Ok(Some(key)),
                None if self.listen_while_waiting()? == Heard::Something => return Ok(None),
                None => {
                    self.game.work_on_night()?;
                    self.game.confirm_solitude()?;
                }
            }
        }
    }

    /// The caller has turned speech on or off, and so needs to be told everything again.
    #[inline(never)]
    fn start_afresh(&mut self) {
        self.voice.end_line();
        self.voice.last_prompt = None;
        self.due_description = Some(Detail::Whole);
    }

    /// Waits for one of `keys`, and does not show it. It gives `None` if the question must be put in another view.
    #[inline(never)]
    pub(super) fn wait_for_choice(&mut self, keys: &[u8]) -> Result<Option<u8>, Stop> {
        loop {
            let key = self.key()?;
            if key == Key::ViewChanged {
                self.start_afresh();
                return Ok(None);
            } else if let Some(choice) = choice_among(keys, key) {
                return Ok(Some(choice));
            }
        }
    }

    /// Waits for one of `keys`, and shows it. Enter is the first, and Esc the last.
    #[inline(never)]
    pub(super) fn choose(&mut self, keys: &[u8]) -> Result<u8, Stop> {
        loop {
            if let Some(choice) = choice_among(keys, self.key()?) {
                self.echo(choice);
                return Ok(choice);
            }
        }
    }

    /// Shows the caller's choice, and ends its line.
    #[inline(never)]
    pub(super) fn echo(&mut self, choice: u8) {
        say!(self.voice.door, "~P{}\n", Char(choice));
        self.voice.door.send();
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
        self.game.roster_edition = None;
        if self.voice.is_narrow() && !self.voice.door.is_speech() {
            read_wrapped_line(self.voice.door, line)?;
        } else {
            self.voice.door.read_line(line)?;
        }
        self.voice.new_line();
        self.voice.door.send();
        self.voice.lines = 0;
        Ok(())
    }

    /// Asks for a number. The question's `{a}` is `usual`, which Enter takes, and its `{b}` is `more`. Anything that
    /// is no number is 0.
    #[inline(never)]
    pub(super) fn number(&mut self, question: Message, usual: i32, more: i32) -> Result<i32, Stop> {
        self.voice.speak(question, &[Arg::from(usual), more.into()]);
        let mut typed = TypedNumber::new();
        self.line(&mut typed)?;
        Ok(if typed.trim_ascii().is_empty() { usual } else { typed_number(&typed).unwrap_or(0) })
    }

    /// Asks for another character, by number or by name. It is `None` if the caller names nobody, or someone who is not
    /// there.
    #[inline(never)]
    pub(super) fn ask_for_player(&mut self, question: Message, usual: u16) -> Result<Option<(u16, RosterCard)>, Stop> {
        cold(|| {
            let mut typed = Vec::<u8, { Handle::LIMIT }>::new();
            let usual_name = match usual {
                0 => Handle::new(&self.voice.word(message!("ask.nobody"), 0), 0),
                _ => Roster::peek().card(usual)?.handle,
            };
            loop {
                self.voice.speak(question, &[usual.into(), usual_name.bytes().into()]);
                self.line(&mut typed)?;
                let number = match (typed.trim_ascii(), typed_number(&typed)) {
                    ([], _) => usual,
                    (b"?", _) => {
                        self.list_players(Listed::Everyone)?;
                        continue;
                    }
                    (_, Some(number)) => u16::try_from(number).unwrap_or(u16::MAX),
                    (name, None) => match cold(|| self.find_named(name))? {
                        Match::Nobody => u16::MAX,
                        Match::One(number) => number,
                        Match::Several => continue,
                    },
                };
                let card = Roster::peek().card(number)?;
                if card.is_someone() && number != self.game.me.number() {
                    self.voice.other = card.handle;
                    return Ok(Some((number, card)));
                }
                if number != 0 {
                    speak!(self, "refuse.nobody");
                }
                return Ok(None);
            }
        })
    }
}
