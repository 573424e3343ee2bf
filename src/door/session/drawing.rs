//! Drawing a cell at a time, for panels that a template would be too slow or too clumsy for.

use super::Door;

impl Door<'_> {
    /// The cursor's column and row, both from 0.
    #[inline(always)]
    pub fn cursor(&self) -> (u8, u8) {
        self.screen.cursor()
    }

    /// Moves the cursor. Unlike [`at`](Self::at), it does not change where later lines start.
    #[inline(always)]
    pub fn move_to(&mut self, column: u8, row: u8) {
        self.screen.move_to(column, row);
    }

    /// Sets the colours of what is written next, and returns the old ones. A pen is the PC's attribute byte: blink,
    /// three bits of paper, bright, and three bits of ink.
    #[inline(always)]
    pub fn set_pen(&mut self, pen: u8) -> u8 {
        self.screen.set_pen(pen)
    }

    /// Sets `width` cells of a row to one character in one pen, and leaves the cursor alone. It is for callers with ANSI.
    #[inline(always)]
    pub fn fill(&mut self, column: u8, row: u8, width: u8, byte: u8, pen: u8) {
        self.screen.fill(column, row, width, byte, pen);
    }

    /// Rubs out the character before the cursor.
    #[inline(always)]
    pub fn rub_out(&mut self) {
        self.screen.rub_out();
    }

    /// Makes the cursor's row say `line`, by rubbing out and typing as little as will do. It works without ANSI too.
    #[inline(always)]
    pub fn retype_line(&mut self, line: &[u8]) {
        self.screen.retype_line(line);
    }

    /// Starts what has been drawn on its way, so that the line is busy while the game works on. A read does so anyway.
    #[inline(always)]
    pub fn send(&mut self) {
        self.screen.send();
    }

    /// Like [`send`](Self::send), but it also places the cursor, and waits until the port has taken it all.
    #[inline(always)]
    pub fn flush(&mut self) {
        self.screen.flush();
    }

    /// Like [`flush`](Self::flush), and on a fast line it also waits until the last byte has left. It is for a prompt
    /// that work on the disk is to follow, since a drive can keep the port's interrupts waiting.
    pub fn deliver(&mut self) {
        /// A port's buffer takes two ticks of the clock at 38,400 bps, and the first tick may come at once.
        const LONGEST_WAIT: u32 = 165;
        self.flush();
        self.screen.link().let_output_leave(LONGEST_WAIT);
    }
}
