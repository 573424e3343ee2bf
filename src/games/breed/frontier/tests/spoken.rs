//! The Frontier without a panel: in speech, on a small terminal, and in plain text.

use super::board::{ADA, BEN, arrange, installed, phone, seat, set_day, with_two_callers};
use super::stars::{ADAS, BENS, three_boards};
use crate::games::breed::frontier::rules::seat::Source;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::tests::calls as scenarios;
use crate::games::breed::tests::spoken::{SMALL, SPEECH, ask, assert_fit, assert_has_all_of, listen};
use doorjamb_sim as sim;
use std::{format, println};

#[test]
fn a_listener_plays_a_week_from_the_stream_alone() {
    for switches in [SPEECH, SMALL] {
        let drive = installed();
        let mut heard = std::string::String::new();
        for day in 1..=7 {
            set_day(day);
            heard = listen(&drive, switches, "f");
        }
        let ada = seat(&drive, ADA);
        assert_eq!(({ ada.colony.date }, ada.turns), (42, 0));
        for source in [Source::Colony, Source::Beacon, Source::Outposts, Source::Trade] {
            assert!(ada.renown_from(source) > 0, "{heard}");
        }
        assert!(heard.contains("It is day 7 of 30. Renown"), "{heard}");
    }
}

#[test]
fn a_raid_a_letter_and_an_offer_are_told_with_what_matters_first() {
    for switches in [SPEECH, SMALL] {
        let drive = with_two_callers();
        arrange(&drive, ADA, |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 9));
        arrange(&drive, BEN, |draft| draft.seat.sheltered_until = 0);
        let call = |name: &str, keys: &[&str]| {
            let answers = ask(&drive, &format!("{switches} /NAME={name}"), keys);
            assert_fit(switches);
            println!("{}", sim::heard(&sim::sent()));
            answers
        };
        let keys = [
            "f",
            " ",
            "wAll is well\r",
            "\r",
            "g",
            "f",
            "r",
            "w\r",
            "lGive up\r\r\r",
            "\r\r",
            "m",
            "so\r\r",
            " ",
            "\r",
            "o",
            "c",
            "\r",
            "b",
            "\r",
            " ",
            "h",
        ];
        let ada = call("Ada_Quill", &keys);
        for (key, words) in [
            (2, "It is in today's paper."),
            (4, "E, 5th, you: renown 0"),
            (6, "At home: defence 150, with the guard."),
            (7, "The fleet is away."),
            (8, "Your letter has gone."),
            (12, "1, Your offer sells 60 ore for 420"),
            (15, "Denari pays"),
            (17, "800 credits; you have 2,000."),
            (19, "You raid Ben Tide with 7 cruisers."),
            (20, "Champion, the most renown:"),
        ] {
            assert!(ada[key].contains(words), "{words:?} is not in {:?}", ada[key]);
        }
        // A probe's answer is not the whole page again.
        assert!(!ada[6].contains("Leads the") && !ada[7].contains("Credits"), "{ada:#?}");

        set_day(2);
        let ben = call("Ben_Tide", &["f", " ", "\r", " "]);
        assert!(ben[0].contains("Your briefing Day 3: Ada Quill attacks home: force"), "{ben:#?}");
        assert!(ben[1].contains("Give up"), "{ben:#?}");
        set_day(3);
        let ben = call("Ben_Tide", &["f", " "]);
        assert!(ben[1].contains("The raid of day 3 RAIDED.") && ben[1].contains("Round 1:"), "{ben:#?}");
    }
}

#[test]
fn a_listener_has_the_paper_once_a_day_and_their_own_arrival_once() {
    let drive = with_two_callers();
    let after_briefing = || ask(&drive, SPEECH, &["f", " "]).remove(1);
    assert!(after_briefing().contains("Welcome to Ada Quill"));
    assert!(after_briefing().starts_with("Command room."));
    set_day(2);
    let paper = after_briefing();
    assert!(paper.contains("Ben Tide has founded") && !paper.contains("Welcome to Ada Quill"), "{paper}");
}

#[test]
fn without_a_chart_no_order_goes_to_an_outpost_that_has_not_been_named() {
    for switches in [SPEECH, SMALL] {
        let answers = ask(&with_two_callers(), switches, &["f", " \r", "o", "s", "f", "s"]);
        assert_eq!(answers[3], "Pick an outpost first, with A to P. Outposts:");
        assert!(answers[4].contains("Uropa pays") && answers[5].contains("The settlers are on"), "{answers:#?}");
    }
}

#[test]
fn plain_text_shows_all_that_the_frontiers_panel_does() {
    let drive = with_two_callers();
    arrange(&drive, ADA, |draft| draft.seat.sheltered_until = 0);
    phone(&drive, "Ben Tide", "", " f#gew2\r");
    let panel = phone(&drive, "Ada Quill", "", " f#c\r").pop().unwrap();
    assert!(panel.contains("Fleets coming for you: 1"), "{panel}");
    assert_has_all_of(&panel, ask(&drive, "/PLAIN", &["f  \r", "c"]).last().unwrap());
}

#[test]
fn the_leagues_tables_and_stars_are_told_in_sentences() {
    let boards = three_boards();
    scenarios::phone(boards.drive(ADAS), "", "WY");
    scenarios::play_on(boards.drive(ADAS), "");
    // Only those with under twice a caller's renown may raid them.
    arrange(boards.drive(BENS), ADA, |draft| draft.seat.add_renown(Source::War, 50));
    set_day(2);
    boards.settle();
    for switches in [SPEECH, SMALL] {
        let keys = ["l", " ", " ", "f", " \r", "s", "t", " ", "a", "1", "a", "1", "w\r"];
        let answers = ask(&boards.drive(ADAS).fork(), switches, &keys);
        assert_fit(switches);
        println!("{}", sim::heard(&sim::sent()));
        for (key, words) in [
            (0, "1. Ada Quill of Board 2, at 2040."),
            (0, "Boards, by their best five: 1. Board 2, which is this board: wins 1,"),
            (1, "Boards, by their best five"),
            (5, "A, Board 3: governors 1,"),
            (8, "1, Ben Tide: renown 50, defence 150. A, sells 60 ore for 400."),
            (9, "Ben Tide: L writes, W raids their home, A or B takes an offer,"),
            (10, "Crossings left today: 1."),
            (12, "The fleet is through the gate."),
        ] {
            assert!(answers[key].contains(words), "{words:?} is not in {:?}", answers[key]);
        }
    }
}
