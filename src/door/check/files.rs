//! The rows of `/CHECK` about the door's folder, locks, file handles and bulletins.

use super::sheet::{Sheet, found};
use crate::door::disk::{File, file_name, in_folder};
use crate::door::report::LOG;
use crate::door::setup::Options;
use crate::door::setup::settings::BULLETINS;
use crate::door::stop::Stop;
use crate::door::store::{Lock, REGION};
use crate::sys::native::is_native;
use crate::sys::{self, Open};
use crate::{report, say, text};
use heapless::Vec;

/// No door has more files open at once.
const MOST_OPEN: usize = 10;

/// Whether the data files can be opened and the lock taken, so that the data can be checked next.
#[derive(PartialEq)]
pub enum Locking {
    Works,
    Fails,
}

/// Tries the door's folder and its `data` files, the lock, the supply of handles, and each bulletin's folder.
#[inline(never)]
pub fn check_files(sheet: &mut Sheet, node: u16, data: &[&[u8]], options: &Options) -> Locking {
    let mut locking = Locking::Fails;
    sheet.row(text!("Folder"));
    let folder = check_writable(LOG, node).and_then(|()| data.iter().try_for_each(|name| can_update(name)));
    sheet.mark(folder.map(|()| found!("The door's folder and its data files can be written")));
    if folder.is_ok() {
        sheet.row(if is_native() { text!("Locks") } else { text!("SHARE") });
        let is_region = Lock::take(node).map(|lock| lock.is_region());
        if is_region.is_ok() {
            locking = Locking::Works;
        }
        sheet.mark(is_region.map(|is_region| match is_region {
            true => found!("Files can be locked, so any number of nodes can play"),
            false => found!("Not loaded. One node needs none; for several, put SHARE in AUTOEXEC.BAT"),
        }));
        if !is_native() {
            sheet.row(text!("Files"));
            sheet.mark(check_handles());
        }
    }
    for name in BULLETINS.iter().map(|setting| options.text(setting)).filter(|name| !name.is_empty()) {
        sheet.row(text!("Bulletin"));
        sheet.mark(check_writable(name, node).map(|()| found!("{} can be written", name)));
    }
    locking
}

#[inline(never)]
fn check_handles() -> Result<(), Stop> {
    let mut open = Vec::<_, MOST_OPEN>::new();
    // The lock's own handle stays open, and is one of those that a door needs.
    open.extend(sys::File::kept());
    while sys::File::open(REGION, Open::Read).is_ok_and(|file| open.push(file).is_ok()) {}
    let count = open.len() as u8;
    // They are closed before any report, since the log needs a handle.
    open.clear();
    if usize::from(count) < MOST_OPEN {
        report!("Only {} more files can be open at once; raise FILES= in CONFIG.SYS by 10", count);
        return Err(Stop::Disk);
    }
    found!("Enough can be open at once");
    Ok(())
}

fn can_update(name: &[u8]) -> Result<(), Stop> {
    File::find(name, Open::Update).map(drop)
}

/// Tries the file `name`, if it is there, and a new one beside it.
fn check_writable(name: &[u8], node: u16) -> Result<(), Stop> {
    can_update(name)?;
    let folder = name.get(..name.len() - file_name(name).len()).unwrap_or_default();
    let mut trial = in_folder(folder, b"CHECK.$");
    say!(&mut trial, "{02}", node % 100);
    let Some(mut file) = File::find(&trial, Open::Replace)? else {
        report!("{}: its folder is not there; make it, or change the config file", name);
        return Err(Stop::Disk);
    };
    let written = file.write(b"?").and_then(|()| file.commit());
    drop(file);
    let _ = sys::remove(&trial);
    written
}
