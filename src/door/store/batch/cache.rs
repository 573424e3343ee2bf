//! The rows and the pages of the index that a batch has read or changed.

use crate::sys::{Scratch, hot};
use heapless::Vec;

/// The most rows that may have changed.
pub const MOST_CHANGED: usize = 128;
const MOST_PIECES: usize = MOST_CHANGED + 48;

/// A row or a page of the index, in one of a batch's files. Rows sort by their file, and then as they lie in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece(u32);

impl Piece {
    const PAGE: u32 = 1 << 24;

    pub fn row(file: usize, number: u16) -> Self {
        Self((file as u32) << 16 | u32::from(number))
    }

    pub fn page(file: usize, number: u16) -> Self {
        Self(Self::row(file, number).0 | Self::PAGE)
    }

    pub fn file(self) -> usize {
        usize::from((self.0 >> 16) as u8)
    }

    pub fn number(self) -> u16 {
        self.0 as u16
    }

    /// Whether `other` is in the same file, and no more than so many `rows` away.
    pub fn is_within(self, rows: u32, other: Self) -> bool {
        self.0.abs_diff(other.0) <= rows
    }
}

/// How a piece compares with the disk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Same,
    /// The row has changed, and its entry in the index has not.
    NewRow,
    NewRowAndEntry,
}

#[derive(Clone, Copy)]
struct Slot {
    piece: Piece,
    at: u16,
    length: u16,
    state: State,
}

pub struct Cache {
    bytes: Scratch,
    /// In the order of their bytes.
    slots: Vec<Slot, MOST_PIECES>,
}

impl Cache {
    #[inline(always)]
    pub fn new() -> Self {
        Self { bytes: Scratch::take(), slots: Vec::new() }
    }

    #[inline(never)]
    fn place_of(&self, piece: Piece) -> Option<usize> {
        hot();
        self.slots.iter().position(|slot| slot.piece == piece)
    }

    fn slot(&self, piece: Piece) -> Option<Slot> {
        self.slots.get(self.place_of(piece)?).copied()
    }

    pub fn state(&self, piece: Piece) -> Option<State> {
        self.slot(piece).map(|slot| slot.state)
    }

    /// Fills `bytes` with the start of a piece and then zeros, and says whether it is here.
    #[inline(never)]
    pub fn read(&self, piece: Piece, bytes: &mut [u8]) -> bool {
        let Some(slot) = self.slot(piece) else { return false };
        let (known, rest) = bytes.split_at_mut(bytes.len().min(slot.length.into()));
        self.bytes.read(slot.at.into(), known);
        rest.fill(0);
        true
    }

    /// Fills `bytes` from some way into a piece, and says whether it is here.
    pub fn read_part(&self, piece: Piece, offset: usize, bytes: &mut [u8]) -> bool {
        let slot = self.slot(piece).filter(|slot| offset + bytes.len() <= slot.length.into());
        slot.inspect(|slot| self.bytes.read(usize::from(slot.at) + offset, bytes)).is_some()
    }

    /// Writes over some of a piece, if it is here.
    #[inline(never)]
    pub fn patch(&mut self, piece: Piece, offset: usize, bytes: &[u8]) {
        if let Some(slot) = self.slot(piece).filter(|slot| offset + bytes.len() <= slot.length.into()) {
            self.bytes.write(usize::from(slot.at) + offset, bytes);
        }
    }

    /// Keeps a piece that is made of `parts`, in the place of what was kept of it. Unchanged pieces make way.
    #[inline(never)]
    pub fn keep(&mut self, piece: Piece, parts: [&[u8]; 2], mut state: State) {
        let length = parts[0].len() + parts[1].len();
        let mut place = self.place_of(piece);
        if let Some(old) = place.and_then(|place| self.slots.get(place).copied()) {
            state = state.max(old.state);
            if let Some(place) = place.take_if(|_| usize::from(old.length) != length) {
                self.slots.remove(place);
            }
        }
        if place.is_none() {
            self.make_room(1, length);
            let slot = Slot { piece, at: self.end() as u16, length: length as u16, state };
            place = Some(self.slots.len());
            assert!(self.slots.push(slot).is_ok(), "a batch is saved before its changes fill the cache");
        }
        if let Some(slot) = place.and_then(|place| self.slots.get_mut(place)) {
            slot.state = state;
            self.bytes.write(slot.at.into(), parts[0]);
            self.bytes.write(usize::from(slot.at) + parts[0].len(), parts[1]);
        }
    }

    fn end(&self) -> usize {
        self.slots.last().map_or(0, |slot| usize::from(slot.at) + usize::from(slot.length))
    }

    /// Sees that so many more `pieces`, of so many `bytes` in all, can be kept together.
    pub fn make_room(&mut self, pieces: usize, bytes: usize) {
        if self.slots.len() + pieces > MOST_PIECES || self.end() + bytes > Scratch::BYTES {
            self.forget_unchanged();
        }
    }

    #[inline(never)]
    pub fn forget_unchanged(&mut self) {
        self.slots.retain(|slot| slot.state != State::Same);
        let mut buffer = [0; 512];
        let mut end = 0;
        for slot in &mut self.slots {
            let length = usize::from(slot.length);
            for done in (0..length).step_by(buffer.len()) {
                let part = &mut buffer[..(length - done).min(512)];
                self.bytes.read(usize::from(slot.at) + done, part);
                self.bytes.write(end + done, part);
            }
            slot.at = end as u16;
            end += length;
        }
    }

    /// The rows that have changed.
    pub fn changed(&self) -> impl Iterator<Item = Piece> {
        self.slots.iter().filter(|slot| slot.state != State::Same).map(|slot| slot.piece)
    }

    /// Notes that the disk has all of it.
    pub fn mark_saved(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.state = State::Same);
    }
}
