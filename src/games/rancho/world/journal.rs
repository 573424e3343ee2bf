//! Mail, the chat line and the news: each a ring of notes in a file of its own.
//!
//! A file is a sector for its signature, and then 128-byte slots with note `n` in slot `(n - 1) % capacity`. The
//! store's header says which is newest, so a note counts only once it is whole and committed. Notes that are added
//! together start a sector if they are mail, so that a torn write cannot harm an earlier letter.

use super::desk::Desk;
use crate::door::date::Day;
use crate::door::disk::{self, Disk};
use crate::door::report::Stop;
use crate::games::rancho::files::Signature;
use crate::games::rancho::language::Message;
use crate::games::rancho::rules::character::Handle;
use crate::sys::Open;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const SIGNATURE: Signature = Signature::new(*b"NOTE", 1);
const NOTE_BYTES: u32 = 128;
const SECTOR: u32 = 512;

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
    spare: [u8; 5],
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
        let mut hasher = hash32::FnvHasher::default();
        core::hash::Hasher::write(&mut hasher, &self.as_bytes()[4..]);
        hash32::Hasher::finish32(&hasher) ^ sequence
    }
}

impl Desk<'_> {
    #[inline(never)]
    fn ring(&self, ring: Ring) -> Result<Disk, Stop> {
        let name = &self.names.0[ring as usize];
        if let Some(mut disk) = Disk::find(name, Open::Update)?
            && disk.length()? >= SECTOR
        {
            return Ok(disk);
        }
        // Half a signature would pass for the original program's file.
        disk::make(name, |draft| draft.zero(0, SECTOR).and_then(|()| draft.write_at(0, SIGNATURE.as_bytes())))?;
        Disk::open(name, Open::Update)
    }

    /// Adds notes, dated today, and returns the number of the first.
    #[inline(never)]
    pub fn append(&mut self, ring: Ring, notes: &mut [Note]) -> Result<u32, Stop> {
        let (mut disk, newest) = (self.ring(ring)?, self.shared().newest[ring as usize]);
        let first = 1 + if ring == Ring::Mail { newest.next_multiple_of(SECTOR / NOTE_BYTES) } else { newest };
        for (sequence, note) in (first..).zip(notes) {
            note.day = self.shared().today;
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
    let Some(mut disk) = Disk::find(&names.0[ring as usize], Open::Read)?.filter(|_| sequence != 0) else {
        return Ok(None);
    };
    let mut note = Note::new_zeroed();
    disk.read_at(ring.offset(sequence), note.as_mut_bytes())?;
    Ok(Some(note).filter(|note| { note.check } == note.check(sequence)))
}
