//! The card doors' tournaments, between two boards of EXEs.

use xtask::board::league::LeagueBoard;
use xtask::board::{Door, Seat, cover11, ends, guppies, to_menu};

const DOORS: [&Door; 2] = [&cover11::DOOR, &guppies::DOOR];

fn board() -> LeagueBoard {
    let mut board = LeagueBoard::new(&DOORS, "");
    board.date = Some((1994, 6, 15));
    for door in DOORS {
        let (file, config) = door.config;
        board.drive.write(&format!("{}/{file}", door.name.to_uppercase()), format!("{config}TOURNAMENT=YES\r\n"));
    }
    board
}

#[test]
fn both_boards_deal_the_same_cards_and_the_door_shows_the_leagues_tables() {
    let owl = board();
    let pier = board();
    owl.found_with("The_Night_Owl", &pier, "The_Pier");
    owl.exchange(&pier);
    for door in DOORS {
        let [first, second] = [(&owl, "Eve Hart"), (&pier, "Bo Tern")].map(|(board, name)| {
            let call = &mut board.call(door, name);
            door.begin(call, "t");
            let last = door.finish(call).pop().unwrap();
            ends(call.hang_up(), 1);
            let cards = if door.name == "cover11" { cover11::table(&last) } else { guppies::turned(&last) };
            assert!(cards.len() >= 10);
            cards
        });
        assert_eq!(first, second);
    }
    owl.exchange(&pier);
    assert!(!owl.text("LEAGUE/DOORJAMB.LOG").contains("refused"));
    for door in DOORS {
        let call = &mut pier.call(door, "Bo Tern");
        assert!(to_menu(call).contains("League tables"));
        assert!(call.enter("l").contains("the league in June 1994"));
        let table = call.enter(" ");
        assert!(table.contains("Every board has today's deals"), "{table:?}");
        // A deal of SL-Guppies may end with no profit, which is not listed.
        if door.name == "cover11" {
            assert!(table.contains("Eve Hart") && table.contains("Bo Tern"), "{table:?}");
        }
        call.send(" q");
        ends(call, 0);
    }
}
