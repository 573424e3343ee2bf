//! `cargo dos test` and `cargo dos simulate`.

use crate::cargo::{dos, host, run};
use anyhow::Result;

/// Checks formatting, then lints for the host and for DOS, then the API's docs, then runs every test. It stops at the first that fails.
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
