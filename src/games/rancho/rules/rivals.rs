//! Keeping employees in range of a player.
//!
//! As a round begins, a [`Muster`] is shown every card. If too few are in range, it names employees to
//! [`reassign`], and says how many more may be hired.

use super::character::{Character, Flags};
use super::figures::{TOP_LEVEL, fair_purse, par_attribute, par_interest, scale, share, threshold};
use super::meeting::RosterCard;
use super::{Context, staff};
use crate::games::rancho::config::{Config, ConfigKey};
use heapless::Vec;

/// Someone who is more levels than this above a player is not in range.
const REACH: u16 = 5;
/// The most that `Rivals` can be.
const MOST_RIVALS: usize = 100;
/// Relief staff stop at this many times `Employees`.
const MOST_STAFF: u16 = 3;
/// How near par a rival is, in hundredths: from the first up to the sum of the two.
const LEAST_STRENGTH: i32 = 70;
const STRENGTH_SPREAD: i32 = 30;
const MOST_HANDICAP: i32 = 30;

impl RosterCard {
    /// Whether this one may challenge `other` now, and would have a chance.
    pub fn has_in_range(&self, other: &Self, config: &Config, epoch: u16) -> bool {
        other.is_someone() && other.level <= self.level + REACH && self.may_challenge(other, config, epoch).is_ok()
    }
}

/// An employee who is out of range. The best to reassign sorts first.
#[derive(Clone, Copy)]
struct Candidate {
    /// Levels from the player. Those above count as further than any below, since they must start afresh.
    distance: u16,
    number: u16,
}

/// A count of the staff, for one player.
pub struct Muster {
    player: RosterCard,
    /// How many more should be in range.
    pub shortfall: u16,
    candidates: Vec<Candidate, MOST_RIVALS>,
    staff: u16,
    /// Employees who are recovering, and those of them who could otherwise have been the player's rivals.
    recovering: u16,
    missed: u16,
}

impl Muster {
    /// For a player who has just begun a round. The first of a day has all of `Rivals`, and a later one its share.
    #[inline(never)]
    pub fn new(player: &Character, context: &Context) -> Self {
        let config = context.config;
        let rivals = if config.get(ConfigKey::Xp) == 0 { 0 } else { config.get(ConfigKey::Rivals) };
        let rounds = u32::from(player.rounds_left(config, context.today)) + 1;
        let shortfall = (u32::from(rivals) * rounds).div_ceil(config.get(ConfigKey::Plays).max(1).into()) as u16;
        Self { player: RosterCard::of(player), shortfall, candidates: Vec::new(), staff: 0, recovering: 0, missed: 0 }
    }

    /// Counts the character `number`, if they are an employee.
    #[inline(never)]
    pub fn consider(&mut self, number: u16, card: &RosterCard, context: &Context) {
        if !card.is_someone() || !card.flags.contains(Flags::EMPLOYEE) {
            return;
        }
        let config = context.config;
        let level = self.player.level;
        let is_recovering = card.beaten_in == context.epoch;
        self.staff += 1;
        self.recovering += u16::from(is_recovering);
        if self.player.has_in_range(card, config, context.epoch) {
            self.shortfall = self.shortfall.saturating_sub(1);
            return;
        }
        if card.advancement == 0 || !self.player.suits(card) {
            return;
        }
        if is_recovering {
            self.missed += 1;
        } else if card.level < level {
            self.nominate(Candidate { distance: level - card.level, number });
        } else if config.get(ConfigKey::RobotReRoll) != 0 {
            self.nominate(Candidate { distance: TOP_LEVEL.saturating_add(card.level), number });
        }
    }

    fn nominate(&mut self, candidate: Candidate) {
        let place = self.candidates.iter().take_while(|other| other.distance <= candidate.distance).count();
        if place < MOST_RIVALS {
            self.candidates.truncate(MOST_RIVALS - 1);
            let _ = self.candidates.insert(place, candidate);
        }
    }

    /// The number of the next employee to reassign, while there is a shortfall.
    pub fn next_candidate(&mut self) -> Option<u16> {
        (self.shortfall != 0 && !self.candidates.is_empty()).then(|| self.candidates.remove(0).number)
    }

    /// Whether to hire someone in place of an employee who is recovering. It counts them as hired.
    pub fn hires_relief(&mut self, config: &Config) -> bool {
        let employees = config.get(ConfigKey::Employees);
        let is_short_staffed = self.staff - self.recovering < employees && self.staff < MOST_STAFF * employees;
        if self.shortfall == 0 || self.missed == 0 || !is_short_staffed {
            return false;
        }
        self.missed -= 1;
        self.staff += 1;
        true
    }

    /// Half of the hundredths by which the player is above par. So training pays, and still leaves someone to beat.
    fn handicap(&self) -> i32 {
        let level = self.player.level;
        let percent = scale(self.player.might, 100, 2 * par_attribute(level) + par_interest(level));
        ((percent - 100) / 2).clamp(0, MOST_HANDICAP)
    }

    /// Makes `employee` a match for the player, if they are one who may be, and says whether they were.
    #[inline(never)]
    pub fn reassign(&mut self, employee: &mut Character, config: &Config) -> bool {
        let card = RosterCard::of(employee);
        if card.advancement == 0 || !card.flags.contains(Flags::EMPLOYEE) || !self.player.suits(&card) {
            return false;
        }
        self.shortfall -= 1;
        let spread = (self.player.level / 8).min(REACH - 1);
        let level = (self.player.level + employee.roll(i32::from(spread) + 1) as u16).min(TOP_LEVEL);
        let strength = LEAST_STRENGTH + employee.roll(STRENGTH_SPREAD);
        let gear = share(level.into(), strength).max(1) as u16;
        let strength = strength + self.handicap();
        if level < employee.level {
            let behavior = employee.behavior;
            employee.start_afresh();
            employee.behavior = behavior;
        }
        employee.level = level;
        employee.experience = threshold(level);
        employee.attributes = [share(par_attribute(level), strength) as u16; 4];
        employee.most_interest = share(par_interest(level), strength);
        employee.interest = employee.most_interest;
        employee.toy = employee.toy.max(gear);
        employee.defense = employee.defense.max(gear);
        if employee.cash < fair_purse(level) {
            staff::pay(employee, config);
        }
        true
    }
}
