//! The board, as a panel over MGUPPY.ANS and as plain text.

use super::menu::Angler;
use super::play::likelier;
use super::play::wager::{Objection, Wager};
use super::record::Outcome;
use super::rules::{Action, Event, SLOTS, row_and_place};
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::{Char, Door, Far, Sink, Text, far, say, tell, text};

/// What belongs to this sitting and not to the saved game.
#[derive(Default)]
pub struct Seat {
    /// What came of the last move, or `None` if it was overtaken.
    pub outcome: Option<Outcome>,
    pub bet: Wager,
    /// What the caller is being told is wrong with the bet.
    pub objection: Option<Objection>,
    /// The bet is settled, and the side is asked.
    pub guessing: bool,
    /// The backdrop is on the screen.
    pub laid: bool,
    /// The cards have been shown as they now lie.
    pub told: bool,
    /// The cards on the screen.
    pub drawn: [Card; SLOTS as usize],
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
fn remark(door: &mut Door, angler: &Angler, seat: &Seat) {
    if let Some(objection) = seat.objection {
        let text = match objection {
            Objection::TooSmall => text!("~JThe smallest bet is $1."),
            Objection::TooMuch => text!("~JYou have not got that much."),
            Objection::NotWholeDollars => text!("~JWhole dollars only, in digits."),
        };
        return tell(door, text);
    }
    let bet = angler.membership.me.data.game.bet;
    match seat.outcome.map(|outcome| outcome.event) {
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

/// Sums up a game that is over, on two lines.
#[inline(never)]
fn ending(door: &mut Door, angler: &Angler, seat: &Seat) {
    let (me, hand) = (&angler.membership.me, &angler.membership.me.data.game.hand);
    let gain = me.score.saturating_sub(hand.before);
    let band = [me.score > 0, gain > 0, gain >= hand.before].iter().filter(|&&passed| passed).count();
    let pick = hand.board.iter().fold(0, |sum, card| sum + usize::from(card.rank() + card.suit())) % 8;
    match seat.outcome {
        Some(Outcome { event: Event::Joker, .. }) => {
            say!(door, "~NThat game never happened: you have your money and your play back.")
        }
        Some(Outcome { record, .. }) => {
            let verdict = VERDICTS
                .get(band * 8 + pick)
                .filter(|_| gain != 0)
                .unwrap_or(text!("Once round the bowl, and back where you began."));
            say!(door, "~L{}~P{}", if record { text!("Your best game yet! ") } else { text!("") }, verdict);
        }
        None => {}
    }
    let next = if angler.plays_left() == 0 { text!("for the menu") } else { text!("deals the next") };
    say!(door, "\n~GGame over. ~PEnter~G {}.  ~PS~G scores  ~PQ~G menu ", next);
}

const KEYS: Text =
    text!("~GType a bet, then ~PH~G higher, ~PL~G lower. ~PA~G all in ~PC~G change ~PS~G scores ~P?~G help ~PQ~G menu");

fn ask_side(out: &mut dyn Sink, angler: &Angler) {
    say!(out, "~LHigher or lower? [{}]", Char(if likelier(angler).is_gt() { b'H' } else { b'L' }));
}

/// Shows the game.
pub fn board(door: &mut Door, angler: &Angler, seat: &mut Seat) {
    if door.ansi() {
        panel(door, angler, seat)
    } else {
        plain(door, angler, seat)
    }
    (seat.laid, seat.told, seat.drawn) = (true, true, angler.membership.me.data.game.hand.board);
}

/// Leaves a teletype's prompt saying what the caller did.
pub fn echo(door: &mut Door, action: Action) {
    if !door.ansi() {
        match action {
            Action::Bet(_, side) => tell(door, if side.is_gt() { text!(" higher") } else { text!(" lower") }),
            Action::Change => say!(door, " change"),
        }
    }
}

/// Blanks a field of the right-hand box, and goes to it.
#[inline(never)]
fn field(door: &mut Door, row: u8) {
    door.fill(43, row, 34, b' ', 0);
    door.at(43, row);
    say!(door, "~7");
}

#[inline(never)]
fn panel(door: &mut Door, angler: &Angler, seat: &Seat) {
    let me = &angler.membership.me;
    let (guppy, score) = (&me.data.game, me.score);
    if !seat.laid {
        door.backdrop(b"MGUPPY.ANS");
    }
    if !seat.told {
        for (slot, (card, drawn)) in (0..).zip(guppy.hand.board.iter().zip(&seat.drawn)) {
            let (row, place) = row_and_place(slot);
            if !seat.laid || card != drawn {
                card.draw(door, if row == 0 { 1 } else { 6 } + place * 10, row * 7);
                if seat.laid {
                    door.send();
                }
            }
        }
        let change = if guppy.hand.can_change() { text!("one in this row") } else { text!("used") };
        say!(
            door,
            "{@43,7}~7~P{-34}{@43,9}~GPlays left    ~7{,20}\n~GCard change   ~7{20}",
            &me.name,
            angler.plays_left(),
            change
        );
        say!(door, "\n~GWins in a row ~7{20}\n\n~GBankroll~K{$26}{@1,22}~7~2{@1,23}~2{@1,22}", guppy.run, &score);
        if angler.in_hand() { tell(door, KEYS) } else { ending(door, angler, seat) }
    }
    field(door, 15);
    remark(door, angler, seat);
    field(door, 18);
    field(door, 17);
    if !angler.in_hand() {
        return door.at(0, 23);
    }
    say!(door, "~GBet ~P{$}", &seat.bet.dollars);
    if seat.guessing {
        door.at(43, 18);
        ask_side(door, angler);
    }
}

#[inline(never)]
fn plain(door: &mut Door, angler: &Angler, seat: &Seat) {
    let me = &angler.membership.me;
    let (hand, score) = (&me.data.game.hand, me.score);
    if !seat.told {
        tell(door, if seat.laid { text!("\n") } else { text!("~1") });
        remark(door, angler, seat);
        for slot in 0..SLOTS {
            let (row, place) = row_and_place(slot);
            if place == 0 {
                say!(door, "\nRow {}:", row + 1);
            }
            door.put(b' ');
            hand.board.get(usize::from(slot)).unwrap_or(&Card::HIDDEN).write(door);
        }
        say!(door, "\nBankroll {$}. Wins in a row: {}.\n", &score, me.data.game.run);
        if !angler.in_hand() {
            ending(door, angler, seat);
        } else if !seat.laid {
            say!(door, "{}\n", KEYS);
        }
    }
    if angler.in_hand() {
        let mut prompt = heapless::Vec::<u8, 80>::new();
        say!(&mut prompt, "Bet on ");
        hand.card().write(&mut prompt);
        say!(&mut prompt, ": {$}", &seat.bet.dollars);
        if seat.guessing {
            say!(&mut prompt, " ");
            ask_side(&mut prompt, angler);
        }
        door.retype_line(&prompt);
    }
}
