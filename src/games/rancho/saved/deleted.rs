//! RANCHO.DEL: a copy of each character who has been deleted, from which the sysop can bring them back.

use super::notes::{Batch, MAIL, PERSONAL};
use super::open_game::{Changes, OpenGame};
use super::records::{PlayerRecord, is_visitor};
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{Change, Day, Envelope, NoteId, PlayerId, Row, Stop, Text, record, report, text};
use zerocopy::FromZeros;

/// Older copies give way.
pub const MOST_COPIES: u32 = 2000;

/// Why a character is deleted.
#[derive(Clone, Copy)]
pub enum Cause {
    Absence,
    /// The sysop has asked, or a full game must make room.
    Sysop,
}

impl Cause {
    fn words(self) -> Text {
        match self {
            Self::Absence => text!("Delete Inactive"),
            Self::Sysop => text!("The sysop"),
        }
    }
}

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
    /// Deletes a player, and in the same transaction keeps a copy if they have a character.
    #[inline(never)]
    pub fn delete(&mut self, player: &PlayerRecord, cause: Cause) -> Result<(), Stop> {
        if is_visitor(player) {
            return self.send_home(player);
        }
        let number = self.world.last_copy % i32::MAX as u32 + 1;
        let copy = DeletedPlayer { number, day: self.world.calendar.date, player: *player };
        let mut changes = Changes::new();
        let _ = changes.push(Change::delete(player.id()));
        if !self.world.has(player) {
            return self.commit(changes);
        }
        if number > MOST_COPIES {
            let _ = changes.push(Change::remove::<DeletedPlayer>(number - MOST_COPIES));
        }
        let _ = changes.push(Change::put(&copy));
        self.world.last_copy = number;
        self.commit(changes)?;
        report!(
            "{} has deleted {} (#{}, level {}); /UNDELETE={} brings them back",
            cause.words(),
            &player.name,
            player.number(),
            player.data.level,
            number as i32
        );
        self.roster.post(player.number(), &RosterCard::new_zeroed())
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
