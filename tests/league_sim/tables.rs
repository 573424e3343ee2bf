//! Standings: merging, verifying, neighbours, seeds and the bulletins.

use super::*;
use doorjamb::prelude::Day;
use doorjamb::prelude::league::run;
use fleets::OlderGames;

/// The rows of a bulletin, with one blank between their words.
pub fn rows(drive: &Drive) -> Vec<String> {
    text(drive, "LEAGUE.TXT").lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn players_and_boards_are_ranked_alike_on_every_board() {
    let league = league_of(3);
    for (board, captain, points) in [(1, 1, 50), (2, 1, 40), (2, 2, 30), (3, 3, 6000)] {
        harbour(&league, board).score(captain, points);
    }
    league.exchange();
    let wanted = "Test League
        Boards: 3. Ours is Board 2, as of 1994-03-10.

        Fleets - the league in March 1994
        Last month's champion: nobody
        # Player Board Score
        ------------------------------------------------------------------------------
        1 Captain 3 Board 3 6,000
        2 Captain 1 Board 1 50
        3 Captain 1 Board 2 40
        4 Captain 2 Board 2 30
        # Board Players Best five together
        1 Board 3 1 6,000
        2 Board 2 2 70
        3 Board 1 1 50
        Players this month: 4. Boards: 3.

        Ports in sight: 2";
    assert_eq!(rows(league.drive(2)), Vec::from_iter(wanted.lines().map(str::trim)));
    for board in [1, 3] {
        assert_eq!(rows(league.drive(board))[2..], rows(league.drive(2))[2..]);
    }
}

#[test]
fn a_board_outside_the_best_five_sees_its_own_place() {
    let league = league_of(8);
    (1..=8).for_each(|board| harbour(&league, board).score(1, if board == 7 { 1 } else { 9 }));
    league.exchange();
    assert_eq!(rows(league.drive(7))[20..23], ["5 Board 5 1 9", "8 Board 7 1 1", "Players this month: 8. Boards: 8."]);
    assert_eq!(rows(league.drive(8))[21], "7 Board 8 1 9");
}

#[test]
fn a_new_month_names_the_champion_whether_or_not_anyone_has_called_on_their_board() {
    for has_called in [false, true] {
        sim::set_date(1994, 3, 31);
        let league = league_of(2);
        harbour(&league, 1).score(1, 5);
        harbour(&league, 2).score(2, 900);
        sleep();
        harbour(&league, 1).score(3, 1);
        if has_called {
            harbour(&league, 2).scores();
        }
        league.exchange();
        let rows = rows(league.drive(1));
        assert_eq!(rows[3..5], ["Fleets - the league in April 1994", "Last month's champion: Captain 2 of Board 2"]);
        assert_eq!(rows[7..9], ["1 Captain 3 Board 1 1", "# Board Players Best five together"]);
    }
}

#[test]
fn names_from_other_boards_are_banned_masked_and_stay_text() {
    let league = league_of(2);
    for (number, name) in [(4, "Black Jack"), (5, "Bilge Rat"), (6, "@X0F|04~1\x1b[2J<b>%")] {
        harbour(&league, 1).enlist(name);
        harbour(&league, 1).score(number, number.into());
    }
    league.drive(2).write("LEAGUE.CFG", "PCBOARD=L.PCB\r\nHTML=L.HTM\r\nANSI=L.ANS\r\nPIPE=L.PIP\r\nWILDCAT=L.BBS\r\n");
    league.settle();
    assert_has(&text(league.drive(2), "LEAGUE.TXT"), "Black Jack");
    league.drive(2).write("BANNED.TXT", "black jack\r\n");
    league.drive(2).write("BADWORDS.TXT", "bilge\r\n");
    league.exchange();
    for file in ["LEAGUE.TXT", "L.PCB", "L.HTM", "L.ANS", "L.PIP", "L.BBS"] {
        let bulletin = text(league.drive(2), file);
        assert_has(&bulletin, "***** Rat");
        let codes = if file == "L.HTM" { &["<b>"][..] } else { &["@X0F|", "|04~", "\x1b[2J", "%"] };
        assert_eq!(codes.iter().chain(&["Black Jack"]).find(|code| bulletin.contains(**code)), None, "{file}");
    }
    assert_has(&text(league.drive(1), "LEAGUE.TXT"), "Black Jack");
}

#[test]
fn every_board_has_the_same_seeds_for_a_week_each_way_and_then_plays_alone() {
    let league = league_of(2);
    let today = Day::today().0;
    let seeds =
        |board| Vec::from_iter((today - 8..=today + 8).map(|day| harbour(&league, board).league()?.seed(Day(day))));
    let found = seeds(1);
    assert_eq!(found, seeds(2));
    assert_eq!((found[0], found[16]), (None, None));
    assert_eq!(std::collections::BTreeSet::from_iter(found.iter().flatten()).len(), 15);
    let other = league_of(3);
    assert_ne!(harbour(&other, 1).league().unwrap().seed(Day(today)), found[8]);
    let ours = harbour(&league, 2).league().unwrap();
    assert_eq!(
        (ours.name.bytes(), ours.board.name.bytes(), ours.board.number.number),
        (&b"Test League"[..], &b"Board 2"[..], 2)
    );
}

#[test]
fn the_hub_adds_up_what_it_can_verify_and_introduces_eight_neighbours() {
    let league = league_of(11);
    league.drive(3).write("CHEAT", "");
    for _ in 0..3 {
        sleep();
        league.exchange();
    }
    let ports = harbour(&league, 2).ports();
    let seen = Vec::from_iter(ports.iter().map(|port| (port.board.number.number, port.true_rolls)));
    assert_eq!(seen, [(3, 1), (4, 4), (5, 4), (6, 4), (1, 4), (11, 4), (10, 4), (9, 4)]);
}

#[test]
fn the_leagues_month_is_not_that_of_a_hub_whose_clock_is_wrong() {
    let league = league_of(3);
    harbour(&league, 2).score(1, 40);
    sleep();
    [2, 3].into_iter().for_each(|board| league.run_and_send(board));
    sim::set_date(1980, 1, 1);
    league.run_and_send(1);
    sim::set_date(1994, 3, 11);
    league.run(3, "");
    assert_eq!(rows(league.drive(3))[7], "1 Captain 1 Board 2 40");
    assert!(harbour(&league, 3).league().unwrap().seed(Day::today()).is_some());
    league.run(3, "/STATUS");
    assert_has(&sim::printed(), "Its last packet was dated 1980-01-01");
}

#[test]
fn an_older_release_shares_what_it_knows_as_a_member_and_as_the_hub() {
    for older in [1, 2] {
        let league = TestLeague::found((0..3).map(|_| fleets::board(3)).collect());
        harbour(&league, 2).score(1, 40);
        harbour(&league, 3).send_ships(2, 5);
        for board in [2, 3, 1].repeat(4) {
            sim::boot(league.drive(board), "");
            let result = if board == older { run::<OlderGames>() } else { run::<TestGames>() };
            assert_eq!((result, sim::notes().contains("deleted")), (Ok(()), false));
            league.take_mail(board).iter().for_each(|mail| _ = league.deliver(mail));
        }
        assert_eq!(harbour(&league, 2).gain(), 5);
        (1..=3).for_each(|board| assert_eq!(rows(league.drive(board))[7], "1 Captain 1 Board 2 40"));
        sleep();
        league.settle();
        assert_eq!(harbour(&league, 3).ports().len(), 2, "after the upgrade");
    }
}

#[test]
fn tables_that_a_door_has_lost_come_again() {
    let league = league_of(2);
    let files = ["FLEETS.LG1", "LEAGUE.INF"];
    let before = files.map(|file| league.drive(2).read(file).unwrap());
    files.iter().for_each(|file| league.drive(2).remove(file));
    league.drive(1).remove("HUB\\TABLES.DAT");
    league.exchange();
    assert_eq!(files.map(|file| league.drive(2).read(file).unwrap()), before);
}

#[test]
fn mail_every_hour_stays_within_the_days_bytes_and_one_packet_waits_for_a_mailer_that_does_not_call() {
    let league = league_of(2);
    sleep();
    let mut bytes = 0;
    for _ in 0..48 {
        for board in [2, 1] {
            harbour(&league, board).score(1, 1);
            league.run(board, "");
            for mail in league.take_mail(board) {
                bytes += mail.bytes.len();
                league.deliver(&mail);
            }
        }
    }
    assert!((10_000..15_000).contains(&bytes), "{bytes}");
    sleep();
    for _ in 0..48 {
        harbour(&league, 2).score(1, 1);
        league.run(2, "");
    }
    assert_eq!(files_in(league.drive(2), "OUT").len(), 1);
    league.exchange();
    assert_eq!(rows(league.drive(1))[7], "1 Captain 1 Board 2 96");
}
