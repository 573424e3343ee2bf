//! The end of a colony.

use super::goals::write_standing;
use super::{Remark, Sitting};
use crate::games::breed::record::{Prize, WINS};
use crate::games::breed::rules::goals::{DATE, Verdict};
use doorjamb::prelude::{Stop, say, text};

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn ending(&mut self) -> Result<(), Stop> {
        let [best, ..] = self.honour()?.places;
        let is_won = self.colony().verdict() == Verdict::Won;
        self.door.heading(if is_won { b"WON.ANS" } else { b"LOST.ANS" }, text!(""));
        let (door, me) = (&mut *self.door, &self.membership.me);
        let colony = &me.data.game.colony;
        let verdict = match is_won {
            true => text!("~c~P THE COLONY HAS DONE IT ~7~K  Won"),
            _ if colony.people <= 0 => text!("~b~P THE LAST COLONIST HAS PUT OUT THE LIGHTS ~7~J  Lost"),
            _ if colony.owner(colony.home) != colony.race => text!("~b~P ANOTHER FLAG FLIES OVER YOUR HOME ~7~J  Lost"),
            _ => text!("~b~P YOU HAVE BEEN RECALLED ~7~J  Lost"),
        };
        say!(door, "\n {} at ", verdict);
        DATE.write_value(door, colony.date);
        match self.remark {
            Remark::Won(Prize::AlreadyPaid) => say!(door, "~7. You have had this month's points.\n\n"),
            Remark::Won(Prize::MonthFull) => say!(door, "~7. Only {} wins a month earn points.\n\n", WINS as u8),
            Remark::Won(Prize::Points(points)) => say!(door, "~7, for ~L{,}~7 points.\n\n", points),
            _ => say!(door, "~7.\n\n"),
        }
        write_standing(door, colony);
        if is_won && best.name == me.name && best.date == colony.date {
            say!(door, "\n ~LNobody on this board has done it sooner.");
        } else if !best.name.is_empty() {
            say!(door, "\n ~7The date to beat is ~L");
            DATE.write_value(door, best.date);
            say!(door, "~7, by ~P{}~7.", &best.name);
        }
        say!(door, "\n ~7Game over. ");
        door.pause()
    }
}
