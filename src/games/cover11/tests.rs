//! Whole calls: the config, days and games, and hanging up.

mod balance;
mod bots;
mod sysop_jobs;
mod tournament;
mod views;

use super::rules::Hand;
use super::*;
use doorjamb::prelude::PlayerId;
use doorjamb::prelude::monthly::{Membership, MonthlyFile, MonthlyPlayer};
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::prelude::rust_2024::*;
use zerocopy::IntoBytes;

const ADA: &str = "/NAME=Ada /PLAIN";

/// A door with the nine-line config, and the tournament on.
fn door(games: u8, days: u8) -> Drive {
    let drive = Drive::with_assets("cover11");
    drive.write("COVER11.CFG", format!(".\nDen\nOlive\nMarsh\n0\n{games}\n{days}\nTOP.TXT\nTOP.PCB\nTOURNAMENT=YES\n"));
    drive
}

/// A call that begins with the keys `first`, and then presses Enter, which plays all that it may and leaves.
fn play_out(drive: &Drive, command_line: &str, first: &str) {
    sim::boot(drive, command_line);
    let mut keys = Vec::from(first).into_iter();
    sim::set_caller(move |_| Reply::keys([keys.next().unwrap_or(b'\r')]));
    assert_eq!(call::<Cover11>(), Ok(()), "{}", sim::notes());
}

fn hang_up_after(drive: &Drive, command_line: &str, keys: &[&str]) {
    sim::boot(drive, command_line);
    sim::type_keys(keys);
    assert_eq!(call::<Cover11>(), Err(Stop::Carrier), "{}", sim::notes());
}

fn stored<K: ContestKind>(file: &'static MonthlyFile<K>, name: &str) -> MonthlyPlayer<K> {
    Membership::join_as(file, 1, PlayerId::NOBODY, &Name::new(name.as_bytes()).unwrap()).unwrap().me
}

/// Ada's games on each day of the month, up to the last day with any.
fn games_by_day<K: ContestKind>(file: &'static MonthlyFile<K>) -> String {
    String::from_iter(K::games(&stored(file, "Ada")).games_begun.map(|games| char::from(b'0' + games)))
        .trim_end_matches('0')
        .into()
}

fn on_day(drive: &Drive, month: u8, day: u8, first: &str) -> String {
    sim::set_date(1996, month, day);
    play_out(drive, ADA, first);
    games_by_day(&SCORES)
}

#[test]
fn a_newcomer_has_todays_games_and_no_earlier_days() {
    let drive = door(3, 8);
    assert_eq!([on_day(&drive, 2, 4, ""), on_day(&drive, 2, 4, "")], ["0003"; 2]);
    let me = stored(&SCORES, "ADA");
    let bulletin = String::from_utf8(drive.read("TOP.TXT").unwrap()).unwrap();
    let row = format!("1 Ada 3 1 {} {}", { me.data.best_game }, { me.score });
    assert!(me.score > 0 && bulletin.lines().any(|line| Vec::from_iter(line.split_whitespace()).join(" ") == row));
    assert!(drive.read("TOP.PCB").unwrap().starts_with(b"@X0ECover 11"));
}

#[test]
fn missed_days_come_first_within_the_month_and_the_calls_limit() {
    let drive = door(2, 3);
    on_day(&drive, 2, 2, "");
    assert_eq!(on_day(&drive, 2, 8, ""), "02220002");
    assert_eq!(on_day(&drive, 2, 8, ""), "02222202");
    assert_eq!(on_day(&drive, 3, 2, ""), "22");
    let drive = door(2, 1);
    on_day(&drive, 2, 2, "");
    assert_eq!(on_day(&drive, 2, 4, "A"), "0202");
}

#[test]
fn playing_ahead_is_asked_for_spends_the_day_and_stops_at_the_months_end() {
    let drive = door(2, 2);
    assert_eq!(on_day(&drive, 2, 27, "").trim_start_matches('0'), "2");
    assert_eq!(on_day(&drive, 2, 27, "A").trim_start_matches('0'), "22");
    assert_eq!(on_day(&drive, 2, 28, "").trim_start_matches('0'), "22");
    assert_eq!(on_day(&drive, 2, 28, "A").trim_start_matches('0'), "222");
    assert_eq!((on_day(&drive, 2, 29, "A").len(), stored(&SCORES, "Ada").data.games), (29, 6));
    assert_eq!(on_day(&drive, 3, 1, ""), "2");
}

#[test]
fn a_clock_set_back_gives_no_games() {
    let drive = door(1, 8);
    let played = on_day(&drive, 3, 3, "");
    assert_eq!([on_day(&drive, 3, 2, ""), on_day(&drive, 2, 28, ""), on_day(&drive, 3, 3, "")], [&*played; 3]);
}

/// Midnight comes after the first deal.
fn play_over_midnight(drive: &Drive, day: u8, first: &'static str) {
    sim::set_date(1994, 3, day);
    sim::set_time(23, 59);
    sim::boot(drive, ADA);
    let mut keys = 0;
    sim::set_caller(move |_| {
        keys += 1;
        sim::pass_time(if keys == 2 { 61_000 } else { 0 });
        Reply::keys(if keys == 1 { first } else { "\r" })
    });
    assert_eq!(call::<Cover11>(), Ok(()));
}

#[test]
fn midnight_in_mid_game_costs_no_game_and_opens_no_day_twice() {
    play_over_midnight(&door(3, 2), 2, "P");
    assert_eq!((games_by_day(&SCORES).as_str(), stored(&SCORES, "Ada").data.games), ("033", 6));
    // The game in hand ends with March, and April has its own three.
    play_over_midnight(&door(3, 2), 31, "P");
    assert_eq!((games_by_day(&SCORES).as_str(), stored(&SCORES, "Ada").data.games), ("3", 3));
    assert!(sim::screen().contains("April") && !sim::screen().contains("April 31"));
    // Yesterday's other games would be played with today's deals, which would then be played again.
    play_over_midnight(&door(3, 2), 2, "T");
    assert_eq!(games_by_day(&TOURNAMENT_SCORES), "013");
}

#[test]
fn a_game_left_in_hand_is_no_extra_game_in_the_next_month() {
    fn check<K: ContestKind>(key: &str) {
        let drive = door(1, 1);
        sim::set_date(1995, 1, 31);
        hang_up_after(&drive, ADA, &[key]);
        assert!(K::games(&stored(K::file(), "Ada")).in_hand());
        sim::set_date(1995, 2, 1);
        hang_up_after(&drive, ADA, &[key]);
        assert!(sim::screen().contains("Game 1 of 1 for February 1."), "{}", sim::screen());
        play_out(&drive, ADA, "");
        let me = &mut stored(K::file(), "Ada");
        assert_eq!((K::member(me).games, me.score), (1, K::games(me).hand.points.into()));
    }
    check::<Cover11Record>("P");
    check::<TournamentRecord>("T");
}

#[test]
fn hanging_up_at_any_key_buys_no_deal_and_costs_no_game() {
    let drive = door(2, 1);
    let whole = |me: MonthlyPlayer<Cover11Record>| (me.score, me.data.games, me.data.game.as_bytes().to_vec());
    hang_up_after(&drive, ADA, &[]);
    play_out(&drive.fork(), ADA, "");
    let undisturbed = whole(stored(&SCORES, "Ada"));
    for keys in 1..25 {
        let fork = drive.fork();
        hang_up_after(&fork, ADA, &vec!["\r"; keys.min(undisturbed.0 as usize / 20)]);
        assert!(fork.read("TOP.TXT") != drive.read("TOP.TXT"), "the bulletin is written at every exit");
        play_out(&fork, ADA, "");
        assert_eq!(whole(stored(&SCORES, "Ada")), undisturbed);
    }
}

#[test]
fn a_call_that_fails_at_any_write_can_be_finished_with_the_same_result() {
    let drive = door(1, 1);
    hang_up_after(&drive, "/NAME=Ada /PLAIN /TOURNAMENT=NO", &[]);
    let finish = |drive: &Drive| {
        sim::boot(drive, "/NAME=Ada /PLAIN /TOURNAMENT=NO");
        sim::type_keys(&["\r"; 30]);
        call::<Cover11>().is_ok()
    };
    assert!(finish(&drive.fork()));
    let score = stored(&SCORES, "Ada").score;
    sim::each_failure(&drive, 2, finish, |cut, _| {
        assert!(finish(cut));
        assert_eq!((stored(&SCORES, "Ada").score, games_by_day(&SCORES).as_str()), (score, "0000000001"));
    });
}

#[test]
fn one_person_on_three_nodes_gets_one_days_games() {
    for seed in 0..6 {
        let drive = door(3, 1);
        drive.set_share(seed % 2 == 0);
        sim::together(seed, 3, |node| play_out(&drive, &format!("{ADA} /NODE={node}"), ""));
        sim::boot(&drive, "");
        let together = stored(&SCORES, "Ada");
        // Every node draws the same entropy, so a lone caller on a new node gets the same deals.
        let alone = sim::together(0, 1, |_| {
            play_out(&door(3, 1), ADA, "");
            stored(&SCORES, "Ada").score
        });
        assert_eq!((together.data.games, together.score), (3, alone[0]));
    }
}

#[test]
fn everyone_has_the_same_tournament_deals_and_each_day_and_board_has_its_own() {
    fn deal<K: ContestKind>(drive: &Drive, name: &str, key: &str, file: &'static MonthlyFile<K>) -> Hand {
        hang_up_after(drive, &format!("/NAME={name} /PLAIN"), &[key]);
        K::games(&stored(file, name)).hand
    }
    let tournament = |drive: &Drive, name: &str| deal(drive, name, "T", &TOURNAMENT_SCORES).as_bytes().to_vec();
    let drive = door(2, 1);
    let first = tournament(&drive, "Ada");
    assert_eq!(tournament(&drive, "Ben"), first);
    assert_ne!(deal(&drive, "Ada", "P", &SCORES).table, deal(&drive, "Ben", "P", &SCORES).table);
    assert_ne!(tournament(&door(2, 1), "Ada"), first);
    let [adas_second, bens_second] = ["Ada", "Ben"].map(|name| {
        play_out(&drive, &format!("/NAME={name} /PLAIN"), "");
        stored(&TOURNAMENT_SCORES, name).data.game.games.hand.as_bytes().to_vec()
    });
    assert_eq!(adas_second, bens_second);
    sim::set_date(1994, 3, 11);
    assert_ne!(tournament(&drive, "Cy"), first);
}

#[test]
fn the_manuals_sample_config_works_as_printed_and_a_missing_line_is_named() {
    let lines = [
        "c:\\pcb\\pcboard.sys   <-- drop file",
        "Tern Bay BBS          <-- board",
        "Olive",
        "Marsh",
        "0000000               <-- key",
        "1                   * <-- games(1 to 7)",
        "3                   * <-- days(1-8)",
        "c:\\pcb\\blt16      * <-- plain",
        "NONE                * <-- colour",
    ];
    let drive = Drive::with_assets("cover11");
    drive.write("PCB\\PCBOARD.SYS", include_bytes!("../../../tests/fixtures/pcboard14/PCBOARD.SYS"));
    drive.write("MY.CFG", lines.join("\r\n"));
    play_out(&drive, "MY.CFG", "");
    play_out(&drive, "my.cfg local", "");
    assert_eq!(["Ada Quill", "Olive Marsh"].map(|name| stored(&SCORES, name).data.games), [1, 1]);
    assert!(drive.read("PCB\\BLT16").is_some() && drive.read("NONE").is_none());
    for count in 0..9 {
        drive.write("MY.CFG", lines[..count].join("\r\n"));
        sim::boot(&drive, "MY.CFG");
        assert_eq!(call::<Cover11>(), Err(Stop::Setup));
        assert!(sim::notes().starts_with(&format!("MY.CFG line {}: missing", count + 1)), "{}", sim::notes());
    }
}
