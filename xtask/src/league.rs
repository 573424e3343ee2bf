//! LEAGUE, which is no door, and has a folder and an archive of its own.

use crate::compile::{self, Package};
use crate::{Options, Summary, assets, root, write_exe};
use anyhow::Result;
use fs_err as fs;
use std::path::{Path, PathBuf};

/// As in `src/bin`.
pub const NAME: &str = "league";

/// Builds `LEAGUE.EXE`, and writes it into the folder `into` with its sample config and its description.
pub fn install(into: &Path) -> Result<Summary> {
    let summary = write_exe(Package::Doors, NAME, &Options::default(), into)?;
    for name in ["LEAGUE.CF_", "FILE_ID.DIZ"] {
        let text = fs::read_to_string(root().join("assets/league").join(name))?;
        fs::write(
            into.join(name),
            assets::encode(text.replace("{version}", env!("CARGO_PKG_VERSION")).as_bytes(), name)?,
        )?;
    }
    Ok(summary)
}

/// Builds the native program, and gives its path.
pub fn native() -> Result<PathBuf> {
    compile::for_host(Package::Doors, NAME)
}

/// What the benchmark and `src/games/tests/league_day.rs` agree on. That test plays a league on the simulator.
pub mod day {
    use anyhow::{Context, Result, ensure};
    use fs_err as fs;
    use std::ops::Range;
    use std::path::PathBuf;
    use std::time::Duration;

    /// How many each board has.
    pub const CALLERS: usize = 20;
    /// What such a board may send and get.
    pub const DAILY_BYTES: usize = 20_000;
    /// The number of the hub.
    pub const HUB: usize = 1;
    /// That of the member that is measured.
    pub const MEMBER: usize = 5;
    /// The year of the days.
    pub const YEAR: u16 = 1994;
    /// Their month.
    pub const MONTH: u8 = 6;
    /// The days that are played. On the last, the first day's raids are answered.
    pub const DAYS: Range<u8> = 6..11;

    const VARIABLE: &str = "DOORJAMB_LEAGUE_DAY";

    /// A league for the test to play.
    pub struct Order {
        /// Its size.
        pub boards: usize,
        /// Where the test leaves its files.
        pub folder: PathBuf,
    }

    /// What the simulator has measured.
    pub struct Answer {
        /// The member's bytes on its busiest day.
        pub bytes: usize,
        /// The modelled disk's time in the hub's last run.
        pub hubs_disk: Duration,
    }

    impl Order {
        /// The order under which the test is running, if there is one.
        pub fn from_environment() -> Option<Self> {
            let text = std::env::var(VARIABLE).ok()?;
            let (boards, folder) = text.split_once(' ')?;
            Some(Self { boards: boards.parse().ok()?, folder: folder.into() })
        }

        /// The drive of the hub or of the member, before its last run.
        pub fn folder_of(&self, board: usize) -> PathBuf {
            self.folder.join(board.to_string())
        }

        /// Leaves the test's figures for [`place`](Self::place).
        pub fn answer(&self, bytes: usize, hubs_disk: Duration) {
            fs::write(self.folder.join("answer"), format!("{bytes} {}", hubs_disk.as_millis())).unwrap();
        }

        /// Runs the test.
        pub fn place(&self) -> Result<Answer> {
            let mut test = crate::cargo::host("test");
            test.args(["--quiet", "--test", "games", "league_day::"]);
            let output = test.env(VARIABLE, format!("{} {}", self.boards, self.folder.display())).output()?;
            let printed = [output.stdout, output.stderr].concat();
            ensure!(output.status.success(), "the league was not played:\n{}", String::from_utf8_lossy(&printed));
            let answer = fs::read_to_string(self.folder.join("answer"))?;
            let (bytes, millis) = answer.split_once(' ').context("the answer has two figures")?;
            Ok(Answer { bytes: bytes.parse()?, hubs_disk: Duration::from_millis(millis.parse()?) })
        }
    }
}
