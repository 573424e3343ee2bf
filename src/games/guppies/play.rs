//! A caller at the board.

pub mod wager;

use super::TITLE;
use super::menu::{Angler, instructions};
use super::record::{Moves, Outcome};
use super::rules::{Action, Event, value};
use super::view::{self, Seat};
use core::cmp::Ordering::{self, Greater, Less};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop};
use wager::{Objection, Wager};

/// What a player with no last bet is offered.
const FIRST_BET: i64 = 10;

/// Plays one game after another, until there are no more or the caller wants the menu.
pub fn games(door: &mut Door, angler: &mut Angler) -> Result<(), Stop> {
    let seat = &mut Seat::default();
    loop {
        angler.membership.refresh()?;
        let mut outcome = Some(Outcome { event: Event::Dealt, record: false });
        if !angler.in_hand() {
            if angler.plays_left() == 0 {
                return Ok(());
            }
            outcome = Some(angler.membership.me.deal(&angler.membership.calendar));
            if angler.membership.save()? == Move::Void {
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
    let me = &angler.membership.me;
    let last = me.data.game.bet;
    let bet = Wager::of(if last > 0 { last } else { FIRST_BET }.min(me.score));
    *seat = Seat { outcome, bet, laid: seat.laid, drawn: seat.drawn, ..Seat::default() };
}

/// The side with more cards on it.
pub fn likelier(angler: &Angler) -> Ordering {
    if value(angler.membership.me.data.game.hand.card()) <= 8 { Greater } else { Less }
}

/// Edits the bet, and gives the action that the key completes.
#[inline(never)]
fn interpret(key: Key, angler: &Angler, seat: &mut Seat) -> Option<Action> {
    let bankroll = angler.membership.me.score;
    let side = match key {
        Key::Char(b'C') => return Some(Action::Change),
        Key::Char(b'H') | Key::Up => Some(Greater),
        Key::Char(b'L') | Key::Down => Some(Less),
        Key::Enter if seat.guessing => Some(likelier(angler)),
        Key::Enter => None,
        _ => {
            edit_bet(key, bankroll, seat);
            return None;
        }
    };
    seat.bet.close();
    seat.objection = seat.bet.objection(bankroll);
    if seat.objection.is_some() {
        // The bet stays as it was typed, so that a key which was typed ahead cannot place some other bet.
        seat.told = false;
        return None;
    }
    seat.guessing = true;
    side.map(|side| Action::Bet(seat.bet.dollars, side))
}

fn edit_bet(key: Key, bankroll: i64, seat: &mut Seat) {
    match key {
        Key::Char(b'A') => seat.bet = Wager::of(bankroll),
        Key::Char(character) => seat.bet.push(character),
        Key::Backspace => seat.bet.backspace(),
        Key::Escape => seat.bet = Wager::of(0),
        _ => return,
    }
    seat.guessing = false;
    // A bet that is too small may only be unfinished.
    seat.objection = seat.bet.objection(bankroll).filter(|&objection| objection != Objection::TooSmall);
}

/// Plays the game in hand, and says whether the caller wants another.
#[inline(never)]
fn game(door: &mut Door, angler: &mut Angler, seat: &mut Seat) -> Result<bool, Stop> {
    loop {
        view::board(door, angler, seat);
        match door.command()? {
            Key::Char(b'Q') => return Ok(false),
            Key::Char(b'S') => angler.membership.show_table(door, TITLE)?,
            Key::Char(b'?' | b'I') => instructions(door)?,
            Key::Enter | Key::Char(b'P') if !angler.in_hand() => return Ok(true),
            key => {
                if let Some(action) =
                    Some(key).filter(|_| angler.in_hand()).and_then(|key| interpret(key, angler, seat))
                {
                    view::echo(door, action);
                    let outcome = angler.membership.me.act(action);
                    let saved = matches!(outcome.event, Event::BadBet | Event::NoChangeLeft)
                        || angler.membership.save()? == Move::Saved;
                    let typed = seat.bet;
                    settle(angler, seat, saved.then_some(outcome));
                    if saved && matches!(action, Action::Change) {
                        seat.bet = typed;
                        seat.bet.close();
                    }
                }
                continue;
            }
        }
        (seat.laid, seat.told) = (false, false);
    }
}
