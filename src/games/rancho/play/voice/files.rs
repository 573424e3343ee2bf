//! Stories and whole screens, from files that a sysop may replace.

use super::{Script, Voice};
use crate::games::rancho::language::Anthology;
use doorjamb::prelude::Door;
use doorjamb::prelude::files::{File, Open, with_extension};
use doorjamb::prelude::screen::{PLAIN, obey_code};
use doorjamb::prelude::screen::{Pager, show_pages};
use doorjamb::prelude::{Random, Stop, cold, report};
use heapless::Vec;

/// A story starts in light cyan.
const STORY: u8 = 0x0B;

/// A screen's file.
enum Screen {
    /// Drawn as it stands, for 80 columns.
    Art(File),
    /// A paragraph a line, which is wrapped to the caller's screen.
    Prose(File),
}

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

    /// Shows the screen `stem`. The sysop's own comes before ours, and only a caller with ANSI gets an `.ANS`.
    #[inline(never)]
    pub fn show(&mut self, stem: &[u8]) -> Result<(), Stop> {
        cold(|| self.show_found(stem, self.find_screen(stem)))
    }

    pub fn show_title(&mut self) -> Result<(), Stop> {
        self.show_found(b"WELCOME", self.find_screen(b"WELCOME"))
    }

    /// Shows the picture in `file`. It does not scroll away more than `unread` lines without a pause.
    #[inline(never)]
    pub fn show_picture(&mut self, file: File, unread: u8) -> Result<(), Stop> {
        self.pause_after(unread)?;
        show_pages(file, self)?;
        self.end_screen();
        Ok(())
    }

    #[inline(never)]
    fn show_found(&mut self, stem: &[u8], screen: Option<Screen>) -> Result<(), Stop> {
        match screen {
            Some(Screen::Art(file)) => show_pages(file, self)?,
            Some(Screen::Prose(file)) => self.read_prose(file)?,
            None => report!("{}.ASC: cannot be shown, and nor can its default; copy that from the archive again", stem),
        }
        self.end_screen();
        Ok(())
    }

    fn end_screen(&mut self) {
        self.boxed = None;
        self.end_line();
    }

    #[inline(never)]
    fn find_screen(&self, stem: &[u8]) -> Option<Screen> {
        let open = |extension: &[u8; 3]| File::find(&with_extension(stem, extension), Open::Read).ok().flatten();
        let art = |ansi, plain| self.door.ansi().then(|| open(ansi)).flatten().or_else(|| open(plain)).map(Screen::Art);
        let prose = || open(b"TXT").or_else(|| open(b"TX_"));
        if self.door.is_speech() || self.door.is_small() {
            let sysops = open(b"TXT").map(Screen::Prose).or_else(|| art(b"ANS", b"ASC"));
            return sysops.or_else(|| prose().map(Screen::Prose));
        }
        art(b"ANS", b"ASC").or_else(|| {
            // Our art lists every key, and only prose can leave out those that are switched off.
            if self.is_any_feature_off() && prose().is_some_and(|file| self.leaves_anything_out(file)) {
                prose().map(Screen::Prose)
            } else {
                art(b"AN_", b"AS_")
            }
        })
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
