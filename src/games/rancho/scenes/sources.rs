//! Finding the add-on files.

use crate::games::rancho::files::checksum;
use crate::games::rancho::maze::{Maze, MazeFile};
use crate::games::rancho::sources::encoding_code;
use doorjamb::prelude::files::{self, File, Path, with_extension};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Stop, report, text};
use heapless::Vec;
use zerocopy::IntoBytes;

const MOST_FILES: usize = 64;
const LONGEST_STEM: usize = 8;

/// An add-on, by its file's name without the extension, in capitals and filled up with zeros.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Source([u8; LONGEST_STEM]);

impl Source {
    /// It takes only the names that DOS and a native door see alike.
    fn new(stem: &[u8]) -> Option<Self> {
        let mut source = Self([0; LONGEST_STEM]);
        source.0.get_mut(..stem.len())?.copy_from_slice(stem);
        source.0.make_ascii_uppercase();
        is_stem(stem).then_some(source)
    }

    pub fn stem(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// Opens the sysop's file, or else ours. There is none if it has just been deleted.
    pub fn open(&self) -> Result<Option<File>, Stop> {
        File::find_or_default(&with_extension(self.stem(), b"SCN"))
    }
}

/// Whether an add-on's file may have this name before its extension.
pub fn is_stem(stem: &[u8]) -> bool {
    (1..=LONGEST_STEM).contains(&stem.len())
        && stem.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// Whether this is the name of one of Breed's scenarios, which have the same ending and may be in the same folder.
fn is_breeds(stem: &[u8]) -> bool {
    let digits = stem.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let word = stem.get(..stem.len() - digits).unwrap_or_default();
    same(word, text!("SCENARIO")) || digits != 0 && (same(word, text!("SCEN")) || same(word, text!("SCENAR~")))
}

/// The add-ons in the door's folder.
#[derive(Default)]
pub struct Sources {
    /// In the order of their names.
    pub files: Vec<Source, MOST_FILES>,
    /// A file whose name cannot be used, if there is any.
    misnamed: Path,
    /// One that there is no room for.
    surplus: Option<Source>,
    /// A number that changes when the files or the maze do. It is made of their names, times and lengths.
    pub stamp: u32,
}

impl Sources {
    #[inline(never)]
    pub fn find(&mut self, maze: &MazeFile) {
        self.mix(&[encoding_code().unwrap_or(0)], u32::from(maze.start()) << 16 | u32::from(maze.last()));
        files::list(b"", &mut |name, minute| self.consider(name, minute));
        for place in 0..self.files.len() {
            let source = self.files[place];
            let length = source.open().ok().flatten().and_then(|mut file| file.length().ok());
            self.mix(&source.0, length.unwrap_or(u32::MAX));
        }
    }

    /// Adds to the stamp. A sum does not depend on the order in which DOS lists the files.
    #[inline(never)]
    fn mix(&mut self, name: &[u8], figure: u32) {
        self.stamp = self.stamp.wrapping_add(checksum([checksum(name), figure].as_bytes()));
    }

    fn consider(&mut self, name: &[u8], minute: u32) {
        let Some((stem, extension)) = name.split_last_chunk::<4>() else { return };
        let is_add_on = (same(extension, text!(".SCN")) || same(extension, text!(".SC_"))) && !is_breeds(stem);
        let is_maze = same(name, text!("RANCHO.MAZ")) || same(name, text!("RANCHO.MA2"));
        if is_add_on || is_maze {
            self.mix(name, minute);
        }
        // An editor's own files often start with a dot.
        if !is_add_on || name.starts_with(b".") {
            return;
        }
        match Source::new(stem) {
            Some(source) => self.add(source),
            None => self.misnamed = files::path(name),
        }
    }

    /// Keeps the first files by name, so that which are left out does not depend on how they are listed.
    fn add(&mut self, mut source: Source) {
        if self.files.contains(&source) {
            return;
        }
        for listed in &mut self.files {
            if source < *listed {
                core::mem::swap(listed, &mut source);
            }
        }
        if self.files.push(source).is_err() {
            self.surplus = Some(source);
        }
    }

    /// Reports the files that are left out for their names or their number, and counts the reports.
    pub fn report_unused(&self) -> u16 {
        if !self.misnamed.is_empty() {
            report!(
                "{}: is left out; its name may have up to 8 letters, digits, - and _ before the dot",
                &self.misnamed
            );
        }
        if let Some(source) = &self.surplus {
            report!("{}.SCN: is left out, since a folder may have {} add-ons", source.stem(), MOST_FILES);
        }
        u16::from(!self.misnamed.is_empty()) + u16::from(self.surplus.is_some())
    }
}
