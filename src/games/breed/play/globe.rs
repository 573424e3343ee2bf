//! A planet as it looks from orbit.

use crate::games::breed::rules::planets::{Ground, Land, WIDTH, planet};
use doorjamb::prelude::Door;

/// In columns, or in half rows.
const RADIUS: i32 = 10;

/// Draws planet `index` in 20 columns and 10 rows, lit from the left.
#[inline(never)]
pub fn draw(door: &mut Door, index: u8, left: u8, top: u8) {
    let (world, land) = (planet(index), Land::of(index));
    // From the centre, doubled so that it falls between cells.
    let square = |place: i32| (2 * place + 1 - 2 * RADIUS).pow(2);
    for (x, y) in (0..RADIUS).flat_map(|y| (0..2 * RADIUS).map(move |x| (x, y))) {
        let is_inside = |half: i32| square(x) + square(2 * y + half) <= 4 * RADIUS * RADIUS;
        let shade = (square(x + 4) + square(2 * y + 3)) / 220;
        let byte = match (is_inside(0), is_inside(1)) {
            (true, true) => [0xDB, 0xB2, 0xB1, 0xB0][shade.clamp(0, 3) as usize],
            (true, false) if shade < 2 => 0xDF,
            (false, true) if shade < 2 => 0xDC,
            _ => continue,
        };
        let ink = match land.ground(y as usize * WIDTH + x as usize * 4 / 5) {
            Ground::Rough => world.rough_ink & 15,
            Ground::Soil if world.ink != 8 => world.ink ^ 8,
            _ => world.ink,
        };
        door.fill(left + x as u8, top + y as u8, 1, byte, ink);
    }
}
