//! The scenarios without a panel: in speech, on a small terminal, and in plain text.

use super::calls::{phone, saved};
use super::events::asked_about;
use super::screens::game;
use crate::games::breed::Breed;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::events::Event;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Random, Stop};
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;
use xtask::board::breed::Governor;
use xtask::board::listener::Listener;

pub const SPEECH: &str = "/READER";
pub const SMALL: &str = "/COLUMNS=40 /ROWS=16";

/// A call in which `answer` gives keys for all that was sent since it last did, or none to hang up. Gives what it was
/// given each time.
fn converse(drive: &Drive, switches: &str, mut answer: impl FnMut(&str) -> Option<String> + 'static) -> Vec<String> {
    let parts = Rc::new(RefCell::new(Vec::new()));
    let heard = parts.clone();
    let mut keys = VecDeque::new();
    let mut seen = 0;
    sim::boot(drive, &format!("/PORT=1 {switches}{}", if switches.contains("NAME") { "" } else { " /NAME=Ada_Quill" }));
    sim::set_caller(move |terminal| {
        if !keys.is_empty() && terminal.bytes().ends_with(b"[More] ") {
            return Reply::keys(" ");
        }
        if keys.is_empty() {
            let news = sim::heard(&terminal.bytes()[seen..]);
            seen = terminal.bytes().len();
            keys.extend(answer(&news).unwrap_or_default().bytes());
            heard.borrow_mut().push(news);
            assert!(heard.borrow().len() < 2000, "the call does not end:\n{}", heard.borrow()[..200].concat());
        }
        keys.pop_front().map_or(Reply::HangUp, |key| Reply::keys([key]))
    });
    assert!(matches!(call::<Breed>(), Ok(()) | Err(Stop::Carrier)), "{}", sim::notes());
    parts.take()
}

/// Checks that all of the last call was fit for its terminal.
#[track_caller]
pub fn assert_fit(switches: &str) {
    match switches.split_once("/COLUMNS=") {
        Some((_, columns)) => sim::assert_fits(&sim::sent(), columns[..2].parse().unwrap()),
        None => sim::assert_fit_for_speech(&sim::sent()),
    }
}

/// Types each of `keys` in turn, and reads on past every "More". Gives the answer to each, with one blank between words.
pub fn ask(drive: &Drive, switches: &str, keys: &[&str]) -> Vec<String> {
    let mut keys = Vec::from_iter(keys.iter().map(|&keys| String::from(keys))).into_iter();
    let parts =
        converse(drive, switches, move |news| if news.ends_with("[More] ") { Some(" ".into()) } else { keys.next() });
    let mut answers = vec![String::new()];
    for part in parts {
        let page = part.strip_suffix("[More] ");
        *answers.last_mut().unwrap() += page.unwrap_or(&part);
        if page.is_none() {
            answers.push(String::new());
        }
    }
    answers[1..answers.len() - 1].iter().map(|answer| words(answer)).collect()
}

pub fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The [`Governor`] makes the menu's `choice`, and plays until it is back there. Gives all that it heard.
pub fn listen(drive: &Drive, switches: &str, choice: &'static str) -> String {
    let mut choice = Some(choice);
    let mut listener = Governor::default();
    let heard =
        converse(drive, switches, move |news| listener.answer(news).or_else(|| choice.take().map(String::from)));
    assert_fit(switches);
    println!("{}", sim::heard(&sim::sent()));
    words(&heard.concat())
}

/// Every word and number that the panel has for the colony, but for its map, its keys and the art.
#[track_caller]
pub fn assert_has_all_of(panel: &str, lines: &str) {
    let rows: Vec<_> = panel.lines().collect();
    let side = rows[..19].iter().map(|row| String::from_iter(row.chars().skip(50)));
    let lines = lines.to_lowercase();
    let split = |text: &str| {
        let words = text.split(|letter: char| letter.is_whitespace() || "():;─√!>".contains(letter));
        Vec::from_iter(words.map(|word| word.trim_end_matches([',', '.']).to_owned()).filter(|word| !word.is_empty()))
    };
    let told = split(&lines);
    for row in side.chain(rows[19..22].iter().map(|&row| row.into())) {
        let row = row.to_lowercase().replace("the frontier", "").replace("yours", "");
        let shown = split(&row);
        for word in &shown {
            assert!(told.contains(word), "{word:?} is not in:\n{lines}\n{panel}");
        }
        // A figure follows its name.
        for pair in shown.windows(2).filter(|_| !row.contains(['>', '<'])) {
            let is_figure =
                ["credits", "people", "food", "ore", "energy", "workers", "homes", "traffic", "rating", "dawn"]
                    .contains(&&*pair[0])
                    && !row.trim_start().starts_with(|first: char| first.is_ascii_digit());
            assert!(!is_figure || told.windows(2).any(|other| other == pair), "{pair:?} is not in:\n{lines}\n{panel}");
        }
    }
}

fn in_trouble(colony: &mut Colony) {
    colony.people = 500;
    colony.food = 0;
    colony.ore = 260;
    colony.turns_to_raid = 1;
    colony.map.put(Square::at(0, 0), Unit::Mine);
}

#[test]
fn plain_text_shows_all_that_the_panel_does() {
    let campaign = Drive::with_assets("breed");
    phone(&campaign, "", "N1\rYH\r\r");
    let troubled = game(in_trouble);
    phone(&troubled, "", "C\r");
    let (with_question, _) = asked_about(Event::Refugees);
    let asking = game(|colony| *colony = with_question);
    for drive in [campaign, troubled, asking] {
        let panel = phone(&drive, "", "C");
        for switches in ["/PLAIN", "/ROWS=16"] {
            for answer in ask(&drive, switches, &["c", " "]) {
                assert_has_all_of(&panel, &answer);
            }
        }
        // So does each turn, though it does not tell the same gossip again.
        if saved(&drive).question().is_none() {
            let panel = phone(&drive.fork(), "", "C\r");
            let answers = ask(&drive, "/PLAIN", &["c", "\r"]);
            let gossip = answers[0].split_once("Gossip:").map_or("", |(_, gossip)| gossip);
            assert_has_all_of(&panel, &format!("{} {gossip}", answers[1]));
        }
    }
}

#[test]
fn a_listener_wins_the_first_scenario_from_the_stream_alone() {
    for switches in [SPEECH, SMALL, "/COLUMNS=32 /ROWS=8"] {
        let drive = Drive::with_assets("breed");
        let heard = listen(&drive, switches, "n");
        assert_eq!(saved(&drive).verdict(), Verdict::Won, "{heard}");
        assert!(heard.contains("Goal met: Power station") && heard.contains("Won at 2040."), "{heard}");
        // The brief has just given a listener the goals.
        assert_eq!(heard.contains("To win:"), switches != SPEECH, "{heard}");
    }
}

#[test]
fn speech_has_the_news_first_and_then_only_what_has_changed() {
    let answers = ask(&game(in_trouble), SPEECH, &["c", "\r", "e", "ah", " ", "=", "k"]);
    assert_fit(SPEECH);
    assert!(answers[1].starts_with("Starved to death: 56. Aliens have landed: 3."), "{answers:#?}");
    assert!(answers[1].contains("People 444, down 56.") && !answers[1].contains("Homes"), "{answers:#?}");
    assert_eq!(answers[2], "Exports off: you keep your ore. Order:");
    assert!(
        answers[3].contains("You have 2. Credits") && answers[3].ends_with("Homes 200. Traffic 108, jammed. Order:"),
        "{answers:#?}"
    );
    for words in ["Starved to death", "Homes 200.", "Exports off.", "People at least 10,000: now 444.", "You are at"] {
        assert!(answers[4].contains(words), "{answers:#?}");
    }
    assert_eq!(answers[5..], ["Question mark lists the keys. Order:", "Nobody is waiting for an answer. Order:"]);
}

#[test]
fn speech_tells_once_of_waste_that_goes_on() {
    let plenty = |colony: &mut Colony| {
        colony.food = 400;
        colony.map.put(Square::CENTRE.moved(1, -1), Unit::Farm);
    };
    let answers = ask(&game(plenty), SPEECH, &["c", "\r", "\r", " "]);
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| answer.contains("Food rotted"))), [false, true, false, true]);
}

#[test]
fn a_listener_finds_the_way_about_the_map() {
    let drive = game(|colony| colony.map.put(Square::at(0, 0), Unit::Mine));
    let answers = ask(&drive, SPEECH, &["c", "v", "n", "2", "5", "wa1\r", "8", "wz0\r", "w\r"]);
    assert_eq!(
        answers[1],
        "Mining station, 1: A1. Residential unit, 1: G4. Food generator, 1: H4. Power station, 1: G6. \
         Road, 4: G5 to J5. With no road: A1. Order:"
    );
    assert!(answers[2].contains("Left, H4: Food generator.") && answers[2].contains("Down, I5: Road."), "{answers:#?}");
    assert!(answers[2].contains("Nearest building with no road: A1, 8 left, 3 up."), "{answers:#?}");
    assert_eq!(answers[3..5], ["I5: Road.", "I5: Road."]);
    assert!(answers[5].ends_with("A1: Mining station, with no road."), "{answers:#?}");
    assert!(answers[6].contains("edge of the map") && answers[7].contains("A square is a letter"), "{answers:#?}");
    assert_eq!(answers[8], "Go to which square? Order:");

    // What is said to be near is there, in plain text too.
    let (_, soil) = answers[2].split_once("Nearest rich soil: ").unwrap();
    ask(&drive, SMALL, &["c", &format!("w{}\r", &soil[..2]), "f"]);
    let colony = saved(&drive);
    let square = Square::at(soil.as_bytes()[0] - b'A', soil.as_bytes()[1] - b'1');
    assert!(colony.map.has(square, Unit::Farm) && colony.land().ground(square) == Ground::Soil);
}

#[test]
fn every_page_is_fit_for_speech_and_for_a_small_terminal() {
    for switches in [SPEECH, SMALL] {
        let drive = game(|colony| {
            colony.map.put(Square::CENTRE.moved(1, 1), Unit::Dock);
            colony.map.put(Square::CENTRE.moved(2, 1), Unit::Observatory);
        });
        let keys = [
            "c", "\r", "t", "g", "b", "?", "v", "y", " ", "b", "\r", "s", " ", "c", "r", "\r", "q", "w", "n", "n",
            "2\r", "n", "q\r",
        ];
        let answers = ask(&drive, switches, &keys);
        assert_fit(switches);
        println!("{}", sim::heard(&sim::sent()));
        for (key, words) in [
            (2, "taxes, "),
            (3, "Par is"),
            (4, "H, Residential unit: 150 credits; houses 100 people. Upkeep 1. Energy 4."),
            (5, "W walks to a square"),
            (8, "F, Space station: 1,800 credits and 150 ore, too dear;"),
            (9, "Probe bought. You have 1."),
            (12, "B, Lycan: yours, home."),
            (14, "On the way to Denari."),
            (19, "2, The Breadbasket: easy, pays 500."),
        ] {
            assert!(answers[key].contains(words), "{words:?} is not in {:?}", answers[key]);
        }
        // A listener has to ask for a long list.
        assert_eq!(answers[7].contains("Space station"), switches == SMALL);
        assert_eq!(answers[11].contains("Venitar"), switches == SMALL);
    }
}

#[test]
fn a_listener_has_a_pages_keys_once_in_a_call_and_again_by_asking() {
    let answers = ask(&game(|_| {}), SPEECH, &["c", "y", "\r", "y", "?", "\r", "q", "c"]);
    let has = |words| Vec::from_iter((0..answers.len()).filter(|&key| answers[key].contains(words)));
    assert_eq!(has("A and a building's key"), [0], "{answers:#?}");
    assert_eq!(has("A letter from A to K"), [1, 4], "{answers:#?}");
}

#[test]
fn speech_can_be_turned_on_and_off_at_the_map_and_on_its_pages() {
    let drive = game(|_| {});
    let panel = phone(&drive, "", "C");
    for keys in ["C\x05\x05", "CY\x05\x05\r", "CS\x05\r\x05", "CT\x05\x05", "C\x05S\x05\r"] {
        assert_eq!(phone(&drive.fork(), "", keys), panel, "{keys:?}");
    }
    assert!(words(&phone(&drive, "", "C\x05")).contains("You are at I4"));
}

#[test]
fn random_keys_never_overflow_the_narrowest_terminal() {
    let drive = Drive::with_assets("breed");
    let mut random = Random::new(5);
    let choices = b"\r\r\r\r123456789NNCCYYSSHHFPRRMLODZIJXETGBV?AABKUW  \x08";
    for switches in ["/COLUMNS=32 /ROWS=8", "/COLUMNS=35", SMALL] {
        let keys: String = (0..800).map(|_| char::from(choices[random.below(choices.len() as u32) as usize])).collect();
        ask(&drive, &format!("{switches} /TURNS=9999"), &[&keys]);
        assert_fit(switches);
    }
    assert_ne!(saved(&drive).verdict(), Verdict::NoGame);
}
