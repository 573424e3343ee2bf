//! Whole calls, by keystrokes.

use super::{holders, planner, source};
use crate::games::breed::Breed;
use crate::games::breed::record::{Governor, PLAYERS};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order, WAR};
use doorjamb::prelude::monthly::{Membership, MonthlyPlayer};
use doorjamb::prelude::{Name, PlayerId, Random, Stop};
use doorjamb_dosbox::Terminal;
use doorjamb_sim::{self as sim, Drive, Fault, Reply, call};
use std::string::String;
use std::vec::Vec;
use zerocopy::IntoBytes;

/// Ada types `keys` one at a time from the menu, and hangs up. Gives the last screen that she answered or left.
pub fn phone(drive: &Drive, switches: &str, keys: &str) -> String {
    let seen = std::rc::Rc::new(std::cell::RefCell::new(String::new()));
    let mut keys = Vec::from(keys).into_iter();
    let last = seen.clone();
    let mut greeted = switches.contains("PLAIN");
    sim::boot(drive, &format!("/PORT=1 {switches}{}", if switches.contains("NAME") { "" } else { " /NAME=Ada_Quill" }));
    sim::set_caller(move |terminal| {
        if keys.len() == 0 {
            *last.borrow_mut() = terminal.screen().rows().join("\n");
        }
        if core::mem::replace(&mut greeted, true) { keys.next() } else { Some(b' ') }
            .map_or(Reply::HangUp, |key| Reply::keys([key]))
    });
    assert!(matches!(call::<Breed>(), Ok(()) | Err(Stop::Carrier)), "{}", sim::notes());
    let sent = sim::sent();
    // Two terminals are slow to follow the longest calls.
    if sent.len() < 40_000 {
        Terminal::new().feed(sent).check().unwrap();
    }
    seen.take()
}

pub fn ada(drive: &Drive) -> MonthlyPlayer<Governor> {
    sim::boot(drive, "");
    Membership::join_as(&PLAYERS, 1, PlayerId::NOBODY, &Name::new(b"Ada Quill").unwrap()).unwrap().me
}

pub fn saved(drive: &Drive) -> Colony {
    ada(drive).data.game.colony
}

/// The keys that move the cursor.
fn keys_to_move(from: Square, to: Square) -> String {
    let left = "4".repeat(from.column().saturating_sub(to.column()).into());
    let right = "6".repeat(to.column().saturating_sub(from.column()).into());
    let up = "8".repeat(from.row().saturating_sub(to.row()).into());
    let down = "2".repeat(to.row().saturating_sub(from.row()).into());
    [left, right, up, down].concat()
}

/// The keys that give these orders to `colony`, from the cursor's first place.
fn keys_for(mut colony: Colony, orders: &[Order]) -> String {
    let mut keys = String::new();
    let mut cursor = Square::CENTRE.moved(1, -1);
    for &order in orders {
        keys += &match order {
            Order::Build(building, square) => {
                let from = core::mem::replace(&mut cursor, square);
                format!("{}{}", keys_to_move(from, square), char::from(building.facts().key))
            }
            Order::BuildWithRoad(building, square) => {
                cursor = square;
                format!("A{}", char::from(building.facts().key))
            }
            Order::Buy(unit) => format!("Y{}\r", char::from(unit.facts().key)),
            Order::Send(ship, planet) => {
                let key = match ship {
                    Unit::Probe => "R",
                    Unit::Shuttle => "S",
                    Unit::Cruiser if colony.regard(colony.owner(planet).unwrap()) > WAR => "WY",
                    Unit::Cruiser => "W",
                    _ => "T",
                };
                format!("S{}{key}\r", char::from(b'A' + planet.index()))
            }
            Order::ToggleExports => "E".into(),
            Order::Answer(Answer::Accept) => "K".into(),
            Order::EndTurn | Order::Answer(Answer::Refuse) => "\r".into(),
            Order::Clear(_) => unreachable!("the bot clears nothing"),
        };
        colony.obey(order).unwrap();
    }
    keys
}

/// Founds a scenario, and has the bot play it by keys. Gives the last screen.
fn play_out(drive: &Drive, switches: &str, scenario: u16) -> String {
    phone(drive, switches, &format!("N{scenario}\rY"));
    play_on(drive, switches)
}

/// Has the bot play Ada's colony to its end by keys. Gives the last screen.
pub fn play_on(drive: &Drive, switches: &str) -> String {
    let mut colony = saved(drive);
    let mut orders = Vec::new();
    while colony.verdict() == Verdict::Open {
        orders.extend(planner::play_turn(&mut colony));
    }
    let screen = phone(drive, &format!("{switches} /TURNS=999"), &format!("C{}", keys_for(saved(drive), &orders)));
    assert_eq!(saved(drive).as_bytes(), colony.as_bytes());
    screen
}

/// A campaign of one scenario, which three turns of doing nothing win.
fn brief_campaign() -> Drive {
    let drive = Drive::with_assets("breed");
    drive.write("SCEN1.SCN", source(1, "I > 95", "D > 150"));
    drive
}

#[test]
fn the_keys_play_a_war_to_its_end_in_ansi_and_in_plain_text() {
    for switches in ["", "/PLAIN"] {
        let screen = play_out(&Drive::with_assets("breed"), switches, 11);
        assert!(screen.contains("Won at") && screen.contains("against a par of"), "{screen}");
    }
}

#[test]
fn enter_alone_founds_the_first_colony_and_sees_it_out() {
    let drive = Drive::with_assets("breed");
    assert!(phone(&drive, "", "\r\r").contains("1. First Footing"));
    // Enter also refuses two events.
    let screen = phone(&drive, "/TURNS=999", &"\r".repeat(3 + 41 + 2));
    assert!(screen.contains("YOU HAVE BEEN RECALLED") && screen.contains("LOST BY Date > 2040.40"), "{screen}");
}

#[test]
fn the_panel_shows_each_goal_and_the_report_says_why() {
    let drive = Drive::with_assets("breed");
    let screen = phone(&drive, "", "\r\r\rH\r");
    for shown in
        ["Residential unit > 2      2", "People > 150             86", "Date > 2040.40     40 turns", "turns today 29"]
    {
        assert!(screen.contains(shown), "{shown}\n{screen}");
    }
    let report = phone(&drive, "", "CT");
    for shown in ["+31 taxes", "-8 upkeep", "+6 newcomers", "-10 eaten", "+60 generated", "+10 full larder"] {
        assert!(report.contains(shown), "{shown}\n{report}");
    }
    assert!(phone(&drive, "", "CG").contains("to win  People > 150"));
    assert!(phone(&drive, "", "CB").contains("houses 100 people"));
    assert!(phone(&drive, "", "C88H").contains("A building has no road"));
    assert!(phone(&drive, "", "CYC").contains("That needs this first: Docking port"));
}

#[test]
fn goals_that_do_not_fit_beside_the_map_are_on_their_page() {
    let drive = Drive::with_assets("breed");
    let win: Vec<_> = (13..23).map(|unit| format!("U{unit} > 2")).collect();
    drive.write("SCEN1.SCN", source(1, &win.join("\n"), "A1 ! 1\n$ < -999999999"));
    let screen = phone(&drive, "", "N1\rY");
    assert!(screen.contains("Diplomat vessel > 2") && screen.contains("G shows the other goals"), "{screen}");
    let page = phone(&drive, "", "CG");
    assert!(page.contains("Shield update > 2") && page.contains("lose if Federation worlds not 1"), "{page}");
}

#[test]
fn a_caller_who_only_does_as_the_advice_says_wins_the_first_scenario() {
    let drive = Drive::with_assets("breed");
    let mut screen = phone(&drive, "", "N1\rY");
    for _ in 0..30 {
        let colony = saved(&drive);
        let named = screen.lines().nth(21).and_then(|advice| advice.split_once(" press ")?.1.bytes().next());
        let order = named.map_or(Order::EndTurn, |key| {
            let building = Unit::all().find(|unit| unit.facts().key == key).unwrap();
            let suits = |&square: &Square| {
                colony.map.is_served(square) && { colony }.obey(Order::Build(building, square)).is_ok()
            };
            Order::Build(building, Square::all().find(suits).unwrap())
        });
        screen = phone(&drive, "", &format!("C{}", keys_for(colony, &[order])));
        if screen.contains("Won at") {
            return assert!(screen.contains("Nobody on this board has done it sooner"), "{screen}");
        }
    }
    panic!("{screen}");
}

#[test]
fn the_advice_leads_to_what_a_goal_needs_first() {
    for (goal, advice) in [
        ("U17 > 0", "Next: Docking port."),
        ("U11 > 0", "Press Y for the yard, and buy A."),
        ("P > 1", "Next: Observatory."),
        ("F > 900", "Next: Food silo."),
        ("O > 100", "Next: Mining station."),
        ("E > 200", "Next: Power station."),
        ("T < 10", "Next: Road."),
        ("U12 > 0", "All is well."),
    ] {
        let drive = Drive::with_assets("breed");
        drive.write("SCEN1.SCN", source(1, goal, ""));
        let screen = phone(&drive, "", "N1\rY");
        assert!(screen.contains(advice), "{goal}\n{screen}");
    }
}

#[test]
fn turns_are_rationed_by_the_day_and_building_is_not() {
    let drive = Drive::with_assets("breed");
    sim::set_date(1994, 3, 31);
    assert!(phone(&drive, "/TURNS=2", "\r\r\r\r\r\r").contains("today's last turn"));
    phone(&drive, "/TURNS=2", "C\rH");
    assert_eq!((saved(&drive).date, saved(&drive).count(Unit::House)), (2, 2));
    sim::set_date(1994, 4, 1);
    phone(&drive, "/TURNS=2", "C\r\r\r");
    assert_eq!({ saved(&drive).date }, 4);
    sim::set_date(1994, 3, 1);
    phone(&drive, "/TURNS=2", "C\r");
    assert_eq!({ saved(&drive).date }, 4);
}

#[test]
fn a_win_earns_points_once_a_month_and_the_best_date_stands() {
    let drive = brief_campaign();
    sim::set_date(1994, 3, 10);
    assert!(phone(&drive, "", "N1\rY\r\r\r").contains("Won at 2041.37, for 1,785 points"));
    assert!(phone(&drive, "", " ").contains("You won scenario 1 at 2041.37"));
    assert!(phone(&drive, "", "N1\rY\r\r\r").contains("You have had this month's points"));
    // With no home for them, the people come a turn later.
    assert!(phone(&drive, "/NAME=Bo_Reed", "N1\rY44X\rH\r\r\r\r\r\r\r").contains("Bo Reed"));
    sim::set_date(1994, 4, 1);
    assert!(phone(&drive, "", "N1\rY\r\r\r").contains("for 1,785 points"));
    let brief = phone(&drive, "", "N1\r");
    assert!(brief.contains("Ever  1. Ada Quill    2041.37") && brief.contains("2. Bo Reed"), "{brief}");
    assert!(phone(&drive, "", "N").contains("2041.37  2041.37 Ada Quill"));
    let bulletin = || String::from_utf8(drive.read("BREED.TXT").unwrap()).unwrap();
    assert!(
        bulletin().contains("Scenario   1  2041.37  Ada Quill")
            && bulletin().contains("high scorer: Ada Quill with 1,785")
    );

    for (command, holder) in [("/RENAME=Ada_Quill /TO=Ada_Moss", "Ada Moss"), ("/DELETE=Ada_Moss", "Bo Reed")] {
        sim::boot(&drive, command);
        assert_eq!(call::<Breed>(), Ok(()));
        assert!(
            bulletin().lines().any(|line| line.starts_with("Scenario   1") && line.ends_with(holder)),
            "{}",
            bulletin()
        );
    }
}

#[test]
fn an_edited_scenario_spoils_no_colony_and_enter_gives_none_up() {
    let drive = brief_campaign();
    phone(&drive, "", "N1\rY\r");
    drive.write("SCEN1.SCN", source(1, "I > 9999", "I > 1"));
    assert!(phone(&drive, "", "N1\r").contains("This gives up the colony"));
    phone(&drive, "", "N1\r\r");
    assert!(phone(&drive, "", "C\r\r").contains("Won at"));
}

#[test]
fn a_power_cut_at_any_write_of_the_winning_turn_loses_nothing() {
    let drive = brief_campaign();
    phone(&drive, "", "N1\rY\r\r");
    for changes in 0.. {
        let drive = drive.fork();
        sim::boot(&drive, "/PORT=1 /NAME=Ada_Quill");
        sim::type_keys(&[" ", "C", "\r"]);
        drive.fail_after(changes, Fault::PowerCut, changes as u64);
        let _ = std::panic::catch_unwind(call::<Breed>);
        if !drive.repair() {
            return assert!(changes > 10);
        }
        // No call has had the chance to enter a date that was left out.
        let is_won = saved(&drive).verdict() == Verdict::Won;
        assert_eq!(holders(&drive).len(), usize::from(is_won), "{changes}");
        if !is_won {
            phone(&drive, "", "C\r");
        }
        assert!(phone(&drive, "", "N").contains("2041.37  2041.37 Ada Quill"), "{changes}");
    }
}

#[test]
fn random_keys_never_break_a_call() {
    let drive = Drive::with_assets("breed");
    let mut random = Random::new(3);
    for switches in ["/TURNS=9999", "/TURNS=9999 /PLAIN"].repeat(3) {
        let choices = b"\r\r\r\r123456789246824682468NNCCYYSSHHFPRRMLODZIJXETGBV?AABKUW \x08";
        let keys: String =
            (0..1500).map(|_| char::from(choices[random.below(choices.len() as u32) as usize])).collect();
        phone(&drive, switches, &keys);
        assert_eq!(sim::notes(), "");
    }
    assert_ne!(saved(&drive).verdict(), Verdict::NoGame);
}
