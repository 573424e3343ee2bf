//! The beacon: a picture of it, a row to a stage, and the next stage's price.

use super::Screens;
use super::prose::start_block;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{RENOWN_PER_STAGE, STAGES, STAGES_A_DAY, SeatNumber};
use crate::games::breed::layout::{Due, Prompt, Topic, is_way_out, say_either};
use doorjamb::prelude::{Far, Key, Stop, Text, far, say, tell, text};

const TEXT_COLUMN: u8 = 30;
const BOTTOM_ROW: u8 = 21;
const PICTURE_WIDTH: u8 = 26;
const UNBUILT_PEN: u8 = 0x08;
const LIGHT_SHADE: u8 = 0xB0;

const PROMPT: Prompt = Prompt {
    topic: Topic::Beacon,
    in_colour: text!("~PB~Guild the next stage  ~PEnter~G back"),
    in_words: text!("B builds the next stage."),
    name: text!("Beacon"),
};

macro_rules! tower {
    ($($width:literal $row:literal)*) => {
        /// From the top: each row's width, and its picture.
        const TOWER: Far<[(u8, Text); STAGES as usize]> = far!([(u8, Text); STAGES as usize] = [$(($width, text!($row))),*]);
    };
}

tower! {
    2 "~L▐▌"
    6 "~J▄▄██▄▄"
    22 "~D░░▒▒~L▓▓▓~H║~P████~H║~L▓▓▓~D▒▒░░"
    10 "~P▀██~H████~I██▀"
    6 "~P██~H██~I██"
    6 "~J██~B███▓"
    6 "~J██~b~L▄~7~B██▓"
    8 "~P▐██~H███~I█▌"
    8 "~P▐██~H███~I█▌"
    8 "~J███~B████▓"
    8 "~J███~b~L▄~7~B███▓"
    10 "~P▐███~H███~I██▌"
    14 "~O╤╤~P████~H████~I██~G╤╤"
    10 "~J████~B████▓▓"
    12 "~J▐████~b~L▄▄~7~B██▓▓▌"
    12 "~P█████~H████~I███"
    14 "~P▐█████~h~E▄▄~7~H██~I███▌"
    18 "~O╤╤~P█████~H█~E██~H███~I███~G╤╤"
    20 "~H▄████████~E██~I████████▄"
    24 "~D▄▄▓▓▓▓▓▓▓▓▒▒▒▒▒▒▒▒░░░░▄▄"
}

impl Screens<'_, '_> {
    /// Stages that are still to be built are shadows.
    #[inline(never)]
    fn draw_beacon(&mut self) {
        for (from_top, (width, picture)) in (0..STAGES).zip(TOWER.iter()) {
            let left = 2 + (PICTURE_WIDTH - width) / 2;
            let row = BOTTOM_ROW - STAGES + 1 + from_top;
            if STAGES - from_top <= self.visit.seat.stages {
                self.door.at(left, row);
                say!(self.door, "~7");
                tell(self.door, picture);
            } else {
                self.door.fill(left, row, width, LIGHT_SHADE, UNBUILT_PEN);
            }
        }
    }

    #[inline(never)]
    fn write_stages(&mut self) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        let at_dawn = system.week_on(system.day + 1) * RENOWN_PER_STAGE * i32::from(me.stages);
        say_either!(door, "~GStages built  ~P{}~G of {}\n", "Stages built: {} of {}, ", me.stages, STAGES);
        say_either!(door, "~GAt next dawn  ~P{,}~G renown\n\n", "for {,} renown at dawn.\n", at_dawn);
        if me.stages >= STAGES {
            return;
        }
        let price = me.stage_price(system);
        say_either!(door, "~MStage {-2}       Price    Yours\n", "Stage {} takes:\n", me.stages + 1);
        for good in [Good::Credits, Good::Ore, Good::Crystal] {
            let is_lacking = me.stock(good) < price.of(good);
            let ink = if is_lacking { text!("~J") } else { text!("~K") };
            let only = if is_lacking { text!("only ") } else { text!("") };
            say_either!(
                door,
                "~G{-12}~P{,8}{}{,9}\n",
                "{b,} {a}; you have {e}{d,}.\n",
                good.name(),
                price.of(good),
                ink,
                me.stock(good),
                only
            );
        }
        if self.due.includes(Due::Page, door) {
            let weeks_to_the_end: i32 = (system.day..system.last_dawn()).map(|day| system.week_on(day + 1)).sum();
            say!(door, "\n~7It would earn ~P{,}~7 by the end of the month.\n", weeks_to_the_end * RENOWN_PER_STAGE);
        }
        say!(door, "You may build {} more today.", STAGES_A_DAY.saturating_sub(me.today.stages));
    }

    #[inline(never)]
    pub(super) fn visit_beacon(&mut self) -> Result<(), Stop> {
        while self.begin_round() {
            if self.shows(Due::Page) {
                self.title_bar();
                say!(self.door, "Your beacon~7");
                if self.door.ansi() {
                    self.draw_beacon();
                }
                start_block(self.door, TEXT_COLUMN, 3);
                say_either!(
                    self.door,
                    "~7A beacon tells all the sky who got here first.\nEach stage earns renown at every dawn, but\n\
                     none at a dawn when your home is raided.\n\n",
                    "Each stage earns renown at every dawn, unless your home is raided.\n"
                );
            }
            if self.shows(Due::Changes) {
                self.write_stages();
            }
            match self.ask_key(&PROMPT)? {
                key if is_way_out(key) => break,
                Key::Char(b'B') => _ = self.act(Action::RaiseBeacon, SeatNumber::NOBODY, text!("The beacon grows."))?,
                _ => {}
            }
        }
        Ok(())
    }
}
