//! A planet as it looks from orbit.

use crate::games::breed::rules::map::{Ground, Land, WIDTH};
use crate::games::breed::rules::planets::Planet;
use doorjamb::prelude::Door;

/// In columns, or in half rows.
const RADIUS: u8 = 10;
/// The brightest spot is this many columns left of the centre, and half rows above it.
const LIGHT_LEFT: u8 = 4;
const LIGHT_UP: u8 = 3;
/// The blocks from full to faint. The next one is taken at each multiple of `SHADE_STEP` in squared distance.
const SHADES: [u8; 4] = [0xDB, 0xB2, 0xB1, 0xB0];
const SHADE_STEP: u32 = 220;
/// The half blocks of the rim are too bright for any but the first two shades.
const UPPER_HALF: u8 = 0xDF;
const LOWER_HALF: u8 = 0xDC;
const RIM_SHADES: usize = 2;

const INK_MASK: u8 = 0x0F;
const BRIGHT: u8 = 8;
const DARK_GREY: u8 = 8;

/// The square of a point's distance from the centre. Distances are doubled, so that the centre falls between cells.
fn squared_distance(column: u8, half_row: u8) -> u32 {
    let squared = |place: u8| u32::from((2 * place + 1).abs_diff(2 * RADIUS)).pow(2);
    squared(column) + squared(half_row)
}

/// The character in a cell, unless that is left dark.
fn block(column: u8, row: u8) -> Option<u8> {
    let is_inside = |half_row| squared_distance(column, half_row) <= u32::from(2 * RADIUS).pow(2);
    let shade = (squared_distance(column + LIGHT_LEFT, 2 * row + LIGHT_UP) / SHADE_STEP) as usize;
    match (is_inside(2 * row), is_inside(2 * row + 1)) {
        (true, true) => Some(SHADES[shade.min(SHADES.len() - 1)]),
        (true, false) if shade < RIM_SHADES => Some(UPPER_HALF),
        (false, true) if shade < RIM_SHADES => Some(LOWER_HALF),
        _ => None,
    }
}

/// Draws a planet in 20 columns and 10 rows, lit from the left.
#[inline(never)]
pub fn draw(door: &mut Door, planet: Planet, left: u8, top: u8) {
    let facts = planet.facts();
    let land = Land::of(planet);
    for row in 0..RADIUS {
        for column in 0..2 * RADIUS {
            let Some(block) = block(column, row) else { continue };
            let map_column = u16::from(column) * u16::from(WIDTH) / u16::from(2 * RADIUS);
            let ink = match land.ground_at(map_column as u8, row) {
                Ground::Rough => facts.rough_ink & INK_MASK,
                // Dark grey would turn black.
                Ground::Soil if facts.ink != DARK_GREY => facts.ink ^ BRIGHT,
                _ => facts.ink,
            };
            door.fill(left + column, top + row, 1, block, ink);
        }
    }
}
