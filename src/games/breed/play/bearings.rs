//! Finding the way about the map without ANSI: the keys, going to a square, what is near, and where the buildings are.

use super::map::{Detail, describe, square_name, square_named};
use crate::games::breed::layout::end_line;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Char, Door, Sink, Stop, Text, say, text};
use heapless::Vec;

/// So many of one building side by side are told by their two ends.
const SHORTEST_RUN: u8 = 3;

#[inline(never)]
pub fn list_keys(door: &mut Door, colony: &Colony) {
    say!(door, "\nTo build on your square:");
    for facts in Unit::all().filter(|unit| unit.is_building()).map(Unit::facts) {
        say!(door, " {}, {}.", Char(facts.key), facts.name);
    }
    say!(door, "\nA and then one of those finds the best square. X clears yours. B gives prices.\n");
    say!(door, "Enter ends the turn, and U ends turns until there is news. K accepts an offer.\n");
    say!(door, "4, 6, 8 and 2 move left, right, up and down. W walks to a square, from A1 to P9.\n");
    let view = if door.is_speech() { text!("says where your buildings are") } else { text!("shows the map") };
    say!(door, "N says what is near, and V {}.\n", view);
    say!(door, "Space tells how things stand, and T why the numbers moved.\n");
    if colony.is_open_ended() {
        say!(door, "Y is the yard, S the outposts and G the governors. ");
    } else {
        say!(door, "Y is the yard, S the system and G the goals. ");
    }
    say!(door, "E stops or starts exports.\nQ leaves, for the menu that has the instructions.\n");
}

/// Asks for a square by its name.
#[inline(never)]
pub fn ask_for_square(door: &mut Door) -> Result<Option<Square>, Stop> {
    let mut typed = Vec::<u8, 4>::new();
    say!(door, "\nGo to which square? ");
    door.read_line(&mut typed)?;
    door.put(b'\n');
    let square = square_named(typed.trim_ascii());
    if square.is_none() && !typed.is_empty() {
        say!(door, "A square is a letter from A to P, and then a number from 1 to 9.\n");
    }
    Ok(square)
}

/// Says what is on each side of the cursor, and the way to the nearest of all that is worth finding.
#[inline(never)]
pub fn tell_what_is_near(door: &mut Door, colony: &Colony, cursor: Square) {
    let sides = [
        (text!("Here"), 0, 0),
        (text!("Left"), -1, 0),
        (text!("Right"), 1, 0),
        (text!("Up"), 0, -1),
        (text!("Down"), 0, 1),
    ];
    for (name, across, down) in sides {
        let square = cursor.moved(across, down);
        say!(door, "\n{}", name);
        if square == cursor && (across != 0 || down != 0) {
            say!(door, ": the edge.");
            continue;
        }
        say!(door, ", {}: ", &square_name(square));
        describe(door, colony, square, Detail::Brief);
        door.put(b'.');
    }
    for landmark in Landmark::ALL {
        let others = Square::all().filter(|&square| square != cursor && landmark.is_on(square, colony));
        if let Some(nearest) = others.min_by_key(|square| square.steps_to(cursor)) {
            say!(door, "\nNearest {}: {}", landmark.name(), &square_name(nearest));
            write_steps(door, cursor.column(), nearest.column(), [text!("left"), text!("right")]);
            write_steps(door, cursor.row(), nearest.row(), [text!("up"), text!("down")]);
            door.put(b'.');
        }
    }
    door.put(b'\n');
}

#[inline(never)]
fn write_steps(out: &mut dyn Sink, from: u8, to: u8, [back, forward]: [Text; 2]) {
    if from != to {
        say!(out, ", {} {}", from.abs_diff(to), if to < from { back } else { forward });
    }
}

#[derive(Clone, Copy)]
enum Landmark {
    Alien,
    IdleBuilding,
    Plot,
    Soil,
    Vein,
}

impl Landmark {
    const ALL: [Self; 5] = [Self::Alien, Self::IdleBuilding, Self::Plot, Self::Soil, Self::Vein];

    fn name(self) -> Text {
        match self {
            Self::Alien => text!("alien"),
            Self::IdleBuilding => text!("building with no road"),
            Self::Plot => text!("plot by a road"),
            Self::Soil => text!("rich soil"),
            Self::Vein => text!("ore vein"),
        }
    }

    #[inline(never)]
    fn is_on(self, square: Square, colony: &Colony) -> bool {
        let is_free = |ground| colony.map.is_free(square) && colony.land().ground(square) == ground;
        match self {
            Self::Alien => colony.map.has(square, Unit::Alien),
            Self::IdleBuilding => is_idle(square, colony),
            Self::Plot => colony.is_plot(square) && colony.map.is_served(square),
            Self::Soil => is_free(Ground::Soil),
            Self::Vein => is_free(Ground::Vein),
        }
    }
}

fn is_idle(square: Square, colony: &Colony) -> bool {
    colony.map.building_on(square).is_some_and(|building| building != Unit::Road) && !colony.map.is_served(square)
}

/// Says where each kind of building stands, after any aliens. It is a listener's map.
#[inline(never)]
pub fn list_buildings(door: &mut Door, colony: &Colony) {
    end_line(door);
    for unit in [Unit::Alien].into_iter().chain(Unit::all().filter(|unit| unit.is_building())) {
        let count = colony.count(unit);
        if count != 0 {
            say!(door, "{}, {}", unit.facts().name, count);
            write_squares(door, &|square| colony.map.has(square, unit));
        }
    }
    if Square::all().any(|square| is_idle(square, colony)) {
        say!(door, "With no road");
        write_squares(door, &|square| is_idle(square, colony));
    }
}

/// Ends a line with the names of the squares that are wanted.
#[inline(never)]
fn write_squares(door: &mut Door, is_wanted: &impl Fn(Square) -> bool) {
    let mut joint = text!(": ");
    let mut squares = Square::all();
    while let Some(first) = squares.find(|&square| is_wanted(square)) {
        say!(door, "{}{}", joint, &square_name(first));
        joint = text!(", ");
        let rest_of_row =
            Square::all().filter(|square| square.row() == first.row() && square.column() > first.column());
        let more = rest_of_row.take_while(|&square| is_wanted(square)).count();
        if more + 1 >= SHORTEST_RUN.into()
            && let Some(last) = squares.nth(more - 1)
        {
            say!(door, " to {}", &square_name(last));
        }
    }
    say!(door, ".\n");
}
