//! Putting the page away while the screen is used for something else.

use super::Screen;
use super::flow::Paging;
use super::page::{ALL_ROWS, Grid};
use crate::door::pen::PLAIN;

/// All that is put away with a page.
pub struct Bookmark {
    column: u8,
    row: u8,
    margin: u8,
    pen: u8,
    fresh_rows: u8,
    ansi: bool,
    bar_off: bool,
}

impl Screen<'_> {
    /// Puts the page on `shelf`, and starts a new one.
    ///
    /// With no shelf, the new page is for the sysop alone. It has colours and the whole local screen, and the caller is
    /// sent none of it. The old page is then kept in the record of what the terminal shows, which is free because the
    /// terminal will be redrawn.
    pub fn put_away(&mut self, shelf: Option<&mut Grid>) -> Bookmark {
        self.release(Paging::Off);
        let bookmark = Bookmark {
            column: self.column,
            row: self.row,
            margin: self.margin,
            pen: self.set_pen(PLAIN),
            fresh_rows: self.fresh_rows,
            ansi: self.ansi,
            bar_off: self.mirror.bar_off,
        };
        self.hidden = shelf.is_none();
        shelf.unwrap_or(self.remote.shown).copy_from_slice(self.page);
        self.ansi |= self.hidden;
        self.mirror.bar_off |= self.hidden;
        self.clear();
        bookmark
    }

    /// Puts the page back. A teletype is sent its lines again, or only the last if it has seen no other page.
    #[inline(never)]
    pub fn bring_back(&mut self, shelf: Option<&Grid>, bookmark: Bookmark) {
        self.release(Paging::Off);
        self.page.copy_from_slice(shelf.unwrap_or(self.remote.shown));
        self.column = bookmark.column;
        self.row = bookmark.row;
        self.margin = bookmark.margin;
        self.pen = bookmark.pen;
        self.fresh_rows = bookmark.fresh_rows;
        self.ansi = bookmark.ansi;
        self.mirror.unpainted = ALL_ROWS;
        if core::mem::take(&mut self.hidden) {
            self.mirror.bar_off = bookmark.bar_off;
            if !self.ansi {
                return self.retype(self.row);
            }
        }
        self.redraw();
    }
}
