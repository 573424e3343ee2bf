//! The command room, from which all else is reached.

use super::directory::seat_of;
use super::prose::{ordinal_suffix, place_name, start_block};
use super::sky::Sky;
use super::{Directory, Page, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{STAGES, STAGES_A_DAY, SeatNumber, Source};
use crate::games::breed::frontier::rules::system::{MOST_OUTPOSTS, MOST_SEATS};
use crate::games::breed::layout::{Directions, Due, has_columns, say_either};
use crate::games::breed::play::globe;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Rank, Stop, Text, repeat, say, text};
use heapless::Vec;

const FIGURES_COLUMN: u8 = 25;
const MENU_COLUMN: u8 = 54;
const SKY_ROW: u8 = 14;
const HORIZONTAL_LINE: u8 = 0xC4;

/// Where there are no columns, these have the whole room told.
const KEYS_TO_REPEAT: [u8; 2] = *b" ?";

const MENU: [(u8, Page); 10] = [
    (b'C', Page::Colony),
    (b'O', Page::Outposts),
    (b'G', Page::Governors),
    (b'M', Page::Market),
    (b'B', Page::Beacon),
    (b'P', Page::Paper),
    (b'H', Page::Honours),
    (b'I', Page::Instructions),
    (b'Q', Page::Menu),
    // It is last, since only a board in a league has it.
    (b'S', Page::Stars),
];

pub fn source_name(source: Source) -> Text {
    match source {
        Source::Colony => text!("Colony"),
        Source::Beacon => text!("Beacon"),
        Source::Outposts => text!("Outposts"),
        Source::Trade => text!("Trade"),
        Source::War => text!("War"),
    }
}

/// How things stand for the caller.
pub(super) struct Situation {
    pub place: u8,
    pub seats: u8,
    /// Whoever is just ahead, or if nobody is, just behind.
    pub rival: SeatNumber,
    pub sky: Sky,
}

/// What a listener has been told during this call, and is not told again unless they ask.
#[derive(Default)]
pub struct Heard {
    pub directions: Directions,
    /// The command room's. There is none until they have been there.
    advice: Option<Advice>,
}

impl Screens<'_, '_> {
    pub(super) fn read_situation(&mut self, directory: &mut Directory) -> Result<Situation, Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        let me = &self.visit.seat;
        let mut ranking = Vec::<Rank, { MOST_SEATS as usize }>::new();
        archive.store.turn_page(self.visit.system.era, &mut ranking, None)?;
        let ahead = ranking.iter().take_while(|rank| seat_of(rank) != me.number).count();
        let rival = ranking.get(if ahead == 0 { 1 } else { ahead - 1 }).map_or(SeatNumber::NOBODY, seat_of);
        directory.look_up(archive, rival)?;
        let sky = Sky::read(archive, me.number, directory)?;
        self.visit.threats = sky.threats;
        Ok(Situation { place: 1 + ahead as u8, seats: ranking.len() as u8, rival, sky })
    }

    /// Shows how things stand, and gives the page that the caller wants.
    #[inline(never)]
    pub(super) fn command(&mut self) -> Result<Page, Stop> {
        let mut keys: Vec<u8, { MENU.len() + KEYS_TO_REPEAT.len() }> = MENU.iter().map(|&(key, _)| key).collect();
        if !self.visit.is_in_league {
            keys.pop();
        }
        if !has_columns(self.door) {
            keys.extend(KEYS_TO_REPEAT);
        }
        self.due = Due::Page;
        loop {
            if has_columns(self.door) {
                self.draw_room()?
            } else {
                self.tell_room()?
            }
            let default = if self.visit.seat.turns != 0 { b'C' } else { b'Q' };
            let key = self.door.choose_from(&keys, default)?;
            if let Some((_, page)) = MENU.into_iter().find(|&(its_key, _)| its_key == key) {
                return Ok(page);
            }
            self.due = Due::Everything;
        }
    }

    #[inline(never)]
    fn draw_room(&mut self) -> Result<(), Stop> {
        self.title_bar();
        let colony = &self.visit.seat.colony;
        say!(self.door, "THE FRONTIER   ~P{}~O, for the {}~7", colony.home().facts().name, colony.race().name());
        if self.door.ansi() {
            globe::draw(self.door, colony.home(), 2, 2);
        }
        let directory = &mut Directory::new(self.visit.seat.number);
        let situation = &self.read_situation(directory)?;
        self.write_figures(situation);
        self.write_menu();
        start_block(self.door, 0, SKY_ROW);
        say!(self.door, "~E──~M In the sky ~E");
        repeat(self.door, HORIZONTAL_LINE, 65);
        say!(self.door, "\n");
        self.write_sky(&situation.sky, directory);
        let advice = self.advice().words();
        say!(self.door, "{@0,21} {}", advice);
        Ok(())
    }

    /// The briefing has given the figures, so they come only if they are asked for, and the sky if a fleet is new in it.
    #[inline(never)]
    fn tell_room(&mut self) -> Result<(), Stop> {
        let is_whole = self.due == Due::Everything;
        let is_first = self.heard.advice.is_none();
        let threats_before = self.visit.threats;
        let directory = &mut Directory::new(self.visit.seat.number);
        let situation = &self.read_situation(directory)?;
        say!(self.door, "~1Command room.");
        say!(self.door, "{}\n", if is_first { text!(" Space tells how you stand.") } else { text!("") });
        if is_whole || situation.sky.threats > threats_before {
            self.write_sky(&situation.sky, directory);
        }
        if is_whole {
            self.write_figures(situation);
        }
        let is_listed = is_whole || is_first || !self.door.is_speech();
        if is_listed {
            self.write_menu();
        }
        let advice = self.advice();
        if self.heard.advice.replace(advice) != Some(advice) || is_listed {
            say!(self.door, "{}", advice.words());
        }
        Ok(())
    }

    #[inline(never)]
    fn write_figures(&mut self, situation: &Situation) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        start_block(door, FIGURES_COLUMN, 2);
        let &Situation { place, seats, .. } = situation;
        say_either!(
            door,
            "~P{}{}~7 of {-2}   ~MRenown  At dawn\n",
            "You are {}{} of {}. Your renown:\n",
            place,
            ordinal_suffix(place),
            seats
        );
        for source in Source::ALL {
            say_either!(door, "~G{-9}~P{,9}", "{} {,}", source_name(source), me.renown_from(source));
            match system.week_on(system.day + 1) * me.daily_renown(system, source) {
                0 => say_either!(door, "\n", ". "),
                renown => say_either!(door, "~K{,9}\n", ", and {,} at dawn. ", renown),
            }
        }
        say_either!(door, "~GIn all   ~L{,9}\n\n", "In all {,}.\n", me.renown());
        say_either!(
            door,
            "~GCredits ~P{,7}  ~GOre    ~P{,5}\n",
            "Credits {,}. Ore {,}. ",
            me.stock(Good::Credits),
            me.stock(Good::Ore)
        );
        say_either!(
            door,
            "~GCruisers~P{7}  ~GCrystal~P{,5}\n",
            "Crystal {b,}. Cruisers {a}, ",
            me.ships(Unit::Cruiser),
            me.stock(Good::Crystal)
        );
        say_either!(door, "~GOn guard at ~P{}\n", "on guard at {}.\n", &place_name(me.station));
    }

    fn write_menu(&mut self) {
        let door = &mut *self.door;
        let me = &self.visit.seat;
        let keys = &mut Vec::<u8, { MENU.len() }>::new();
        start_block(door, MENU_COLUMN, 2);
        door.offer(keys, b'C', text!("Colony"));
        say_either!(door, "    ~Gturns {}\n", ": turns {}\n", me.turns);
        door.offer(keys, b'O', text!("Outposts"));
        say_either!(door, "  ~G{} of {}\n", ": {} of {}\n", self.visit.system.outposts_of(me.number), MOST_OUTPOSTS);
        door.offer(keys, b'G', text!("Governors\n"));
        door.offer(keys, b'M', text!("Market"));
        say_either!(door, "    ~Gdeals {}\n", ": deals {}\n", me.deals_left());
        door.offer(keys, b'B', text!("Beacon"));
        say_either!(door, "    ~G{} of {}\n", ": {} of {}\n", me.stages, STAGES);
        if self.visit.is_in_league {
            door.offer(keys, b'S', text!("Stars"));
            say_either!(door, "     ~Gthe league\n", ": the league\n");
        }
        door.offer(keys, b'P', text!("Paper\n"));
        door.offer(keys, b'H', text!("Honours\n"));
        door.offer(keys, b'I', text!("Instructions\n"));
        door.offer(keys, b'Q', text!("Quit to the menu\n"));
    }

    /// What most needs doing.
    fn advice(&self) -> Advice {
        let system = &self.visit.system;
        let me = &self.visit.seat;
        let is_free = |place| system.outpost(place).owner.is_nobody();
        let has_room = system.outposts_of(me.number) < MOST_OUTPOSTS;
        let can_build = me.stages < STAGES && me.today.stages < STAGES_A_DAY;
        let lack = me.lack(&me.stage_price(system));
        if self.visit.threats != 0 {
            Advice::Defend
        } else if me.turns != 0 {
            Advice::PlayTurns
        } else if has_room && me.today.fleets == 0 && me.ships(Unit::Cruiser) != 0 && system.places().any(is_free) {
            Advice::WinOutposts
        } else if can_build && lack.is_none() {
            Advice::Build
        } else if me.deals_left() != 0 && lack == Some(Good::Crystal) {
            Advice::BuyCrystal
        } else if me.deals_left() != 0 {
            Advice::Deal
        } else if me.colony.count(Unit::Shuttle) == 0 {
            Advice::BuyShuttle
        } else if self.visit.is_in_league && me.today.crossings == 0 && system.day.is_multiple_of(2) {
            Advice::Cross
        } else if me.treaties() == 0 {
            Advice::SeekTreaty
        } else {
            Advice::Rest
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Advice {
    Defend,
    PlayTurns,
    WinOutposts,
    Build,
    BuyCrystal,
    Deal,
    BuyShuttle,
    Cross,
    SeekTreaty,
    Rest,
}

impl Advice {
    #[inline(never)]
    fn words(self) -> Text {
        match self {
            Self::Defend => text!("~JA fleet is coming. The yard sells drones; O moves your guard and digs in guns."),
            Self::PlayTurns => text!("~OYou have turns to play. Build homes, food and power, and end each with Enter."),
            Self::WinOutposts => text!("~OOutposts are there to be won, and pay at every dawn. O shows them."),
            Self::Build => text!("~OYou can pay for the next stage of your beacon, which earns at every dawn."),
            Self::BuyCrystal => text!("~OYour beacon needs crystal. The market sells it, and each deal earns renown."),
            Self::Deal => text!("~OA shuttle is free for a deal at the market, and each deal earns renown."),
            Self::BuyShuttle => text!("~OYou have no shuttle, and so can make no deals. The colony's yard sells them."),
            Self::Cross => text!("~OOther boards have Frontiers too. S leads there, to trade, write or raid."),
            Self::SeekTreaty => text!("~OA treaty pays at every dawn. Buy a diplomat vessel, and pick a governor."),
            Self::Rest => text!("~CThat is a day's work. Fleets land, and renown is paid, at dawn."),
        }
    }
}
