//! RANCHO.CFG while it is being edited. Only the values are held: a save copies the file, and changes the lines that
//! no longer say what is wanted.

use super::PORTS;
use crate::games::rancho::config::{self, Config, KEYWORD_COUNT, KEYWORDS, Keyword, Meaning, PortLine, Takes};
use crate::games::rancho::config::{each_line, spelled, understand, without_remark, words};
use crate::games::rancho::switches;
use core::ops::Range;
use doorjamb::prelude::parse::SettingLine;
use doorjamb::prelude::screen::hex;
use doorjamb::prelude::setup::{NewConfig, OldLine, amend_config};
use doorjamb::prelude::{Line, Options, Sink, Stop, say, text};
use heapless::Vec;

/// As many as fit on the screen.
const FAULTS_SHOWN: usize = 9;

/// A line that the door would refuse.
pub struct Fault {
    pub line: u16,
    /// The keyword, if only its value is wrong.
    pub key: Option<usize>,
    pub cause: Vec<u8, 150>,
}

#[derive(Default)]
pub struct Sheet {
    /// What the sysop wants.
    pub config: Config,
    /// What the file says.
    pub saved: Config,
    /// The first few faults.
    pub faults: Vec<Fault, FAULTS_SHOWN>,
    /// How many there are in all.
    pub faulty_lines: u16,
    /// Keywords that the sysop has set, whose faulty lines are therefore put right.
    touched: Vec<usize, KEYWORD_COUNT>,
    /// Whether the other faulty lines are to become remarks.
    pub silences_faults: bool,
}

/// Writes a value as the file has it.
#[inline(never)]
pub fn write_value(out: &mut dyn Sink, keyword: &Keyword, value: u16) {
    match keyword.takes {
        Takes::Number(..) => say!(out, "{}", value),
        Takes::Choice(choices) => {
            words(&spelled(choices)).nth(value.into()).into_iter().flatten().for_each(|&byte| out.put(byte))
        }
        Takes::Presence => say!(out, "{}", if value == 0 { text!("No") } else { text!("Yes") }),
    }
}

#[inline(never)]
pub fn write_port(out: &mut dyn Sink, PortLine { port, base, irq }: PortLine) {
    let base = &hex(base)[..];
    say!(out, "{} {} {}", port, base, irq);
}

/// What line `number` means. If it is faulty, `complaint` gets the cause. The kit's settings, which `kit` gathers, mean
/// nothing.
#[inline(never)]
fn review(kit: &mut Options, line: &[u8], number: u16, complaint: &mut Line) -> Meaning {
    let meaning = understand(line, complaint);
    if complaint.is_empty() {
        return meaning;
    }
    match kit.try_setting(without_remark(line), number, complaint) {
        SettingLine::Accepted => Meaning::Nothing,
        SettingLine::Refused => Meaning::Unknown,
        SettingLine::NotASetting => meaning,
    }
}

/// Where in `line` the value is that follows the keyword `name`.
#[inline(never)]
fn value_in(line: &[u8], name: &[u8]) -> Range<usize> {
    let setting = without_remark(line);
    let value = config::after(setting, name).unwrap_or_default();
    let value = value.strip_prefix(b"=").unwrap_or(value).trim_ascii();
    let end = line.len() - line.trim_ascii_start().len() + setting.len();
    end - value.len()..end
}

impl Sheet {
    #[inline(never)]
    pub fn load(&mut self) -> Result<(), Stop> {
        *self = Self::default();
        let kit = &mut Options::new(switches::OWN);
        each_line(&mut |line, file| {
            let complaint = &mut Line::new();
            let meaning = review(kit, line, file.line, complaint);
            self.config.take(meaning);
            if !complaint.is_empty() {
                let key = if let Meaning::Value(key, _) = meaning { Some(key) } else { None };
                let mut cause = Vec::new();
                say!(&mut cause, "{}", &complaint[..]);
                let _ = self.faults.push(Fault { line: file.line, key, cause });
                self.faulty_lines = self.faulty_lines.saturating_add(1);
            }
        })?;
        self.saved = self.config.clone();
        Ok(())
    }

    pub fn set(&mut self, key: usize, value: u16) {
        self.config.values[key] = value;
        if !self.touched.contains(&key) {
            let _ = self.touched.push(key);
        }
    }

    /// Goes back to the value that the file has.
    pub fn undo(&mut self, key: usize) {
        self.config.values[key] = self.saved.values[key];
        self.touched.retain(|&other| other != key);
    }

    /// The fault in a keyword's line, until a value is set or the line is silenced.
    pub fn fault_of(&self, key: usize) -> Option<&Fault> {
        let stands = !self.silences_faults && !self.touched.contains(&key);
        self.faults.iter().find(|fault| stands && fault.key == Some(key))
    }

    pub fn is_changed(&self, key: usize) -> bool {
        let is_mended = self.touched.contains(&key) && self.faults.iter().any(|fault| fault.key == Some(key));
        let are_ports_changed = key == PORTS && self.config.ports[..] != self.saved.ports[..];
        is_mended || are_ports_changed || self.config.values.get(key) != self.saved.values.get(key)
    }

    pub fn is_unsaved(&self) -> bool {
        self.silences_faults || (0..=PORTS).any(|key| self.is_changed(key))
    }

    /// Writes RANCHO.CFG, and reads it again.
    #[inline(never)]
    pub fn save(&mut self) -> Result<(), Stop> {
        let kit = &mut Options::new(switches::OWN);
        let written = &mut Config::default();
        amend_config(config::FILE, &mut |out, line| match line {
            Some(line) => {
                let complaint = &mut Line::new();
                let meaning = review(kit, line.text, line.number, complaint);
                self.copy_line(out, written, line, meaning, complaint);
            }
            None => self.add_lines(out, written),
        })?;
        self.load()
    }

    /// Copies a line, changed if need be. `written` keeps up with what the new file says so far.
    #[inline(never)]
    fn copy_line(&self, out: &mut NewConfig, written: &mut Config, line: &OldLine, meaning: Meaning, complaint: &[u8]) {
        let value = &mut Line::new();
        match meaning {
            Meaning::Value(key, old) if self.is_changed(key) || old.is_none() && self.touched.contains(&key) => {
                let Some(keyword) = KEYWORDS.get(key) else { return };
                let new = self.config.values[key];
                written.take(Meaning::Value(key, Some(new)));
                if matches!(keyword.takes, Takes::Presence) && new == 0 {
                    return out.silence(line);
                }
                write_value(value, &keyword, new);
                out.change(line, value_in(line.text, &spelled(keyword.name)), value);
            }
            Meaning::Port(old) if self.config.port(old.port) != self.saved.port(old.port) => {
                let Some(new) = self.config.port(old.port) else { return out.silence(line) };
                written.take(Meaning::Port(new));
                write_port(value, new);
                out.change(line, value_in(line.text, b"Port"), value);
            }
            _ if self.silences_faults && !complaint.is_empty() => out.silence(line),
            _ => {
                written.take(meaning);
                out.keep(line);
            }
        }
    }

    /// Adds a line for each value that has none.
    #[inline(never)]
    fn add_lines(&self, out: &mut NewConfig, written: &Config) {
        for ((keyword, &value), &in_file) in KEYWORDS.iter().zip(&self.config.values).zip(&written.values) {
            if value != in_file {
                let line = &mut Line::new();
                say!(line, "{}", keyword.name);
                if !matches!(keyword.takes, Takes::Presence) {
                    line.put(b' ');
                    write_value(line, &keyword, value);
                }
                out.add(line);
            }
        }
        for &port in self.config.ports.iter().filter(|port| written.port(port.port).is_none()) {
            let line = &mut Line::new();
            say!(line, "Port ");
            write_port(line, port);
            out.add(line);
        }
    }
}
