//! One file of rows of one size: a store's players, its journal, or a table of the game's own.

use super::head::{Head, Label};
use super::header::{self, Header};
use super::index::{ENTRY_BYTES, INDEX_BYTES, IndexEntry, ROWS_PER_GROUP};
use super::record::Shape;
use super::twins::{Block, Health, SECTOR, Twins};
use crate::door::disk::{self, File};
use crate::door::stop::Stop;
use crate::sys::hot;
use zerocopy::{FromBytes, FromZeros, IntoBytes};

/// The most rows in a file, and so the most players in a store.
pub const MOST_ROWS: u16 = 8192;
/// The redo log follows the two headers.
pub const REDO_AT: u32 = 2 * SECTOR;
/// The redo log has room for two rows and this much more.
const REDO_SPARE: u32 = 8 * 1024;

/// An open file of rows.
pub struct TableFile {
    pub file: File,
    pub header: Header,
    /// The rows that were last found whole, so that saving one needs no second reading.
    checked: [Label; 2],
}

impl TableFile {
    /// Wraps a file whose header has not been read.
    #[inline(always)]
    pub fn new(file: File) -> Self {
        Self { file, header: Header::new_zeroed(), checked: FromZeros::new_zeroed() }
    }

    /// Makes the file `name`, with no rows.
    #[inline(never)]
    pub fn create(name: &[u8], rows: &Shape, world: &Shape) -> Result<(), Stop> {
        disk::make(name, |draft| {
            let mut header = Header::new(rows, world);
            Self::lay_out(draft, &header)?;
            header.write(draft, None)
        })
    }

    /// Writes zeros up to the first row, so that neither a transaction nor a header can find the disk full.
    pub fn lay_out(file: &mut File, header: &Header) -> Result<(), Stop> {
        file.zero(0, REDO_AT + redo_room(header) + INDEX_BYTES)
    }

    /// Reads the start of the world, whose copies are the same once the file is open.
    pub fn read_world(&mut self, world: &mut [u8]) -> Result<(), Stop> {
        self.file.read_at(header::WORLD_AT, world)
    }

    /// How many rows there are, vacant or not.
    pub fn rows(&self) -> u16 {
        self.header.rows
    }

    /// Whether no row is vacant and none can be added.
    pub fn is_full(&self) -> bool {
        self.rows() >= MOST_ROWS && self.header.vacant == 0
    }

    /// Makes all that has been written count, with the header as it now is.
    pub fn write_header(&mut self) -> Result<(), Stop> {
        self.header.write(&mut self.file, None)
    }

    /// Finishes a save of the header that was cut short.
    pub fn settle_header(&mut self, health: Health) -> Result<(), Stop> {
        match health {
            Health::Unfinished(good) | Health::Half(good) => header::TWINS.mend(&mut self.file, good),
            Health::Whole | Health::Lost => Ok(()),
        }
    }

    fn stride(&self) -> u32 {
        u32::from(self.header.row_size).next_multiple_of(SECTOR)
    }

    /// The offset of the group that holds row `number`, and the row's place in it.
    #[inline(never)]
    fn locate(&self, number: u16) -> (u32, u32) {
        hot();
        let index = number.wrapping_sub(1) % MOST_ROWS;
        let group_bytes = INDEX_BYTES + u32::from(ROWS_PER_GROUP) * 2 * self.stride();
        let group = REDO_AT + redo_room(&self.header) + u32::from(index / ROWS_PER_GROUP) * group_bytes;
        (group, (index % ROWS_PER_GROUP).into())
    }

    #[inline(never)]
    pub fn entry_offset(&self, number: u16) -> u32 {
        let (group, place) = self.locate(number);
        group + place * ENTRY_BYTES
    }

    #[inline(never)]
    pub fn twins(&self, number: u16) -> Twins {
        let (group, place) = self.locate(number);
        Twins { at: group + INDEX_BYTES + place * 2 * self.stride(), size: self.header.row_size.into() }
    }

    /// Reads as much of row `number` as `block` holds, which is a head at least. A row that is not there is zeros.
    #[inline(never)]
    pub fn load(&mut self, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        if number == 0 || number > self.rows() {
            block.fill(0);
            return Ok(());
        }
        let twins = self.twins(number);
        match twins.read(&mut self.file, block)? {
            Health::Whole => {}
            Health::Unfinished(newer) => twins.mend(&mut self.file, newer)?,
            Health::Half(_) | Health::Lost => {
                self.salvage()?;
                twins.read(&mut self.file, block)?;
            }
        }
        if let Ok((label, _)) = Label::mut_from_prefix(block) {
            // The number decides where the row is saved, so it is not taken on trust.
            label.number = number;
            self.remember(label);
        }
        Ok(())
    }

    /// Notes that both copies of a row are good, and have this label.
    pub fn remember(&mut self, label: &Label) {
        if self.checked[0].number != label.number {
            self.checked[1] = self.checked[0];
        }
        self.checked[0] = *label;
    }

    /// Forgets which rows were found whole, since rows have been written by other means than `save`.
    pub fn forget_rows(&mut self) {
        self.checked.zero();
    }

    #[inline(never)]
    pub fn head(&mut self, number: u16) -> Result<Head, Stop> {
        let mut head = Head::new_zeroed();
        self.load(number, head.as_mut_bytes())?;
        Ok(head)
    }

    /// The label that row `number` has on the disk. Both its copies are then known to be good.
    #[inline(never)]
    pub fn stored_label(&mut self, number: u16) -> Result<Label, Stop> {
        match self.checked.iter().find(|label| label.number == number && number != 0) {
            Some(label) => Ok(*label),
            None => self.head(number).map(|head| head.label),
        }
    }

    /// Saves a row whose copies are both good or both bad, and returns once that would outlive a power cut.
    #[inline(never)]
    pub fn save(&mut self, block: &mut Block) -> Result<(), Stop> {
        let number = block.head.label.number;
        let twins = self.twins(number);
        self.forget_entry(number)?;
        twins.seal(block);
        twins.write(&mut self.file, block)?;
        self.remember(&block.head.label);
        Ok(())
    }

    /// Writes a row after the last, without its entry. It counts once the header has been written.
    #[inline(never)]
    pub fn append_row(&mut self, block: &mut Block) -> Result<(), Stop> {
        hot();
        let number = self.rows() + 1;
        if number % ROWS_PER_GROUP == 1 && number != 1 {
            let offset = self.entry_offset(number);
            self.file.zero(offset, INDEX_BYTES)?;
        }
        let twins = self.twins(number);
        block.head.label.number = number;
        twins.seal(block);
        twins.create(&mut self.file, block)?;
        self.header.rows = number;
        Ok(())
    }

    /// Writes a vacant row after the last, and gives its number. It counts once the header has been written.
    pub fn append_vacant(&mut self) -> Result<u16, Stop> {
        let mut head = Head::new_zeroed();
        self.append_row(&mut Block::new(&mut head, &[]))?;
        self.write_entry(&IndexEntry::of(&head), head.label.number)?;
        Ok(head.label.number)
    }

    /// A serial that no row of this file has had.
    pub fn next_serial(&mut self) -> u32 {
        self.header.serial = self.header.serial.wrapping_add(1).max(1);
        self.header.serial
    }
}

/// The most bytes in a file's redo log.
#[inline(never)]
pub fn redo_room(header: &Header) -> u32 {
    REDO_SPARE + 2 * u32::from(header.row_size).next_multiple_of(SECTOR)
}
