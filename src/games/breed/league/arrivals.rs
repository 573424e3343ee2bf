//! What a parcel does when it reaches this board, or comes back to it. Nothing in one is believed beyond the limits
//! that a caller here would have.

use super::departures::on_record;
use super::parcels::{Answer, Bid, Gate, Missive, Raid, Route};
use super::stars::MOST_RENOWN;
use crate::games::breed::frontier::archive::{ABROAD, Archive, LANDINGS, Letter, Post, REPORTS};
use crate::games::breed::frontier::rules::battle::FORTUNE_PERCENT;
use crate::games::breed::frontier::rules::goods::{Good, Goods};
use crate::games::breed::frontier::rules::message::{Channel, Kind, Message};
use crate::games::breed::frontier::rules::paper::Edition;
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::rules::stars::{Identity, MOST_DAYS_OUTWARD, Visitor};
use crate::games::breed::frontier::rules::{Draft, LOOT_PER_SHIP};
use crate::games::breed::frontier::visitors;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::league::{Event, Fate, Inbox};
use doorjamb::prelude::{Change, Day, Envelope, Name, NoteId, Player, PlayerId, Scan, Stop, Topic};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// That of a Tsepan cruiser with every weapon update.
const MOST_SHIP_FORCE: u8 = 89;
/// More than 200 such cruisers have, with all luck on their side, and more than any home.
const MOST_FORCE: i32 = 50_000;
/// The most that one raid brings home, before the week multiplies it.
const MOST_STOLEN_RENOWN: i32 = 100;
/// A governor who has so many reports from other stars unread gets no more letters from there.
const MOST_UNREAD: usize = 12;

/// A parcel, the governor here whom it concerns, and the one at the other star.
struct Arrival<'a, 'i, 's> {
    inbox: &'a mut Inbox<'i, 's, Gate>,
    event: &'a Event,
    route: Route,
    row: Player<Seat>,
    visitor: Visitor,
    draft: Draft,
    /// The day of the month by the clock. The system is behind it if nobody has called.
    today: u8,
    letter: Letter,
    /// The record of the voyage that this ends.
    answered: Option<NoteId>,
}

/// Whether the parcel has been taken in. One that has not changes nothing, and goes back if it came from elsewhere.
#[derive(PartialEq)]
enum Verdict {
    Taken,
    Refused,
}

#[inline(never)]
fn route_of(event: &Event) -> Option<Route> {
    let of_goods = event.read::<Bid>().map(|bid| bid.route).or(event.read::<Raid>().map(|raid| raid.route));
    of_goods.or(event.read::<Missive>().map(|it| it.route)).or(event.read::<Answer>().map(|it| it.route))
}

#[inline(never)]
pub fn receive(inbox: &mut Inbox<Gate>, event: &Event) -> Result<(), Stop> {
    let Some(route) = route_of(event) else { return inbox.send_back(event) };
    let system = inbox.store.world();
    let arrival = &mut Arrival {
        inbox,
        event,
        route,
        row: Player::new_zeroed(),
        visitor: Visitor::zeros(),
        draft: Draft::new(system),
        today: Day::today().of_month().max(system.day),
        letter: FromZeros::new_zeroed(),
        answered: None,
    };
    if arrival.find_governors()? == Verdict::Taken && arrival.apply()? == Verdict::Taken {
        arrival.commit()
    } else if event.is::<Answer>() {
        // Its sender could do nothing with it.
        Ok(())
    } else {
        arrival.inbox.send_back(event)
    }
}

impl Arrival<'_, '_, '_> {
    #[inline(never)]
    fn find_governors(&mut self) -> Result<Verdict, Stop> {
        let has_arrived = self.event.fate == Fate::Arrived;
        let ours = if has_arrived { self.route.to } else { self.route.from };
        let theirs = if has_arrived { self.route.from } else { self.route.to };
        let system = &self.draft.system;
        let store = &mut *self.inbox.store;
        let id = store.id_of(ours.seat.get().into())?;
        store.read_player(id, &mut self.row)?;
        let seat = &mut self.row.data;
        seat.keep_in_range();
        let is_there = seat.is_caller() && Identity::of(seat) == ours && seat.era == system.era;
        if !is_there || { self.route.month } != { system.month } {
            return Ok(Verdict::Refused);
        }
        self.draft.seat = *seat;
        let Some(visitor) = visitors::find(store, &self.event.board, theirs)? else { return Ok(Verdict::Refused) };
        self.visitor = visitor;
        if has_arrived && !self.event.is::<Answer>() {
            let name = self.inbox.filter.player(&self.route.name).filter(|_| Day::today().month() == { system.month });
            let Some(name) = name else { return Ok(Verdict::Refused) };
            self.visitor.profile.name = name;
        }
        Ok(Verdict::Taken)
    }

    #[inline(never)]
    fn apply(&mut self) -> Result<Verdict, Stop> {
        let event = self.event;
        match event.fate {
            Fate::Arrived if event.is::<Missive>() => self.take_letter(),
            Fate::Arrived if event.is::<Bid>() => Ok(self.take_bid()),
            Fate::Arrived if event.is::<Raid>() => self.take_raid(),
            Fate::Arrived => self.end_voyage(),
            Fate::Returned if event.is::<Missive>() => {
                self.draft.receive(&self.message(Kind::Undelivered));
                Ok(Verdict::Taken)
            }
            Fate::Returned if !event.is::<Answer>() => self.end_voyage(),
            Fate::Returned => Ok(Verdict::Refused),
            Fate::Forgotten => Ok(self.remember_voyage()),
        }
    }

    /// A message from the visitor, which arrives today.
    #[inline(never)]
    fn message(&self, kind: Kind) -> Message {
        let mut message = Message::new(kind, self.visitor.number, self.draft.seat.number, self.today);
        message.ticket = self.route.ticket;
        message
    }

    /// How many notes on `topic` the governor has from other stars.
    #[inline(never)]
    fn count_notes(&mut self, topic: Topic) -> Result<usize, Stop> {
        let mut count = 0;
        let mut scan = Scan::default();
        while let Some((_, note)) = self.inbox.store.next_envelope(&mut scan)? {
            count += usize::from(note.topic == topic && note.from == PlayerId::NOBODY && note.to == self.row.id());
        }
        Ok(count)
    }

    #[inline(never)]
    fn take_letter(&mut self) -> Result<Verdict, Stop> {
        let Some(missive) = &self.event.read::<Missive>() else { return Ok(Verdict::Refused) };
        if self.visitor.blocked_by.has(self.draft.seat.number) || self.count_notes(REPORTS)? >= MOST_UNREAD {
            return Ok(Verdict::Refused);
        }
        self.letter = missive.letter;
        self.letter.iter_mut().for_each(|line| self.inbox.filter.text(line.as_mut_bytes()));
        self.draft.receive(&self.message(Kind::Letter));
        Ok(Verdict::Taken)
    }

    #[inline(never)]
    fn take_bid(&mut self) -> Verdict {
        let stands =
            |bid: &Bid| self.draft.seat.offers.get(usize::from(bid.slot)).is_some_and(|it| it.stands_as(bid.offer));
        let Some(bid) = self.event.read::<Bid>().filter(stands) else { return Verdict::Refused };
        let mut message = self.message(Kind::Bid);
        message.slot = bid.slot;
        message.offer = bid.offer;
        message.goods = bid.offer.takes();
        self.draft.receive(&message);
        Verdict::Taken
    }

    #[inline(never)]
    fn take_raid(&mut self) -> Result<Verdict, Stop> {
        let Some(raid) = self.event.read::<Raid>() else { return Ok(Verdict::Refused) };
        let is_late = self.today > self.route.sent.saturating_add(MOST_DAYS_OUTWARD);
        // One fleet from the stars at a time, so that a whole league cannot fall on one governor.
        if raid.ships == 0 || is_late || self.count_notes(LANDINGS)? != 0 {
            return Ok(Verdict::Refused);
        }
        let mut fleet = self.message(Kind::Fleet);
        fleet.ships = raid.ships.min(Unit::Cruiser.limit() as u8);
        fleet.ship_force = raid.ship_force.min(MOST_SHIP_FORCE);
        fleet.shields = raid.shields.min(Unit::Shields.limit() as u8);
        fleet.renown = raid.renown.clamp(0, MOST_RENOWN);
        Ok(self.draft.sight_fleet(&fleet, self.today).map_or(Verdict::Refused, |()| Verdict::Taken))
    }

    /// The governor's bid or fleet that has the parcel's ticket, if it went to the parcel's board and awaits an answer.
    #[inline(never)]
    fn find_voyage(&mut self) -> Result<Option<Message>, Stop> {
        let mut scan = Scan::default();
        while let Some((id, envelope)) = self.inbox.store.next_envelope(&mut scan)? {
            if envelope.topic == ABROAD
                && envelope.from == self.row.id()
                && let Some(note) = &self.inbox.store.note(id)?
                && note.data.message.ticket == self.route.ticket
                && (note.data.message.receiver == self.visitor.number || self.event.fate == Fate::Returned)
            {
                self.answered = Some(id);
                return Ok(Some(note.data.message));
            }
        }
        Ok(None)
    }

    /// Ends a voyage that has been answered, or has come back.
    #[inline(never)]
    fn end_voyage(&mut self) -> Result<Verdict, Stop> {
        let Some(voyage) = &mut self.find_voyage()? else { return Ok(Verdict::Refused) };
        let answer = &self.event.read::<Answer>();
        voyage.arrives = self.today;
        match (voyage.is(Kind::Bid), answer) {
            (true, None) => self.draft.receive(&voyage.reply(Kind::Refund)),
            (true, Some(_)) => {
                voyage.goods = voyage.offer.gives();
                self.draft.receive(&voyage.reply(Kind::Cargo));
            }
            (false, Some(answer)) if answer.was_fought != 0 => {
                let homecoming = &self.homecoming(voyage, answer);
                self.draft.welcome_from_abroad(homecoming);
            }
            (false, _) => self.draft.welcome_from_abroad(&voyage.reply(Kind::TurnedBack)),
        }
        Ok(Verdict::Taken)
    }

    /// What `answer` says of `fleet`, with no more ships than were sent and no more loot than they can carry.
    #[inline(never)]
    fn homecoming(&self, fleet: &Message, answer: &Answer) -> Message {
        let mut homecoming = fleet.reply(Kind::Homecoming);
        let battle = &mut homecoming.battle;
        *battle = answer.battle;
        battle.fortune = battle.fortune.clamp(-FORTUNE_PERCENT as i8, FORTUNE_PERCENT as i8);
        for standing in &mut battle.standings {
            standing.attack = standing.attack.clamp(0, MOST_FORCE);
            standing.defence = standing.defence.clamp(0, MOST_FORCE);
            standing.ships = standing.ships.min(fleet.ships);
        }
        battle.standings[0].ships = fleet.ships;
        let carriers = if battle.is_won() { i32::from(battle.last().ships) } else { 0 };
        let limit = |good: Good| answer.loot.of(good).clamp(0, carriers * LOOT_PER_SHIP[good as usize]);
        let most_renown = if carriers == 0 { 0 } else { MOST_STOLEN_RENOWN * self.draft.system.week() };
        homecoming.goods = Good::ALL.into_iter().fold(Goods::zeros(), |loot, good| loot.with(good, limit(good)));
        homecoming.renown = answer.stolen_renown.clamp(0, most_renown);
        homecoming.arrives = answer.day.max(fleet.sent).min(self.today);
        homecoming
    }

    /// Puts back on record a voyage that a restored game has forgotten. A bid is paid for again. A fleet is left at
    /// home, and takes its losses when the answer comes.
    #[inline(never)]
    fn remember_voyage(&mut self) -> Verdict {
        let mut voyage = self.message(Kind::Fleet).reply(Kind::Fleet);
        voyage.sent = self.route.sent;
        if let Some(bid) = self.event.read::<Bid>().filter(|bid| bid.offer.is_fair()) {
            voyage = voyage.turned_into(Kind::Bid);
            voyage.offer = bid.offer;
            voyage.goods = bid.offer.takes();
            self.draft.seat.forfeit(&voyage.goods);
        } else if let Some(raid) = self.event.read::<Raid>() {
            voyage.ships = raid.ships;
        } else {
            return Verdict::Refused;
        }
        let _ = self.draft.messages.push(voyage);
        Verdict::Taken
    }

    /// Saves the draft, and sends the answer to a bid that it has filled.
    #[inline(never)]
    fn commit(&mut self) -> Result<(), Stop> {
        let id = self.row.id();
        let mut note = None;
        let mut edition = None;
        for message in &self.draft.messages {
            let envelope = match message.channel() {
                Channel::Report => Envelope::private(REPORTS, PlayerId::NOBODY, id),
                Channel::News => {
                    let system = &self.draft.system;
                    let saved = self.inbox.store.row::<Edition>(system.day.into())?;
                    let edition =
                        edition.insert(saved.filter(|it| it.era == system.era).unwrap_or_else(Edition::zeros));
                    edition.era = system.era;
                    edition.day = system.day;
                    edition.add_story(message);
                    continue;
                }
                Channel::Voyage if message.is(Kind::Cargo) => {
                    let route = Route { from: self.route.to, to: self.route.from, name: Name::NOBODY, ..self.route };
                    self.inbox.reply(self.event, &Answer { route, ..Answer::zeros() })?;
                    continue;
                }
                Channel::Voyage if message.receiver.is_visitor() => on_record(id),
                Channel::Voyage => Envelope::private(LANDINGS, PlayerId::NOBODY, id),
            };
            note = Some((
                envelope.kept().dated(Day(message.arrives.into())),
                Post { message: *message, letter: self.letter },
            ));
        }
        self.row.data = self.draft.seat;
        Archive::label(&mut self.row);
        let mut changes = Vec::<_, 6>::new();
        changes.extend([Change::save(&mut self.row), Change::world(&self.draft.system), Change::put(&self.visitor)]);
        changes.extend(note.as_ref().map(|(envelope, post)| Change::post(*envelope, post)));
        changes.extend(edition.as_ref().map(Change::put));
        changes.extend(self.answered.map(Change::remove_note));
        self.inbox.commit(changes)
    }
}
