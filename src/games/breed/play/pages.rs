//! The goals, the turn report, the lists of units, and the end of a colony.

use super::advice::{headline, remark};
use super::{Remark, Sitting};
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::session::keys::Key;
use crate::door::template::{Char, Sink, repeat};
use crate::games::breed::rules::goals::{DATE, Goals, Rule, Verdict};
use crate::games::breed::rules::ledger::Account;
use crate::games::breed::rules::units::{is_building, is_from_yard, unit};
use crate::games::breed::rules::{Colony, Order};
use crate::{say, text};
use heapless::Vec;

/// A rule as a scenario would have it, with its variable's name.
#[inline(never)]
fn spell(rule: Rule) -> Vec<u8, 48> {
    let mut text = Vec::new();
    rule.variable.write(&mut text);
    say!(&mut text, " {} ", Char(rule.operator));
    rule.variable.write_value(&mut text, rule.number);
    text
}

/// Writes a goal in 29 columns: whether it holds, and where its variable stands against it.
#[inline(never)]
pub fn write_goal(out: &mut dyn Sink, rule: Rule, losing: bool, value: i32) {
    let (mut name, mut figures) = (Vec::<u8, 24>::new(), Vec::<u8, 32>::new());
    rule.variable.write(&mut name);
    rule.variable.write_value(&mut figures, value);
    figures.put(rule.operator);
    rule.variable.write_value(&mut figures, rule.number);
    let mark = match (losing, rule.admits(value)) {
        (false, true) => text!("~Kmet "),
        (false, false) => text!("~Lwin "),
        (true, _) => text!("~Jlose"),
    };
    let room = 23usize.saturating_sub(figures.len());
    say!(out, "{} ~7{} ", mark, name.get(..room).unwrap_or(&name));
    repeat(out, b' ', room.saturating_sub(name.len()));
    say!(out, "~P{}", figures.get(..23).unwrap_or(&figures));
}

/// Writes all the rules, run together.
#[inline(never)]
pub fn write_rules(door: &mut Door, goals: &Goals) {
    for (losing, lead, link) in
        [(false, text!("~KWin with "), text!(" and")), (true, text!("~JLose at  "), text!(" or"))]
    {
        for (place, rule) in goals.rules(losing).enumerate() {
            let text = spell(rule);
            if place == 0 {
                say!(door, "{}", lead);
            } else {
                let wraps = usize::from(door.screen.cursor().0) + text.len() > 68;
                say!(door, "~7{}{}", link, if wraps { text!("\n         ") } else { text!(" ") });
            }
            say!(door, "~P{}", &text[..]);
        }
        door.put(b'\n');
    }
}

#[inline(never)]
fn write_standing(door: &mut Door, colony: &Colony) {
    let census = colony.census();
    for losing in [false, true] {
        for rule in colony.goals.rules(losing) {
            let value = rule.variable.value(colony, &census);
            let mark = match (losing, rule.admits(value)) {
                (false, true) => text!("~Kmet    "),
                (false, false) => text!("~Lto win "),
                (true, false) => text!("~Jloses  "),
                (true, true) => text!("~JLOST BY"),
            };
            let spelled = spell(rule);
            say!(door, "{} ~P{-34} ~7now ", mark, &spelled[..]);
            rule.variable.write_value(door, value);
            if !losing && rule.operator == b'>' && rule.number >= 0 {
                let tenths = (value.max(0) as u64 * 10 / (rule.number as u64 + 1)).min(10) as usize;
                let gap = 62usize.saturating_sub(door.screen.cursor().0.into());
                repeat(door, b' ', gap);
                say!(door, "~K");
                repeat(door, 0xDB, tenths);
                say!(door, "~I");
                repeat(door, 0xFA, 10 - tenths);
            }
            door.put(b'\n');
        }
    }
}

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn goals(&mut self) -> Result<(), Stop> {
        say!(
            self.door,
            "~7~1~LScenario {}.~7 All of the first kind must hold together; any of the second loses.\n\n",
            self.league.me.data.game.scenario
        );
        write_standing(self.door, &self.league.me.data.game.colony);
        self.door.put(b'\n');
        self.door.pause()
    }

    #[inline(never)]
    pub(super) fn tell_news(&mut self) {
        for news in self.colony().ledger.news.into_iter().filter(|news| news.kind != 0) {
            self.door.put(b'\n');
            headline(self.door, news);
        }
    }

    /// Why each number moved.
    #[inline(never)]
    pub(super) fn report(&mut self) -> Result<(), Stop> {
        let (door, colony) = (&mut *self.door, &self.league.me.data.game.colony);
        say!(door, "~7~1~LThe turn that ended at ");
        DATE.write_value(door, colony.date);
        door.put(b'\n');
        let accounts = [
            (Account::Credits, text!("Credits")),
            (Account::People, text!("People")),
            (Account::Food, text!("Food")),
            (Account::Ore, text!("Ore")),
            (Account::Energy, text!("Energy")),
            (Account::Rating, text!("Rating aim")),
        ];
        for (account, name) in accounts {
            say!(door, "\n~G{-10}~P{,7} ", name, colony.ledger.total(account));
            for (label, amount) in colony.ledger.lines(account) {
                if door.screen.cursor().0 > 56 {
                    say!(door, "\n                  ");
                }
                say!(door, " {}{,}~7 {}", if amount < 0 { text!("~J") } else { text!("~K+") }, amount, label);
            }
        }
        say!(door, "\n~IThe rating moves two points a turn towards its aim.\n");
        self.tell_news();
        self.door.put(b'\n');
        self.door.pause()
    }

    #[inline(never)]
    pub(super) fn buildings(&mut self) -> Result<(), Stop> {
        let (door, colony) = (&mut *self.door, &self.league.me.data.game.colony);
        say!(door, "~7~1~MKey Building        Have Price Ore Keep Power Jobs\n");
        for number in (1..25).filter(|&number| is_building(number)) {
            let unit = unit(number);
            say!(
                door,
                "~P {}  ~7{-16}~G{4}~K{6}{4}",
                Char(unit.key),
                unit.name,
                colony.count(number),
                unit.credits,
                unit.ore
            );
            say!(door, "~G{5}{6}{5}\n", unit.upkeep, unit.energy, unit.workers);
        }
        door.put(b'\n');
        for (count, number) in (1..25).filter(|&number| is_building(number)).enumerate() {
            say!(
                door,
                "~P{} ~7{-37}{}",
                Char(unit(number).key),
                unit(number).purpose,
                if count % 2 == 1 { text!("\n") } else { text!("") }
            );
        }
        say!(door, "\n~7Every building needs a road beside it. ");
        door.pause()
    }

    #[inline(never)]
    fn list_yard(&mut self) {
        let (door, colony) = (&mut *self.door, &self.league.me.data.game.colony);
        say!(door, "{@0,0}~LThe yard\n\n~M   Unit              Have  Price  Ore\n");
        for number in (1..25).filter(|&number| is_from_yard(number)) {
            let (unit, (credits, ore)) = (unit(number), colony.price(number));
            say!(
                door,
                "~P{}  ~7{-18}~G{4}~K{,7}{5} ~7{}\n",
                Char(unit.key),
                unit.name,
                colony.count(number),
                credits,
                ore,
                unit.purpose
            );
        }
        door.put(b'\n');
    }

    /// Sells droids, ships and updates.
    #[inline(never)]
    pub(super) fn yard(&mut self) -> Result<(), Stop> {
        say!(self.door, "~7~1");
        let mut listed = false;
        loop {
            if !core::mem::replace(&mut listed, true) || self.door.ansi() {
                self.list_yard();
            }
            let (door, colony) = (&mut *self.door, &self.league.me.data.game.colony);
            let (used, berths) = colony.berths();
            say!(
                door,
                "~7~2~GCredits ~P{,}  ~GOre ~P{,}  ~GBerths ~P{}~G of ~P{}\n~2",
                colony.credits,
                colony.ore,
                used,
                berths
            );
            remark(door, self.remark, colony);
            say!(door, "\n~7Buy which, or ~PEnter~7 for the map? ");
            let key = door.command()?;
            door.put(b'\n');
            self.remark = Remark::None;
            match (1..25).find(|&number| is_from_yard(number) && key == Key::Char(unit(number).key)) {
                Some(number) => drop(self.order(Order::Buy(number))?),
                None if matches!(key, Key::Enter | Key::Escape | Key::Char(b'Q')) => return Ok(()),
                None => {}
            }
        }
    }

    #[inline(never)]
    pub(super) fn ending(&mut self) -> Result<(), Stop> {
        let (door, colony) = (&mut *self.door, &self.league.me.data.game.colony);
        let verdict = match colony.verdict() {
            Verdict::Won => text!("~c~P  THE COLONY HAS DONE IT  ~7~K  Won at "),
            _ if colony.people <= 0 => text!("~b~P  THE LAST COLONIST HAS PUT OUT THE LIGHTS  ~7~J  Lost at "),
            _ if colony.owner(colony.home) != colony.race => {
                text!("~b~P  ANOTHER FLAG FLIES OVER YOUR HOME  ~7~J  Lost at ")
            }
            _ => text!("~b~P  YOU HAVE BEEN RECALLED  ~7~J  Lost at "),
        };
        say!(door, "~7~1{}", verdict);
        DATE.write_value(door, colony.date);
        match self.remark {
            Remark::Won(0) => say!(door, "~7. You have had this month's points for it.\n\n"),
            Remark::Won(points) => say!(door, "~7, for ~L{,}~7 points.\n\n", points),
            _ => say!(door, "~7.\n\n"),
        }
        write_standing(door, colony);
        say!(door, "\n~7Game over. ");
        door.pause()
    }
}
