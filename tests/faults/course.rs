//! A dozen moves, played once with no fault and then over and over with faults.
//!
//! A game's generator is saved with it, so the same moves from the same files give the same states. A move that is
//! lost, made twice, or made by a stray key therefore shows.

use crate::common::*;
use crate::files::Files;
use crate::games::Game;
use crate::trip::Trip;
use oorandom::Rand32;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

const MOVES: usize = 12;
/// How many deals a course may choose among.
const TRIES: u8 = 12;
/// How many recordings a door has at the full counts.
const SEEDS: u8 = 4;

/// What the log says when the power has failed between the writes of one copy of a long record.
pub const HALF_WRITTEN: [&str; 2] = ["it is kept, as found", ", lost: 0"];

/// What a move was like with no fault.
#[derive(Clone, Copy)]
pub struct Move {
    /// The steps of its save, as [`Trip`] counts them.
    pub steps: u16,
    /// The bytes that it wrote to files.
    pub written: u32,
}

/// A course as it went with no fault.
#[derive(Clone)]
struct Recording {
    /// The door's folder before the first move.
    files: Files,
    arrival: u16,
    states: Vec<String>,
    moves: Vec<Move>,
}

pub struct Course {
    pub game: &'static Game,
    pub board: Board,
    pub call: Call,
    pub random: Rand32,
    /// How many moves have been made.
    pub at: usize,
    /// The steps of the saves between the start of a call and its first move.
    pub arrival: u16,
    states: Vec<String>,
    moves: Vec<Move>,
    files: Files,
}

/// A quick machine with TRIP.COM loaded.
pub fn machine(board: &Board) -> Machine {
    board.machine().cycles(20_000).before("TRIP.COM").patience(Duration::from_secs(400))
}

/// Checks the end of a call whose carrier has fallen. The time is emulated, so the host's load has no say in it.
#[track_caller]
pub fn is_lost(call: &mut Call) {
    let exit = call.wait_exit();
    assert_eq!((exit.errorlevel, exit.changes()), (1, vec![]), "{:?}", exit.screen);
    assert!(exit.after.uart.unwrap().mcr & 1 != 0 && !call.dtr_was_lowered(), "DTR fell");
    call.terminal().check_so_far().unwrap();
    let since = exit.since_hang_up.unwrap_or_default();
    assert!(since < Duration::from_secs(5), "the door took {since:?} to end");
}

impl Recording {
    fn make(game: &Game, seed: u8, share: bool) -> Self {
        let board = &game.board();
        board.seed(seed);
        let call = &mut machine(board).share(share).boot_series(game.door.command);
        let rival = (game.door.name == "rancho").then_some(Caller { name: "Ben Tide", ..ADA });
        for caller in rival.into_iter().chain([ADA]) {
            board.expect(caller);
            game.reach(call.start());
            is_lost(call.hang_up());
            call.again();
        }
        let files = Files::of(&board.path(""));
        Trip(call).release();
        let mut states = vec![game.reach(call.start())];
        let arrival = Trip(call).steps();
        let mut moves = Vec::new();
        for n in 0..MOVES {
            Trip(call).release();
            let before = call.probe().counters().bytes_written;
            states.push(game.play(call, n));
            moves.push(Move { steps: Trip(call).steps(), written: call.probe().counters().bytes_written - before });
        }
        is_lost(call.hang_up());
        Self { files, arrival, states, moves }
    }

    /// In the suite, all of a door's campaigns follow one recording. At their full counts there are several.
    fn shared(game: &Game, seed: u8, share: bool) -> Self {
        type Key = (&'static str, u8, bool);
        static MADE: Mutex<BTreeMap<Key, Arc<OnceLock<Recording>>>> = Mutex::new(BTreeMap::new());
        let seed = if crate::is_full() { seed % SEEDS } else { 1 };
        let cell = MADE.lock().unwrap().entry((game.door.name, seed, share)).or_default().clone();
        // A deal that is over at once looks like no move, and so does a miss by both sides.
        let is_telling = |recording: &Self| recording.states.windows(2).all(|pair| pair[0] != pair[1]);
        let mut attempts = (0..TRIES).map(|attempt| Self::make(game, seed * TRIES + attempt, share));
        cell.get_or_init(|| attempts.find(is_telling).expect("every move changes the state")).clone()
    }
}

impl Course {
    /// A course on the machine that `build` makes, with or without SHARE. The next call is ready to start.
    pub fn new(game: &'static Game, seed: u8, share: bool, build: impl Fn(Machine) -> Machine) -> Self {
        let Recording { files, arrival, states, moves } = Recording::shared(game, seed, share);
        let board = game.board();
        files.put_in(&board.path(""));
        let call = build(machine(&board).share(share)).boot_series(game.door.command);
        Self { game, board, call, random: Rand32::new(seed.into()), at: 0, arrival, states, moves, files }
    }

    /// Puts back the files from before the first move. No door may be running.
    pub fn rewind(&mut self) {
        self.files.put_in(&self.board.path(""));
        self.at = 0;
    }

    /// A seeded number under `limit`.
    pub fn below(&mut self, limit: impl Into<u32>) -> u32 {
        self.random.rand_range(0..limit.into())
    }

    pub fn next_move(&self) -> Move {
        self.moves[self.at]
    }

    /// Starts a call, which must find the game where it was left. There is then a move to make.
    #[track_caller]
    pub fn dial(&mut self, after: &str) {
        self.dial_in_doubt(false, after);
    }

    /// The same, where the last call `may_have_moved` without the caller's seeing it.
    #[track_caller]
    pub fn dial_in_doubt(&mut self, may_have_moved: bool, after: &str) {
        let found = self.game.reach(self.call.start());
        self.at += usize::from(may_have_moved && found != self.states[self.at]);
        assert!(found == self.states[self.at], "after {after}, state {} is\n{found}\nin {:#?}", self.at, self.states);
        if self.at == MOVES {
            self.hang_up();
            self.rewind();
            self.dial("the files were put back");
        }
    }

    /// Whether the caller's screen has anything of the next move's outcome.
    pub fn shows_move(&self) -> bool {
        (self.game.state)(&self.call.screen()).is_some_and(|shown| shown != self.states[self.at])
    }

    /// Checks that the caller sees the outcome of the next move, and counts that as made.
    #[track_caller]
    pub fn has_moved(&mut self) {
        self.at += 1;
        assert_eq!(self.game.reach(&mut self.call), self.states[self.at]);
    }

    /// Drops carrier, and readies the next call.
    #[track_caller]
    pub fn hang_up(&mut self) {
        is_lost(self.call.hang_up());
        self.call.again();
    }

    /// Types the next move, and lets the door get to a seeded step of its save, which it gives. A save that is shorter
    /// than it was at first may get to its end.
    #[track_caller]
    pub fn halt_in_save(&mut self) -> u16 {
        let game = self.game;
        let step = 1 + self.below(self.next_move().steps) as u16;
        let key = game.lead_up(&mut self.call, self.at);
        let before = self.call.screen();
        Trip(&mut self.call).halt_at(step);
        let halted = |call: &mut Call| Trip(call).steps() == step || game.has_answered(&before, &call.screen());
        self.call.send(key).wait_until("the save", halted);
        step
    }
}
