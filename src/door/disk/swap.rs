//! Putting one whole file in the place of another.

use super::{File, Path, REFUSAL_WAIT, Writer, failed, retry, with_extension};
use crate::door::stop::Stop;
use crate::sys::{self, FileError, Open};

/// Where a file is made before it is put in place. The lock must be held.
pub const DRAFT: &[u8] = b"DOORJAMB.NEW";

/// Whether a file is there.
#[inline(never)]
pub fn exists(name: &[u8]) -> Result<bool, Stop> {
    File::find(name, Open::Read).map(|file| file.is_some())
}

/// Renames a file to the first free name with the extension `B01` to `B99`, and gives that name.
#[inline(never)]
pub fn set_aside(name: &[u8]) -> Result<Path, Stop> {
    let kept = free_name_for_copy(name)?;
    replace(&kept, name).map(|()| kept)
}

/// `name` with the first extension from `B01` to `B99` that no file has.
pub(super) fn free_name_for_copy(name: &[u8]) -> Result<Path, Stop> {
    for number in 1..100 {
        let mut copy = with_extension(name, b"B");
        crate::say!(&mut copy, "{02}", number);
        if !exists(&copy)? {
            return Ok(copy);
        }
    }
    crate::report!("{}: a copy of it must be kept, and B01 to B99 are all there; delete some", name);
    Err(Stop::Disk)
}

/// Deletes a file if it is there.
#[inline(never)]
pub fn remove(name: &[u8]) -> Result<(), Stop> {
    match retry(REFUSAL_WAIT, || sys::remove(name)) {
        Ok(()) | Err(FileError::Missing) => Ok(()),
        Err(error) => Err(failed(name, error)),
    }
}

/// Puts the finished file `draft` in the place of `name`. DOS's rename replaces nothing, so for a moment there is
/// no such file; there is never half of one.
#[inline(never)]
pub fn replace(name: &[u8], draft: &[u8]) -> Result<(), Stop> {
    remove(name)?;
    retry(REFUSAL_WAIT, || sys::rename(draft, name)).map_err(|error| failed(name, error))
}

/// Makes the file `name` with `fill`, so that there is never half of it. The lock must be held, since all drafts have
/// one name.
pub fn make(name: &[u8], fill: impl FnOnce(&mut File) -> Result<(), Stop>) -> Result<(), Stop> {
    let filled = File::open(DRAFT, Open::Replace).and_then(|mut draft| fill(&mut draft).and_then(|()| draft.commit()));
    filled.and_then(|()| replace(name, DRAFT)).inspect_err(|_| _ = sys::remove(DRAFT))
}

/// Replaces a sysop's text file with what `fill` writes, which may read the old one. A file ending in `NEW` is always
/// whole, so wherever this stops, [`File::find_edited`] finds the old text or the new.
#[inline(never)]
pub fn rewrite(name: &[u8], fill: impl FnOnce(&mut Writer) -> Result<(), Stop>) -> Result<(), Stop> {
    let draft = with_extension(name, b"$$$");
    let whole = with_extension(name, b"NEW");
    let mut buffer = [0; 512];
    // An earlier rewrite that was cut short may have left `whole` as the only copy. If `name` is there, this fails.
    let _ = sys::rename(&whole, name);
    let mut out = Writer::new(File::open(&draft, Open::Replace)?, &mut buffer);
    let written = fill(&mut out).and_then(|()| out.finish());
    drop(out);
    written.inspect_err(|_| _ = sys::remove(&draft))?;
    replace(&whole, &draft)?;
    replace(name, &whole)
}
