//! Choosing a scenario.

use super::goals::write_rules;
use super::{Sitting, globe, title_bar};
use crate::games::breed::rules::goals::{DATE, Verdict};
use crate::games::breed::rules::planets::{planet, race};
use crate::games::breed::scenario::{Catalogue, Scenario};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Sink, Stop, Text, repeat, say, text};
use heapless::Vec;

/// Scenarios on a page.
const PAGE: usize = 18;
/// The column of the picture in a brief.
const GLOBE: u8 = 51;

fn hardness(hardness: u8) -> Text {
    match hardness {
        0 => text!("~Keasy"),
        1 => text!("~Ofair"),
        2 => text!("~Lstiff"),
        _ => text!("~Jhard"),
    }
}

impl Sitting<'_, '_> {
    #[inline(never)]
    fn list(&mut self, catalogue: &Catalogue, first: usize, scenario: &mut Scenario) -> Result<(), Stop> {
        title_bar(self.door);
        say!(self.door, " # Scenario                         Level  Yours    Best date~7\n");
        for number in catalogue.numbers().skip(first).take(PAGE) {
            self.door.send();
            if !catalogue.load(number, scenario) {
                continue;
            }
            let ([best, ..], own) = (self.honours(number)?.places, self.membership.me.data.game.best(number));
            let door = &mut *self.door;
            say!(door, "\n~P{3} ~7{-32} {}~K", number, &scenario.short[..], hardness(scenario.start.hardness));
            door.move_to(44, door.cursor().1);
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
        let governor = &self.membership.me.data.game;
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
            say!(self.door, "\n\n ~7Which number{}, or ~PQ~7 for the menu? ~I[~P{}~I]~P ", more, usual);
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
                crate::games::breed::record::found(&mut self.membership.me, scenario);
                return Ok(self.membership.save()? == Move::Saved);
            }
        }
    }

    /// Shows a scenario, and says whether the caller takes it on.
    #[inline(never)]
    fn brief(&mut self, scenario: &Scenario) -> Result<bool, Stop> {
        let (honours, is_open) = (self.honours(scenario.number)?, self.colony().verdict() == Verdict::Open);
        let (door, start) = (&mut *self.door, &scenario.start);
        let (world, (people, gift)) = (planet(start.planet), race(start.race));
        title_bar(door);
        say!(door, "{}. {}~7\n\n~P", scenario.number, &scenario.short[..]);
        scenario.text.iter().for_each(|line| say!(door, " {}\n", &line[..]));
        door.send();
        if door.ansi() && scenario.text.iter().all(|line| line.len() < GLOBE.into()) {
            globe::draw(door, start.planet, GLOBE + 1, 2);
            door.at(0, 12);
        }
        say!(door, "\n ~GYou lead the ~O{}~G: {}.\n", people, gift);
        say!(door, " Your home is ~O{}~G: {}.\n It is ~O", world.name, world.about);
        DATE.write_value(door, start.date);
        say!(door, "~G, you have ~O{,}~G credits, and the going is {}~G.", start.credits, hardness(start.hardness));
        write_rules(door, &scenario.goals);
        for (place, honour) in (1u8..).zip(&honours.places).filter(|(_, honour)| !honour.name.is_empty()) {
            say!(door, " ~I{}. ~7{-14} ~L", place, &honour.name);
            DATE.write_value(door, honour.date);
        }
        door.put(b'\n');
        if is_open {
            say!(door, " ~JThis gives up the colony that you have.");
        }
        say!(door, " ~7Found this colony? ~PY~7es or ~PN~7o.");
        door.choose_from(b"YN", if is_open { b'N' } else { b'Y' }).map(|choice| choice == b'Y')
    }
}
