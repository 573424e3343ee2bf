//! Folders as this machine writes them, and looking for boards on the disk.

use super::boards::{self, MOST_BOARDS};
use super::description::words;
use super::shell;
use crate::door::disk::{Line, Path, path};
use crate::door::template::Sink;
use crate::say;
use crate::sys::{self, Open, is_relative, native::is_native};

/// For each board, in the order of the table, the first folder that it was found in.
pub type Finds = [Option<Path>; MOST_BOARDS];

pub fn is_unix() -> bool {
    is_native() && !shell::IS_WINDOWS
}

pub fn separator() -> u8 {
    if is_unix() { b'/' } else { b'\\' }
}

/// `name` in `folder`.
#[inline(never)]
pub fn join(folder: &[u8], name: &[u8]) -> Path {
    let mut path = path(folder);
    path.put(separator());
    name.iter().for_each(|&byte| path.put(byte));
    path
}

/// The door's folder.
pub fn here() -> Path {
    let mut folder = Path::new();
    shell::current_folder(&mut |found| folder = tidy(found));
    folder
}

/// `typed` with this machine's separators, and none at its end. So a root is a drive alone, or on Unix nothing.
#[inline(never)]
fn tidy(typed: &[u8]) -> Path {
    let mut path = path(typed);
    path.iter_mut().filter(|byte| matches!(byte, b'/' | b'\\')).for_each(|byte| *byte = separator());
    if !is_native() {
        path.make_ascii_uppercase();
    }
    while path.last() == Some(&separator()) {
        path.pop();
    }
    path
}

pub fn parent(folder: &[u8]) -> Option<&[u8]> {
    folder.get(..folder.iter().rposition(|&byte| byte == separator())?)
}

/// The whole path of `typed`, which may start from the door's folder or from the root of its drive.
#[inline(never)]
pub fn absolute(typed: &[u8]) -> Path {
    let here = here();
    let tidied = tidy(typed);
    if matches!(typed, [b'/' | b'\\', ..]) && !is_unix() && !typed.starts_with(b"\\\\") {
        return join(here.get(..2).unwrap_or_default(), tidied.get(1..).unwrap_or_default());
    }
    if !is_relative(typed) {
        return tidied;
    }
    let mut whole = here;
    for part in tidied.split(|&byte| byte == separator()) {
        match part {
            b"" | b"." => {}
            b".." => whole.truncate(parent(&whole).unwrap_or(&whole).len()),
            _ => whole = join(&whole, part),
        }
    }
    whole
}

/// Whether `folder`, or with none the door's, has the file `name`. Nothing is waited for or reported.
#[inline(never)]
pub fn has_file(folder: &[u8], name: &[u8]) -> bool {
    let file = if folder.is_empty() { path(name) } else { join(folder, name) };
    sys::File::open(&file, Open::Read).is_ok() || !is_native() && sys::File::may_be_in_use(&file, Open::Read)
}

/// Whether `folder` has any of the files by which `board` is known.
#[inline(never)]
pub fn has_board(folder: &[u8], board: &boards::Board) -> bool {
    let mut signs = Line::new();
    say!(&mut signs, "{}", board.signs);
    !folder.is_empty() && words(&signs).any(|sign| has_file(folder, sign))
}

/// Looks in the folders above the door's and beside those, nearest first, and then in the machine's likely places.
#[inline(never)]
pub fn find_boards(finds: &mut Finds) {
    let here = here();
    let mut folder = &here[..];
    while let Some(above) = parent(folder) {
        search(above, finds);
        folder = above;
    }
    shell::likely_places(&mut |place| {
        if place != folder {
            search(place, finds);
        }
        search(&join(place, if is_unix() { b"bbs" } else { b"BBS" }), finds);
    });
}

#[inline(never)]
fn search(folder: &[u8], finds: &mut Finds) {
    look_in(folder, finds);
    shell::subfolders(&join(folder, b""), &mut |name| look_in(&join(folder, name), finds));
}

#[inline(never)]
fn look_in(folder: &[u8], finds: &mut Finds) {
    for (board, find) in boards::all().zip(finds) {
        if find.is_none() && has_board(folder, &board) {
            *find = Some(path(folder));
        }
    }
}
