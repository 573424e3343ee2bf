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
