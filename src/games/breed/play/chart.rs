//! The system chart, and sending ships.

use super::Call;
use super::colony::direction;
use crate::games::breed::layout::{
    Due, Prompt, Topic, end_line, has_columns, is_way_out, offer_default, plural, say_either,
};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, FRIENDSHIP, Order, TREATY, WAR};
use doorjamb::prelude::{Char, Door, Key, Sink, Stop, Text, say, text};

/// The columns of a planet's picture, which has two rows.
const PLANET_WIDTH: u8 = 4;
const LIST_COLUMN: u8 = 49;

const PROMPT: Prompt = Prompt {
    topic: Topic::System,
    in_colour: text!("~PA~G-~PP~G picks a planet, ~PR S W T~G send ships there, ~PEnter~G for the map."),
    in_words: text!(
        "A to P picks a planet, and Space lists them. R sends a probe there, S settlers, W your cruisers and T an envoy."
    ),
    name: text!("System"),
};

/// The ship that a key sends. No planet has those letters.
fn ship_for(key: Key) -> Option<Unit> {
    match key {
        Key::Char(b'R') => Some(Unit::Probe),
        Key::Char(b'S') => Some(Unit::Shuttle),
        Key::Char(b'W') => Some(Unit::Cruiser),
        Key::Char(b'T') => Some(Unit::Diplomat),
        _ => None,
    }
}

/// The planet that a key picks: by its letter, or as the one before or after `chosen`.
fn planet_for(key: Key, chosen: Planet) -> Option<Planet> {
    if let Key::Char(letter @ b'A'..=b'P') = key {
        return Some(Planet::from_index(letter - b'A'));
    }
    let (across, down) = direction(key)?;
    Some(Planet::from_index(chosen.index().wrapping_add_signed((across + down).signum())))
}

/// The key that picks a planet.
fn letter(planet: Planet) -> Char {
    Char(b'A' + planet.index())
}

#[inline(never)]
pub fn owner_ink(colony: &Colony, owner: Option<Race>) -> Text {
    match owner {
        None => text!("~I"),
        Some(race) if race == colony.race() => text!("~K"),
        Some(Race::Federation) => text!("~M"),
        Some(Race::Tsepan) => text!("~J"),
        Some(Race::Seraunde) => text!("~O"),
        Some(Race::Mutants) => text!("~N"),
    }
}

fn owner_name(colony: &Colony, owner: Option<Race>) -> Text {
    match owner {
        None => text!("free"),
        Some(race) if race == colony.race() => text!("yours"),
        Some(race) => race.name(),
    }
}

/// How a race stands with the player.
#[inline(never)]
pub fn mood(colony: &Colony, race: Race) -> Text {
    match colony.regard(race) {
        FRIENDSHIP.. => text!("~Kdear friends"),
        TREATY.. => text!("~Ktrading with you"),
        ..=WAR => text!("~Jat war with you"),
        _ => text!("~Hat peace"),
    }
}

/// Draws a planet in its place on the chart, and leaves the cursor beside it.
pub fn draw_planet(door: &mut Door, planet: Planet) {
    let facts = planet.facts();
    let left = facts.column - 1;
    for (cell, byte) in (0..2 * PLANET_WIDTH).zip(text!("▄██▄▀██▀")) {
        door.fill(left + cell % PLANET_WIDTH, facts.row + cell / PLANET_WIDTH, 1, byte, facts.ink);
    }
    door.at(left + PLANET_WIDTH, facts.row);
}

#[inline(never)]
fn draw_planets(door: &mut Door, colony: &Colony, chosen: Planet) {
    for planet in Planet::all() {
        let owner = colony.owner(planet);
        draw_planet(door, planet);
        let ink = if owner.is_some() { owner_ink(colony, owner) } else { text!("") };
        say!(door, "~7{}{}", if planet == chosen { text!("~f~P") } else { ink }, letter(planet));
        if owner.is_some() {
            say!(door, "~7{}■", ink);
        }
    }
}

fn list_planets(door: &mut Door, colony: &Colony, chosen: Planet) {
    say!(door, "~7~M  Planet    Owner      Turns");
    for planet in Planet::all() {
        let owner = colony.owner(planet);
        let background = if planet == chosen { text!("~f") } else { text!("") };
        say!(door, "\n~7{}~P{} ~H{-9}", background, letter(planet), planet.facts().name);
        say!(door, "~7 {}{-11}", owner_ink(colony, owner), owner_name(colony, owner));
        if planet == colony.home() {
            say!(door, "~7 home  ");
        } else if let Some(turns) = colony.voyages_to(planet).map(|voyage| voyage.turns_left).min() {
            say!(door, "~L due {-2}", turns);
        } else {
            say!(door, "~7{5}  ", colony.turns_to(planet));
        }
    }
}

/// The same list in sentences.
#[inline(never)]
fn tell_planets(door: &mut Door, colony: &Colony) {
    for planet in Planet::all() {
        say!(door, "{}, ", letter(planet));
        tell_planet(door, colony, planet);
        door.put(b'\n');
    }
}

fn tell_planet(door: &mut Door, colony: &Colony, planet: Planet) {
    say!(door, "{}: {}, ", planet.facts().name, owner_name(colony, colony.owner(planet)));
    if planet == colony.home() {
        say!(door, "home.");
    } else if let Some(turns) = colony.voyages_to(planet).map(|voyage| voyage.turns_left).min() {
        say!(door, "ships due in {}.", turns);
    } else {
        let turns = colony.turns_to(planet);
        say!(door, "{} turn{} away.", turns, plural(turns.into()));
    }
}

/// Writes two lines on a planet.
#[inline(never)]
fn describe(door: &mut Door, colony: &Colony, planet: Planet) {
    let facts = planet.facts();
    if door.is_speech() {
        tell_planet(door, colony, planet);
        say!(door, " The guide says: {}. ", facts.about);
    } else {
        say!(door, "~7~2~P{}~7: {}. ", facts.name, facts.about);
    }
    if colony.is_surveyed(planet) {
        say_either!(
            door,
            "~GSoil {} Ore {} Light {}",
            "Soil {}, ore {}, light {}.",
            facts.soil,
            facts.ore,
            facts.light
        );
    } else {
        say!(door, "~INot surveyed.");
    }
    say!(door, "\n~7~2");
    if let Some(race) = colony.rival_on(planet) {
        let home = if colony.rival(race).home() == planet { text!(" This is their home.") } else { text!("") };
        say!(door, "The {} are {}~7 (regard {}).{} ", race.name(), mood(colony, race), colony.regard(race), home);
    }
    if colony.owner(planet).is_some() && colony.is_surveyed(planet) {
        say!(door, "~GDefence {}.", colony.defence(planet));
    }
}

fn list_ships(door: &mut Door, colony: &Colony) {
    let ships = &colony.at_home;
    if !door.ansi() {
        say!(door, "At home: probes {}, shuttles {}, ", ships.of(Unit::Probe), ships.of(Unit::Shuttle));
        say!(door, "cruisers {} with force {}, ", ships.of(Unit::Cruiser), colony.fleet_force());
        return say!(door, "envoys {}.\n", ships.of(Unit::Diplomat));
    }
    say!(door, "\n~7~2~PR~Gecon ~7({} probes)  ", ships.of(Unit::Probe));
    say!(door, "~PS~Gettle ~7({} shuttles)  ", ships.of(Unit::Shuttle));
    say!(door, "~PW~Gar ~7({}, force {})  ", ships.of(Unit::Cruiser), colony.fleet_force());
    say!(door, "~PT~Galk ~7({} envoys)", ships.of(Unit::Diplomat));
}

impl Call<'_, '_> {
    /// Says whether the cruisers are to go to `planet`. The caller is asked only if that would start a war.
    fn means_war(&mut self, planet: Planet) -> Result<bool, Stop> {
        let colony = self.game.colony();
        let can_attack = colony.at_home.of(Unit::Cruiser) != 0 && colony.is_surveyed(planet);
        let Some(race) = colony.rival_on(planet).filter(|&race| can_attack && colony.regard(race) > WAR) else {
            return Ok(true);
        };
        say!(self.door, "{@0,23}~7~2~JThe {} are {}~J. Start a war? ", race.name(), mood(colony, race));
        say!(self.door, "~PY~7es or ~PN~7o.");
        offer_default(self.door, Char(b'N').into());
        let is_meant = self.door.command()? == Key::Char(b'Y');
        say!(self.door, "{@0,23}~7~2");
        Ok(is_meant)
    }

    #[inline(never)]
    fn draw_chart(&mut self, chosen: Planet, due: Due) {
        let door = &mut *self.door;
        let colony = self.game.colony();
        if due >= Due::Page {
            door.backdrop(b"CHART.ANS");
        }
        draw_planets(door, colony, chosen);
        door.send();
        door.at(LIST_COLUMN, 1);
        list_planets(door, colony, chosen);
        say!(door, "{@0,19}");
        describe(door, colony, chosen);
        list_ships(door, colony);
        say!(door, "\n~7~2");
        if let Some(remark) = self.remark.take() {
            remark.write(door, colony);
        }
        door.put(b'\n');
    }

    /// The same in lines of text. The chosen planet is described if it `is_picked` anew.
    #[inline(never)]
    fn tell_chart(&mut self, chosen: Planet, is_picked: bool, due: Due) {
        let door = &mut *self.door;
        let colony = self.game.colony();
        if let Some(remark) = self.remark.take() {
            remark.write(door, colony);
        }
        if due.includes_title(door) {
            say!(door, "~1The system\n");
        }
        if due.includes_list(door) {
            if has_columns(door) { list_planets(door, colony, chosen) } else { tell_planets(door, colony) }
        }
        end_line(door);
        if is_picked {
            describe(door, colony, chosen);
            end_line(door);
        }
        if due >= Due::Page {
            list_ships(door, colony);
        }
    }

    #[inline(never)]
    pub(super) fn visit_chart(&mut self) -> Result<(), Stop> {
        let mut chosen = self.game.colony().home();
        let mut picked = None;
        let mut due = Due::Page;
        loop {
            if self.door.ansi() {
                self.draw_chart(chosen, due);
            } else {
                self.tell_chart(chosen, picked.is_some(), due);
            }
            let key = PROMPT.ask(self.door, due, &mut self.heard.directions)?;
            if is_way_out(key) {
                return Ok(());
            }
            due = Due::after(key, self.door);
            picked = planet_for(key, chosen);
            chosen = picked.unwrap_or(chosen);
            if let Some(ship) = ship_for(key)
                && (ship != Unit::Cruiser || self.means_war(chosen)?)
            {
                self.give_order(Order::Send(ship, chosen))?;
            }
        }
    }
}
