//! Questions that every door needs.

use super::Door;
use crate::cp437::to_upper;
use crate::door::line::keys::Key;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::template::{Char, Sink, expand, tell};
use crate::sys::Text;
use crate::{say, text};
use heapless::VecView;

impl Door<'_> {
    /// Like [`key`](Self::key), with letters in capitals.
    #[inline(never)]
    pub fn command(&mut self) -> Result<Key, Stop> {
        self.key().map(|key| if let Key::Char(byte) = key { Key::Char(to_upper(byte)) } else { key })
    }

    /// Writes a line of a menu, and adds its `key`, a capital, to `keys`.
    #[inline(never)]
    pub fn offer(&mut self, keys: &mut VecView<u8>, key: u8, label: Text) {
        let _ = keys.push(key);
        let form = if self.is_speech() { text!("{}, {}") } else { text!("~7  ~I[~P{}~I]~7 {}") };
        expand(self, form, &[Char(key).into(), label.into()]);
    }

    /// Asks for one of `keys`, and shows it. Enter is `default`.
    pub fn choose_from(&mut self, keys: &[u8], default: u8) -> Result<u8, Stop> {
        let form = if self.is_speech() {
            text!("\nYour choice, or Enter for {}: ")
        } else {
            text!("\n~7Your choice ~I[~P{}~I]~7: ")
        };
        expand(self, form, &[Char(default).into()]);
        let choice = loop {
            match self.command()? {
                Key::Enter => break default,
                Key::Char(key) if keys.contains(&key) => break key,
                Key::ViewChanged if self.is_speech() => self.screen.redraw(),
                _ => {}
            }
        };
        say!(self, "~P{}~7\n", Char(choice));
        Ok(choice)
    }

    /// Asks for any key.
    #[inline(never)]
    pub fn pause(&mut self) -> Result<(), Stop> {
        self.ask_for_key();
        self.key().map(drop)
    }

    /// Takes a key that has [been asked for](Self::ask_for_key), and uses the wait: until the key comes, it calls `work` for
    /// as long as that says that there is more to do. It calls it at least once, and a key waits for the piece in hand, so
    /// keep each piece short.
    pub fn key_while(&mut self, mut work: impl FnMut() -> Result<bool, Stop>) -> Result<(), Stop> {
        self.flush();
        // The time that the door has taken since it asked is not the caller's idleness.
        self.watch.key_pressed(crate::sys::millis());
        while work()? {
            if self.key_within(0)?.is_some() {
                return Ok(());
            }
        }
        self.key().map(drop)
    }

    /// Whether the next read would not wait: a key has come, or the line has gone. The key stays to be read, so any work
    /// may ask this, even under the lock.
    pub fn is_key_waiting(&mut self) -> bool {
        self.screen.link().is_key_waiting()
    }

    /// Writes the words with which [`pause`](Self::pause) asks, and does not wait.
    pub fn ask_for_key(&mut self) {
        let words = if self.is_speech() { text!("Press a key. ") } else { text!("~7~I[~HPress a key~I]~7 ") };
        tell(self, words);
    }

    /// Reads a line into `line`, up to its capacity. Control characters are not taken, and Esc rubs it all out.
    #[inline(never)]
    pub fn read_line(&mut self, line: &mut VecView<u8>) -> Result<(), Stop> {
        line.clear();
        loop {
            match self.key()? {
                Key::Enter => return Ok(()),
                Key::Escape if self.is_speech() && !line.is_empty() => {
                    line.clear();
                    say!(self, "\nAll deleted.\n");
                }
                Key::Escape => (0..line.len()).for_each(|_| self.type_into(line, Key::Backspace)),
                key => self.type_into(line, key),
            }
        }
    }

    /// Adds a character to the line being typed, or rubs one out. Other keys do nothing.
    #[inline(never)]
    pub fn type_into(&mut self, line: &mut VecView<u8>, key: Key) {
        match key {
            Key::Char(byte @ b' '..=0xFE) if line.push(byte).is_ok() => self.put(byte),
            Key::Backspace | Key::Delete if let Some(byte) = line.pop() => self.take_back(byte),
            Key::ViewChanged if self.is_speech() => self.screen.redraw(),
            _ => {}
        }
    }

    /// Rubs out `byte`, which is the last that was typed, or says that it is gone.
    #[inline(never)]
    fn take_back(&mut self, byte: u8) {
        match byte {
            _ if !self.is_speech() => self.screen.rub_out(),
            b' ' => say!(self, " (space deleted) "),
            _ => say!(self, " ({} deleted) ", Char(byte)),
        }
    }

    /// Asks who is playing, when no board has said. Enter takes `usual`.
    pub(crate) fn ask_name(&mut self, usual: Name) -> Result<Name, Stop> {
        let usual = if usual.is_empty() { Name::new(b"Sysop").unwrap_or(usual) } else { usual };
        let mut typed = heapless::Vec::<u8, { Name::LIMIT }>::new();
        say!(self, "~1~L{}\n\n~7Your name ~I[~H{}~I]~7: ~P", self.title, &usual);
        self.read_line(&mut typed)?;
        say!(self, "~7");
        Ok(Name::new(&typed).filter(|name| !name.is_empty()).unwrap_or(usual))
    }
}
