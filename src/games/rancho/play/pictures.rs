//! Banners and portraits, which a player is shown on first sight.

use super::Visit;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::checksum;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::Flags;
use doorjamb::prelude::files::{File, with_extension};
use doorjamb::prelude::parse::to_upper;
use doorjamb::prelude::{Stop, cold, say, text};
use heapless::Vec;

/// A file's name without its extension.
pub type Stem = Vec<u8, 8>;

/// Something that there may be an `.ANS` file of.
#[derive(Clone)]
pub enum Picture {
    Facility(Facility),
    Door5,
    Door10,
    Door15,
    Door20,
    Owner1,
    Owner2,
    Owner3,
    Owner4,
    File(Stem),
}

impl Picture {
    /// The portrait of one of the cast: `DOT` is in P-DOT.ANS.
    pub fn named(name: &[u8]) -> Self {
        let mut stem = Stem::new();
        say!(&mut stem, "P-{}", name);
        Self::File(stem)
    }

    pub fn stem(&self) -> Stem {
        let name = match self {
            Self::File(stem) => return stem.iter().map(|&byte| to_upper(byte)).collect(),
            Self::Facility(Facility::Hall) => text!("F-HALL"),
            Self::Facility(Facility::Shop) => text!("F-SHOP"),
            Self::Facility(Facility::Bar) => text!("F-BAR"),
            Self::Facility(Facility::Phone) => text!("F-PHONE"),
            Self::Facility(Facility::Terminal) => text!("F-TERM"),
            Self::Facility(Facility::Films) => text!("F-FILMS"),
            Self::Facility(Facility::Bank) => text!("F-BANK"),
            Self::Facility(Facility::Jacuzzi) => text!("F-SOAK"),
            Self::Facility(Facility::Slots) => text!("F-SLOTS"),
            Self::Door5 => text!("P-DOOR5"),
            Self::Door10 => text!("P-DOOR10"),
            Self::Door15 => text!("P-DOOR15"),
            Self::Door20 => text!("P-DOOR20"),
            Self::Owner1 => text!("P-OWNER1"),
            Self::Owner2 => text!("P-OWNER2"),
            Self::Owner3 => text!("P-OWNER3"),
            Self::Owner4 => text!("P-OWNER4"),
        };
        name.collect()
    }
}

/// The most rows that a banner or a portrait is taken to need.
const TALLEST: u8 = 12;

impl Visit<'_, '_> {
    /// Whether the caller has ANSI and a fast enough line, and is not in expert mode.
    #[inline(never)]
    pub(super) fn wants_pictures(&self) -> bool {
        let config = self.game.config;
        let rate = self.voice.door.caller().rate;
        let is_fast = rate == 0 || rate >= config.get(ConfigKey::PictureRate).into();
        config.is_on(ConfigKey::Pictures) && is_fast && self.voice.door.ansi() && !self.me().has(Flags::EXPERT)
    }

    /// Shows a picture, unless the player has seen it or wants none. One that has no file is passed over.
    #[inline(never)]
    pub(super) fn illustrate(&mut self, picture: Picture) -> Result<(), Stop> {
        let stem = picture.stem();
        if self.wants_pictures() && self.diary.pictures.add(checksum(&stem)) {
            self.draw(&stem)?;
        }
        Ok(())
    }

    /// Shows the banner of the district that the caller is in, on first sight.
    #[inline(never)]
    pub(super) fn illustrate_district(&mut self) -> Result<(), Stop> {
        let Some(number) = self.districts.number_of(self.me().person.room) else { return Ok(()) };
        let mut stem = Stem::new();
        say!(&mut stem, "D-{}", number);
        self.illustrate(Picture::File(stem))
    }

    /// Shows the picture in `stem`.ANS, or else our default, and keeps it from scrolling unread text away.
    #[inline(never)]
    pub(super) fn draw(&mut self, stem: &[u8]) -> Result<(), Stop> {
        cold(|| {
            if File::find_or_default(&with_extension(stem, b"ANS"))?.is_none() {
                return Ok(());
            }
            if self.voice.lines >= TALLEST {
                self.voice.pause()?;
            }
            self.voice.show(stem)
        })
    }
}
