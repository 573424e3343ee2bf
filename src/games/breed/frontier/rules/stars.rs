//! The Frontiers of a league's other boards, which are the stars, and the gate that leads to them.
//!
//! A governor of another star is a [`Visitor`] here, with a number above those of the seats. So the usual actions and
//! messages serve, and LEAGUE carries each message that is for such a number.

use super::actions::require;
use super::battle::Defenders;
use super::goods::{Good, Goods, Offer};
use super::message::{Kind, Message};
use super::seat::{OFFERS, Seat, SeatNumber, SeatSet, Source};
use super::system::{MOST_SEATS, Place, System};
use super::{Action, Denial, Draft};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::league::{Board, BoardNumber, Item};
use doorjamb::prelude::{Month, Name, PlayerId, record};
use zerocopy::FromZeros;

/// How many letters, deals and fleets may leave in a day, from one governor and from all. That keeps the mail small.
pub const CROSSINGS_A_DAY: u8 = 2;
pub const BOARDS_CROSSINGS_A_DAY: u8 = 10;
/// A fleet that has not reached its star in so many days turns back.
pub const MOST_DAYS_OUTWARD: u8 = 4;
/// A fleet of which there is no word comes home after so many. Any battle is over by then.
pub const MOST_DAYS_ABROAD: u8 = 9;
/// The days before the last dawn that a letter or a deal needs, and that a raid does.
const DAYS_FOR_MAIL: u8 = 2;
const DAYS_FOR_A_RAID: u8 = 4;
/// How many of a star's governors its neighbours see.
pub const TEAM: usize = 5;
/// Other stars see a home's defence to the nearest multiple of this.
const DEFENCE_STEP: i32 = 50;
pub const MOST_VISITORS: u8 = u8::MAX - MOST_SEATS;
/// With so much of a name, some of the board's always shows beside it.
const VISITORS_NAME_WIDTH: usize = 13;

impl SeatNumber {
    /// Whether it stands for a governor of another star.
    pub fn is_visitor(self) -> bool {
        self.get() > MOST_SEATS
    }
}

record! {
    /// Tells a governor from all others that their board has had.
    #[derive(PartialEq, Debug)]
    pub struct Identity {
        pub era: u16,
        pub seat: SeatNumber,
        pub founded: u8,
        /// It leads to the same caller in a later month.
        pub account: PlayerId,
    }
}

impl Identity {
    pub fn of(seat: &Seat) -> Self {
        Self { era: seat.era, seat: seat.number, founded: seat.founded, account: seat.account }
    }
}

record! {
    /// What other stars know of a governor.
    pub struct Profile {
        /// The hub fills it in.
        pub board: BoardNumber,
        pub identity: Identity,
        pub renown: i32,
        pub defence: u16,
        pub sheltered_until: u8,
        pub covered_until: u8,
        pub offers: [Offer; OFFERS],
        pub name: Name,
    }
}

impl Item for Profile {
    const TAG: u8 = 2;
}

impl Profile {
    /// That of `seat`, with no name yet.
    pub fn of(system: &System, seat: &Seat) -> Self {
        let force = Defenders::of(system, seat, Place::HOME).force;
        Self {
            identity: Identity::of(seat),
            renown: seat.renown(),
            defence: ((force + DEFENCE_STEP / 2) / DEFENCE_STEP * DEFENCE_STEP) as u16,
            sheltered_until: seat.sheltered_until,
            covered_until: seat.covered_until,
            offers: seat.offers.map(|offer| if offer.lots == 0 { Offer::zeros() } else { offer }),
            ..Self::zeros()
        }
    }
}

record! {
    /// A board's Frontier, as its neighbours see it.
    pub struct Star {
        pub month: Month,
        pub governors: u8,
        /// That of its team.
        pub renown: i32,
        pub board: Board,
    }
}

impl Item for Star {
    const TAG: u8 = 1;
}

record! {
    #[record(b"BRFRONTV", 1)]
    /// A governor of another star with whom someone here has had dealings this month.
    pub struct Visitor {
        pub number: SeatNumber,
        /// That of our system. A row of another era is free.
        pub era: u16,
        pub board: Board,
        pub profile: Profile,
        /// The seats that take no letters from them.
        pub blocked_by: SeatSet,
    }
}

impl Visitor {
    /// Makes `seat` stand in for them. Its name always has their board's, so they cannot pass for a caller here.
    #[inline(never)]
    pub fn fill(&self, seat: &mut Seat) {
        let profile = &self.profile;
        let handle = profile.name.bytes().iter().take(VISITORS_NAME_WIDTH);
        let letters = handle.chain(b"@").chain(self.board.name.bytes());
        let name: heapless::Vec<u8, { Name::LIMIT }> = letters.copied().take(Name::LIMIT).collect();
        seat.stand_in(self.number);
        seat.name = Name::new(&name).unwrap_or(Name::NOBODY);
        seat.add_renown(Source::Colony, profile.renown);
        seat.sheltered_until = profile.sheltered_until;
        seat.covered_until = profile.covered_until;
        seat.offers = profile.offers;
    }
}

record! {
    /// The one fleet that a seat may have among the stars.
    pub struct FleetAbroad {
        /// With none there is no such fleet.
        pub ships: u8,
        pub ticket: u8,
        /// The day on which it comes home, if there has been no word of it.
        pub due: u8,
    }
}

impl Seat {
    /// Whether the gate would let `action` through today.
    #[inline(never)]
    pub fn may_cross(&self, system: &System, action: Action) -> Result<(), Denial> {
        let days = match action {
            Action::Write | Action::Deal(..) => DAYS_FOR_MAIL,
            Action::Attack(Place::HOME, _) if self.abroad.ships != 0 => return Err(Denial::FleetIsAbroad),
            Action::Attack(Place::HOME, _) => DAYS_FOR_A_RAID,
            _ => return Err(Denial::Pointless),
        };
        require(system.day + days <= system.last_dawn(), Denial::TooLate)?;
        require(self.today.crossings < CROSSINGS_A_DAY, Denial::EnoughForToday)?;
        require(system.crossings < BOARDS_CROSSINGS_A_DAY, Denial::GateIsShut)
    }

    /// Brings home a fleet that is overdue from the stars, at dawn on `day`.
    #[inline(never)]
    pub(super) fn recall_fleet(&mut self, day: u8) {
        if day >= self.abroad.due {
            let ships = i32::from(self.abroad.ships);
            self.colony.shift_away(Unit::Cruiser, -ships);
            self.colony.at_home.add(Unit::Cruiser, ships);
            self.abroad.zero();
        }
    }

    /// Gives up as much of `goods` as it has.
    pub fn forfeit(&mut self, goods: &Goods) {
        for good in Good::ALL {
            self.gain(&Goods::only(good, -goods.of(good).min(self.stock(good).max(0))));
        }
    }
}

impl Draft {
    /// Like [`act`](Self::act), about a seat that stands in for a visitor.
    #[inline(never)]
    pub fn cross(&mut self, action: Action, visitor: &Seat) -> Result<(), Denial> {
        self.seat.may_cross(&self.system, action)?;
        self.act(action, visitor)?;
        let day = self.system.day;
        let ticket = day * CROSSINGS_A_DAY + self.seat.today.crossings;
        self.seat.today.crossings += 1;
        self.system.crossings += 1;
        for message in &mut self.messages {
            message.ticket = ticket;
            if message.is(Kind::Fleet) {
                self.seat.abroad = FleetAbroad { ships: message.ships, ticket, due: day + MOST_DAYS_ABROAD };
            }
        }
        Ok(())
    }

    /// Has a visitor's fleet come into sight on `day`, if the Charter would let it be sent from here.
    pub fn sight_fleet(&mut self, fleet: &Message, day: u8) -> Result<(), Denial> {
        let lands = day + super::actions::DAYS_OF_WARNING;
        self.seat.protection(&self.system, fleet.sender, Place::HOME, lands)?;
        require(self.seat.renown() * super::actions::MOST_RENOWN_RATIO >= fleet.renown, Denial::TooSmall)?;
        require(lands <= self.system.last_dawn() && self.system.can_expect_arrival(lands), Denial::TooLate)?;
        let mut fleet = *fleet;
        fleet.sent = day;
        self.send(&fleet, lands - self.system.day);
        Ok(())
    }

    /// Has the answer to a raid arrive. If its fleet has come home meanwhile, it still brings the loot and the losses.
    pub fn welcome_from_abroad(&mut self, answer: &Message) {
        let seat = &mut self.seat;
        let mut answer = *answer;
        if seat.abroad.ships != 0 && seat.abroad.ticket == answer.ticket {
            seat.abroad.zero();
        } else {
            let lost = answer.battle.ships_lost();
            answer.ships = answer.ships.min(seat.ships(Unit::Cruiser) as u8);
            answer.battle.standings[super::battle::ROUNDS].ships = answer.ships.saturating_sub(lost);
            seat.colony.at_home.add(Unit::Cruiser, -i32::from(answer.ships));
            seat.colony.shift_away(Unit::Cruiser, answer.ships.into());
        }
        self.receive(&answer);
        if answer.is(Kind::Homecoming) {
            self.publish(&answer.reply(Kind::Battle));
        }
    }
}
