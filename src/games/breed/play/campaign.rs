//! Choosing a scenario.

use super::Sitting;
use super::pages::write_rules;
use crate::door::report::Stop;
use crate::door::setup::number;
use crate::door::store::Lock;
use crate::door::template::{Sink, repeat};
use crate::games::breed::record::{Hall, Honours};
use crate::games::breed::rules::goals::{DATE, Verdict};
use crate::games::breed::rules::planets::{planet, race};
use crate::games::breed::scenario::{Catalogue, Scenario};
use crate::sys::Text;
use crate::{say, text};
use heapless::Vec;

/// Scenarios on a page.
const PAGE: usize = 18;

fn hardness(hardness: u8) -> Text {
    match hardness {
        0 => text!("easy"),
        1 => text!("fair"),
        2 => text!("stiff"),
        _ => text!("hard"),
    }
}

impl Sitting<'_, '_> {
    #[inline(never)]
    fn honours(&self, scenario: u16) -> Result<Honours, Stop> {
        Hall::open(&Lock::take(self.door.caller().node)?)?.read(scenario)
    }

    #[inline(never)]
    fn list(&mut self, catalogue: &Catalogue, first: usize, scenario: &mut Scenario) -> Result<(), Stop> {
        say!(self.door, "~7~1~M  # Scenario                         Level  Yours    Best date\n~E");
        repeat(self.door, 0xC4, 78);
        for number in catalogue.numbers().skip(first).take(PAGE) {
            self.door.screen.send();
            if !catalogue.load(number, scenario) {
                continue;
            }
            let ([best, ..], own) = (self.honours(number)?.places, self.league.me.data.game.best(number));
            let door = &mut *self.door;
            say!(door, "\n~P{3} ~7{-32} ~G{-6} ~K", number, &scenario.short[..], hardness(scenario.start.hardness));
            match own {
                Some(date) => DATE.write_value(door, date),
                None => repeat(door, b' ', 7),
            }
            if !best.name.is_empty() {
                say!(door, "  ~L");
                DATE.write_value(door, best.date);
                say!(door, " ~7{-17}", &best.name);
            }
        }
        Ok(())
    }

    /// Lists the scenarios, and says whether the caller has founded a colony.
    #[inline(never)]
    pub(super) fn choose_scenario(&mut self, catalogue: &Catalogue) -> Result<bool, Stop> {
        let governor = &self.league.me.data.game;
        let Some(usual) =
            catalogue.numbers().find(|&number| governor.best(number).is_none()).or(catalogue.numbers().next())
        else {
            say!(self.door, "\nThere are no scenarios to play. The sysop has been told.\n");
            return self.door.pause().map(|()| false);
        };
        let (count, scenario, mut typed) = (catalogue.numbers().count(), &mut Scenario::default(), Vec::<u8, 3>::new());
        let mut first = catalogue.numbers().take_while(|&number| number != usual).count() / PAGE * PAGE;
        loop {
            self.list(catalogue, first, scenario)?;
            let more = if count > PAGE { text!(", ~PM~7 for more") } else { text!("") };
            say!(self.door, "\n\n~7Which number{}, or ~PQ~7 for the menu? ~I[~P{}~I]~P ", more, usual);
            self.door.read_line(&mut typed)?;
            let wanted = match typed.trim_ascii() {
                [] => usual,
                [b'M' | b'm'] => {
                    first = if first + PAGE < count { first + PAGE } else { 0 };
                    continue;
                }
                digits => match number(digits, 10) {
                    Some((number, _)) => number as u16,
                    None => return Ok(false),
                },
            };
            if catalogue.load(wanted, scenario) && self.brief(scenario)? {
                self.league.me.found(scenario);
                return self.league.save();
            }
        }
    }

    /// Shows a scenario, and says whether the caller takes it on.
    #[inline(never)]
    fn brief(&mut self, scenario: &Scenario) -> Result<bool, Stop> {
        let (honours, is_open) = (self.honours(scenario.number)?, self.colony().verdict() == Verdict::Open);
        let (door, start) = (&mut *self.door, &scenario.start);
        let (world, (people, gift)) = (planet(start.planet), race(start.race));
        say!(door, "~7~1~L{}. {}\n\n~P", scenario.number, &scenario.short[..]);
        scenario.text.iter().for_each(|line| say!(door, "{}\n", &line[..]));
        say!(
            door,
            "\n~GYou lead the ~O{}~G: {}.\nYour home is ~O{}~G: {}.\nIt is ~O",
            people,
            gift,
            world.name,
            world.about
        );
        DATE.write_value(door, start.date);
        say!(door, "~G, you have ~O{,}~G credits, and the going is ~O{}~G.\n", start.credits, hardness(start.hardness));
        write_rules(door, &scenario.goals);
        for (place, honour) in (1u8..).zip(&honours.places).filter(|(_, honour)| !honour.name.is_empty()) {
            say!(door, "~I{}. ~7{-15} ~L", place, &honour.name);
            DATE.write_value(door, honour.date);
        }
        door.put(b'\n');
        if is_open {
            say!(door, "~JThis gives up the colony that you have.\n");
        }
        say!(door, "~7Found this colony? ~PY~7es or ~PN~7o.");
        door.choose_from(b"YN", if is_open { b'N' } else { b'Y' }).map(|choice| choice == b'Y')
    }
}
