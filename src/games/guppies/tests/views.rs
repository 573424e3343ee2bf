//! Callers who hear the game, or have a small screen.

use super::super::tournament;
use super::*;
use std::cell::RefCell;
use std::rc::Rc;
use xtask::board::guppies::BetListener;
use xtask::board::listener::Listener;

fn door_with_tournament() -> Drive {
    let drive = Drive::with_assets("slguppy");
    drive.write("SLGUPPY.CFG", "NONE\r\n1\r\nTOURNAMENT=YES\r\n");
    drive
}

/// Plays a game by ear. Gives the bets that the cards say were won, less those that they say were lost.
fn listen(choice: &'static str, stake: &'static str) -> i64 {
    let listener = Rc::new(RefCell::new(BetListener::staking(stake)));
    let ear = listener.clone();
    let mut bytes_heard = 0;
    sim::set_caller(move |terminal| {
        let is_first = bytes_heard == 0;
        let text = sim::heard(&terminal.bytes()[bytes_heard..]);
        bytes_heard = terminal.bytes().len();
        Reply::keys(if is_first { choice.into() } else { ear.borrow_mut().answer(&text).unwrap_or("Q".into()) })
    });
    assert_eq!(call::<Guppies>(), Ok(()));
    sim::assert_fit_for_speech(&sim::sent());
    assert!(sim::heard(&sim::sent()).contains("Game over."));
    listener.borrow().wins
}

#[test]
fn a_listener_finishes_both_games_from_what_is_said() {
    for day in 1..=12 {
        let drive = door_with_tournament();
        sim::set_date(1994, 3, day);
        sim::boot(&drive, "Ada /READER");
        let wins = listen("P", "7");
        let has_met_joker = sim::heard(&sim::sent()).contains("the Joker");
        assert_eq!({ stored("Ada").score }, if has_met_joker { 100 } else { 100 + 7 * wins });

        sim::boot(&drive, "Ada /READER");
        listen("T", "");
        let name = Name::new(b"Ada").unwrap();
        let entrant = Membership::join_as(&tournament::SCORES, 1, PlayerId::NOBODY, &name).unwrap();
        assert_eq!({ entrant.me.data.games }, 1);
        assert!(sim::heard(&sim::sent()).contains("Card 10: "));
    }
}

/// Goes through every screen, on the day after others have played, and gives what was sent.
fn tour(switches: &str) -> Vec<u8> {
    let drive = door_with_tournament();
    sim::set_date(1994, 3, 10);
    for name in ["Ada", "Bartholomew_Featherstonehaugh_the_Third"] {
        play_out(&drive, name);
    }
    sim::set_date(1994, 3, 11);
    sim::boot(&drive, &format!("Ada {switches}"));
    let mut keys = b"i  s  r\r\r\rb\rqqp25\x08hcct99999h1.\x08\r\rs qt9h9hcc2ltq".iter().copied();
    sim::set_caller(move |terminal| match terminal.bytes().ends_with(b"[More] ") {
        true => Reply::keys(" "),
        false => Reply::keys([keys.next().unwrap_or(b'\r')]),
    });
    assert_eq!(call::<Guppies>(), Ok(()));
    let text = sim::heard(&sim::sent());
    for words in ["How to play", "Nine bets", "You are number", "Yesterday", "not got that much", "chip is spent"] {
        assert!(text.contains(words), "no {words:?} in:\n{text}");
    }
    sim::sent()
}

#[test]
fn every_screen_can_be_heard() {
    let sent = tour("/READER");
    sim::assert_fit_for_speech(&sent);
    let text = sim::heard(&sent);
    assert_eq!(text.matches("Quit to the board").count(), 1);
    assert!(text.contains("You have not got that much. Bankroll $"), "{text}");
}

#[test]
fn every_screen_fits_a_small_terminal() {
    sim::assert_fits(&tour("/COLUMNS=40"), 40);
    sim::assert_fits(&tour("/COLUMNS=32 /ROWS=16"), 32);
}
