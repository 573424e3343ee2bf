//! Callers who hear the game.

use super::*;
use doorjamb_sim::{assert_fit_for_speech, heard};

/// Types a key, and gives the text that it brings.
fn press(call: &mut Native, key: char) -> String {
    let before = call.bytes.len();
    call.send([key as u8]).settle();
    call.wait_deaf("a prompt", |call| {
        call.listen();
        !listener::is_unfinished(&call.bytes)
    });
    heard(&call.settle().bytes[before..])
}

#[test]
fn a_listener_finishes_each_game_from_the_stream_alone() {
    for (door, setting) in [(&cover11::DOOR, "TOURNAMENT=YES"), (&guppies::DOOR, "TOURNAMENT=YES"), (&breed::DOOR, "")]
    {
        let folder = Folder::for_ada(Wiring::Socket);
        folder.write(door.config.0, format!("{}{setting}", door.config.1));
        let command = format!("{} {} --reader", door.name, folder.path("DOOR32.SYS").display());
        let call = &mut folder.call(Wiring::Socket, &command);
        call.wait_for("Your choice").settle();
        if door.name == breed::DOOR.name {
            listener::play_breed(|key| press(call, key));
        } else {
            listener::play_cards(door, |key| press(call, key));
        }
        call.send("q").ends(0);
        assert_fit_for_speech(&call.bytes);
    }
}
