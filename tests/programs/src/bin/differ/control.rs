//! Every way of getting from one function to another.

use core::hint::black_box;

#[derive(Debug)]
struct Extent {
    area: u64,
    sides: [u16; 5],
}

trait Shape {
    /// The result is returned through a pointer that the callee pops.
    fn extent(&self, scale: u16) -> Extent;
    fn each_side(&self, visit: &mut dyn FnMut(u16));
}

struct Square(u16);
struct Wedge(u16, u16);

impl Shape for Square {
    fn extent(&self, scale: u16) -> Extent {
        Extent { area: u64::from(self.0 * scale).pow(2), sides: [self.0, self.0, self.0, self.0, 0] }
    }

    fn each_side(&self, visit: &mut dyn FnMut(u16)) {
        (0..4).for_each(|_| visit(self.0));
    }
}

impl Shape for Wedge {
    fn extent(&self, scale: u16) -> Extent {
        Extent { area: u64::from(self.0) * u64::from(self.1) * u64::from(scale) / 2, sides: [self.0, self.1, 1, 0, 0] }
    }

    fn each_side(&self, visit: &mut dyn FnMut(u16)) {
        visit(self.0);
        visit(self.1);
    }
}

#[inline(never)]
pub fn trait_objects() {
    let shapes: [&dyn Shape; 2] = black_box([&Square(300), &Wedge(77, 60_000)]);
    for shape in shapes {
        shape.each_side(&mut |side| {
            let Extent { area, sides } = shape.extent(side % 100);
            say!("{side} {area} {sides:?}");
        });
    }
}

#[inline(never)]
fn switch(case: u8, value: u32) -> u32 {
    match case {
        0 => value.wrapping_mul(3),
        1 => value ^ 0x5555,
        2 => value.rotate_left(7),
        3 => value / 7,
        4 => value.count_ones(),
        5 => value.swap_bytes(),
        6 => value.leading_zeros(),
        7 => value.isqrt(),
        8 => (value | 1 << 20).trailing_zeros(),
        _ => stir(value),
    }
}

#[inline(never)]
fn stir(value: u32) -> u32 {
    (value ^ value >> 15).wrapping_mul(0x2C1B_3C6D)
}

#[inline(never)]
fn fold(value: u32) -> u32 {
    value.reverse_bits() ^ value >> 3
}

/// Conditional tail calls.
#[inline(never)]
fn either(value: u32) -> u32 {
    if value & 4 == 0 { stir(value) } else { fold(value) }
}

/// A tail call through a register.
#[inline(never)]
fn apply(value: u32, function: fn(u32) -> u32) -> u32 {
    function(value)
}

/// A tail call through a table.
#[inline(never)]
fn dispatch(value: u32) -> u32 {
    static TABLE: [fn(u32) -> u32; 4] = [stir, fold, either, u32::swap_bytes];
    TABLE[value as usize % 4](value)
}

#[inline(never)]
pub fn tables_and_tail_calls() {
    let mut value = 12_345_u32;
    let mut values = [0; 60];
    for (index, slot) in (0..).zip(&mut values) {
        value = value.wrapping_add(switch(black_box(index % 10), value));
        value = apply(either(value), black_box(dispatch));
        *slot = value;
    }
    values.copy_within(0..45, black_box(9));
    values.copy_within(20.., black_box(17));
    say!("{values:x?}");
}
