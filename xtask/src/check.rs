//! `cargo dos test`, `cargo dos faults` and `cargo dos simulate`.

use crate::cargo::{dos, host, run};
use crate::{kit, root};
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};

const STRICT: [&str; 3] = ["--", "-D", "warnings"];

/// The test programs, besides the libraries' and the examples', that need no emulator.
const HOST_TESTS: [&str; 7] = ["api", "games", "layers", "league_sim", "native", "new", "objects"];
/// Those of their tests that start an emulator, build every door afresh, wait half a minute or play whole seasons.
const SLOW_TESTS: [&str; 6] = [
    "with_dos::",
    "install::",
    "ready_made::",
    "a_caller_who_stops_taking_output",
    "rancho::play::tests::wild::",
    "::balance::",
];

/// A test in the emulator mostly waits for its clock, which keeps to real time.
const TESTS_PER_CORE: usize = 3;

/// `cargo test`, with as many tests at once as keep the processors busy, unless `RUST_TEST_THREADS` says how many.
fn emulator_tests() -> Command {
    const THREADS: &str = "RUST_TEST_THREADS";
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut command = host("test");
    command.env(THREADS, std::env::var_os(THREADS).unwrap_or((cores * TESTS_PER_CORE).to_string().into()));
    command
}

/// Whether the project is another author's door, which has none of our packages and tests.
fn is_outside() -> bool {
    root() != kit()
}

fn lint_for_host() -> Result<()> {
    // With `--all`, rustfmt would follow a door's path into the kit.
    run(host("fmt").args((!is_outside()).then_some("--all")).arg("--check"))?;
    run(host("clippy").args(["--workspace", "--all-targets"]).args(STRICT))
}

/// Checks formatting and lints for the host, for DOS and for each native archive, and then runs every test. It stops
/// at the first step that fails.
pub fn test() -> Result<()> {
    lint_for_host()?;
    if is_outside() {
        run(dos("clippy")?.arg("--bins").args(STRICT))?;
    } else {
        run(dos("clippy")?.args(["--bins", "--examples"]).args(STRICT))?;
        run(dos("clippy")?.args(["--package", "doorjamb-test-programs"]).args(STRICT))?;
        crate::native::lint()?;
    }
    run(emulator_tests().args(["--workspace", "--no-fail-fast"]))
}

/// Checks formatting and lints for the host, and runs the tests that need no emulator, but for the slowest.
pub fn test_quickly() -> Result<()> {
    lint_for_host()?;
    let mut command = host("test");
    command.args(["--workspace", "--no-fail-fast"]);
    if !is_outside() {
        command.args(["--lib", "--examples"]).args(HOST_TESTS.map(|name| format!("--test={name}")));
        command.arg("--").args(SLOW_TESTS.map(|name| format!("--skip={name}")));
    }
    run(&mut command)
}

/// Runs the campaigns of faults and the fuzz tests at their full counts, or those whose names contain `only`.
pub fn faults(only: Option<String>) -> Result<()> {
    let full = || {
        let mut command = emulator_tests();
        command.env("DOORJAMB_FAULTS", "full");
        command
    };
    let fuzz = run(full()
        .args(["--no-fail-fast", "--lib", "--test", "games", "--test", "league_sim", "--"])
        .args(only.as_deref().map_or(vec!["mangled", "wild", "of_the_upgrade"], |only| vec![only])));
    run(full().args(["--test", "faults", "--", "--nocapture"]).args(&only)).and(fuzz)
}

/// Runs the balance tests at their full length, or those whose names contain `only`, and lets them print.
pub fn simulate(only: Option<String>) -> Result<()> {
    let mut listing = host("test");
    let listed = listing
        .args(["--quiet", "--test", "games", "--test", "league_sim", "--", "--list", "::balance::"])
        .stderr(Stdio::inherit())
        .output()?;
    let listed = String::from_utf8(listed.stdout)?;
    let names = listed.lines().filter_map(|line| line.strip_suffix(": test"));
    let wanted = Vec::from_iter(names.filter(|name| only.as_ref().is_none_or(|only| name.contains(only))));
    ensure!(!wanted.is_empty(), "no simulation has that in its name");
    let mut command = host("test");
    command.env("DOORJAMB_FAULTS", "full");
    command.args(["--quiet", "--test", "games", "--test", "league_sim"]);
    run(command.args(["--", "--nocapture", "--test-threads=1", "--exact"]).args(wanted))
}
