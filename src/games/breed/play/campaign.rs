//! Choosing a scenario.

use super::Call;
use crate::games::breed::SCENARIOS;
use crate::games::breed::best_dates::Period;
use crate::games::breed::layout::{has_columns, offer_default, say_either, title_bar};
use crate::games::breed::record::Paid;
use crate::games::breed::rules::Hardness;
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::scenario::{Audience, Catalogue, Faults, Scenario, ScenarioSet, Week};
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Stop, Text, repeat, say, text};
use heapless::Vec;

const SCENARIOS_ON_A_PAGE: usize = 18;
const DATE_WIDTH: usize = 7;

/// How the caller left the list of scenarios, or a brief.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Founded,
    Declined,
    BackToMenu,
}

pub fn hardness_name(hardness: Hardness) -> Text {
    match hardness {
        Hardness::Easy => text!("~Keasy"),
        Hardness::Fair => text!("~Ofair"),
        Hardness::Stiff => text!("~Lstiff"),
        Hardness::Hard => text!("~Jhard"),
    }
}

impl Call<'_, '_> {
    /// What a win in par would add to the caller's points or, if they have done as well, what each turn saved would.
    fn spell_pay(&self, scenario: &Scenario) -> Vec<u8, 24> {
        let membership = &self.game.membership;
        let par = scenario.par();
        let hardness = scenario.start.hardness;
        let in_par = par.points_in_par(hardness);
        let is_table = has_columns(self.door);
        let mut text = Vec::new();
        match Paid::to(&membership.me, scenario.number, Week::of(membership.calendar.play_day)) {
            Paid::Nothing => say!(&mut text, "{,}", in_par),
            Paid::Points(points) if points < in_par => say!(&mut text, "{,}", in_par - points),
            Paid::Points(_) if is_table => say!(&mut text, "{}/turn", par.points_per_turn(hardness)),
            Paid::Points(_) => say!(&mut text, "{} a turn saved", par.points_per_turn(hardness)),
            Paid::InFull if is_table => say!(&mut text, "paid"),
            Paid::InFull => say!(&mut text, "no more"),
        }
        text
    }

    /// Lists a page of scenarios, after the first `skipped`. Each is read into `scenario` in turn.
    #[inline(never)]
    fn list_scenarios(
        &mut self,
        catalogue: &Catalogue,
        skipped: usize,
        period: Period,
        scenario: &mut Scenario,
    ) -> Result<(), Stop> {
        title_bar(self.door);
        let best = if period == Period::ThisMonth { text!("this month") } else { text!("ever") };
        say_either!(
            self.door,
            " # Scenario                 Level Par Pays now  Yours    Best {}~7\n",
            "Scenarios, and the best {}",
            best
        );
        for number in catalogue.numbers().skip(skipped).take(SCENARIOS_ON_A_PAGE) {
            self.door.send();
            if !catalogue.load(number, scenario) {
                continue;
            }
            let dates = self.best_dates(number)?;
            let pay = self.spell_pay(scenario);
            let door = &mut *self.door;
            let hardness = scenario.start.hardness;
            let own_date = self.game.membership.me.data.game.best_date(number);
            let leader = dates.places(period).first();
            if has_columns(door) {
                say!(door, "\n~P{3} ~7{-24} {}", number, &scenario.title, hardness_name(hardness));
                repeat(door, b' ', usize::from(hardness != Hardness::Stiff));
                say!(door, "~7{4}~P{9}  ~K", scenario.par().0, &pay);
                match own_date {
                    Some(date) => write_date(door, date),
                    None => repeat(door, b' ', DATE_WIDTH),
                }
            } else {
                say!(door, "\n{}, {}: {}, pays {}.", number, &scenario.title, hardness_name(hardness), &pay);
                if let Some(date) = own_date {
                    say!(door, " Yours ");
                    write_date(door, date);
                    say!(door, ".");
                }
            }
            if let Some(leader) = leader {
                say_either!(door, "  ~L", " Best ");
                write_date(door, leader.date);
                say_either!(door, " ~7{-12}", ", by {}.", &leader.name);
            }
        }
        say_either!(
            self.door,
            "\n\n ~GThat is the pay for a win in par, or else for each turn off your month's best.",
            ""
        );
        Ok(())
    }

    /// Every file is read, and its faults logged, the first time in a call.
    #[inline(never)]
    pub(super) fn visit_campaign(&mut self) -> Result<Choice, Stop> {
        title_bar(self.door);
        self.door.send();
        let catalogue = &mut Catalogue::new(self.door.options().text(&SCENARIOS));
        match &self.playable {
            Some(playable) => catalogue.recall(playable),
            None => catalogue.survey(&mut Faults::new(Audience::Log)),
        }
        self.playable = Some(ScenarioSet::of(catalogue));
        self.choose_scenario(catalogue)
    }

    #[inline(never)]
    fn choose_scenario(&mut self, catalogue: &Catalogue) -> Result<Choice, Stop> {
        let governor = &self.game.membership.me.data.game;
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
        let mut period = Period::ThisMonth;
        let mut listed = None;
        loop {
            // A listener is not given the same list twice running.
            if listed.replace((page, period)) != Some((page, period)) || !self.door.is_speech() {
                self.list_scenarios(catalogue, page * SCENARIOS_ON_A_PAGE, period, scenario)?;
            }
            let more = if pages > 1 { text!(", ~PM~7 for more") } else { text!("") };
            let other = if period == Period::ThisMonth { text!("ever") } else { text!("this month") };
            say!(self.door, "\n ~7Which number{}, ~PB~7 for the best {}, or ~PQ~7 to go back?", more, other);
            offer_default(self.door, default.into());
            self.door.read_line(&mut typed)?;
            let wanted = match typed.trim_ascii() {
                [] => default,
                [b'M' | b'm'] => {
                    page = if page + 1 < pages { page + 1 } else { 0 };
                    continue;
                }
                [b'B' | b'b'] => {
                    period = if period == Period::ThisMonth { Period::AllTime } else { Period::ThisMonth };
                    continue;
                }
                digits => match number(digits, 10) {
                    Some((number, _)) => number as u16,
                    None => return Ok(Choice::BackToMenu),
                },
            };
            if catalogue.load(wanted, scenario) {
                match self.offer_scenario(scenario)? {
                    Choice::Declined => {}
                    choice => return Ok(choice),
                }
            } else if self.door.is_speech() {
                say!(self.door, "\nThere is no scenario {}.", wanted);
            }
        }
    }
}
