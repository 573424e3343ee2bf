//! Boards in a league, with the real LEAGUE on each.

use super::board::{ADA, arrange, find, has, installed, join, messages, phone, seat, set_day, visit, with_archive};
use crate::games::breed::Breed;
use crate::games::breed::frontier::Outcome;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::battle::ROUNDS;
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::goods::{Good, Goods, Offer, Side};
use crate::games::breed::frontier::rules::message::{Channel, Kind};
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber, Source};
use crate::games::breed::frontier::rules::stars::Identity;
use crate::games::breed::league::parcels::{Answer, Bounce, Raid, Route};
use crate::games::breed::league::{self, Gate};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::tests::calls as scenarios;
use doorjamb::prelude::league::{BoardNumber, EachPart, Item, LeagueGames, Outgoing, To};
use doorjamb::prelude::{Change, Name};
use doorjamb_sim::{self as sim, Drive, Reply, SimulatedLeague, call, each_failure};
use std::cell::RefCell;
use std::format;
use std::string::String;
use std::vec::Vec;

pub struct OnlyBreed;

impl LeagueGames for OnlyBreed {
    fn each_part(each: &mut impl EachPart) {
        league::each_part(each);
    }
}

pub type Boards = SimulatedLeague<OnlyBreed>;

/// The governor of each board. All have the seat [`ADA`].
const NAMES: [&str; 3] = ["Hal Hub", "Ada Quill", "Ben Tide"];
const HUB: usize = 1;
pub const ADAS: usize = 2;
pub const BENS: usize = 3;
/// From the title, Ada picks Ben at his star.
const TO_BEN: &str = " f#sa1";

/// On 1 June Ada has 12 cruisers, and Ben has no shelter and sells two lots of ore.
pub fn three_boards() -> Boards {
    let drives = NAMES.map(|name| {
        let drive = installed();
        assert_eq!(join(&drive, name), Outcome::Done);
        drive
    });
    let boards = Boards::found(drives.into());
    arrange(boards.drive(ADAS), ADA, |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 9));
    arrange(boards.drive(BENS), ADA, |draft| {
        draft.seat.sheltered_until = 0;
        draft.act(Action::MakeOffer(Offer::new(Side::Selling, Good::Ore, 400, 2)), &Seat::zeros()).unwrap();
    });
    boards.settle();
    boards
}

fn calls(boards: &Boards, board: usize, keys: &str) -> Vec<String> {
    phone(boards.drive(board), NAMES[board - 1], "", keys)
}

fn stock(boards: &Boards, board: usize) -> [i32; 2] {
    [Good::Credits, Good::Ore].map(|good| seat(boards.drive(board), ADA).stock(good))
}

/// Those at home, and all.
fn cruisers(boards: &Boards, board: usize) -> [i32; 2] {
    let seat = seat(boards.drive(board), ADA);
    [seat.ships(Unit::Cruiser), seat.colony.count(Unit::Cruiser)]
}

fn reports(boards: &Boards, board: usize, kind: Kind) -> usize {
    messages(boards.drive(board)).iter().filter(|it| it.is(kind) && it.channel() == Channel::Report).count()
}

fn bulletin(boards: &Boards, board: usize) -> String {
    String::from_utf8_lossy(&boards.drive(board).read("LEAGUE.TXT").unwrap()).into_owned()
}

/// Every packet comes twice.
fn settle_doubled(boards: &Boards) {
    for board in [ADAS, BENS, HUB].repeat(4) {
        boards.run(board, "");
        for mail in boards.take_mail(board) {
            boards.deliver(&mail);
            boards.deliver(&mail);
        }
    }
}

#[test]
fn a_board_in_no_league_offers_nothing_of_it() {
    let drive = installed();
    assert_eq!(join(&drive, "Ada Quill"), Outcome::Done);
    let screens = phone(&drive, "Ada Quill", "", " lf#s");
    assert!(has(screens.last().unwrap(), "In the sky"));
    assert!(!screens.iter().any(|screen| screen.contains("eague") || screen.contains("Stars")));
    assert!(["FRONTIER.VIS", "FRONTIER.OUT", "FRONTIER.LED"].iter().all(|file| drive.read(file).is_none()));
}

#[test]
fn every_board_has_the_same_challenge_and_one_table_of_it() {
    let boards = three_boards();
    let start = |board: usize| {
        scenarios::phone(boards.drive(board), "", "WY");
        let colony = scenarios::saved(boards.drive(board));
        (colony.land_number, colony.goals)
    };
    assert_eq!(start(ADAS), start(BENS));
    scenarios::play_on(boards.drive(ADAS), "");
    let spare = 90 - scenarios::saved(boards.drive(ADAS)).date;
    set_day(2);
    boards.settle();
    let page = &calls(&boards, BENS, " l").pop().unwrap();
    for text in [page, &bulletin(&boards, HUB)] {
        assert!(has(text, "1 Ada Quill Board 2") && has(text, &format!("1 Board 2 1 {spare}")), "{text}");
    }
    set_day(6);
    boards.settle();
    assert!(has(&bulletin(&boards, BENS), "Last week's winner: Ada Quill of Board 2"), "{}", bulletin(&boards, BENS));
}

#[test]
fn a_win_from_before_the_board_joined_keeps_its_map_and_stays_out_of_the_leagues_table() {
    let drives = [installed(), installed()];
    scenarios::phone(&drives[1], "", "WY");
    scenarios::play_on(&drives[1], "");
    let land_number = scenarios::saved(&drives[1]).land_number;
    assert_eq!(join(&drives[0], NAMES[0]), Outcome::Done);
    let boards = Boards::found(drives.into());
    boards.settle();
    scenarios::phone(boards.drive(ADAS), "", "WY");
    assert_eq!({ scenarios::saved(boards.drive(ADAS)).land_number }, land_number);
    assert!(has(&bulletin(&boards, ADAS), "Nobody has won it yet, on any board"));
}

#[test]
fn boards_are_ranked_as_teams_and_only_a_handle_leaves_its_board() {
    let boards = three_boards();
    let drive = boards.drive(ADAS);
    drive.write("DOOR32.SYS", "1\r\n1\r\n38400\r\nBBS\r\n7\r\nAda Quill\r\nComet\r\n10\r\n60\r\n1\r\n1\r\n");
    sim::boot(drive, "/DROP=DOOR32.SYS /PORT=1 /ALIAS=NO");
    let mut keys = 0..3;
    sim::set_caller(move |_| keys.next().map_or(Reply::HangUp, |_| Reply::keys(" ")));
    let _ = call::<Breed>();
    drive.remove("DOOR32.SYS");
    arrange(drive, ADA, |draft| draft.seat.add_renown(Source::War, 700));
    assert_eq!(seat(drive, ADA).name.bytes(), b"Ada Quill");
    boards.settle();
    let table = &calls(&boards, BENS, " f#st").pop().unwrap();
    for text in [table, &bulletin(&boards, HUB)] {
        assert!(has(text, "1 Comet Board 2 700") && has(text, "1 Board 2 1 700") && !text.contains("Ada"), "{text}");
    }
}

#[test]
fn a_letter_arrives_once_as_filtered_text_and_can_be_answered_or_blocked() {
    let boards = three_boards();
    boards.drive(BENS).write("BADWORDS.TXT", "darn\r\n");
    calls(&boards, ADAS, &format!("{TO_BEN}lA darn ~1{{a}} nerve\r\ry"));
    settle_doubled(&boards);
    assert_eq!(reports(&boards, BENS, Kind::Letter), 1);
    let screens = calls(&boards, BENS, " f rNoted\r\ry#");
    assert!(has(find(&screens, "From Ada Quill@Board 2"), "A **** ~1{a} nerve"));
    boards.settle();
    assert!(has(find(&calls(&boards, ADAS, " f b#"), "From Ben Tide@Board 3"), "Noted"));
    calls(&boards, BENS, " f#sb1lHello?\r\ry");
    boards.drive(BENS).write("BANNED.TXT", "Ada Quill\r\n");
    calls(&boards, ADAS, &format!("{TO_BEN}lAgain\r\ry"));
    find(&calls(&boards, ADAS, &format!("{TO_BEN}l")), "That is as many as one day allows");
    boards.settle();
    for board in [ADAS, BENS] {
        assert_eq!(reports(&boards, board, Kind::Letter), 0);
        find(&calls(&boards, board, " f#"), "has come back undelivered");
    }
}

#[test]
fn a_deal_is_made_once_and_a_bid_for_what_has_gone_is_refunded() {
    let boards = three_boards();
    calls(&boards, ADAS, &format!("{TO_BEN}a1a"));
    boards.run_and_send(ADAS);
    boards.run_and_send(HUB);
    calls(&boards, HUB, " f#sb1a");
    find(&calls(&boards, ADAS, " f#"), "Your bid to Ben Tide@Board 3 awaits");
    settle_doubled(&boards);
    assert_eq!(stock(&boards, BENS), [2800, 30]);
    let buyers = [HUB, ADAS].map(|board| stock(&boards, board));
    assert_eq!(buyers, [[2000, 150], [1200, 270]]);
    find(&calls(&boards, ADAS, " f#"), "Cargo from Ben Tide@Board 3: 60 ore");
    find(&calls(&boards, HUB, " f#"), "You have 400 credits back");
    find(&calls(&boards, BENS, " f#"), "Ada Quill@Board 2 took your offer");
}

fn launch_raid(boards: &Boards) {
    find(&calls(boards, ADAS, &format!("{TO_BEN}w11\r")), "The fleet is through the gate");
    assert_eq!(cruisers(boards, ADAS), [1, 12]);
}

/// Ben sees the fleet on the 2nd, and it lands on the 3rd.
fn fight(boards: &Boards) {
    set_day(2);
    find(&calls(boards, BENS, " f#"), "Ada Quill@Board 2 attacks home: force");
    set_day(3);
    assert!(has(find(&calls(boards, BENS, " f#"), "RAIDED"), "credits and 7 ore"));
}

#[test]
fn a_raid_is_announced_fought_once_and_reported_on_both_boards() {
    let boards = three_boards();
    launch_raid(&boards);
    find(&calls(&boards, ADAS, &format!("{TO_BEN}w")), "You have a fleet among the stars already");
    settle_doubled(&boards);
    fight(&boards);
    sim::boot(boards.drive(ADAS), "");
    visit(1, NAMES[1]).unwrap();
    settle_doubled(&boards);
    let homecoming = *messages(boards.drive(ADAS)).iter().find(|it| it.is(Kind::Homecoming)).unwrap();
    assert_eq!(cruisers(&boards, ADAS), [12 - i32::from(homecoming.battle.ships_lost()); 2]);
    assert_eq!([ADAS, BENS].map(|board| stock(&boards, board)), [[2500, 157], [1500, 23]]);
    let screens = calls(&boards, ADAS, " f#");
    assert!(has(find(&screens, "VICTORY"), "Ben Tide@Board 3"));
    assert!(has(find(&screens, "The leaders now"), "Ben Tide@Board 3"));
}

#[test]
fn the_charter_turns_back_a_fleet_that_it_would_not_have_let_leave() {
    let protections: [fn(&Boards); 4] = [
        |boards| arrange(boards.drive(BENS), ADA, |draft| draft.seat.sheltered_until = 9),
        |boards| arrange(boards.drive(BENS), ADA, |draft| draft.seat.add_renown(Source::War, -10)),
        |boards| boards.drive(BENS).write("BANNED.TXT", "Ada Quill\r\n"),
        |boards| boards.run(HUB, "/REMOVE=Board_3"),
    ];
    for protect in protections {
        let boards = three_boards();
        launch_raid(&boards);
        protect(&boards);
        boards.settle();
        assert_eq!(cruisers(&boards, ADAS), [12, 12]);
        find(&calls(&boards, ADAS, " f#"), "Your fleet of 11 cruisers is back without a fight");
    }
}

#[test]
fn a_fleet_of_which_there_is_no_word_comes_home_and_a_late_answer_brings_its_loot_and_losses() {
    let boards = three_boards();
    launch_raid(&boards);
    boards.settle();
    fight(&boards);
    for (day, at_home) in [(9, 1), (10, 12)] {
        set_day(day);
        sim::boot(boards.drive(ADAS), "");
        visit(1, NAMES[1]).unwrap();
        assert_eq!(cruisers(&boards, ADAS), [at_home, 12]);
    }
    boards.settle();
    let homecoming = *messages(boards.drive(ADAS)).iter().find(|it| it.is(Kind::Homecoming)).unwrap();
    assert_eq!(cruisers(&boards, ADAS), [12 - i32::from(homecoming.battle.ships_lost()); 2]);
    assert_eq!(stock(&boards, ADAS), [2500, 157]);
}

#[test]
fn no_ship_crosses_into_a_new_month_and_its_governor_is_told() {
    let boards = three_boards();
    launch_raid(&boards);
    set_day(28);
    find(&calls(&boards, HUB, " f#sb1w"), "The month would be over");
    set_day(31);
    for board in [ADAS, BENS] {
        boards.run_and_send(board);
        assert_eq!(join(boards.drive(board), NAMES[board - 1]), Outcome::Done);
    }
    boards.settle();
    assert_eq!([ADAS, BENS].map(|board| cruisers(&boards, board)), [[3, 3]; 2]);
    assert!(!messages(boards.drive(BENS)).iter().any(|message| message.sender.is_visitor()));
    assert_eq!(reports(&boards, ADAS, Kind::Outlasted), 1);
}

#[test]
fn a_letter_that_outlasts_its_month_waits_for_its_reader_to_take_a_seat_or_comes_back() {
    for does_ben_return in [true, false] {
        let boards = three_boards();
        // LEAGUE does not run until others have taken both their seats.
        calls(&boards, ADAS, &format!("{TO_BEN}lSee you in July\r\ry"));
        set_day(31);
        for (board, name) in [(ADAS, "Cy Marsh"), (ADAS, NAMES[1]), (BENS, "Di Fenn")] {
            assert_eq!(join(boards.drive(board), name), Outcome::Done);
        }
        settle_doubled(&boards);
        assert_eq!(reports(&boards, BENS, Kind::Letter), 0);
        if does_ben_return {
            assert_eq!(join(boards.drive(BENS), NAMES[2]), Outcome::Done);
            boards.settle();
            assert_eq!(reports(&boards, BENS, Kind::Letter), 1);
            assert!(has(
                find(&calls(&boards, BENS, " f rHere I am\r\ry#"), "From Ada Quill@Board 2"),
                "See you in July"
            ));
            boards.settle();
            find(&calls(&boards, ADAS, " f#"), "Here I am");
        } else {
            set_day(46);
            boards.settle();
            find(&calls(&boards, ADAS, " f#"), "has come back undelivered");
        }
    }
}

#[test]
fn loot_and_cargo_for_a_board_that_has_gone_come_back_unless_it_proves_to_have_had_them() {
    for has_had_them in [false, true] {
        let boards = three_boards();
        calls(&boards, ADAS, &format!("{TO_BEN}a"));
        launch_raid(&boards);
        [ADAS, HUB].into_iter().for_each(|board| boards.run_and_send(board));
        boards.run(BENS, "");
        set_day(2);
        calls(&boards, BENS, " f#");
        set_day(3);
        calls(&boards, BENS, " f#");
        let raided = stock(&boards, BENS);
        assert_eq!(raided, [1800, 23]);
        [BENS, HUB].into_iter().for_each(|board| boards.run_and_send(board));
        if has_had_them {
            boards.run(ADAS, "");
            boards.take_mail(ADAS);
        } else {
            let drive = boards.drive(ADAS);
            drive.names().iter().filter(|name| name.starts_with("IN\\")).for_each(|name| drive.remove(name));
        }
        boards.run(HUB, "/REMOVE=2");
        [HUB, BENS].into_iter().for_each(|board| boards.run_and_send(board));
        assert_eq!(stock(&boards, BENS), [2000, 90]);
        assert_eq!(reports(&boards, BENS, Kind::Unclaimed), 2);
        set_day(4);
        boards.settle();
        assert_eq!(stock(&boards, BENS), if has_had_them { raided } else { [2000, 90] });
    }
}

/// Has Ben's board send Ada whatever its sysop likes.
fn forge<T: Item>(boards: &Boards, make: impl FnOnce(Route) -> T) {
    let route = Route {
        month: with_archive(boards.drive(ADAS), |archive| archive.system().month),
        from: Identity::of(&seat(boards.drive(BENS), ADA)),
        to: Identity::of(&seat(boards.drive(ADAS), ADA)),
        sent: 1,
        ticket: seat(boards.drive(ADAS), ADA).abroad.ticket,
        name: Name::new(b"\x1b[2J~1{a}").unwrap(),
    };
    with_archive(boards.drive(BENS), |archive| {
        let to = To::Board(BoardNumber { number: ADAS as u8 });
        let event = Outgoing::<Gate>::new(&mut archive.store, to, &make(route)).unwrap().unwrap();
        archive.store.commit([Change::put(&event)]).unwrap();
    });
}

#[test]
fn any_figure_that_arrives_is_brought_within_limits() {
    let boards = three_boards();
    let windfall = |route| {
        let mut answer = Answer { route, was_fought: 1, stolen_renown: i32::MAX, ..Answer::zeros() };
        answer.loot = Goods::only(Good::Credits, i32::MAX).with(Good::Ore, i32::MIN);
        answer.battle.standings[ROUNDS].ships = u8::MAX;
        answer.battle.standings[ROUNDS].attack = i32::MAX;
        answer.battle.standings[0].defence = i32::MAX;
        answer
    };
    forge(&boards, windfall);
    boards.settle();
    assert_eq!(stock(&boards, ADAS), [2000, 150]);
    launch_raid(&boards);
    forge(&boards, windfall);
    forge(&boards, windfall);
    for _ in 0..2 {
        forge(&boards, |route| Raid { route, ships: 255, ship_force: 255, shields: 255, renown: i32::MIN });
    }
    boards.settle();
    assert_eq!(cruisers(&boards, ADAS), [12, 12]);
    assert_eq!(stock(&boards, ADAS), [2000 + 11 * 150, 150]);
    assert_eq!(seat(boards.drive(ADAS), ADA).renown(), 180);
    let fleets = Vec::from_iter(messages(boards.drive(ADAS)).into_iter().filter(|it| it.is(Kind::Fleet)));
    assert_eq!(Vec::from_iter(fleets.iter().map(|it| [it.ships, it.ship_force, it.shields])), [[200, 89, 5]]);
    find(&calls(&boards, ADAS, " f#"), "?[2J~1{a}@Board 3 attacks home");
}

#[test]
fn word_of_undelivered_letters_is_not_taken_from_strangers_or_without_end() {
    let boards = three_boards();
    forge(&boards, |route| Bounce { route });
    boards.settle();
    assert_eq!(reports(&boards, ADAS, Kind::Undelivered), 0);
    launch_raid(&boards);
    for _ in 0..20 {
        forge(&boards, |route| Bounce { route });
    }
    boards.settle();
    assert_eq!(reports(&boards, ADAS, Kind::Undelivered), 12);
}

#[test]
fn a_restored_board_pays_for_a_bid_that_it_had_forgotten() {
    let boards = three_boards();
    let backup = boards.drive(ADAS).fork();
    calls(&boards, ADAS, &format!("{TO_BEN}a"));
    boards.settle();
    for file in crate::games::breed::frontier::FILES.iter().map(|file| str::from_utf8(file).unwrap()) {
        match backup.read(file) {
            Some(bytes) => boards.drive(ADAS).write(file, bytes),
            None if boards.drive(ADAS).read(file).is_some() => boards.drive(ADAS).remove(file),
            None => {}
        }
    }
    set_day(2);
    boards.settle();
    assert_eq!([ADAS, BENS].map(|board| stock(&boards, board)), [[1600, 210], [2400, 30]]);
}

/// Fails each write of LEAGUE's next run on `board`. Once the mail has flowed, all must be as if none had failed.
fn fail_each_write(boards: &mut Boards, board: usize, day: u8) {
    let originals = &core::mem::take(&mut boards.drives);
    let forks = &RefCell::new(boards);
    let outcome = |own: &Drive| {
        let boards = &mut **forks.borrow_mut();
        let drives = (1..=NAMES.len()).map(|other| if other == board { own } else { &originals[other - 1] }.fork());
        boards.drives = drives.collect();
        // A packet that the fault has spoilt is sent again the next day.
        set_day(day + 1);
        (0..3).for_each(|_| boards.exchange());
        set_day(day);
        [ADAS, BENS].map(|board| (stock(boards, board), cruisers(boards, board), messages(boards.drive(board)).len()))
    };
    let run = |drive: &Drive| {
        sim::boot(drive, "");
        doorjamb::prelude::league::run::<OnlyBreed>().is_ok()
    };
    let expected = outcome(&originals[board - 1]);
    let writes = each_failure(&originals[board - 1], 1, run, |drive, _| assert_eq!(outcome(drive), expected));
    assert!(writes > 20, "{writes}");
    forks.borrow_mut().drives = originals.iter().map(Drive::fork).collect();
}

#[test]
fn no_fault_in_sending_or_receiving_makes_or_loses_a_ship_or_a_credit() {
    let mut boards = three_boards();
    calls(&boards, ADAS, &format!("{TO_BEN}a"));
    launch_raid(&boards);
    fail_each_write(&mut boards, ADAS, 1);
    boards.run_and_send(ADAS);
    boards.run_and_send(HUB);
    fail_each_write(&mut boards, BENS, 1);
    boards.run_and_send(BENS);
    fight(&boards);
    boards.run_and_send(BENS);
    boards.run_and_send(HUB);
    fail_each_write(&mut boards, ADAS, 3);
}

#[test]
fn a_busy_day_on_a_board_of_20_callers_with_8_neighbours_fits_breeds_share_of_the_mail() {
    let name = |board: usize, caller: u8| format!("Caller {board}-{caller}");
    let drives = (1..=9).map(|board| {
        let drive = installed();
        for caller in 0..if board == ADAS { 20 } else { 10 } {
            assert_eq!(join(&drive, &name(board, caller)), Outcome::Done);
            arrange(&drive, SeatNumber::new(ADA.get() + caller), |draft| {
                draft.act(Action::MakeOffer(Offer::new(Side::Selling, Good::Food, 300, 1)), &Seat::zeros()).ok();
                draft.act(Action::MakeOffer(Offer::new(Side::Buying, Good::Ore, 400, 4)), &Seat::zeros()).unwrap();
            });
        }
        drive
    });
    let boards = Boards::found(drives.collect());
    boards.settle();
    set_day(2);
    let letter = "lA letter of the usual length, to a governor far away\r\ry";
    for board in [ADAS, BENS] {
        for caller in 0..6 {
            let first = if caller < 3 { letter } else { "a" };
            let keys = format!(" f#sb{0}{first}{0}b", 1 + caller % 5);
            let screens = phone(boards.drive(board), &name(board, caller), "", &keys);
            assert_eq!(has(screens.last().unwrap(), "The gate has passed all"), caller == 5);
        }
    }
    let mut bytes = 0;
    for board in (2..=9).chain([HUB]).collect::<Vec<_>>().repeat(2) {
        boards.run(board, "");
        for mail in boards.take_mail(board) {
            bytes += if board == ADAS || mail.to == ADAS { mail.bytes.len() } else { 0 };
            boards.deliver(&mail);
        }
    }
    std::println!("{bytes} bytes");
    // That is Breed's share, and that of the packets themselves.
    assert!((3000..6000 + 1500).contains(&bytes), "{bytes}");
}
