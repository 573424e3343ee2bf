//! A generator that is saved with the game.

use crate::door::name::Name;
use crate::sys;
use oorandom::Rand32;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// A seeded generator (PCG32) in eight bytes. The same seed gives the same numbers on DOS and on the host.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Random(u64);

impl Random {
    /// A generator for `seed`. Seeds that are close give numbers that are not.
    #[inline(never)]
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed).state().0)
    }

    /// A generator that differs from call to call.
    pub fn fresh() -> Self {
        Self::new(sys::entropy().into())
    }

    /// A generator to be saved with a new player. Two who join in the same tick of the clock get different ones.
    pub fn for_player(name: &Name) -> Self {
        Self::new(u64::from(sys::entropy()) << 32 | u64::from(name.hash()))
    }

    /// A number from 0 up to, and not including, `limit`. Each is as likely as another.
    #[inline(never)]
    pub fn below(&mut self, limit: u32) -> u32 {
        let mut generator = Rand32::from_state((self.0, Rand32::DEFAULT_INC << 1 | 1));
        let number = generator.rand_range(0..limit);
        self.0 = generator.state().0;
        number
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
