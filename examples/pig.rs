//! Pig, a whole door: roll as often as you dare, but a one loses the pot. `cargo dos play pig` runs it.
#![no_std]

use doorjamb::prelude::*;

record! {
    #[record(b"PIG     ", 1)]
    /// What is saved beside each player's name and score.
    struct Pot {
        points: u16,
    }
}

static SAVES: StoreFile<Pot> = StoreFile::new(b"PIG.DAT");

struct Pig;

impl DoorGame for Pig {
    const PROGRAM: Program<Self> =
        Program::new(text!("Pig"), |options| options.take_drop_file().map(|()| Self)).store(&SAVES);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        let mut dice = Random::fresh();
        say!(door, "~1~LHello, {}!~7 ~PR~7 rolls, ~PB~7 banks the pot, and ~PQ~7 quits.\n", &door.caller().name);
        while let key @ (b'R' | b'B') = door.choose_from(b"RBQ", b'R')? {
            let roll = 1 + dice.below(6) as u16;
            // Saved before it is shown, so hanging up on a one saves nobody.
            let me = SAVES.update(door, |me| {
                if key == b'B' {
                    me.score = me.score.max(me.data.points.into());
                }
                me.data.points = if key == b'B' || roll == 1 { 0 } else { me.data.points + roll };
            })?;
            if key == b'R' {
                say!(door, "You roll a ~P{}~7. ", roll);
            }
            say!(door, "The pot is ~L{}~7, and the best that you have banked is ~K{}~7.", me.data.points, me.score);
        }
        say!(door, "\n~OThe boldest pigs\n");
        for player in SAVES.leaders::<5>(door.caller())? {
            say!(door, "~7{-40} ~K{5}\n", &player.name, player.score);
        }
        Ok(())
    }
}

fn main() {
    launch::<Pig>()
}
