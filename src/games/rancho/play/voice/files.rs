//! Stories and whole screens, from files that a sysop may replace.

use super::{Script, Voice};
use crate::door::disk::{Disk, TextFile, with_extension};
use crate::door::random::Random;
use crate::door::report::Stop;
use crate::door::screen::{BOTTOM, Interpreter};
use crate::door::template::{PLAIN, obey};
use crate::games::rancho::language::Anthology;
use crate::report;
use crate::sys::{self, Open};
use heapless::Vec;

/// A story starts in light cyan.
const STORY: u8 = 0x0B;

impl Voice<'_, '_> {
    /// Tells the next story of a file.
    #[inline(never)]
    pub fn story(&mut self, name: &[u8], place: &mut Anthology) {
        let (mut random, mut pen) = (Random::new(self.random.below(u32::MAX).into()), STORY);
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
        let pen = self.door.screen.restyle(PLAIN);
        let script = &mut Script { cells: Vec::new(), pen: if self.boxed.is_some() { self.outside } else { pen } };
        obey(script, letter);
        self.perform(script);
        self.outside = script.pen;
        self.door.screen.restyle(self.boxed.unwrap_or(script.pen));
    }

    /// Shows the screen `stem`: the sysop's `.ANS` or `.ASC`, or else ours. Only a caller with ANSI gets an `.ANS`.
    #[inline(never)]
    pub fn show(&mut self, stem: &[u8]) -> Result<(), Stop> {
        sys::hot();
        let mut found = None;
        for extension in [b"ANS", b"ASC", b"AN_", b"AS_"] {
            if found.is_none() && (self.door.ansi() || extension[1] == b'S') {
                found = Disk::find(&with_extension(stem, extension), Open::Read).ok().flatten();
            }
        }
        let mut buffer = [0; 256];
        let Some(Ok(mut file)) = found.map(|disk| TextFile::new(disk, &mut buffer, Stop::Disk)) else {
            report!("{}.ASC: cannot be shown, and nor can its default; copy that from the archive again", stem);
            return Ok(());
        };
        let (mut art, mut start) = (Interpreter::default(), sys::millis());
        self.door.screen.restyle(PLAIN);
        while let Ok(Some(mut byte)) = file.byte() {
            if byte > b' ' && self.lines >= BOTTOM && !art.in_sequence() {
                if !self.more()? {
                    break;
                }
                start = sys::millis();
            }
            if byte == b'~' && !art.in_sequence() {
                byte = file.byte().ok().flatten().unwrap_or(byte);
                if byte > b' ' {
                    self.obey_in_file(byte);
                    continue;
                }
                art.feed(&mut self.door.screen, b'~');
            }
            if byte == b'\n' {
                self.door.screen.send();
                self.lines = self.lines.saturating_add(1);
            }
            art.feed(&mut self.door.screen, byte);
            if byte == b'\n' && self.door.screen.link().hurried(start) {
                break;
            }
        }
        self.boxed = None;
        self.door.screen.restyle(PLAIN);
        if self.door.screen.cursor().0 != 0 {
            self.new_line();
        }
        Ok(())
    }
}
