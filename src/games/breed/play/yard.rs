//! The price lists: buildings, and the yard that sells everything else.

use super::Call;
use crate::games::breed::layout::{
    Due, Prompt, Topic, end_line, has_columns, is_way_out, leave_page, say_either, title_bar,
};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order};
use doorjamb::prelude::{Char, Door, Key, Sink, Stop, say, text};

const PROMPT: Prompt = Prompt {
    topic: Topic::Yard,
    in_colour: text!("\n~7 Buy which, or ~PEnter~7 for the map?"),
    in_words: text!("A letter from A to K buys, and Space lists them."),
    name: text!("Yard"),
};

/// Starts a sentence with a unit's key, its name and its price.
fn tell_price(door: &mut Door, colony: &Colony, unit: Unit) {
    let facts = unit.facts();
    let price = colony.price(unit);
    say!(door, "{}, {}: {,} credits", Char(facts.key), facts.name, price.credits);
    if price.ore != 0 {
        say!(door, " and {} ore", price.ore);
    }
    if !colony.can_pay(price) {
        say!(door, ", too dear");
    }
    say!(door, "; {}.", facts.purpose);
}

#[inline(never)]
fn list_yard(door: &mut Door, colony: &Colony) {
    say_either!(door, "{@0,2}~M                     Have  Price  Ore\n", "");
    for unit in Unit::all().filter(|unit| unit.is_from_yard()) {
        let facts = unit.facts();
        let price = colony.price(unit);
        let count = colony.count(unit);
        if has_columns(door) {
            let ink = if colony.can_pay(price) { text!("~K") } else { text!("~B") };
            say!(door, " ~P{} ~H{-18}~G{4}", Char(facts.key), facts.name, count);
            say!(door, "{}{,7}{5} ~7{}", ink, price.credits, price.ore, facts.purpose);
        } else {
            tell_price(door, colony, unit);
            if count != 0 {
                say!(door, " You have {}.", count);
            }
        }
        door.put(b'\n');
        door.send();
    }
    door.put(b'\n');
}

#[inline(never)]
fn write_purse(door: &mut Door, colony: &Colony) {
    let berths = colony.berths();
    say_either!(
        door,
        "~7~2 ~GCredits ~P{,}   ~GOre ~P{,}   ~GBerths ~P{}~G of ~P{}\n",
        "Credits {,}. Ore {,}. Berths used: {} of {}.\n",
        colony.credits,
        colony.ore,
        berths.used,
        berths.total
    );
}

#[inline(never)]
fn list_buildings(door: &mut Door, colony: &Colony) {
    if has_columns(door) {
        say!(door, "\n~M                                   Each turn\n");
        say!(door, "                    Price Ore Keep Power Jobs\n");
    }
    for building in Unit::all().filter(|unit| unit.is_building()) {
        let facts = building.facts();
        if has_columns(door) {
            say!(door, " ~P{} ~H{-17}~K{5}{4}", Char(facts.key), facts.name, facts.credits, facts.ore);
            say!(door, "~G{5}{6}{5} ~7{}", facts.upkeep, facts.energy, facts.workers, facts.purpose);
        } else {
            tell_price(door, colony, building);
            for (need, amount) in
                [(text!("Upkeep"), facts.upkeep), (text!("Energy"), facts.energy), (text!("Jobs"), facts.workers)]
            {
                if amount != 0 {
                    say!(door, " {} {}.", need, amount);
                }
            }
        }
        door.put(b'\n');
        door.send();
    }
}

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_buildings(&mut self) -> Result<(), Stop> {
        let door = &mut *self.door;
        title_bar(door);
        say!(door, "Buildings~7\n");
        list_buildings(door, self.game.colony());
        say!(door, "\n ~LA building works only beside a road.~7 Press its key on the map to build it.\n");
        say!(door, " ~PA~7 and then its key builds it on the best free square, with a road if need be.\n");
        say!(door, " ~PX~7 clears a square, for a quarter back; or for all, if it was built this turn.\n");
        say!(door, " Yields are for an average planet.\n");
        leave_page(door)
    }

    /// Sells droids, ships and updates.
    #[inline(never)]
    pub(super) fn visit_yard(&mut self) -> Result<(), Stop> {
        let mut due = Due::Page;
        loop {
            self.write_yard(due);
            let key = PROMPT.ask(self.door, due, &mut self.heard.directions)?;
            if is_way_out(key) {
                return Ok(());
            }
            due = Due::after(key, self.door);
            if let Some(unit) = Unit::all().find(|unit| unit.is_from_yard() && key == Key::Char(unit.facts().key)) {
                self.give_order(Order::Buy(unit))?;
                if self.remark.is_none() && !self.door.ansi() {
                    say!(self.door, "{} bought. You have {}.\n", unit.facts().name, self.game.colony().count(unit));
                    due = Due::Changes;
                }
            }
        }
    }

    #[inline(never)]
    fn write_yard(&mut self, due: Due) {
        let door = &mut *self.door;
        let colony = self.game.colony();
        if due.includes_title(door) {
            title_bar(door);
            say!(door, "The yard~7\n");
        }
        if due.includes_list(door) {
            list_yard(door, colony);
        }
        if due.includes(Due::Changes, door) {
            write_purse(door, colony);
        }
        if door.ansi() {
            say!(door, "~2 ");
        }
        if let Some(remark) = self.remark.take() {
            remark.write(door, colony);
        } else if colony.berths().total == 0 && due.includes(Due::Page, door) {
            say!(door, "~7Until you build a docking port (D on the map), only droids are for sale.");
        }
        end_line(door);
    }
}
