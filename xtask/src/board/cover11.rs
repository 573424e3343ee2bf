//! A caller who plays Cover 11.

use super::{Door, drawn_rank, figure, is_over, rank};
use doorjamb_dosbox::Screen;

/// Seven games a day, and both bulletins.
pub const DOOR: Door = Door {
    name: "cover11",
    command: "COVER11.EXE COVER11.CFG",
    config: (
        "COVER11.CFG",
        "DOOR.SYS\r\nThe Night Owl\r\nSam\r\nSysop\r\n0\r\n7\r\n3\r\nCOVER11.TXT\r\nCOVER11.PCB\r\n",
    ),
    next_move,
};

/// The ranks of the twelve cards, from a panel or from plain text.
#[track_caller]
pub fn table(screen: &Screen) -> Vec<u8> {
    let rows = screen.rows();
    let read = |place: usize| match rows.iter().rposition(|row| row.starts_with("  A:")) {
        Some(first) => rank(rows[first + place / 6].get(4 + place % 6 * 8..)?.get(..3)?),
        None => drawn_rank(screen, 2 + place / 6 * 8, 19 + place % 6 * 10),
    };
    (0..12).map(read).collect::<Option<_>>().unwrap_or_else(|| panic!("there is no table:{screen:?}"))
}

/// The letters of two cards that make eleven, or in the tournament of two like face cards.
fn next_move(screen: &Screen) -> Option<String> {
    if is_over(screen) {
        return None;
    }
    let table = table(screen);
    // A game that the first release dealt has no crowns, and needs none.
    let may_cover_faces = screen.contains("Next") && (!screen.contains("Crowns") || figure(screen, "Crowns") > 0);
    let goes = |a: u8, b: u8| a + b == 11 || may_cover_faces && a > 10 && a == b;
    let pair = (0..12).flat_map(|a| (a + 1..12).map(move |b| [a, b])).find(|&[a, b]| goes(table[a], table[b]));
    let pair = pair.unwrap_or_else(|| panic!("the game goes on with no pair:{screen:?}"));
    Some(pair.iter().map(|&place| char::from(b'a' + place as u8)).collect())
}
