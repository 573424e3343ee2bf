//! The chart of the outposts: the planets on one page, and each ring of moons on another.

use super::prose::{count_of, list_goods, place_name, start_block};
use super::{Directory, Remark, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::battle::Defenders;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{RENOWN_PER_STAR, Seat};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::layout::{Due, Prompt, Topic, end_line, has_columns, is_way_out, say_either};
use crate::games::breed::play::{direction, draw_planet};
use crate::games::breed::rules::planets::PLANETS;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Char, Key, Stop, Text, say, text};

const LIST_COLUMN: u8 = 49;
const FLEET_ROW: u8 = 21;
const RING_COLUMN: u8 = 14;
const PAGE: u8 = PLANETS as u8;

const PROMPT: Prompt = Prompt {
    topic: Topic::Outposts,
    in_colour: text!(
        "~PA~G-~PP~G pick  ~PS~Gettle  ~PW~Gar  ~PR~Gecon  ~PT~Gurrets  ~PV~Gigil  ~PX~G moons  ~PEnter~G back"
    ),
    in_words: text!(
        "A to P picks one, and Space lists them. S sends settlers, W cruisers and R a probe. T digs in guns, V posts \
         your guard, and X turns to the moons."
    ),
    name: text!("Outposts"),
};

/// The sign of what an outpost yields. It shows one for each star.
fn signs(good: Good) -> Text {
    match good {
        Good::Credits => text!("~K$"),
        Good::Ore => text!("~L*"),
        Good::Food => text!("~Cτ"),
        Good::Crystal => text!("~OΦ"),
    }
}

fn letter(place: Place) -> Char {
    Char(b'A' + place.index() % PAGE)
}

impl Screens<'_, '_> {
    /// The outposts that are on the same page as `chosen`.
    fn page_of(&self, chosen: Place) -> impl Iterator<Item = Place> + use<> {
        self.visit.system.places().filter(move |place| place.ring() == chosen.ring())
    }

    #[inline(never)]
    fn look_up_owners(&mut self, directory: &mut Directory, chosen: Place) -> Result<(), Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        directory.clear();
        self.page_of(chosen).try_for_each(|place| directory.look_up(archive, self.visit.system.outpost(place).owner))
    }

    /// Says beside the title which page this is, if there are others.
    fn write_ring(&mut self, ring: u8) {
        let moons = self.visit.system.charted() - PAGE;
        if moons != 0 {
            start_block(self.door, RING_COLUMN, 0);
            match ring {
                0 => say!(self.door, "~e~OThe planets. ~PX~O shows {} moons.~7", moons),
                _ => say!(self.door, "~e~OThe moons of ring {}~7", ring),
            }
        }
    }

    #[inline(never)]
    fn draw_outposts(&mut self, chosen: Place) {
        for place in self.page_of(chosen) {
            let owner = self.visit.system.outpost(place).owner;
            let ink = match owner {
                _ if owner.is_nobody() => text!("~7"),
                _ if owner == self.visit.seat.number => text!("~K"),
                _ if owner.is_computer() => text!("~N"),
                _ => text!("~P"),
            };
            draw_planet(self.door, place.planet());
            say!(self.door, "~7{}{}", if place == chosen { text!("~f~P") } else { ink }, letter(place));
            if !owner.is_nobody() {
                say!(self.door, "~7{}■", ink);
            }
        }
    }

    #[inline(never)]
    fn list_outposts(&mut self, directory: &Directory, chosen: Place) {
        start_block(self.door, LIST_COLUMN, 1);
        say!(self.door, "~7~M  Outpost  Pay Owner      Guns");
        for place in self.page_of(chosen) {
            let door = &mut *self.door;
            let system = &self.visit.system;
            let outpost = system.outpost(place);
            let background = if place == chosen { text!("~f") } else { text!("") };
            say!(door, "\n~7{}~P{} ~H{-8}~7 ", background, letter(place), place.planet().facts().name);
            for star in 1..=3 {
                say!(door, "{}", if star <= system.stars(place) { signs(system.product(place)) } else { text!(" ") });
            }
            match outpost.guns {
                _ if !outpost.owner.is_nobody() => say!(door, " {-12}", directory.short_name(outpost.owner, 12)),
                0 => say!(door, " ~Gfree        "),
                _ => say!(door, " ~Inatives     "),
            }
            say!(door, "~7{3}", outpost.guns);
        }
        say!(self.door, "\n~7~2~K$~7cash ~L*~7ore ~Cτ~7food ~OΦ~7crystal");
    }

    /// The same list in sentences.
    #[inline(never)]
    fn tell_outposts(&mut self, directory: &Directory, chosen: Place) {
        end_line(self.door);
        for place in self.page_of(chosen) {
            let door = &mut *self.door;
            let system = &self.visit.system;
            let outpost = system.outpost(place);
            say!(door, "{}, {}: {}; ", letter(place), &place_name(place), &list_goods(&system.yield_of(place)));
            match outpost.guns {
                _ if outpost.owner == self.visit.seat.number => say!(door, "yours"),
                _ if !outpost.owner.is_nobody() => say!(door, "{}", directory.name(outpost.owner)),
                0 => say!(door, "free"),
                _ => say!(door, "natives"),
            }
            if outpost.guns != 0 {
                say!(door, ", {}", &count_of(outpost.guns, text!("gun")));
            }
            say!(door, ".\n");
        }
    }

    /// Writes two lines on an outpost.
    #[inline(never)]
    fn describe_outpost(&mut self, directory: &Directory, owner: &Seat, place: Place) {
        let is_known = self.knows_of(owner);
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        let renown = system.week_on(system.day + 1) * RENOWN_PER_STAR * i32::from(system.stars(place));
        say!(
            door,
            "{@0,19}~7~2 ~P{}~7 pays {} and {} renown",
            &place_name(place),
            &list_goods(&system.yield_of(place)),
            renown
        );
        say!(door, " at each dawn.\n~2 ");
        let defence = Defenders::of(system, owner, place).force;
        if owner.number == me.number {
            say!(door, "Yours, with a defence of ~P{,}~7. ~PT~7 digs in drones; ~PV~7 ", defence);
            say!(
                door,
                "{}",
                if me.station == place { text!("sends your guard home.") } else { text!("posts your guard here.") }
            );
        } else {
            if !owner.is_vacant() {
                say!(door, "Held by {}. ", directory.name(owner.number));
            }
            match defence {
                0 => say!(door, "Nobody is there: ~PS~7 sends a shuttle of settlers. "),
                _ if is_known => say!(door, "Defence ~P{,}~7: ~PW~7 sends cruisers. ", defence),
                _ => say!(door, "Defence unknown: ~PR~7 sends a probe. "),
            }
            say!(door, "Days away: {}.", me.days_to(owner, place));
        }
        say!(door, "\n");
    }

    #[inline(never)]
    fn write_fleet(&mut self) {
        let me = &self.visit.seat;
        say_either!(
            self.door,
            "~2 ~GAt home: cruisers ~P{}~G (force {,})  shuttles ~P{}~G  drones ~P{}~G  probes ~P{}",
            "At home: cruisers {} with force {,}, shuttles {}, drones {}, probes {}.",
            me.ships(Unit::Cruiser),
            me.colony.fleet_force(),
            me.ships(Unit::Shuttle),
            me.ships(Unit::Drone),
            me.ships(Unit::Probe)
        );
    }

    #[inline(never)]
    pub(super) fn visit_outposts(&mut self) -> Result<(), Stop> {
        let directory = &mut Directory::new(self.visit.seat.number);
        let owner = &mut Seat::zeros();
        let mut chosen = Place::outpost(self.visit.seat.colony.home().index());
        let mut was_known = false;
        let mut is_picked = false;
        // Only a chart shows which outpost is chosen before the caller has picked one.
        let mut knows_choice = false;
        while self.begin_round() {
            if self.due.includes_title(self.door) {
                self.door.heading(b"CHART.ANS", text!("The outposts"));
                self.write_ring(chosen.ring());
            }
            if self.due >= Due::Page {
                self.look_up_owners(directory, chosen)?;
            }
            if self.door.ansi() {
                self.draw_outposts(chosen);
            }
            if self.due.includes_list(self.door) {
                if has_columns(self.door) {
                    self.list_outposts(directory, chosen);
                } else {
                    self.tell_outposts(directory, chosen);
                }
            }
            self.read_seat(self.visit.system.outpost(chosen).owner, owner)?;
            let is_known = self.knows_of(owner);
            let is_probed = is_known && !was_known && self.due == Due::Changes;
            was_known = is_known;
            if self.door.ansi() || is_picked || is_probed {
                self.describe_outpost(directory, owner, chosen);
                knows_choice = true;
            }
            if self.shows(Due::Page) {
                self.door.at(0, FLEET_ROW);
                self.write_fleet();
            }
            let key = self.ask_key(&PROMPT)?;
            is_picked = false;
            if is_way_out(key) {
                break;
            }
            let charted = self.visit.system.charted();
            let first = chosen.ring() * PAGE;
            let index = match (key, direction(key)) {
                (Key::Char(letter @ b'A'..=b'P'), _) => first + (letter - b'A'),
                (Key::Char(b'X'), _) if first + PAGE < charted => first + PAGE,
                (Key::Char(b'X'), _) if charted > PAGE => 0,
                (_, Some((across, down))) => chosen.index().wrapping_add_signed((across + down).signum()),
                (Key::Char(b'R' | b'S' | b'T' | b'V' | b'W'), _) if !knows_choice => {
                    self.remark = Some(Remark::Done(text!("Pick an outpost first, with A to P.")));
                    continue;
                }
                _ => {
                    self.order_at(key, owner, chosen)?;
                    continue;
                }
            };
            if index < charted {
                let place = Place::outpost(index);
                if place.ring() != chosen.ring() {
                    self.due = Due::Page;
                }
                chosen = place;
                is_picked = key != Key::Char(b'X');
                knows_choice = false;
            }
        }
        Ok(())
    }

    /// Obeys a key that does something about the outpost `place`, which belongs to `owner`.
    #[inline(never)]
    fn order_at(&mut self, key: Key, owner: &Seat, place: Place) -> Result<(), Stop> {
        let me = &self.visit.seat;
        let (action, done) = match key {
            Key::Char(b'W') => return self.plan_attack(owner, place),
            Key::Char(b'R') => return self.probe(owner),
            Key::Char(b'S') => (Action::Settle(place), text!("The settlers are on their way.")),
            Key::Char(b'V') if me.station == place => {
                (Action::Guard(Place::HOME), text!("Your cruisers guard your home."))
            }
            Key::Char(b'V') => {
                (Action::Guard(place), text!("Your cruisers guard it. A third of them can reach any other fight."))
            }
            Key::Char(b'T') => {
                let drones = me.ships(Unit::Drone);
                let mut guns = 1;
                if drones != 0 && owner.number == me.number {
                    self.start_prompt();
                    say!(self.door, "Dig in how many of your {} laser drones, for good?", drones);
                    guns = self.ask_number(1)?.min(drones);
                }
                if guns == 0 {
                    return Ok(());
                }
                (Action::Fortify(place, guns as u8), text!("The guns are dug in."))
            }
            Key::Char(b'X') => {
                self.remark = Some(Remark::Done(text!("~7Moons are charted as more callers join.")));
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.act(action, owner.number, done).map(drop)
    }
}
