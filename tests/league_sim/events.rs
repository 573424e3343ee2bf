//! Letters and fleets take effect exactly once, whatever befalls the boards.

use super::*;
use doorjamb::prelude::league::To;
use fleets::{Fleet, Letter, Novelty, Raid, name, to, words};

fn gains(league: &TestLeague) -> Vec<i64> {
    (1..=league.drives.len()).map(|board| harbour(league, board).gain()).collect()
}

#[track_caller]
fn assert_settled(league: &TestLeague, wanted: &[i64]) {
    league.settle();
    sleep();
    league.settle();
    assert_eq!(gains(league), wanted);
    for board in 1..=league.drives.len() {
        assert_eq!(harbour(league, board).waiting(), 0, "board {board}");
    }
}

fn letter(writer: &str, text: &str) -> Letter {
    Letter { from: 1, to: 1, seal: 0, writer: name(writer), words: words(text) }
}

#[test]
fn fleets_go_between_members_and_to_and_from_the_hub() {
    let league = league_of(3);
    harbour(&league, 2).send_ships(3, 100);
    harbour(&league, 3).send_ships(1, 20);
    harbour(&league, 1).send_ships(2, 3);
    league.exchange();
    assert_eq!(gains(&league), [17, -97, 80], "one round of mail is enough");
    assert_settled(&league, &[17, -97, 80]);
}

#[test]
fn callers_are_let_in_while_a_heap_of_fleets_lands() {
    let league = league_of(3);
    // Each is for another captain, and they lie too far apart for the disk to sweep over them.
    (0..400).for_each(|number| harbour(&league, 3).enlist(&format!("Mate {number}")));
    for to in (1..=80).map(|place| place * 37 % 81 * 5) {
        let fleet = fleets::Fleet { from: 1, to, ships: 1, seal: 0 };
        assert!(harbour(&league, 2).launch(fleets::to(3), fleet, &fleet));
    }
    [2, 1].into_iter().for_each(|board| league.run_and_send(board));
    league.drive(3).take_counters();
    league.run_and_send(3);
    let work = league.drive(3).take_counters();
    assert!(work.longest_lock.as_secs() < 2 && work.disk_time().as_secs() >= 3, "{work:?}");
    league.settle();
    let ships = harbour(&league, 3).captains().iter().map(|captain| captain.ships - fleets::FIRST_SHIPS).sum::<i64>();
    assert_eq!((ships, harbour(&league, 2).gain(), harbour(&league, 2).waiting()), (80, -80, 0));
}

#[test]
fn a_quiet_league_sends_one_packet_a_day_each_way() {
    let league = league_of(3);
    harbour(&league, 2).send_ships(3, 1);
    league.settle();
    for board in [2, 1, 3] {
        league.run(board, "");
        assert_eq!(league.take_mail(board).len(), 0);
    }
    sleep();
    for (board, packets) in [(2, 1), (1, 2), (3, 1)] {
        league.run(board, "");
        assert_eq!(league.take_mail(board).len(), packets);
    }
}

#[test]
fn letters_keep_their_order_through_a_full_outbox() {
    let league = league_of(3);
    let written = (1..).take_while(|number| harbour(&league, 2).write(to(3), &letter("Ann", &format!("No. {number}"))));
    assert_eq!(written.count(), 200);
    let mut read = 0;
    for _ in 0..8 {
        league.exchange();
        let captain = harbour(&league, 3).first_captain();
        read = captain.letters;
        assert_eq!(captain.words, words(&format!("No. {read}")));
    }
    assert_eq!(read, 200);
    assert_settled(&league, &[0, 0, 0]);
}

#[test]
fn a_boards_bans_and_word_filter_apply_to_letters() {
    let league = league_of(3);
    league.drive(3).write("BANNED.TXT", "Black Jack\r\n");
    league.drive(3).write("BADWORDS.TXT", "bilge\r\n");
    harbour(&league, 2).write(to(3), &letter("Ann", "Bilge! \x1b[2J|07"));
    harbour(&league, 2).write(to(3), &letter("BLACK_JACK", "Ahoy"));
    league.settle();
    let reader = harbour(&league, 3).first_captain();
    assert_eq!(({ reader.letters }, reader.words), (1, words("*****! ?[2J|07")));
    assert!(reader.heard_from == name("Board 2"));
    assert_eq!({ harbour(&league, 2).first_captain().returns }, 1, "the banned writer's comes back");
}

#[test]
fn a_fleet_comes_home_from_nowhere_from_nobody_and_from_an_older_release() {
    let league = league_of(3);
    let sender = harbour(&league, 2);
    let fleet = Fleet { from: 1, to: 99, ships: 5, seal: 0 };
    sender.send_ships(77, 5);
    sender.launch(to(3), fleet, &fleet);
    sender.launch(to(3), fleet, &Novelty { fleet });
    assert_eq!(sender.gain(), -15);
    assert_settled(&league, &[0, 0, 0]);
    assert_eq!({ sender.first_captain().returns }, 3);
}

#[test]
fn a_fleet_comes_home_from_a_board_that_is_removed_and_from_one_that_leaves() {
    let league = league_of(4);
    harbour(&league, 2).send_ships(3, 10);
    harbour(&league, 2).send_ships(4, 200);
    league.run_and_send(2);
    league.run(1, "");
    league.take_mail(1);
    league.run(1, "/REMOVE=Board_3");
    league.run(4, "/LEAVE");
    harbour(&league, 3).send_ships(2, 7);
    league.take_mail(1).iter().for_each(|mail| _ = league.deliver(mail));
    assert_settled(&league, &[0, 0, 0, 0]);
}

#[test]
fn a_month_of_silence_loses_nothing_and_after_45_days_a_fleet_comes_home() {
    let league = league_of(4);
    harbour(&league, 2).send_ships(3, 10);
    harbour(&league, 2).send_ships(4, 200);
    for day in 1..=46 {
        sleep();
        let boards = if day > 31 { &[2, 3, 1][..] } else { &[2, 1] };
        for &board in boards {
            league.run(board, "");
            let mail = league.take_mail(board);
            mail.iter().filter(|mail| boards.contains(&mail.to)).for_each(|mail| _ = league.deliver(mail));
        }
        assert_eq!(harbour(&league, 2).gain(), if day < 46 { -210 } else { -10 }, "day {day}");
    }
    harbour(&league, 4).send_ships(2, 1);
    assert_settled(&league, &[0, -9, 10, -1]);
}

/// Board 3 applies a fleet, a raid and a fleet for nobody from board 2, and the hub does not hear of that.
fn arrive_unheard(league: &TestLeague) {
    let sender = harbour(league, 2);
    let fleet = Fleet { from: 1, to: 1, ships: 5, seal: 0 };
    let stray = Fleet { to: 99, ..fleet };
    sender.send_ships(3, 100);
    sender.launch(to(3), fleet, &Raid { fleet });
    sender.launch(to(3), stray, &stray);
    league.run_and_send(2);
    league.run_and_send(1);
    league.run(3, "");
    league.take_mail(3);
    assert_eq!(gains(league), [0, -110, 100]);
}

/// Mail flows between boards 1 and 2 alone.
fn pass_days_without_board_3(league: &TestLeague, days: usize) {
    for board in [2, 1, 2].repeat(days) {
        if board == 1 {
            sleep();
        }
        league.run(board, "");
        league.take_mail(board).iter().filter(|mail| mail.to != 3).for_each(|mail| _ = league.deliver(mail));
    }
}

#[test]
fn a_fleet_that_has_come_home_is_given_up_again_if_its_receiver_says_that_it_had_arrived() {
    for is_removed in [true, false] {
        let league = league_of(3);
        arrive_unheard(&league);
        if is_removed {
            league.run(1, "/REMOVE=3");
        }
        pass_days_without_board_3(&league, if is_removed { 1 } else { 45 });
        assert_eq!(gains(&league), [0, 0, 100], "while the board is silent, the sender has the benefit of the doubt");
        sleep();
        assert_settled(&league, &[0, -100, 100]);
    }
}

#[test]
fn a_new_hub_too_learns_what_had_arrived_of_a_long_queue_that_was_returned() {
    let league = &mut league_of(3);
    arrive_unheard(league);
    assert!((0..150).all(|_| harbour(league, 1).send_ships(3, 1)));
    pass_days_without_board_3(league, 45);
    league.run(1, "/HANDOVER=2");
    league.join(2, "HUB002.INV");
    league.hub = 2;
    sleep();
    league.settle();
    assert_settled(league, &[0, -100, 100]);
}

#[test]
fn a_board_that_goes_as_the_hub_is_restored_settles_all_that_was_on_its_way() {
    for (board, command_line) in [(1, "/REMOVE=3"), (3, "/LEAVE")] {
        for is_restored_first in [true, false] {
            let league = &mut league_of(3);
            let backup = league.drive(1).fork();
            arrive_unheard(league);
            harbour(league, 3).send_ships(1, 7);
            league.run_and_send(3);
            if is_restored_first {
                league.drives[0] = backup.fork();
            }
            league.run(board, command_line);
            league.exchange();
            if !is_restored_first {
                league.drives[0] = backup;
            }
            sleep();
            league.settle();
            let arrived = harbour(league, 1).gain();
            assert!([0, 7].contains(&arrived));
            assert_settled(league, &[arrived, -100, 100 - arrived]);
            league.run(3, "/STATUS");
            assert_has(&sim::printed(), "all is settled");
        }
    }
}

#[test]
fn a_leaver_gets_back_what_was_refused_and_not_what_arrived_and_can_stop_waiting_for_a_dead_hub() {
    for is_hub_dead in [false, true] {
        let league = league_of(3);
        let stray = Fleet { from: 1, to: 99, ships: 5, seal: 0 };
        harbour(&league, 3).send_ships(2, 100);
        harbour(&league, 3).launch(to(2), stray, &stray);
        league.run(3, "/LEAVE");
        assert_eq!(league.try_run(3, "/NEW=Another /BOARD=Quay"), Err(Stop::Setup));
        assert_has(&sim::notes(), "has yet to settle with Test League");
        if is_hub_dead {
            league.take_mail(3);
            league.run(3, "/LEAVE");
        }
        assert_settled(&league, if is_hub_dead { &[0, 0, 0] } else { &[0, 100, -100] });
    }
}

#[test]
fn what_is_sent_back_after_its_sender_has_left_and_settled_is_sent_until_it_arrives() {
    let league = league_of(3);
    let stray = Fleet { from: 1, to: 99, ships: 5, seal: 0 };
    harbour(&league, 3).launch(to(2), stray, &stray);
    league.run_and_send(3);
    league.run_and_send(1);
    // The fleet is refused behind several packets' worth of other mail.
    for _ in 0..150 {
        assert!(harbour(&league, 2).write(to(1), &letter("Ben", "A letter that takes up room")));
    }
    league.run(3, "/LEAVE");
    league.run_and_send(2);
    for board in [3, 1].repeat(4) {
        league.run_and_send(board);
    }
    league.run(3, "/STATUS");
    assert_has(&sim::printed(), "all is settled");
    assert_eq!(harbour(&league, 3).gain(), -5);
    for _ in 0..10 {
        league.run_and_send(2);
        league.run(1, "");
        league.take_mail(1).iter().filter(|mail| mail.to != 3).for_each(|mail| _ = league.deliver(mail));
    }
    assert_settled(&league, &[0, 0, 0]);
}

#[test]
fn what_is_sent_back_to_a_board_that_is_out_outlives_a_restore_of_the_hub() {
    let league = &mut league_of(3);
    let stray = Fleet { from: 1, to: 99, ships: 5, seal: 0 };
    harbour(league, 3).launch(to(2), stray, &stray);
    league.run_and_send(3);
    league.run_and_send(1);
    let backup = league.drive(1).fork();
    league.run_and_send(2);
    league.run(1, "/REMOVE=3");
    for _ in 0..3 {
        sleep();
        league.run(1, "");
        league.take_mail(1).iter().filter(|mail| mail.to != 3).for_each(|mail| _ = league.deliver(mail));
        league.run_and_send(2);
    }
    assert_eq!(harbour(league, 2).waiting(), 0);
    league.drives[0] = backup;
    league.run(1, "/REMOVE=3");
    sleep();
    assert_settled(league, &[0, 0, 0]);
}

#[test]
fn callers_play_on_while_a_leaver_brings_a_full_outbox_home() {
    let league = league_of(3);
    for _ in 0..150 {
        assert!(harbour(&league, 3).send_ships(2, 1));
    }
    league.run(3, "/LEAVE");
    league.take_mail(3);
    league.drive(3).take_counters();
    league.run(3, "/LEAVE");
    let longest = league.drive(3).take_counters().longest_lock;
    assert!(longest.as_secs() < 2, "{longest:?}");
    assert_settled(&league, &[0, 0, 0]);
}

#[test]
fn a_member_and_the_hub_that_are_restored_across_the_same_days_make_and_lose_no_ship() {
    for (member_rounds, is_hub_first) in [0, 1, 4].into_iter().flat_map(|rounds| [(rounds, true), (rounds, false)]) {
        let league = &mut league_of(3);
        let hub_backup = league.drive(1).fork();
        let send = |league: &TestLeague, ships: u16, rounds: usize| {
            let fleet = Fleet { from: 1, to: 1, ships: 1, seal: 0 };
            for (from, other) in [(2, 3), (3, 2)] {
                harbour(league, from).send_ships(other, ships * from as u16);
                harbour(league, from).launch(to(other), fleet, &Raid { fleet });
            }
            (0..rounds).for_each(|_| league.exchange());
        };
        send(league, 1, member_rounds);
        let member_backup = league.drive(2).fork();
        send(league, 10, 4);
        league.drives[0] = hub_backup;
        if is_hub_first {
            sleep();
            league.settle();
        }
        league.drives[1] = member_backup;
        sleep();
        league.settle();
        assert_settled(league, &[0, 11, -11]);
    }
}

#[test]
fn a_hub_whose_clock_leaps_a_year_sends_no_fleet_home() {
    let league = league_of(3);
    harbour(&league, 2).send_ships(3, 10);
    league.run_and_send(2);
    sim::set_date(1995, 3, 10);
    league.run_and_send(1);
    sim::set_date(1994, 3, 11);
    assert_settled(&league, &[0, -10, 10]);
}

/// Every board sends to every other and raids it, and the mail is carried for so many `rounds`.
fn trade(league: &TestLeague, ships: u16, rounds: usize) {
    let boards = league.drives.len();
    for (from, other) in (1..=boards).flat_map(|from| (1..=boards).map(move |other| (from, other))) {
        if from != other {
            let fleet = Fleet { from: 1, to: 1, ships: 1, seal: 0 };
            harbour(league, from).send_ships(other, ships * from as u16);
            harbour(league, from).launch(to(other), fleet, &Raid { fleet });
        }
    }
    (0..rounds).for_each(|_| league.exchange());
}

/// Each board is restored in turn, with `restore`, to a backup from each stage of a trade, after one more trade.
fn restore_each(restore: fn(&mut TestLeague, usize, Drive)) {
    for (board, rounds) in (1..=3).flat_map(|board| [0, 1, 2, 4].map(|rounds| (board, rounds))) {
        let league = &mut league_of(3);
        trade(league, 1, rounds);
        let backup = league.drive(board).fork();
        sleep();
        trade(league, 10, 4);
        restore(league, board, backup);
        // The restored store uses its outbox's keys again.
        trade(league, 100, 0);
        sleep();
        league.settle();
        sleep();
        assert_settled(league, &[333, 0, -333]);
    }
}

#[test]
fn a_door_that_is_restored_from_a_backup_makes_and_loses_no_ship() {
    restore_each(|league, board, backup| harbour(league, board).restore(&backup));
}

#[test]
fn a_whole_disk_that_is_restored_makes_and_loses_no_ship_even_on_the_hub() {
    restore_each(|league, board, backup| league.drives[board - 1] = backup);
}

#[test]
fn a_restored_door_that_makes_its_replies_again_still_sends_its_new_fleets() {
    for new_fleets in 1..4 {
        let league = league_of(3);
        let backup = league.drive(2).fork();
        let fleet = Fleet { from: 1, to: 1, ships: 9, seal: 0 };
        harbour(&league, 2).send_ships(3, 100);
        harbour(&league, 3).launch(to(2), fleet, &Raid { fleet });
        league.settle();
        harbour(&league, 2).restore(&backup);
        league.run_and_send(2);
        league.run_and_send(1);
        (0..new_fleets).for_each(|_| _ = harbour(&league, 2).send_ships(1, 1));
        assert_settled(&league, &[new_fleets, -100 - new_fleets, 100]);
    }
}

#[test]
fn a_restored_hub_answers_a_raid_again_before_it_hears_that_its_answer_arrived() {
    let league = &mut league_of(2);
    let backup = league.drive(1).fork();
    let fleet = Fleet { from: 1, to: 1, ships: 9, seal: 0 };
    harbour(league, 2).launch(to(1), fleet, &Raid { fleet });
    league.exchange();
    sleep();
    league.settle();
    league.drives[0] = backup;
    sleep();
    assert_settled(league, &[0, 0]);
}

#[test]
fn a_game_that_is_reset_gets_only_what_is_still_on_its_way() {
    let league = league_of(3);
    harbour(&league, 2).send_ships(3, 100);
    league.settle();
    harbour(&league, 3).send_ships(1, 20);
    league.run_and_send(3);
    harbour(&league, 3).restore(&fleets::board(3));
    harbour(&league, 2).send_ships(3, 4);
    harbour(&league, 3).send_ships(1, 1);
    assert_settled(&league, &[21, -104, 3]);
}

#[test]
fn a_handover_loses_nothing_that_is_on_its_way() {
    for rounds in 0..3 {
        let league = &mut league_of(3);
        trade(league, 1, rounds);
        league.run(1, "/HANDOVER=3");
        league.join(3, "HUB003.INV");
        league.hub = 3;
        trade(league, 10, 4);
        assert_settled(league, &[33, 0, -33]);
    }
}

#[test]
fn a_new_hub_brings_a_restored_board_up_to_date_and_knows_what_a_leaver_has_received() {
    let league = &mut league_of(4);
    let backup = league.drive(2).fork();
    harbour(league, 2).send_ships(1, 7);
    league.settle();
    harbour(league, 1).send_ships(4, 100);
    league.run_and_send(1);
    league.run(4, "");
    league.run(4, "/LEAVE");
    league.take_mail(4);
    league.run(1, "/HANDOVER=3");
    league.join(3, "HUB003.INV");
    league.hub = 3;
    league.drives[1] = backup;
    assert_settled(league, &[-93, -7, 0, 100]);
}

#[test]
fn an_event_that_the_hubs_disk_has_lost_is_sent_again_within_two_weeks() {
    let league = league_of(3);
    harbour(&league, 2).send_ships(3, 10);
    league.run_and_send(2);
    league.run(1, "");
    league.take_mail(1).iter().filter(|mail| mail.to == 2).for_each(|mail| _ = league.deliver(mail));
    league.drive(1).remove("HUB\\003\\1-00000.DAT");
    for _ in 0..14 {
        sleep();
        league.exchange();
    }
    assert_settled(&league, &[0, -10, 10]);
}

#[test]
fn a_long_queue_is_trimmed_and_a_long_ledger_still_knows_its_events() {
    let league = league_of(3);
    let mut backup = league.drive(2).fork();
    for round in 1..=800 {
        harbour(&league, 2).send_ships(3, 1);
        if round == 500 {
            backup = league.drive(2).fork();
        }
        [2, 1, 3].into_iter().for_each(|board| league.run_and_send(board));
    }
    assert_eq!(files_in(league.drive(1), "HUB\\003"), [2, 3, 4, 5, 6].map(|number| format!("1-0000{number}.DAT")));
    harbour(&league, 2).restore(&backup);
    (0..3).for_each(|_| league.settle());
    assert_settled(&league, &[0, -800, 800]);
}

#[test]
fn a_shout_reaches_the_neighbours_or_all_and_stays_within_the_days_allowance() {
    let league = league_of(12);
    let heard = || Vec::from_iter((1..=12).map(|board| harbour(&league, board).first_captain().shouts));
    harbour(&league, 2).shout(To::Neighbours, "Ahoy");
    league.settle();
    assert_eq!(heard(), [1, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1]);
    harbour(&league, 2).shout(To::All, "A champion");
    league.settle();
    assert_eq!(heard(), [2, 0, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2]);
    (0..100).for_each(|_| _ = harbour(&league, 2).shout(To::Neighbours, "A line of chat, of forty characters long"));
    league.settle();
    assert!((15..25).contains(&heard()[2]), "{:?}", heard());
    assert_eq!(harbour(&league, 2).waiting(), 0);
}

/// Fails each write of one run on `board` in turn, in the middle of a trade.
fn fail_each_write(board: usize) {
    let league = &mut league_of(3);
    trade(league, 1, 1);
    harbour(league, 3).send_ships(2, 50);
    harbour(league, 2).send_ships(1, 7);
    league.run_and_send(3);
    league.run_and_send(3 - board);
    let before = league.drives.clone();
    let league = std::cell::RefCell::new(league);
    let put_in = |drive: &Drive| {
        let drives = &mut league.borrow_mut().drives;
        *drives = before.iter().map(Drive::fork).collect();
        drives[board - 1] = drive.clone();
    };
    let work = |drive: &Drive| {
        put_in(drive);
        league.borrow().try_run(board, "").is_ok()
    };
    let changes = sim::each_failure(&before[board - 1], 1, work, |_, _| {
        let league = league.borrow();
        league.exchange();
        sleep();
        (0..3).for_each(|_| league.exchange());
        assert_eq!(gains(&league), [10, 43, -53]);
        assert_eq!([1, 2, 3].map(|board| harbour(&league, board).waiting()), [0; 3]);
        sim::set_date(1994, 3, 10);
    });
    assert!(changes > 40, "{changes}");
}

#[test]
fn a_power_cut_or_a_full_disk_at_any_write_of_the_hubs_loses_nothing() {
    fail_each_write(1);
}

#[test]
fn a_power_cut_or_a_full_disk_at_any_write_of_a_members_loses_nothing() {
    fail_each_write(2);
}
