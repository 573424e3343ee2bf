//! The price lists: buildings, and the yard that sells everything else.

use super::messages::remark;
use super::{Remark, Sitting, title_bar};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::units::{is_building, is_from_yard, unit};
use doorjamb::prelude::{Char, Key, Sink, Stop, say};

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn buildings(&mut self) -> Result<(), Stop> {
        let door = &mut *self.door;
        title_bar(door);
        say!(door, "Buildings~7\n\n~M                                   Each turn\n");
        say!(door, "                    Price Ore Keep Power Jobs\n");
        for unit in (1..25).filter(|&number| is_building(number)).map(unit) {
            say!(door, " ~P{} ~H{-17}~K{5}{4}", Char(unit.key), unit.name, unit.credits, unit.ore);
            say!(door, "~G{5}{6}{5} ~7{}\n", unit.upkeep, unit.energy, unit.workers, unit.purpose);
            door.send();
        }
        say!(door, "\n ~LA building works only beside a road.~7 Press its key on the map to build it.\n");
        say!(door, " Yields are for an average planet. ~PX~7 clears a square, for a quarter back.\n\n ");
        door.pause()
    }

    #[inline(never)]
    fn list_yard(&mut self) {
        let (door, colony) = (&mut *self.door, &self.membership.me.data.game.colony);
        say!(door, "{@0,2}~M                     Have  Price  Ore\n");
        for number in (1..25).filter(|&number| is_from_yard(number)) {
            let (unit, (credits, ore)) = (unit(number), colony.price(number));
            say!(door, " ~P{} ~H{-18}~G{4}", Char(unit.key), unit.name, colony.count(number));
            if credits <= colony.credits && ore <= colony.ore {
                say!(door, "~K")
            } else {
                say!(door, "~B")
            }
            say!(door, "{,7}{5} ~7{}\n", credits, ore, unit.purpose);
            door.send();
        }
        door.put(b'\n');
    }

    /// Sells droids, ships and updates.
    #[inline(never)]
    pub(super) fn yard(&mut self) -> Result<(), Stop> {
        title_bar(self.door);
        say!(self.door, "The yard~7\n");
        let mut listed = false;
        loop {
            if !core::mem::replace(&mut listed, true) || self.door.ansi() {
                self.list_yard();
            }
            let (door, colony) = (&mut *self.door, &self.membership.me.data.game.colony);
            let (used, berths) = colony.berths();
            say!(door, "~7~2 ~GCredits ~P{,}   ~GOre ~P{,}   ", colony.credits, colony.ore);
            say!(door, "~GBerths ~P{}~G of ~P{}\n~2 ", used, berths);
            if !remark(door, self.remark, colony) && berths == 0 {
                say!(door, "~7Until you build a docking port (D on the map), only droids are for sale.");
            }
            say!(door, "\n\n~7 Buy which, or ~PEnter~7 for the map? ");
            let key = door.command()?;
            door.put(b'\n');
            self.remark = Remark::None;
            match (1..25).find(|&number| is_from_yard(number) && key == Key::Char(unit(number).key)) {
                Some(number) => _ = self.order(Order::Buy(number))?,
                None if matches!(key, Key::Enter | Key::Escape | Key::Char(b'Q')) => return Ok(()),
                None => {}
            }
        }
    }
}
