//! A caller at the tournament's board, playing or watching.

use super::record::{Entrant, Outcome};
use super::rules::{Action, Game};
use super::view::{self, BoardView, Objection, Scene, Stage};
use super::{INSTRUCTIONS, TITLE};
use crate::games::guppies::menu::instructions;
use crate::games::guppies::rules::Guess;
use doorjamb::prelude::tournament::{BestGame, replay};
use doorjamb::prelude::{Door, Key, Stop, cold, say, text};

/// Where the caller goes from the board. These screens are shown from outside it, so that they can have its memory.
enum Leave {
    Menu,
    Scores,
    Instructions,
    Ranking,
}

/// Plays one deal after another, until there are no more or the caller wants the menu.
#[inline(never)]
pub fn games(door: &mut Door, entrant: &mut Entrant) -> Result<(), Stop> {
    let view = &mut BoardView::default();
    let mut wants_deal = true;
    loop {
        match cold(|| at_the_board(door, entrant, view, core::mem::take(&mut wants_deal)))? {
            Leave::Menu => return Ok(()),
            Leave::Scores => entrant.membership.show_table(door, TITLE)?,
            Leave::Instructions => instructions(door, INSTRUCTIONS)?,
            Leave::Ranking => {
                entrant.membership.show_deal_ranking(door, TITLE)?;
                let next = if entrant.has_game() {
                    text!("deals the next. ~PQ~G for the menu.")
                } else {
                    text!("for the menu.")
                };
                say!(door, "~PEnter~G {} ", next);
                if matches!(door.command()?, Key::Char(b'Q') | Key::ViewChanged) {
                    return Ok(());
                }
                wants_deal = true;
            }
        }
    }
}

/// Plays until the caller leaves the board.
fn at_the_board(door: &mut Door, entrant: &mut Entrant, view: &mut BoardView, wants_deal: bool) -> Result<Leave, Stop> {
    if wants_deal {
        entrant.deal()?;
        if !entrant.in_hand() {
            return Ok(Leave::Menu);
        }
    }
    view.drawn = None;
    view.is_up_to_date = false;
    let mut outcome = Outcome::Saved;
    while let Some(game) = &entrant.game() {
        let scene = Scene {
            game,
            name: &entrant.membership.me.name,
            day: entrant.entries().last_day(),
            deal: entrant.entries().last_deal(),
            stage: Stage::Own(outcome),
        };
        view.chip = game.least_chip();
        let action = loop {
            view::board(door, &scene, view);
            match door.command()? {
                Key::Char(b'Q') => return Ok(Leave::Menu),
                Key::Char(b'T') if door.is_speech() => view.wants_all = true,
                Key::Char(b'S') => return Ok(Leave::Scores),
                Key::Char(b'?' | b'I') => return Ok(Leave::Instructions),
                Key::Enter | Key::Char(b'P') if game.is_over() => return Ok(Leave::Ranking),
                _ if game.is_over() => {}
                key => {
                    if let Some(action) = interpret(key, game, view) {
                        break action;
                    }
                }
            }
        };
        view::echo(door, action);
        outcome = entrant.act(*game, action)?;
        view.is_up_to_date = false;
    }
    say!(door, "~7~1~LThe month has ended, and that game with it.\n\n");
    door.pause().map(|()| Leave::Menu)
}

/// Picks a chip, or gives the action that the key asks for if it is allowed.
#[inline(never)]
fn interpret(key: Key, game: &Game, view: &mut BoardView) -> Option<Action> {
    let action = match key {
        Key::Char(digit @ b'1'..=b'9') => {
            view.chip = digit - b'0';
            None
        }
        Key::Char(b'C') => Some(Action::Change),
        Key::Char(b'H') | Key::Up => Some(Action::Bet(view.chip, Guess::Higher)),
        Key::Char(b'L') | Key::Down => Some(Action::Bet(view.chip, Guess::Lower)),
        Key::Enter => Some(Action::Bet(view.chip, game.likelier_guess())),
        _ => return None,
    };
    // A spent chip stays picked, so that a key which was typed ahead cannot bet some other.
    view.objection = match action {
        Some(Action::Change) => (!game.can_change()).then_some(Objection::NoChangeLeft),
        _ => (!game.has_chip(view.chip)).then_some(Objection::ChipSpent),
    };
    action.filter(|_| view.objection.is_none())
}

/// Shows the tournament's results, and replays each game that the caller asks for.
#[inline(never)]
pub fn results(door: &mut Door, entrant: &mut Entrant) -> Result<(), Stop> {
    let mut watched = 0;
    while let Some(best) = &entrant.membership.choose_replay(door, TITLE, watched)? {
        cold(|| watch(door, best))?;
        watched = best.deal;
    }
    Ok(())
}

fn watch(door: &mut Door, best: &BestGame) -> Result<(), Stop> {
    let view = &mut BoardView::default();
    let mut moves_shown = 0;
    best.watch(door, |door, made, next| {
        let Some(game) = &replay::<Game>(best.seed, made) else { return };
        let next = next.map(Action::from_code);
        view.chip = if let Some(Action::Bet(chip, _)) = next { chip } else { 0 };
        view.is_up_to_date = false;
        // A listener who steps back must not hear the move before as news.
        view.wants_all = made.len() <= moves_shown;
        moves_shown = made.len();
        let scene = Scene { game, name: &best.name, day: best.day, deal: best.deal, stage: Stage::Replay(next) };
        view::board(door, &scene, view);
    })
}
