//! The tournament's board, as a panel over MGUPPY.ANS and as plain text.

use super::DEALS;
use super::record::Outcome;
use super::rules::{Action, CHIPS, Game, STAKE, dollars};
use super::speech;
use crate::games::guppies::rules::{Board, Event, Guess};
use crate::games::guppies::view::{BACKDROP, BOX_LEFT, clear_field, draw_cards, write_cards};
use doorjamb::prelude::{Char, Day, Door, Far, Name, Sink, Text, View, far, heapless, say, tepid, text};

const VERDICTS_IN_A_BAND: usize = 6;
/// The least profit in each band of verdicts but the first.
const BANDS: [u16; 3] = [1, 500, 1000];

/// Last words on a game: no profit, a little, a fair one and a great one, six of each.
const VERDICTS: Far<[Text; 24]> = far!(
    [Text; 24] = [
        text!("The house will cover it, and say no more."),
        text!("Nine chips went fishing, and came home wet."),
        text!("Everyone else gets these cards too. Enjoy that."),
        text!("The eights send their apologies."),
        text!("That was not a school. That was a detention."),
        text!("Somewhere a catfish is laughing."),
        text!("Enough for a new bit of weed."),
        text!("The big chips met the wrong cards."),
        text!("You kept your head under water."),
        text!("A minnow, but it is your minnow."),
        text!("It might still be the best. Stranger things float."),
        text!("The run kept slipping off the hook."),
        text!("That should hold them until lunch."),
        text!("A keeper. Do not throw it back."),
        text!("The big chips earned their gravel."),
        text!("The others will have to swim for it."),
        text!("Steady fins, and a good eye."),
        text!("The angelfish are taking notes."),
        text!("Have that one stuffed and mounted."),
        text!("The tank has gone very quiet."),
        text!("You read that deck like a tide table."),
        text!("They will be replaying this one."),
        text!("The pike would like your autograph."),
        text!("Somebody fetch the big net."),
    ]
);

const KEYS: Text =
    text!("~P1~G-~P9~G pick a chip, then ~PH~G higher, ~PL~G lower. ~PC~G change ~PS~G scores ~P?~G help ~PQ~G menu");

/// Why the last key did nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Objection {
    ChipSpent,
    NoChangeLeft,
}

/// Whose game it is.
#[derive(Clone, Copy)]
pub enum Stage {
    /// The caller's, with what became of their last action.
    Own(Outcome),
    /// Another player's, with their next action if they have one.
    Replay(Option<Action>),
}

/// All that is shown of a game.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub name: &'a Name,
    pub day: Day,
    /// Which of that day's deals it is.
    pub deal: u8,
    pub stage: Stage,
}

/// The state of the board on the caller's screen, which is no part of the saved game.
#[derive(Default)]
pub struct BoardView {
    /// The number of the chip that is picked.
    pub chip: u8,
    pub objection: Option<Objection>,
    /// The game has been shown as it now stands.
    pub is_up_to_date: bool,
    /// The cards on the screen, once the board is.
    pub drawn: Option<Board>,
    /// The view that all this is true of.
    shown_as: Option<View>,
    pub has_heard_keys: bool,
    /// The caller has asked to hear the whole board.
    pub wants_all: bool,
}

/// Shows the game. A call seldom changes its view, so each is an overlay that is loaded once.
pub fn board(door: &mut Door, scene: &Scene, view: &mut BoardView) {
    if view.shown_as != Some(door.view()) {
        view.shown_as = Some(door.view());
        view.drawn = None;
        view.is_up_to_date = false;
    }
    if door.ansi() {
        tepid(|| panel(door, scene, view));
    } else if door.is_speech() {
        tepid(|| speech::board(door, scene, view));
    } else {
        tepid(|| plain(door, scene, view));
    }
    view.is_up_to_date = true;
    view.drawn = Some(scene.game.board());
    view.objection = None;
}

fn side(guess: Guess) -> Text {
    if guess == Guess::Higher { text!("higher") } else { text!("lower") }
}

/// Leaves a teletype's prompt saying what the caller did.
pub fn echo(door: &mut Door, action: Action) {
    if !door.ansi() {
        say!(door, " {}", if let Action::Bet(_, guess) = action { side(guess) } else { text!("change") });
    }
}

/// Says what came of the last key, in 34 columns at most.
#[inline(never)]
pub fn remark(door: &mut Door, scene: &Scene, view: &BoardView) {
    let game = scene.game;
    match (view.objection, scene.stage, game.event) {
        (Some(Objection::ChipSpent), ..) => say!(door, "~JThat chip is spent. Pick another."),
        (Some(Objection::NoChangeLeft), ..) => say!(door, "~JOnly one change in each row."),
        (_, Stage::Own(Outcome::Overtaken), _) => say!(door, "~JYou have moved on another node."),
        (.., Event::Won) => say!(door, "~KWon {$}", game.last_amount),
        (.., Event::Lost) => say!(door, "~JLost {$}", game.last_amount),
        (.., Event::Push) => say!(door, "~LA push: no money moves."),
        (.., Event::Changed) => say!(door, "~LA fresh card."),
        _ => say!(door, "~7Nine bets, and a chip for each."),
    }
}

/// Asks for the caller's bet, or tells a replay's next, in 34 columns at most.
pub fn write_prompt(out: &mut dyn Sink, scene: &Scene, view: &BoardView) {
    match scene.stage {
        Stage::Replay(Some(Action::Change)) => say!(out, "~LNext: changes the card"),
        Stage::Replay(Some(Action::Bet(chip, guess))) => say!(out, "~LNext: {$} on {}", dollars(chip), side(guess)),
        _ => {
            let default = Char(if scene.game.likelier_guess() == Guess::Higher { b'H' } else { b'L' });
            say!(out, "~GBet ~P{$}~G. ~LHigher or lower? [{}]", dollars(view.chip), default);
        }
    }
}

/// Sums up a game that is over, on two lines.
#[inline(never)]
pub fn ending(door: &mut Door, scene: &Scene) {
    let game = scene.game;
    let profit = game.profit();
    if profit == 0 {
        say!(door, "~JNo profit")
    } else {
        say!(door, "~LA profit of {$}", profit)
    }
    let Stage::Own(outcome) = scene.stage else {
        let in_colour = text!("~PB~G back one  ~PEnter~G results");
        let keys = if door.wants_prose() { text!("B goes back one. Enter for the results.") } else { in_colour };
        return say!(door, ".\n~GThe replay is over. {} ", keys);
    };
    if outcome == Outcome::NewBest {
        say!(door, ", your best yet!");
    } else {
        let band = BANDS.iter().filter(|&&least| profit >= least).count();
        let pick = game.board().iter().fold(0, |sum, card| sum + usize::from(card.rank())) % VERDICTS_IN_A_BAND;
        say!(door, ". ~P{}", VERDICTS.get(band * VERDICTS_IN_A_BAND + pick).unwrap_or(text!("")));
    }
    if door.is_speech() {
        say!(door, "\nEnter for this deal's ranking. S, scores. Q, menu: ");
    } else if door.wants_prose() {
        say!(door, "\nGame over. S scores, Q menu.\nEnter for this deal's ranking. ");
    } else {
        say!(door, "\n~GGame over. ~PEnter~G for this deal's ranking.  ~PS~G scores  ~PQ~G menu ");
    }
}

fn keys(door: &Door, stage: Stage) -> Text {
    match stage {
        Stage::Own(_) if door.wants_prose() => {
            text!("1-9 pick a chip. H higher, L lower,\nC change, S scores, ? help, Q menu")
        }
        Stage::Replay(_) if door.wants_prose() => text!("Enter: next move. B: back. Q: results."),
        Stage::Own(_) => KEYS,
        Stage::Replay(_) => text!("~GA replay of the best game. ~PEnter~G next move  ~PB~G back one  ~PQ~G results"),
    }
}

/// Fills in the box to the right of the cards, and the lines under them.
#[inline(never)]
fn write_figures(door: &mut Door, scene: &Scene) {
    let game = scene.game;
    let odds = game.odds();
    let change = if game.can_change() { text!("one in this row") } else { text!("none") };
    say!(door, "{@43,7}~7~P{-34}{@43,9}~GTournament     ", scene.name);
    say!(door, "~7{-3} {2}, deal {} of {}", scene.day.month().name(), scene.day.of_month(), scene.deal, DEALS);
    say!(door, "\n~GCard change   ~7{20}", change);
    if game.is_over() {
        say!(door, "\n{34}", "");
    } else {
        say!(door, "\n~GUnseen cards   ~7{2} higher, {2} lower", odds.higher, odds.lower);
    }
    say!(
        door,
        "\n~GA win pays{}{23}{}",
        if game.multiplier == 1 { text!("~7") } else { text!("~L") },
        "x",
        game.multiplier
    );
    say!(door, "\n~GBankroll~K{$26}{@1,22}~7~2{@1,23}~2{@1,22}", game.bankroll);
    if game.is_over() { ending(door, scene) } else { say!(door, "{}", keys(door, scene.stage)) }
}

#[inline(never)]
fn panel(door: &mut Door, scene: &Scene, view: &BoardView) {
    let game = scene.game;
    if view.drawn.is_none() {
        door.backdrop(BACKDROP);
    }
    if !view.is_up_to_date {
        draw_cards(door, &game.board(), view.drawn.as_ref());
        write_figures(door, scene);
    }
    clear_field(door, 15);
    remark(door, scene, view);
    clear_field(door, 19);
    clear_field(door, 17);
    if game.is_over() {
        say!(door, "~GStake~7{$29}\n\n~GProfit~L{$28}~7", STAKE, game.profit());
        return door.at(0, 23);
    }
    say!(door, "~GChips  ");
    for chip in 1..CHIPS + 1 {
        match game.has_chip(chip) {
            true if chip == view.chip => say!(door, "~7 ~b~P{}~7", dollars(chip)),
            true => say!(door, "~7 ~L{}", dollars(chip)),
            false => say!(door, "~7 ~I··"),
        }
    }
    door.at(BOX_LEFT, 19);
    say!(door, "~7");
    write_prompt(door, scene, view);
}

#[inline(never)]
fn plain(door: &mut Door, scene: &Scene, view: &BoardView) {
    let game = scene.game;
    if view.drawn.is_none() {
        let day = scene.day;
        say!(door, "~1{}, deal {} of {} for {} {}", scene.name, scene.deal, DEALS, day.month().name(), day.of_month());
    }
    if !view.is_up_to_date || view.objection.is_some() {
        door.put(b'\n');
        remark(door, scene, view);
        if !view.is_up_to_date {
            write_plain_board(door, scene, view);
        } else {
            door.put(b'\n');
        }
    }
    if !game.is_over() {
        let mut prompt = heapless::Vec::<u8, 80>::new();
        say!(&mut prompt, "On ");
        game.card().write(&mut prompt);
        say!(&mut prompt, ": ");
        write_prompt(&mut prompt, scene, view);
        door.retype_line(&prompt);
    }
}

fn write_plain_board(door: &mut Door, scene: &Scene, view: &BoardView) {
    let game = scene.game;
    write_cards(door, &game.board());
    say!(door, "\nBankroll {$}. ", game.bankroll);
    if game.is_over() {
        door.put(b'\n');
        return ending(door, scene);
    }
    let odds = game.odds();
    let gap = if door.wants_prose() { text!("\n") } else { text!(" ") };
    say!(
        door,
        "A win pays x{}.{}Unseen cards: {} higher, {} lower.\nChips:",
        game.multiplier,
        gap,
        odds.higher,
        odds.lower
    );
    let sign = if door.wants_prose() { text!("") } else { text!("$") };
    (1..CHIPS + 1).filter(|&chip| game.has_chip(chip)).for_each(|chip| say!(door, " {}{}", sign, dollars(chip)));
    say!(door, ".{}{}\n", gap, if game.can_change() { text!("You may change the card.") } else { text!("") });
    if view.drawn.is_none() {
        say!(door, "{}\n", keys(door, scene.stage));
    }
}
