//! Handing a league on to another board.
//!
//! The new hub gets the boards' keys, standings and queues as they stand, so it goes on where the old one stopped.

use super::{DRAFT, file_for, open_roster, other_board, tell_route};
use crate::door::disk::{self, File};
use crate::door::league::{Item, Items};
use crate::door::report::output::Stdout;
use crate::door::setup::Setting;
use crate::door::stop::Stop;
use crate::league::channel::Age;
use crate::league::hub::queue::{Queue, QueueEnds, Queues};
use crate::league::hub::roster::{Link, Roster};
use crate::league::hub::tables::{KEPT_ROOM, Kept};
use crate::league::keys::Key;
use crate::league::mailer::{HUB_FOLDER, make_folder};
use crate::league::membership::{Membership, Office, Standing};
use crate::league::packet::{Header, PacketReader, PacketWriter, Purpose, Section, Window};
use crate::league::parts::{post_numbers, standings_numbers};
use crate::league::{Run, member};
use crate::sys::Open;
use crate::{done, record, report, say};
use zerocopy::{FromBytes, IntoBytes};

/// A queue goes in pieces of this many bytes, each after its offset. None lies across two of its files.
const PIECE: u32 = 4096;

record! {
    struct Handover {
        /// The seeds stay the same, so no tournament is disturbed.
        secret: Key,
    }
}

impl Item for Handover {
    const TAG: u8 = 1;
}

/// Writes the file with which the board that `switch` names takes over, and makes this board one of its members.
#[inline(never)]
pub fn hand_on(run: &mut Run, switch: &Setting) -> Result<(), Stop> {
    let roster = &mut open_roster(run)?;
    let heir = other_board(run, roster, switch)?;
    if !heir.is_present(run.me.age) {
        report!("{} has not been heard lately, so it cannot be the hub", &heir.board.name);
        return Err(Stop::Setup);
    }
    let me = &mut run.me;
    let term = me.term.wrapping_add(1);
    let name = file_for(b"HUB", heir.board.number);
    let mut file = PacketWriter::new(File::open(DRAFT, Open::Replace)?, &heir.key, &mut [])?;
    file.add_item(Section::Greeting, &Handover { secret: me.office.secret })?;
    write_links(me, roster, &mut file)?;
    file.finish(Header::new(Purpose::Handover, me.league_id, term, me.number(), heir.board.number))?;
    disk::replace(&name, DRAFT)?;
    me.follow(heir.board, term);
    me.hub_address = heir.address;
    me.office = Office::zeros();
    me.save()?;
    done!("{} is handed on to {}, in {}", &me.league.name, &heir.board.name, &name);
    say!(
        &mut Stdout,
        "That holds every board's key, so give it to nobody but its sysop, who runs\nLEAGUE /JOIN={}\n",
        &name
    );
    tell_route(&member::route(run)?, &heir.board)
}

/// Each board has its own count of days, and the file has 0 for today. This keeps a link's silences as long as they were.
fn recount_days(link: &mut Link, old_today: Age, new_today: Age) {
    let recount = |day: Age| new_today.days_before(old_today.since(day));
    link.channel.heard_age = recount(link.channel.heard_age);
    link.streams.iter_mut().for_each(|stream| stream.heard = recount(stream.heard));
}

#[inline(never)]
fn write_links(me: &Membership, roster: &mut Roster, file: &mut PacketWriter) -> Result<(), Stop> {
    let mut buffer = [0; KEPT_ROOM];
    for number in roster.numbers()? {
        let link = &mut roster.link(number)?;
        if link.standing() == Standing::None {
            continue;
        }
        recount_days(link, me.age, Age::zeros());
        file.add_item(Section::Link, link)?;
        write_queues(me, link, file, &mut buffer)?;
        for part in standings_numbers().filter(|&part| link.reports.get(part) != 0) {
            let record = Kept::open(me, part)?.read_record(number, &mut buffer)?;
            file.add(Section::Standings(part), Items::new(record))?;
        }
    }
    Ok(())
}

#[inline(never)]
fn write_queues(me: &Membership, link: &mut Link, file: &mut PacketWriter, buffer: &mut [u8]) -> Result<(), Stop> {
    let number = link.board.number;
    let ends = Queues::open(me)?.ends(number)?;
    file.add(Section::QueueEnds, Items::new(ends.as_bytes()))?;
    for (part, end) in post_numbers().zip(ends.iter().skip(1)) {
        let start = link.stream(part).kept_from() / PIECE * PIECE;
        for at in (start..end.at).step_by(PIECE as usize) {
            let section = &mut buffer[..size_of::<u32>() + PIECE.min(end.at - at) as usize];
            let (offset, piece) = section.split_at_mut(size_of::<u32>());
            offset.copy_from_slice(&at.to_le_bytes());
            Queue::new(number, part).read_piece(at, piece)?;
            file.add(Section::Post(part), Items::new(section))?;
        }
    }
    Ok(())
}

/// Makes this board the hub.
#[inline(never)]
pub fn take_over(run: &mut Run, file: &mut PacketReader) -> Result<(), Stop> {
    let me = &mut run.me;
    let header = file.header;
    let is_ours = me.standing() == Standing::Member && header.league_id == me.league_id && header.member == me.number();
    let handover = if is_ours && file.is_sealed_by(&me.key)? { file.greeting::<Handover>()? } else { None };
    let Some(handover) = handover else {
        report!("{}: hands a league on, but it is damaged, or is not for this board", file.path());
        return Err(Stop::Setup);
    };
    if header.term <= me.term {
        report!("{}: has been used already, or the league has been handed on since", file.path());
        return Err(Stop::Setup);
    }
    me.office.pool.fill()?;
    me.office.secret = handover.secret;
    me.office.merged = me.age.previous();
    me.follow(me.league.board, header.term);
    make_folder(HUB_FOLDER)?;
    read_links(me, file)?;
    me.save()?;
    done!("{} is now the hub of {}", &me.league.board.name, &me.league.name);
    say!(&mut Stdout, "Its mailer needs a link to every board; /STATUS lists them.\n");
    Ok(())
}

#[inline(never)]
fn read_links(me: &Membership, file: &mut PacketReader) -> Result<(), Stop> {
    let roster = &mut Roster::make(me)?;
    let queues = &mut Queues::open(me)?;
    let mut buffer = [0; KEPT_ROOM];
    let mut link = Link::zeros();
    let window = &mut Window::new(&mut buffer);
    while let Some((section, sheet)) = file.next(window)? {
        match section {
            Section::Link => {
                link = sheet.first().unwrap_or_else(Link::zeros);
                recount_days(&mut link, Age::zeros(), me.age);
                link.channel.start_over(me.age);
                roster.save(&link)?;
            }
            Section::Standings(part) => Kept::open(me, part)?.write_record(link.board.number, sheet.bytes())?,
            Section::QueueEnds => {
                if let Ok((ends, _)) = &QueueEnds::read_from_prefix(sheet.bytes()) {
                    queues.save(link.board.number, ends)?;
                }
            }
            Section::Post(part) => {
                if let Some((at, piece)) = sheet.bytes().split_first_chunk() {
                    Queue::new(link.board.number, part).write_piece(u32::from_le_bytes(*at), piece)?;
                }
            }
            Section::Greeting => {}
        }
    }
    queues.commit()?;
    roster.commit()
}
