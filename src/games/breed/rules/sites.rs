//! The best free square for a building.

use super::Colony;
use super::map::{Ground, Square};
use super::units::Unit;

// What counts for a square and against it. Each step from the centre counts 1 against.
const FOR_THE_RIGHT_GROUND: i32 = 60;
const AGAINST_WASTING_GROUND: i32 = 12;
const AGAINST_NEEDING_A_ROAD: i32 = 8;
/// A building at the end of a street would stop it from growing.
const AGAINST_BLOCKING_A_STREET: i32 = 4;
const FOR_JOINING_A_ROAD: i32 = 8;
const FOR_EACH_PLOT_OPENED: i32 = 4;
const FOR_EACH_BUILDING_SERVED: i32 = 60;

impl Colony {
    /// Whether a square is free, and not rough.
    #[inline(never)]
    pub fn is_plot(&self, square: Square) -> bool {
        self.map.is_free(square) && self.land().ground(square) != Ground::Rough
    }

    /// Where `building` does most good: a farm on rich soil, a mine on a vein, a road where it serves most, and the
    /// rest on plain ground near the centre. The square has a road beside it, or room for one.
    #[inline(never)]
    pub fn best_square(&self, building: Unit) -> Option<Square> {
        let mut best = None;
        let mut best_merit = i32::MIN;
        for square in Square::all().filter(|&square| self.is_plot(square)) {
            let merit = self.merit(building, square);
            if merit > best_merit
                && (building == Unit::Road || self.map.is_served(square) || self.best_road_to(square).is_some())
            {
                best = Some(square);
                best_merit = merit;
            }
        }
        best
    }

    /// The best square beside `square` for a road.
    pub(super) fn best_road_to(&self, square: Square) -> Option<Square> {
        square.neighbours().filter(|&side| self.is_plot(side)).max_by_key(|&side| self.merit(Unit::Road, side))
    }

    #[inline(never)]
    fn merit(&self, building: Unit, square: Square) -> i32 {
        let is_served = self.map.is_served(square);
        let mut merit = match (self.land().ground(square), building) {
            (Ground::Soil, Unit::Farm) | (Ground::Vein, Unit::Mine) => FOR_THE_RIGHT_GROUND,
            (Ground::Soil | Ground::Vein, _) => -AGAINST_WASTING_GROUND,
            _ => 0,
        };
        merit -= i32::from(square.steps_to(Square::CENTRE));
        if building != Unit::Road {
            let ends_a_street =
                self.map.has(square.moved(-1, 0), Unit::Road) || self.map.has(square.moved(1, 0), Unit::Road);
            if !is_served {
                merit -= AGAINST_NEEDING_A_ROAD;
            } else if ends_a_street {
                merit -= AGAINST_BLOCKING_A_STREET;
            }
            return merit;
        }
        if is_served {
            merit += FOR_JOINING_A_ROAD;
        }
        for side in square.neighbours().filter(|&side| !self.map.is_served(side)) {
            if self.is_plot(side) {
                merit += FOR_EACH_PLOT_OPENED;
            } else if self.map.building_on(side).is_some_and(|other| other != Unit::Road) {
                merit += FOR_EACH_BUILDING_SERVED;
            }
        }
        merit
    }
}
