//! The changes that a transaction is made of.

use super::journal::{Envelope, NoteId};
use super::player::{Player, PlayerId};
use super::record::Record;
use super::rows::Row;
use core::marker::PhantomData;
use zerocopy::IntoBytes;

/// One thing for [`GameStore::commit`](super::GameStore::commit) to do.
#[must_use = "a change does nothing until it is committed"]
pub struct Change<'a, P, W = (), N = ()> {
    pub(super) edit: Edit<'a>,
    types: PhantomData<fn(P, W, N)>,
}

/// A [`Change`] without its types.
pub enum Edit<'a> {
    Save(&'a mut [u8]),
    Delete(PlayerId),
    World(&'a [u8]),
    /// A row of the table in a file, by its key. With no bytes it is removed.
    Row(&'static [u8], u32, Option<&'a [u8]>),
    Post(Envelope, &'a [u8]),
    RemoveNote(NoteId),
}

impl<'a, P: Record, W: Record, N: Record> Change<'a, P, W, N> {
    fn new(edit: Edit<'a>) -> Self {
        Self { edit, types: PhantomData }
    }

    /// Saves a player. One who has never been saved is added, and gets an id.
    pub fn save(player: &'a mut Player<P>) -> Self {
        Self::new(Edit::Save(player.as_mut_bytes()))
    }

    /// Deletes a player, if they are still there. Their number will go to a newcomer.
    pub fn delete(player: PlayerId) -> Self {
        Self::new(Edit::Delete(player))
    }

    /// Saves the world.
    pub fn world(world: &'a W) -> Self {
        Self::new(Edit::World(world.as_bytes()))
    }

    /// Saves a row in its table, in the place of any that has its key.
    pub fn put<T: Row>(row: &'a T) -> Self {
        Self::new(Edit::Row(T::FILE, row.key(), Some(row.as_bytes())))
    }

    /// Removes the row of `T`'s table that has `key`, if there is one.
    pub fn remove<T: Row>(key: u32) -> Self {
        Self::new(Edit::Row(T::FILE, key, None))
    }

    /// Adds a note to the journal.
    pub fn post(envelope: Envelope, note: &'a N) -> Self {
        Self::new(Edit::Post(envelope, note.as_bytes()))
    }

    /// Removes a note from the journal, if it is still there.
    pub fn remove_note(note: NoteId) -> Self {
        Self::new(Edit::RemoveNote(note))
    }
}
