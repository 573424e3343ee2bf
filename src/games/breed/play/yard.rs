//! The price lists: buildings, and the yard that sells everything else.

use super::{Call, title_bar};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order};
use doorjamb::prelude::{Char, Door, Key, Sink, Stop, say, text};

#[inline(never)]
fn list_yard(door: &mut Door, colony: &Colony) {
    say!(door, "{@0,2}~M                     Have  Price  Ore\n");
    for unit in Unit::all().filter(|unit| unit.is_from_yard()) {
        let facts = unit.facts();
        let price = colony.price(unit);
        let ink = if colony.can_pay(price) { text!("~K") } else { text!("~B") };
        say!(door, " ~P{} ~H{-18}~G{4}", Char(facts.key), facts.name, colony.count(unit));
        say!(door, "{}{,7}{5} ~7{}\n", ink, price.credits, price.ore, facts.purpose);
        door.send();
    }
    door.put(b'\n');
}

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_buildings(&mut self) -> Result<(), Stop> {
        let door = &mut *self.door;
        title_bar(door);
        say!(door, "Buildings~7\n\n~M                                   Each turn\n");
        say!(door, "                    Price Ore Keep Power Jobs\n");
        for facts in Unit::all().filter(|unit| unit.is_building()).map(Unit::facts) {
            say!(door, " ~P{} ~H{-17}~K{5}{4}", Char(facts.key), facts.name, facts.credits, facts.ore);
            say!(door, "~G{5}{6}{5} ~7{}\n", facts.upkeep, facts.energy, facts.workers, facts.purpose);
            door.send();
        }
        say!(door, "\n ~LA building works only beside a road.~7 Press its key on the map to build it.\n");
        say!(door, " ~PA~7 and then its key builds it on the best free square, with a road if need be.\n");
        say!(door, " ~PX~7 clears a square, for a quarter back; or for all, if it was built this turn.\n");
        say!(door, " Yields are for an average planet.\n\n ");
        door.pause()
    }

    /// Sells droids, ships and updates.
    #[inline(never)]
    pub(super) fn visit_yard(&mut self) -> Result<(), Stop> {
        title_bar(self.door);
        say!(self.door, "The yard~7\n");
        let mut is_listed = false;
        loop {
            let door = &mut *self.door;
            let colony = self.game.colony();
            // Plain text cannot be written over, so there the list comes only once.
            if !is_listed || door.ansi() {
                list_yard(door, colony);
                is_listed = true;
            }
            let berths = colony.berths();
            say!(door, "~7~2 ~GCredits ~P{,}   ~GOre ~P{,}   ", colony.credits, colony.ore);
            say!(door, "~GBerths ~P{}~G of ~P{}\n~2 ", berths.used, berths.total);
            if let Some(remark) = self.remark.take() {
                remark.write(door, colony);
            } else if berths.total == 0 {
                say!(door, "~7Until you build a docking port (D on the map), only droids are for sale.");
            }
            say!(door, "\n\n~7 Buy which, or ~PEnter~7 for the map? ");
            let key = door.command()?;
            door.put(b'\n');
            if let Some(unit) = Unit::all().find(|unit| unit.is_from_yard() && key == Key::Char(unit.facts().key)) {
                self.give_order(Order::Buy(unit))?;
            } else if matches!(key, Key::Enter | Key::Escape | Key::Char(b'Q')) {
                return Ok(());
            }
        }
    }
}
