//! Letters between guests, and refusing them.

use super::SavedGame;
use super::notes::{MAIL, Memo, PERSONAL, Posting, Received};
use super::open_game::OpenGame;
use super::records::PlayerRecord;
use crate::games::rancho::language::message;
use crate::games::rancho::league::passport::Passport;
use crate::games::rancho::rules::character::Handle;
use doorjamb::prelude::{Envelope, PlayerId, Scan, Stop, cold};
use heapless::Vec;

const MOST_PAGES: usize = 4;
/// How many pages a guest may have sent in a day and still write.
pub const PAGES_A_DAY: u8 = 60;
/// The same for pages that one reader has yet to read.
pub const MOST_WAITING: u16 = 50;
/// The same for everyone's unread pages.
pub const MOST_UNREAD: u16 = 4096;

/// What has become of a letter.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Delivery {
    Sent,
    /// It is on its way to another board.
    Posted,
    /// It is for another board, and this one has left its league or has too much waiting to go.
    NoPost,
    /// It is empty, or its reader has gone or has blocked the writer.
    Unwanted,
    TooManyToday,
    TooManyWaiting,
    /// The journal has all the unread mail that it can hold.
    NoRoom,
}

/// What has become of a writer whom a reader has blocked or unblocked.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocking {
    Blocked,
    Unblocked,
}

/// A letter that is being written. Each page becomes a note.
#[derive(Default)]
pub struct Letter {
    pages: Vec<Memo, MOST_PAGES>,
}

impl Letter {
    pub const MOST_LINES: u8 = (MOST_PAGES * Memo::LINES) as u8;

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    #[inline(never)]
    pub fn add_line(&mut self, writer: &Handle, text: &[u8]) {
        match self.pages.last_mut() {
            Some(page) if !page.is_full() => page.add_line(text),
            _ => _ = self.pages.push(Memo::new(message!("mail.line"), writer, 0, text)),
        }
        let count = self.pages.len() as i32;
        if let Some(first) = self.pages.first_mut() {
            first.amount = count;
        }
    }

    /// Adds its pages to `postings`, to be kept until they are read.
    pub(super) fn post(&self, envelope: Envelope, postings: &mut Postings) {
        for &memo in &self.pages {
            let _ = postings.push(Posting { envelope: envelope.kept(), memo });
        }
    }
}

/// A letter's pages, and the news of it.
pub(super) type Postings = Vec<Posting, { MOST_PAGES + 1 }>;

/// The pages of the first letter in `mail`.
pub fn first_letter(mail: &[Received]) -> &[Received] {
    let later_pages = mail.iter().skip(1).take_while(|page| page.memo.amount == 0).count();
    mail.get(..later_pages + 1).unwrap_or_default()
}

impl OpenGame<'_> {
    /// The limit that another letter from `writer` to `reader` would pass, if any.
    #[inline(never)]
    fn mail_limit(&mut self, writer: &PlayerRecord, reader: PlayerId) -> Result<Option<Delivery>, Stop> {
        if writer.data.person.pages_today >= PAGES_A_DAY {
            return Ok(Some(Delivery::TooManyToday));
        }
        let mut unread = 0;
        let mut waiting = 0;
        let scan = &mut Scan::default();
        while let Some((_, envelope)) = self.store.next_envelope(scan)? {
            if envelope.topic == MAIL {
                unread += 1;
                waiting += u16::from(envelope.from == writer.id() && envelope.to == reader);
            }
        }
        if waiting >= MOST_WAITING {
            return Ok(Some(Delivery::TooManyWaiting));
        }
        Ok((unread >= MOST_UNREAD).then_some(Delivery::NoRoom))
    }

    #[inline(never)]
    fn deliver(&mut self, writer: &mut PlayerRecord, to: PlayerId, letter: &Letter) -> Result<Delivery, Stop> {
        if let Some(reader) = Passport::in_id(to)
            && let Some(page) = letter.pages.first()
        {
            return cold(|| self.send_postcard(writer, reader, page));
        }
        let from = writer.id();
        let is_wanted = self.character_of(to)?.is_some_and(|reader| !reader.data.person.has_blocked(from));
        if letter.is_empty() || to == from || !is_wanted {
            return Ok(Delivery::Unwanted);
        }
        if let Some(limit) = self.mail_limit(writer, to)? {
            return Ok(limit);
        }
        let mut postings = Postings::new();
        letter.post(Envelope::private(MAIL, from, to).dated(self.world.calendar.date), &mut postings);
        let memo = Memo::new(message!("news.mail"), &writer.data.person.handle, 0, b"");
        let _ = postings.push(Posting { envelope: Envelope::private(PERSONAL, from, to), memo });
        writer.data.person.pages_today += letter.pages.len() as u8;
        self.save_all(&mut [writer], &postings)?;
        Ok(Delivery::Sent)
    }
}

impl SavedGame<'_> {
    /// The limit that a letter from the caller to `to` would pass, if any.
    #[inline(never)]
    pub fn mail_limit(&mut self, to: PlayerId) -> Result<Option<Delivery>, Stop> {
        let mut limit = None;
        self.visit(&mut |files, me| files.mail_limit(me, to).map(|found| limit = found))?;
        Ok(limit)
    }

    #[inline(never)]
    pub fn send(&mut self, to: PlayerId, letter: &Letter) -> Result<Delivery, Stop> {
        let mut delivery = Delivery::Unwanted;
        self.visit(&mut |files, me| files.deliver(me, to, letter).map(|result| delivery = result))?;
        Ok(delivery)
    }

    /// Refuses the mail of `writer`, or takes it again if it was refused.
    #[inline(never)]
    pub fn toggle_block(&mut self, writer: PlayerId) -> Result<Blocking, Stop> {
        self.visit(&mut |files, me| {
            let blocked = &mut me.data.person.blocked;
            if let Some(place) = blocked.iter_mut().find(|blocked| **blocked == writer) {
                *place = PlayerId::NOBODY;
            } else {
                // The latest comes first, and the oldest gives way if no place is free.
                let free = blocked.iter().position(|&place| place == PlayerId::NOBODY).unwrap_or(blocked.len() - 1);
                blocked.copy_within(..free, 1);
                blocked[0] = writer;
            }
            files.save(me)
        })?;
        Ok(if self.me.data.person.has_blocked(writer) { Blocking::Blocked } else { Blocking::Unblocked })
    }
}
