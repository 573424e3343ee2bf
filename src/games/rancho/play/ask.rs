//! Questions, and what reaches a caller while they think.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::figures::MOST;
use crate::games::rancho::rules::meeting::Card;
use crate::games::rancho::world::journal::{Note, Ring};
use crate::games::rancho::world::roster::Roster;
use doorjamb::prelude::parse::{number, to_upper};
use doorjamb::prelude::{Arg, Char, Key, Stop, say};
use heapless::{Vec, VecView};

/// How often a caller at the room's prompt looks for news, in milliseconds.
const LISTEN: u32 = 1000;
/// The most news that is looked through for things said nearby.
const EARSHOT: u32 = 200;

impl Visit<'_, '_> {
    /// Waits for a key, with letters in capitals. At the room's prompt, where the caller is `listening`, it gives
    /// `None` once something has been heard or the game has ended.
    #[inline(never)]
    pub(super) fn key(&mut self, listening: bool) -> Result<Option<Key>, Stop> {
        self.voice.lines = 0;
        loop {
            if self.heed_editor()? && listening {
                self.voice.door.retype_line(b"");
                return Ok(None);
            }
            match self.voice.door.key_within(LISTEN)? {
                Some(Key::Char(byte)) => return Ok(Some(Key::Char(to_upper(byte)))),
                Some(key) => return Ok(Some(key)),
                None if listening && self.bell_has_rung()? && self.listen()? => return Ok(None),
                None => {}
            }
        }
    }

    /// Whether there is news. Only then is the lock taken, and the caller's record read afresh.
    #[inline(never)]
    fn bell_has_rung(&mut self) -> Result<bool, Stop> {
        let bell = Roster::peek()?.bell()?;
        let rung = core::mem::replace(&mut self.bell, bell) != bell && bell != self.heard;
        if rung {
            self.world.visit(&mut |_, _| Ok(()))?;
        }
        Ok(rung)
    }

    /// Tells what has been said in this room or has happened to the caller since the last time. Says whether the
    /// prompt must be given again.
    #[inline(never)]
    pub(super) fn listen(&mut self) -> Result<bool, Stop> {
        let (newest, account) = (self.world.shared.newest[Ring::News as usize], self.me().account);
        let mut told = !self.world.has_character() || account.news != account.news_read;
        if told {
            self.voice.door.retype_line(b"");
            self.read_news(true)?;
        }
        for sequence in self.heard.max(newest.saturating_sub(EARSHOT)) + 1..newest + 1 {
            let is_near = |note: &Note| {
                let is_mine = note.from == self.world.me.number();
                (note.what, note.amount) == (message!("say.heard"), account.room.into()) && !is_mine
            };
            if let Some(note) =
                self.world.read(Ring::News, sequence)?.filter(is_near).filter(|note| self.is_welcome(note))
            {
                self.voice.door.retype_line(b"");
                self.tell_note(&note);
                told = true;
            }
        }
        self.heard = newest;
        Ok(told)
    }

    /// Tells the news that is for the caller alone, and `of_mail` that too.
    #[inline(never)]
    pub(super) fn read_news(&mut self, of_mail: bool) -> Result<(), Stop> {
        let (mut unread, mut wanted) = (Vec::<u32, 40>::new(), true);
        while let account = self.me().account
            && account.news != account.news_read
        {
            unread.clear();
            self.world.unread(Ring::News, account.news, account.news_read, &mut unread)?;
            for &sequence in &unread {
                let note = self.world.read(Ring::News, sequence)?;
                if let Some(note) = note.filter(|note| wanted && (of_mail || { note.what } != message!("news.mail"))) {
                    self.tell_note(&note);
                    wanted = self.voice.more()?;
                }
            }
            self.world.mark_read(Ring::News, unread.last().copied().unwrap_or(account.news))?;
        }
        Ok(())
    }

    /// Whether a note is from someone whom the caller has not blocked.
    pub(super) fn is_welcome(&self, note: &Note) -> bool {
        !{ self.me().account.blocked }.contains(&{ note.from })
    }

    #[inline(never)]
    pub(super) fn tell_note(&mut self, note: &Note) {
        self.voice.speak(note.what, &[note.amount.into(), (&note.handle).into(), note.text().into(), note.from.into()]);
    }

    /// Waits for one of `keys`, and shows it. Enter is the first, and Esc the last.
    #[inline(never)]
    pub(super) fn choose(&mut self, keys: &[u8]) -> Result<u8, Stop> {
        loop {
            let choice = match self.key(false)? {
                Some(Key::Enter) => keys.first(),
                Some(Key::Escape) => keys.last(),
                key => keys.iter().find(|&&offered| key == Some(Key::Char(offered))),
            };
            if let Some(&choice) = choice {
                say!(self.voice.door, "~P{}\n", Char(choice));
                self.voice.door.send();
                return Ok(choice);
            }
        }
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
        typed.retain(|byte| !matches!(byte, b',' | b'$' | b'#' | b' '));
        Ok(match &typed[..] {
            [] => usual,
            b"?" => -1,
            digits => number(digits, 10)
                .filter(|(_, rest)| rest.is_empty())
                .map_or(0, |(value, _)| value.min(MOST as u32) as i32),
        })
    }

    /// Asks for another character, by number. It is `None` if the caller names nobody, or someone who is not there.
    #[inline(never)]
    pub(super) fn whom(&mut self, question: Message, usual: u16) -> Result<Option<(u16, Card)>, Stop> {
        loop {
            let number = self.number(question, usual.into(), 0)?;
            if number < 0 {
                self.list_players(false)?;
                continue;
            }
            let number = u16::try_from(number).unwrap_or(u16::MAX);
            let card = Roster::peek()?.card(number)?;
            if card.level != 0 && number != self.world.me.number() {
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
