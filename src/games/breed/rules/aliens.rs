//! Raids on the home world.

use super::Colony;
use super::events::Event;
use super::ledger::Cause;
use super::map::{HEIGHT, SQUARES, Square, WIDTH};
use super::news::{Headline, News};
use super::races::Talent;
use super::units::Unit;
use heapless::Vec;

/// Raids come about every `LULL` / (the planet's danger × (`LULL_HARDNESS` + the hardness)) turns.
const LULL: i32 = 6000;
const LULL_HARDNESS: i32 = 2;
const SHORTEST_LULL: i32 = 5;
const LONGEST_LULL: i32 = 240;
/// A raid has one alien, another for each level of hardness, and another for each so many people.
const PEOPLE_PER_RAIDER: i32 = 400;
const MOST_RAIDERS: i32 = 16;
const RAIDS_IN_A_SWARM: i32 = 3;

// How many shots in a hundred hit.
const DRONE_AIM: i32 = 35;
const DISRUPTOR_AIM: i32 = 50;
const GUIDED_DISRUPTOR_AIM: i32 = 65;
const DROID_AIM: i32 = 15;
const FORCE_PERCENT_PER_WEAPON_UPDATE: i32 = 25;
/// How far a disruptor reaches, in squares either way.
const DISRUPTOR_RANGE: u8 = 4;
const MOST_HUNTING_DROIDS: i32 = 40;

/// Each turn, one alien in this many has had enough and leaves.
const ONE_LEAVES_IN: i32 = 12;
/// How many steps from a building an alien can wreck it.
const ALIEN_REACH: u8 = 2;
/// It succeeds `WRECKS` times in `WRECK_TRIES`, and each shield update adds to the tries.
const WRECKS: i32 = 4;
const WRECK_TRIES: i32 = 8;
const WRECK_TRIES_PER_SHIELD_UPDATE: i32 = 2;
const KILLED_IN_A_WRECK: i32 = 5;

impl Colony {
    /// Draws the turns from one raid to the next: the usual number, give or take a quarter.
    pub(super) fn roll_lull(&mut self) -> u8 {
        let usual = LULL / (i32::from(self.home().facts().danger) * (LULL_HARDNESS + self.hardness().level()));
        (usual * 3 / 4 + self.roll(usual / 2)).clamp(SHORTEST_LULL, LONGEST_LULL) as u8
    }

    /// What a weapon's `force` or aim comes to with the weapon updates, and for a race of warriors.
    pub fn armed(&self, force: i32) -> i32 {
        let bonus = force * self.at_home.of(Unit::Weapons) * FORCE_PERCENT_PER_WEAPON_UPDATE / 100;
        self.with_talent(Talent::WEAPONS, force + bonus)
    }

    /// The colony shoots, the aliens who are left move or wreck, and then more may come.
    pub(super) fn fight_aliens(&mut self) {
        self.shoot_aliens();
        for alien in Vec::<Square, SQUARES>::from_iter(self.map.squares_of(Unit::Alien)) {
            self.prowl(alien);
        }
        self.turns_to_raid = self.turns_to_raid.saturating_sub(1);
        if self.turns_to_raid == 0 || self.suffers(Event::Swarm) {
            self.turns_to_raid = self.roll_lull();
            self.raid();
        }
    }

    fn shoot_aliens(&mut self) {
        let census = self.census();
        let is_guided = census.working.of(Unit::Observatory) != 0;
        let aim = census.output(self.armed(if is_guided { GUIDED_DISRUPTOR_AIM } else { DISRUPTOR_AIM }));
        let mut slain = 0;
        for gun in Square::all() {
            if self.map.has(gun, Unit::Disruptor) {
                let aim = if self.map.is_served(gun) { aim } else { 0 };
                slain += u8::from(self.shoot(gun, DISRUPTOR_RANGE, aim));
            }
        }
        // A droid goes anywhere, but is slower to find its mark.
        for _ in 0..self.at_home.of(Unit::Droid).min(MOST_HUNTING_DROIDS) {
            slain += u8::from(self.shoot(Square::CENTRE, WIDTH, self.armed(DROID_AIM)));
        }
        self.ledger.report_count(Headline::Slain, slain);
    }

    /// Takes one shot at the first alien in range, and says whether it hit.
    fn shoot(&mut self, from: Square, range: u8, aim: i32) -> bool {
        let Some(alien) = self.map.squares_of(Unit::Alien).find(|&alien| from.is_within(alien, range, range)) else {
            return false;
        };
        let is_hit = self.roll(100) < aim;
        if is_hit {
            self.map.clear(alien);
        }
        is_hit
    }

    /// How many aliens a swarm would bring.
    pub fn swarm_size(&self) -> i32 {
        RAIDS_IN_A_SWARM * self.raid_size()
    }

    fn raid_size(&self) -> i32 {
        (1 + self.hardness().level() + self.people / PEOPLE_PER_RAIDER).min(MOST_RAIDERS)
    }

    /// Lands the raiders whom the drones miss, on free squares from the left or the right edge in.
    #[inline(never)]
    fn raid(&mut self) {
        let raiders = if self.suffers(Event::Swarm) { self.swarm_size() } else { self.raid_size() };
        let aim = self.armed(DRONE_AIM);
        let hits = (0..self.at_home.of(Unit::Drone)).filter(|_| self.roll(100) < aim).count() as i32;
        let downed = hits.min(raiders);
        let edge = if self.roll(2) == 0 { 0 } else { WIDTH - 1 };
        for _ in downed..raiders {
            let target = Square::at(edge, self.roll(HEIGHT.into()) as u8);
            let free = Square::all().filter(|&square| self.map.is_free(square));
            // With no ground left to land on, they land on a roof.
            let site = free.min_by_key(|square| square.steps_to(target)).unwrap_or(target);
            self.map.put(site, Unit::Alien);
        }
        self.ledger.report_count(Headline::Raid, (raiders - downed) as u8);
        self.ledger.report_count(Headline::Intercepted, downed as u8);
    }

    /// An alien leaves, or steps towards the nearest building, or tries to wreck it. It digs up no road.
    #[inline(never)]
    fn prowl(&mut self, alien: Square) {
        let buildings = Square::all().filter(|&square| self.map.building_on(square).is_some_and(|it| it != Unit::Road));
        let nearest = buildings.min_by_key(|square| square.steps_to(alien));
        let Some(prey) = nearest.filter(|_| self.roll(ONE_LEAVES_IN) != 0) else {
            self.map.clear(alien);
            return;
        };
        if let Some(step) = self.step_towards(alien, prey) {
            self.map.clear(alien);
            self.map.put(step, Unit::Alien);
        } else if alien.steps_to(prey) <= ALIEN_REACH {
            self.try_to_wreck(prey);
        }
    }

    /// The free square that brings an alien nearest to its prey. Beside a road it can go two, and so hop over it.
    fn step_towards(&self, alien: Square, prey: Square) -> Option<Square> {
        let gap = alien.steps_to(prey);
        if gap <= 1 {
            return None;
        }
        let can_hop = self.map.is_served(alien);
        let hops = alien.neighbours().flat_map(Square::neighbours).filter(|_| can_hop);
        let steps = alien.neighbours().chain(hops);
        steps.filter(|&step| self.map.is_free(step) && step.steps_to(prey) < gap).min_by_key(|step| step.steps_to(prey))
    }

    fn try_to_wreck(&mut self, square: Square) {
        let tries = WRECK_TRIES + WRECK_TRIES_PER_SHIELD_UPDATE * self.at_home.of(Unit::Shields);
        if let Some(building) = self.map.building_on(square)
            && self.roll(tries) < WRECKS
        {
            self.map.clear(square);
            self.ledger.report(News::of(Headline::Wrecked).unit(building));
            self.lose_people(Cause::Killed, KILLED_IN_A_WRECK);
        }
    }
}
