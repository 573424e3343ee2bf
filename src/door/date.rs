//! Dates as day numbers.

use crate::door::template::Sink;
use crate::sys::{self, Text};
use crate::{far, say, text};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Days since 1 January 1970. It lasts until 2149, and DOS's own calendar until 2099.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Day(pub u16);

/// Months since January of the year 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Month(pub u16);

impl Day {
    /// The day of a year, month and day of the month.
    pub fn new(date: (i32, u8, u8)) -> Self {
        Self(datealgo::date_to_rd(date) as u16)
    }

    /// What the machine's clock says.
    #[inline(never)]
    pub fn today() -> Self {
        Self::new(sys::now().date)
    }

    #[inline(never)]
    fn date(self) -> (i32, u8, u8) {
        datealgo::rd_to_date(self.0.into())
    }

    /// Whether a clock that says this has been set back from `today`. One up to a week behind is waited for instead.
    pub fn is_set_back_from(self, today: Self) -> bool {
        const WEEK: u16 = 7;
        self.0.wrapping_add(WEEK) < today.0
    }

    /// The day of the month, from 1.
    pub fn of_month(self) -> u8 {
        self.date().2
    }

    /// Writes it as 1994-03-10.
    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        let (year, month, day) = self.date();
        say!(out, "{}-{02}-{02}", year, month, day);
    }

    /// The month that it is in.
    #[inline(never)]
    pub fn month(self) -> Month {
        let (year, month, _) = self.date();
        Month(year as u16 * 12 + u16::from(month) - 1)
    }
}

impl Month {
    /// How many days it has.
    pub fn days(self) -> u8 {
        datealgo::days_in_month((self.0 / 12).into(), (self.0 % 12) as u8 + 1)
    }

    /// Its name.
    pub fn name(self) -> Text {
        let names = far!(
            [Text; 12] = [
                text!("January"),
                text!("February"),
                text!("March"),
                text!("April"),
                text!("May"),
                text!("June"),
                text!("July"),
                text!("August"),
                text!("September"),
                text!("October"),
                text!("November"),
                text!("December"),
            ]
        );
        names.get(usize::from(self.0 % 12)).unwrap_or(text!(""))
    }

    /// Writes its name and year.
    pub fn write(self, out: &mut dyn Sink) {
        say!(out, "{} {}", self.name(), self.0 / 12);
    }
}
