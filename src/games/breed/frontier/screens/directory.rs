//! What everyone may know of some seats, copied so that no lock is held while it is shown.

use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::seat::{Holder, Seat, SeatNumber};
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::{Arg, Rank, Standing, Stop};
use heapless::{Vec, VecView};

/// A longer name is cut, so that the tables and the paper keep their shape.
pub const NAME_WIDTH: usize = 20;
/// As many as any page names.
const MOST_CARDS: usize = 24;

// Inks, for the first letter of each word and for the rest.
const READERS_INKS: u8 = 0xAA;
const CALLERS_INKS: u8 = 0xFF;
const COMPUTERS_INKS: u8 = 0xDD;
const NOBODYS_INKS: u8 = 0x77;

pub struct Card {
    pub number: SeatNumber,
    name: Vec<u8, NAME_WIDTH>,
    pub holder: Holder,
    pub race: Race,
    pub founded: u8,
    pub renown: i32,
    pub stages: u8,
    pub sheltered_until: u8,
    pub covered_until: u8,
    pub wooed: SeatNumber,
}

impl Card {
    /// Whether it is still the seat of the caller who had it on `day`.
    pub fn is_caller_since(&self, day: u8) -> bool {
        self.holder == Holder::Caller && self.founded <= day
    }
}

pub struct Directory {
    /// Whose name stands out.
    reader: SeatNumber,
    cards: Vec<Card, MOST_CARDS>,
}

impl Directory {
    #[inline(always)]
    pub fn new(reader: SeatNumber) -> Self {
        Self { reader, cards: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.cards.clear();
    }

    #[inline(never)]
    pub fn card(&self, number: SeatNumber) -> Option<&Card> {
        self.cards.iter().find(|card| card.number == number)
    }

    #[inline(never)]
    pub fn add(&mut self, seat: &Seat) {
        let name = if seat.name.is_empty() { b"Ghost Town" } else { seat.name.bytes() };
        let _ = self.cards.push(Card {
            number: seat.number,
            name: name.iter().copied().take(NAME_WIDTH).collect(),
            holder: seat.holder(),
            race: seat.colony.race(),
            founded: seat.founded,
            renown: seat.renown(),
            stages: seat.stages,
            sheltered_until: seat.sheltered_until,
            covered_until: seat.covered_until,
            wooed: seat.wooed,
        });
    }

    #[inline(never)]
    pub fn look_up(&mut self, archive: &mut Archive, number: SeatNumber) -> Result<(), Stop> {
        if !number.is_nobody() && self.card(number).is_none() {
            let seat = &mut Seat::zeros();
            archive.read_seat(number, seat)?;
            self.add(seat);
        }
        Ok(())
    }

    /// Turns `page` into the next page of the ranking, looks its seats up, and says where `reader` stands.
    #[inline(never)]
    pub fn turn_page(
        &mut self,
        archive: &mut Archive,
        page: &mut VecView<Rank>,
        reader: Option<&Seat>,
    ) -> Result<Standing, Stop> {
        let reader = reader.map(|seat| Rank { score: seat.renown().into(), number: seat.number.get().into() });
        let standing = archive.store.turn_page(archive.system().era, page, reader)?;
        for rank in page.iter() {
            self.look_up(archive, seat_of(rank))?;
        }
        Ok(standing)
    }

    /// The name of whoever has a seat now, in its ink.
    pub fn name(&self, number: SeatNumber) -> Arg<'_> {
        self.name_on(number, u8::MAX)
    }

    /// The same, or if that is wider than `width`, the last word of a computer's name.
    pub fn short_name(&self, number: SeatNumber, width: usize) -> Arg<'_> {
        match self.name(number) {
            Arg::Inked(name, inks) if name.len() > width && number.is_computer() => {
                Arg::Inked(name.rsplit(|&byte| byte == b' ').next().unwrap_or(name), inks)
            }
            name => name,
        }
    }

    /// The name of whoever had it on `day`.
    pub fn name_on(&self, number: SeatNumber, day: u8) -> Arg<'_> {
        let Some(card) = self.card(number) else { return Arg::Inked(b"the natives", NOBODYS_INKS) };
        let inks = match card.holder {
            _ if card.founded > day => return Arg::Inked(b"Ghost Town", NOBODYS_INKS),
            _ if number == self.reader => READERS_INKS,
            Holder::Caller => CALLERS_INKS,
            Holder::Computer => COMPUTERS_INKS,
            Holder::Nobody | Holder::Deserted => NOBODYS_INKS,
        };
        Arg::Inked(&card.name, inks)
    }
}

pub fn seat_of(rank: &Rank) -> SeatNumber {
    SeatNumber::new(rank.number as u8)
}
