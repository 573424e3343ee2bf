//! Reading the members' packets.

use super::HubRun;
use super::queue::{Queue, floor_for};
use super::roster::{Link, Roll, board_numbers};
use super::tables;
use super::transit::Transit;
use crate::door::disk::{self, File};
use crate::door::league::ledger::{Entry, EntryKind, Mark};
use crate::door::league::post::{Receipt, Role};
use crate::door::league::{BoardNumber, Items, SHEET_BYTES, To};
use crate::door::stop::Stop;
use crate::league::channel::Hearing;
use crate::league::mailer::{Inbound, OWN_PACKET_TO_HUB, refuse};
use crate::league::membership::Standing;
use crate::league::packet::{Greeting, PacketReader, Section, StreamHead};
use crate::league::parts::{POSTS, post_numbers, sheet_digest};
use crate::league::{LeagueGames, Run};
use crate::sys::{Open, Text};
use crate::{report, text};
use core::hash::Hasher;
use zerocopy::IntoBytes;

/// The most bytes of events that are taken in a day from one game on one board. The rest wait in its outbox.
const MOST_TAKEN_BYTES: u32 = 32_000;

impl HubRun<'_, '_> {
    /// Reads the packets of a batch, and that of the hub's own board.
    #[inline(never)]
    pub fn read_batch<G: LeagueGames>(run: &mut Run, inbound: &Inbound) -> Result<(), Stop> {
        let roll = &mut Roll::new();
        let hub = &mut HubRun::open(run, roll)?;
        let mut transit = Transit::open()?;
        let today = hub.run.me.age;
        let is_sweeping = today != hub.run.me.office.swept;
        for number in [BoardNumber::zeros()].into_iter().chain(board_numbers()) {
            let is_due = number == hub.run.me.number() || is_sweeping && hub.roll.of(number).is_listed;
            if is_due || inbound.for_hub(number).next().is_some() {
                hub.serve::<G>(number, inbound, &mut transit)?;
            }
        }
        hub.save_transit(&mut transit)?;
        hub.run.me.office.swept = today;
        transit.close()
    }

    /// Reads one board's packets, and returns what waits for it if it has gone.
    #[inline(never)]
    fn serve<G: LeagueGames>(
        &mut self,
        number: BoardNumber,
        inbound: &Inbound,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let link = &mut self.roster.link(number)?;
        let before = *link;
        let was_present = self.roll.of(number).is_present;
        for arrival in inbound.for_hub(number) {
            self.read_packet::<G>(link, &arrival.path(self.run.config), transit)?;
        }
        if number == self.run.me.number() {
            let counted = self.run.packets_read;
            self.read_packet::<G>(link, OWN_PACKET_TO_HUB, transit)?;
            self.run.packets_read = counted;
        }
        if link.standing() == Standing::None {
            return Ok(());
        }
        self.return_events(link, transit)?;
        let has_new_report = link.reports.as_bytes() != before.reports.as_bytes() || link.standings != before.standings;
        if has_new_report || was_present != self.roll.of(number).is_present {
            self.run.me.office.changes = self.run.me.office.changes.saturating_add(1);
        }
        if link.as_bytes() == before.as_bytes() { Ok(()) } else { transit.add_link(link) }
    }

    /// Reads a packet, and deletes it. If the power fails before it has been saved, the board sends it all again.
    #[inline(never)]
    fn read_packet<G: LeagueGames>(&mut self, link: &mut Link, path: &[u8], transit: &mut Transit) -> Result<(), Stop> {
        let Some(file) = File::find(path, Open::Read)? else { return Ok(()) };
        let mut packet = PacketReader::new(file)?;
        match self.admit(link, &mut packet)? {
            Some(cause) => refuse(path, cause),
            None => {
                self.run.packets_read += 1;
                self.read_contents::<G>(link, &mut packet, transit)?;
            }
        }
        drop(packet);
        self.run.go_on(disk::remove(path));
        Ok(())
    }

    /// Takes note of a packet, or gives the cause for which it is refused.
    #[inline(never)]
    fn admit(&mut self, link: &mut Link, packet: &mut PacketReader) -> Result<Option<Text>, Stop> {
        let today = self.run.me.age;
        if link.standing() == Standing::None {
            return Ok(Some(text!("is from a board that this hub has not invited")));
        }
        if !packet.is_sealed_by(&link.key)? {
            link.channel.refused = link.channel.refused.saturating_add(1);
            return Ok(Some(text!("has a wrong seal, so it is forged or damaged, or its board has an old key")));
        }
        match link.channel.hear(&packet.header, today) {
            Hearing::Old => return Ok(Some(text!("is a repeat, or has been overtaken by a later packet"))),
            Hearing::New => {}
            Hearing::ShowsRestore => {
                report!("{} has had packets that the hub does not remember; it is catching up", &link.board.name)
            }
        }
        if link.standing() == Standing::Out {
            link.dismiss(today);
            return Ok(Some(text!("is from a board that is out of the league, which is told so again")));
        }
        if link.standing() == Standing::Invited {
            link.set_standing(Standing::Member);
            report!("{} has joined, as board {}", &link.board.name, link.board.number.number);
        }
        Ok(None)
    }

    #[inline(never)]
    fn read_contents<G: LeagueGames>(
        &mut self,
        link: &mut Link,
        packet: &mut PacketReader,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let today = self.run.me.age;
        let Some(greeting) = packet.greeting::<Greeting>()? else { return Ok(()) };
        link.address = greeting.address;
        link.standings = greeting.standings;
        link.posts = greeting.posts;
        link.holds = greeting.holds;
        self.roll.note(link, today);
        let mut buffer = [0; SHEET_BYTES];
        while let Some((section, sheet)) = packet.next(&mut buffer)? {
            match section {
                Section::Post(part) => self.take_events(link, part, sheet, transit)?,
                Section::Standings(part) if part != 0 && sheet_digest(part, sheet) != link.reports.get(part) => {
                    tables::keep::<G>(&self.run.me, &self.for_games(), link, part, sheet)?;
                    link.reports.set(part, sheet_digest(part, sheet));
                }
                _ => {}
            }
        }
        if greeting.is_farewell != 0 && link.board.number != self.run.me.number() {
            link.dismiss(today);
            report!("{} has left the league", &link.board.name);
        }
        self.roll.note(link, today);
        Ok(())
    }

    #[inline(never)]
    fn take_events(&mut self, link: &mut Link, part: u8, mut sheet: Items, transit: &mut Transit) -> Result<(), Stop> {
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
            event.mark = Mark::zeros();
            event.epoch = head.epoch;
            event.board = sender;
            self.pass_on(part, event, transit)?;
        }
        Ok(())
    }

    /// What proves that the hub's own board has sent the goods of `event` to `receiver`.
    #[inline(never)]
    fn receipt(&self, part: u8, event: &Entry, epoch: u32, receiver: BoardNumber) -> Receipt {
        let contents = &event.contents;
        let mut hasher = self.run.me.office.secret.hasher();
        let label = [part, receiver.number, contents.tag];
        for piece in [&label[..], &epoch.to_le_bytes(), &event.id.to_le_bytes(), &contents.bytes] {
            hasher.write(piece);
        }
        Receipt { epoch, seal: hasher.finish().max(1) }
    }

    /// Passes on an event whose `board` is its sender. Goods from the hub's own board get a receipt, and one that comes
    /// back becomes the hub's word to that board that they were delivered.
    #[inline(never)]
    fn pass_on(&self, part: u8, event: &mut Entry, transit: &mut Transit) -> Result<(), Stop> {
        let own = self.run.me.league.board;
        let sender = event.board;
        let claimed = core::mem::replace(&mut event.contents.receipt, Receipt::zeros());
        match (event.contents.role(), event.address.to()) {
            (Role::Receipt, _) => {
                if self.receipt(part, event, claimed.epoch, sender.number).seal == claimed.seal {
                    let goods = &mut { *event };
                    goods.board = own;
                    goods.epoch = claimed.epoch;
                    goods.contents.has_goods = 1;
                    goods.contents.set_role(Role::Own);
                    transit.tell_sender(self.roll, part, goods, EntryKind::Delivered, &sender)?;
                }
                event.contents.has_goods = 0;
                return transit.tell_sender(self.roll, part, event, EntryKind::Delivered, &own);
            }
            (Role::Own, To::Board(receiver)) if sender.number == own.number && event.contents.has_goods != 0 => {
                event.contents.receipt = self.receipt(part, event, event.epoch, receiver);
            }
            _ => {}
        }
        transit.pass_on(self.roll, part, event)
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
        let number = link.board.number;
        let end = self.queues.ends(number)?[usize::from(part) % POSTS].after_last;
        let after = Queue::new(number, part).after(head.has, end)?;
        let stream = link.stream(part);
        if head.epoch != stream.epoch {
            stream.epoch_start = stream.settled;
        }
        stream.epoch = head.epoch;
        stream.applied = head.has;
        stream.next = match after {
            Some(after) => after,
            None if head.has == Mark::zeros() => stream.epoch_start,
            // The board has been restored from a backup that is older than the queue.
            None if head.has.at < stream.floor => stream.floor,
            // The mark is from before the hub was restored.
            None => stream.settled,
        };
        if after.is_none() && head.has != Mark::zeros() && head.has.at >= stream.floor {
            stream.recall = head.has.check;
        }
        after.map_or(Ok(()), |after| self.settle(link, part, after, EntryKind::Delivered, transit))
    }

    /// Tells the senders of the events in a queue, up to the offset `end`, that this is their `fate`.
    #[inline(never)]
    fn settle(
        &mut self,
        link: &mut Link,
        part: u8,
        end: u32,
        fate: EntryKind,
        transit: &mut Transit,
    ) -> Result<(), Stop> {
        let receiver = link.board;
        let queue = &mut Queue::new(receiver.number, part);
        let stream = link.stream(part);
        let mut at = stream.settled;
        let entry = &mut Entry::zeros();
        while queue.next(&mut at, end, entry)? {
            if entry.kind() == Some(EntryKind::Event) && matches!(entry.address.to(), To::Board(_)) {
                transit.tell_sender(self.roll, part, entry, fate, &receiver)?;
            }
        }
        stream.settled = end.max(stream.settled);
        stream.floor = floor_for(stream.settled).max(stream.floor);
        Ok(())
    }

    /// Returns the events that wait for a board, or for one of its games, that has gone.
    #[inline(never)]
    fn return_events(&mut self, link: &mut Link, transit: &mut Transit) -> Result<(), Stop> {
        let open = link.open_posts(self.run.me.age);
        if post_numbers().all(|part| open.has(part)) {
            return Ok(());
        }
        let ends = self.queues.ends(link.board.number)?;
        for part in post_numbers().filter(|&part| !open.has(part)) {
            let end = ends[usize::from(part) % POSTS].after_last;
            self.settle(link, part, end, EntryKind::Returned, transit)?;
            let stream = link.stream(part);
            stream.floor = end;
            // The queue also held our word on the board's own events. If it comes back, it sends those again.
            stream.taken = Mark::zeros();
        }
        Ok(())
    }
}
