//! Goes down through every kind of call, and prints the address of a local at the bottom.
#![no_std]

use core::hint::black_box;
use doorjamb::prelude::*;

trait Layer {
    fn descend(&self, a: u32, b: u32, c: u64, next: &mut dyn FnMut(u32) -> usize) -> usize;
}

struct Thick;
struct Thin;

impl Layer for Thick {
    fn descend(&self, a: u32, b: u32, c: u64, next: &mut dyn FnMut(u32) -> usize) -> usize {
        let ballast = black_box([a as u8; 700]);
        black_box(next(u32::from(ballast[0]) + b + c as u32))
    }
}

impl Layer for Thin {
    fn descend(&self, a: u32, _: u32, _: u64, _: &mut dyn FnMut(u32) -> usize) -> usize {
        a as usize
    }
}

#[inline(never)]
fn bottom(a: u32, b: u32, c: u32, d: u32, e: u32) -> usize {
    let local = [(a ^ b ^ c ^ d ^ e) as u8; 300];
    black_box(&local).as_ptr() as usize
}

#[inline(never)]
fn push_arguments(seed: u32) -> usize {
    black_box(bottom(seed, black_box(1), black_box(2), black_box(3), black_box(4)))
}

#[inline(never)]
fn tail_call(seed: u32) -> usize {
    push_arguments(seed + 1)
}

/// Its address is taken, but no call has its signature, so its frame must not count.
fn never_called(seed: u8) -> u8 {
    black_box([seed; 5000])[9]
}

fn main() {
    black_box(never_called as fn(u8) -> u8);
    let layers: [&dyn Layer; 2] = black_box([&Thick, &Thin]);
    let address = layers[0].descend(1, 2, 3, &mut |seed| black_box(black_box(tail_call as fn(u32) -> usize)(seed)));
    for place in [10_000, 1000, 100, 10, 1] {
        print(&[b'0' + (address / place % 10) as u8]);
    }
}
