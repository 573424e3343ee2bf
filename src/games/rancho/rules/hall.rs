//! The Hall of Fun: twenty doors, and an owner at the end.

use super::character::{BI, Character, Encounter, EncounterKind, Ending, FEMALE, Flags, GAY, Gender, Handle, STRAIGHT};
use super::figures::{DOORS, door_level, door_strength, hall_prize, par_interest, share};
use super::manner::Manner;
use super::{Done, Gear, Noun, Refusal, Turn, require};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;

/// Whoever is behind a door is up to this many hundredths of par weaker or stronger than is usual there.
const STRENGTH_SPREAD: i32 = 8;
/// The Interest of a character who has a soft spot, and of an owner who has moods, in hundredths of the usual.
const HOSTS_INTEREST: i32 = 150;
const OWNERS_INTEREST: i32 = 200;
/// The first win over a character pays this many of the door's prizes besides.
const MILESTONE_PRIZES: i32 = 5;
/// No door goes by without a key once the player is down to this many pairs of earplugs.
const SPARE_EARPLUGS: u16 = 3;

impl Character {
    /// The figures of whoever is behind the next door, if they are `luck` hundredths of par stronger than is usual.
    #[inline(never)]
    fn behind_door(&self, luck: i32, config: &Config) -> Encounter {
        let door = self.round.door;
        let mut encounter =
            Encounter::against_figures(EncounterKind::HALL, door_level(door), door_strength(door) + luck);
        let percent = match self.host(config) {
            _ if !config.is_on(ConfigKey::Manners) => 100,
            _ if door > DOORS => OWNERS_INTEREST,
            Some(_) => HOSTS_INTEREST,
            None => 100,
        };
        encounter.interest = share(encounter.interest, percent);
        encounter
    }

    /// Whether the next door may go by without a key: it is a walkover, and hides nobody who is new.
    #[inline(never)]
    pub fn is_before_easy_door(&self, config: &Config) -> bool {
        let can_pay = self.round.moves != 0 || !config.is_on(ConfigKey::VkrMoves);
        let is_fit = self.interest >= self.most_interest / 2 && self.earplugs > SPARE_EARPLUGS && can_pay;
        let is_routine =
            (1..=DOORS).contains(&{ self.round.door }) && self.host(config).is_none_or(|host| self.has_won_over(&host));
        config.is_on(ConfigKey::QuickHall)
            && is_fit
            && is_routine
            && self.behind_door(0, config).is_walkover(self, config)
    }

    /// Whether the Hall's prompt advises knocking at the next door.
    pub fn is_before_fair_door(&self) -> bool {
        let level = door_level(self.round.door);
        !self.is_in_danger() && level <= self.level + 2 && par_interest(level) / 2 <= self.interest
    }

    /// The gender of whoever is behind the next door. The last is an owner's.
    pub fn gender_behind_door(&self) -> Gender {
        let is_same = match self.person.preference {
            GAY => true,
            BI => self.round.door.is_multiple_of(2),
            _ => false,
        };
        if is_same { self.person.gender } else { self.person.gender.opposite() }
    }

    /// Which owner waits for them: the two women are 0 and 1, and the two men 2 and 3.
    pub fn owner(&self) -> u8 {
        u8::from(self.gender_behind_door() != FEMALE) * 2 + u8::from(self.person.preference != STRAIGHT)
    }
}

impl Turn<'_, '_> {
    pub(super) fn enter_hall(&mut self) -> Done {
        self.at(Facility::Hall)?;
        require(self.me.round.halls == 0, message!("refuse.hall_again"))?;
        require(self.me.interest > 0, message!("refuse.no_interest"))?;
        require(self.me.has(Flags::KEY) || !self.context.config.is_on(ConfigKey::VkrKey), message!("refuse.no_key"))?;
        self.me.person.flags.remove(Flags::KEY);
        self.me.round.halls = 1;
        self.me.round.door = 1;
        self.tell(message!("hall.enter"), 0);
        Ok(())
    }

    /// Puts the player face to face with whoever is behind the next door, and gives the manner that they should have.
    #[inline(never)]
    fn open_door(&mut self, name: &Handle) -> Result<Manner, Refusal> {
        let config = self.context.config;
        let me = &mut *self.me;
        if config.is_on(ConfigKey::VkrMoves) {
            me.round.moves = me.round.moves.checked_sub(1).ok_or(message!("refuse.no_moves"))?;
        }
        let luck = me.roll(2 * STRENGTH_SPREAD + 1) - STRENGTH_SPREAD;
        me.encounter = me.behind_door(luck, config);
        me.encounter.handle = *name;
        me.encounter.gender = me.gender_behind_door();
        Ok(if me.host(config).is_some() { Manner::GUARDED } else { Manner::of(name) })
    }

    pub(super) fn knock(&mut self, name: &Handle) -> Done {
        let manner = self.open_door(name)?;
        let door = self.me.round.door;
        let host = self.me.host(self.context.config);
        let greeting = match host {
            Some(host) => host.greeting,
            None if door > DOORS => message!("hall.owner"),
            None => message!("hall.door"),
        };
        self.event(greeting, door.into(), self.me.encounter.level.into(), Noun::None);
        if let Some(host) = host.filter(|_| self.context.config.is_on(ConfigKey::Manners)) {
            self.tell(host.hint, 0);
        }
        self.open(manner);
        Ok(())
    }

    /// Takes an easy door in one line. If it turns out otherwise, the encounter goes on as any other.
    pub(super) fn stroll(&mut self, name: &Handle) -> Done {
        require(self.me.is_before_easy_door(self.context.config), message!("refuse.not_now"))?;
        let manner = self.open_door(name)?;
        let mine = self.me.interest;
        let theirs = self.me.encounter.interest;
        self.trade_remarks();
        if self.me.encounter.interest == 0 {
            self.win_door(Some(mine - self.me.interest));
        } else {
            self.event(message!("hall.door"), self.me.round.door.into(), self.me.encounter.level.into(), Noun::None);
            self.take_manner(manner);
            self.sum_up(mine, theirs);
        }
        Ok(())
    }

    /// Ends the encounter behind a door as won. `easy_cost` is the Interest that it took, if it is told in one line.
    #[inline(never)]
    pub(super) fn win_door(&mut self, easy_cost: Option<i32>) {
        let Encounter { level, toy: their_gear, .. } = self.me.encounter;
        let points = self.experience_for_win();
        let door = self.me.round.door;
        self.end_encounter(Ending::WON);
        if door > DOORS {
            self.outcome.champion = true;
            return self.news(message!("news.champion"), None, 0);
        }
        let prize = self.me.about(hall_prize(level.into()));
        self.me.earn(prize);
        if let Some(cost) = easy_cost {
            self.event(message!("hall.easy"), door.into(), cost, Noun::None);
            self.event(message!("hall.easy_prize"), points, prize, Noun::None);
        } else {
            self.event(message!("hall.won"), points, prize, Noun::None);
        }
        self.pass_milestone();
        self.me.round.door += 1;
        for gear in [Gear::Toy, Gear::Defense] {
            if their_gear > self.me.gear(gear) {
                self.me.set_gear(gear, their_gear);
                self.event(message!("bout.gear_won"), 0, 0, Noun::Gear(gear, their_gear));
            }
        }
        self.gain(points);
    }

    /// Rewards the first win over the character behind this door.
    #[inline(never)]
    fn pass_milestone(&mut self) {
        let Some(host) = self.me.host(self.context.config).filter(|host| !self.me.has_won_over(host)) else { return };
        let door = self.me.round.door;
        let bonus = MILESTONE_PRIZES * hall_prize(door_level(door));
        self.me.person.milestones |= host.milestone();
        self.me.earn(bonus);
        self.event(message!("hall.milestone"), door.into(), bonus, Noun::Listed(message!("hall.keepsake"), host.index));
        self.news(message!("news.milestone"), None, door.into());
    }

    #[inline(never)]
    pub(super) fn leave_hall(&mut self) -> Done {
        self.tell(message!("hall.leave"), i32::from(self.me.round.door) - 1);
        self.me.round.door = 0;
        self.me.round.soaks = 0;
        Ok(())
    }
}
