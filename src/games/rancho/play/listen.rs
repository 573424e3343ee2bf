//! What reaches a caller from other nodes: things said nearby, and news of their own.

use super::Visit;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::encounter::gear_in_note;
use crate::games::rancho::saved::notes::{Batch, EVERYWHERE, PERSONAL, Received, SPEECH};
use crate::games::rancho::saved::records::SAVES;
use doorjamb::prelude::{NoteId, Stop, cold};

/// When a caller is told their news.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Their mail is about to be played, so they are not told that there is some.
    Arrival,
    /// The room's prompt may have to be rubbed out first.
    Prompt,
}

/// Whether anything has been said to the caller.
#[derive(Clone, Copy, PartialEq)]
pub enum Heard {
    Nothing,
    /// The prompt must be given again.
    Something,
}

impl Visit<'_, '_> {
    /// For a caller who is waiting. Only if the journal has a new note is the lock taken, and their record read afresh.
    #[inline(never)]
    pub(super) fn listen_while_waiting(&mut self) -> Result<Heard, Stop> {
        match SAVES.peek_newest_note()? {
            Some(newest) if newest != self.glimpsed => self.glimpsed = newest,
            _ => return Ok(Heard::Nothing),
        }
        self.game.refresh()?;
        self.listen()
    }

    /// Tells what has been said in this room or has happened to the caller since the last time.
    #[inline(never)]
    pub(super) fn listen(&mut self) -> Result<Heard, Stop> {
        if !self.game.has_character() {
            self.voice.door.retype_line(b"");
            return Ok(Heard::Something);
        }
        if self.bell == self.game.world.bell {
            return Ok(Heard::Nothing);
        }
        let since = self.heard;
        self.heard = self.game.newest_note()?;
        self.bell = self.game.world.bell;
        let news = self.read_news(since, Occasion::Prompt)?;
        let speech = cold(|| self.overhear(since))?;
        Ok(if news == Heard::Something { news } else { speech })
    }

    /// Tells what others have said in this room after the note `after`.
    #[inline(never)]
    fn overhear(&mut self, mut after: NoteId) -> Result<Heard, Stop> {
        let mut heard = Heard::Nothing;
        let batch = &mut Batch::new();
        loop {
            self.game.read_notes(SPEECH, after, batch)?;
            for note in batch.iter() {
                let is_in_earshot = [EVERYWHERE, self.me().person.room.into()].contains(&{ note.memo.amount });
                let is_near = is_in_earshot && note.envelope.from != self.game.id;
                // A later note has rung the bell again.
                if is_near && note.id <= self.heard && self.is_welcome(note) {
                    self.voice.door.retype_line(b"");
                    self.tell_note(note);
                    heard = Heard::Something;
                }
                after = note.id;
            }
            if !batch.is_full() {
                return Ok(heard);
            }
        }
    }

    /// Tells the news after the note `after` that is for the caller alone, and removes it.
    #[inline(never)]
    pub(super) fn read_news(&mut self, mut after: NoteId, occasion: Occasion) -> Result<Heard, Stop> {
        cold(|| {
            let mut heard = Heard::Nothing;
            let mut is_wanted = true;
            let batch = &mut Batch::new();
            loop {
                self.game.read_notes(PERSONAL, after, batch)?;
                if batch.is_empty() {
                    return Ok(heard);
                }
                if occasion == Occasion::Prompt {
                    self.voice.door.retype_line(b"");
                }
                for note in batch.iter() {
                    if is_wanted && (occasion == Occasion::Prompt || { note.memo.what } != message!("news.mail")) {
                        self.tell_note(note);
                        is_wanted = self.voice.more()?;
                    }
                    if [message!("news.you_lost"), message!("league.you_lost")].contains(&{ note.memo.what }) {
                        self.diary.grudge = note.envelope.from;
                    }
                    after = note.id;
                }
                heard = Heard::Something;
                self.game.remove_notes(batch)?;
            }
        })
    }

    /// Whether a note is from someone whom the caller has not blocked.
    pub(super) fn is_welcome(&self, note: &Received) -> bool {
        !self.me().person.has_blocked(note.envelope.from)
    }

    /// A blocked guest's deeds are still news, but their own words are not.
    pub(super) fn is_fit_to_print(&self, note: &Received) -> bool {
        message!("news.gloat") != { note.memo.what } || self.is_welcome(note)
    }

    #[inline(never)]
    pub(super) fn tell_note(&mut self, note: &Received) {
        let memo = &note.memo;
        let from = note.envelope.from.number();
        let gear = self.name(gear_in_note(memo.what, memo.amount));
        for line in memo.lines() {
            self.voice.speak(
                memo.what,
                &[memo.amount.into(), (&memo.handle).into(), line.text().into(), from.into(), gear[..].into()],
            );
        }
    }
}
