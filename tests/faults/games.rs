//! What the campaigns must know of each door: how to read its state off a screen, and how to change that.

use crate::common::*;

pub struct Game {
    pub door: &'static Door,
    /// All that a move can change, if the door is waiting for a move. It reads the same in a later call.
    pub state: fn(&Screen) -> Option<String>,
    /// The keys of move number `n`. Only the last of them changes the game.
    pub next_move: fn(&Screen, usize) -> String,
    /// The keys that lead from a title, a menu or a question towards the next move.
    pub way_in: fn(&Screen) -> Option<&'static str>,
    /// Keys that lead away from a move to other prompts, and change nothing.
    pub detours: &'static [&'static str],
    /// The keys that go back to the board.
    pub leave: fn(&Screen) -> &'static str,
}

fn area(screen: &Screen, rows: impl IntoIterator<Item = usize>, columns: std::ops::Range<usize>) -> String {
    let row = |row| String::from_iter(columns.clone().map(|column| screen.cell(row, column).char())) + "\n";
    rows.into_iter().map(row).collect()
}

/// The row that the cursor is on, up to the cursor, with its last blanks: they tell a prompt from an echo.
fn prompt(screen: &Screen) -> String {
    (0..screen.cursor.1).map(|column| screen.cell(screen.cursor.0, column).char()).collect()
}

fn word_after(screen: &Screen, label: &str) -> Option<String> {
    screen.rows().iter().find_map(|row| Some(row.split_once(label)?.1.split_whitespace().next()?.into()))
}

fn at_menu(screen: &Screen) -> bool {
    prompt(screen).contains("Your choice") && prompt(screen).ends_with(": ")
}

/// Between two games of cards there is only the score, which the menu shows too.
fn cards(screen: &Screen, labels: [&str; 2], in_hand: impl Fn() -> Option<String>) -> Option<String> {
    match () {
        _ if at_menu(screen) => word_after(screen, labels[0]).filter(|_| !screen.contains("game in hand")),
        _ if screen.contains("Game over") => word_after(screen, labels[1]),
        _ if screen.contains("Q menu") => in_hand(),
        _ => None,
    }
}

fn card_move(door: &Door, screen: &Screen) -> String {
    if at_menu(screen) { None } else { (door.next_move)(screen) }.unwrap_or("p".into())
}

fn into_cards(screen: &Screen) -> Option<&'static str> {
    if at_menu(screen) { Some("p") } else { prompt(screen).ends_with("Press a key] ").then_some(" ") }
}

fn by_the_menu(screen: &Screen) -> &'static str {
    if at_menu(screen) { "q" } else { "qq" }
}

/// Cover 11's table, whichever card is picked.
fn ranks(screen: &Screen) -> String {
    (20..80).step_by(10).map(|column| area(screen, [3, 11], column..column + 2)).collect()
}

pub const COVER11: Game = Game {
    door: &cover11::DOOR,
    state: |screen| cards(screen, ["June", "Month"], || Some(area(screen, 4..11, 0..17) + &ranks(screen))),
    next_move: |screen, _| card_move(&cover11::DOOR, screen),
    way_in: into_cards,
    detours: &["", "s", "?", "v", "i"],
    leave: by_the_menu,
};

pub const GUPPIES: Game = Game {
    door: &guppies::DOOR,
    state: |screen| {
        // A game that took the last dollar ends on $0, and the menu then shows the stake that the next will be given.
        if at_menu(screen) && screen.contains("on the house") {
            return Some("$0".into());
        }
        let figures = || Some([word_after(screen, "Bankroll")?, word_after(screen, "Plays left")?]);
        cards(screen, ["Bankroll"; 2], || Some(format!("{:?} {:?}", guppies::turned(screen), figures()?)))
    },
    next_move: |screen, _| card_move(&guppies::DOOR, screen),
    way_in: into_cards,
    detours: &["", "s", "i", "7"],
    leave: by_the_menu,
};

pub const BREED: Game = Game {
    door: &breed::DOOR,
    state: |screen| {
        // The sign that a key has been taken comes before the save, and is no part of its outcome.
        let panel = || area(screen, 0..19, 50..80).replacen('»', " ", 1);
        (screen.row(0).contains("turns today") && screen.contains("Quit")).then(panel)
    },
    next_move: |_, n| ["h", "\r", "e", "x", "\r", "f", "\r", "x"][n % 8].into(),
    way_in: |screen| match () {
        _ if !at_menu(screen) => into_cards(screen),
        _ if screen.contains("Carry on") => Some("c"),
        _ => Some(breed::FIRST_COLONY),
    },
    detours: &["", "y", "s", "t", "g", "b", "?", "q", "qn", "qn2\r"],
    leave: by_the_menu,
};

fn room(screen: &Screen) -> Option<u16> {
    screen.rows().iter().rev().find_map(|row| row.rsplit_once('#')?.1.parse().ok())
}

fn in_bout(screen: &Screen) -> bool {
    prompt(screen).ends_with("(R)un? ")
}

/// In the park, a guest walks between the porch and the chapel, and charms Ben Tide if he is on the porch.
pub const RANCHO: Game = Game {
    door: &rancho::DOOR,
    state: |screen| match prompt(screen) {
        prompt if prompt.ends_with("What now? ") => Some(format!("{prompt}{}", room(screen)?)),
        prompt => rancho::gauges(screen).filter(|_| in_bout(screen)).map(|gauges| gauges + &prompt),
    },
    next_move: |screen, n| {
        match () {
            _ if in_bout(screen) => "c",
            _ if room(screen) != Some(10) => "n",
            _ if n == 2 && screen.contains("Ben Tide") => "m",
            _ => "s",
        }
        .into()
    },
    way_in: |screen| {
        Some(prompt(screen)).filter(|asked| asked.ends_with(' ') && asked.contains(['[', '?', '>'])).map(|_| "\r")
    },
    detours: &["", "y", "?"],
    leave: |_| "q\r",
};

impl Game {
    /// A board with the door newly installed.
    pub fn board(&self) -> Board {
        let board = Board::new(self.door);
        if self.door.name == "rancho" {
            let config = format!("{}Timeout 0\r\nMinusHP 900\r\n", rancho::PARK_CONFIG);
            board.write("MAZE.CTL", rancho::park()).write("RANCHO.CFG", config);
        }
        board.write("TRIP.COM", crate::trip::program());
        board
    }

    /// Answers whatever comes before the next move, and gives the state then. A door that waits for another node is
    /// idle, so only the screen tells that it has answered.
    #[track_caller]
    pub fn reach(&self, call: &mut Call) -> String {
        for _ in 0..40 {
            call.wait_screen("a prompt", |screen| (self.state)(screen).is_some() || (self.way_in)(screen).is_some());
            let screen = call.look();
            match ((self.state)(&screen), (self.way_in)(&screen)) {
                (Some(state), _) => return state,
                (None, Some(keys)) => _ = call.send(keys).wait_screen("an answer", |now| *now != screen),
                (None, None) => {}
            }
        }
        panic!("no move is asked for:{:?}", call.screen())
    }

    /// Types all but the last key of move number `n`, and gives that one.
    #[track_caller]
    pub fn lead_up(&self, call: &mut Call, n: usize) -> String {
        let mut keys = (self.next_move)(&call.screen(), n);
        let last = keys.split_off(keys.len() - 1);
        if !keys.is_empty() {
            call.enter(&keys);
        }
        last
    }

    /// Makes move number `n`, and gives the state after it.
    #[track_caller]
    pub fn play(&self, call: &mut Call, n: usize) -> String {
        let key = self.lead_up(call, n);
        let before = call.screen();
        call.send(key).wait_screen("the move", |now| self.has_answered(&before, now));
        self.reach(call)
    }

    /// Whether `now` has more than the echo of a move. A dead deal, or a miss by both sides, changes no figure.
    pub fn has_answered(&self, before: &Screen, now: &Screen) -> bool {
        match (self.state)(now) {
            Some(state) => {
                Some(state) != (self.state)(before) || (now.contains("Game over") || in_bout(now)) && now != before
            }
            None => (self.way_in)(now).is_some(),
        }
    }
}
