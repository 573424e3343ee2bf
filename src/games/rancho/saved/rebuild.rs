//! Making the roster again from the records, and its lists from its cards.

use super::open_game::OpenGame;
use super::records::PlayerRecord;
use super::roster::{Crowd, Passage, Rebuilt};
use crate::games::rancho::maze::MOST_ROOMS;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{MOST_PLAYERS, Stop};
use zerocopy::FromZeros;

/// The cards that are written at once, and the time that their records take to read, in milliseconds.
const CARDS_AT_ONCE: u16 = 64;
const COPYING_TIME: u32 = 350;
/// The time that it takes to write the last of a batch's work, and to say how far that has got.
const ENDING_TIME: u32 = 250;
/// The rooms whose lists are made by one reading of the cards.
const ROOMS_AT_ONCE: u16 = 115;

impl OpenGame<'_> {
    /// Does a batch of the work that is left, and says how far it has got unless it has finished. Each step can be
    /// done twice, so a power cut costs only the batch.
    #[inline(never)]
    pub(super) fn rebuild_roster(&mut self) -> Result<Option<Rebuilt>, Stop> {
        let season = self.world.season;
        let mut part = match self.roster.rebuilt(season)? {
            Some(part) => part,
            None => self.begin_roster()?,
        };
        let mut has_time = true;
        if let Rebuilt::Cards(done) = part {
            part = self.copy_cards(done)?;
            has_time = self.has_time_for_lists();
        }
        if has_time && let Rebuilt::Lists(done) = part {
            let Some(done) = self.make_lists(done)? else { return self.roster.seal(season, None).map(|()| None) };
            part = Rebuilt::Lists(done);
        }
        self.roster.note_progress(part).map(|()| Some(part))
    }

    /// Whether there is time to read all the cards once more.
    fn has_time_for_lists(&self) -> bool {
        const PLAYERS_A_MILLISECOND: u32 = 9;
        self.lock.has_time_for(ENDING_TIME + u32::from(self.store.last_number()) / PLAYERS_A_MILLISECOND)
    }

    fn begin_roster(&mut self) -> Result<Rebuilt, Stop> {
        self.roster.unseal()?;
        self.roster.clear(self.store.last_number())?;
        self.roster.seal(self.world.season, Some(Rebuilt::Cards(0)))?;
        Ok(Rebuilt::Cards(0))
    }

    #[inline(never)]
    fn copy_cards(&mut self, mut done: u16) -> Result<Rebuilt, Stop> {
        let player = &mut PlayerRecord::new_zeroed();
        let mut batch = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
        while let left @ 1.. = self.store.last_number().saturating_sub(done) {
            let cards = &mut batch[..left.min(CARDS_AT_ONCE).into()];
            for (number, card) in (done + 1..).zip(&mut *cards) {
                self.store.glance_at_player(number, player)?;
                player.data.limit_figures();
                *card = self.card_of(player);
            }
            self.roster.write_cards(done + 1, cards)?;
            done += cards.len() as u16;
            if !self.lock.has_time_for(COPYING_TIME + ENDING_TIME) {
                return Ok(Rebuilt::Cards(done));
            }
        }
        Ok(Rebuilt::Lists(0))
    }

    /// Makes the lists of the rooms from the cards, after the first `done`. It says how many are done, unless all are.
    #[inline(never)]
    fn make_lists(&mut self, mut done: u16) -> Result<Option<u16>, Stop> {
        let players = self.store.last_number();
        let mut stretch = <[Crowd; ROOMS_AT_ONCE as usize]>::new_zeroed();
        while let left @ 1.. = (MOST_ROOMS + 1).saturating_sub(done) {
            let crowds = &mut stretch[..left.min(ROOMS_AT_ONCE).into()];
            crowds.zero();
            self.roster.each_card(players, |number, card| {
                if let Some(crowd) = crowds.get_mut(usize::from(card.room.wrapping_sub(done)))
                    && card.is_someone()
                {
                    Passage::In.apply(number, crowd);
                }
            })?;
            self.roster.write_crowds(done, crowds)?;
            done += crowds.len() as u16;
            if done <= MOST_ROOMS && !self.has_time_for_lists() {
                return Ok(Some(done));
            }
        }
        Ok(None)
    }

    /// Takes every number that has no card off the rooms' lists.
    #[inline(never)]
    pub(super) fn strike_off_the_deleted(&mut self) -> Result<(), Stop> {
        const ROOMS_READ: u16 = 89;
        let mut has_card = [0u8; MOST_PLAYERS as usize / 8 + 1];
        self.roster.each_card(self.store.last_number(), |number, card| {
            has_card[usize::from(number / 8)] |= u8::from(card.is_someone()) << (number % 8);
        })?;
        let is_someone =
            |number: u16| has_card.get(usize::from(number / 8)).is_some_and(|bits| bits & 1 << (number % 8) != 0);
        let mut stretch = <[Crowd; ROOMS_READ as usize]>::new_zeroed();
        for first in (0..=MOST_ROOMS).step_by(ROOMS_READ.into()) {
            let crowds = &mut stretch[..ROOMS_READ.min(MOST_ROOMS + 1 - first).into()];
            self.roster.edit_crowds(first, crowds, |crowds| {
                for crowd in crowds {
                    let old = core::mem::replace(crowd, [0; _]);
                    let kept = old.iter().take_while(|&&number| number != 0).filter(|&&number| is_someone(number));
                    crowd.iter_mut().zip(kept).for_each(|(place, number)| *place = *number);
                }
            })?;
        }
        Ok(())
    }
}
