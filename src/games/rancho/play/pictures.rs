//! Banners and portraits, which a player is shown on first sight.

use super::Visit;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::checksum;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::Flags;
use doorjamb::prelude::files::{File, with_extension};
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

fn find_picture(stem: &[u8]) -> Result<Option<File>, Stop> {
    File::find_or_default(&with_extension(stem, b"ANS"))
}

/// The banner of a district that is one step away, so that the step need not look for its file. It is open only
/// until the caller's next command.
pub struct NextBanner {
    district: u8,
    file: File,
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

    /// Whether the player wants pictures and has not seen this one. From now on they have.
    #[inline(never)]
    fn is_first_sight(&mut self, picture: Picture) -> bool {
        self.wants_pictures() && self.diary.pictures.add(checksum(&picture.stem()))
    }

    /// Shows a picture, unless the player has seen it or wants none. One that has no file is passed over.
    #[inline(never)]
    pub(super) fn illustrate(&mut self, picture: Picture) -> Result<(), Stop> {
        if self.is_first_sight(picture) { self.draw(&picture.stem()) } else { Ok(()) }
    }

    /// Opens the banner of the first of `rooms` that is in a district which the player has not seen.
    #[inline(never)]
    pub(super) fn open_banner_ahead(&mut self, rooms: &mut dyn Iterator<Item = u16>) -> Result<(), Stop> {
        let is_unseen = |&district: &u8| !self.diary.pictures.has(checksum(&Picture::District(district).stem()));
        if let Some(district) = rooms.filter_map(|room| self.districts.number_of(room)).find(is_unseen)
            && self.wants_pictures()
            && !self.voice.door.is_key_waiting()
        {
            let file = find_picture(&Picture::District(district).stem())?;
            self.next_banner = file.map(|file| NextBanner { district, file });
        }
        Ok(())
    }

    /// Shows the banner of the district that the caller is in, on first sight.
    #[inline(never)]
    pub(super) fn illustrate_district(&mut self) -> Result<(), Stop> {
        let banner = self.next_banner.take();
        let Some(district) = self.districts.number_of(self.me().person.room) else { return Ok(()) };
        let picture = Picture::District(district);
        match banner.filter(|banner| banner.district == district) {
            Some(banner) if self.is_first_sight(picture) => self.voice.show_picture(banner.file, TALLEST - 1),
            Some(_) => Ok(()),
            None => self.illustrate(picture),
        }
    }

    /// Shows the picture in `stem`.ANS, or else our default, and keeps it from scrolling unread text away.
    #[inline(never)]
    pub(super) fn draw(&mut self, stem: &[u8]) -> Result<(), Stop> {
        find_picture(stem)?.map_or(Ok(()), |file| self.voice.show_picture(file, TALLEST - 1))
    }
}
