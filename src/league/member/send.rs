//! Writing a packet for the hub.

use super::{after_gathering, fresh_epoch};
use crate::door::date::Day;
use crate::door::league::inbox;
use crate::door::league::ledger::{Entry, EntryKind, MOST_ENTRIES, Mark, Position};
use crate::door::league::{Items, League, Outgoing, Post, PostBatch, SHEET_BYTES, Sheet, Standings, digest};
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Records, Scan};
use crate::league::channel::News;
use crate::league::mailer::{Carrier, Route};
use crate::league::membership::Standing;
use crate::league::packet::{Greeting, Header, PacketWriter, Purpose, Section, StreamHead};
use crate::league::parts::{POSTS, PostJob, StandingsJob, sheet_digest, with_post, with_standings};
use crate::league::{LeagueGames, Run};
use heapless::Vec;
use zerocopy::IntoBytes;

/// The share of a link's daily bytes, in per cent, up to which a member sends its standings more than once a day.
const STANDINGS_SHARE: u32 = 25;
/// Once in this many days, events that have waited as long are sent again, in case the hub's disk has lost them.
const REPEAT_DAYS: u16 = 7;
/// About so many events fill a section.
const READ_AHEAD: usize = 48;

/// The way to the hub.
pub fn route<'a>(run: &Run<'a>) -> Result<Route<'a>, Stop> {
    let me = &run.me;
    let header = Header::new(Purpose::ToHub, me.league_id, me.term, me.hub.number, me.number());
    let address = if run.config.hub_address.is_known() { run.config.hub_address } else { me.hub_address };
    Route::new(run.config, header, address)
}

/// Leaves a packet for the hub, if there is anything to tell it.
#[inline(never)]
pub fn send<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    let route = &route(run)?;
    let today = run.me.age;
    let is_own = route.carrier == Carrier::None;
    let allowance = if is_own { u32::MAX } else { run.config.daily_bytes() / 100 * STANDINGS_SHARE };
    let room = run.me.channel.room(today, route.is_waiting(&run.me.channel), allowance);
    let mut buffer = [0; SHEET_BYTES];
    let mut packet = route.begin(&run.me.key, &mut buffer)?;
    let news = &mut News::zeros();
    write_greeting(run, &mut packet, news)?;
    write_events::<G>(run, &mut packet, news)?;
    let without_reports = packet.length;
    if run.me.standing() == Standing::Member {
        write_reports::<G>(run, &mut packet, room, news)?;
    }
    let channel = &mut run.me.channel;
    let has_new_reports = channel.has_new_standings(news) && packet.length != without_reports;
    if !channel.owes_packet(today, news) && !has_new_reports {
        return route.abandon(packet);
    }
    if route.post(packet, channel, today)? {
        channel.note_told(news);
        run.packets_written += u16::from(!is_own);
    }
    Ok(())
}

#[inline(never)]
fn write_greeting(run: &Run, packet: &mut PacketWriter, news: &mut News) -> Result<(), Stop> {
    let mut greeting = Greeting {
        standing: run.me.standing() as u8,
        address: run.config.address,
        standings: run.doors.standings_set(),
        posts: run.doors.post_set(),
        ..Greeting::zeros()
    };
    // That tables have arrived is not worth a packet of its own.
    news.events = digest(&[greeting.as_bytes()]);
    greeting.holds = run.me.held;
    packet.add_item(Section::Greeting, &greeting)
}

struct Report<'a, 'b> {
    lock: &'a Lock,
    league: &'a League,
    sheet: &'a mut Sheet<'b>,
}

impl StandingsJob for Report<'_, '_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<S: Standings>(self) -> Result<(), Stop> {
        S::report(self.lock, self.league, self.sheet)
    }
}

/// Adds each report that the hub lacks, while the packet stays within `room`.
#[inline(never)]
fn write_reports<G: LeagueGames>(
    run: &mut Run,
    packet: &mut PacketWriter,
    room: u32,
    news: &mut News,
) -> Result<(), Stop> {
    let mut buffer = [0; SHEET_BYTES];
    for part in run.doors.standings() {
        if packet.length >= room {
            break;
        }
        let sheet = &mut Sheet::new(&mut buffer);
        let league = &run.me.league;
        let written = run.doors.visit(part.folder, |lock| {
            with_standings::<G, _>(part.number, Report { lock, league, sheet }).unwrap_or(Ok(()))
        });
        let report = sheet.items();
        let report_digest = sheet_digest(part.number, report);
        if run.go_on(written).is_none() || report_digest == run.me.hub_holds.get(part.number) {
            continue;
        }
        if packet.length + report.bytes().len() as u32 <= room {
            news.standings = digest(&[&news.standings.to_le_bytes(), &report_digest.to_le_bytes()]);
            packet.add(Section::Standings(part.number), report)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn write_events<G: LeagueGames>(run: &mut Run, packet: &mut PacketWriter, news: &mut News) -> Result<(), Stop> {
    let mut buffer = [0; SHEET_BYTES];
    for part in run.doors.posts() {
        let sheet = &mut Sheet::new(&mut buffer);
        let taken = run.me.taken[usize::from(part.number) % POSTS];
        let recall = run.me.recalls[usize::from(part.number) % POSTS];
        // From a board that is no longer a member, a repeat would come home while the event was still on its way.
        let may_repeat = run.me.standing() == Standing::Member
            && run.me.age.remainder(REPEAT_DAYS) == 0
            && !run.me.channel.has_sent_on(run.me.age);
        let written = run.doors.visit(part.folder, |lock| {
            with_post::<G, _>(part.number, ListOutbox { lock, taken, recall, may_repeat, sheet }).unwrap_or(Ok(()))
        });
        if run.go_on(written).is_some() {
            news.events = digest(&[&news.events.to_le_bytes(), &stream_news(sheet.items()).to_le_bytes()]);
            packet.add(Section::Post(part.number), sheet.items())?;
        }
    }
    Ok(())
}

/// A digest of a game's section. With no entries, it does not matter which of the hub's marks the section answers.
fn stream_news(sheet: Items) -> u64 {
    let mut entries = sheet;
    match entries.next_packed().and_then(|item| item.unpack::<StreamHead>()) {
        Some(head) if entries.is_empty() => digest(&[StreamHead { answers: Mark::zeros(), ..head }.as_bytes()]),
        _ => digest(&[sheet.bytes()]),
    }
}

struct ListOutbox<'a, 'b> {
    lock: &'a Lock,
    /// The last event that the hub has said it has.
    taken: Mark,
    recall: u32,
    may_repeat: bool,
    sheet: &'a mut Sheet<'b>,
}

impl PostJob for ListOutbox<'_, '_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<P: Post>(mut self) -> Result<(), Stop> {
        after_gathering::<P, _>(self.lock, |store| self.list::<P>(store))
    }
}

impl ListOutbox<'_, '_> {
    #[inline(never)]
    fn list<P: Post>(&mut self, store: &mut PostBatch<P>) -> Result<(), Stop> {
        let position = inbox::position::<P>(store, fresh_epoch())?;
        self.sheet.add(&StreamHead {
            epoch: position.epoch,
            has: position.applied,
            answers: self.taken,
            recall: self.recall,
            recall_from: 0,
        });
        let is_repeat = self.may_repeat && has_old_event::<P>(store)?;
        let after = if !is_repeat && has_sent::<P>(store, &position, self.taken)? { self.taken.at } else { 0 };
        let mut keys = Vec::<u32, MOST_ENTRIES>::new();
        let scan = &mut Scan::default();
        while let Some(key) = store.next_key::<Outgoing<P>>(scan)? {
            if key > after {
                keep_best(&mut keys, key, |&other| other < key);
            }
        }
        store.read_ahead::<Outgoing<P>>(keys.get(..READ_AHEAD).unwrap_or(&keys))?;
        for key in keys {
            if store.row::<Outgoing<P>>(key)?.is_some_and(|event| !self.sheet.add(&entry_of(&event))) {
                break;
            }
        }
        Ok(())
    }
}

fn entry_of<P>(event: &Outgoing<P>) -> Entry {
    let mut entry = Entry::zeros();
    entry.set_kind(EntryKind::Event);
    entry.mark = event.mark();
    entry.key = event.key;
    entry.id = event.id;
    entry.address = event.address;
    entry.contents = event.contents;
    entry.fold_for_hub();
    entry
}

/// Whether `mark` is that of an event of this store's. After a restore it may not be, and its key may have been used again.
#[inline(never)]
fn has_sent<P: Post>(store: &mut PostBatch<P>, position: &Position, mark: Mark) -> Result<bool, Stop> {
    if mark == position.settled {
        return Ok(true);
    }
    Ok(store.row::<Outgoing<P>>(mark.at)?.is_some_and(|event| event.mark() == mark))
}

#[inline(never)]
fn has_old_event<P: Post>(store: &mut PostBatch<P>) -> Result<bool, Stop> {
    let today = Day::today();
    let scan = &mut Scan::default();
    while let Some(event) = &store.next_row::<Outgoing<P>>(scan)? {
        if today.0.abs_diff(event.posted().0) >= REPEAT_DAYS {
            return Ok(true);
        }
    }
    Ok(false)
}
