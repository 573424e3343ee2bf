//! One line on the last order.

use crate::games::breed::record::Prize;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::{Colony, Refusal, SETTLERS};
use doorjamb::prelude::{Sink, say, text};

/// What came of an order, besides what the colony shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    Refused(Refusal),
    NoTurns,
    /// It could not be saved, and the colony is as the store has it.
    Overtaken,
    /// A question waits, so turns cannot be run off.
    AnswerFirst,
    /// The next key says what is to be built on the best square.
    WhichBuilding,
    /// The cursor can go no further.
    Edge,
    /// The key means nothing here.
    UnknownKey,
    Sent(Planet),
    Won(Prize),
}

impl Remark {
    /// Whether the order left the colony as it was.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refused(_) | Self::NoTurns)
    }

    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink, colony: &Colony) {
        match self {
            Self::Refused(refusal) => write_refusal(out, refusal, colony),
            Self::NoTurns if colony.is_open_ended() => {
                say!(out, "~JThat was today's last turn. You can still build, or ~PEnter~J leaves the map.")
            }
            Self::NoTurns => say!(out, "~JThat was today's last turn. You can still build; there are more tomorrow."),
            Self::Overtaken => {
                say!(out, "~JThe month has turned, or you played on another node. Please do that again.")
            }
            Self::AnswerFirst => say!(out, "~JDecide first: K accepts, and Enter refuses."),
            Self::WhichBuilding => say!(out, "~OBuild what on the best free square? Press its key, or Esc."),
            Self::Edge => say!(out, "That is the edge of the map."),
            Self::UnknownKey => say!(out, "Question mark lists the keys."),
            Self::Sent(to) => say!(out, "~KOn the way to {}. Turns to go: {}.", to.facts().name, colony.turns_to(to)),
            // The ending tells of that.
            Self::Won(_) => {}
        }
    }
}

fn write_refusal(out: &mut dyn Sink, refusal: Refusal, colony: &Colony) {
    let text = match refusal {
        Refusal::Price(unit) => {
            let name = unit.facts().name;
            let price = colony.price(unit);
            return say!(out, "~JYou cannot pay for that. {}: {,} credits and {} ore.", name, price.credits, price.ore);
        }
        Refusal::Needs(unit) => {
            let place = if unit.is_building() { text!("beside a road") } else { text!("from the yard") };
            return say!(out, "~JThat needs this first: {}, {}.", unit.facts().name, place);
        }
        Refusal::FewPeople => return say!(out, "~JIt takes {} settlers, and as many to stay behind.", SETTLERS),
        Refusal::GameOver => text!("This colony's story is over."),
        Refusal::Occupied => text!("Something is there already. X clears a building away."),
        Refusal::Rough => text!("The ground is too rough to build on."),
        Refusal::NothingThere => text!("There is no building there."),
        Refusal::NoBerth => text!("Every berth is taken. Build another docking port."),
        Refusal::Enough => text!("You have as many as there can be."),
        Refusal::NotSurveyed => text!("Send a probe there first."),
        Refusal::WrongPlanet => text!("That would be no use on that planet."),
        Refusal::NoSquare => text!("No free square has a road, or room for one. X clears a building away."),
        Refusal::NoQuestion => text!("Nobody is waiting for an answer."),
        Refusal::CannotAfford => text!("You have not got that much. Enter refuses."),
        Refusal::Busy => text!("Eight voyages at once are all that the tower can follow."),
    };
    say!(out, "~J{}", text);
}
