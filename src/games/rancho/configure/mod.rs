//! RNCONFIG.EXE: a full-screen editor of RANCHO.CFG.

mod sheet;
#[cfg(test)]
mod tests;
mod view;

use super::config::{self, COUNT, KEYWORDS, Keyword, Meaning, Takes};
use doorjamb::prelude::parse::number;
use doorjamb::prelude::switches::MONO;
use doorjamb::prelude::{Door, Key, Line, Options, Stdout, Stop, Text, say, text};
use heapless::{Vec, VecView};
use sheet::Sheet;
use view::{MESSAGE_ROW, RIGHT};

const KEYS: Text = text!(" Arrows Move │ Enter Change │ + - Step │ Del Undo │ F2 Save │ Esc Leave");

struct Editor<'a, 'd> {
    door: &'a mut Door<'d>,
    sheet: &'a mut Sheet,
    current: usize,
    /// Shown until the next key.
    message: Line,
}

/// The whole program.
#[inline(never)]
pub fn run() -> Result<(), Stop> {
    let (options, sheet) = (&mut Options::new(&[]), &mut Sheet::default());
    options.read_command_line()?;
    if let Some(word) = options.peek_word() {
        say!(&mut Stdout, "RNCONFIG edits RANCHO.CFG in the current folder. /MONO shows no colours.\n");
        return if matches!(word, b"/?" | b"-?") { Ok(()) } else { Err(Stop::Setup) };
    }
    sheet.load()?;
    options.give(&MONO, if sheet.config.is_on(config::Key::LocalColour) { b"N" } else { b"Y" })?;
    Door::alone(options, KEYS, |door| Editor { door, sheet, current: 0, message: Line::new() }.edit())
}

impl Editor<'_, '_> {
    #[inline(never)]
    fn edit(&mut self) -> Result<(), Stop> {
        self.show_faults()?;
        loop {
            view::draw(self.door, self.sheet, self.current, &self.message);
            self.message.clear();
            let current = self.current;
            match self.door.command()? {
                Key::Up => self.current = current.checked_sub(1).unwrap_or(COUNT),
                Key::Down | Key::Char(b'\t') => self.current = (current + 1) % (COUNT + 1),
                Key::Left | Key::Right if current < RIGHT => self.current = (current + RIGHT).min(COUNT),
                Key::Left | Key::Right => self.current = (current - RIGHT).min(RIGHT - 1),
                Key::Home | Key::PageUp => self.current = 0,
                Key::End | Key::PageDown => self.current = COUNT,
                Key::Function(2) => _ = self.save(),
                Key::Function(4) => self.show_faults()?,
                Key::Escape | Key::Function(10) | Key::Alt(b'X') => {
                    if self.may_leave()? {
                        return Ok(());
                    }
                }
                Key::Delete if current == COUNT => self.sheet.config.ports = self.sheet.saved.ports.clone(),
                Key::Delete => self.set(self.sheet.saved.values.get(current).copied(), false),
                key => match KEYWORDS.get(current) {
                    Some(keyword) => self.change(&keyword, key)?,
                    None if key == Key::Enter => self.change_port()?,
                    None => {}
                },
            }
        }
    }

    fn set(&mut self, value: Option<u16>, touched: bool) {
        self.sheet.config.take(Meaning::Value(self.current, value));
        self.sheet.touched.get_mut(self.current).into_iter().for_each(|place| *place = touched);
    }

    #[inline(never)]
    fn change(&mut self, keyword: &Keyword, key: Key) -> Result<(), Stop> {
        let value = self.sheet.config.values.get(self.current).copied().unwrap_or(0);
        let choices = match keyword.takes {
            Takes::Choice(choices) => choices.filter(|&byte| byte == b' ').count() as u16 + 1,
            _ => 2,
        };
        let value = match (keyword.takes, key) {
            (Takes::Number(_, most), Key::Char(b'+')) => (value + 1).min(most),
            (Takes::Number(least, _), Key::Char(b'-')) => value.saturating_sub(1).max(least),
            (Takes::Number(..), Key::Enter | Key::Char(b'0'..=b'9')) => {
                let ((x, y), typed) = (view::place(self.current), &mut Vec::<u8, 5>::new());
                self.door.at(x + 21, y);
                say!(self.door, "~7~P      ");
                self.door.at(x + 21, y);
                if !self.read(typed, key)? {
                    return Ok(());
                }
                let parsed = config::parse(keyword, typed).map_err(|nearest| {
                    say!(&mut self.message, "{} will not do; the nearest that will is {}.", &typed[..], &nearest[..])
                });
                let Ok(value) = parsed else { return Ok(()) };
                value
            }
            (Takes::Number(..), _) => return Ok(()),
            (_, Key::Enter | Key::Char(b' ' | b'+')) => (value + 1) % choices,
            (_, Key::Char(b'-')) => (value + choices - 1) % choices,
            _ => return Ok(()),
        };
        self.set(Some(value), true);
        Ok(())
    }

    /// Reads a line that begins with `key`, if that is a character. Says whether there is one, and no Esc.
    #[inline(never)]
    fn read(&mut self, typed: &mut VecView<u8>, key: Key) -> Result<bool, Stop> {
        let mut key = if key == Key::Enter { self.door.key()? } else { key };
        loop {
            match key {
                Key::Enter | Key::Up | Key::Down => return Ok(!typed.trim_ascii().is_empty()),
                Key::Escape => return Ok(false),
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
        if !self.read(typed, Key::Enter)? {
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
        if self.sheet.faulty != 0 {
            view::faults(self.door, self.sheet);
            self.door.set_status(text!(" R Turn them all into remarks │ Any other key Go on to the settings"));
            self.sheet.silence = self.door.command()? == Key::Char(b'R');
            self.door.set_status(KEYS);
        }
        Ok(())
    }

    /// Says whether it could.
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
