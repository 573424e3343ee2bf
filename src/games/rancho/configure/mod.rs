//! RNCONFIG.EXE: a full-screen editor of RANCHO.CFG.

mod sheet;
#[cfg(test)]
mod tests;
mod view;

use super::config::{self, KEYWORD_COUNT, KEYWORDS, Keyword, Meaning, Takes};
use doorjamb::prelude::parse::number;
use doorjamb::prelude::switches::MONO;
use doorjamb::prelude::{Door, Key, Line, Options, Stdout, Stop, Text, say, text};
use heapless::{Vec, VecView};
use sheet::Sheet;
use view::{COLUMNS, MESSAGE_ROW};

const KEYS: Text = text!(" Arrows Move │ Enter Change │ + - Step │ Del Undo │ F2 Save │ Esc Leave");

/// The settings are numbered as in `KEYWORDS`, and this one for the ports comes last.
const PORTS: usize = KEYWORD_COUNT;

/// How the typing of a value ended.
#[derive(PartialEq)]
enum Typing {
    Entered,
    /// By Esc, or with nothing typed.
    Cancelled,
}

struct ConfigEditor<'a, 'd> {
    door: &'a mut Door<'d>,
    sheet: &'a mut Sheet,
    /// The setting that the bar is on.
    current: usize,
    /// Shown until the next key.
    message: Line,
}

/// The whole program.
#[inline(never)]
pub fn run() -> Result<(), Stop> {
    let options = &mut Options::new(&[]);
    let sheet = &mut Sheet::default();
    options.read_command_line()?;
    if let Some(word) = options.peek_word() {
        say!(&mut Stdout, "RNCONFIG edits RANCHO.CFG in the current folder. /MONO shows no colours.\n");
        say!(&mut Stdout, "SETUP /EDIT does the same a line at a time, which suits a screen reader.\n");
        return if matches!(word, b"/?" | b"-?") { Ok(()) } else { Err(Stop::Setup) };
    }
    sheet.load()?;
    options.give(&MONO, if sheet.config.is_on(config::ConfigKey::LocalColour) { b"N" } else { b"Y" })?;
    Door::alone(options, KEYS, |door| ConfigEditor { door, sheet, current: 0, message: Line::new() }.edit())
}

impl ConfigEditor<'_, '_> {
    #[inline(never)]
    fn edit(&mut self) -> Result<(), Stop> {
        self.show_faults()?;
        loop {
            view::draw(self.door, self.sheet, self.current, &self.message);
            self.message.clear();
            let current = self.current;
            match self.door.command()? {
                Key::Up => self.current = current.checked_sub(1).unwrap_or(PORTS),
                Key::Down | Key::Char(b'\t') => self.current = (current + 1) % (PORTS + 1),
                Key::Right => self.current = view::beside(current, 1),
                Key::Left => self.current = view::beside(current, COLUMNS - 1),
                Key::PageUp | Key::PageDown => self.current = view::beside(current, COLUMNS / 2),
                Key::Home => self.current = 0,
                Key::End => self.current = PORTS,
                Key::Function(2) => _ = self.save(),
                Key::Function(4) => self.show_faults()?,
                Key::Escape | Key::Function(10) | Key::Alt(b'X') => {
                    if self.may_leave()? {
                        return Ok(());
                    }
                }
                Key::Delete if current == PORTS => self.sheet.config.ports = self.sheet.saved.ports.clone(),
                Key::Delete => self.sheet.undo(current),
                key => match KEYWORDS.get(current) {
                    Some(keyword) => self.change(&keyword, key)?,
                    None if key == Key::Enter => self.change_port()?,
                    None => {}
                },
            }
        }
    }

    /// Does what `key` means to the current setting.
    #[inline(never)]
    fn change(&mut self, keyword: &Keyword, key: Key) -> Result<(), Stop> {
        let value = self.sheet.config.values[self.current];
        let choices = match keyword.takes {
            Takes::Choice(choices) => config::words(&config::spelled(choices)).count() as u16,
            _ => 2,
        };
        let new_value = match (keyword.takes, key) {
            (Takes::Number(_, most), Key::Char(b'+')) => Some((value + 1).min(most)),
            (Takes::Number(least, _), Key::Char(b'-')) => Some(value.saturating_sub(1).max(least)),
            (Takes::Number(..), Key::Enter | Key::Char(b'0'..=b'9')) => self.type_number(keyword, key)?,
            (Takes::Number(..), _) => None,
            (_, Key::Enter | Key::Char(b' ' | b'+')) => Some((value + 1) % choices),
            (_, Key::Char(b'-')) => Some((value + choices - 1) % choices),
            _ => None,
        };
        if let Some(value) = new_value {
            self.sheet.set(self.current, value);
        }
        Ok(())
    }

    /// Reads a number in the place of the current value. One that will not do leaves a message.
    fn type_number(&mut self, keyword: &Keyword, first_key: Key) -> Result<Option<u16>, Stop> {
        view::point_at_value(self.door, self.current);
        say!(self.door, "~7~P      ");
        view::point_at_value(self.door, self.current);
        let typed = &mut Vec::<u8, 5>::new();
        if self.type_line(typed, first_key)? == Typing::Cancelled {
            return Ok(None);
        }
        let value = config::parse(keyword, typed);
        if let Err(nearest) = &value {
            say!(&mut self.message, "{} will not do; the nearest that will is {}.", &typed[..], &nearest[..]);
        }
        Ok(value.ok())
    }

    /// Reads a line, which begins with `first_key` unless that is Enter.
    #[inline(never)]
    fn type_line(&mut self, typed: &mut VecView<u8>, first_key: Key) -> Result<Typing, Stop> {
        let mut key = if first_key == Key::Enter { self.door.key()? } else { first_key };
        loop {
            match key {
                Key::Enter | Key::Up | Key::Down if !typed.trim_ascii().is_empty() => return Ok(Typing::Entered),
                Key::Enter | Key::Up | Key::Down | Key::Escape => return Ok(Typing::Cancelled),
                _ => self.door.type_into(typed, key),
            }
            key = self.door.key()?;
        }
    }

    fn ask(&mut self, question: Text) {
        self.door.at(1, MESSAGE_ROW);
        say!(self.door, "~7~2~L{} ~P", question);
    }

    #[inline(never)]
    fn change_port(&mut self) -> Result<(), Stop> {
        let typed = &mut Vec::<u8, 12>::new();
        self.ask(text!("Port, address and IRQ, as in 3 03E8 5; a port alone removes it:"));
        if self.type_line(typed, Key::Enter)? == Typing::Cancelled {
            return Ok(());
        }
        match (config::port_line(typed), number(typed.trim_ascii(), 10)) {
            (Some(line), _) => self.sheet.config.take(Meaning::Port(line)),
            (_, Some((port, []))) => self.sheet.config.ports.retain(|line| u32::from(line.port) != port),
            _ => say!(
                &mut self.message,
                "A port is from 1 to 100, an address from 0100 in hex, and an IRQ from 2 to 15."
            ),
        }
        Ok(())
    }

    #[inline(never)]
    fn show_faults(&mut self) -> Result<(), Stop> {
        if self.sheet.faulty_lines != 0 {
            view::draw_faults(self.door, self.sheet);
            self.door.set_status(text!(" R Turn them all into remarks │ Any other key Go on to the settings"));
            self.sheet.silences_faults = self.door.command()? == Key::Char(b'R');
            self.door.set_status(KEYS);
        }
        Ok(())
    }

    /// Saves the file, and says whether that worked.
    #[inline(never)]
    fn save(&mut self) -> bool {
        let saved = self.sheet.save().is_ok();
        if saved {
            say!(&mut self.message, "RANCHO.CFG is saved.");
        } else {
            say!(&mut self.message, "RANCHO.CFG cannot be saved. Is it read-only or in use, or is the disk full?");
        }
        saved
    }

    /// Whether the editor may end. If there are changes, it asks what to do with them.
    #[inline(never)]
    fn may_leave(&mut self) -> Result<bool, Stop> {
        if !self.sheet.is_unsaved() {
            return Ok(true);
        }
        self.ask(text!("Save the changes? Y or Enter saves, N drops them, and Esc goes back:"));
        loop {
            match self.door.command()? {
                Key::Char(b'Y') | Key::Enter => return Ok(self.save()),
                Key::Char(b'N') => return Ok(true),
                Key::Escape => return Ok(false),
                _ => {}
            }
        }
    }
}
