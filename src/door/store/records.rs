//! What an open store and a batch have in common.

use super::change::Change;
use super::game_store::GameStore;
use super::index::{IndexEntry, Scan};
use super::journal::{Envelope, Note, NoteId, Topic};
use super::player::Player;
use super::record::Record;
use super::rows::Row;
use crate::door::stop::Stop;
use zerocopy::FromZeros;

/// A [`GameStore`] or a [`Batch`](super::Batch), for code that runs both in a door and in LEAGUE. A method that
/// `GameStore` has too does the same.
#[allow(missing_docs, reason = "as in GameStore")]
pub trait Records<P: Record, W: Record, N: Record> {
    fn world(&self) -> W;
    fn players(&self) -> u16;
    fn read_player_numbered(&mut self, number: u16, player: &mut Player<P>) -> Result<bool, Stop>;
    fn next_player<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop>;
    fn row<T: Row>(&mut self, key: u32) -> Result<Option<T>, Stop>;
    fn row_count<T: Row>(&mut self) -> Result<u16, Stop>;
    fn fresh_key<T: Row>(&mut self) -> Result<u32, Stop>;
    fn note(&mut self, id: NoteId) -> Result<Option<Note<N>>, Stop>;
    fn commit<'c>(&mut self, changes: impl IntoIterator<Item = Change<'c, P, W, N>>) -> Result<(), Stop>;

    /// Like [`GameStore::next_envelope`], for the notes on one topic.
    fn next_note_on(&mut self, topic: Topic, scan: &mut Scan) -> Result<Option<(NoteId, Envelope)>, Stop>;

    #[inline(always)]
    fn player_numbered(&mut self, number: u16) -> Result<Option<Player<P>>, Stop> {
        let mut player = Player::new_zeroed();
        Ok(self.read_player_numbered(number, &mut player)?.then_some(player))
    }
}

impl<P: Record, W: Record, N: Record> Records<P, W, N> for GameStore<'_, P, W, N> {
    #[inline(always)]
    fn world(&self) -> W {
        Self::world(self)
    }

    #[inline(always)]
    fn players(&self) -> u16 {
        Self::players(self)
    }

    #[inline(always)]
    fn read_player_numbered(&mut self, number: u16, player: &mut Player<P>) -> Result<bool, Stop> {
        Self::read_player_numbered(self, number, player)
    }

    #[inline(always)]
    fn next_player<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        Self::next_player(self, scan)
    }

    #[inline(always)]
    fn row<T: Row>(&mut self, key: u32) -> Result<Option<T>, Stop> {
        Self::row(self, key)
    }

    #[inline(always)]
    fn row_count<T: Row>(&mut self) -> Result<u16, Stop> {
        Self::row_count::<T>(self)
    }

    #[inline(always)]
    fn fresh_key<T: Row>(&mut self) -> Result<u32, Stop> {
        Self::fresh_key::<T>(self)
    }

    #[inline(always)]
    fn note(&mut self, id: NoteId) -> Result<Option<Note<N>>, Stop> {
        Self::note(self, id)
    }

    #[inline(always)]
    fn commit<'c>(&mut self, changes: impl IntoIterator<Item = Change<'c, P, W, N>>) -> Result<(), Stop> {
        Self::commit(self, changes)
    }

    fn next_note_on(&mut self, topic: Topic, scan: &mut Scan) -> Result<Option<(NoteId, Envelope)>, Stop> {
        loop {
            let found = self.next_envelope(scan)?;
            if found.is_none_or(|(_, envelope)| envelope.topic == topic) {
                return Ok(found);
            }
        }
    }
}
