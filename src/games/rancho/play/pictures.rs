//! Banners and portraits, which a player is shown on first sight.

use super::Visit;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::checksum;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::Flags;
use doorjamb::prelude::parse::to_upper;
use doorjamb::prelude::{Stop, Text, say, text};
use heapless::Vec;

/// A file's name without its extension.
pub type Stem = Vec<u8, 8>;

/// Every fifth door of the Hall has a character, and the owners follow those four.
const DOORS_BETWEEN_HOSTS: u8 = 5;
const HOSTS_AT_DOORS: u8 = 4;

/// Something that there may be an `.ANS` file of.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    Facility(Facility),
    /// By its place in DISTRICT.LST, from 1.
    District(u8),
    Champions,
    /// One of the Hall's characters, by their index.
    Host(u8),
    /// One of the cast, by the name that a scene gives: `DOT` is in P-DOT.ANS.
    Cast(&'a [u8]),
}

fn banner_of(facility: Facility) -> Text {
    match facility {
        Facility::Hall => text!("HALL"),
        Facility::Shop => text!("SHOP"),
        Facility::Bar => text!("BAR"),
        Facility::Phone => text!("PHONE"),
        Facility::Terminal => text!("TERM"),
        Facility::Films => text!("FILMS"),
        Facility::Bank => text!("BANK"),
        Facility::Jacuzzi => text!("SOAK"),
        Facility::Slots => text!("SLOTS"),
    }
}

impl Picture<'_> {
    #[inline(never)]
    pub fn stem(self) -> Stem {
        let mut stem = Stem::new();
        match self {
            Self::Facility(facility) => say!(&mut stem, "F-{}", banner_of(facility)),
            Self::District(number) => say!(&mut stem, "D-{}", number),
            Self::Champions => say!(&mut stem, "F-CHAMPS"),
            Self::Host(index @ ..HOSTS_AT_DOORS) => say!(&mut stem, "P-DOOR{}", (index + 1) * DOORS_BETWEEN_HOSTS),
            Self::Host(index) => say!(&mut stem, "P-OWNER{}", index - HOSTS_AT_DOORS + 1),
            Self::Cast(name) => say!(&mut stem, "P-{}", name),
        }
        stem.iter_mut().for_each(|letter| *letter = to_upper(*letter));
        stem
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
        if !self.wants_pictures() {
            return Ok(());
        }
        let stem = picture.stem();
        if self.diary.pictures.add(checksum(&stem)) {
            self.draw(&stem)?;
        }
        Ok(())
    }

    /// Shows the banner of the district that the caller is in, on first sight.
    #[inline(never)]
    pub(super) fn illustrate_district(&mut self) -> Result<(), Stop> {
        let Some(number) = self.districts.number_of(self.me().person.room) else { return Ok(()) };
        self.illustrate(Picture::District(number))
    }

    /// Shows the picture in `stem`.ANS, or else our default, and keeps it from scrolling unread text away.
    #[inline(never)]
    pub(super) fn draw(&mut self, stem: &[u8]) -> Result<(), Stop> {
        self.voice.show_picture(stem, TALLEST - 1)
    }
}
