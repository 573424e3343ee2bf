//! The market: everyone's standing offers, and the caller's own.

use super::prose::write_todays_omen;
use super::{Directory, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::goods::{Good, Offer, Side};
use crate::games::breed::frontier::rules::seat::{OFFERS, Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::MOST_SEATS;
use crate::games::breed::frontier::rules::{Action, MOST_LOTS};
use crate::games::breed::layout::{Due, Prompt, Topic, end_line, has_columns, is_way_out, say_either};
use doorjamb::prelude::{Char, Key, Stop, keep_best, say, text};
use heapless::Vec;

const ON_A_PAGE: usize = 12;
const STOCK_ROW: u8 = 16;

const PROMPT: Prompt = Prompt {
    topic: Topic::Market,
    in_colour: text!(
        "~PA~G-~PL~G deal  ~PS~Gell or ~PW~Gant: post an offer  ~P1~G, ~P2~G withdraw  ~PX~G more  ~PEnter~G back"
    ),
    in_words: text!(
        "A letter takes an offer, and X gives more. S offers to sell and W to buy; 1 or 2 withdraws. Space repeats."
    ),
    name: text!("Market"),
};

#[derive(Clone, Copy)]
struct Listing {
    maker: SeatNumber,
    slot: u8,
    offer: Offer,
}

impl Listing {
    /// How much better than the usual price it is for whoever takes it, in percent.
    fn bargain(self) -> i32 {
        let over = 100 * i32::from(self.offer.price) / self.offer.good().usual_price() - 100;
        if self.offer.side() == Side::Selling { -over } else { over }
    }
}

type Listings = Vec<Listing, { OFFERS * MOST_SEATS as usize }>;

impl Screens<'_, '_> {
    /// Reads the others' offers, the best bargain first.
    #[inline(never)]
    fn read_offers(&mut self, listings: &mut Listings) -> Result<(), Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        let seat = &mut Seat::zeros();
        for maker in self.visit.system.seat_numbers().filter(|&maker| maker != self.visit.seat.number) {
            archive.read_seat(maker, seat)?;
            for (slot, offer) in (0..).zip(seat.offers).filter(|(_, offer)| offer.lots != 0) {
                let listing = Listing { maker, slot, offer };
                keep_best(listings, listing, |other| other.bargain() >= listing.bargain());
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn look_up_makers(&mut self, directory: &mut Directory, page: &[Listing]) -> Result<(), Stop> {
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        directory.clear();
        page.iter().try_for_each(|listing| directory.look_up(archive, listing.maker))
    }

    fn write_terms(&mut self, offer: Offer) {
        let ware = offer.good();
        let verb = if offer.side() == Side::Selling { text!("~Osells") } else { text!("~Lbuys ") };
        say_either!(
            self.door,
            " {}~7{4} {-8}for ~P{3}",
            " {} {} {} for {}",
            verb,
            ware.lot(),
            ware.name(),
            offer.price
        );
    }

    #[inline(never)]
    fn list_offers(&mut self, directory: &Directory, page: &[Listing]) {
        say_either!(self.door, "{@0,2}~M   Governor             Offer                      For you  Renown\n", "");
        for (letter, &listing) in (b'A'..).zip(page) {
            say_either!(self.door, "~7~2 ~P{} {-20}", "{}, {}", Char(letter), directory.name(listing.maker));
            self.write_terms(listing.offer);
            let me = &self.visit.seat;
            let bargain = listing.bargain();
            let ink = if bargain < 0 { text!("~J") } else { text!("~K") };
            let renown = me.deal_renown(&self.visit.system, listing.maker);
            match bargain {
                _ if has_columns(self.door) => say!(self.door, "{}{7}%~7{8}", ink, bargain, renown),
                0 => say!(self.door, ", as usual. Renown {}.", renown),
                ..0 => say!(self.door, ", {}% worse than usual. Renown {}.", -bargain, renown),
                _ => say!(self.door, ", {}% better than usual. Renown {}.", bargain, renown),
            }
            if me.today.dealt[usize::from(listing.slot) % OFFERS].has(listing.maker) {
                say_either!(self.door, "  ~Gdone", " Taken today.");
            }
            say!(self.door, "\n");
        }
    }

    #[inline(never)]
    fn write_own_stall(&mut self) {
        self.door.at(0, STOCK_ROW);
        for (key, offer) in (1u8..).zip(self.visit.seat.offers) {
            say!(self.door, "~7~2");
            if offer.lots != 0 {
                say_either!(self.door, " ~P{} ~K{-20}", "{}, {}", key, text!("Your offer"));
                self.write_terms(offer);
                say!(self.door, "~7, lots left {}", offer.lots);
            }
            if self.door.ansi() { say!(self.door, "\n") } else { end_line(self.door) }
        }
    }

    #[inline(never)]
    fn write_stock(&mut self) {
        let me = &self.visit.seat;
        let census = me.colony.census();
        say_either!(
            self.door,
            "\n~7~2 ~GCredits ~P{,}  ~GOre ~P{,}~G/{,}  Food ~P{,}~G/{,}  Crystal ~P{,}~G  Deals left ~P{}\n",
            "Credits {,}. Ore {,} of {,}. Food {,} of {,}. Crystal {,}. Deals left {}.\n",
            me.stock(Good::Credits),
            me.stock(Good::Ore),
            census.ore_room(),
            me.stock(Good::Food),
            census.food_room(),
            me.crystal,
            me.deals_left()
        );
        if self.shows(Due::Page) {
            say!(self.door, " ~IYou pay now, and the cargo and the renown come at dawn.");
        }
    }

    #[inline(never)]
    pub(super) fn visit_market(&mut self) -> Result<(), Stop> {
        let directory = &mut Directory::new(self.visit.seat.number);
        let listings = &mut Listings::new();
        let mut first = 0;
        while self.begin_round() {
            if self.due >= Due::Page {
                self.title_bar();
                say_either!(self.door, "The market   ~7~e", "The market today: ");
                write_todays_omen(self.door, self.visit.system.omen());
                say!(self.door, "~7\n");
            }
            if listings.is_empty() {
                self.read_offers(listings)?;
            }
            let rest = listings.get(first..).unwrap_or_default();
            let page = rest.get(..ON_A_PAGE).unwrap_or(rest);
            if self.due >= Due::Page {
                self.look_up_makers(directory, page)?;
            }
            if self.shows(Due::Page) {
                self.list_offers(directory, page);
                self.write_own_stall();
            }
            if self.shows(Due::Changes) {
                self.write_stock();
            }
            match self.ask_key(&PROMPT)? {
                key if is_way_out(key) => break,
                Key::Char(b'X') => {
                    first = if rest.len() > ON_A_PAGE { first + ON_A_PAGE } else { 0 };
                    self.due = Due::Page;
                }
                Key::Char(b'S') => self.make_offer(Side::Selling)?,
                Key::Char(b'W') => self.make_offer(Side::Buying)?,
                Key::Char(digit @ (b'1' | b'2')) => {
                    let done = text!("What you had set aside is yours again.");
                    self.act(Action::Withdraw(digit - b'1'), SeatNumber::NOBODY, done)?;
                }
                Key::Char(letter @ b'A'..) => {
                    if let Some(listing) = page.get(usize::from(letter - b'A')) {
                        let done = text!("A deal. Your shuttle is back with the cargo at dawn.");
                        self.act(Action::Deal(listing.slot, listing.offer), listing.maker, done)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn make_offer(&mut self, side: Side) -> Result<(), Stop> {
        self.start_note();
        self.start_prompt();
        say_either!(
            self.door,
            "~PO~Gre, ~PF~Good or ~PC~Grystal? ~PEnter~G for none.~7 ",
            "O for ore, F for food, C for crystal, or Enter for none: "
        );
        let ware = match self.door.command()? {
            Key::Char(b'O') => Good::Ore,
            Key::Char(b'F') => Good::Food,
            Key::Char(b'C') => Good::Crystal,
            _ => return Ok(()),
        };
        self.start_prompt();
        say!(self.door, "Credits for a lot of {} {}, ", ware.lot(), ware.name());
        say!(self.door, "from {} to {}?", ware.lowest_price(), ware.highest_price());
        let price = self.ask_number(ware.usual_price())?;
        self.start_prompt();
        say!(self.door, "How many lots, up to {}? Your side is set aside now.", MOST_LOTS);
        let lots = self.ask_number(1)?.min(u8::MAX.into());
        if lots != 0 {
            let offer = Offer::new(side, ware, price, lots as u8);
            self.act(Action::MakeOffer(offer), SeatNumber::NOBODY, text!("Your offer stands until it is taken."))?;
        }
        Ok(())
    }
}
