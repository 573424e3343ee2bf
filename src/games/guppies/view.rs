//! The board, as a panel over MGUPPY.ANS and as plain text.

use super::play::wager::{Objection, Wager};
use super::record::Outcome;
use super::rules::{Action, Board, Event, Guess, row_and_place};
use super::speech;
use super::visit::Visit;
use doorjamb::prelude::{Char, Door, Far, Sink, Text, View, far, heapless, say, tell, tepid, text};

pub const BACKDROP: &[u8] = b"MGUPPY.ANS";
const VERDICTS_IN_A_BAND: usize = 8;
/// The inside of the box to the right of the cards.
pub const BOX_LEFT: u8 = 43;
const BOX_WIDTH: u8 = 34;

/// The state of the board on the caller's screen, which is no part of the saved game.
#[derive(Default)]
pub struct BoardView {
    /// What came of the last move, or `None` if it was overtaken.
    pub outcome: Option<Outcome>,
    pub bet: Wager,
    /// What the caller is being told is wrong with the bet.
    pub objection: Option<Objection>,
    /// The bet is settled, and the guess is asked for.
    pub is_guessing: bool,
    /// The backdrop is on the screen.
    pub has_backdrop: bool,
    /// The cards have been shown as they now lie.
    pub is_up_to_date: bool,
    /// The cards on the screen.
    pub drawn: Board,
    /// The view that all this is true of. The rest is for speech.
    pub shown_as: Option<View>,
    pub has_heard_keys: bool,
    /// The outcome has been said.
    pub is_told: bool,
    /// The caller has asked to hear the whole board.
    pub wants_all: bool,
    /// The bet that the prompt offers, and whether another has been typed after it.
    pub offered: i64,
    pub is_edited: bool,
}

/// Last words on a game: broke, down, up and doubled, eight of each.
const VERDICTS: Far<[Text; 32]> = far!(
    [Text; 32] = [
        text!("Belly up. The house will stake you again."),
        text!("Filleted, and very neatly."),
        text!("Not even a bubble left."),
        text!("The sharks thank you for lunch."),
        text!("You go home lighter, which is healthy."),
        text!("All gone, down to the little castle."),
        text!("That gurgle was your bankroll."),
        text!("Broke. Still, guppies have short memories."),
        text!("The tide went out, and took some with it."),
        text!("A few scales lost. They grow back."),
        text!("You swam hard, mostly backwards."),
        text!("Call it a donation to the aquarium."),
        text!("The cards were not biting."),
        text!("Nibbled, but not swallowed."),
        text!("There was a hook in that one."),
        text!("Even the snails are looking away."),
        text!("A little fatter than you came."),
        text!("Small fish, steady living."),
        text!("That keeps you in flakes for a while."),
        text!("Ahead, and with all your fins."),
        text!("The house has noticed, and is not yet worried."),
        text!("A tidy catch. No need to lie about it."),
        text!("Upstream, and gaining."),
        text!("The catfish nods. That is high praise."),
        text!("You are going to need a bigger bowl."),
        text!("The sharks are asking you for tips."),
        text!("It was THIS big, and it did not get away."),
        text!("The house is checking under the gravel for change."),
        text!("Somebody has been eating their plankton."),
        text!("From guppy to marlin in nine bets."),
        text!("The diver has opened his chest and given up."),
        text!("That splash was heard on other boards."),
    ]
);

/// Says what came of the last key, in 34 columns at most.
#[inline(never)]
pub fn remark(door: &mut Door, visit: &Visit, view: &BoardView) {
    if let Some(objection) = view.objection {
        let text = match objection {
            Objection::TooSmall => text!("~JThe smallest bet is $1."),
            Objection::TooMuch => text!("~JYou have not got that much."),
            Objection::NotWholeDollars => text!("~JWhole dollars only, in digits."),
        };
        return tell(door, text);
    }
    let bet = visit.membership.me.data.game.last_bet;
    match view.outcome.map(|outcome| outcome.event) {
        Some(Event::Dealt) => {}
        Some(Event::Won) => say!(door, "~KWon {$}", &bet),
        Some(Event::Lost) => say!(door, "~JLost {$}", &bet),
        Some(Event::Push) => say!(door, "~LA push: no money moves."),
        Some(Event::Changed) => say!(door, "~LA fresh card."),
        Some(Event::Joker) => say!(door, "~NThe Joker!"),
        Some(Event::NoChangeLeft) => say!(door, "~JOnly one change in each row."),
        Some(Event::BadBet) => say!(door, "~JThat bet cannot be placed."),
        None => say!(door, "~JNew month, or you moved elsewhere."),
    }
}

/// Sums up a game that is over, and on the next line asks what to do.
fn ending(door: &mut Door, visit: &Visit, view: &BoardView) {
    sum_up(door, visit, view);
    say!(door, "\n~GGame over. ");
    ask_after_game(door, visit);
}

pub fn sum_up(door: &mut Door, visit: &Visit, view: &BoardView) {
    let me = &visit.membership.me;
    let hand = visit.hand();
    let gain = me.score.saturating_sub(hand.bankroll_at_deal);
    let band = [me.score > 0, gain > 0, gain >= hand.bankroll_at_deal].iter().filter(|&&passed| passed).count();
    let pick = hand.board.iter().fold(0, |sum, card| sum + usize::from(card.rank() + card.suit())) % VERDICTS_IN_A_BAND;
    match view.outcome {
        Some(Outcome { event: Event::Joker, .. }) => {
            say!(door, "~NThat game never happened: you have your money and your play back.")
        }
        Some(Outcome { is_new_best, .. }) => {
            let verdict = VERDICTS
                .get(band * VERDICTS_IN_A_BAND + pick)
                .filter(|_| gain != 0)
                .unwrap_or(text!("Once round the bowl, and back where you began."));
            say!(door, "~L{}~P{}", if is_new_best { text!("Your best game yet! ") } else { text!("") }, verdict);
        }
        None => {}
    }
}

pub fn ask_after_game(door: &mut Door, visit: &Visit) {
    let next = if visit.plays_left() == 0 { text!("for the menu") } else { text!("deals the next") };
    if door.is_speech() {
        say!(door, "Enter {}. S, scores. Q, menu: ", next);
    } else if door.wants_prose() {
        say!(door, "Enter {}.\nS scores, Q menu ", next);
    } else {
        say!(door, "~PEnter~G {}.  ~PS~G scores  ~PQ~G menu ", next);
    }
}

const KEYS: Text =
    text!("~GType a bet, then ~PH~G higher, ~PL~G lower. ~PA~G all in ~PC~G change ~PS~G scores ~P?~G help ~PQ~G menu");
const NARROW_KEYS: Text =
    text!("Type a bet, then H higher or L lower.\nA all in, C change the card,\nS scores, ? help, Q menu");

fn ask_guess(out: &mut dyn Sink, visit: &Visit) {
    say!(
        out,
        "~LHigher or lower? [{}]",
        Char(if visit.hand().likelier_guess() == Guess::Higher { b'H' } else { b'L' })
    );
}

/// Shows the game. A call seldom changes its view, so each is an overlay that is loaded once.
pub fn board(door: &mut Door, visit: &Visit, view: &mut BoardView) {
    if view.shown_as != Some(door.view()) {
        view.shown_as = Some(door.view());
        view.has_backdrop = false;
        view.is_up_to_date = false;
    }
    if door.ansi() {
        tepid(|| panel(door, visit, view));
    } else if door.is_speech() {
        tepid(|| speech::board(door, visit, view));
    } else {
        tepid(|| plain(door, visit, view));
    }
    view.has_backdrop = true;
    view.is_up_to_date = true;
    view.drawn = visit.hand().board;
}

/// Leaves a teletype's prompt saying what the caller did.
pub fn echo(door: &mut Door, action: Action) {
    if !door.ansi() {
        match action {
            Action::Bet(_, Guess::Higher) => say!(door, " higher"),
            Action::Bet(_, Guess::Lower) => say!(door, " lower"),
            Action::Change => say!(door, " change"),
        }
    }
}

/// Draws the cards that differ from those that are `drawn`, or on a fresh backdrop all of them.
#[inline(never)]
pub fn draw_cards(door: &mut Door, cards: &Board, drawn: Option<&Board>) {
    for (slot, card) in (0..).zip(cards) {
        if drawn.and_then(|drawn| drawn.get(usize::from(slot))) == Some(card) {
            continue;
        }
        let (row, place) = row_and_place(slot);
        card.draw(door, if row == 0 { 1 } else { 6 } + place * 10, row * 7);
        if drawn.is_some() {
            door.send();
        }
    }
}

/// Writes the three rows as plain text, each on a new line.
pub fn write_cards(door: &mut Door, cards: &Board) {
    for (slot, card) in (0..).zip(cards) {
        let (row, place) = row_and_place(slot);
        if place == 0 {
            say!(door, "\nRow {}:", row + 1);
        }
        door.put(b' ');
        card.write(door);
    }
}

/// Blanks a field of the right-hand box, and goes to it.
#[inline(never)]
pub fn clear_field(door: &mut Door, row: u8) {
    door.fill(BOX_LEFT, row, BOX_WIDTH, b' ', 0);
    door.at(BOX_LEFT, row);
    say!(door, "~7");
}

#[inline(never)]
fn panel(door: &mut Door, visit: &Visit, view: &BoardView) {
    let me = &visit.membership.me;
    let record = &me.data.game;
    let score = me.score;
    if !view.has_backdrop {
        door.backdrop(BACKDROP);
    }
    if !view.is_up_to_date {
        draw_cards(door, &record.hand.board, view.has_backdrop.then_some(&view.drawn));
        let change = if record.hand.can_change() { text!("one in this row") } else { text!("used") };
        say!(
            door,
            "{@43,7}~7~P{-34}{@43,9}~GPlays left    ~7{,20}\n~GCard change   ~7{20}",
            &me.name,
            visit.plays_left(),
            change
        );
        say!(
            door,
            "\n~GWins in a row ~7{20}\n\n~GBankroll~K{$26}{@1,22}~7~2{@1,23}~2{@1,22}",
            record.wins_in_a_row,
            &score
        );
        if visit.in_hand() { tell(door, KEYS) } else { ending(door, visit, view) }
    }
    clear_field(door, 15);
    remark(door, visit, view);
    clear_field(door, 18);
    clear_field(door, 17);
    if !visit.in_hand() {
        return door.at(0, 23);
    }
    say!(door, "~GBet ~P{$}", &view.bet.dollars);
    if view.is_guessing {
        door.at(BOX_LEFT, 18);
        ask_guess(door, visit);
    }
}

#[inline(never)]
fn plain(door: &mut Door, visit: &Visit, view: &BoardView) {
    let me = &visit.membership.me;
    let hand = &me.data.game.hand;
    let score = me.score;
    if !view.is_up_to_date {
        tell(door, if view.has_backdrop { text!("\n") } else { text!("~1") });
        remark(door, visit, view);
        write_cards(door, &hand.board);
        say!(door, "\nBankroll {$}. Wins in a row: {}.\n", &score, me.data.game.wins_in_a_row);
        if !visit.in_hand() {
            ending(door, visit, view);
        } else if !view.has_backdrop {
            say!(door, "{}\n", if door.wants_prose() { NARROW_KEYS } else { KEYS });
        }
    }
    if visit.in_hand() {
        let mut prompt = heapless::Vec::<u8, 80>::new();
        say!(&mut prompt, "Bet on ");
        hand.card().write(&mut prompt);
        say!(&mut prompt, ": {$}", &view.bet.dollars);
        if view.is_guessing {
            say!(&mut prompt, " ");
            ask_guess(&mut prompt, visit);
        }
        door.retype_line(&prompt);
    }
}
