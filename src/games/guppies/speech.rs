//! The board, for a caller who hears it. Each card is said once as it is turned, and then what came of it.

use super::play::wager::Objection;
use super::rules::{Board, Event, Guess, row_and_place};
use super::view::{self, BoardView};
use super::visit::Visit;
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::{Door, Sink, Text, heapless, say, text};

/// The slot of the last card that has been turned.
fn last_slot(cards: &Board) -> u8 {
    cards.iter().rposition(|&card| card != Card::HIDDEN).unwrap_or(0) as u8
}

/// Starts a line with the last card that has been turned, such as "Card 2: nine of spades."
#[inline(never)]
pub fn last_card(door: &mut Door, cards: &Board) {
    let slot = last_slot(cards);
    say!(door, "\nCard {}: ", slot + 1);
    cards.get(usize::from(slot)).unwrap_or(&Card::HIDDEN).name(door);
    say!(door, ". ");
}

/// Says every card that has been turned, the one to be bet on last.
pub fn all_cards(door: &mut Door, cards: &Board) {
    let earlier = cards.get(..last_slot(cards).into()).unwrap_or_default();
    for (slot, card) in earlier.iter().enumerate() {
        say!(door, "{}", if slot == 0 { text!("\nSo far: ") } else { text!(", ") });
        card.name(door);
    }
    if !earlier.is_empty() {
        door.put(b'.');
    }
    last_card(door, cards);
}

/// Says so if the last card has begun a row, which brings another change.
#[inline(never)]
pub fn note_new_row(door: &mut Door, cards: &Board) {
    if let (row @ 1.., 0) = row_and_place(last_slot(cards)) {
        say!(door, "\nRow {} begins, with one change.", row + 1);
    }
}

pub fn change_note(can_change: bool) -> Text {
    if can_change { text!("You may change the card.") } else { text!("This row's change is used.") }
}

#[inline(never)]
pub fn ask_guess(out: &mut dyn Sink, likelier: Guess) {
    say!(out, "H or L, or Enter for {}:", if likelier == Guess::Higher { text!("higher") } else { text!("lower") });
}

/// Says what has happened since the last key, and asks for the next.
#[inline(never)]
pub fn board(door: &mut Door, visit: &Visit, view: &mut BoardView) {
    let wants_all = core::mem::take(&mut view.wants_all);
    if !view.is_up_to_date || wants_all {
        if !view.has_heard_keys {
            say!(door, "\nType a bet, then H for higher or L for lower.");
            say!(door, "\nA, all in. C, change. T, table. S, scores. Question mark, help. Q, menu.");
        }
        news(door, visit, view, wants_all);
        door.put(b'\n');
        view.has_heard_keys = true;
        view.is_told = true;
        view.offered = view.bet.dollars;
        view.is_edited = false;
        if !visit.in_hand() {
            view::ask_after_game(door, visit);
        }
    }
    if visit.in_hand() {
        ask(door, visit, view);
    }
}

fn news(door: &mut Door, visit: &Visit, view: &BoardView, wants_all: bool) {
    let me = &visit.membership.me;
    let hand = visit.hand();
    let score = me.score;
    let event = view.outcome.map(|outcome| outcome.event);
    let is_refused = view.objection.is_some() || event == Some(Event::NoChangeLeft) && !view.is_told;
    if wants_all {
        all_cards(door, &hand.board);
        say!(door, "\nBankroll {$}. Wins in a row: {}.", &score, me.data.game.wins_in_a_row);
        if visit.in_hand() {
            say!(door, "\n{}", change_note(hand.can_change()));
        }
        return say!(door, " Plays left: {,}.", visit.plays_left());
    }
    if is_refused {
        door.put(b'\n');
        view::remark(door, visit, view);
        if view.objection == Some(Objection::TooMuch) {
            say!(door, " Bankroll {$}.", &score);
        }
        return;
    }
    if view.is_told {
        return last_card(door, &hand.board);
    }
    match event {
        None | Some(Event::Dealt) => {
            door.put(b'\n');
            view::remark(door, visit, view);
            say!(door, " Bankroll {$}.", &score);
            all_cards(door, &hand.board);
        }
        Some(Event::Won | Event::Lost) => {
            last_card(door, &hand.board);
            view::remark(door, visit, view);
            say!(door, ". Bankroll {$}.", &score);
        }
        Some(event) => {
            last_card(door, &hand.board);
            if event == Event::Push {
                view::remark(door, visit, view);
            }
        }
    }
    if !visit.in_hand() {
        say!(door, "\nGame over. ");
        view::sum_up(door, visit, view);
    } else if matches!(event, Some(Event::Won | Event::Lost | Event::Push)) {
        note_new_row(door, &hand.board);
    }
}

/// Has the prompt say the bet as it is typed.
fn ask(door: &mut Door, visit: &Visit, view: &mut BoardView) {
    let dollars = view.bet.dollars;
    view.is_edited |= view.bet.is_open() || dollars != view.offered;
    let mut prompt = heapless::Vec::<u8, 80>::new();
    match view.offered {
        offered if (1..=visit.membership.me.score).contains(&offered) => {
            say!(&mut prompt, "Bet, or Enter for {$}:", &offered);
        }
        _ => say!(&mut prompt, "Type a bet:"),
    }
    if view.is_edited && dollars != 0 {
        say!(&mut prompt, " {}", &dollars);
    }
    if view.is_edited && view.objection == Some(Objection::NotWholeDollars) {
        say!(&mut prompt, " digits only");
    }
    if view.is_guessing {
        prompt.put(b' ');
        ask_guess(&mut prompt, visit.hand().likelier_guess());
    }
    door.retype_line(&prompt);
}
