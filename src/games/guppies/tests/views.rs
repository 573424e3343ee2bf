//! Callers who hear the game, or have a small screen.

use super::super::tournament;
use super::*;
use std::cell::Cell;
use std::rc::Rc;

const VALUES: [&str; 13] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"];

fn door_with_tournament() -> Drive {
    let drive = Drive::with_assets("slguppy");
    drive.write("SLGUPPY.CFG", "NONE\r\n1\r\nTOURNAMENT=YES\r\n");
    drive
}

/// The value of the last card that `text` turns.
fn last_card(text: &str) -> Option<i64> {
    let line = text.lines().rfind(|line| line.starts_with("Card "))?;
    let word = line.split(' ').nth(2)?;
    VALUES.iter().position(|&name| name == word).map(|at| at as i64 + 2)
}

/// Plays a game by ear, always against the odds that Enter would take. Gives the sum of `stake` over the bets that the
/// cards say were won, less those that they say were lost.
fn listen(choice: &'static str, stake: &'static str) -> i64 {
    let wins = Rc::new(Cell::new(0));
    let count = wins.clone();
    let mut bytes_heard = 0;
    let mut bet = None;
    sim::set_caller(move |terminal| {
        let is_first = bytes_heard == 0;
        let text = sim::heard(&terminal.bytes()[bytes_heard..]);
        bytes_heard = terminal.bytes().len();
        let card = last_card(&text);
        if let (Some(card), Some((last, side))) = (card, bet.take()) {
            let result = side * i64::signum(card - last);
            let told = text.find(["Lost", "A push", "Won"][(result + 1) as usize]);
            assert!(told > text.find("Card "), "the result should follow its card:\n{text}");
            count.set(count.get() + result);
        }
        match card {
            _ if is_first => Reply::keys(choice),
            Some(card) if !text.contains("Game over") => {
                bet = Some((card, if card <= 8 { -1 } else { 1 }));
                Reply::keys(format!("{stake}{}", if card <= 8 { 'L' } else { 'H' }))
            }
            _ => Reply::keys("Q"),
        }
    });
    assert_eq!(call::<Guppies>(), Ok(()));
    sim::assert_fit_for_speech(&sim::sent());
    assert!(sim::heard(&sim::sent()).contains("Game over."));
    wins.get()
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
    sim::assert_fit_for_speech(&tour("/READER"));
}

#[test]
fn every_screen_fits_a_small_terminal() {
    sim::assert_fits(&tour("/COLUMNS=40"), 40);
    sim::assert_fits(&tour("/COLUMNS=32 /ROWS=16"), 32);
}
