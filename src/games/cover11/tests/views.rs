//! Callers who hear the game, or have a small screen.

use super::*;
use doorjamb::prelude::cards::Card;
use std::cell::RefCell;
use std::rc::Rc;
use xtask::board::cover11::CardListener;
use xtask::board::listener::Listener;

#[test]
fn a_listener_finishes_both_games_from_what_is_said() {
    for (day, choice) in (1..=20).zip(["P", "T"].into_iter().cycle()) {
        let drive = door(1, 1);
        sim::set_date(1994, 3, day);
        sim::boot(&drive, "/NAME=Ada /READER");
        let listener = Rc::new(RefCell::new(CardListener::default()));
        let ear = listener.clone();
        let mut bytes_heard = 0;
        sim::set_caller(move |terminal| {
            let is_first = bytes_heard == 0;
            let text = sim::heard(&terminal.bytes()[bytes_heard..]);
            bytes_heard = terminal.bytes().len();
            Reply::keys(if is_first { choice.into() } else { ear.borrow_mut().answer(&text).unwrap_or("Q".into()) })
        });
        assert_eq!(call::<Cover11>(), Ok(()));
        sim::assert_fit_for_speech(&sim::sent());
        let text = sim::heard(&sim::sent());
        let hand = match choice {
            "P" => stored(&SCORES, "Ada").data.game.hand,
            _ => stored(&TOURNAMENT_SCORES, "Ada").data.game.games.hand,
        };
        let listener = listener.borrow();
        assert!(hand.any_pair().is_none() && text.contains("Game over."), "{text}");
        assert_eq!(listener.ranks, hand.table.map(Card::rank), "{text}");
        assert_eq!(2 * listener.pairs, 40 - hand.cards_left, "a pair was refused:\n{text}");
        assert_eq!(text.matches("Type the letters").count(), 1);
    }
}

/// Goes through every screen, on the day after others have played, and gives what was sent.
fn tour(switches: &str) -> Vec<u8> {
    let drive = door(1, 1);
    sim::set_date(1994, 3, 10);
    for name in ["Ada", "Bartholomew_Featherstonehaugh_the_Third"] {
        play_out(&drive, &format!("/NAME={name} /PLAIN"), "");
    }
    sim::set_date(1994, 3, 11);
    sim::boot(&drive, &format!("/NAME=Ada {switches}"));
    let play = "\r".repeat(3);
    let mut keys = format!("i  s  r\r\r\rb\rqqpmtab\x0866v {play}qt{play}q").into_bytes().into_iter();
    sim::set_caller(move |terminal| match terminal.bytes().ends_with(b"[More] ") {
        true => Reply::keys(" "),
        false => Reply::keys([keys.next().unwrap_or(b'\r')]),
    });
    assert_eq!(call::<Cover11>(), Ok(()));
    let text = sim::heard(&sim::sent());
    for words in ["How to play", "Climb the ladder", "You are number", "Yesterday", "The deck has", "Goodbye"] {
        assert!(text.contains(words), "no {words:?} in:\n{text}");
    }
    sim::sent()
}

#[test]
fn every_screen_can_be_heard() {
    let sent = tour("/READER");
    sim::assert_fit_for_speech(&sent);
    assert_eq!(sim::heard(&sent).matches("Quit to the board").count(), 1);
}

#[test]
fn a_listener_has_the_menu_again_by_asking() {
    let drive = door(1, 1);
    hang_up_after(&drive, "/NAME=Ada /PORT=1 /READER", &["P", "Q", "?"]);
    let text = sim::heard(&sim::sent());
    let (_, rest) = text.split_once("Question mark for more.").unwrap();
    assert!(rest.contains("R, Results and replays\nS, Scores\nI, Instructions\nQ, Quit"), "{text}");
}

#[test]
fn every_screen_fits_a_small_terminal() {
    sim::assert_fits(&tour("/COLUMNS=40"), 40);
    sim::assert_fits(&tour("/COLUMNS=32 /ROWS=16"), 32);
}

#[test]
fn the_view_can_change_in_the_middle_of_a_game() {
    let drive = door(1, 1);
    hang_up_after(&drive, "/NAME=Ada /PORT=1", &[" ", "P", "\r\r"]);
    hang_up_after(&drive, "/NAME=Ada /PORT=1", &[" ", "P"]);
    let panel = sim::screen();
    hang_up_after(&drive, "/NAME=Ada /PORT=1", &[" ", "P", "\x05", "\x05"]);
    assert_eq!(sim::screen().first_difference(&panel), None);
    assert!(sim::heard(&sim::sent()).contains("20 points, and 38 cards in the deck."));
}
