//! The effect of each keyword of RANCHO.CFG, from the file on.

use super::*;
use crate::games::rancho::config::{KEYWORDS, Takes, spelled};
use crate::games::rancho::maze::{Facility, Maze, RoomFlags};
use crate::games::rancho::rules::character::{GAY, MALE, STRAIGHT};
use crate::games::rancho::rules::figures::threshold;
use crate::games::rancho::rules::soda::Pace;
use crate::games::rancho::rules::staff::gain;
use doorjamb::__private::machine::Without;
use doorjamb::prelude::clock;

/// Ada comes after the three employees.
const ADA: u16 = 4;

/// Ada, rich, at a facility or else in a plain room, with employee 1 beside her.
fn scene(config: &str, facility: Option<Facility>) -> SavedGame<'static> {
    sim::set_seed(1);
    let mut game = guest(&door(config), "Ada");
    let fits = |&number: &u16| {
        let room = game.maze.room(number);
        room.exists() && room.facility() == facility && (facility.is_some() || room.flags == RoomFlags::EXISTS)
    };
    let room = (1..=800).find(fits).unwrap();
    edit(&mut game, ADA, |me| {
        me.cash = 1_000_000;
        me.person.room = room;
    });
    edit(&mut game, 1, |me| {
        me.level = 1;
        me.behavior = 1;
        me.person.room = room;
    });
    game
}

fn may(game: &mut SavedGame, action: Action) -> bool {
    game.act(action, 1).unwrap().is_ok()
}

#[test]
fn plays_moves_avterm_drink_and_maxjacuzzi_are_allowances() {
    for count in [2, 6] {
        for (keyword, facility, action) in [
            ("AVTerm", Facility::ALL[5], Action::Study(0)),
            ("Drink", Facility::ALL[2], Action::Soda(Pace::Gulp)),
            ("MaxJacuzzi", Facility::ALL[7], Action::Soak),
        ] {
            let game = &mut scene(&format!("{keyword} {count}"), Some(facility));
            assert_eq!((0..9).take_while(|_| may(game, action)).count(), count, "{keyword}");
        }
        let game = &mut scene(&format!("Plays {count}\nMoves {count}0"), None);
        assert_eq!(usize::from(game.me.data.round.moves), count * 10);
        let more = (0..9).take_while(|_| may(game, Action::EndRound) && may(game, Action::BeginRound));
        assert_eq!(1 + more.count(), count);
    }
}

#[test]
fn start_diff_and_corner() {
    assert_eq!({ guest(&door("Start 5"), "Ada").me.data.person.room }, 5);
    for (config, allowed) in [("Diff 8", false), ("Diff 9", true)] {
        let game = &mut scene(config, None);
        edit(game, ADA, |me| me.level = 10);
        assert_eq!(may(game, Action::Challenge), allowed);
    }
    for (config, flees) in [("Corner 0", true), ("Corner 100", false)] {
        let game = &mut scene(config, None);
        assert!(may(game, Action::Meet));
        let room = crate::games::rancho::saved::roster::Roster::peek().card(1).unwrap().room;
        assert_eq!(room != game.me.data.person.room, flees);
    }
}

#[test]
fn climbpay_minushp_and_jacuzziluck() {
    let bonus = |config| {
        let mut game = scene(config, None);
        gain(&mut game.me.data, threshold(5), game.config);
        game.me.data.cash
    };
    assert!(bonus("ClimbPay 0") < bonus("ClimbPay 100") && bonus("ClimbPay 100") < bonus("ClimbPay 400"));
    let taken = |config| {
        let game = &mut scene(config, None);
        [1, ADA].into_iter().for_each(|number| {
            edit(game, number, |me| {
                me.interest = 9000;
                me.most_interest = 9000;
            })
        });
        assert!(may(game, Action::Challenge) && (0..12).all(|_| may(game, Action::Charm)));
        9000 - game.me.data.encounter.interest
    };
    assert!(taken("MinusHP 400") > 3 * taken("MinusHP 100"));
    for (config, helps) in [("JacuzziLuck 0", false), ("JacuzziLuck 100", true)] {
        let game = &mut scene(config, Some(Facility::ALL[7]));
        edit(game, ADA, |me| me.interest = 0);
        assert!(may(game, Action::Soak));
        assert_eq!(game.me.data.interest > 0, helps);
    }
}

#[test]
fn vkrkey_and_vkrmoves() {
    let keyless = |config| {
        let mut game = scene(config, Some(Facility::ALL[0]));
        edit(&mut game, ADA, |me| me.person.flags.remove(Flags::KEY));
        game
    };
    assert!(!may(&mut keyless("VKRKEY"), Action::EnterHall));
    for (config, moves) in [(";VKRKEY\nVKRMoves No", 80), ("VKRMoves Yes", 79)] {
        let game = &mut keyless(config);
        assert!(may(game, Action::EnterHall) && may(game, Action::Knock(Handle::new(b"Pat", 7))));
        assert_eq!({ game.me.data.round.moves }, moves);
    }
}

/// Three penniless employees of level 9 with this factor, after a night.
fn after_a_night(config: &str, advancement: u8) -> Vec<Character> {
    let drive = door(config);
    let game = &mut guest(&drive, "Ada");
    for number in 1..=3 {
        edit(game, number, |me| {
            me.cash = 0;
            me.level = 9;
            me.experience = threshold(9);
            me.person.advancement = advancement;
        });
    }
    next_day();
    job(&drive, "/MAINT");
    staff(&drive)
}

#[test]
fn pay_xp_and_robotreroll() {
    let total = |config: &str, figure: fn(&Character) -> i32| {
        after_a_night(&format!("RobotReRoll 0\n{config}"), 100).iter().map(figure).sum::<i32>()
    };
    assert!(total("Pay 900", |me| me.cash) > 4 * total("Pay 100", |me| me.cash));
    let gained = |me: &Character| me.experience - threshold(9);
    assert!(total("XP 900", gained) > 4 * total("XP 100", gained));
    assert!(after_a_night("RobotReRoll 0", 0).iter().all(|me| me.level == 9));
    assert!(after_a_night("RobotReRoll 100", 0).iter().all(|me| me.level < 9));
}

#[test]
fn employees_and_the_three_robot_keywords() {
    let hired = |config: &str| {
        let drive = door(&format!("Employees 30\n{config}"));
        job(&drive, "/MAINT");
        assert_eq!(staff(&drive).len(), 30);
        staff(&drive).into_iter().map(|me| me.person)
    };
    fn kinds<T: Ord>(found: impl Iterator<Item = T>) -> Vec<T> {
        Vec::from_iter(std::collections::BTreeSet::from_iter(found))
    }
    for (word, genders) in [("Male", &[MALE][..]), ("female", &[FEMALE]), ("BOTH", &[MALE, FEMALE])] {
        assert_eq!(kinds(hired(&format!("Robot Gender {word}")).map(|me| me.gender)), genders);
    }
    for (word, all) in
        [("Straight", &[STRAIGHT][..]), ("Gay", &[GAY]), ("Bisexual", &[BI]), ("Random", &[STRAIGHT, GAY, BI])]
    {
        assert_eq!(kinds(hired(&format!("Robot Preference {word}")).map(|me| me.preference)), all);
    }
    let two_words = |config| hired(config).filter(|me| me.handle.bytes().contains(&b' ')).count();
    assert!(two_words("Robot Lastname On") == 30 && two_words("Robot Lastname Off") < 5);
}

#[test]
fn delete_inactive() {
    for (config, days, stays) in [
        ("Delete Inactive 15", 15, true),
        ("Delete Inactive 15", 16, false),
        ("Delete Inactive 0", 40, true),
        ("", 40, true),
    ] {
        let drive = door(config);
        guest(&drive, "Ada");
        for _ in 0..days {
            next_day();
            job(&drive, "/MAINT");
        }
        assert_eq!(guests(&drive).len(), usize::from(stays), "{config}, {days} days");
    }
}

#[test]
fn timeout_localcolour_nofossil_and_port() {
    for minutes in [1, 3] {
        sim::boot(&door(&format!("Timeout {minutes}")), "/NAME=Ada /PORT=1");
        assert_eq!((call::<Rancho>(), clock::millis() / 60_000), (Err(Stop::Idle), minutes));
    }
    for (config, coloured) in [("LocalColour yes", true), ("LocalColour no", false)] {
        sim::boot(&door(config), "/NAME=Ada");
        sim::attach_console(false);
        sim::set_sysop(|_| sim::type_local("{Alt-D}"));
        assert_eq!(call::<Rancho>(), Err(Stop::Sysop));
        assert_eq!(
            sim::local_screen().cells.as_flattened().iter().any(|cell| !matches!(cell >> 8 & 0x77, 0 | 7 | 0x70)),
            coloured
        );
    }
    let opened = |config, switches: &str| {
        assert_eq!(run(&door(config), &format!("/NAME=Ada {switches}")), Err(Stop::Carrier));
        sim::serial().map(|serial| (serial.base, serial.irq, serial.without.contains(Without::FOSSIL))).unwrap()
    };
    let ports = "Port 3 03E8 4\nPort 100 2a8 15\nport 3 03E8h 5\nNoFossil";
    assert_eq!(opened("; NoFossil\nPort 3 03E8 5", "/PORT=1"), (0, 0, false));
    assert_eq!([opened(ports, "/PORT=3"), opened(ports, "/PORT=100")], [(0x3E8, 5, true), (0x2A8, 15, true)]);
    assert_eq!(opened(ports, "/PORT=3 /IRQ=7"), (0x3E8, 7, true));
}

#[test]
fn ansi_is_as_the_drop_file_says_or_detected_or_asked_about() {
    for (config, reply, colours) in [
        ("Doorinfo", "", false),
        ("Detect", "\x1b[1;1R", true),
        ("Auto", "", false),
        ("Ask", "Y", true),
        ("Ask", "N", false),
    ] {
        let drive = door(&format!("ANSI {config}"));
        drive.write("DOOR.SYS", xtask::board::Caller { ansi: config == "Auto", ..xtask::board::ADA }.door_sys());
        sim::boot(&drive, "-B");
        let mut replies = [Reply::keys(reply), Reply::Wait(9000)].into_iter();
        sim::set_caller(move |_| replies.next().unwrap_or(Reply::HangUp));
        assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
        assert!(sim::screen().contains("Hello, Ada Quill"), "{config}:{:?}", sim::screen());
        assert_eq!(sim::screen().cells().flatten().any(|cell| cell.attribute != 7), colours, "{config}");
    }
}

#[test]
fn obsolete_keywords_and_dvslice_are_accepted_and_ansi_may_be_a_bulletin() {
    let drive = door(
        "LoserXP 10\nEscape\nSpecialToy 1\nspecialdefense 2\nWINLEVEL 50\nNoVKR\nDVSlice Yes\nANSI=Ask\nANSI=TOP.ANS",
    );
    job(&drive, "/MAINT");
    assert_eq!((sim::notes(), open(&drive, 1).config.get(ConfigKey::Ansi)), (String::new(), 2));
    assert!(text(&drive, "TOP.ANS").contains("most charming"));
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    for file in [
        "Plays 5\nRobot Gender Male",
        "\u{FEFF}# Zoë's\r\n\tPLAYS\t5 ; é\r\r\nrobot  gender = male \r\n\x1aMoves 9",
        "Plays=5\rRobot Gender Male\r\r",
    ] {
        let drive = door("");
        drive.write("RANCHO.CFG", file);
        assert_eq!(
            [ConfigKey::Plays, ConfigKey::RobotGender, ConfigKey::Moves].map(|key| open(&drive, 1).config.get(key)),
            [5, 0, 80]
        );
    }
}

#[test]
fn every_faulty_line_is_named_with_the_nearest_choice() {
    assert_eq!(
        run(&door("Playz 3\nMoves 0\nRobot  Gendr Male\nANSI det\n\nCorner lots\nPort 3\nIRQ=1"), "-M"),
        Err(Stop::Setup)
    );
    let notes = sim::notes();
    let wanted = [
        (2, "is Plays"),
        (3, "is 1 (from 1 to 9999)"),
        (4, "is Robot Gender"),
        (5, "is Detect (of: Doorinfo Detect Ask Auto)"),
        (7, "is 30 (from 0 to 100)"),
        (8, "as in: Port 3 03E8 4"),
        (9, "from 2 to 15"),
    ];
    assert_eq!(notes.lines().count(), wanted.len(), "{notes}");
    for (note, (line, end)) in notes.lines().zip(wanted) {
        assert!(note.starts_with(&format!("RANCHO.CFG line {line}: ")) && note.ends_with(end), "{note}");
    }
}

#[test]
fn the_manuals_table_is_the_parsers() {
    let words = |text| cp437::decode(&Vec::from_iter(text));
    let rows = KEYWORDS.iter().map(|keyword| {
        let (takes, default) = match keyword.takes {
            Takes::Number(least, most) => (format!("{least}-{most}"), keyword.default.to_string()),
            Takes::Choice(choices) => (
                words(choices).replace(' ', ", "),
                words(choices).split(' ').nth(keyword.default.into()).unwrap().into(),
            ),
            Takes::Presence => ("Nothing".into(), "Off".into()),
        };
        format!("| `{}` | {takes} | {default} | {} |\n", cp437::decode(&spelled(keyword.name)), words(keyword.help()))
    });
    let table = String::from_iter(rows);
    let manual = std::fs::read_to_string(xtask::root().join("docs/rancho-sysop.md"));
    assert!(manual.unwrap_or_default().contains(&format!("|---|\n{table}| `Port`")), "the table should be:\n{table}");
}
