//! A list of small records, as boards exchange them.
//!
//! Each is a tag, a length of one byte or two, and the record in *runs*. A run is some bytes and the zeros after them. Its first
//! byte has both counts, and only the bytes follow. So a number's high bytes cost one, and the rest of a name two.

use crate::sys::hot;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The most bytes of a tag and a length.
pub const HEAD_BYTES: usize = 3;
/// A length from this on has its high bits in the first of two bytes, added to this.
const LONG_ITEM: u8 = 0xE0;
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
        const { assert!(size_of::<T>() <= 4096, "an item may have up to 4,096 bytes") };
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
        let Some([first, second, room @ ..]) = self.buffer.get_mut(self.length..) else { return false };
        let Some(length) = pack(record, room) else { return false };
        let is_long = length >= LONG_ITEM.into();
        if is_long && length == room.len() {
            return false;
        }
        *first = tag;
        *second = length as u8;
        if is_long {
            *second = LONG_ITEM + (length >> 8) as u8;
            room.copy_within(..length, 1);
            room[0] = length as u8;
        }
        self.length += 2 + usize::from(is_long) + length;
        true
    }

    #[inline(never)]
    pub(crate) fn add_packed(&mut self, item: Packed) -> bool {
        let Some(room) = self.buffer.get_mut(self.length..self.length + item.whole.len()) else { return false };
        room.copy_from_slice(item.whole);
        self.length += room.len();
        true
    }
}

/// The lengths of the head and of the rest, in the item that starts `bytes`.
pub fn item_lengths(bytes: &[u8]) -> Option<(usize, usize)> {
    match *bytes {
        [_, length @ ..LONG_ITEM, ..] => Some((2, length.into())),
        [_, high, low, ..] => Some((3, usize::from(high - LONG_ITEM) << 8 | usize::from(low))),
        _ => None,
    }
}

/// How many bytes `record` has before the zeros at its end.
#[inline(never)]
fn used_length(record: &[u8]) -> usize {
    hot();
    let (start, words) = record.as_rchunks::<4>();
    let used_words = words.iter().rposition(|&word| u32::from_le_bytes(word) != 0).map_or(0, |last| last + 1);
    let record = record.get(..start.len() + 4 * used_words).unwrap_or(record);
    record.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)
}

/// Shortens `record` into `room`, and says how long it then is, if it fits.
#[inline(never)]
fn pack(record: &[u8], room: &mut [u8]) -> Option<usize> {
    hot();
    let mut rest = record.get(..used_length(record))?;
    let size = room.len();
    let mut places = room.iter_mut();
    while !rest.is_empty() {
        let count = rest.iter().position(|&byte| byte == 0).unwrap_or(rest.len()).min(MOST_COUNT);
        let (bytes, after) = rest.split_at_checked(count)?;
        let zeros = after.iter().position(|&byte| byte != 0).unwrap_or(after.len()).min(MOST_COUNT);
        *places.next()? = (count.min(LONG_COUNT) << 4 | zeros.min(LONG_COUNT)) as u8;
        if count >= LONG_COUNT {
            *places.next()? = (count - LONG_COUNT) as u8;
        }
        if zeros >= LONG_COUNT {
            *places.next()? = (zeros - LONG_COUNT) as u8;
        }
        for &byte in bytes {
            *places.next()? = byte;
        }
        rest = after.get(zeros..)?;
    }
    Some(size - places.len())
}

/// One item of a sheet, still shortened.
#[derive(Clone, Copy)]
pub struct Packed<'a> {
    pub tag: u8,
    pub bytes: &'a [u8],
    /// The same with its head.
    whole: &'a [u8],
}

impl Packed<'_> {
    /// Fills `record`, which is zeros. What does not fit is left out.
    #[inline(never)]
    fn unpack_into(self, record: &mut [u8]) {
        hot();
        let mut bytes = self.bytes.iter();
        let mut at = 0;
        while let Some(&counts) = bytes.next() {
            let mut count = usize::from(counts >> 4);
            if count == LONG_COUNT {
                count += usize::from(*bytes.next().unwrap_or(&0));
            }
            let mut zeros = usize::from(counts & 0xF);
            if zeros == LONG_COUNT {
                zeros += usize::from(*bytes.next().unwrap_or(&0));
            }
            for _ in 0..count {
                let (Some(place), Some(&byte)) = (record.get_mut(at), bytes.next()) else { return };
                *place = byte;
                at += 1;
            }
            at += zeros;
        }
    }

    /// Fills the start of an item that is zeros, up to the offset `end`, and says whether this is a `T`.
    #[inline(always)]
    pub fn unpack_start<T: Item>(self, item: &mut T, end: usize) -> bool {
        if self.tag == T::TAG {
            self.unpack_into(item.as_mut_bytes().get_mut(..end).unwrap_or_default());
        }
        self.tag == T::TAG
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
        hot();
        let (head, length) = item_lengths(self.rest)?;
        let (whole, rest) = self.rest.split_at_checked(head + length)?;
        self.rest = rest;
        Some(Packed { tag: *whole.first()?, bytes: whole.get(head..)?, whole })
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
