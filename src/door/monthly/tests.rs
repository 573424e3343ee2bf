//! Months, clocks, streaks and the table, with a game that has nothing of its own.

use super::*;
use crate::sys::sim::{self, Drive};
use crate::text;
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;

static FILE: MonthlyFile<Tally> = StoreFile::new(b"TEST.DAT");

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Tally(u8);

impl Record for Tally {
    const KIND: [u8; 8] = *b"TALLY   ";
    const VERSION: u16 = 1;
}

impl MonthlyGame for Tally {
    type Shared = NothingShared;
}

type Date = (i32, u8, u8);

fn try_join(name: &str) -> Result<Membership<Tally>, Stop> {
    Membership::join_as(&FILE, 1, PlayerId::NOBODY, &Name::new(name.as_bytes()).unwrap())
}

fn join(name: &str, (year, month, day): Date) -> Membership<Tally> {
    sim::set_date(year, month, day);
    try_join(name).unwrap()
}

/// Plays a game for `points`.
fn play(name: &str, date: Date, points: i64) -> Membership<Tally> {
    let mut membership = join(name, date);
    membership.me.data.begin_game(membership.calendar.play_day);
    membership.me.score += points;
    membership.me.data.end_game(points, membership.me.score);
    assert_eq!(membership.save(), Ok(Move::Saved));
    membership
}

/// Ada's score, and last month's winner with theirs.
fn standing(date: Date) -> String {
    let Membership { me, calendar, .. } = join("Ada", date);
    format!("{}, {} {}", { me.score }, cp437::decode(calendar.winner.bytes()), { calendar.winning_score })
}

fn fresh() -> Drive {
    let drive = Drive::new();
    sim::boot(&drive, "");
    drive
}

fn table(reader: Option<&MonthlyPlayer<Tally>>) -> Vec<String> {
    let mut table = ScoreTable::new();
    let mut text = heapless::Vec::<u8, 2000>::new();
    table.read(&mut open(&FILE, &Lock::take(1).unwrap()).unwrap(), reader).unwrap();
    table.write(&mut text, text!("Tally"));
    cp437::decode(&text).lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn day_numbers_agree_with_the_calendar_for_as_long_as_dos_does() {
    use chrono::Datelike;
    let days = chrono::NaiveDate::from_ymd_opt(1980, 1, 1).unwrap().iter_days().take_while(|day| day.year() < 2100);
    for (number, date) in (3652..).zip(days) {
        let day = Day::new((date.year(), date.month() as u8, date.day() as u8));
        let mut written = heapless::Vec::<u8, 20>::new();
        day.month().write(&mut written);
        assert_eq!(
            (day, day.of_month(), day.month().days()),
            (Day(number), date.day() as u8, date.num_days_in_month())
        );
        let month = chrono::Month::try_from(date.month() as u8).unwrap().name();
        assert_eq!(written, format!("{month} {}", date.year()).as_bytes());
    }
}

#[test]
fn the_month_closes_on_the_first_and_not_before() {
    for (before, last, first) in [
        ((1994, 4, 29), (1994, 4, 30), (1994, 5, 1)),
        ((1995, 2, 27), (1995, 2, 28), (1995, 3, 1)),
        ((1996, 2, 28), (1996, 2, 29), (1996, 3, 1)),
        ((1999, 12, 30), (1999, 12, 31), (2000, 1, 1)),
        ((2000, 2, 28), (2000, 2, 29), (2000, 3, 1)),
    ] {
        fresh();
        play("Ada", before, 30);
        play("Ben", before, 50);
        play("Ada", last, 10);
        assert_eq!([standing(last), standing(first)], ["40,  0", "0, Ben 50"]);
        let me = play("Ada", first, 5).me;
        let Member { games, best_game, best_month, best_streak, .. } = me.data;
        assert_eq!((games, best_game, best_month, best_streak), (1, 30, 40, 3));
    }
}

#[test]
fn after_a_month_unplayed_the_winner_is_nobody() {
    for (date, expected) in [((1994, 4, 30), "0, Ada 30"), ((1994, 5, 1), "0,  0"), ((1995, 3, 10), "0,  0")] {
        fresh();
        play("Ada", (1994, 3, 10), 30);
        assert_eq!(standing(date), expected);
    }
    assert_eq!(table(None)[1], "Last month's high scorer: nobody");
    play("Ada", (1995, 3, 11), 0);
    assert_eq!(standing((1995, 4, 1)), "0,  0");
}

#[test]
fn a_move_after_the_months_last_midnight_is_void_and_any_other_midnight_is_nothing() {
    for (day, saved, expected) in [(30, Move::Saved, "35,  0"), (31, Move::Void, "0, Ada 30")] {
        fresh();
        let mut membership = play("Ada", (1994, 3, day), 30);
        sim::pass_time(12 * 3_600_000);
        membership.me.score += 5;
        assert_eq!((membership.save(), standing(sys::now().date).as_str()), (Ok(saved), expected));
    }
}

#[test]
fn a_clock_a_little_behind_is_waited_for() {
    fresh();
    play("Ada", (1994, 3, 31), 30);
    play("Ada", (1994, 4, 2), 7);
    let membership = play("Ada", (1994, 3, 26), 1);
    assert!(sim::notes().contains("the clock is behind"));
    assert_eq!({ membership.calendar.today }, Day::new((1994, 4, 2)));
    assert_eq!([standing((1994, 4, 1)), standing((1994, 4, 3))], ["8, Ada 30"; 2]);
}

#[test]
fn a_clock_far_behind_and_then_put_right_costs_no_score_and_no_streak() {
    for wrong in [(1980, 1, 1), (1994, 2, 20), (1994, 3, 1)] {
        fresh();
        play("Ada", (1994, 3, 19), 10);
        play("Ada", (1994, 3, 20), 10);
        let membership = play("Ada", wrong, 10);
        assert_eq!(
            (membership.calendar.today, membership.calendar.play_day),
            (Day::new(wrong), Day::new((1994, 3, 20)))
        );
        assert_eq!({ play("Ada", (1994, 3, 21), 10).me.data.best_streak }, 3);
        assert_eq!([standing((1994, 3, 31)), standing((1994, 4, 1))], ["40,  0", "0, Ada 40"]);
    }
}

#[test]
fn a_clock_that_was_far_ahead_or_stays_behind_goes_on_turning_months() {
    fresh();
    play("Ada", (2094, 3, 10), 1);
    play("Ada", (1994, 3, 10), 2);
    assert_eq!([standing((1994, 3, 11)), standing((1994, 4, 1))], ["3,  0", "0, Ada 3"]);
}

#[test]
fn a_streak_counts_days_and_ends_with_a_day_missed() {
    fresh();
    let streaks = [1, 1, 2, 3, 5, 6].map(|day| play("Ada", (1994, 3, day), 0).me.data.streak(Day::today()));
    assert_eq!(streaks, [1, 1, 2, 3, 1, 2]);
    let me = join("Ada", (1994, 3, 8)).me;
    assert_eq!((me.data.streak(Day::new((1994, 3, 7))), me.data.streak(Day::today()), me.data.best_streak), (2, 0, 3));
}

#[test]
fn of_one_persons_moves_on_two_nodes_the_first_counts() {
    fresh();
    let [mut first, mut second] = ["Ada", "ADA"].map(|name| join(name, (1994, 3, 10)));
    first.me.score = 1;
    second.me.score = 2;
    assert_eq!((first.save(), second.save(), second.me.score), (Ok(Move::Saved), Ok(Move::Void), 1));
}

#[test]
fn closing_a_month_is_all_or_nothing() {
    let drive = fresh();
    play("Ada", (1994, 3, 10), 30);
    play("Ben", (1994, 3, 10), 50);
    sim::set_date(1994, 4, 1);
    let arrive = |drive: &Drive| {
        sim::boot(drive, "");
        try_join("Cy").is_ok()
    };
    let changes = sim::each_failure(&drive, 8, arrive, |cut, _| {
        sim::boot(cut, "");
        assert_eq!((standing((1994, 4, 1)).as_str(), join("Cy", (1994, 4, 1)).me.number()), ("0, Ben 50", 3));
    });
    assert!(changes > 10);
}

#[test]
fn a_lost_header_keeps_this_months_scores_and_a_lost_record_leaves_no_row() {
    let drive = fresh();
    play("Ben", (1994, 2, 10), 50);
    play("Ada", (1994, 3, 10), 30);
    play("Cy", (1994, 3, 10), 40);
    table(None);
    let mut file = drive.read("TEST.DAT").unwrap();
    file.iter_mut().rev().take(1024).for_each(|byte| *byte = 0);
    drive.write("TEST.DAT", &file);
    assert!(table(None)[5].ends_with("Ada 1 1 30 30") && table(None)[6].starts_with('─'));
    file[..1024].fill(0);
    drive.write("TEST.DAT", &file);
    assert_eq!(table(None)[5], "1 Ada 1 1 30 30");
}

#[test]
fn the_table_is_the_top_15_of_5000_with_ties_to_the_earlier() {
    let drive = fresh();
    let score = |number: u16| i64::from(number) * 7919 % 1000 * 1000;
    {
        let lock = Lock::take(1).unwrap();
        let mut store = open(&FILE, &lock).unwrap();
        let calendar = store.world().calendar;
        let player = |number| {
            let mut player = Player::new(&Name::new(format!("P{number}").as_bytes()).unwrap());
            bring_up_to_date(&mut player, &calendar);
            player.score = score(number);
            player
        };
        store.import(|all| (1..=5000).try_for_each(|number| all.save(&mut player(number)))).unwrap();
    }
    let mut order = Vec::from_iter(1..=5000);
    order.sort_by_key(|&number| -score(number));
    let mut reader = try_join(&format!("P{}", order[1233])).unwrap();
    drive.take_counters();
    let lines = table(Some(&reader.me));
    let work = drive.take_counters();
    assert!(work.read < 150_000 && work.seeks < 60, "{work:?}");
    for (place, (line, &number)) in (1..).zip(lines[5..20].iter().zip(&order)) {
        assert_eq!(*line, format!("{place} P{number} 0 0 0 {},000", score(number) / 1000));
    }
    assert!(lines.len() == 22 && lines[21].starts_with("You are number 1,234 of 5,000."));
    assert_eq!(reader.save(), Ok(Move::Saved));
    let work = drive.take_counters();
    assert!(work.read + work.written < 4000 && work.accesses == 5, "{work:?}");
}

#[test]
fn a_large_stores_bulletins_read_only_the_leaders_who_have_changed() {
    let drive = fresh();
    let date = (1994, 6, 15);
    for number in 1..=1030 {
        play(&format!("P{number}"), date, number);
    }
    let bulletin = |name: &str| {
        let mut table = ScoreTable::new();
        let mut text = heapless::Vec::<u8, 2000>::new();
        let name = Name::new(name.as_bytes()).unwrap();
        drive.take_counters();
        table.read_for_bulletins(&mut open(&FILE, &Lock::take(1).unwrap()).unwrap(), &name).unwrap();
        let seeks = drive.take_counters().seeks;
        table.write(&mut text, text!("Tally"));
        let lines = cp437::decode(&text);
        let lines = Vec::from_iter(lines.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
        assert_eq!(lines, self::table(None), "after {name:?}", name = cp437::decode(name.bytes()));
        seeks
    };
    // The first scans mend the index.
    (0..3).for_each(|_| _ = bulletin(""));
    assert!(bulletin("P1") + 14 <= bulletin(""));
    // A game for no points changes nothing in the index. The others enter the table, and leave it.
    for (name, points) in [("P1025", 0), ("P7", 5000), ("P1030", -1000), ("P1030", 0), ("P1030", 1000)] {
        play(name, date, points);
        bulletin(name);
        bulletin("P1");
    }
    sim::set_date(1994, 6, 18);
    bulletin("P1");
}
