//! A caller at the table.

use super::contest::{Contest, ContestKind, Days, Deal};
use super::rules::{Hand, PLACES, Pair, Variant};
use super::speech::Request;
use super::view::{self, COLUMNS, Gain, OwnFigures, Remark, Scene, Stage, TableView, Touch};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop, cold, say, text};

/// Shows the rules of the ordinary game or of the tournament.
#[inline(never)]
pub fn instructions(door: &mut Door, variant: Variant) -> Result<(), Stop> {
    let file: &[u8] = match variant {
        Variant::Ordinary if door.wants_prose() => b"RULES.TXT",
        Variant::Ordinary => b"RULES.ANS",
        _ => b"TOURNEY.ANS",
    };
    door.read_page(file)
}

/// Where the caller goes from the table. These screens are shown from outside it, so that they can have its memory.
enum Leave {
    Menu,
    Deck,
    Scores,
    Instructions,
    Ranking,
}

/// Plays one game after another, until there are no more or the caller wants the menu. `days` holds for the first.
#[inline(never)]
pub fn games<K: ContestKind>(door: &mut Door, contest: &mut Contest<K>, days: Days) -> Result<(), Stop> {
    let view = &mut TableView::default();
    let mut deal = Some(days);
    loop {
        match cold(|| at_the_table(door, contest, view, deal.take()))? {
            Leave::Menu => return Ok(()),
            Leave::Deck => cold(|| view::deck(door, contest.hand()))?,
            Leave::Scores => contest.membership.show_table(door, K::TITLE)?,
            Leave::Instructions => instructions(door, K::VARIANT)?,
            Leave::Ranking => {
                K::show_ranking(&contest.membership, door)?;
                let next = if contest.has_game() {
                    text!("deals the next. ~PQ~G for the menu.")
                } else {
                    text!("for the menu.")
                };
                say!(door, "~PEnter~G {} ", next);
                if matches!(door.command()?, Key::Char(b'Q') | Key::ViewChanged) {
                    return Ok(());
                }
                deal = Some(Days::UpToToday);
            }
        }
        view.has_backdrop = false;
        view.is_up_to_date = false;
    }
}

/// What a key asks for, once the keys that need no table are dealt with.
pub enum Input {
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
pub fn select(view: &mut TableView, hand: &Hand, input: Input, has_cursor: bool) -> Option<Pair> {
    let place = match (input, view.picked) {
        (Input::Pick(place), _) => place,
        (Input::Move(places), _) => {
            view.cursor = (view.cursor + places) % PLACES;
            view.touch = Some(Touch::Marked(view.cursor));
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
    view.touch = Some(Touch::Picked(place));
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

#[inline(never)]
fn stage<K: ContestKind>(contest: &Contest<K>) -> Stage {
    if contest.in_hand() {
        Stage::InHand
    } else if contest.hand().uses_crowns() {
        Stage::OverWithRanking
    } else if contest.has_game() {
        Stage::OverWithAnother
    } else {
        Stage::OverWithNoMore
    }
}

#[inline(never)]
fn show<K: ContestKind>(door: &mut Door, contest: &Contest<K>, view: &mut TableView, stage: Stage) {
    let me = &contest.membership.me;
    let record = contest.record();
    let own = OwnFigures { games_a_day: contest.games_a_day(), month_score: me.score, best_game: me.data.best_game };
    let scene = Scene {
        hand: &record.hand,
        stage,
        name: &me.name,
        month: contest.membership.calendar.today.month(),
        day: record.day,
        game_number: record.game_number,
        own: Some(own),
    };
    view::table(door, &scene, view);
}

/// Plays until the caller leaves the table. With `deal`, it starts by dealing a game of those days, unless one is in hand.
fn at_the_table<K: ContestKind>(
    door: &mut Door,
    contest: &mut Contest<K>,
    view: &mut TableView,
    mut deal: Option<Days>,
) -> Result<Leave, Stop> {
    loop {
        if let Some(days) = deal.take() {
            if cold(|| contest.deal(days))? == Deal::NoneLeft {
                return Ok(Leave::Menu);
            }
            *view = TableView {
                has_backdrop: view.has_backdrop,
                drawn: view.drawn,
                shown_as: view.shown_as,
                has_heard_keys: view.has_heard_keys,
                ..TableView::default()
            };
        }
        if !contest.record().is_this_months() {
            say!(door, "~7~1~LThe month has ended, and that game with it. Its points went to the old month.\n\n");
            door.pause()?;
            return Ok(Leave::Menu);
        }
        let stage = stage(contest);
        show(door, contest, view, stage);
        let key = door.command()?;
        view.remark = Remark::None;
        match key {
            Key::Char(b'Q') => return Ok(Leave::Menu),
            Key::Char(b'V') => return Ok(Leave::Deck),
            Key::Char(b'T') => view.request = Some(Request::Table),
            Key::Char(b'M') => view.request = Some(Request::Pairs),
            Key::Char(b'S') => return Ok(Leave::Scores),
            Key::Char(b'?') => return Ok(Leave::Instructions),
            Key::Enter | Key::Char(b'P') if stage == Stage::OverWithRanking => return Ok(Leave::Ranking),
            Key::Enter | Key::Char(b'P') if stage != Stage::InHand => deal = Some(Days::UpToToday),
            _ => {
                let input = input_for(key, view.cursor).filter(|_| stage == Stage::InHand);
                let has_first = view.picked.is_some();
                if let Some(pair) = input.and_then(|input| select(view, contest.hand(), input, door.ansi())) {
                    view::echo(door, contest.hand(), pair, has_first);
                    cover(contest, view, pair)?;
                }
            }
        }
    }
}

/// Covers a pair, and saves the move.
#[inline(never)]
fn cover<K: ContestKind>(contest: &mut Contest<K>, view: &mut TableView, pair: Pair) -> Result<(), Stop> {
    let me = &mut contest.membership.me;
    let record = K::games_mut(me);
    let before = record.hand;
    let points = record.hand.cover(pair.0, pair.1).unwrap_or(0);
    let hand = record.hand;
    if hand.cards_left == 0 {
        record.decks_beaten = record.decks_beaten.saturating_add(1);
    }
    let score = me.score.saturating_add(points.into());
    me.score = score;
    K::note_move(me, pair);
    view.is_new_best = hand.any_pair().is_none() && K::member(me).end_game(hand.points.into(), score);
    view.picked = None;
    view.touch = None;
    view.is_up_to_date = false;
    if hand.uses_crowns() {
        view.remark = Remark::Covered(Gain::between(&before, &hand));
    }
    if contest.membership.save()? == Move::Void {
        view.is_new_best = false;
        view.remark = Remark::Overtaken;
    }
    Ok(())
}
