//! The Frontier's screens. Each is an overlay, and reads what it needs under the lock before it draws.

mod beacon;
mod briefing;
mod chart;
mod command;
mod directory;
mod dispatches;
mod governors;
mod honours;
mod join;
mod letters;
mod market;
mod orders;
mod paper;
mod prose;
pub mod side_panel;
mod sky;
mod stars;
mod stories;
mod war_report;

pub use command::Heard;
pub use directory::Directory;
pub use honours::write_laurels;
pub use paper::SERIAL;

use super::rules::days::Progress;
use super::visit::Visit;
use crate::games::breed::layout::{Due, has_columns, title_bar};
use doorjamb::prelude::{Door, Stop, cold, say};
use join::Joined;
use orders::Remark;

pub const INSTRUCTIONS: &[u8] = b"FRONTIER.ANS";
pub const BANNER: &[u8] = b"BANNER.ANS";
pub const MASTHEAD: &[u8] = b"LANTERN.ANS";

/// Where a caller can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Command,
    Outposts,
    Governors,
    Market,
    Beacon,
    Stars,
    Paper,
    Honours,
    Instructions,
    /// These two are not the Frontier's own, and end [`run`].
    Colony,
    Menu,
}

struct Screens<'a, 'd> {
    door: &'a mut Door<'d>,
    visit: &'a mut Visit,
    heard: &'a mut Heard,
    /// What came of the last action.
    remark: Option<Remark>,
    /// How much of the page in hand the caller has still to be given.
    due: Due,
}

/// Shows `page` and those that it leads to, until the caller wants their colony or the menu. Gives which.
#[inline(never)]
pub fn run(door: &mut Door, visit: &mut Visit, heard: &mut Heard, mut page: Page) -> Result<Page, Stop> {
    let screens = &mut Screens { door, visit, heard, remark: None, due: Due::Page };
    loop {
        screens.catch_up()?;
        if screens.visit.seat.is_vacant() {
            match cold(|| screens.join())? {
                Joined::Yes => page = Page::Command,
                Joined::No => return Ok(Page::Menu),
                Joined::ToRead => screens.show_paper()?,
            }
            continue;
        }
        if screens.visit.greeted_on != screens.visit.system.day {
            screens.greet()?;
            page = Page::Command;
        }
        let mut next = Page::Command;
        screens.due = Due::Page;
        match page {
            Page::Command => {
                screens.show_dispatches()?;
                next = cold(|| screens.command())?;
            }
            Page::Outposts => cold(|| screens.visit_outposts())?,
            Page::Governors => cold(|| screens.visit_governors())?,
            Page::Market => cold(|| screens.visit_market())?,
            Page::Beacon => cold(|| screens.visit_beacon())?,
            Page::Stars => cold(|| screens.visit_stars())?,
            Page::Paper => screens.show_paper()?,
            Page::Honours => cold(|| screens.show_honours())?,
            Page::Instructions => screens.door.read_page(INSTRUCTIONS)?,
            Page::Colony | Page::Menu => {}
        }
        screens.remark = None;
        page = next;
        if matches!(page, Page::Colony | Page::Menu) {
            return Ok(page);
        }
    }
}

impl Screens<'_, '_> {
    /// Brings the system up to today. Other nodes are let in between the dots.
    #[inline(never)]
    fn catch_up(&mut self) -> Result<(), Stop> {
        let mut is_announced = false;
        self.show_busy();
        while self.visit.catch_up()? != Progress::UpToDate {
            if !core::mem::replace(&mut is_announced, true) {
                say!(self.door, "~7~1\n ~GDawn is breaking over the Frontier.");
            }
            self.show_busy();
        }
        Ok(())
    }

    /// Shows at once that a key has been taken, before the files are read.
    #[inline(never)]
    fn show_busy(&mut self) {
        if has_columns(self.door) {
            say!(self.door, "~7.");
        }
        self.door.flush();
    }

    /// Opens a call, or a new day in the middle of one.
    #[inline(never)]
    fn greet(&mut self) -> Result<(), Stop> {
        let me = &self.visit.seat;
        let has_had_paper = me.place_seen != 0 && me.last_call == self.visit.system.day;
        self.visit.greeted_on = self.visit.system.day;
        cold(|| self.show_briefing())?;
        self.show_busy();
        self.show_dispatches()?;
        if has_had_paper && self.door.is_speech() { Ok(()) } else { self.show_paper() }
    }

    #[inline(never)]
    fn show_paper(&mut self) -> Result<(), Stop> {
        self.due = Due::Page;
        cold(|| self.read_paper())
    }

    /// Starts a page with a bar that ends with the day, for its title to be written on.
    #[inline(never)]
    fn title_bar(&mut self) {
        let system = &self.visit.system;
        title_bar(self.door);
        if self.door.ansi() {
            say!(self.door, "{@50,0}~ODay ~P{}~O of {}", system.day, system.last_day);
            say!(self.door, "{@66,0}renown ~Px{}{@0,0} ~L", system.week());
        }
    }
}
