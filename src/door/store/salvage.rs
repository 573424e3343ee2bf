//! What is done with a damaged file.

use super::head::Head;
use super::header::Header;
use super::open::WantedFile;
use super::table::{MOST_ROWS, REDO_AT, TableFile};
use super::twins::{Block, Health};
use crate::door::stop::Stop;
use crate::sys::cold;
use crate::{report, text};
use zerocopy::{FromZeros, IntoBytes};

impl TableFile {
    /// Makes a header for a file that has lost both of its own, from the rows that are there. It writes nothing.
    #[inline(never)]
    pub(super) fn count_rows(&mut self, wanted: &WantedFile) -> Result<(), Stop> {
        self.header = Header::new(wanted.rows, wanted.world);
        let length = self.file.length()?;
        let mut head = Head::new_zeroed();
        for number in 1..MOST_ROWS + 1 {
            let twins = self.twins(number);
            if twins.at >= length {
                break;
            }
            if twins.read(&mut self.file, head.as_mut_bytes())? == Health::Lost {
                continue;
            }
            let header = &mut self.header;
            header.rows = number;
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
        self.keep_damaged_copy()?;
        self.mend_rows()
    }

    /// Salvages a file whose headers are both lost, and its world with them.
    pub(super) fn salvage_without_header(&mut self) -> Result<(), Stop> {
        self.keep_damaged_copy()?;
        self.file.zero(0, REDO_AT)?;
        self.mend_rows()
    }

    pub(super) fn keep_damaged_copy(&mut self) -> Result<(), Stop> {
        self.file.keep_copy(text!("damaged, or not a file of ours"))
    }

    fn count_vacant(&mut self) -> Result<u16, Stop> {
        let mut head = Head::new_zeroed();
        let mut vacant = 0;
        for number in 1..self.rows() + 1 {
            let health = self.twins(number).read(&mut self.file, head.as_mut_bytes())?;
            vacant += u16::from(health == Health::Lost || head.is_vacant());
        }
        Ok(vacant)
    }

    /// Mends each row from its twin. A row with no good copy becomes vacant, so the others keep their numbers.
    #[inline(never)]
    pub(super) fn mend_rows(&mut self) -> Result<(), Stop> {
        cold(|| self.mend_each_row())
    }

    fn mend_each_row(&mut self) -> Result<(), Stop> {
        let length = self.file.length()?;
        let first_row = self.twins(1).at;
        self.file.zero(length, first_row.saturating_sub(length))?;
        let mut head = Head::new_zeroed();
        // The count goes first. If this is cut short, the rows that are still damaged start it again.
        let vacant = self.count_vacant()?;
        self.header.vacant = vacant;
        self.write_header()?;
        let mut lost = 0u16;
        for number in 1..self.rows() + 1 {
            let twins = self.twins(number);
            match twins.read(&mut self.file, head.as_mut_bytes())? {
                Health::Whole => {}
                Health::Unfinished(good) | Health::Half(good) => {
                    self.forget_entry(number)?;
                    twins.mend(&mut self.file, good)?;
                }
                Health::Lost => {
                    head = Head::vacant(number);
                    self.save(&mut Block::new(&mut head, &[]))?;
                    lost += 1;
                }
            }
        }
        self.forget_rows();
        report!("{}: repaired; records saved: {}, lost: {}", self.file.path(), self.rows() - vacant, lost);
        Ok(())
    }
}
