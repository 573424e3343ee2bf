//! What a message does when it reaches its receiver.

use super::Draft;
use super::battle::{Battle, Defenders};
use super::goods::{Good, Goods};
use super::message::{Kind, Message};
use super::seat::{Holder, OFFERS, SeatNumber, Source};
use super::system::{MOST_OUTPOSTS, Place};
use crate::games::breed::rules::SETTLERS;
use crate::games::breed::rules::units::Unit;

/// A fleet waits up to this long for its target to call and see it.
const MOST_DAYS_WAITED: u8 = 2;
/// After a raid, a caller's home is safe at this many more dawns.
pub const DAYS_OF_COVER: u8 = 2;

/// A raid takes this much of each stock, as far as the ships that are left can carry it.
const LOOT_PERCENT: i32 = 25;
pub const LOOT_PER_SHIP: [i32; 4] = [150, 12, 0, 1];
/// A raid on someone who is ahead takes this much of their lead, but no more than so much of their renown.
const STOLEN_PERCENT_OF_LEAD: i32 = 10;
const MOST_STOLEN_PERCENT: i32 = 2;
// The renown of a victory, before the week multiplies it.
const RENOWN_PER_VICTORY: i32 = 8;
const ENEMY_FORCE_PER_RENOWN: i32 = 14;
const MOST_BATTLE_RENOWN_A_DAY: i32 = 80;
/// A defence earns only for the force that it destroys, and little, or a second account could throw fleets at the first.
const MOST_DEFENCE_RENOWN_A_DAY: i32 = 10;
/// The maker of an offer earns renown for this many lots a day.
const SALES_THAT_EARN: u8 = 2;

impl Draft {
    /// Has a message arrive at the draft's seat.
    #[inline(never)]
    pub fn receive(&mut self, message: &Message) {
        let Some(kind) = message.kind() else { return };
        let sender = message.sender;
        match kind {
            Kind::Fleet => return self.meet_fleet(message),
            Kind::Settlers => return self.land_settlers(message),
            Kind::Homecoming | Kind::TurnedBack => return self.welcome_fleet(message),
            Kind::Bid => return self.fill_bid(message),
            Kind::Envoy if self.seat.number.is_computer() => return self.answer_envoy(message),
            Kind::Letter if self.seat.number.is_computer() => return self.send(&message.reply(Kind::Reply), 0),
            Kind::Probe if self.seat.colony.count(Unit::Observatory) == 0 => return,
            Kind::Settled => self.seat.colony.shift_away(Unit::Shuttle, -1),
            Kind::Forestalled => {
                self.seat.colony.shift_away(Unit::Shuttle, -1);
                self.seat.colony.at_home.add(Unit::Shuttle, 1);
                self.seat.colony.people += SETTLERS;
            }
            Kind::Cargo => {
                self.seat.gain(&message.goods);
                self.seat.add_renown(Source::Trade, message.renown);
            }
            Kind::Refund => self.seat.gain(&message.goods),
            Kind::Treaty if self.seat.is_wooing(sender) => {
                self.seat.wooed = SeatNumber::NOBODY;
                self.seat.partners.set(sender, true);
            }
            Kind::Rebuff if self.seat.is_wooing(sender) => self.seat.wooed = SeatNumber::NOBODY,
            Kind::Renunciation => {
                self.seat.partners.set(sender, false);
                self.seat.grudge = sender;
            }
            _ => {}
        }
        self.report(message);
    }

    fn answer_envoy(&mut self, envoy: &Message) {
        if self.would_sign(envoy) {
            self.sign_with(envoy.sender);
        } else {
            self.send(&envoy.reply(Kind::Rebuff), 0);
        }
    }

    fn fill_bid(&mut self, bid: &Message) {
        let offer = &mut self.seat.offers[usize::from(bid.slot) % OFFERS];
        if !offer.stands_as(bid.offer) {
            return self.send(&bid.reply(Kind::Refund), 0);
        }
        // The computer's races have enough for every caller, so there is no prize for calling first.
        if !self.seat.number.is_computer() {
            offer.lots -= 1;
        }
        let mut cargo = bid.reply(Kind::Cargo);
        cargo.goods = bid.offer.gives();
        self.send(&cargo, 1);
        self.seat.gain(&bid.goods);
        let mut sale = *bid;
        let earns = self.seat.is_caller() && self.seat.today.sales < SALES_THAT_EARN;
        sale.renown = if earns { self.seat.deal_renown(&self.system, bid.sender) } else { 0 };
        self.seat.today.sales = self.seat.today.sales.saturating_add(1);
        self.seat.add_renown(Source::Trade, sale.renown);
        self.report(&sale);
    }

    fn land_settlers(&mut self, settlers: &Message) {
        let has_room = self.system.outposts_of(settlers.sender) < MOST_OUTPOSTS;
        let outpost = self.system.outpost_mut(settlers.place);
        if has_room && outpost.owner.is_nobody() {
            outpost.owner = settlers.sender;
            self.publish(&settlers.turned_into(Kind::Settled));
            self.send(&settlers.reply(Kind::Settled), 0);
        } else {
            self.send(&settlers.reply(Kind::Forestalled), 0);
        }
    }

    fn meet_fleet(&mut self, fleet: &Message) {
        let place = fleet.place;
        let day = self.system.day;
        let is_still_theirs =
            if place.is_home() { !self.seat.is_vacant() } else { self.system.outpost(place).owner == fleet.receiver };
        if !is_still_theirs || self.seat.protection(&self.system, fleet.sender, place, day).is_err() {
            return self.send(&fleet.reply(Kind::TurnedBack), 0);
        }
        let is_unseen = self.seat.is_caller() && self.seat.last_call <= fleet.sent;
        if is_unseen && fleet.days_waited < MOST_DAYS_WAITED && day < self.system.last_dawn() {
            let mut waiting = *fleet;
            waiting.days_waited += 1;
            return self.send(&waiting, 1);
        }
        self.fight(fleet);
    }

    #[inline(never)]
    fn fight(&mut self, fleet: &Message) {
        let place = fleet.place;
        let defenders = Defenders::of(&self.system, &self.seat, place);
        let force = i32::from(fleet.ships) * i32::from(fleet.ship_force);
        let battle = Battle::fight(&mut self.system, fleet.ships, force, fleet.shields, &defenders);
        let mut account = fleet.turned_into(Kind::Battle);
        account.battle = battle;
        account.renown = 0;
        self.seat.grudge = fleet.sender;
        self.seat.colony.at_home.add(Unit::Cruiser, -i32::from(battle.cruisers_lost()));
        if place.is_home() {
            self.seat.colony.at_home.add(Unit::Drone, -i32::from(battle.guns_lost()));
        } else if !self.seat.is_vacant() || battle.is_won() {
            // Natives who hold out replace their guns.
            self.system.outpost_mut(place).guns = battle.last().guns;
        }
        match (battle.is_won(), place.is_home()) {
            (true, true) => self.suffer_raid(&mut account, fleet.renown),
            (true, false) => self.lose_outpost(place, fleet.sender),
            (false, _) => {}
        }
        self.send(&account.reply(Kind::Homecoming), 0);
        self.publish(&account);
        account.renown = if battle.is_won() { -account.renown } else { self.earn_defence(&battle) };
        self.report(&account);
    }

    /// Puts the loot and the stolen renown in `account`.
    fn suffer_raid(&mut self, account: &mut Message, raiders_renown: i32) {
        let seat = &mut self.seat;
        let ships = i32::from(account.battle.last().ships);
        let mut loot = Goods::zeros();
        for good in Good::ALL {
            let share = seat.stock(good).max(0) * LOOT_PERCENT / 100;
            loot = loot.with(good, share.min(ships * LOOT_PER_SHIP[good as usize]));
        }
        let of_lead = (seat.renown() - raiders_renown) * STOLEN_PERCENT_OF_LEAD / 100;
        let stolen = of_lead.min(seat.renown() * MOST_STOLEN_PERCENT / 100).max(0);
        account.goods = loot;
        account.renown = if seat.holder() == Holder::Deserted { 0 } else { stolen };
        seat.gain(&loot.times(-1));
        seat.add_renown(Source::War, -account.renown);
        seat.dark_on = self.system.day;
        seat.covered_until = self.system.day + DAYS_OF_COVER + 1;
    }

    fn lose_outpost(&mut self, place: Place, victor: SeatNumber) {
        self.system.outpost_mut(place).owner = victor;
        if self.seat.station == place {
            self.seat.station = Place::HOME;
        }
    }

    /// Adds the renown for an attack that has beaten a force, and gives it.
    #[inline(never)]
    fn earn_victory(&mut self, enemy_force: i32) -> i32 {
        let room = MOST_BATTLE_RENOWN_A_DAY - self.seat.today.battle_renown;
        let earned = (RENOWN_PER_VICTORY + enemy_force / ENEMY_FORCE_PER_RENOWN).min(room).max(0);
        let renown = earned * self.system.week();
        self.seat.today.battle_renown += earned;
        self.seat.add_renown(Source::War, renown);
        renown
    }

    /// Adds the renown for beating off an attack, and gives it.
    fn earn_defence(&mut self, battle: &Battle) -> i32 {
        let room = MOST_DEFENCE_RENOWN_A_DAY - self.seat.today.defence_renown;
        let earned = ((battle.first().attack - battle.last().attack) / ENEMY_FORCE_PER_RENOWN).min(room).max(0);
        let renown = earned * self.system.week();
        self.seat.today.defence_renown += earned;
        self.seat.add_renown(Source::War, renown);
        renown
    }

    fn welcome_fleet(&mut self, fleet: &Message) {
        let mut report = *fleet;
        let mut survivors = fleet.ships;
        if fleet.is(Kind::Homecoming) {
            survivors = fleet.battle.last().ships;
            self.seat.gain(&fleet.goods);
            self.seat.add_renown(Source::War, fleet.renown);
            if fleet.battle.is_won() {
                report.renown += self.earn_victory(fleet.battle.first().defence);
            }
        }
        self.seat.colony.shift_away(Unit::Cruiser, -i32::from(fleet.ships));
        self.seat.colony.at_home.add(Unit::Cruiser, survivors.into());
        self.report(&report);
    }
}
