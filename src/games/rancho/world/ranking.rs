//! Characters in the order of their experience, a page at a time. A page costs one scan of the index.

use super::desk::Desk;
use core::cmp::Reverse;
use doorjamb::prelude::{Scan, Stop, keep_best};
use heapless::Vec;

/// Rows on a page.
pub const ROWS: usize = 18;

/// A character's experience and number. The lesser of two ranks first.
pub type Rank = (Reverse<i32>, u16);
pub type Page = Vec<Rank, ROWS>;

impl Desk<'_> {
    /// Turns `page` into the next, or an empty one into the first. Returns how many rank above `reader`.
    #[inline(never)]
    pub fn turn_page(&mut self, page: &mut Page, reader: Rank) -> Result<u16, Stop> {
        let (after, season, mut above) = (page.last().copied(), self.shared().season, 0);
        page.clear();
        let scan = &mut Scan::default();
        while let Some(&entry) = self.store.next(scan)? {
            let rank = (Reverse(entry.score as i32), scan.number);
            above += u16::from(entry.season == season && rank < reader);
            if entry.season == season && Some(rank) > after {
                keep_best(page, rank, |&other| other < rank);
            }
        }
        Ok(above)
    }
}
