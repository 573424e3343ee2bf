//! What has been read from a file, kept in spare memory so that reading it again costs no seek.

use doorjamb::prelude::files::File;
use doorjamb::prelude::screen::hot;
use doorjamb::prelude::{SpareMemory, Stop, record};
use zerocopy::IntoBytes;

const CHAINS: usize = 16;
/// The position of no entry.
const NOWHERE: u32 = 0;

record! {
    /// What comes before an entry's bytes.
    struct Label {
        key: u32,
        /// The position of the next older entry of its chain.
        older: u32,
        length: u16,
    }
}

/// A ring of entries, in which the oldest give way. One that is asked for when it is half way out is put in again.
/// With no memory it keeps nothing.
#[derive(Default)]
pub struct Cache {
    memory: SpareMemory,
    /// The position after the newest entry. Positions only grow, and their remainders are offsets in the memory.
    end: u32,
    /// The position of the newest entry of each chain.
    newest: [u32; CHAINS],
    /// What its entries are of.
    edition: u32,
}

fn chain_of(key: u32) -> usize {
    const MIXER: u32 = 0x9E37_79B1;
    (key.wrapping_mul(MIXER) >> (u32::BITS - CHAINS.ilog2())) as usize
}

impl Cache {
    #[inline(never)]
    pub fn new(memory: SpareMemory) -> Self {
        Self { end: memory.size() as u32, memory, newest: [NOWHERE; _], edition: 0 }
    }

    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// Forgets everything, unless it is of this `edition` of the file.
    #[inline(never)]
    pub fn follow(&mut self, edition: u32) {
        if core::mem::replace(&mut self.edition, edition) != edition {
            self.newest = [NOWHERE; _];
        }
    }

    /// Copies the entry of `key` to the start of `bytes`, and says whether there was one.
    #[inline(never)]
    pub fn get(&mut self, key: u32, bytes: &mut [u8]) -> bool {
        hot();
        let size = self.memory.size() as u32;
        let mut label = Label::zeros();
        let mut position = self.newest[chain_of(key)];
        while position != NOWHERE && self.end - position <= size {
            let at = (position % size) as usize;
            self.memory.read(at, label.as_mut_bytes());
            if label.key == key
                && let Some(entry) = bytes.get_mut(..label.length.into())
            {
                self.memory.read(at + size_of::<Label>(), entry);
                if self.end - position > size / 2 {
                    self.put(key, entry);
                }
                return true;
            }
            position = label.older;
        }
        false
    }

    #[inline(never)]
    pub fn put(&mut self, key: u32, entry: &[u8]) {
        let size = self.memory.size() as u32;
        let needed = (size_of::<Label>() + entry.len()) as u32;
        if needed > size / 2 {
            return;
        }
        let left = size - self.end % size;
        if needed > left {
            self.end += left;
        }
        let at = (self.end % size) as usize;
        let older = core::mem::replace(&mut self.newest[chain_of(key)], self.end);
        self.memory.write(at, Label { key, older, length: entry.len() as u16 }.as_bytes());
        self.memory.write(at + size_of::<Label>(), entry);
        self.end += needed;
    }

    /// As [`File::read_at`], for a file that is always read in the same pieces.
    #[inline(never)]
    pub fn read_at(&mut self, file: &mut File, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        if !self.get(at, bytes) {
            file.read_at(at, bytes)?;
            self.put(at, bytes);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use doorjamb::prelude::Random;

    #[test]
    fn it_gives_back_what_was_put_and_keeps_what_is_used_often() {
        const OFTEN: u32 = 300;
        let entry_of = |key: u32| std::vec![key as u8; key as usize % 256];
        for size in [0, 7, 100, 1500, 9999] {
            let cache = &mut Cache::new(SpareMemory::take().split_off(size));
            let random = &mut Random::new(1);
            cache.put(OFTEN, &entry_of(OFTEN));
            for _ in 0..2000 {
                for key in [random.below(600), OFTEN] {
                    let mut found = std::vec![0xAA; entry_of(key).len()];
                    if cache.get(key, &mut found) {
                        assert_eq!(found, entry_of(key));
                    } else {
                        assert!(key != OFTEN || size < 1500, "in {size} bytes");
                        cache.put(key, &entry_of(key));
                    }
                }
            }
            cache.follow(1);
            assert!(!cache.get(OFTEN, &mut [0; 256]));
        }
    }
}
