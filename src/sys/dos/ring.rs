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

    pub fn len(&self) -> u8 {
        self.head.load(Acquire).wrapping_sub(self.tail.load(Acquire))
    }

    /// Says whether there was room.
    pub fn push(&self, byte: u8) -> bool {
        let head = self.head.load(Relaxed);
        let room = self.len() != u8::MAX;
        if room {
            self.bytes[usize::from(head)].store(byte, Relaxed);
            self.head.store(head.wrapping_add(1), Release);
        }
        room
    }

    pub fn pop(&self) -> Option<u8> {
        let tail = self.tail.load(Relaxed);
        (self.len() != 0).then(|| {
            let byte = self.bytes[usize::from(tail)].load(Relaxed);
            self.tail.store(tail.wrapping_add(1), Release);
            byte
        })
    }
}
