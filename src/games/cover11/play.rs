//! A caller at the table.

use super::menu::Contest;
use super::rules::{Hand, PLACES};
use super::view::{self, COLUMNS, Remark, Seat};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Door, Key, Stop, say};

/// Shows the rules of the ordinary game or of the tournament.
#[inline(never)]
pub fn instructions(door: &mut Door, tournament: bool) -> Result<(), Stop> {
    door.read_page(if tournament { b"TOURNEY.ANS" } else { b"RULES.ANS" })
}

/// Plays one game after another, until there are no more or the caller wants the menu.
pub fn games(door: &mut Door, contest: &mut Contest, mut ahead: bool) -> Result<(), Stop> {
    let mut seat = Seat::default();
    while contest.deal(core::mem::take(&mut ahead))? && game(door, contest, &mut seat)? {}
    Ok(())
}

/// What a key asks for, once the keys that need no table are dealt with.
enum Wish {
    /// To pick or put back the card in this place.
    Pick(usize),
    /// To move the cursor this many places on.
    Move(usize),
    /// Enter: whatever comes next.
    Obvious,
    PutBack,
}

fn wish(key: Key, cursor: usize) -> Option<Wish> {
    Some(match key {
        Key::Char(letter @ b'A'..=b'L') => Wish::Pick(usize::from(letter - b'A')),
        Key::Char(b' ' | b'5') => Wish::Pick(cursor),
        Key::Left | Key::Char(b'4') => Wish::Move(PLACES - 1),
        Key::Right | Key::Char(b'6') => Wish::Move(1),
        Key::Up | Key::Down | Key::Char(b'8' | b'2') => Wish::Move(COLUMNS),
        Key::Char(b'7' | b'1') => Wish::Move(COLUMNS - 1),
        Key::Char(b'9' | b'3') => Wish::Move(COLUMNS + 1),
        Key::Enter => Wish::Obvious,
        Key::Backspace | Key::Escape => Wish::PutBack,
        _ => return None,
    })
}

/// Moves the caller's hand, and gives the pair that they have picked, if they have.
#[inline(never)]
fn reach(seat: &mut Seat, hand: &Hand, wish: Wish, has_cursor: bool) -> Option<(usize, usize)> {
    let place = match (wish, seat.picked) {
        (Wish::Pick(place), _) => place,
        (Wish::Move(places), _) => {
            seat.cursor = (seat.cursor + places) % PLACES;
            return None;
        }
        (Wish::PutBack, _) => seat.picked?,
        (Wish::Obvious, None) if has_cursor => seat.cursor,
        (Wish::Obvious, None) => return hand.any_pair(),
        (Wish::Obvious, Some(first)) if has_cursor && first != seat.cursor && hand.is_pair(first, seat.cursor) => {
            seat.cursor
        }
        (Wish::Obvious, Some(first)) => hand.partner(first)?,
    };
    match seat.picked.take() {
        Some(first) if first == place => {}
        Some(first) if hand.is_pair(first, place) => return Some((first, place)),
        Some(_) => seat.remark = Remark::NotEleven,
        None if hand.partner(place).is_some() => seat.picked = Some(place),
        None => {
            seat.remark = if hand.card(place).is_face() { Remark::Blocker } else { Remark::NoPartner };
            // So that Enter alone plays a whole game.
            if place == seat.cursor {
                seat.cursor = hand.any_pair()?.0;
            }
        }
    }
    None
}

/// Plays the game in hand, and says whether the caller wants another.
#[inline(never)]
fn game(door: &mut Door, contest: &mut Contest, seat: &mut Seat) -> Result<bool, Stop> {
    *seat = Seat { laid: seat.laid, drawn: seat.drawn, ..Seat::default() };
    loop {
        if !contest.membership.me.data.game.is_this_months() {
            say!(door, "~7~1~LThe month has ended, and that game with it. Its points went to the old month.\n\n");
            door.pause()?;
            return Ok(false);
        }
        view::table(door, contest, seat);
        let key = door.command()?;
        seat.remark = Remark::None;
        match key {
            Key::Char(b'Q') => return Ok(false),
            Key::Char(b'V') => view::deck(door, contest.hand())?,
            Key::Char(b'S') => contest.membership.show_table(door, contest.title())?,
            Key::Char(b'?') => instructions(door, contest.tournament)?,
            Key::Enter | Key::Char(b'P') if !contest.in_hand() => return Ok(true),
            _ => {
                let wish = wish(key, seat.cursor).filter(|_| contest.in_hand());
                if let Some(pair) = wish.and_then(|wish| reach(seat, contest.hand(), wish, door.ansi())) {
                    view::prompt(door, Some(pair.0), Some(pair.1));
                    cover(contest, seat, pair)?;
                }
                continue;
            }
        }
        (seat.laid, seat.told) = (false, false);
    }
}

#[inline(never)]
fn cover(contest: &mut Contest, seat: &mut Seat, (first, second): (usize, usize)) -> Result<(), Stop> {
    let me = &mut contest.membership.me;
    let cover = &mut me.data.game;
    me.score += i64::from(cover.hand.cover(first, second).unwrap_or(0));
    cover.decks = cover.decks.saturating_add((cover.hand.left == 0).into());
    let hand = cover.hand;
    let record = hand.any_pair().is_none() && me.data.end_game(hand.points.into(), me.score);
    let saved = contest.membership.save()? == Move::Saved;
    (seat.picked, seat.told, seat.record) = (None, false, saved && record);
    if !saved {
        seat.remark = Remark::Overtaken;
    }
    Ok(())
}
