//! What a batch of packets has brought, sorted by the board that it is for, until it is saved.

use super::HubRun;
use super::chains::{Chain, ChainWriter};
use super::queue::{LONGEST_ENTRY, Queue, QueueEnd};
use super::roster::{Link, Roll, board_numbers};
use crate::door::disk::{self, File};
use crate::door::league::ledger::{Entry, EntryKind, Mark};
use crate::door::league::post::{Contents, Role};
use crate::door::league::{Board, BoardNumber, Items, Sheet, To};
use crate::door::stop::Stop;
use crate::league::channel::Age;
use crate::league::parts::{POSTS, PartSet, post_numbers};
use crate::sys::Open;
use zerocopy::IntoBytes;

const FILE: &[u8] = b"HUB\\TRANSIT.$$$";
/// The chain of no board holds the links that have changed, and the events for all boards.
const COMMON: BoardNumber = BoardNumber { number: 0 };
/// In the place of a game's number, for a link.
const LINK: u8 = 0;
/// The bytes a day that one game on one board is given of events for neighbours, and of those for all.
const FROM_NEIGHBOURS: u32 = 1500;
const FROM_ALL: u32 = 600;
/// No more events for all than this can fit the allowances of all games.
const MOST_FOR_ALL: usize = 32;

pub struct Transit {
    chains: ChainWriter,
    /// For each board, the games for which its chain has entries.
    parts: [PartSet; 256],
    /// The game of each event for all, and the offset of its record.
    for_all: heapless::Vec<(u8, u32), MOST_FOR_ALL>,
}

impl Transit {
    #[inline(always)]
    pub fn open() -> Result<Self, Stop> {
        let mut file = File::open(FILE, Open::Replace)?;
        file.zero(0, 1)?;
        Ok(Self { chains: ChainWriter::new(file, 1), parts: [PartSet::zeros(); _], for_all: heapless::Vec::new() })
    }

    pub fn close(self) -> Result<(), Stop> {
        drop(self);
        disk::remove(FILE)
    }

    /// Has `entry` added to a board's queue.
    #[inline(never)]
    pub fn add(&mut self, board: BoardNumber, part: u8, entry: &Entry) -> Result<(), Stop> {
        let mut buffer = [0; LONGEST_ENTRY];
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(entry);
        self.parts[usize::from(board.number)].add(part);
        self.chains.add(board, part, 0, sheet.items().bytes())
    }

    /// Has `link` saved once all entries have been.
    pub fn add_link(&mut self, link: &Link) -> Result<(), Stop> {
        self.chains.add(COMMON, LINK, 0, link.as_bytes())
    }

    /// Passes on an event whose `board` is its sender.
    #[inline(never)]
    pub fn pass_on(&mut self, roll: &Roll, part: u8, event: &mut Entry) -> Result<(), Stop> {
        let to = event.address.to();
        if let To::Board(number) = to {
            // What is sent back has no other home, so it waits for its board however long that is away.
            let is_going_home = event.contents.role() == Role::SentBack && roll.of(number).is_listed;
            if is_going_home || roll.of(number).open_posts.has(part) {
                return self.add(number, part, event);
            }
            return self.tell_sender(part, event, EntryKind::Returned, &Board { number, ..Board::zeros() });
        }
        event.contents.has_goods = 0;
        event.contents.set_role(Role::Own);
        if to == To::Neighbours {
            for neighbour in roll.neighbours(event.board.number, |board| board.posts.has(part)) {
                self.add(neighbour, part, event)?;
            }
        } else if self.for_all.push((part, self.chains.end())).is_ok() {
            self.add(COMMON, part, event)?;
        }
        self.tell_sender(part, event, EntryKind::Delivered, &Board::zeros())
    }

    /// Turns `event`, which was for `receiver`, into the hub's word on its fate, and sends that to its sender.
    #[inline(never)]
    pub fn tell_sender(&mut self, part: u8, event: &mut Entry, fate: EntryKind, receiver: &Board) -> Result<(), Stop> {
        let sender = event.board.number;
        event.mark = Mark::zeros();
        event.set_kind(fate);
        event.board = *receiver;
        if fate == EntryKind::Returned {
            event.contents = Contents::zeros();
        } else if event.contents.has_goods == 0 {
            let receipt = event.contents.receipt;
            event.contents = Contents::zeros();
            event.contents.receipt = receipt;
            event.board = Board::zeros();
        }
        self.add(sender, part, event)
    }

    /// Adds to `queue` the entry that `chain` has just come to, unless it is beyond a day's allowance.
    #[inline(never)]
    fn move_entry(
        &mut self,
        chain: &Chain,
        queue: &mut Queue,
        end: &mut QueueEnd,
        board: BoardNumber,
        today: Age,
    ) -> Result<(), Stop> {
        let mut buffer = [0; LONGEST_ENTRY];
        let bytes = chain.read(&mut self.chains.file, &mut buffer)?;
        let Some(entry) = &mut Items::new(bytes).first::<Entry>() else { return Ok(()) };
        let is_wanted = match entry.address.to() {
            _ if entry.kind() != Some(EntryKind::Event) => true,
            To::Board(_) => true,
            To::Neighbours => end.from_neighbours.spend(today, bytes.len(), FROM_NEIGHBOURS),
            To::All => entry.board.number != board && end.from_all.spend(today, bytes.len(), FROM_ALL),
        };
        if is_wanted { queue.append(end, entry) } else { Ok(()) }
    }

    #[inline(never)]
    fn fill_queue(
        &mut self,
        board: BoardNumber,
        part: u8,
        end: &mut QueueEnd,
        hears_all: bool,
        today: Age,
    ) -> Result<(), Stop> {
        let queue = &mut Queue::new(board, part);
        let chain = &mut self.chains.chain(board);
        while let Some(head) = chain.next(&mut self.chains.file)? {
            if head.part == part {
                self.move_entry(chain, queue, end, board, today)?;
            }
        }
        for (_, at) in self.for_all.clone().into_iter().filter(|&(game, _)| hears_all && game == part) {
            let chain = &mut Chain::starting_at(at);
            chain.next(&mut self.chains.file)?;
            self.move_entry(chain, queue, end, board, today)?;
        }
        queue.close(end)
    }
}

impl HubRun<'_, '_> {
    /// Adds the entries to their queues, and only then saves the links that say they have been taken.
    #[inline(never)]
    pub(super) fn save_transit(&mut self, transit: &mut Transit) -> Result<(), Stop> {
        let for_all = transit.parts[usize::from(COMMON.number)];
        for board in board_numbers() {
            let games = self.roll.of(board).posts;
            let own = transit.parts[usize::from(board.number)];
            let has_entries = |&part: &u8| own.has(part) || for_all.has(part) && games.has(part);
            if post_numbers().any(|part| has_entries(&part)) {
                let mut ends = self.queues.ends(board)?;
                for part in post_numbers().filter(has_entries) {
                    let end = &mut ends[usize::from(part) % POSTS];
                    transit.fill_queue(board, part, end, games.has(part), self.run.me.age)?;
                }
                self.queues.save(board, &ends)?;
            }
        }
        self.queues.commit()?;
        self.save_links(transit)
    }

    #[inline(never)]
    fn save_links(&mut self, transit: &mut Transit) -> Result<(), Stop> {
        let chain = &mut transit.chains.chain(COMMON);
        let link = &mut Link::zeros();
        while let Some(head) = chain.next(&mut transit.chains.file)? {
            if head.part != LINK {
                continue;
            }
            chain.read(&mut transit.chains.file, link.as_mut_bytes())?;
            let number = link.board.number;
            let old = &mut self.roster.link(number)?;
            for part in post_numbers() {
                Queue::new(number, part).trim(old.stream(part).kept_from(), link.stream(part).kept_from())?;
            }
            self.roster.save(link)?;
        }
        self.roster.commit()
    }
}
