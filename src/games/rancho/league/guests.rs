//! Who visits whom. Each board offers its latest callers, and the hub sends it those of its neighbours' who best match them.

use super::DOOR;
use super::lodging::{FrontDesk, Lodgers, MOST_VISITORS, dress, list_lodgers, post_cards};
use super::parcels::Portrait;
use super::passport::{Admitted, Passport};
use crate::games::rancho::rules::character::{Flags, Gender, Handle, Preference, prefers};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::records::{EMPLOYEE_MARK, PlayerRecord, SAVES, Store};
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::league::{Board, DoorFiles, Filter, Hub, Item, Items, League, Sheet, Standings};
use doorjamb::prelude::{Change, Day, Lock, PlayerId, Scan, Sink, Stop, keep_best, record};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The most players that a board offers.
const MOST_OFFERED: usize = 16;
/// A board's neighbours share this many places, and each one's share is rounded up.
const PLACES: u8 = 12;
const MOST_NEIGHBOURS: u8 = 8;
/// The most visitors that the hub can have sent. The other rooms are for those who come to be challenged back.
const MOST_SENT: usize = 16;
/// Visitors who are saved in one transaction.
const SAVED_AT_ONCE: usize = 6;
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
    const HAS_NEIGHBOURS: bool = true;

    /// How many boards there are.
    type Merged = u8;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        if !SAVES.exists()? {
            return Ok(());
        }
        let store = &mut SAVES.open(lock)?;
        let season = store.world().season;
        let mut latest = Vec::<(Day, u16), MOST_OFFERED>::new();
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next_player(scan)? {
            if entry.season == season && season != 0 && entry.mark != EMPLOYEE_MARK {
                let day = entry.last_call();
                keep_best(&mut latest, (day, scan.number), |other| other.0 >= day);
            }
        }
        for &(_, number) in &latest {
            if let Some(player) = store.player_numbered(number)?.filter(|player| !player.data.has(Flags::BANNED)) {
                report.add(&Portrait::of(&player));
            }
        }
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
        let store = &mut SAVES.open(lock)?;
        if store.world().season == 0 {
            return Ok(());
        }
        check_out(store, filter, tables)?;
        check_in(store, filter, tables)
    }

    fn write_bulletin(_: Items, _: &mut dyn Sink) {}
}

/// The holder of `passport`, if their board is a neighbour and they are not banned.
#[inline(never)]
fn admit(filter: &Filter, tables: Items, passport: Passport, handle: &Handle) -> Option<Admitted> {
    let neighbour = tables.all::<Neighbour>().find(|neighbour| neighbour.board.number == passport.board)?;
    Admitted::check(filter, handle, &neighbour.board)
}

/// Whether a visitor is still among those sent, or came for a challenge and has days left to stay.
#[inline(never)]
fn stays(visitor: &PlayerRecord, filter: &Filter, tables: Items) -> bool {
    let passport = Passport::in_score(visitor.score);
    if let Some(portrait) = tables.all::<Portrait>().find(|portrait| portrait.sender.passport == passport) {
        return admit(filter, tables, passport, &portrait.sender.handle).is_some();
    }
    let marked = visitor.data.person.handle.bytes();
    let handle = Handle::new(marked.rsplitn(2, |&byte| byte == b'@').last().unwrap_or(marked), 0);
    Day::today() <= { visitor.data.person.day } && admit(filter, tables, passport, &handle).is_some()
}

#[inline(never)]
fn check_out(store: &mut Store, filter: &Filter, tables: Items) -> Result<(), Stop> {
    let mut lodgers = Lodgers::new();
    let mut leaving = Vec::<PlayerId, MOST_VISITORS>::new();
    list_lodgers(store, &mut lodgers)?;
    for lodger in &lodgers {
        if let Some(visitor) = &store.player_numbered(lodger.number)?
            && !stays(visitor, filter, tables)
        {
            Roster::beside(store)?.post(lodger.number, &RosterCard::new_zeroed())?;
            let _ = leaving.push(visitor.id());
        }
    }
    if leaving.is_empty() { Ok(()) } else { store.commit(leaving.iter().copied().map(Change::delete)) }
}

#[inline(never)]
fn check_in(store: &mut Store, filter: &Filter, tables: Items) -> Result<(), Stop> {
    let desk = &mut FrontDesk::open(store)?;
    let mut seen = Vec::<Passport, MOST_SENT>::new();
    let changed = &mut Vec::<PlayerRecord, SAVED_AT_ONCE>::new();
    for portrait in tables.all::<Portrait>().take(MOST_SENT) {
        let passport = portrait.sender.passport;
        if seen.contains(&passport) {
            continue;
        }
        let _ = seen.push(passport);
        let Some(admitted) = &admit(filter, tables, passport, &portrait.sender.handle) else { continue };
        let Some(visitor) = &mut desk.record(store, passport)? else { continue };
        let before = *visitor;
        dress(visitor, &portrait, admitted);
        if visitor.as_bytes() == before.as_bytes() {
            // A power cut may have kept the record and lost the card.
            post_cards(store, &[before])?;
            continue;
        }
        let _ = changed.push(*visitor);
        if changed.is_full() {
            save(store, changed)?;
        }
    }
    save(store, changed)
}

#[inline(never)]
fn save(store: &mut Store, visitors: &mut Vec<PlayerRecord, SAVED_AT_ONCE>) -> Result<(), Stop> {
    if !visitors.is_empty() {
        store.commit(visitors.iter_mut().map(Change::save))?;
        post_cards(store, visitors)?;
    }
    visitors.clear();
    Ok(())
}
