//! What a parcel does when it reaches this board, or comes back to it. Nothing in one is believed beyond the limits
//! that a caller here would have.

use super::departures::on_record;
use super::held::{Held, MOST_HELD};
use super::parcels::{Answer, Bid, Bounce, Gate, Missive, Raid, Route};
use super::stars::MOST_RENOWN;
use crate::games::breed::frontier::archive::{ABROAD, Archive, LANDINGS, Letter, Post, REPORTS};
use crate::games::breed::frontier::rules::battle::FORTUNE_PERCENT;
use crate::games::breed::frontier::rules::goods::{Good, Goods};
use crate::games::breed::frontier::rules::message::{Channel, Kind, Message};
use crate::games::breed::frontier::rules::paper::Edition;
use crate::games::breed::frontier::rules::seat::{Seat, Source};
use crate::games::breed::frontier::rules::stars::{Identity, MOST_DAYS_OUTWARD, Visitor};
use crate::games::breed::frontier::rules::{Draft, LOOT_PER_SHIP, MOST_MESSAGES};
use crate::games::breed::frontier::visitors;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::league::{Event, Fate, Inbox, Records};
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
/// What a governor of another star is called, if their name has gone with its month.
const NAMELESS: &[u8] = b"Someone";

/// A parcel, the governor here whom it concerns, and the one at the other star.
struct Arrival<'a, 'i, 's> {
    inbox: &'a mut Inbox<'i, 's, Gate>,
    event: &'a Event,
    /// It leads to the governor here, whichever way the parcel went.
    route: Route,
    row: Player<Seat>,
    visitor: Visitor,
    /// The record of the voyage that the parcel ends.
    answered: Option<NoteId>,
    draft: Draft,
    /// The day of the month by the clock. The system is behind it if nobody has called.
    today: u8,
    letter: Letter,
}

/// Whether the parcel has been taken in. One that has not changes nothing, and goes back if it came from elsewhere.
#[derive(PartialEq)]
enum Verdict {
    Taken,
    Refused,
}

/// A parcel's route, which is turned round if it is one of ours. Then it has no name.
#[inline(never)]
fn inward_route(event: &Event) -> Option<Route> {
    let of_voyage = event.read::<Bid>().map(|bid| bid.route).or(event.read::<Raid>().map(|raid| raid.route));
    let of_letter = event.read::<Missive>().map(|it| it.route).or(event.read::<Bounce>().map(|it| it.route));
    let route = of_voyage.or(of_letter).or(event.read::<Answer>().map(|it| it.route))?;
    Some(if event.fate == Fate::Arrived {
        route
    } else {
        Route { from: route.to, to: route.from, name: Name::NOBODY, ..route }
    })
}

/// Applies a parcel.
#[inline(never)]
pub fn receive(inbox: &mut Inbox<Gate>, event: &Event) -> Result<(), Stop> {
    let Some(route) = inward_route(event) else { return inbox.send_back(event) };
    let system = inbox.store.world();
    let arrival = &mut Arrival {
        inbox,
        event,
        route,
        row: Player::new_zeroed(),
        visitor: Visitor::zeros(),
        answered: None,
        draft: Draft::new(system),
        today: Day::today().of_month().max(system.day),
        letter: FromZeros::new_zeroed(),
    };
    // The senders of these two could do nothing with them.
    let is_last_word = event.is::<Answer>() || event.is::<Bounce>();
    if arrival.take()? == Verdict::Refused && !is_last_word { arrival.inbox.send_back(event) } else { Ok(()) }
}

impl Arrival<'_, '_, '_> {
    #[inline(never)]
    fn take(&mut self) -> Result<Verdict, Stop> {
        let event = self.event;
        let is_approach = event.fate == Fate::Arrived && !event.is::<Answer>() && !event.is::<Bounce>();
        if is_approach {
            let Some(name) = self.inbox.filter.player(&self.route.name) else { return Ok(Verdict::Refused) };
            self.route.name = name;
            self.read_letter();
        } else {
            self.route.name = Name::NOBODY;
        }
        let system_is_over = Day::today().month() != { self.draft.system.month };
        let is_mail = event.is::<Missive>() || event.is::<Bounce>();
        if self.route.to.era < self.draft.system.era || system_is_over && is_mail {
            return self.hold();
        }
        // A letter may be the answer to one that was held.
        let is_out_of_time =
            !is_mail && ({ self.route.month } != { self.draft.system.month } || system_is_over && is_approach);
        if is_out_of_time || self.find_governors()? == Verdict::Refused || self.apply()? == Verdict::Refused {
            return Ok(Verdict::Refused);
        }
        self.commit().map(|()| Verdict::Taken)
    }

    #[inline(never)]
    fn read_letter(&mut self) {
        if let Some(missive) = &self.event.read::<Missive>() {
            self.letter = missive.letter;
            self.letter.iter_mut().for_each(|line| self.inbox.filter.text(line.as_mut_bytes()));
        }
    }

    /// Keeps a letter, or word of a voyage, for a governor whose month is over. Ships and goods end with their month, or
    /// they could be sent out of it to start the next one rich.
    #[inline(never)]
    fn hold(&mut self) -> Result<Verdict, Stop> {
        let event = self.event;
        let is_voyage = event.is::<Bid>() || event.is::<Raid>();
        let kind = match event.fate {
            Fate::Arrived if event.is::<Missive>() => Kind::Letter,
            Fate::Arrived if event.is::<Bounce>() => Kind::Undelivered,
            Fate::Returned if event.is::<Missive>() => Kind::Undelivered,
            Fate::Arrived if event.is::<Answer>() => Kind::Outlasted,
            Fate::Returned if is_voyage => Kind::Outlasted,
            _ => return Ok(Verdict::Refused),
        };
        let store = &mut *self.inbox.store;
        if store.row_count::<Held>()? >= MOST_HELD {
            return Ok(Verdict::Refused);
        }
        let key = store.fresh_key::<Held>()?;
        let mut route = self.route;
        if route.name.is_empty() {
            route.name = Name::new(NAMELESS).unwrap_or(Name::NOBODY);
        }
        let post = Post { message: self.message(kind), letter: self.letter };
        self.inbox.commit([Change::put(&Held { key, since: Day::today(), board: event.board, route, post })])?;
        Ok(Verdict::Taken)
    }

    #[inline(never)]
    fn find_governors(&mut self) -> Result<Verdict, Stop> {
        let ours = self.route.to;
        self.inbox.store.read_player_numbered(ours.seat.get().into(), &mut self.row)?;
        self.row.data.keep_in_range();
        let seat = &self.row.data;
        if !seat.is_caller() || Identity::of(seat) != ours || seat.era != self.draft.system.era {
            return Ok(Verdict::Refused);
        }
        self.draft.seat = *seat;
        let found = visitors::find(self.inbox.store, &self.event.board, self.route.from)?;
        let Some(visitor) = found else { return Ok(Verdict::Refused) };
        self.visitor = visitor;
        if !self.route.name.is_empty() {
            self.visitor.profile.name = self.route.name;
        } else if visitor.profile.name.is_empty() {
            self.visitor.profile.name = Name::new(NAMELESS).unwrap_or(Name::NOBODY);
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
            Fate::Arrived if event.is::<Answer>() => self.end_voyage(),
            Fate::Arrived => self.report_undelivered(),
            _ if event.is::<Answer>() => Ok(self.take_back_answer()),
            Fate::Returned if event.is::<Missive>() => self.report_undelivered(),
            Fate::Returned if event.is::<Bounce>() => Ok(Verdict::Refused),
            Fate::Returned => self.end_voyage(),
            Fate::Forgotten => Ok(self.remember_voyage()),
        }
    }

    /// Another board's word is taken only of someone who has been written to, and only while a letter would be.
    #[inline(never)]
    fn report_undelivered(&mut self) -> Result<Verdict, Stop> {
        let is_from_board = self.event.fate == Fate::Arrived || self.event.was_sent_back();
        if is_from_board {
            let is_stranger = visitors::read(self.inbox.store, self.visitor.number)?.is_none();
            if is_stranger || self.count_notes(REPORTS)? >= MOST_UNREAD {
                return Ok(Verdict::Refused);
            }
        }
        self.draft.receive(&self.message(Kind::Undelivered));
        Ok(Verdict::Taken)
    }

    /// Gives back the loot or the cargo that was bound for a board that has gone, and takes back the cargo's price. If
    /// that board then proves to have had it, all is undone again.
    #[inline(never)]
    fn take_back_answer(&mut self) -> Verdict {
        let event = self.event;
        let Some(answer) = &event.read::<Answer>().filter(|_| !event.was_sent_back()) else { return Verdict::Refused };
        let is_sale = answer.offer.lots != 0;
        let goods = if is_sale { answer.offer.gives() } else { answer.loot };
        let price = if is_sale { answer.offer.takes() } else { Goods::zeros() };
        if Good::ALL.into_iter().all(|good| goods.of(good) == 0) {
            return Verdict::Refused;
        }
        let mut report = self.message(Kind::Unclaimed);
        report.goods = goods;
        let seat = &mut self.draft.seat;
        if event.had_returned {
            seat.forfeit(&goods);
            seat.gain(&price);
            seat.add_renown(Source::War, -answer.stolen_renown);
        } else if event.fate == Fate::Returned {
            seat.forfeit(&price);
            seat.gain(&goods);
            seat.add_renown(Source::War, answer.stolen_renown);
            self.draft.receive(&report);
        } else {
            // A restored game meets the bid or the raid again, and so pays for itself.
            return Verdict::Refused;
        }
        Verdict::Taken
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
        let id = self.row.id();
        let mut count = 0;
        let scan = &mut Scan::default();
        while let Some((_, note)) = self.inbox.store.next_note_on(topic, scan)? {
            count += usize::from(note.from == PlayerId::NOBODY && note.to == id);
        }
        Ok(count)
    }

    #[inline(never)]
    fn take_letter(&mut self) -> Result<Verdict, Stop> {
        if self.visitor.blocked_by.has(self.draft.seat.number) || self.count_notes(REPORTS)? >= MOST_UNREAD {
            return Ok(Verdict::Refused);
        }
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

    /// Takes off the record the governor's bid or fleet that has the parcel's ticket, if it went to the parcel's board.
    #[inline(never)]
    fn take_voyage(&mut self) -> Result<Option<Message>, Stop> {
        let sender = self.row.id();
        let ticket = self.route.ticket;
        let visitor = self.visitor.number;
        let has_returned = self.event.fate == Fate::Returned;
        let is_meant = |voyage: &Message| voyage.ticket == ticket && (voyage.receiver == visitor || has_returned);
        let scan = &mut Scan::default();
        while let Some((id, envelope)) = self.inbox.store.next_note_on(ABROAD, scan)? {
            if envelope.from == sender
                && let Some(note) = &self.inbox.store.note(id)?
                && is_meant(&note.data.message)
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
        let Some(voyage) = &mut self.take_voyage()? else { return Ok(Verdict::Refused) };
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

    /// Puts back on record a voyage that the game has forgotten, or had given up. A bid is paid for again. A fleet is left at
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

    /// Today's paper, with the draft's news in it, if there is any.
    #[inline(never)]
    fn print_news(&mut self, paper: &mut Option<Edition>) -> Result<(), Stop> {
        let system = &self.draft.system;
        for story in self.draft.messages.iter().filter(|message| message.channel() == Channel::News) {
            if paper.is_none() {
                *paper = self.inbox.store.row::<Edition>(system.day.into())?.filter(|saved| saved.era == system.era);
            }
            let edition = paper.get_or_insert_with(Edition::zeros);
            edition.era = system.era;
            edition.day = system.day;
            edition.add_story(story);
        }
        Ok(())
    }

    /// Commits what the draft has changed, and sends the answer to a bid that it has filled.
    #[inline(never)]
    fn commit(&mut self) -> Result<(), Stop> {
        let id = self.row.id();
        let mut notes = Vec::<(Envelope, Post), MOST_MESSAGES>::new();
        for message in &self.draft.messages {
            let envelope = match message.channel() {
                Channel::Report => Envelope::private(REPORTS, PlayerId::NOBODY, id),
                Channel::News => continue,
                Channel::Voyage if message.is(Kind::Cargo) => {
                    let route = Route { from: self.route.to, to: self.route.from, name: Name::NOBODY, ..self.route };
                    let mut answer = Answer { route, offer: message.offer, ..Answer::zeros() };
                    answer.offer.lots = 1;
                    self.inbox.reply(self.event, &answer)?;
                    continue;
                }
                Channel::Voyage if message.receiver.is_visitor() => on_record(id),
                Channel::Voyage => Envelope::private(LANDINGS, PlayerId::NOBODY, id),
            };
            let post = Post { message: *message, letter: self.letter };
            let _ = notes.push((envelope.kept().dated(Day(message.arrives.into())), post));
        }
        let edition = &mut None;
        self.print_news(edition)?;
        let stored = visitors::read(self.inbox.store, self.visitor.number)?;
        let is_known = stored.is_some_and(|stored| stored.as_bytes() == self.visitor.as_bytes());
        let mut changes = Vec::<_, { MOST_MESSAGES + 5 }>::new();
        if self.row.data.as_bytes() != self.draft.seat.as_bytes() {
            self.row.data = self.draft.seat;
            Archive::label(&mut self.row);
            changes.extend([Change::save(&mut self.row)]);
        }
        changes.extend([Change::world(&self.draft.system)]);
        changes.extend((!is_known).then(|| Change::put(&self.visitor)));
        changes.extend(self.answered.map(Change::remove_note));
        changes.extend(notes.iter().map(|(envelope, post)| Change::post(*envelope, post)));
        changes.extend(edition.iter().map(Change::put));
        self.inbox.commit(changes)
    }
}
