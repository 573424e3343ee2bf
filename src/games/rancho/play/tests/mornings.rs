//! The morning page, revenge, announcements, the lounge, the champions, and what a diary remembers.

use super::*;
use std::collections::BTreeSet;
use xtask::board::rancho::messages;

const DAY: u32 = 24 * 60;

/// The resort, after Ben has won Ada over on the porch and walked to room 9.
fn after_adas_defeat() -> Drive {
    let drive = resort();
    edit(&drive, "Ada", |me| me.experience = 5);
    edit(&drive, "Ben", |me| {
        dazzling(me);
        me.person.room = PORCH;
    });
    Call::on(&drive, "Ada", 1, DAY).all().is("morning.quiet").has("place 1 of 3");
    let mut ben = Call::on(&drive, "Ben", 1, DAY);
    ben.keys("m");
    ben.see_it_through();
    ben.keys("nw");
    drive
}

#[test]
fn the_morning_page_tells_who_won_you_over_your_new_place_and_the_news_and_offers_revenge() {
    let drive = after_adas_defeat();
    let mut ada = Call::on(&drive, "Ada", 1, 2 * DAY);
    let page = ada.all().is("news.you_lost").has("fallen from place 1 to 2").has("Ben leads").is("news.won").0;
    assert!(page.find("fallen") < page.find("Rattler"), "{page}");
    ada.all().is("revenge.found").is("revenge.ask");
    ada.keys("y").has("Ben is here");
    assert_eq!({ stored(&drive, "Ada").person.room }, 9);
    ada.hang_up();
    Call::on(&drive, "Ada", 1, 2 * DAY).all().lacks("Rattler").other_than("revenge.ask");
    Call::on(&drive, "Ada", 1, 3 * DAY).all().has("Rattler").other_than("news.won");
}

#[test]
fn revenge_waits_for_someone_in_a_safe_room_and_both_can_be_switched_off() {
    let drive = after_adas_defeat();
    let off = drive.fork();
    edit(&drive, "Ben", |me| me.person.room = CHAPEL);
    Call::on(&drive, "Ada", 1, 2 * DAY).all().is("revenge.hiding").other_than("revenge.ask");
    configure(&off, "Morning No\r\nRevenge No");
    Call::on(&off, "Ada", 1, 2 * DAY).all().is("news.you_lost").lacks("Rattler").other_than("revenge.found");
}

#[test]
fn a_spent_round_does_not_greet_tomorrows_call() {
    let (drive, mut call) = ada(|me| me.round.moves = 0);
    call.all().is("arrival.mid_round");
    call.keys("");
    call.hang_up();
    Call::on(&drive, "Ada", 1, DAY).all().other_than("arrival.mid_round").is("round.begin");
}

#[test]
fn arrivals_and_challenges_are_announced_to_those_online() {
    for is_on in [true, false] {
        let drive = resort();
        configure(&drive, if is_on { "" } else { "Announce No" });
        edit(&drive, "Ben", |me| me.person.room = PORCH);
        let mut cy = Call::on(&drive, "Cy", 2, 0);
        let mut ada = Call::new(&drive, "Ada");
        assert_eq!(says(&cy.wait(2).0, "live.arrived"), is_on);
        ada.keys("m").other_than("live.challenge");
        assert_eq!(says(&cy.wait(2).0, "live.challenge"), is_on);
    }
}

fn with_no_rounds_left() -> (Drive, Call) {
    ada(|me| {
        me.round.active = 0;
        me.person.rounds_today = 3;
    })
}

#[test]
fn with_no_rounds_left_one_can_read_write_and_gloat_once_a_day() {
    let (drive, mut ada) = with_no_rounds_left();
    ada.all().is("refuse.no_rounds").is("lounge.menu");
    ada.keys("r").is("rank.head");
    ada.keys("csben\rHello.\r\ryl").is("mail.sent");
    ada.keys("gI am ~Jsplendid\r").is("lounge.printed");
    ada.keys("f").has("Ada tells the Rattler: \"I am ~Jsplendid\"");
    ada.keys("q").is("goodbye");
    Call::new(&drive, "Ada").keys("g").is("lounge.gloated");
    Call::on(&drive, "Cy", 1, DAY).all().has("I am ~Jsplendid");
    let ada = stored_id(&drive, "Ada");
    edit(&drive, "Ben", |me| me.person.blocked[0] = ada);
    Call::on(&drive, "Ben", 1, DAY).all().has("Rattler").lacks("splendid");
}

fn stored_id(drive: &Drive, name: &str) -> doorjamb::prelude::PlayerId {
    sim::boot(drive, "");
    let lock = Lock::take(99).unwrap();
    OpenGame::open(&lock).unwrap().record_named(&Name::new(name.as_bytes()).unwrap()).unwrap().unwrap().id()
}

#[test]
fn with_the_lounge_off_a_call_with_no_rounds_ends() {
    let (drive, call) = with_no_rounds_left();
    drop(call);
    configure(&drive, "Lounge No");
    Call::new(&drive, "Ada").all().is("refuse.no_rounds").is("goodbye");
}

#[test]
fn the_roll_has_each_champion_and_the_one_from_before_it() {
    let drive = resort();
    Call::new(&drive, "Ada").keys("b").is("champions.none");
    drive.write("RANCHO.TOP", "Old Timer\r\n");
    edit(&drive, "Ada", |me| {
        dazzling(me);
        me.person.room = Facility::Hall as u16;
        me.round.door = crate::games::rancho::rules::figures::DOORS + 1;
    });
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("k");
    ada.see_it_through();
    ada.keys("y\rfb");
    let roll = ada.keys("b").has("Ada 1994-03-10").has("Old Timer before the book").0;
    assert!(roll.find("Ada") < roll.find("Old Timer"));
}

#[test]
fn no_variant_or_story_comes_again_before_the_rest_even_in_a_later_call() {
    let drive = resort();
    drive.write("AV-ST.ASC", "Reel 1\n###\nReel 2\n###\nReel 3\n###\nReel 4\n");
    configure(&drive, "AVTerm 99");
    edit(&drive, "Ada", |me| {
        me.person.room = Facility::Films as u16;
        me.cash = 900_000;
    });
    let count = messages()["goodbye"].len();
    let mut goodbyes = BTreeSet::new();
    let mut reels = Vec::new();
    for _ in 0..count {
        let mut ada = Call::new(&drive, "Ada");
        reels.extend(ada.keys("v1lq").0.split_once("Reel ").and_then(|(_, rest)| rest.chars().next()));
        goodbyes.insert(ada.keys("q").0);
    }
    assert_eq!(goodbyes.len(), count);
    assert!(reels.len() == count && reels.windows(4).all(|four| BTreeSet::from_iter(four).len() == 4), "{reels:?}");
}

#[test]
fn cheri_answers_the_question_that_the_instructions_invite() {
    let (_drive, mut ada) = at(Facility::Phone);
    ada.keys("vh");
    for question in ["Who went missing?", "what was her name", "Who disappeared here?", "somebody went missing"] {
        ada.keys(&format!("{question}\r")).has("Moonglow Theater");
    }
}
