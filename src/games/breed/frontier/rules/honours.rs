//! The titles of a month, and who holds them.

use super::days::Books;
use super::seat::{Holder, Seat, Source};
use super::system::System;
use doorjamb::prelude::{Month, Name, Stop, record};

/// Someone who joins so many days after the system's first is a latecomer.
pub const DAYS_LATE: u8 = 7;

/// Saved rolls depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Title {
    Champion,
    Founder,
    Architect,
    Pioneer,
    Merchant,
    Admiral,
    RisingStar,
}

impl Title {
    pub const ALL: [Self; 7] = [
        Self::Champion,
        Self::Founder,
        Self::Architect,
        Self::Pioneer,
        Self::Merchant,
        Self::Admiral,
        Self::RisingStar,
    ];

    /// The renown that counts towards it. The computer's races can win the month, but no lesser title.
    fn claim_of(self, system: &System, seat: &Seat) -> i32 {
        match self {
            Self::Champion if seat.holder() == Holder::Computer => seat.renown(),
            _ if !seat.is_caller() => 0,
            Self::Champion => seat.renown(),
            Self::Founder => seat.renown_from(Source::Colony),
            Self::Architect => seat.renown_from(Source::Beacon),
            Self::Pioneer => seat.renown_from(Source::Outposts),
            Self::Merchant => seat.renown_from(Source::Trade),
            Self::Admiral => seat.renown_from(Source::War),
            Self::RisingStar if seat.founded >= system.first_day + DAYS_LATE => seat.renown(),
            Self::RisingStar => 0,
        }
    }
}

record! {
    /// One that nobody has earned has no name.
    pub struct Laurel {
        pub name: Name,
        pub renown: i32,
    }
}

record! {
    #[record(b"BRFRONTH", 1)]
    pub struct Honours {
        pub era: u16,
        pub month: Month,
        pub callers: u8,
        pub laurels: [Laurel; Title::ALL.len()],
    }
}

impl Honours {
    /// As they would be if the month ended now. Of equal claims, the earlier seat's wins.
    pub fn as_they_stand(books: &mut impl Books) -> Result<Self, Stop> {
        let system = &books.system();
        let seat = &mut Seat::zeros();
        let mut honours = Self { era: system.era, month: system.month, callers: system.callers(), ..Self::zeros() };
        for number in system.seat_numbers() {
            books.read_seat(number, seat)?;
            for (title, laurel) in Title::ALL.into_iter().zip(&mut honours.laurels) {
                let renown = title.claim_of(system, seat);
                if renown > laurel.renown {
                    *laurel = Laurel { name: seat.name, renown };
                }
            }
        }
        Ok(honours)
    }

    pub fn champion(&self) -> &Laurel {
        &self.laurels[Title::Champion as usize]
    }
}
