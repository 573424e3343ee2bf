//! The standings, and the page on one governor from which they are probed, raided, wooed and written to.

use super::directory::{Card, seat_of};
use super::prose::{place_name, start_block};
use super::{Directory, Screens, is_way_out};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::battle::Defenders;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{Holder, Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::play::globe;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Char, Key, Rank, Stop, Text, say, text};
use heapless::Vec;

const ON_A_PAGE: usize = 16;
const DOSSIER_COLUMN: u8 = 26;

fn character_of(race: Race) -> Text {
    match race {
        Race::Federation => text!("Would sooner sell to you than shoot at you."),
        Race::Tsepan => text!("Raids the leader, and signs only with the armed."),
        Race::Seraunde => text!("Builds a tall beacon behind a thin fleet."),
        Race::Mutants => text!("Has a large family, and wants a planet for each."),
    }
}

impl Screens<'_, '_> {
    /// How the caller stands with a seat, in a few words.
    #[inline(never)]
    fn relations(&self, card: &Card) -> Text {
        let me = &self.visit.seat;
        let day = self.visit.system.day;
        if me.partners.has(card.number) {
            text!("~Ktreaty")
        } else if card.wooed == me.number {
            text!("~Loffers a treaty")
        } else if me.is_wooing(card.number) {
            text!("~Ohas your envoy")
        } else if day + 1 < card.sheltered_until {
            text!("~Gsheltered")
        } else if day + 1 < card.covered_until && card.holder == Holder::Caller {
            text!("~Gjust raided")
        } else if card.number == me.grudge {
            text!("~Jwronged you")
        } else {
            text!("")
        }
    }

    #[inline(never)]
    pub(super) fn visit_governors(&mut self) -> Result<(), Stop> {
        let directory = &mut Directory::new(self.visit.seat.number);
        let mut page = Vec::<Rank, ON_A_PAGE>::new();
        let mut pages_before = 0;
        while !self.is_overtaken() {
            self.title_bar();
            say!(self.door, "The governors~7\n\n");
            say!(self.door, "~M    # Governor             Race        Renown Outposts Beacon\n");
            let seats = self.read_ranking(directory, &mut page, pages_before)?;
            for (line, card) in page.iter().filter_map(|rank| directory.card(seat_of(rank))).enumerate() {
                let relations = self.relations(card);
                let door = &mut *self.door;
                let outposts = self.visit.system.outposts_of(card.number);
                say!(door, " ~P{}~G{3} ", Char(b'A' + line as u8), 1 + pages_before * ON_A_PAGE + line);
                say!(door, "{-20} ~7{-10}~L{,8}", directory.name(card.number), card.race.name(), card.renown);
                say!(door, "~7{9}{7} {}\n", outposts, card.stages, relations);
            }
            let keys = match seats > ON_A_PAGE {
                true => {
                    text!("~GA ~Pletter~G picks a governor to probe, raid, woo or write to. ~PX~G more  ~PEnter~G back")
                }
                false => text!("~GA ~Pletter~G picks a governor to probe, raid, woo or write to. ~PEnter~G back"),
            };
            match self.ask_key(keys)? {
                key if is_way_out(key) => break,
                Key::Char(b'X') if (pages_before + 1) * ON_A_PAGE < seats => pages_before += 1,
                Key::Char(b'X') => pages_before = 0,
                Key::Char(letter @ b'A'..) => {
                    if let Some(rank) = page.get(usize::from(letter - b'A')) {
                        self.visit_governor(seat_of(rank))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads a page of the ranking, and says how many seats there are in all.
    #[inline(never)]
    fn read_ranking(
        &mut self,
        directory: &mut Directory,
        page: &mut Vec<Rank, ON_A_PAGE>,
        pages_before: usize,
    ) -> Result<usize, Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        directory.clear();
        page.clear();
        for _ in 0..pages_before {
            archive.store.turn_page(self.visit.system.era, page, None)?;
        }
        Ok(directory.turn_page(archive, page, None)?.players.into())
    }

    #[inline(never)]
    fn visit_governor(&mut self, number: SeatNumber) -> Result<(), Stop> {
        const KEYS: Text =
            text!("~PR~Gecon by probe  ~PW~Gar: raid their home  ~PT~Greaty  ~PL~Getter  ~PEnter~G back");
        let other = &mut Seat::zeros();
        while !self.is_overtaken() {
            self.title_bar();
            self.read_seat(number, other)?;
            self.write_dossier(other);
            match self.ask_key(KEYS)? {
                key if is_way_out(key) => break,
                Key::Char(b'R') => self.probe(other)?,
                Key::Char(b'W') => self.plan_attack(other, Place::HOME)?,
                Key::Char(b'T') => self.negotiate(other)?,
                Key::Char(b'L') if number != self.visit.seat.number => {
                    self.write_letter(number)?;
                    self.show_dispatches()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn write_dossier(&mut self, other: &Seat) {
        let directory = &mut Directory::new(self.visit.seat.number);
        directory.add(other);
        let relations = directory.card(other.number).map_or(text!(""), |card| self.relations(card));
        let is_known = self.knows_of(other);
        let door = &mut *self.door;
        let system = &self.visit.system;
        let colony = &other.colony;
        say!(door, "{}~7", &other.name);
        if door.ansi() {
            globe::draw(door, colony.home(), 2, 2);
        }
        start_block(door, DOSSIER_COLUMN, 2);
        say!(
            door,
            "~7Leads the ~O{}~7 on ~O{}~7.  {}~7\n",
            colony.race().name(),
            colony.home().facts().name,
            relations
        );
        match other.number.computer_race() {
            Some(race) => say!(door, "{}\n", character_of(race)),
            None => say!(door, "Landed on day {}, and last called on day {}.\n", other.founded, other.last_call),
        }
        say!(
            door,
            "\n~GRenown ~P{,}   ~GBeacon ~P{}   ~GTreaties ~P{}\n\n",
            other.renown(),
            other.stages,
            other.partners.count()
        );
        if is_known {
            say!(door, "~GCredits ~P{,}  ~GOre ~P{,}  ", other.stock(Good::Credits), other.stock(Good::Ore));
            say!(door, "~GCrystal ~P{,}  ~GPeople ~P{,}\n", other.stock(Good::Crystal), colony.people);
            say!(door, "~GCruisers ~P{}~G at home and ", other.ships(Unit::Cruiser));
            say!(door, "~P{}~G away, ", colony.count(Unit::Cruiser) - other.ships(Unit::Cruiser));
            say!(door, "force ~P{}~G each\n~GDrones ~P{}  ", other.ship_force(), other.ships(Unit::Drone));
            say!(door, "~GStations ~P{}  ~GShields ~P{}\n", other.ships(Unit::Station), other.ships(Unit::Shields));
        } else {
            say!(door, "~IA probe would show their wealth and their defences.\n");
            say!(door, "~IYou have {}. Their observatory may see it pass.\n\n", self.visit.seat.ships(Unit::Probe));
        }
        for place in [Place::HOME].into_iter().chain(other.outposts(system)) {
            say!(door, "\n~P{-13}~G", &place_name(place));
            if is_known {
                say!(door, "defence ~P{,6}", Defenders::of(system, other, place).force);
                say!(door, "{}", if other.station == place { text!("  ~Lthe guard is here") } else { text!("") });
            } else if place.is_home() {
                say!(door, "defence unknown");
            } else {
                say!(door, "guns ~P{}", system.outpost(place).guns);
            }
        }
    }

    /// Offers a treaty, signs one, or breaks one.
    #[inline(never)]
    fn negotiate(&mut self, other: &Seat) -> Result<(), Stop> {
        let me = &self.visit.seat;
        if me.partners.has(other.number) {
            let cost = me.betrayal_cost();
            self.start_prompt();
            say!(self.door, "~JBreak the treaty, for {,} renown and a headline? ~7Y or ~I[~PN~I]~7 ", cost);
            if self.door.command()? == Key::Char(b'Y') {
                self.act(Action::BreakTreaty, other.number, text!("The treaty is torn up."))?;
            }
            return Ok(());
        }
        let done = match other.number {
            _ if other.is_wooing(me.number) => text!("The treaty is signed."),
            number if number.is_computer() => text!(""),
            _ => text!("Your envoy will wait three days for their answer."),
        };
        self.act(Action::Woo, other.number, done)?;
        self.show_dispatches()
    }
}
