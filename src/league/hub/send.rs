//! Writing each member its packet.

use super::HubRun;
use super::queue::{Queue, QueueEnds};
use super::roster::{Link, Roll, Stream, board_numbers};
use super::tables::Directory;
use crate::door::date::Day;
use crate::door::disk::File;
use crate::door::league::ledger::{Entry, MOST_ENTRIES, Mark};
use crate::door::league::{Items, League, SEEDS_BEHIND, SHEET_BYTES, Sheet, digest};
use crate::door::stop::Stop;
use crate::league::channel::News;
use crate::league::mailer::{Carrier, Route};
use crate::league::membership::Standing;
use crate::league::packet::{Greeting, Header, PacketWriter, Purpose, Section, StreamHead};
use crate::league::parts::{POSTS, post_numbers, sheet_digest, standings_numbers};
use crate::league::{LeagueGames, Run};
use zerocopy::{FromZeros, IntoBytes};

/// The share of a link's daily bytes, in per cent, up to which the hub sends tables more than once a day.
const TABLES_SHARE: u32 = 45;

/// The way to a member.
pub fn route<'a>(run: &Run<'a>, link: &Link) -> Result<Route<'a>, Stop> {
    let me = &run.me;
    let header = Header::new(Purpose::ToMember, me.league_id, me.term, me.number(), link.board.number);
    Route::new(run.config, header, link.address)
}

/// What is the same for every member.
struct Tables<'a> {
    league: League,
    directory: &'a Directory,
    file: File,
}

/// The games for which `link` has a stream, with the offsets between which lie the entries that it lacks.
fn streams<'a>(link: &'a Link, ends: &'a QueueEnds) -> impl Iterator<Item = (u8, &'a Stream, u32, u32)> {
    let has_stream = |(part, stream): &(u8, &Stream)| link.posts.has(*part) && stream.epoch != 0;
    let all = post_numbers().zip(link.streams.iter().skip(1)).filter(has_stream);
    all.map(|(part, stream)| (part, stream, stream.next.max(stream.floor), ends[usize::from(part) % POSTS].after_last))
}

fn head_of(stream: &Stream) -> StreamHead {
    StreamHead {
        epoch: stream.epoch,
        has: stream.taken,
        answers: stream.applied,
        recall: stream.recall,
        recall_from: stream.parting,
    }
}

fn events_news(link: &Link, ends: &QueueEnds) -> u64 {
    streams(link, ends).fold(0, |news, (_, stream, start, end)| {
        // That entries have been applied needs no answer, unless there are more.
        let is_behind = start < end;
        let answers = if is_behind { stream.applied } else { Mark::zeros() };
        let head = StreamHead { answers, ..head_of(stream) };
        let end = if is_behind { end } else { 0 };
        digest(&[&news.to_le_bytes(), head.as_bytes(), &end.to_le_bytes()])
    })
}

impl HubRun<'_, '_> {
    /// Leaves a packet for each member that has news to be told.
    #[inline(never)]
    pub fn send_all<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
        let roll = &mut Roll::new();
        let hub = &mut HubRun::open(run, roll)?;
        let directory = &mut Directory::new_zeroed();
        let file = hub.open_tables::<G>(directory)?;
        let tables = &mut Tables { league: hub.league(), directory, file };
        for number in board_numbers() {
            if hub.roll.of(number).is_listed {
                let link = &mut hub.roster.link(number)?;
                let sent = hub.send(link, tables);
                hub.run.go_on(sent);
            }
        }
        hub.roster.commit()
    }

    #[inline(never)]
    fn league(&self) -> League {
        let hub = self.for_games();
        let first_seed_day = Day(hub.today.0.saturating_sub(SEEDS_BEHIND));
        let seeds = core::array::from_fn(|days| hub.seed(Day(first_seed_day.0.wrapping_add(days as u16))));
        League { boards: self.roll.present(), first_seed_day, seeds, ..self.run.me.league }
    }

    #[inline(never)]
    fn send(&mut self, link: &mut Link, tables: &mut Tables) -> Result<(), Stop> {
        let is_member = link.standing() == Standing::Member;
        let today = self.run.me.age;
        let number = link.board.number;
        let ends = &self.queues.ends(number)?;
        let events = events_news(link, ends);
        let is_behind = streams(link, ends).any(|(_, _, start, end)| start < end);
        if !link.is_written_to(today, is_behind) && !link.channel.has_new_events(events) {
            return Ok(());
        }
        let mut buffer = [0; 2 * size_of::<League>()];
        let mut league = Sheet::new(&mut buffer);
        league.add(&League { board: link.board, ..tables.league });
        let offered = sheet_digest(0, league.items()) ^ tables.directory.digest(number);
        let held = standings_numbers().fold(link.holds.get(0), |held, part| held ^ link.holds.get(part));
        let standings = if offered == held || !is_member { 0 } else { u64::from(offered) << 32 | u64::from(held) };
        let news = &News { events, standings };
        let owes_packet = link.channel.owes_packet(today, news);
        if !owes_packet && !link.channel.has_new_standings(news) {
            return Ok(());
        }
        let route = &route(self.run, link)?;
        let is_own = route.carrier == Carrier::None;
        let allowance = if is_own { u32::MAX } else { self.run.config.daily_bytes() / 100 * TABLES_SHARE };
        let room = link.channel.room(today, route.is_waiting(&link.channel), allowance);
        let mut buffer = [0; SHEET_BYTES];
        let mut packet = route.begin(&link.key, &mut buffer)?;
        self.write_greeting(link, &mut packet)?;
        let has_tables = is_member && write_tables(link, league.items(), tables, room, &mut packet)?;
        write_events(link, ends, &mut packet)?;
        if !owes_packet && !has_tables {
            route.abandon(packet)?;
        } else if route.post(packet, &mut link.channel, today)? {
            self.run.packets_written += u16::from(!is_own);
        } else {
            return Ok(());
        }
        link.channel.note_told(news);
        self.roster.save(link)
    }

    #[inline(never)]
    fn write_greeting(&self, link: &Link, packet: &mut PacketWriter) -> Result<(), Stop> {
        let greeting = Greeting {
            standing: link.standing() as u8,
            address: self.run.config.address,
            holds: link.reports,
            hub_name: self.run.me.league.board.name,
            ..Greeting::zeros()
        };
        packet.add_item(Section::Greeting, &greeting)
    }
}

/// Adds each sheet that the board lacks, while the packet stays within `room`, and says whether there was one.
#[inline(never)]
fn write_tables(
    link: &Link,
    league: Items,
    tables: &mut Tables,
    room: u32,
    packet: &mut PacketWriter,
) -> Result<bool, Stop> {
    let before = packet.length;
    let mut add = |part: u8, sheet: Items| {
        let fits = packet.length + sheet.bytes().len() as u32 <= room;
        if fits { packet.add(Section::Standings(part), sheet) } else { Ok(()) }
    };
    if sheet_digest(0, league) != link.holds.get(0) {
        add(0, league)?;
    }
    let mut buffer = [0; SHEET_BYTES];
    let chain = &mut tables.directory.chain(link.board.number);
    while let Some(head) = chain.next(&mut tables.file)? {
        if head.digest != link.holds.get(head.part) {
            let sheet = Items::new(chain.read(&mut tables.file, &mut buffer)?);
            // One that the disk has damaged is left out until the next merge.
            if sheet_digest(head.part, sheet) == head.digest {
                add(head.part, sheet)?;
            }
        }
    }
    Ok(packet.length != before)
}

#[inline(never)]
fn write_events(link: &Link, ends: &QueueEnds, packet: &mut PacketWriter) -> Result<(), Stop> {
    let mut buffer = [0; SHEET_BYTES];
    let entry = &mut Entry::zeros();
    for (part, stream, mut at, end) in streams(link, ends) {
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(&head_of(stream));
        let queue = &mut Queue::new(link.board.number, part);
        for _ in 0..MOST_ENTRIES {
            if !queue.next(&mut at, end, entry)? {
                break;
            }
            entry.trim_for_member(stream.epoch);
            if !sheet.add(entry) {
                break;
            }
        }
        packet.add(Section::Post(part), sheet.items())?;
    }
    Ok(())
}
