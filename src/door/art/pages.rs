//! Art or text to be read: as long as it likes, a page at a time, from where the cursor is.

use super::terminal::{Place, Stroke, is_blank};
use super::{Art, picture};
use crate::door::pen::PLAIN;
use crate::door::screen::{Cell, LAST_COLUMN, LAST_ROW, Screen};
use crate::door::stop::Stop;
use crate::sys;

/// Who the pages are shown to.
pub trait Audience<'s> {
    /// Whether these files have codes, each a `~` and a letter.
    const HAS_CODES: bool = false;

    fn screen(&mut self) -> &mut Screen<'s>;

    /// The lines that have passed since the caller's last key.
    fn lines(&mut self) -> &mut u8;

    /// Asks on the cursor's row, which is empty, whether to go on.
    fn wants_more(&mut self) -> Result<bool, Stop>;

    /// Whether `~` and `letter` is one of them.
    fn is_code(&self, _letter: u8) -> bool {
        false
    }

    /// Obeys such a code, with the screen's cursor and pen.
    fn obey(&mut self, _letter: u8) {}
}

/// Why the rest of a file is not shown.
enum Halt {
    /// The caller has seen enough.
    Enough,
    Stop(Stop),
}

/// Where a cell of the art turned out to be.
#[derive(PartialEq)]
enum Reached {
    OnPage,
    /// Its row has scrolled off the top, so it cannot be drawn.
    ScrolledAway,
}

/// Shows `art` until it ends, the caller wants no more, or they press a key early.
#[inline(always)]
pub fn show<'s, A: Audience<'s>>(art: &mut Art, audience: &mut A) -> Result<(), Stop> {
    art.has_codes = A::HAS_CODES;
    let screen = audience.screen();
    let (x, y) = screen.cursor();
    let row = u32::from(y);
    art.terminal.cursor = Place { x: x.into(), y: row };
    if !screen.ansi {
        art.terminal.fit_teletype();
    }
    let mut paginator = Paginator { art, audience, row, lowest_row: row, is_unread: false, start: sys::millis() };
    let result = paginator.run();
    audience.screen().set_pen(PLAIN);
    match result {
        Ok(()) | Err(Halt::Enough) => Ok(()),
        Err(Halt::Stop(stop)) => Err(stop),
    }
}

/// The screen's cursor follows the art's only when there is something to show, so blank lines at the end of a file
/// neither ask for more nor push its text away.
struct Paginator<'p, 'a, A> {
    art: &'p mut Art<'a>,
    audience: &'p mut A,
    /// The row of the art that the screen's cursor is on.
    row: u32,
    /// The lowest that it has been on.
    lowest_row: u32,
    /// Something has been drawn since the caller's last key.
    is_unread: bool,
    /// When this page was begun.
    start: u32,
}

impl<'s, A: Audience<'s>> Paginator<'_, '_, A> {
    #[inline(never)]
    fn run(&mut self) -> Result<(), Halt> {
        sys::hot();
        while let Some(stroke) = self.art.next_stroke() {
            self.draw(stroke)?;
        }
        while self.row < self.art.terminal.cursor.y && *self.audience.lines() < LAST_ROW {
            self.next_row()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self, stroke: Stroke) -> Result<(), Halt> {
        match stroke {
            Stroke::Glyph { place, cell } => self.write(place, cell),
            Stroke::Clear => self.clear(),
            Stroke::Erase { from, .. } | Stroke::EraseBelow(from) => self.erase(from, stroke),
            Stroke::Tilde if A::HAS_CODES => self.take_tilde(),
            Stroke::Tilde => Ok(()),
        }
    }

    /// Has the code that a tilde begins obeyed, or else draws the tilde.
    #[inline(never)]
    fn take_tilde(&mut self) -> Result<(), Halt> {
        let next = self.art.byte();
        if let Some(letter) = next.filter(|&letter| self.audience.is_code(letter)) {
            return self.obey(letter);
        }
        self.art.unread_byte = next;
        match self.art.terminal.write(b'~') {
            Stroke::Glyph { place, cell } => self.write(place, cell),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn write(&mut self, place: Place, cell: Cell) -> Result<(), Halt> {
        sys::hot();
        let last_column = LAST_COLUMN - u8::from(!self.audience.screen().ansi);
        let changes_nothing = is_blank(cell) && place.y > self.lowest_row;
        let follows_on = place.x != 0 && place.y == self.row && place.x == self.audience.screen().column().into();
        if place.x <= last_column.into() && !changes_nothing && (follows_on || self.reach(place)? == Reached::OnPage) {
            let [byte, pen] = cell.to_le_bytes();
            let screen = self.audience.screen();
            screen.set_pen(pen);
            screen.write(byte);
            if place.x.is_multiple_of(picture::SEND_EVERY_COLUMNS) {
                screen.link().offer_output();
            }
            self.is_unread |= !is_blank(cell);
            if self.art.terminal.cursor.y == place.y {
                self.write_plain_run(last_column);
            }
        }
        Ok(())
    }

    /// Draws the plain characters that follow on the cursor's row, short of its end. They are most of a page of text,
    /// and a stroke for each would not keep a fast line full.
    #[inline(never)]
    fn write_plain_run(&mut self, last_column: u8) {
        sys::hot();
        let art = &mut *self.art;
        let screen = self.audience.screen();
        let end = (art.terminal.width() - 1).min(last_column.into());
        screen.set_pen(art.terminal.pen());
        while art.terminal.cursor.x < end && art.terminal.cursor.x == screen.column().into() {
            let next = art.unread_byte.take().or_else(|| art.byte());
            let Some(byte @ (b' '..b'~' | 0x80..)) = next else {
                art.unread_byte = next;
                return;
            };
            screen.write(byte);
            self.is_unread |= byte != b' ';
            art.terminal.cursor.x += 1;
            if art.terminal.cursor.x.is_multiple_of(picture::SEND_EVERY_COLUMNS) {
                screen.link().offer_output();
            }
        }
    }

    /// Makes an erasure that starts at `from`, on whichever row of the page that now is.
    #[inline(never)]
    fn erase(&mut self, from: Place, mut erasure: Stroke) -> Result<(), Halt> {
        if self.audience.screen().ansi && self.reach(from)? == Reached::OnPage {
            let screen = self.audience.screen();
            if let Stroke::Erase { from, .. } | Stroke::EraseBelow(from) = &mut erasure {
                from.y = screen.cursor().1.into();
            }
            picture::erase(screen, erasure, self.art.terminal.pen());
        }
        Ok(())
    }

    /// Starts a new page, once the caller has read the old one.
    #[inline(never)]
    fn clear(&mut self) -> Result<(), Halt> {
        if self.is_unread {
            self.reach(Place { x: 0, y: self.lowest_row + 1 })?;
        }
        if self.is_unread {
            self.ask()?;
        }
        let screen = self.audience.screen();
        screen.clear();
        if screen.ansi {
            *self.audience.lines() = 0;
        }
        self.row = 0;
        self.lowest_row = 0;
        Ok(())
    }

    /// Has the audience obey a code, and goes on from the cursor and pen that it leaves.
    #[inline(never)]
    fn obey(&mut self, letter: u8) -> Result<(), Halt> {
        self.reach(self.art.terminal.cursor)?;
        let screen = self.audience.screen();
        let column = screen.column();
        let row = screen.cursor().1;
        screen.set_pen(self.art.terminal.pen());
        self.audience.obey(letter);
        let screen = self.audience.screen();
        let terminal = &mut self.art.terminal;
        terminal.set_pen(screen.set_pen(PLAIN));
        // Only a code that clears the screen moves the cursor up.
        if screen.cursor().1 < row {
            terminal.start_page();
            self.row = 0;
            self.lowest_row = 0;
            self.is_unread = false;
        }
        if screen.column() != column {
            terminal.cursor.x = screen.column().into();
        }
        Ok(())
    }

    /// Brings the screen's cursor to `place`, and asks for more on the way if a page is full.
    fn reach(&mut self, place: Place) -> Result<Reached, Halt> {
        sys::hot();
        // A gap of more than a page is closed up to one.
        self.row = self.row.max(place.y.saturating_sub(LAST_ROW.into()));
        loop {
            if *self.audience.lines() >= LAST_ROW && self.audience.screen().column() == 0 && self.row >= self.lowest_row
            {
                self.ask()?;
            }
            if self.row >= place.y {
                break;
            }
            self.next_row()?;
        }
        let screen = self.audience.screen();
        let x = place.x.min(u8::MAX.into()) as u8;
        if place.y == self.row && x == screen.column() {
            return Ok(Reached::OnPage);
        }
        let y = screen.cursor().1;
        if screen.ansi {
            let Some(y) = u32::from(y).checked_sub(self.row - place.y) else { return Ok(Reached::ScrolledAway) };
            screen.move_to(x, y as u8);
        } else {
            if place.y < self.row || x < screen.column() {
                // A teletype cannot go back, so it has a new line in which to go on.
                self.lowest_row = place.y;
                self.row = place.y;
                self.feed_line()?;
                if *self.audience.lines() >= LAST_ROW {
                    self.ask()?;
                }
            }
            let screen = self.audience.screen();
            screen.move_to(x, screen.cursor().1);
        }
        self.row = place.y;
        Ok(Reached::OnPage)
    }

    fn next_row(&mut self) -> Result<(), Halt> {
        self.row += 1;
        if self.row <= self.lowest_row {
            self.audience.screen().new_line(0);
            return Ok(());
        }
        self.lowest_row = self.row;
        self.feed_line()
    }

    /// Sends what has been drawn, and starts a line that the caller has not seen.
    #[inline(never)]
    fn feed_line(&mut self) -> Result<(), Halt> {
        let screen = self.audience.screen();
        if screen.link().should_cut_short(self.start) {
            return Err(Halt::Enough);
        }
        screen.send();
        screen.new_line(0);
        let lines = self.audience.lines();
        *lines = lines.saturating_add(1);
        Ok(())
    }

    #[inline(never)]
    fn ask(&mut self) -> Result<(), Halt> {
        if !self.audience.wants_more().map_err(Halt::Stop)? {
            return Err(Halt::Enough);
        }
        *self.audience.lines() = 0;
        self.is_unread = false;
        self.start = sys::millis();
        self.art.work = 0;
        Ok(())
    }
}
