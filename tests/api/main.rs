//! The public API and its manuals. Nothing here needs an emulator.

mod boundary;
mod manuals;
mod rustdoc;
mod tutorial_page;

use std::path::{Path, PathBuf};

/// The names that the prelude keeps, hidden, for doors of the first release.
const HIDDEN_NAMES: [&str; 6] = ["Entry", "Errand", "Game", "Store", "publish", "run"];

/// Every file under `folder` that has this `extension`.
fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}
