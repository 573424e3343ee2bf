//! Drop files as real boards write them, for any user.

use super::*;

/// A file from `tests/fixtures`, perhaps with some lines changed.
#[derive(Clone)]
pub struct DropFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl DropFile {
    /// The fixture as it is. In a folder whose name ends in `-ada` the user is number 17, Ada Quill, alias Inky Pen.
    pub fn of(path: &str) -> Self {
        Self { name: path.rsplit('/').next().unwrap().into(), bytes: board::fixture(path) }
    }

    /// The same with `text`, in UTF-8, on line `number`.
    pub fn with_line(mut self, number: usize, text: &str) -> Self {
        let file = String::from_utf8(self.bytes).unwrap();
        let mut lines = Vec::from_iter(file.lines());
        lines[number - 1] = text;
        self.bytes = (lines.join("\r\n") + "\r\n").into();
        self
    }
}

/// Makes a file from a user's number, real name and handle.
pub type Writer = fn(u32, &str, &str) -> DropFile;

fn user(path: &str, lines: [usize; 3], number: u32, real_name: &str, handle: &str) -> DropFile {
    let file = DropFile::of(path).with_line(lines[0], &number.to_string());
    file.with_line(lines[1], real_name).with_line(lines[2], handle)
}

pub fn enigma_door_sys(number: u32, real_name: &str, handle: &str) -> DropFile {
    user("enigma-ada/DOOR.SYS", [26, 10, 36], number, real_name, handle)
}

pub fn synchronet_door32(number: u32, real_name: &str, handle: &str) -> DropFile {
    user("synchronet-ada/DOOR32.SYS", [5, 6, 7], number, real_name, handle)
}

pub fn vision3_door32(number: u32, real_name: &str, handle: &str) -> DropFile {
    user("vision3-ada/DOOR32.SYS", [5, 6, 7], number, real_name, handle)
}

pub fn wwiv_chain(number: u32, real_name: &str, handle: &str) -> DropFile {
    user("wwiv-ada/CHAIN.TXT", [1, 3, 2], number, real_name, handle)
}

/// It has no real name. Line 36 is a chat handle, which any two users may share.
pub fn synchronet_door_sys(number: u32, _real_name: &str, handle: &str) -> DropFile {
    DropFile::of("synchronet-ada/DOOR.SYS").with_line(26, &number.to_string()).with_line(10, handle)
}

/// Each kind of file that has both names.
pub const WITH_BOTH_NAMES: [Writer; 3] = [enigma_door_sys, synchronet_door32, wwiv_chain];
/// Those, and one that has only the handle.
pub const WITH_HANDLES: [Writer; 4] = [enigma_door_sys, synchronet_door32, wwiv_chain, synchronet_door_sys];

pub fn bbsdev(key: &str, alias: &str) -> DropFile {
    DropFile::of("bbsdev-fossil/BBSDEV.DRP").with_line(4, alias).with_line(5, key)
}

/// All the files of a board's user 17.
pub fn all_of(board: &str) -> Vec<DropFile> {
    let folder = format!("{}/tests/fixtures/{board}-ada", env!("CARGO_MANIFEST_DIR"));
    let names = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut files = Vec::from_iter(names.map(|name| DropFile::of(&format!("{board}-ada/{}", name.display()))));
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}
