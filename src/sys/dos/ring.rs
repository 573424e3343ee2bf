//! A queue of bytes between an interrupt handler and the program.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// 255 bytes, with one writer and one reader. That is 22 ms at 115,200 bps, and one second at 2400.
pub struct Ring {
    bytes: [AtomicU8; 256],
    head: AtomicU8,
    tail: AtomicU8,
}

impl Ring {
    pub const fn new() -> Self {
        Self { bytes: [const { AtomicU8::new(0) }; 256], head: AtomicU8::new(0), tail: AtomicU8::new(0) }
    }

    #[inline(always)]
    pub fn len(&self) -> u8 {
        self.head.load(Acquire).wrapping_sub(self.tail.load(Acquire))
    }

    /// Adds as many of `bytes` as there is room for, and says how many.
    #[inline(never)]
    pub fn push(&self, bytes: &[u8]) -> usize {
        let mut head = self.head.load(Relaxed);
        let count = bytes.len().min(usize::from(u8::MAX - self.len()));
        for &byte in bytes.get(..count).unwrap_or_default() {
            self.bytes[usize::from(head)].store(byte, Relaxed);
            head = head.wrapping_add(1);
        }
        self.head.store(head, Release);
        count
    }

    /// Gives `each` up to `most` bytes, and says how many.
    #[inline(always)]
    pub fn pop(&self, most: u8, mut each: impl FnMut(u8)) -> u8 {
        let mut tail = self.tail.load(Relaxed);
        let count = self.len().min(most);
        let end = tail.wrapping_add(count);
        while tail != end {
            each(self.bytes[usize::from(tail)].load(Relaxed));
            tail = tail.wrapping_add(1);
        }
        self.tail.store(end, Release);
        count
    }
}
