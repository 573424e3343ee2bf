//! Somebody else's door, from a folder.

use super::start::{first_screen, hang_up, is_real, later_calls};
use super::{MoveCost, Report, median, millis};
use anyhow::{Result, bail, ensure};
use doorjamb_dosbox::{Drive, Fossil, Machine};
use std::panic;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Such a door may never give its time away, and may pause for effect. So it is taken to wait after this much silence.
const SILENCE: Duration = Duration::from_millis(1500);
/// The least and the most that the search for memory tries, in KB.
const MEMORY: (u16, u16) = (32, 576);

/// How to call it.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Measure another door: a copy of this folder, with the door's drop file in it, is drive C:. Words
    /// then choose parts of ours for the same run
    #[arg(long, requires = "command")]
    pub folder: Option<PathBuf>,
    /// The DOS command that runs it from C:\ for a caller on COM1
    #[arg(long, requires = "folder")]
    command: Option<String>,
    /// What a new player types after the first prompt, with | for Enter
    #[arg(long, requires = "folder", default_value = "")]
    keys: String,
    /// The keys of some moves, after those
    #[arg(long, requires = "folder", default_value = "")]
    moves: String,
    /// Leave out the search for its least memory, which takes minutes
    #[arg(long, requires = "folder")]
    no_memory: bool,
    /// The machine's date, for a door whose game began later
    #[arg(long, requires = "folder", value_name = "YEAR-MONTH-DAY", default_value = "1994-6-15", value_parser = date)]
    date: Date,
    /// The port's rate
    #[arg(long, requires = "folder", value_name = "BPS", default_value_t = 38_400)]
    rate: u32,
}

/// Year, month and day.
type Date = (u16, u8, u8);

fn date(text: &str) -> Result<Date> {
    let [year, month, day] = Vec::from_iter(text.split('-'))[..] else { bail!("write it as 1994-6-15") };
    Ok((year.parse()?, month.parse()?, day.parse()?))
}

struct Other<'a> {
    folder: &'a Path,
    command: &'a str,
    keys: String,
    moves: String,
    date: Date,
    rate: u32,
    fossil: Option<&'a Fossil>,
}

impl Other<'_> {
    /// A machine with a fresh copy of the folder.
    fn machine(&self) -> Machine {
        let drive = Drive::new();
        let (year, month, day) = self.date;
        let machine =
            Machine::new(drive.copy(self.folder, "")).date(year, month, day).rate(self.rate).waits_after(SILENCE);
        self.fossil.into_iter().cloned().fold(machine, Machine::fossil)
    }

    /// Whether it shows a screen, takes the keys and is still running, with `kb` free.
    fn plays_in(&self, kb: u16) -> bool {
        let call = &mut self.machine().free_kb(kb).turbo().call(self.command);
        let shown = call.try_wait_until("a screen", |call| is_real(&call.screen()) || call.elapsed().as_secs() > 20);
        shown.is_ok()
            && is_real(&call.settle().screen())
            && self.keys.chars().all(|key| call.send(key.to_string()).settle().poll().is_ok_and(|exit| exit.is_none()))
            && call.poll().is_ok_and(|exit| exit.is_none())
    }

    fn least_memory(&self) -> Option<u16> {
        let sizes = Vec::from_iter(MEMORY.0..=MEMORY.1);
        // Short of memory, a door may hang the machine, which the harness reports with a panic.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let least = sizes.partition_point(|&kb| !panic::catch_unwind(|| self.plays_in(kb)).unwrap_or(false));
        panic::set_hook(hook);
        sizes.get(least).copied()
    }

    /// Makes the first call, and gives the machine that it was made on.
    fn play(&self, report: &mut Report) -> Result<Machine> {
        let machine = self.machine();
        let (mut call, time) = first_screen(&machine, self.command);
        report.note("Start to the first screen, on the very first call", millis(time));
        let mut answers = Vec::new();
        for (place, key) in (1..).zip(self.keys.chars()) {
            answers.extend(call.timed(key.to_string()));
            ensure!(call.poll()?.is_none(), "the door ended at key {place} of --keys:{:?}", call.screen());
        }
        if let Some(longest) = answers.iter().max_by_key(|answer| answer.bytes) {
            let waits = Vec::from_iter(answers.iter().map(|answer| answer.first_byte));
            report.note("Keys that were answered", answers.len());
            report.note("Median bytes for a key", median(answers.iter().map(|answer| answer.bytes).collect()));
            report.note("Key to answer, slowest", millis(waits.iter().copied().max().unwrap_or_default()));
            report.note("Key to answer, median", millis(median(waits)));
            let what = format!("Share of the line in the longest answer, of {} bytes", longest.bytes);
            report.note(&what, format!("{:.1}%", longest.line_fill * 100.0));
        }
        eprintln!("The keys led to this screen:{:?}", call.screen());
        if !self.moves.is_empty() {
            let mut costs = Vec::new();
            for key in self.moves.chars() {
                let before = call.probe().counters();
                let Some(answer) = call.timed(key.to_string()) else { continue };
                costs.push(MoveCost { processor: answer.first_byte, used: call.probe().counters() - before });
            }
            report.note(
                "Key to answer in play, median, without the disk",
                millis(median(costs.iter().map(|cost| cost.processor).collect())),
            );
            report.moves(costs, None);
            eprintln!("The moves led to this screen:{:?}", call.screen());
        }
        hang_up(call);
        Ok(machine)
    }
}

/// Adds the name and size of each program and overlay under `folder`.
fn programs(folder: &Path, found: &mut Vec<(String, u64)>) -> Result<()> {
    for entry in fs_err::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type()?.is_dir() {
            programs(&entry.path(), found)?;
        } else if name.ends_with(".EXE") || name.ends_with(".OVR") {
            found.push((name, entry.metadata()?.len()));
        }
    }
    Ok(())
}

pub fn measure(report: &mut Report, folder: &Path, options: &Options, fossil: Option<&Fossil>) -> Result<()> {
    let command = options.command.as_deref().unwrap_or_default();
    let mut files = Vec::new();
    let other = Other {
        folder,
        command,
        keys: options.keys.replace('|', "\r"),
        moves: options.moves.replace('|', "\r"),
        date: options.date,
        rate: options.rate,
        fossil,
    };
    programs(folder, &mut files)?;
    other.machine().boot(command)?;
    report.table(command);
    files.sort();
    files.iter().for_each(|(name, bytes)| report.note(&format!("{name}, bytes"), bytes));
    let machine = other.play(report)?;
    later_calls(report, &machine, command, false);
    if options.no_memory {
        return Ok(());
    }
    let memory = other.least_memory().map_or(format!("over {}", MEMORY.1), |kb| kb.to_string());
    report.note("Least free memory that it plays the keys in, KB", memory);
    Ok(())
}
