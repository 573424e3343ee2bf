//! What is done with a damaged file.

use super::copies::{Block, Health};
use super::head::Head;
use super::header::Header;
use super::open::WantedFile;
use super::table::{MOST_ROWS, TableFile};
use crate::door::stop::Stop;
use crate::sys::very_cold;
use crate::{report, text};
use zerocopy::{FromZeros, IntoBytes};

impl TableFile {
    /// Makes a header for a file that has lost all of its own, from the rows that are there. It writes nothing.
    #[inline(never)]
    pub(super) fn count_rows(&mut self, wanted: &WantedFile) -> Result<(), Stop> {
        self.header = Header::new(wanted.rows, wanted.world);
        let length = self.file.length()?;
        let mut head = Head::new_zeroed();
        for number in 1..MOST_ROWS + 1 {
            let copies = self.copies(number);
            if copies.at >= length {
                break;
            }
            if copies.read(&mut self.file, head.as_mut_bytes())? == Health::Lost {
                continue;
            }
            let header = &mut self.header;
            header.rows = number;
            // No row may seem to be loose under the new header.
            header.loose_mark = header.loose_mark.max(head.label.number.saturating_add(1));
            if head.label.serial > header.serial {
                header.serial = head.label.serial;
                header.cursor = number;
            }
        }
        // Players who have been deleted had serials too, and others may still refer to them.
        self.header.serial = self.header.serial.wrapping_add(MOST_ROWS.into());
        // Nothing says which names the game showed, and these are the ones that it has.
        self.header.keeps_names = (self.rows() != 0).into();
        Ok(())
    }

    /// Keeps a copy of the file as it was found, and then mends it.
    #[inline(never)]
    pub(super) fn salvage(&mut self) -> Result<(), Stop> {
        very_cold(|| self.keep_damaged_copy().and_then(|()| self.mend_rows()))
    }

    /// Salvages a file whose headers are all lost, and its world with them.
    pub(super) fn salvage_without_header(&mut self) -> Result<(), Stop> {
        self.keep_damaged_copy()?;
        self.header.create(&mut self.file)?;
        self.mend_rows()
    }

    pub(super) fn keep_damaged_copy(&mut self) -> Result<(), Stop> {
        self.file.keep_copy(text!("damaged, or not a file of ours"))
    }

    fn count_vacant(&mut self) -> Result<u16, Stop> {
        let mut head = Head::new_zeroed();
        let mut vacant = 0;
        for number in 1..self.rows() + 1 {
            let health = self.copies(number).read(&mut self.file, head.as_mut_bytes())?;
            vacant += u16::from(health == Health::Lost || head.is_vacant());
        }
        Ok(vacant)
    }

    /// Mends each row from a good copy. A row with no good copy becomes vacant, so the others keep their numbers.
    #[inline(never)]
    pub(super) fn mend_rows(&mut self) -> Result<(), Stop> {
        let length = self.file.length()?;
        let first_row = self.copies(1).at;
        self.file.zero(length, first_row.saturating_sub(length))?;
        let mut head = Head::new_zeroed();
        // The count goes first. If this is cut short, the rows that are still damaged start it again.
        let vacant = self.count_vacant()?;
        self.header.vacant = vacant;
        // A backup that is under way starts again.
        self.header.watcher = 0;
        self.write_header()?;
        let mut lost = 0u16;
        for number in 1..self.rows() + 1 {
            let copies = self.copies(number);
            match copies.read(&mut self.file, head.as_mut_bytes())? {
                Health::Whole => {}
                Health::Unfinished(good) | Health::Damaged(good) => {
                    self.forget_entry(number)?;
                    copies.mend(&mut self.file, good)?;
                }
                Health::Lost => {
                    head = Head::vacant(number);
                    let block = &mut Block::new(&mut head, &[]);
                    self.forget_entry(number)?;
                    copies.seal(block);
                    copies.create(&mut self.file, block)?;
                    self.file.commit()?;
                    lost += 1;
                }
            }
        }
        self.forget_rows();
        report!("{}: repaired; records saved: {}, lost: {}", self.file.path(), self.rows() - vacant, lost);
        Ok(())
    }
}
