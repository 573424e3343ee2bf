//! A caller at the board.

pub mod wager;

use super::menu::instructions;
use super::record::{Moves, Outcome};
use super::rules::{Action, Event, Guess};
use super::view::{self, BoardView};
use super::visit::Visit;
use super::{INSTRUCTIONS, TITLE};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop, cold};
use wager::{Objection, Wager};

/// What a player with no last bet is offered.
const FIRST_BET: i64 = 10;

/// Where the caller goes from the board. These screens are shown from outside it, so that they can have its memory.
enum Leave {
    Menu,
    Scores,
    Instructions,
}

/// Plays one game after another, until there are no more or the caller wants the menu.
#[inline(never)]
pub fn games(door: &mut Door, visit: &mut Visit) -> Result<(), Stop> {
    let view = &mut BoardView::default();
    let mut wants_deal = true;
    loop {
        match cold(|| at_the_board(door, visit, view, wants_deal))? {
            Leave::Menu => return Ok(()),
            Leave::Scores => visit.membership.show_table(door, TITLE)?,
            Leave::Instructions => instructions(door, INSTRUCTIONS)?,
        }
        wants_deal = false;
        view.has_backdrop = false;
        view.is_up_to_date = false;
    }
}

/// Deals the next game unless one is in hand, and gives what came of it. `None` means that no play is left.
#[inline(never)]
fn deal(visit: &mut Visit) -> Result<Option<Outcome>, Stop> {
    loop {
        visit.membership.refresh()?;
        if visit.in_hand() {
            return Ok(Some(Outcome { event: Event::Dealt, is_new_best: false }));
        }
        if visit.plays_left() == 0 {
            return Ok(None);
        }
        let outcome = visit.membership.me.deal(&visit.membership.calendar);
        if visit.membership.save()? == Move::Saved {
            return Ok(Some(outcome));
        }
    }
}

/// Readies the view for the next bet. No `outcome` means that the move was overtaken.
fn prepare_bet(visit: &Visit, view: &mut BoardView, outcome: Option<Outcome>) {
    let me = &visit.membership.me;
    let last = me.data.game.last_bet;
    let bet = Wager::of(if last > 0 { last } else { FIRST_BET }.min(me.score));
    *view = BoardView {
        outcome,
        bet,
        has_backdrop: view.has_backdrop,
        drawn: view.drawn,
        shown_as: view.shown_as,
        has_heard_keys: view.has_heard_keys,
        ..BoardView::default()
    };
}

/// Edits the bet, and gives the action that the key completes.
#[inline(never)]
fn interpret(key: Key, visit: &Visit, view: &mut BoardView) -> Option<Action> {
    let bankroll = visit.membership.me.score;
    let guess = match key {
        Key::Char(b'C') => return Some(Action::Change),
        Key::Char(b'H') | Key::Up => Some(Guess::Higher),
        Key::Char(b'L') | Key::Down => Some(Guess::Lower),
        Key::Enter if view.is_guessing => Some(visit.hand().likelier_guess()),
        Key::Enter => None,
        _ => {
            edit_bet(key, bankroll, view);
            return None;
        }
    };
    view.bet.close();
    view.objection = view.bet.objection(bankroll);
    if view.objection.is_some() {
        // The bet stays as it was typed, so that a key which was typed ahead cannot place some other bet.
        view.is_up_to_date = false;
        return None;
    }
    view.is_guessing = true;
    guess.map(|guess| Action::Bet(view.bet.dollars, guess))
}

fn edit_bet(key: Key, bankroll: i64, view: &mut BoardView) {
    match key {
        Key::Char(b'A') => view.bet = Wager::of(bankroll),
        Key::Char(character) => view.bet.push(character),
        Key::Backspace => view.bet.backspace(),
        Key::Escape => view.bet = Wager::of(0),
        _ => return,
    }
    view.is_guessing = false;
    // A bet that is too small may only be unfinished.
    view.objection = view.bet.objection(bankroll).filter(|&objection| objection != Objection::TooSmall);
}

/// Plays until the caller leaves the board.
fn at_the_board(door: &mut Door, visit: &mut Visit, view: &mut BoardView, mut wants_deal: bool) -> Result<Leave, Stop> {
    loop {
        if core::mem::take(&mut wants_deal) {
            let Some(outcome) = deal(visit)? else { return Ok(Leave::Menu) };
            prepare_bet(visit, view, Some(outcome));
        }
        view::board(door, visit, view);
        match door.command()? {
            Key::Char(b'Q') => return Ok(Leave::Menu),
            Key::Char(b'T') if door.is_speech() => view.wants_all = true,
            Key::Char(b'S') => return Ok(Leave::Scores),
            Key::Char(b'?' | b'I') => return Ok(Leave::Instructions),
            Key::Enter | Key::Char(b'P') if !visit.in_hand() => wants_deal = true,
            key => {
                if visit.in_hand()
                    && let Some(action) = interpret(key, visit, view)
                {
                    view::echo(door, action);
                    act(visit, view, action)?;
                }
            }
        }
    }
}

/// Plays an action, and saves it unless it changed nothing.
fn act(visit: &mut Visit, view: &mut BoardView, action: Action) -> Result<(), Stop> {
    let outcome = visit.membership.me.act(action);
    let is_refused = matches!(outcome.event, Event::BadBet | Event::NoChangeLeft);
    let stands = is_refused || visit.membership.save()? == Move::Saved;
    let typed = view.bet;
    prepare_bet(visit, view, stands.then_some(outcome));
    if stands && matches!(action, Action::Change) {
        view.bet = typed;
        view.bet.close();
    }
    Ok(())
}
