//! A drive, as a test sees it.

use super::volume::{Counters, Fault, Volume, key, split};
use std::prelude::rust_2024::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A DOS drive in memory, with SHARE loaded. A clone is the same drive.
#[derive(Clone)]
pub struct Drive(Arc<Mutex<Volume>>);

impl Default for Drive {
    fn default() -> Self {
        super::take_over();
        Self(Arc::default())
    }
}

impl Drive {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// One with the files in `assets/<door>/` of the package that is being tested, in CP437 and CR LF.
    pub fn with_assets(door: &str) -> Self {
        let drive = Self::new();
        let package = std::env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests");
        drive.install(&std::path::Path::new(&package).join("assets").join(door), "");
        drive
    }

    fn install(&self, from: &std::path::Path, folder: &str) {
        for entry in from.read_dir().expect("a folder of assets").flatten() {
            let name = format!("{folder}\\{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.install(&entry.path(), &name);
            } else {
                let text = std::fs::read_to_string(entry.path()).expect("an asset is UTF-8");
                self.write(&name, doorjamb_dosbox::cp437::encode(&text.replace("\r\n", "\n").replace('\n', "\r\n")));
            }
        }
    }

    pub(super) fn volume(&self) -> MutexGuard<'_, Volume> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Another drive with the same files.
    pub fn fork(&self) -> Self {
        Self(Arc::new(Mutex::new(self.volume().clone())))
    }

    /// Makes or replaces a file, and its folder.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.write_at_minute(path, bytes, 0);
    }

    /// Like `write`, with the time of the change.
    pub fn write_at_minute(&self, path: &str, bytes: impl AsRef<[u8]>, minute: u32) {
        let mut volume = self.volume();
        let key = key(path.as_bytes());
        volume.folders.insert(split(&key).0.into());
        let file = volume.create(key);
        let contents = &mut volume.contents[file];
        contents.bytes = bytes.as_ref().into();
        contents.minute = minute;
        contents.commit();
    }

    /// A file, if it is there.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        let volume = self.volume();
        volume.names.get(&key(path.as_bytes())).map(|&file| volume.contents[file].bytes.clone())
    }

    /// Deletes a file.
    pub fn remove(&self, path: &str) {
        self.volume().names.remove(&key(path.as_bytes())).expect("the file is there");
    }

    /// The paths of all files, in order.
    pub fn names(&self) -> Vec<String> {
        self.volume().names.keys().map(|name| String::from_utf8_lossy(name).into()).collect()
    }

    /// Turns region locks and sharing modes on or off.
    pub fn set_share(&self, on: bool) {
        self.volume().without_share = !on;
    }

    /// Lets files grow by this many bytes before the disk is full, or by any number.
    pub fn set_room(&self, room: Option<usize>) {
        self.volume().room = room;
    }

    /// Refuses the next `times` opens of a file, as if another program held it.
    pub fn refuse(&self, path: &str, times: usize) {
        self.volume().refusals.insert(key(path.as_bytes()), times);
    }

    /// Has every read fail that touches these bytes of a file. An empty range mends the file.
    pub fn set_bad_spot(&self, path: &str, bytes: core::ops::Range<usize>) {
        let mut volume = self.volume();
        let file = volume.names[&key(path.as_bytes())];
        volume.contents[file].bad_spot = bytes;
    }

    /// Lets `changes` writes, commits, creations, renames and deletions succeed, and has `fault` strike the next.
    pub fn fail_after(&self, changes: usize, fault: Fault, seed: u64) {
        self.volume().fault = Some((fault, changes, seed));
    }

    /// Brings power back and calls off any fault to come. Says whether one has struck.
    pub fn repair(&self) -> bool {
        let mut volume = self.volume();
        volume.fault = None;
        volume.dead = false;
        std::mem::take(&mut volume.struck)
    }

    /// Runs `work`, and gives a line for each thing that it did on the drive, which begins with the accesses that it
    /// cost on the harness's modelled disk. A last line has their sum and the disk's time.
    pub fn trace(&self, work: impl FnOnce()) -> String {
        self.take_counters();
        self.volume().trace = Some(String::new());
        work();
        let mut volume = self.volume();
        let lines = volume.trace.take().unwrap_or_default();
        let done = volume.counters;
        let bytes = done.read + done.written;
        let time = done.disk_time().as_millis();
        let lock = done.longest_lock.as_millis();
        std::format!("{lines}{} accesses, {bytes} bytes, {time} ms; the lock for up to {lock} ms\n", done.accesses)
    }

    /// The work done since the last time that this was asked.
    pub fn take_counters(&self) -> Counters {
        std::mem::take(&mut self.volume().counters)
    }
}
