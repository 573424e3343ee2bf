//! `cargo dos pictures`: the README's pictures, from calls to the real EXEs.

use doorjamb_dosbox::Screen;
use xtask::board::{Board, Door, Seat, breed, cover11, guppies, rancho};

/// The screen after `moves` moves of the game that `choice` begins, or the last on which it is still in hand.
fn in_play(door: &'static Door, choice: &str, moves: usize) -> Screen {
    let call = &mut Board::new(door).call();
    let mut screen = door.begin(call, choice);
    for _ in 0..moves {
        let next = call.enter(&(door.next_move)(&screen).expect("a game is in hand"));
        if (door.next_move)(&next).is_none() {
            break;
        }
        screen = next;
    }
    screen
}

pub fn pictures() -> anyhow::Result<()> {
    for (door, screen) in [
        ("cover11", in_play(&cover11::DOOR, "p", 2)),
        ("slguppy", in_play(&guppies::DOOR, "p", 4)),
        ("rancho", Board::new(&rancho::DOOR).call().wait_for("Press a key").look()),
        ("breed", in_play(&breed::DOOR, breed::FIRST_COLONY, 5)),
    ] {
        let path = format!("docs/pictures/{door}.png");
        screen.save_png(xtask::kit().join(&path));
        println!("{path}");
    }
    Ok(())
}
