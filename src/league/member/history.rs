//! LEAGUE.HIS: what has lately passed between this board and the hub's own board.
//!
//! The hub's queues bring any other board up to date after a restore. But they lie on the same disk as the hub's own
//! doors, and go back with them. So each member remembers the events that it sent to that board, and the receipts of the
//! goods that it got from there, and sends both again when the hub asks.

use crate::door::league::ledger::{Entry, EntryKind};
use crate::door::league::post::{Address, Role};
use crate::door::league::{BoardNumber, Item, Items, Outgoing, Post, PostStore, SHEET_BYTES, Sheet, To};
use crate::door::stop::Stop;
use crate::door::store::Change;
use crate::league::channel::Age;
use crate::league::membership::Membership;
use crate::league::slots::Slots;
use crate::record;
use heapless::Vec;
use zerocopy::FromZeros;

const FILE: &[u8] = b"LEAGUE.HIS";
/// How many days are remembered. Each has a sheet for each game.
const DAYS: u16 = 16;
/// The room in a sheet, which with its slot's head fills eight sectors.
const ROOM: usize = SHEET_BYTES - 16;
/// An event that waited overnight is on two sheets. Beyond this many, it may be sent twice, which does no harm.
const MOST_RECALLED: usize = 300;
/// The most events that go into the outbox in one transaction.
const BATCH: usize = 8;

record! {
    /// What opens a sheet.
    struct Dated {
        day: Age,
    }
}

impl Item for Dated {
    const TAG: u8 = 1;
}

/// One game's history.
pub struct History {
    slots: Slots,
    part: u8,
    hub: BoardNumber,
    today: Age,
}

/// What is to be remembered of an entry that has gone to the hub, or has come from it and been applied.
fn keepsake(mut entry: Entry, hub: BoardNumber) -> Option<Entry> {
    let has_come = entry.board.number == hub;
    if has_come && entry.contents.receipt.seal != 0 {
        entry.contents.set_role(Role::Receipt);
        entry.address = Address::of(To::Board(hub));
    } else if entry.board.number.number != 0 || entry.contents.role() == Role::Receipt {
        return None;
    }
    let mut kept = Entry::zeros();
    kept.id = entry.id;
    kept.address = entry.address;
    kept.contents = entry.contents;
    (entry.kind() == Some(EntryKind::Event) && entry.address.to() == To::Board(hub)).then_some(kept)
}

impl History {
    pub fn open(me: &Membership, part: u8) -> Result<Self, Stop> {
        Ok(Self { slots: Slots::open(FILE, ROOM, me.salt())?, part, hub: me.hub.number, today: me.age })
    }

    fn slot(&self, day: Age) -> u8 {
        self.part.wrapping_sub(1).wrapping_mul(DAYS as u8).wrapping_add(day.remainder(DAYS) as u8)
    }

    fn read<'b>(&mut self, day: Age, buffer: &'b mut [u8]) -> Result<Items<'b>, Stop> {
        let sheet = Items::new(self.slots.read(self.slot(day), buffer)?);
        Ok(if sheet.first::<Dated>().is_some_and(|dated| dated.day == day) { sheet } else { Items::default() })
    }

    /// Remembers those of `entries` that concern the hub's own board, as far as today's sheet has room.
    #[inline(never)]
    pub fn note(me: &Membership, part: u8, entries: Items) -> Result<(), Stop> {
        let mut keepsakes = entries.all().filter_map(|entry| keepsake(entry, me.hub.number)).peekable();
        if me.is_hub() || keepsakes.peek().is_none() {
            return Ok(());
        }
        let mut history = Self::open(me, part)?;
        let mut buffer = [0; ROOM];
        let length = history.read(me.age, &mut buffer)?.bytes().len();
        let mut sheet = Sheet::after(&mut buffer, length);
        if length == 0 {
            sheet.add(&Dated { day: me.age });
        }
        for keepsake in keepsakes {
            if sheet.items().all::<Entry>().all(|earlier| earlier.id != keepsake.id) {
                sheet.add(&keepsake);
            }
        }
        if sheet.items().bytes().len() == length {
            return Ok(());
        }
        history.slots.save(history.slot(me.age), sheet.items().bytes())?;
        history.slots.commit()
    }

    /// Puts all that is remembered in the outbox. The hub's board passes over what it still has. The order is kept, since
    /// that board must make a reply again before it hears that the reply was delivered.
    #[inline(never)]
    pub fn send_again<P: Post>(&mut self, store: &mut PostStore<P>) -> Result<(), Stop> {
        let mut buffer = [0; ROOM];
        let mut sent = Vec::<u64, MOST_RECALLED>::new();
        let mut batch = Vec::<Outgoing<P>, BATCH>::new();
        for days_ago in (0..DAYS).rev() {
            for entry in self.read(self.today.days_before(days_ago), &mut buffer)?.all::<Entry>() {
                if sent.contains(&{ entry.id }) {
                    continue;
                }
                let _ = sent.push(entry.id);
                if batch.is_full() {
                    commit(store, &mut batch)?;
                }
                let mut event = Outgoing::<P>::new_zeroed();
                event.label(store.fresh_key::<Outgoing<P>>()? + batch.len() as u32, To::Board(self.hub));
                event.id = entry.id;
                event.contents = entry.contents;
                let _ = batch.push(event);
            }
        }
        commit(store, &mut batch)
    }
}

#[inline(never)]
fn commit<P: Post>(store: &mut PostStore<P>, batch: &mut Vec<Outgoing<P>, BATCH>) -> Result<(), Stop> {
    if !batch.is_empty() {
        store.commit(batch.iter().map(Change::put))?;
    }
    batch.clear();
    Ok(())
}
