//! What a caller might try at another's cost.

use super::absence::job;
use super::encounters::pair;
use super::words::booth;
use super::*;

use crate::games::rancho::saved::records::LATEST_NEWS;
use doorjamb::prelude::PlayerId;

const FORTNIGHT: u32 = 14 * 24 * 60;

fn delete(drive: &Drive, name: &str) {
    job(drive, &format!("/DELETE={name}"), (1994, 3, 10), Ok(()));
}

/// Ada has challenged Ben, whom she is sure to beat as he is, and hung up.
fn waiting_encounter() -> Drive {
    let (drive, mut call) = pair(|me| me.attributes = [900; 4], |_| {});
    call.keys("m").is("bout.begin");
    call.hang_up();
    drive
}

fn id_of(drive: &Drive, name: &str) -> PlayerId {
    sim::boot(drive, "");
    let lock = Lock::take(99).unwrap();
    OpenGame::open(&lock).unwrap().record_named(&Name::new(name.as_bytes()).unwrap()).unwrap().unwrap().id()
}

fn make_good(me: &mut Character) {
    dazzling(me);
    me.level = 35;
    me.cash = 50_000;
}

fn assert_untouched(drive: &Drive, name: &str) {
    let them = stored(drive, name);
    assert_eq!((them.cash, them.toy, them.person.beaten_in), (50_000, 900, 0));
    assert_eq!({ stored(drive, "Ada").toy }, 1);
}

#[test]
fn an_encounter_that_has_waited_is_with_the_other_as_they_are_now() {
    let drive = waiting_encounter();
    edit(&drive, "Ben", make_good);
    let mut ada = Call::on(&drive, "Ada", 1, FORTNIGHT);
    ada.keys("c").is("bout.promoted").has("level 35").has("900");
    ada.see_it_through().is("bout.lost");
    assert!(stored(&drive, "Ben").cash > 50_000);
}

#[test]
fn someone_who_has_left_the_room_loses_nothing_to_a_waiting_encounter() {
    for room in [CHAPEL, ATTIC] {
        let drive = waiting_encounter();
        edit(&drive, "Ben", make_good);
        edit(&drive, "Ben", |me| me.person.room = room);
        edit(&drive, "Ada", |me| me.encounter.earworm = 1);
        drive.write("STORYFM.DAT", "They dine together.");
        Call::on(&drive, "Ada", 1, FORTNIGHT).see_it_through().is("bout.slipped_away").has("and $0.").lacks("dine");
        assert_untouched(&drive, "Ben");
        assert!(!stored(&drive, "Ben").has(Flags::EARWORM));
    }
}

#[test]
fn an_ambush_cannot_be_kept_for_later_either() {
    let drive = resort();
    edit(&drive, "Ada", |me| me.attributes = [900; 4]);
    edit(&drive, "Ben", |me| me.person.room = 9);
    edit(&drive, "Ben", |me| me.behavior = 6);
    Call::new(&drive, "Ada").keys("w").is("bout.ambush");
    edit(&drive, "Ben", make_good);
    Call::on(&drive, "Ada", 1, FORTNIGHT).see_it_through().is("bout.promoted").is("bout.lost");
}

#[test]
fn of_two_who_challenge_each_other_only_one_wins() {
    let drive = booth();
    for name in ["Ada", "Ben"] {
        edit(&drive, name, |me| me.attributes = [900; 4]);
        edit(&drive, name, |me| me.cash = 500);
    }
    let mut ada = Call::on(&drive, "Ada", 1, 0);
    let mut ben = Call::on(&drive, "Ben", 2, 0);
    ada.keys("m2\r").is("bout.begin");
    ben.keys("m1\r").is("bout.begin");
    ada.see_it_through();
    ben.keys("c").is("refuse.settled").has("What now?").other_than("bout.won");
    let mut gains = ["Ada", "Ben"].map(|name| stored(&drive, name).experience > 0);
    gains.sort();
    assert_eq!(gains, [false, true]);
}

#[test]
fn a_newcomer_inherits_no_reply_block_or_encounter() {
    let drive = waiting_encounter();
    edit(&drive, "Ben", |me| me.person.room = 4);
    edit(&drive, "Cy", |me| me.person.room = 4);
    Call::new(&drive, "Ben").keys("vs3\rWrite soon.\r\ry").is("mail.sent");
    let ben = id_of(&drive, "Ben");
    edit(&drive, "Cy", |me| me.person.blocked[0] = ben);
    delete(&drive, "Ben");
    Call::new(&drive, "Dee").keys("yBen\r\r\r");
    assert_eq!(id_of(&drive, "Dee").number(), ben.number());
    edit(&drive, "Dee", make_good);
    Call::new(&drive, "Ada").see_it_through().is("bout.slipped_away").other_than("bout.gloat");
    assert_untouched(&drive, "Dee");
    Call::new(&drive.fork(), "Cy").keys("b").is("mail.writer_gone");
    Call::new(&drive, "Cy").keys("r").is("mail.writer_gone");
    Call::new(&drive, "Dee").keys("wwwwwwvs3\rHello.\r\ry").is("mail.sent");
}

#[test]
fn a_newcomer_gets_no_mail_that_was_for_the_last_holder_of_their_number() {
    let drive = booth();
    Call::new(&drive, "Ada").keys("vs2\rFor Ben alone.\r\ry").is("mail.sent");
    delete(&drive, "Ben");
    Call::new(&drive, "Dee").keys("y\r\r\ry").has("Dee (#2)");
    Call::new(&drive, "Dee").all().lacks("For Ben alone.");
}

#[test]
fn a_new_handle_is_no_way_out_of_an_encounter() {
    let drive = waiting_encounter();
    Call::new(&drive, "Ben").keys("t8Not Ben\r").is("trade.done");
    Call::new(&drive, "Ada").see_it_through().is("bout.won").other_than("bout.slipped_away");
}

#[test]
fn mail_that_is_unread_when_a_game_ends_is_gone_and_takes_no_room() {
    let drive = booth();
    Call::new(&drive, "Ada").keys("vs2\rOf the old game.\r\ry").is("mail.sent");
    job(&drive, "/RESET", (1994, 3, 10), Ok(()));
    Call::new(&drive, "Ben").keys("y\r\r\r");
    Call::new(&drive, "Ben").all().lacks("Of the old game.");
    sim::boot(&drive, "");
    let lock = Lock::take(99).unwrap();
    let store = &mut OpenGame::open(&lock).unwrap().store;
    let scan = &mut Default::default();
    while let Some((_, envelope)) = store.next_envelope(scan).unwrap() {
        assert_eq!(envelope.to, PlayerId::NOBODY);
    }
}

#[test]
fn a_reply_follows_a_writer_who_has_changed_either_name() {
    let drive = booth();
    Call::new(&drive, "Ben").keys("vs3\rWrite soon.\r\ry");
    let renamed = drive.fork();
    job(&renamed, "/RENAME=Ben /TO=Benjamin", (1994, 3, 10), Ok(()));
    Call::new(&drive, "Ben").keys("t8Big Ben\r").is("trade.done");
    for drive in [drive, renamed] {
        Call::new(&drive, "Cy").keys("rSoon.\r\ry").is("mail.sent");
    }
}

fn staffed() -> Drive {
    let drive = resort();
    configure(&drive, "Employees 2");
    drive.write("BOYSNAME.LST", "Cy");
    drive.write("GIRLNAME.LST", "Cy");
    drive.remove("RANCHO.MKR");
    Call::new(&drive, "Ada");
    drive
}

#[test]
fn a_caller_named_like_an_employee_gets_a_character_of_their_own() {
    let drive = staffed();
    for (name, number) in [("No_Name_4", 6), ("no_name_8196", 7)] {
        Call::new(&drive, name).keys("y\r\r\ry").is("arrival.checked_in").has(&format!("(#{number})"));
    }
    for (name, number) in [("NO_NAME_4", 6), ("No_Name_8196", 7)] {
        Call::new(&drive, name).keys("yl").has(&format!("(#{number})")).has("That makes 7.");
    }
}

#[test]
fn no_two_guests_have_one_handle_and_none_has_an_employees() {
    let drive = staffed();
    assert_eq!(stored(&drive, "NO NAME 4").person.handle.bytes(), b"Cy 2");
    let mut dee = Call::new(&drive, "Dee");
    let mut ada = Call::on(&drive, "Ada", 2, 0);
    dee.keys("y");
    for taken in ["Ben", "bEN", " B  e n ", "B_en", "cy 2"] {
        dee.keys(&format!("{taken}\r")).is("refuse.handle_taken");
        ada.keys(&format!("t8{taken}\r")).is("refuse.handle_taken");
        ada.keys("ADA\r").is("trade.done");
        edit(&drive, "Ada", |me| me.cash = 500);
    }
    // Each finds the handle free, and Ada is the first to have it.
    dee.keys("Eve\r");
    ada.keys("t8Eve\r").is("trade.done");
    dee.keys("\r\r").has("badge on Eve 2,");
    Call::on(&drive, "Eve", 3, 0).keys("y\r\r\r").has("[Eve 3]").has("badge on Eve 3,");
}

#[test]
fn unread_mail_and_news_outlast_any_amount_of_other_news() {
    let drive = booth();
    let long = String::from_iter((1..=6).map(|line| format!("Line {line}.\r")));
    Call::new(&drive, "Ben").keys(&format!("vs1\rRead.\r\rys3\rFirst.\r\rys3\r{long}\ry"));
    edit(&drive, "Ada", dazzling);
    Call::new(&drive, "Ada").keys("nm3\ran").is("bout.won");
    for _ in 0..2 {
        let mut ada = Call::new(&drive, "Ada");
        (0..LATEST_NEWS).for_each(|_| _ = ada.reply(Reply::keys("aNoise.\r")));
        ada.keys(&format!("v{}", format!("s2\r{long}\ry").repeat(4)));
        let mut ben = Call::on(&drive, "Ben", 2, 0);
        ben.keys("nnnn");
        assert_eq!(ben.all().0.matches("Line 1. Line 2. Line 3. Line 4. Line 5. Line 6.").count(), 4);
    }
    let mut cy = Call::new(&drive, "Cy");
    cy.all().is("news.you_lost").has("First.");
    cy.keys("n").has("Mail from Ben").has("Line 1. Line 2. Line 3. Line 4. Line 5. Line 6.");
}

#[test]
fn one_writer_can_send_only_so_much() {
    let drive = booth();
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("v");
    (0..50).for_each(|_| _ = ada.keys("s2\rBuy!\r\ry").is("mail.sent"));
    ada.keys("s2\r").is("mail.too_many_waiting");
    (0..10).for_each(|_| _ = ada.keys("s3\rBuy!\r\ry").is("mail.sent"));
    ada.hang_up();
    Call::new(&drive, "Ada").keys("vs3\r").is("mail.too_many_today");
    Call::new(&drive, "Cy").keys("lvs2\rStill room.\r\ry").is("mail.sent");
    Call::on(&drive, "Ada", 1, 24 * 60).keys("vs3\rBuy!\r\ry").is("mail.sent");
}
