//! The rules, played with no screen and no file.

mod balance;
mod bots;
mod encounters;
mod manners;
mod places;
mod rivals;
mod rounds;

use super::character::{BI, Character, FEMALE, Handle};
use super::figures::{par_attribute, par_interest, threshold};
use super::meeting::RosterCard;
use super::rivals::Muster;
use super::{Action, Context, Event, Other, Outcome, Refusal, apply, staff};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::Message;
use crate::games::rancho::maze::{Facility, Maze, MazeFile, Plan, Room, RoomFlags};
use doorjamb::prelude::{Day, Lock, Options, PlayerId, Random};
use doorjamb_sim::{self as sim, Drive};
use std::boxed::Box;
use std::sync::LazyLock;
use std::vec::Vec;
use zerocopy::FromZeros;

/// The shipped config and maze.
static SHIPPED: LazyLock<(Config, Box<Plan>)> = LazyLock::new(|| {
    sim::boot(&Drive::with_assets("rancho"), "");
    let mut config = Config::default();
    let mut plan = Box::new(Plan::new_zeroed());
    config.read(&mut Options::new(&[])).unwrap();
    MazeFile::open(&Lock::take(1).unwrap(), 1, &mut || {}).unwrap().plan(&mut plan).unwrap();
    (config, plan)
});

struct Grounds(Box<Plan>);

impl Maze for Grounds {
    fn room(&mut self, number: u16) -> Room {
        self.0.get(usize::from(number)).copied().unwrap_or_else(Room::new_zeroed)
    }

    fn last(&self) -> u16 {
        self.0.iter().rposition(Room::exists).unwrap() as u16
    }

    fn start(&self) -> u16 {
        1
    }
}

/// A whole game in memory. A character's number is its place in `people`, plus one.
struct Resort {
    config: Config,
    grounds: Grounds,
    people: Vec<Character>,
    day: u16,
    seed: u64,
    /// What came of the last action.
    outcome: Outcome,
}

impl Resort {
    /// The shipped game, with nobody in it.
    fn new(seed: u64) -> Self {
        let (config, plan) = SHIPPED.clone();
        Self { config, grounds: Grounds(plan), people: Vec::new(), day: 1, seed, outcome: Outcome::default() }
    }

    fn parts(&mut self) -> (&mut Vec<Character>, Context<'_>) {
        (
            &mut self.people,
            Context { config: &self.config, maze: &mut self.grounds, today: Day(self.day), epoch: self.day },
        )
    }

    fn guest(&mut self) -> usize {
        let mut me = Character::new_zeroed();
        me.check_in(&Handle::new(b"Guest", 7), FEMALE, BI, Random::new(self.seed << 16 | self.people.len() as u64));
        me.arrive(1);
        self.people.push(me);
        self.people.len() - 1
    }

    /// A guest who is at par for `level`, rich, and in a round, in a room that has nothing special about it.
    fn veteran(&mut self, level: u16) -> usize {
        let who = self.guest();
        let room = self.room_where(|room| room.flags == RoomFlags::EXISTS && room.facility().is_none());
        let me = &mut self.people[who];
        me.level = level;
        me.experience = threshold(level);
        me.toy = level;
        me.defense = level;
        me.cash = 1_000_000;
        me.most_interest = par_interest(level);
        me.most_poise = par_interest(level) / 2;
        me.attributes = [par_attribute(level) as u16; 4];
        me.person.room = room;
        me.person.flags = super::Flags::empty();
        self.act(who, Action::BeginRound).unwrap();
        who
    }

    fn room_where(&self, wanted: impl Fn(&Room) -> bool) -> u16 {
        self.grounds.0.iter().position(|room| room.exists() && wanted(room)).unwrap() as u16
    }

    fn send_to(&mut self, who: usize, facility: Facility) {
        self.people[who].person.room = self.room_where(|room| room.facility() == Some(facility));
    }

    fn hire(&mut self) -> usize {
        let who = self.guest();
        let (people, mut context) = self.parts();
        let (gender, preference) = staff::sort_of_employee(context.config, &mut people[who].person.random);
        people[who].person.handle = Handle::new(format!("Staff {who}").as_bytes(), 7);
        people[who].person.gender = gender;
        people[who].person.preference = preference;
        staff::hire(&mut people[who], &mut context);
        who
    }

    fn hire_staff(&mut self) {
        for _ in 0..self.config.get(ConfigKey::Employees) {
            self.hire();
        }
    }

    fn night(&mut self) {
        self.day += 1;
        let (people, mut context) = self.parts();
        people.iter_mut().filter(|me| me.has(super::Flags::EMPLOYEE)).for_each(|me| staff::night(me, &mut context));
    }

    /// Sees that someone who has just begun a round has rivals in range, as the saved game does.
    fn muster_rivals(&mut self, who: usize) {
        let config = self.config.clone();
        let (people, context) = self.parts();
        let mut muster = Muster::new(&people[who], &context);
        (1..).zip(people.iter()).for_each(|(number, them)| muster.consider(number, &RosterCard::of(them), &context));
        while let Some(number) = muster.next_candidate() {
            muster.reassign(&mut self.people[usize::from(number) - 1], &config);
        }
        while muster.hires_relief(&config) {
            let hired = self.hire();
            muster.reassign(&mut self.people[hired], &config);
        }
    }

    /// How many employees are in someone's range.
    fn in_range(&self, who: usize) -> usize {
        let mine = RosterCard::of(&self.people[who]);
        let staff = self.people.iter().filter(|them| them.has(super::Flags::EMPLOYEE));
        staff.filter(|them| mine.has_in_range(&RosterCard::of(them), &self.config, self.day)).count()
    }

    fn act(&mut self, who: usize, action: Action) -> Result<(), Refusal> {
        self.act_on(who, action, None)
    }

    fn act_on(&mut self, who: usize, action: Action, other: Option<usize>) -> Result<(), Refusal> {
        let mut me = self.people[who];
        let mut outcome = Outcome::default();
        let other =
            if me.is_in_encounter() { usize::from(me.encounter.opponent.number()).checked_sub(1) } else { other };
        let mut them = other.map(|other| (other, self.people[other]));
        let party = them.as_mut().map(|(other, character)| Other {
            id: PlayerId::from_version_1(*other as u16 + 1),
            character,
            online: false,
            is_challenging_me: false,
        });
        self.outcome = Outcome::default();
        apply(&mut me, party, action, &mut self.parts().1, &mut outcome)?;
        self.people[who] = me;
        self.outcome = outcome;
        them.into_iter().for_each(|(other, character)| self.people[other] = character);
        Ok(())
    }

    fn event(&self, what: Message) -> Option<Event> {
        self.outcome.events.iter().find(|event| event.what == what).copied()
    }

    fn happened(&self, what: Message) -> bool {
        self.event(what).is_some()
    }

    /// Charms until the encounter is over.
    fn see_it_through(&mut self, who: usize) {
        while self.people[who].is_in_encounter() {
            self.act(who, Action::Charm).unwrap();
        }
    }
}

/// How often `trial` holds, in hundredths, over 2,000 seeds.
fn percent(trial: impl Fn(Resort) -> bool) -> usize {
    ((0..2000).filter(|&seed| trial(Resort::new(seed))).count() + 10) / 20
}
