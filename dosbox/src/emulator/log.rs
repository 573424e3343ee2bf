//! What an emulator prints: why it ended and, from Bochs, each access that left its segment.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// How Bochs starts a line about an error of the processor's.
const PROCESSOR_ERROR: &str = "e[CPU0";
/// These are no errors of a door's: the probe's traps, and the instructions that set them under a memory manager.
const HARMLESS: [&str; 2] = ["I/O breakpoint hit", "CPL!=0"];
/// How Bochs starts each line about its own start-up.
const CHATTER: &str = "00000000000i";

pub struct Log {
    path: PathBuf,
    unread: BufReader<File>,
    line: Vec<u8>,
}

impl Log {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), unread: BufReader::new(File::open(path)?), line: Vec::new() })
    }

    /// Fails, now and ever after, once the processor has logged an error.
    pub fn check(&mut self) -> Result<()> {
        loop {
            if !self.line.ends_with(b"\n") && self.unread.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(());
            }
            if let Some(line) = String::from_utf8_lossy(&self.line).strip_suffix('\n') {
                ensure!(!line.starts_with(PROCESSOR_ERROR) || is_harmless(line), "the processor faulted: {line}");
                self.line.clear();
            }
        }
    }

    pub fn last_words(&self) -> String {
        let log = fs::read(&self.path).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<_> = log.lines().filter(|line| !is_harmless(line) && !line.starts_with(CHATTER)).collect();
        lines[lines.len().saturating_sub(15)..].join("\n")
    }
}

fn is_harmless(line: &str) -> bool {
    HARMLESS.iter().any(|words| line.contains(words))
}
