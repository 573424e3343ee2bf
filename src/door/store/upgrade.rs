//! Bringing a file of an older version up to date.
//!
//! The old file is only read. The new one is made whole under another name, and then two renames exchange them. A power
//! cut before the first leaves the old file, which is upgraded again; one between them leaves no file, and [`finish`]
//! makes the second.

use super::copies::Block;
use super::head::{self, Head};
use super::header::{Header, VERSION, WORLD_LIMIT};
use super::index::IndexEntry;
use super::open::WantedFile;
use super::player::{Player, PlayerPrefix};
use super::record::{OldRecord, Shape};
use super::table::{MOST_ROWS, TableFile};
use super::version_1::{self, OldHead};
use crate::door::disk::{self, File, Path, path};
use crate::door::stop::Stop;
use crate::report;
use crate::sys::{self, Open};
use zerocopy::{FromZeros, IntoBytes};

/// The name of a new file that is whole: the file's own, ending in `$`.
fn whole_name(name: &[u8]) -> Path {
    let mut whole = path(name);
    if let Some(last) = whole.last_mut() {
        *last = b'$';
    }
    whole
}

/// Whether an upgrade has made a new file, and has not put it in place.
pub fn is_waiting(name: &[u8]) -> Result<bool, Stop> {
    disk::exists(&whole_name(name))
}

/// Puts a new file in place, if an upgrade was cut short just before it did so.
#[inline(never)]
pub fn finish(name: &[u8]) {
    let whole = whole_name(name);
    // This is refused if the old file is still there. The new one is then made again when it is needed.
    if sys::rename(&whole, name).is_err() && sys::File::open(name, Open::Read).is_ok() {
        let _ = sys::remove(&whole);
    }
}

/// Replaces an older file with one that is as `wanted`, and keeps the old one under another name.
#[inline(never)]
pub fn rewrite(wanted: &WantedFile) -> Result<(), Stop> {
    let mut old = TableFile::new(File::open(wanted.name, Open::Read)?);
    old.header.read(&mut old.file, &mut [])?;
    let mut folder = path(wanted.name);
    folder.truncate(wanted.name.len() - disk::file_name(wanted.name).len());
    let draft = disk::in_folder(&folder, disk::DRAFT);
    let whole = whole_name(wanted.name);
    let lost = copy_all(&mut old, &draft, wanted).inspect_err(|_| _ = sys::remove(&draft))?;
    drop(old);
    disk::replace(&whole, &draft)?;
    let kept = disk::set_aside(wanted.name)?;
    disk::replace(wanted.name, &whole)?;
    if lost != 0 {
        report!("{}: records that were damaged, and are lost: {}", wanted.name, lost);
    }
    report!("{}: upgraded for this release; the old file is kept as {}, and may be deleted", wanted.name, &kept);
    Ok(())
}

/// Writes the new file, and says how many rows were too damaged to be copied.
#[inline(never)]
fn copy_all(old: &mut TableFile, draft: &[u8], wanted: &WantedFile) -> Result<u16, Stop> {
    let mut new = TableFile::new(File::open(draft, Open::Replace)?);
    new.header = Header::new(wanted.rows, wanted.world);
    TableFile::lay_out(&mut new.file, &mut new.header)?;
    copy_header(old, &mut new, wanted.world)?;
    let mut lost = 0;
    // Any opening of a store may lead here, so these few bytes are part of the deepest stack of every door.
    let mut entries = super::import::PendingEntries::<8>::new();
    for number in 1..old.rows().min(MOST_ROWS) + 1 {
        let mut player = Player::<()>::new_zeroed();
        match read_head(old, number, wanted.rows, &mut player)? {
            Some(record) => copy_row(old, record, &mut player, &mut new, wanted.rows)?,
            None => {
                player.zero();
                new.append_row(&mut player.block())?;
                lost += 1;
            }
        }
        let head = player.head();
        new.header.vacant += u16::from(head.is_vacant());
        entries.add(&mut new, IndexEntry::of(head))?;
    }
    entries.write(&mut new)?;
    new.write_header()?;
    Ok(lost)
}

#[inline(never)]
fn copy_header(old: &mut TableFile, new: &mut TableFile, shape: &Shape) -> Result<(), Stop> {
    let header = old.header;
    let mut buffer = [0; WORLD_LIMIT];
    let (version, world) = if header.version == VERSION {
        new.header.serial = header.serial;
        new.header.keeps_names = header.keeps_names;
        new.header.cursor = header.cursor;
        new.header.letters = header.letters;
        let world = buffer.get_mut(..header.world_size.into()).unwrap_or_default();
        old.header.read(&mut old.file, world)?;
        (header.world_version, &*world)
    } else {
        // A player of version 1 has their number as their serial.
        new.header.serial = MOST_ROWS.into();
        new.header.keeps_names = 1;
        (1, version_1::world(&header))
    };
    // A world that was never saved is zeros in every version.
    if world.iter().all(|&byte| byte == 0) {
        return Ok(());
    }
    let mut source = |at: u16, part: &mut [u8]| {
        part.iter_mut().zip(world.iter().skip(at.into())).for_each(|(to, from)| *to = *from);
    };
    let mut written = None;
    (shape.upgrade)(&mut OldRecord::new(version, world.len() as u16, &mut source), &mut |bytes, _| {
        written = Some(new.header.write(&mut new.file, Some(bytes)));
    });
    written.unwrap_or_else(|| Err(cannot_upgrade(old, version)))
}

/// Where the game's own record lies in the old file.
#[derive(Clone, Copy)]
struct RecordPlace {
    at: u32,
    size: u16,
}

/// Reads all of row `number` but the game's own record into `player`. A row that is no player has only a head.
#[inline(never)]
fn read_head(
    old: &mut TableFile,
    number: u16,
    shape: &Shape,
    player: &mut Player<()>,
) -> Result<Option<RecordPlace>, Stop> {
    let (row_at, head_size) = if old.header.version == VERSION {
        let copies = old.copies(number);
        let size = size_of::<Head>() + usize::from(shape.prefix);
        let health = copies.read(&mut old.file, player.as_mut_bytes().get_mut(..size).unwrap_or_default())?;
        (health.best().map(|which| copies.offset(which)), size)
    } else {
        let row_at = version_1::find_row(&mut old.file, &old.header, number)?;
        let mut head = OldHead::new_zeroed();
        old.file.read_at(row_at.unwrap_or(0), head.as_mut_bytes())?;
        player.name = head.name;
        player.season = head.season;
        player.mark = head.mark;
        player.score = head.score;
        if !head.name.is_empty() {
            player.label.serial = number.into();
            player.label.day = head::today();
            player.relabel();
        }
        (row_at, size_of::<OldHead>())
    };
    let size = old.header.row_size.saturating_sub(head_size as u16);
    Ok(row_at.map(|at| RecordPlace { at: at + head_size as u32, size }))
}

/// Appends a row to the new file, with the head in `player` and its record upgraded.
#[inline(never)]
fn copy_row(
    old: &mut TableFile,
    record: RecordPlace,
    player: &mut Player<()>,
    new: &mut TableFile,
    shape: &Shape,
) -> Result<(), Stop> {
    let version = old.header.record_version;
    let is_player = usize::from(shape.prefix) == size_of::<PlayerPrefix>();
    let (head, prefix) = player.parts();
    let prefix = if is_player { prefix } else { &[] };
    // What a vacant row holds is kept only while it needs no upgrade.
    if head.is_vacant() && version != shape.version {
        return new.append_row(&mut Block::new(head, prefix));
    }
    let mut read = Ok(());
    let mut source = |at: u16, part: &mut [u8]| {
        read = read.and_then(|()| old.file.read_at(record.at + u32::from(at), part));
    };
    let mut written = None;
    (shape.upgrade)(&mut OldRecord::new(version, record.size, &mut source), &mut |bytes, key| {
        // Only a table's rows give their own keys.
        if let Some(key) = key {
            head.label.key = key;
        }
        written = Some(new.append_row(&mut Block { head, body: [prefix, bytes] }));
    });
    read?;
    written.unwrap_or_else(|| Err(cannot_upgrade(old, version)))
}

fn cannot_upgrade(old: &TableFile, version: u16) -> Stop {
    report!(
        "{}: has records of version {}, which this release of the door cannot upgrade. Tell its author; the file is \
         left untouched",
        old.file.path(),
        version
    );
    Stop::Disk
}
