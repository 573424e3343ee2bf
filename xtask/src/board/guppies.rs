//! A caller who plays SL-Guppies.

use super::{Board, Door, drawn_rank, figure, is_over, rank};
use doorjamb_dosbox::{Call, Machine, Screen};

/// Nine plays a day, with the bulletin in the door's folder.
pub const DOOR: Door =
    Door { name: "slguppy", command: "SLGUPPY.EXE DOOR.SYS", config: ("SLGUPPY.CFG", ".\\\r\n9\r\n"), next_move };

/// The ranks of the cards that have been turned, from a panel or from plain text. The Joker is 14.
pub fn turned(screen: &Screen) -> Vec<u8> {
    let rows = screen.rows();
    if let Some(first) = rows.iter().rposition(|row| row.starts_with("Row 1:")) {
        return rows[first..first + 3].iter().flat_map(|row| row[6..].split_whitespace()).map_while(rank).collect();
    }
    let corners = [(0, 1), (0, 11), (0, 21), (0, 31), (7, 6), (7, 16), (7, 26), (14, 6), (14, 16), (14, 26)];
    corners.into_iter().map_while(|(row, column)| drawn_rank(screen, row, column)).collect()
}

/// A tenth of the bankroll on the likelier side, or in the tournament the least chip.
fn next_move(screen: &Screen) -> Option<String> {
    if is_over(screen) {
        return None;
    }
    if screen.contains("Chips") {
        return Some("\r".into());
    }
    let card = turned(screen).pop().unwrap_or_else(|| panic!("there is no card:{screen:?}"));
    Some(format!("{}{}", (figure(screen, "Bankroll") / 10).max(1), if (2..=8).contains(&card) { 'h' } else { 'l' }))
}

/// Starts SL-Guppies on minutes of work under the lock: reading a huge GUPPY.USR on a slow `machine`.
#[track_caller]
pub fn start_long_import(board: &Board, machine: Machine) -> Call {
    let row = |number: i64| [&[40], format!("{number:040}").as_bytes(), &number.to_le_bytes(), &[1, 0, 1, 0]].concat();
    board.write("GUPPY.USR", Vec::from_iter((0..8000).flat_map(row)));
    let mut holder = machine.cycles(1000).call(DOOR.command);
    holder.wait_until("the work to begin", |call| call.probe().counters().bytes_written > 50_000);
    holder
}
