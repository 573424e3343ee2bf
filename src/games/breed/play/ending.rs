//! The end of a colony.

use super::goals::write_standing;
use super::{Call, Remark};
use crate::games::breed::record::Prize;
use crate::games::breed::rules::goals::{Verdict, write_date};
use doorjamb::prelude::{Stop, say, text};

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_ending(&mut self) -> Result<(), Stop> {
        let me = &self.membership.me;
        let dates = self.best_dates(me.data.game.scenario)?;
        let colony = &me.data.game.colony;
        let is_won = colony.verdict() == Verdict::Won;
        let door = &mut *self.door;
        door.heading(if is_won { b"WON.ANS" } else { b"LOST.ANS" }, text!(""));
        let banner = if is_won {
            text!("~c~P THE COLONY HAS DONE IT ~7~K  Won")
        } else if colony.people <= 0 {
            text!("~b~P THE LAST COLONIST HAS PUT OUT THE LIGHTS ~7~J  Lost")
        } else if !colony.owns(colony.home()) {
            text!("~b~P ANOTHER FLAG FLIES OVER YOUR HOME ~7~J  Lost")
        } else {
            text!("~b~P YOU HAVE BEEN RECALLED ~7~J  Lost")
        };
        say!(door, "\n {} at ", banner);
        write_date(door, colony.date);
        match self.remark {
            Some(Remark::Won(Prize::AlreadyPaid)) => say!(door, "~7. You have had this month's points.\n\n"),
            Some(Remark::Won(Prize::Points(points))) => say!(door, "~7, for ~L{,}~7 points.\n\n", points),
            _ => say!(door, "~7.\n\n"),
        }
        write_standing(door, colony);
        match dates.first() {
            Some(best) if is_won && best.name == me.name && best.date == colony.date => {
                say!(door, "\n ~LNobody on this board has done it sooner.");
            }
            Some(best) => {
                say!(door, "\n ~7The date to beat is ~L");
                write_date(door, best.date);
                say!(door, "~7, by ~P{}~7.", &best.name);
            }
            None => {}
        }
        say!(door, "\n ~7Game over. ");
        door.pause()
    }
}
