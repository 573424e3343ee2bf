//! Breed: a space colony, played to the goals of a Breed96 scenario.

mod best_dates;
mod frontier;
mod layout;
pub mod league;
mod play;
mod record;
mod rules;
mod scenario;
#[cfg(test)]
mod tests;

use best_dates::{BestDates, Period, Place, WeekTable};
use doorjamb::prelude::Program;
use doorjamb::prelude::files::File;
use doorjamb::prelude::monthly::ScoreTable;
use doorjamb::prelude::parse::{has_drop_file, unquoted};
use doorjamb::prelude::switches::{CHECK, DROP};
use doorjamb::prelude::{
    Door, DoorGame, Job, Kind, Lock, Name, Options, PlayerCommand, Sink, Stdout, Stop, Text, has_bulletins, keep_best,
    monthly, say, settings, text, very_cold, write_bulletins,
};
use doorjamb::prelude::{PlayerFound, Scan, jobs};
use frontier::screens::{BANNER, INSTRUCTIONS, MASTHEAD, SERIAL};
use record::PLAYERS;
use rules::goals::write_date;
use scenario::{Audience, Catalogue, Faults};

const CONFIG: &[u8] = b"BREED.CFG";
const USUAL_TURNS: u16 = 30;
/// How many scenarios a bulletin gives the best date of.
const SCENARIOS_IN_BULLETIN: usize = 24;

settings! { OWN:
    TURNS: Kind::Number(0, 9999), "the number of turns a day (30)";
    SCENARIOS: Kind::Path, "the folder of scenarios, if it is not this one";
    FRONTIER: Kind::Flag, "NO closes the Frontier, where callers play each other";
    MAINT: Kind::Flag, "bring the Frontier and the bulletins up to today, and exit";
}

/// The Frontier is open unless the sysop says no.
fn has_frontier(options: &Options) -> bool {
    options.number(&FRONTIER) != Some(0)
}

/// The door.
pub struct Breed {
    /// False if `/CHECK` is run with no config file, where only the scenarios count.
    is_installed: bool,
}

const TITLE_PICTURE: &[u8] = b"BREED.ANS";
const RULES: &[u8] = b"RULES.ANS";
const SCREENS: [&[u8]; 9] =
    [TITLE_PICTURE, b"MENU.ANS", RULES, b"CHART.ANS", b"WON.ANS", b"LOST.ANS", BANNER, MASTHEAD, INSTRUCTIONS];
const TITLE: Text = text!("Breed");
const USAGE: Text = text!(
    "  BREED [C:\\NODE1\\]       a caller, by a drop file or its folder\n  \
           BREED /LOCAL            play at this keyboard\n  \
           BREED /CHECK [folder]   check the set-up and the scenarios\n\n"
);

impl DoorGame for Breed {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(USAGE)
        .settings(OWN)
        .store(&PLAYERS)
        .files(frontier::FILES)
        .check_data(|_, lock| frontier::FRONTIER.check(lock))
        .welcome(|_, door| {
            door.begin_title_page(TITLE_PICTURE);
            Ok(())
        })
        .check(text!("Scenarios"), Self::check)
        .check_text(Self::check_text)
        .administer(Self::administer)
        .job(Self::job)
        .finish(|_, caller, options| write_all_bulletins(options, caller.node, &caller.name));

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        play::take_call(door)
    }
}

impl Breed {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let is_checking = options.flag(&CHECK);
        let mut only_scenarios = false;
        if let Some(path) = options.word() {
            only_scenarios = is_checking && !has_drop_file(unquoted(&path));
            options.give(if only_scenarios { &SCENARIOS } else { &DROP }, &path)?;
        }
        // A scenario's author may have nothing but the program and a folder.
        let is_installed = !is_checking || File::find_or_default(CONFIG)?.is_some();
        if is_installed {
            options.read_config(CONFIG, &[])?;
        }
        if !is_checking || !only_scenarios && has_drop_file(b".") {
            options.give(&DROP, b".")?;
        }
        Ok(Self { is_installed })
    }

    #[inline(never)]
    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        // Each fault starts a line, as an editor wants it.
        say!(&mut Stdout, "Reading them\n");
        let mut catalogue = Catalogue::new(options.text(&SCENARIOS));
        let mut faults = Faults::new(Audience::Check);
        catalogue.survey(&mut faults);
        say!(&mut Stdout, "Playable   {}\n", catalogue.numbers().count() as u16);
        if faults.count == 0 { Ok(()) } else { Err(Stop::Setup) }
    }

    fn check_text(&mut self) -> Result<(), Stop> {
        if !self.is_installed {
            return Ok(());
        }
        let lists = SERIAL.check().and(jobs::check_masked_words());
        SCREENS.iter().map(|name| jobs::check_screen(name)).fold(lists, Result::and)
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        let is_on_roll = frontier::sysop::administer(lock, command)? == PlayerFound::Yes;
        let found = best_dates::administer(&mut monthly::open(&PLAYERS, lock)?, command)?;
        Ok(if is_on_roll { PlayerFound::Yes } else { found })
    }

    fn job(&mut self, options: &Options) -> Result<Job, Stop> {
        if !options.flag(&MAINT) {
            return Ok(Job::None);
        }
        very_cold(|| {
            if has_frontier(options) {
                frontier::sysop::maintain(options.node())?;
            }
            write_all_bulletins(options, options.node(), &Name::NOBODY).map(|()| Job::Done)
        })
    }
}

#[inline(never)]
fn write_all_bulletins(options: &Options, node: u16, caller: &Name) -> Result<(), Stop> {
    if !has_bulletins(options) {
        return Ok(());
    }
    let lock = Lock::take(node)?;
    let frontier = if has_frontier(options) { frontier::Bulletin::read(&lock)? } else { None };
    let mut store = monthly::open(&PLAYERS, &lock)?;
    let mut table = ScoreTable::new();
    table.read_for_bulletins(&mut store, caller)?;
    let week_table = WeekTable::read(&mut store)?;
    let season = store.world().calendar.season;
    let mut of_the_month = Leaders::new();
    let mut of_all_time = Leaders::new();
    let mut scan = Scan::default();
    while let Some(mut dates) = store.next_row::<BestDates>(&mut scan)? {
        dates.move_to(season);
        for (leaders, period) in [(&mut of_the_month, Period::ThisMonth), (&mut of_all_time, Period::AllTime)] {
            if let Some(&first) = dates.places(period).first() {
                keep_best(leaders, (dates.scenario, first), |&(other, _)| other < dates.scenario);
            }
        }
    }
    write_bulletins(options, node, TITLE, |out: &mut dyn Sink| {
        table.write(out, TITLE);
        if let Some(frontier) = &frontier {
            frontier.write(out);
        }
        say!(out, "\n~LThe weekly challenge\n");
        week_table.write(out);
        write_leaders(out, text!("Best dates this month"), &of_the_month);
        write_leaders(out, text!("Best dates ever"), &of_all_time);
    })
}

/// The first place of each scenario, by its number.
type Leaders = heapless::Vec<(u16, Place), SCENARIOS_IN_BULLETIN>;

fn write_leaders(out: &mut dyn Sink, heading: Text, leaders: &Leaders) {
    say!(out, "\n~L{}\n", heading);
    for (scenario, place) in leaders {
        say!(out, "~GScenario {3}  ~K", *scenario);
        write_date(out, place.date);
        say!(out, "  ~7{}\n", &place.name);
    }
    if leaders.is_empty() {
        say!(out, "~7No scenario has been won yet.\n");
    }
}
