//! Breed: a space colony, played to the goals of a Breed96 scenario.

mod play;
mod record;
mod rules;
mod scenario;
#[cfg(test)]
mod tests;

use crate::door::bulletin;
use crate::door::care::{Errand, inspect};
use crate::door::disk::Disk;
use crate::door::dropfile::{self, Caller};
use crate::door::launch::{Game, Stdout};
use crate::door::league::{self, Member, Table};
use crate::door::ranking::admit;
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::setup::settings::{CHECK, DROP, settings};
use crate::door::setup::{Kind, Options, Setting, unquoted};
use crate::door::store::Lock;
use crate::door::template::Sink;
use crate::sys::Text;
use crate::{say, text};
use record::{Governor, HONOURS, Hall, Honours, PLAYERS};
use scenario::{Audience, Catalogue, Faults};

const CONFIG: &[u8] = b"BREED.CFG";
/// The scenarios whose best dates a bulletin lists.
const IN_BULLETIN: usize = 24;

settings! { OWN:
    TURNS: Kind::Number(0, 9999), "the number of turns a day (30)";
    SCENARIOS: Kind::Path, "the folder of scenarios, if it is not this one";
}

/// The door.
pub struct Breed {
    /// False if `/CHECK` is run with no config file, where only the scenarios count.
    is_installed: bool,
}

impl Game for Breed {
    const TITLE: Text = text!("Breed");
    const USAGE: Text = text!(
        "  BREED [C:\\NODE1\\]       a caller, by a drop file or its folder\n  \
           BREED /LOCAL            play at this keyboard\n  \
           BREED /CHECK [folder]   check the set-up and the scenarios\n\n"
    );
    const SETTINGS: &'static [&'static Setting] = OWN;
    const FILES: &'static [&'static [u8]] = &[PLAYERS, HONOURS];
    const CHECKS: Option<Text> = Some(text!("Scenarios"));
    const SCREENS: &'static [&'static [u8]] =
        &[b"BREED.ANS", b"MENU.ANS", b"RULES.ANS", b"CHART.ANS", b"WON.ANS", b"LOST.ANS"];

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let checking = options.flag(&CHECK);
        let mut only_scenarios = false;
        if let Some(path) = options.word() {
            only_scenarios = checking && !dropfile::is_at(unquoted(&path));
            options.give(if only_scenarios { &SCENARIOS } else { &DROP }, &path)?;
        }
        // A scenario's author may have nothing but the program and a folder.
        let is_installed = !checking || Disk::find_or_default(CONFIG)?.is_some();
        if is_installed {
            options.read_config(CONFIG, &[])?;
        }
        if !checking || !only_scenarios && dropfile::is_at(b".") {
            options.give(&DROP, b".")?;
        }
        Ok(Self { is_installed })
    }

    #[inline(never)]
    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        // Each fault starts a line, as an editor wants it.
        say!(&mut Stdout, "Reading them\n");
        let (mut catalogue, mut faults) = (Catalogue::new(options.text(&SCENARIOS)), Faults::new(Audience::Check));
        catalogue.survey(&mut faults);
        say!(&mut Stdout, "Playable   {}\n", catalogue.numbers().count() as u16);
        if faults.count == 0 { Ok(()) } else { Err(Stop::Setup) }
    }

    fn check_text(&mut self) -> Result<(), Stop> {
        if self.is_installed { inspect::screens(Self::SCREENS) } else { Ok(()) }
    }

    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        let players = inspect::store::<Member<Governor>>(lock, PLAYERS);
        players.and(inspect::store::<Honours>(lock, HONOURS))
    }

    fn care(&mut self, lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
        let found = league::care(&mut league::open::<Governor>(lock, PLAYERS)?, errand)?;
        Hall::open(lock)?.follow(errand).map(|()| found)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        play::visit(door)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let (lock, mut table) = (Lock::take(caller.node)?, Table::new::<Governor>());
        table.read(&mut league::open::<Governor>(&lock, PLAYERS)?, None)?;
        let (mut hall, mut bests) = (Hall::open(&lock)?, heapless::Vec::<_, IN_BULLETIN>::new());
        hall.each(&mut |honours| {
            if !honours.places[0].name.is_empty() {
                admit(&mut bests, (honours.scenario, honours.places[0]), |&(other, _)| other < honours.scenario);
            }
        })?;
        bulletin::publish(options, caller.node, Self::TITLE, |out: &mut dyn Sink| {
            table.write(out, Self::TITLE);
            say!(out, "\n~LBest dates\n");
            for (scenario, place) in &bests {
                say!(out, "~GScenario {3}  ~K", *scenario);
                rules::goals::DATE.write_value(out, place.date);
                say!(out, "  ~7{}\n", &place.name);
            }
            if bests.is_empty() {
                say!(out, "~7No scenario has been won yet.\n");
            }
        })
    }
}
