//! Many commits in one transaction, for LEAGUE.
//!
//! A transaction costs an old disk a third of a second, however little it changes. So a batch keeps its files open, and
//! what it has read and changed in memory, and writes each file in one sweep when it is saved.

mod cache;
mod files;
mod saving;
mod staging;

use super::change::{Change, Edit};
use super::declaration::StoreFile;
use super::index::{IndexEntry, Scan};
use super::journal::{Envelope, Note, NoteId, Topic};
use super::lock::Lock;
use super::player::Player;
use super::record::Record;
use super::records::Records;
use super::rows::{Row, Stored};
use crate::door::stop::Stop;
use crate::text;
use core::marker::PhantomData;
use files::{Files, MAIN};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The most changes in one commit.
const MOST_CHANGES: usize = 40;

/// An open store whose commits are gathered, and saved together. A power cut may lose the latest of them, but never a
/// part of one, nor one without all that came after it. It is read and changed through [`Records`].
///
/// It takes 48 KB of memory besides 6 KB of stack, so a door has no room for one. One may be open at a time.
pub struct Batch<'a, P, W = (), N = ()> {
    files: Files<'a>,
    world: W,
    types: PhantomData<fn(P, N)>,
}

impl<P: Record, W: Record, N: Record> StoreFile<P, W, N> {
    /// Opens the store as a batch for `work`, and then saves what that has committed, even if it has gone on to fail.
    /// If a commit itself has failed, nothing more is saved.
    #[inline(always)]
    pub fn batch<T>(
        &'static self,
        lock: &Lock,
        work: impl FnOnce(&mut Batch<P, W, N>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let batch = &mut Batch { files: Files::new(&self.layout, lock), world: W::new_zeroed(), types: PhantomData };
        batch.files.add_file(&self.layout.main_file(), batch.world.as_mut_bytes())?;
        let result = work(batch);
        let saved = batch.save();
        result.and_then(|result| saved.map(|()| result))
    }
}

impl<'a, P: Record, W: Record, N: Record> Batch<'a, P, W, N> {
    /// Returns once all commits so far would outlive a power cut.
    pub fn save(&mut self) -> Result<(), Stop> {
        self.files.save(self.world.as_bytes())
    }

    /// The lock under which it is open.
    pub fn lock(&self) -> &'a Lock {
        self.files.lock
    }

    /// As [`Lock::has_time_for`], with the time that saving will take.
    pub fn has_time_for(&self, millis: u32) -> bool {
        // The disk's meter has counted two seeks for opening each file, which takes one.
        let overcounted = self.files.open.len() as u32 * staging::MILLIS_FOR_A_SEEK;
        self.files.lock.has_time_for((self.files.unsaved.millis + millis).saturating_sub(overcounted))
    }

    /// The key of the next row of a scan through `T`'s table. It reads only the index.
    pub fn next_key<T: Row>(&mut self, scan: &mut Scan) -> Result<Option<u32>, Stop> {
        let file = self.files.side(T::FILE)?;
        Ok(self.files.seek_occupied(file, scan)?.then(|| scan.entry().key))
    }

    /// The next row of a scan through `T`'s table. Rows come in no particular order.
    pub fn next_row<T: Row>(&mut self, scan: &mut Scan) -> Result<Option<T>, Stop> {
        let file = self.files.side(T::FILE)?;
        let mut stored = Stored::<T>::new_zeroed();
        while self.files.seek_occupied(file, scan)? {
            self.files.read_row_once(file, scan.number, stored.as_mut_bytes())?;
            if !stored.head.is_vacant() {
                return Ok(Some(stored.data));
            }
        }
        Ok(None)
    }

    /// Reads the rows of `T`'s table that have one of `keys` in one sweep, so that asking for them needs no seek each.
    #[inline(never)]
    pub fn read_ahead<T: Row>(&mut self, keys: &[u32]) -> Result<(), Stop> {
        let file = self.files.side(T::FILE)?;
        let stored = &mut Stored::<T>::new_zeroed();
        let scan = &mut Scan::default();
        while self.files.seek_occupied(file, scan)? {
            if keys.contains(&{ scan.entry().key }) {
                self.files.read_row(file, scan.number, stored.as_mut_bytes())?;
            }
        }
        Ok(())
    }
}

impl Files<'_> {
    #[inline(never)]
    fn next_note_on(&mut self, topic: Topic, scan: &mut Scan) -> Result<Option<(NoteId, Envelope)>, Stop> {
        let journal = self.journal()?;
        let is_found = self.seek(journal, scan, |entry| entry.season == topic.0.into() && !entry.is_vacant())?;
        Ok(is_found.then(|| (NoteId { serial: scan.entry().key, row: scan.number }, Envelope::of(scan.entry()))))
    }
}

impl<P: Record, W: Record, N: Record> Records<P, W, N> for Batch<'_, P, W, N> {
    fn world(&self) -> W {
        self.world
    }

    fn players(&self) -> u16 {
        let counts = &self.files.open[MAIN].counts;
        counts.rows.saturating_sub(counts.vacant)
    }

    fn read_player_numbered(&mut self, number: u16, player: &mut Player<P>) -> Result<bool, Stop> {
        self.files.read_row(MAIN, number, player.as_mut_bytes())?;
        let is_there = player.label.serial != 0;
        if !is_there {
            player.zero();
        }
        Ok(is_there)
    }

    fn next_player<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        Ok(self.files.seek_occupied(MAIN, scan)?.then(|| scan.entry()))
    }

    fn row<T: Row>(&mut self, key: u32) -> Result<Option<T>, Stop> {
        let file = self.files.side(T::FILE)?;
        let Some((number, _)) = self.files.find_key(file, key)? else { return Ok(None) };
        let mut stored = Stored::<T>::new_zeroed();
        self.files.read_row(file, number, stored.as_mut_bytes())?;
        Ok((!stored.head.is_vacant()).then_some(stored.data))
    }

    fn row_count<T: Row>(&mut self) -> Result<u16, Stop> {
        let file = self.files.side(T::FILE)?;
        let counts = self.files.counts(file);
        Ok(counts.rows.saturating_sub(counts.vacant))
    }

    fn fresh_key<T: Row>(&mut self) -> Result<u32, Stop> {
        let file = self.files.side(T::FILE)?;
        Ok(self.files.counts(file).serial.wrapping_add(1))
    }

    fn note(&mut self, id: NoteId) -> Result<Option<Note<N>>, Stop> {
        let journal = self.files.journal()?;
        let mut stored = Stored::<N>::new_zeroed();
        self.files.read_row(journal, id.row, stored.as_mut_bytes())?;
        let is_there = id.serial != 0 && stored.head.label.serial == id.serial;
        Ok(is_there.then(|| Note { envelope: Envelope::of(&IndexEntry::of(&stored.head)), data: stored.data }))
    }

    fn next_note_on(&mut self, topic: Topic, scan: &mut Scan) -> Result<Option<(NoteId, Envelope)>, Stop> {
        self.files.next_note_on(topic, scan)
    }

    fn commit<'c>(&mut self, changes: impl IntoIterator<Item = Change<'c, P, W, N>>) -> Result<(), Stop> {
        let mut edits = Vec::<Edit, MOST_CHANGES>::new();
        for change in changes {
            if edits.push(change.edit).is_err() {
                return Err(self.files.mistake(text!("made more than 40 changes at once")));
            }
        }
        self.files.commit(&mut edits, self.world.as_mut_bytes())
    }
}
