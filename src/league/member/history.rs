//! What this board has lately sent and received, for a hub that has been restored.
//!
//! The hub's queues bring a board up to date after a restore, so those must heal first. Each board remembers the events
//! that it has been told were delivered, and the receipts of the goods that it has got, and sends both again when the hub
//! asks. Then an event is lost only if its sender, its receiver and the hub have all forgotten it.

use crate::door::disk::Path;
use crate::door::league::ledger::{Entry, EntryKind, Known, MOST_ENTRIES};
use crate::door::league::post::{Address, Role};
use crate::door::league::slots::Slots;
use crate::door::league::{Item, Items, Outgoing, Post, PostBatch, SHEET_BYTES, Sheet, To};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::{Change, Records, Scan};
use crate::league::channel::Age;
use crate::league::membership::Membership;
use crate::{record, say};
use zerocopy::FromZeros;

/// How many days are remembered.
pub const DAYS: u16 = 16;
/// A day's second sheet is for a backlog.
const SHEETS_A_DAY: u8 = 2;
/// The room in a sheet, which with its slot's head fills eight sectors.
const ROOM: usize = SHEET_BYTES - 16;

record! {
    /// What opens a sheet.
    struct Dated {
        day: Age,
    }
}

impl Item for Dated {
    const TAG: u8 = 1;
}

/// One game's history. Its sheets hold entries of the hub's, which are noted before they are applied. So one counts only
/// if the game's ledger has it too.
pub struct History {
    slots: Slots,
    today: Age,
}

/// Says whether `entry` is to be remembered, and makes it into what is.
#[inline(never)]
fn is_kept<P: Post>(store: &mut PostBatch<P>, entry: &mut Entry) -> Result<bool, Stop> {
    entry.board.name = Name::NOBODY;
    match entry.kind() {
        Some(EntryKind::Event) => Ok(entry.contents.receipt.seal != 0),
        Some(EntryKind::Delivered) if entry.contents.receipt.permit == 0 => Ok(false),
        Some(EntryKind::Delivered) if entry.contents.has_goods != 0 => Ok(true),
        Some(EntryKind::Delivered) => {
            let sent = store.row::<Outgoing<P>>(entry.key)?.filter(|sent| sent.id == entry.id);
            let Some(sent) = &sent else { return Ok(false) };
            let receipt = entry.contents.receipt;
            entry.contents = sent.contents;
            entry.contents.receipt = receipt;
            Ok(true)
        }
        _ => Ok(false),
    }
}

/// Writes what is to be remembered of those of `entries` that are not `known`, as far as `keepsakes` has room, and gives
/// the entries that it has got through.
#[inline(never)]
pub fn choose<'e, P: Post>(
    store: &mut PostBatch<P>,
    entries: Items<'e>,
    known: &Known,
    keepsakes: &mut Sheet,
) -> Result<Items<'e>, Stop> {
    let mut rest = entries;
    loop {
        let done = entries.before(rest);
        let Some(item) = rest.next_packed() else { return Ok(done) };
        if let Some(entry) = &mut item.unpack::<Entry>()
            && is_kept::<P>(store, entry)?
            && !known.has(entry.fingerprint())
            && !keepsakes.add(entry)
        {
            return Ok(done);
        }
    }
}

impl History {
    /// Opens the file, which is in LEAGUE's folder.
    pub fn open(me: &Membership, part: u8) -> Result<Self, Stop> {
        let mut name = Path::new();
        say!(&mut name, "LEAGUE.HI{}", part);
        Ok(Self { slots: Slots::open(&name, ROOM, me.league_id.into())?, today: me.age })
    }

    fn slot(day: Age, sheet: u8) -> u8 {
        sheet * DAYS as u8 + day.remainder(DAYS) as u8
    }

    fn read<'b>(&mut self, day: Age, sheet: u8, buffer: &'b mut [u8]) -> Result<Items<'b>, Stop> {
        let items = Items::new(self.slots.read(Self::slot(day, sheet), buffer)?);
        Ok(if items.first::<Dated>().is_some_and(|dated| dated.day == day) { items } else { Items::default() })
    }

    /// Remembers `keepsakes`, as far as today's sheets have room.
    #[inline(never)]
    pub fn note(&mut self, mut keepsakes: Items) -> Result<(), Stop> {
        let mut buffer = [0; ROOM];
        for number in 0..SHEETS_A_DAY {
            if keepsakes.is_empty() {
                break;
            }
            let length = self.read(self.today, number, &mut buffer)?.bytes().len();
            let mut sheet = Sheet::after(&mut buffer, length);
            if length == 0 {
                sheet.add(&Dated { day: self.today });
            }
            // No more than so many can be looked up in the ledger at once.
            for _ in sheet.items().all::<Entry>().count()..MOST_ENTRIES {
                let mut rest = keepsakes;
                if !rest.next_packed().is_some_and(|item| sheet.add_packed(item)) {
                    break;
                }
                keepsakes = rest;
            }
            if sheet.items().bytes().len() != length {
                self.slots.save(Self::slot(self.today, number), sheet.items().bytes())?;
            }
        }
        self.slots.commit()
    }

    /// Puts in the outbox all that is remembered from the offset `from` of the hub's queue, ahead of what waits there. The
    /// order is kept, since a restored board must learn of an event before it learns of the reply.
    #[inline(never)]
    pub fn send_again<P: Post>(&mut self, store: &mut PostBatch<P>, from: u32) -> Result<(), Stop> {
        let first_key = store.fresh_key::<Outgoing<P>>()?;
        let mut buffer = [0; ROOM];
        let known = &mut Known::default();
        for days_ago in (0..DAYS).rev() {
            for number in 0..SHEETS_A_DAY {
                let sheet = self.read(self.today.days_before(days_ago), number, &mut buffer)?;
                if sheet.all::<Entry>().any(|entry| entry.mark.at >= from) {
                    known.look_up::<P>(store, sheet)?;
                    post_keepsakes::<P>(store, sheet, known, from)?;
                }
            }
        }
        if store.fresh_key::<Outgoing<P>>()? == first_key { Ok(()) } else { move_waiting::<P>(store, first_key) }
    }
}

/// Puts `event` at the end of the outbox, with the id that it has, and takes away the row that had `old_key`.
#[inline(never)]
fn post_again<P: Post>(store: &mut PostBatch<P>, event: &mut Outgoing<P>, old_key: Option<u32>) -> Result<(), Stop> {
    let id = event.id;
    event.label(store.fresh_key::<Outgoing<P>>()?, event.to());
    event.id = id;
    store.commit(old_key.map(Change::remove::<Outgoing<P>>).into_iter().chain([Change::put(event)]))
}

#[inline(never)]
fn post_keepsakes<P: Post>(store: &mut PostBatch<P>, sheet: Items, known: &Known, from: u32) -> Result<(), Stop> {
    for entry in sheet.all::<Entry>().filter(|entry| entry.mark.at >= from && known.has(entry.fingerprint())) {
        let event = &mut Outgoing::<P>::new_zeroed();
        event.id = entry.id;
        event.address = entry.address;
        event.contents = entry.contents;
        if entry.kind() == Some(EntryKind::Event) {
            event.address = Address::of(To::Board(entry.board.number));
            event.contents.set_role(Role::Receipt);
        }
        post_again(store, event, None)?;
    }
    Ok(())
}

/// Gives new keys, in their order, to the events that have a key under `end`.
#[inline(never)]
fn move_waiting<P: Post>(store: &mut PostBatch<P>, end: u32) -> Result<(), Stop> {
    let mut start = 0;
    loop {
        let mut oldest = end;
        let scan = &mut Scan::default();
        while let Some(key) = store.next_key::<Outgoing<P>>(scan)? {
            if (start..oldest).contains(&key) {
                oldest = key;
            }
        }
        if oldest == end {
            return Ok(());
        }
        if let Some(event) = &mut store.row::<Outgoing<P>>(oldest)? {
            post_again(store, event, Some(oldest))?;
        }
        start = oldest + 1;
    }
}
