//! The home world, as tiles of three columns by two rows, and as plain text.

use crate::games::breed::layout::say_either;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::map::{Ground, Land, Map, Square, WIDTH};
use crate::games::breed::rules::planets::PlanetFacts;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Door, Sink, Text, repeat, say, text};

const TILE_WIDTH: u8 = 3;
const TILE_HEIGHT: u8 = 2;
const TOP_ROW: u8 = 1;

// Colours, as the PC's attribute bytes: the background, and then the ink.
const CURSOR: u8 = 0x5F;
const TARMAC: u8 = 0x70;
/// For a building that has no road.
const UNLIT: u8 = 0x08;
const BACKGROUND_MASK: u8 = 0xF0;
const BRIGHT: u8 = 0x08;

#[derive(Clone, Copy)]
struct Tile {
    /// The top row, and then the bottom one.
    picture: Text,
    top_colour: u8,
    bottom_colour: u8,
}

impl Tile {
    fn new(picture: Text, top_colour: u8, bottom_colour: u8) -> Self {
        Self { picture, top_colour, bottom_colour }
    }

    fn plain(picture: Text, colour: u8) -> Self {
        Self::new(picture, colour, colour)
    }

    fn of_unit(unit: Unit) -> Self {
        match unit {
            Unit::Commerce => Self::new(text!("▄▄▄ $ "), 0x0E, 0x6E),
            Unit::Observatory => Self::new(text!(" ▄/▐█▌"), 0x0F, 0x07),
            Unit::Mine => Self::new(text!("╓╥╖╨▒╨"), 0x0C, 0x06),
            Unit::House => Self::new(text!("▄█▄▐∩▌"), 0x0C, 0x0F),
            Unit::Dock => Self::new(text!("┌^┐╚═╝"), 0x0F, 0x0B),
            Unit::Farm => Self::new(text!("τττ≡≡≡"), 0x0E, 0x0A),
            Unit::Law => Self::new(text!("▄▄▄║║║"), 0x0F, 0x1F),
            Unit::Power => Self::new(text!("≈ ≈█▄█"), 0x0F, 0x0B),
            Unit::Disruptor => Self::new(text!(" ╥ ▄█▄"), 0x0D, 0x05),
            Unit::Alien => Self::new(text!("ÖΩÖ/▀\\"), 0x4E, 0x4F),
            Unit::OreSilo => Self::plain(text!("┌─┐│*│"), 0x0E),
            Unit::FoodSilo => Self::plain(text!("┌─┐│τ│"), 0x0A),
            // A road's tile depends on its neighbours, and nothing else stands on the map.
            _ => Self::plain(text!("      "), TARMAC),
        }
    }

    /// A road's markings run the way that it does.
    fn of_road(map: &Map, square: Square) -> Self {
        let joined = || square.neighbours().filter(|&side| map.has(side, Unit::Road));
        let runs_across = joined().any(|side| side.row() == square.row());
        let runs_down = joined().any(|side| side.column() == square.column());
        let picture = match (runs_across, runs_down) {
            (true, false) => text!(" _    "),
            (false, true) => text!(" |  | "),
            _ => text!("      "),
        };
        Self::plain(picture, TARMAC)
    }

    fn of_ground(ground: Ground, planet: &PlanetFacts) -> Self {
        // Dust is the planet's colour, dimmed, unless that would be black.
        let dust = if planet.ink > BRIGHT { planet.ink - BRIGHT } else { planet.ink };
        let is_liquid = planet.rough_ink & BACKGROUND_MASK != 0;
        match ground {
            Ground::Open => Self::plain(text!("░░░░░░"), dust),
            Ground::Rough if is_liquid => Self::plain(text!("≈    ≈"), planet.rough_ink),
            Ground::Rough => Self::plain(text!("/\\^^/\\"), planet.rough_ink),
            Ground::Vein => Self::plain(text!("░*░░░*"), 0x0E),
            Ground::Soil => Self::plain(text!("░░\"\"░░"), 0x0A),
        }
    }

    #[inline(never)]
    fn of_square(map: &Map, square: Square, land: Land, planet: &PlanetFacts) -> Self {
        match map.unit_on(square) {
            None => Self::of_ground(land.ground(square), planet),
            Some(Unit::Road) => Self::of_road(map, square),
            Some(unit) if unit == Unit::Alien || map.is_served(square) => Self::of_unit(unit),
            Some(unit) => Self::plain(Self::of_unit(unit).picture, UNLIT),
        }
    }

    #[inline(never)]
    fn draw(self, door: &mut Door, square: Square) {
        let left = square.column() * TILE_WIDTH;
        let top = TOP_ROW + square.row() * TILE_HEIGHT;
        for (cell, byte) in (0..TILE_WIDTH * TILE_HEIGHT).zip(self.picture) {
            let colour = if cell < TILE_WIDTH { self.top_colour } else { self.bottom_colour };
            door.fill(left + cell % TILE_WIDTH, top + cell / TILE_WIDTH, 1, byte, colour);
        }
    }
}

/// How much is said of the ground.
#[derive(Clone, Copy)]
pub enum Detail {
    Brief,
    /// With what it is good for.
    WithUse,
}

fn ground_name(ground: Ground, detail: Detail) -> Text {
    match (ground, detail) {
        (Ground::Open, _) => text!("Open ground"),
        (Ground::Rough, Detail::Brief) => text!("Rough ground"),
        (Ground::Rough, Detail::WithUse) => text!("Nothing can be built here"),
        (Ground::Vein, Detail::Brief) => text!("Ore vein"),
        (Ground::Vein, Detail::WithUse) => text!("A vein of ore, for mines"),
        (Ground::Soil, Detail::Brief) => text!("Rich soil"),
        (Ground::Soil, Detail::WithUse) => text!("Rich soil, for food"),
    }
}

/// Says what is on a square.
#[inline(never)]
pub fn describe(out: &mut dyn Sink, colony: &Colony, square: Square, detail: Detail) {
    let ground = colony.land().ground(square);
    let is_served = colony.map.is_served(square);
    match colony.map.unit_on(square) {
        None if is_served && ground != Ground::Rough => say!(out, "{}, beside a road", ground_name(ground, detail)),
        None => say!(out, "{}", ground_name(ground, detail)),
        Some(unit) if is_served || matches!(unit, Unit::Road | Unit::Alien) => say!(out, "{}", unit.facts().name),
        Some(building) => say!(out, "{}, with no road", building.facts().name),
    }
}

/// A letter for the column and a number for the row, from A1 at the top left.
pub fn square_name(square: Square) -> [u8; 2] {
    [b'A' + square.column(), b'1' + square.row()]
}

pub fn square_named(name: &[u8]) -> Option<Square> {
    Square::all().find(|&square| square_name(square).eq_ignore_ascii_case(name))
}

/// Puts the terminal's cursor in the middle of a tile's bottom row.
pub fn point_at(door: &mut Door, square: Square) {
    door.at(square.column() * TILE_WIDTH + 1, TOP_ROW + square.row() * TILE_HEIGHT + 1);
}

/// Draws the whole map.
#[inline(never)]
pub fn draw(door: &mut Door, colony: &Colony, cursor: Square) {
    draw_squares(door, colony, cursor, Square::all());
}

/// Draws `squares` of the map.
#[inline(always)]
pub fn draw_squares(door: &mut Door, colony: &Colony, cursor: Square, squares: impl IntoIterator<Item = Square>) {
    let planet = &colony.home().facts();
    let land = colony.land();
    for square in squares {
        let tile = Tile::of_square(&colony.map, square, land, planet);
        let tile = if square == cursor { Tile::plain(tile.picture, CURSOR) } else { tile };
        tile.draw(door, square);
    }
}

/// A square as one character. Buildings go by their keys.
fn mark(colony: &Colony, square: Square) -> u8 {
    match colony.map.unit_on(square) {
        Some(Unit::Road) => b'=',
        Some(Unit::Alien) => b'!',
        Some(building) if colony.map.is_served(square) => building.facts().key,
        Some(building) => building.facts().key.to_ascii_lowercase(),
        None => match colony.land().ground(square) {
            Ground::Open => b'.',
            Ground::Rough => b'^',
            Ground::Vein => b'*',
            Ground::Soil => b'"',
        },
    }
}

/// Writes the map as text, from the start of a line. Where the terminal has no room for brackets, the cursor is an `@`.
#[inline(never)]
pub fn write(door: &mut Door, colony: &Colony, cursor: Square) {
    // A row has its number, and a blank or a bracket on each side of each square.
    let has_gaps = door.columns() > 2 * WIDTH + 2;
    door.put(b' ');
    for column in 0..WIDTH {
        repeat(door, b' ', has_gaps.into());
        door.put(b'A' + column);
    }
    for square in Square::all() {
        if square.column() == 0 {
            say!(door, "\n{}", square.row() + 1);
            if has_gaps {
                door.put(if square == cursor { b'[' } else { b' ' });
            }
        }
        door.put(if square == cursor && !has_gaps { b'@' } else { mark(colony, square) });
        if has_gaps {
            door.put(match square.moved(1, 0) {
                _ if square == cursor => b']',
                next if next == cursor => b'[',
                _ => b' ',
            });
        }
    }
    say_either!(door, "\n= road  ^ rough  * ore  \" soil  ! alien  ", "\n= road  ^ rough  * ore  \" soil  ! alien\n");
    say!(door, "H house, h with no road, and so on\n");
}
