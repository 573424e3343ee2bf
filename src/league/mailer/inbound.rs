//! Finding our packets among all that the mailer has received.
//!
//! A file is read only if its name starts or ends as ours do, since a mailer changes one end or the other after a clash.
//! It is deleted only if its header names this league and this board.

use super::{NAME_START, join, name_stem};
use crate::door::disk::Path;
use crate::door::league::{BoardNumber, digest};
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::league::Run;
use crate::league::channel::Age;
use crate::league::config::Config;
use crate::league::membership::Membership;
use crate::league::packet::{HEADER_BYTES, Header, LONGEST_PACKET, MAGIC, Purpose, VERSION};
use crate::sys::{self, FileError, Open, Text};
use crate::{record, report, text};
use embedded_io::Read;
use heapless::Vec;
use zerocopy::IntoBytes;

/// The most packets that are read together.
const BATCH: usize = 128;
/// The most batches in a run.
const MOST_BATCHES: u8 = 32;
const LONGEST_NAME: usize = 24;
const MOST_NOTICES: usize = 32;

record! {
    struct Notice {
        /// A digest of the file's name and length.
        file: u32,
        day: Age,
    }
}

record! {
    /// The latest files that have been reported and left alone, so that each is reported once.
    pub struct Noticed {
        notices: [Notice; MOST_NOTICES],
        next: u8,
    }
}

impl Noticed {
    /// The day on which this file was first seen at this length, unless that is now.
    fn note(&mut self, name: &[u8], length: u32, today: Age) -> Option<Age> {
        let file = digest(&[name, &length.to_le_bytes()]) as u32;
        let earlier = self.notices.iter().find(|notice| notice.file == file).map(|notice| notice.day);
        if earlier.is_none() {
            self.notices[usize::from(self.next) % MOST_NOTICES] = Notice { file, day: today };
            self.next = self.next.wrapping_add(1);
        }
        earlier
    }
}

/// A file in the inbound that says it is a whole packet for this board.
pub struct Arrival {
    name: Vec<u8, LONGEST_NAME>,
    is_for_hub: bool,
    member: BoardNumber,
    number: u32,
}

impl Arrival {
    pub fn path(&self, config: &Config) -> Path {
        join(config.inbound(), &self.name)
    }
}

/// What is to become of a file.
enum Verdict {
    Read,
    /// It is not ours, and nothing need be said.
    Ignore,
    /// It is not ours, for this reason.
    Leave(Text),
    /// It is ours, and may still be coming.
    Wait,
    Refuse(Text),
}

/// Reports a packet of ours that changes nothing. Whoever has it open then deletes it.
pub fn refuse(path: &[u8], cause: Text) {
    report!("{}: {}; it changes nothing, and is deleted", path, cause);
}

fn may_be_packet(name: &[u8]) -> bool {
    let starts_so = name.get(..NAME_START.len()).is_some_and(|start| start.eq_ignore_ascii_case(NAME_START));
    let ends_so =
        matches!(name, [.., b'.', b'J' | b'j', high, low] if matches!(number(&[*high, *low], 16), Some((_, []))));
    starts_so || ends_so
}

/// Whether `name` is that of a packet of this league for this board, as its sender wrote it.
fn has_our_name(name: &[u8], me: &Membership) -> bool {
    let sender = name.get(4..6).and_then(|digits| number(digits, 16)).map_or(0, |(sender, _)| sender as u8);
    let stem = name_stem(me.league_id, sender, me.number().number);
    name.len() == stem.len() + 4 && name[..stem.len()].eq_ignore_ascii_case(&stem) && name[stem.len()] == b'.'
}

fn judge(name: &[u8], header: &Header, length: u32, me: &Membership) -> Verdict {
    if length < HEADER_BYTES {
        let starts_as_ours = header.magic.iter().zip(MAGIC).take(length as usize).all(|(&found, ours)| found == ours);
        return if starts_as_ours && has_our_name(name, me) { Verdict::Wait } else { Verdict::Ignore };
    }
    if header.magic != MAGIC || !header.is(Purpose::ToHub) && !header.is(Purpose::ToMember) {
        Verdict::Ignore
    } else if header.league_id != me.league_id {
        Verdict::Leave(text!("belongs to another league"))
    } else if header.receiver() != me.number() {
        Verdict::Leave(text!("is for another board of this league"))
    } else if length.max(header.length) > LONGEST_PACKET {
        Verdict::Refuse(text!("is longer than any true packet"))
    } else if header.version != VERSION {
        Verdict::Refuse(text!("is damaged, or is of a format that this release does not know"))
    } else if length < header.length {
        Verdict::Wait
    } else {
        Verdict::Read
    }
}

/// A file's header and length. It does not wait for one that the mailer still has.
fn look_at(path: &[u8]) -> Result<(Header, u32), FileError> {
    let mut file = sys::File::open(path, Open::Read)?;
    let mut header = Header::zeros();
    file.read(header.as_mut_bytes())?;
    Ok((header, file.seek_end()?))
}

/// The inbound folder, a batch of packets at a time.
pub struct Inbound {
    /// In the order of their numbers.
    batch: Vec<Arrival, BATCH>,
    /// How many files of earlier batches have been left where they were.
    left_alone: usize,
    batches_left: u8,
}

impl Inbound {
    #[inline(always)]
    pub fn new() -> Self {
        Self { batch: Vec::new(), left_alone: 0, batches_left: MOST_BATCHES }
    }

    /// Finds the next batch, and says whether there is one. The first may be empty.
    #[inline(never)]
    pub fn gather(&mut self, run: &mut Run) -> bool {
        if self.batches_left == 0 {
            return false;
        }
        self.list(run.config);
        self.batches_left = if self.batch.is_full() { self.batches_left - 1 } else { 0 };
        let left_alone = &mut self.left_alone;
        self.batch.retain_mut(|arrival| screen(run, arrival, left_alone));
        // An insertion sort, since the library's own recurses.
        for end in 1..self.batch.len() {
            let number = self.batch[end].number;
            let place = self.batch[..end].partition_point(|earlier| earlier.number <= number);
            (place..end).rev().for_each(|at| self.batch.swap(at, at + 1));
        }
        true
    }

    #[inline(never)]
    fn list(&mut self, config: &Config) {
        let mut to_pass = self.left_alone;
        self.batch.clear();
        sys::list(&join(config.inbound(), b""), &mut |name, _| {
            let Some(name) = Vec::from_slice(name).ok().filter(|name| may_be_packet(name)) else { return };
            if to_pass == 0 {
                let _ = self.batch.push(Arrival { name, is_for_hub: false, member: BoardNumber::zeros(), number: 0 });
            }
            to_pass = to_pass.saturating_sub(1);
        });
    }

    /// The batch's packets from the hub, oldest first.
    pub fn for_member(&self) -> impl Iterator<Item = &Arrival> {
        self.batch.iter().filter(|arrival| !arrival.is_for_hub)
    }

    /// Its packets from `member` to the hub, oldest first.
    pub fn for_hub(&self, member: BoardNumber) -> impl Iterator<Item = &Arrival> {
        self.batch.iter().filter(move |arrival| arrival.is_for_hub && arrival.member == member)
    }

    pub fn discard_those_for_hub(&self, run: &mut Run) {
        for arrival in self.batch.iter().filter(|arrival| arrival.is_for_hub) {
            let path = arrival.path(run.config);
            refuse(&path, text!("is for the hub, which this board is not"));
            run.go_on(crate::door::disk::remove(&path));
        }
    }
}

/// Reads a file's header, and says whether the file is to be read. If not, it has been dealt with.
#[inline(never)]
fn screen(run: &mut Run, arrival: &mut Arrival, left_alone: &mut usize) -> bool {
    let path = arrival.path(run.config);
    let me = &mut run.me;
    let (verdict, length) = match look_at(&path) {
        Ok((header, length)) => {
            arrival.is_for_hub = header.is(Purpose::ToHub);
            arrival.member = header.member;
            arrival.number = header.number;
            (judge(&arrival.name, &header, length, me), length)
        }
        Err(_) => (Verdict::Ignore, 0),
    };
    let mut first_seen = || me.noticed.note(&arrival.name, length, me.age);
    let refusal = match verdict {
        Verdict::Read => return true,
        Verdict::Refuse(cause) => Some(cause),
        Verdict::Ignore => None,
        Verdict::Leave(cause) => {
            if first_seen().is_none() {
                report!("{}: {}; it is left as it is", &path, cause);
            }
            None
        }
        Verdict::Wait => match first_seen() {
            None => {
                report!("{}: is cut short, or is still arriving; it is left for now", &path);
                None
            }
            Some(day) => (me.age.since(day) > 1).then_some(text!("was cut short, and has not grown for two days")),
        },
    };
    let removed: Option<Result<(), Stop>> = refusal.map(|cause| {
        refuse(&path, cause);
        crate::door::disk::remove(&path)
    });
    if removed.and_then(|removed| run.go_on(removed)).is_none() {
        *left_alone += 1;
    }
    false
}
