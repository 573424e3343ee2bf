//! Whole games, by every kind of line.

use crate::common::*;

/// Plays a game of Cover 11, checks each pair against the rules, and gives the month's total.
fn play_cover11(seat: &mut impl Seat) -> i64 {
    cover11::DOOR.begin(seat, "p");
    let screens = cover11::DOOR.finish(seat);
    for (pairs, screen) in (0..).zip(&screens) {
        assert_eq!(figure(screen, "Points"), if pairs == 20 { 600 } else { 20 * pairs }, "{screen:?}");
        assert_eq!(figure(screen, "Deck"), 40 - 2 * pairs);
    }
    let first = cover11::table(&screens[0]);
    let last = screens.last().unwrap();
    assert!(first.iter().all(|&rank| rank <= 10), "a face card was dealt: {first:?}");
    let table = cover11::table(last);
    assert!(screens.len() == 21 || !table.iter().any(|a| table.iter().any(|b| a + b == 11)), "{last:?}");
    assert_eq!(figure(last, "Month"), figure(last, "Points"));
    figure(last, "Month")
}

/// Plays a game of SL-Guppies, checks each bet against the rules, and gives the bankroll.
fn play_guppies(seat: &mut impl Seat) -> i64 {
    guppies::DOOR.begin(seat, "p");
    let mut bankroll = 100;
    let screens = guppies::DOOR.finish(seat);
    for (bets, screen) in screens.iter().enumerate().skip(1) {
        let cards = guppies::turned(screen);
        assert_eq!(cards.len(), bets + 1, "{screen:?}");
        let [last, next] = [cards[bets - 1], cards[bets]].map(|rank| if rank == 1 { 14 } else { i64::from(rank) });
        let side = if last <= 8 { 1 } else { -1 };
        bankroll = if cards[bets] == 14 { 100 } else { bankroll + bankroll / 10 * side * (next - last).signum() };
        assert_eq!(figure(screen, "Bankroll"), bankroll, "{screen:?}");
    }
    assert!(screens.len() == 10 || screens.last().unwrap().contains("Joker"));
    bankroll
}

/// Gives the name of the bulletin, and the score that it should have.
fn play(board: &Board, seat: &mut impl Seat) -> (&'static str, String) {
    let result = match board.door.name {
        "cover11" => ("COVER11.TXT", play_cover11(seat).to_string()),
        _ => ("GUPPYBUL.ANS", format!("${}", play_guppies(seat))),
    };
    seat.enter("qq");
    result
}

/// Plays a whole game, at the sysop's keyboard if `local`, and leaves. The bulletin must then have the score.
pub fn visit(board: &Board, call: &mut Call, local: bool) {
    let (bulletin, score) = if local { play(board, &mut Local(call)) } else { play(board, call) };
    ends(call, 0);
    if !local {
        let screen = call.screen();
        assert!(screen.row(screen.cursor.0 - 1).ends_with(", Ada Quill."), "the last bytes were lost:{screen:?}");
    }
    let screen = Terminal::new().feed(board.read(bulletin)).screen();
    let row = screen.row(screen.find("Ada Quill").expect("the caller is in the bulletin").0);
    assert!(row.ends_with(&format!(" {score}")), "{score} is not in {row}");
}

fn by_line(fossil: Option<Fossil>, ansi: bool) {
    for door in DOORS {
        let board = Board::new(door);
        board.expect(Caller { ansi, ..ADA });
        let mut call = fossil.iter().cloned().fold(board.machine(), Machine::fossil).call(door.command);
        assert!(call.look().contains("Ada Quill"), "the caller is greeted");
        visit(&board, &mut call, false);
        assert_eq!(call.bytes().iter().any(|&byte| byte == 0x1B || byte > 0x7E), ansi);
    }
}

#[test]
fn by_uart_in_ansi() {
    by_line(None, true);
}

#[test]
fn by_uart_in_plain_text() {
    by_line(None, false);
}

#[test]
fn by_fossil_in_ansi() {
    by_line(Some(Fossil::Ours), true);
}

#[test]
fn by_fossil_in_plain_text() {
    by_line(Some(Fossil::Ours), false);
}

#[test]
fn locally_in_ansi_and_in_plain_text() {
    for (door, switches) in DOORS.into_iter().flat_map(|door| [(door, "/LOCAL"), (door, "/LOCAL /PLAIN")]) {
        let board = Board::new(door);
        let call = &mut board.machine().local(&format!("{} {switches}", door.command));
        assert!(prompt(&Local(call).look()).contains("Your name"));
        Local(call).enter("Ada Quilx\x08l\r");
        visit(&board, call, true);
    }
}

#[test]
fn a_tournament_deals_everyone_the_same_cards() {
    let board = Board::new(&cover11::DOOR);
    board.configure("TOURNAMENT=YES");
    let play = |caller| {
        let call = &mut board.expect(caller).call();
        board.door.begin(call, "t");
        let screens = board.door.finish(call);
        call.enter("qq");
        ends(call, 0);
        screens.iter().map(|screen| (cover11::table(screen), figure(screen, "Points"))).collect::<Vec<_>>()
    };
    let game = play(ADA);
    assert_eq!(play(Caller { name: "Bo Tern", ansi: false, ..ADA }), game);
    let bulletin = board.text("COVER11.TXT");
    let points = game.last().unwrap().1;
    let total = if points < 1000 { format!(" {points}") } else { format!(" {},{:03}", points / 1000, points % 1000) };
    let tournament = bulletin.split_once("Cover 11 tournament").unwrap().1;
    assert_eq!(tournament.lines().filter(|line| line.ends_with(&total)).count(), 2, "{bulletin}");
}

#[test]
fn enter_alone_plays_a_whole_game() {
    for door in DOORS {
        let board = Board::new(door);
        let call = &mut board.call();
        door.begin(call, "\r");
        assert!((0..61).any(|_| call.enter("\r").contains("Game over")), "{:?}", call.screen());
        ends(call.hang_up(), 1);
    }
}

#[test]
fn a_game_of_cover11_begun_on_31_january_does_not_go_on_in_february() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().date(1995, 1, 31).call(board.door.command);
    assert!(board.door.begin(call, "p").contains("Jan 31"));
    ends(call.hang_up(), 1);

    let call = &mut board.machine().date(1995, 2, 28).call(board.door.command);
    assert!(!to_menu(call).contains("in hand"));
    let table = call.enter("p");
    assert!(table.contains("1 of 7") && table.contains("Feb  1"), "{table:?}");
    call.probe().set_date(1995, 3, 1);
    let notice = call.enter(&(board.door.next_move)(&table).unwrap());
    assert!(notice.contains("The month has ended, and that game with it."), "{notice:?}");
    assert!(call.enter(" ").contains("7 left today"));
    ends(call.hang_up(), 1);
}

#[test]
fn a_bet_over_the_bankroll_is_refused_whole() {
    for ansi in [true, false] {
        let board = Board::new(&guppies::DOOR);
        let call = &mut board.expect(Caller { ansi, ..ADA }).call();
        board.door.begin(call, "p");
        let refused = call.enter("500h");
        assert!(refused.contains("You have not got that much.") && refused.contains("$500"), "{refused:?}");
        assert_eq!(guppies::turned(&refused).len(), 1);
        let placed = call.enter("7h");
        assert_eq!(guppies::turned(&placed).len(), 2);
        assert!(prompt(&placed).ends_with(" $7"), "the last bet is offered again:{placed:?}");
        ends(call.hang_up(), 1);
    }
}

#[test]
fn with_no_plays_a_day_guppies_is_closed() {
    let board = Board::new(&guppies::DOOR);
    let call = &mut board.write("SLGUPPY.CFG", ".\\\r\n0\r\n").call();
    assert!(call.look().contains("Sorry, Ada Quill: SL-Guppies is closed."));
    ends(call.send("p"), 0);
}

#[test]
fn dos_3_0_without_share_will_do() {
    for door in DOORS {
        let board = Board::new(door);
        let mut call = board.machine().dos_version(3, 0).share(false).call(door.command);
        visit(&board, &mut call, false);
    }
}

#[test]
fn a_machine_that_is_too_old_is_told_so() {
    let board = Board::new(&cover11::DOOR);
    for machine in [board.machine().dos_version(2, 11), board.machine().cpu(Cpu::I286)] {
        let exit = machine.run(board.door.command);
        assert_eq!((exit.errorlevel, &*exit.text()), (9, "This program needs a 386 or later, and DOS 3 or later.\n"));
    }
}

#[test]
fn the_clock_decides_the_deal_unless_a_test_has_seeded_it() {
    let deals = |install: fn(&'static Door) -> Board| {
        [9, 21].map(|hour| {
            let board = install(&cover11::DOOR);
            cover11::table(&board.door.begin(&mut board.machine().time(hour, 0, 0).call(board.door.command), "p"))
        })
    };
    let [morning, evening] = deals(Board::as_shipped);
    let [first, second] = deals(Board::new);
    assert_ne!(morning, evening);
    assert_eq!(first, second);
}
