//! Raids on the home world.

use super::ledger::{Cause, Headline};
use super::planets::{SQUARES, TSEPAN, WIDTH, planet};
use super::units::*;
use super::{Colony, neighbours};
use heapless::Vec;

/// How far a disruptor reaches, in squares either way.
const RANGE: usize = 4;
/// Each turn, one alien in this many has had enough and leaves.
const BOREDOM: i32 = 12;

fn apart(a: usize, b: usize) -> (usize, usize) {
    ((a % WIDTH).abs_diff(b % WIDTH), (a / WIDTH).abs_diff(b / WIDTH))
}

impl Colony {
    /// The turns from one raid to the next.
    #[inline(never)]
    pub(super) fn lull(&mut self) -> u8 {
        let usual = 6000 / (i32::from(planet(self.home).danger) * (2 + i32::from(self.hardness)));
        (usual * 3 / 4 + self.roll(usual / 2)).clamp(5, 240) as u8
    }

    /// `amount`, with the weapon updates and a warrior race's knack.
    pub(super) fn armed(&self, amount: i32) -> i32 {
        self.gifted(TSEPAN, amount + amount * self.at_home(WEAPONS) / 4, 33)
    }

    fn squares_of(&self, unit: u8) -> Vec<u8, SQUARES> {
        (0..SQUARES as u8).filter(|&square| self.map[usize::from(square)] == unit).collect()
    }

    /// Lands as many of `raiders` as the drones miss, on empty squares from the edge in.
    #[inline(never)]
    pub(super) fn land(&mut self, raiders: i32) {
        let odds = self.armed(35);
        let downed = ((0..self.at_home(DRONE)).filter(|_| self.roll(100) < odds).count() as i32).min(raiders);
        let (corner, mut landed) = (self.roll(2) as usize * (WIDTH - 1), 0);
        for _ in downed..raiders {
            let aim = self.roll(9) as usize * WIDTH + corner;
            let free = (0..SQUARES)
                .filter(|&square| self.map[square] == 0)
                .min_by_key(|&square| apart(square, aim).0 + apart(square, aim).1);
            // With no ground left to land on, they land on a roof.
            self.map[free.unwrap_or(aim) % SQUARES] = ALIEN;
            landed += 1;
        }
        for (headline, count) in [(Headline::Raid, landed), (Headline::Intercepted, downed as u8)] {
            if count != 0 {
                self.ledger.report(headline, count, 0);
            }
        }
    }

    /// The colony shoots, those who are left move or wreck, and then more may come.
    #[inline(never)]
    pub(super) fn fight_aliens(&mut self) {
        let (census, mut slain) = (self.census(), 0);
        let aim = census.output(self.armed(if census.count(OBSERVATORY) == 0 { 50 } else { 65 }));
        let guns = self.squares_of(DISRUPTOR);
        // A droid goes anywhere, but is slower to find its mark.
        for shooter in
            guns.iter().map(|&gun| Some(usize::from(gun))).chain((0..self.at_home(DROID).min(40)).map(|_| None))
        {
            let in_reach = |alien| shooter.is_none_or(|gun| apart(gun, alien).0.max(apart(gun, alien).1) <= RANGE);
            let Some(alien) = (0..SQUARES).find(|&square| self.map[square] == ALIEN && in_reach(square)) else {
                continue;
            };
            if self.roll(100) < shooter.map_or(self.armed(15), |gun| if self.is_served(gun) { aim } else { 0 }) {
                (self.map[alien % SQUARES], slain) = (0, slain + 1);
            }
        }
        if slain != 0 {
            self.ledger.report(Headline::Slain, slain, 0);
        }
        for alien in self.squares_of(ALIEN) {
            self.prowl(usize::from(alien) % SQUARES);
        }
        self.calm = self.calm.saturating_sub(1);
        if self.calm == 0 {
            self.calm = self.lull();
            self.land((1 + i32::from(self.hardness) + self.people / 400).min(16));
        }
    }

    /// An alien wrecks a building beside it one turn in two, or else steps towards the nearest. It digs up no road,
    /// but hops over one.
    #[inline(never)]
    fn prowl(&mut self, alien: usize) {
        let is_prey = |unit: u8| is_building(unit) && unit != ROAD;
        let gap = |a, b| apart(a, b).0 + apart(a, b).1;
        let prey = (0..SQUARES).filter(|&square| is_prey(self.map[square])).min_by_key(|&square| gap(square, alien));
        let Some(prey) = prey.filter(|_| self.roll(BOREDOM) != 0) else { return self.map[alien] = 0 };
        if gap(prey, alien) > 1 {
            let steps =
                neighbours(alien).chain(neighbours(alien).flat_map(neighbours).filter(|_| self.is_served(alien)));
            if let Some(step) = steps
                .filter(|&step| self.map[step % SQUARES] == 0 && gap(step, prey) < gap(alien, prey))
                .min_by_key(|&step| gap(step, prey))
            {
                return self.map.swap(alien, step % SQUARES);
            }
        }
        if gap(prey, alien) <= 2 && self.roll(8 + 2 * self.at_home(SHIELDS)) < 4 {
            self.ledger.report(Headline::Wrecked, core::mem::take(&mut self.map[prey % SQUARES]), 0);
            self.people += self.ledger.enter(Cause::Killed, -self.people.min(5));
        }
    }
}
