//! The two lines in which an event asks for a decision.

use super::headlines::effect_of;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::events::{
    Event, FOOD_PER_REFUGEE, Question, RATING_LOST_BY_REFUSING_REFUGEES, REGARD_FOR_TRIBUTE, REGARD_LOST_BY_DEFIANCE,
    WARNING,
};
use doorjamb::prelude::{Sink, say, text};

/// Writes what has happened, and then on the next line what each answer does.
#[inline(never)]
pub fn write(out: &mut dyn Sink, colony: &Colony, question: Question) {
    write_matter(out, colony, question);
    say!(out, "\n~7~2~PK~O ");
    write_answers(out, colony, question);
}

fn write_matter(out: &mut dyn Sink, colony: &Colony, Question { event, stake, race }: Question) {
    match event {
        Event::Swarm => say!(out, "A swarm of {} aliens will land in {} turns.", colony.swarm_size(), WARNING + 1),
        Event::Ultimatum => say!(out, "The {} want tribute. Their regard is {}.", race.name(), colony.regard(race)),
        Event::Refugees => say!(out, "{,} refugees are in orbit, hungry, and ask to stay.", stake),
        Event::Trader => say!(out, "A trader offers {} credits each for all your ore, or no deal.", stake),
        _ => say!(out, "In {} turns {}, for {} turns.", WARNING, effect_of(event), colony.length_of(event)),
    }
}

fn write_answers(out: &mut dyn Sink, colony: &Colony, Question { event, stake, .. }: Question) {
    let remedy = match event {
        Event::Refugees => {
            say!(out, "takes them in, for {,} food. ", FOOD_PER_REFUGEE * stake);
            return say!(out, "~PEnter~O refuses, for {} off the rating.", RATING_LOST_BY_REFUSING_REFUGEES);
        }
        Event::Trader => {
            let takings = colony.ore.saturating_mul(stake);
            return say!(out, "sells {,} ore for {,} credits. ~PEnter~O keeps it.", colony.ore, takings);
        }
        Event::Ultimatum => {
            say!(out, "pays {,} credits: regard +{}. ", stake, REGARD_FOR_TRIBUTE);
            return say!(out, "~PEnter~O refuses: regard -{}, and they arm.", REGARD_LOST_BY_DEFIANCE);
        }
        Event::Blight => text!("clean seed. ~PEnter~O trusts to your larder."),
        Event::Dust => text!("sweepers. ~PEnter~O trusts to your spare energy."),
        Event::Strike => text!("a bonus. ~PEnter~O trusts to your spare workers."),
        Event::Glut => text!("a fixed price. ~PEnter~O waits it out."),
        Event::Swarm => text!("a decoy. ~PEnter~O trusts to your guns."),
    };
    say!(out, "pays {,} credits for {}", stake, remedy);
}
