//! The table, as a panel and as plain text.

use super::rules::{DECK_SIZE, Hand, PLACES, Pair};
use super::speech::{self, Request};
use super::verdict::verdict;
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::{Char, Door, Month, Name, Sink, Stop, View, heapless, say, tell, tepid, text};

/// Cards in a row.
pub const COLUMNS: usize = 6;
/// The green cloth that the cards lie on.
const CLOTH_LEFT: u8 = 18;
const CLOTH_TOP: u8 = 1;
const CLOTH_WIDTH: u8 = 61;
const CLOTH_HEIGHT: u8 = 18;
const CLOTH_COLOUR: u8 = 0x20;
/// The white score pad beside it.
const PAD_WIDTH: u8 = 17;
const PAD_COLOUR: u8 = 0x70;
/// What stands on either side of the cursor's letter: `»` and `«`.
const CURSOR_MARKS: [u8; 2] = [0xAF, 0xAE];

/// What the caller is told of their last key.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Remark {
    #[default]
    None,
    NotEleven,
    NoPartner,
    Blocker,
    Overtaken,
    /// A tournament pair has been covered.
    Covered(Gain),
}

/// What a tournament pair has earned.
#[derive(Clone, Copy, PartialEq)]
pub struct Gain {
    pub points: u16,
    /// Crowns won or spent.
    pub crowns: i8,
}

impl Gain {
    pub fn between(before: &Hand, after: &Hand) -> Self {
        Self {
            points: after.points.saturating_sub(before.points),
            crowns: after.crowns.wrapping_sub(before.crowns) as i8,
        }
    }
}

/// What the last key did to a place, for a caller who cannot see it.
#[derive(Clone, Copy)]
pub enum Touch {
    /// The cursor came to it.
    Marked(usize),
    /// It was picked, put back or refused.
    Picked(usize),
}

/// How a game stands, and so what the next key will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    InHand,
    OverWithAnother,
    OverWithNoMore,
    OverWithRanking,
    /// Another player's game is being replayed, and this is their next pair, if they have one.
    Replay(Option<Pair>),
}

/// All that is shown of a game.
pub struct Scene<'a> {
    pub hand: &'a Hand,
    pub stage: Stage,
    pub name: &'a Name,
    pub month: Month,
    /// The day of the month that the game is for.
    pub day: u8,
    pub game_number: u8,
    /// A replay has none.
    pub own: Option<OwnFigures>,
}

/// What the score pad says of the caller, besides their game.
#[derive(Clone, Copy)]
pub struct OwnFigures {
    pub games_a_day: u8,
    pub month_score: i64,
    pub best_game: i64,
}

/// The state of the table on the caller's screen, which is no part of the saved game.
#[derive(Default)]
pub struct TableView {
    pub cursor: usize,
    pub picked: Option<usize>,
    pub remark: Remark,
    /// The game that has just ended was the caller's best.
    pub is_new_best: bool,
    /// The cloth and the labels are on the screen.
    pub has_backdrop: bool,
    /// The cards have been shown as they now lie.
    pub is_up_to_date: bool,
    /// The cards on the screen. A picked one counts as face down, so that it is drawn again.
    pub drawn: [Card; PLACES],
    /// The view that all this is true of.
    pub shown_as: Option<View>,
    /// This game has been shown before.
    pub has_begun: bool,
    pub has_heard_keys: bool,
    pub touch: Option<Touch>,
    pub request: Option<Request>,
}

/// Says what came of the last key, or of the game. Returns whether there was anything to say.
#[inline(never)]
pub fn remark(door: &mut Door, scene: &Scene, view: &TableView) -> bool {
    let hand = scene.hand;
    match (view.remark, scene.stage) {
        (Remark::Overtaken, _) => say!(door, "~JYou have moved on another node. This is the game now."),
        (_, Stage::Replay(next)) => replay_remark(door, scene, view, next),
        (_, Stage::OverWithAnother | Stage::OverWithNoMore | Stage::OverWithRanking) => {
            let record = if view.is_new_best { text!(", your best yet") } else { text!("") };
            say!(door, "~L{,} points{}. ~P{}", hand.points, record, verdict(hand));
            if hand.has_died_for_a_crown() {
                say!(door, "\n~NOne more crown would have kept you going.");
            }
        }
        (Remark::NotEleven, _) => say!(door, "~JThose do not make 11."),
        (Remark::NoPartner, _) => say!(door, "~JThat card has no partner yet."),
        (Remark::Blocker, _) if hand.may_cover_faces() => say!(door, "~JThat face card needs its twin."),
        (Remark::Blocker, _) if hand.uses_crowns() => say!(door, "~JThat takes a crown. A pair at x4 or x5 earns one."),
        (Remark::Blocker, _) => say!(door, "~JFace cards never move."),
        (Remark::Covered(gain), _) => write_gain(door, hand, gain),
        (Remark::None, _) if hand.uses_crowns() && hand.cards_left == DECK_SIZE => {
            say!(door, "~7Take pairs in rising order, A to 5, to multiply points and earn crowns.");
        }
        (Remark::None, _) => return false,
    }
    true
}

fn write_gain(door: &mut Door, hand: &Hand, gain: Gain) {
    match gain.crowns {
        ..0 => say!(door, "~NA crown spent. "),
        0 => say!(door, "~K+{} at x{}. ", gain.points, hand.ladder_steps),
        1.. => say!(door, "~K+{} at x{}, ~Land a crown! ", gain.points, hand.ladder_steps),
    }
}

/// Says what the last pair of a replay earned, and which comes next.
#[inline(never)]
fn replay_remark(door: &mut Door, scene: &Scene, view: &TableView, next: Option<Pair>) {
    let hand = scene.hand;
    let Some((first, second)) = next else {
        let ending = if hand.cards_left == 0 { text!("used up the deck") } else { text!("ran out of pairs") };
        return say!(door, "~P{} ~L{}, with {,} points.", scene.name, ending, hand.points);
    };
    if let Remark::Covered(gain) = view.remark {
        write_gain(door, hand, gain);
    }
    say!(door, "~7Next is ~P{}~7 and ~P{}~7: ", letter(first), letter(second));
    write_card(door, hand.card(first));
    door.put(b' ');
    write_card(door, hand.card(second));
}

fn write_keys(door: &mut Door, stage: Stage) {
    let keys = match stage {
        Stage::Replay(Some(_)) if door.wants_prose() => return say!(door, "Enter: next move. B: back. Q: results."),
        Stage::Replay(None) if door.wants_prose() => return say!(door, "Enter: results. B: back one."),
        Stage::InHand if door.ansi() => text!("~GPick two that make 11: ~PA~G-~PL~G, or ~Parrows~G and ~PEnter~G. "),
        Stage::InHand => text!("Type two letters whose cards make 11. "),
        Stage::OverWithAnother => text!("~GGame over. ~PEnter~G deals the next. "),
        Stage::OverWithNoMore => text!("~GGame over. ~PEnter~G for the menu. "),
        Stage::OverWithRanking => text!("~GGame over. ~PEnter~G for this deal's ranking. "),
        Stage::Replay(Some(_)) => return say!(door, "~GA replay. ~PEnter~G next move  ~PB~G back one  ~PQ~G results"),
        Stage::Replay(None) => return say!(door, "~GThe replay is over. ~PB~G back one  ~PEnter~G results"),
    };
    if door.wants_prose() {
        return say!(door, "{}\nV deck, S scores, ? help, Q menu", keys);
    }
    say!(door, "{}~PV~G deck ~PS~G scores ~P?~G help ~PQ~G menu", keys);
}

pub fn letter(place: usize) -> Char {
    Char(b'A' + place as u8)
}

/// The top left corner of a place.
fn corner(place: usize) -> (u8, u8) {
    (CLOTH_LEFT + 1 + (place % COLUMNS) as u8 * 10, CLOTH_TOP + 1 + (place / COLUMNS) as u8 * 8)
}

/// Shows the game. A call seldom changes its view, so each is an overlay that is loaded once.
pub fn table(door: &mut Door, scene: &Scene, view: &mut TableView) {
    if view.shown_as != Some(door.view()) {
        view.shown_as = Some(door.view());
        view.has_begun = false;
        view.has_backdrop = false;
        view.is_up_to_date = false;
    }
    if door.ansi() {
        tepid(|| panel(door, scene, view));
    } else if door.is_speech() {
        tepid(|| speech::table(door, scene, view));
    } else {
        tepid(|| plain(door, scene, view));
    }
    view.touch = None;
    view.request = None;
    view.has_begun = true;
    view.has_backdrop = true;
    view.is_up_to_date = true;
}

/// Draws what never changes: the cloth, and the score pad's labels.
#[inline(never)]
fn draw_backdrop(door: &mut Door, scene: &Scene) {
    say!(door, "~7~1{@1,1}~LC O V E R   ~J1 1\n~7{-16}", scene.name);
    (0..CLOTH_HEIGHT).for_each(|row| door.fill(CLOTH_LEFT, CLOTH_TOP + row, CLOTH_WIDTH, b' ', CLOTH_COLOUR));
    (4..11).for_each(|row| door.fill(0, row, PAD_WIDTH, b' ', PAD_COLOUR));
    door.fill(0, 3, PAD_WIDTH, 0xDC, 0x04);
    door.fill(0, 11, PAD_WIDTH, 0xDF, 0x07);
    say!(door, "{@1,4}~h~EGame\nDate\n───────────────\nPoints\nDeck\n");
    tell(door, if scene.own.is_some() { text!("Month\nBest") } else { text!("\n~BThe best game") });
}

/// Fills in the score pad.
#[inline(never)]
fn write_pad(door: &mut Door, scene: &Scene) {
    say!(door, "{@10,4}~7~h~A");
    match scene.own {
        Some(own) => say!(door, "{} of {}", scene.game_number, own.games_a_day),
        None => say!(door, "{6}", scene.game_number),
    }
    say!(door, "\n{-3} {2}{@8,7}{,8}\n{8}", scene.month.name(), scene.day, scene.hand.points, scene.hand.cards_left);
    if let Some(own) = scene.own {
        say!(door, "\n{,8}\n{,8}", own.month_score, own.best_game);
    }
    say!(door, "~7");
}

/// Draws the cards that have changed, and a band across the picked one. That one is first, as the cursor is on it.
#[inline(never)]
fn draw_cards(door: &mut Door, scene: &Scene, view: &mut TableView) {
    let hand = scene.hand;
    let first = view.drawn.iter().position(|&card| card == Card::HIDDEN).unwrap_or(0);
    for place in (first..first + PLACES).map(|place| place % PLACES) {
        let card = hand.card(place);
        let (x, y) = corner(place);
        let partner = match scene.stage {
            Stage::Replay(Some((first, second))) if place == first => Some(second),
            Stage::Replay(Some((first, second))) if place == second => Some(first),
            _ if view.picked == Some(place) => hand.partner(place),
            _ => None,
        };
        let drawn = core::mem::replace(&mut view.drawn[place], if partner.is_some() { Card::HIDDEN } else { card });
        if view.has_backdrop && drawn == card && partner.is_none() {
            continue;
        }
        card.draw(door, x, y);
        if let Some(partner) = partner {
            door.at(x, y + 1);
            say!(door, "~e~L {-2} +{3} ", card.index(), hand.card(partner).index());
        }
        if view.has_backdrop {
            door.send();
        }
    }
}

#[inline(never)]
fn panel(door: &mut Door, scene: &Scene, view: &mut TableView) {
    let hand = scene.hand;
    if !view.has_backdrop {
        draw_backdrop(door, scene);
    }
    draw_cards(door, scene, view);
    if !view.is_up_to_date {
        write_pad(door, scene);
        if view.has_backdrop {
            door.send();
        }
        if hand.is_tournament() {
            ladder(door, hand);
        }
        say!(door, "{@1,22}~7~2");
        write_keys(door, scene.stage);
    }
    if hand.uses_crowns() {
        say!(door, "{@1,21}~7~2");
    }
    say!(door, "{@1,20}~7~2");
    remark(door, scene, view);
    say!(door, "~c~P");
    for place in 0..PLACES {
        let (x, y) = corner(place);
        let [left, right] = if place == view.cursor && scene.stage == Stage::InHand { CURSOR_MARKS } else { [b' '; 2] };
        door.at(x + 3, y + 7);
        [left, letter(place).0, right].iter().for_each(|&byte| door.put(byte));
    }
    let (x, y) = corner(view.picked.unwrap_or(view.cursor));
    if view.picked.is_some() { door.at(x, y + 1) } else { door.at(x + 4, y + 7) }
}

/// The tournament's ladder, the next two cards and the crowns.
#[inline(never)]
fn ladder(door: &mut Door, hand: &Hand) {
    say!(door, "{@1,13}~GLadder       ~Lx{}\n", hand.next_multiplier());
    for rank in 1..6u8 {
        let ink = if rank > hand.ladder_rank || hand.next_multiplier() == 1 { text!("~K") } else { text!("~I") };
        say!(door, "{}{}  ", ink, Char(if rank == 1 { b'A' } else { b'0' + rank }));
    }
    say!(door, "\n\n~GNext   ");
    next_cards(door, hand);
    if hand.uses_crowns() {
        say!(door, "\n\n~GCrowns{}{9}", if hand.crowns == 0 { text!("~J") } else { text!("~L") }, hand.crowns);
    }
}

fn next_cards(door: &mut Door, hand: &Hand) {
    for card in [hand.coming(0), hand.coming(1)] {
        say!(door, "~7 ");
        write_card(door, card);
    }
}

#[inline(never)]
fn write_card(door: &mut Door, card: Card) {
    tell(door, if card.is_red() { text!("~h~B") } else { text!("~h~A") });
    card.write(door);
    say!(door, "~7");
}

/// Starts a page of text with whose game it is, and for which day.
pub fn write_heading(door: &mut Door, scene: &Scene) {
    match scene.own {
        Some(own) => say!(door, "~1Game {} of {}", scene.game_number, own.games_a_day),
        None => say!(door, "~1{}, deal {}", scene.name, scene.game_number),
    }
    say!(door, " for {} {}.", scene.month.name(), scene.day);
}

/// How many cards a line of text has room for, in rows of equal length.
fn cards_in_a_line(door: &Door) -> usize {
    const CARD_WIDTH: usize = 8;
    [COLUMNS, 4, 3].into_iter().find(|cards| cards * CARD_WIDTH <= door.columns().into()).unwrap_or(2)
}

#[inline(never)]
fn plain(door: &mut Door, scene: &Scene, view: &TableView) {
    let hand = scene.hand;
    if !view.is_up_to_date {
        let gap = if door.wants_prose() { text!("\n") } else { text!("  ") };
        let in_a_line = cards_in_a_line(door);
        write_heading(door, scene);
        say!(door, "{}Points {}  Deck {}", gap, hand.points, hand.cards_left);
        if let Some(own) = scene.own {
            say!(door, "  Month {,}", own.month_score);
        }
        for (place, card) in hand.table.iter().enumerate() {
            say!(door, "{}  {}:", if place % in_a_line == 0 { text!("\n") } else { text!(" ") }, letter(place));
            card.write(door);
        }
        if hand.is_tournament() {
            match hand.next_multiplier() {
                1 => say!(door, "\nAny pair starts the ladder at x1."),
                multiplier => say!(door, "\nA low card over {} pays x{}.", hand.ladder_rank, multiplier),
            }
            say!(door, "{}Next:", if door.wants_prose() { gap } else { text!(" ") });
            next_cards(door, hand);
        }
        if hand.uses_crowns() {
            say!(door, "  Crowns {}", hand.crowns);
        }
    }
    if !view.is_up_to_date || view.remark != Remark::None {
        door.put(b'\n');
        if remark(door, scene, view) {
            door.put(b'\n');
        }
        if !view.has_backdrop || !matches!(scene.stage, Stage::InHand | Stage::Replay(Some(_))) {
            write_keys(door, scene.stage);
            door.put(b'\n');
        }
    }
    prompt(door, view.picked, None);
}

/// Leaves a caller without ANSI with a record of the pair that they have picked.
pub fn echo(door: &mut Door, hand: &Hand, pair: Pair, is_first_shown: bool) {
    match door.view() {
        View::Ansi => {}
        View::Plain => prompt(door, Some(pair.0), Some(pair.1)),
        View::Speech => speech::echo(door, hand, pair, is_first_shown),
    }
}

/// Has a teletype's prompt show the places that have been picked.
#[inline(never)]
fn prompt(door: &mut Door, first: Option<usize>, second: Option<usize>) {
    let mut prompt = heapless::Vec::<u8, 80>::new();
    say!(&mut prompt, "> ");
    first.into_iter().for_each(|place| say!(&mut prompt, "{} and ", letter(place)));
    second.into_iter().for_each(|place| prompt.put(letter(place).0));
    door.retype_line(&prompt);
}

/// Shows the deck: how many of each rank are in it, and once an ordinary game is over, in what order. That
/// of a tournament deal would help those who have yet to play it.
pub fn deck(door: &mut Door, hand: &Hand) -> Result<(), Stop> {
    say!(door, "~7~1~LThe deck~7 has {} cards.\n\n", hand.cards_left);
    if !door.wants_prose() {
        say!(door, "~GRank    A  2  3  4  5  6  7  8  9 10  J  Q  K\nLeft  ~P");
    }
    for rank in 1..14 {
        let like = || (0..hand.cards_left).map(|before| hand.coming(before)).filter(|card| card.rank() == rank);
        let count = like().count() as u8;
        match like().next() {
            _ if !door.wants_prose() => say!(door, "{3}", count),
            Some(card) if count == 1 => say!(door, "1 {}\n", card.rank_name()),
            Some(_) if rank == 6 => say!(door, "{} sixes\n", count),
            Some(card) => say!(door, "{} {}s\n", count, card.rank_name()),
            None => {}
        }
    }
    if hand.any_pair().is_none() && hand.cards_left != 0 && !hand.is_tournament() {
        say!(door, "\n\n~7They would have come in this order:");
        let in_a_line = (door.columns() / 5).min(14);
        for before in 0..hand.cards_left {
            let card = hand.coming(before);
            if door.is_speech() {
                door.put(b' ');
                card.name(door);
                door.put(if before + 1 == hand.cards_left { b'.' } else { b',' });
            } else {
                tell(door, if before % in_a_line == 0 { text!("\n\n") } else { text!("  ") });
                write_card(door, card);
            }
        }
    }
    say!(door, "\n\n");
    door.pause()
}
