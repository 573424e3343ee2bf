//! Where a name was last found, so that a returning caller is found with no scan of the index.
//!
//! A hint is only a guess, which is always checked against the row. So hints have no checksum and need no commit. Only a
//! file of players with more than one group has them. After them comes a *memo*, which is as little to be trusted.

use super::game_store::OpenStore;
use super::index::ROWS_PER_GROUP;
use super::table::TableFile;
use crate::door::stop::Stop;
use crate::sys::per_run;
use core::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

const BUCKETS: u32 = 496;
const HINTS_IN_A_BUCKET: usize = 16;
const MEMO_AT: u32 = BUCKETS * size_of::<Bucket>() as u32;
pub const MEMO_BYTES: usize = 1024;
pub const HINT_BYTES: u32 = MEMO_AT + MEMO_BYTES as u32;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Hint {
    /// The high half of a name's hash. The low half chooses the bucket.
    tag: u16,
    /// It is 0 in a hint that is not in use.
    number: u16,
}

type Bucket = [Hint; HINTS_IN_A_BUCKET];

/// The hint that was read last, which spares reading it again when the call ends.
struct LastHint {
    /// A name's hash, and the size of its store's rows.
    key: AtomicU32,
    number: AtomicU16,
}

per_run! {
    fn with_last: LastHint = LastHint { key: AtomicU32::new(0), number: AtomicU16::new(0) };
}

fn tag_of(key: u32) -> u16 {
    (key >> 16) as u16
}

impl TableFile {
    /// The offset of the hint that is `key`'s or would be, and the number that it gives for `key`, or 0.
    #[inline(never)]
    fn find_hint(&mut self, key: u32) -> Result<(u32, u16), Stop> {
        let at = self.hints_offset() + key % BUCKETS * size_of::<Bucket>() as u32;
        let mut bucket = Bucket::new_zeroed();
        self.file.read_at(at, bucket.as_mut_bytes())?;
        let free_or_own = bucket.iter().position(|hint| hint.number == 0 || hint.tag == tag_of(key));
        let place = free_or_own.unwrap_or(tag_of(key).into()) % HINTS_IN_A_BUCKET;
        let number = if bucket[place].tag == tag_of(key) { bucket[place].number } else { 0 };
        Ok((at + (place * size_of::<Hint>()) as u32, number))
    }

    /// The row in which the name with the hash `key` was last found, or 0.
    pub(super) fn hint(&mut self, key: u32) -> Result<u16, Stop> {
        if self.rows() <= ROWS_PER_GROUP {
            return Ok(0);
        }
        let wanted = key ^ u32::from(self.header.row_size);
        let last = with_last(|last| (last.key.load(Relaxed) == wanted).then(|| last.number.load(Relaxed)));
        if let Some(number @ 1..) = last {
            return Ok(number);
        }
        let (_, number) = self.find_hint(key)?;
        with_last(|last| {
            last.key.store(wanted, Relaxed);
            last.number.store(number, Relaxed);
        });
        Ok(number)
    }

    /// Notes that the name with the hash `key` has been found in row `number`.
    #[inline(never)]
    pub(super) fn leave_hint(&mut self, key: u32, number: u16) -> Result<(), Stop> {
        if self.rows() <= ROWS_PER_GROUP {
            return Ok(());
        }
        with_last(|last| last.number.store(0, Relaxed));
        let (at, hinted) = self.find_hint(key)?;
        if hinted == number { Ok(()) } else { self.file.write_at(at, Hint { tag: tag_of(key), number }.as_bytes()) }
    }
}

impl OpenStore<'_> {
    /// Reads what was last left in the memo, or whatever a power cut has made of that. A small store has none, and then
    /// this says so.
    pub fn read_memo(&mut self, memo: &mut [u8; MEMO_BYTES]) -> Result<bool, Stop> {
        let main = &mut self.main;
        if main.rows() <= ROWS_PER_GROUP {
            return Ok(false);
        }
        main.file.read_at(main.hints_offset() + MEMO_AT, memo).map(|()| true)
    }

    /// Leaves a memo in a store that has one.
    pub fn write_memo(&mut self, memo: &[u8; MEMO_BYTES]) -> Result<(), Stop> {
        let main = &mut self.main;
        main.file.write_at(main.hints_offset() + MEMO_AT, memo)
    }
}
