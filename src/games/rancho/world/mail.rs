//! Words between players: letters, the chat line, and things said aloud.

use super::World;
use super::desk::Guest;
use super::journal::{self, Note, Ring};
use crate::door::care::censor;
use crate::door::disk::Line;
use crate::door::report::Stop;
use crate::games::rancho::language::{Message, message};
use heapless::VecView;
use zerocopy::FromZeros;

impl World<'_> {
    /// A note from the caller, with the words that the sysop lists masked.
    pub fn note(&self, what: Message, text: &[u8]) -> Note {
        let mut text = Line::from_slice(text).unwrap_or_default();
        censor(&mut text);
        Note::new(what, self.me.number(), &self.me.data.account.handle, &text)
    }

    /// Sends a letter, a note for each line, and says whether `to` is there and takes the caller's mail.
    #[inline(never)]
    pub fn send(&mut self, to: u16, lines: &mut [Note]) -> Result<bool, Stop> {
        let mut sent = false;
        self.visit(&mut |desk, me| {
            let (them, count) = (&mut Guest::new_zeroed(), lines.len() as i32);
            let (true, Some(first)) = (desk.load(to, them)?, lines.first_mut()) else { return Ok(()) };
            if { them.data.account.blocked }.contains(&me.number()) {
                return Ok(());
            }
            (first.to, first.previous, first.amount) = (to, them.data.account.mail, count);
            them.data.account.mail = desk.append(Ring::Mail, lines)?;
            desk.announce(
                &mut Note::new(message!("news.mail"), me.number(), &me.data.account.handle, b""),
                Some(them),
            )?;
            sent = true;
            desk.save(them, None)
        })?;
        Ok(sent)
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
