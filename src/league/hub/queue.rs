//! The entries for one game on one board, in the order in which it is to apply them.
//!
//! A queue only grows. It is cut into files of 64 KB, and those that the board has long since applied are deleted. The
//! rest stay, for a board that is restored from a backup. Each run starts on a new sector, so a power cut spoils nothing
//! older, and the new entries count once the queue's end has been saved.

use crate::door::disk::{self, File, Path};
use crate::door::league::ledger::{Entry, Mark};
use crate::door::league::sheet::{HEAD_BYTES, item_lengths, most_bytes};
use crate::door::league::slots::{SECTOR, Slots, open_or_make};
use crate::door::league::{BoardNumber, Items, Sheet, digest};
use crate::door::stop::Stop;
use crate::league::channel::DailyBytes;
use crate::league::mailer::make_folder;
use crate::league::membership::Membership;
use crate::league::parts::POSTS;
use crate::sys::Open;
use crate::{record, say};
use zerocopy::IntoBytes;

const ENDS_FILE: &[u8] = b"HUB\\QUEUES.DAT";
const ENDS_ROOM: usize = 500;
const SEGMENT: u32 = 64 * 1024;
/// How many files are kept that the board has applied all of.
const KEPT_SEGMENTS: u32 = 4;
pub const LONGEST_ENTRY: usize = most_bytes::<Entry>();

record! {
    pub struct QueueEnd {
        /// Where the next run writes.
        pub at: u32,
        /// Where the last entry ends.
        pub after_last: u32,
        /// Its check.
        check: u32,
        /// How much has been added that was sent to neighbours, and to all.
        pub from_neighbours: DailyBytes,
        pub from_all: DailyBytes,
    }
}

/// The end of each of a board's queues.
pub type QueueEnds = [QueueEnd; POSTS];

const _: () = assert!(size_of::<QueueEnds>() <= ENDS_ROOM);

pub struct Queues(Slots);

impl Queues {
    pub fn open(me: &Membership) -> Result<Self, Stop> {
        Slots::open(ENDS_FILE, ENDS_ROOM, me.salt()).map(Self)
    }

    pub fn ends(&mut self, board: BoardNumber) -> Result<QueueEnds, Stop> {
        let mut ends = [QueueEnd::zeros(); _];
        self.0.load(board.number, &mut ends).map(|()| ends)
    }

    pub fn save(&mut self, board: BoardNumber, ends: &QueueEnds) -> Result<(), Stop> {
        self.0.save(board.number, ends)
    }

    pub fn commit(&mut self) -> Result<(), Stop> {
        self.0.commit()
    }
}

/// The offset before which a queue need not be kept, once all before `settled` has been applied.
pub fn floor_for(settled: u32) -> u32 {
    (settled / SEGMENT).saturating_sub(KEPT_SEGMENTS) * SEGMENT
}

pub struct Queue {
    board: BoardNumber,
    part: u8,
    /// The file that is open, and its number.
    segment: Option<(u32, File)>,
}

impl Queue {
    pub fn new(board: BoardNumber, part: u8) -> Self {
        Self { board, part, segment: None }
    }

    fn folder(&self) -> Path {
        let mut name = Path::new();
        say!(&mut name, "HUB\\{03}", self.board.number);
        name
    }

    fn segment_path(&self, number: u32) -> Path {
        let mut name = self.folder();
        say!(&mut name, "\\{}-{05}.DAT", self.part, number);
        name
    }

    /// Fills `piece` with the bytes from the offset `at`, for a handover. It must not reach into the next file.
    pub fn read_piece(&self, at: u32, piece: &mut [u8]) -> Result<(), Stop> {
        piece.fill(0);
        File::find(&self.segment_path(at / SEGMENT), Open::Read)?
            .map_or(Ok(()), |mut file| file.read_at(at % SEGMENT, piece))
    }

    /// Puts such a piece in its place on the new hub, so that the board's marks hold there too.
    pub fn write_piece(mut self, at: u32, piece: &[u8]) -> Result<(), Stop> {
        let file = self.file_at(at)?;
        file.write_at(at % SEGMENT, piece)?;
        file.commit()
    }

    /// Deletes the files that lie wholly between two floors.
    pub fn trim(&self, old_floor: u32, new_floor: u32) -> Result<(), Stop> {
        (old_floor / SEGMENT..new_floor / SEGMENT).try_for_each(|number| disk::remove(&self.segment_path(number)))
    }

    /// Reads the entry that starts at the offset `at`, if one does, and gives it with the offset of its end.
    #[inline(never)]
    fn read_at(&mut self, at: u32, entry: &mut Entry) -> Result<Option<u32>, Stop> {
        let number = at / SEGMENT;
        if self.segment.as_ref().is_none_or(|(open, _)| *open != number) {
            self.segment = File::find(&self.segment_path(number), Open::Read)?.map(|file| (number, file));
        }
        let Some((_, file)) = &mut self.segment else { return Ok(None) };
        let mut buffer = [0; LONGEST_ENTRY];
        file.read_at(at % SEGMENT, &mut buffer[..HEAD_BYTES])?;
        let length = item_lengths(&buffer).map_or(0, |(head, rest)| head + rest);
        let Some(body) = buffer.get_mut(HEAD_BYTES..length) else { return Ok(None) };
        file.read_at(at % SEGMENT + HEAD_BYTES as u32, body)?;
        let found = Items::new(&buffer[..length]).first::<Entry>().filter(|found| found.mark.at == at);
        Ok(found.map(|found| {
            *entry = found;
            at + length as u32
        }))
    }

    /// Reads the first entry from the offset `at` on, moves `at` past it, and says whether there was one before `end`.
    #[inline(never)]
    pub fn next(&mut self, at: &mut u32, end: u32, entry: &mut Entry) -> Result<bool, Stop> {
        while *at < end {
            if let Some(after) = self.read_at(*at, entry)? {
                *at = after;
                return Ok(true);
            }
            let step = if self.segment.is_some() { SECTOR } else { SEGMENT };
            *at = (*at + 1).next_multiple_of(step);
        }
        Ok(false)
    }

    /// The offset after the entry that has `mark`, if that is in the queue before `end`.
    #[inline(never)]
    pub fn after(&mut self, mark: Mark, end: u32) -> Result<Option<u32>, Stop> {
        let entry = &mut Entry::zeros();
        Ok(if mark.at < end { self.read_at(mark.at, entry)?.filter(|_| entry.mark == mark) } else { None })
    }

    /// Gives `entry` its mark and adds it. The queue must not have been read, and must be [closed](Self::close).
    #[inline(never)]
    pub fn append(&mut self, end: &mut QueueEnd, entry: &mut Entry) -> Result<(), Stop> {
        if end.at % SEGMENT + LONGEST_ENTRY as u32 > SEGMENT {
            self.pad(end, SEGMENT)?;
            self.close(end)?;
        }
        // The check covers all earlier entries, so a hub that has been restored cannot mistake a mark from before.
        end.check = (digest(&[&end.check.to_le_bytes(), entry.fingerprint().as_bytes()]) as u32).max(1);
        entry.mark = Mark { at: end.at, check: end.check };
        let mut buffer = [0; LONGEST_ENTRY];
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(entry);
        self.file_at(end.at)?.write_at(end.at % SEGMENT, sheet.items().bytes())?;
        end.at += sheet.items().bytes().len() as u32;
        end.after_last = end.at;
        Ok(())
    }

    fn file_at(&mut self, at: u32) -> Result<&mut File, Stop> {
        let number = at / SEGMENT;
        if self.segment.is_none() {
            make_folder(&self.folder())?;
            self.segment = Some((number, open_or_make(&self.segment_path(number))?));
        }
        self.segment.as_mut().map(|(_, file)| file).ok_or(Stop::Disk)
    }

    /// Writes zeros up to a multiple of `unit`, over whatever a run that was cut short has left there.
    fn pad(&mut self, end: &mut QueueEnd, unit: u32) -> Result<(), Stop> {
        let count = end.at.next_multiple_of(unit) - end.at;
        if count != 0 {
            self.file_at(end.at)?.zero(end.at % SEGMENT, count)?;
            end.at += count;
        }
        Ok(())
    }

    /// Commits what has been added.
    pub fn close(&mut self, end: &mut QueueEnd) -> Result<(), Stop> {
        self.pad(end, SECTOR)?;
        self.segment.take().map_or(Ok(()), |(_, mut file)| file.commit())
    }
}
