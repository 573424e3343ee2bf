//! Putting the page away while the screen is used for something else.

use super::Screen;
use super::page::{ALL_ROWS, Grid};
use crate::door::template::PLAIN;
use zerocopy::FromZeros;

/// A page that has been put away.
#[derive(FromZeros)]
pub struct Shelf {
    page: Grid,
    /// Column, row, margin and pen.
    place: [u8; 4],
    ansi: bool,
    bar_off: bool,
}

impl Screen<'_> {
    /// Puts the page on `shelf`, and starts a new one. If that is `hidden` it has colours and the whole of the local
    /// screen, and the caller is sent none of it.
    #[inline(never)]
    pub fn put_away(&mut self, shelf: &mut Shelf, hidden: bool) {
        shelf.page.copy_from_slice(self.page);
        shelf.place = [self.column, self.row, self.margin, self.restyle(PLAIN)];
        (shelf.ansi, shelf.bar_off) = (self.ansi, self.mirror.bar_off);
        self.hidden = hidden;
        self.ansi |= hidden;
        self.mirror.bar_off |= hidden;
        self.clear();
    }

    /// Puts the page back. A teletype is sent its lines again, or only the last if it has seen no other page.
    #[inline(never)]
    pub fn bring_back(&mut self, shelf: &Shelf) {
        self.page.copy_from_slice(&shelf.page);
        [self.column, self.row, self.margin, self.pen] = shelf.place;
        (self.ansi, self.unsent, self.mirror.unpainted) = (shelf.ansi, ALL_ROWS, ALL_ROWS);
        if !core::mem::take(&mut self.hidden) {
            return self.redraw();
        }
        self.mirror.bar_off = shelf.bar_off;
        if !self.ansi {
            self.retype(self.row);
        }
    }
}
