//! Three ways to play. Each knows only what a screen has shown it, and so learns the resort by walking.

use super::Resort;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{Facility, Plan, RoomFlags, Survey};
use crate::games::rancho::rules::character::{
    Character, Ending, Flags, Handle, KNOWLEDGE, Offer, SKILL, STAMINA, TALENT,
};
use crate::games::rancho::rules::figures::{DOORS, door_level, earplug_price, film_fee};
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::manner::{Approach, Manner};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::soda::{Pace, Prospect};
use crate::games::rancho::rules::{Action, Gear, Noun};
use std::boxed::Box;
use std::vec::Vec;
use zerocopy::FromZeros;

/// The level from which a careful player shops for the owner.
const AMBITION: u16 = 80;
const NEEDS: [Facility; 5] = [Facility::Hall, Facility::Shop, Facility::Bar, Facility::Films, Facility::Jacuzzi];
const PUPPY: Item = Item::known(4);
const PEP_TALK: Item = Item::known(9);

/// The chance in 100 that one who attends takes a mood for the wrong one.
const MISREADING: i32 = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Trains, shops, follows the jingle, runs in time, and answers moods.
    Careful,
    /// The same, but holds Enter in an encounter.
    Inattentive,
    /// Wanders, challenges anyone, and never runs.
    Careless,
}

pub struct Bot {
    pub who: usize,
    careful: bool,
    attends: bool,
    pub wins: u32,
    pub losses: u32,
    pub champion: bool,
    /// The worst remark of this encounter.
    worst: i32,
    /// The level from which it will try the owner, or try again.
    ready_at: u16,
    visited: Vec<u16>,
    /// The rooms that it has been in. The rest are blank.
    known: Box<Plan>,
    /// The employees in range as each day began.
    pub in_range: Vec<usize>,
    /// Encounters that were no walkover: how many, how many were won, and the keys that they took.
    pub contests: u32,
    pub contests_won: u32,
    pub contest_keys: u32,
}

impl Bot {
    pub fn new(resort: &mut Resort, style: Style) -> Self {
        Self {
            who: resort.guest(),
            careful: style != Style::Careless,
            attends: style == Style::Careful,
            wins: 0,
            losses: 0,
            champion: false,
            worst: 0,
            ready_at: AMBITION,
            visited: Vec::new(),
            known: Box::new(Plan::new_zeroed()),
            in_range: Vec::new(),
            contests: 0,
            contests_won: 0,
            contest_keys: 0,
        }
    }

    pub fn me(&self, resort: &Resort) -> Character {
        resort.people[self.who]
    }

    fn act(&mut self, resort: &mut Resort, action: Action, other: Option<usize>) -> bool {
        let before = self.me(resort).interest;
        let done = resort.act_on(self.who, action, other).is_ok();
        self.worst =
            if !self.me(resort).is_in_encounter() { 0 } else { self.worst.max(before - self.me(resort).interest) };
        let wins = [message!("bout.won"), message!("hall.won"), message!("hall.easy")];
        self.wins += u32::from(wins.into_iter().any(|win| resort.happened(win)));
        let room = usize::from(self.me(resort).person.room);
        self.known[room] = resort.grounds.0[room];
        self.losses += u32::from(resort.happened(message!("bout.lost")));
        self.champion |= resort.outcome.champion;
        done
    }

    fn is_playing(&self, resort: &Resort) -> bool {
        self.me(resort).round.is_active() && !self.champion
    }

    /// What it says next. It finds a character's soft spot at the first try only if it has won them over before.
    fn remark(&self, resort: &mut Resort) -> Action {
        let me = &mut resort.people[self.who];
        if !self.attends || me.encounter.manner == Manner::NONE {
            return Action::Charm;
        }
        let host = me.host(&resort.config).filter(|_| me.encounter.manner == Manner::GUARDED);
        match host {
            Some(host) if me.has_won_over(&host) || me.chance(50) => Action::Approach(host.soft_spot),
            _ if me.chance(MISREADING) => Action::Approach(Approach::ALL[(me.encounter.mood.index() + 1) % 4]),
            _ => Action::Approach(me.encounter.mood),
        }
    }

    /// Finishes an encounter, and whatever else is waiting for an answer.
    fn settle(&mut self, resort: &mut Resort) {
        let me = self.me(resort);
        if me.encounter().is_some_and(|encounter| encounter.is_walkover(&me, &resort.config)) {
            self.act(resort, Action::Finish, None);
        }
        let is_contest = self.me(resort).is_in_encounter();
        while self.me(resort).is_in_encounter() {
            self.contest_keys += 1;
            let me = self.me(resort);
            let owner = me.round.door > DOORS;
            let danger = me.interest <= (2 * self.worst).max(me.most_interest / 6)
                && me.encounter.interest > me.most_interest / 8;
            let used = self.careful && owner && self.act(resort, Action::Use(PUPPY, 0), None);
            if !used {
                let action = if self.careful && danger { Action::Run } else { self.remark(resort) };
                self.act(resort, action, None);
            }
        }
        self.contests += u32::from(is_contest);
        self.contests_won += u32::from(is_contest && self.me(resort).ending() == Some(Ending::WON));
        if self.me(resort).has(Flags::EARWORM) && !self.act(resort, Action::Cure(true), None) {
            self.act(resort, Action::Cure(false), None);
        }
        if self.me(resort).round.offer != Offer::NONE {
            self.act(resort, Action::Answer((!self.careful).into()), None);
        }
    }

    /// Takes a step, deals with whoever is there, and follows a jingle. Says whether it could.
    fn step(&mut self, resort: &mut Resort, way: u8) -> bool {
        if !self.is_playing(resort) || self.me(resort).round.moves == 0 || !self.act(resort, Action::Go(way), None) {
            return false;
        }
        let jingle = resort.event(message!("key.near")).map(|event| event.noun);
        self.settle(resort);
        let room = self.me(resort).person.room;
        self.visited.push(room);
        let here: Vec<_> = (0..resort.people.len())
            .filter(|&other| other != self.who && resort.people[other].person.room == room)
            .collect();
        let dark = resort.grounds.0[usize::from(room)].flags.contains(RoomFlags::DARK);
        for (place, &other) in here.iter().enumerate() {
            if place == 0 {
                self.act(resort, Action::Meet, Some(other));
                self.settle(resort);
            }
            let me = self.me(resort);
            let card = RosterCard::of(&resort.people[other]);
            let margin = if card.flags.contains(Flags::EMPLOYEE) { 2 + me.level / 8 } else { 0 };
            let wise = card.level < me.level + margin && me.interest > me.most_interest / 3 && me.earplugs != 0;
            if !dark && (wise || !self.careful) && self.act(resort, Action::Challenge, Some(other)) {
                self.settle(resort);
            }
        }
        match jingle {
            Some(Noun::Listed(_, way)) if self.careful => self.step(resort, way),
            _ => true,
        }
    }

    /// Walks to the nearest room that is `wanted`, and says whether it got there.
    fn walk(&mut self, resort: &mut Resort, wanted: impl Fn(&Self, &Resort, u16) -> bool) -> bool {
        loop {
            let mut survey = Survey::default();
            survey.explore(&self.known, self.me(resort).person.room, &|_| true);
            match survey.walks.iter().find(|walk| wanted(self, resort, walk.room)) {
                Some(walk) if walk.moves == 0 => return self.is_playing(resort),
                Some(&walk) if self.step(resort, walk.first) => {}
                _ => return false,
            }
        }
    }

    fn visit(&mut self, resort: &mut Resort, facility: Facility) {
        let has_it = |bot: &Self, _: &Resort, room: u16| {
            let room = bot.known[usize::from(room)];
            room.facility() == Some(facility) && !room.flags.contains(RoomFlags::DARK)
        };
        if self.walk(resort, has_it) {
            self.enjoy(resort, facility);
        }
    }

    fn enjoy(&mut self, resort: &mut Resort, facility: Facility) {
        let me = self.me(resort);
        match facility {
            Facility::Bar => {
                let rival = (0..resort.people.len())
                    .filter(|&other| other != self.who)
                    .min_by_key(|&other| resort.people[other].level.abs_diff(me.level));
                let worth = |pace: &Pace| {
                    let prospect = Prospect::of(&me, &resort.people[rival.unwrap()], *pace, &resort.config);
                    prospect.chance() * prospect.prize
                };
                let best = [Pace::Sip, Pace::Gulp, Pace::Chug].into_iter().max_by_key(worth).unwrap();
                while self.act(resort, Action::Soda(if self.attends { best } else { Pace::Gulp }), rival) {}
            }
            Facility::Films => loop {
                let have = self.me(resort).attributes;
                let level = u32::from(me.level);
                // Knowledge pays only at the levels still to come.
                let weights = [(STAMINA, 10), (SKILL, 9), (KNOWLEDGE, if level < 70 { 11 } else { 1 }), (TALENT, 4)];
                let neediest = weights
                    .iter()
                    .min_by_key(|&&(attribute, weight)| u32::from(have[attribute]) * 100 / weight)
                    .unwrap()
                    .0;
                let choice = if self.careful { neediest as i32 } else { resort.people[self.who].roll(4) };
                if !self.act(resort, Action::Study(choice as u8), None) || !self.careful {
                    break;
                }
            },
            Facility::Shop if self.careful => self.shop(resort),
            Facility::Shop => _ = self.act(resort, Action::Equip(Gear::Toy, me.toy + 1), None),
            Facility::Slots if !self.careful => {
                (0..10).for_each(|_| _ = self.act(resort, Action::Spin(film_fee(me.level)), None))
            }
            Facility::Jacuzzi => while self.act(resort, Action::Soak, None) {},
            Facility::Hall => self.hall(resort),
            _ => {}
        }
    }

    fn shop(&mut self, resort: &mut Resort) {
        let me = self.me(resort);
        let pairs = 70u16.saturating_sub(me.earplugs).min((me.cash / earplug_price(me.level)).min(70) as u16);
        self.act(resort, Action::BuyEarplugs(pairs), None);
        for item in [PUPPY, PEP_TALK].into_iter().filter(|&item| me.level >= AMBITION && me.count(item) == 0) {
            self.act(resort, Action::BuyItem(item), None);
        }
        for gear in [Gear::Toy, Gear::Defense] {
            let me = self.me(resort);
            let spare = me.cash - 4 * film_fee(me.level);
            let best = (me.gear(gear).saturating_add(2 + me.level / 10)..999)
                .take_while(|&number| me.upgrade_price(gear, number) <= spare * 2 / 3)
                .last();
            best.into_iter().for_each(|best| _ = self.act(resort, Action::Equip(gear, best), None));
        }
    }

    fn hall(&mut self, resort: &mut Resort) {
        self.act(resort, Action::EnterHall, None);
        while self.me(resort).round.is_in_hall() && self.is_playing(resort) {
            let me = self.me(resort);
            if me.is_before_easy_door(&resort.config) {
                self.act(resort, Action::Stroll(Handle::new(b"Host", 7)), None);
                self.settle(resort);
                continue;
            }
            let wise = if me.round.door > DOORS {
                me.level >= self.ready_at
                    && (self.act(resort, Action::Use(PEP_TALK, 0), None) || me.interest > me.most_interest / 2)
            } else {
                door_level(me.round.door) <= me.level + 2 + me.level / 6 && me.interest > me.most_interest * 2 / 5
            };
            let go_on = !self.careful || wise && me.earplugs != 0;
            if go_on && me.round.door > DOORS {
                self.ready_at = me.level + 3;
            }
            self.act(resort, if go_on { Action::Knock(Handle::new(b"Host", 7)) } else { Action::LeaveHall }, None);
            self.settle(resort);
        }
    }

    fn careful_round(&mut self, resort: &mut Resort) {
        if self.me(resort).has(Flags::KEY) {
            self.visit(resort, Facility::Hall);
        }
        self.visit(resort, Facility::Bar);
        if self.me(resort).cash >= 2 * film_fee(self.me(resort).level) {
            self.visit(resort, Facility::Films);
        }
        if self.me(resort).cash >= 7 * film_fee(self.me(resort).level) || self.me(resort).earplugs < 25 {
            self.visit(resort, Facility::Shop);
        }
        if self.me(resort).interest < self.me(resort).most_interest / 2 {
            self.visit(resort, Facility::Jacuzzi);
        }
        loop {
            let me = self.me(resort);
            if me.has(Flags::KEY) && me.round.halls == 0 && me.interest > me.most_interest / 2 && me.round.moves >= 12 {
                self.visit(resort, Facility::Hall);
            }
            let seen = self.visited.len();
            // Until it has found all that it needs, it makes for rooms that it has never seen.
            let is_lost = NEEDS.iter().any(|&need| !self.known.iter().any(|room| room.facility() == Some(need)));
            if is_lost && self.walk(resort, |bot, _, room| !bot.known[usize::from(room)].exists()) {
                continue;
            }
            if !self.walk(resort, |bot, _, room| !bot.visited[..seen].contains(&room) && room != me.person.room) {
                break;
            }
        }
    }

    /// Wanders, challenges anyone, never runs, and tries whatever is in the room.
    fn careless_round(&mut self, resort: &mut Resort) {
        while self.is_playing(resort) && self.me(resort).round.moves != 0 {
            let way = resort.people[self.who].roll(6) as u8;
            if self.step(resort, way) {
                let facility = resort.grounds.0[usize::from(self.me(resort).person.room)].facility();
                facility.into_iter().for_each(|facility| self.enjoy(resort, facility));
            }
        }
    }

    pub fn play_day(&mut self, resort: &mut Resort) {
        self.settle(resort);
        while !self.champion && self.act(resort, Action::BeginRound, None) {
            resort.muster_rivals(self.who);
            if self.me(resort).rounds_used(doorjamb::prelude::Day(resort.day)) == 1 {
                self.in_range.push(resort.in_range(self.who));
            }
            self.visited.clear();
            if self.careful {
                self.careful_round(resort)
            } else {
                self.careless_round(resort)
            }
            self.act(resort, Action::EndRound, None);
        }
    }
}
