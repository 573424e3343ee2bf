//! Pig, a whole door: roll as often as you dare, but a one loses the pot. `cargo dos play pig` runs it.
#![no_std]

use doorjamb::prelude::*;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// What is saved beside each player's name and score.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Pot(u16);

impl Record for Pot {
    const KIND: [u8; 8] = *b"PIG     ";
    const VERSION: u16 = 1;
}

struct Pig;

impl Game for Pig {
    const TITLE: Text = text!("Pig");
    const FILES: &[&[u8]] = &[b"PIG.DAT"];

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        options.take_drop_file().map(|()| Self)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        let (name, mut dice) = (door.caller().name, Random::fresh());
        say!(door, "~1~LHello, {}!~7 ~PR~7 rolls, ~PB~7 banks the pot, and ~PQ~7 quits.\n", &name);
        while let key @ (b'R' | b'B') = door.choose_from(b"RBQ", b'R')? {
            let roll = 1 + dice.below(6) as u16;
            // Saved before it is shown, so hanging up on a one saves nobody.
            let me = door.update(b"PIG.DAT", |me: &mut Player<Pot>| match key {
                b'B' => (me.score, me.data.0) = (me.score.max(me.data.0.into()), 0),
                _ => me.data.0 = if roll == 1 { 0 } else { me.data.0 + roll },
            })?;
            if key == b'R' {
                say!(door, "You roll a ~P{}~7. ", roll);
            }
            say!(door, "The pot is ~L{}~7, and the best that you have banked is ~K{}~7.", me.data.0, me.score as i32);
        }
        say!(door, "\n~OThe boldest pigs\n");
        for player in door.leaders::<Pot, 5>(b"PIG.DAT")? {
            say!(door, "~7{-40} ~K{5}\n", &player.name, player.score as i32);
        }
        Ok(())
    }
}

fn main() {
    run::<Pig>()
}
