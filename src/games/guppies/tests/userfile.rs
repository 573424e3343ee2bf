//! GUPPY.USR, byte for byte.

use super::*;
use doorjamb::prelude::Random;
use doorjamb::prelude::files::{File, Open};

const FILE: &str = "GUPPY.USR";

/// Name, score, day of the last play, and plays on it.
type Row = (String, i64, u16, u16);

fn row(name: &str, score: i64, day: u16, plays: u16) -> Row {
    (name.into(), score, day, plays)
}

/// Turbo Pascal's records, with `filler` in what a name leaves of its 40 bytes.
fn records(rows: &[Row], filler: u8) -> Vec<u8> {
    let record = |(name, score, day, plays): &Row| {
        let mut name = cp437::encode(name);
        name.insert(0, name.len() as u8);
        name.resize(41, filler);
        [&name[..], &score.to_le_bytes(), &day.to_le_bytes(), &plays.to_le_bytes()].concat()
    };
    rows.iter().flat_map(record).collect()
}

pub fn rows(drive: &Drive) -> Vec<Row> {
    let file = drive.read(FILE).unwrap();
    let parse = |bytes: &[u8]| {
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let score = i64::from_le_bytes(bytes[41..49].try_into().unwrap());
        (cp437::decode(&bytes[1..][..bytes[0].into()]), score, word(49), word(51))
    };
    let rows = Vec::from_iter(file.chunks(53).map(parse));
    assert!(records(&rows, 0) == file && rows[1..].is_sorted_by_key(|row| !row.1));
    rows
}

fn of_1993() -> Vec<Row> {
    vec![
        row("OLIVE MARSH", 1_234_567, 28, 1),
        row("ADA QUILL", 9_000_000_000_000, 10, 1),
        row("A NAME THAT FILLS ALL FORTY OF ITS BYTES", 4400, 9, 3),
        row("ZOÉ_PEÑA", 350, 2, 1),
        row("BEN", 0, 7, 2),
    ]
}

fn old_board() -> Drive {
    let drive = door(1);
    drive.write(FILE, records(&of_1993(), b'?'));
    drive
}

fn imported() -> Drive {
    let drive = old_board();
    assert!(look_in(&drive, "Visitor"));
    drive
}

fn edit(drive: &Drive, change: impl FnOnce(&mut Vec<Row>)) {
    let mut rows = rows(drive);
    change(&mut rows);
    drive.write(FILE, records(&rows, 0xE5));
}

/// A move by someone whose call goes on.
fn moves_to(name: &str, score: i64) {
    let membership = &mut join(name);
    membership.me.score = score;
    assert_eq!(membership.save(), Ok(Move::Saved));
}

fn scores(drive: &Drive) -> Vec<i64> {
    rows(drive).iter().map(|row| row.1).collect()
}

#[test]
fn a_file_from_1993_opens_with_every_score_as_this_months() {
    let drive = imported();
    assert_eq!((rows(&drive), sim::notes()), (of_1993(), String::new()));
    let bulletin = doorjamb_dosbox::Terminal::new().feed(drive.read("TXT\\GUPPYBUL.ANS").unwrap()).screen();
    assert_eq!(bulletin.row(1), "Last month's high scorer: OLIVE MARSH with $1,234,567");
    assert!(bulletin.row(5).contains("ADA QUILL") && bulletin.row(5).ends_with(" $9,000,000,000,000"));
    // Ada has had today's play, and Zoé has not.
    play_out(&drive, "Ada_Quill");
    play_out(&drive, "zoé_peña");
    let zoe = row("ZOÉ_PEÑA", stored("Zoé Peña").score, 10, 1);
    assert!(rows(&drive).len() == 5 && rows(&drive)[1] == of_1993()[1] && rows(&drive).contains(&zoe));
    assert_eq!({ stored("Zoé Peña").data.game.hand.bankroll_at_deal }, 350);
}

#[test]
fn a_new_month_leaves_only_the_winner_and_a_later_one_nobody() {
    let drive = imported();
    sim::set_date(1994, 4, 1);
    play_out(&drive, "Ben");
    assert_eq!(rows(&drive), [row("ADA QUILL", 9_000_000_000_000, 0, 0), row("BEN", stored("Ben").score, 1, 1)]);
    sim::set_date(1994, 6, 1);
    look_in(&drive, "Ben");
    assert_eq!(rows(&drive), [row("Nobody", 0, 0, 0)]);
}

#[test]
fn edits_additions_and_deletions_are_read_back() {
    let drive = imported();
    edit(&drive, |rows| {
        rows[0].1 = 5;
        rows[1].3 = 0;
        rows[4].1 = 7000;
        rows[3] = row("NEWCOMER", 1, 0, 0);
    });
    look_in(&drive, "Visitor");
    assert_eq!(scores(&drive), [5, 9_000_000_000_000, 7000, 4400, 1]);
    assert_eq!(sim::notes(), "GUPPY.USR: players whose rows were deleted, and who start the month afresh: 1\r\n");
    play_out(&drive, "Ada_Quill");
    assert_eq!((stored("Ada Quill").data.games, stored("Zoé Peña").score), (1, 0));
}

#[test]
fn an_edit_during_calls_undoes_no_move_but_that_of_the_row_edited() {
    let drive = imported();
    [("Ada Quill", 11), ("Ben", 22), ("Cy", 33)].iter().for_each(|&(name, score)| moves_to(name, score));
    let mut ben = join("Ben");
    edit(&drive, |rows| rows[4].1 = 500);
    look_in(&drive, "Visitor");
    assert_eq!(scores(&drive), [1_234_567, 4400, 500, 350, 33, 11]);
    assert_eq!((ben.save(), ben.me.score), (Ok(Move::Void), 500));
}

#[test]
fn an_edit_on_the_months_last_night_counts_for_that_month() {
    let drive = imported();
    edit(&drive, |rows| rows[1].1 = 1);
    sim::set_date(1994, 4, 1);
    look_in(&drive, "Visitor");
    assert!(scores(&drive) == [4400] && drive.read("GUPPY.B01").is_some());
}

#[test]
fn a_deleted_file_is_written_again_and_a_deleted_store_is_filled_again() {
    let drive = imported();
    for file in [FILE, "SLGUPPY.DAT"] {
        drive.remove(file);
        look_in(&drive, "Visitor");
        assert_eq!(rows(&drive), of_1993());
    }
}

#[test]
fn a_damaged_file_is_kept_and_costs_nobody_their_score() {
    let sound = records(&of_1993(), 0);
    let padded = [&sound[..], &[0x1A; 119]].concat();
    let repeated = [&sound[..], &sound[53..106]].concat();
    let text = "  These are notes, and were saved under the wrong name.\r\n".repeat(9);
    for damaged in [&sound[..120], &[], &padded, &repeated, text.as_bytes(), &[&sound[..53], &[0; 212]].concat()] {
        let drive = imported();
        drive.write(FILE, damaged);
        look_in(&drive, "Visitor");
        assert_eq!((rows(&drive), drive.read("GUPPY.B01").unwrap()), (of_1993(), damaged.into()));
        assert!(sim::notes().starts_with("GUPPY.USR: has rows that are damaged"));
    }
}

#[test]
fn however_the_file_is_mangled_a_sound_one_is_written() {
    let sound = imported();
    let random = &mut Random::new(5);
    for _ in 0..sim::rounds(1000) {
        let drive = sound.fork();
        drive.write(FILE, sim::mangle(&records(&of_1993(), 0), &mut |limit| random.below(limit)));
        assert!(look_in(&drive, "Visitor"));
        let first = rows(&drive);
        assert!(look_in(&drive, "Visitor") && sim::notes().is_empty() && rows(&drive) == first);
    }
}

#[test]
fn a_failure_at_any_write_of_import_or_export_loses_no_score() {
    let moved = imported();
    let edited = imported();
    let mut unsorted = of_1993();
    sim::boot(&moved, "");
    moves_to("Ben", 5000);
    edit(&edited, |rows| (rows[3].1, rows[2]) = (1, row("CY", 2, 0, 0)));
    unsorted[1..].reverse();
    let new = door(1);
    new.write(FILE, records(&unsorted, 0));
    let winner = 1_234_567;
    let ada = 9_000_000_000_000;
    for (drive, expected) in
        [(new, [winner, ada, 4400, 350, 0]), (moved, [winner, ada, 5000, 4400, 350]), (edited, [winner, ada, 2, 1, 0])]
    {
        let check = |cut: &Drive, _| {
            assert!(cut.read(FILE).is_none() || cut.read(FILE) == drive.read(FILE) || scores(cut) == expected);
            assert!(look_in(cut, "Visitor"));
            assert_eq!(scores(cut), expected);
            assert!(!cut.names().iter().any(|name| name.contains('$') || name.ends_with(".TMP")), "{:?}", cut.names());
        };
        assert!(sim::each_failure(&drive, 3, |drive| look_in(drive, "Visitor"), check) > 20);
    }
}

#[test]
fn five_thousand_rows_in_any_order_are_read_once_and_patched_after() {
    let mut all = Vec::from_iter((0..=5000).map(|number| row(&format!("P{number}"), 1 + number * 7919 % 5003, 1, 1)));
    let drive = door(1);
    drive.write(FILE, records(&all, 0));
    look_in(&drive, "Visitor");
    let work = drive.take_counters();
    assert!(work.seeks < 5000 * 3 && work.read + work.written < 26_000_000, "{work:?}");
    assert!(work.longest_lock.as_secs() < 2, "{work:?}");
    all[1..].sort_by_key(|row| -row.1);
    assert!(rows(&drive) == all);
    play_out(&drive, "P2500");
    let work = drive.take_counters();
    assert!(work.read < 1_500_000 && work.written < 300_000 && work.seeks < 500, "{work:?}");
    assert!(rows(&drive).len() == 5001 && rows(&drive).contains(&row("P2500", stored("P2500").score, 10, 1)));
    moves_to("P1", stored("P1").score + 50);
    drive.take_counters();
    look_in(&drive, "P1");
    let work = drive.take_counters();
    assert!(work.read < 350_000 && work.written < 10_000, "{work:?}");
    assert!(rows(&drive).contains(&row("P1", stored("P1").score, 1, 1)));
}

/// A board with a file of `count` players that has not been read yet. `P1` leads.
fn large_board(count: i64) -> (Drive, Vec<Row>) {
    let all = Vec::from_iter((0..=count).map(|number| row(&format!("P{number}"), 10_000 - number, 1, 1)));
    let drive = door(1);
    drive.write(FILE, records(&all, 0));
    (drive, all)
}

#[test]
fn callers_play_on_while_a_large_file_is_read_and_written_and_no_move_is_lost() {
    for seed in 0..6 {
        let (drive, mut all) = large_board(700);
        sim::together(seed, 3, |node| {
            if node == 1 {
                return assert!(look_in(&drive, "Visitor"));
            }
            let name = format!("P{}", 697 + node);
            for round in 0..4 {
                assert!(look_in(&drive, &name));
                assert!(round != 0 || stored(&name).score == 10_000 - 697 - i64::from(node));
                moves_to(&name, 20_000 * i64::from(node) + round);
            }
        });
        assert!(drive.take_counters().longest_lock.as_secs() < 2);
        assert!(look_in(&drive, "Visitor"));
        all[699].1 = 40_003;
        all[700].1 = 60_003;
        all[1..].sort_by_key(|row| -row.1);
        assert!(rows(&drive) == all, "{seed}: {:?}", &rows(&drive)[..4]);
        edit(&drive, |rows| rows[3].1 = 1);
        assert!(look_in(&drive, "Visitor"));
        assert_eq!([stored("P700").score, stored("P1").score], [60_003, 1]);
    }
}

#[test]
fn a_power_cut_while_a_large_file_is_read_or_written_loses_no_score() {
    let (new, mut all) = large_board(210);
    let moved = new.fork();
    assert!(look_in(&moved, "Visitor"));
    moves_to("P9", 1);
    let unmoved = all.clone();
    all[9].1 = 1;
    all[1..].sort_by_key(|row| -row.1);
    for (drive, expected, step) in [(new, unmoved, 23), (moved, all, 1)] {
        for changes in (0..).step_by(step) {
            let cut = drive.fork();
            cut.fail_after(changes, sim::Fault::PowerCut, changes as u64);
            look_in(&cut, "Visitor");
            if !cut.repair() {
                assert!(changes > 8);
                break;
            }
            sim::pass_time(600_000);
            assert!(look_in(&cut, "Visitor") && rows(&cut) == expected, "{changes}");
        }
    }
}

#[test]
fn a_patched_file_has_every_move_and_is_never_taken_for_an_edited_one() {
    let (drive, mut all) = large_board(600);
    assert!(look_in(&drive, "Visitor"));
    let random = &mut Random::new(3);
    for round in 0..60 {
        for _ in 0..=round % 3 {
            // Some are newcomers, and many tie.
            let name = format!("P{}", 1 + random.below(680));
            let score = 9300 + 20 * i64::from(random.below(40));
            moves_to(&name, score);
            match all.iter_mut().find(|row| row.0 == name) {
                Some(row) => row.1 = score,
                None => all.push(row(&name, score, 0, 0)),
            }
        }
        sim::set_date(1994, 3, 10 + round / 10);
        let work = drive.trace(|| assert!(look_in(&drive, "Visitor"), "{}", sim::notes()));
        assert!(!work.contains("make GUPPY") && sim::notes().is_empty(), "{work}");
        let mut found = rows(&drive);
        found.sort();
        all.sort();
        assert!(found == all, "{round}");
    }
    // With another time of change, only its checksum shows that it is ours.
    drive.write(FILE, drive.read(FILE).unwrap());
    let work = drive.trace(|| assert!(look_in(&drive, "Visitor")));
    assert!(!work.contains("write GUPPY"), "{work}");
}

#[test]
fn an_edit_that_leaves_a_large_files_time_alone_is_found_the_next_day() {
    let (drive, _) = large_board(210);
    assert!(look_in(&drive, "Visitor"));
    edit(&drive, |rows| rows[210].1 = 7);
    File::open(FILE.as_bytes(), Open::Update).unwrap().backdate();
    assert!(look_in(&drive, "Visitor") && stored("P210").score == 9790);
    sim::set_date(1994, 3, 11);
    assert!(look_in(&drive, "Visitor") && stored("P210").score == 7);
}
