//! Taking a seat.

use super::prose::{RIGHT_MARGIN, paragraph, start_block};
use super::{BANNER, INSTRUCTIONS, Screens, write_laurels};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::seat::{BackPay, DAYS_OF_SHELTER, DAYS_TO_LOSE_A_SEAT, homes_offered};
use crate::games::breed::frontier::rules::system::MOST_CALLERS;
use crate::games::breed::frontier::visit::{Outcome, free_seat};
use crate::games::breed::layout::{Topic, end_line, say_either};
use crate::games::breed::play::globe;
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::{Stop, say, text};
use heapless::Vec;

const TEXT_ROW: u8 = 7;
const GLOBES_APART: u8 = 26;

#[derive(Clone, Copy, PartialEq)]
pub enum Joined {
    /// Or else something has changed meanwhile, and they are to be asked again.
    Yes,
    No,
    /// Not yet: they want the paper.
    ToRead,
}

impl Screens<'_, '_> {
    #[inline(never)]
    pub(super) fn join(&mut self) -> Result<Joined, Stop> {
        self.door.heading(
            BANNER,
            if self.door.is_speech() { text!("The Frontier") } else { text!("T H E   F R O N T I E R") },
        );
        self.door.flush();
        let lock = self.visit.lock()?;
        let mut archive = Archive::open(&lock)?;
        let has_room = free_seat(&mut archive)?.is_some();
        let last_month = &archive.roll_before(self.visit.system.era)?;
        drop(archive);
        drop(lock);
        let door = &mut *self.door;
        let system = &self.visit.system;
        door.at(0, TEXT_ROW);
        if !self.heard.directions.are_due(Topic::Joining, door) {
            // A listener is back from the paper or the instructions.
        } else if let Some(honours) = last_month {
            say!(door, " ~MThe honours of {}. A new system has been found.\n", honours.month.name());
            write_laurels(door, honours);
        } else {
            let pitch = text!(
                "One system for the whole board, for a month. Govern a colony, win outposts, trade, raid, and raise a \
                 beacon. The most renown wins. Your home cannot be lost, and turns that you miss are kept for you."
            );
            say!(door, "\n");
            paragraph(door, 1, RIGHT_MARGIN, pitch, &[]);
            say!(door, "\n");
        }
        say!(door, " ~GIt is day ~P{}~G of {}. Callers so far: ~P{}~G.", system.day, system.last_day, system.callers());
        let pay = BackPay::today(system);
        if !has_room {
            say!(door, "\n ~JAll {} seats are taken.~7 One is freed when its governor has ", MOST_CALLERS);
            say!(door, "been away\n for {} days, and all are when the month ends.", DAYS_TO_LOSE_A_SEAT);
        } else if pay.turns != 0 {
            say!(
                door,
                " For the days that you missed you get\n ~P{}~G turns, ~P{,}~G credits, ",
                pay.turns,
                pay.credits
            );
            say!(door, "~P{}~G crystal and ~P{,}~G renown.", pay.crystal, pay.renown);
        }
        say!(door, "\n\n");
        let keys = &mut Vec::<u8, 4>::new();
        if has_room {
            door.offer(keys, b'J', text!("Join, with "));
            say!(door, "{} days of shelter\n", DAYS_OF_SHELTER);
        }
        for (key, label) in [(b'P', text!("Paper")), (b'I', text!("Instructions")), (b'Q', text!("Quit to the menu"))] {
            door.offer(keys, key, label);
            say_either!(door, "", "\n");
        }
        end_line(door);
        match door.choose_from(keys, if has_room { b'J' } else { b'Q' })? {
            b'J' => self.found_colony(),
            b'P' => Ok(Joined::ToRead),
            b'I' => door.read_page(INSTRUCTIONS).map(|()| Joined::Yes),
            _ => Ok(Joined::No),
        }
    }

    #[inline(never)]
    fn found_colony(&mut self) -> Result<Joined, Stop> {
        let homes = homes_offered(&self.visit.system, &self.visit.name);
        self.title_bar();
        let door = &mut *self.door;
        say!(door, "Where will you land?~7");
        for (choice, home) in (0..).zip(homes) {
            let facts = home.facts();
            let left = 2 + choice * GLOBES_APART;
            if door.ansi() {
                globe::draw(door, home, left, 2);
            }
            start_block(door, left, 13);
            say_either!(
                door,
                "~7~I[~P{}~I] ~P{}\n~GSoil  ~7{3}  ~GOre    ~7{3}\n~GLight ~7{3}  ~GAliens ~7{3}\n~GRough ground ~7{}%\n",
                "{}, {}: soil {}, ore {}, light {}, aliens {}, rough ground {}%.",
                choice + 1,
                facts.name,
                facts.soil,
                facts.ore,
                facts.light,
                facts.danger,
                facts.rough
            );
        }
        say!(door, "{@0,19}~7  Soil feeds, ore builds ships, and light gives power. 100 is the usual.\n");
        let home = homes[usize::from(door.choose_from(b"123", b'1')? - b'1') % homes.len()];
        self.title_bar();
        let door = &mut *self.door;
        say!(door, "Whom will you lead?~7\n\n");
        for race in Race::all() {
            say_either!(
                door,
                "  ~I[~P{}~I] ~O{-11}~7{}\n",
                "{}, {}: {}.\n",
                race.index() + 1,
                race.name(),
                race.description()
            );
        }
        let race = Race::from_index(door.choose_from(b"1234", b'1')? - b'1');
        door.flush();
        // If the last seat has just gone, the first page says so.
        let _: Outcome<()> = self.visit.join(race, home)?;
        self.visit.greeted_on = 0;
        Ok(Joined::Yes)
    }
}
