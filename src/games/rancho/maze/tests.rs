//! MAZE.CTL, as the compiler reads it.

use super::*;
use crate::games::rancho::play::tests::{Call, as_saved, edit, empty_park, resort, stored};
use doorjamb_sim::{self as sim, Drive, Reply};
use std::prelude::rust_2024::*;

/// The number of rooms, and what the sysop is told.
fn compiled(drive: &Drive, source: impl AsRef<[u8]>) -> (Result<u16, Stop>, String) {
    drive.write("MAZE.CTL", source);
    sim::boot(drive, "");
    // Notes are held back until the lock has gone.
    let rooms = compile(&Lock::take(1).unwrap(), 1, &mut || {});
    (rooms, sim::notes())
}

fn opened() -> MazeFile {
    MazeFile::open(&Lock::take(1).unwrap(), 1, &mut || {}).unwrap()
}

fn description(maze: &mut MazeFile, number: u16) -> String {
    let mut text = Line::new();
    maze.describe(number, &mut text).unwrap();
    doorjamb_dosbox::cp437::decode(&text)
}

#[test]
fn every_keyword_counts_by_its_first_two_letters_in_any_case_and_order() {
    let ring = String::from_iter((2..=7).map(|n| format!("RO {n}\nno 1\nEN\n")));
    let long = "ROOM 1\nDark\nDescription in a hall; a big one.\nSpecial 7\nNorth 2\nSouth 3\nEast 4\nWest 5\nUp 6\n\
                Down 7 ; the stairs\nFree\nSafe\nEnd\n";
    let short =
        "; a remark\n\tro\t1\nfr\ndo 7\nup 6\nwe 5\nea 4\nso 3\nno 2\nsp at\nsa\nda\nde   in a hall; a big one.\nen\n";
    for source in [long, short] {
        assert_eq!(compiled(&Drive::new(), format!("{ring}{source}")), (Ok(7), String::new()));
        let maze = &mut opened();
        let flags = RoomFlags::EXISTS | RoomFlags::FREE | RoomFlags::DARK | RoomFlags::SAFE;
        let room = maze.room(1);
        assert_eq!((room.exits, room.facility(), room.flags), ([2, 3, 4, 5, 6, 7], Some(Facility::Bank), flags));
        assert_eq!((description(maze, 1), maze.room(2).flags), ("in a hall; a big one.".into(), RoomFlags::EXISTS));
    }
}

#[test]
fn each_facility_goes_by_its_number_or_its_name() {
    let names = ["VKr HOf", "SHop", "BAr", "PHone", "TErm", "AV", "ATm", "JAcuzzi", "SLots"];
    for (facility, names) in Facility::ALL.into_iter().zip(names) {
        for name in names.split(' ').map(String::from).chain([(facility as u8).to_string()]) {
            assert_eq!(compiled(&Drive::new(), format!("room 1\nspecial {name}\nend")).0, Ok(1));
            assert_eq!(opened().room(1).facility(), Some(facility), "{name}");
        }
    }
}

#[test]
fn each_mistake_names_its_line_and_leaves_the_old_maze() {
    let too_long = format!("room 1\ndesc {}\nend", "x".repeat(251));
    let mistakes = [
        ("room 1\nsmell bad\nend", " line 2: \"smell\" is no keyword"),
        ("room 1\nn 2\nend", " line 2: \"n\" is no keyword"),
        ("room 1\n\nroom 2\nend", " line 3: a new room begins here, but the last has no \"end\""),
        ("room 0\nend", " line 1: \"0\" is no room number"),
        ("room 801\nend", " line 1: \"801\" is no room number"),
        ("room\nend", " line 1: \"\" is no room number"),
        ("room 1\nend\nroom 1\nend", " line 3: room 1 is defined a second time"),
        ("room 1\nend\ndark", " line 3: \"dark\" stands outside any room"),
        ("room 1\nup stairs\nend", " line 2: \"stairs\" is no room number"),
        ("room 1\nspecial 10\nend", " line 2: \"10\" is no facility"),
        ("room 1\nspecial pool\nend", " line 2: \"pool\" is no facility"),
        ("room 1\nend\nroom 2\ndark", " line 3: room 2 has no \"end\""),
        ("room 1\ndark\nwest 9\nend", " line 3: this exit leads to room 9, which is not defined"),
        ("room 2\nup 1\nend", ": has no room 1, where players start"),
        ("", ": has no room 1, where players start"),
        (&too_long, " line 2: longer than the limit of 255 characters"),
    ];
    for (source, cause) in mistakes {
        let drive = Drive::new();
        assert_eq!(compiled(&drive, "room 1\ndesc old.\nend").0, Ok(1));
        let (result, notes) = compiled(&drive, source);
        assert!(result == Err(Stop::Setup) && notes.starts_with(&format!("MAZE.CTL{cause}")), "{source}\n{notes}");
        assert_eq!(description(&mut opened(), 1), "old.");
    }
}

#[test]
fn unreachable_rooms_and_traps_are_warned_of_and_nobody_is_sent_there() {
    let source =
        "room 1\nup 2\ndown 5\nend\nroom 2\nup 3\nend\nroom 3\ndown 2\nend\nroom 4\nup 1\nend\nroom 5\nup 1\nend";
    let warnings = "MAZE.CTL line 11: warning: room 4 cannot be reached on foot from room 1\r\n\
                    MAZE.CTL line 5: warning: room 2 is a trap, with no way back to room 1\r\n\
                    MAZE.CTL line 8: warning: room 3 is a trap, with no way back to room 1\r\n";
    assert_eq!(compiled(&Drive::new(), source), (Ok(5), warnings.into()));
    let maze = &mut opened();
    let random = &mut Random::new(1);
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter((0..99).map(|_| maze.any_room(random)))), [1, 5]);
    let islands = String::from_iter((1..=30).map(|n| format!("room {n}\nup 1\nend\n")));
    assert!(compiled(&Drive::new(), islands).1.ends_with("warning: and 25 more like that\r\n"));
}

#[test]
fn eight_hundred_rooms_compile_in_any_order_with_the_longest_descriptions() {
    let room = |n: u16| format!("room {n}\ndesc {n:x<250}\neast {}\nend\n", n % 800 + 1);
    assert_eq!(compiled(&Drive::new(), String::from_iter((1..=800).rev().map(room))), (Ok(800), String::new()));
    let maze = &mut opened();
    for n in 1..=800 {
        assert_eq!((description(maze, n), maze.room(n).exit(2)), (format!("{n:x<250}"), n % 800 + 1));
    }
}

#[test]
fn the_maze_reads_the_same_however_it_was_saved() {
    let files = as_saved("room 1\n  desc in a café.\n  up 2\nend\nroom 2\n  down 1\n  safe\nend\n").map(|saved| {
        let drive = Drive::new();
        assert_eq!(compiled(&drive, saved), (Ok(2), String::new()));
        assert_eq!(description(&mut opened(), 1), "in a café.");
        drive.read("RANCHO.MAZ").unwrap()
    });
    assert!(files.iter().all(|file| *file == files[0]));
}

#[test]
fn a_call_compiles_a_maze_that_is_missing_or_cut_short() {
    let drive = empty_park();
    drive.write("MAZE.CTL", "room 10\nend");
    Call::new(&drive, "Ada").keys("y\r\r\r").has("on the porch");
    let cut = drive.fork();
    cut.write("RANCHO.MAZ", &drive.read("RANCHO.MAZ").unwrap()[..12_000]);
    drive.remove("RANCHO.MAZ");
    [drive, cut].iter().for_each(|drive| _ = Call::new(drive, "Ada").all().is("room.undescribed"));
}

/// Makes the rooms from `first` to `last` unreadable.
fn spoil_rooms(drive: &Drive, first: u16, last: u16) {
    drive.set_bad_spot("RANCHO.MAZ", room_at(first) as usize..room_at(last + 1) as usize);
}

#[track_caller]
fn assert_ended_by_the_maze(call: &Call) {
    let (result, notes) = call.ended.as_ref().expect("the call has ended");
    assert_eq!(*result, Err(Stop::Disk));
    assert!(notes.starts_with("RANCHO.MAZ: ") && notes.lines().count() == 1, "{notes}");
}

#[test]
fn a_room_that_cannot_be_read_ends_the_call_with_the_cause_and_changes_nobody() {
    // A step and a look that are typed ahead, and with neither, the reading ahead.
    for keys in [" s", " on", " "] {
        let drive = resort();
        let mut call = Call::dial(&drive, "/NAME=Ada /PLAIN", 0);
        let before = stored(&drive, "Ada");
        spoil_rooms(&drive, 11, 12);
        call.reply(Reply::keys(keys));
        assert_ended_by_the_maze(&call);
        assert_eq!(stored(&drive, "Ada").as_bytes(), before.as_bytes(), "{keys}");
    }
}

#[test]
fn a_round_does_not_begin_at_the_start_because_the_players_room_cannot_be_read() {
    let drive = resort();
    edit(&drive, "Ben", |ben| ben.round.zero());
    let before = stored(&drive, "Ben");
    spoil_rooms(&drive, before.person.room, before.person.room);
    assert_ended_by_the_maze(&Call::new(&drive, "Ben"));
    assert_eq!(stored(&drive, "Ben").as_bytes(), before.as_bytes());
}

#[test]
fn the_shipped_resort_has_250_described_rooms_every_facility_and_only_two_way_links() {
    let drive = Drive::with_assets("rancho");
    let (rooms, notes) = compiled(&drive, drive.read("MAZE.CT_").unwrap());
    assert!(rooms.unwrap() >= 250 && notes.is_empty(), "{notes}");
    let maze = &mut opened();
    let mut texts = std::collections::BTreeSet::new();
    let mut facilities = Vec::new();
    for number in 1..=maze.last() {
        let room = maze.room(number);
        assert!(texts.insert(description(maze, number)) && description(maze, number).len() > 30, "room {number}");
        assert!((0..6).all(|way| room.exit(way) == 0 || maze.room(room.exit(way)).exit(way ^ 1) == number));
        facilities.extend(room.facility());
    }
    assert!(Facility::ALL.iter().all(|facility| facilities.contains(facility)));
}

#[test]
fn a_mangled_maze_is_refused_with_a_cause_or_has_no_exit_to_nowhere() {
    let whole = xtask::board::rancho::park();
    let mut random = Random::new(9);
    let mut outcomes = [0; 2];
    for _ in 0..sim::rounds(1500) {
        let (result, notes) = compiled(&Drive::new(), sim::mangle(whole.as_bytes(), &mut |limit| random.below(limit)));
        outcomes[usize::from(result.is_ok())] += 1;
        if result.is_err() {
            assert!(result == Err(Stop::Setup) && notes.starts_with("MAZE.CTL"), "{notes}");
            continue;
        }
        let maze = &mut opened();
        for number in 1..=maze.last() {
            assert!({ maze.room(number).exits }.iter().all(|&to| to == 0 || maze.room(to).exists()));
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
