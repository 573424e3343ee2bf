//! The command room, from which all else is reached, and the briefing that opens a call.

use super::directory::seat_of;
use super::prose::{list_goods, ordinal_suffix, place_name, start_block, write_omen, write_todays_omen};
use super::sky::Sky;
use super::{Directory, Page, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{STAGES, STAGES_A_DAY, SeatNumber, Source};
use crate::games::breed::frontier::rules::system::{MOST_OUTPOSTS, MOST_SEATS};
use crate::games::breed::play::globe;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Rank, Stop, Text, repeat, say, text};
use heapless::Vec;

const FIGURES_COLUMN: u8 = 25;
const MENU_COLUMN: u8 = 54;
const SKY_ROW: u8 = 14;
const HORIZONTAL_LINE: u8 = 0xC4;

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
struct Situation {
    place: u8,
    seats: u8,
    /// Whoever is just ahead, or if nobody is, just behind.
    rival: SeatNumber,
    sky: Sky,
}

impl Screens<'_, '_> {
    #[inline(never)]
    fn read_situation(&mut self, directory: &mut Directory) -> Result<Situation, Stop> {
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

    /// Says what has changed since the caller last looked, and warns of fleets.
    #[inline(never)]
    pub(super) fn show_briefing(&mut self) -> Result<(), Stop> {
        self.title_bar();
        say!(self.door, "Your briefing~7\n\n");
        let directory = &mut Directory::new(self.visit.seat.number);
        let situation = &self.read_situation(directory)?;
        let me = &self.visit.seat;
        let last_call = me.last_call;
        let gain = me.renown() - me.renown_seen;
        let old_place = me.place_seen;
        let place = situation.place;
        self.visit.note_call(place)?;
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        say!(door, " Good day, Governor ~P{}~7. ", &self.visit.name);
        match system.day.saturating_sub(last_call) {
            _ if old_place == 0 => say!(door, "Your ships have landed."),
            0 => say!(door, "You were here earlier today."),
            1 => say!(door, "You were last here yesterday."),
            days => say!(door, "You have been away {} days.", days),
        }
        say!(door, "\n\n ~GRenown   ~P{,}", me.renown());
        if gain != 0 && old_place != 0 {
            say!(door, " {}{,}~7 since then", if gain < 0 { text!("~J") } else { text!("~K+") }, gain);
        }
        say!(door, "\n ~GPlace    ~P{}{}~7 of {}", place, ordinal_suffix(place), situation.seats);
        if old_place != 0 && old_place != place {
            let way = if place < old_place { text!("~Kup") } else { text!("~Jdown") };
            say!(door, ", {}~7 from {}{}", way, old_place, ordinal_suffix(old_place));
        }
        if let Some(rival) = directory.card(situation.rival).filter(|_| me.renown() != 0) {
            let way = if place == 1 { text!("behind") } else { text!("ahead of") };
            let gap = (rival.renown - me.renown()).abs();
            say!(door, ". {}~7 is {,} {} you.", directory.name(rival.number), gap, way);
        }
        say!(door, "\n ~GTurns    ~P{}~7 to play\n ~GToday    ", me.turns);
        write_todays_omen(door, system.omen());
        say!(door, "\n ~GTomorrow ");
        write_omen(door, system.omen_on(system.day + 1));
        match system.last_day - system.day.min(system.last_day) {
            0 => say!(door, "\n ~GEnd      ~JThis is the last day. The winner is named at dawn."),
            days => say!(door, "\n ~GEnd      ~7The winner is named in {} days.", days + 1),
        }
        for place in me.outposts(system) {
            say!(door, "\n ~GOutpost  ~7{} sends {} a day", &place_name(place), &list_goods(&system.yield_of(place)));
        }
        say!(door, "\n\n");
        self.write_sky(&situation.sky, directory);
        if situation.sky.threats != 0 {
            say!(self.door, "\n ~LBuy drones or cruisers, move your guard, dig in guns, or seek a treaty.\n");
        }
        say!(self.door, "\n ");
        self.door.pause()
    }

    /// Shows how things stand, and gives the page that the caller wants.
    #[inline(never)]
    pub(super) fn command(&mut self) -> Result<Page, Stop> {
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
        let advice = self.advice();
        say!(self.door, "{@0,21} {}", advice);
        let default = if self.visit.seat.turns != 0 { b'C' } else { b'Q' };
        let keys = MENU.map(|(key, _)| key);
        let key = self.door.choose_from(&keys[..MENU.len() - usize::from(!self.visit.is_in_league)], default)?;
        Ok(MENU.into_iter().find(|&(its_key, _)| its_key == key).map_or(Page::Menu, |(_, page)| page))
    }

    #[inline(never)]
    fn write_figures(&mut self, situation: &Situation) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        start_block(door, FIGURES_COLUMN, 2);
        say!(
            door,
            "~P{}{}~7 of {-2}   ~MRenown  At dawn\n",
            situation.place,
            ordinal_suffix(situation.place),
            situation.seats
        );
        for source in Source::ALL {
            say!(door, "~G{-9}~P{,9}", source_name(source), me.renown_from(source));
            match system.week_on(system.day + 1) * me.daily_renown(system, source) {
                0 => say!(door, "\n"),
                renown => say!(door, "~K{,9}\n", renown),
            }
        }
        say!(door, "~GIn all   ~L{,9}\n\n", me.renown());
        say!(door, "~GCredits ~P{,7}  ~GOre    ~P{,5}\n", me.stock(Good::Credits), me.stock(Good::Ore));
        say!(door, "~GCruisers~P{7}  ~GCrystal~P{,5}\n", me.ships(Unit::Cruiser), me.stock(Good::Crystal));
        say!(door, "~GOn guard at ~P{}\n", &place_name(me.station));
    }

    #[inline(never)]
    fn write_menu(&mut self) {
        let door = &mut *self.door;
        let me = &self.visit.seat;
        let keys = &mut Vec::<u8, { MENU.len() }>::new();
        start_block(door, MENU_COLUMN, 2);
        door.offer(keys, b'C', text!("Colony    ~G"));
        say!(door, "turns {}\n", me.turns);
        door.offer(keys, b'O', text!("Outposts  ~G"));
        say!(door, "{} of {}\n", self.visit.system.outposts_of(me.number), MOST_OUTPOSTS);
        door.offer(keys, b'G', text!("Governors\n"));
        door.offer(keys, b'M', text!("Market    ~G"));
        say!(door, "deals {}\n", me.deals_left());
        door.offer(keys, b'B', text!("Beacon    ~G"));
        say!(door, "{} of {}\n", me.stages, STAGES);
        if self.visit.is_in_league {
            door.offer(keys, b'S', text!("Stars     ~Gthe league\n"));
        }
        door.offer(keys, b'P', text!("Paper\n"));
        door.offer(keys, b'H', text!("Honours\n"));
        door.offer(keys, b'I', text!("Instructions\n"));
        door.offer(keys, b'Q', text!("Quit to the menu\n"));
    }

    /// What most needs doing.
    #[inline(never)]
    fn advice(&self) -> Text {
        let system = &self.visit.system;
        let me = &self.visit.seat;
        let is_free = |place| system.outpost(place).owner.is_nobody();
        let has_room = system.outposts_of(me.number) < MOST_OUTPOSTS;
        let can_build = me.stages < STAGES && me.today.stages < STAGES_A_DAY;
        let lack = me.lack(&me.stage_price(system));
        if self.visit.threats != 0 {
            text!("~JA fleet is coming. The yard sells drones; O moves your guard and digs in guns.")
        } else if me.turns != 0 {
            text!("~OYou have turns to play. Build homes, food and power, and end each with Enter.")
        } else if has_room && me.today.fleets == 0 && me.ships(Unit::Cruiser) != 0 && system.places().any(is_free) {
            text!("~OOutposts are there to be won, and pay at every dawn. O shows them.")
        } else if can_build && lack.is_none() {
            text!("~OYou can pay for the next stage of your beacon, which earns at every dawn.")
        } else if me.deals_left() != 0 && lack == Some(Good::Crystal) {
            text!("~OYour beacon needs crystal. The market sells it, and each deal earns renown.")
        } else if me.deals_left() != 0 {
            text!("~OA shuttle is free for a deal at the market, and each deal earns renown.")
        } else if me.colony.count(Unit::Shuttle) == 0 {
            text!("~OYou have no shuttle, and so can make no deals. The colony's yard sells them.")
        } else if self.visit.is_in_league && me.today.crossings == 0 && system.day.is_multiple_of(2) {
            text!("~OOther boards have Frontiers too. S leads there, to trade, write or raid.")
        } else if me.treaties() == 0 {
            text!("~OA treaty pays at every dawn. Buy a diplomat vessel, and pick a governor.")
        } else {
            text!("~CThat is a day's work. Fleets land, and renown is paid, at dawn.")
        }
    }
}
