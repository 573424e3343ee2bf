//! The journal's notes: news, things said aloud, the chat line and mail.

use super::SavedGame;
use super::open_game::{Changes, MOST_NOTES, OpenGame};
use super::records::{PlayerRecord, SAVES};
use super::roster::Roster;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::Handle;
use core::ops::ControlFlow;
use doorjamb::prelude::{Change, Envelope, Line, Lock, NoteId, PlayerId, Scan, Stop, Topic, censor, cold, record};
use heapless::Vec;

/// News of what is done every day, such as winning over an employee.
pub const NEWS: Topic = Topic(0);
/// News for one player. It is removed when they have been told.
pub const PERSONAL: Topic = Topic(1);
/// Something said aloud. Its amount is the room, or [`EVERYWHERE`].
pub const SPEECH: Topic = Topic(2);
/// A line of the chat line. It is kept, so that no amount of news pushes it out.
pub const CHAT: Topic = Topic(3);
/// A page of a letter. The amount of the first is how many there are, and that of the others is 0.
pub const MAIL: Topic = Topic(4);
/// News that leads the paper: what guests do to each other, and their milestones.
pub const HEADLINES: Topic = Topic(5);

/// The room of an announcement, which all who are online hear.
pub const EVERYWHERE: i32 = 0;

/// With the unread mail, these leave the journal room for the latest news.
pub const MOST_CHAT_LINES: u16 = 512;
pub const MOST_PERSONAL_NEWS: u16 = 2048;

record! {
    /// A line of text in a note.
    pub struct MemoLine {
        length: u8,
        text: [u8; Memo::WIDTH],
    }
}

impl MemoLine {
    pub fn text(&self) -> &[u8] {
        self.text.get(..self.length.into()).unwrap_or_default()
    }
}

record! {
    #[record(b"RANCHO  ", 1)]
    /// What a note says.
    pub struct Memo {
        /// The message that tells it.
        pub what: Message,
        /// Who it is from, as they were then called.
        pub handle: Handle,
        /// A sum, a level or a room.
        pub amount: i32,
        line_count: u8,
        lines: [MemoLine; Memo::LINES],
    }
}

impl Memo {
    /// The most characters in a line, and the most lines. Only a page of a letter has more than one.
    pub const WIDTH: usize = 74;
    pub const LINES: usize = 4;

    /// One with one line.
    #[inline(never)]
    pub fn new(what: Message, handle: &Handle, amount: i32, text: &[u8]) -> Self {
        let mut memo = Self { what, handle: *handle, amount, ..Self::zeros() };
        memo.add_line(text);
        memo
    }

    pub fn is_full(&self) -> bool {
        usize::from(self.line_count) >= Self::LINES
    }

    /// Adds as much of `text` as fits, if there is room for a line.
    #[inline(never)]
    pub fn add_line(&mut self, text: &[u8]) {
        if let Some(line) = self.lines.get_mut(usize::from(self.line_count)) {
            line.length = text.len().min(Self::WIDTH) as u8;
            line.text.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
            self.line_count += 1;
        }
    }

    pub fn lines(&self) -> &[MemoLine] {
        &self.lines[..usize::from(self.line_count).min(Self::LINES)]
    }

    /// Its first line.
    pub fn text(&self) -> &[u8] {
        self.lines[0].text()
    }
}

/// What a caller has typed, with the words that the sysop lists masked.
#[inline(never)]
pub fn masked(typed: &[u8]) -> Line {
    let mut text = Line::from_slice(typed).unwrap_or_default();
    censor(&mut text);
    text
}

/// A note that is to be posted.
pub struct Posting {
    pub envelope: Envelope,
    pub memo: Memo,
}

/// A note that has been read from the journal.
pub struct Received {
    pub id: NoteId,
    pub envelope: Envelope,
    pub memo: Memo,
}

/// As many notes as are read at once, oldest first. The longest letter fits.
pub type Batch = Vec<Received, NOTES_AT_ONCE>;
const NOTES_AT_ONCE: usize = 6;

impl OpenGame<'_> {
    /// The envelope of a note for everyone, with the game's date.
    #[inline(never)]
    pub fn public(&self, topic: Topic, from: PlayerId) -> Envelope {
        Envelope::public(topic, from).dated(self.world.calendar.date)
    }

    /// The envelope of news for one player. It is kept until they have been told, unless too much is waiting.
    #[inline(never)]
    pub fn personal(&mut self, from: PlayerId, to: PlayerId) -> Result<Envelope, Stop> {
        let mut waiting = 0;
        let scan = &mut Scan::default();
        while let Some((_, envelope)) = self.store.next_envelope(scan)? {
            waiting += u16::from(envelope.topic == PERSONAL);
        }
        let envelope = Envelope::private(PERSONAL, from, to);
        Ok(if waiting < MOST_PERSONAL_NEWS { envelope.kept() } else { envelope })
    }

    /// Reads the first few notes on `topic` that came after the note `after`. They are those for the player `to`, or
    /// with [`PlayerId::NOBODY`] those for everyone.
    #[inline(never)]
    pub fn read_notes(&mut self, topic: Topic, to: PlayerId, after: NoteId, batch: &mut Batch) -> Result<(), Stop> {
        let after = if to == PlayerId::NOBODY { after } else { after.max(self.world.earlier_game) };
        let mut ids = Vec::<NoteId, NOTES_AT_ONCE>::new();
        self.store.notes_after(topic, to, after, &mut ids)?;
        batch.clear();
        for &id in &ids {
            if let Some(note) = self.store.note(id)?
                && id.number() > after.number()
            {
                let _ = batch.push(Received { id, envelope: note.envelope, memo: note.data });
            }
        }
        Ok(())
    }

    /// Removes up to [`MOST_NOTES`] notes, in one transaction.
    #[inline(never)]
    pub fn remove_notes(&mut self, ids: &[NoteId]) -> Result<(), Stop> {
        let mut changes = Changes::new();
        for &id in ids {
            let _ = changes.push(Change::remove_note(id));
        }
        self.commit(changes)
    }

    /// Removes the mail and the personal news that were unread when the last game ended.
    #[inline(never)]
    pub fn discard_earlier_game(&mut self) -> Result<(), Stop> {
        let mut ids = Vec::<NoteId, MOST_NOTES>::new();
        let scan = &mut Scan::default();
        while let Some((id, envelope)) = self.store.next_envelope(scan)? {
            if envelope.to != PlayerId::NOBODY && id <= self.world.earlier_game {
                let _ = ids.push(id);
            }
            if ids.is_full() {
                self.remove_notes(&ids)?;
                ids.clear();
            }
        }
        self.world.earlier_game = NoteId::NONE;
        self.remove_notes(&ids)
    }

    /// Adds a line to the chat line, whose oldest gives way if it is full. In a league the neighbours get it too.
    #[inline(never)]
    fn add_chat_line(&mut self, speaker: &mut PlayerRecord, memo: &Memo) -> Result<(), Stop> {
        let from = speaker.id();
        let parcel = &cold(|| self.chat_parcel(speaker, memo.text()))?;
        let mut changes = Changes::new();
        if let Some(parcel) = parcel {
            let _ = changes.push(Change::put(parcel));
            let _ = changes.push(Change::save(speaker));
        }
        let mut oldest = Vec::<NoteId, 1>::new();
        if self.world.chat_lines < MOST_CHAT_LINES {
            self.world.chat_lines += 1;
        } else {
            self.store.notes_after(CHAT, PlayerId::NOBODY, NoteId::NONE, &mut oldest)?;
        }
        if let Some(&id) = oldest.first() {
            let _ = changes.push(Change::remove_note(id));
        }
        let _ = changes.push(Change::post(self.public(CHAT, from).kept(), memo));
        self.commit(changes)
    }

    pub fn remove_chat_line(&mut self, id: NoteId) -> Result<(), Stop> {
        self.world.chat_lines = self.world.chat_lines.saturating_sub(1);
        self.remove_notes(&[id])
    }
}

impl SavedGame<'_> {
    /// Says something to those in the same room.
    #[inline(never)]
    pub fn speak(&mut self, typed: &[u8]) -> Result<(), Stop> {
        let person = &self.me.data.person;
        let memo = Memo::new(message!("say.heard"), &person.handle, person.room.into(), &masked(typed));
        self.say(&memo)
    }

    /// Tells everyone who is online what the caller has done, and to whom. With nobody to hear it, nothing is saved.
    #[inline(never)]
    pub fn announce(&mut self, what: Message, other: &[u8]) -> Result<(), Stop> {
        let me = self.me.number();
        if !self.config.is_on(ConfigKey::Announce)
            || Roster::peek().header()?.online().all(|presence| presence.player == me)
        {
            return Ok(());
        }
        let memo = Memo::new(what, &self.me.data.person.handle, EVERYWHERE, other);
        self.say(&memo)
    }

    #[inline(never)]
    fn say(&mut self, memo: &Memo) -> Result<(), Stop> {
        self.visit(&mut |files, me| {
            files.save_all(&mut [], &[Posting { envelope: files.public(SPEECH, me.id()), memo: *memo }])
        })
    }

    /// Gives `each` the latest news on `topic` that came after the note `after`, newest first, for as long as it wants
    /// them. The lock is held meanwhile.
    #[inline(always)]
    pub fn each_latest_note(
        &self,
        topic: Topic,
        after: NoteId,
        mut each: impl FnMut(&Received) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        const LOOKED_AT: usize = 24;
        let lock = Lock::take(self.node)?;
        let store = &mut SAVES.open(&lock)?;
        let mut ids = Vec::<NoteId, LOOKED_AT>::new();
        store.latest_notes(topic, PlayerId::NOBODY, &mut ids)?;
        for &id in ids.iter().rev().take_while(|&&id| id > after) {
            if let Some(note) = store.note(id)?
                && each(&Received { id, envelope: note.envelope, memo: note.data }).is_break()
            {
                break;
            }
        }
        Ok(())
    }

    /// Reads as many of the notes `ids` as fill a batch, but for any that have given way. It gives the rest.
    #[inline(never)]
    pub fn notes<'i>(&self, ids: &'i [NoteId], batch: &mut Batch) -> Result<&'i [NoteId], Stop> {
        let (first, rest) = ids.split_at(ids.len().min(NOTES_AT_ONCE));
        let lock = Lock::take(self.node)?;
        let store = &mut SAVES.open(&lock)?;
        batch.clear();
        for &id in first {
            if let Some(note) = store.note(id)? {
                let _ = batch.push(Received { id, envelope: note.envelope, memo: note.data });
            }
        }
        Ok(rest)
    }

    /// Adds a line to the chat line.
    #[inline(never)]
    pub fn chat(&mut self, typed: &[u8]) -> Result<(), Stop> {
        let memo = Memo::new(message!("chat.line"), &self.me.data.person.handle, 0, &masked(typed));
        self.visit(&mut |files, me| files.add_chat_line(me, &memo))
    }

    /// Reads the first few notes on `topic` that came after the note `after`, of those that the caller may read.
    #[inline(never)]
    pub fn read_notes(&mut self, topic: Topic, after: NoteId, batch: &mut Batch) -> Result<(), Stop> {
        let to = if topic == MAIL || topic == PERSONAL { self.id } else { PlayerId::NOBODY };
        batch.clear();
        self.visit(&mut |files, _| files.read_notes(topic, to, after, batch))
    }

    /// Removes notes that the caller has read.
    #[inline(never)]
    pub fn remove_notes(&mut self, notes: &[Received]) -> Result<(), Stop> {
        let mut ids = Vec::<NoteId, NOTES_AT_ONCE>::new();
        for note in notes {
            let _ = ids.push(note.id);
        }
        self.visit(&mut |files, _| files.remove_notes(&ids))
    }

    #[inline(never)]
    pub fn newest_note(&mut self) -> Result<NoteId, Stop> {
        let mut newest = NoteId::NONE;
        self.visit_with(&mut |files, _, _| files.store.newest_note().map(|id| newest = id))?;
        Ok(newest)
    }

    /// The last piece of news that is not of today's date.
    #[inline(never)]
    pub fn end_of_yesterday(&mut self) -> Result<NoteId, Stop> {
        let mut last = NoteId::NONE;
        self.visit(&mut |files, _| {
            let scan = &mut Scan::default();
            while let Some((id, envelope)) = files.store.next_envelope(scan)? {
                if matches!(envelope.topic, NEWS | HEADLINES) && envelope.day != { files.world.calendar.date } {
                    last = last.max(id);
                }
            }
            Ok(())
        })?;
        Ok(last)
    }

    /// The line of the chat line that comes before those that are played.
    #[inline(never)]
    pub fn end_of_old_chat(&mut self) -> Result<NoteId, Stop> {
        const PLAYED: usize = 15;
        let mut ids = Vec::<NoteId, { PLAYED + 1 }>::new();
        self.visit(&mut |files, _| files.store.latest_notes(CHAT, PlayerId::NOBODY, &mut ids))?;
        Ok(if ids.is_full() { ids[0] } else { NoteId::NONE })
    }
}
