//! Choosing a scenario.

use super::goals::write_rules;
use super::{Call, globe, title_bar};
use crate::games::breed::record::found_colony;
use crate::games::breed::rules::Hardness;
use crate::games::breed::rules::goals::{Verdict, write_date};
use crate::games::breed::scenario::{Catalogue, Scenario};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Sink, Stop, Text, repeat, say, text};
use heapless::Vec;

const SCENARIOS_ON_A_PAGE: usize = 18;
/// Where the caller's own best date is in the list, and how wide it is.
const OWN_DATE_COLUMN: u8 = 44;
const DATE_WIDTH: usize = 7;
/// The column of the picture in a brief.
const GLOBE_COLUMN: u8 = 52;

/// How the caller left the list of scenarios.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Founded,
    BackToMenu,
}

fn hardness_name(hardness: Hardness) -> Text {
    match hardness {
        Hardness::Easy => text!("~Keasy"),
        Hardness::Fair => text!("~Ofair"),
        Hardness::Stiff => text!("~Lstiff"),
        Hardness::Hard => text!("~Jhard"),
    }
}

impl Call<'_, '_> {
    /// Lists a page of scenarios, after the first `skipped`. Each is read into `scenario` in turn.
    #[inline(never)]
    fn list_scenarios(&mut self, catalogue: &Catalogue, skipped: usize, scenario: &mut Scenario) -> Result<(), Stop> {
        title_bar(self.door);
        say!(self.door, " # Scenario                         Level  Yours    Best date~7\n");
        for number in catalogue.numbers().skip(skipped).take(SCENARIOS_ON_A_PAGE) {
            self.door.send();
            if !catalogue.load(number, scenario) {
                continue;
            }
            let dates = self.best_dates(number)?;
            let door = &mut *self.door;
            say!(door, "\n~P{3} ~7{-32} {}~K", number, &scenario.title[..], hardness_name(scenario.start.hardness));
            let (_, row) = door.cursor();
            door.move_to(OWN_DATE_COLUMN, row);
            match self.membership.me.data.game.best_date(number) {
                Some(date) => write_date(door, date),
                None => repeat(door, b' ', DATE_WIDTH),
            }
            if let Some(best) = dates.first() {
                say!(door, "  ~L");
                write_date(door, best.date);
                say!(door, " ~7{-17}", &best.name);
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn choose_scenario(&mut self, catalogue: &Catalogue) -> Result<Choice, Stop> {
        let governor = &self.membership.me.data.game;
        let first_not_won = catalogue.numbers().find(|&number| governor.best_date(number).is_none());
        let Some(default) = first_not_won.or(catalogue.numbers().next()) else {
            say!(self.door, "\nThere are no scenarios to play. The sysop has been told.\n");
            self.door.pause()?;
            return Ok(Choice::BackToMenu);
        };
        let pages = catalogue.numbers().count().div_ceil(SCENARIOS_ON_A_PAGE);
        let mut page = catalogue.numbers().take_while(|&number| number != default).count() / SCENARIOS_ON_A_PAGE;
        let scenario = &mut Scenario::default();
        let mut typed = Vec::<u8, 3>::new();
        loop {
            self.list_scenarios(catalogue, page * SCENARIOS_ON_A_PAGE, scenario)?;
            let more = if pages > 1 { text!(", ~PM~7 for more") } else { text!("") };
            say!(self.door, "\n\n ~7Which number{}, or ~PQ~7 for the menu? ~I[~P{}~I]~P ", more, default);
            self.door.read_line(&mut typed)?;
            let wanted = match typed.trim_ascii() {
                [] => default,
                [b'M' | b'm'] => {
                    page = if page + 1 < pages { page + 1 } else { 0 };
                    continue;
                }
                digits => match number(digits, 10) {
                    Some((number, _)) => number as u16,
                    None => return Ok(Choice::BackToMenu),
                },
            };
            if catalogue.load(wanted, scenario) && self.accepts(scenario)? {
                found_colony(&mut self.membership.me, scenario);
                return Ok(match self.save()? {
                    Move::Saved => Choice::Founded,
                    Move::Void => Choice::BackToMenu,
                });
            }
        }
    }

    /// Shows a scenario's brief, and asks the caller whether they take it on.
    #[inline(never)]
    fn accepts(&mut self, scenario: &Scenario) -> Result<bool, Stop> {
        let dates = self.best_dates(scenario.number)?;
        let has_colony = self.colony().verdict() == Verdict::Open;
        let door = &mut *self.door;
        let start = &scenario.start;
        let home = start.planet.facts();
        title_bar(door);
        say!(door, "{}. {}~7\n\n~P", scenario.number, &scenario.title[..]);
        for line in &scenario.description {
            say!(door, " {}\n", &line[..]);
        }
        door.send();
        if door.ansi() && scenario.description.iter().all(|line| 1 + line.len() < GLOBE_COLUMN.into()) {
            globe::draw(door, start.planet, GLOBE_COLUMN, 2);
            door.at(0, 12);
        }
        say!(door, "\n ~GYou lead the ~O{}~G: {}.\n", start.race.name(), start.race.description());
        say!(door, " Your home is ~O{}~G: {}.\n It is ~O", home.name, home.about);
        write_date(door, start.date);
        say!(
            door,
            "~G, you have ~O{,}~G credits, and the going is {}~G.",
            start.credits,
            hardness_name(start.hardness)
        );
        write_rules(door, &scenario.goals);
        for (rank, place) in (1u8..).zip(dates.places()) {
            say!(door, " ~I{}. ~7{-14} ~L", rank, &place.name);
            write_date(door, place.date);
        }
        door.put(b'\n');
        if has_colony {
            say!(door, " ~JThis gives up the colony that you have.");
        }
        say!(door, " ~7Found this colony? ~PY~7es or ~PN~7o.");
        let default = if has_colony { b'N' } else { b'Y' };
        Ok(door.choose_from(b"YN", default)? == b'Y')
    }
}
