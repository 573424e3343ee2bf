//! Art as a picture: its top left corner, which never scrolls. If it did, a panel would be in the wrong place.

use super::Art;
use super::terminal::{Place, Stroke};
use crate::door::screen::{HEIGHT, LAST_COLUMN, LAST_ROW, Screen, WIDTH};
use crate::sys;

/// A file is read a little way past the foot of the page, since its cursor may come up again.
const LAST_ROW_READ: u32 = 30;

/// The port is offered more output at every this many columns, so that it is busy while the file is read.
pub(super) const SEND_EVERY_COLUMNS: u16 = 16;

/// When the caller is sent a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Sending {
    /// Row by row as it is read, until they press a key.
    AtOnce,
    /// Only with what is drawn over it.
    Later,
}

/// Whether the rest of the file is below the picture.
#[inline(always)]
pub(super) fn is_past_foot(art: &Art) -> bool {
    art.terminal.cursor.y > LAST_ROW_READ
}

/// Draws `art` on an empty page, and leaves the cursor where it ends. A teletype cannot take a picture.
#[inline(never)]
pub fn draw(art: &mut Art, screen: &mut Screen, sending: Sending) {
    sys::hot();
    let start = sys::millis();
    // A row is sent only when the art first leaves it, so an animation costs the line no more than its rows do.
    let mut lowest_row = 0;
    while !is_past_foot(art)
        && let Some(stroke) = art.next_stroke()
    {
        let Stroke::Glyph { place, cell } = stroke else {
            erase(screen, stroke, art.terminal.pen());
            continue;
        };
        if place.y > lowest_row && sending == Sending::AtOnce {
            if screen.link().should_cut_short(start) {
                break;
            }
            lowest_row = place.y;
            screen.send();
        } else if place.x.is_multiple_of(SEND_EVERY_COLUMNS) {
            screen.link().offer_output();
        }
        if place.y <= LAST_ROW.into() && place.x <= LAST_COLUMN.into() {
            screen.row(place.y as u8)[usize::from(place.x)] = cell;
        }
    }
    let Place { x, y } = art.terminal.cursor;
    screen.move_to(x.min(LAST_COLUMN.into()) as u8, y.min(LAST_ROW.into()) as u8);
}

/// Makes an erasure whose rows are those of the page.
#[inline(never)]
pub(super) fn erase(screen: &mut Screen, erasure: Stroke, pen: u8) {
    let mut blank = |Place { x, y }: Place, count: u16| {
        if y <= LAST_ROW.into() && x <= LAST_COLUMN.into() {
            screen.fill(x as u8, y as u8, count.min(WIDTH as u16) as u8, b' ', pen);
        }
    };
    let from = match erasure {
        Stroke::Glyph { .. } | Stroke::Tilde => return,
        Stroke::Erase { from, count } => return blank(from, count),
        Stroke::EraseBelow(from) => from,
        Stroke::Clear => Place::default(),
    };
    blank(from, u16::MAX);
    for y in from.y + 1..HEIGHT as u32 {
        blank(Place { x: 0, y }, u16::MAX);
    }
}
