//! One line on the last order, or on a piece of news.

use super::Remark;
use crate::games::breed::rules::ledger::{HEADLINES, News};
use crate::games::breed::rules::planets::{planet, race};
use crate::games::breed::rules::units::{DOCK, OBSERVATORY, unit};
use crate::games::breed::rules::{Colony, Refusal, SETTLERS};
use doorjamb::prelude::{Arg, Sink, expand, say, text};

/// Says what came of an order, and whether there was anything to say.
#[inline(never)]
pub fn remark(out: &mut dyn Sink, remark: Remark, colony: &Colony) -> bool {
    let text = match remark {
        Remark::None | Remark::Won(_) => return false,
        Remark::Sent(to) => {
            say!(out, "~KOn the way to {}. Turns to go: {}.", planet(to).name, colony.turns_to(to));
            return true;
        }
        Remark::NoTurns => text!("That was today's last turn. You can still build; there are more tomorrow."),
        Remark::Overtaken => text!("The month has turned, or you played on another node. Please do that again."),
        Remark::Refused(Refusal::Price(number)) => {
            let (credits, ore) = colony.price(number);
            say!(out, "~JYou cannot pay for that. {}: {,} credits and {} ore.", unit(number).name, credits, ore);
            return true;
        }
        Remark::Refused(Refusal::Needs(number)) => {
            let place =
                if matches!(number, DOCK | OBSERVATORY) { text!("beside a road") } else { text!("from the yard") };
            say!(out, "~JThat needs this first: {}, {}.", unit(number).name, place);
            return true;
        }
        Remark::Refused(Refusal::FewPeople) => {
            say!(out, "~JIt takes {} settlers, and as many to stay behind.", SETTLERS);
            return true;
        }
        Remark::Refused(Refusal::GameOver) => text!("This colony's story is over."),
        Remark::Refused(Refusal::Occupied) => text!("Something is there already. X clears a building away."),
        Remark::Refused(Refusal::Rough) => text!("The ground is too rough to build on."),
        Remark::Refused(Refusal::NothingThere) => text!("There is no building there."),
        Remark::Refused(Refusal::NoBerth) => text!("Every berth is taken. Build another docking port."),
        Remark::Refused(Refusal::Enough) => text!("You have as many as there can be."),
        Remark::Refused(Refusal::NotSurveyed) => text!("Send a probe there first."),
        Remark::Refused(Refusal::WrongPlanet) => text!("That would be no use on that planet."),
        Remark::Refused(Refusal::Busy) => text!("Eight voyages at once are all that the tower can follow."),
    };
    say!(out, "~J{}", text);
    true
}

#[inline(never)]
pub fn headline(out: &mut dyn Sink, News { kind, number, race: who }: News) {
    let arguments = [
        Arg::from(number),
        race(who).0.into(),
        planet(number).name.into(),
        unit(number).name.into(),
        race(number).0.into(),
        unit(number).article().into(),
    ];
    HEADLINES.get(kind.into()).into_iter().for_each(|text| expand(out, text, &arguments));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::breed::rules::ledger::Headline;
    use crate::games::breed::rules::units::is_building;
    use std::prelude::rust_2024::*;

    #[test]
    fn every_wrecked_building_has_the_right_article() {
        let mut with_an = Vec::new();
        for number in (1..=24).filter(|&number| is_building(number)) {
            let mut line = heapless::Vec::<u8, 80>::new();
            headline(&mut line, News { kind: Headline::Wrecked as u8, number, race: 0 });
            let line = String::from_utf8(line.to_vec()).unwrap();
            match line.strip_prefix("An alien wrecked an ") {
                Some(name) => with_an.push(name.to_owned()),
                None => assert!(line.starts_with("An alien wrecked a "), "{line}"),
            }
        }
        assert_eq!(with_an, ["Observatory.", "Ore silo."]);
    }
}
