//! What is on its way to a caller, or from them.

use super::prose::{count_of, list_goods, place_name};
use super::{Directory, Screens};
use crate::games::breed::frontier::archive::{ABROAD, Archive, LANDINGS, OUTBOUND, REPORTS};
use crate::games::breed::frontier::rules::battle::{Defenders, force_on};
use crate::games::breed::frontier::rules::goods::{Good, Goods};
use crate::games::breed::frontier::rules::message::{Kind, Message};
use crate::games::breed::frontier::rules::seat::SeatNumber;
use crate::games::breed::layout::say_either;
use doorjamb::prelude::{NoteId, Stop, say, text};
use heapless::Vec;

const MOST_SHOWN: usize = 4;
const MOST_READ: usize = 16;

pub struct Sky {
    /// Fleets and settlers: first those that threaten the caller.
    voyages: Vec<Message, MOST_SHOWN>,
    /// How many more there are.
    unlisted: u8,
    pub threats: u8,
    cargo: Goods,
}

impl Sky {
    #[inline(never)]
    pub fn read(archive: &mut Archive, me: SeatNumber, directory: &mut Directory) -> Result<Self, Stop> {
        let mut sky = Self { voyages: Vec::new(), unlisted: 0, threats: 0, cargo: Goods::zeros() };
        let row = u16::from(me.get());
        let mut notes = Vec::<NoteId, MOST_READ>::new();
        for is_inbound in [true, false] {
            notes.clear();
            archive.list(&mut notes, &|envelope| match is_inbound {
                true => envelope.topic != REPORTS && envelope.to.number() == row,
                false => matches!(envelope.topic, LANDINGS | OUTBOUND | ABROAD) && envelope.from.number() == row,
            })?;
            for &id in &notes {
                let Some(note) = archive.store.note(id)? else { continue };
                let message = &note.data.message;
                if message.is(Kind::Cargo) {
                    for good in Good::ALL {
                        sky.cargo = sky.cargo.with(good, sky.cargo.of(good) + message.goods.of(good));
                    }
                    continue;
                }
                if message.receiver.is_visitor() && !message.is(Kind::Fleet) && !message.is(Kind::Bid) {
                    continue;
                }
                sky.threats += u8::from(is_inbound);
                sky.unlisted += u8::from(sky.voyages.push(*message).is_err());
                directory.look_up(archive, if is_inbound { message.sender } else { message.receiver })?;
            }
        }
        Ok(sky)
    }
}

impl Screens<'_, '_> {
    /// Writes a line for each voyage, and one for all the cargo: five at most.
    pub(super) fn write_sky(&mut self, sky: &Sky, directory: &Directory) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        for voyage in &sky.voyages {
            let place = &place_name(voyage.place);
            let cruisers = &count_of(voyage.ships, text!("cruiser"));
            if voyage.receiver.is_visitor() {
                let visitor = directory.name(voyage.receiver);
                say_either!(door, " ~GStars  ~7", "");
                if voyage.is(Kind::Bid) {
                    say!(door, "Your bid to {}~7 awaits its answer.\n", visitor);
                } else if me.abroad.ships != 0 && me.abroad.ticket == voyage.ticket {
                    say!(door, "You raid {}~7 with {}, back by day {}.\n", visitor, cruisers, me.abroad.due);
                } else {
                    say!(door, "Your fleet is back from {}~7. Its report is in the mail.\n", visitor);
                }
                continue;
            }
            say_either!(door, " ~GDay {-2} ", "Day {}: ", voyage.arrives);
            if voyage.sender != me.number {
                let force = force_on(system, voyage.arrives, i32::from(voyage.ships) * i32::from(voyage.ship_force));
                let defence = Defenders::of(system, me, voyage.place).force;
                say!(door, "{}~J attacks {}: ", directory.name(voyage.sender), place);
                say!(
                    door,
                    "force {,}, {}your defence {,}.",
                    force,
                    if defence > force { text!("~K") } else { text!("") },
                    defence
                );
            } else if voyage.is(Kind::Settlers) {
                say!(door, "~7Your settlers land on {}.", place);
            } else if voyage.place.is_home() {
                say!(door, "~7You raid {} with {}.", directory.name(voyage.receiver), cruisers);
            } else {
                say!(door, "~7You attack {} on {} with {}.", directory.name(voyage.receiver), place, cruisers);
            }
            say!(door, "\n");
        }
        let has_cargo = Good::ALL.into_iter().any(|good| sky.cargo.of(good) != 0);
        if sky.unlisted != 0 {
            say!(door, " ~7And {} more. Fleets coming for you, in all: {}.\n", sky.unlisted, sky.threats);
        } else if has_cargo {
            say_either!(
                door,
                " ~GDay {-2} ~7Cargo comes in: {}.\n",
                "Day {}: cargo comes in, {}.\n",
                system.day + 1,
                &list_goods(&sky.cargo)
            );
        } else if sky.voyages.is_empty() {
            say!(door, " ~INothing is on its way to you, or from you.\n");
        }
    }
}
