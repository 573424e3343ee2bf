//! The archives, from download to upgrade.

mod batch;
#[path = "../common/mod.rs"]
mod common;
mod contents;
mod playing;
mod setup;

use common::*;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::LazyLock;
use xtask::dist;

/// What `cargo dos dist` wrote for a door.
struct Archive {
    door: &'static dist::Door,
    bytes: Vec<u8>,
}

static ARCHIVES: LazyLock<Vec<Archive>> = LazyLock::new(|| {
    let drive = Drive::new();
    dist::write(&drive.path("")).unwrap_or_else(|error| panic!("{error:#}"));
    let read = |door: &'static dist::Door| Archive { door, bytes: drive.read(&format!("{}.ZIP", door.dos_name())) };
    dist::Door::all().unwrap().into_iter().map(read).collect()
});

impl Archive {
    fn of(name: &str) -> &'static Self {
        ARCHIVES.iter().find(|archive| archive.door.name == name).unwrap()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let mut zip = zip::ZipArchive::new(Cursor::new(&self.bytes)).unwrap();
        let indexes = 0..zip.len();
        let read = |index| {
            let mut file = zip.by_index(index).unwrap();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).unwrap();
            (file.name().to_owned(), bytes)
        };
        indexes.map(read).collect()
    }

    fn manual(&self) -> String {
        cp437::decode(&self.files()[&format!("{}.DOC", self.door.dos_name())])
    }

    /// Where the manual puts a file of the door's.
    fn path(&self, file: &str) -> String {
        format!("DOORS/{}/{file}", self.door.dos_name())
    }

    fn unzip(&self, drive: &Drive) {
        self.files().iter().for_each(|(name, bytes)| _ = drive.write(&self.path(name), bytes));
    }

    fn batch(&self) -> String {
        self.path(&format!("{}.BAT", self.door.batch))
    }
}

/// A board's machine. It is fast, since Rancho's first call compiles its files.
fn machine(drive: &Drive) -> Machine {
    Machine::new(drive).free_kb(384).rate(115_200).cycles(30_000).date(1994, 6, 15)
}
