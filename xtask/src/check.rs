//! `cargo dos test` and `cargo dos simulate`.

use crate::cargo::{dos, host, run};
use crate::compile::Package;
use anyhow::Result;

/// Checks formatting, then lints for the host and for DOS, then runs every test. It stops at the first that fails.
pub fn test() -> Result<()> {
    const STRICT: [&str; 3] = ["--", "-D", "warnings"];
    run(host("fmt").args(["--all", "--check"]))?;
    run(host("clippy").args(["--workspace", "--all-targets"]).args(STRICT))?;
    for package in [Package::Doors, Package::Programs] {
        run(dos("clippy")?.args(["--package", package.name()]).args(STRICT))?;
    }
    run(host("test").args(["--workspace", "--no-fail-fast"]))
}

/// Runs Rancho Nevada's balance tests, and lets them print.
pub fn simulate() -> Result<()> {
    run(host("test").args([
        "--quiet",
        "--lib",
        "rancho::rules::tests::balance",
        "--",
        "--nocapture",
        "--test-threads=1",
    ]))
}
