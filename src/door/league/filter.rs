//! This board's bans and word filter, for what comes from other boards.

use crate::door::lists::masked_words::{self, censor};
use crate::door::lists::{self, bans};
use crate::door::name::Name;
use crate::door::template::Sink;
use heapless::Vec;

/// The room for each list in memory. A longer one is read again for each use.
const LIST_BYTES: usize = 1536;

/// The lines of one of the sysop's lists.
struct List {
    /// Each is followed by a line feed.
    lines: Vec<u8, LIST_BYTES>,
}

impl List {
    fn read(&mut self, file: &[u8]) {
        // A list that cannot be read is reported, and then holds nothing back, as in a door.
        let _ = lists::each_line(file, &mut |line| {
            line.iter().chain(b"\n").for_each(|&byte| self.lines.put(byte));
        });
    }

    /// The lines, if all are in memory.
    fn lines(&self) -> Option<impl Iterator<Item = &[u8]>> {
        (!self.lines.is_full()).then(|| self.lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()))
    }
}

/// The door's `BANNED.TXT` and `BADWORDS.TXT`. Whatever comes from another board goes through it before it is kept.
pub struct Filter {
    bans: List,
    words: List,
}

impl Default for Filter {
    /// One with empty lists.
    #[inline(always)]
    fn default() -> Self {
        let empty = || List { lines: Vec::new() };
        Self { bans: empty(), words: empty() }
    }
}

impl Filter {
    /// Reads the lists of the door whose folder we are in.
    #[inline(never)]
    pub(crate) fn read(&mut self) {
        self.bans.read(bans::FILE);
        self.words.read(masked_words::FILE);
    }

    /// A player of another board as they are to be shown here, or `None` if they are banned or have no name.
    #[inline(never)]
    pub fn player(&self, name: &Name) -> Option<Name> {
        // A ban holds however many blanks the other board has put in the name.
        let name = Name::new(name.bytes())?;
        let is_banned = match self.bans.lines() {
            Some(mut lines) => lines.any(|line| bans::bans(line, &name)),
            None => bans::is_banned(&[&name]),
        };
        let masked = self.masked(&name);
        let shown = if masked == name.bytes() { Some(name) } else { Name::new(&masked) };
        shown.filter(|name| !is_banned && !name.is_empty())
    }

    /// Any other name, such as a board's or a colony's, as it is to be shown here.
    #[inline(never)]
    pub fn name(&self, name: &Name) -> Name {
        Name::new(&self.masked(name)).unwrap_or(Name::NOBODY)
    }

    #[inline(never)]
    fn masked(&self, name: &Name) -> Vec<u8, { Name::LIMIT }> {
        let mut bytes = Vec::from_slice(name.bytes()).unwrap_or_default();
        self.text(&mut bytes);
        bytes
    }

    /// Stars out the listed words of `text`, and puts `?` for each control character. Zeros at its end stay.
    #[inline(never)]
    pub fn text(&self, text: &mut [u8]) {
        crate::sys::hot();
        let used = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let text = text.get_mut(..used).unwrap_or_default();
        text.iter_mut().filter(|byte| byte.is_ascii_control()).for_each(|byte| *byte = b'?');
        match self.words.lines() {
            Some(lines) => lines.for_each(|line| masked_words::mask(text, lists::without_remark(line))),
            None => censor(text),
        }
    }
}
