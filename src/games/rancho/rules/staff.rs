//! How characters are made and how they grow, employees above all.

use super::Context;
use super::character::{Character, Flags, Gender, Handle, KNOWLEDGE, Preference, TALENT};
use super::figures::{BOSS_LEVEL, MOST_AMOUNT, interest_gain, poise_gain, scale, share, stride, threshold, wage};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::maze::{Maze, RoomFlags};
use doorjamb::prelude::Random;
use zerocopy::FromZeros;

/// An employee's purse holds this many days' pay.
const PURSE_DAYS: i32 = 6;

impl Character {
    /// A new guest, with a little cash, a few earplugs and a first key to the Hall.
    #[inline(never)]
    pub fn check_in(&mut self, handle: &Handle, gender: Gender, preference: Preference, random: Random) {
        self.zero();
        let person = &mut self.person;
        person.handle = *handle;
        person.gender = gender;
        person.preference = preference;
        person.random = random;
        person.flags = Flags::KEY;
        self.start_afresh();
        self.cash = 4 * wage(1);
        self.earplugs = 30;
    }
}

/// Gives experience, and for each level that it earns attributes, Interest, co-ordination and a bonus.
#[inline(never)]
pub fn gain(me: &mut Character, experience: i32, config: &Config) {
    me.experience = (me.experience + experience).min(MOST_AMOUNT);
    let employee = me.has(Flags::EMPLOYEE);
    // Only a guest can outgrow the owners.
    while me.is_due() && !(employee && me.level >= BOSS_LEVEL - 1) {
        me.level += 1;
        me.most_interest = (me.most_interest + interest_gain(me.attributes[KNOWLEDGE])).min(MOST_AMOUNT);
        if employee {
            // They see no films and visit no shop, so both come with the job. They use no items, and need no talent.
            (0..TALENT).for_each(|attribute| me.train(attribute, 4));
            let issue = me.level * 7 / 10;
            me.toy = me.toy.max(issue);
            me.defense = me.defense.max(issue);
        } else {
            me.most_poise = (me.most_poise + poise_gain(me.attributes[TALENT])).min(MOST_AMOUNT);
            (0..4).for_each(|attribute| me.train(attribute, 2));
            let bonus = me.about(share(wage(me.level), config.get(ConfigKey::ClimbPay).into()));
            me.earn(bonus);
        }
        me.refill();
    }
}

/// The gender and preference of a new employee, as the config has them.
pub fn sort_of_employee(config: &Config, random: &mut Random) -> (Gender, Preference) {
    // A choice past the last kind means any of them.
    let mut pick = |key, kinds: usize| {
        let choice = usize::from(config.get(key));
        if choice < kinds { choice } else { random.below(kinds as u32) as usize % kinds }
    };
    let gender = Gender::ALL[pick(ConfigKey::RobotGender, Gender::ALL.len())];
    let preference = Preference::ALL[pick(ConfigKey::RobotPreference, Preference::ALL.len())];
    (gender, preference)
}

/// Makes a character an employee at the foot of the ladder, somewhere in the resort.
#[inline(never)]
pub fn hire(me: &mut Character, context: &mut Context) {
    me.start_afresh();
    me.person.flags = Flags::EMPLOYEE;
    // Most are slow, so that a newcomer always finds equals.
    me.person.advancement = me.roll(256).min(me.roll(256) * 3 / 2) as u8;
    // Half of them only stand there, so that a walk is not one long ambush.
    me.behavior = (me.roll(12) - 5).max(0) as u8;
    me.attributes = [13; 4];
    me.most_interest = me.about(32);
    let level = 1 + (me.roll(7) * me.roll(7) / 5) as u16;
    gain(me, threshold(level), context.config);
    pay(me, context.config);
    wander(me, context);
}

pub fn wander(me: &mut Character, context: &mut Context) {
    me.person.room = context.maze.any_room(&mut me.person.random);
}

/// Puts a visitor in a room where they can be seen and challenged, if a few tries find one.
#[inline(never)]
pub fn mingle(me: &mut Character, maze: &mut (impl Maze + ?Sized)) {
    const TRIES: u8 = 12;
    for _ in 0..TRIES {
        me.person.room = maze.any_room(&mut me.person.random);
        if !maze.room(me.person.room).flags.intersects(RoomFlags::SAFE | RoomFlags::DARK) {
            return;
        }
    }
}

#[inline(never)]
pub fn pay(me: &mut Character, config: &Config) {
    let pay = share(wage(me.level) / 3, config.get(ConfigKey::Pay).into());
    if me.cash < pay.saturating_mul(PURSE_DAYS) {
        let pay = me.about(pay);
        me.earn(pay);
    }
}

/// An employee's night: perhaps a fresh start, the likelier the slower they are; else experience, pay and a new post.
#[inline(never)]
pub fn night(me: &mut Character, context: &mut Context) {
    let config = context.config;
    let advancement = i32::from(me.person.advancement);
    if me.chance(config.get(ConfigKey::RobotReRoll).into()) && me.roll(256) >= advancement {
        return hire(me, context);
    }
    if advancement != 0 {
        let experience =
            me.about(scale(stride(me.level), advancement * i32::from(config.get(ConfigKey::Xp)), 200 * 100));
        gain(me, experience, config);
    }
    pay(me, config);
    wander(me, context);
}
