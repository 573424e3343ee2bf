//! A door that needs an overlay at the first key, while it holds the lock.
#![cfg_attr(not(feature = "std"), no_std)]

use doorjamb::prelude::*;

struct Stranded;

impl Game for Stranded {
    const TITLE: Text = text!("Stranded");

    fn prepare(_: &mut Options) -> Result<Self, Stop> {
        Ok(Self)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        let _lock = Lock::take(1)?;
        door.pause()?;
        let sum = very_cold(|| core::hint::black_box(far!([u8; 2000] = [1; 2000])).iter().map(i32::from).sum::<i32>());
        say!(door, "The sum is {}.\n", sum);
        Ok(())
    }
}

fn main() {
    run::<Stranded>()
}
