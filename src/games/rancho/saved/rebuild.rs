//! Making the roster again from the records.

use super::open_game::OpenGame;
use super::records::EMPLOYEE_MARK;
use super::reposting::Reposting;
use super::roster::{Passage, Rebuilt};
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{Scan, Stop};

impl OpenGame<'_> {
    /// Does a batch of the work that is left, and says how far it has got unless it has finished.
    #[inline(never)]
    pub(super) fn rebuild_roster(&mut self, mut part: Option<Rebuilt>) -> Result<Option<Rebuilt>, Stop> {
        if part.is_none() {
            self.roster.clear(self.store.last_number())?;
            part = Some(Rebuilt::Cards(0));
        }
        let reposting = &mut Reposting::new();
        if let Some(Rebuilt::Cards(done)) = part {
            part = Some(self.copy_cards(done, reposting)?);
        }
        if let Some(Rebuilt::Lists(done)) = part {
            part = self.list_cards(done, reposting)?;
        }
        reposting.write(&mut self.roster)?;
        Ok(part)
    }

    #[inline(never)]
    fn copy_cards(&mut self, done: u16, reposting: &mut Reposting) -> Result<Rebuilt, Stop> {
        let scan = &mut Scan::after(done);
        while let Some(&entry) = self.store.next_player(scan)? {
            if (entry.season == self.world.season || entry.season == 0 && entry.mark == EMPLOYEE_MARK)
                && let Some(player) = &self.character(scan.number)?
            {
                reposting.replace(&mut self.roster, scan.number, &RosterCard::of(&player.data))?;
                if self.lock.is_overdue() {
                    return Ok(Rebuilt::Cards(scan.number));
                }
            }
        }
        Ok(Rebuilt::Lists(0))
    }

    #[inline(never)]
    fn list_cards(&mut self, done: u16, reposting: &mut Reposting) -> Result<Option<Rebuilt>, Stop> {
        for number in done + 1..=self.store.last_number() {
            if reposting.is_full() || self.lock.is_overdue() {
                return Ok(Some(Rebuilt::Lists(number - 1)));
            }
            let card = reposting.card(&mut self.roster, number)?;
            if card.is_someone() {
                reposting.relist(&mut self.roster, card.room, number, Passage::In)?;
            }
        }
        Ok(None)
    }
}
