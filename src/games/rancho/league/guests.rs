//! Who visits whom. Each board offers its latest callers, and the hub sends it those of its neighbours' who best match them.

use super::DOOR;
use super::lodging::{FrontDesk, dress};
use super::parcels::{Parcels, Portrait};
use super::passport::{Admitted, Passport};
use crate::games::rancho::rules::character::{Flags, Gender, Handle, Preference, prefers};
use crate::games::rancho::saved::records::{EMPLOYEE_MARK, PlayerRecord, SAVES};
use doorjamb::prelude::league::{
    Board, DoorFiles, Filter, Hub, Item, Items, League, PostBatch, Records, Sheet, Standings,
};
use doorjamb::prelude::{Change, Day, Lock, Scan, Sink, Stop, keep_best, record};
use heapless::Vec;
use zerocopy::IntoBytes;

/// The most players that a board offers.
const MOST_OFFERED: usize = 16;
/// A board's neighbours share this many places, and each one's share is rounded up.
const PLACES: u8 = 12;
const MOST_NEIGHBOURS: u8 = 8;
/// The most visitors that the hub can have sent. The other rooms are for those who come to be challenged back.
const MOST_SENT: usize = 16;
/// How bad a match is when the two would not try to charm each other, or are far apart in level.
const NO_MATCH: u8 = 40;

pub struct Guests;

record! {
    /// One of the players whom visitors are chosen for.
    struct Host {
        /// 0 if there is none.
        level: u8,
        gender: Gender,
        preference: Preference,
    }
}

impl Host {
    /// From 0 for a perfect match. A junior counts double, since one may not challenge far down.
    fn mismatch(&self, guest: &Portrait) -> u8 {
        let is_mutual =
            prefers(self.gender, self.preference, guest.gender) && prefers(guest.gender, guest.preference, self.gender);
        let gap = self.level.abs_diff(guest.level);
        let gap = if guest.level < self.level { gap.saturating_mul(2) } else { gap };
        if is_mutual && self.level != 0 { gap.min(NO_MATCH) } else { NO_MATCH }
    }
}

record! {
    /// What opens a board's tables, and guides the choice from each neighbour.
    struct Wishes {
        places_each: u8,
        hosts: [Host; MOST_OFFERED],
    }
}

impl Item for Wishes {
    const TAG: u8 = 2;
}

record! {
    /// It comes before the portraits of its players.
    struct Neighbour {
        board: Board,
    }
}

impl Item for Neighbour {
    const TAG: u8 = 3;
}

/// How well each host is matched by the visitors so far.
struct Matches<'a> {
    hosts: &'a [Host; MOST_OFFERED],
    best: [u8; MOST_OFFERED],
}

impl Matches<'_> {
    fn add(&mut self, guest: &Portrait) {
        for (host, best) in self.hosts.iter().zip(&mut self.best) {
            *best = host.mismatch(guest).min(*best);
        }
    }

    /// How much `guest` would improve them, and then how well they match the hosts in all.
    fn worth(&self, guest: &Portrait) -> (u16, u16) {
        let mut gain = 0;
        let mut fit = 0;
        for (host, best) in self.hosts.iter().zip(self.best) {
            let mismatch = host.mismatch(guest);
            gain += u16::from(best.saturating_sub(mismatch));
            fit += u16::from(NO_MATCH - mismatch);
        }
        (gain, fit)
    }
}

impl Standings for Guests {
    const NUMBER: u8 = 9;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"RANCHO.LG2";
    const IS_SHOWN: bool = false;
    const HAS_NEIGHBOURS: bool = true;

    /// How many boards there are.
    type Merged = u8;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        let Some(store) = &mut SAVES.open_if_made(lock)? else { return Ok(()) };
        let season = store.world().season;
        let mut latest = Vec::<(Day, u16), MOST_OFFERED>::new();
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next_player(scan)? {
            if entry.season == season && season != 0 && entry.mark != EMPLOYEE_MARK {
                let day = entry.last_call();
                keep_best(&mut latest, (day, scan.number), |other| other.0 >= day);
            }
        }
        let numbers: Vec<u16, MOST_OFFERED> = latest.iter().map(|&(_, number)| number).collect();
        let mut portraits = [None; MOST_OFFERED];
        store.sweep(&numbers, &mut |place, player| {
            portraits[place] = (!player.data.has(Flags::BANNED)).then(|| Portrait::of(player));
        })?;
        portraits.iter().flatten().for_each(|portrait| _ = report.add(portrait));
        Ok(())
    }

    fn merge(boards: &mut u8, _: &Hub, _: &Board, _: Items) {
        *boards = boards.saturating_add(1);
    }

    fn publish(boards: &u8, _: &Hub, _: &Board, kept: Items, tables: &mut Sheet) {
        let mut wishes = Wishes::zeros();
        wishes.places_each = PLACES.div_ceil(boards.saturating_sub(1).clamp(1, MOST_NEIGHBOURS));
        for (host, player) in wishes.hosts.iter_mut().zip(kept.all::<Portrait>()) {
            *host = Host { level: player.level, gender: player.gender, preference: player.preference };
        }
        tables.add(&wishes);
    }

    fn introduce(_: &Hub, neighbour: &Board, kept: Items, tables: &mut Sheet) {
        let Some(wishes) = &tables.items().first::<Wishes>() else { return };
        let mut matches = Matches { hosts: &wishes.hosts, best: [NO_MATCH; _] };
        tables.items().all().for_each(|guest| matches.add(&guest));
        tables.add(&Neighbour { board: *neighbour });
        let mut offered: Vec<Portrait, MOST_OFFERED> = kept.all().take(MOST_OFFERED).collect();
        for _ in 0..wishes.places_each {
            // Of equals the last is taken, so the order is turned round to favour the latest caller.
            let best = offered.iter().enumerate().rev().max_by_key(|(_, guest)| matches.worth(guest));
            let Some((place, _)) = best else { return };
            let mut guest = offered.remove(place);
            guest.sender.passport = guest.sender.passport.issued_by(neighbour.number);
            matches.add(&guest);
            tables.add(&guest);
        }
    }

    /// The door finds the visitors in its store, and so is shown nothing. What is cut short here is done again.
    fn accept(lock: &Lock, filter: &Filter, tables: Items, _: &mut Sheet) -> Result<(), Stop> {
        if !SAVES.exists()? {
            return Ok(());
        }
        SAVES.batch(lock, |store| {
            if store.world().season == 0 {
                return Ok(());
            }
            let desk = &mut FrontDesk::default();
            let admitted = &mut Vec::new();
            admit_all(filter, tables, admitted);
            check_out(store, desk, filter, tables, admitted)?;
            desk.take_down_cards(store)?;
            check_in(store, desk, admitted)?;
            store.save()?;
            desk.post_cards(store)
        })
    }

    fn write_bulletin(_: Items, _: &mut dyn Sink) {}
}

/// The holder of `passport`, if their board is a neighbour and they are not banned.
#[inline(never)]
fn admit(filter: &Filter, tables: Items, passport: Passport, handle: &Handle) -> Option<Admitted> {
    let neighbour = tables.all::<Neighbour>().find(|neighbour| neighbour.board.number == passport.board)?;
    Admitted::check(filter, handle, &neighbour.board)
}

/// The visitors who have been sent, each once. One who is banned has not been admitted.
type Sent = Vec<(Portrait, Option<Admitted>), MOST_SENT>;

#[inline(never)]
fn admit_all(filter: &Filter, tables: Items, sent: &mut Sent) {
    for portrait in tables.all::<Portrait>().take(MOST_SENT) {
        let passport = portrait.sender.passport;
        if sent.iter().all(|(other, _)| other.sender.passport != passport) {
            let _ = sent.push((portrait, admit(filter, tables, passport, &portrait.sender.handle)));
        }
    }
}

/// Whether a visitor is still among those sent, or came for a challenge and has days left to stay.
#[inline(never)]
fn stays(visitor: &PlayerRecord, filter: &Filter, tables: Items, sent: &Sent) -> bool {
    let passport = Passport::in_score(visitor.score);
    if let Some((_, admitted)) = sent.iter().find(|(portrait, _)| portrait.sender.passport == passport) {
        return admitted.is_some();
    }
    let marked = visitor.data.person.handle.bytes();
    let handle = Handle::new(marked.rsplitn(2, |&byte| byte == b'@').last().unwrap_or(marked), 0);
    Day::today() <= { visitor.data.person.day } && admit(filter, tables, passport, &handle).is_some()
}

#[inline(never)]
fn check_out(
    store: &mut PostBatch<Parcels>,
    desk: &mut FrontDesk,
    filter: &Filter,
    tables: Items,
    sent: &Sent,
) -> Result<(), Stop> {
    for lodger in desk.lodgers(store)?.clone() {
        if let Some(visitor) = &store.player_numbered(lodger.number)?
            && !stays(visitor, filter, tables, sent)
        {
            store.commit([Change::delete(visitor.id())])?;
            desk.leave(lodger.number);
        }
    }
    Ok(())
}

#[inline(never)]
fn check_in(store: &mut PostBatch<Parcels>, desk: &mut FrontDesk, sent: &Sent) -> Result<(), Stop> {
    for (portrait, admitted) in sent {
        let Some(admitted) = admitted else { continue };
        let Some(visitor) = &mut desk.record(store, portrait.sender.passport)? else { continue };
        let before = *visitor;
        dress(visitor, portrait, admitted);
        if visitor.as_bytes() != before.as_bytes() {
            store.commit([Change::save(visitor)])?;
        }
        // Even if nothing has changed, a power cut may have kept the record and lost the card.
        desk.enter(visitor);
    }
    Ok(())
}
