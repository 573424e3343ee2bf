//! RANCHO.DEL: a copy of each character who has been deleted, from which the sysop can bring them back.

use super::notes::{Batch, MAIL, PERSONAL};
use super::open_game::{Changes, OpenGame};
use super::records::{PlayerRecord, is_visitor};
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{Change, Day, Envelope, NoteId, PlayerId, Row, Stop, record, report, say, text};
use heapless::Vec;
use zerocopy::FromZeros;

/// Older copies give way.
pub const MOST_COPIES: u32 = 2000;

/// The inactive guests that one transaction deletes.
pub const DELETED_AT_ONCE: usize = 6;

record! {
    #[record(b"RANCHO  ", 1)]
    /// A player as they were when they were deleted.
    pub struct DeletedPlayer {
        /// What `/UNDELETE` knows the copy by, from 1.
        pub number: u32,
        pub day: Day,
        pub player: PlayerRecord,
    }
}

impl Row for DeletedPlayer {
    const FILE: &'static [u8] = b"RANCHO.DEL";

    fn key(&self) -> u32 {
        self.number
    }
}

impl OpenGame<'_> {
    /// Deletes a player for the sysop, or to make room in a full game. The same transaction keeps a copy if they have a
    /// character.
    #[inline(never)]
    pub fn delete(&mut self, player: &PlayerRecord) -> Result<(), Stop> {
        if is_visitor(player) {
            return self.send_home(player);
        }
        if !self.world.has(player) {
            return self.store.commit([Change::delete(player.id())]);
        }
        let copy = &self.next_copy(player);
        self.keep_and_delete(core::slice::from_ref(copy))?;
        report!(
            "The sysop has deleted {} (#{}, level {}); /UNDELETE={} brings them back",
            &player.name,
            player.number(),
            player.data.level,
            copy.number as i32
        );
        self.roster.post(player.number(), &RosterCard::new_zeroed())
    }

    /// A copy of a player who is to be deleted by the next transaction.
    #[inline(always)]
    pub(super) fn next_copy(&mut self, player: &PlayerRecord) -> DeletedPlayer {
        self.world.last_copy = self.world.last_copy % i32::MAX as u32 + 1;
        DeletedPlayer { number: self.world.last_copy, day: self.world.calendar.date, player: *player }
    }

    /// Deletes inactive guests, but not their cards. They share a line of the log, which is dearer than a deletion.
    #[inline(never)]
    pub(super) fn delete_absentees(&mut self, copies: &[DeletedPlayer]) -> Result<(), Stop> {
        self.keep_and_delete(copies)?;
        let mut names = Vec::<u8, { DELETED_AT_ONCE * 64 }>::new();
        for (place, copy) in copies.iter().enumerate() {
            let comma = if place == 0 { text!("") } else { text!(", ") };
            say!(&mut names, "{}{} (/UNDELETE={})", comma, &copy.player.name, copy.number as i32);
        }
        report!("Delete Inactive has deleted {}", &names[..]);
        Ok(())
    }

    #[inline(never)]
    fn keep_and_delete(&mut self, copies: &[DeletedPlayer]) -> Result<(), Stop> {
        // A file's changes are kept together, which spares seeks.
        let mut changes = Changes::from_iter(copies.iter().map(|copy| Change::delete(copy.player.id())));
        for copy in copies {
            if copy.number > MOST_COPIES {
                let _ = changes.push(Change::remove::<DeletedPlayer>(copy.number - MOST_COPIES));
            }
            let _ = changes.push(Change::put(copy));
        }
        self.commit(changes)
    }

    /// Brings back a deleted character, with whatever of their mail is still in the journal. The character is saved
    /// last, so that if this is cut short it can simply be done again.
    #[inline(never)]
    pub fn undelete(&mut self, old: &PlayerRecord) -> Result<(), Stop> {
        if !self.world.has(old) {
            report!("{} was in a game that has since ended, and cannot join this one", &old.name);
            return Err(Stop::Setup);
        }
        let known = self.store.player_named(&old.name)?;
        let player = &mut known.unwrap_or(*old);
        if known.is_none() {
            player.forget_id();
            player.season = 0;
            self.save(player)?;
        } else if self.world.has(player) {
            report!("{} has a character already; /DELETE that one first, which keeps a copy of it too", &old.name);
            return Err(Stop::Setup);
        }
        self.forward_notes(old.id(), player.id())?;
        self.hand_over_story(old.id(), player.id())?;
        player.data = old.data;
        player.data.limit_figures();
        player.data.person.handle = self.free_handle(&old.data.person.handle)?;
        self.admit(player);
        self.save(player)
    }

    /// Gives the unread mail and news of one player to another.
    #[inline(never)]
    fn forward_notes(&mut self, old_reader: PlayerId, reader: PlayerId) -> Result<(), Stop> {
        if old_reader == reader {
            return Ok(());
        }
        let batch = &mut Batch::new();
        for topic in [MAIL, PERSONAL] {
            let mut after = NoteId::NONE;
            loop {
                self.read_notes(topic, old_reader, after, batch)?;
                let Some(last) = batch.last() else { break };
                after = last.id;
                let mut changes = Changes::new();
                // The removals come first, since a new note may take the place of one whose reader has gone.
                for note in batch.iter() {
                    let _ = changes.push(Change::remove_note(note.id));
                }
                for note in batch.iter() {
                    let envelope = Envelope::private(topic, note.envelope.from, reader).dated(note.envelope.day);
                    let _ = changes.push(Change::post(envelope.kept(), &note.memo));
                }
                self.commit(changes)?;
            }
        }
        Ok(())
    }
}
