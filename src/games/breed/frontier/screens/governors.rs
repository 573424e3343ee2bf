//! The standings, and the page on one governor from which they are probed, raided, wooed and written to.

use super::directory::{Card, seat_of};
use super::prose::{ordinal_suffix, place_name, start_block};
use super::{Directory, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::battle::Defenders;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{Holder, Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::layout::{Due, Prompt, Topic, has_columns, is_way_out, offer_default, say_either};
use crate::games::breed::play::globe;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Char, Key, Rank, Stop, Text, say, text};
use heapless::Vec;

const ON_A_PAGE: usize = 16;
const DOSSIER_COLUMN: u8 = 26;

const LIST_PROMPT: Prompt = Prompt {
    topic: Topic::Governors,
    in_colour: text!("~GA ~Pletter~G picks a governor to probe, raid, woo or write to. ~PEnter~G back"),
    in_words: text!("A letter picks one to probe, raid, woo or write to. Space repeats."),
    name: text!("Governors"),
};
const LONG_LIST_PROMPT: Prompt = Prompt {
    in_colour: text!("~GA ~Pletter~G picks a governor to probe, raid, woo or write to. ~PX~G more  ~PEnter~G back"),
    in_words: text!("A letter picks one to probe, raid, woo or write to. X gives more, and Space repeats."),
    ..LIST_PROMPT
};
const DOSSIER_PROMPT: Prompt = Prompt {
    topic: Topic::Governor,
    in_colour: text!("~PR~Gecon by probe  ~PW~Gar: raid their home  ~PT~Greaty  ~PL~Getter  ~PEnter~G back"),
    in_words: text!("R sends a probe, W raids their home, T is for a treaty and L for a letter."),
    name: text!("This governor"),
};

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
    fn relations(&self, card: &Card) -> Option<Text> {
        let me = &self.visit.seat;
        let day = self.visit.system.day;
        Some(if me.partners.has(card.number) {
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
            return None;
        })
    }

    #[inline(never)]
    fn list_governors(&mut self, directory: &Directory, page: &[Rank], places_before: usize) {
        for (line, card) in page.iter().filter_map(|rank| directory.card(seat_of(rank))).enumerate() {
            let is_own = card.number == self.visit.seat.number;
            let relations = self.relations(card);
            let door = &mut *self.door;
            let place = (1 + places_before + line) as u8;
            let name = if is_own && !has_columns(door) { text!("you").into() } else { directory.name(card.number) };
            say_either!(
                door,
                " ~P{}~G{3} {d-20} ",
                "{}, {}{}, {}: ",
                Char(b'A' + line as u8),
                place,
                ordinal_suffix(place),
                name
            );
            say_either!(
                door,
                "~7{-10}~L{,8}~7{9}{7}",
                "renown {b,}, outposts {c}, beacon {d}",
                card.race.name(),
                card.renown,
                self.visit.system.outposts_of(card.number),
                card.stages
            );
            if let Some(relations) = relations {
                say_either!(door, " {}", "; {}", relations);
            }
            say_either!(door, "\n", ".\n");
        }
    }

    #[inline(never)]
    pub(super) fn visit_governors(&mut self) -> Result<(), Stop> {
        let directory = &mut Directory::new(self.visit.seat.number);
        let mut page = Vec::<Rank, ON_A_PAGE>::new();
        let mut pages_before = 0;
        let mut seats = 0;
        // A listener who comes back from one governor has heard the list.
        let mut is_back = false;
        while self.begin_round() {
            if self.shows(Due::Page) || is_back && !self.door.is_speech() {
                self.title_bar();
                say!(self.door, "The governors~7\n");
                say_either!(self.door, "\n~M    # Governor             Race        Renown Outposts Beacon\n", "");
                seats = self.read_ranking(directory, &mut page, pages_before)?;
                self.list_governors(directory, &page, pages_before * ON_A_PAGE);
            }
            is_back = false;
            match self.ask_key(if seats > ON_A_PAGE { &LONG_LIST_PROMPT } else { &LIST_PROMPT })? {
                key if is_way_out(key) => break,
                Key::Char(b'X') => {
                    pages_before = if (pages_before + 1) * ON_A_PAGE < seats { pages_before + 1 } else { 0 };
                    self.due = Due::Page;
                }
                Key::Char(letter @ b'A'..) => {
                    if let Some(rank) = page.get(usize::from(letter - b'A')) {
                        self.visit_governor(seat_of(rank))?;
                        is_back = true;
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
        let other = &mut Seat::zeros();
        let mut was_known = false;
        self.due = Due::Page;
        while self.begin_round() {
            let is_whole = self.shows(Due::Page);
            if is_whole {
                self.title_bar();
            }
            self.read_seat(number, other)?;
            if is_whole {
                self.write_dossier(other);
            }
            let is_known = self.knows_of(other);
            if is_whole || is_known != was_known {
                self.write_strength(other);
            }
            was_known = is_known;
            match self.ask_key(&DOSSIER_PROMPT)? {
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
        let relations = directory.card(other.number).and_then(|card| self.relations(card)).unwrap_or(text!(""));
        let door = &mut *self.door;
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
        say_either!(
            door,
            "\n~GRenown ~P{,}   ~GBeacon ~P{}   ~GTreaties ~P{}\n\n",
            "Renown {,}. Beacon {}. Treaties {}.\n",
            other.renown(),
            other.stages,
            other.partners.count()
        );
    }

    /// Writes their wealth and their defences, as far as the caller knows them.
    #[inline(never)]
    fn write_strength(&mut self, other: &Seat) {
        let is_known = self.knows_of(other);
        let door = &mut *self.door;
        let system = &self.visit.system;
        if is_known {
            say_either!(
                door,
                "~GCredits ~P{,}  ~GOre ~P{,}  ~GCrystal ~P{,}  ~GPeople ~P{,}\n",
                "Credits {,}. Ore {,}. Crystal {,}. People {,}.\n",
                other.stock(Good::Credits),
                other.stock(Good::Ore),
                other.stock(Good::Crystal),
                other.colony.people
            );
            let at_home = other.ships(Unit::Cruiser);
            let away = other.colony.count(Unit::Cruiser) - at_home;
            say!(
                door,
                "~GCruisers ~P{}~G at home and ~P{}~G away, force ~P{}~G each",
                at_home,
                away,
                other.ship_force()
            );
            say_either!(
                door,
                "\n~GDrones ~P{}  ~GStations ~P{}  ~GShields ~P{}\n",
                ".\nDrones {}. Stations {}. Shields {}.",
                other.ships(Unit::Drone),
                other.ships(Unit::Station),
                other.ships(Unit::Shields)
            );
        } else {
            say!(door, "~IA probe would show their wealth and their defences.\n");
            say!(door, "~IYou have {}. Their observatory may see it pass.\n\n", self.visit.seat.ships(Unit::Probe));
        }
        for place in [Place::HOME].into_iter().chain(other.outposts(system)) {
            say_either!(door, "\n~P{-13}~G", "\nAt {}: ", &place_name(place));
            if is_known {
                say_either!(door, "defence ~P{,6}", "defence {,}", Defenders::of(system, other, place).force);
                if other.station == place {
                    say_either!(door, "  ~Lthe guard is here", ", with the guard");
                }
            } else if place.is_home() {
                say!(door, "defence unknown");
            } else {
                say!(door, "guns ~P{}", system.outpost(place).guns);
            }
            say_either!(door, "", ".");
        }
    }

    /// Offers a treaty, signs one, or breaks one.
    #[inline(never)]
    fn negotiate(&mut self, other: &Seat) -> Result<(), Stop> {
        let me = &self.visit.seat;
        if me.partners.has(other.number) {
            let cost = me.betrayal_cost();
            self.start_prompt();
            say!(self.door, "~JBreak the treaty, for {,} renown and a headline? ~7Y or N.", cost);
            offer_default(self.door, Char(b'N').into());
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
