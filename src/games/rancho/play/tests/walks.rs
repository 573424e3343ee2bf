//! Walking somewhere with one command, and the pictures on the way.

use super::*;

/// A corridor of rooms 1 to 40 from west to east, each of which costs a move. Room 6 has a bank machine, and room 41,
/// north of room 2, has no way out.
fn corridor(config: &str) -> Drive {
    let room = |number: u16| {
        let extra = match number {
            2 => "north 41\n",
            6 => "special atm\n",
            _ => "",
        };
        let east = if number < 40 { number + 1 } else { 0 };
        format!("room {number}\ndesc in hall {number}, which is long.\nwest {}\neast {east}\n{extra}end\n", number - 1)
    };
    let drive = Drive::with_assets("rancho");
    drive.write("MAZE.CTL", String::from_iter((1..=40).map(room)) + "room 41\nend\n");
    drive.write("RANCHO.CFG", format!("Employees 0\n{}{config}", rancho::NO_SCENES));
    for name in ["Ada", "Ben"] {
        Call::new(&drive, name).keys("y\rfb");
    }
    drive
}

/// Types `keys`, and then Enter for as long as something by the way holds the walk up.
fn walk(call: &mut Call, keys: &str) -> Said {
    let mut said = call.keys(keys).0;
    while !call.prompt().contains("What now?") && !call.prompt().contains("(D)eposit") || is_halted(call) {
        said += &call.keys("\r").0;
    }
    Said(said)
}

fn is_halted(call: &Call) -> bool {
    let screen = call.screen();
    screen.row(screen.cursor.0 - 1).contains("Enter walks on to")
}

fn room_and_moves(drive: &Drive) -> (u16, u16) {
    let me = stored(drive, "Ada");
    (me.person.room, me.round.moves)
}

#[test]
fn a_walk_to_a_room_spends_a_move_a_step_and_only_names_rooms_that_are_known() {
    let drive = corridor("");
    let mut ada = Call::new(&drive, "Ada");
    walk(&mut ada, "k5\r").has("You're in hall 3, which is long. #3").has("#5");
    assert_eq!(room_and_moves(&drive), (5, 76));
    walk(&mut ada, "k#2\r").has("...in hall 3 #3").has("You're in hall 2, which is long. #2");
    assert_eq!(room_and_moves(&drive), (2, 73));
    for nowhere in ["41", "42", "99999"] {
        ada.keys(&format!("k{nowhere}\r")).is("walk.no_way");
    }
    ada.keys("kAtlantis\r").is("walk.unknown");
    assert_eq!(room_and_moves(&drive), (2, 73));
}

#[test]
fn a_walk_longer_than_a_route_arrives_and_one_without_moves_stops() {
    let drive = corridor("Moves 50");
    let mut ada = Call::new(&drive, "Ada");
    walk(&mut ada, "k40\r");
    assert_eq!(room_and_moves(&drive).0, 40);
    edit(&drive, "Ada", |me| me.round.moves = 2);
    walk(&mut ada, "k1\r");
    assert_eq!(room_and_moves(&drive), (38, 0));
}

#[test]
fn a_facility_must_be_found_before_one_can_walk_to_it() {
    let drive = corridor("");
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("7").is("walk.not_found");
    ada.keys("z");
    while room_and_moves(&drive).0 < 6 {
        ada.keys("\r");
    }
    assert_eq!(room_and_moves(&drive).0, 6, "a wanderer stops at a find, and keeps out of the trap");
    walk(&mut ada, "k3\r");
    walk(&mut ada, "7").is("bank.menu");
    ada.keys("l");
    walk(&mut ada, "k3\r");
    walk(&mut ada, "kbank\r").is("bank.menu");
}

#[test]
fn a_walk_stops_for_someone_and_enter_goes_on() {
    let drive = corridor("");
    edit(&drive, "Ben", |me| me.person.room = 2);
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("k3\r").has("Ben is here");
    assert_eq!(room_and_moves(&drive).0, 2);
    walk(&mut ada, "\r");
    assert_eq!(room_and_moves(&drive).0, 3);
}

#[test]
fn someone_who_is_located_by_name_can_be_walked_to() {
    let (drive, mut ada) = at(Facility::Terminal);
    ada.keys("v2be\r").is("terminal.found");
    ada.keys("l").is("walk.on_to_room");
    ada.keys("\r").has("Ben is here");
    assert_eq!({ stored(&drive, "Ada").person.room }, CHAPEL);
    ada.keys("k5\rkben\r");
    assert_eq!({ stored(&drive, "Ada").person.room }, CHAPEL);
}

#[test]
fn a_name_does_where_a_number_is_asked() {
    let (drive, mut ada) = at(Facility::Terminal);
    edit(&drive, "Cy", |me| me.person.handle = crate::games::rancho::rules::character::Handle::new(b"Big Benny", 0));
    ada.keys("v3BEN\r").has("Ben").lacks("Benny");
    ada.keys("3benn\r").has("Big Benny");
    ada.keys("3b\r").is("list.several").has("2 Ben").has("3 Big Benny");
    ada.keys("zed\r").is("refuse.nobody");
}

#[test]
fn someone_far_stronger_is_pointed_out_and_a_player_who_is_behind_par_is_told() {
    let drive = resort();
    edit(&drive, "Ben", dazzling);
    Call::new(&drive, "Ada").keys("s").has("Ben is here, level 1, and out of").has("Cy is here, level 1.");
    Call::on(&drive, "Ada", 1, 24 * 60).all().other_than("morning.behind").other_than("morning.earplugs");
    edit(&drive, "Ada", |me| {
        me.level = 9;
        me.earplugs = 2;
    });
    Call::on(&drive, "Ada", 1, 48 * 60).all().is("morning.behind").is("morning.earplugs");
}

#[test]
fn with_walkto_off_its_keys_do_nothing() {
    let drive = corridor("WalkTo No");
    assert_eq!(Call::new(&drive, "Ada").keys("zk7").0, "");
    assert_eq!(room_and_moves(&drive), (1, 80));
}

fn with_districts(config: &str) -> Drive {
    let drive = corridor(config);
    drive.write("DISTRICT.LST", "DISTRICTS 1\n1-2 West Wing\n3 - 40 Far East\n");
    drive.write("D-2.ANS", "A FINE BANNER\r\n");
    drive
}

#[test]
fn a_district_is_walked_to_by_name_and_its_banner_is_shown_once() {
    let drive = with_districts("");
    let mut ada = Call::dial(&drive, "/NAME=Ada", 0);
    walk(&mut ada, "keast\r").has("A FINE BANNER");
    assert_eq!(room_and_moves(&drive).0, 3);
    walk(&mut ada, "k4\r").lacks("A FINE BANNER");
    ada.hang_up();
    Call::dial(&drive, "/NAME=Ada", 0).keys("").has("#4").lacks("A FINE BANNER");
}

#[test]
fn the_banner_of_the_next_district_is_opened_while_the_caller_thinks() {
    let drive = with_districts("");
    let mut ada = Call::dial(&drive, "/NAME=Ada", 0);
    ada.keys("e\r").has("#2").lacks("A FINE BANNER");
    let step = drive.trace(|| _ = ada.keys("e\r").has("A FINE BANNER"));
    assert!(step.contains("D-2.ANS") && !step.contains("open D-2.ANS"), "{step}");
    ada.keys("w\re\r").has("#3").lacks("A FINE BANNER");
}

#[test]
fn pictures_are_left_out_for_experts_slow_lines_and_plain_text_and_when_they_are_off() {
    let cases = [
        ("", "/NAME=Ada", "x", false),
        ("", "/NAME=Ada /PLAIN", "", false),
        ("Pictures No", "/NAME=Ada", "", false),
        ("", "/DROP=DOOR.SYS", "", false),
        ("PictureRate 2400", "/DROP=DOOR.SYS", "", true),
    ];
    for (config, command_line, keys, is_shown) in cases {
        let drive = with_districts(config);
        drive.write("DOOR.SYS", "Ada\r\n1\r\n2400\r\n60\r\nG\r\n");
        let said = Call::dial(&drive, command_line, 0).keys(&format!("{keys}e\re\r")).has("#3");
        assert_eq!(said.0.contains("A FINE BANNER"), is_shown, "{config} {command_line}");
    }
}

#[test]
fn a_fault_in_the_districts_is_reported_with_its_line() {
    let faults = [("1-2 West", "line 1: does not start"), ("DISTRICTS 1\n\n9-2 West", "line 3: should be")];
    for (text, wanted) in faults {
        let drive = Drive::with_assets("rancho");
        drive.write("DISTRICT.LST", text);
        sim::boot(&drive, "");
        assert_eq!(crate::games::rancho::districts::check(), Err(Stop::Setup));
        assert!(sim::notes().contains(wanted), "{}", sim::notes());
    }
}
