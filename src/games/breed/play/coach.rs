//! One line on what most needs doing: whatever is wrong, or else the next step towards a goal.

use crate::games::breed::rules::census::FULL_ROADS;
use crate::games::breed::rules::economy::PEOPLE_PER_FOOD;
use crate::games::breed::rules::goals::{Bounds, Outcome, Rule, Variable};
use crate::games::breed::rules::ledger::{Cause, Figure};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Char, Sink, Text, View, say, tell, text};

/// How many turns ahead hunger, and with an observatory a raid, is warned of.
const HUNGER_WARNING: i32 = 6;
const RAID_WARNING: u8 = 4;
/// Homes count as full when they have room for no more people than this.
const FEW_FREE_HOMES: i32 = 10;
/// Another commerce centre is worth its price when more people than this have none.
const CUSTOMERS_WORTH_A_CENTRE: i32 = 100;

enum Step {
    Get(Unit),
    Tip(Text),
}

/// What would bring a rule for winning nearer, unless it only takes time.
#[inline(never)]
fn step_to(rule: Rule, colony: &Colony, census: &Census) -> Option<Step> {
    let value = rule.variable.value(colony, census);
    let least = rule.narrow(Bounds::ANY).least;
    let unit = match rule.variable {
        _ if rule.admits(value) => return None,
        Variable::OwnPlanets | Variable::PlanetsOf(_) => return Some(step_to_planets(colony, census)),
        Variable::Traffic if value > least => Unit::Road,
        // The rest of the advice is on how to get more of something.
        _ if value >= least => return None,
        Variable::CountOf(unit) if unit != Unit::Alien => unit,
        Variable::People if census.homes < least => Unit::House,
        Variable::Food if census.food_room() < least => Unit::FoodSilo,
        Variable::Ore if census.ore_room() < least => Unit::OreSilo,
        Variable::Ore if census.working.of(Unit::Mine) == 0 => Unit::Mine,
        Variable::Ore if colony.is_exporting() && colony.at_home.of(Unit::Shuttle) != 0 => {
            return Some(Step::Tip(text!("~OYour shuttles are selling the ore that you need. E stops them.")));
        }
        Variable::SpareEnergy => Unit::Power,
        Variable::Credits if colony.people - census.customer_room() > CUSTOMERS_WORTH_A_CENTRE => Unit::Commerce,
        Variable::Rating if colony.ledger.total(Figure::Rating) < least => {
            let tip = text!("~OLaw, commerce and a full larder raise the rating. T shows how it stands.");
            return Some(Step::Tip(tip));
        }
        _ => return None,
    };
    Some(Step::Get(unit))
}

fn step_to_planets(colony: &Colony, census: &Census) -> Step {
    let has_target = Planet::all().any(|planet| colony.is_surveyed(planet) && !colony.owns(planet));
    if census.working.of(Unit::Observatory) == 0 {
        Step::Get(Unit::Observatory)
    } else if !has_target && colony.count(Unit::Probe) == 0 {
        Step::Get(Unit::Probe)
    } else {
        Step::Tip(text!("~ONext: planets. S sends a probe, then a shuttle of settlers or cruisers."))
    }
}

/// Says how to get a unit, or what it needs first.
#[inline(never)]
fn how_to_get(out: &mut dyn Sink, mut unit: Unit, colony: &Colony, census: &Census, view: View) {
    if unit.is_from_yard() && unit != Unit::Droid {
        let berths = colony.berths();
        if berths.total == 0 || !berths.have_room_for(unit) {
            unit = Unit::Dock;
        }
    }
    if colony.price(unit).ore > colony.ore && census.working.of(Unit::Mine) == 0 {
        unit = Unit::Mine;
    }
    let price = colony.price(unit);
    let facts = unit.facts();
    say!(out, "~ONext: {}. ", facts.name);
    if price.credits > colony.credits {
        say!(out, "Save {,} credits; Enter ends the turn.", price.credits);
    } else if price.ore > colony.ore {
        say!(out, "Dig {} ore; Enter ends the turn.", price.ore);
    } else if unit.is_building() && view == View::Speech {
        say!(out, "Press A then {}.", Char(facts.key));
    } else if unit == Unit::Road {
        say!(out, "Move to the end of a road, and press ~PR~O.");
    } else if unit.is_building() {
        say!(out, "Beside a road, press ~P{a}~O; or ~PA~O then ~P{a}~O finds a square.", Char(facts.key));
    } else {
        say!(out, "Press ~PY~O for the yard, and buy ~P{}~O.", Char(facts.key));
    }
}

/// How the larder would move in a turn like the last, with the farms that there are now.
fn food_trend(colony: &Colony, census: &Census) -> i32 {
    colony.ledger.total(Figure::Food) - colony.ledger.amount(Cause::Grown) + census.output(census.full_harvest)
}

#[inline(never)]
pub fn advise(out: &mut dyn Sink, colony: &Colony, census: &Census, view: View) {
    let people = colony.people;
    let advice = if colony.count(Unit::Alien) != 0 {
        text!("~JAliens are loose! Z builds a disruptor, and Y sells droids that hunt them.")
    } else if census.idle_buildings != 0 {
        text!("~LA building has no road beside it, and is doing nothing. A then R lays road.")
    } else if census.spare_energy() < 0 {
        text!("~LThere is not enough energy, so all is slow. A then P builds a power station.")
    } else if colony.food + HUNGER_WARNING * food_trend(colony, census) < people / PEOPLE_PER_FOOD {
        text!("~LFood is running out. A then F builds a generator, on rich soil if it can.")
    } else if colony.turns_to_raid <= RAID_WARNING && census.working.of(Unit::Observatory) != 0 {
        return say!(out, "~JThe observatory sees raiders. Turns until they land: {}.", colony.turns_to_raid);
    } else if census.homes - people <= FEW_FREE_HOMES && view == View::Speech {
        text!("The homes are full. A then H builds another.")
    } else if census.homes - people <= FEW_FREE_HOMES {
        text!("~LThe homes are full. Beside a road, press H for another; or A then H.")
    } else if census.spare_workers() < 0 {
        text!("~7There are more jobs than people. Let the colony grow, or Y sells droids.")
    } else if census.traffic > FULL_ROADS {
        text!("~LThe roads are jammed, which hurts trade and the rating. A then R lays more.")
    } else if census.lawless(people) != 0 {
        text!("~LCrime is eating your taxes. A then L builds a law centre.")
    } else if colony.ledger.total(Figure::Credits) < 0 {
        text!("~LYou are losing money. People pay taxes, and a commerce centre (C) earns.")
    } else {
        match colony.goals.rules(Outcome::Win).find_map(|rule| step_to(rule, colony, census)) {
            Some(Step::Get(unit)) => return how_to_get(out, unit, colony, census, view),
            Some(Step::Tip(tip)) => tip,
            None if colony.ore >= census.ore_room() && colony.at_home.of(Unit::Shuttle) == 0 => {
                text!("~7The ore store is full. Build a silo (I), or a dock and a shuttle to sell it.")
            }
            None if colony.ledger.amount(Cause::Spoiled) != 0 => {
                text!("~CNothing is urgent, but a silo (J) would keep more food. Enter ends the turn.")
            }
            None => text!("~CAll is well. Enter ends the turn, and T says why the numbers moved."),
        }
    };
    tell(out, advice);
}
