//! The table, as a panel and as plain text.

use super::contest::Contest;
use super::rules::{DECK_SIZE, Hand, PLACES};
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::{Char, Door, Far, Sink, Stop, Text, far, heapless, say, tell, text};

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
const VERDICTS_IN_A_BAND: usize = 8;

/// What the caller is told of their last key.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Remark {
    #[default]
    None,
    NotEleven,
    NoPartner,
    Blocker,
    Overtaken,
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
}

/// Last words on a game, from the shortest games to the longest, eight of each.
const VERDICTS: Far<[Text; 32]> = far!(
    [Text; 32] = [
        text!("The deck barely noticed you."),
        text!("Over before the modem warmed up."),
        text!("The royal family came early and took all the chairs."),
        text!("Some deals are a journey. That was a doorstep."),
        text!("Nobody saw that. Except the sysop."),
        text!("At least it was easy on the phone bill."),
        text!("The shuffler has been spoken to."),
        text!("Short, and nobody could call it sweet."),
        text!("A decent start, with no middle."),
        text!("It was going well until it went."),
        text!("The jacks are pretending not to laugh."),
        text!("Honest work, modestly paid."),
        text!("Every card you needed sends its regards."),
        text!("A game to mention only if asked."),
        text!("The table has set, like cement."),
        text!("So many numbers, and none of them speaking."),
        text!("That one had the kings worried."),
        text!("A good long run, and a wall at the end of it."),
        text!("Better than most, and you may say so."),
        text!("The queens concede that you have some talent."),
        text!("The deck is noticeably thinner, and sulking."),
        text!("That will look well in the bulletin."),
        text!("Past halfway. The view was lovely."),
        text!("You may have a biscuit."),
        text!("You could see the bottom of the deck from there."),
        text!("So close that the bonus had its coat on."),
        text!("That one will keep you awake tonight."),
        text!("The face cards held on by their moustaches."),
        text!("A splendid game, with one small flaw at the end."),
        text!("The deck is breathing hard."),
        text!("Tell this one to the grandchildren, and round it up."),
        text!("Another inch of luck would have done it."),
    ]
);

fn verdict(hand: &Hand) -> Text {
    let pairs = DECK_SIZE.saturating_sub(hand.cards_left) / 2;
    let band = [6, 10, 15].iter().filter(|&&least| pairs >= least).count();
    let pick = hand.table.iter().fold(0, |sum, card| sum + usize::from(card.rank() + card.suit())) % VERDICTS_IN_A_BAND;
    let beaten = text!("You used up the deck! That is 200 more.");
    VERDICTS.get(band * VERDICTS_IN_A_BAND + pick).filter(|_| hand.cards_left != 0).unwrap_or(beaten)
}

/// Says what came of the last key, or of the game. Returns whether there was anything to say.
#[inline(never)]
fn remark(door: &mut Door, contest: &Contest, view: &TableView) -> bool {
    let hand = contest.hand();
    match view.remark {
        Remark::Overtaken => say!(door, "~JYou have moved on another node. This is the game now."),
        _ if !contest.in_hand() => {
            let record = if view.is_new_best { text!(", your best yet") } else { text!("") };
            say!(door, "~L{} points{}. ~P{}", hand.points, record, verdict(hand));
        }
        Remark::NotEleven => say!(door, "~JThose do not make 11."),
        Remark::NoPartner => say!(door, "~JThat card has no partner yet."),
        Remark::Blocker if hand.is_tournament() => say!(door, "~JThat face card needs its twin."),
        Remark::Blocker => say!(door, "~JFace cards never move."),
        Remark::None => return false,
    }
    true
}

fn keys(contest: &Contest) -> Text {
    match (contest.in_hand(), contest.has_game()) {
        (true, _) => text!("~GPick two that make 11: ~PA~G-~PL~G, or ~Parrows~G and ~PEnter~G. "),
        (false, true) => text!("~GGame over. ~PEnter~G deals the next. "),
        (false, false) => text!("~GGame over. ~PEnter~G for the menu. "),
    }
}

const OTHER_KEYS: Text = text!("~PV~G deck ~PS~G scores ~P?~G help ~PQ~G menu");

fn letter(place: usize) -> Char {
    Char(b'A' + place as u8)
}

/// The top left corner of a place.
fn corner(place: usize) -> (u8, u8) {
    (CLOTH_LEFT + 1 + (place % COLUMNS) as u8 * 10, CLOTH_TOP + 1 + (place / COLUMNS) as u8 * 8)
}

/// Shows the game.
pub fn table(door: &mut Door, contest: &Contest, view: &mut TableView) {
    if door.ansi() {
        panel(door, contest, view)
    } else {
        plain(door, contest, view)
    }
    view.has_backdrop = true;
    view.is_up_to_date = true;
}

/// Draws what never changes: the cloth, and the score pad's labels.
#[inline(never)]
fn draw_backdrop(door: &mut Door, contest: &Contest) {
    say!(door, "~7~1{@1,1}~LC O V E R   ~J1 1\n~7{-16}", &contest.membership.me.name);
    (0..CLOTH_HEIGHT).for_each(|row| door.fill(CLOTH_LEFT, CLOTH_TOP + row, CLOTH_WIDTH, b' ', CLOTH_COLOUR));
    (4..11).for_each(|row| door.fill(0, row, PAD_WIDTH, b' ', PAD_COLOUR));
    door.fill(0, 3, PAD_WIDTH, 0xDC, 0x04);
    door.fill(0, 11, PAD_WIDTH, 0xDF, 0x07);
    say!(door, "{@1,4}~h~EGame\nDate\n───────────────\nPoints\nDeck\nMonth\nBest");
}

/// Draws the cards that have changed, and a band across the picked one. That one is first, as the cursor is on it.
#[inline(never)]
fn draw_cards(door: &mut Door, hand: &Hand, view: &mut TableView) {
    let first = view.drawn.iter().position(|&card| card == Card::HIDDEN).unwrap_or(0);
    for place in (first..first + PLACES).map(|place| place % PLACES) {
        let card = hand.card(place);
        let (x, y) = corner(place);
        let picked = view.picked == Some(place);
        let drawn = core::mem::replace(&mut view.drawn[place], if picked { Card::HIDDEN } else { card });
        if view.has_backdrop && drawn == card && !picked {
            continue;
        }
        card.draw(door, x, y);
        if picked {
            door.at(x, y + 1);
            say!(door, "~e~L {-2} +{3} ", card.index(), hand.card(hand.partner(place).unwrap_or(place)).index());
        }
        if view.has_backdrop {
            door.send();
        }
    }
}

#[inline(never)]
fn panel(door: &mut Door, contest: &Contest, view: &mut TableView) {
    let me = &contest.membership.me;
    let month = contest.membership.calendar.today.month();
    let record = contest.record();
    let hand = contest.hand();
    let in_hand = contest.in_hand();
    if !view.has_backdrop {
        draw_backdrop(door, contest);
    }
    draw_cards(door, hand, view);
    if !view.is_up_to_date {
        say!(
            door,
            "{@10,4}~7~h~A{} of {}\n{-3} {2}",
            record.game_number,
            contest.games_a_day(),
            month.name(),
            record.day
        );
        say!(door, "{@8,7}{,8}\n{8}\n{,8}\n{,8}~7", hand.points, hand.cards_left, me.score, me.data.best_game);
        if view.has_backdrop {
            door.send();
        }
        if hand.is_tournament() {
            ladder(door, hand);
        }
        say!(door, "{@1,22}~7~2{}{}", keys(contest), OTHER_KEYS);
    }
    say!(door, "{@1,20}~7~2");
    remark(door, contest, view);
    say!(door, "~c~P");
    for place in 0..PLACES {
        let (x, y) = corner(place);
        let [left, right] = if place == view.cursor && in_hand { CURSOR_MARKS } else { [b' '; 2] };
        door.at(x + 3, y + 7);
        [left, letter(place).0, right].iter().for_each(|&byte| door.put(byte));
    }
    let (x, y) = corner(view.picked.unwrap_or(view.cursor));
    if view.picked.is_some() { door.at(x, y + 1) } else { door.at(x + 4, y + 7) }
}

/// The tournament's ladder, and the next two cards.
#[inline(never)]
fn ladder(door: &mut Door, hand: &Hand) {
    say!(door, "{@1,13}~GLadder       ~Lx{}\n", hand.next_multiplier());
    for rank in 1..6u8 {
        let ink = if rank > hand.ladder_rank { text!("~K") } else { text!("~I") };
        say!(door, "{}{}  ", ink, Char(if rank == 1 { b'A' } else { b'0' + rank }));
    }
    say!(door, "\n\n~GNext   ");
    next_cards(door, hand);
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

#[inline(never)]
fn plain(door: &mut Door, contest: &Contest, view: &TableView) {
    let record = contest.record();
    let hand = contest.hand();
    if !view.is_up_to_date {
        let month = contest.membership.calendar.today.month().name();
        say!(door, "~1Game {} of {} for {} {}.  ", record.game_number, contest.games_a_day(), month, record.day);
        say!(door, "Points {}  Deck {}  Month {,}", hand.points, hand.cards_left, contest.membership.me.score);
        for (place, card) in hand.table.iter().enumerate() {
            say!(door, "{}  {}:", if place % COLUMNS == 0 { text!("\n") } else { text!(" ") }, letter(place));
            card.write(door);
        }
        if hand.is_tournament() {
            say!(door, "\nA low card over {} pays x{}. Next:", hand.ladder_rank, hand.next_multiplier());
            next_cards(door, hand);
        }
    }
    if !view.is_up_to_date || view.remark != Remark::None {
        door.put(b'\n');
        if remark(door, contest, view) {
            door.put(b'\n');
        }
        if !view.has_backdrop || !contest.in_hand() {
            let keys = if contest.in_hand() { text!("Type two letters whose cards make 11. ") } else { keys(contest) };
            say!(door, "{}{}\n", keys, OTHER_KEYS);
        }
    }
    prompt(door, view.picked, None);
}

/// Has a teletype's prompt show the places that have been picked.
#[inline(never)]
pub fn prompt(door: &mut Door, first: Option<usize>, second: Option<usize>) {
    let mut prompt = heapless::Vec::<u8, 80>::new();
    say!(&mut prompt, "> ");
    first.into_iter().for_each(|place| say!(&mut prompt, "{} and ", letter(place)));
    second.into_iter().for_each(|place| prompt.put(letter(place).0));
    if !door.ansi() {
        door.retype_line(&prompt);
    }
}

/// Shows the deck: how many of each rank are in it, and once the game is over, in what order.
#[inline(never)]
pub fn deck(door: &mut Door, hand: &Hand) -> Result<(), Stop> {
    say!(
        door,
        "~7~1~LThe deck~7 has {} cards.\n\n~GRank    A  2  3  4  5  6  7  8  9 10  J  Q  K\nLeft  ~P",
        hand.cards_left
    );
    for rank in 1..14 {
        say!(door, "{3}", (0..hand.cards_left).filter(|&before| hand.coming(before).rank() == rank).count() as u8);
    }
    if hand.any_pair().is_none() && hand.cards_left != 0 {
        say!(door, "\n\n~7They would have come in this order:");
        for before in 0..hand.cards_left {
            tell(door, if before % 14 == 0 { text!("\n\n") } else { text!("  ") });
            write_card(door, hand.coming(before));
        }
    }
    say!(door, "\n\n");
    door.pause()
}
