//! One line on the last order, or else on what most needs doing.

use super::Remark;
use crate::door::template::{Arg, Sink, expand, tell};
use crate::games::breed::rules::ledger::{Account, HEADLINES, News};
use crate::games::breed::rules::planets::{planet, race};
use crate::games::breed::rules::units::{ALIEN, DOCK, OBSERVATORY, SHUTTLE, unit};
use crate::games::breed::rules::{Census, Colony, Refusal, SETTLERS};
use crate::{say, text};

/// Says why an order failed, and whether one did.
#[inline(never)]
pub fn remark(out: &mut dyn Sink, remark: Remark, colony: &Colony) -> bool {
    let text = match remark {
        Remark::None | Remark::Won(_) => return false,
        Remark::NoTurns => text!("That was today's last turn. You can still build; there are more tomorrow."),
        Remark::Overtaken => text!("The month has turned, or you played on another node. Please do that again."),
        Remark::Refused(Refusal::Price(number)) => {
            let (credits, ore) = colony.price(number);
            say!(out, "~J{}: {,} credits and {} ore.", unit(number).name, credits, ore);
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
pub fn advise(out: &mut dyn Sink, colony: &Colony, census: &Census) {
    let (people, trend) = (colony.people, |account| colony.ledger.total(account));
    let advice = if colony.count(ALIEN) != 0 {
        text!("~JAliens are loose! Disruptors (Z) shoot them, and droids (Y) hunt them.")
    } else if census.idle != 0 {
        text!("~LA building has no road beside it, and is doing nothing. R lays road.")
    } else if census.generated < census.wanted {
        text!("~LThere is not enough energy, so everything is slow. P builds a power station.")
    } else if colony.food + 6 * trend(Account::Food) < people / 8 {
        text!("~LFood is running out. F builds a generator; green tufts are rich soil.")
    } else if colony.calm <= 4 && census.count(OBSERVATORY) != 0 {
        return say!(out, "~JThe observatory sees raiders. Turns until they land: {}.", colony.calm);
    } else if census.hands < census.jobs {
        text!("~7There are more jobs than people. Let the colony grow, or buy droids (Y).")
    } else if census.traffic > 100 {
        text!("~7The roads are jammed, which hurts trade and the rating. Lay more (R).")
    } else if census.lawless(people) != 0 {
        text!("~7Crime is eating your taxes. L builds a law centre.")
    } else if people + 10 >= census.homes {
        text!("~7The homes are full. Move beside a road, and press H for another.")
    } else if trend(Account::Credits) < 0 {
        text!("~7You are losing money. People pay taxes, and a commerce centre (C) earns.")
    } else if colony.ore >= census.ore_room() && colony.at_home(SHUTTLE) == 0 {
        text!("~7The ore store is full. Build a silo (I), or a dock and a shuttle to sell it.")
    } else {
        text!("~IAll is well. Enter ends the turn.")
    };
    tell(out, advice);
}

#[inline(never)]
pub fn headline(out: &mut dyn Sink, News { kind, number, race: who }: News) {
    let arguments = [
        Arg::from(number),
        race(who).0.into(),
        planet(number).name.into(),
        unit(number).name.into(),
        race(number).0.into(),
    ];
    HEADLINES.get(kind.into()).into_iter().for_each(|text| expand(out, text, &arguments));
}
