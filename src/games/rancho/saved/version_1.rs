//! Upgrading a game that was saved in version 1. `docs/rancho-formats.md` describes its files.
//!
//! The kit upgrades the players and the world. Mail, news and the chat line were in three rings of notes, which are then
//! copied into the journal. Each transaction of that also saves how far it has got, in the world or in the reader's
//! record, so after a power cut it goes on and nothing is copied twice. The rings are only read.

use super::mail::{Letter, Postings};
use super::notes::{CHAT, MAIL, Memo, NEWS, Posting};
use super::open_game::OpenGame;
use super::records::{EMPLOYEE_MARK, Night, PlayerRecord, World};
use crate::games::rancho::files::{Signature, checksum, second_name};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::calendar::GameDate;
use crate::games::rancho::rules::character::{Character, Encounter, Handle, OldNotes};
use core::mem::offset_of;
use doorjamb::prelude::files::{File, Open, path};
use doorjamb::prelude::{Day, Envelope, OldRecord, PlayerId, Scan, Stop, Topic, record, report};
use heapless::Vec;
use zerocopy::IntoBytes;

/// Reads the next `LENGTH` bytes of `old` into `character`, from the offset `at`.
fn take_unchanged<const LENGTH: usize>(old: &mut OldRecord, character: &mut Character, at: usize) -> Option<()> {
    *character.as_mut_bytes().get_mut(at..)?.first_chunk_mut()? = old.take::<[u8; LENGTH]>()?;
    Some(())
}

/// Version 1 had numbers where there are now ids. It had no count of pages of mail, no milestones and no manners.
pub fn upgrade_character(old: &mut OldRecord) -> Option<Character> {
    const OLD_MAIL: usize = offset_of!(Character, person.old_mail);
    const RANDOM: usize = offset_of!(Character, person.random);
    const STAMINA: usize = offset_of!(Character, encounter.stamina);
    const MANNER: usize = offset_of!(Character, encounter.manner);
    const BEHAVIOR: usize = offset_of!(Character, behavior);
    const _: () = assert!(OLD_MAIL == 145 && MANNER - STAMINA == 15 && size_of::<Character>() - BEHAVIOR == 65);
    let mut character = Character::zeros();
    take_unchanged::<OLD_MAIL>(old, &mut character, 0)?;
    character.person.old_mail = OldNotes::new(old.take()?, old.take()?);
    character.person.old_news = OldNotes::new(old.take()?, old.take()?);
    character.person.blocked = old.take::<[u16; 4]>()?.map(PlayerId::from_version_1);
    take_unchanged::<8>(old, &mut character, RANDOM)?;
    character.round = old.take()?;
    character.encounter.kind = old.take()?;
    character.encounter.opponent = PlayerId::from_version_1(old.take()?);
    character.encounter.handle = old.take()?;
    character.encounter.gender = old.take()?;
    character.encounter.level = old.take::<u16>()?.min(u8::MAX.into()) as u8;
    take_unchanged::<{ MANNER - STAMINA }>(old, &mut character, STAMINA)?;
    take_unchanged::<{ size_of::<Character>() - BEHAVIOR }>(old, &mut character, BEHAVIOR)?;
    Some(character)
}

record! {
    /// The start of version 1 of the world. The rest was zeros.
    struct OldWorld {
        today: Day,
        season: u16,
        epoch: u16,
        cycle: u16,
        unfinished: u8,
        _newest_mail: u32,
        newest_chat: u32,
        newest_news: u32,
        _yesterday: u32,
        hiring: u16,
    }
}

/// Version 1 did not count the days that it ran, so everyone's absence starts now.
pub fn upgrade_world(old: &mut OldRecord) -> Option<World> {
    let old: OldWorld = old.take()?;
    let latest = |newest: u32, count: u32| Span { done: newest.saturating_sub(count), newest };
    Some(World {
        calendar: GameDate { date: old.today, play_day: old.today, days_run: 0 },
        season: old.season,
        epoch: old.epoch,
        night: Night { cycle: old.cycle, unfinished: old.unfinished, hiring: old.hiring, has_absentees: 0 },
        old_rings: OldRings {
            waiting: 1,
            chat: latest(old.newest_chat, CHAT_RING.capacity),
            news: latest(old.newest_news, NEWS_RING.capacity),
        },
        ..World::zeros()
    })
}

record! {
    /// The notes of a ring that have yet to be copied: those after `done`, up to `newest`.
    struct Span {
        done: u32,
        newest: u32,
    }
}

record! {
    /// How far the rings have been copied.
    pub struct OldRings {
        /// Not 0 until all is done.
        waiting: u8,
        chat: Span,
        news: Span,
    }
}

impl OldRings {
    pub fn are_waiting(&self) -> bool {
        self.waiting != 0
    }

    fn span(&mut self, topic: Topic) -> &mut Span {
        if topic == CHAT { &mut self.chat } else { &mut self.news }
    }
}

record! {
    /// A line of mail or chat, something said aloud, or a piece of news.
    struct OldNote {
        /// The hash of the rest, exclusive-or the note's sequence number.
        check: u32,
        /// The note before this one for the same reader.
        previous: u32,
        day: Day,
        what: Message,
        from: u16,
        to: u16,
        handle: Handle,
        /// A sum, a room, or the number of lines in a letter.
        amount: i32,
        length: u8,
        text: [u8; Memo::WIDTH],
        _spare: [u8; 5],
    }
}

impl OldNote {
    fn text(&self) -> &[u8] {
        self.text.get(..self.length.into()).unwrap_or_default()
    }

    fn memo(&self) -> Memo {
        Memo::new(self.what, &self.handle, self.amount, self.text())
    }
}

/// A ring's usual name, and how many notes it holds.
struct RingFile {
    name: &'static [u8],
    capacity: u32,
}

const MAIL_RING: RingFile = RingFile { name: b"RANCHO.MSG", capacity: 16_384 };
const CHAT_RING: RingFile = RingFile { name: b"RANCHO.SCB", capacity: 512 };
const NEWS_RING: RingFile = RingFile { name: b"RANCHO.EVT", capacity: 8192 };
const SIGNATURE: Signature = Signature::new(*b"NOTE", 1);
const NOTES_AT: u32 = 512;

/// A ring that is open. One that is missing, or is the original program's file, has no notes.
struct Ring {
    file: Option<File>,
    capacity: u32,
}

/// The sequence numbers of a reader's oldest unread notes, oldest first.
type Unread = Vec<u32, 64>;

impl Ring {
    #[inline(never)]
    fn open(ring: &RingFile) -> Result<Self, Stop> {
        for name in [second_name(ring.name), path(ring.name)] {
            let Some(mut file) = File::find(&name, Open::Read)? else { continue };
            let mut signature = SIGNATURE;
            file.read_at(0, signature.as_mut_bytes())?;
            if signature == SIGNATURE {
                return Ok(Self { file: Some(file), capacity: ring.capacity });
            }
        }
        Ok(Self { file: None, capacity: ring.capacity })
    }

    /// The note of this sequence number, if it is still there and whole.
    #[inline(never)]
    fn read(&mut self, sequence: u32) -> Result<Option<OldNote>, Stop> {
        let Some(file) = self.file.as_mut().filter(|_| sequence != 0) else { return Ok(None) };
        let mut note = OldNote::zeros();
        file.read_at(NOTES_AT + (sequence - 1) % self.capacity * size_of::<OldNote>() as u32, note.as_mut_bytes())?;
        Ok((note.check == checksum(&note.as_bytes()[size_of::<u32>()..]) ^ sequence).then_some(note))
    }

    /// Follows the chain of a reader's notes from the newest back to the last that they have read.
    #[inline(never)]
    fn unread(&mut self, reader: u16, notes: OldNotes) -> Result<Unread, Stop> {
        let mut unread = Unread::new();
        let mut sequence = notes.newest;
        while sequence > notes.read()
            && let Some(note) = self.read(sequence)?
            && note.to == reader
            && note.previous < sequence
        {
            unread.truncate(unread.capacity() - 1);
            let _ = unread.insert(0, sequence);
            sequence = note.previous;
        }
        Ok(unread)
    }
}

impl OpenGame<'_> {
    /// Copies all that callers could still have read.
    #[inline(never)]
    pub(super) fn import_rings(&mut self) -> Result<(), Stop> {
        let news = &mut Ring::open(&NEWS_RING)?;
        self.import_public(CHAT, &mut Ring::open(&CHAT_RING)?)?;
        self.import_public(NEWS, news)?;
        let mail = &mut Ring::open(&MAIL_RING)?;
        let scan = &mut Scan::default();
        while let Some(&entry) = self.store.next_player(scan)? {
            if entry.mark != EMPLOYEE_MARK
                && let Some(player) = &mut self.character(scan.number)?
            {
                self.import_mail(player, mail)?;
                self.import_personal_news(player, news)?;
                self.check_opponent(player)?;
            }
        }
        self.world.old_rings = OldRings::zeros();
        self.save_world()?;
        report!("RANCHO.JNL: now holds the mail, chat and news; RANCHO.MSG, .SCB and .EVT are no longer used");
        Ok(())
    }

    /// Who went by `handle` under `number`. Version 1 gave a deleted player's number to the next newcomer, so under
    /// another handle it may be someone else, and is taken for nobody.
    #[inline(never)]
    fn old_id(&mut self, number: u16, handle: &Handle) -> Result<PlayerId, Stop> {
        let is_another = self.character(number)?.is_some_and(|holder| !holder.data.person.handle.reads_as(handle));
        Ok(if is_another { PlayerId::NOBODY } else { PlayerId::from_version_1(number) })
    }

    fn check_opponent(&mut self, player: &mut PlayerRecord) -> Result<(), Stop> {
        let Some(&Encounter { opponent, handle, .. }) = player.data.encounter() else { return Ok(()) };
        if self.old_id(opponent.number(), &handle)? == opponent {
            return Ok(());
        }
        player.data.encounter.opponent = PlayerId::NOBODY;
        self.save(player)
    }

    /// Copies the chat line, or the news of the game's last day and of the day before.
    #[inline(never)]
    fn import_public(&mut self, topic: Topic, ring: &mut Ring) -> Result<(), Stop> {
        let yesterday = Day(self.world.calendar.date.0.saturating_sub(1));
        let Span { done, newest } = *self.world.old_rings.span(topic);
        let mut postings = Postings::new();
        for before in done.max(newest.saturating_sub(ring.capacity))..newest {
            let Some(note) = ring.read(before + 1)? else { continue };
            let is_wanted = match topic {
                CHAT => !note.text().is_empty(),
                _ => note.to == 0 && { note.what } != message!("say.heard") && { note.day } >= yesterday,
            };
            if !is_wanted {
                continue;
            }
            // Blocks go by the writer, and in version 1 they went by the number whoever had it.
            let mut envelope = Envelope::public(topic, PlayerId::from_version_1(note.from)).dated(note.day);
            if topic == CHAT {
                envelope = envelope.kept();
                self.world.chat_lines = self.world.chat_lines.saturating_add(1);
            }
            let _ = postings.push(Posting { envelope, memo: note.memo() });
            if postings.is_full() {
                self.world.old_rings.span(topic).done = before + 1;
                self.save_all(&mut [], &postings)?;
                postings.clear();
            }
        }
        self.world.old_rings.span(topic).done = newest;
        self.save_all(&mut [], &postings)
    }

    #[inline(never)]
    fn import_mail(&mut self, reader: &mut PlayerRecord, ring: &mut Ring) -> Result<(), Stop> {
        while let unread @ [_, ..] = &ring.unread(reader.number(), reader.data.person.old_mail)?[..] {
            for &first in unread {
                let postings = &mut Postings::new();
                self.read_letter(reader.id(), ring, first, postings)?;
                reader.data.person.old_mail.mark_read(first);
                self.save_all(&mut [reader], postings)?;
            }
        }
        Ok(())
    }

    /// Reads the letter whose first line is note `first`.
    #[inline(never)]
    fn read_letter(&mut self, to: PlayerId, ring: &mut Ring, first: u32, postings: &mut Postings) -> Result<(), Stop> {
        let head = ring.read(first)?.ok_or(Stop::Disk)?;
        let from = self.old_id(head.from, &head.handle)?;
        let mut letter = Letter::default();
        for line in 0..(head.amount as u32).min(Letter::MOST_LINES.into()) {
            if let Some(note) = ring.read(first.wrapping_add(line))? {
                letter.add_line(&head.handle, note.text());
            }
        }
        letter.post(Envelope::private(MAIL, from, to).dated(head.day), postings);
        Ok(())
    }

    #[inline(never)]
    fn import_personal_news(&mut self, reader: &mut PlayerRecord, ring: &mut Ring) -> Result<(), Stop> {
        while let unread @ [_, ..] = &ring.unread(reader.number(), reader.data.person.old_news)?[..] {
            let mut postings = Postings::new();
            for &sequence in unread.iter().take(postings.capacity()) {
                let note = ring.read(sequence)?.ok_or(Stop::Disk)?;
                // That there is mail is told only to someone who is online when it comes.
                if { note.what } != message!("news.mail") {
                    let envelope = self.personal(PlayerId::from_version_1(note.from), reader.id())?;
                    let _ = postings.push(Posting { envelope: envelope.dated(note.day), memo: note.memo() });
                }
                reader.data.person.old_news.mark_read(sequence);
            }
            self.save_all(&mut [reader], &postings)?;
        }
        Ok(())
    }
}
