//! The home world's squares: the ground, and what stands on it.

use super::planets::Planet;
use super::units::Unit;
use doorjamb::prelude::record;
use doorjamb::prelude::screen::hot;

/// The size of the map, in squares.
pub const WIDTH: u8 = 16;
pub const HEIGHT: u8 = 9;
pub const SQUARES: usize = WIDTH as usize * HEIGHT as usize;

/// A square that is on the map. They are numbered along each row, from the top left.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Square(u8);

impl Square {
    /// The middle of the first street. The ground about it is never rough.
    pub const CENTRE: Self = Self(HEIGHT / 2 * WIDTH + WIDTH / 2 - 1);

    /// The square in a column and a row, which count from 0, or else the nearest one that is on the map.
    pub fn at(column: u8, row: u8) -> Self {
        Self(row.min(HEIGHT - 1) * WIDTH + column.min(WIDTH - 1))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SQUARES as u8).map(Self)
    }

    #[inline(always)]
    pub fn column(self) -> u8 {
        self.0 % WIDTH
    }

    #[inline(always)]
    pub fn row(self) -> u8 {
        self.0 / WIDTH
    }

    /// The square so many columns to the right and rows down. It stops at the edge.
    pub fn moved(self, across: i8, down: i8) -> Self {
        Self::at(self.column().saturating_add_signed(across), self.row().saturating_add_signed(down))
    }

    /// The squares above, below, left and right of it, in that order.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        const OFF_THE_MAP: u8 = u8::MAX;
        let left = if self.column() == 0 { OFF_THE_MAP } else { self.0 - 1 };
        let right = if self.column() == WIDTH - 1 { OFF_THE_MAP } else { self.0 + 1 };
        let sides = [self.0.wrapping_sub(WIDTH), self.0 + WIDTH, left, right];
        sides.into_iter().filter(|&side| usize::from(side) < SQUARES).map(Self)
    }

    /// The length of a walk to `other` along rows and columns.
    pub fn steps_to(self, other: Self) -> u8 {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// Whether `other` is no more than so many columns and rows away.
    #[inline(always)]
    pub fn is_within(self, other: Self, columns: u8, rows: u8) -> bool {
        self.column().abs_diff(other.column()) <= columns && self.row().abs_diff(other.row()) <= rows
    }
}

record! {
    /// The buildings and the aliens.
    pub struct Map {
        /// The number of the unit on each square, or 0.
        numbers: [u8; SQUARES],
    }
}

impl Map {
    #[inline(always)]
    pub fn unit_on(&self, square: Square) -> Option<Unit> {
        Unit::from_number(self.numbers[usize::from(square.0)])
    }

    #[inline(always)]
    pub fn building_on(&self, square: Square) -> Option<Unit> {
        self.unit_on(square).filter(|unit| unit.is_building())
    }

    #[inline(always)]
    pub fn has(&self, square: Square, unit: Unit) -> bool {
        self.numbers[usize::from(square.0)] == unit.number()
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.unit_on(square).is_none()
    }

    pub fn put(&mut self, square: Square, unit: Unit) {
        self.numbers[usize::from(square.0)] = unit.number();
    }

    pub fn clear(&mut self, square: Square) {
        self.numbers[usize::from(square.0)] = 0;
    }

    pub fn squares_of(&self, unit: Unit) -> impl Iterator<Item = Square> {
        Square::all().filter(move |&square| self.has(square, unit))
    }

    /// Whether a road runs past `square`.
    pub fn is_served(&self, square: Square) -> bool {
        hot();
        let is_road = |index: u8| self.numbers.get(usize::from(index)) == Some(&Unit::Road.number());
        is_road(square.0.wrapping_sub(WIDTH))
            || is_road(square.0 + WIDTH)
            || square.column() != 0 && is_road(square.0 - 1)
            || square.column() != WIDTH - 1 && is_road(square.0 + 1)
    }
}

record! {
    pub struct SquareSet {
        bits: [u8; SQUARES.div_ceil(8)],
    }
}

impl SquareSet {
    pub fn contains(&self, square: Square) -> bool {
        self.bits[usize::from(square.0 / 8)] & 1 << (square.0 % 8) != 0
    }

    pub fn insert(&mut self, square: Square) {
        self.bits[usize::from(square.0 / 8)] |= 1 << (square.0 % 8);
    }

    pub fn remove(&mut self, square: Square) {
        self.bits[usize::from(square.0 / 8)] &= !(1 << (square.0 % 8));
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Ground {
    Open,
    Rough,
    Vein,
    Soil,
}

/// The lie of a planet's land.
#[derive(Clone, Copy)]
pub struct Land {
    seed: u32,
    rough_percent: u32,
}

impl Land {
    /// How many squares in a hundred are rough, within a rough patch. The rest give it ragged edges.
    const PATCH_PERCENT: u32 = 85;
    /// How many of the other squares have ore, and rich soil.
    const VEIN_PERCENT: u32 = 9;
    const SOIL_PERCENT: u32 = 12;
    /// The noise of the patches is taken from here on, past that of the squares.
    const FIRST_PATCH: u32 = 256;

    /// A planet's usual map, which every scenario file plays on.
    pub fn of(planet: Planet) -> Self {
        Self::numbered(planet, 0)
    }

    /// Another map, as rough as the usual one.
    pub fn numbered(planet: Planet, number: u16) -> Self {
        Self { seed: u32::from(u16::from(planet.index()) ^ number) << 16, rough_percent: planet.facts().rough.into() }
    }

    /// A number under 100 that looks random, and is always the same for one place on one planet.
    #[inline(always)]
    fn noise(self, place: u32) -> u32 {
        ((self.seed | place).wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B) >> 16) % 100
    }

    #[inline(never)]
    pub fn ground(self, square: Square) -> Ground {
        self.ground_at(square.column(), square.row())
    }

    /// The same by column and row. The land goes on below the map, as it is seen from orbit.
    pub fn ground_at(self, column: u8, row: u8) -> Ground {
        hot();
        let place = |column: u8, row: u8| u32::from(row) * u32::from(WIDTH) + u32::from(column);
        let noise = self.noise(place(column, row));
        let is_landing_site = Square::at(column, row).is_within(Square::CENTRE, 3, 1);
        // Rough ground comes in patches of two squares by two.
        let is_in_rough_patch = self.noise(Self::FIRST_PATCH + place(column / 2, row / 2)) < self.rough_percent;
        if is_in_rough_patch && noise < Self::PATCH_PERCENT && !is_landing_site {
            Ground::Rough
        } else if noise < Self::VEIN_PERCENT {
            Ground::Vein
        } else if noise >= 100 - Self::SOIL_PERCENT {
            Ground::Soil
        } else {
            Ground::Open
        }
    }
}
