//! RANCHO.DEL and RANCHO.DE2: a copy of each character who has been deleted, from which the sysop can bring them back.
//!
//! Copies are added to one file until it is full, and then the other is begun afresh. A copy is written before the
//! transaction that deletes its player and counts it. One that was never counted gives way to the next.

use super::notes::{Batch, MAIL, PERSONAL};
use super::open_game::{Changes, OpenGame};
use super::records::{PlayerRecord, Store, World, is_visitor};
use crate::games::rancho::rules::meeting::RosterCard;
use core::ops::RangeInclusive;
use doorjamb::prelude::{
    Appender, Change, Day, Envelope, Listing, NoteId, PlayerId, Row, Stop, record, report, say, text,
};
use heapless::Vec;
use zerocopy::FromZeros;

const COPIES_IN_A_FILE: u32 = 2000;
/// After this the numbers start again. It is a whole number of pairs of files, and the log can show it.
const LAST_COPY: u32 = 2_000_000_000;

/// The inactive guests that one transaction deletes.
pub const DELETED_AT_ONCE: usize = 56;
/// The records that are read before their copies are written.
const COPIED_AT_ONCE: usize = 8;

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

record! {
    #[record(b"RANCHO  ", 1)]
    /// The same, in the second file.
    pub struct OtherDeletedPlayer {
        copy: DeletedPlayer,
    }
}

impl Row for OtherDeletedPlayer {
    const FILE: &'static [u8] = b"RANCHO.DE2";

    fn key(&self) -> u32 {
        self.copy.number
    }
}

fn is_in_first_file(number: u32) -> bool {
    (number.wrapping_sub(1) / COPIES_IN_A_FILE).is_multiple_of(2)
}

/// The file that would hold the copy `number`.
pub fn file_of_copy(number: u32) -> &'static [u8] {
    if is_in_first_file(number) { DeletedPlayer::FILE } else { OtherDeletedPlayer::FILE }
}

/// The numbers of the copies that the two files may have.
pub fn kept_copies(world: &World) -> RangeInclusive<u32> {
    let full_files = world.last_copy.saturating_sub(1) / COPIES_IN_A_FILE;
    full_files.saturating_sub(1) * COPIES_IN_A_FILE + 1..=world.last_copy
}

/// One of the two files, open for copies to be added.
enum CopyFile<'a> {
    First(Appender<'a, DeletedPlayer>),
    Second(Appender<'a, OtherDeletedPlayer>),
}

impl<'a> CopyFile<'a> {
    /// Opens the one for the copy `number`. It drops any copies that were never counted, or all if it is begun afresh.
    #[inline(never)]
    fn open(store: &mut Store<'a>, number: u32) -> Result<Self, Stop> {
        let first_dropped = if number % COPIES_IN_A_FILE == 1 { 0 } else { number };
        if is_in_first_file(number) {
            store.append_from(first_dropped).map(Self::First)
        } else {
            store.append_from(first_dropped).map(Self::Second)
        }
    }

    #[inline(never)]
    fn add(&mut self, copy: &DeletedPlayer) -> Result<(), Stop> {
        match self {
            Self::First(file) => file.add(copy),
            Self::Second(file) => file.add(&OtherDeletedPlayer { copy: *copy }),
        }
    }

    fn finish(&mut self) -> Result<(), Stop> {
        match self {
            Self::First(file) => file.finish(),
            Self::Second(file) => file.finish(),
        }
    }
}

/// Players whose copies have been kept, and who are about to be deleted.
#[derive(Default)]
pub(super) struct Departures {
    players: Vec<Listing, DELETED_AT_ONCE>,
    /// Their names and the numbers of their copies, as far as a line of the log has room.
    names: Vec<u8, 360>,
}

impl Departures {
    pub fn len(&self) -> u16 {
        self.players.len() as u16
    }

    pub fn has(&self, number: u16) -> bool {
        self.players.iter().any(|player| player.number() == number)
    }

    fn add(&mut self, copy: &DeletedPlayer) {
        let comma = if self.players.is_empty() { text!("") } else { text!(", ") };
        say!(&mut self.names, "{}{} (/UNDELETE={})", comma, &copy.player.name, copy.number as i32);
        let _ = self.players.push(copy.player.listing());
    }
}

impl OpenGame<'_> {
    /// Deletes a player for the sysop, or to make room in a full game, and keeps a copy if they have a character.
    #[inline(never)]
    pub fn delete(&mut self, player: &PlayerRecord) -> Result<(), Stop> {
        if is_visitor(player) {
            return self.send_home(player);
        }
        if !self.world.has(player) {
            return self.store.commit([Change::delete(player.id())]);
        }
        self.keep_copy(player)?;
        self.delete_all(&[player.listing()])?;
        report!(
            "The sysop has deleted {} (#{}, level {}); /UNDELETE={} brings them back",
            &player.name,
            player.number(),
            player.data.level,
            self.world.last_copy as i32
        );
        self.roster.post(player.number(), &RosterCard::new_zeroed())
    }

    /// The copy numbered `number`.
    pub fn copy(&mut self, number: u32) -> Result<Option<DeletedPlayer>, Stop> {
        if is_in_first_file(number) {
            self.store.row(number)
        } else {
            Ok(self.store.row::<OtherDeletedPlayer>(number)?.map(|row| row.copy))
        }
    }

    /// How many the next transaction can delete, since all their copies must go in one file.
    pub(super) fn most_deleted_at_once(&self) -> usize {
        DELETED_AT_ONCE.min((COPIES_IN_A_FILE - self.world.last_copy % COPIES_IN_A_FILE) as usize)
    }

    /// A copy of `player`, who comes after `earlier` others in the next transaction.
    #[inline(always)]
    fn copy_of(&self, player: &PlayerRecord, earlier: u16) -> DeletedPlayer {
        DeletedPlayer { number: self.next_copy() + u32::from(earlier), day: self.world.calendar.date, player: *player }
    }

    fn next_copy(&self) -> u32 {
        self.world.last_copy % LAST_COPY + 1
    }

    #[inline(never)]
    fn keep_copy(&mut self, player: &PlayerRecord) -> Result<(), Stop> {
        let number = self.next_copy();
        let file = &mut CopyFile::open(&mut self.store, number)?;
        file.add(&self.copy_of(player, 0))?;
        file.finish()
    }

    /// Keeps a copy of each of the characters `numbers` who `is_leaving`, and adds them to `departures`.
    #[inline(never)]
    pub(super) fn keep_copies(
        &mut self,
        numbers: &[u16],
        departures: &mut Departures,
        is_leaving: impl Fn(&World, &PlayerRecord) -> bool,
    ) -> Result<(), Stop> {
        let number = self.next_copy();
        let file = &mut CopyFile::open(&mut self.store, number)?;
        for numbers in numbers.chunks(COPIED_AT_ONCE) {
            self.copy_some(numbers, file, departures, &is_leaving)?;
        }
        file.finish()
    }

    #[inline(never)]
    fn copy_some(
        &mut self,
        numbers: &[u16],
        file: &mut CopyFile,
        departures: &mut Departures,
        is_leaving: impl Fn(&World, &PlayerRecord) -> bool,
    ) -> Result<(), Stop> {
        let mut copies = Vec::<_, COPIED_AT_ONCE>::new();
        for &number in numbers {
            if let Some(player) = &self.character(number)?
                && is_leaving(&self.world, player)
            {
                let copy = self.copy_of(player, departures.len());
                departures.add(&copy);
                let _ = copies.push(copy);
            }
        }
        copies.iter().try_for_each(|copy| file.add(copy))
    }

    /// Deletes inactive guests, but not their cards. They share a line of the log, which is dearer than a deletion.
    #[inline(never)]
    pub(super) fn delete_absentees(&mut self, departures: &Departures) -> Result<(), Stop> {
        if departures.players.is_empty() {
            return Ok(());
        }
        self.delete_all(&departures.players)?;
        if departures.names.is_full() {
            let last = self.world.last_copy as i32;
            let first = last + 1 - i32::from(departures.len());
            report!(
                "Delete Inactive has deleted {} players; /DELETED lists them, as copies {} to {}",
                departures.len(),
                first,
                last
            );
        } else {
            report!("Delete Inactive has deleted {}", &departures.names[..]);
        }
        Ok(())
    }

    #[inline(never)]
    fn delete_all(&mut self, players: &[Listing]) -> Result<(), Stop> {
        self.world.last_copy = self.world.last_copy % LAST_COPY + players.len() as u32;
        self.store.delete_players(players, &self.world)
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
