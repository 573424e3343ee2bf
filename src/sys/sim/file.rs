//! Files, by DOS's rules.

use super::drive::Drive;
use super::volume::{Volume, key, split};
use doorjamb::__private::machine::{FileError, Open};
use doorjamb_dosbox::disk;
use std::prelude::rust_2024::*;
use std::time::Duration;

/// The longest path that DOS takes.
pub const PATH_MAX: usize = 79;

fn current() -> Drive {
    super::node::with(|node| node.drive.clone())
}

/// One call to DOS, before which another node may run.
fn on<T>(drive: &Drive, work: impl FnOnce(&mut Volume) -> Result<T, FileError>) -> Result<T, FileError> {
    super::turns::offer(8);
    let mut volume = drive.volume();
    if volume.dead { Err(FileError::Failed) } else { work(&mut volume) }
}

/// A call that takes a name, and costs `accesses` on the modelled disk if it succeeds.
fn on_name<T>(
    verb: &str,
    path: &[u8],
    accesses: u32,
    work: impl FnOnce(&mut Volume) -> Result<T, FileError>,
) -> Result<T, FileError> {
    on(&current(), |volume| {
        let done = work(volume);
        volume.charge_name(verb, path, accesses, done.is_ok());
        done
    })
}

/// An open file. Dropping it commits and closes it.
pub struct File {
    drive: Drive,
    file: usize,
    at: usize,
    writable: bool,
    /// What the disk's clock said when this handle locked the file.
    locked_at: Option<Duration>,
    name: String,
    account: disk::OpenFile,
}

impl File {
    /// Opens a file at its start.
    pub fn open(path: &[u8], how: Open) -> Result<Self, FileError> {
        let drive = current();
        let key = key(path);
        let makes = matches!(how, Open::Replace | Open::New);
        // On DOS the lock's file stays open once it has been locked.
        let is_kept = key == b"DOORJAMB.LCK" && super::node::with(|node| node.has_locked);
        let accesses = if makes { disk::NAMING } else { disk::LOOKUP * u32::from(!is_kept) };
        let (file, account) = on_name(if makes { "make" } else { "open" }, path, accesses, |volume| {
            if let Some(left @ 1..) = volume.refusals.get_mut(&key) {
                *left -= 1;
                return Err(FileError::Refused);
            }
            let found = volume.names.get(&key).copied();
            let folder = split(&key).0;
            let in_use = found.map(|file| &volume.contents[file]).is_some_and(|contents| {
                !volume.without_share && (contents.exclusive || makes && contents.handles != 0)
            });
            let file = match found {
                _ if in_use || volume.folders.contains(&key) => return Err(FileError::Refused),
                Some(_) if how == Open::New => return Err(FileError::Refused),
                _ if makes && (folder.is_empty() || volume.folders.contains(folder)) => {
                    volume.change(None)?;
                    volume.create(key)
                }
                found => found.ok_or(FileError::Missing)?,
            };
            volume.contents[file].handles += 1;
            volume.contents[file].exclusive = makes;
            Ok((file, volume.head.open(volume.contents[file].bytes.len() as u32)))
        })?;
        let name = String::from_utf8_lossy(path).into();
        Ok(Self { drive, file, at: 0, writable: how != Open::Read, locked_at: None, name, account })
    }

    /// Whether a refusal to open `path` may come from another program's use of it, and so may pass.
    pub fn may_be_in_use(path: &[u8], how: Open) -> bool {
        how != Open::New && current().volume().names.contains_key(&key(path))
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        on(&self.drive, |volume| {
            volume.counters.seeks += 1;
            self.at = to as usize;
            Ok(())
        })
    }

    /// Moves to the end, and says where that is.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        let end = self.drive.volume().contents[self.file].bytes.len() as u32;
        self.seek(end).map(|()| end)
    }

    /// The time of its last change, as DOS packs it.
    pub fn stamp(&mut self) -> u32 {
        self.drive.volume().contents[self.file].stamp
    }

    /// Sets that time.
    pub fn set_stamp(&mut self, stamp: u32) -> Result<(), FileError> {
        on(&self.drive, |volume| {
            let accesses = volume.head.leave(disk::DIRECTORY_WRITE);
            volume.charge(accesses, 0, format_args!("date {}", self.name));
            volume.change(None).map(|()| volume.contents[self.file].stamp = stamp)
        })
    }

    /// Locks the file against other nodes until it is closed.
    pub fn try_lock(&mut self) -> Result<(), FileError> {
        super::node::with(|node| {
            node.has_locked = true;
            // If the door now rests to let other nodes in, it is not waiting for the caller.
            node.wire.polled = false;
        });
        on(&self.drive, |volume| match &mut volume.contents[self.file].locked {
            _ if volume.without_share => Err(FileError::Unsupported),
            true => Err(FileError::Refused),
            locked => {
                *locked = true;
                self.locked_at = Some(volume.disk_clock);
                volume.charge(0, 0, format_args!("lock {}", self.name));
                Ok(())
            }
        })
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        on(&self.drive, |volume| {
            let rest = volume.contents[self.file].bytes.get(self.at..).unwrap_or_default();
            let count = rest.len().min(bytes.len());
            let bad_spot = &volume.contents[self.file].bad_spot;
            if self.at.max(bad_spot.start) < (self.at + count).min(bad_spot.end) {
                return Err(FileError::Failed);
            }
            bytes[..count].copy_from_slice(&rest[..count]);
            let accesses = volume.head.read(&self.account, self.at as u32, count as u32);
            volume.charge(accesses, count, format_args!("read {} {count} at {}", self.name, self.at));
            self.at += count;
            volume.counters.read += count;
            Ok(count)
        })
    }
}

impl embedded_io::Write for File {
    /// Writes all of `bytes` or fails.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        assert!(self.writable, "a write to a file that was opened to read");
        super::node::with(|node| node.wire.polled = false);
        on(&self.drive, |volume| {
            let contents = &mut volume.contents[self.file];
            let length = contents.bytes.len();
            let count =
                volume.room.map_or(bytes.len(), |room| (length + room).saturating_sub(self.at).min(bytes.len()));
            if count != 0 {
                contents.write(self.at, &bytes[..count]);
                volume.room = volume.room.map(|room| room - (contents.bytes.len() - length));
                let accesses = volume.head.write(&mut self.account, self.at as u32, count as u32);
                volume.charge(accesses, count, format_args!("write {} {count} at {}", self.name, self.at));
                self.at += count;
                volume.counters.written += count;
                volume.change(Some(self.file))?;
            }
            if count == bytes.len() { Ok(count) } else { Err(FileError::Full) }
        })
    }

    /// Puts all that was written on the disk.
    fn flush(&mut self) -> Result<(), FileError> {
        on(&self.drive, |volume| {
            volume.counters.commits += 1;
            let accesses = volume.head.commit(&mut self.account);
            volume.charge(accesses, 0, format_args!("commit {}", self.name));
            volume.change(None).map(|()| volume.contents[self.file].commit())
        })
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let mut volume = self.drive.volume();
        // LEAGUE's own lock keeps no caller waiting.
        if let Some(locked_at) = self.locked_at.filter(|_| self.name != "LEAGUE.LCK") {
            volume.counters.longest_lock = volume.counters.longest_lock.max(volume.disk_clock - locked_at);
        }
        let accesses = volume.head.commit(&mut self.account);
        volume.charge(accesses, 0, format_args!("close {}", self.name));
        let contents = &mut volume.contents[self.file];
        contents.commit();
        contents.handles -= 1;
        contents.exclusive = false;
        contents.locked &= self.locked_at.is_none();
    }
}

/// Takes a file out of its folder, unless SHARE knows it to be open.
fn unlink(volume: &mut Volume, path: &[u8]) -> Result<usize, FileError> {
    let file = *volume.names.get(&key(path)).ok_or(FileError::Missing)?;
    if !volume.without_share && volume.contents[file].handles != 0 {
        return Err(FileError::Refused);
    }
    volume.change(None)?;
    volume.names.remove(&key(path));
    Ok(file)
}

/// Deletes a file.
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    on_name("delete", path, disk::DELETION, |volume| unlink(volume, path).map(|file| volume.truncate(file)))
}

/// Renames a file. It is `Refused` if the new name is taken.
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    on_name("rename", from, disk::NAMING, |volume| {
        if volume.names.contains_key(&key(to)) || volume.folders.contains(&key(to)) {
            return Err(FileError::Refused);
        }
        let file = unlink(volume, from)?;
        volume.names.insert(key(to), file);
        Ok(())
    })
}

/// Makes a folder in one that is there. It is `Refused` if the name is taken.
pub fn make_folder(path: &[u8]) -> Result<(), FileError> {
    let key = key(path);
    on_name("make folder", path, disk::DELETION, |volume| {
        let parent = split(&key).0;
        if key.is_empty() || volume.names.contains_key(&key) || volume.folders.contains(&key) {
            return Err(FileError::Refused);
        }
        if !parent.is_empty() && !volume.folders.contains(parent) {
            return Err(FileError::Missing);
        }
        volume.change(None)?;
        volume.folders.insert(key.clone());
        Ok(())
    })
}

/// Calls `each` with the name of every file in `folder`, and the minute of its last change.
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    let found = on_name("list", folder, disk::LOOKUP, |volume| {
        let here = volume.names.iter().filter(|(name, _)| split(name).0 == key(folder));
        Ok(here.map(|(name, &file)| (split(name).1.to_vec(), volume.contents[file].minute)).collect::<Vec<_>>())
    });
    found.iter().flatten().for_each(|(name, minute)| each(name, *minute));
}
