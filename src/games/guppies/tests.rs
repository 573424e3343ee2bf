//! Whole calls: the command line, the config, and plays a day.

mod balance;
mod bots;
mod sysop_jobs;
mod ties;
mod tournament;
mod userfile;
mod views;

use super::record::{GuppiesRecord, Moves, SCORES};
use super::*;
use doorjamb::prelude::monthly::{Membership, MonthlyPlayer, Move};
use doorjamb::prelude::{Name, PlayerId, Random};
use doorjamb_dosbox::cp437;
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::prelude::rust_2024::*;

fn door(plays: u16) -> Drive {
    let drive = Drive::with_assets("slguppy");
    drive.write("TXT\\OTHER.ANS", "");
    drive.write("SLGUPPY.CFG", format!("C:\\TXT\\\r\n{plays}\r\n"));
    drive
}

/// A call that presses Enter, which plays all that it may and leaves.
fn play_out(drive: &Drive, command_line: &str) {
    sim::boot(drive, &format!("{command_line} /PLAIN"));
    sim::set_caller(|_| Reply::keys("\r"));
    assert_eq!(call::<Guppies>(), Ok(()), "{}", sim::notes());
}

/// A call whose input ends at once.
fn look_in(drive: &Drive, name: &str) -> bool {
    sim::boot(drive, &format!("{name} /PLAIN"));
    sim::set_caller(|_| Reply::EndInput);
    call::<Guppies>() == Err(Stop::Carrier) && !sim::notes().contains("disk is full") && !sim::notes().contains("error")
}

fn join(name: &str) -> Membership<GuppiesRecord> {
    Membership::join_as(&SCORES, 1, PlayerId::NOBODY, &Name::new(&cp437::encode(name)).unwrap()).unwrap()
}

fn stored(name: &str) -> MonthlyPlayer<GuppiesRecord> {
    join(name).me
}

/// Ada's games this month, after a call on that date.
fn games_after(drive: &Drive, (year, month, day): (i32, u8, u8)) -> u16 {
    sim::set_date(year, month, day);
    play_out(drive, "Ada");
    stored("Ada").data.games
}

#[test]
fn searchlights_command_line_plays_on_the_console_and_a_drop_file_on_the_port() {
    let drive = door(1);
    play_out(&drive, "JOHN_PAUL_JONES");
    assert!(sim::serial().is_none() && sim::screen().contains("JOHN PAUL JONES"));
    play_out(&drive, "John Paul Jones");
    assert_eq!({ stored("john paul jones").data.games }, 1);
    drive.write("N1\\DOOR.SYS", include_bytes!("../../../tests/fixtures/gap/DOOR.SYS"));
    for given in ["N1\\DOOR.SYS", "C:\\N1", "/DROP=N1"] {
        play_out(&drive, given);
        assert!(sim::serial().is_some() && sim::screen().contains("Ada Quill"));
    }
    let bulletin = cp437::decode(&drive.read("TXT\\GUPPYBUL.ANS").unwrap());
    assert!(bulletin.contains("JOHN PAUL JONES") && bulletin.contains("Ada Quill"));
}

#[test]
fn the_folder_may_lack_its_backslash_or_be_none_and_a_bad_config_is_named() {
    for (config, bulletins) in [("c:\\txt\n1", 1), ("NONE\n65535", 0)] {
        let drive = door(1);
        drive.write("SLGUPPY.CFG", config);
        assert!(look_in(&drive, "Ada"));
        assert_eq!(drive.names().iter().filter(|name| name.ends_with("GUPPYBUL.ANS")).count(), bulletins);
    }
    for (config, told) in [("C:\\TXT\\\r\n", "line 2: missing"), (".\\\n65536", "line 2: \"65536\" will not do")] {
        let drive = door(1);
        drive.write("SLGUPPY.CFG", config);
        sim::boot(&drive, "Ada");
        assert_eq!(call::<Guppies>(), Err(Stop::Setup));
        assert!(sim::notes().starts_with(&format!("SLGUPPY.CFG {told}")), "{}", sim::notes());
    }
}

#[test]
fn no_plays_a_day_is_closed() {
    play_out(&door(0), "Ada");
    assert!(sim::screen().contains("closed") && stored("Ada").data.games == 0);
}

#[test]
fn plays_come_each_day_and_a_joker_uses_none() {
    let drive = door(40);
    let games = [(1994, 3, 10), (1994, 3, 10), (1994, 3, 11), (1994, 4, 11)].map(|date| games_after(&drive, date));
    assert_eq!(games, [40, 40, 80, 40]);
}

#[test]
fn a_clock_set_back_gives_no_plays_and_one_that_was_ahead_shuts_nobody_out() {
    let drive = door(1);
    let dates = [(1994, 3, 10), (1994, 3, 9), (1980, 1, 1), (1994, 3, 10), (1994, 3, 11)];
    assert_eq!(dates.map(|date| games_after(&drive, date)), [1, 1, 1, 1, 2]);
    assert_eq!([(2094, 3, 12), (1994, 3, 12), (1994, 3, 13)].map(|date| games_after(&drive, date)), [1, 1, 2]);
}

#[test]
fn hanging_up_after_every_bet_changes_nothing() {
    let drive = door(3);
    look_in(&drive, "Ada");
    play_out(&drive.fork(), "Ada");
    let undisturbed = stored("Ada");
    let ends = (0..100).map(|_| {
        sim::boot(&drive, "Ada /PLAIN");
        sim::type_keys(&["\r"; 3]);
        call::<Guppies>()
    });
    assert!(ends.take_while(|&end| end == Err(Stop::Carrier)).count() >= 10);
    assert_eq!((stored("Ada").score, stored("Ada").data.games), (undisturbed.score, 3));
}

#[test]
fn one_person_on_three_nodes_gets_one_days_plays() {
    for seed in 0..6 {
        let drive = door(3);
        drive.set_share(seed % 2 == 0);
        sim::together(seed, 3, |node| play_out(&drive, &format!("Ada /NODE={node}")));
        sim::boot(&drive, "");
        assert_eq!((stored("Ada").data.games, userfile::rows(&drive).len()), (3, 2));
    }
}

/// Ada has $180 and a game in hand, types `keys` and hangs up. Gives the last bet that she placed, if any.
fn bet_placed_by(keys: &str) -> Option<i64> {
    let drive = door(1);
    sim::boot(&drive, "Ada /PLAIN");
    let mut membership = join("Ada");
    membership.me.score = 180;
    membership.me.data.random = Random::new(1);
    membership.me.deal(&membership.calendar);
    assert_eq!(membership.save(), Ok(Move::Saved));
    sim::type_keys(&["P", keys]);
    assert_eq!(call::<Guppies>(), Err(Stop::Carrier));
    let game = stored("Ada").data.game;
    assert!(game.hand.slot <= 1);
    (game.hand.slot == 1).then_some(game.last_bet)
}

#[test]
fn a_bet_that_cannot_be_taken_as_typed_is_refused_and_no_other_is_placed() {
    let too_long = "9".repeat(30) + "H";
    for keys in ["500H", "500L", "181H", "500HHH", "500\r\r\r", "1,000H", "500CH", &too_long] {
        assert_eq!(bet_placed_by(keys), None, "{keys:?}");
        assert!(sim::screen().contains("You have not got that much."), "{keys:?}: {}", sim::screen());
    }
    for keys in ["1.50H", ".5H", "-5H", "1kH", "1o0H"] {
        assert_eq!(bet_placed_by(keys), None, "{keys:?}");
        assert!(sim::screen().contains("Whole dollars only"), "{keys:?}: {}", sim::screen());
    }
    assert_eq!(bet_placed_by("0HH"), None);
    assert!(sim::screen().contains("The smallest bet is $1."));
}

#[test]
fn a_bet_can_be_corrected_or_typed_afresh_and_outlives_a_change_of_card() {
    for (keys, bet) in [
        ("H", 10),
        ("xH", 10),
        ("180H", 180),
        ("$50 H", 50),
        ("500H75H", 75),
        ("500\x08H", 50),
        ("1.5\x08\x085H", 15),
        ("AH", 180),
        ("A5H", 5),
        ("1\r5H", 5),
        ("25\r\r", 25),
        ("25CH", 25),
    ] {
        assert_eq!(bet_placed_by(keys), Some(bet), "{keys:?}");
    }
}
