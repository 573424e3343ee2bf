//! The page on which a caller takes on a scenario, or the weekly challenge.

use super::campaign::{Choice, hardness_name};
use super::goals::write_rules;
use super::{Call, globe};
use crate::games::breed::best_dates::{Period, WeekTable};
use crate::games::breed::layout::{say_either, title_bar};
use crate::games::breed::record::{Paid, found_colony};
use crate::games::breed::rules::goals::{Verdict, write_date};
use crate::games::breed::scenario::{Scenario, Week, challenge_land};
use doorjamb::prelude::league::League;
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::{Lock, Sink, Stop, say, text};

/// Where the picture of the planet is, and the row under it.
const GLOBE_COLUMN: u8 = 52;
const GLOBE_ROW: u8 = 1;
const UNDER_THE_GLOBE: u8 = 11;

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn offer_scenario(&mut self, scenario: &Scenario) -> Result<Choice, Stop> {
        let dates = self.best_dates(scenario.number)?;
        title_bar(self.door);
        say!(self.door, "{}. {}~7\n~P", scenario.number, &scenario.title[..]);
        for line in &scenario.description {
            say_either!(self.door, " {}\n", "{} ", line);
        }
        self.write_terms(scenario);
        let door = &mut *self.door;
        for period in [Period::ThisMonth, Period::AllTime] {
            let places = dates.places(period);
            if places.is_empty() {
                continue;
            }
            match period {
                Period::ThisMonth => say_either!(door, " ~GMonth", "Best this month"),
                Period::AllTime => say_either!(door, " ~GEver ", "Best ever"),
            }
            for (rank, place) in (1u8..).zip(places) {
                let joint = if rank == 1 { text!(":") } else { text!(";") };
                say_either!(door, " ~I{}. ~7{-12} ~L", "{c} {b}, ", rank, &place.name, joint);
                write_date(door, place.date);
            }
            door.put(b'\n');
        }
        self.ask_to_found(scenario)
    }

    #[inline(never)]
    pub(super) fn offer_challenge(&mut self) -> Result<Choice, Stop> {
        title_bar(self.door);
        self.door.send();
        // The week may have turned while the caller was at the menu.
        self.refresh()?;
        let today = self.game.membership.calendar.play_day;
        let table = &self.week_table()?;
        let leagues_seed = self.leagues_seed(table)?;
        let own_seed = Week::of(today).seed(self.game.membership.calendar.secret);
        let scenario = &mut Scenario::default();
        scenario.make_challenge(leagues_seed.unwrap_or(own_seed));
        say_either!(
            self.door,
            "{}   ~ODays left: ~P{}~7\n",
            "{}. Days left: {}.\n",
            &scenario.title[..],
            Week::days_left(today)
        );
        if leagues_seed.is_some() {
            say!(self.door, " ~POne map for the league. Its table is under L.\n");
        } else {
            say!(self.door, " ~POne map for all, and your best try counts.\n");
        }
        table.write(self.door);
        self.write_terms(scenario);
        self.ask_to_found(scenario)
    }

    /// The league's seed for the week. A board whose own map has been won already keeps that map until Monday.
    #[inline(never)]
    fn leagues_seed(&self, table: &WeekTable) -> Result<Option<u32>, Stop> {
        if !self.game.is_in_league {
            return Ok(None);
        }
        let league = League::read(&Lock::take(self.door.caller().node)?)?;
        let seed = league.and_then(|league| league.seed(table.week.monday())).map(|seed| seed as u32);
        Ok(seed.filter(|&seed| table.admits(challenge_land(seed))))
    }

    /// Writes where a colony starts, its goals, and what it pays.
    fn write_terms(&mut self, scenario: &Scenario) {
        let door = &mut *self.door;
        let start = &scenario.start;
        let home = start.planet.facts();
        door.send();
        if door.ansi() && scenario.description.iter().all(|line| 1 + line.len() < GLOBE_COLUMN.into()) {
            globe::draw(door, start.planet, GLOBE_COLUMN, GLOBE_ROW);
            door.at(0, UNDER_THE_GLOBE);
        }
        say!(door, "\n ~GYou lead the ~O{}~G: {}.\n", start.race.name(), start.race.description());
        say!(door, " Your home is ~O{}~G: {}.\n It is ~O", home.name, home.about);
        write_date(door, start.date);
        let going = hardness_name(start.hardness);
        say!(door, "~G, you have ~O{,}~G credits, and the going is {}~G.", start.credits, going);
        write_rules(door, &scenario.goals);
        let par = scenario.par();
        say!(door, " ~GPar is ~P{}~G turns", par.0);
        let membership = &self.game.membership;
        match Paid::to(&membership.me, scenario.number, Week::of(membership.calendar.play_day)) {
            Paid::Nothing => say!(door, ", for ~L{,}~G points", par.points_in_par(start.hardness)),
            Paid::Points(points) => say!(door, ". Your best earned ~L{,}~G points", points),
            Paid::InFull => return say!(door, ". You have had this month's points.\n"),
        }
        say!(door, ". Each turn sooner adds ~L{}~G.\n", par.points_per_turn(start.hardness));
    }

    fn ask_to_found(&mut self, scenario: &Scenario) -> Result<Choice, Stop> {
        let has_colony = self.game.colony().verdict() == Verdict::Open;
        if has_colony {
            say_either!(
                self.door,
                " ~JThis gives up the colony that you have.",
                "This gives up the colony that you have.\n"
            );
        }
        say_either!(self.door, " ~7Found this colony? ~PY~7es or ~PN~7o.", "Found this colony? Y or N.");
        let default = if has_colony { b'N' } else { b'Y' };
        if self.door.choose_from(b"YN", default)? == b'N' {
            return Ok(Choice::Declined);
        }
        let membership = &mut self.game.membership;
        found_colony(&mut membership.me, scenario, Week::of(membership.calendar.play_day));
        Ok(match self.save()? {
            Move::Saved => Choice::Founded,
            Move::Void => Choice::BackToMenu,
        })
    }
}
