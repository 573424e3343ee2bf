//! A caller at the table.

use super::contest::{Contest, Days, Deal};
use super::rules::{Hand, PLACES, Pair, Variant};
use super::view::{self, COLUMNS, Remark, TableView};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop, say};

/// Shows the rules of the ordinary game or of the tournament.
#[inline(never)]
pub fn instructions(door: &mut Door, variant: Variant) -> Result<(), Stop> {
    door.read_page(match variant {
        Variant::Ordinary => b"RULES.ANS",
        Variant::Tournament => b"TOURNEY.ANS",
    })
}

/// Where the caller goes from a game.
#[derive(PartialEq)]
enum Next {
    AnotherGame,
    Menu,
}

/// Plays one game after another, until there are no more or the caller wants the menu. `days` holds for the first.
pub fn games(door: &mut Door, contest: &mut Contest, mut days: Days) -> Result<(), Stop> {
    let mut view = TableView::default();
    while contest.deal(days)? == Deal::Ready && play_game(door, contest, &mut view)? == Next::AnotherGame {
        days = Days::UpToToday;
    }
    Ok(())
}

/// What a key asks for, once the keys that need no table are dealt with.
enum Input {
    /// To pick or put back the card in this place.
    Pick(usize),
    /// To move the cursor this many places on.
    Move(usize),
    /// Enter: whatever comes next.
    Default,
    PutBack,
}

fn input_for(key: Key, cursor: usize) -> Option<Input> {
    Some(match key {
        Key::Char(letter @ b'A'..=b'L') => Input::Pick(usize::from(letter - b'A')),
        Key::Char(b' ' | b'5') => Input::Pick(cursor),
        Key::Left | Key::Char(b'4') => Input::Move(PLACES - 1),
        Key::Right | Key::Char(b'6') => Input::Move(1),
        Key::Up | Key::Down | Key::Char(b'8' | b'2') => Input::Move(COLUMNS),
        Key::Char(b'7' | b'1') => Input::Move(COLUMNS - 1),
        Key::Char(b'9' | b'3') => Input::Move(COLUMNS + 1),
        Key::Enter => Input::Default,
        Key::Backspace | Key::Escape => Input::PutBack,
        _ => return None,
    })
}

/// Moves the cursor or picks a card, and gives the pair if that was its second.
#[inline(never)]
fn select(view: &mut TableView, hand: &Hand, input: Input, has_cursor: bool) -> Option<Pair> {
    let place = match (input, view.picked) {
        (Input::Pick(place), _) => place,
        (Input::Move(places), _) => {
            view.cursor = (view.cursor + places) % PLACES;
            return None;
        }
        (Input::PutBack, _) => view.picked?,
        (Input::Default, None) if has_cursor => view.cursor,
        (Input::Default, None) => return hand.any_pair(),
        (Input::Default, Some(first)) if has_cursor && first != view.cursor && hand.is_pair(first, view.cursor) => {
            view.cursor
        }
        (Input::Default, Some(first)) => hand.partner(first)?,
    };
    match view.picked.take() {
        Some(first) if first == place => {}
        Some(first) if hand.is_pair(first, place) => return Some((first, place)),
        Some(_) => view.remark = Remark::NotEleven,
        None if hand.partner(place).is_some() => view.picked = Some(place),
        None => {
            view.remark = if hand.card(place).is_face() { Remark::Blocker } else { Remark::NoPartner };
            // So that Enter alone plays a whole game.
            if place == view.cursor {
                view.cursor = hand.any_pair()?.0;
            }
        }
    }
    None
}

/// Plays the game in hand.
#[inline(never)]
fn play_game(door: &mut Door, contest: &mut Contest, view: &mut TableView) -> Result<Next, Stop> {
    *view = TableView { has_backdrop: view.has_backdrop, drawn: view.drawn, ..TableView::default() };
    loop {
        if !contest.record().is_this_months() {
            say!(door, "~7~1~LThe month has ended, and that game with it. Its points went to the old month.\n\n");
            door.pause()?;
            return Ok(Next::Menu);
        }
        view::table(door, contest, view);
        let key = door.command()?;
        view.remark = Remark::None;
        match key {
            Key::Char(b'Q') => return Ok(Next::Menu),
            Key::Char(b'V') => view::deck(door, contest.hand())?,
            Key::Char(b'S') => contest.membership.show_table(door, contest.title())?,
            Key::Char(b'?') => instructions(door, contest.variant)?,
            Key::Enter | Key::Char(b'P') if !contest.in_hand() => return Ok(Next::AnotherGame),
            _ => {
                let input = input_for(key, view.cursor).filter(|_| contest.in_hand());
                if let Some(pair) = input.and_then(|input| select(view, contest.hand(), input, door.ansi())) {
                    view::prompt(door, Some(pair.0), Some(pair.1));
                    cover(contest, view, pair)?;
                }
                continue;
            }
        }
        view.has_backdrop = false;
        view.is_up_to_date = false;
    }
}

/// Covers a pair, and saves the move.
#[inline(never)]
fn cover(contest: &mut Contest, view: &mut TableView, (first, second): Pair) -> Result<(), Stop> {
    let me = &mut contest.membership.me;
    let record = &mut me.data.game;
    let points = record.hand.cover(first, second).unwrap_or(0);
    me.score = me.score.saturating_add(points.into());
    if record.hand.cards_left == 0 {
        record.decks_beaten = record.decks_beaten.saturating_add(1);
    }
    let hand = record.hand;
    view.is_new_best = hand.any_pair().is_none() && me.data.end_game(hand.points.into(), me.score);
    view.picked = None;
    view.is_up_to_date = false;
    if contest.membership.save()? == Move::Void {
        view.is_new_best = false;
        view.remark = Remark::Overtaken;
    }
    Ok(())
}
