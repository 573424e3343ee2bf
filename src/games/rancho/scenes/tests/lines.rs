//! What each kind of line does.

use super::*;
use crate::games::rancho::rules::character::{Flags, MALE};
use crate::games::rancho::rules::figures::{fair_experience, fair_purse, par_attribute, threshold};
use doorjamb::prelude::Random;
use doorjamb_sim::Reply;

#[test]
fn the_sample_on_the_page_plays_as_it_reads() {
    let drive = park_with("");
    drive.write("TEST.SCN", sample());
    edit(&drive, "Ada", |me| {
        me.level = 2;
        me.experience = threshold(2);
        me.interest = 1;
    });
    let mut call = Call::new(&drive, "Ada");
    call.all().has("Dot's Pencil: Dot has lost something. (at Dot's Notions)");
    call.keys("j").has("Well, Ada? Thirsty, or merely loitering?").has("(B) Buy a cup, and tip ($5)");
    assert_eq!(call.prompt(), "Your move? [BHL]");
    call.keys("\r").has("You part with $5.").has("Interest +30.");
    call.keys("\r").has("To do: Get the pencil back from Leonard. (at a jacuzzi)");
    call.keys("j").has("conducting with it").has("To do: Take the pencil to Dot.");
    call.keys("j").has("It's shorter").has("You get $36.");
    call.keys("j").is("scene.no_errand");
    assert_eq!(call.hang_up(), "");
}

#[test]
fn text_has_what_its_braces_stand_for_and_a_name_is_never_taken_for_codes() {
    let lines = "set cups 7\n> {NAME}, {sir|madam}, {$50}, {#cups}, {{ ~~ level ~X\nadd cups\n> {#cups} {#test.cups}\n>\n> {toy}";
    let handle = crate::games::rancho::rules::character::Handle::new(b"~1{a}", 0);
    let (said, _) = visit(lines, |me| {
        me.person.handle = handle;
        me.toy = 0;
    });
    said.has("~1{a}, madam, $16, 7, { ~ level 1 8 8 Bare Wits");
    visit(lines, |me| me.person.gender = MALE).0.has("Ada, sir,");
}

#[test]
fn a_paragraph_keeps_its_colour_and_a_picture_is_for_those_who_get_art() {
    let drive = porch_with("portrait DOT\n|   ~J▄▄ row\n> ~Kgreen\n+ still\n> grey");
    let mut call = Call::dial(&drive, "/NAME=Ada", 0);
    call.keys("");
    let before = call.terminal.bytes().len();
    call.keys("j");
    let first = call.terminal.bytes().len() - before;
    let screen = call.screen();
    let row = screen.rows().iter().position(|row| row == "green still").unwrap();
    assert_eq!(screen.row(row - 1), "  ▄▄ row");
    let pens = [(row, 0), (row, 7), (row + 1, 0)].map(|(row, column)| screen.cell(row, column).attribute);
    assert_eq!(pens, [0x0A, 0x0A, 0x07]);
    call.keys("j");
    assert!(call.terminal.bytes().len() - before - first < first / 3, "the portrait is for first sight");
    drop(call);
    Call::new(&drive, "Ada").keys("j").has("green still").lacks("row");
}

#[test]
fn each_test_looks_at_what_the_page_says() {
    let cases = [
        "level = 10",
        "level<11",
        "level >= 10",
        "level <> 9",
        "not level > 10",
        "moves = 79",
        "earplugs = 30",
        "toy = 3",
        "defense = 4",
        "key",
        "item 4 = 2",
        "not item 5",
        "cash = 150",
        "savings = 50",
        "interest = 25",
        "stamina = 100",
        "skill = 200",
        "knowledge = 50",
        "talent = 150",
        "best skill",
        "not best talent",
        "woman",
        "not man",
        "wins = 0",
        "sodas = 6",
        "day = 1",
        "stay = 1",
        "thursday",
        "not friday",
        "room = 10",
        "not bar",
        "not won",
        "shed = 1",
        "since shed = 0",
        "since other.flag = 9999",
        "man and key or woman and key",
        "key or man and man",
    ];
    let false_cases = ["level = 9", "man or key and friday", "key and man", "not key", "level < 10", "level > 10"];
    let line = |(place, test): (usize, &&str)| format!("if {test}: > @{place}\n");
    let lines = String::from_iter(cases.iter().chain(&false_cases).enumerate().map(line));
    let (said, _) = visit(&lines, |me| {
        let par = par_attribute(10) as u16;
        me.level = 10;
        me.attributes = [par, 2 * par, par / 2, 3 * par / 2];
        me.cash = fair_purse(10) * 3 / 2;
        me.bank = fair_purse(10) / 2;
        me.interest = me.most_interest / 4;
        me.toy = 3;
        me.defense = 4;
        me.items[3] = 2;
        me.soda_wins = 6;
        me.person.flags = Flags::KEY;
    });
    assert_eq!(marked(&said.0, '@'), Vec::from_iter((0..cases.len()).map(|place| place.to_string())));
}

#[test]
fn one_branch_of_an_if_runs_with_its_further_lines() {
    let lines =
        "add n\nif n = 1: > @one\nalso: > @also\nelse if n = 2: > @two\n+ @more\nelse: > @many\nalso: end\n> @after";
    let mut call = Call::new(&porch_with(lines), "Ada");
    for wanted in [&["one", "also", "after"][..], &["two", "more", "after"], &["many"]] {
        assert_eq!(marked(&call.keys("j").0, '@'), wanted);
    }
}

#[test]
fn enter_takes_the_first_choice_that_is_shown_and_escape_the_last() {
    let lines = "if man: choice m m Hidden\nchoice a a First\nchoice 2 b Second\nchoice z end Last\n\
                 part m\n> @m\npart a\n> @a\npart b\n> @b";
    let mut call = Call::new(&porch_with(lines), "Ada");
    call.keys("j").has("(A) First (2) Second (Z) Last Your move? [A2Z]").lacks("Hidden");
    call.keys("mx\r").has("@a").lacks("@m");
    call.keys("j2").has("@b");
    call.keys("j");
    call.raw("\x1b").lacks("@").is("room.prompt");
}

#[test]
fn chance_is_as_stated_and_an_attribute_tilts_it() {
    let lines = "if chance 30: add a\nif chance 50 skill: add b\nif chance 50 talent: add c\ngo x y y y\n\
                 part x\nadd d\ngo y\npart y\nif shed = 250: > @{#a} @{#b} @{#c} @{#d}";
    let drive = porch_with(lines);
    edit(&drive, "Ada", |me| {
        me.round.moves = 250;
        me.attributes = [20, 32, 20, 8];
    });
    let said = Call::new(&drive, "Ada").keys(&"j".repeat(250));
    let counts = Vec::from_iter(marked(&said.0, '@').iter().map(|count| count.parse::<i32>().unwrap()));
    let is_near = counts.iter().zip([30, 80, 20, 25]).all(|(count, percent)| (count - percent * 250 / 100).abs() < 22);
    assert!(counts.len() == 4 && is_near, "{counts:?}");
}

#[test]
fn gifts_and_costs_are_scaled_by_level_and_each_is_told() {
    let lines = "give cash 50\ngive experience 100\ngive interest 10\ngive talent 2\ngive moves 5\ngive earplugs 3\n\
                 give item 4\ngive toy\ngive key\ntake cash 20\ntake item 1\ntake item 2\ntake moves 1\ntake earplugs 99";
    for level in [5, 60] {
        let (said, me) = visit(lines, |me| {
            me.level = level;
            me.experience = threshold(level);
            me.cash = 0;
            me.interest = 8;
            me.items[0] = 1;
        });
        let purse = fair_purse(level);
        assert_eq!({ me.cash }, (purse + 1) / 2 - (purse + 4) / 5);
        assert_eq!(me.experience - threshold(level), fair_experience(level));
        assert_eq!((me.interest, me.attributes[3], me.round.moves, me.earplugs, me.toy), (20, 22, 83, 0, 2));
        assert!(me.items[..4] == [0, 0, 0, 1] && me.has(Flags::KEY));
        let said = said.has("Talent +2. Moves +5. Earplugs +3. You get a special item: Borrowed Puppy.");
        said.has("You part with your Club Sandwich. Moves -1. Earplugs -33.");
    }
    let (said, me) = visit("take interest 500\ngive experience 400", |_| {});
    said.has("Interest -119.").is("level.up");
    assert!(me.level > 1);
}

const STRANGER: &str =
    "> Before\nencounter man +1 glum Clerk Abernathy\nif won: > @won\nif lost: > @lost\nif ran: > @ran";

#[test]
fn a_scene_goes_on_from_how_its_encounter_ended_even_after_a_lost_line() {
    type Change = fn(&mut Character);
    let cases: [(Change, &str, &str); 3] = [
        (|me| me.attributes = [900; 4], "c", "won"),
        (|me| me.attributes = [1; 4], "c", "lost"),
        (|me| me.attributes = [1, 900, 1, 1], "r", "ran"),
    ];
    for (change, key, ending) in cases {
        let drive = porch_with(STRANGER);
        let before = edit(&drive, "Ada", change);
        Call::new(&drive, "Ada").keys("j").has("Before").has("Clerk Abernathy").lacks("@");
        let mut call = Call::new(&drive, "Ada");
        while !call.prompt().contains("What now?") {
            call.keys(key);
        }
        assert_eq!(marked(&call.all().0, '@'), [ending]);
        drop(call);
        assert_eq!((stored(&drive, "Ada").cash, stored(&drive, "Ada").experience), (before.cash, before.experience));
    }
}

#[test]
fn news_reaches_the_paper_in_whole_words() {
    let news = format!("{{name}} has {}found the shed.", "very ".repeat(20));
    let drive = porch_with(&format!("news {news}"));
    Call::new(&drive, "Ada").keys("j").lacks("found the shed");
    Call::new(&drive, "Ben").keys("f").has(&news.replace("{name}", "Ada"));
}

#[test]
fn each_file_has_its_own_names_and_may_read_anothers() {
    let drive = park_with("place one One\nadd count 2\n> @{#count} @{#OTHER.count}");
    install(&drive, "other.scn", "place two Two\nadd count 5");
    let mut call = Call::new(&drive, "Ada");
    call.all().has("Press J for Two. Press J for One.");
    call.keys("j").has("(1) Two (2) One (S)");
    assert_eq!(marked(&call.keys("1j2j2").0, '@'), ["2", "5", "4", "5"]);
}

#[test]
fn a_long_scene_is_told_whole_and_waits_at_each_screenful() {
    let lines = String::from_iter((0..100).map(|line| format!("> @{line}\n")));
    let mut call = Call::new(&porch_with(&lines), "Ada");
    call.reply(Reply::keys("j"));
    assert!(call.prompt().contains("Press a key") && call.screen().contains("The Shed"), "{:?}", call.screen());
    call.keys("");
    assert_eq!(marked(&call.all().0, '@'), Vec::from_iter((0..100).map(|line| line.to_string())));
}

#[test]
fn keys_typed_ahead_on_a_walk_answer_no_question() {
    let drive = park_with("favour fetch Fetch\nat slots\nchoice n end No\nchoice w end Walk");
    edit(&drive, "Ada", |me| me.person.random = Random::new(1));
    let mut call = Call::new(&drive, "Ada");
    call.raw("www");
    assert_eq!(call.prompt(), "Your move? [NW]");
}
