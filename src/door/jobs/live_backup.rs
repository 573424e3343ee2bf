//! Backing up a large game while other nodes play on.
//!
//! The store's files are copied a slice at a time, and their headers list the rows that change meanwhile. The longest
//! other file is copied likewise, with a checksum of each block. One last hold of the lock then adds all that has
//! changed, and the remaining files. So the backup is the game as it stood at that moment.

use super::backup_file::{BLOCK_BYTES, MARK, add_piece, begin_piece, copy};
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::door::store::watch::{Found, Watched};
use crate::sys::{self, Open};
use core::ops::Range;
use heapless::Vec;

/// A game of up to this many bytes is copied in one hold of the lock.
pub const SMALL_GAME: u32 = 256 * 1024;
const MOST_BLOCKS: usize = 64;

/// How an attempt ended.
#[derive(PartialEq)]
pub enum Attempt {
    Done,
    /// Too much changed meanwhile, or a change was left half made.
    Overtaken,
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

struct LiveBackup<'a> {
    out: &'a mut File,
    ticket: u16,
    /// The checksum of each block of the one file that is copied as [`Early::Blocks`].
    sums: Vec<u32, MOST_BLOCKS>,
}

fn blocks(length: u32) -> impl Iterator<Item = Range<u32>> {
    (0..length).step_by(BLOCK_BYTES as usize).map(move |start| start..length.min(start + BLOCK_BYTES))
}

/// Writes a backup of `files` to `out`.
#[inline(never)]
pub fn attempt(lock: &Lock, files: &[&[u8]], out: &mut File) -> Result<Attempt, Stop> {
    out.write(&MARK)?;
    let mut backup = LiveBackup { out, ticket: (sys::entropy() as u16).max(1), sums: Vec::new() };
    let mut plan = [Early::Nothing; 24];
    if backup.begin(files, &mut plan)? == Attempt::Overtaken {
        return Ok(Attempt::Overtaken);
    }
    for (name, &early) in files.iter().zip(&plan) {
        backup.copy_early(lock, name, early)?;
    }
    backup.out.commit()?;
    lock.let_others_in()?;
    for (name, &early) in files.iter().zip(&plan) {
        if backup.catch_up(name, early)? == Attempt::Overtaken {
            return Ok(Attempt::Overtaken);
        }
    }
    backup.out.write(&MARK)?;
    backup.out.commit().map(|()| Attempt::Done)
}

impl LiveBackup<'_> {
    /// Decides what to copy early, and starts to watch the store's files.
    #[inline(never)]
    fn begin(&mut self, files: &[&[u8]], plan: &mut [Early]) -> Result<Attempt, Stop> {
        let mut longest_other = 0;
        let mut its_plan = None;
        for (name, early) in files.iter().zip(plan) {
            let Some(file) = File::find(name, Open::Read)? else { continue };
            let mut watched = Watched::new(file);
            let length = watched.file().length()?;
            match watched.examine()? {
                Found::Unsettled => return Ok(Attempt::Overtaken),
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
        Ok(Attempt::Done)
    }

    #[inline(never)]
    fn copy_early(&mut self, lock: &Lock, name: &[u8], early: Early) -> Result<(), Stop> {
        let (Early::Rows(length) | Early::Blocks(length)) = early else { return Ok(()) };
        let mut file = File::open(name, Open::Read)?;
        begin_piece(self.out, name, &(0..length))?;
        for block in blocks(length) {
            if lock.is_overdue() {
                file.close();
                lock.let_others_in()?;
                file.reopen(Open::Read)?;
            }
            let sum = copy(&mut file, block, Some(self.out))?;
            if let Early::Blocks(_) = early {
                let _ = self.sums.push(sum);
            }
        }
        Ok(())
    }

    /// Adds what the backup lacks of a file as it is now.
    #[inline(never)]
    fn catch_up(&mut self, name: &[u8], early: Early) -> Result<Attempt, Stop> {
        let how = if let Early::Rows(_) = early { Open::Update } else { Open::Read };
        let Some(file) = File::find(name, how)? else {
            return Ok(if early == Early::Nothing { Attempt::Done } else { Attempt::Overtaken });
        };
        let mut watched = Watched::new(file);
        let length = watched.file().length()?;
        let copied = match early {
            Early::Nothing => 0,
            Early::Rows(copied) | Early::Blocks(copied) if length < copied => return Ok(Attempt::Overtaken),
            Early::Rows(copied) | Early::Blocks(copied) => copied,
        };
        if copied < length || early == Early::Nothing {
            add_piece(self.out, watched.file(), copied..length)?;
        }
        if let Early::Rows(_) = early {
            return self.add_changed_rows(name, &mut watched);
        }
        for (block, &sum) in blocks(copied).zip(&self.sums) {
            if copy(watched.file(), block.clone(), None)? != sum {
                add_piece(self.out, watched.file(), block)?;
            }
        }
        Ok(Attempt::Done)
    }

    fn add_changed_rows(&mut self, name: &[u8], watched: &mut Watched) -> Result<Attempt, Stop> {
        if watched.examine()? != Found::Settled {
            return Ok(Attempt::Overtaken);
        }
        let Some(rows) = watched.end(self.ticket)? else { return Ok(Attempt::Overtaken) };
        add_piece(self.out, watched.file(), Watched::HEADERS)?;
        for row in rows {
            // An entry of zeros is made again from its row.
            begin_piece(self.out, name, &row.entry)?;
            self.out.write(&[0; size_of::<crate::door::store::IndexEntry>()])?;
            add_piece(self.out, watched.file(), row.copies)?;
        }
        Ok(Attempt::Done)
    }
}
