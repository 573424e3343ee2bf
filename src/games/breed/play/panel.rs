//! The map with the colony's figures and goals beside it, and the same as plain text.

use super::coach::advise;
use super::headlines::write_ticker;
use super::{Game, Remark, goals, gossip, map, question, title_bar};
use crate::games::breed::frontier::screens::side_panel;
use crate::games::breed::rules::census::FULL_ROADS;
use crate::games::breed::rules::economy::UNHAPPY_RATING;
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Door, Sink, Text, say, text};

/// The side panel's column, and the rows that it has for goals.
const SIDE_COLUMN: u8 = 50;
const GOAL_ROWS: usize = 10;
/// The rows under the map. While a question waits it has the last two, and the news moves up to the first.
const SQUARE_ROW: u8 = 19;
const NEWS_ROW: u8 = 20;
const ADVICE_ROW: u8 = 21;

const KEYS: Text = text!(
    "~PH~Gouse ~PF~Good ~PP~Gower ~PR~Goad ~PM~Gine ~PC~Gommerce ~PL~Gaw ~PO~Gbserve ~PD~Gock ~PZ~Gap ~PI~G/~PJ~G silo ~PX~G clear ~PA~Guto\n\
     ~PEnter~G turn ~PU~Gntil news ~PB~Guildings ~PY~Gard ~PS~Gystem ~PT~Gurn report "
);

fn write_keys(door: &mut Door, colony: &Colony) {
    let page = if colony.is_open_ended() { text!("~PG~Govs ") } else { text!("~PG~Goals") };
    say!(door, "{}{} ~PE~Gxports ~P?~G ~PQ~Guit", KEYS, page);
}

/// Where the caller is on the map, and what their screen shows already. None of it is saved.
pub struct MapView {
    pub cursor: Square,
    /// Where the cursor was when it was last drawn.
    drawn_cursor: Square,
    /// Whether the title and the keys are on the screen.
    pub has_frame: bool,
    /// Whether the colony has been shown as it now is.
    pub has_figures: bool,
}

impl MapView {
    /// The cursor starts on a free square of the first street.
    pub fn new() -> Self {
        let cursor = Square::CENTRE.moved(1, -1);
        Self { cursor, drawn_cursor: cursor, has_frame: false, has_figures: false }
    }

    pub(super) fn show(&mut self, door: &mut Door, game: &Game, remark: Option<Remark>, turns_left: u16) {
        if door.ansi() {
            self.draw(door, game, remark, turns_left);
        } else {
            self.write(door, game.colony(), remark, turns_left);
        }
        self.has_frame = true;
        self.has_figures = true;
        self.drawn_cursor = self.cursor;
    }

    /// Shows at once that a key has been taken, before slow work. The next showing of the figures covers it.
    pub fn show_busy(&self, door: &mut Door) {
        say!(door, "{}", if door.ansi() { text!("{@57,0}~e~L»") } else { text!(".") });
        door.send();
    }

    #[inline(never)]
    fn draw(&self, door: &mut Door, game: &Game, remark: Option<Remark>, turns_left: u16) {
        let colony = game.colony();
        if self.has_frame {
            map::draw(door, colony, self.cursor, Some(self.drawn_cursor));
            map::draw(door, colony, self.cursor, Some(self.cursor));
        } else {
            title_bar(door);
            say!(door, "B R E E D   ~P{}~O, for the {}", colony.home().facts().name, colony.race().name());
        }
        if !self.has_figures {
            say!(door, "{@50,0}~e~P");
            write_date(door, colony.date);
            say!(door, "~O   turns today ~P{-4}", turns_left);
        }
        // The caller has an answer before the slow part begins.
        door.send();
        let census = colony.census();
        if !self.has_figures {
            map::draw(door, colony, self.cursor, None);
            door.send();
            door.at(SIDE_COLUMN, 1);
            draw_figures(door, colony, &census);
            match &game.frontier {
                Some(visit) => side_panel::write(door, visit),
                None => goals::write_panel(door, colony, &census, GOAL_ROWS),
            }
            draw_ticker(door, colony, if colony.question().is_some() { SQUARE_ROW } else { NEWS_ROW });
        }
        if !self.has_frame {
            say!(door, "~7{@0,22}");
            write_keys(door, colony);
        }
        if let Some(question) = colony.question() {
            door.at(0, NEWS_ROW);
            question::write(door, colony, question);
        } else {
            door.at(0, SQUARE_ROW);
            say!(door, "~7~2");
            describe(door, colony, self.cursor);
        }
        if remark.is_some() || colony.question().is_none() {
            door.at(0, ADVICE_ROW);
            say!(door, "~7~2");
            match remark {
                Some(remark) => remark.write(door, colony),
                None => advise(door, colony, &census),
            }
        }
        map::point_at(door, self.cursor);
    }

    #[inline(never)]
    fn write(&self, door: &mut Door, colony: &Colony, remark: Option<Remark>, turns_left: u16) {
        if !self.has_frame {
            say!(door, "~1{}, for the {}. ", colony.home().facts().name, colony.race().name());
            say!(door, "Move with 2 4 6 8; V shows the map.\n");
            write_keys(door, colony);
            map::write(door, colony, self.cursor);
            goals::write_standing(door, colony);
        }
        if !self.has_figures {
            let census = colony.census();
            door.put(b'\n');
            write_date(door, colony.date);
            say!(door, ", turns today {}. ", turns_left);
            say!(door, "Credits {,}  People {,}  Food {,}\n", colony.credits, colony.people, colony.food);
            say!(door, "Ore {,}  Spare energy {}  ", colony.ore, census.spare_energy());
            say!(door, "Spare workers {}  ", census.spare_workers());
            say!(door, "Traffic {}  Rating {}\n", census.traffic, colony.rating);
            match colony.question() {
                Some(question) => question::write(door, colony, question),
                None => advise(door, colony, &census),
            }
            door.put(b'\n');
        }
        if let Some(remark) = remark {
            door.put(b'\n');
            remark.write(door, colony);
            door.put(b'\n');
        }
        let mut prompt = heapless::Vec::<u8, 80>::new();
        say!(&mut prompt, "Row {} column {}: ", 1 + self.cursor.row(), 1 + self.cursor.column());
        describe(&mut prompt, colony, self.cursor);
        say!(&mut prompt, "> ");
        door.retype_line(&prompt);
    }
}

/// Says what is on a square.
#[inline(never)]
fn describe(out: &mut dyn Sink, colony: &Colony, square: Square) {
    let ground = colony.land().ground(square);
    let is_served = colony.map.is_served(square);
    match colony.map.unit_on(square) {
        None if is_served && ground != Ground::Rough => say!(out, "{}, beside a road", map::ground_name(ground)),
        None => say!(out, "{}", map::ground_name(ground)),
        Some(unit) if is_served || matches!(unit, Unit::Road | Unit::Alien) => say!(out, "{}", unit.facts().name),
        Some(building) => say!(out, "{}, with no road", building.facts().name),
    }
}

#[inline(never)]
fn draw_stock(out: &mut dyn Sink, name: Text, amount: i32, change: i32) {
    say!(out, "~7~2~G{-7}~P{,13}", name, amount);
    if change != 0 {
        say!(out, " {}{,}", if change < 0 { text!("~J") } else { text!("~K+") }, change);
    }
    out.put(b'\n');
}

#[inline(never)]
fn draw_figures(out: &mut dyn Sink, colony: &Colony, census: &Census) {
    draw_stock(out, text!("Credits"), colony.credits, colony.ledger.total(Figure::Credits));
    draw_stock(out, text!("People"), colony.people, colony.ledger.total(Figure::People));
    draw_stock(out, text!("Food"), colony.food, colony.ledger.total(Figure::Food));
    draw_stock(out, text!("Ore"), colony.ore, colony.ledger.total(Figure::Ore));
    let red_if = |is_bad: bool| if is_bad { text!("~J") } else { text!("~P") };
    let energy = census.spare_energy();
    let workers = census.spare_workers();
    let exports = if colony.is_exporting() { text!("on") } else { text!("off") };
    say!(out, "~GSpare energy  {}{6}\n", red_if(energy < 0), energy);
    say!(out, "~GSpare workers {}{6}\n", red_if(workers < 0), workers);
    say!(out, "~GHomes  ~P{6}  ", census.homes);
    say!(out, "~GTraffic {}{6}\n", red_if(census.traffic > FULL_ROADS), census.traffic);
    say!(out, "~GRating {}{6}  ~GExports ~7{6}\n", red_if(colony.rating < UNHAPPY_RATING), colony.rating, exports);
}

/// The last turn's stories. Gossip is for a turn that had none, with no alien about.
#[inline(never)]
fn draw_ticker(door: &mut Door, colony: &Colony, row: u8) {
    door.at(0, row);
    say!(door, "~7~2");
    if !write_ticker(door, colony) && colony.count(Unit::Alien) == 0 && colony.question().is_none() {
        gossip::write(door, colony);
    }
}
