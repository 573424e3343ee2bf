//! `cargo dos test`, `cargo dos faults` and `cargo dos simulate`.

use crate::cargo::{dos, host, run};
use anyhow::Result;

/// Checks formatting, lints for the host and for DOS, and the API's docs, and then runs every test. It stops at the
/// first that fails.
pub fn test() -> Result<()> {
    const STRICT: [&str; 3] = ["--", "-D", "warnings"];
    run(host("fmt").args(["--all", "--check"]))?;
    run(host("clippy").args(["--workspace", "--all-targets"]).args(STRICT))?;
    for programs in [["--bins", "--examples"], ["--package", "doorjamb-test-programs"]] {
        run(dos("clippy")?.args(programs).args(STRICT))?;
    }
    run(host("doc").args(["--quiet", "--no-deps", "--lib"]).env("RUSTDOCFLAGS", "-D warnings"))?;
    run(host("test").args(["--workspace", "--no-fail-fast"]))
}

/// Runs the campaigns of faults and the fuzz tests at their full counts, or those whose names contain `only`.
pub fn faults(only: Option<String>) -> Result<()> {
    let full = || {
        let mut command = host("test");
        command.env("DOORJAMB_FAULTS", "full");
        command
    };
    let fuzz = run(full()
        .args(["--lib", "--test", "games", "--"])
        .args(only.as_deref().map_or(vec!["mangled", "wild"], |only| vec![only])));
    run(full().args(["--test", "faults", "--", "--nocapture"]).args(&only)).and(fuzz)
}

/// Runs Rancho Nevada's balance tests, and lets them print.
pub fn simulate() -> Result<()> {
    run(host("test").args([
        "--quiet",
        "--test",
        "games",
        "rancho::rules::tests::balance",
        "--",
        "--nocapture",
        "--test-threads=1",
    ]))
}
