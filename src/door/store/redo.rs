//! The redo log, by which several rows in several files change together.
//!
//! It lies in the store's main file. It is written and committed first, and then the main header gives its length:
//! that write is the moment of the change. The rows are then copied to their places, as often as it takes, and the
//! header is written again without the length.

use super::checksum::Digest;
use super::copies::{Block, Copies, take_into};
use super::head::Head;
use super::header;
use super::index::IndexEntry;
use super::table::{REDO_AT, TableFile, redo_room};
use crate::door::disk::{File, SECTOR};
use crate::door::stop::Stop;
use crate::report;
use crate::sys::Open;
use heapless::Vec;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The longest name of a DOS file.
pub const NAME_LIMIT: usize = 12;
/// The log is written and read back this much at a time. Most logs fit, and so take one write and no read.
const WINDOW_BYTES: u32 = 2048;
/// So many entries wait until their rows have been written, since the index lies far from the rows.
const MOST_WAITING: usize = 16;

/// Says where the block that follows it belongs. It needs no knowledge of the game, so a newer release can finish what
/// an older one began.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Address {
    /// Filled up with zeros. With no name, it is the main file.
    file: [u8; NAME_LIMIT],
    copies: Copies,
    /// How many bytes follow. The rest of the block is zeros.
    length: u16,
    /// The offset of the row's entry in the index, or 0 if there is none to write.
    entry_at: u32,
}

pub const ADDRESS_BYTES: u32 = size_of::<Address>() as u32;

impl Address {
    fn file_name(&self) -> &[u8] {
        self.file.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

/// Whether a row's entry in the index must be written with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Changed,
    Same,
}

/// A log that is being written. It means nothing until it is committed.
pub struct RedoLog {
    length: u32,
    digest: Digest,
    /// The end of the log. It is written when it is full, since rows are read in between.
    window: Window,
}

impl RedoLog {
    #[inline(always)]
    pub fn new() -> Self {
        Self { length: 0, digest: Digest::new(), window: Window::new() }
    }

    #[inline(never)]
    fn add(&mut self, main: &mut TableFile, mut bytes: &[u8]) -> Result<(), Stop> {
        if self.length + bytes.len() as u32 > redo_room(&main.header) {
            report!("{}: the door changes more at once than a transaction holds; tell its author", main.file.path());
            return Err(Stop::Disk);
        }
        self.digest.update(bytes);
        while !bytes.is_empty() {
            self.length +=
                take_into(&mut self.window.bytes[(self.length % WINDOW_BYTES) as usize..], &mut bytes) as u32;
            if self.length.is_multiple_of(WINDOW_BYTES) {
                self.write_window(main)?;
            }
        }
        Ok(())
    }

    /// Writes the end of the log, in whole sectors.
    #[inline(never)]
    fn write_window(&mut self, main: &mut TableFile) -> Result<(), Stop> {
        let written = (self.length - 1) / WINDOW_BYTES * WINDOW_BYTES;
        let count = (self.length - written).next_multiple_of(SECTOR).min(WINDOW_BYTES);
        self.window.from = REDO_AT + written;
        main.file.write_at(self.window.from, &self.window.bytes[..count as usize])
    }

    fn add_address(&mut self, main: &mut TableFile, file: &[u8], mut address: Address) -> Result<(), Stop> {
        address.file.iter_mut().zip(file).for_each(|(to, from)| *to = *from);
        self.add(main, address.as_bytes())
    }

    /// Seals a row and adds it. It belongs to `side`, or else to the main file.
    #[inline(never)]
    pub fn add_row(
        &mut self,
        main: &mut TableFile,
        mut side: Option<&mut TableFile>,
        block: &mut Block,
        entry: Entry,
    ) -> Result<(), Stop> {
        let number = block.head.label.number;
        let table = side.as_deref_mut().unwrap_or(main);
        let copies = table.copies(number);
        let entry_at = if entry == Entry::Changed { table.entry_offset(number) } else { 0 };
        let length = block.length().min(copies.size);
        table.header.note_change(number);
        copies.seal(block);
        let address = Address { file: [0; _], copies, length: length as u16, entry_at };
        self.add_address(main, side.as_ref().map_or(b"", |side| side.file.path()), address)?;
        block.pieces(0, length).try_for_each(|piece| self.add(main, piece))
    }

    /// Adds the entry alone of a row that has been appended, since one that was never counted may have left its own there.
    #[inline(never)]
    pub fn add_entry(&mut self, main: &mut TableFile, side: Option<&TableFile>, head: &Head) -> Result<(), Stop> {
        let entry_at = side.unwrap_or(main).entry_offset(head.label.number);
        let address = Address { length: size_of::<Head>() as u16, entry_at, ..Address::new_zeroed() };
        self.add_address(main, side.map_or(b"", |side| side.file.path()), address)?;
        self.add(main, head.as_bytes())
    }

    /// Adds the header of a file other than the main one, and commits any rows that have been appended to that file.
    #[inline(never)]
    pub fn add_header(&mut self, main: &mut TableFile, side: &mut TableFile) -> Result<(), Stop> {
        side.file.commit()?;
        side.header.seal();
        let length = side.header.as_bytes().len() as u16;
        self.add_address(
            main,
            side.file.path(),
            Address { file: [0; _], copies: header::COPIES, length, entry_at: 0 },
        )?;
        self.add(main, side.header.as_bytes())
    }

    /// Makes the change, with the main header as it now is, and with `world` if that is given. `side` is the one other
    /// file of the store that may be open.
    #[inline(never)]
    pub fn commit(&mut self, main: &mut TableFile, side: Option<&mut File>, world: Option<&[u8]>) -> Result<(), Stop> {
        self.make_change(main, world)?;
        if self.length == 0 { Ok(()) } else { main.apply_redo_log(&mut self.window, side, world) }
    }

    /// The same, but it leaves the blocks to be copied to their places.
    #[inline(always)]
    pub fn make_change(&mut self, main: &mut TableFile, world: Option<&[u8]>) -> Result<(), Stop> {
        if !self.length.is_multiple_of(WINDOW_BYTES) {
            self.write_window(main)?;
        }
        main.header.redo_length = self.length;
        main.header.redo_crc = self.digest.clone().finalize();
        main.header.write(&mut main.file, world)
    }
}

impl TableFile {
    /// Finishes a transaction that was cut short.
    #[inline(never)]
    pub(super) fn recover_transaction(&mut self) -> Result<(), Stop> {
        let length = self.header.redo_length.min(redo_room(&self.header));
        let mut digest = Digest::new();
        let window = &mut Window::new();
        window.end = REDO_AT + length;
        for done in (0..length).step_by(WINDOW_BYTES as usize) {
            digest.update(window.read(&mut self.file, REDO_AT + done, length - done)?);
        }
        if length != self.header.redo_length || digest.finalize() != self.header.redo_crc {
            report!("{}: the last change was cut short, and its log is damaged; some of it is lost", self.file.path());
            self.header.redo_length = 0;
        }
        self.apply_redo_log(window, None, None)
    }

    /// Copies each block of the log to its place. Doing so twice is the same as once.
    #[inline(never)]
    fn apply_redo_log(
        &mut self,
        window: &mut Window,
        side: Option<&mut File>,
        world: Option<&[u8]>,
    ) -> Result<(), Stop> {
        self.copy_blocks(window, side)?;
        self.forget_rows();
        self.header.redo_length = 0;
        self.header.write(&mut self.file, world)
    }

    #[inline(never)]
    fn copy_blocks(&mut self, window: &mut Window, mut open_side: Option<&mut File>) -> Result<(), Stop> {
        let end = REDO_AT + self.header.redo_length;
        window.end = end;
        let mut at = REDO_AT;
        let mut other: Option<File> = None;
        let entries = &mut WaitingEntries(Vec::new());
        let mut address = window.address(&mut self.file, at)?;
        while at < end {
            at += size_of::<Address>() as u32;
            let name = address.file_name();
            if let Some(mut finished) = other.take_if(|other| other.path() != name) {
                finished.commit()?;
            }
            let mut side = open_side.as_deref_mut().filter(|side| side.path() == name);
            if side.is_none() && !name.is_empty() {
                if other.is_none() {
                    other = File::find(name, Open::Update)?;
                }
                side = other.as_mut();
            }
            // A table that the sysop has deleted starts afresh.
            if side.is_some() || name.is_empty() {
                window.copy_block(&mut self.file, at, side.as_deref_mut(), &address, entries)?;
            }
            at += u32::from(address.length);
            let next = if at < end { window.address(&mut self.file, at)? } else { address };
            if at >= end || next.file != address.file || entries.0.is_full() {
                entries.write(side.unwrap_or(&mut self.file))?;
            }
            address = next;
        }
        other.as_mut().into_iter().chain(open_side).try_for_each(File::commit)
    }
}

/// Entries of one file's index, each with its offset.
struct WaitingEntries(Vec<(u32, IndexEntry), MOST_WAITING>);

impl WaitingEntries {
    /// Writes them in the order of the log. Those of rows that are near each other then cost one seek.
    #[inline(never)]
    fn write(&mut self, file: &mut File) -> Result<(), Stop> {
        for (at, entry) in &self.0 {
            file.read_nearby(*at, &mut [])?;
            file.write(entry.as_bytes())?;
        }
        self.0.clear();
        Ok(())
    }
}

/// The part of the log that was last read or written.
struct Window {
    bytes: [u8; WINDOW_BYTES as usize],
    /// The offset of `bytes` in the main file, or 0 if they are nothing yet.
    from: u32,
    /// The offset at which the log ends.
    end: u32,
}

impl Window {
    #[inline(always)]
    fn new() -> Self {
        Self { bytes: [0; _], from: 0, end: 0 }
    }

    /// The log's `count` bytes from the offset `at`, or as many as the window holds.
    #[inline(never)]
    fn read(&mut self, main: &mut File, at: u32, count: u32) -> Result<&[u8], Stop> {
        let count = count.min(WINDOW_BYTES);
        if self.from == 0 || at < self.from || at + count > self.from + WINDOW_BYTES {
            self.from = at;
            main.read_at(at, &mut self.bytes[..self.end.saturating_sub(at).min(WINDOW_BYTES) as usize])?;
        }
        let start = (at - self.from) as usize;
        Ok(self.bytes.get(start..start + count as usize).unwrap_or_default())
    }

    /// The address at the offset `at`.
    #[inline(never)]
    fn address(&mut self, main: &mut File, at: u32) -> Result<Address, Stop> {
        let mut address = Address::new_zeroed();
        take_into(address.as_mut_bytes(), &mut self.read(main, at, size_of::<Address>() as u32)?);
        Ok(address)
    }

    /// Copies the block at the offset `from` of the main file to each of its places, and adds its entry to `entries`.
    #[inline(never)]
    fn copy_block(
        &mut self,
        main: &mut File,
        from: u32,
        mut side: Option<&mut File>,
        address: &Address,
        entries: &mut WaitingEntries,
    ) -> Result<(), Stop> {
        let copies = address.copies;
        let length = u32::from(address.length);
        if let Ok((head, _)) = Head::ref_from_prefix(self.read(main, from, length)?)
            && address.entry_at != 0
        {
            let _ = entries.0.push((address.entry_at, IndexEntry::of(head)));
        }
        for which in copies.each() {
            let start = copies.offset(which);
            for done in (0..length).step_by(WINDOW_BYTES as usize) {
                let piece = self.read(main, from + done, length - done)?;
                let file = side.as_deref_mut().unwrap_or(main);
                file.seek(start + done);
                file.write_sectors(piece)?;
            }
            let written = length.next_multiple_of(SECTOR);
            side.as_deref_mut().unwrap_or(main).zero(start + written, copies.stride().saturating_sub(written))?;
        }
        Ok(())
    }
}
