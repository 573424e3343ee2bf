//! What is said of a game that is over.

use super::rules::{DECK_SIZE, Hand};
use doorjamb::prelude::{Far, Text, far, text};

const VERDICTS_IN_A_BAND: usize = 8;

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

pub fn verdict(hand: &Hand) -> Text {
    let pairs = DECK_SIZE.saturating_sub(hand.cards_left) / 2;
    let band = [6, 10, 15].iter().filter(|&&least| pairs >= least).count();
    let pick = hand.table.iter().fold(0, |sum, card| sum + usize::from(card.rank() + card.suit())) % VERDICTS_IN_A_BAND;
    let beaten = text!("You used up the deck! That is 200 more.");
    VERDICTS.get(band * VERDICTS_IN_A_BAND + pick).filter(|_| hand.cards_left != 0).unwrap_or(beaten)
}
