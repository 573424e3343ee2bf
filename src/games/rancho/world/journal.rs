//! Mail, the chat line and the news: each a ring of notes in a file of its own.
//!
//! A file is a sector for its signature, and then 128-byte slots with note `n` in slot `(n - 1) % capacity`. The
//! store's header says which is newest, so a note counts only once it is whole and committed. Notes that are added
//! together start a sector if they are mail, so that a torn write cannot harm an earlier letter. A note that its
//! reader has yet to see is stepped over when the ring comes round, and keeps its old number.

use super::desk::{Desk, Guest};
use crate::games::rancho::files::{Signature, checksum};
use crate::games::rancho::language::Message;
use crate::games::rancho::rules::character::Handle;
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Day, Stop, files};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const SIGNATURE: Signature = Signature::new(*b"NOTE", 1);
const NOTE_BYTES: u32 = 128;
const SECTOR: u32 = 512;
/// The most unread letters or notes that are stepped over while the lock is held.
pub const MOST_PASSED: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Ring {
    Mail,
    Chat,
    News,
}

impl Ring {
    /// How many notes it holds before the oldest gives way.
    pub fn capacity(self) -> u32 {
        [16_384, 512, 8192][self as usize]
    }

    /// The slots that are set aside at a time.
    pub fn stride(self) -> u32 {
        if self == Self::Mail { SECTOR / NOTE_BYTES } else { 1 }
    }

    fn offset(self, sequence: u32) -> u32 {
        SECTOR + sequence.wrapping_sub(1) % self.capacity() * NOTE_BYTES
    }
}

/// A line of mail or chat, something said aloud, or a piece of news.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Note {
    /// Of the rest, and of the sequence number.
    check: u32,
    /// The note before this one for the same reader.
    pub previous: u32,
    pub day: Day,
    /// The message that tells it.
    pub what: Message,
    /// Who it is from, and for.
    pub from: u16,
    pub to: u16,
    pub handle: Handle,
    /// A sum, a room, or the number of lines in a letter.
    pub amount: i32,
    length: u8,
    text: [u8; Self::LIMIT],
    /// For a letter, the hash of the name that the board knows its writer by, or else 0.
    pub writer: u32,
    spare: u8,
}

const _: () = assert!(size_of::<Note>() == NOTE_BYTES as usize);

impl Note {
    /// The most characters of text.
    pub const LIMIT: usize = 74;

    #[inline(never)]
    pub fn new(what: Message, from: u16, handle: &Handle, text: &[u8]) -> Self {
        let mut note =
            Self { what, from, handle: *handle, length: text.len().min(Self::LIMIT) as u8, ..Self::new_zeroed() };
        note.text.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
        note
    }

    pub fn text(&self) -> &[u8] {
        self.text.get(..self.length.into()).unwrap_or_default()
    }

    #[inline(never)]
    fn check(&self, sequence: u32) -> u32 {
        checksum(&self.as_bytes()[4..]) ^ sequence
    }
}

impl Desk<'_> {
    #[inline(never)]
    fn ring(&self, ring: Ring) -> Result<File, Stop> {
        let name = &self.names.0[ring as usize];
        if let Some(mut disk) = File::find(name, Open::Update)?
            && disk.length()? >= SECTOR
        {
            return Ok(disk);
        }
        // Half a signature would pass for the original program's file.
        files::make(name, |draft| draft.zero(0, SECTOR).and_then(|()| draft.write_at(0, SIGNATURE.as_bytes())))?;
        File::open(name, Open::Update)
    }

    /// Moves a ring's end past unread notes, and says whether `count` notes then fit. If not, it is worth trying again.
    /// The move is saved with the store's header.
    #[inline(never)]
    pub fn pass_unread(&mut self, ring: Ring, count: u32) -> Result<bool, Stop> {
        let mut end = self.shared().newest[ring as usize].next_multiple_of(ring.stride());
        let mut free = 0;
        let mut passed = 0;
        while free < count && passed < MOST_PASSED {
            match self.unread_slots(ring, end + free + 1)? {
                0 => free += ring.stride(),
                slots => {
                    end += free + slots;
                    free = 0;
                    passed += 1;
                    self.shared().newest[ring as usize] = end;
                }
            }
        }
        Ok(free >= count)
    }

    /// How many slots an unread note or letter takes from where note `sequence` would go. It is 0 if there is none.
    #[inline(never)]
    fn unread_slots(&mut self, ring: Ring, sequence: u32) -> Result<u32, Stop> {
        if sequence <= ring.capacity() {
            return Ok(0);
        }
        let mut note = Note::new_zeroed();
        self.ring(ring)?.read_at(ring.offset(sequence), note.as_mut_bytes())?;
        // The check gives back the number that the note was written under, which may be several turns ago.
        let written_as = note.check(note.check);
        let reader = &mut Guest::new_zeroed();
        if ring.offset(written_as) != ring.offset(sequence) || !self.load(note.to, reader)? {
            return Ok(0);
        }
        let account = &reader.data.account;
        let slots = match ring {
            Ring::Mail if (account.mail_read + 1..=account.mail).contains(&written_as) => note.amount as u32,
            Ring::News if (account.news_read + 1..=account.news).contains(&written_as) => 1,
            _ => 0,
        };
        Ok(slots.next_multiple_of(ring.stride()))
    }

    /// Adds notes, dated today, and returns the number of the first.
    #[inline(never)]
    pub fn append(&mut self, ring: Ring, notes: &mut [Note]) -> Result<u32, Stop> {
        let (mut disk, newest) = (self.ring(ring)?, self.shared().newest[ring as usize]);
        let first = 1 + newest.next_multiple_of(ring.stride());
        for (sequence, note) in (first..).zip(notes) {
            note.day = self.shared().calendar().date;
            note.check = note.check(sequence);
            disk.write_at(ring.offset(sequence), note.as_bytes())?;
            self.shared().newest[ring as usize] = sequence;
        }
        disk.commit()?;
        self.store.publish().map(|()| first)
    }

    /// Writes over a note that is there.
    pub fn rewrite(&mut self, ring: Ring, sequence: u32, note: &mut Note) -> Result<(), Stop> {
        note.check = note.check(sequence);
        self.ring(ring)?.write_at(ring.offset(sequence), note.as_bytes())
    }
}

/// Reads a note, if it is still there and whole. It needs no lock, since a note that is being written is not whole.
#[inline(never)]
pub fn read(names: &super::Names, ring: Ring, sequence: u32) -> Result<Option<Note>, Stop> {
    let Some(mut disk) = File::find(&names.0[ring as usize], Open::Read)?.filter(|_| sequence != 0) else {
        return Ok(None);
    };
    let mut note = Note::new_zeroed();
    disk.read_at(ring.offset(sequence), note.as_mut_bytes())?;
    Ok(Some(note).filter(|note| { note.check } == note.check(sequence)))
}
