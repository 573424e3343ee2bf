//! What a governor can do beyond the colony's own orders.

use super::Draft;
use super::goods::{Good, Goods, Offer};
use super::message::{Kind, Message};
use super::seat::{
    DAYS_OF_AN_ENVOY, DAYS_OF_SHELTER, Holder, MOST_TREATIES, OFFERS, STAGES, STAGES_A_DAY, Seat, SeatNumber, Source,
};
use super::system::{MOST_OUTPOSTS, Omen, Place, System};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{CRUISER_FORCE, SETTLERS};
use doorjamb::prelude::{Name, PlayerId};

const FLEETS_A_DAY: u8 = 3;
pub const LETTERS_A_DAY: u8 = 10;
pub const MOST_LOTS: u8 = 5;
const MOST_GUNS: u8 = 40;
/// A voyage takes a day, and another if it would take so many turns in a scenario.
const TURNS_PER_DAY_OF_FLIGHT: u8 = 7;
/// A fleet takes at least this long to reach a caller, so that a whole day lies between.
pub(super) const DAYS_OF_WARNING: u8 = 2;
/// A caller's home cannot be raided by one who has more than so many times their renown.
pub(super) const MOST_RENOWN_RATIO: i32 = 2;
/// Breaking a treaty costs this much of all renown.
pub const BETRAYAL_PERCENT: i32 = 5;

// The renown of a deal, before the week multiplies it.
const RENOWN_PER_DEAL: i32 = 4;
const RENOWN_PER_HOLD_UPDATE: i32 = 1;
const RENOWN_FOR_A_PARTNER: i32 = 1;

/// Each is about the seat that is given with it, or else about nobody. That of an outpost is about its owner.
#[derive(Clone, Copy)]
pub enum Action {
    /// Sends cruisers to raid a home or to seize an outpost.
    Attack(Place, u8),
    Settle(Place),
    /// Moves laser drones to an outpost.
    Fortify(Place, u8),
    /// Has the cruisers guard a place.
    Guard(Place),
    Probe,
    /// Offers a treaty, or signs the one that is on offer.
    Woo,
    BreakTreaty,
    MakeOffer(Offer),
    /// Takes back the offer in a slot.
    Withdraw(u8),
    /// Takes one lot of the offer in a slot, on these terms.
    Deal(u8, Offer),
    RaiseBeacon,
    Write,
    WriteToPaper,
}

/// Why an action was not carried out. Nothing has changed.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Denial {
    Lacks(Good),
    LacksShip(Unit),
    NoObservatory,
    FewPeople,
    /// It cannot be done to oneself, to nobody, or to that place.
    Pointless,
    NotYours,
    NotFree,
    Sheltered,
    Covered,
    TooSmall,
    LastOutpost,
    Partner,
    TooManyOutposts,
    TooManyGuns,
    TooManyTreaties,
    TheirTreatiesAreFull,
    EnvoyIsOut,
    TooManyOffers,
    BadTerms,
    OfferGone,
    DealtAlready,
    NoDealsLeft,
    EnoughForToday,
    BeaconIsWhole,
    TooLate,
    /// The reader has too many letters unread.
    PostIsFull,
    /// The board has sent as much to other stars as one day allows.
    GateIsShut,
    FleetIsAbroad,
}

pub(super) fn require(condition: bool, denial: Denial) -> Result<(), Denial> {
    if condition { Ok(()) } else { Err(denial) }
}

impl Seat {
    /// The days that its ships take to reach `place`, which belongs to `owner`.
    #[inline(never)]
    pub fn days_to(&self, owner: &Seat, place: Place) -> u8 {
        let planet = if place.is_home() { owner.colony.home() } else { place.planet() };
        let days = 1 + (self.colony.turns_to(planet) / TURNS_PER_DAY_OF_FLIGHT).min(1);
        if owner.is_caller() { DAYS_OF_WARNING } else { days }
    }

    /// What each of its cruisers counts for in an attack.
    pub fn ship_force(&self) -> i32 {
        self.colony.armed(CRUISER_FORCE)
    }

    /// Whether `place`, which is this seat's, is safe from `attacker` for a fleet that lands on `day`.
    pub(super) fn protection(
        &self,
        system: &System,
        attacker: SeatNumber,
        place: Place,
        day: u8,
    ) -> Result<(), Denial> {
        require(!self.partners.has(attacker), Denial::Partner)?;
        require(place.is_home() || system.outposts_of(attacker) < MOST_OUTPOSTS, Denial::TooManyOutposts)?;
        if !self.is_caller() {
            return Ok(());
        }
        require(!self.is_sheltered(day), Denial::Sheltered)?;
        if place.is_home() {
            require(day >= self.covered_until, Denial::Covered)
        } else {
            require(system.outposts_of(self.number) > 1, Denial::LastOutpost)
        }
    }

    /// Whether it may send a fleet to `place`, which belongs to `owner`.
    pub fn may_attack(&self, system: &System, owner: &Seat, place: Place) -> Result<(), Denial> {
        let lands = system.day + self.days_to(owner, place);
        require(owner.number != self.number && !(place.is_home() && owner.is_vacant()), Denial::Pointless)?;
        require(place.is_home() || system.outpost(place).owner == owner.number, Denial::Pointless)?;
        owner.protection(system, self.number, place, lands)?;
        let is_fair = !owner.is_caller() || owner.renown() * MOST_RENOWN_RATIO >= self.renown();
        require(is_fair || !place.is_home(), Denial::TooSmall)?;
        require(lands <= system.last_dawn(), Denial::TooLate)?;
        require(self.today.fleets < FLEETS_A_DAY, Denial::EnoughForToday)?;
        require(self.ships(Unit::Cruiser) != 0, Denial::LacksShip(Unit::Cruiser))
    }

    /// The renown of one deal with `other` today.
    #[inline(never)]
    pub fn deal_renown(&self, system: &System, other: SeatNumber) -> i32 {
        let for_partner = if self.partners.has(other) { RENOWN_FOR_A_PARTNER } else { 0 };
        let renown = system.week() * (RENOWN_PER_DEAL + RENOWN_PER_HOLD_UPDATE * self.ships(Unit::Holds) + for_partner);
        if system.omen() == Omen::Fair { renown * 3 / 2 } else { renown }
    }

    pub(super) fn has_room_for_a_treaty(&self) -> bool {
        self.partners.count() + u8::from(!self.wooed.is_nobody()) < MOST_TREATIES
    }
}

impl Draft {
    /// Gives the draft's seat to a caller. Whatever outposts it had go back to the natives.
    #[inline(never)]
    pub fn seat_caller(&mut self, name: &Name, account: PlayerId, race: Race, planet: Planet) {
        let system = &mut self.system;
        for place in system.places() {
            if system.outpost(place).owner == self.seat.number {
                system.outpost_mut(place).owner = SeatNumber::NOBODY;
                system.outpost_mut(place).guns = system.native_guns(place);
            }
        }
        system.seats = system.seats.max(self.seat.number.get());
        self.seat.found(system, Holder::Caller, race, planet);
        self.seat.name = *name;
        self.seat.account = account;
        self.seat.sheltered_until = system.day + DAYS_OF_SHELTER + 1;
        let mut arrival = self.message(Kind::Arrival, SeatNumber::NOBODY);
        arrival.place = Place::outpost(planet.index());
        self.publish(&arrival);
    }

    /// A message from the draft's seat, sent today.
    #[inline(never)]
    pub(super) fn message(&self, kind: Kind, receiver: SeatNumber) -> Message {
        Message::new(kind, self.seat.number, receiver, self.system.day)
    }

    /// Has the draft's seat do something about `other`.
    #[inline(never)]
    pub fn act(&mut self, action: Action, other: &Seat) -> Result<(), Denial> {
        match action {
            Action::Attack(place, ships) => self.attack(other, place, ships),
            Action::Settle(place) => self.settle(other, place),
            Action::Fortify(place, guns) => self.fortify(place, guns),
            Action::Guard(place) => self.guard(place),
            Action::Probe => self.probe(other),
            Action::Woo => self.woo(other),
            Action::BreakTreaty => self.break_treaty(other),
            Action::MakeOffer(offer) => self.make_offer(offer),
            Action::Withdraw(slot) => self.withdraw(slot),
            Action::Deal(slot, offer) => self.deal(other, slot, offer),
            Action::RaiseBeacon => self.raise_beacon(),
            Action::Write => self.write(other),
            Action::WriteToPaper => self.write_to_paper(),
        }
    }

    #[inline(never)]
    fn pay(&mut self, price: &Goods) -> Result<(), Denial> {
        if let Some(good) = self.seat.lack(price) {
            return Err(Denial::Lacks(good));
        }
        self.seat.gain(&price.times(-1));
        Ok(())
    }

    /// Uses up ships that are at home.
    #[inline(never)]
    fn spend(&mut self, unit: Unit, count: u8) -> Result<(), Denial> {
        require(count != 0 && self.seat.ships(unit) >= count.into(), Denial::LacksShip(unit))?;
        self.seat.colony.at_home.add(unit, -i32::from(count));
        Ok(())
    }

    #[inline(never)]
    fn require_governor(&self, other: &Seat) -> Result<(), Denial> {
        let is_governed = matches!(other.holder(), Holder::Caller | Holder::Computer);
        require(is_governed && other.number != self.seat.number, Denial::Pointless)
    }

    pub(super) fn attack(&mut self, owner: &Seat, place: Place, ships: u8) -> Result<(), Denial> {
        self.seat.may_attack(&self.system, owner, place)?;
        self.spend(Unit::Cruiser, ships)?;
        self.seat.colony.shift_away(Unit::Cruiser, ships.into());
        self.seat.last_launch = self.system.day;
        self.seat.today.fleets += 1;
        if owner.is_caller() {
            self.seat.sheltered_until = 0;
        }
        let mut fleet = self.message(Kind::Fleet, owner.number);
        fleet.place = place;
        fleet.ships = ships;
        fleet.ship_force = self.seat.ship_force() as u8;
        fleet.shields = self.seat.ships(Unit::Shields) as u8;
        fleet.renown = self.seat.renown();
        self.send(&fleet, self.seat.days_to(owner, place));
        Ok(())
    }

    pub(super) fn settle(&mut self, owner: &Seat, place: Place) -> Result<(), Denial> {
        let outpost = self.system.outpost(place);
        let days = self.seat.days_to(owner, place);
        require(!place.is_home() && outpost.owner.is_nobody() && outpost.guns == 0, Denial::NotFree)?;
        require(self.system.outposts_of(self.seat.number) < MOST_OUTPOSTS, Denial::TooManyOutposts)?;
        require(self.system.day + days <= self.system.last_dawn(), Denial::TooLate)?;
        require(self.seat.colony.people >= 2 * SETTLERS, Denial::FewPeople)?;
        self.spend(Unit::Shuttle, 1)?;
        self.seat.colony.shift_away(Unit::Shuttle, 1);
        self.seat.last_launch = self.system.day;
        self.seat.colony.people -= SETTLERS;
        let mut settlers = self.message(Kind::Settlers, SeatNumber::NOBODY);
        settlers.place = place;
        settlers.ships = 1;
        self.send(&settlers, days);
        Ok(())
    }

    fn owns(&self, place: Place) -> bool {
        !place.is_home() && self.system.outpost(place).owner == self.seat.number
    }

    fn fortify(&mut self, place: Place, guns: u8) -> Result<(), Denial> {
        require(self.owns(place), Denial::NotYours)?;
        require(self.system.outpost(place).guns.saturating_add(guns) <= MOST_GUNS, Denial::TooManyGuns)?;
        self.spend(Unit::Drone, guns)?;
        self.system.outpost_mut(place).guns += guns;
        Ok(())
    }

    fn guard(&mut self, place: Place) -> Result<(), Denial> {
        require(place.is_home() || self.owns(place), Denial::NotYours)?;
        self.seat.station = place;
        Ok(())
    }

    fn probe(&mut self, other: &Seat) -> Result<(), Denial> {
        require(!other.is_vacant() && other.number != self.seat.number, Denial::Pointless)?;
        if self.seat.today.probed.has(other.number) {
            return Ok(());
        }
        require(self.seat.colony.count(Unit::Observatory) != 0, Denial::NoObservatory)?;
        self.spend(Unit::Probe, 1)?;
        self.seat.today.probed.set(other.number, true);
        if other.is_caller() {
            self.send(&self.message(Kind::Probe, other.number), 0);
        }
        Ok(())
    }

    fn woo(&mut self, other: &Seat) -> Result<(), Denial> {
        self.require_governor(other)?;
        require(!self.seat.partners.has(other.number), Denial::Partner)?;
        require(self.seat.has_room_for_a_treaty(), Denial::TooManyTreaties)?;
        if other.is_wooing(self.seat.number) {
            self.sign_with(other.number);
            return Ok(());
        }
        require(self.seat.wooed.is_nobody(), Denial::EnvoyIsOut)?;
        require(!other.is_caller() || other.partners.count() < MOST_TREATIES, Denial::TheirTreatiesAreFull)?;
        self.spend(Unit::Diplomat, 1)?;
        self.seat.wooed = other.number;
        self.seat.wooed_until = self.system.day + DAYS_OF_AN_ENVOY + 1;
        let mut envoy = self.message(Kind::Envoy, other.number);
        envoy.ships = self.seat.colony.count(Unit::Cruiser) as u8;
        self.send(&envoy, 0);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn sign_with(&mut self, other: SeatNumber) {
        let treaty = self.message(Kind::Treaty, other);
        self.seat.partners.set(other, true);
        self.send(&treaty, 0);
        self.publish(&treaty);
    }

    pub(super) fn break_treaty(&mut self, other: &Seat) -> Result<(), Denial> {
        require(self.seat.partners.has(other.number), Denial::Pointless)?;
        let mut renunciation = self.message(Kind::Renunciation, other.number);
        renunciation.renown = self.seat.betrayal_cost();
        self.seat.partners.set(other.number, false);
        self.seat.add_renown(Source::Trade, -renunciation.renown);
        self.send(&renunciation, 0);
        self.publish(&renunciation);
        Ok(())
    }

    fn make_offer(&mut self, offer: Offer) -> Result<(), Denial> {
        require(offer.is_fair(), Denial::BadTerms)?;
        let slot = self.seat.offers.iter().position(|offer| offer.lots == 0).ok_or(Denial::TooManyOffers)?;
        self.pay(&offer.stake())?;
        self.seat.offers[slot % OFFERS] = offer;
        Ok(())
    }

    fn withdraw(&mut self, slot: u8) -> Result<(), Denial> {
        let offer = core::mem::replace(&mut self.seat.offers[usize::from(slot) % OFFERS], Offer::zeros());
        self.seat.gain(&offer.stake());
        require(offer.lots != 0, Denial::OfferGone)
    }

    fn deal(&mut self, other: &Seat, slot: u8, seen: Offer) -> Result<(), Denial> {
        let index = usize::from(slot) % OFFERS;
        self.require_governor(other)?;
        require(other.offers[index].stands_as(seen), Denial::OfferGone)?;
        require(!self.seat.today.dealt[index].has(other.number), Denial::DealtAlready)?;
        require(self.seat.deals_left() != 0, Denial::NoDealsLeft)?;
        self.pay(&seen.takes())?;
        self.seat.today.dealt[index].set(other.number, true);
        self.seat.today.deals += 1;
        let mut bid = self.message(Kind::Bid, other.number);
        bid.slot = slot;
        bid.offer = seen;
        bid.goods = seen.takes();
        bid.renown = self.seat.deal_renown(&self.system, other.number);
        self.send(&bid, 0);
        Ok(())
    }

    fn raise_beacon(&mut self) -> Result<(), Denial> {
        require(self.seat.stages < STAGES, Denial::BeaconIsWhole)?;
        require(self.seat.today.stages < STAGES_A_DAY, Denial::EnoughForToday)?;
        self.pay(&self.seat.stage_price(&self.system))?;
        self.seat.today.stages += 1;
        self.add_stage();
        Ok(())
    }

    /// Every few stages are news.
    #[inline(never)]
    pub(super) fn add_stage(&mut self) {
        const STAGES_PER_HEADLINE: u8 = 4;
        self.seat.stages += 1;
        if self.seat.stages.is_multiple_of(STAGES_PER_HEADLINE) {
            let mut news = self.message(Kind::Beacon, SeatNumber::NOBODY);
            news.stage = self.seat.stages;
            self.publish(&news);
        }
    }

    fn write(&mut self, other: &Seat) -> Result<(), Denial> {
        self.require_governor(other)?;
        require(self.seat.today.letters < LETTERS_A_DAY, Denial::EnoughForToday)?;
        self.seat.today.letters += 1;
        self.send(&self.message(Kind::Letter, other.number), 0);
        Ok(())
    }

    fn write_to_paper(&mut self) -> Result<(), Denial> {
        require(self.seat.today.notices == 0, Denial::EnoughForToday)?;
        self.seat.today.notices += 1;
        self.publish(&self.message(Kind::Notice, SeatNumber::NOBODY));
        Ok(())
    }
}

impl Seat {
    /// The renown that breaking a treaty would cost.
    pub fn betrayal_cost(&self) -> i32 {
        self.renown().max(0) * BETRAYAL_PERCENT / 100
    }
}
