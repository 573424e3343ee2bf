//! A list of small records, as boards exchange them.
//!
//! Each is a tag, a length of two bytes, and the record with its runs of zeros shortened: a zero is followed by how many
//! there are, and those at the end are left out. So the unused part of a name costs two bytes.

use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::sys::Open;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The bytes of a tag and a length.
pub const HEAD_BYTES: usize = 3;

/// A record that goes from board to board, in a [`Sheet`] or as an event. Declare it with [`record!`](crate::record).
///
/// Boards run different releases, so a field is only ever added at the end. A reader that does not know it passes it
/// over, and one that expects it from an older board finds zeros. Any bytes may arrive, so check every field.
pub trait Item: FromBytes + IntoBytes + Immutable {
    /// Tells it from the other items of its sheet, or from the game's other events. The kit's own are from 200.
    const TAG: u8;
    /// Whether, as an event, it carries something that its sender has given up, as a fleet does. Only those can be
    /// [`Forgotten`](super::Fate::Forgotten).
    const HAS_GOODS: bool = false;
}

/// A sheet that is being written, in a buffer that is lent to it.
pub struct Sheet<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> Sheet<'a> {
    /// An empty one.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// One that goes on from the first `length` bytes of `buffer`.
    pub(crate) fn after(buffer: &'a mut [u8], length: usize) -> Self {
        Self { buffer, length }
    }

    /// Adds `item`, and says whether there was room. So add what matters most first.
    pub fn add<T: Item>(&mut self, item: &T) -> bool {
        self.add_record(T::TAG, item.as_bytes())
    }

    /// Adds as many of `items` as there is room for, as they are.
    #[inline(never)]
    pub fn add_all(&mut self, mut items: Items) {
        while items.next_packed().is_some_and(|item| self.add_packed(item)) {}
    }

    /// What has been added.
    pub fn items(&self) -> Items<'_> {
        Items::new(self.buffer.get(..self.length).unwrap_or_default())
    }

    #[inline(never)]
    fn add_record(&mut self, tag: u8, record: &[u8]) -> bool {
        let room = self.buffer.get_mut(self.length + HEAD_BYTES..);
        room.and_then(|room| pack(record, room)).is_some_and(|length| self.close_item(tag, length))
    }

    #[inline(never)]
    pub(crate) fn add_packed(&mut self, item: Packed) -> bool {
        let start = self.length + HEAD_BYTES;
        let Some(room) = self.buffer.get_mut(start..start + item.bytes.len()) else { return false };
        room.copy_from_slice(item.bytes);
        self.close_item(item.tag, item.bytes.len())
    }

    /// Puts a head before the `length` bytes that have been written after the last item.
    fn close_item(&mut self, tag: u8, length: usize) -> bool {
        let Some(head) = self.buffer.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut) else { return false };
        let [low, high] = (length as u16).to_le_bytes();
        *head = [tag, low, high];
        self.length += HEAD_BYTES + length;
        true
    }
}

/// Shortens `record` into `room`, and says how long it then is, if it fits.
fn pack(record: &[u8], room: &mut [u8]) -> Option<usize> {
    let used = record.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut rest = record.get(..used)?;
    let mut length = 0;
    while let Some(&byte) = rest.first() {
        *room.get_mut(length)? = byte;
        length += 1;
        let mut taken = 1;
        if byte == 0 {
            taken = rest.iter().take(u8::MAX.into()).take_while(|&&next| next == 0).count();
            *room.get_mut(length)? = taken as u8;
            length += 1;
        }
        rest = rest.get(taken..)?;
    }
    Some(length)
}

/// One item of a sheet, still shortened.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    pub tag: u8,
    pub bytes: &'a [u8],
}

impl Packed<'_> {
    /// Fills `record`, which is zeros. What does not fit is left out.
    #[inline(never)]
    fn unpack_into(self, record: &mut [u8]) {
        let mut bytes = self.bytes.iter();
        let mut at = 0;
        while let Some(&byte) = bytes.next() {
            let Some(place) = record.get_mut(at) else { return };
            *place = byte;
            at += if byte == 0 { bytes.next().map_or(1, |&zeros| zeros.into()) } else { 1 };
        }
    }

    /// The item, if it is a `T`.
    #[inline(always)]
    pub fn unpack<T: Item>(self) -> Option<T> {
        (self.tag == T::TAG).then(|| {
            let mut item = T::new_zeroed();
            self.unpack_into(item.as_mut_bytes());
            item
        })
    }
}

/// A sheet that is being read. One that is damaged or cut short ends at the last whole item.
#[derive(Clone, Copy, Default)]
pub struct Items<'a> {
    rest: &'a [u8],
}

impl<'a> Items<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// Reads the sheet that LEAGUE has left in `file`, which is a [`Standings::FILE`](super::Standings::FILE), as far as
    /// `buffer` has room. It is empty if the board is in no league, or has heard nothing yet.
    #[inline(never)]
    pub fn read(_: &Lock, file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Stop> {
        Self::read_unlocked(file, buffer)
    }

    /// The same for LEAGUE, which is the only one to replace the file.
    pub(crate) fn read_unlocked(file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Stop> {
        let length = File::find(file, Open::Read)?.map_or(Ok(0), |mut file| file.read(buffer))?;
        Ok(Self::new(buffer.get(..length).unwrap_or_default()))
    }

    pub(crate) fn bytes(self) -> &'a [u8] {
        self.rest
    }

    /// Those that come before `rest`, which is what is left of them after some have been read.
    pub(crate) fn before(self, rest: Self) -> Self {
        Self::new(self.rest.get(..self.rest.len().saturating_sub(rest.rest.len())).unwrap_or_default())
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.rest.is_empty()
    }

    #[inline(never)]
    pub(crate) fn next_packed(&mut self) -> Option<Packed<'a>> {
        let (&[tag, low, high], rest) = self.rest.split_first_chunk()?;
        let (bytes, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        self.rest = rest;
        Some(Packed { tag, bytes })
    }

    /// The items that are `T`s, in order.
    pub fn all<T: Item>(mut self) -> impl Iterator<Item = T> + use<'a, T> {
        core::iter::from_fn(move || self.next_packed()).filter_map(Packed::unpack)
    }

    /// The first item that is a `T`.
    pub fn first<T: Item>(self) -> Option<T> {
        self.all().next()
    }
}
