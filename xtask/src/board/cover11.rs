//! A caller who plays Cover 11.

use super::listener::Listener;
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

const RANKS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// Keeps the table in its head, from speech alone.
#[derive(Default)]
pub struct CardListener {
    /// The cards, as it believes them to be.
    pub ranks: [u8; 12],
    /// How many it has asked for.
    pub pairs: u8,
    crowns: u8,
}

impl Listener for CardListener {
    fn answer(&mut self, heard: &str) -> Option<String> {
        self.hear(heard);
        heard.ends_with("Pair? ").then(|| self.pair())
    }
}

impl CardListener {
    fn hear(&mut self, text: &str) {
        let words = Vec::from_iter(text.split([' ', '\n', ',', '.', ':', '!']).filter(|word| !word.is_empty()));
        for at in 0..words.len() {
            match words[at..] {
                [place, "is", "now", rank, "of", ..] | [place, rank, "of", ..] if place.len() == 1 => {
                    let Some(rank) = RANKS.iter().position(|&name| name == rank) else { continue };
                    self.ranks[usize::from(place.as_bytes()[0] - b'A')] = rank as u8 + 1;
                }
                ["deck", count, "crown" | "crowns", ..]
                | ["which", "leaves", count, ..]
                | ["You", "have", count, ..] => {
                    self.crowns = count.parse().unwrap_or(self.crowns);
                }
                _ => {}
            }
        }
    }

    /// The last pair on the table, which is not the one that Enter would take.
    fn pair(&mut self) -> String {
        let goes = |a: u8, b: u8| a + b == 11 || self.crowns != 0 && a > 10 && a == b;
        let mut pairs = (0..12).flat_map(|first| (0..first).map(move |second| [first, second]));
        let pair = pairs.rfind(|&[first, second]| goes(self.ranks[first], self.ranks[second]));
        let pair = pair.expect("the game goes on, so there is a pair");
        self.pairs += 1;
        pair.iter().map(|&place| char::from(b'A' + place as u8)).collect()
    }
}
