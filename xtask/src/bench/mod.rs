//! `cargo dos bench`: each budget beside what the emulator measures. `docs/figures.md` has the method.
//!
//! A door joins by getting a caller in `xtask::board` and a [`Plan`].

mod breed;
mod cards;
mod league;
mod line;
mod monthly;
mod other;
mod profile;
mod rancho;
mod report;
mod start;

use anyhow::{Result, ensure};
use doorjamb_dosbox::{Call, Fossil};
use report::{Report, median, millis};
use std::path::PathBuf;
use xtask::board::{self, Door, Seat, to_menu};

/// Redraws the screen.
const CTRL_R: &str = "\x12";

/// What to measure.
#[derive(clap::Args)]
pub struct Options {
    /// Only the parts whose names have all these words: a door, league, start, play, line, crowd, upkeep or profile
    only: Vec<String>,
    /// A FOSSIL driver to load for `start`, or for another door
    #[arg(long, value_name = "FILE")]
    fossil: Option<PathBuf>,
    /// The driver's command line
    #[arg(long, requires = "fossil", value_name = "ARGUMENTS", default_value = "")]
    fossil_args: String,
    #[command(flatten)]
    other: other::Options,
}

type Part = fn(&mut Report, &Plan);

/// What differs from door to door.
pub struct Plan {
    door: &'static Door,
    memory_kb: u16,
    /// Goes from the title to where `help` shows the instructions.
    to_menu: fn(&mut Call),
    help: &'static str,
    /// Goes from either to a game.
    to_game: fn(&mut Call),
    /// Its parts, besides `start` and `line`.
    parts: &'static [(&'static str, Part)],
}

const COVER11: Plan = Plan {
    door: &board::cover11::DOOR,
    memory_kb: 120,
    to_menu: |call| drop(to_menu(call)),
    help: "i",
    to_game: |call| drop(board::cover11::DOOR.begin(call, "p")),
    parts: &[("play", cards::measure), ("crowd", monthly::measure), ("profile", monthly::profiles)],
};

const SLGUPPY: Plan =
    Plan { door: &board::guppies::DOOR, to_game: |call| drop(board::guppies::DOOR.begin(call, "p")), ..COVER11 };

const BREED: Plan = Plan {
    door: &board::breed::DOOR,
    memory_kb: 192,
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
    memory_kb: 240,
    to_menu: |call| drop(board::rancho::to_room(call)),
    help: "?",
    to_game: |call| drop(board::rancho::to_room(call)),
    parts: &[
        ("play", rancho::measure),
        ("crowd", rancho::measure_crowd),
        ("upkeep", rancho::measure_upkeep),
        ("profile", rancho::profiles),
    ],
};

pub fn bench(options: &Options) -> Result<()> {
    let fossil = options.fossil.clone().map(|driver| Fossil::Driver(driver, options.fossil_args.clone()));
    let report = &mut Report::default();
    let mut parts = 0;
    if let Some(folder) = &options.other.folder {
        return other::measure(report, folder, &options.other, fossil.as_ref());
    }
    let asked = |word: &str| options.only.iter().any(|only| only == word);
    for plan in [&COVER11, &SLGUPPY, &BREED, &RANCHO] {
        let mut run = |part: &str, measure: &dyn Fn(&mut Report, &Plan)| {
            let name = format!("{} {part}", plan.door.name);
            if options.only.iter().all(|word| name.contains(word)) && (part != "profile" || asked(part)) {
                parts += 1;
                report.table(&name);
                measure(report, plan);
            }
        };
        run("start", &|report, plan| start::measure(report, plan, fossil.as_ref()));
        run("line", &line::measure);
        plan.parts.iter().for_each(|(part, measure)| run(part, measure));
    }
    if options.only.iter().all(|word| word == "league") {
        parts += 1;
        report.table("league");
        league::measure(report);
    }
    ensure!(parts != 0, "no part of the benchmark is called `{}`; --help lists them", options.only.join(" "));
    ensure!(report.missed == 0, "budgets that do not hold: {}", report.missed);
    Ok(())
}
