//! What the colonists are saying, for turns without news.

use super::headlines::stories;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Far, Text, far, text};

/// The turns for which a line stays.
const TURNS_PER_LINE: i32 = 4;

macro_rules! gossip {
    ($($line:literal)*) => {
        const LINES: usize = [$($line),*].len();
        const GOSSIP: Far<[Text; LINES]> = far!([Text; LINES] = [$(text!($line)),*]);
    };
}

gossip! {
    "The lander has been unpacked. The piano was under everything else."
    "The first street is named First Street, after a close vote."
    "A child has asked what rain is. A committee will get back to her."
    "The air plant is making a new noise. The engineers prefer the old one."
    "Tonight's dinner is green. Tomorrow's is a different green."
    "Somebody has been paddling in the reactor's cooling pond again."
    "The post from home has come. It is all about a library book."
    "The colony's cat has been found in the ducts, and has been promoted."
    "Low gravity has ruined darts, and done wonders for the ballet."
    "A rock that was thought to be alive has been cleared of all charges."
    "Your portrait is up in the canteen, where it covers a leak."
    "The night shift denies that there is a night shift."
    "A survey finds that nine colonists in ten are tired of surveys."
    "The spare airlock key is under the mat, on the outside."
    "The school play is The Landing. Three children are playing the crater."
    "The geologists have struck something. It has asked them to stop."
    "Lost: one left glove, in a low orbit. Back every ninety minutes."
    "The brewery insists that it is a laboratory."
    "Head office wants to know why you cannot simply open a window."
    "The first tomato has ripened. Viewing is from two until four."
    "Two buggies have met at the only junction. An inquiry is under way."
    "The choir has been asked to breathe less in the long notes."
    "The weather tomorrow: the same, but sideways."
    "A man has walked to the horizon and back. He does not recommend it."
    "The computer has beaten everyone at chess, and now wants to talk."
    "The flag has been starched, for want of a suitable wind."
    "The dentist has arrived, eleven years after the toothache."
    "It has been six days since the sign that counts the days fell on anyone."
    "The hens have stopped floating, and seem to miss it."
    "A historical society has been formed. It is up to last Tuesday."
    "The water is perfectly safe, and has been so many times before."
    "Football is suspended until the ball comes down."
    "The anthem now has a second verse, about the dust."
    "A tourist has called, by mistake. The gift shop is still celebrating."
    "The manual for the main computer has been found, on the main computer."
    "Twins were born last night, and at once put on a waiting list."
    "The suggestion box suggests a larger suggestion box."
    "A mysterious signal from deep space has turned out to be the fridge."
    "The barber does one style. It is called Helmet."
    "The mushrooms have reached the second floor, and are said to be settling in."
    "A petition for shorter years has been forwarded to the Sun."
    "Stores have sent forty thousand lids. The jars are on the next ship."
    "The drill went well. Everyone was out of the dome before anyone asked why."
    "The colony's poet has found a rhyme for regolith, and is resting."
    "An ant has been seen. Nobody will admit to bringing the other one."
    "The taxi driver will not go south of the crater at this time of night."
    "The clocks go back on Sunday, by nineteen hours."
    "The fire brigade, in a vacuum, reports another excellent quarter."
    "Your speech was played to the seedlings. Most are expected to recover."
    "A second cafe has opened. People remember when it was all fields of lava."
    "The mapmakers have run out of aunts to name the hills after."
    "The bees have been told where they are, and are taking it well."
    "Someone has written CLEAN ME on the moon."
    "The insurers have read the word \"volcano\", and would like a chat."
    "The lift now stops at both floors."
    "The book club has finished the book. Another is due in the spring."
    "A meteorite has landed in the museum, and saved everyone a lot of trouble."
    "The young people say that there is nothing to do on this whole planet."
    "The last tea bag from home has been used for the last time but one."
    "The auditor has counted the stars, and is one short."
}

/// There is none after a turn with news, or while an alien is about or a question waits. Scenarios begin at different
/// dates, and so at different lines.
#[inline(never)]
pub fn line(colony: &Colony) -> Option<Text> {
    let is_quiet = stories(colony).is_empty() && colony.count(Unit::Alien) == 0 && colony.question().is_none();
    GOSSIP.get((colony.date / TURNS_PER_LINE) as usize % LINES).filter(|_| is_quiet)
}
