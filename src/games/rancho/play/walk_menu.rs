//! Asking where the caller wants to walk.

use super::Visit;
use super::ask::typed_number;
use super::find::has_word_starting;
use super::map::Bearings;
use super::voice::speak;
use super::walk::{Destination, Located};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::districts;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::{Line, Stop, say};
use heapless::Vec;

/// How many facilities are listed side by side.
const FACILITIES_IN_A_ROW: usize = 3;

impl Visit<'_, '_> {
    /// Lists where the caller can walk to, and sets out for the place that they name.
    #[inline(never)]
    pub(super) fn walk_menu(&mut self) -> Result<(), Stop> {
        self.list_facilities()?;
        self.list_districts();
        for Located { number, room } in self.walk.located.clone() {
            let card = Roster::peek().card(number)?;
            speak!(self, "walk.located", &card.handle, room);
        }
        let located = self.walk.located.last().map(|located| Destination::Room(located.room));
        let usual = located.or(self.errand_goal());
        let question = match located {
            Some(_) => message!("walk.ask_located"),
            None if usual.is_some() => message!("walk.ask_errand"),
            None => message!("walk.ask"),
        };
        let mut typed = Vec::<u8, { Handle::LIMIT }>::new();
        self.voice.tell(question);
        self.line(&mut typed)?;
        let name = typed.trim_ascii();
        match if name.is_empty() { usual } else { self.destination_named(name)? } {
            Some(destination) => self.walk.set_out(destination),
            None if name.is_empty() => {}
            None => speak!(self, "walk.unknown"),
        }
        Ok(())
    }

    #[inline(never)]
    fn list_facilities(&mut self) -> Result<(), Stop> {
        let bearings = &mut Bearings::new();
        self.take_bearings(bearings)?;
        let in_a_row = if self.voice.has_columns() { FACILITIES_IN_A_ROW } else { 1 };
        for row in bearings.chunks(in_a_row) {
            for bearing in row {
                let name = self.voice.facility_label(bearing.facility);
                speak!(self, "walk.facility", bearing.facility as u8, &name, bearing.moves);
            }
            self.voice.end_line();
        }
        Ok(())
    }

    #[inline(never)]
    fn list_districts(&mut self) {
        let mut names = Line::new();
        let _ = districts::read(|_, name| {
            let comma: &[u8] = if names.is_empty() { b"" } else { b", " };
            say!(&mut names, "{}{}", comma, name);
        });
        if !names.is_empty() {
            speak!(self, "walk.districts", &names[..]);
        }
    }

    /// The room, the located person, the facility or the district that `name` stands for, in that order.
    #[inline(never)]
    fn destination_named(&mut self, name: &[u8]) -> Result<Option<Destination>, Stop> {
        if let Some(number) = typed_number(name) {
            return Ok(Some(Destination::Room(u16::try_from(number).unwrap_or(u16::MAX))));
        }
        for &Located { number, room } in &self.walk.located {
            if has_word_starting(Roster::peek().card(number)?.handle.bytes(), name) {
                return Ok(Some(Destination::Room(room)));
            }
        }
        for list in [message!("facility.short"), message!("facility.name")] {
            for facility in Facility::ALL {
                if has_word_starting(&self.voice.word(list, facility as u8 - 1), name) {
                    return Ok(Some(Destination::Known(facility)));
                }
            }
        }
        let mut found = None;
        let _ = districts::read(|rooms, district| {
            if has_word_starting(district, name) {
                found.get_or_insert(Destination::District(rooms));
            }
        });
        Ok(found)
    }

    /// Notes where someone is, so that Enter walks to them.
    pub(super) fn note_located(&mut self, number: u16) -> Result<(), Stop> {
        let room = Roster::peek().card(number)?.room;
        self.walk.locate(number, room);
        if self.game.config.is_on(ConfigKey::WalkTo) {
            self.walk.set_out(Destination::Room(room));
            self.walk.halt();
        }
        Ok(())
    }

    /// Says where Enter would take the caller.
    #[inline(never)]
    pub(super) fn remind_of_walk(&mut self) {
        match self.walk.destination {
            Some(Destination::Room(room)) => speak!(self, "walk.on_to_room", room),
            Some(Destination::Known(facility) | Destination::Facility(facility)) => {
                let name = self.voice.facility_name(facility);
                speak!(self, "walk.on_to", &name[..]);
            }
            Some(Destination::District(_) | Destination::Anywhere) => speak!(self, "walk.on"),
            None => {}
        }
    }
}
