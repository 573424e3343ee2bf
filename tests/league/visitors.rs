//! Two boards play Rancho Nevada against each other.

use super::*;
use rancho::{DOOR, PARK_CONFIG, expect, park, says, to_room};

/// A board with the small maze, on which a challenger is sure to win.
fn board() -> LeagueBoard {
    let mut board = LeagueBoard::new(&[&DOOR], "");
    board.date = Some((1994, 6, 15));
    board.drive.write("RANCHO/MAZE.CTL", park());
    board.drive.write("RANCHO/RANCHO.CFG", format!("{PARK_CONFIG}Timeout 0\r\nMinusHP 900\r\n"));
    board
}

/// A call that has got past the title.
fn dial(board: &LeagueBoard, name: &str) -> Call {
    let mut call = board.call(&DOOR, name);
    call.wait_for("Press a key").enter(" ");
    call
}

#[test]
fn a_visitor_is_won_over_and_reads_of_it_at_home() {
    let owl = board();
    let mut pier = board();
    owl.found_with("Night_Owl", &pier, "The_Long_Pier");
    for (board, name) in [(&owl, "Eve Hart"), (&pier, "Bo Tern")] {
        let call = &mut dial(board, name);
        to_room(call);
        ends(call.hang_up(), 1);
    }
    owl.exchange(&pier);

    let eve = &mut dial(&owl, "Eve Hart");
    to_room(eve);
    assert!(eve.enter("rl").contains("Guests: 2. Boards: 2."), "{:?}", eve.screen());
    let list = expect(eve, "rv", "league.visitors").rows().join(" ");
    let row = list.split_once("Bo Tern@The Long Pier").expect("he is visiting").1;
    let room = row.split_whitespace().nth(4).expect("his room follows his level and his board");
    eve.enter(&format!("k{room}\r"));
    expect(eve, "m", "bout.begin");
    while !prompt(&eve.look()).contains("Leave them a message?") {
        assert!(!eve.enter("\r").contains("Interest 0"), "nine times the force has lost:{:?}", eve.screen());
    }
    expect(eve, "yWish you were ~1here.\r\r\r", "league.posted");
    ends(eve.hang_up(), 1);
    owl.exchange(&pier);

    pier.date = Some((1994, 6, 16));
    let bo = &mut dial(&pier, "Bo Tern");
    let mut seen = bo.look().rows().join(" ");
    while prompt(&bo.look()).contains("Press a key") {
        seen += &bo.enter(" ").rows().join(" ");
    }
    for name in ["league.you_lost", "league.lost_away", "league.morning", "league.postcard_from"] {
        assert!(says(&seen, name), "no {name}: {seen}");
    }
    assert!(seen.contains("Wish you were ~1here."), "{seen}");
    expect(bo, "n", "league.revenge");
    ends(bo.hang_up(), 1);
    assert!(pier.text("LEAGUE/LEAGUE.TXT").contains("Eve Hart"));
}
