//! What a player has been shown, so that it is not shown again too soon.

use super::SavedGame;
use super::notes::{HEADLINES, Memo, masked};
use super::open_game::OpenGame;
use crate::games::rancho::language::{Anthology, Bookmarks, Language, message};
use doorjamb::prelude::{Change, Day, Lock, NoteId, PlayerId, Row, Stop, record};

record! {
    /// The pictures that a player has seen, each by a hash of its name, the latest first.
    pub struct SeenPictures {
        hashes: [[u8; 2]; 56],
    }
}

impl SeenPictures {
    /// It is never zeros, which are an empty place.
    fn shortened(hash: u32) -> [u8; 2] {
        (hash as u16).max(1).to_le_bytes()
    }

    #[inline(never)]
    pub fn has(&self, hash: u32) -> bool {
        self.hashes.contains(&Self::shortened(hash))
    }

    /// Adds a picture, and says whether it is new. The oldest gives way when there is no room.
    #[inline(never)]
    pub fn add(&mut self, hash: u32) -> bool {
        if self.has(hash) {
            return false;
        }
        let last = self.hashes.len() - 1;
        self.hashes.copy_within(..last, 1);
        self.hashes[0] = Self::shortened(hash);
        true
    }
}

record! {
    /// The part of a player's diary that is held for the whole call.
    pub struct Diary {
        pub pictures: SeenPictures,
        /// Places in the four files of stories and the four of films.
        pub stories: [Anthology; 8],
        /// The day of their last morning page, their place in the rankings then, and the newest note that it had.
        pub morning: Day,
        pub place: u16,
        pub paper: NoteId,
        /// The last guest who won them over, until revenge has been offered.
        pub grudge: PlayerId,
    }
}

record! {
    #[record(b"RANDIARY", 1)]
    /// It is written as a call ends. If that is lost, a few things are shown again, and nothing else follows.
    pub struct DiaryRow {
        owner: PlayerId,
        /// The last day on which they gloated in the paper.
        gloated: Day,
        diary: Diary,
        bookmarks: Bookmarks,
    }
}

impl Row for DiaryRow {
    const FILE: &'static [u8] = b"RANCHO.DRY";

    fn key(&self) -> u32 {
        self.owner.number().into()
    }
}

/// What came of an attempt to gloat in the paper.
#[derive(PartialEq)]
pub enum Gloat {
    Printed,
    AlreadyToday,
}

impl OpenGame<'_> {
    /// The diary of `owner`, unless there is none, or it was left by a deleted player who had their number.
    #[inline(never)]
    fn diary_of(&mut self, owner: PlayerId) -> Result<Option<DiaryRow>, Stop> {
        let mut row = self.store.row::<DiaryRow>(owner.number().into())?;
        row.take_if(|row| row.owner != owner);
        Ok(row)
    }
}

impl SavedGame<'_> {
    /// Reads the caller's diary, if they have one, and has `language` go on from where it left off.
    #[inline(never)]
    pub fn read_diary(&mut self, diary: &mut Diary, language: &mut Language) -> Result<(), Stop> {
        let lock = Lock::take(self.node)?;
        if let Some(row) = &OpenGame::open(&lock)?.diary_of(self.id)? {
            *diary = row.diary;
            language.resume(&row.bookmarks);
        }
        Ok(())
    }

    /// It is the call's last change, so the caller's card is brought up to date too.
    #[inline(never)]
    pub fn write_diary(&mut self, diary: &Diary, language: &Language) -> Result<(), Stop> {
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        // The sysop may have deleted the caller, and their number may be someone else's by now.
        if files.store.id_of(self.id.number())? != self.id {
            return Ok(());
        }
        self.catch_up_card(files)?;
        let row = &mut files.diary_of(self.id)?.unwrap_or(DiaryRow::zeros());
        row.owner = self.id;
        row.diary = *diary;
        language.mark(&mut row.bookmarks);
        files.store.commit([Change::put(row)])
    }

    #[inline(never)]
    pub fn has_gloated_today(&mut self) -> Result<bool, Stop> {
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        Ok(files.diary_of(self.id)?.is_some_and(|row| files.world.today() == { row.gloated }))
    }

    /// Puts a line of the caller's own in the paper, once a day.
    #[inline(never)]
    pub fn gloat(&mut self, typed: &[u8]) -> Result<Gloat, Stop> {
        let memo = &Memo::new(message!("news.gloat"), &self.me.data.person.handle, 0, &masked(typed));
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        let row = &mut files.diary_of(self.id)?.unwrap_or(DiaryRow::zeros());
        if files.world.today() == { row.gloated } {
            return Ok(Gloat::AlreadyToday);
        }
        row.owner = self.id;
        row.gloated = files.world.today();
        let envelope = files.public(HEADLINES, self.id);
        files.store.commit([Change::put(row), Change::post(envelope, memo)])?;
        Ok(Gloat::Printed)
    }
}
