//! A screen whose text flows: it is held until the door waits, and then goes out through [`Flow`](super::flow::Flow).
//!
//! The text is held in the record of what an ANSI terminal shows, which such a screen has no use for.

use super::Screen;
use super::flow::Paging;
use super::page::{ALL_ROWS, BLANK, used};
use crate::door::dropfile::Size;
use crate::door::pen::PLAIN;
use crate::door::template::Sink;
use zerocopy::IntoBytes;

impl Screen<'_> {
    /// Whether the caller hears the text, or has it fitted to a small terminal.
    #[inline(never)]
    pub fn flows(&self) -> bool {
        !self.ansi && (self.flow.speech || self.flow.is_small())
    }

    #[inline(never)]
    pub fn is_speech(&self) -> bool {
        !self.ansi && self.flow.speech
    }

    /// The size of what is being drawn on, which is all of the local screen while that is the sysop's own.
    #[inline(never)]
    pub fn size(&self) -> Size {
        if self.ansi { Size::FULL } else { self.flow.size }
    }

    /// Says whether the terminal takes ANSI. It is used only on a whole screen that is not being read out.
    #[inline(never)]
    pub fn set_has_ansi(&mut self, has_ansi: bool) {
        self.has_ansi = has_ansi;
        self.ansi = has_ansi && !self.flow.speech && !self.flow.is_small();
    }

    /// Turns speech on or off. What has been written stays on the page.
    #[inline(never)]
    pub fn set_speech(&mut self, speech: bool) {
        self.release(Paging::Off);
        if self.ansi {
            self.remote.set_pen(PLAIN);
            // A teletype writes on below its cursor.
            self.page.iter_mut().skip(usize::from(self.row) + 1).for_each(|row| row.fill(BLANK));
            self.mirror.unpainted = ALL_ROWS;
            self.margin = 0;
            self.fresh_rows = self.row;
        }
        if !self.flows() {
            // Where the cursor is on its line does not matter, since the next thing said starts a new one.
            self.flow.column = u8::from(!self.needs_clearing && (self.ansi || self.column != 0));
        }
        self.flow.speech = speech;
        self.set_has_ansi(self.has_ansi);
        if self.ansi {
            self.redraw();
        }
    }

    /// Sends a character or a `\n` to a teletype, or holds it.
    pub(super) fn type_out(&mut self, byte: u8) {
        if !self.flows() {
            if byte == b'\n' {
                self.link().put(b'\r');
            }
            return self.link().put(super::plain(byte));
        }
        if self.is_folding {
            return;
        }
        if self.held == self.remote.shown.as_bytes().len() {
            self.release(Paging::Off);
        }
        if let Some(place) = self.remote.shown.as_mut_bytes().get_mut(self.held) {
            *place = byte;
            self.held += 1;
        }
    }

    /// Takes back the last character that a teletype was given.
    #[inline(never)]
    pub(super) fn untype(&mut self) {
        if !self.flows() {
            b"\x08 \x08".iter().for_each(|&byte| self.link().put(byte));
        } else if self.is_folding {
        } else if self.held != 0 {
            self.held -= 1;
        } else {
            self.flow.rub_out(&mut self.remote.link);
        }
    }

    /// Sends the text that is held.
    #[inline(never)]
    pub(super) fn release(&mut self, paging: Paging) {
        if self.held == 0 || self.is_asking && paging == Paging::On {
            return;
        }
        self.withdraw_question();
        let text = self.remote.shown.as_mut_bytes().get_mut(..self.held).unwrap_or_default();
        let sent = self.flow.pour(&mut self.remote.link, text, paging).min(text.len());
        text.copy_within(sent.., 0);
        self.held -= sent;
    }

    /// Starts a line with `text`, which is no part of the page, ahead of anything that is held.
    #[inline(never)]
    pub fn interject(&mut self, text: &mut [u8]) {
        self.flow.end_line(&mut self.remote.link);
        self.flow.pour(&mut self.remote.link, text, Paging::Off);
    }

    /// Asks whether to go on if the screen is full and more is held, and says whether it asked.
    #[inline(never)]
    pub fn ask_for_more(&mut self) -> bool {
        self.release(Paging::On);
        self.is_asking = self.held != 0;
        if self.is_asking {
            let mut question = *b"[More] ";
            self.interject(&mut question);
        }
        self.is_asking
    }

    #[inline(never)]
    fn withdraw_question(&mut self) {
        if core::mem::take(&mut self.is_asking) {
            while self.flow.column != 0 {
                self.flow.rub_out(&mut self.remote.link);
            }
            self.flow.lines = 0;
        }
    }

    /// Takes the answer to [`ask_for_more`](Self::ask_for_more). One who wants no more still gets the last line.
    #[inline(never)]
    pub fn answer_more(&mut self, wants_more: bool) {
        self.withdraw_question();
        if !wants_more {
            self.held = 0;
            self.retype(self.row);
        }
    }

    /// Notes that the caller has read what there is.
    pub fn note_key(&mut self) {
        self.flow.lines = 0;
        self.is_answered = true;
    }

    /// Gives the rows from `top` to the cursor's again. While a page is held back, it asks for more again instead.
    pub(super) fn repeat_from(&mut self, top: u8) {
        if self.is_asking {
            self.ask_for_more();
            return;
        }
        self.release(Paging::Off);
        self.flow.end_line(&mut self.remote.link);
        for y in top..=self.row {
            let Some(&row) = self.page.get(usize::from(y)) else { break };
            let length = if y == self.row { self.column.into() } else { used(&row) };
            row.iter().take(length).for_each(|&cell| self.type_out(cell as u8));
            if y != self.row {
                self.type_out(b'\n');
            }
        }
        self.release(Paging::Off);
    }
}
