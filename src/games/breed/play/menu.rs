//! The main menu.

use super::Call;
use crate::games::breed::has_frontier;
use crate::games::breed::layout::{has_columns, say_either};
use crate::games::breed::rules::goals::{Verdict, write_date};
use doorjamb::prelude::monthly::{choose_unlisted, end_menu};
use doorjamb::prelude::{Stop, say, text};
use heapless::Vec;

type Keys = Vec<u8, 10>;

impl Call<'_, '_> {
    /// Shows the menu, and gives the key of the caller's choice.
    #[inline(never)]
    pub(super) fn menu(&mut self) -> Result<u8, Stop> {
        let has_colony = self.game.colony().verdict() == Verdict::Open;
        let offered = [
            (b'C', has_colony),
            (b'N', true),
            (b'W', true),
            (b'F', has_frontier(self.door.options())),
            (b'L', self.game.is_in_league),
        ];
        let mut keys: Keys = offered.into_iter().filter(|&(_, is_offered)| is_offered).map(|(key, _)| key).collect();
        let default = match keys.first() {
            _ if core::mem::take(&mut self.game.has_seat) => b'F',
            Some(&key) if self.turns_left() != 0 => key,
            _ => b'Q',
        };
        if core::mem::replace(&mut self.has_seen_menu, true) && self.door.is_speech() {
            say!(self.door, "\nMain menu. ");
            if let Some(choice) = choose_unlisted(self.door, &keys, default)? {
                return Ok(choice);
            }
        }
        self.write_welcome();
        self.door.at(0, 13);
        let is_narrow = !has_columns(self.door) && !self.door.is_speech();
        for key in core::mem::take(&mut keys) {
            let label = match key {
                b'C' if is_narrow => text!("Carry on at "),
                b'F' if is_narrow => text!("The Frontier, against others\n"),
                b'L' if is_narrow => text!("League tables\n"),
                b'C' => text!("Carry on with your colony on "),
                b'N' => text!("New colony, and the best dates\n"),
                b'W' => text!("Weekly challenge, and its table\n"),
                b'F' => text!("~LThe Frontier~7: a month against the other callers\n"),
                _ => text!("League tables: this board against the others\n"),
            };
            self.door.offer(&mut keys, key, label);
            if key == b'C' {
                say!(self.door, "{}\n", self.game.colony().home().facts().name);
            }
        }
        end_menu(self.door, &mut keys, default)
    }

    #[inline(never)]
    fn write_welcome(&mut self) {
        let turns = self.turns_left();
        let door = &mut *self.door;
        let me = &self.game.membership.me;
        let score = me.score;
        let streak = me.data.streak(self.game.membership.calendar.play_day);
        door.heading(b"MENU.ANS", if door.is_speech() { text!("Breed") } else { text!("B R E E D") });
        say_either!(door, "{@2,9}~7Welcome, Governor ~P{}~7.\n", "Welcome, Governor {}.\n", &me.name);
        say_either!(
            door,
            "~GTurns left today ~P{}   ~GPoints this month ~P{,}   ~GDay streak ~P{}",
            "Turns left today {}.\nPoints this month {,}. Day streak {}.",
            turns,
            &score,
            streak
        );
        let governor = &me.data.game;
        let verdict = governor.colony.verdict();
        if matches!(verdict, Verdict::Won | Verdict::Lost) {
            let how = if verdict == Verdict::Won { text!("~Kwon") } else { text!("~Jlost") };
            say_either!(door, "{@2,11}~GYou {}~G ", "\nYou {} ", how);
            governor.write_scenario(door);
            say!(door, " at ~P");
            write_date(door, governor.colony.date);
        }
    }
}
