//! A system that is kept in memory, for bots and for tests of the rules.

use crate::games::breed::frontier::rules::days::{self, Books, Progress, arrival_order};
use crate::games::breed::frontier::rules::message::{Channel, Message};
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::{Date, MOST_SEATS, System};
use crate::games::breed::frontier::rules::{Action, Denial, Draft};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::{Day, Name, PlayerId, Stop};
use std::vec::Vec;

pub struct Memory {
    pub system: System,
    seats: Vec<Seat>,
    pub voyages: Vec<Message>,
    pub reports: Vec<Message>,
    pub news: Vec<Message>,
}

/// A day of June, which has 30.
fn june(day: u8) -> Date {
    Date { season: 1, month: Day::new((1994, 6, 1)).month(), day }
}

impl Memory {
    pub fn new(seed: u32) -> Self {
        let seats = (0..=MOST_SEATS).map(|number| {
            let mut seat = Seat::zeros();
            seat.number = SeatNumber::new(number);
            seat
        });
        let system = System::new(1, june(1), seed);
        let mut memory =
            Self { system, seats: seats.collect(), voyages: Vec::new(), reports: Vec::new(), news: Vec::new() };
        memory.go_to(1);
        memory
    }

    fn run(&mut self, date: Date) -> Progress {
        while days::progress(&self.system, date) == Progress::Behind {
            days::step(self).unwrap();
        }
        days::progress(&self.system, date)
    }

    pub fn go_to(&mut self, day: u8) {
        assert_eq!(self.run(june(day)), Progress::UpToDate);
    }

    pub fn end_month(&mut self) {
        assert_eq!(self.run(Date { season: 2, ..june(1) }), Progress::MonthIsOver);
    }

    pub fn seat(&self, number: SeatNumber) -> &Seat {
        &self.seats[usize::from(number.get())]
    }

    pub fn seat_mut(&mut self, number: SeatNumber) -> &mut Seat {
        &mut self.seats[usize::from(number.get())]
    }

    pub fn join(&mut self, name: &str, race: Race, planet: Planet) -> SeatNumber {
        let draft = &mut Draft::new(self.system);
        draft.seat.number = SeatNumber::new(self.system.seats + 1);
        draft.seat_caller(&Name::new(name.as_bytes()).unwrap(), PlayerId::NOBODY, race, planet);
        self.commit(draft).unwrap();
        draft.seat.number
    }

    /// Has a caller look in today.
    pub fn call(&mut self, number: SeatNumber) {
        self.seat_mut(number).last_call = self.system.day;
    }

    pub fn act(&mut self, actor: SeatNumber, action: Action, other: SeatNumber) -> Result<(), Denial> {
        let draft = &mut Draft::new(self.system);
        draft.seat = *self.seat(actor);
        draft.act(action, self.seat(other))?;
        self.commit(draft).unwrap();
        self.go_to(self.system.day);
        Ok(())
    }
}

impl Books for Memory {
    fn system(&self) -> System {
        self.system
    }

    fn read_seat(&mut self, number: SeatNumber, seat: &mut Seat) -> Result<(), Stop> {
        *seat = *self.seat(number);
        Ok(())
    }

    fn next_arrival(&mut self) -> Result<Option<Message>, Stop> {
        let due = self.voyages.iter().enumerate().filter(|(_, message)| message.arrives <= self.system.day);
        let first = due.min_by_key(|(_, message)| arrival_order(&self.system, message.wave(), message.sender));
        let (place, _) = first.expect("the system counts its arrivals rightly");
        Ok(Some(self.voyages.remove(place)))
    }

    fn commit(&mut self, draft: &Draft) -> Result<(), Stop> {
        self.system = draft.system;
        if !draft.seat.is_vacant() {
            *self.seat_mut(draft.seat.number) = draft.seat;
        }
        for &message in &draft.messages {
            match message.channel() {
                Channel::Voyage => self.voyages.push(message),
                Channel::Report => self.reports.push(message),
                Channel::News => self.news.push(message),
            }
        }
        Ok(())
    }
}
