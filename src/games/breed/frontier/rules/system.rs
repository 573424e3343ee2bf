//! What all seats share for a month: the day, the outposts, and what follows from the month's seed.

use super::goods::{Good, Goods};
use super::message::SORTS_OF_STORY;
use super::seat::SeatNumber;
use crate::games::breed::rules::planets::{PLANETS, Planet};
use crate::games::breed::rules::races::RACES;
use doorjamb::prelude::{Month, Random, record};

/// The computer's races have the first seats, and callers the rest.
pub const MOST_SEATS: u8 = 64;
pub const MOST_CALLERS: u8 = MOST_SEATS - RACES as u8;

/// Each planet is an outpost, and so are three of its moons once they have been charted.
pub const OUTPOSTS: usize = 4 * PLANETS;
const CALLERS_WITHOUT_MOONS: u8 = 2;
const MOONS_PER_CALLER: u8 = 2;
/// The most that one seat can hold.
pub const MOST_OUTPOSTS: u8 = 5;
/// The guns of the natives on an outpost of one, two and three stars.
const NATIVE_GUNS: [u8; 3] = [0, 6, 15];
/// What outposts yield, each as often as it stands here. A colony grows its own food, so that is rare.
const PRODUCTS: [Good; 7] =
    [Good::Credits, Good::Credits, Good::Ore, Good::Ore, Good::Crystal, Good::Crystal, Good::Food];
/// What each star of an outpost sends at dawn, in the order of the goods.
const YIELD_PER_STAR: [i32; 4] = [250, 30, 90, 2];

/// No voyage is this many days long.
const DAYS_AHEAD: usize = 8;
const DAYS_IN_A_WEEK: u8 = 7;
const LAST_WEEK: u8 = 4;
/// The going rate of a lot is within this of its usual price, omens aside.
const PRICE_SWING_PERCENT: u32 = 12;
const OMEN_PRICE_PERCENT: i32 = 35;

/// What the month's seed is asked for. Each has numbers of its own.
#[derive(Clone, Copy)]
pub enum Draw {
    Stars,
    Product,
    Omen,
    Price,
    Precedence,
    Home,
}

record! {
    /// An outpost, counting from 1, or with 0 a seat's home.
    #[derive(PartialEq, Debug)]
    pub struct Place {
        number: u8,
    }
}

impl Place {
    pub const HOME: Self = Self { number: 0 };

    pub fn outpost(index: u8) -> Self {
        Self { number: 1 + index % OUTPOSTS as u8 }
    }

    pub fn is_home(self) -> bool {
        self == Self::HOME
    }

    /// An outpost's place among them, from 0.
    pub fn index(self) -> u8 {
        self.number.wrapping_sub(1) % OUTPOSTS as u8
    }

    pub fn planet(self) -> Planet {
        Planet::from_index(self.index())
    }

    /// 0 for the planet itself, and then its moons.
    pub fn ring(self) -> u8 {
        self.index() / PLANETS as u8
    }
}

record! {
    pub struct Outpost {
        pub owner: SeatNumber,
        /// The laser drones that are dug in there, or the natives' guns.
        pub guns: u8,
    }
}

/// What is special about a day. The paper forecasts it a day ahead.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Omen {
    Calm,
    /// A ware is dear, or cheap.
    Shortage(Good),
    Glut(Good),
    /// A stage of a beacon costs a quarter less.
    Jubilee,
    /// Deals earn half as much renown again.
    Fair,
    /// Fleets that land at this dawn are a fifth stronger.
    Eclipse,
    /// They are a fifth weaker.
    Storm,
    /// Outposts send twice as much at this dawn.
    Harvest,
}

/// A day of the door's calendar.
#[derive(Clone, Copy)]
pub struct Date {
    /// Changes with each new month.
    pub season: u16,
    pub month: Month,
    /// Of the month, from 1.
    pub day: u8,
}

record! {
    #[record(b"BRFRONTW", 1)]
    pub struct System {
        /// Counts the systems that there have been. A seat of another era is vacant.
        pub era: u16,
        /// The [`Date`] that it belongs to.
        pub season: u16,
        pub month: Month,
        seed: u32,
        random: Random,
        /// Days of the month: today, the system's first, and the month's last.
        pub day: u8,
        pub first_day: u8,
        pub last_day: u8,
        /// The highest number of a seat that has been taken.
        pub seats: u8,
        /// The next seat for today's dawn to reach, or nobody once it has reached them all.
        pub waking: SeatNumber,
        /// Who led at the last dawn, and who leads among those whom this one has reached.
        pub leader: SeatNumber,
        pub leader_renown: i32,
        pub contender: SeatNumber,
        pub contender_renown: i32,
        /// What has left for other stars today.
        pub crossings: u8,
        /// How many messages arrive on each of the coming days, so that nobody looks for them in vain.
        arrivals: [u16; DAYS_AHEAD],
        /// How many stories of each sort there have been, and how many battles. They start anywhere, and go round.
        stories: [u8; SORTS_OF_STORY],
        battles: u8,
        outposts: [Outpost; OUTPOSTS],
    }
}

impl System {
    /// A new system, whose first dawn will seat the computer's races.
    #[inline(never)]
    pub fn new(era: u16, date: Date, seed: u32) -> Self {
        let mut system = Self {
            era,
            season: date.season,
            month: date.month,
            seed,
            random: Random::new(seed.into()),
            day: date.day,
            first_day: date.day,
            last_day: date.month.days(),
            seats: RACES as u8,
            waking: SeatNumber::FIRST,
            stories: [seed as u8; _],
            battles: seed as u8,
            ..Self::zeros()
        };
        for place in (0..OUTPOSTS as u8).map(Place::outpost) {
            system.outpost_mut(place).guns = system.native_guns(place);
        }
        system
    }

    /// A number under `limit` that is the same all month for one `draw` and `subject`.
    #[inline(never)]
    pub fn draw(&self, draw: Draw, subject: u32, limit: u32) -> u32 {
        let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B);
        let bits = mix(mix(self.seed.wrapping_add(draw as u32)).wrapping_add(subject.wrapping_mul(0x9E37_79B1)));
        (mix(bits) >> 8) % limit.max(1)
    }

    /// A number from 0 up to, and not including, `limit`.
    #[inline(never)]
    pub fn roll(&mut self, limit: i32) -> i32 {
        self.random.below(limit.max(1) as u32) as i32
    }

    /// A generator of its own for a new colony.
    pub fn split_random(&mut self) -> Random {
        Random::new(self.random.below(u32::MAX).into())
    }

    /// Days since the system's first.
    pub fn age(&self) -> u8 {
        self.day.saturating_sub(self.first_day)
    }

    /// All renown is multiplied by this, so that the month is decided late.
    pub fn week(&self) -> i32 {
        self.week_on(self.day)
    }

    #[inline(never)]
    pub fn week_on(&self, day: u8) -> i32 {
        day.div_ceil(DAYS_IN_A_WEEK).clamp(1, LAST_WEEK).into()
    }

    /// The dawn after the month's last day, at which the winner is named.
    pub fn last_dawn(&self) -> u8 {
        self.last_day.saturating_add(1)
    }

    pub fn callers(&self) -> u8 {
        self.seats.saturating_sub(RACES as u8)
    }

    pub fn seat_numbers(&self) -> impl Iterator<Item = SeatNumber> + use<> {
        (0..self.seats.min(MOST_SEATS)).map(|index| SeatNumber::new(index + 1))
    }

    /// The outposts that have been charted. Each new caller adds some.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.charted()).map(Place::outpost)
    }

    #[inline(never)]
    pub fn charted(&self) -> u8 {
        let moons = MOONS_PER_CALLER * self.callers().min(MOST_CALLERS).saturating_sub(CALLERS_WITHOUT_MOONS);
        (PLANETS as u8 + moons).min(OUTPOSTS as u8)
    }

    #[inline(never)]
    pub fn outpost(&self, place: Place) -> Outpost {
        self.outposts[usize::from(place.index())]
    }

    pub fn outpost_mut(&mut self, place: Place) -> &mut Outpost {
        &mut self.outposts[usize::from(place.index())]
    }

    #[inline(never)]
    pub fn outposts_of(&self, seat: SeatNumber) -> u8 {
        self.outposts.iter().filter(|outpost| outpost.owner == seat).count() as u8
    }

    /// How rich an outpost is, from 1 to 3. Two in five have one star, and one in five has three.
    #[inline(never)]
    pub fn stars(&self, place: Place) -> u8 {
        1 + self.draw(Draw::Stars, place.index().into(), 5) as u8 / 2
    }

    pub fn native_guns(&self, place: Place) -> u8 {
        NATIVE_GUNS[usize::from(self.stars(place) - 1) % NATIVE_GUNS.len()]
    }

    pub fn product(&self, place: Place) -> Good {
        PRODUCTS[self.draw(Draw::Product, place.index().into(), PRODUCTS.len() as u32) as usize % PRODUCTS.len()]
    }

    /// What an outpost sends to its owner at each dawn.
    #[inline(never)]
    pub fn yield_of(&self, place: Place) -> Goods {
        let good = self.product(place);
        Goods::only(good, i32::from(self.stars(place)) * YIELD_PER_STAR[good as usize])
    }

    pub fn omen_on(&self, day: u8) -> Omen {
        let draw = self.draw(Draw::Omen, day.into(), 18) as usize;
        let ware = Good::WARES[draw % Good::WARES.len()];
        match draw {
            0..3 => Omen::Shortage(ware),
            3..6 => Omen::Glut(ware),
            6..8 => Omen::Jubilee,
            8..10 => Omen::Fair,
            10..12 => Omen::Eclipse,
            12..14 => Omen::Storm,
            14 => Omen::Harvest,
            _ => Omen::Calm,
        }
    }

    pub fn omen(&self) -> Omen {
        self.omen_on(self.day)
    }

    /// What the computer's races think that a lot is worth today.
    pub fn going_rate(&self, ware: Good) -> i32 {
        let subject = u32::from(self.day) << 8 | ware as u32;
        let swing = self.draw(Draw::Price, subject, 2 * PRICE_SWING_PERCENT + 1) as i32 - PRICE_SWING_PERCENT as i32;
        let by_omen = match self.omen() {
            Omen::Shortage(good) if good == ware => OMEN_PRICE_PERCENT,
            Omen::Glut(good) if good == ware => -OMEN_PRICE_PERCENT,
            _ => 0,
        };
        ware.usual_price() * (100 + swing + by_omen) / 100
    }

    /// Of the messages in one wave, those of the sender with the lowest number here arrive first. It is drawn afresh
    /// each day, so the hour at which they were sent buys nothing.
    pub fn precedence(&self, sender: SeatNumber) -> u32 {
        self.draw(Draw::Precedence, u32::from(self.day) << 8 | u32::from(sender.get()), 1 << 16)
    }

    /// Counts a story of a sort, and gives its number.
    pub(super) fn count_story(&mut self, sort: usize) -> u8 {
        let count = &mut self.stories[sort % SORTS_OF_STORY];
        *count = count.wrapping_add(1);
        *count
    }

    pub(super) fn count_battle(&mut self) -> u8 {
        self.battles = self.battles.wrapping_add(1);
        self.battles
    }

    /// Whether `day` is near enough for a message to be due on it.
    pub(super) fn can_expect_arrival(&self, day: u8) -> bool {
        usize::from(day.wrapping_sub(self.day)) < DAYS_AHEAD
    }

    pub(super) fn expect_arrival(&mut self, day: u8) {
        let slot = usize::from(day) % DAYS_AHEAD;
        self.arrivals[slot] = self.arrivals[slot].saturating_add(1);
    }

    /// How many messages have still to arrive today.
    pub fn arrivals_due(&self) -> u16 {
        self.arrivals[usize::from(self.day) % DAYS_AHEAD]
    }

    pub(super) fn set_arrivals_due(&mut self, count: u16) {
        self.arrivals[usize::from(self.day) % DAYS_AHEAD] = count;
    }
}
