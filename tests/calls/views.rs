//! Speech and 40 columns, over the serial line.

use crate::common::*;
use doorjamb_sim::{assert_fit_for_speech, assert_fits, heard};

/// Presses Enter until a game is over, and leaves.
fn finish_a_game(call: &mut Call) {
    assert!((0..45).any(|_| heard(&call.press("\r")).contains("Game over")), "{}", heard(call.bytes()));
    call.press("q");
    ends(call.send("q"), 0);
}

#[test]
fn speech_is_asked_for_once_and_then_is_all_that_is_sent() {
    for door in DOORS {
        let board = Board::new(door);
        let call = &mut board.call();
        call.wait_for("Press a key").settle();
        assert!(call.bytes().starts_with(b"Screen reader? Press Ctrl-E.\r\n\x1b"));
        assert!(call.screen().row(23).ends_with("Ctrl-E: speech"));
        assert!(heard(&call.press("\x05")).contains("Welcome, Ada Quill."));
        ends(call.hang_up(), 1);

        let call = &mut board.configure("TOURNAMENT=YES").call();
        call.wait_for("Your choice").settle();
        listener::play_cards(door, |key| heard(&call.press(key.to_string())));
        ends(call.send("q"), 0);
        assert_fit_for_speech(call.bytes());
        let text = heard(call.bytes());
        assert!(text.starts_with("Speech is on.") && text.contains(" of spades"), "{text}");
    }
}

#[test]
fn forty_columns_have_a_game_that_fits() {
    for door in DOORS {
        let board = Board::new(door);
        let call = &mut board.machine().call(&format!("{} /COLUMNS=40", door.command));
        call.wait_for("Your choice").settle();
        assert!(call.press("i").ends_with(b"[More] "));
        assert!(heard(&call.press(" ")).contains("affiliated"));
        call.press(" ");
        finish_a_game(call);
        assert_fits(call.bytes(), 40);
    }
}
