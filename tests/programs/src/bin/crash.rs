//! A door with a bug: it panics at the first key.
#![cfg_attr(not(feature = "std"), no_std)]

use doorjamb::prelude::*;

struct Crash;

impl Game for Crash {
    const TITLE: Text = text!("Crash");

    fn prepare(_: &mut Options) -> Result<Self, Stop> {
        Ok(Self)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        door.pause()?;
        panic!("a bug");
    }
}

fn main() {
    run::<Crash>()
}
