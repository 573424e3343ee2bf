//! Zip's CRC-32, by the table of the crate `crc`. That takes a byte at a time, and a word at a time is twice as fast on a 386.

use crate::sys::hot;
use crc::{CRC_32_ISO_HDLC, Crc};

/// It takes 1 KB of the data group. Without one, checks are most of the time that a move or an import takes.
static TABLE: [u32; 256] = Crc::<u32>::new(&CRC_32_ISO_HDLC).table()[0];

/// The CRC of the bytes so far.
#[derive(Clone)]
pub struct Digest(u32);

impl Digest {
    pub fn new() -> Self {
        Self(!0)
    }

    #[inline(never)]
    pub fn update(&mut self, bytes: &[u8]) {
        hot();
        let step = |sum: u32| TABLE[usize::from(sum as u8)] ^ sum >> 8;
        let (words, rest) = bytes.as_chunks();
        let mut sum = self.0;
        for &word in words {
            sum = step(step(step(step(sum ^ u32::from_le_bytes(word)))));
        }
        for &byte in rest {
            sum = step(sum ^ u32::from(byte));
        }
        self.0 = sum;
    }

    pub fn finalize(self) -> u32 {
        !self.0
    }
}

#[inline(never)]
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut digest = Digest::new();
    digest.update(bytes);
    digest.finalize()
}

#[cfg(test)]
#[test]
fn it_is_the_crates_crc_at_any_length_and_in_any_pieces() {
    let bytes: [u8; 40] = core::array::from_fn(|place| (place * 73 + 5) as u8);
    for length in 0..bytes.len() {
        let mut digest = Digest::new();
        bytes[..length].chunks(7).for_each(|piece| digest.update(piece));
        let expected = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes[..length]);
        assert_eq!([digest.finalize(), checksum(&bytes[..length])], [expected; 2]);
    }
}
