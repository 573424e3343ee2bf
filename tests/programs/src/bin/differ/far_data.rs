//! More far constants than one segment holds, with pointers in them to code and to one another.

use core::hint::black_box;
use doorjamb::prelude::{Far, Text, far, print, text};

#[derive(Clone, Copy)]
struct Rule {
    name: Text,
    start: u16,
    apply: fn(u16) -> u16,
}

const RULES: Far<[Rule; 3]> = far!(
    [Rule; 3] = [
        Rule { name: text!("double "), start: 5, apply: |it| it * 2 },
        Rule { name: text!("next "), start: 30, apply: |it| it + 1 },
        Rule { name: text!("double "), start: 0x1234, apply: u16::swap_bytes },
    ]
);

const LENGTH: usize = 9000;

const fn table(seed: u32) -> [u32; LENGTH] {
    let mut table = [0; LENGTH];
    let mut index = 0;
    while index < LENGTH {
        table[index] = (index as u32 + seed).wrapping_mul(2_654_435_761);
        index += 1;
    }
    table
}

const FIRST: Far<[u32; LENGTH]> = far!([u32; LENGTH] = table(1));
const SECOND: Far<[u32; LENGTH]> = far!([u32; LENGTH] = table(2));

#[inline(never)]
pub fn run() {
    for rule in black_box(RULES).iter() {
        rule.name.for_each(|byte| print(&[byte]));
        say!("{}", (rule.apply)(rule.start));
    }
    for table in black_box([FIRST, SECOND]) {
        say!("{}", table.iter().fold(0_u32, |sum, it| sum.rotate_left(1) ^ it));
    }
    // The compiler folds the subtraction into the table's address, which then lies before its segment.
    say!("{:?} {:?}", FIRST.get(black_box(5000) - 4000), SECOND.get(black_box(LENGTH)));
}
