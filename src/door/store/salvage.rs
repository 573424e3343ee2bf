//! What is done with a damaged store.

use super::twins::Health;
use super::{HEADER, MOST_PLAYERS, Player, Record, Store};
use crate::door::report::Stop;
use crate::{report, text};
use zerocopy::{FromZeros, IntoBytes};

impl<T: Record> Store<'_, T> {
    /// Keeps a copy of the file, then mends each block from its twin. A player with no good copy leaves an empty
    /// record, so the others keep their numbers. `header` is how the header was found.
    #[inline(never)]
    pub(super) fn salvage(&mut self, header: Health) -> Result<(), Stop> {
        self.disk.keep_copy(text!("damaged, or not a file of ours"))?;
        let player = &mut Player::<T>::new_zeroed();
        if header == Health::Lost {
            self.header = Self::empty_header();
            let length = self.disk.length()?;
            for number in (1..=MOST_PLAYERS).take_while(|&number| Self::twins(number).at < length) {
                if Self::twins(number).read(&mut self.disk, player.as_mut_bytes())? != Health::Lost {
                    self.header.players = number;
                }
            }
        }
        let mut lost = 0u16;
        for number in 1..self.players() + 1 {
            match Self::twins(number).read(&mut self.disk, player.as_mut_bytes())? {
                Health::Whole => {}
                Health::Half => {
                    self.forget_entry(number)?;
                    Self::twins(number).mend(&mut self.disk, player.as_mut_bytes())?;
                }
                Health::Lost => {
                    player.zero();
                    player.number = number;
                    self.save(player)?;
                    lost += 1;
                }
            }
        }
        match header {
            Health::Whole => {}
            Health::Half => HEADER.mend(&mut self.disk, self.header.as_mut_bytes())?,
            Health::Lost => self.publish()?,
        }
        report!("{}: repaired; players saved: {}, lost: {}", self.disk.path(), self.players() - lost, lost);
        Ok(())
    }
}
