//! The home world, as tiles of three columns by two rows, and as plain text.

use crate::games::breed::rules::planets::{Ground, HEIGHT, Land, WIDTH, planet};
use crate::games::breed::rules::units::{ALIEN, ROAD, unit};
use crate::games::breed::rules::{Colony, neighbours};
use doorjamb::prelude::{Char, Door, Far, Sink, Text, far, say, text};

/// The paper under the cursor.
const CURSOR: u8 = 0x50;
const TARMAC: u8 = 0x70;
/// The ink of a building that has no road.
const UNLIT: u8 = 0x08;

/// By unit, from 1: six characters, and the inks of the two rows.
const TILES: Far<[(Text, u8, u8); 14]> = far!(
    [(Text, u8, u8); 14] = [
        (text!("▄▄▄ $ "), 0x0E, 0x6E),
        (text!(" ▄/▐█▌"), 0x0F, 0x07),
        (text!("╓╥╖╨▒╨"), 0x0C, 0x06),
        (text!("▄█▄▐∩▌"), 0x0C, 0x0F),
        (text!("┌^┐╚═╝"), 0x0F, 0x0B),
        (text!("τττ≡≡≡"), 0x0E, 0x0A),
        (text!("▄▄▄║║║"), 0x0F, 0x1F),
        (text!("≈ ≈█▄█"), 0x0F, 0x0B),
        (text!("      "), TARMAC, TARMAC),
        (text!(" ╥ ▄█▄"), 0x0D, 0x05),
        (text!("      "), 0, 0),
        (text!("ÖΩÖ/▀\\"), 0x4E, 0x4F),
        (text!("┌─┐│*│"), 0x0E, 0x0E),
        (text!("┌─┐│τ│"), 0x0A, 0x0A),
    ]
);

/// What the ground is called.
pub fn ground_name(ground: Ground) -> Text {
    match ground {
        Ground::Open => text!("Open ground"),
        Ground::Rough => text!("Nothing can be built here"),
        Ground::Vein => text!("A vein of ore, for mines"),
        Ground::Soil => text!("Rich soil, for food"),
    }
}

/// A road's markings run the way that it does.
fn road(colony: &Colony, square: usize) -> Text {
    let runs =
        |gap| neighbours(square).any(|other| other.abs_diff(square) == gap && colony.map.get(other) == Some(&ROAD));
    match (runs(1), runs(WIDTH)) {
        (true, false) => text!(" _    "),
        (false, true) => text!(" |  | "),
        _ => text!("      "),
    }
}

/// Draws some squares, of which `cursor` may be one.
#[inline(never)]
pub fn draw(door: &mut Door, colony: &Colony, squares: core::ops::Range<usize>, cursor: usize) {
    let (world, land) = (planet(colony.home), Land::of(colony.home));
    let dust = if world.ink > 8 { world.ink & 7 } else { world.ink };
    for (square, &number) in colony.map.iter().enumerate().take(squares.end).skip(squares.start) {
        let (tile, top, bottom) = match TILES.get(usize::from(number).wrapping_sub(1)) {
            Some(_) if number == ROAD => (road(colony, square), TARMAC, TARMAC),
            Some((tile, ..)) if number != ALIEN && !colony.is_served(square) => (tile, UNLIT, UNLIT),
            Some(tile) => tile,
            None => match land.ground(square) {
                Ground::Open => (text!("░░░░░░"), dust, dust),
                Ground::Rough if world.rough_ink > 15 => (text!("≈    ≈"), world.rough_ink, world.rough_ink),
                Ground::Rough => (text!("/\\^^/\\"), world.rough_ink, world.rough_ink),
                Ground::Vein => (text!("░*░░░*"), 0x0E, 0x0E),
                Ground::Soil => (text!("░░\"\"░░"), 0x0A, 0x0A),
            },
        };
        let (x, y) = ((square % WIDTH) as u8 * 3, 1 + (square / WIDTH) as u8 * 2);
        for (place, byte) in (0..6).zip(tile) {
            let ink = if place < 3 { top } else { bottom };
            door.fill(x + place % 3, y + place / 3, 1, byte, if square == cursor { CURSOR | 0x0F } else { ink });
        }
    }
}

/// Writes the map a character to a square. Buildings go by their keys.
#[inline(never)]
pub fn write(out: &mut dyn Sink, colony: &Colony, cursor: usize) {
    let land = Land::of(colony.home);
    for row in 0..HEIGHT {
        out.put(b'\n');
        for (square, &number) in colony.map.iter().enumerate().skip(row * WIDTH).take(WIDTH) {
            let mark = match number {
                0 => b".^*\""[land.ground(square) as usize],
                ROAD => b'=',
                ALIEN => b'!',
                _ => unit(number).key,
            };
            if square == cursor { say!(out, "[{}]", Char(mark)) } else { say!(out, " {} ", Char(mark)) }
        }
    }
    say!(out, "\n= road  . open  ^ rough  * ore  \" soil  ! alien; buildings by their keys\n");
}
