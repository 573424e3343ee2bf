//! The room's prompt, and its commands that work anywhere.

use super::*;
use crate::games::rancho::rules::character::{FEMALE, GAY, MALE};
use crate::games::rancho::rules::items::FLASHLIGHT;

#[test]
fn letters_and_arrows_walk_and_only_leaving_a_paid_room_costs_a_move() {
    let (drive, mut call) = ada(|_| {});
    call.all().has("You're on the porch. #10 Exits: north south west up");
    call.keys("e").is("refuse.no_exit");
    call.keys("wEnSsN").has("#9").has("#11").has("#12");
    for (arrow, room) in [("D", "#9"), ("C", "#10"), ("A", "#11"), ("B", "#10")] {
        call.raw(&format!("\x1B[{arrow}")).has(room);
    }
    call.keys("u").has("attic. #13").has("[Moves 80,");
    call.keys("d").has("#10");
    assert!([79, 82].contains(&{ stored(&drive, "Ada").round.moves }), "one is spent, and luck may give three");
}

#[test]
fn with_no_moves_left_a_paid_room_holds_and_enter_offers_the_next_round() {
    let (_, mut call) = ada(|me| {
        me.person.room = ATTIC;
        me.round.moves = 0;
    });
    call.keys("d").is("refuse.no_moves");
    call.keys("\r\r").is("round.begin").has("attic");
}

#[test]
fn the_dark_hides_people_and_facilities_from_all_but_a_flashlight() {
    let drive = resort();
    edit(&drive, "Ben", |me| me.person.room = CELLAR);
    Call::new(&drive, "Ada").keys("on").is("room.dark").lacks("cellar").lacks("Ben");
    edit(&drive, "Ada", |me| me.items[usize::from(FLASHLIGHT.index())] = 2);
    let mut call = Call::new(&drive, "Ada");
    call.keys("on").has("in the cellar. #11").has("#2 Ben is here").has("bank machine");
    call.keys("i16\rn").has("#2 Ben is here");
    call.keys("on").is("room.dark");
    call.keys("n").is("room.dark").lacks("Ben").lacks("bank");
    call.keys("m3\r").is("refuse.absent");
    call.keys("m2\r").is("bout.begin");
}

#[test]
fn looking_next_door_shows_it_and_costs_nothing() {
    let (_, mut call) = ada(|_| {});
    call.keys("os").has("chapel. #12").is("room.safe").has("#2 Ben is here").has("#3 Cy is here");
    call.keys("oe").is("refuse.no_exit");
    call.keys("o\r\r").has("porch. #10").has("[Moves 80,");
}

#[test]
fn a_crowd_is_counted_and_named_in_full_for_a_challenge() {
    let drive = resort();
    (0..30).for_each(|guest| _ = Call::new(&drive, &format!("Guest{guest}")).keys("y\r\r\r"));
    let mut call = Call::new(&drive, "Ada");
    assert_eq!(call.all().has("And 27 more.").0.matches("is here").count(), 3);
    assert_eq!(call.keys("m").0.matches("is here").count(), 27);
    call.keys("4\r").is("bout.begin").has("Guest0");
}

#[test]
fn expert_mode_shortens_rooms_and_prompts_and_is_remembered() {
    let (drive, mut call) = ada(|me| {
        me.interest = 44;
        me.person.total_rounds = 1;
    });
    assert_eq!(call.keys("x").0, "X You're on the porch. #10 Exits: n s w u 80/44>");
    call.keys("w").has("V: a slot machine");
    drop(call);
    let mut call = Call::new(&drive, "Ada");
    assert_eq!(call.prompt(), "80/44>");
    call.keys("x").has("Exits: east west").has("What now?");
}

#[test]
fn the_map_shows_only_rooms_that_were_seen_and_the_way_to_their_facilities() {
    let (_, mut call) = ada(|_| {});
    call.keys("g").has("-* 10^").lacks(" 9").lacks("Slots");
    call.keys("nswwweeg").has("-$ 7 --J 8 --* 9 -- 10^").has("$ Bank #7 2 away, go west").has("7 Slots #9 right here");
    let screen = call.screen();
    let (row, column) = screen.find(" 10^").unwrap();
    assert_eq!((&screen.row(row - 2)[column..], &screen.row(row - 1)[column..]), (" 11", " |"), "{screen:?}");
    assert!(!screen.contains("  12") && !screen.contains("Films"));
}

#[test]
fn a_key_shows_the_way_to_a_hall_that_was_never_seen() {
    ada(|_| {}).1.keys("g").lacks("Hall");
    ada(|me| me.person.flags = Flags::KEY).1.keys("g").has("H Hall #1 9 away, go west");
}

#[test]
fn the_help_screens_come_from_their_files() {
    let (drive, mut call) = ada(|_| {});
    call.keys("?").has("G: get directions");
    drive.write("INSTRUCT.ASC", "~LBe nice.");
    drive.write("MAINHELP.ASC", "Our keys.");
    call.keys("h?").has("H Be nice. [Moves").has("Our keys.");
}

#[test]
fn figures_show_the_whole_character_and_offer_the_items() {
    let (_, mut call) = ada(|me| {
        me.attributes = [11, 22, 33, 44];
        me.cash = 1234;
        me.bank = 56_789;
        me.level = 7;
        me.behavior = 4;
        me.soda_wins = 5;
        me.soda_losses = 6;
        me.earplugs = 17;
        me.items[3] = 2;
    });
    let figures = call.keys("y").has("Ada (#1), a level 7 bi woman").has("Stamina 11 Skill 22 Knowledge 33 Talent 44");
    figures.has("Cash $1,234 Bank $56,789").has("won 5, lost 6").has("Earplugs 17").has("you are Conservative");
    call.keys("y").has("4 Borrowed Puppy x2");
}

#[test]
fn lists_and_rankings_cover_everyone_a_page_at_a_time() {
    let drive = resort();
    configure(&drive, "Employees 120");
    drive.remove("RANCHO.MKR");
    edit(&drive, "Cy", |me| me.experience = 5_000_000);
    edit(&drive, "Ada", |me| me.experience = 4_000_000);
    let mut call = Call::new(&drive, "Ada");
    call.keys("l").has("1 Ada 1 F B 2 Ben 1 M B 3 Cy").has("That makes 123.");
    let ranks = call.keys("r").is("rank.sorting").has("Your place: 2").has("1. 3 Cy 1 5,000,000 2. 1 Ada 1 4,000,000");
    ranks.has(" 123 ").has("Ben");
    assert!(prompt(&call.enter("l")).contains("More?") && call.screen().contains("1 Ada"));
    assert!(prompt(&call.enter("n")).contains("What now?"));
}

#[test]
fn the_daily_log_has_a_headline_and_only_todays_events() {
    let drive = resort();
    drive.write("STARTDAY.DAT", "~LSUN RISES\r\n");
    Call::new(&drive, "Ada").keys("ahush\rf").has("March 10 SUN RISES").is("news.arrived").has("Ben").lacks("says:");
    Call::on(&drive, "Ada", 1, 24 * 60).keys("f").has("March 11").is("log.empty").lacks("Ben");
}

#[test]
fn gender_preference_and_name_are_changed_for_a_fee() {
    let (drive, mut call) = ada(|me| me.cash = 900);
    call.keys("t1\r").other_than("trade.done");
    call.keys("t1y").has("That is $310.").is("trade.done");
    assert_eq!((stored(&drive, "Ada").person.gender, stored(&drive, "Ada").cash), (MALE, 590));
    call.keys("t2ygt8Zed\ry").has("Zed (#1), a level 1 gay man").has("Cash $94 ");
    call.keys("t1y").is("refuse.no_cash");
    assert_eq!((stored(&drive, "Ada").person.preference, stored(&drive, "Ada").person.gender), (GAY, MALE));
}

#[test]
fn attributes_and_coordination_are_traded_at_a_loss_and_never_below_ten() {
    let (drive, mut call) = ada(|me| {
        me.attributes = [60; 4];
        me.most_interest = 200;
        me.most_poise = 110;
    });
    call.keys("t31451\r").is("refuse.too_few");
    call.keys("t31450\rt71100\r");
    let me = stored(&drive, "Ada");
    assert_eq!((me.attributes, me.most_interest, me.most_poise), ([10, 60, 60, 100], 290, 10));
    call.keys("t711\r").is("refuse.too_few");
    call.keys("t7210\ry").has("Max Interest 280").has("of 19");
}

#[test]
fn the_soda_record_and_the_whole_character_can_be_reset_after_asking() {
    let (drive, mut call) = ada(|me| {
        me.level = 30;
        me.soda_losses = 9;
        me.bank = 500;
    });
    call.keys("t4yy").has("won 0, lost 0");
    call.keys("t5\rt5y\ry").has("a level 30");
    call.keys("t5yyy").has("a level 1 ").has("Bank $0");
    assert_eq!(stored(&drive, "Ada").person.gender, FEMALE);
}

#[test]
fn a_handles_colours_are_picked_from_a_menu_and_kept_apart_from_its_text() {
    let (drive, mut call) = ada(|me| me.cash = 0);
    call.keys("t9ja").is("trade.done");
    assert_eq!(stored(&drive, "Ada").person.handle.bytes(), b"Ada");
    let mut call = Call::dial(&drive, "/NAME=Ben /NODE=2", 0);
    rancho::to_room(&mut call);
    let screen = call.enter("n");
    let (row, column) = screen.find("Ada is here").unwrap();
    let inks = [0, 1, 2, 4].map(|offset| screen.cell(row, column + offset).foreground() as u8);
    assert_eq!(inks, [12, 2, 2, 7]);
}

#[test]
fn random_events_are_told_and_their_questions_answered() {
    let drive = resort();
    let mut met = String::new();
    edit(&drive, "Ada", |me| {
        me.round.moves = 9000;
        me.cash = 1000;
    });
    let mut call = Call::new(&drive, "Ada");
    for _ in 0..1200 {
        met += &call.keys("ud").0;
        if !call.prompt().contains("What now?") {
            met += &call.keys(if call.prompt().contains("bet") { "y" } else { "3" }).0;
        }
    }
    let kinds = ["cash", "robbed", "toy", "defense", "lesson", "item", "sight", "wager_won", "wager_lost", "hack_lost"];
    kinds.iter().for_each(|kind| assert!(says(&met, &format!("luck.{kind}")), "no luck.{kind}"));
}

#[test]
fn a_lone_walkers_step_reads_only_the_player() {
    let (drive, mut call) = ada(|_| {});
    // The second key means nothing, and keeps the door from reading further ahead.
    let trace = drive.trace(|| _ = call.reply(Reply::keys("s!")));
    call.all().has("in the chapel").has("Ben").has("Cy");
    let reads = Vec::from_iter(trace.lines().filter(|line| line.contains(" read ")));
    assert!(!reads.is_empty() && reads.iter().all(|read| read.contains("RANCHO.USR")), "{trace}");
}

/// Ada on the porch, and Ben on another node in the chapel, where she has yet to look.
fn ada_and_ben() -> (Drive, Call, Call) {
    let drive = resort();
    let ben = Call::on(&drive, "Ben", 2, 0);
    let ada = Call::on(&drive, "Ada", 1, 0);
    (drive, ada, ben)
}

#[test]
fn others_see_where_a_caller_has_walked_as_soon_as_the_walker_stops() {
    let (_, mut ada, mut ben) = ada_and_ben();
    ben.keys("n").has("Ada is here");
    ada.keys("s").has("Cy is here").lacks("Ben");
    ben.keys("s").has("Ada is here").has("Cy is here");
}

#[test]
fn a_step_in_company_reads_a_rooms_people_only_if_they_have_changed() {
    let (drive, mut ada, _ben) = ada_and_ben();
    let mut roster_reads_after_cy_goes_to = |room| {
        edit(&drive, "Cy", |cy| cy.person.room = room);
        let trace = drive.trace(|| _ = ada.reply(Reply::keys("s")));
        let has_seen_cy = ada.screen().contains("Cy is here");
        ada.keys("n");
        // The lock is taken again after the prompt, to move her card.
        let step = trace.split(" lock ").nth(1).unwrap();
        (step.matches("read RANCHO.WHO").count(), has_seen_cy)
    };
    assert_eq!(roster_reads_after_cy_goes_to(ATTIC), (3, false));
    assert_eq!(roster_reads_after_cy_goes_to(CELLAR), (1, false));
    assert_eq!(roster_reads_after_cy_goes_to(CHAPEL), (4, true));
}

#[test]
fn those_who_move_after_a_room_was_read_ahead_are_seen_where_they_are_a_second_later() {
    let (drive, mut call) = ada(|_| {});
    edit(&drive, "Ben", |ben| ben.person.room = ATTIC);
    call.wait(1);
    call.keys("s").has("Cy").lacks("Ben");
    call.keys("n");
    edit(&drive, "Cy", |cy| cy.level = 7);
    edit(&drive, "Ben", |ben| ben.person.room = CHAPEL);
    call.wait(1);
    call.keys("os").has("Ben").has("7");
}
