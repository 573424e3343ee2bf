//! A batch's open files, and reading them as its changes have left them.

use super::cache::{Cache, Piece, State};
use crate::door::stop::Stop;
use crate::door::store::declaration::Layout;
use crate::door::store::head::Head;
use crate::door::store::header::Header;
use crate::door::store::index::{ENTRIES_PER_READ, IndexEntry, Scan};
use crate::door::store::lock::Lock;
use crate::door::store::open::WantedFile;
use crate::door::store::record::Shape;
use crate::door::store::table::TableFile;
use crate::report;
use crate::sys::hot;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The main file's place among a batch's files.
pub const MAIN: usize = 0;
pub const MOST_FILES: usize = 8;
/// So many pages of an index are read at once, which takes less than a second seek would.
const PAGES_AT_ONCE: u16 = 5;

pub type Page = [IndexEntry; ENTRIES_PER_READ as usize];

/// The fields of a header that a change of rows can alter.
#[derive(Clone, Copy, PartialEq)]
pub struct Counts {
    pub rows: u16,
    pub vacant: u16,
    pub serial: u32,
    pub cursor: u16,
    pub letters: u16,
}

impl Counts {
    #[inline(never)]
    pub fn of(header: &Header) -> Self {
        let Header { rows, vacant, serial, cursor, letters, .. } = *header;
        Self { rows, vacant, serial, cursor, letters }
    }

    pub fn copy_to(self, header: &mut Header) {
        header.rows = self.rows;
        header.vacant = self.vacant;
        header.serial = self.serial;
        header.cursor = self.cursor;
        header.letters = self.letters;
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1).max(1);
        self.serial
    }
}

pub struct OpenFile {
    /// Its header is as on the disk, since mending the file writes that.
    pub table: TableFile,
    /// As the batch has left them.
    pub counts: Counts,
}

/// What has changed since a batch was last saved.
#[derive(Default)]
pub struct Unsaved {
    pub has_world: bool,
    pub rows: usize,
    /// The most that they take in the redo log.
    pub log_bytes: u32,
    /// How long saving them will take on a disk of the early 1990s.
    pub millis: u32,
}

/// A [`Batch`](super::Batch) without its types.
pub struct Files<'a> {
    pub layout: &'static Layout,
    pub lock: &'a Lock,
    pub open: Vec<OpenFile, MOST_FILES>,
    pub cache: Cache,
    pub unsaved: Unsaved,
    /// A change is under way or has failed, so what is in memory must not be saved.
    pub is_mid_change: bool,
    /// The file that the disk's head is in.
    last_read: usize,
}

impl<'a> Files<'a> {
    #[inline(always)]
    pub fn new(layout: &'static Layout, lock: &'a Lock) -> Self {
        let unsaved = Unsaved::default();
        Self { layout, lock, open: Vec::new(), cache: Cache::new(), unsaved, is_mid_change: false, last_read: MAIN }
    }

    /// Opens another file, and gives its place. The main one comes first.
    #[inline(never)]
    pub fn add_file(&mut self, wanted: &WantedFile, world: &mut [u8]) -> Result<usize, Stop> {
        let table = TableFile::open(wanted, world)?;
        self.last_read = self.open.len();
        let added = self.open.push(OpenFile { counts: Counts::of(&table.header), table });
        added.map(|()| self.last_read).map_err(|_| self.mistake(crate::text!("uses more than seven tables at once")))
    }

    /// Reports a bug in the game.
    #[inline(never)]
    pub fn mistake(&self, what: crate::sys::Text) -> Stop {
        report!("{}: nothing was saved, since the game {}; tell its author", self.layout.file, what);
        Stop::Disk
    }

    /// The place of the journal or the table that is in the file `name`.
    #[inline(never)]
    pub fn side(&mut self, name: &[u8]) -> Result<usize, Stop> {
        hot();
        if let Some(place) = self.open.iter().position(|file| file.table.file.path() == name) {
            return Ok(place);
        }
        let layout = self.layout;
        let table = layout.side_tables().find(|table| table.file == name);
        let table = table.ok_or_else(|| self.mistake(crate::text!("uses a file that its StoreFile lacks")))?;
        self.add_file(&WantedFile { name, second_name: None, rows: &table.shape, world: &Shape::NOTHING }, &mut [])
    }

    pub fn journal(&mut self) -> Result<usize, Stop> {
        self.side(self.layout.journal.as_ref().map_or(b"", |journal| journal.file))
    }

    #[inline(never)]
    pub fn counts(&mut self, file: usize) -> &mut Counts {
        &mut self.open[file].counts
    }

    /// Takes in what mending has done to a file, if its header is no longer as it was `before`.
    #[inline(never)]
    fn notice_mending(&mut self, file: usize, before: Counts, sequence: u32) {
        let OpenFile { table, counts } = &mut self.open[file];
        if table.header.seal.sequence != sequence {
            counts.vacant = counts.vacant.saturating_add(table.header.vacant).saturating_sub(before.vacant);
            counts.serial = counts.serial.max(table.header.serial);
            self.cache.forget_unchanged();
        }
    }

    /// Fills `block` with the start of row `number`. A row that is not there is zeros.
    #[inline(never)]
    pub fn read_row(&mut self, file: usize, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        let piece = Piece::row(file, number);
        if self.cache.read(piece, block) {
            return Ok(());
        }
        self.read_past_cache(file, number, block)?;
        let table = &self.open[file].table;
        if block.len() == usize::from(table.header.row_size) && (1..=table.rows()).contains(&number) {
            self.cache.keep(piece, [block, &[]], State::Same);
        }
        Ok(())
    }

    /// The same, for a row that will not be wanted again.
    pub fn read_row_once(&mut self, file: usize, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        if self.cache.read(Piece::row(file, number), block) {
            Ok(())
        } else {
            self.read_past_cache(file, number, block)
        }
    }

    /// One good copy is enough. At worst it is a player as they were before a save that was cut short, which nobody has
    /// read since, and a batch that changes them writes over every copy.
    #[inline(never)]
    fn read_past_cache(&mut self, file: usize, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        let table = &mut self.open[file].table;
        let before = Counts::of(&table.header);
        let sequence = table.header.seal.sequence;
        if core::mem::replace(&mut self.last_read, file) == file {
            table.glance_onward(number, block)?;
        } else {
            table.glance_at(number, block)?;
        }
        self.notice_mending(file, before, sequence);
        Ok(())
    }

    /// Reads a page of the index from the disk, brings it up to date, and keeps it.
    #[inline(never)]
    fn load_page(&mut self, file: usize, number: u16, page: &mut Page) -> Result<(), Stop> {
        let table = &mut self.open[file].table;
        let before = Counts::of(&table.header);
        let sequence = table.header.seal.sequence;
        let after = number * ENTRIES_PER_READ;
        let stored = table.rows().saturating_sub(after).min(ENTRIES_PER_READ);
        page.zero();
        if stored != 0 {
            self.last_read = file;
            table.read_entries(after, &mut page[..stored.into()])?;
            self.notice_mending(file, before, sequence);
        }
        let head = &mut Head::new_zeroed();
        for piece in self.cache.changed().filter(|piece| piece.file() == file) {
            if let Some(entry) = page.get_mut(usize::from(piece.number().wrapping_sub(after + 1))) {
                self.cache.read(piece, head.as_mut_bytes());
                *entry = IndexEntry::of(head);
            }
        }
        self.cache.keep(Piece::page(file, number), [page.as_bytes(), &[]], State::Same);
        Ok(())
    }

    #[inline(never)]
    fn read_page(&mut self, file: usize, number: u16, page: &mut Page) -> Result<(), Stop> {
        let piece = Piece::page(file, number);
        if self.cache.read(piece, page.as_mut_bytes()) {
            return Ok(());
        }
        let end = self.counts(file).rows.div_ceil(ENTRIES_PER_READ).min(number + PAGES_AT_ONCE);
        self.cache.make_room(PAGES_AT_ONCE.into(), usize::from(PAGES_AT_ONCE) * size_of::<Page>());
        for next in number..end {
            if self.cache.state(Piece::page(file, next)).is_none() {
                self.load_page(file, next, page)?;
            }
        }
        if self.cache.read(piece, page.as_mut_bytes()) { Ok(()) } else { self.load_page(file, number, page) }
    }

    /// Moves a scan on to the next entry that `is_wanted`, vacant or not, and says whether there is one.
    #[inline(always)]
    pub fn seek(
        &mut self,
        file: usize,
        scan: &mut Scan,
        is_wanted: impl Fn(&IndexEntry) -> bool,
    ) -> Result<bool, Stop> {
        hot();
        while scan.number.wrapping_sub(scan.base) < scan.filled || self.turn_page(file, scan)? {
            scan.number += 1;
            if is_wanted(scan.entry()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn turn_page(&mut self, file: usize, scan: &mut Scan) -> Result<bool, Stop> {
        let rows = self.counts(file).rows;
        if scan.number >= rows {
            return Ok(false);
        }
        let number = scan.number / ENTRIES_PER_READ;
        scan.base = number * ENTRIES_PER_READ;
        scan.filled = ENTRIES_PER_READ.min(rows - scan.base);
        self.read_page(file, number, &mut scan.batch).map(|()| true)
    }

    /// Moves a scan on to the next row that is not vacant, and says whether there is one.
    #[inline(never)]
    pub fn seek_occupied(&mut self, file: usize, scan: &mut Scan) -> Result<bool, Stop> {
        self.seek(file, scan, |entry| !entry.is_vacant())
    }

    /// The number and the entry of the row that has `key`.
    #[inline(never)]
    pub fn find_key(&mut self, file: usize, key: u32) -> Result<Option<(u16, IndexEntry)>, Stop> {
        let scan = &mut Scan::default();
        let is_found = self.seek(file, scan, |entry| entry.key == key && !entry.is_vacant())?;
        Ok(is_found.then(|| (scan.number, *scan.entry())))
    }

    /// The entry of row `number`, which is vacant if there is no such row.
    #[inline(never)]
    pub fn entry(&mut self, file: usize, number: u16) -> Result<IndexEntry, Stop> {
        let scan = &mut Scan::after(number.wrapping_sub(1));
        Ok(if self.seek(file, scan, |_| true)? { *scan.entry() } else { IndexEntry::new_zeroed() })
    }
}
