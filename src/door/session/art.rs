//! Screens that come from files, which a sysop may replace.
//!
//! Each shows the sysop's file `name`, or else the default whose name ends in `_`. One that cannot be read is
//! reported, and the call goes on without it.

use super::Door;
use crate::door::art::Art;
use crate::door::art::pages::{self, Audience};
use crate::door::art::picture::{self, Sending};
use crate::door::disk::File;
use crate::door::line::keys::Key;
use crate::door::pen::PLAIN;
use crate::door::screen::Screen;
use crate::door::stop::Stop;
use crate::say;
use crate::sys::{Text, cold, early};

/// How far the greeting of a title page that was [begun](Door::begin_title_page) has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Greeting {
    NotDue,
    Due,
    Shown,
}

impl Door<'_> {
    /// Shows the top 23 rows of a picture, greets the caller under them, and waits for a key. Without ANSI it does nothing.
    #[inline(never)]
    pub fn title_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        self.title_picture(name);
        self.greet()
    }

    /// Sends the picture of a title page, for the caller to look at while the game's files are read.
    #[inline(never)]
    pub fn title_picture(&mut self, name: &[u8]) {
        if self.ansi() {
            self.draw_picture(name, Sending::AtOnce);
            self.screen.flush();
        }
    }

    /// For [`Program::welcome`](crate::prelude::Program::welcome): sends a [`title_picture`](Self::title_picture), under
    /// which the kit greets the caller as soon as it has found their record. They read that while the game is loaded and
    /// gets ready, and its [`greet`](Self::greet) then only waits for the key.
    pub fn begin_title_page(&mut self, name: &[u8]) {
        self.title_picture(name);
        self.greeting = Greeting::Due;
    }

    pub(crate) fn greet_if_due(&mut self) {
        if self.greeting == Greeting::Due && self.ansi() {
            self.show_greeting();
            self.greeting = Greeting::Shown;
            // The sysop would otherwise see nothing of it until the game is ready.
            while self.update_local_screen() {}
            self.deliver();
        }
    }

    /// Greets the caller under a [`title_picture`](Self::title_picture), and waits for a key.
    #[inline(never)]
    pub fn greet(&mut self) -> Result<(), Stop> {
        let greeting = core::mem::replace(&mut self.greeting, Greeting::NotDue);
        if !self.ansi() {
            return Ok(());
        }
        if greeting != Greeting::Shown {
            self.show_greeting();
        }
        self.key().map(drop)
    }

    #[inline(never)]
    fn show_greeting(&mut self) {
        // A screen reader that watches the screen never sees the call's first line, which the picture has replaced.
        say!(self, "{@0,23}~7~2{@65,23}~ICtrl-E: speech{@0,23}~7 Hello, ~P{}~7. ", &self.caller().name);
        self.ask_for_key();
        self.flush();
    }

    /// Starts a new page with the top 24 rows of a picture, for a panel to be drawn over.
    #[inline(never)]
    pub fn backdrop(&mut self, name: &[u8]) {
        if self.ansi() {
            self.draw_picture(name, Sending::Later);
        } else {
            // The next read reports whatever ended a question.
            let _ = self.draw_pages(name);
        }
    }

    /// Starts a new page with a backdrop, or without ANSI with a line of `text`.
    #[inline(never)]
    pub fn heading(&mut self, name: &[u8], text: Text) {
        if self.ansi() { self.backdrop(name) } else { say!(self, "~1{}\n", text) }
    }

    /// Shows a file to be read, a page at a time, and waits for a key. An early key cuts it short.
    #[inline(never)]
    pub fn read_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        self.draw_pages(name)?;
        if self.screen.cursor().0 != 0 {
            say!(self, "\n");
        }
        self.pause()
    }

    #[inline(never)]
    fn draw_picture(&mut self, name: &[u8], sending: Sending) {
        early(|| {
            let mut buffer = [0; 512];
            let mut art = Art::open(name, &mut buffer);
            say!(self, "~7~1");
            if let Some(art) = &mut art {
                picture::draw(art, &mut self.screen, sending);
            }
        });
    }

    #[inline(never)]
    fn draw_pages(&mut self, name: &[u8]) -> Result<(), Stop> {
        cold(|| {
            let mut buffer = [0; 512];
            let mut art = Art::open(name, &mut buffer);
            say!(self, "~7~1");
            art.as_mut().map_or(Ok(()), |art| pages::show(art, &mut KitPager { door: self, lines: 0 }))
        })
    }
}

/// A game's own way of showing a file a page at a time, for [`show_pages`].
pub trait Pager<'d> {
    /// The door that it is shown on.
    fn door(&mut self) -> &mut Door<'d>;

    /// The lines that have passed since the caller's last key.
    fn lines(&mut self) -> &mut u8;

    /// Asks on the cursor's row, which is empty, whether to go on.
    fn wants_more(&mut self) -> Result<bool, Stop>;

    /// Whether `~` and `letter` is a code in the game's files.
    fn is_code(&self, _letter: u8) -> bool {
        false
    }

    /// Obeys such a code.
    fn obey(&mut self, _letter: u8) {}
}

/// Shows art or text from where the cursor is, as [`Door::read_page`] does, but through the game's own `pager`.
#[inline(never)]
pub fn show_pages<'d>(file: File, pager: &mut impl Pager<'d>) -> Result<(), Stop> {
    early(|| {
        let mut buffer = [0; 256];
        // A file that cannot be read has been reported, and the call goes on without it.
        Art::new(file, &mut buffer).as_mut().map_or(Ok(()), |art| pages::show(art, &mut GamePager(pager)))
    })
}

/// Shows pages through a game's own [`Pager`].
struct GamePager<'p, P>(&'p mut P);

impl<'d, P: Pager<'d>> Audience<'d> for GamePager<'_, P> {
    const HAS_CODES: bool = true;

    fn screen(&mut self) -> &mut Screen<'d> {
        &mut self.0.door().screen
    }

    fn lines(&mut self) -> &mut u8 {
        self.0.lines()
    }

    fn wants_more(&mut self) -> Result<bool, Stop> {
        self.0.wants_more()
    }

    fn is_code(&self, letter: u8) -> bool {
        self.0.is_code(letter)
    }

    fn obey(&mut self, letter: u8) {
        self.0.obey(letter);
    }
}

/// Shows pages with the kit's own "More?" prompt.
struct KitPager<'r, 'd> {
    door: &'r mut Door<'d>,
    lines: u8,
}

impl<'d> Audience<'d> for KitPager<'_, 'd> {
    fn screen(&mut self) -> &mut Screen<'d> {
        &mut self.door.screen
    }

    fn lines(&mut self) -> &mut u8 {
        &mut self.lines
    }

    #[inline(never)]
    fn wants_more(&mut self) -> Result<bool, Stop> {
        let door = &mut *self.door;
        if door.is_small() {
            return door.catch_up();
        }
        door.screen.set_pen(PLAIN);
        if door.is_speech() {
            say!(door, "More? Y or N: ");
        } else {
            say!(door, "~2~I[~HMore? ~PY~H/n~I]~7 ");
        }
        let key = door.command()?;
        // On a teletype this starts a new line, and the question stays.
        door.screen.move_to(0, door.screen.cursor().1);
        door.screen.clear_row();
        Ok(!matches!(key, Key::Char(b'N' | b'Q') | Key::Escape))
    }
}
