//! What a place is defended by, and how three rounds of fighting go.

use super::seat::Seat;
use super::system::{Omen, Place, System};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{
    BASE_DEFENCE, CRUISER_FORCE, DEFENCE_PERCENT_PER_SHIELD_UPDATE, DISRUPTOR_DEFENCE, DRONE_DEFENCE,
    SPACE_STATION_DEFENCE,
};
use doorjamb::prelude::record;

pub const ROUNDS: usize = 3;
/// One in so many of the cruisers that guard another place reach a battle in time.
const ONE_COMES_IN: i32 = 3;
/// Fortune adds up to this to an attack, or takes it away, and so do an eclipse and a storm.
pub const FORTUNE_PERCENT: i32 = 20;
const OMEN_PERCENT: i32 = 20;
/// In a round, a side does damage of between these parts of the force that it has left.
const LEAST_DAMAGE_PERCENT: i32 = 10;
const MOST_DAMAGE_PERCENT: i32 = 20;
/// An attacker takes `HULL` / (`HULL` + its shield updates) of the damage.
const HULL: i32 = 8;
/// One in so many of a defender's crippled cruisers is lost. The others are towed in and mended.
const ONE_CRIPPLE_SINKS_IN: i32 = 2;

/// What an attack would meet.
pub struct Defenders {
    pub cruisers: u8,
    /// Drones at a home, or guns on an outpost.
    pub guns: u8,
    pub force: i32,
}

impl Defenders {
    /// Those of `place`, which belongs to `owner`. Where that seat is vacant, they are natives.
    #[inline(never)]
    pub fn of(system: &System, owner: &Seat, place: Place) -> Self {
        let fleet = owner.ships(Unit::Cruiser);
        let cruisers = if owner.station == place { fleet } else { fleet / ONE_COMES_IN };
        let guns = if place.is_home() { owner.ships(Unit::Drone) } else { system.outpost(place).guns.into() };
        let mut force = CRUISER_FORCE * cruisers + DRONE_DEFENCE * guns;
        if !owner.is_vacant() {
            force += BASE_DEFENCE;
        }
        if place.is_home() {
            force += SPACE_STATION_DEFENCE * owner.ships(Unit::Station);
            force += DISRUPTOR_DEFENCE * owner.colony.count(Unit::Disruptor);
        }
        force += force * owner.ships(Unit::Shields) * DEFENCE_PERCENT_PER_SHIELD_UPDATE / 100;
        Self { cruisers: cruisers as u8, guns: guns as u8, force }
    }
}

/// What `force` comes to if it lands on `day`, fortune aside.
#[inline(never)]
pub fn force_on(system: &System, day: u8, force: i32) -> i32 {
    match system.omen_on(day) {
        Omen::Eclipse => force * (100 + OMEN_PERCENT) / 100,
        Omen::Storm => force * (100 - OMEN_PERCENT) / 100,
        _ => force,
    }
}

record! {
    /// How the two sides stand.
    pub struct Standing {
        pub attack: i32,
        pub defence: i32,
        pub ships: u8,
        pub cruisers: u8,
        pub guns: u8,
    }
}

record! {
    /// All that a report needs.
    pub struct Battle {
        /// Its number among the month's battles, so that each is worded anew, and alike for both sides.
        pub serial: u8,
        /// In percent, for the attacker. The first standing has it already.
        pub fortune: i8,
        /// Before the first round, and after each.
        pub standings: [Standing; ROUNDS + 1],
    }
}

/// What is left of `count` things when their side's force has fallen from `before` to `now`, to the nearest whole.
#[inline(never)]
fn survivors(count: u8, now: i32, before: i32) -> u8 {
    if before <= 0 { count } else { ((i32::from(count) * now + before / 2) / before) as u8 }
}

fn damage(system: &mut System, force: i32) -> i32 {
    force * (LEAST_DAMAGE_PERCENT + system.roll(MOST_DAMAGE_PERCENT - LEAST_DAMAGE_PERCENT + 1)) / 100
}

impl Battle {
    #[inline(never)]
    pub fn fight(system: &mut System, ships: u8, force: i32, shields: u8, defenders: &Defenders) -> Self {
        let fortune = system.roll(2 * FORTUNE_PERCENT + 1) - FORTUNE_PERCENT;
        let attack = force_on(system, system.day, force) * (100 + fortune) / 100;
        let first =
            Standing { attack, defence: defenders.force, ships, cruisers: defenders.cruisers, guns: defenders.guns };
        let mut battle = Self { serial: system.count_battle(), fortune: fortune as i8, standings: [first; _] };
        let mut now = first;
        for standing in &mut battle.standings[1..] {
            let to_defenders = damage(system, now.attack);
            let to_attackers = damage(system, now.defence) * HULL / (HULL + i32::from(shields));
            now.attack = (now.attack - to_attackers).max(0);
            now.defence = (now.defence - to_defenders).max(0);
            now.ships = survivors(first.ships, now.attack, first.attack);
            now.guns = survivors(first.guns, now.defence, first.defence);
            let crippled = first.cruisers - survivors(first.cruisers, now.defence, first.defence);
            now.cruisers = first.cruisers - crippled / ONE_CRIPPLE_SINKS_IN as u8;
            *standing = now;
        }
        battle
    }

    pub fn first(&self) -> &Standing {
        &self.standings[0]
    }

    pub fn last(&self) -> &Standing {
        &self.standings[ROUNDS]
    }

    /// Whether the attacker has won.
    #[inline(never)]
    pub fn is_won(&self) -> bool {
        self.last().ships != 0 && self.last().attack > self.last().defence
    }

    pub fn ships_lost(&self) -> u8 {
        self.first().ships.saturating_sub(self.last().ships)
    }

    pub fn cruisers_lost(&self) -> u8 {
        self.first().cruisers.saturating_sub(self.last().cruisers)
    }

    pub fn guns_lost(&self) -> u8 {
        self.first().guns.saturating_sub(self.last().guns)
    }
}
