//! From the title to the first room, and rounds and days.

use super::*;
use crate::games::rancho::rules::character::{BI, FEMALE, GAY, MALE, STRAIGHT};

const DAY: u32 = 24 * 60;

#[test]
fn enter_alone_leads_from_the_title_to_the_first_room() {
    for switches in ["", "/PLAIN"] {
        let drive = Drive::with_assets("rancho");
        let mut call = Call::dial(&drive, &format!("/NAME=Ada_Quill {switches}"), 0);
        let screens = rancho::to_room(&mut call);
        assert_eq!(screens.len(), 6, "a pause and four questions");
        assert!(screens[5].contains("You're in the Grand Lobby") && screens[5].contains("[Moves 80,"));
        assert_eq!(call.hang_up(), "");
        let me = stored(&drive, "Ada Quill").person;
        assert_eq!((me.handle.bytes(), me.gender, me.preference, me.room), (&b"Ada Quill"[..], FEMALE, BI, 1));
    }
}

#[test]
fn the_opening_questions_take_answers_and_explain_themselves() {
    let drive = empty_park();
    drive.write("BIRDBEES.ASC", "About genders.");
    drive.write("BIRDBEE2.ASC", "About preferences.");
    let mut call = Call::new(&drive, "Ada");
    call.all().has("Welcome to Rancho Nevada").has("champion was Nobody");
    call.keys("y  The Duke \r?").has("About genders.").is("arrival.gender");
    call.keys("m?").has("About preferences.").is("arrival.preference");
    call.keys("g").has("badge on The Duke,").is("round.begin").has("on the porch. #10");
    let me = stored(&drive, "Ada").person;
    assert_eq!((me.gender, me.preference), (MALE, GAY));
    Call::new(&drive, "Ben").keys("y\rfs");
    assert_eq!(stored(&drive, "Ben").person.preference, STRAIGHT);
}

#[test]
fn a_caller_who_backs_out_leaves_no_character() {
    let drive = empty_park();
    let mut call = Call::new(&drive, "Ada");
    call.keys("n").is("goodbye");
    assert_eq!(call.ended, Some((Ok(()), String::new())));
    Call::new(&drive, "Ben").keys("y\r\r\rl").has("That makes 1.");
}

#[test]
fn hints_come_once_in_a_call_and_fade_after_three_rounds() {
    let drive = empty_park();
    let mut call = Call::new(&drive, "Ada");
    call.keys("y\r\r\r").is("hint.wander");
    call.keys("wwwwwwwww").other_than("hint.wander").is("hint.key").is("hint.films").is("hint.bar").is("hint.shop");
    call.keys("qnqn");
    drop(call);
    Call::new(&drive, "Ada").all().is("hint.wander");
    Call::on(&drive, "Ada", 1, DAY).keys("qn").is("round.begin");
    let mut call = Call::on(&drive, "Ada", 1, DAY);
    call.keys("eeeeeeeee");
    call.all().other_than("hint.wander").other_than("hint.films").other_than("hint.bar");
}

#[test]
fn quitting_keeps_the_moves_and_the_rounds_run_out_until_midnight() {
    let (drive, mut call) = ada(|me| me.round.moves = 7);
    call.keys("qs").has("[Moves 7,");
    call.keys("q\r").is("goodbye");
    let mut call = Call::new(&drive, "Ada");
    call.all().is("arrival.back").is("arrival.mid_round").has("[Moves 7,");
    call.keys("qn").has("[Moves 80,");
    call.keys("qn");
    call.keys("q").is("quit.ask_last").lacks("(N)ext");
    drop(call);
    edit(&drive, "Ada", |me| me.round.moves = 0);
    Call::new(&drive, "Ada").keys("\r\r").is("goodbye");
    let late = Call::on(&drive, "Ada", 1, 11 * 60 + 58);
    late.all().is("refuse.no_rounds").is("lounge.menu");
    Call::on(&drive, "Ada", 1, 12 * 60).all().has("Rounds left after this: 2.");
}

#[test]
fn plays_moves_and_start_shape_a_round() {
    let drive = empty_park();
    drive.write("RANCHO.CFG", "Employees 0\nPlays 5\nMoves 33\nStart 4");
    Call::new(&drive, "Ada").keys("y\r\r\r").has("Rounds left after this: 4.").has("booth 4. #4").has("[Moves 33,");
}

#[test]
fn a_banned_player_is_turned_away() {
    let (_, call) = ada(|me| me.person.flags.insert(Flags::BANNED));
    call.all().is("arrival.banned").lacks("What now?");
    assert!(call.ended.is_some());
}

#[test]
fn a_plain_text_caller_gets_no_escape_and_every_key_in_writing() {
    let (_, mut call) = ada(|me| me.cash = 900);
    call.keys("?hgyrlftlwvs\rlwvwvlwvlwvlwvlwwvt0\rs\rl");
    let odd = |byte: &&u8| !matches!(byte, b' '..=b'~' | b'\r' | b'\n' | 8);
    assert_eq!(call.terminal.bytes().iter().find(odd), None);
    call.all().has("(T)oys").has("(D)eposit").has("(R)ead mail").has("(1) Stamina").has("(9) Color");
    assert_eq!(call.hang_up(), "");
}

#[test]
fn employees_are_hired_named_from_the_lists_and_advance_overnight() {
    let drive = empty_park();
    configure(&drive, "Employees 9\nRobot Gender Male\nRobot Preference Gay\nRobot Lastname On\nRobotReRoll 0");
    drive.write("BOYSNAME.LST", "Otto");
    drive.write("LASTNAME.LST", "Vale");
    drive.remove("RANCHO.MKR");
    let mut call = Call::new(&drive, "Ada");
    call.keys("y\r\r\r");
    let listed = call.keys("l").has("That makes 10.").0;
    drop(call);
    assert_eq!((listed.matches("Otto Vale").count(), listed.matches("M G E").count()), (9, 9), "{listed}");
    let before = edit(&drive, "NO NAME 2", |me| {
        me.person.advancement = 255;
        me.cash = 0;
    });
    Call::on(&drive, "Ada", 1, DAY);
    let after = stored(&drive, "NO NAME 2");
    assert!(after.level > before.level && after.cash > 0 && after.most_interest > before.most_interest);
    Call::on(&drive, "Ada", 1, DAY + 5);
    assert_eq!(bytes(&stored(&drive, "NO NAME 2")), bytes(&after), "a day has one night");
}
