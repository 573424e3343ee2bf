//! RANCHO.CFG: a keyword and its value on each line.

mod keywords;
mod line;

pub use keywords::{ConfigKey, KEYWORD_COUNT, KEYWORDS, Keyword, Takes};
pub use line::{Meaning, PortLine, after, parse, port_line, spelled, understand, without_remark, words};

use doorjamb::prelude::files::{File, FileError, TextFile, declare_encoding_from, failed};
use doorjamb::prelude::{Line, Options, Stop, text};
use heapless::Vec;

/// The file's name.
pub const FILE: &[u8] = b"RANCHO.CFG";
/// The file is seldom longer than this.
const USUAL_BYTES: usize = 4096;

/// The sysop's choices.
#[derive(Clone)]
pub struct Config {
    /// In the order of `KEYWORDS`.
    pub values: [u16; KEYWORD_COUNT],
    pub ports: Vec<PortLine, { line::LAST_PORT as usize }>,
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
    pub fn get(&self, key: ConfigKey) -> u16 {
        self.values[key as usize]
    }

    pub fn is_on(&self, key: ConfigKey) -> bool {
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
                match options.read_setting(without_remark(line), file) {
                    Ok(true) => {}
                    Ok(false) => result = Err(file.refuse(text!("{}"), &[complaint[..].into()])),
                    Err(stop) => result = result.and(Err(stop)),
                }
            }
        })?;
        result
    }

    /// Of two lines for one keyword or port, the later counts.
    #[inline(never)]
    pub fn take(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Value(key, Some(value)) => self.values[key] = value,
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
    pub fn set(&mut self, key: ConfigKey, value: u16) {
        self.values[key as usize] = value;
    }
}

#[inline(never)]
fn open() -> Result<File, Stop> {
    let file = File::find_edited(FILE).and_then(|file| file.ok_or_else(|| failed(FILE, FileError::Missing)));
    file.map_err(|_| Stop::Setup)
}

/// Gives `each` every line of the sysop's file, or else of the default, with its blanks and its remark.
#[inline(never)]
pub fn each_line(each: &mut dyn FnMut(&[u8], &mut TextFile)) -> Result<(), Stop> {
    let mut buffer = [0; USUAL_BYTES];
    let mut file = TextFile::new(open()?, &mut buffer, Stop::Setup)?;
    // FILECHARSET may change how the lines above it are read. Looking for it delays the first screen, so that is only
    // done where it can matter.
    if !file.is_short_ascii() {
        drop(file);
        declare_encoding_from(open()?)?;
        file = TextFile::new(open()?, &mut buffer, Stop::Setup)?;
    }
    let mut line = Line::new();
    while file.next_line(&mut line)?.is_some() {
        each(&line, &mut file);
    }
    Ok(())
}
