//! `cargo dos bench`: each budget beside what the emulator measures. `docs/figures.md` has the method.
//!
//! A door joins by getting a caller in `xtask::board` and a [`Plan`].

mod breed;
mod cards;
mod league;
mod line;
mod monthly;
mod night;
mod other;
mod profile;
mod rancho;
mod report;
mod start;

use anyhow::{Result, ensure};
use doorjamb_dosbox::{Call, Fossil};
use report::{MoveCost, Report, beyond_line, median, millis};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use xtask::board::{self, Board, Door, Seat, to_menu};

/// Redraws the screen.
const CTRL_R: &str = "\x12";

/// How many players a crowded game has.
const CROWD: u16 = 5000;

/// Longer than a job keeps away from the lock between its slices.
const PAUSE: Duration = Duration::from_millis(250);

/// Budgets, with the disk.
const MOVE: Duration = Duration::from_millis(80);
const START: Duration = Duration::from_millis(600);
const LEAVING: Duration = Duration::from_secs(1);

/// What to measure.
#[derive(clap::Args)]
pub struct Options {
    /// Only the parts whose names have all these words: a door, league, start, play, line, crowd, upkeep or profile.
    /// A word may list several, as in cover11,breed
    only: Vec<String>,
    /// A FOSSIL driver to load for `start`, or for another door
    #[arg(long, value_name = "FILE")]
    fossil: Option<PathBuf>,
    /// The driver's command line
    #[arg(long, requires = "fossil", value_name = "ARGUMENTS", default_value = "")]
    fossil_args: String,
    /// Measure the doors that are installed in this folder's COVER11, SLGUPPY, BREED and RANCHO, such as another
    /// checkout's dist/, and build none. It leaves out league, start and profile
    #[arg(long, value_name = "FOLDER")]
    dist: Option<PathBuf>,
    /// How many parts run at once. They mostly wait for the emulator's clock, which other parts do not disturb
    #[arg(long, value_name = "COUNT", default_value_t = 4)]
    jobs: usize,
    #[command(flatten)]
    other: other::Options,
}

type Part = fn(&mut Report, &Plan);

/// What differs from door to door.
#[derive(Clone)]
pub struct Plan {
    door: &'static Door,
    /// Where it is installed, if it is not to be built.
    folder: Option<PathBuf>,
    /// The budget for its least memory.
    memory_kb: u16,
    /// Goes from the title to where `help` shows the instructions.
    to_menu: fn(&mut Call),
    help: &'static str,
    /// Goes from either to a game.
    to_game: fn(&mut Call),
    /// Its parts, besides `start` and `line`.
    parts: &'static [(&'static str, Part)],
}

impl Plan {
    fn board(&self) -> Board {
        self.folder.as_ref().map_or_else(|| Board::new(self.door), |folder| Board::copied_from(folder, self.door))
    }
}

const COVER11: Plan = Plan {
    door: &board::cover11::DOOR,
    folder: None,
    memory_kb: 96,
    to_menu: |call| drop(to_menu(call)),
    help: "i",
    to_game: |call| drop(board::cover11::DOOR.begin(call, "p")),
    parts: &[("play", cards::measure), ("crowd", monthly::measure), ("profile", monthly::profiles)],
};

const SLGUPPY: Plan = Plan {
    door: &board::guppies::DOOR,
    folder: None,
    to_game: |call| drop(board::guppies::DOOR.begin(call, "p")),
    ..COVER11
};

const BREED: Plan = Plan {
    door: &board::breed::DOOR,
    folder: None,
    memory_kb: 160,
    to_game: |call| {
        let keys = if to_menu(call).contains("Carry on") { "c" } else { board::breed::FIRST_COLONY };
        call.enter(keys);
    },
    parts: &[
        ("play", breed::measure),
        ("play city", breed::measure_city),
        ("play frontier", breed::measure_frontier),
        ("crowd", monthly::measure),
        ("profile", monthly::profiles),
    ],
    ..COVER11
};

const RANCHO: Plan = Plan {
    door: &board::rancho::DOOR,
    folder: None,
    memory_kb: 192,
    to_menu: |call| drop(board::rancho::to_room(call)),
    help: "?",
    to_game: |call| drop(board::rancho::to_room(call)),
    parts: &[
        ("play", rancho::measure),
        ("crowd", rancho::measure_crowd),
        ("crowd sitter", rancho::measure_with_sitter),
        ("crowd walker", rancho::measure_with_walker),
        ("upkeep", night::measure),
        ("profile", rancho::profiles),
        ("night profile", night::profiles),
    ],
};

/// One table of the benchmark.
struct Table<'a> {
    name: String,
    measure: Box<dyn Fn(&mut Report) + Send + 'a>,
}

impl Table<'_> {
    /// Measures and prints it, and gives the number of budgets that do not hold. If it cannot be played, the harness's
    /// panic says why, and that counts as one.
    fn run(&self) -> usize {
        let report = &mut Report::default();
        report.table(&self.name);
        if catch_unwind(AssertUnwindSafe(|| (self.measure)(report))).is_err() {
            report.judge("The rest could be played", "no", "", false);
        }
        report.missed
    }
}

/// The tables whose names have all the `words`, the slowest first.
fn tables<'a>(words: &[String], plans: &'a [Plan], fossil: Option<&'a Fossil>) -> Vec<Table<'a>> {
    let mut tables = vec![
        Table { name: "league".into(), measure: Box::new(league::measure) },
        Table { name: "league profile".into(), measure: Box::new(league::profile) },
    ];
    for plan in plans {
        let door = plan.door.name;
        for &(part, measure) in plan.parts.iter().rev().chain(&[("line", line::measure as Part)]) {
            tables
                .push(Table { name: format!("{door} {part}"), measure: Box::new(move |report| measure(report, plan)) });
        }
        let start = move |report: &mut Report| start::measure(report, plan, fossil);
        tables.push(Table { name: format!("{door} start"), measure: Box::new(start) });
    }
    let wants_profiles = words.iter().any(|word| word == "profile");
    tables.retain(|table| words.iter().all(|word| word.split(',').any(|choice| table.name.contains(choice))));
    tables.retain(|table| wants_profiles || !table.name.ends_with("profile"));
    tables
}

/// Whether a table needs the map or the sizes of a program that has been built here.
fn needs_build(table: &Table) -> bool {
    ["league", "start", "profile"].iter().any(|part| table.name.ends_with(part))
}

fn plans(dist: Option<&Path>) -> [Plan; 4] {
    let folder = |plan: &Plan| dist.map(|dist| dist.join(plan.door.name.to_uppercase()));
    [RANCHO, BREED, SLGUPPY, COVER11].map(|plan| Plan { folder: folder(&plan), ..plan })
}

pub fn bench(options: &Options) -> Result<()> {
    let fossil = options.fossil.clone().map(|driver| Fossil::Driver(driver, options.fossil_args.clone()));
    if let Some(folder) = &options.other.folder {
        other::measure(&mut Report::default(), folder, &options.other, fossil.as_ref())?;
        if options.only.is_empty() {
            return Ok(());
        }
    }
    let plans = plans(options.dist.as_deref());
    let mut tables = tables(&options.only, &plans, fossil.as_ref());
    tables.retain(|table| options.dist.is_none() || !needs_build(table));
    ensure!(!tables.is_empty(), "no part of the benchmark is called `{}`; --help lists them", options.only.join(" "));
    // These go by the host's clock too, so they run alone.
    let is_delicate = |table: &Table| table.name.ends_with("start") || table.name.ends_with("profile");
    let (delicate, others): (Vec<_>, Vec<_>) = tables.into_iter().partition(is_delicate);
    let mut missed = delicate.iter().map(Table::run).sum::<usize>();
    let queue = Mutex::new(others.into_iter());
    let next = || queue.lock().expect("no part runs while the queue is held").next();
    let work = || std::iter::from_fn(next).map(|table| table.run()).sum::<usize>();
    missed += std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..options.jobs.max(1)).map(|_| scope.spawn(work)));
        workers.into_iter().map(|worker| worker.join().expect("a part's panic is caught")).sum::<usize>()
    });
    ensure!(missed == 0, "budgets that do not hold: {missed}");
    Ok(())
}
