use crate::games::rancho::Rancho;
use crate::games::rancho::rules::character::{Character, Flags, GAY, Handle, ILL, MALE, STRAIGHT};

use crate::games::rancho::saved::open_game::OpenGame;
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::{Lock, Name, Stop};
use doorjamb_sim::{self as sim, Drive, local_screen, send, steps, sysop_sees, type_local};
use std::prelude::rust_2024::*;
use zerocopy::{FromZeros, IntoBytes};

type Alteration = fn(&mut Character);
type Steps = Vec<Box<dyn FnOnce()>>;

/// After three employees.
const ADA: u16 = 4;

/// Runs `work` as another node would, which it can only while the editor holds no lock.
fn with_game<T>(work: impl FnOnce(&mut OpenGame) -> T) -> T {
    let lock = Lock::take(2).unwrap();
    work(&mut OpenGame::open(&lock).unwrap())
}

fn record(number: u16) -> PlayerRecord {
    with_game(|files| files.record(number).unwrap()).unwrap_or_else(PlayerRecord::new_zeroed)
}

fn alter(number: u16, change: impl FnOnce(&mut PlayerRecord)) {
    let guest = &mut record(number);
    change(guest);
    with_game(|files| files.save(guest).unwrap());
}

/// Gives a player's number to a newcomer who is just like them.
fn replace_with_a_copy(number: u16) {
    let player = &mut record(number);
    with_game(|files| {
        files.delete(player).unwrap();
        player.forget_id();
        files.save(player).unwrap();
    });
}

#[track_caller]
fn call(drive: &Drive, steps: Steps) -> Result<(), Stop> {
    sim::boot(drive, "/NAME=Ada_Quill /PORT=1");
    sim::attach_console(false);
    sim::act_out(steps, sim::call::<Rancho>)
}

/// A game in which Ada has checked in as Sunny, begun a round and hung up.
fn resort() -> Drive {
    let drive = Drive::with_assets("rancho");
    drive.write("RANCHO.CFG", "Employees 3\r\n");
    sim::set_time(14, 5);
    let steps = steps![send(" "), send("y"), send("Sunny\r"), send("f"), send("b"), sim::hang_up()];
    assert_eq!(call(&drive, steps), Err(Stop::Carrier));
    drive
}

#[track_caller]
fn edit(drive: &Drive, mut steps: Steps) {
    sim::boot(drive, "-E");
    sim::attach_console(false);
    steps.extend(steps![type_local("\x1b")]);
    assert_eq!(sim::act_out(steps, sim::call::<Rancho>), Ok(()));
}

/// Types `keys` on Ada's record, and checks that the screen then says `shown`, however many blanks it has.
#[track_caller]
fn edit_ada(drive: &Drive, keys: &str, shown: &'static str) {
    let keys = format!("{{End}}{keys}");
    let seen = || local_screen().text().split_whitespace().collect::<Vec<_>>().join(" ");
    edit(
        drive,
        steps![type_local(&keys), assert!(seen().contains(shown), "no {shown:?} in\n{}", local_screen().text())],
    );
}

#[test]
fn each_key_changes_its_field_and_no_other() {
    let cases: [(&str, &str, Alteration); 36] = [
        ("2 Moon ~1 \r", "2 Game name Moon ~1 ", |it| it.person.handle = Handle::new(b"Moon ~1", 0xBB)),
        ("3999\r", "(999)", |it| it.toy = 999),
        ("32001\r", "(9999)", |it| it.toy = 9999),
        ("49999\r", "(9999)", |it| it.defense = 9999),
        ("40\r", "(0)", |it| it.defense = 0),
        ("565535\r", "5 Plays today Ill", |it| it.person.rounds_today = ILL),
        ("50\r", "5 Plays today 0", |it| it.person.rounds_today = 0),
        ("6300\r", "6 Total plays 300", |it| it.person.total_rounds = 300),
        ("7$999,999,999\r", "7 Cash $999,999,999", |it| it.cash = 999_999_999),
        ("8700009\x08\r", "8 Bank $70,000", |it| it.bank = 70_000),
        ("9300\r", "9 Earplugs 300", |it| it.earplugs = 300),
        ("a70001\r", "A Interest 70,001", |it| it.interest = 70_001),
        ("B70002\r", "B Most Interest 70,002", |it| it.most_interest = 70_002),
        ("c301\r", "C Soda wins 301", |it| it.soda_wins = 301),
        ("d302\r", "D Soda losses 302", |it| it.soda_losses = 302),
        ("e7\r", "E Room 7", |it| it.arrive(7)),
        ("f70003\r", "F Experience 70,003", |it| it.experience = 70_003),
        ("g250\r", "G Level 250", |it| it.level = 250),
        ("h303\r", "H Stamina 303", |it| it.attributes[0] = 303),
        ("i304\r", "I Skill 304", |it| it.attributes[1] = 304),
        ("j305\r", "J Knowledge 305", |it| it.attributes[2] = 305),
        ("k30000\r", "K Talent 30000", |it| it.attributes[3] = 30_000),
        ("l70004\r", "L Co-ordination 70,004", |it| it.poise = 70_004),
        ("m70005\r", "M Most co-ord. 70,005", |it| it.most_poise = 70_005),
        ("n255\r", "N Advancement 255", |it| it.person.advancement = 255),
        ("oa2\rp9\r\x1b", "O Special items 11", |it| {
            it.items[0] = 2;
            it.items[15] = 9;
        }),
        ("{F1}", "F1 Employee Yes", |it| it.person.flags.insert(Flags::EMPLOYEE)),
        ("{F1}", "F1 Employee No", |it| it.person.flags.remove(Flags::EMPLOYEE)),
        ("{F2}", "F2 Earworm Yes", |it| it.person.flags.insert(Flags::EARWORM)),
        ("{F3}", "F3 Recovering Yes", |it| it.person.beaten_in = with_game(|files| files.world.epoch)),
        ("{F3}", "F3 Recovering No", |it| it.person.beaten_in = 0),
        ("{F4}", "F4 Gender Male", |it| it.person.gender = MALE),
        ("{F5}", "F5 Preference Straight", |it| it.person.preference = STRAIGHT),
        ("{F5}", "F5 Preference Gay", |it| it.person.preference = GAY),
        ("{F6}4\r", "F6 Behavior Conservative", |it| it.behavior = 4),
        ("{F7}", "F7 Banned Yes", |it| it.person.flags.insert(Flags::BANNED)),
    ];
    let drive = &resort();
    for (keys, shown, change) in cases {
        let mut wanted = record(ADA).data;
        change(&mut wanted);
        edit_ada(drive, keys, shown);
        assert_eq!(record(ADA).data.as_bytes(), wanted.as_bytes(), "{keys:?}");
    }
    assert_eq!((with_game(|files| files.roster.card(ADA).unwrap().room), record(ADA).score), (7, 70_003));
}

#[test]
fn a_bad_value_or_none_changes_nothing() {
    let drive = &resort();
    let range = "out of range";
    let junk = "not a whole number";
    let saves = record(ADA).saves();
    for (keys, shown) in [
        ("31000\r", range),
        ("71000000000\r", range),
        ("799999999999999999999\r", range),
        ("665536\r", range),
        ("g0\r", range),
        ("g251\r", range),
        ("b0\r", range),
        ("n256\r", range),
        ("{F6}7\r", range),
        ("oa10\r\x1b", "Special items 0"),
        ("7-5\r", junk),
        ("712x\r", junk),
        ("e801\r", "no such room"),
        ("2A name of twenty-five keys\r", "too long"),
        ("1no name 2\r", "Another record has"),
        ("7123\x1b", "Press a key"),
        ("7\r1 \r2\rz{F9}{Alt-D}", "Press a key"),
        ("{Del}\r", "Sunny"),
    ] {
        edit_ada(drive, keys, shown);
        assert_eq!(record(ADA).saves(), saves, "{keys:?}");
    }
}

#[test]
fn the_arrows_roll_over_and_pass_what_is_deleted() {
    let steps = steps![
        (sysop_sees("Record 1 of 4"), sysop_sees("Has never played"), type_local("{Left}")),
        (sysop_sees("Record 4 of 4"), sysop_sees("Last played 10 March 1994 at 14:05"), type_local("{Right}")),
        (sysop_sees("Record 1 of 4"), type_local("{Right}{Del}y7{Del}")),
        (sysop_sees("Record 2 of 4"), sysop_sees("vacant"), type_local("{Right}")),
        (sysop_sees("Record 3 of 4"), type_local("{Left}")),
        (sysop_sees("Record 1 of 4"), type_local("{End}{Del}y{Home}{Del}y{Home}{Del}y{Right}")),
        (sysop_sees("There are no players"), type_local("{Ins}")),
        (sysop_sees("Record 1 of 4"), sysop_sees("NO NAME 1")),
    ];
    edit(&resort(), steps);
    assert!(record(ADA).name.is_empty() && record(ADA).season == 0);
}

#[test]
fn a_game_name_must_be_free_and_a_deletion_can_be_undone() {
    let drive = &resort();
    let steps = steps![
        type_local("2s UNNY\r"),
        (sysop_sees("Another player has that game name"), type_local("{End}{Del}y")),
        sysop_sees("/DELETED lists"),
    ];
    edit(drive, steps);
    assert!(sim::notes().contains("The sysop has deleted Ada Quill (#4, level 1); /UNDELETE=1"));
    sim::boot(drive, "/UNDELETE=1");
    assert_eq!(sim::call::<Rancho>(), Ok(()));
    assert_eq!(record(ADA).data.person.handle.bytes(), b"Sunny");
}

#[test]
fn search_finds_part_of_either_name() {
    let drive = &resort();
    (1..ADA).for_each(|number| alter(number, |guest| guest.data.person.handle = Handle::new(b"Pat", 0)));
    let steps = steps![
        type_local("{Alt-S}UNN\r"),
        (sysop_sees("Record 4 of"), type_local("{Alt-S}name\r")),
        (sysop_sees("Record 1 of"), type_local("{Alt-S}\r")),
        (sysop_sees("Record 2 of"), type_local("{Alt-S}a qui\r")),
        (sysop_sees("Record 4 of"), type_local("{Alt-S}zebra\r")),
        (),
        (sysop_sees("Record 4 of"), sysop_sees("Nobody has that")),
    ];
    edit(drive, steps);
}

#[test]
fn an_added_employee_can_be_shut_away_or_given_to_a_caller() {
    let drive = &resort();
    edit(drive, steps![type_local("{Ins}e900\r"), (sysop_sees("Record 5 of 5"), sysop_sees("NO NAME 5"))]);
    let added = record(5).data;
    assert!(added.has(Flags::EMPLOYEE) && added.person.room == 900 && !added.person.handle.bytes().is_empty());
    edit(drive, steps![type_local("{End}{Left}1Ada Old\r{End}1Ada NLN Quill\r2Handed On\r{F1}")]);
    assert_eq!(
        call(drive, steps![send(" "), send(" "), (sysop_sees("Handed On"), sim::hang_up())]),
        Err(Stop::Carrier)
    );
    assert!(record(5).data.round.is_active() && record(ADA).name == Name::new(b"Ada Old").unwrap());
}

#[test]
fn what_another_node_does_meanwhile_is_kept() {
    let steps = steps![
        type_local("{End}7500"),
        (alter(ADA, |guest| guest.data.bank = 77), type_local("\r")),
        (assert_eq!((record(ADA).data.cash, record(ADA).data.bank), (500, 77)), type_local("{Del}")),
        (with_game(|files| files.roster.attend(2, ADA).unwrap()), type_local("y")),
        (sysop_sees("cannot be deleted"), sysop_sees("online now"), type_local("1Eve\r")),
        (sysop_sees("must keep their BBS name"), type_local("79")),
        (replace_with_a_copy(ADA), type_local("\r")),
        (sysop_sees("gone meanwhile"), assert_eq!({ record(ADA).data.cash }, 500)),
    ];
    edit(&resort(), steps);
}

#[test]
fn the_caller_online_is_edited_at_once_and_never_deleted() {
    let bar =
        |wanted: &str| assert!(local_screen().rows()[..4].join("\n").contains(wanted), "{}", local_screen().text());
    let steps = steps![
        (bar("Sunny"), bar("Bisexual Female"), send(" ")),
        (bar("Rm 1 Moves 80"), type_local("{Alt-E}")),
        (sysop_sees("Record 4 of 4"), sim::pass_time(600_000), type_local("{Del}")),
        (sysop_sees("cannot be deleted"), type_local("74321\re2\r{Home}\x1b")),
        {
            let screen = sim::screen();
            assert!(screen.row(screen.cursor.0).contains("4,321") && !screen.contains("sysop"), "{screen:?}");
            (bar("Cash $4,321"), bar("Rm 2 "), send("t"))
        },
        type_local("{Alt-E}855\r\x1b"),
        (bar("Bank $55"), send("\r")),
        type_local("{Alt-E}{F7}\x1b"),
    ];
    assert_eq!(call(&resort(), steps), Ok(()));
}

#[test]
fn a_caller_can_be_given_a_round_on_the_way_out_and_keeps_a_half_typed_line() {
    let drive = &resort();
    edit_ada(drive, "565535\r", "Ill");
    alter(ADA, |guest| guest.data.round.active = 0);
    let steps = steps![
        send(" "),
        (sysop_sees("(G)loat"), type_local("{Alt-E}50\r\x1b")),
        (sysop_sees("Plays 1 of 2"), send("aHalf ")),
        type_local("{Alt-E}\x1b{Alt-C}\x1b"),
        send("done"),
        (assert!(sim::screen().contains("Half done"), "{:?}", sim::screen()), sim::hang_up()),
    ];
    assert_eq!(call(drive, steps), Err(Stop::Carrier));
}

#[test]
fn the_bar_keeps_up_with_play() {
    let drive = &resort();
    let current = || {
        let me = record(ADA).data;
        let rows = local_screen().rows();
        let place = format!("Rm {} Moves {}", { me.person.room }, { me.round.moves });
        let interest = format!("Interest {}/{}", { me.interest }, { me.most_interest });
        assert!(rows[1].contains(&place) && rows[2].contains(&interest), "{}", local_screen().text());
    };
    let mut steps = steps![send(" ")];
    steps.extend("nsewud\r\r".repeat(8).bytes().flat_map(|key| steps![(current(), send([key]))]));
    steps.extend(steps![sim::hang_up()]);
    assert_eq!(call(drive, steps), Err(Stop::Carrier));
    assert!({ record(ADA).data.round.moves } < 80);
}

#[test]
fn a_caller_with_no_character_leaves_the_editor_on_the_first_record() {
    let drive = &Drive::with_assets("rancho");
    drive.write("RANCHO.CFG", "Employees 3");
    let steps = steps![
        (sysop_sees("has no character yet"), type_local("{Alt-E}")),
        (sysop_sees("Record 1 of"), sim::hang_up())
    ];
    assert_eq!(call(drive, steps), Err(Stop::Carrier));
}

#[test]
fn the_config_says_how_ansi_is_known() {
    let drive = &resort();
    for (mode, answer, ansi) in
        [("Detect", "\x1b[1;1R", true), ("Auto", "", false), ("Ask", "n", false), ("Ask", "y", true)]
    {
        drive.write("RANCHO.CFG", format!("ANSI {mode}\r\n"));
        let steps =
            steps![send(answer), sim::pass_time(2000), (sysop_sees("Ada Quill"), sysop_sees("Sunny"), sim::hang_up())];
        assert_eq!(call(drive, steps), Err(Stop::Carrier));
        assert_eq!(sim::sent().windows(4).any(|bytes| bytes == b"\x1b[2J"), ansi, "{mode} {answer:?}");
    }
}
