//! A caller at the board.

use super::Guppies;
use super::menu::{Angler, instructions};
use super::record::Outcome;
use super::rules::{Action, Event, value};
use super::view::{self, Seat};
use crate::door::launch::Game;
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::session::keys::Key;
use core::cmp::Ordering::{self, Greater, Less};

/// What a player with no last bet is offered.
const FIRST_BET: i64 = 10;

/// Plays one game after another, until there are no more or the caller wants the menu.
pub fn games(door: &mut Door, angler: &mut Angler) -> Result<(), Stop> {
    let seat = &mut Seat::default();
    loop {
        angler.league.refresh()?;
        let mut outcome = Some(Outcome { event: Event::Dealt, record: false });
        if !angler.in_hand() {
            if angler.plays_left() == 0 {
                return Ok(());
            }
            outcome = Some(angler.league.me.deal(&angler.league.calendar));
            if !angler.league.save()? {
                continue;
            }
        }
        settle(angler, seat, outcome);
        if !game(door, angler, seat)? {
            return Ok(());
        }
    }
}

/// Readies the seat for the next bet. No `outcome` means that the move was overtaken.
#[inline(never)]
fn settle(angler: &Angler, seat: &mut Seat, outcome: Option<Outcome>) {
    let me = &angler.league.me;
    let last = me.data.game.bet;
    let bet = if last > 0 { last } else { FIRST_BET }.min(me.score);
    *seat = Seat { outcome, bet, laid: seat.laid, drawn: seat.drawn, ..Seat::default() };
}

/// The side with more cards on it.
pub fn likelier(angler: &Angler) -> Ordering {
    if value(angler.league.me.data.game.hand.card()) <= 8 { Greater } else { Less }
}

/// Edits the bet, and gives the action that the key completes.
#[inline(never)]
fn interpret(key: Key, angler: &Angler, seat: &mut Seat) -> Option<Action> {
    let (bankroll, typed) = (angler.league.me.score, if seat.typed { seat.bet } else { 0 });
    seat.too_much = false;
    let bet = match key {
        Key::Char(b'H') | Key::Up => return Some(Action::Bet(seat.bet, Greater)),
        Key::Char(b'L') | Key::Down => return Some(Action::Bet(seat.bet, Less)),
        Key::Char(b'C') => return Some(Action::Change),
        Key::Enter if seat.guessing || seat.bet == 0 => return Some(Action::Bet(seat.bet, likelier(angler))),
        Key::Enter => {
            seat.guessing = true;
            return None;
        }
        Key::Char(b'A') => bankroll,
        Key::Char(digit @ b'0'..=b'9') => {
            let bet = (typed as u64).checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
            let bet = bet.filter(|&bet| bet <= bankroll as u64);
            seat.too_much = bet.is_none();
            bet.map_or(typed, |bet| bet as i64)
        }
        Key::Backspace => (seat.bet as u64 / 10) as i64,
        Key::Escape => 0,
        _ => return None,
    };
    (seat.bet, seat.typed, seat.guessing) = (bet, true, false);
    None
}

/// Plays the game in hand, and says whether the caller wants another.
#[inline(never)]
fn game(door: &mut Door, angler: &mut Angler, seat: &mut Seat) -> Result<bool, Stop> {
    loop {
        view::board(door, angler, seat);
        match door.command()? {
            Key::Char(b'Q') => return Ok(false),
            Key::Char(b'S') => angler.league.show_table(door, Guppies::TITLE)?,
            Key::Char(b'?' | b'I') => instructions(door)?,
            Key::Enter | Key::Char(b'P') if !angler.in_hand() => return Ok(true),
            key => {
                if let Some(action) =
                    Some(key).filter(|_| angler.in_hand()).and_then(|key| interpret(key, angler, seat))
                {
                    view::echo(door, action);
                    let outcome = angler.league.me.act(action);
                    let saved = matches!(outcome.event, Event::BadBet | Event::NoChangeLeft) || angler.league.save()?;
                    settle(angler, seat, saved.then_some(outcome));
                }
                continue;
            }
        }
        (seat.laid, seat.told) = (false, false);
    }
}
