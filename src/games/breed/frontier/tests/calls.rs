//! Whole calls, by keystrokes.

use super::board::{
    ADA, BEN, JOIN, arrange, find, has, installed, join, phone, seat, set_day, visit, with_two_callers,
};
use crate::games::breed::frontier::Outcome;
use crate::games::breed::frontier::rules::seat::{SeatNumber, Source};
use crate::games::breed::frontier::rules::system::MOST_CALLERS;
use crate::games::breed::rules::Order;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::Random;
use doorjamb_sim as sim;
use std::format;
use std::string::String;

/// The key that picks `name` in a list of governors or of offers.
fn key_of(list: &str, name: &str) -> char {
    let line = list.lines().find(|line| line.contains(name) && line.starts_with(' ')).expect(name);
    line.chars().nth(1).unwrap()
}

#[test]
fn enter_alone_joins_and_plays_the_days_turns_and_the_next_call_leads_there() {
    let drive = installed();
    let screens = phone(&drive, "Ada Quill", "", &format!(" f{}", "\r".repeat(16)));
    assert_eq!(find(&screens, "The leaders now").matches("Ada Quill").count(), 2);
    find(&screens, "That was today's last turn");
    assert_eq!({ seat(&drive, ADA).colony.date }, 6);
    set_day(2);
    let screens = phone(&drive, "Ada Quill", "", " \r");
    assert!(has(find(&screens, "You were last here yesterday"), "Turns 6 to play"));
}

#[test]
fn a_raid_is_announced_fought_and_reported_to_both_sides_in_ansi_and_in_plain_text() {
    for (switches, start) in [("", " f#"), ("/PLAIN", "f#")] {
        let drive = with_two_callers();
        arrange(&drive, ADA, |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 9));
        arrange(&drive, BEN, |draft| draft.seat.sheltered_until = 0);
        let screens = phone(&drive, "Ada Quill", switches, &format!("{start}gfrw\r"));
        find(&screens, "Defence 150: 6 is even, 7 is safe");
        find(&screens, "The fleet is away");
        set_day(2);
        let screens = phone(&drive, "Ben Tide", switches, start);
        find(&screens, "Ada Quill attacks home: force");
        find(&screens, "saw a probe pass over. It came from Ada Quill");
        set_day(3);
        let screens = phone(&drive, "Ben Tide", switches, start);
        assert!(has(find(&screens, "RAIDED"), "The loot was 500 credits and 37 ore"));
        find(&screens, "500 credits and 37 ore");
        let screens = phone(&drive, "Ada Quill", switches, start);
        assert!(has(find(&screens, "VICTORY"), "The loot was 500 credits and 37 ore"));
        assert!(!phone(&drive, "Ada Quill", switches, start).iter().any(|screen| has(screen, "VICTORY")));
    }
}

#[test]
fn a_letter_waits_until_it_has_been_read_and_is_text_and_masked() {
    let drive = with_two_callers();
    drive.write("BADWORDS.TXT", "darn\r\n");
    phone(&drive, "Ada Quill", "", " f#gflA darn ~1{a} nerve\rSecond line\r\ry\r\rpwDarn you all\r");
    // He hangs up on it.
    find(&phone(&drive, "Ben Tide", "", " f "), "A **** ~1{a} nerve");
    let screens = phone(&drive, "Ben Tide", "", " f rNoted\r\ry#");
    find(&screens, "Second line");
    find(&screens, "Ada Quill: **** you all");
    assert!(!phone(&drive, "Ben Tide", "", " f#").iter().any(|screen| has(screen, "Second line")));
    assert!(has(find(&phone(&drive, "Ada Quill", "", " f#"), "From Ben Tide"), "Noted"));
}

#[test]
fn an_offer_is_posted_and_taken_and_a_treaty_signed_by_keys() {
    let drive = with_two_callers();
    phone(&drive, "Ada Quill", "", " f#mso400\r2\r\rcyg\rgft");
    let screens = phone(&drive, "Ben Tide", "", " f#m");
    find(&screens, "Ada Quill offers you a treaty");
    let key = key_of(screens.last().unwrap(), "Ada Quill");
    phone(&drive, "Ben Tide", "", &format!(" f#m{key}\rgat"));
    set_day(2);
    let screens = phone(&drive, "Ada Quill", "", " f#");
    find(&screens, "Ben Tide took your offer. You got 400 credits");
    find(&screens, "Ben Tide has signed your treaty");
    find(&phone(&drive, "Ben Tide", "", " f#"), "Cargo from Ada Quill: 60 ore");
}

#[test]
fn no_order_is_taken_after_midnight_until_the_dawn_has_been_seen_to() {
    let drive = with_two_callers();
    sim::boot(&drive, "");
    let mut ada = visit(1, "Ada Quill").unwrap();
    set_day(2);
    assert_eq!(ada.give_order(Order::Buy(Unit::Drone)), Ok(Outcome::Overtaken));
    assert_eq!(visit(1, "Ada Quill").unwrap().give_order(Order::Buy(Unit::Drone)), Ok(Outcome::Done));
}

#[test]
fn one_caller_on_two_nodes_has_no_more_turns() {
    let drive = with_two_callers();
    sim::boot(&drive, "");
    let mut visits = [1, 2].map(|node| visit(node, "Ada Quill").unwrap());
    let played = (0..20).filter(|turn| visits[turn % 2].give_order(Order::EndTurn) == Ok(Outcome::Done));
    assert_eq!(played.count(), 6);
}

#[test]
fn a_clock_that_is_set_back_brings_no_day_again() {
    let drive = with_two_callers();
    for day in [12, 2, 3, 12] {
        set_day(day);
        phone(&drive, "Ada Quill", "", &format!(" f#c{}", "\r".repeat(24)));
    }
    assert_eq!({ seat(&drive, ADA).colony.date }, 18);
}

#[test]
fn the_month_ends_with_a_champion_a_roll_of_honour_and_a_new_system() {
    let drive = with_two_callers();
    arrange(&drive, BEN, |draft| draft.seat.add_renown(Source::War, 90_000));
    set_day(32);
    let screens = phone(&drive, "Ada Quill", "/ASCII=BREED.TXT", &format!("{JOIN}h"));
    assert!(has(find(&screens, "The honours of June"), "Champion the most renown Ben Tide"));
    assert!(has(screens.last().unwrap(), "June 1994 callers 2 Ben Tide"));
    assert!(seat(&drive, BEN).is_vacant());
    let bulletin = String::from_utf8_lossy(&drive.read("BREED.TXT").unwrap()).into_owned();
    for words in ["The Frontier - day 2 of July 1994", "Champion of June: Ben Tide", "5 Ada Quill 0 0"] {
        assert!(has(&bulletin, words), "{bulletin}");
    }
}

#[test]
fn past_the_most_seats_a_newcomer_waits_for_one_that_is_a_week_unused() {
    let drive = installed();
    for number in 0..MOST_CALLERS {
        assert_eq!(join(&drive, &format!("Caller {number}")), Outcome::Done);
    }
    set_day(7);
    let screens = phone(&drive, "Ada Quill", "", " fp\r");
    find(&screens, "All 60 seats are taken");
    find(&screens, "The leaders now");
    let screens = phone(&drive, "Caller 0", "", " f#gxxx\roxxx");
    find(&screens, "P 64");
    find(&screens, "ring 3");
    phone(&drive, "Caller 0", "", " f#gflPrivate\r\ry");
    set_day(8);
    let screens = phone(&drive, "Ada Quill", "", " fj11#");
    assert!(!screens.iter().any(|screen| has(screen, "Private")));
    let seats = (5..=64).map(|number| seat(&drive, SeatNumber::new(number)));
    assert_eq!(seats.filter(|seat| matches!(seat.name.bytes(), b"Ada Quill" | b"Caller 0")).count(), 2);
}

/// Names as long as can be, so that any line which can overflow does.
#[test]
fn a_month_of_keys_at_random_leaves_every_screen_whole() {
    const KEYS: &[u8] = b"\r\r\r\r\r\r\rabcdefghlmooprrssttvwwwxy12345";
    let drive = installed();
    let random = &mut Random::new(1);
    let names = ["A", "B", "C"].map(|letter| format!("{} {}", letter.repeat(20), "w".repeat(19)));
    for (name, number) in names.iter().zip(5..) {
        assert_eq!(join(&drive, name), Outcome::Done);
        arrange(&drive, SeatNumber::new(number), |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 120));
    }
    for day in 1..=31 {
        set_day(day);
        let name = &names[usize::from(day) % names.len()];
        let keys: String = (0..60).map(|_| char::from(KEYS[random.below(KEYS.len() as u32) as usize])).collect();
        let attacks = format!("g{}rw40\r\r\ro{}w20\r\r", char::from(b'a' + day % 7), char::from(b'a' + day % 16));
        let screens = phone(&drive, name, "", &format!(" f#{attacks}#{keys}"));
        // A line that is too long, or one line too many, would push the prompt or the title from its place.
        for screen in screens.iter().filter(|screen| screen.contains("Enter back") || screen.contains("In the sky")) {
            let title = screen.lines().next().unwrap();
            assert!(title.contains("renown x") || title.contains("The system"), "{screen}");
        }
        for screen in screens.iter().filter(|screen| screen.contains("The leaders now")) {
            assert!(screen.lines().nth(4).unwrap().contains("The leaders now"), "{screen}");
        }
        for screen in screens.iter().filter(|screen| screen.contains("Fortune")) {
            assert!(screen.lines().next().unwrap().contains("renown x"), "{screen}");
        }
    }
}
