//! A list of small records, as boards exchange them.
//!
//! Each is a tag, a length of two bytes, and the record in *runs*. A run is some bytes and the zeros after them. Its first
//! byte has both counts, and only the bytes follow. So a number's high bytes cost one, and the rest of a name two.

use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::sys::Open;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The bytes of a tag and a length.
pub const HEAD_BYTES: usize = 3;
/// A run's counts have four bits each. To one that has this value, a further byte is added.
const LONG_COUNT: usize = 15;
const MOST_COUNT: usize = LONG_COUNT + u8::MAX as usize;

/// The most bytes that an item can take. A run of one byte and one zero takes two, so only long runs grow.
pub const fn most_bytes<T>() -> usize {
    HEAD_BYTES + size_of::<T>() + size_of::<T>() / LONG_COUNT + 2
}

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
    let mut put = |bytes: &[u8]| {
        room.get_mut(length..length + bytes.len())?.copy_from_slice(bytes);
        length += bytes.len();
        Some(())
    };
    while !rest.is_empty() {
        let count = rest.iter().take(MOST_COUNT).take_while(|&&byte| byte != 0).count();
        let (bytes, after) = rest.split_at_checked(count)?;
        let zeros = after.iter().take(MOST_COUNT).take_while(|&&byte| byte == 0).count();
        put(&[(count.min(LONG_COUNT) << 4 | zeros.min(LONG_COUNT)) as u8])?;
        for count in [count, zeros].into_iter().filter(|&count| count >= LONG_COUNT) {
            put(&[(count - LONG_COUNT) as u8])?;
        }
        put(bytes)?;
        rest = after.get(zeros..)?;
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
        while let Some(&counts) = bytes.next() {
            let [count, zeros] = [counts >> 4, counts & 0xF].map(usize::from).map(|count| {
                let more = if count == LONG_COUNT { bytes.next() } else { None };
                count + more.map_or(0, |&more| usize::from(more))
            });
            let Some(places) = record.get_mut(at..) else { return };
            places.iter_mut().take(count).zip(&mut bytes).for_each(|(place, &byte)| *place = byte);
            at += count + zeros;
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

    /// Those that come after `start`, which is some of them from the first on.
    pub(crate) fn after(self, start: Items) -> Self {
        Self::new(self.rest.get(start.rest.len()..).unwrap_or_default())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::door::random::Random;

    impl Item for [u8; 700] {
        const TAG: u8 = 1;
    }

    #[test]
    fn any_record_comes_back_as_it_was_and_within_its_bound() {
        let random = &mut Random::new(15);
        for longest_run in [1, 2, 15, 17, 300, 700].repeat(50) {
            let mut record = [0; 700];
            let mut at = 0;
            while at < record.len() {
                let count = random.below(longest_run + 1) as usize;
                record.iter_mut().skip(at).take(count).for_each(|byte| *byte = 1 + random.below(255) as u8);
                at += count + 1 + random.below(longest_run) as usize * random.below(2) as usize;
            }
            let mut buffer = [0; most_bytes::<[u8; 700]>()];
            let mut sheet = Sheet::new(&mut buffer);
            assert!(sheet.add(&record));
            assert_eq!(sheet.items().first(), Some(record));
        }
    }
}
