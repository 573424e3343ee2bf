//! All of a game's files in one, such as COVER11.001, and putting them back.
//!
//! Several files cannot be replaced at once, so the name of the backup is first written to a file such as
//! COVER11.RST, and any run of the door that finds one does the work again.

use super::backup_file::{MARK, Presence, add_piece, beside, unpack};
use super::live_backup::{self, Attempt, SMALL_GAME};
use crate::door::disk::{self, File, Path, path};
use crate::door::stop::Stop;
use crate::door::store::{Lock, finish_upgrade};
use crate::sys::{self, Open, PATH_MAX, very_cold};
use crate::{done, report, say};

/// How often a backup is tried while other nodes play, before they are made to wait for it.
const LIVE_ATTEMPTS: u8 = 3;

/// The first free name for a backup.
#[inline(never)]
fn free_name(files: &[&[u8]]) -> Result<Path, Stop> {
    for number in 1..1000 {
        let mut name = beside(files, b"");
        say!(&mut name, "{03}", number);
        if File::find(&name, Open::Read)?.is_none() {
            return Ok(name);
        }
    }
    report!("{}: backups 001 to 999 are all there; delete some", &beside(files, b"*"));
    Err(Stop::Disk)
}

/// Saves those of `files` that are there under the first free number, and gives that name. It keeps the lock throughout.
pub fn back_up(_: &Lock, files: &[&[u8]]) -> Result<Path, Stop> {
    files.iter().for_each(|file| finish_upgrade(file));
    let name = free_name(files)?;
    disk::make(&name, |out| pack(files, out)).map(|()| name)
}

fn pack(files: &[&[u8]], out: &mut File) -> Result<(), Stop> {
    out.write(&MARK)?;
    for name in files {
        if let Some(mut file) = File::find(name, Open::Read)? {
            let length = file.length()?;
            add_piece(out, &mut file, 0..length)?;
        }
    }
    out.write(&MARK)
}

/// Like [`back_up`], but while it copies a large game it lets other nodes in.
#[inline(never)]
pub fn back_up_in_turns(lock: &Lock, node: u16, files: &[&[u8]]) -> Result<Path, Stop> {
    let mut bytes = 0u32;
    for name in files {
        finish_upgrade(name);
        bytes = bytes.saturating_add(File::find(name, Open::Read)?.map_or(Ok(0), |mut file| file.length())?);
    }
    let mut draft = Path::new();
    say!(&mut draft, "NOD{05}.BAK", node);
    // If the draft cannot be deleted, another backup is writing it, and must not be waited for under the lock.
    let is_draft_free = || sys::remove(&draft) != Err(sys::FileError::Refused);
    if bytes > SMALL_GAME && is_draft_free() {
        for _ in 0..LIVE_ATTEMPTS {
            let finished = try_live(lock, files, &draft).inspect_err(|_| _ = sys::remove(&draft))?;
            if let Some(name) = finished {
                return Ok(name);
            }
        }
        disk::remove(&draft)?;
    }
    back_up(lock, files)
}

/// Makes one attempt, and gives the backup's name if it succeeds.
fn try_live(lock: &Lock, files: &[&[u8]], draft: &[u8]) -> Result<Option<Path>, Stop> {
    let mut out = File::open(draft, Open::Replace)?;
    if live_backup::attempt(lock, files, &mut out)? == Attempt::Overtaken {
        return Ok(None);
    }
    drop(out);
    let name = free_name(files)?;
    disk::replace(&name, draft).map(|()| Some(name))
}

/// Puts the backup `name` in the place of the game, of which it makes a backup first.
#[inline(never)]
pub fn restore(lock: &Lock, files: &[&[u8]], name: &[u8]) -> Result<(), Stop> {
    check(name, files)?;
    let former = back_up(lock, files)?;
    switch_to(lock, files, name)?;
    done!("{} is restored; the game that it replaces is saved in {}", name, &former);
    Ok(())
}

/// Reports a backup that is not whole.
fn check(name: &[u8], files: &[&[u8]]) -> Result<(), Stop> {
    let backup = &mut File::open(name, Open::Read)?;
    files.iter().try_for_each(|file| unpack(backup, files, file, None).map(drop))
}

/// Makes `files` what they are in the backup `name`, or with no name deletes them.
pub fn switch_to(lock: &Lock, files: &[&[u8]], name: &[u8]) -> Result<(), Stop> {
    disk::make(&beside(files, b"RST"), |marker| marker.write(name))?;
    finish(lock, files)
}

/// Does what the `RST` file says, if there is one, and then deletes it.
#[inline(never)]
fn finish(_: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    very_cold(|| replace_files(files))
}

fn replace_files(files: &[&[u8]]) -> Result<(), Stop> {
    let marker = beside(files, b"RST");
    let mut name = [0; PATH_MAX];
    let Some(length) = File::find(&marker, Open::Read)?.map(|mut marker| marker.read(&mut name)).transpose()? else {
        return Ok(());
    };
    let name = path(name.get(..length).unwrap_or_default());
    let mut backup = if name.is_empty() { None } else { Some(File::open(&name, Open::Read)?) };
    for file in files {
        if let Some(backup) = &mut backup
            && unpack(backup, files, file, None)? == Presence::Present
        {
            disk::make(file, |out| unpack(backup, files, file, Some(out)).map(drop))?;
        } else {
            disk::remove(file)?;
        }
    }
    disk::remove(&marker)
}

/// Finishes a reset or a restore that was cut short, if there is one.
#[inline(never)]
pub fn resume(node: u16, files: &[&[u8]]) -> Result<(), Stop> {
    let marker = beside(files, b"RST");
    if File::find(&marker, Open::Read)?.is_none() {
        return Ok(());
    }
    finish(&Lock::take(node)?, files).inspect_err(|_| {
        report!("{}: a restore cannot be finished; put that right, or delete this file and restore again", &marker)
    })
}
