//! One line on what most needs doing: whatever is wrong, or else the next step towards a goal.

use crate::games::breed::rules::goals::Rule;
use crate::games::breed::rules::ledger::Account;
use crate::games::breed::rules::planets::PLANETS;
use crate::games::breed::rules::units::*;
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Char, Sink, Text, say, tell, text};

enum Step {
    Get(u8),
    Tip(Text),
}

/// What would bring a rule for winning nearer, unless it only takes time.
#[inline(never)]
fn step_to(rule: Rule, colony: &Colony, census: &Census) -> Option<Step> {
    let (value, least) = (rule.variable.value(colony, census), rule.narrow((i32::MIN, i32::MAX)).0);
    let is_unsurveyed = |planet| colony.owner(planet) == colony.race || !colony.is_surveyed(planet);
    Some(Step::Get(match rule.variable.0 {
        _ if rule.admits(value) => return None,
        b'P' | b'A' if census.count(OBSERVATORY) == 0 => OBSERVATORY,
        b'P' | b'A' if colony.count(PROBE) == 0 && (0..PLANETS as u8).all(is_unsurveyed) => PROBE,
        b'P' | b'A' => {
            return Some(Step::Tip(text!("~ONext: planets. S sends a probe, then a shuttle of settlers or cruisers.")));
        }
        b'T' if value > least => ROAD,
        _ if value >= least => return None,
        b'U' if rule.variable.1 != ALIEN => rule.variable.1,
        b'I' if census.homes < least => HOUSE,
        b'F' if census.food_room() < least => FOOD_SILO,
        b'O' if census.ore_room() < least => ORE_SILO,
        b'O' if census.count(MINE) == 0 => MINE,
        b'O' if colony.exporting != 0 && colony.at_home(SHUTTLE) != 0 => {
            return Some(Step::Tip(text!("~OYour shuttles are selling the ore that you need. E stops them.")));
        }
        b'E' => POWER,
        b'$' if 250 * census.count(COMMERCE) + 100 < colony.people => COMMERCE,
        b'R' if colony.ledger.total(Account::Rating) < least => {
            return Some(Step::Tip(text!(
                "~OLaw, commerce and a full larder raise the rating. T shows how it stands."
            )));
        }
        _ => return None,
    }))
}

/// Says how to get a unit, or what it needs first.
#[inline(never)]
fn how_to_get(out: &mut dyn Sink, mut number: u8, colony: &Colony, census: &Census) {
    if is_from_yard(number) && number != DROID {
        let (used, berths) = colony.berths();
        number = if berths == 0 || used >= berths && needs_berth(number) { DOCK } else { number };
    }
    if colony.price(number).1 > colony.ore && census.count(MINE) == 0 {
        number = MINE;
    }
    let ((credits, ore), unit) = (colony.price(number), unit(number));
    say!(out, "~ONext: {}. ", unit.name);
    match number {
        _ if credits > colony.credits => say!(out, "Save {,} credits; Enter ends the turn.", credits),
        _ if ore > colony.ore => say!(out, "Dig {} ore; Enter ends the turn.", ore),
        ROAD => say!(out, "Move to the end of a road, and press ~PR~O."),
        _ if is_building(number) => say!(out, "Move to a free square beside a road, and press ~P{}~O.", Char(unit.key)),
        _ => say!(out, "Press ~PY~O for the yard, and buy ~P{}~O.", Char(unit.key)),
    }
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
    } else if people + 10 >= census.homes {
        text!("~LThe homes are full. Move beside a road, and press H for another.")
    } else if census.hands < census.jobs {
        text!("~7There are more jobs than people. Let the colony grow, or buy droids (Y).")
    } else if census.traffic > 100 {
        text!("~LThe roads are jammed, which hurts trade and the rating. Lay more (R).")
    } else if census.lawless(people) != 0 {
        text!("~LCrime is eating your taxes. L builds a law centre.")
    } else if trend(Account::Credits) < 0 {
        text!("~LYou are losing money. People pay taxes, and a commerce centre (C) earns.")
    } else {
        match colony.goals.rules(false).find_map(|rule| step_to(rule, colony, census)) {
            Some(Step::Get(number)) => return how_to_get(out, number, colony, census),
            Some(Step::Tip(tip)) => tip,
            None if colony.ore >= census.ore_room() && colony.at_home(SHUTTLE) == 0 => {
                text!("~7The ore store is full. Build a silo (I), or a dock and a shuttle to sell it.")
            }
            None => text!("~CAll is well. Enter ends the turn, and T says why the numbers moved."),
        }
    };
    tell(out, advice);
}
