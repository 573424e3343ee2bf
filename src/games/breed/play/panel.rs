//! The map with the colony's figures and goals beside it, and the same as plain text.

use super::coach::advise;
use super::messages::{headline, remark};
use super::{Remark, Sitting, goals, gossip, map, title_bar};
use crate::games::breed::rules::goals::DATE;
use crate::games::breed::rules::ledger::Account;
use crate::games::breed::rules::planets::{Ground, Land, SQUARES, WIDTH, planet, race};
use crate::games::breed::rules::units::{ALIEN, ROAD, unit};
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Door, Sink, Text, say, text};

/// The side panel's column, and the rows that it has for goals.
const SIDE: u8 = 50;
const GOAL_ROWS: usize = 10;

const KEYS: Text = text!(
    "~PH~Gouse ~PF~Good ~PP~Gower ~PR~Goad ~PM~Gine ~PC~Gommerce ~PL~Gaw ~PO~Gbserve ~PD~Gock ~PZ~Gap ~PI~G/~PJ~G silos ~PX~G clear\n\
     ~PEnter~G next turn ~PB~Guildings ~PY~Gard ~PS~Gystem ~PT~Gurn report ~PG~Goals ~PE~Gxports ~P?~G ~PQ~Guit"
);

/// What belongs to this sitting and not to the saved game.
pub struct Seat {
    pub cursor: usize,
    /// Where the cursor is on the screen.
    pub drawn_cursor: usize,
    /// The keys are on the screen.
    pub laid: bool,
    /// The colony has been shown as it now is.
    pub told: bool,
}

pub fn show(sitting: &mut Sitting, seat: &mut Seat) {
    let (turns, said) = (sitting.turns_left(), sitting.remark);
    let (door, colony) = (&mut *sitting.door, &sitting.membership.me.data.game.colony);
    if door.ansi() {
        panel(door, colony, seat, said, turns)
    } else {
        plain(door, colony, seat, said, turns)
    }
    (seat.laid, seat.told, seat.drawn_cursor) = (true, true, seat.cursor);
}

/// Says what is on a square.
#[inline(never)]
fn describe(out: &mut dyn Sink, colony: &Colony, square: usize) {
    let (ground, is_served) = (Land::of(colony.home).ground(square), colony.is_served(square));
    match colony.map.get(square).copied().unwrap_or(0) {
        0 if is_served && ground != Ground::Rough => say!(out, "{}, beside a road", map::ground_name(ground)),
        0 => say!(out, "{}", map::ground_name(ground)),
        number if number == ROAD || number == ALIEN || is_served => say!(out, "{}", unit(number).name),
        number => say!(out, "{}, with no road", unit(number).name),
    }
}

#[inline(never)]
fn stock(out: &mut dyn Sink, name: Text, amount: i32, change: i32) {
    say!(out, "~7~2~G{-7}~P{,13}", name, amount);
    if change != 0 {
        say!(out, " {}{,}", if change < 0 { text!("~J") } else { text!("~K+") }, change);
    }
    out.put(b'\n');
}

#[inline(never)]
fn figures(out: &mut dyn Sink, colony: &Colony, census: &Census) {
    stock(out, text!("Credits"), colony.credits, colony.ledger.total(Account::Credits));
    stock(out, text!("People"), colony.people, colony.ledger.total(Account::People));
    stock(out, text!("Food"), colony.food, colony.ledger.total(Account::Food));
    stock(out, text!("Ore"), colony.ore, colony.ledger.total(Account::Ore));
    let alarm = |is_bad: bool| if is_bad { text!("~J") } else { text!("~P") };
    let (energy, hands) = (census.generated - census.wanted, census.hands - census.jobs);
    say!(out, "~GEnergy {}{6}  ~GHomes   ~P{6}\n", alarm(energy < 0), energy, census.homes);
    say!(
        out,
        "~GWorkers{}{6}  ~GTraffic {}{6}\n",
        alarm(hands < 0),
        hands,
        alarm(census.traffic > 100),
        census.traffic
    );
    let exports = if colony.exporting == 0 { text!("off") } else { text!("on") };
    say!(out, "~GRating {}{6}  ~GExports ~7{6}\n", alarm(colony.rating < 25), colony.rating, exports);
}

/// As much of the news as fits on a line. The turn report has it all.
#[inline(never)]
fn ticker(door: &mut Door, colony: &Colony) {
    say!(door, "{@0,20}~7~2");
    for &news in &colony.ledger.news {
        let mut line = heapless::Vec::<u8, 80>::new();
        headline(&mut line, news);
        if usize::from(door.cursor().0) + line.len() < 79 && !line.is_empty() {
            headline(door, news);
            door.put(b' ');
        }
    }
    if door.cursor().0 == 0 {
        gossip::write(door, colony);
    }
}

#[inline(never)]
fn panel(door: &mut Door, colony: &Colony, seat: &Seat, said: Remark, turns: u16) {
    if seat.laid {
        [seat.drawn_cursor, seat.cursor]
            .iter()
            .for_each(|&square| map::draw(door, colony, square..square + 1, seat.cursor));
    } else {
        title_bar(door);
        say!(door, "B R E E D   ~P{}~O, for the {}", planet(colony.home).name, race(colony.race).0);
    }
    if !seat.told {
        say!(door, "{@50,0}~e~P");
        DATE.write_value(door, colony.date);
        say!(door, "~O   turns today ~P{-4}", turns);
    }
    door.send();
    let census = colony.census();
    if !seat.told {
        map::draw(door, colony, 0..SQUARES, seat.cursor);
        door.send();
        door.at(SIDE, 1);
        figures(door, colony, &census);
        door.put(b'\n');
        goals::write_panel(door, colony, &census, GOAL_ROWS);
        ticker(door, colony);
    }
    if !seat.laid {
        say!(door, "~7{@0,22}{}", KEYS);
    }
    say!(door, "{@0,19}~7~2");
    describe(door, colony, seat.cursor);
    say!(door, "{@0,21}~7~2");
    if !remark(door, said, colony) {
        advise(door, colony, &census);
    }
    door.at((seat.cursor % WIDTH) as u8 * 3 + 1, 2 + (seat.cursor / WIDTH) as u8 * 2);
}

#[inline(never)]
fn plain(door: &mut Door, colony: &Colony, seat: &Seat, said: Remark, turns: u16) {
    if !seat.laid {
        say!(
            door,
            "~1{}, for the {}. Move with 2 4 6 8; V shows the map.\n{}",
            planet(colony.home).name,
            race(colony.race).0,
            KEYS
        );
        map::write(door, colony, seat.cursor);
        goals::write_standing(door, colony);
    }
    if !seat.told {
        let census = colony.census();
        door.put(b'\n');
        DATE.write_value(door, colony.date);
        say!(
            door,
            ", turns today {}. Credits {,}  People {,}  Food {,}",
            turns,
            colony.credits,
            colony.people,
            colony.food
        );
        say!(
            door,
            "\nOre {,}  Energy {}  Traffic {}  Rating {}\n",
            colony.ore,
            census.generated - census.wanted,
            census.traffic,
            colony.rating
        );
        advise(door, colony, &census);
        door.put(b'\n');
    }
    if said != Remark::None {
        door.put(b'\n');
        remark(door, said, colony);
        door.put(b'\n');
    }
    let mut prompt = heapless::Vec::<u8, 80>::new();
    say!(&mut prompt, "Row {} column {}: ", 1 + (seat.cursor / WIDTH) as u8, 1 + (seat.cursor % WIDTH) as u8);
    describe(&mut prompt, colony, seat.cursor);
    say!(&mut prompt, "> ");
    door.retype_line(&prompt);
}
