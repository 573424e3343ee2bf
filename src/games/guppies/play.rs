//! A caller at the board.

pub mod wager;

use super::TITLE;
use super::menu::{Visit, instructions};
use super::record::{Moves, Outcome};
use super::rules::{Action, Event, Guess};
use super::view::{self, BoardView};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop};
use wager::{Objection, Wager};

/// What a player with no last bet is offered.
const FIRST_BET: i64 = 10;

/// Where the caller goes from a game.
#[derive(PartialEq)]
enum Next {
    AnotherGame,
    Menu,
}

/// Plays one game after another, until there are no more or the caller wants the menu.
pub fn games(door: &mut Door, visit: &mut Visit) -> Result<(), Stop> {
    let view = &mut BoardView::default();
    loop {
        visit.membership.refresh()?;
        let mut outcome = Some(Outcome { event: Event::Dealt, is_new_best: false });
        if !visit.in_hand() {
            if visit.plays_left() == 0 {
                return Ok(());
            }
            outcome = Some(visit.membership.me.deal(&visit.membership.calendar));
            if visit.membership.save()? == Move::Void {
                continue;
            }
        }
        prepare_bet(visit, view, outcome);
        if play_game(door, visit, view)? == Next::Menu {
            return Ok(());
        }
    }
}

/// Readies the view for the next bet. No `outcome` means that the move was overtaken.
#[inline(never)]
fn prepare_bet(visit: &Visit, view: &mut BoardView, outcome: Option<Outcome>) {
    let me = &visit.membership.me;
    let last = me.data.game.last_bet;
    let bet = Wager::of(if last > 0 { last } else { FIRST_BET }.min(me.score));
    *view = BoardView { outcome, bet, has_backdrop: view.has_backdrop, drawn: view.drawn, ..BoardView::default() };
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

/// Plays the game in hand.
#[inline(never)]
fn play_game(door: &mut Door, visit: &mut Visit, view: &mut BoardView) -> Result<Next, Stop> {
    loop {
        view::board(door, visit, view);
        match door.command()? {
            Key::Char(b'Q') => return Ok(Next::Menu),
            Key::Char(b'S') => visit.membership.show_table(door, TITLE)?,
            Key::Char(b'?' | b'I') => instructions(door)?,
            Key::Enter | Key::Char(b'P') if !visit.in_hand() => return Ok(Next::AnotherGame),
            key => {
                if visit.in_hand()
                    && let Some(action) = interpret(key, visit, view)
                {
                    view::echo(door, action);
                    act(visit, view, action)?;
                }
                continue;
            }
        }
        view.has_backdrop = false;
        view.is_up_to_date = false;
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
