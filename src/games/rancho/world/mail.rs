//! Words between players: letters, the chat line, and things said aloud.

use super::World;
use super::desk::{Desk, Guest, PAGE_MARK};
use super::journal::{self, MOST_PASSED, Note, Ring};
use crate::games::rancho::language::{Message, message};
use doorjamb::prelude::{Line, Stop, censor};
use heapless::VecView;
use zerocopy::FromZeros;

/// How many pages a guest may have sent in a day and still write. A page is four lines, which take a sector.
const PAGES_A_DAY: u16 = 60;
/// The same for pages that one reader has yet to read, among their newest `LOOKED_AT` letters.
const MOST_WAITING: u16 = 50;
const LOOKED_AT: u16 = 200;

/// What has become of a letter.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Delivery {
    Sent,
    /// It is empty, or its reader has gone or has blocked the writer.
    Unwanted,
    TooManyToday,
    TooManyWaiting,
    /// Every slot that was tried holds a letter that has not been read.
    NoRoom,
}

/// The length of the letter that starts with `head`.
fn pages(head: &Note) -> u16 {
    (head.amount as u32).div_ceil(Ring::Mail.stride()) as u16
}

impl Desk<'_> {
    /// The limit that another letter from `writer` to `reader` would pass, if any.
    #[inline(never)]
    fn mail_limit(&mut self, writer: &Guest, reader: &Guest) -> Result<Option<Delivery>, Stop> {
        if writer.mark / PAGE_MARK >= PAGES_A_DAY {
            return Ok(Some(Delivery::TooManyToday));
        }
        let mut sequence = reader.data.account.mail;
        let mut waiting = 0;
        for _ in 0..LOOKED_AT {
            if sequence <= reader.data.account.mail_read {
                break;
            }
            let Some(head) = journal::read(self.names, Ring::Mail, sequence)? else { break };
            if head.from == writer.number() {
                waiting += pages(&head);
            }
            sequence = head.previous;
        }
        Ok((waiting >= MOST_WAITING).then_some(Delivery::TooManyWaiting))
    }

    #[inline(never)]
    fn deliver(&mut self, writer: &mut Guest, to: u16, lines: &mut [Note]) -> Result<Delivery, Stop> {
        let reader = &mut Guest::new_zeroed();
        let count = lines.len();
        let Some(head) = lines.first_mut() else { return Ok(Delivery::Unwanted) };
        if to == writer.number() || !self.load(to, reader)? || { reader.data.account.blocked }
            .contains(&writer.number())
        {
            return Ok(Delivery::Unwanted);
        }
        if let Some(limit) = self.mail_limit(writer, reader)? {
            return Ok(limit);
        }
        if !self.pass_unread(Ring::Mail, count as u32)? {
            return self.store.publish().map(|()| Delivery::NoRoom);
        }
        head.to = to;
        head.previous = reader.data.account.mail;
        head.amount = count as i32;
        head.writer = writer.name.hash();
        let mark = writer.mark + pages(head) * PAGE_MARK;
        reader.data.account.mail = self.append(Ring::Mail, lines)?;
        let notice = &mut Note::new(message!("news.mail"), writer.number(), &writer.data.account.handle, b"");
        self.announce(notice, Some(reader))?;
        writer.mark = mark;
        self.save(reader, Some(writer))?;
        Ok(Delivery::Sent)
    }
}

impl World<'_> {
    /// A note from the caller, with the words that the sysop lists masked.
    pub fn note(&self, what: Message, text: &[u8]) -> Note {
        let mut text = Line::from_slice(text).unwrap_or_default();
        censor(&mut text);
        Note::new(what, self.me.number(), &self.me.data.account.handle, &text)
    }

    /// The limit that a letter from the caller to `to` would pass, if any.
    #[inline(never)]
    pub fn mail_limit(&mut self, to: u16) -> Result<Option<Delivery>, Stop> {
        let mut limit = None;
        self.visit(&mut |desk, me| {
            let reader = &mut Guest::new_zeroed();
            if desk.load(to, reader)? {
                limit = desk.mail_limit(me, reader)?;
            }
            Ok(())
        })?;
        Ok(limit)
    }

    /// Sends a letter, a note for each line. The search for room lets go of the lock now and then.
    #[inline(never)]
    pub fn send(&mut self, to: u16, lines: &mut [Note]) -> Result<Delivery, Stop> {
        for _ in 0..Ring::Mail.capacity() / Ring::Mail.stride() / MOST_PASSED {
            let mut delivery = Delivery::Unwanted;
            self.visit(&mut |desk, me| desk.deliver(me, to, lines).map(|result| delivery = result))?;
            if delivery != Delivery::NoRoom {
                return Ok(delivery);
            }
            super::upkeep::rest();
        }
        Ok(Delivery::NoRoom)
    }

    /// Whether the writer of the letter that starts with `head` still has the number that it bears. Either of their
    /// names may have changed since.
    #[inline(never)]
    pub fn has_writer(&mut self, head: &Note) -> Result<bool, Stop> {
        let mut is_writer = false;
        self.visit(&mut |desk, _| {
            let holder = &mut Guest::new_zeroed();
            is_writer = desk.load(head.from, holder)?
                && (holder.name.hash() == head.writer || holder.data.account.handle.reads_as(&head.handle));
            Ok(())
        })?;
        Ok(is_writer)
    }

    /// Says something to those in the same room.
    pub fn speak(&mut self, text: &[u8]) -> Result<(), Stop> {
        let mut note = self.note(message!("say.heard"), text);
        note.amount = self.me.data.account.room.into();
        self.visit(&mut |desk, _| desk.announce(&mut note, None))
    }

    /// Adds a line to the chat line.
    pub fn chat(&mut self, text: &[u8]) -> Result<(), Stop> {
        let mut note = self.note(message!("chat.line"), text);
        self.visit(&mut |desk, _| desk.append(Ring::Chat, core::slice::from_mut(&mut note)).map(drop))
    }

    pub fn read(&self, ring: Ring, sequence: u32) -> Result<Option<Note>, Stop> {
        journal::read(&self.names, ring, sequence)
    }

    /// Lists the caller's notes from `newest` back to just after `read`, oldest first. If there are more than fit,
    /// it is the oldest that are listed.
    #[inline(never)]
    pub fn unread(&self, ring: Ring, mut newest: u32, read: u32, list: &mut VecView<u32>) -> Result<(), Stop> {
        while newest != read
            && let Some(note) =
                self.read(ring, newest)?.filter(|note| note.to == self.me.number() && note.previous < newest)
        {
            list.truncate(list.capacity() - 1);
            let _ = list.insert(0, newest);
            newest = note.previous;
        }
        Ok(())
    }

    /// Marks the caller's notes as read, up to `sequence`.
    #[inline(never)]
    pub fn mark_read(&mut self, ring: Ring, sequence: u32) -> Result<(), Stop> {
        self.visit(&mut |desk, me| {
            if ring == Ring::Mail {
                me.data.account.mail_read = sequence
            } else {
                me.data.account.news_read = sequence
            }
            desk.save(me, None)
        })
    }

    /// Refuses the mail of player `number`, or takes it again if it was refused. Says whether it is now refused.
    #[inline(never)]
    pub fn toggle_block(&mut self, number: u16) -> Result<bool, Stop> {
        self.visit(&mut |desk, me| {
            let mut blocked = me.data.account.blocked;
            match blocked.iter_mut().find(|blocked| **blocked == number) {
                Some(place) => *place = 0,
                None => {
                    let free = blocked.iter().position(|&place| place == 0).unwrap_or(blocked.len() - 1);
                    blocked.copy_within(..free, 1);
                    blocked[0] = number;
                }
            }
            me.data.account.blocked = blocked;
            desk.save(me, None)
        })?;
        Ok({ self.me.data.account.blocked }.contains(&number))
    }
}
