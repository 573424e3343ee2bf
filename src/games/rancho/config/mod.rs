//! RANCHO.CFG: a keyword and its value on each line.

mod keywords;
mod line;

pub use keywords::{COUNT, KEYWORDS, Key, Keyword, Takes};
pub use line::{Meaning, PortLine, after, parse, port_line, spelled, understand, without_remark, words};

use doorjamb::prelude::files::{File, FileError, TextFile, declare_encoding_from, failed};
use doorjamb::prelude::{Line, Options, Stop, text};
use heapless::Vec;

/// The file's name.
pub const FILE: &[u8] = b"RANCHO.CFG";

/// The sysop's choices.
#[derive(Clone)]
pub struct Config {
    pub values: [u16; COUNT],
    pub ports: Vec<PortLine, 100>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            values: core::array::from_fn(|key| KEYWORDS.get(key).map_or(0, |keyword| keyword.default)),
            ports: Vec::new(),
        }
    }
}

impl Config {
    #[inline(never)]
    pub fn get(&self, key: Key) -> u16 {
        self.values[key as usize]
    }

    pub fn is_on(&self, key: Key) -> bool {
        self.get(key) != 0
    }

    /// Reads the sysop's file, or else the default, and reports every faulty line.
    #[inline(never)]
    pub fn read(&mut self, options: &mut Options) -> Result<(), Stop> {
        let mut result = Ok(());
        each_line(&mut |line, file| {
            let complaint = &mut Line::new();
            let meaning = understand(line, complaint);
            self.take(meaning);
            if !complaint.is_empty() {
                // With an equals sign it may be one of the kit's settings.
                result = match options.read_setting(without_remark(line), file) {
                    Ok(false) => Err(file.refuse(text!("{}"), &[complaint[..].into()])),
                    taken => result.and(taken.map(drop)),
                };
            }
        })?;
        result
    }

    /// Of two lines for one keyword or port, the later counts.
    #[inline(never)]
    pub fn take(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Value(key, Some(value)) => self.values.get_mut(key).into_iter().for_each(|place| *place = value),
            Meaning::Port(line) => {
                self.ports.retain(|other| other.port != line.port);
                let _ = self.ports.push(line);
            }
            _ => {}
        }
    }

    pub fn port(&self, port: u8) -> Option<PortLine> {
        self.ports.iter().copied().find(|line| line.port == port)
    }

    #[cfg(test)]
    pub fn set(&mut self, key: Key, value: u16) {
        self.values[key as usize] = value;
    }
}

#[inline(never)]
fn open() -> Result<File, Stop> {
    let disk = File::find_edited(FILE).and_then(|disk| disk.ok_or_else(|| failed(FILE, FileError::Missing)));
    disk.map_err(|_| Stop::Setup)
}

/// Whether the file is all ASCII, and no longer than a config file usually is.
#[inline(never)]
fn is_short_ascii(mut disk: File) -> Result<bool, Stop> {
    let mut block = [0; 1024];
    for _ in 0..16 {
        match disk.read(&mut block)? {
            0 => return Ok(true),
            count if block.iter().take(count).all(u8::is_ascii) => {}
            _ => break,
        }
    }
    Ok(false)
}

/// Gives `each` every line of the sysop's file, or else of the default, with its blanks and its remark.
#[inline(never)]
pub fn each_line(each: &mut dyn FnMut(&[u8], &mut TextFile)) -> Result<(), Stop> {
    // FILECHARSET may change how the lines above it are read. Looking for it delays the first screen, so that is only
    // done where it can matter.
    if !is_short_ascii(open()?).map_err(|_| Stop::Setup)? {
        declare_encoding_from(open()?)?;
    }
    let (mut buffer, mut line) = ([0; 256], Line::new());
    let mut file = TextFile::new(open()?, &mut buffer, Stop::Setup)?;
    while file.next_line(&mut line)?.is_some() {
        each(&line, &mut file);
    }
    Ok(())
}
