//! The table, for a caller who hears it. All twelve cards are said at the deal, and after that only what changes.

use super::rules::{DECK_BONUS, Hand, PLACES, Pair};
use super::view::{self, Gain, Remark, Scene, Stage, TableView, Touch, letter};
use doorjamb::prelude::{Door, Sink, say, tell, text};

/// What a listener can ask to be told.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Table,
    Pairs,
    /// A replay's last move is to be taken back.
    Back,
}

/// Says what has happened since the last key, and asks for the next.
#[inline(never)]
pub fn table(door: &mut Door, scene: &Scene, view: &mut TableView) {
    let hand = scene.hand;
    match (view.request, view.touch) {
        _ if !view.has_begun => opening(door, scene, view),
        (Some(Request::Table), _) => {
            cards(door, hand);
            figures(door, hand);
        }
        (Some(Request::Pairs), _) => pairs(door, hand),
        (Some(Request::Back), _) => {
            say!(door, "\nBack one move. ");
            changes(door, hand, view);
            figures(door, hand);
        }
        (None, Some(Touch::Picked(place))) if view.picked == Some(place) => {
            card_in(door, hand, place);
            return say!(door, ", and ");
        }
        (None, Some(Touch::Picked(_))) if view.remark == Remark::None => say!(door, "\nPut back.\n"),
        (None, Some(Touch::Picked(place) | Touch::Marked(place))) => {
            card_in(door, hand, place);
            say!(door, ". ");
            if view.remark != Remark::None {
                view::remark(door, scene, view);
            }
        }
        (None, None) if view.drawn != hand.table || view.remark == Remark::Overtaken => news(door, scene, view),
        // The caller is back from another page.
        (None, None) if !view.has_backdrop => {}
        (None, None) => return,
    }
    view.drawn = hand.table;
    ask(door, scene, view);
}

/// Such as "A: nine of spades".
#[inline(never)]
fn card_in(door: &mut Door, hand: &Hand, place: usize) {
    say!(door, "{}: ", letter(place));
    hand.card(place).name(door);
}

/// Says the cards of a pair as it is picked, but for a first that has been said.
#[inline(never)]
pub fn echo(door: &mut Door, hand: &Hand, (first, second): Pair, is_first_said: bool) {
    if !is_first_said {
        card_in(door, hand, first);
        say!(door, ", and ");
    }
    card_in(door, hand, second);
    door.put(b'.');
}

#[inline(never)]
fn cards(door: &mut Door, hand: &Hand) {
    for place in 0..PLACES {
        door.put(b'\n');
        card_in(door, hand, place);
        door.put(b'.');
    }
}

fn opening(door: &mut Door, scene: &Scene, view: &mut TableView) {
    view::write_heading(door, scene);
    if scene.hand.is_tournament() {
        say!(door, " Tournament.");
    }
    match scene.stage {
        _ if view.has_heard_keys => {}
        Stage::Replay(_) => say!(door, "\nA replay. Enter, next move. B, back one. Q, results."),
        _ => {
            say!(door, "\nType the letters of two cards that make 11. Enter takes the first pair.");
            say!(door, "\nT, table. M, matching pairs. V, deck. S, scores. Question mark, help. Q, menu.");
        }
    }
    view.has_heard_keys = true;
    cards(door, scene.hand);
    figures(door, scene.hand);
    outlook(door, scene, view);
}

/// Says all that the score pad and the ladder show.
fn figures(door: &mut Door, hand: &Hand) {
    say!(door, "\n{,} points, and {} cards in the deck.", hand.points, hand.cards_left);
    if hand.uses_crowns() {
        crowns(door, hand);
    }
    ladder(door, hand);
}

fn crowns(door: &mut Door, hand: &Hand) {
    say!(door, " {} {}.", hand.crowns, if hand.crowns == 1 { text!("crown") } else { text!("crowns") });
}

#[inline(never)]
fn ladder(door: &mut Door, hand: &Hand) {
    if !hand.is_tournament() || hand.any_pair().is_none() {
        return;
    }
    match hand.next_multiplier() {
        1 => say!(door, "\nAny pair starts the ladder."),
        multiplier => say!(door, "\nA low card over {} pays times {}.", hand.ladder_rank, multiplier),
    }
    say!(door, "\nNext in the deck: ");
    hand.coming(0).name(door);
    say!(door, ", then ");
    hand.coming(1).name(door);
    door.put(b'.');
}

fn changes(door: &mut Door, hand: &Hand, view: &TableView) {
    for place in (0..PLACES).filter(|&place| view.drawn[place] != hand.card(place)) {
        say!(door, "{} is now ", letter(place));
        hand.card(place).name(door);
        say!(door, ". ");
    }
}

/// Says the cards that have changed, and then what that has earned.
fn news(door: &mut Door, scene: &Scene, view: &TableView) {
    let hand = scene.hand;
    door.put(b'\n');
    if view.remark == Remark::Overtaken {
        view::remark(door, scene, view);
        cards(door, hand);
        return figures(door, hand);
    }
    changes(door, hand, view);
    door.put(b'\n');
    if let Remark::Covered(gain) = view.remark {
        earnings(door, hand, gain);
    }
    if hand.any_pair().is_some() {
        say!(door, "Total {,}.", hand.points);
    }
    ladder(door, hand);
    outlook(door, scene, view);
}

fn earnings(door: &mut Door, hand: &Hand, gain: Gain) {
    if gain.crowns < 0 {
        say!(door, "A crown spent, which leaves {}. ", hand.crowns);
        return;
    }
    // The end of the game tells of the bonus.
    say!(door, "Plus {}", if hand.cards_left == 0 { gain.points.saturating_sub(DECK_BONUS) } else { gain.points });
    if hand.ladder_steps > 1 {
        say!(door, ", at times {}", hand.ladder_steps);
    }
    if gain.crowns > 0 {
        say!(door, ", and a crown! You have {}", hand.crowns);
    }
    say!(door, ". ");
}

/// Sums up a game that is over.
fn outlook(door: &mut Door, scene: &Scene, view: &TableView) {
    if !matches!(scene.stage, Stage::InHand | Stage::Replay(Some(_))) {
        say!(door, "\nGame over. ");
        view::remark(door, scene, view);
    }
}

/// Lists the pairs that can be covered, a line each.
fn pairs(door: &mut Door, hand: &Hand) {
    for first in 0..PLACES {
        for second in (first + 1..PLACES).filter(|&second| hand.is_pair(first, second)) {
            door.put(b'\n');
            echo(door, hand, (first, second), false);
        }
    }
}

fn ask(door: &mut Door, scene: &Scene, view: &TableView) {
    let question = match scene.stage {
        Stage::InHand => text!("\nPair? "),
        Stage::OverWithAnother => text!("\nEnter deals the next, or Q for the menu: "),
        Stage::OverWithNoMore => text!("\nEnter for the menu: "),
        Stage::OverWithRanking => text!("\nEnter for this deal's ranking, or Q for the menu: "),
        Stage::Replay(Some(_)) => text!("\nThe next move is "),
        Stage::Replay(None) => text!("\nEnter for the results, or B to go back: "),
    };
    tell(door, question);
    if let Stage::Replay(Some(pair)) = scene.stage {
        echo(door, scene.hand, pair, false);
        door.put(b' ');
    } else if let Some(place) = view.picked {
        card_in(door, scene.hand, place);
        say!(door, ", and ");
    }
}
