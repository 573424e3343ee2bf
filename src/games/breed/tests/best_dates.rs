//! The best dates follow a player who is renamed or deleted.

use super::holders;
use crate::games::breed::Breed;
use crate::games::breed::best_dates::save_winner;
use crate::games::breed::record::{Governor, PLAYERS};
use doorjamb::prelude::monthly::{self, MonthlyPlayer};
use doorjamb::prelude::{Lock, Name, Stop};
use doorjamb_sim::{self as sim, Drive, Fault, call};

const RENAME: &str = "/RENAME=Ada_Quill /TO=Ada_Moss";
const DELETE: &str = "/DELETE=Ada_Quill";

/// A game in which Ada, and then Ben, have won so many scenarios.
fn with_wins(scenarios: u16) -> Drive {
    let drive = Drive::with_assets("breed");
    sim::boot(&drive, "");
    let lock = Lock::take(1).unwrap();
    let store = &mut monthly::open(&PLAYERS, &lock).unwrap();
    for name in [&b"Ada Quill"[..], b"Ben Tide"] {
        let mut player = MonthlyPlayer::<Governor>::new(&Name::new(name).unwrap());
        for scenario in 1..=scenarios {
            player.data.game.scenario = scenario;
            save_winner(store, &mut player).unwrap();
        }
    }
    drive
}

fn run(drive: &Drive, command: &str) -> Result<(), Stop> {
    sim::boot(drive, command);
    call::<Breed>()
}

fn places_of(drive: &Drive, name: &str) -> usize {
    holders(drive).iter().filter(|(_, holder, _)| holder == name).count()
}

fn has_ada(drive: &Drive) -> bool {
    assert_eq!(run(drive, "/LIST"), Ok(()));
    sim::printed().contains("Ada Quill")
}

/// Gives `check` the drive after a power cut at each write of `command`, and last after none.
fn after_each_cut(drive: &Drive, command: &str, check: impl Fn(&Drive)) {
    for changes in 0.. {
        let drive = drive.fork();
        drive.fail_after(changes, Fault::PowerCut, changes as u64);
        let _ = run(&drive, command);
        let was_cut = drive.repair();
        check(&drive);
        if !was_cut {
            return assert!(changes > 10 && !has_ada(&drive));
        }
    }
}

#[test]
fn a_player_and_24_places_change_together_or_not_at_all() {
    let drive = with_wins(24);
    for command in [RENAME, DELETE] {
        after_each_cut(&drive, command, |drive| {
            let is_done = !has_ada(drive);
            assert_eq!(places_of(drive, "Ada Quill"), if is_done { 0 } else { 24 });
            assert_eq!(places_of(drive, "Ada Moss"), if is_done && command == RENAME { 24 } else { 0 });
            assert_eq!(places_of(drive, "Ben Tide"), 24);
        });
    }
}

#[test]
fn with_more_places_a_command_that_was_cut_short_is_finished_by_giving_it_again() {
    after_each_cut(&with_wins(33), RENAME, |drive| {
        if has_ada(drive) {
            assert_eq!(run(drive, RENAME), Ok(()));
        }
        assert_eq!(places_of(drive, "Ada Moss"), 33);
    });
}

#[test]
fn a_name_that_is_taken_changes_no_place() {
    let drive = with_wins(33);
    assert!(run(&drive, "/RENAME=Ada_Quill /TO=Ben_Tide").is_err());
    assert_eq!(places_of(&drive, "Ada Quill"), 33);
}
