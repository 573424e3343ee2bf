//! Memory outside the data group, for a door to keep things in.

use super::machine::spare::Block;

/// Memory that the program can do without, in which it may keep what would otherwise be read again.
///
/// A DOS program that uses it gets up to 32 KB of what the machine has beyond the program's least memory, as
/// `docs/linker.md` tells. That may be nothing. Elsewhere there are always 32 KB. What it holds at first is not known.
#[derive(Default)]
pub struct SpareMemory(Block);

impl SpareMemory {
    /// All that there is. On DOS a second call gives none.
    pub fn take() -> Self {
        Self(Block::take())
    }

    /// How many bytes it has.
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// Gives up its last `bytes`, or as many as it has.
    #[inline(never)]
    pub fn split_off(&mut self, bytes: usize) -> Self {
        Self(self.0.split_off(self.size().saturating_sub(bytes)))
    }

    /// Fills `bytes` from the offset `at`. It panics if they go past the end.
    #[inline(never)]
    pub fn read(&self, at: usize, bytes: &mut [u8]) {
        self.0.read(at, bytes);
    }

    /// Stores `bytes` at the offset `at`. It panics if they go past the end.
    #[inline(never)]
    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        self.0.write(at, bytes);
    }
}
