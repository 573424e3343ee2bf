//! The system chart, and sending ships.

use super::colony::step;
use super::messages::remark;
use super::{Remark, Sitting};
use crate::games::breed::rules::planets::{PLANETS, planet, race};
use crate::games::breed::rules::units::{CRUISER, DIPLOMAT, PROBE, SHUTTLE};
use crate::games::breed::rules::{Colony, FRIENDSHIP, NOBODY, Order, TREATY, WAR};
use doorjamb::prelude::{Char, Door, Key, Stop, Text, say, text};

/// What can be sent, and the keys that send them. No planet has those letters.
const ERRANDS: [u8; 4] = [PROBE, SHUTTLE, CRUISER, DIPLOMAT];
const ERRAND_KEYS: [u8; 4] = *b"RSWT";

/// Whose a planet is, in their colour.
pub fn flag(colony: &Colony, owner: u8) -> (Text, Text) {
    match owner {
        NOBODY => (text!("~I"), text!("free")),
        _ if owner == colony.race => (text!("~K"), text!("yours")),
        0 => (text!("~M"), race(owner).0),
        1 => (text!("~J"), race(owner).0),
        2 => (text!("~O"), race(owner).0),
        _ => (text!("~N"), race(owner).0),
    }
}

/// How a race stands with the player.
#[inline(never)]
pub fn mood(colony: &Colony, race: u8) -> Text {
    match colony.regard(race) {
        FRIENDSHIP.. => text!("~Kdear friends"),
        TREATY.. => text!("~Ktrading with you"),
        ..=WAR => text!("~Jat war with you"),
        _ => text!("~Hat peace"),
    }
}

#[inline(never)]
fn draw_planets(door: &mut Door, colony: &Colony, chosen: u8) {
    for index in 0..PLANETS as u8 {
        let (world, owner) = (planet(index), colony.owner(index));
        for (place, byte) in (0..8).zip(text!("▄██▄▀██▀")) {
            door.fill(world.column - 1 + place % 4, world.row + place / 4, 1, byte, world.ink);
        }
        door.at(world.column + 3, world.row);
        let ink = if owner == NOBODY { text!("") } else { flag(colony, owner).0 };
        say!(door, "~7{}{}", if index == chosen { text!("~f~P") } else { ink }, Char(b'A' + index));
        if owner != NOBODY {
            say!(door, "~7{}■", ink);
        }
    }
}

#[inline(never)]
fn list_planets(door: &mut Door, colony: &Colony, chosen: u8) {
    say!(door, "~7~M  Planet    Owner      Turns");
    for index in 0..PLANETS as u8 {
        let ((ink, owner), paper) =
            (flag(colony, colony.owner(index)), if index == chosen { text!("~f") } else { text!("") });
        let bound = colony
            .voyages
            .iter()
            .filter(|voyage| voyage.unit != 0 && voyage.planet == index)
            .map(|voyage| voyage.turns)
            .min();
        say!(door, "\n~7{}~P{} ~H{-9}~7 {}{-11}", paper, Char(b'A' + index), planet(index).name, ink, owner);
        match bound {
            _ if index == colony.home => say!(door, "~7 home  "),
            Some(turns) => say!(door, "~L due {-2}", turns),
            None => say!(door, "~7{5}  ", colony.turns_to(index)),
        }
    }
}

/// Two lines on a planet, and one on the ships at home.
#[inline(never)]
fn describe(door: &mut Door, colony: &Colony, index: u8) {
    let (world, owner) = (planet(index), colony.owner(index));
    say!(door, "~7~2~P{}~7: {}. ", world.name, world.about);
    if colony.is_surveyed(index) {
        say!(door, "~GSoil {} Ore {} Light {}", world.soil, world.ore, world.light);
    } else {
        say!(door, "~INot surveyed.");
    }
    say!(door, "\n~7~2");
    if owner != NOBODY && owner != colony.race {
        let home = if colony.rival(owner).home == index { text!(" This is their home.") } else { text!("") };
        say!(door, "The {} are {}~7 (regard {}).{} ", race(owner).0, mood(colony, owner), colony.regard(owner), home);
    }
    if owner != NOBODY && colony.is_surveyed(index) {
        say!(door, "~GDefence {}", colony.defence(index));
    }
    say!(door, "\n~7~2");
    let [probes, shuttles, cruisers, diplomats] = ERRANDS.map(|number| colony.at_home(number));
    say!(
        door,
        "~PR~Gecon ~7({} probes)  ~PS~Gettle ~7({} shuttles)  ~PW~Gar ~7({}, force {})  ~PT~Galk ~7({} envoys)",
        probes,
        shuttles,
        cruisers,
        colony.fleet_force(),
        diplomats
    );
}

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn chart(&mut self) -> Result<(), Stop> {
        let (mut chosen, ansi, mut listed) = (self.colony().home, self.door.ansi(), false);
        if ansi {
            self.door.backdrop(b"CHART.ANS")
        } else {
            say!(self.door, "~1")
        }
        loop {
            let (door, colony) = (&mut *self.door, &self.membership.me.data.game.colony);
            if ansi {
                draw_planets(door, colony, chosen);
                door.send();
                door.at(49, 1);
            }
            if !core::mem::replace(&mut listed, true) || ansi {
                list_planets(door, colony, chosen);
            }
            say!(door, "{@0,19}");
            describe(door, colony, chosen);
            say!(door, "\n~7~2");
            remark(door, self.remark, colony);
            say!(door, "\n~PA~G-~PP~G picks a planet, ~PR S W T~G send ships there, ~PEnter~G for the map. ");
            let key = door.command()?;
            self.remark = Remark::None;
            match key {
                Key::Char(letter @ b'A'..=b'P') => chosen = letter - b'A',
                Key::Char(key)
                    if let Some((&ship, _)) = ERRANDS.iter().zip(ERRAND_KEYS).find(|&(_, its)| its == key) =>
                {
                    self.order(Order::Send(ship, chosen))?;
                }
                Key::Enter | Key::Escape | Key::Char(b'Q') => return Ok(()),
                key => {
                    chosen = step(key).map_or(chosen, |(across, down)| {
                        chosen.wrapping_add_signed((across + down).signum() as i8) % PLANETS as u8
                    })
                }
            }
        }
    }
}
