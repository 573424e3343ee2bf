//! How the caller takes in the game: with ANSI, as plain text or by ear, and on how large a screen.

use super::Door;
use crate::door::dropfile::Size;
use crate::door::line::keys::Key;
use crate::door::stop::Stop;
use crate::say;

/// Ctrl-E, for "ear". It is no answer to any question, so it takes nothing from a caller who types ahead.
pub const SPEECH_KEY: u8 = 0x05;

/// What a caller is sent.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum View {
    /// Colours, panels and art, on a screen of at least 80 by 24.
    Ansi,
    /// Lines of text, which stay as they were written. Any small terminal has this view.
    Plain,
    /// Lines of text for a screen reader. The kit takes out art, rules and padding, so a table must be told in words.
    Speech,
}

/// How the showing of a small screen's pages ended.
pub(super) enum Paged {
    Shown,
    Declined,
    /// The view has changed or the editor has run, which the game must learn from this result of a read.
    Interrupted(Option<Key>),
}

impl Door<'_> {
    /// What the caller is sent. It can change at any read, which then gives [`Key::ViewChanged`].
    pub fn view(&self) -> View {
        match (self.ansi(), self.is_speech()) {
            (true, _) => View::Ansi,
            (false, true) => View::Speech,
            (false, false) => View::Plain,
        }
    }

    /// Whether the view is [`View::Speech`].
    pub fn is_speech(&self) -> bool {
        self.screen.is_speech()
    }

    /// The terminal's width, from 20 to 80. Without ANSI a line holds one character less, and longer ones are wrapped.
    pub fn columns(&self) -> u8 {
        self.screen.size().columns
    }

    /// The terminal's height, from 8 to 24.
    pub fn rows(&self) -> u8 {
        self.screen.size().rows
    }

    /// Whether the terminal is less than 80 by 24. A read then asks "More" wherever the screen fills.
    #[inline(never)]
    pub fn is_small(&self) -> bool {
        !self.ansi() && self.screen.flow.is_small()
    }

    /// Whether text that is laid out in 80 columns would be spoilt: the caller hears it, or their terminal is narrower.
    #[inline(never)]
    pub fn wants_prose(&self) -> bool {
        self.is_speech() || self.columns() < Size::FULL.columns
    }

    /// Shows a small terminal all that has been written, a page at a time, and says whether the caller wanted it all.
    /// A read does this anyway, so it is needed only to keep what is written between two reads under 3,840 bytes.
    #[inline(never)]
    pub fn catch_up(&mut self) -> Result<bool, Stop> {
        let paged = self.stopped.map_or_else(|| self.turn_pages(), Err);
        self.stopped = paged.as_ref().err().copied();
        Ok(!matches!(paged?, Paged::Declined))
    }

    #[inline(never)]
    pub(super) fn turn_pages(&mut self) -> Result<Paged, Stop> {
        while self.screen.ask_for_more() {
            let key = self.wait_for_key(u32::MAX)?;
            if matches!(key, None | Some(Key::ViewChanged)) {
                return Ok(Paged::Interrupted(key));
            }
            let wants_more = !matches!(key, Some(Key::Char(b'N' | b'n' | b'Q' | b'q') | Key::Escape));
            self.screen.answer_more(wants_more);
            if !wants_more {
                return Ok(Paged::Declined);
            }
        }
        Ok(Paged::Shown)
    }

    /// Obeys the speech key.
    #[inline(never)]
    pub(crate) fn switch_speech(&mut self) {
        self.uncover();
        self.screen.set_speech(!self.is_speech());
        self.must_save_speech = true;
        if self.is_speech() {
            self.announce_speech();
        } else if !self.ansi() {
            self.interrupt(&|out| say!(out, "Speech is off."));
            self.screen.retype(self.screen.cursor().1);
        }
    }

    /// Tells a caller whose view is speech how to use it.
    #[inline(never)]
    pub(crate) fn announce_speech(&mut self) {
        self.interrupt(&|out| say!(out, "Speech is on. Control R repeats. Control E turns speech off.\n"));
    }
}
