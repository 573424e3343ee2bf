//! One governor's place in the system: a colony, and all that the Frontier adds to it.

use super::goods::{Good, Goods, Offer};
use super::stars::FleetAbroad;
use super::system::{Draw, MOST_SEATS, Omen, Place, System};
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::{RACES, Race};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Hardness, LARGEST_NUMBER, Order, Refusal, Start};
use doorjamb::prelude::{Name, PlayerId, record};
use zerocopy::FromZeros;

pub const TURNS_A_DAY: u8 = 6;
/// Unused turns are kept, up to this many.
pub const MOST_TURNS: u8 = 3 * TURNS_A_DAY;
/// What a latecomer gets for each day that they have missed, besides its turns, up to so many days.
const BACK_CREDITS: i32 = 1200;
const BACK_CRYSTAL: i32 = 2;
const MOST_DAYS_MADE_UP: u8 = 20;
/// A latecomer starts with this much of the renown of whoever led at dawn.
const HEAD_START_PERCENT: i32 = 50;
/// A newcomer cannot be attacked until this many days have passed.
pub const DAYS_OF_SHELTER: u8 = 4;
/// When every seat is taken, that of a caller who has been away so long goes to a newcomer.
pub const DAYS_TO_LOSE_A_SEAT: u8 = 7;

pub const OFFERS: usize = 2;
pub const MOST_TREATIES: u8 = 3;
/// An envoy waits this long for an answer.
pub const DAYS_OF_AN_ENVOY: u8 = 3;
/// Each shuttle at home carries one deal a day, up to this many.
pub const MOST_DEALS: u8 = 6;

pub const STAGES: u8 = 20;
pub const STAGES_A_DAY: u8 = 2;
/// What the first stage of a beacon costs, and how much more each next one does.
const STAGE_CREDITS: i32 = 800;
const STAGE_CREDITS_STEP: i32 = 300;
const STAGE_CREDITS_BY_SQUARE: i32 = 50;
const STAGE_ORE: i32 = 40;
const STAGE_ORE_STEP: i32 = 8;
const STAGE_CRYSTAL: i32 = 2;
const STAGES_PER_MORE_CRYSTAL: i32 = 3;
const JUBILEE_PERCENT: i32 = 75;

// Renown at each dawn, before the week multiplies it.
const PEOPLE_TIMES_RATING_PER_RENOWN: i32 = 2400;
pub const RENOWN_PER_STAGE: i32 = 6;
pub const RENOWN_PER_STAR: i32 = 4;
pub const RENOWN_PER_TREATY: i32 = 2;

const STARTING_PEOPLE: i32 = 300;
const STARTING_CREDITS: i32 = 2000;
const STARTING_ORE: i32 = 150;
const STARTING_CRYSTAL: i32 = 2;
const STARTING_SHIPS: [(Unit, i32); 4] = [(Unit::Cruiser, 3), (Unit::Shuttle, 2), (Unit::Probe, 2), (Unit::Drone, 3)];
/// What stands beside a new colony's first street, by how far it is to the right of the centre and below it.
const STARTING_TOWN: [(Unit, i8, i8); 13] = [
    (Unit::Road, -3, 0),
    (Unit::Road, -2, 0),
    (Unit::Road, 3, 0),
    (Unit::House, -3, -1),
    (Unit::House, -2, -1),
    (Unit::House, 2, -1),
    (Unit::Farm, 3, -1),
    (Unit::Farm, -3, 1),
    (Unit::Power, -2, 1),
    (Unit::Commerce, 0, 1),
    (Unit::Mine, 1, 1),
    (Unit::Dock, 2, 1),
    (Unit::Observatory, 3, 1),
];
/// The planets on which that town can feed and power itself.
const HOMES: [Planet; 9] = [
    Planet::Lycan,
    Planet::Denari,
    Planet::Holopox,
    Planet::Plenus,
    Planet::Uropa,
    Planet::Eijo,
    Planet::Pesoek,
    Planet::Easma,
    Planet::Belgold,
];
pub const HOMES_OFFERED: usize = 3;

record! {
    /// A seat, counting from 1, or with 0 nobody.
    #[derive(PartialEq, Debug)]
    pub struct SeatNumber {
        number: u8,
    }
}

impl SeatNumber {
    pub const NOBODY: Self = Self::new(0);
    pub const FIRST: Self = Self::new(1);

    pub const fn new(number: u8) -> Self {
        Self { number }
    }

    pub fn get(self) -> u8 {
        self.number
    }

    pub fn is_nobody(self) -> bool {
        self == Self::NOBODY
    }

    /// The race whose seat it is, if the computer runs it.
    pub fn computer_race(self) -> Option<Race> {
        (1..=RACES as u8).contains(&self.number).then(|| Race::from_index(self.number - 1))
    }

    pub fn is_computer(self) -> bool {
        self.computer_race().is_some()
    }
}

record! {
    pub struct SeatSet {
        bits: [u8; MOST_SEATS as usize / 8],
    }
}

impl SeatSet {
    #[inline(never)]
    pub fn has(&self, seat: SeatNumber) -> bool {
        let index = seat.get().wrapping_sub(1);
        self.bits.get(usize::from(index / 8)).is_some_and(|byte| byte & 1 << (index % 8) != 0)
    }

    #[inline(never)]
    pub fn set(&mut self, seat: SeatNumber, is_in: bool) {
        let index = seat.get().wrapping_sub(1);
        if let Some(byte) = self.bits.get_mut(usize::from(index / 8)) {
            *byte = *byte & !(1 << (index % 8)) | u8::from(is_in) << (index % 8);
        }
    }

    #[inline(never)]
    pub fn count(&self) -> u8 {
        (1..=MOST_SEATS).filter(|&number| self.has(SeatNumber::new(number))).count() as u8
    }
}

/// What renown is won by. Saved seats depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Source {
    Colony,
    Beacon,
    Outposts,
    Trade,
    War,
}

impl Source {
    pub const ALL: [Self; 5] = [Self::Colony, Self::Beacon, Self::Outposts, Self::Trade, Self::War];
}

/// Who has a seat. Saved seats depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Holder {
    Nobody,
    Caller,
    Computer,
    /// Its caller has been deleted. The colony stands, and fleets find it as it was.
    Deserted,
}

record! {
    /// What a seat has done since dawn, of the things that have a daily limit.
    pub struct Today {
        /// For each of a seat's offers, the seats whose offer has been taken.
        pub dealt: [SeatSet; OFFERS],
        pub probed: SeatSet,
        pub deals: u8,
        /// Lots of its own offers that others have taken.
        pub sales: u8,
        pub fleets: u8,
        pub stages: u8,
        pub letters: u8,
        pub notices: u8,
        /// Letters, deals and fleets to other stars.
        pub crossings: u8,
        pub battle_renown: i32,
        pub defence_renown: i32,
    }
}

record! {
    #[record(b"BRFRONTS", 1)]
    pub struct Seat {
        pub number: SeatNumber,
        /// That of the system in which it was founded.
        pub era: u16,
        holder: u8,
        pub name: Name,
        /// The caller's record among Breed's players.
        pub account: PlayerId,
        /// Days of the month.
        pub founded: u8,
        pub last_call: u8,
        /// The first days on which it can be attacked at all, and on which its home can be raided again.
        pub sheltered_until: u8,
        pub covered_until: u8,
        /// The dawn at which its beacon is dark, after a raid.
        pub dark_on: u8,
        /// The day on which it last sent ships.
        pub last_launch: u8,
        pub turns: u8,
        pub crystal: i32,
        pub stages: u8,
        /// Where its cruisers stand guard.
        pub station: Place,
        pub offers: [Offer; OFFERS],
        pub partners: SeatSet,
        /// Whom its envoy is with, and the day on which he gives up.
        pub wooed: SeatNumber,
        pub wooed_until: u8,
        /// Who last wronged it. The computer's races act on that.
        pub grudge: SeatNumber,
        renown: [i32; Source::ALL.len()],
        /// What its governor had when they last looked, and their place then.
        pub renown_seen: i32,
        pub place_seen: u8,
        pub abroad: FleetAbroad,
        pub today: Today,
        pub colony: Colony,
    }
}

/// The planets that a newcomer may choose among.
#[inline(never)]
pub fn homes_offered(system: &System, name: &Name) -> [Planet; HOMES_OFFERED] {
    let first = system.draw(Draw::Home, name.hash(), HOMES.len() as u32) as usize;
    core::array::from_fn(|choice| HOMES[(first + 2 * choice) % HOMES.len()])
}

/// What a newcomer gets on top of the usual start, for the days that they have missed.
pub struct BackPay {
    pub turns: u8,
    pub credits: i32,
    pub crystal: i32,
    pub renown: i32,
}

impl BackPay {
    pub fn today(system: &System) -> Self {
        let missed = system.age().min(MOST_DAYS_MADE_UP);
        Self {
            turns: TURNS_A_DAY * missed,
            credits: BACK_CREDITS * i32::from(missed),
            crystal: BACK_CRYSTAL * i32::from(missed),
            renown: system.leader_renown * HEAD_START_PERCENT / 100,
        }
    }
}

impl Seat {
    /// Makes this a new seat with a small town. It keeps its number.
    #[inline(never)]
    pub fn found(&mut self, system: &mut System, holder: Holder, race: Race, planet: Planet) {
        let number = self.number;
        let back_pay = BackPay::today(system);
        self.zero();
        self.number = number;
        self.era = system.era;
        self.holder = holder as u8;
        self.founded = system.day;
        self.last_call = system.day;
        self.turns = TURNS_A_DAY + back_pay.turns;
        self.crystal = STARTING_CRYSTAL + back_pay.crystal;
        self.add_renown(Source::Colony, back_pay.renown);
        let credits = STARTING_CREDITS + back_pay.credits;
        let start = Start { planet, hardness: Hardness::Easy, race, date: 0, credits };
        let colony = &mut self.colony;
        colony.found_open(&start, system.split_random());
        colony.land_number = system.roll(u16::MAX.into()) as u16;
        colony.people = STARTING_PEOPLE;
        colony.ore = STARTING_ORE;
        for (building, across, down) in STARTING_TOWN {
            colony.map.put(Square::CENTRE.moved(across, down), building);
        }
        for (ship, count) in STARTING_SHIPS {
            colony.at_home.add(ship, count);
        }
        // Ore is worth more at the market than the shuttles get for it.
        colony.set_exporting(false);
    }

    /// Must follow every reading of a seat, as [`Colony::keep_in_range`] must that of a colony.
    #[inline(never)]
    pub fn keep_in_range(&mut self) {
        const LARGEST: i32 = 10_000_000;
        self.colony.keep_in_range();
        self.crystal = self.crystal.clamp(0, LARGEST);
        self.renown = { self.renown }.map(|renown| renown.clamp(-LARGEST, LARGEST));
    }

    pub fn holder(&self) -> Holder {
        match self.holder {
            1 => Holder::Caller,
            2 => Holder::Computer,
            3 => Holder::Deserted,
            _ => Holder::Nobody,
        }
    }

    pub fn is_caller(&self) -> bool {
        self.holder == Holder::Caller as u8
    }

    pub fn is_vacant(&self) -> bool {
        self.holder() == Holder::Nobody
    }

    /// Makes an empty seat a caller's, to stand in for one at another star.
    pub fn stand_in(&mut self, number: SeatNumber) {
        self.number = number;
        self.holder = Holder::Caller as u8;
    }

    /// Takes its caller away.
    pub fn desert(&mut self) {
        self.holder = Holder::Deserted as u8;
        self.name = Name::NOBODY;
        self.account = PlayerId::NOBODY;
        self.offers.zero();
        self.wooed = SeatNumber::NOBODY;
        self.partners.zero();
        self.sheltered_until = 0;
    }

    /// Whether a newcomer may have it, when there is no other.
    pub fn can_be_taken_over(&self, system: &System) -> bool {
        !self.number.is_computer() && (!self.is_caller() || self.last_call + DAYS_TO_LOSE_A_SEAT <= system.day)
    }

    #[inline(never)]
    pub fn stock(&self, good: Good) -> i32 {
        match good {
            Good::Credits => self.colony.credits,
            Good::Ore => self.colony.ore,
            Good::Food => self.colony.food,
            Good::Crystal => self.crystal,
        }
    }

    /// Adds goods, which may be negative. What no silo holds is lost only when the next turn ends.
    #[inline(never)]
    pub fn gain(&mut self, goods: &Goods) {
        self.colony.credits = (self.colony.credits + goods.of(Good::Credits)).min(LARGEST_NUMBER);
        self.colony.ore += goods.of(Good::Ore);
        self.colony.food += goods.of(Good::Food);
        self.crystal += goods.of(Good::Crystal);
    }

    /// The first good of which it has less than `price` asks.
    pub fn lack(&self, price: &Goods) -> Option<Good> {
        Good::ALL.into_iter().find(|&good| price.of(good) != 0 && self.stock(good) < price.of(good))
    }

    #[inline(never)]
    pub fn ships(&self, unit: Unit) -> i32 {
        self.colony.at_home.of(unit)
    }

    #[inline(never)]
    pub fn renown(&self) -> i32 {
        { self.renown }.into_iter().sum()
    }

    pub fn renown_from(&self, source: Source) -> i32 {
        self.renown[source as usize]
    }

    pub fn add_renown(&mut self, source: Source, renown: i32) {
        self.renown[source as usize] += renown;
    }

    /// What a source would earn at a dawn in the first week.
    pub fn daily_renown(&self, system: &System, source: Source) -> i32 {
        match source {
            Source::Colony => self.colony.people * self.colony.rating / PEOPLE_TIMES_RATING_PER_RENOWN,
            Source::Beacon => RENOWN_PER_STAGE * i32::from(self.stages),
            Source::Outposts => {
                RENOWN_PER_STAR * self.outposts(system).map(|place| i32::from(system.stars(place))).sum::<i32>()
            }
            Source::Trade => RENOWN_PER_TREATY * i32::from(self.treaties()),
            Source::War => 0,
        }
    }

    #[inline(always)]
    pub fn outposts<'a>(&self, system: &'a System) -> impl Iterator<Item = Place> + use<'a> {
        let number = self.number;
        system.places().filter(move |&place| system.outpost(place).owner == number)
    }

    /// The treaties that pay. The computer's races sign any number, and are paid for no more than a caller.
    pub fn treaties(&self) -> u8 {
        self.partners.count().min(MOST_TREATIES)
    }

    pub fn is_wooing(&self, other: SeatNumber) -> bool {
        self.wooed == other
    }

    pub fn is_sheltered(&self, day: u8) -> bool {
        day < self.sheltered_until
    }

    pub fn deals_left(&self) -> u8 {
        (self.ships(Unit::Shuttle) as u8).min(MOST_DEALS).saturating_sub(self.today.deals)
    }

    /// What the next stage of its beacon costs today.
    pub fn stage_price(&self, system: &System) -> Goods {
        let built = i32::from(self.stages);
        let percent = if system.omen() == Omen::Jubilee { JUBILEE_PERCENT } else { 100 };
        let credits = STAGE_CREDITS + STAGE_CREDITS_STEP * built + STAGE_CREDITS_BY_SQUARE * built * built;
        Goods::only(Good::Credits, credits * percent / 100)
            .with(Good::Ore, (STAGE_ORE + STAGE_ORE_STEP * built) * percent / 100)
            .with(Good::Crystal, STAGE_CRYSTAL + built / STAGES_PER_MORE_CRYSTAL)
    }

    /// Gives an order to its colony. The end of a turn uses one of its turns, and it must have one.
    pub fn give_order(&mut self, order: Order) -> Result<(), Refusal> {
        if order == Order::EndTurn {
            self.turns = self.turns.checked_sub(1).ok_or(Refusal::GameOver)?;
        }
        self.colony.obey_at_home(order)
    }
}
