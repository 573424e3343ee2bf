//! The titles as they stand, and the roll of past months.

use super::Screens;
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::honours::{Honours, Laurel, Title};
use crate::games::breed::layout::say_either;
use doorjamb::prelude::{Door, Month, Stop, Text, say, text};
use heapless::Vec;

const MONTHS_SHOWN: usize = 10;

/// Its name, and what it is for.
fn describe(title: Title) -> (Text, Text) {
    match title {
        Title::Champion => (text!("Champion"), text!("the most renown")),
        Title::Founder => (text!("Founder"), text!("by a colony")),
        Title::Architect => (text!("Architect"), text!("by a beacon")),
        Title::Pioneer => (text!("Pioneer"), text!("by outposts")),
        Title::Merchant => (text!("Merchant"), text!("by trade and treaties")),
        Title::Admiral => (text!("Admiral"), text!("by war")),
        Title::RisingStar => (text!("Rising Star"), text!("landed after a week")),
    }
}

/// Writes a line for each title.
pub fn write_laurels(out: &mut Door, honours: &Honours) {
    for (title, laurel) in Title::ALL.into_iter().zip(&honours.laurels) {
        let (name, purpose) = describe(title);
        say_either!(out, " ~L{-12}~G{-23}", "{}, {}: ", name, purpose);
        if laurel.name.is_empty() {
            say_either!(out, "~Inobody\n", "nobody.\n");
        } else {
            say_either!(out, "~P{-30}~K{,8}\n", "{}, with {,}.\n", &laurel.name, laurel.renown);
        }
    }
}

impl Screens<'_, '_> {
    #[inline(never)]
    pub(super) fn show_honours(&mut self) -> Result<(), Stop> {
        self.title_bar();
        say!(self.door, "Honours~7\n\n~M If the month ended now\n");
        self.door.flush();
        let mut champions = Vec::<(Month, u8, Laurel), MONTHS_SHOWN>::new();
        let lock = self.visit.lock()?;
        let mut archive = Archive::open(&lock)?;
        let honours = &Honours::as_they_stand(&mut archive)?;
        let mut era = honours.era;
        while let Some(past) = archive.roll_before(era)?
            && champions.push((past.month, past.callers, *past.champion())).is_ok()
        {
            era = past.era;
        }
        drop(archive);
        drop(lock);
        let door = &mut *self.door;
        write_laurels(door, honours);
        say!(door, "\n~M The roll of honour\n");
        for (month, callers, champion) in &champions {
            let name = if champion.name.is_empty() { b"Ghost Town" } else { champion.name.bytes() };
            say_either!(
                door,
                " ~7{-9} {}  ~Gcallers {-11}",
                "{} {}, callers {}: ",
                month.name(),
                month.0 / 12,
                *callers
            );
            say_either!(door, "~P{-30}~K{,8}\n", "{}, with {,}.\n", name, champion.renown);
        }
        if champions.is_empty() {
            say!(door, " ~7The stone is cut and polished, and has no name on it yet.\n");
        }
        // Only a screen has to be kept from the command room until it has been read.
        if door.is_speech() {
            return Ok(());
        }
        say!(door, "\n ");
        door.pause()
    }
}
