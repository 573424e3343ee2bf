//! What the map says first, and the keys that save a caller's time.

use super::calls::{ada, phone, saved};
use super::events::asked_about;
use super::source;
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::events::Event;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::Lock;
use doorjamb_sim::Drive;

/// A game in which Ada has a colony with distant goals, changed by `change`.
pub fn game(change: impl FnOnce(&mut Colony)) -> Drive {
    let drive = Drive::with_assets("breed");
    drive.write("SCEN1.SCN", source(1, "I > 9999", ""));
    phone(&drive, "", "N1\rY");
    let mut player = ada(&drive);
    player.data.game.colony.turns_to_raid = 250;
    change(&mut player.data.game.colony);
    PLAYERS.open(&Lock::take(1).unwrap()).unwrap().save(&mut player).unwrap();
    drive
}

#[test]
fn deaths_lead_battles_follow_and_then_waste_and_no_joke_is_told_over_them() {
    let news = |drive: &Drive| phone(drive, "", "C\r").lines().nth(20).unwrap().trim_end().to_owned();
    let famine = |colony: &mut Colony| {
        colony.people = 500;
        colony.food = 0;
        colony.ore = 260;
        colony.turns_to_raid = 1;
    };
    assert_eq!(news(&game(famine)), "Starved to death: 56. Aliens have landed: 3. Credits lost to crime: 50.");
    let plenty = |colony: &mut Colony| {
        colony.food = 400;
        colony.map.put(Square::CENTRE.moved(1, -1), Unit::Farm);
    };
    assert_eq!(news(&game(plenty)), "Food rotted, with no silo: 65.");
    assert!(news(&game(|_| {})).contains("gift shop"));
    assert!(phone(&game(famine), "/PLAIN", "C\r").contains("Starved to death: 56."));
}

#[test]
fn every_question_fits_its_two_lines_and_enter_refuses_it_without_using_a_turn() {
    for &event in Event::ALL {
        let (colony, _) = asked_about(event);
        let drive = game(|own| *own = colony);
        let screen = phone(&drive, "", "C");
        let rows: std::vec::Vec<_> = screen.lines().map(str::trim_end).collect();
        assert!(rows[20].starts_with(" DECIDE") && rows[20].ends_with('.'), "{screen}");
        assert!(rows[21].starts_with("K ") && rows[21].contains("Enter") && rows[21].ends_with('.'), "{screen}");
        assert!(phone(&drive, "/PLAIN", "C").contains(rows[21]));
        assert!(phone(&drive, "", "CU").contains("Decide first"));
        for key in ["K", "\r"] {
            let drive = drive.fork();
            assert!(!phone(&drive, "", &format!("C{key}")).contains("DECIDE"));
            assert_eq!((saved(&drive).question(), saved(&drive).date), (None, colony.date));
            assert_eq!(saved(&drive).credits != colony.credits || saved(&drive).people != colony.people, key == "K");
        }
    }
}

#[test]
fn turns_run_until_something_happens() {
    let turns_run = |switches: &str, change: fn(&mut Colony)| {
        let drive = game(|colony| {
            colony.at_home.add(Unit::Station, 1);
            colony.food = 100;
            change(colony);
        });
        phone(&drive, switches, "CU");
        saved(&drive).date - 134
    };
    assert_eq!(turns_run("", |_| {}), 10);
    assert_eq!(turns_run("/TURNS=4", |_| {}), 4);
    assert_eq!(turns_run("/TURNS=0", |_| {}), 0);
    assert_eq!(turns_run("", |colony| colony.turns_to_raid = 3), 3);
    // The homes fill, and the food begins to rot.
    assert_eq!(turns_run("/PLAIN", |colony| colony.at_home.add(Unit::Station, -1)), 2);
    let plenty = |colony: &mut Colony| {
        colony.food = 260;
        colony.map.put(Square::CENTRE.moved(1, -1), Unit::Farm);
    };
    assert_eq!(turns_run("", plenty), 3);
}

#[test]
fn a_and_a_key_build_on_the_best_square_and_x_takes_it_all_back() {
    let drive = game(|_| {});
    assert!(phone(&drive, "", "CA").contains("Build what on the best free square?"));
    phone(&drive, "", "CA\r");
    assert_eq!((saved(&drive).date, saved(&drive).credits), (134, 5000));
    assert!(phone(&drive, "", "CAHX").contains("Spare workers"));
    assert_eq!({ saved(&drive).credits }, 5000);
    phone(&drive, "", "CAM");
    let colony = saved(&drive);
    let mine: Square = colony.map.squares_of(Unit::Mine).next().unwrap();
    assert!(colony.land().ground(mine) == Ground::Vein && colony.map.is_served(mine));
}

#[test]
fn war_on_a_race_at_peace_is_confirmed_and_enter_says_no() {
    for (regard, keys, is_sent) in
        [(0, "W", false), (0, "W\r", false), (40, "WW", false), (0, "WY", true), (-30, "W", true)]
    {
        let drive = game(|colony| {
            colony.at_home.add(Unit::Cruiser, 2);
            colony.survey(colony.rival(Race::Tsepan).home());
            colony.rival_mut(Race::Tsepan).set_regard_for(Race::Federation, regard);
        });
        let letter = char::from(b'A' + saved(&drive).rival(Race::Tsepan).home().index());
        let screen = phone(&drive, "", &format!("CS{letter}{keys}"));
        assert_eq!(saved(&drive).at_home.of(Unit::Cruiser) == 0, is_sent, "{regard} {keys:?}");
        assert_eq!(screen.contains("The Tsepan are at peace. Start a war?"), (regard, keys) == (0, "W"), "{screen}");
    }
}
