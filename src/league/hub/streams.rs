//! Taking a member's events, and telling senders what has become of theirs.
//!
//! That an event was delivered is a fact, and is passed on whenever it is learnt. That it is returned is only a decision,
//! made because its receiver has gone, and the fact overrules it.

use super::HubRun;
use super::queue::{Queue, floor_for};
use super::receipts::Passage;
use super::roster::Link;
use super::transit::Transit;
use crate::door::league::ledger::{Entry, EntryKind, Mark};
use crate::door::league::post::{Address, Contents, Receipt, Role};
use crate::door::league::{Board, Items, To, digest};
use crate::door::stop::Stop;
use crate::league::member::HISTORY_DAYS;
use crate::league::packet::StreamHead;
use crate::league::parts::{POSTS, post_numbers};
use core::ops::Range;
use zerocopy::IntoBytes;

/// The most bytes of events that are taken in a day from one game on one board. The rest wait in its outbox.
const MOST_TAKEN_BYTES: u32 = 32_000;

/// Whether an entry stays in the queue of a board that has gone, in case that comes back.
fn is_kept_for_absentee(entry: &Entry) -> bool {
    entry.kind() != Some(EntryKind::Event) || entry.contents.role() == Role::SentBack
}

impl HubRun<'_, '_> {
    /// Reads one game's section of a member's packet.
    #[inline(never)]
    pub(super) fn take_events(
        &mut self,
        link: &mut Link,
        part: u8,
        mut sheet: Items,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let Some(head) = sheet.next_packed().and_then(|item| item.unpack::<StreamHead>()) else { return Ok(()) };
        let today = self.run.me.age;
        link.stream(part).heard = today;
        self.roll.note(link, today);
        let stream = link.stream(part);
        if head.epoch != stream.epoch || head.has != stream.applied {
            self.take_acknowledgement(link, part, &head, transit)?;
        }
        let sender = link.board;
        let stream = link.stream(part);
        if stream.recall != 0 && head.recall != stream.recall {
            // Its history must come first, since what waits in its outbox may be the answer to some of that.
            return Ok(());
        }
        // If the board has not heard of our last mark, its entries up to that one have been taken already.
        let mut is_new = head.answers == stream.taken;
        while let Some(item) = sheet.next_packed() {
            let Some(event) = &mut item.unpack::<Entry>() else { continue };
            let mark = event.mark;
            if !is_new || event.kind() != Some(EntryKind::Event) {
                is_new |= mark == stream.taken;
                continue;
            }
            if !stream.taken_bytes.spend(today, item.bytes.len(), MOST_TAKEN_BYTES) {
                break;
            }
            stream.taken = mark;
            event.fold_for_hub();
            event.mark = Mark::zeros();
            event.epoch = head.epoch;
            event.board = sender;
            self.pass_on(part, event, transit)?;
        }
        Ok(())
    }

    /// Passes on an event whose `board` is its sender. From a board that is out, only what has a permit goes on.
    #[inline(never)]
    fn pass_on(&mut self, part: u8, event: &mut Entry, transit: &mut Transit) -> Result<(), Stop> {
        let from = event.board.number;
        let is_member = self.roll.of(from).is_present;
        let To::Board(to) = event.address.to() else {
            event.contents.receipt = Receipt::zeros();
            if is_member {
                return transit.pass_on(self.roll, part, event);
            }
            event.contents = Contents::zeros();
            return transit.tell_sender(part, event, EntryKind::Delivered, &Board::zeros());
        };
        let passage = Passage { part, from, to, id: event.id };
        if event.contents.role() == Role::Receipt {
            self.redeem(Passage { from: to, to: from, ..passage }, event, transit)?;
            event.contents = Contents::zeros();
            return transit.tell_sender(part, event, EntryKind::Delivered, &Board::zeros());
        }
        if !is_member && !self.is_permitted(passage, &event.contents.receipt) {
            return transit.tell_sender(part, event, EntryKind::Returned, &Board { number: to, ..Board::zeros() });
        }
        event.contents.receipt = self.receipt(passage, event);
        transit.pass_on(self.roll, part, event)
    }

    /// Puts back what a restore has taken from two queues: the goods that `receipt` proves, for the next restore of their
    /// receiver, and the word to their sender.
    #[inline(never)]
    fn redeem(&mut self, passage: Passage, receipt: &Entry, transit: &mut Transit) -> Result<(), Stop> {
        if !self.proves_goods(passage, receipt) {
            return Ok(());
        }
        let goods = &mut { *receipt };
        goods.board = self.roster.link(passage.from)?.board;
        goods.address = Address::of(To::Board(passage.to));
        goods.epoch = receipt.contents.receipt.epoch;
        goods.key = 0;
        goods.contents.has_goods = 1;
        goods.contents.set_role(Role::Own);
        if self.roll.of(passage.to).open_posts.has(passage.part) {
            transit.add(passage.to, passage.part, goods)?;
        }
        goods.contents.receipt = self.permit(passage);
        transit.tell_sender(passage.part, goods, EntryKind::Delivered, &receipt.board)
    }

    /// Works out what the board lacks, and tells the senders of what it has applied.
    #[inline(never)]
    fn take_acknowledgement(
        &mut self,
        link: &mut Link,
        part: u8,
        head: &StreamHead,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let board = link.board;
        let packet_number = link.channel.heard;
        let end = self.queues.ends(board.number)?[usize::from(part) % POSTS].after_last;
        let after = Queue::new(board.number, part).after(head.has, end)?;
        let stream = link.stream(part);
        if head.epoch != stream.epoch {
            stream.epoch_start = stream.settled;
            stream.next = stream.settled;
        }
        stream.epoch = head.epoch;
        stream.applied = head.has;
        if head.has == Mark::zeros() {
            stream.next = stream.epoch_start;
            return Ok(());
        }
        let Some(after) = after else {
            // The mark is from before the hub was restored. If the board is restored soon after, it gives another such,
            // and then lacks all that has been queued since the first.
            let today = self.run.me.age;
            let is_soon_after = stream.recall != 0 && today.since(stream.recalled) <= HISTORY_DAYS;
            stream.parting = if is_soon_after { stream.parting.min(stream.next) } else { stream.next };
            stream.recalled = today;
            let pieces = [&stream.recall.to_le_bytes(), head.has.as_bytes(), &packet_number.to_le_bytes()];
            stream.recall = (digest(&pieces) as u32).max(1);
            // Or else the board has been restored from a backup that is older than the queue.
            stream.next = if head.has.at < stream.floor { stream.floor } else { stream.parting };
            return Ok(());
        };
        stream.next = after;
        if stream.returned_from < after && after <= stream.returned_to {
            self.tell_senders(&board, part, stream.returned_from..after, EntryKind::Delivered, transit)?;
        }
        stream.returned_from = after.min(stream.returned_to).max(stream.returned_from);
        self.settle(link, part, after, EntryKind::Delivered, transit)
    }

    /// Tells the senders of the events that lie at `offsets` in the queue of `receiver` that this is their `fate`.
    #[inline(never)]
    fn tell_senders(
        &self,
        receiver: &Board,
        part: u8,
        offsets: Range<u32>,
        fate: EntryKind,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let queue = &mut Queue::new(receiver.number, part);
        let mut at = offsets.start;
        let entry = &mut Entry::zeros();
        while queue.next(&mut at, offsets.end, entry)? {
            if entry.kind() == Some(EntryKind::Event) && matches!(entry.address.to(), To::Board(_)) {
                let passage = Passage { part, from: entry.board.number, to: receiver.number, id: entry.id };
                entry.contents.receipt = self.permit(passage);
                // What is sent back waits here for its board. Its sender must remember it, in case we are restored.
                let fate = if entry.contents.role() == Role::SentBack { EntryKind::Delivered } else { fate };
                transit.tell_sender(part, entry, fate, receiver)?;
            }
        }
        Ok(())
    }

    /// Does that for all before the offset `end` whose senders have not been told.
    fn settle(&self, link: &mut Link, part: u8, end: u32, fate: EntryKind, transit: &mut Transit) -> Result<(), Stop> {
        let receiver = link.board;
        let stream = link.stream(part);
        self.tell_senders(&receiver, part, stream.settled..end, fate, transit)?;
        stream.settled = end.max(stream.settled);
        stream.floor = floor_for(stream.settled).max(stream.floor);
        Ok(())
    }

    /// Returns the events that wait for a board, or for one of its games, that has gone.
    #[inline(never)]
    pub(super) fn return_events(&mut self, link: &mut Link, transit: &mut Transit) -> Result<(), Stop> {
        let open = link.open_posts(self.run.me.age);
        if post_numbers().all(|part| open.has(part)) {
            return Ok(());
        }
        let ends = self.queues.ends(link.board.number)?;
        for part in post_numbers().filter(|&part| !open.has(part)) {
            let end = ends[usize::from(part) % POSTS].after_last;
            cut_queue(link, part, end, transit)?;
            self.settle(link, part, end, EntryKind::Returned, transit)?;
        }
        Ok(())
    }
}

/// Sees that the events which are about to be returned are never sent again. Nothing can be taken out of a queue, so all
/// before `end` is given up, and what the board must still have is added afresh.
#[inline(never)]
fn cut_queue(link: &mut Link, part: u8, end: u32, transit: &mut Transit) -> Result<(), Stop> {
    let board = link.board.number;
    let stream = link.stream(part);
    let queue = &mut Queue::new(board, part);
    let entry = &mut Entry::zeros();
    let mut at = stream.settled;
    let mut has_events = false;
    while !has_events && queue.next(&mut at, end, entry)? {
        has_events = !is_kept_for_absentee(entry);
    }
    if !has_events {
        return Ok(());
    }
    at = stream.next.max(stream.floor);
    while queue.next(&mut at, end, entry)? {
        if is_kept_for_absentee(entry) {
            transit.add(board, part, entry)?;
        }
    }
    stream.returned_from = stream.settled;
    stream.returned_to = end;
    stream.floor = end;
    Ok(())
}
