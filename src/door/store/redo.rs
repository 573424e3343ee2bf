//! The redo log, by which several rows in several files change together.
//!
//! It lies in the store's main file. It is written and committed first, and then the main header gives its length:
//! that write is the moment of the change. The rows are then copied to their places, as often as it takes, and the
//! header is written again without the length.

use super::head::Head;
use super::header;
use super::index::IndexEntry;
use super::table::{REDO_AT, TableFile, redo_room};
use super::twins::{Block, CRC, SECTOR, Twin, Twins};
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::report;
use crate::sys::{Open, cold};
use crc::Digest;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The longest name of a DOS file.
pub const NAME_LIMIT: usize = 12;

/// Says where the block that follows it belongs. It needs no knowledge of the game, so a newer release can finish what
/// an older one began.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Address {
    /// Filled up with zeros. With no name, it is the main file.
    file: [u8; NAME_LIMIT],
    twins: Twins,
    /// The offset of the row's entry in the index, or 0 for a header.
    entry_at: u32,
}

impl Address {
    fn file_name(&self) -> &[u8] {
        self.file.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

/// A log that is being written. It means nothing until it is committed.
pub struct RedoLog {
    length: u32,
    digest: Digest<'static, u32>,
}

impl RedoLog {
    pub fn new() -> Self {
        Self { length: 0, digest: CRC.digest() }
    }

    #[inline(never)]
    fn add(&mut self, main: &mut TableFile, bytes: &[u8]) -> Result<(), Stop> {
        let at = REDO_AT + self.length;
        self.length += bytes.len() as u32;
        if self.length > redo_room(&main.header) {
            report!("{}: the door changes more at once than a transaction holds; tell its author", main.file.path());
            return Err(Stop::Disk);
        }
        self.digest.update(bytes);
        main.file.write_at(at, bytes)
    }

    fn add_address(&mut self, main: &mut TableFile, file: &[u8], twins: Twins, entry_at: u32) -> Result<(), Stop> {
        let mut address = Address { file: [0; _], twins, entry_at };
        address.file.iter_mut().zip(file).for_each(|(to, from)| *to = *from);
        self.add(main, address.as_bytes())
    }

    /// Seals a row and adds it. It belongs to `side`, or else to the main file.
    #[inline(never)]
    pub fn add_row(&mut self, main: &mut TableFile, side: Option<&TableFile>, block: &mut Block) -> Result<(), Stop> {
        let number = block.head.label.number;
        let twins = side.unwrap_or(main).twins(number);
        let entry_at = side.unwrap_or(main).entry_offset(number);
        twins.seal(block);
        self.add_address(main, side.map_or(b"", |side| side.file.path()), twins, entry_at)?;
        block.pieces(0, twins.size).try_for_each(|piece| self.add(main, piece))
    }

    /// Adds the header of a file other than the main one, and commits any rows that have been appended to that file.
    #[inline(never)]
    pub fn add_header(&mut self, main: &mut TableFile, side: &mut TableFile) -> Result<(), Stop> {
        side.file.commit()?;
        side.header.seal();
        let size = side.header.as_bytes().len() as u32;
        self.add_address(main, side.file.path(), Twins { size, ..header::TWINS }, 0)?;
        self.add(main, side.header.as_bytes())
    }

    /// Makes the change, with the main header as it now is and any new `world`. No other file of the store may be open.
    #[inline(never)]
    pub fn commit(self, main: &mut TableFile, world: Option<&[u8]>) -> Result<(), Stop> {
        main.header.redo_length = self.length;
        main.header.redo_crc = self.digest.finalize();
        main.header.write(&mut main.file, world)?;
        if self.length == 0 { Ok(()) } else { main.apply_redo_log() }
    }
}

impl TableFile {
    /// Finishes a transaction that was cut short.
    #[inline(never)]
    pub(super) fn recover_transaction(&mut self) -> Result<(), Stop> {
        let length = self.header.redo_length.min(redo_room(&self.header));
        let mut digest = CRC.digest();
        let mut sector = [0; SECTOR as usize];
        for done in (0..length).step_by(sector.len()) {
            let piece = &mut sector[..(length - done).min(SECTOR) as usize];
            self.file.read_at(REDO_AT + done, piece)?;
            digest.update(piece);
        }
        if length != self.header.redo_length || digest.finalize() != self.header.redo_crc {
            report!("{}: the last change was cut short, and its log is damaged; some of it is lost", self.file.path());
            self.header.redo_length = 0;
        }
        self.apply_redo_log()
    }

    /// Copies each block of the log to its place. Doing so twice is the same as once.
    #[inline(never)]
    fn apply_redo_log(&mut self) -> Result<(), Stop> {
        cold(|| self.copy_blocks())?;
        self.forget_rows();
        self.header.redo_length = 0;
        self.write_header()
    }

    fn copy_blocks(&mut self) -> Result<(), Stop> {
        let end = REDO_AT + self.header.redo_length;
        let mut at = REDO_AT;
        let mut side: Option<File> = None;
        while at < end {
            let mut address = Address::new_zeroed();
            self.file.read_at(at, address.as_mut_bytes())?;
            at += size_of::<Address>() as u32;
            let name = address.file_name();
            if let Some(mut finished) = side.take_if(|side| side.path() != name) {
                finished.commit()?;
            }
            if side.is_none() && !name.is_empty() {
                side = File::find(name, Open::Update)?;
            }
            // A table that the sysop has deleted starts afresh.
            if side.is_some() || name.is_empty() {
                copy_block(&mut self.file, at, side.as_mut(), &address)?;
            }
            at = at.saturating_add(address.twins.size);
        }
        side.as_mut().map_or(Ok(()), File::commit)
    }
}

/// Copies the block at the offset `from` of the main file to both its places, and writes its entry.
#[inline(never)]
fn copy_block(main: &mut File, from: u32, mut side: Option<&mut File>, address: &Address) -> Result<(), Stop> {
    let twins = address.twins;
    let mut sector = [0; SECTOR as usize];
    for done in (0..twins.size).step_by(sector.len()) {
        let piece = &mut sector[..(twins.size - done).min(SECTOR) as usize];
        main.read_at(from + done, piece)?;
        let target = side.as_deref_mut().unwrap_or(main);
        if done == 0
            && address.entry_at != 0
            && let Ok((head, _)) = Head::ref_from_prefix(piece)
        {
            target.write_at(address.entry_at, IndexEntry::of(head).as_bytes())?;
        }
        for twin in Twin::BOTH {
            target.write_at(twins.offset(twin) + done, piece)?;
        }
    }
    Ok(())
}
