//! The journal: news, chat and mail, as notes in one ring of rows.
//!
//! A cursor goes round the ring, and each new note takes the next row. It steps over a note that is kept, and the ring
//! grows by a row for each of those, so letters never crowd out the news and nothing ever pushes out a letter.

use super::copies::{Block, Health};
use super::declaration::StoreFile;
use super::game_store::{GameStore, OpenStore};
use super::head::{self, Head};
use super::index::{IndexEntry, Scan};
use super::player::PlayerId;
use super::record::Record;
use super::redo::Entry;
use super::rows::Stored;
use super::table::{MOST_ROWS, TableFile};
use super::transaction::Staging;
use crate::door::date::Day;
use crate::door::disk::File;
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::report;
use crate::sys::Open;
use heapless::VecView;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The most notes that a journal holds besides those that are kept.
pub const MOST_NEWS: u16 = 2048;
/// The most kept notes from one player to another, from one player to all others, and in all.
const MOST_TO_ONE: u16 = 24;
const MOST_FROM_ONE: u16 = 192;
const MOST_KEPT: u16 = MOST_ROWS - MOST_NEWS;

/// What a note is about, so that the news, a chat line and the mail can be read apart. The numbers are the game's own.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Topic(pub u8);

/// Refers to one note, and is safe to save in a record. A later note's id is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct NoteId {
    pub(super) serial: u32,
    pub(super) row: u16,
}

impl NoteId {
    /// Comes before every note. It is what a record of zeros holds.
    pub const NONE: Self = Self { serial: 0, row: 0 };

    /// A number by which a sysop can name the note.
    pub fn number(self) -> u32 {
        self.serial
    }
}

/// Who a note is from and for.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Envelope {
    /// What it is about.
    pub topic: Topic,
    /// It is [`PlayerId::NOBODY`] on a note from the game itself.
    pub from: PlayerId,
    /// It is [`PlayerId::NOBODY`] on a note for everyone.
    pub to: PlayerId,
    /// When it was posted.
    pub day: Day,
    pub(super) is_kept: bool,
}

impl Envelope {
    /// For a note that everyone may read. It gives way to newer notes in time.
    pub fn public(topic: Topic, from: PlayerId) -> Self {
        Self::private(topic, from, PlayerId::NOBODY)
    }

    /// For a note to one player. It gives way to newer notes in time.
    #[inline(never)]
    pub fn private(topic: Topic, from: PlayerId, to: PlayerId) -> Self {
        Self { topic, from, to, day: head::today(), is_kept: false }
    }

    /// Has the note stay until it is removed or its reader is deleted. Nothing limits such notes, so for one that a
    /// caller writes, get the envelope from [`GameStore::letter`].
    pub fn kept(self) -> Self {
        Self { is_kept: true, ..self }
    }

    /// Gives the note another date than the clock's.
    pub fn dated(self, day: Day) -> Self {
        Self { day: day.max(Day(1)), ..self }
    }

    /// The whole envelope is in the index, so that listing notes reads nothing else.
    #[inline(never)]
    pub(super) fn of(entry: &IndexEntry) -> Self {
        let [from, to, _] = entry.tags;
        let [from_serial, to_serial]: [u32; 2] = zerocopy::transmute!(entry.score);
        Self {
            topic: Topic(entry.season as u8),
            from: PlayerId { number: from, serial: from_serial },
            to: PlayerId { number: to, serial: to_serial },
            day: entry.day,
            is_kept: entry.mark != 0,
        }
    }

    /// A note's row has the same head as a player's, so the envelope is packed into the fields that the index copies.
    pub(super) fn head(&self, id: NoteId) -> Head {
        let mut head = Head::vacant(id.row);
        head.label.serial = id.serial;
        head.label.key = id.serial;
        head.label.tags = [self.from.number, self.to.number, 0];
        head.label.day = self.day.max(Day(1));
        head.season = self.topic.0.into();
        head.mark = self.is_kept.into();
        head.score = zerocopy::transmute!([self.from.serial, self.to.serial]);
        head
    }
}

/// A note that has been read from the journal.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Note<N> {
    /// Who it is from and for.
    pub envelope: Envelope,
    /// The game's own record.
    pub data: N,
}

/// Why a letter cannot be sent. No letter that has been sent is ever dropped to make room.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Undeliverable {
    /// The reader has been deleted.
    NoSuchPlayer,
    /// The reader has 24 notes from this writer still to read, or all readers have 192.
    TooManyUnread,
    /// The journal holds 6,144 letters.
    JournalFull,
}

/// Which end of a list of notes is given when there are more than fit.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Oldest,
    Newest,
}

impl<P: Record, W: Record, N: Record> StoreFile<P, W, N> {
    /// The journal's newest note, read without the lock, so that a waiting node can watch for news cheaply. It gives
    /// `None` if it cannot tell just now.
    #[inline(never)]
    pub fn peek_newest_note(&self) -> Result<Option<NoteId>, Stop> {
        let Some(journal) = &self.layout.journal else { return Ok(None) };
        let Some(file) = File::find(journal.file, Open::Read)? else { return Ok(None) };
        let mut table = TableFile::new(file);
        let health = table.header.read(&mut table.file, &mut [])?;
        Ok((health != Health::Lost).then(|| newest(&table)))
    }
}

fn newest(journal: &TableFile) -> NoteId {
    NoteId { serial: journal.header.serial, row: journal.header.cursor }
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// The note that was posted last. Save it, to ask later for the notes that have come since.
    pub fn newest_note(&mut self) -> Result<NoteId, Stop> {
        self.open.journal().map(|journal| newest(journal))
    }

    /// Fills `list` with the notes on `topic` that came after the note `after`, oldest first. They are those for the
    /// player `to`, or with [`PlayerId::NOBODY`] those for everyone. If more are there than fit, ask again.
    pub fn notes_after(
        &mut self,
        topic: Topic,
        to: PlayerId,
        after: NoteId,
        list: &mut VecView<NoteId>,
    ) -> Result<(), Stop> {
        self.open.list_notes(topic, to, after, End::Oldest, list)
    }

    /// Like [`notes_after`](Self::notes_after), but it gives the newest that fit, still oldest first.
    pub fn latest_notes(&mut self, topic: Topic, to: PlayerId, list: &mut VecView<NoteId>) -> Result<(), Stop> {
        self.open.list_notes(topic, to, NoteId::NONE, End::Newest, list)
    }

    /// The note `id`, unless it has been removed or has given way.
    pub fn note(&mut self, id: NoteId) -> Result<Option<Note<N>>, Stop> {
        let mut stored = Stored::<N>::new_zeroed();
        self.open.journal()?.load(id.row, stored.as_mut_bytes())?;
        let is_there = id.serial != 0 && stored.head.label.serial == id.serial;
        Ok(is_there.then(|| Note { envelope: Envelope::of(&IndexEntry::of(&stored.head)), data: stored.data }))
    }

    /// The id and the envelope of the next note of a scan through the journal. It reads only the index. Notes come in
    /// no particular order, and may be removed meanwhile.
    pub fn next_envelope(&mut self, scan: &mut Scan) -> Result<Option<(NoteId, Envelope)>, Stop> {
        let entry = self.open.journal()?.next_occupied(scan)?.copied();
        Ok(entry.map(|entry| (NoteId { serial: entry.key, row: scan.number }, Envelope::of(&entry))))
    }

    /// The id of the note whose [number](NoteId::number) this is.
    pub fn note_numbered(&mut self, number: u32) -> Result<Option<NoteId>, Stop> {
        Ok(self.open.journal()?.find_key(0, number)?.map(|row| NoteId { serial: number, row }))
    }

    /// The envelope for a letter, if the writer may send another. A letter stays until the game removes it, which it
    /// should do once it has been read. A long one may be several notes in one transaction, under one envelope.
    pub fn letter(
        &mut self,
        topic: Topic,
        from: PlayerId,
        to: PlayerId,
    ) -> Result<Result<Envelope, Undeliverable>, Stop> {
        Ok(self.open.refusal(from, to)?.map_or(Ok(Envelope::private(topic, from, to).kept()), Err))
    }
}

impl OpenStore<'_> {
    /// The journal's file. If the store has no journal the name is empty, which [`side`](Self::side) reports as a fault.
    pub(super) fn journal_file(&self) -> &'static [u8] {
        self.layout.journal.as_ref().map_or(b"", |journal| journal.file)
    }

    #[inline(never)]
    fn journal(&mut self) -> Result<&mut TableFile, Stop> {
        self.side(self.journal_file())
    }

    #[inline(never)]
    fn list_notes(
        &mut self,
        topic: Topic,
        to: PlayerId,
        after: NoteId,
        end: End,
        list: &mut VecView<NoteId>,
    ) -> Result<(), Stop> {
        let journal = self.journal()?;
        let newest = newest(journal);
        list.clear();
        // A note from the future was saved beside another journal, which the sysop has deleted.
        let after = if after > newest { NoteId::NONE } else { after };
        // If every note since has taken the next row, the others need not be read.
        let posted_since = newest.serial - after.serial;
        let rows_since = newest.row.checked_sub(after.row).map(u32::from);
        let is_in_a_run = rows_since == Some(posted_since) && posted_since < super::transaction::MOST_CHANGES as u32;
        let last = if is_in_a_run { newest.row } else { MOST_ROWS };
        let mut scan = Scan::after(if is_in_a_run { after.row } else { 0 });
        while scan.number < last
            && let Some(&entry) = journal.next(&mut scan)?
        {
            let id = NoteId { serial: entry.key, row: scan.number };
            if entry.is_vacant() || entry.season != topic.0.into() || id.serial <= after.serial {
                continue;
            }
            if Envelope::of(&entry).to == to {
                keep_best(list, id, |&other| (other < id) == (end == End::Oldest));
            }
        }
        if end == End::Newest {
            list.reverse();
        }
        Ok(())
    }

    #[inline(never)]
    fn refusal(&mut self, from: PlayerId, to: PlayerId) -> Result<Option<Undeliverable>, Stop> {
        if !self.has_player(to)? {
            return Ok(Some(Undeliverable::NoSuchPlayer));
        }
        let mut to_reader = 0;
        let mut from_writer = 0;
        let mut kept = 0;
        let mut scan = Scan::default();
        while let Some(entry) = self.journal()?.next_occupied(&mut scan)? {
            let envelope = Envelope::of(entry);
            kept += u16::from(envelope.is_kept);
            if envelope.is_kept && envelope.from == from && self.has_player(envelope.to)? {
                from_writer += 1;
                to_reader += u16::from(envelope.to == to);
            }
        }
        Ok(if to_reader >= MOST_TO_ONE || from_writer >= MOST_FROM_ONE {
            Some(Undeliverable::TooManyUnread)
        } else {
            (kept >= MOST_KEPT).then_some(Undeliverable::JournalFull)
        })
    }

    /// Moves the cursor to the row that the next note takes.
    #[inline(never)]
    fn advance_cursor(&mut self, journal: &mut TableFile) -> Result<u16, Stop> {
        let mut laps = 0;
        loop {
            let header = journal.header;
            if header.cursor >= header.rows {
                if header.rows.saturating_sub(header.letters) < self.layout.news && header.rows < MOST_ROWS {
                    journal.header.cursor = journal.append_vacant()?;
                    return Ok(journal.header.cursor);
                }
                laps += 1;
                if laps == 2 {
                    report!("{}: is full of notes that are kept, so no more can be added", journal.file.path());
                    return Err(Stop::Full);
                }
                journal.header.cursor = 0;
                journal.header.letters = 0;
            }
            journal.header.cursor += 1;
            let row = journal.header.cursor;
            let occupant = Envelope::of(&journal.entry(row)?);
            if !occupant.is_kept || occupant.to != PlayerId::NOBODY && !self.has_player(occupant.to)? {
                return Ok(row);
            }
            journal.header.letters = journal.header.letters.saturating_add(1);
        }
    }

    #[inline(never)]
    pub(super) fn stage_note(
        &mut self,
        staging: &mut Staging,
        journal: &mut TableFile,
        envelope: &Envelope,
        bytes: &[u8],
    ) -> Result<(), Stop> {
        let row = self.advance_cursor(journal)?;
        journal.header.letters = journal.header.letters.saturating_add(envelope.is_kept.into());
        let mut head = envelope.head(NoteId { serial: journal.next_serial(), row });
        staging.add(&mut self.main, Some(journal), &mut Block::new(&mut head, bytes), Entry::Changed)
    }

    #[inline(never)]
    pub(super) fn stage_removal(
        &mut self,
        staging: &mut Staging,
        journal: &mut TableFile,
        note: NoteId,
    ) -> Result<(), Stop> {
        let head = journal.head(note.row)?;
        if head.is_vacant() || head.label.serial != note.serial {
            return Ok(());
        }
        if Envelope::of(&IndexEntry::of(&head)).is_kept && note.row <= journal.header.cursor {
            journal.header.letters = journal.header.letters.saturating_sub(1);
        }
        staging.add(&mut self.main, Some(journal), &mut Block::new(&mut Head::vacant(note.row), &[]), Entry::Changed)
    }
}
