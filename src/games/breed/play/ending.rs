//! The end of a colony.

use super::goals::write_standing;
use super::headlines::write_ticker;
use super::{Call, Remark};
use crate::games::breed::best_dates::{Period, Place};
use crate::games::breed::layout::say_either;
use crate::games::breed::record::Prize;
use crate::games::breed::rules::goals::{Verdict, write_date};
use crate::games::breed::scenario::Week;
use doorjamb::prelude::{Sink, Stop, Text, say, text};

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_ending(&mut self) -> Result<(), Stop> {
        let governor = &self.game.membership.me.data.game;
        let colony = &governor.colony;
        let is_won = colony.verdict() == Verdict::Won;
        let door = &mut *self.door;
        door.heading(if is_won { b"WON.ANS" } else { b"LOST.ANS" }, text!(""));
        let banner = if is_won {
            text!("~c~P THE COLONY HAS DONE IT")
        } else if colony.people <= 0 {
            text!("~b~P THE LAST COLONIST HAS PUT OUT THE LIGHTS")
        } else if !colony.owns(colony.home()) {
            text!("~b~P ANOTHER FLAG FLIES OVER YOUR HOME")
        } else {
            text!("~b~P YOU HAVE BEEN RECALLED")
        };
        let verdict = if is_won { text!("~KWon") } else { text!("~JLost") };
        say_either!(door, "\n {} ~7  {} at ", "{}.\n{} at ", banner, verdict);
        write_date(door, colony.date);
        match self.remark {
            Some(Remark::Won(Prize::AlreadyPaid)) => {
                let period = if governor.challenge_week().is_some() { text!("week") } else { text!("month") };
                say!(door, "~7. You have had this {}'s points.\n", period);
            }
            Some(Remark::Won(Prize::Points(points))) => say!(door, "~7, for ~L{,}~7 points.\n", points),
            Some(Remark::Won(Prize::MorePoints(points))) => say!(door, "~7, for ~L{,}~7 more points.\n", points),
            _ => say!(door, "~7.\n"),
        }
        let par = governor.par();
        if !is_won {
            door.put(b' ');
            write_ticker(door, colony);
        } else if par.0 != 0 {
            say!(door, " ~7Turns taken: ~P{}~7, against a par of ~P{}~7.", governor.turns_taken(), par.0);
        }
        door.put(b'\n');
        // A listener who has won knows that every goal is met.
        if !is_won || !door.is_speech() {
            write_standing(door, colony);
        }
        if let Some(week) = governor.challenge_week() {
            if week == Week::of(self.game.membership.calendar.play_day) {
                let table = self.week_table()?;
                self.compare(table.places(), text!("this week"));
            } else {
                say!(self.door, "\n ~7That week's table has closed, and a new challenge is waiting.");
            }
        } else {
            let dates = self.best_dates(governor.scenario)?;
            let is_best_ever = dates.places(Period::AllTime).first().is_some_and(|best| self.holds(best));
            if is_best_ever {
                say!(self.door, "\n ~LNobody on this board has done it sooner.");
            } else if dates.places(Period::ThisMonth).is_empty() {
                self.compare(dates.places(Period::AllTime), text!("of all time"));
            } else {
                self.compare(dates.places(Period::ThisMonth), text!("this month"));
            }
        }
        say!(self.door, "\n ~7Game over. ");
        self.door.pause()
    }

    /// Whether `place` is that of the game which has just ended.
    #[inline(never)]
    fn holds(&self, place: &Place) -> bool {
        let colony = self.game.colony();
        colony.verdict() == Verdict::Won && place.name == self.game.membership.me.name && place.date == colony.date
    }

    /// Says who leads a list of best dates.
    fn compare(&mut self, places: &[Place], period: Text) {
        let Some(best) = places.first() else { return };
        if self.holds(best) {
            return say!(self.door, "\n ~LNobody has done it sooner {}.", period);
        }
        say!(self.door, "\n ~7The best date {} is ~L", period);
        write_date(self.door, best.date);
        say!(self.door, "~7, by ~P{}~7.", &best.name);
    }
}
