//! Enters overlays in every way that there is, and prints what they give.
#![no_std]

use core::hint::black_box;
use doorjamb::prelude::*;

struct Out;

impl Sink for Out {
    fn put(&mut self, byte: u8) {
        print(&[byte]);
    }
}

const fn noise<const N: usize>(seed: u8) -> [u8; N] {
    let mut bytes = [seed; N];
    let mut at = 1;
    while at < N {
        bytes[at] = bytes[at - 1].wrapping_mul(29).wrapping_add((at / 7) as u8);
        at += 1;
    }
    bytes
}

/// Sums a far table of its own, which makes an overlay large enough to be one.
macro_rules! ballast {
    ($size:literal, $seed:literal) => {
        black_box(far!([u8; $size] = noise($seed))).iter().map(i32::from).sum::<i32>()
    };
}

/// Several overlays call this, and nothing resident does.
#[inline(never)]
fn shared(number: i32) -> i32 {
    black_box(number) % 1009
}

/// Its arms are reached through a table in the data group.
#[inline(never)]
fn choose(way: u8, number: i32) -> i32 {
    match way {
        0 => number + black_box(3),
        1 => number * black_box(5),
        2 => number ^ black_box(77),
        3 => number - black_box(900),
        4 => number / black_box(7),
        5 => number << black_box(2),
        6 => number | black_box(0x55),
        _ => 0,
    }
}

fn first(a: i32, b: i32, c: i32, d: i32) -> i32 {
    cold(move || (0..8).map(|way| choose(black_box(way), a - b * c + d)).sum::<i32>() + shared(ballast!(3000, 1)))
}

/// It is longer than one read of the EXE.
fn second() -> i32 {
    cold(|| shared(ballast!(60_000, 2)))
}

/// Is entered from the top, from another overlay, and through a pointer.
fn inner() -> i32 {
    cold(|| ballast!(2000, 3))
}

/// Its own text and table must still be there when the others have run.
fn outer(callback: &dyn Fn() -> i32) {
    cold(|| {
        let nested = inner() + tepid(|| ballast!(2500, 4)) + callback();
        say!(&mut Out, "Nested {}, and then {}\n", nested, ballast!(1500, 5));
    });
}

/// Is loaded over `host`, whose code and text must be back when it returns.
fn guest(greeting: Text) -> i32 {
    very_cold(|| {
        say!(&mut Out, "{}, {}\n", greeting, inner());
        shared(ballast!(4000, 7))
    })
}

fn host() {
    cold(|| {
        let before = shared(ballast!(3500, 8));
        let during = guest(text!("From the host's own text"));
        say!(&mut Out, "Back in the host: {} {} {}\n", before, during, shared(ballast!(900, 9)));
    });
}

/// Goes far deeper than any other overlay, over the pieces that lie in the stack when memory is short.
fn dig() -> [i32; 5] {
    very_cold(|| {
        let filled = black_box([0xCC_u8; 12_000]);
        [filled.iter().map(|&byte| i32::from(byte)).sum(), 1, 2, 3, ballast!(700, 10)]
    })
}

/// Its code and table must be back after the stack has been over them.
fn undermined() {
    cold(|| {
        for _ in 0..2 {
            let before = ballast!(5000, 11);
            let dug = dig();
            say!(&mut Out, "Dug {} {}, between {} and {}\n", dug[0], dug[4], before, shared(ballast!(1100, 12)));
        }
    });
}

struct Greeter(Text);

trait Greet {
    fn greet(&self, out: &mut dyn Sink);
}

impl Greet for Greeter {
    fn greet(&self, out: &mut dyn Sink) {
        say!(out, "A trait object says {}\n", self.0);
    }
}

/// Addresses that outlive the overlay that took them.
struct Escaped {
    text: Text,
    table: Far<[u8; 1200]>,
    nested: Far<[Text; 2]>,
    function: fn(i32) -> i32,
    object: &'static dyn Greet,
}

fn escape() -> Escaped {
    static GREETER: Greeter = Greeter(text!("hello"));
    cold(|| {
        black_box(Escaped {
            text: text!("This text has left its overlay"),
            table: far!([u8; 1200] = noise(6)),
            nested: far!([Text; 2] = [text!("one"), text!("two")]),
            function: |number| number * 3,
            object: &GREETER,
        })
    })
}

fn main() {
    for round in 1..=3 {
        say!(&mut Out, "Round {}: {} {}\n", round, first(round, black_box(20), black_box(3), black_box(4)), second());
    }
    outer(black_box(&inner));
    host();
    undermined();
    let escaped = escape();
    say!(&mut Out, "Over it: {} {}\n", second(), inner());
    let last = escaped.table.get(1199).unwrap_or(0);
    let two = escaped.nested.read()[1];
    say!(&mut Out, "{}: {} {} {}\n", escaped.text, last, two, (escaped.function)(14));
    escaped.object.greet(&mut Out);
    say!(&mut Out, "The end.\n");
}
