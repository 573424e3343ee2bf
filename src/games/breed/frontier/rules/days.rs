//! How time passes: messages arrive, and then dawn reaches each seat in turn. Each of those is a change of its own,
//! so the work can stop anywhere, and any node can take it up.

use super::Draft;
use super::goods::{Good, Goods};
use super::message::{Kind, Message, Wave};
use super::seat::{Holder, MOST_TURNS, Seat, SeatNumber, Source, TURNS_A_DAY};
use super::system::{Date, Omen, System};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Stop, cold};
use zerocopy::FromZeros;

/// What each treaty pays at dawn, for each week of the month.
const CREDITS_PER_TREATY: i32 = 100;
/// In days, with the longest wait for a target to call.
const LONGEST_VOYAGE: u8 = 4;

/// Where a system is kept.
pub trait Books {
    fn system(&self) -> System;

    /// Reads a seat. One that nobody has is vacant, but has its number.
    fn read_seat(&mut self, number: SeatNumber, seat: &mut Seat) -> Result<(), Stop>;

    /// Of the messages that are due today, the one that [`arrival_order`] puts first. The next commit removes it.
    fn next_arrival(&mut self) -> Result<Option<Message>, Stop>;

    /// Saves all of a draft, or none.
    fn commit(&mut self, draft: &Draft) -> Result<(), Stop>;
}

/// Messages of one day arrive in the order of this number, and where that is the same, as they were sent.
pub fn arrival_order(system: &System, wave: Wave, sender: SeatNumber) -> u32 {
    (wave as u32) << 16 | system.precedence(sender)
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Progress {
    /// It is the day that was asked for, and nothing is due.
    UpToDate,
    Behind,
    /// The last dawn is over, or there has never been a system.
    MonthIsOver,
}

/// How the system stands to `date`.
pub fn progress(system: &System, date: Date) -> Progress {
    let is_this_month = system.season == date.season;
    if system.era == 0 || !is_this_month && system.callers() == 0 {
        Progress::MonthIsOver
    } else if system.arrivals_due() != 0 || !system.waking.is_nobody() {
        Progress::Behind
    } else if is_this_month {
        if system.day < date.day.min(system.last_day) { Progress::Behind } else { Progress::UpToDate }
    } else if system.day < system.last_dawn() {
        Progress::Behind
    } else {
        Progress::MonthIsOver
    }
}

/// Makes the next change to a system that is [behind](Progress::Behind).
pub fn step(books: &mut impl Books) -> Result<(), Stop> {
    let draft = &mut Draft::new(books.system());
    let due = draft.system.arrivals_due();
    if due != 0 {
        match books.next_arrival()? {
            Some(message) => {
                books.read_seat(message.receiver, &mut draft.seat)?;
                draft.system.set_arrivals_due(due - 1);
                cold(|| draft.receive(&message));
            }
            // They have been lost with their file.
            None => draft.system.set_arrivals_due(0),
        }
    } else if draft.system.waking.is_nobody() {
        draft.system.day += 1;
        draft.system.crossings = 0;
        draft.system.waking = SeatNumber::FIRST;
    } else {
        cold(|| wake_next(books, draft))?;
    }
    books.commit(draft)
}

#[inline(never)]
fn wake_next(books: &mut impl Books, draft: &mut Draft) -> Result<(), Stop> {
    let number = draft.system.waking;
    let other = &mut Seat::zeros();
    books.read_seat(number, &mut draft.seat)?;
    // A treaty ends with the governor who signed it.
    let partners = draft.seat.partners;
    for partner in draft.system.seat_numbers().filter(|&partner| partners.has(partner)) {
        books.read_seat(partner, other)?;
        draft.seat.partners.set(partner, other.partners.has(number));
    }
    draft.wake();
    if let Some(race) = number.computer_race() {
        let enemy = draft.pick_enemy(race);
        books.read_seat(enemy, other)?;
        draft.play_computer(race, other);
    }
    draft.pass_dawn_on();
    Ok(())
}

impl Draft {
    /// Pays a seat for the day that has ended, and starts its new one.
    #[inline(never)]
    fn wake(&mut self) {
        let system = &self.system;
        let seat = &mut self.seat;
        if !matches!(seat.holder(), Holder::Caller | Holder::Computer) {
            return;
        }
        for source in Source::ALL {
            if source != Source::Beacon || seat.dark_on != system.day {
                seat.add_renown(source, system.week() * seat.daily_renown(system, source));
            }
        }
        let loads = if system.omen() == Omen::Harvest { 2 } else { 1 };
        for place in seat.outposts(system) {
            seat.gain(&system.yield_of(place).times(loads));
        }
        seat.gain(&Goods::only(Good::Credits, CREDITS_PER_TREATY * system.week() * i32::from(seat.treaties())));
        // A latecomer may have more than the usual most, and keeps them.
        seat.turns = seat.turns.max(seat.turns.saturating_add(TURNS_A_DAY).min(MOST_TURNS));
        if system.day >= seat.wooed_until {
            seat.wooed = SeatNumber::NOBODY;
        }
        seat.recall_fleet(system.day);
        if system.day > seat.last_launch.saturating_add(LONGEST_VOYAGE) {
            // Any ships that are still away were lost with the file of messages.
            for unit in [Unit::Cruiser, Unit::Shuttle] {
                let abroad = if unit == Unit::Cruiser { seat.abroad.ships.into() } else { 0 };
                let away = seat.colony.count(unit) - seat.ships(unit) - abroad;
                seat.colony.shift_away(unit, -away);
                seat.colony.at_home.add(unit, away);
            }
        }
        seat.today.zero();
    }

    /// Moves the dawn on to the next seat. After the last, it names the leader.
    #[inline(never)]
    fn pass_dawn_on(&mut self) {
        let system = &mut self.system;
        let number = system.waking;
        if self.seat.holder() != Holder::Deserted && self.seat.renown() > system.contender_renown {
            system.contender = number;
            system.contender_renown = self.seat.renown();
        }
        if number.get() < system.seats {
            system.waking = SeatNumber::new(number.get() + 1);
            return;
        }
        let mut news = Message::new(Kind::Lead, system.contender, system.leader, system.day);
        news.renown = system.contender_renown;
        system.waking = SeatNumber::NOBODY;
        system.leader = system.contender;
        system.leader_renown = system.contender_renown;
        system.contender = SeatNumber::NOBODY;
        system.contender_renown = 0;
        if news.sender != news.receiver && !news.sender.is_nobody() && !news.receiver.is_nobody() {
            self.publish(&news);
        }
    }
}
