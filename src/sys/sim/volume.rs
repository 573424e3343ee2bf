//! What is on a drive, and what a fault does to it.

use doorjamb::__private::machine::FileError;
use doorjamb_dosbox::disk;
use oorandom::Rand32;
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;
use std::time::Duration;

const SECTOR: usize = 512;
/// What the disk last held, which shows in a gap that nothing has been written to.
const GARBAGE: u8 = 0xF6;
/// The time that any change gives a file, as DOS packs it: noon, since no two changes need be seconds apart.
const STAMP_OF_A_CHANGE: u32 = 12 << 11;

/// What can happen to a change to the disk.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Fault {
    /// It is torn, what was not committed may be lost, and nothing works until the drive is repaired.
    PowerCut,
    /// It is torn and fails, and the machine runs on.
    BadWrite,
}

/// The work that a drive has done.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Counters {
    /// Bytes read.
    pub read: usize,
    /// Bytes written.
    pub written: usize,
    /// Moves of a file's position.
    pub seeks: usize,
    /// Commits.
    pub commits: usize,
    /// Accesses to the harness's modelled disk.
    pub accesses: usize,
    /// The most of that disk's time that has gone by while one node held the lock.
    pub longest_lock: Duration,
}

impl Counters {
    /// The time that the harness's modelled disk takes.
    pub fn disk_time(&self) -> Duration {
        disk::time(self.accesses as u32, (self.read + self.written) as u64)
    }
}

/// A write that is not yet committed.
#[derive(Clone)]
struct Pending {
    at: usize,
    old: Vec<u8>,
    new: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub minute: u32,
    pub stamp: u32,
    pub handles: usize,
    /// Its maker still has it open.
    pub exclusive: bool,
    pub locked: bool,
    /// Bytes that cannot be read.
    pub bad_spot: core::ops::Range<usize>,
    committed_length: usize,
    pending: Vec<Pending>,
}

impl Contents {
    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes.resize(self.bytes.len().max(at + bytes.len()), GARBAGE);
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write(&mut self, at: usize, new: &[u8]) {
        let old = self.bytes.get(at..self.bytes.len().min(at + new.len())).unwrap_or_default().into();
        self.pending.push(Pending { at, old, new: new.into() });
        self.put(at, new);
    }

    pub fn commit(&mut self) {
        if !self.pending.is_empty() {
            self.stamp = STAMP_OF_A_CHANGE;
        }
        self.pending.clear();
        self.committed_length = self.bytes.len();
    }

    /// Leaves part of a write, or ruins every sector that it touches.
    fn tear(&mut self, write: &Pending, random: &mut Rand32) {
        if random.rand_range(0..3) == 0 {
            let end = (write.at + write.new.len()).next_multiple_of(SECTOR).min(self.bytes.len());
            self.bytes.iter_mut().take(end).skip(write.at / SECTOR * SECTOR).for_each(|byte| *byte = GARBAGE);
        } else {
            self.put(write.at, &write.new[..random.rand_range(0..write.new.len() as u32 + 1) as usize]);
        }
    }

    /// Takes the pending writes back, and gives them.
    fn undo(&mut self, from: usize) -> Vec<Pending> {
        let writes = self.pending.split_off(from);
        writes.iter().rev().for_each(|write| self.put(write.at, &write.old));
        writes
    }

    /// Each write that was not committed is lost, done or torn, and the directory may not have the new length.
    fn lose_power(&mut self, random: &mut Rand32) {
        let writes = self.undo(0);
        self.bytes.truncate(self.committed_length);
        for write in &writes {
            match random.rand_range(0..4) {
                0 => {}
                1 => self.put(write.at, &write.new),
                _ => self.tear(write, random),
            }
        }
        if random.rand_range(0..2) == 0 {
            self.bytes.truncate(self.committed_length);
        }
        self.commit();
    }
}

#[derive(Clone, Default)]
pub struct Volume {
    /// By path from the root, in capitals. The number is a place in `contents`, so that a handle outlives its name.
    pub names: BTreeMap<Vec<u8>, usize>,
    pub contents: Vec<Contents>,
    pub folders: BTreeSet<Vec<u8>>,
    pub without_share: bool,
    /// By how many bytes files may still grow.
    pub room: Option<usize>,
    /// How many more opens of each file are refused.
    pub refusals: BTreeMap<Vec<u8>, usize>,
    /// The fault to come, after how many changes, and the seed of its effects.
    pub fault: Option<(Fault, usize, u64)>,
    pub struck: bool,
    pub dead: bool,
    pub counters: Counters,
    pub head: disk::Head,
    /// All the modelled disk's time so far.
    pub disk_clock: Duration,
    /// A line for each operation, while that is wanted.
    pub trace: Option<String>,
}

/// `path` from the root, in capitals. Every node's current folder is the root.
pub fn key(path: &[u8]) -> Vec<u8> {
    let path = path.to_ascii_uppercase();
    let parts = path.strip_prefix(b"C:").unwrap_or(&path).split(|byte| b"\\/".contains(byte));
    parts.filter(|part| !matches!(part, [] | [b'.'])).collect::<Vec<_>>().join(&b'\\')
}

/// The folder and the name in a key.
pub fn split(key: &[u8]) -> (&[u8], &[u8]) {
    key.iter().rposition(|&byte| byte == b'\\').map_or((&[], key), |at| (&key[..at], &key[at + 1..]))
}

impl Volume {
    /// Counts the accesses of an operation that moved `bytes`. `what` describes it, for the trace.
    pub fn charge(&mut self, accesses: u32, bytes: usize, what: core::fmt::Arguments) {
        self.counters.accesses += accesses as usize;
        self.disk_clock += disk::time(accesses, bytes as u64);
        if let Some(trace) = &mut self.trace {
            trace.push_str(&std::format!("{accesses} {what}\n"));
        }
    }

    /// Counts an operation on the name `path`, which costs `accesses` if it succeeds.
    pub fn charge_name(&mut self, verb: &str, path: &[u8], accesses: u32, has_succeeded: bool) {
        let accesses = self.head.leave(if has_succeeded { accesses } else { disk::LOOKUP });
        let outcome = if has_succeeded { "" } else { " fails" };
        self.charge(accesses, 0, format_args!("{verb} {}{outcome}", path.escape_ascii()));
    }

    pub fn create(&mut self, key: Vec<u8>) -> usize {
        let file = *self.names.entry(key).or_insert(self.contents.len());
        self.contents.resize_with(self.contents.len().max(file + 1), Contents::default);
        self.truncate(file);
        file
    }

    pub fn truncate(&mut self, file: usize) {
        let contents = &mut self.contents[file];
        self.room = self.room.map(|room| room + contents.bytes.len());
        contents.bytes = Vec::new();
        contents.stamp = STAMP_OF_A_CHANGE;
        contents.commit();
    }

    /// Counts one change, and fails if the fault is due. `written` is the file that has just taken it as a write.
    pub fn change(&mut self, written: Option<usize>) -> Result<(), FileError> {
        let Some((fault, _, seed)) = self.fault.take_if(|(_, left, _)| *left == 0) else {
            self.fault.iter_mut().for_each(|(_, left, _)| *left -= 1);
            return Ok(());
        };
        let random = &mut Rand32::new(seed);
        self.struck = true;
        self.dead = fault == Fault::PowerCut;
        if self.dead {
            self.contents.iter_mut().for_each(|contents| contents.lose_power(random));
        } else if let Some(contents) = written.map(|file| &mut self.contents[file]) {
            let write = contents.undo(contents.pending.len() - 1).remove(0);
            contents.tear(&write, random);
        }
        Err(FileError::Failed)
    }
}
