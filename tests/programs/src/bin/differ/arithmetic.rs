//! Integers of every width, at their edges, where a narrowed instruction would show.

use core::hint::black_box;

const EDGES: [u128; 9] = [0, 1, 0x7F, 0x80, 0xFFFF, 0x1_0000, 0x8000_0000, 0x1234_5678_9ABC_DEF0_0FED, u128::MAX];

macro_rules! exercise {
    ($($type:ty),*) => {$({
        #[inline(never)]
        fn results(a: $type, b: $type) -> [$type; 14] {
            [
                a.wrapping_add(b),
                a.saturating_sub(b),
                a.checked_mul(b).unwrap_or(3),
                a.checked_div(b).unwrap_or(5),
                a.checked_rem(b).unwrap_or(7),
                a.wrapping_shl(b as u32),
                a.wrapping_shr(b as u32),
                a.rotate_right(b as u32),
                a.swap_bytes(),
                a.max(b),
                a.trailing_zeros() as $type,
                a.leading_zeros() as $type,
                a & 0x55 | b ^ 0x70,
                <$type>::from(a < b) + <$type>::from(a == 100),
            ]
        }
        let pairs = EDGES.iter().flat_map(|&a| EDGES.iter().map(move |&b| (a as $type, b as $type)));
        let all = pairs.flat_map(|(a, b)| results(black_box(a), black_box(b)));
        say!("{} {}", stringify!($type), all.fold(0, |sum: $type, it| sum.wrapping_mul(31).wrapping_add(it)));
    })*};
}

#[inline(never)]
pub fn run() {
    exercise!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);
}
