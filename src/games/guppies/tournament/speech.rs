//! The tournament's board, for a caller who hears it.

use super::DEALS;
use super::record::Outcome;
use super::rules::{CHIPS, Game, dollars};
use super::view::{self, BoardView, Objection, Scene, Stage};
use crate::games::guppies::rules::Event;
use crate::games::guppies::speech::{all_cards, ask_guess, change_note, last_card, note_new_row};
use doorjamb::prelude::{Door, Sink, heapless, say, text};

/// Says what has happened since the last key, and asks for the next.
#[inline(never)]
pub fn board(door: &mut Door, scene: &Scene, view: &mut BoardView) {
    let game = scene.game;
    let wants_all = core::mem::take(&mut view.wants_all);
    if view.drawn.is_none() {
        opening(door, scene, view);
    }
    if let Some(objection) = view.objection {
        door.put(b'\n');
        view::remark(door, scene, view);
        if objection == Objection::ChipSpent {
            chips(door, game);
        }
        door.put(b'\n');
    } else if view.drawn.is_none() || wants_all {
        everything(door, game);
        outlook(door, scene);
    } else if !view.is_up_to_date {
        news(door, scene, view);
        outlook(door, scene);
    }
    if !game.is_over() {
        ask(door, scene, view);
    }
}

fn opening(door: &mut Door, scene: &Scene, view: &mut BoardView) {
    let day = scene.day;
    say!(door, "\nDeal {} of {} for {} {}.", scene.deal, DEALS, day.month().name(), day.of_month());
    if let Stage::Replay(_) = scene.stage {
        say!(door, "\nA replay of {}. Enter, next move. B, back one. Q, results.", scene.name);
    } else if !core::mem::replace(&mut view.has_heard_keys, true) {
        say!(door, "\nPick a chip, 1 to 9, then H for higher or L for lower.");
        say!(door, "\nC, change the card. T, table. S, scores. Question mark, help. Q, menu.");
    }
}

fn chips(door: &mut Door, game: &Game) {
    say!(door, "\nChips left");
    let mut separator = text!(": ");
    for chip in (1..CHIPS + 1).filter(|&chip| game.has_chip(chip)) {
        say!(door, "{}{}", separator, chip);
        separator = text!(", ");
    }
    door.put(b'.');
}

fn everything(door: &mut Door, game: &Game) {
    say!(door, "\nBankroll {$}. ", game.bankroll);
    if !game.is_over() {
        say!(door, "{}", change_note(game.can_change()));
        chips(door, game);
    }
    all_cards(door, &game.board());
}

fn news(door: &mut Door, scene: &Scene, view: &BoardView) {
    let game = scene.game;
    if let Stage::Own(Outcome::Overtaken) = scene.stage {
        door.put(b'\n');
        view::remark(door, scene, view);
        return everything(door, game);
    }
    last_card(door, &game.board());
    if matches!(game.event, Event::Won | Event::Lost | Event::Push) {
        view::remark(door, scene, view);
        if game.event != Event::Push {
            say!(door, ". Bankroll {$}.", game.bankroll);
        }
        note_new_row(door, &game.board());
    }
}

/// Says what the next bet stands to win, or how the game has ended.
fn outlook(door: &mut Door, scene: &Scene) {
    let game = scene.game;
    if game.is_over() {
        say!(door, "\nGame over. ");
        return view::ending(door, scene);
    }
    let odds = game.odds();
    let pay = match game.multiplier {
        1 => text!(""),
        2 => text!(" A win pays double."),
        _ => text!(" A win pays triple."),
    };
    say!(door, "\nUnseen cards: {} higher, {} lower.{}\n", odds.higher, odds.lower, pay);
}

fn ask(door: &mut Door, scene: &Scene, view: &BoardView) {
    let mut prompt = heapless::Vec::<u8, 80>::new();
    match scene.stage {
        Stage::Replay(_) => view::write_prompt(&mut prompt, scene, view),
        Stage::Own(_) if !scene.game.has_chip(view.chip) => say!(&mut prompt, "Which chip?"),
        Stage::Own(_) => {
            say!(&mut prompt, "Chip {}, {$}. ", view.chip, dollars(view.chip));
            ask_guess(&mut prompt, scene.game.likelier_guess());
        }
    }
    door.retype_line(&prompt);
}
