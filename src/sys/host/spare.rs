//! Spare memory, where there is a heap.
extern crate std;

use std::vec::Vec;

/// As much as a DOS program can get.
const SIZE: usize = 32 * 1024;

#[derive(Default)]
pub struct Block(Vec<u8>);

impl Block {
    pub fn take() -> Self {
        Self(std::vec![0; SIZE])
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn split_off(&mut self, at: usize) -> Self {
        Self(self.0.split_off(at))
    }

    pub fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0[at..][..bytes.len()]);
    }

    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        self.0[at..][..bytes.len()].copy_from_slice(bytes);
    }
}
