//! Stories and whole screens, from files that a sysop may replace.

use super::{Script, Voice};
use crate::games::rancho::language::Anthology;
use doorjamb::prelude::Door;
use doorjamb::prelude::files::{File, Open, with_extension};
use doorjamb::prelude::screen::{PLAIN, hot, obey_code};
use doorjamb::prelude::screen::{Pager, show_pages};
use doorjamb::prelude::{Random, Stop, report};
use heapless::Vec;

/// A story starts in light cyan.
const STORY: u8 = 0x0B;

impl Voice<'_, '_> {
    /// Tells the next story of a file.
    #[inline(never)]
    pub fn story(&mut self, name: &[u8], place: &mut Anthology) {
        let mut random = Random::new(self.random.below(u32::MAX).into());
        let mut pen = STORY;
        place.tell(name, &mut random, &mut |line| {
            pen = self.recite_in(pen, line, None);
            self.new_line();
            self.more() == Ok(true)
        });
        self.boxed = None;
    }

    /// Obeys a code in a screen, where the pen is the screen's own and a box must give it back.
    #[inline(never)]
    fn obey_in_file(&mut self, letter: u8) {
        let pen = self.door.set_pen(PLAIN);
        let script = &mut Script { cells: Vec::new(), pen: if self.boxed.is_some() { self.outside } else { pen } };
        obey_code(script, letter);
        self.perform(script);
        self.outside = script.pen;
        self.door.set_pen(self.boxed.unwrap_or(script.pen));
    }

    /// Shows the screen `stem`: the sysop's `.ANS` or `.ASC`, or else ours. Only a caller with ANSI gets an `.ANS`.
    #[inline(never)]
    pub fn show(&mut self, stem: &[u8]) -> Result<(), Stop> {
        hot();
        let mut found = None;
        for extension in [b"ANS", b"ASC", b"AN_", b"AS_"] {
            if found.is_none() && (self.door.ansi() || extension[1] == b'S') {
                found = File::find(&with_extension(stem, extension), Open::Read).ok().flatten();
            }
        }
        let Some(file) = found else {
            report!("{}.ASC: cannot be shown, and nor can its default; copy that from the archive again", stem);
            return Ok(());
        };
        show_pages(file, self)?;
        self.boxed = None;
        if self.door.cursor().0 != 0 {
            self.new_line();
        }
        Ok(())
    }
}

impl<'d> Pager<'d> for Voice<'_, 'd> {
    fn door(&mut self) -> &mut Door<'d> {
        self.door
    }

    fn lines(&mut self) -> &mut u8 {
        &mut self.lines
    }

    fn wants_more(&mut self) -> Result<bool, Stop> {
        self.ask_more()
    }

    /// A tilde before anything else is part of the picture.
    fn is_code(&self, letter: u8) -> bool {
        matches!(letter, b'A'..=b'P' | b'W'..=b'Z' | b'a'..=b'h') || b"1267(){}<>~\xFE".contains(&letter)
    }

    fn obey(&mut self, letter: u8) {
        self.obey_in_file(letter);
    }
}
