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
    const PROGRAM: Program<Self> = Program::new(text!("Pig"), |options| options.take_drop_file().map(|()| Self))
        .store(&SAVES)
        .screens(&[b"RULES.ANS"]);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        let mut dice = Random::fresh();
        say!(door, "~1~LHello, {}!~7\n", &door.caller().name);
        loop {
            say!(door, "\n~PR~7 rolls, ~PB~7 banks the pot, ~PI~7 gives instructions, and ~PQ~7 quits.");
            // A move is saved before it is shown, so hanging up on a one saves nobody.
            match door.choose_from(b"RBIQ", b'R')? {
                b'R' => {
                    let roll = 1 + dice.below(6) as u16;
                    let me = SAVES.update(door, |me| {
                        me.data.points = if roll == 1 { 0 } else { me.data.points + roll };
                    })?;
                    say!(door, "You roll a ~P{}~7. The pot is ~L{}~7.\n", roll, me.data.points);
                }
                b'B' => {
                    let me = SAVES.update(door, |me| {
                        me.score = me.score.max(me.data.points.into());
                        me.data.points = 0;
                    })?;
                    say!(door, "The best that you have banked is ~K{}~7.\n", me.score);
                }
                b'I' => door.read_page(b"RULES.ANS")?,
                _ => break,
            }
        }
        say!(door, "\n~OThe boldest pigs\n");
        for player in SAVES.leaders::<5>(door.caller())? {
            say!(door, "~7{-40} ~K{5}\n", &player.name, player.score);
        }
        Ok(())
    }
}

fn main() {
    include_assets!("$CARGO_MANIFEST_DIR/assets/pig");
    launch::<Pig>()
}

#[cfg(test)]
mod tests {
    use doorjamb_sim::{self as sim, Drive};

    #[test]
    fn a_caller_who_has_played_is_among_the_leaders() {
        sim::boot(&Drive::with_assets("pig"), "/NAME=Ada_Quill");
        sim::type_keys(&["r", "b", "q"]);
        assert_eq!(sim::call::<super::Pig>(), Ok(()));
        let screen = sim::screen();
        let (heading, _) = screen.find("The boldest pigs").unwrap();
        assert!(screen.row(heading + 1).starts_with("Ada Quill"), "{screen:?}");
    }
}
