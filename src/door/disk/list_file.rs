//! A text file with an entry on each line, such as a game's words or sayings.

use super::{File, Line, TextFile, failed};
use crate::door::random::Random;
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::sys::{FileError, Text};
use crate::text;

/// A text file of up to 64 KB with an entry on each line, such as a game's words or sayings.
///
/// The sysop's file is read if it is there, and otherwise the default whose name ends in `_`. Blank lines, blanks at
/// either end of a line, and lines that start with `;` are passed over. A fault is reported with its file and line.
///
/// ```
/// use doorjamb::prelude::files::ListFile;
/// use doorjamb::prelude::*;
///
/// static SAYINGS: ListFile = ListFile::new(b"SAYINGS.TXT");
///
/// fn tell_fortune(door: &mut Door) -> Result<(), Stop> {
///     let saying = SAYINGS.random_line(&mut Random::fresh())?;
///     say!(door, "{}\n", &saying);
///     Ok(())
/// }
/// ```
pub struct ListFile {
    name: &'static [u8],
    is_allowed: fn(&[u8]) -> bool,
    advice: Text,
}

impl ListFile {
    /// The list in the file `name`, which is in the door's folder.
    pub const fn new(name: &'static [u8]) -> Self {
        Self { name, is_allowed: |_| true, advice: text!("") }
    }

    /// Makes a fault of any entry that `is_allowed` refuses. `advice` tells the sysop what to write instead.
    pub const fn rule(mut self, is_allowed: fn(&[u8]) -> bool, advice: Text) -> Self {
        self.is_allowed = is_allowed;
        self.advice = advice;
        self
    }

    /// Gives `each` every entry in turn, in CP437.
    #[inline(never)]
    pub fn each_line(&self, mut each: impl FnMut(&[u8])) -> Result<(), Stop> {
        let mut buffer = [0; 512];
        self.read(&mut self.open(&mut buffer)?, &mut each)
    }

    /// One entry. Each is as likely as another, and a list that has none is a fault.
    #[inline(never)]
    pub fn random_line(&self, random: &mut Random) -> Result<Line, Stop> {
        let mut buffer = [0; 512];
        let mut file = self.open(&mut buffer)?;
        let place = random.below(self.count(&mut file)?);
        let mut line = Line::new();
        file.jump(0);
        for _ in 0..place {
            self.next_entry(&mut file, &mut line)?;
        }
        // The sysop may have cut the file short since it was counted.
        let entry = self.next_entry(&mut file, &mut line)?.ok_or_else(|| report_empty(&file))?;
        Ok(entry.iter().copied().collect())
    }

    /// Reports whatever [`random_line`](Self::random_line) would. It is for
    /// [`Program::check_text`](crate::prelude::Program::check_text).
    #[inline(never)]
    pub fn check(&self) -> Result<(), Stop> {
        let mut buffer = [0; 512];
        self.count(&mut self.open(&mut buffer)?).map(drop)
    }

    fn open<'a>(&self, buffer: &'a mut [u8]) -> Result<TextFile<'a>, Stop> {
        let file = File::find_or_default(self.name)?.ok_or_else(|| failed(self.name, FileError::Missing))?;
        TextFile::new(file, buffer, Stop::Setup)
    }

    /// How many entries there are, which is at least one.
    fn count(&self, file: &mut TextFile) -> Result<u32, Stop> {
        let mut count = 0;
        self.read(file, &mut |_| count += 1)?;
        if count == 0 { Err(report_empty(file)) } else { Ok(count) }
    }

    fn read(&self, file: &mut TextFile, each: &mut dyn FnMut(&[u8])) -> Result<(), Stop> {
        let mut line = Line::new();
        while let Some(entry) = self.next_entry(file, &mut line)? {
            each(entry);
        }
        Ok(())
    }

    fn next_entry<'l>(&self, file: &mut TextFile, line: &'l mut Line) -> Result<Option<&'l [u8]>, Stop> {
        loop {
            match file.next_line(line)? {
                None => return Ok(None),
                Some([] | [b';', ..]) => {}
                Some(entry) if (self.is_allowed)(entry) => break,
                Some(entry) => {
                    return Err(file.refuse(text!("\"{}\" will not do; {}"), &[entry.into(), self.advice.into()]));
                }
            }
        }
        Ok(Some(line.trim_ascii()))
    }
}

fn report_empty(file: &TextFile) -> Stop {
    report_at(file.path(), 0, text!("has no entries; write one on each line"), &[]);
    Stop::Setup
}
