//! Spare memory, which is the top of the program's block.

use super::memory::{Global, copy_far};
use core::arch::asm;

/// Spare memory has this part of what lies beyond the least memory, and overlays have the rest.
const SHARE: u16 = 6;
/// So many paragraphs go to it before overlays get any.
const FIRST_PARAGRAPHS: u16 = 0x100;

/// The segment at which it begins, and its paragraphs.
static UNTAKEN: Global<(u16, u16)> = Global::new((0, 0));

/// Sets aside up to `wanted` of the `surplus` paragraphs that end at the segment `end`, and says how many.
#[inline(always)]
pub fn set_aside(wanted: u16, surplus: u16, end: u16) -> u16 {
    let paragraphs = (surplus / SHARE).max(FIRST_PARAGRAPHS).min(surplus).min(wanted);
    UNTAKEN.set((end - paragraphs, paragraphs));
    paragraphs
}

/// Bytes within one segment, which nothing else uses.
#[derive(Default)]
pub struct Block {
    /// The `segment:offset` of the first.
    address: usize,
    size: usize,
}

impl Block {
    /// The linker asks for spare memory in a program that has this section.
    #[inline(never)]
    #[unsafe(link_section = ".text.spare_memory")]
    pub fn take() -> Self {
        let (segment, paragraphs) = UNTAKEN.take();
        Self { address: usize::from(segment) << 16, size: usize::from(paragraphs) * 16 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn split_off(&mut self, at: usize) -> Self {
        let size = self.size.saturating_sub(at);
        self.size -= size;
        Self { address: self.address + self.size, size }
    }

    fn address_of(&self, at: usize, count: usize) -> usize {
        assert!(at <= self.size && count <= self.size - at);
        self.address + at
    }

    pub fn read(&self, at: usize, bytes: &mut [u8]) {
        let from = core::ptr::without_provenance(self.address_of(at, bytes.len()));
        // SAFETY: the source is within the block, and the slice is in the data group.
        unsafe { copy_far(from, bytes.as_mut_ptr(), bytes.len()) }
    }

    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        let to = self.address_of(at, bytes.len());
        // SAFETY: it writes within the block. ESI cannot be an operand.
        unsafe {
            asm!("xchg %ax, %si", "pushw %es", "push %edi", "popw %di", "popw %es", "rep movsb", "popw %es", "mov %ax, %si",
                inout("eax") bytes.as_ptr() => _, inout("edi") to => _, inout("ecx") bytes.len() => _, options(att_syntax));
        }
    }
}
