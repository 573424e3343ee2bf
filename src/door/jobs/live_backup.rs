//! Backing up a large game while other nodes play on.
//!
//! The store's files are copied a slice at a time, and their headers list the rows that change meanwhile. Those are
//! copied again, in slices too. The longest other file is copied with a checksum of each block. One last hold of the lock
//! then adds all that has changed since, and the remaining files. So the backup is the game as it stood at that moment.

use super::backup_file::{BLOCK_BYTES, MARK, add_piece, begin_piece, copy};
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::door::store::watch::{Found, Watched};
use crate::door::store::{IndexEntry, Lock};
use crate::sys::{self, Open};
use core::ops::Range;
use heapless::Vec;

/// A game of up to this many bytes is copied in one hold of the lock.
pub const SMALL_GAME: u32 = 256 * 1024;
const MOST_BLOCKS: usize = 64;
const MOST_FILES: usize = 24;
const MOST_OUTDATED: usize = 256;
/// A header's list is emptied once it has this many rows.
const LONG_LIST: usize = 6;
/// The last hold of the lock has time to copy this many rows.
const FEW_OUTDATED: usize = 20;
/// If others outdate rows as fast as they are copied for this many slices, they are made to wait for the rest.
const MOST_SLICES: u8 = 40;

/// How an attempt ended.
#[derive(PartialEq)]
pub enum Attempt {
    Done,
    /// Too much changed at once, or a change was left half made.
    Overtaken,
}

/// Why an attempt ends early.
enum Halt {
    Overtaken,
    Fault(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Fault(stop)
    }
}

/// What is copied of a file before the last hold of the lock.
#[derive(Clone, Copy, PartialEq)]
enum Early {
    Nothing,
    /// A store's file, up to this offset.
    Rows(u32),
    /// Another file, of this length.
    Blocks(u32),
}

/// A row that has changed since it was copied.
#[derive(Clone, Copy, PartialEq)]
struct Outdated {
    /// Its file's place in the list.
    file: u8,
    number: u16,
}

struct LiveBackup<'a> {
    lock: &'a Lock,
    files: &'a [&'a [u8]],
    out: &'a mut File,
    ticket: u16,
    /// For each of `files`.
    plan: [Early; MOST_FILES],
    /// The checksum of each block of the one file that is copied as [`Early::Blocks`].
    sums: Vec<u32, MOST_BLOCKS>,
    outdated: Vec<Outdated, MOST_OUTDATED>,
}

fn blocks(length: u32) -> impl Iterator<Item = Range<u32>> {
    (0..length).step_by(BLOCK_BYTES as usize).map(move |start| start..length.min(start + BLOCK_BYTES))
}

/// Opens a file that was one of a store's, and must still be.
fn open_settled(name: &[u8]) -> Result<Watched, Halt> {
    let mut watched = Watched::new(File::find(name, Open::Update)?.ok_or(Halt::Overtaken)?);
    if watched.examine()? == Found::Settled { Ok(watched) } else { Err(Halt::Overtaken) }
}

/// Writes a backup of `files` to `out`.
#[inline(never)]
pub fn attempt(lock: &Lock, files: &[&[u8]], out: &mut File) -> Result<Attempt, Stop> {
    if files.len() > MOST_FILES {
        return Ok(Attempt::Overtaken);
    }
    let ticket = (sys::entropy() as u16).max(1);
    let plan = [Early::Nothing; _];
    let backup = &mut LiveBackup { lock, files, out, ticket, plan, sums: Vec::new(), outdated: Vec::new() };
    let attempt = match backup.write() {
        Ok(()) => Attempt::Done,
        Err(Halt::Overtaken) => Attempt::Overtaken,
        Err(Halt::Fault(stop)) => return Err(stop),
    };
    lock.let_others_in()?;
    backup.stop_watching().map(|()| attempt)
}

impl<'a> LiveBackup<'a> {
    /// Each file's place in the list, its name, and what is copied of it early.
    fn each_file(&self) -> impl Iterator<Item = (u8, &'a [u8], Early)> + use<'a> {
        (0..).zip(self.files).zip(self.plan).map(|((place, &name), early)| (place, name, early))
    }

    fn write(&mut self) -> Result<(), Halt> {
        self.out.write(&MARK)?;
        self.begin()?;
        for (_, name, early) in self.each_file() {
            self.copy_early(name, early)?;
        }
        self.out.commit()?;
        self.let_others_in()?;
        for _ in 0..MOST_SLICES {
            if self.outdated.len() <= FEW_OUTDATED {
                break;
            }
            self.copy_some_outdated()?;
            self.let_others_in()?;
        }
        for (place, name, early) in self.each_file() {
            self.catch_up(place, name, early)?;
        }
        self.out.write(&MARK)?;
        Ok(self.out.commit()?)
    }

    /// Decides what to copy early, and starts to watch the store's files.
    #[inline(never)]
    fn begin(&mut self) -> Result<(), Halt> {
        let mut longest_other = 0;
        let mut its_plan = None;
        for (name, early) in self.files.iter().zip(&mut self.plan) {
            let Some(file) = File::find(name, Open::Read)? else { continue };
            let mut watched = Watched::new(file);
            let length = watched.file().length()?;
            match watched.examine()? {
                Found::Unsettled => return Err(Halt::Overtaken),
                Found::Settled => {
                    watched.file().reopen(Open::Update)?;
                    *early = Early::Rows(watched.begin(self.ticket)?.min(length));
                }
                Found::Foreign if length > longest_other && length <= MOST_BLOCKS as u32 * BLOCK_BYTES => {
                    longest_other = length;
                    its_plan = Some(early);
                }
                Found::Foreign => {}
            }
        }
        if let Some(early) = its_plan {
            *early = Early::Blocks(longest_other);
        }
        Ok(())
    }

    /// Lets other nodes in, and then empties the headers' lists that have grown long.
    #[inline(never)]
    fn let_others_in(&mut self) -> Result<(), Halt> {
        self.lock.let_others_in()?;
        for (place, name, early) in self.each_file() {
            let Early::Rows(_) = early else { continue };
            let watched = &mut open_settled(name)?;
            if self.note_changes(place, watched)? >= LONG_LIST {
                watched.begin(self.ticket)?;
            }
        }
        Ok(())
    }

    /// Notes the rows that a header lists, and says how many they are.
    #[inline(never)]
    fn note_changes(&mut self, file: u8, watched: &Watched) -> Result<usize, Halt> {
        let numbers = watched.changes(self.ticket).ok_or(Halt::Overtaken)?;
        for row in numbers.iter().map(|&number| Outdated { file, number }) {
            if !self.outdated.contains(&row) {
                self.outdated.push(row).map_err(|_| Halt::Overtaken)?;
            }
        }
        Ok(numbers.len())
    }

    #[inline(never)]
    fn copy_early(&mut self, name: &[u8], early: Early) -> Result<(), Halt> {
        let (Early::Rows(length) | Early::Blocks(length)) = early else { return Ok(()) };
        let mut file = File::find(name, Open::Read)?.ok_or(Halt::Overtaken)?;
        begin_piece(self.out, name, &(0..length))?;
        for block in blocks(length) {
            if self.lock.is_overdue() {
                file.close();
                self.let_others_in()?;
                file = File::find(name, Open::Read)?.ok_or(Halt::Overtaken)?;
            }
            let mut sum = matches!(early, Early::Blocks(_)).then_some(0);
            copy(&mut file, block, Some(self.out), sum.as_mut())?;
            if let Some(sum) = sum {
                let _ = self.sums.push(sum);
            }
        }
        Ok(())
    }

    /// Copies outdated rows again until other nodes may have waited long enough.
    #[inline(never)]
    fn copy_some_outdated(&mut self) -> Result<(), Halt> {
        for (place, name, early) in self.each_file() {
            let Early::Rows(copied) = early else { continue };
            if !self.outdated.iter().any(|row| row.file == place) {
                continue;
            }
            let watched = &mut open_settled(name)?;
            while let Some(number) = self.take_outdated(place) {
                self.add_row(watched, number, copied)?;
                if self.lock.is_overdue() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn take_outdated(&mut self, file: u8) -> Option<u16> {
        let place = self.outdated.iter().position(|row| row.file == file)?;
        Some(self.outdated.swap_remove(place).number)
    }

    /// Adds what the first `copied` bytes of a file have of a row. The rest of the file is added last of all.
    #[inline(never)]
    fn add_row(&mut self, watched: &mut Watched, number: u16, copied: u32) -> Result<(), Stop> {
        let row = watched.locate(number);
        if row.entry.start < copied {
            // An entry of zeros is made again from its row.
            begin_piece(self.out, watched.file().path(), &row.entry)?;
            self.out.write(&[0; size_of::<IndexEntry>()])?;
        }
        if row.copies.start < copied { add_piece(self.out, watched.file(), row.copies) } else { Ok(()) }
    }

    /// Adds what the backup lacks of a file as it is now.
    #[inline(never)]
    fn catch_up(&mut self, place: u8, name: &[u8], early: Early) -> Result<(), Halt> {
        let Some(file) = File::find(name, Open::Read)? else {
            return if early == Early::Nothing { Ok(()) } else { Err(Halt::Overtaken) };
        };
        let watched = &mut Watched::new(file);
        let length = watched.file().length()?;
        let copied = match early {
            Early::Nothing => 0,
            Early::Rows(copied) | Early::Blocks(copied) if length < copied => return Err(Halt::Overtaken),
            Early::Rows(copied) | Early::Blocks(copied) => copied,
        };
        if let Early::Rows(_) = early {
            watched.examine()?;
            add_piece(self.out, watched.file(), Watched::HEADERS)?;
            while let Some(number) = self.take_outdated(place) {
                self.add_row(watched, number, copied)?;
            }
        } else {
            for (block, &sum) in blocks(copied).zip(&self.sums) {
                let mut found = 0;
                copy(watched.file(), block.clone(), None, Some(&mut found))?;
                if found != sum {
                    add_piece(self.out, watched.file(), block)?;
                }
            }
        }
        if copied < length || early == Early::Nothing {
            add_piece(self.out, watched.file(), copied..length)?;
        }
        Ok(())
    }

    /// Spares later moves the listing.
    #[inline(never)]
    fn stop_watching(&mut self) -> Result<(), Stop> {
        for (_, name, early) in self.each_file() {
            let Early::Rows(_) = early else { continue };
            let Some(file) = File::find(name, Open::Update)? else { continue };
            let watched = &mut Watched::new(file);
            if watched.examine()? == Found::Settled {
                watched.end(self.ticket)?;
            }
        }
        Ok(())
    }
}
