//! Breed's Frontier: a deal between two callers, and the dawns that bring its cargo and a raid.

use crate::common::*;
use crate::count;
use crate::course::machine;
use crate::episode::{Episode, Start, visit};
use crate::games::BREED;
use breed::JOIN_FRONTIER;

pub const BEN: Caller = Caller { name: "Ben Tide", ..ADA };

pub fn to_main_menu(call: &mut Call) {
    call.wait_for("Press a key").send(" ").wait_for("Your choice").settle();
}

/// Presses `keys` at the main menu, and goes on to the command room. Gives the words of every page and of the room, but
/// for their title bars, which have the minutes that are left.
#[track_caller]
pub fn to_frontier(call: &mut Call, keys: &str) -> String {
    to_main_menu(call);
    let mut screen = call.send(keys).settle_for(breed::LONGEST_PAUSE).screen();
    let mut pages = vec![screen.rows()[1..].join(" ")];
    while !prompt(&screen).contains("Your choice") {
        assert!(pages.len() < 20, "the pages do not end:{screen:?}");
        screen = call.enter("\r");
        pages.push(screen.rows()[1..].join(" "));
    }
    Vec::from_iter(pages.join(" ").split_whitespace()).join(" ")
}

/// The key of the line that has `name`, in a list of governors or of offers.
#[track_caller]
fn key_of(screen: &Screen, name: &str) -> String {
    let row = screen.rows().into_iter().find(|row| row.contains(name));
    row.unwrap_or_else(|| panic!("{name} is not in:{screen:?}"))[1..2].into()
}

fn boot(board: &Board, day: u8) -> Call {
    machine(board).cycles(40_000).date(1994, 6, day).boot_series(board.door.command)
}

/// All that both governors are told, and have.
fn read_all(board: &Board, call: &mut Call) -> String {
    [ADA, BEN].map(|caller| visit(board, call, caller, |call| to_frontier(call, "f"))).join("\n")
}

#[track_caller]
fn assert_once(text: &str, words: &str) {
    assert_eq!(text.matches(words).count(), 1, "{words:?} in:\n{text}");
}

/// On the 1st Ben offers ore. Gives the key with which Ada takes that.
fn open_market(board: &Board) -> String {
    let call = &mut boot(board, 1);
    let offered =
        visit(board, call, BEN, |call| to_frontier(call, JOIN_FRONTIER) + &call.enter("mso400\r1\r").to_string());
    assert_once(&offered, "Your offer stands");
    visit(board, call, ADA, |call| {
        to_frontier(call, JOIN_FRONTIER);
        key_of(&call.enter("m"), BEN.name)
    })
}

fn to_market(call: &mut Call) {
    to_frontier(call, "f");
    call.enter("m");
}

#[test]
fn a_deal_and_the_dawns_happen_once() {
    let board = &BREED.board();
    let key = &open_market(board);
    let deal = Episode {
        name: "a deal",
        board,
        day: 1,
        start: Start::WithKey(to_market, key),
        is_done: &|screen| screen.contains("A deal."),
        inspect: &|call| read_all(board, call),
        logged: &[],
    };
    let files = crate::files::Files::of(&board.path(""));
    assert_once(&deal.run(count(1, 12)), "Ada Quill took your offer. You got 400 credits");

    // On the 4th Ada buys the ore and raids Ben, who sees her coming on the 5th.
    files.put_in(&board.path(""));
    visit(board, &mut boot(board, 4), ADA, |call| {
        to_market(call);
        let offer = key_of(&call.screen(), BEN.name);
        assert!(call.enter(&offer).contains("A deal."));
        let governor = key_of(&call.enter("\rg"), BEN.name);
        assert!(call.enter(&format!("{governor}w3\r")).contains("The fleet is away"));
        String::new()
    });
    visit(board, &mut boot(board, 5), BEN, |call| to_frontier(call, "f"));
    let dawns = Episode {
        name: "two dawns",
        day: 7,
        start: Start::WhenNeeded(to_main_menu, "f"),
        is_done: &|screen| screen.contains("Good day, Governor"),
        // The briefing tells what has changed since the last one, which a cut call may have had.
        inspect: &|call| {
            visit(board, call, ADA, |call| {
                to_main_menu(call);
                call.send("f").wait_for("Good day, Governor").settle();
                String::new()
            });
            read_all(board, call)
        },
        ..deal
    };
    let found = dawns.run(count(1, 12));
    assert_once(&found, "Cargo from Ben Tide: 60 ore");
    assert!(found.contains("You have beaten them off") || found.contains("RAIDED"), "{found}");
}
