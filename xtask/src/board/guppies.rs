//! A caller who plays SL-Guppies.

use super::listener::Listener;
use super::{Door, drawn_rank, figure, is_over, rank};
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

/// Starts SL-Guppies on a board where it has never run, and stops it for good while it holds the lock to make its store.
#[track_caller]
pub fn stall_with_the_lock(machine: Machine) -> Call {
    let mut holder = machine.boot(DOOR.command).expect("the machine boots");
    holder.probe().stall_at_write();
    holder.start().wait_until("the door to write", |call| call.probe().has_stalled());
    holder
}

const VALUES: [&str; 13] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"];

/// Bets from speech alone, always against the odds that Enter would take, and checks each result against its cards.
pub struct BetListener {
    /// The bets that the cards say were won, less those that they say were lost.
    pub wins: i64,
    stake: &'static str,
    /// The card that it has bet on, and 1 for higher or -1 for lower.
    bet: Option<(i64, i64)>,
}

impl BetListener {
    /// One that types `stake` before each guess.
    pub fn staking(stake: &'static str) -> Self {
        Self { wins: 0, stake, bet: None }
    }
}

impl Listener for BetListener {
    fn answer(&mut self, heard: &str) -> Option<String> {
        let card = last_card(heard)?;
        if let Some((last, side)) = self.bet {
            let result = side * i64::signum(card - last);
            let told = heard.find(["Lost", "A push", "Won"][(result + 1) as usize]);
            assert!(told > heard.find("Card "), "the result should follow its card:\n{heard}");
            self.wins += result;
        }
        let (side, key) = if card <= 8 { (-1, 'L') } else { (1, 'H') };
        self.bet = Some((card, side));
        (!heard.contains("Game over")).then(|| format!("{}{key}", self.stake))
    }
}

/// The value of the last card that `text` turns, unless that is the Joker.
fn last_card(text: &str) -> Option<i64> {
    let line = text.lines().rfind(|line| line.starts_with("Card "))?;
    let word = line.split(' ').nth(2)?;
    VALUES.iter().position(|&name| name == word).map(|at| at as i64 + 2)
}
