//! The text files that a sysop may replace: checking them all, and keeping the maze in step with `FILECHARSET`.

use super::maze::{self, MazeFile};
use doorjamb::prelude::files::{Encoding, File, Open, TextFile, with_extension};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Line, Lock, Stop, Text, files, jobs, report, text};
use heapless::Vec;

/// The maze's source.
pub const MAZE: &[u8] = b"MAZE.CTL";
/// There is no such room, so its description in RANCHO.MAZ holds the [`encoding_code`] that the maze was compiled with.
pub const MAZE_ENCODING_ROOM: u16 = 0;

const SCREENS: Text = text!(
    "WELCOME NEWUSER BIRDBEES BIRDBEE2 INSTRUCT MAINHELP HALLHELP SEXHELP SEXSHOP SPECITEM BEHAVIOR PAYPHONE YOUWIN"
);
/// Those that a call picks a line or a story from.
const LISTS: Text = text!(
    "BOYSNAME.LST GIRLNAME.LST LASTNAME.LST STARTDAY.DAT STORYMM.DAT STORYMF.DAT STORYFM.DAT STORYFF.DAT \
     AV-ST.ASC AV-SK.ASC AV-KN.ASC AV-TA.ASC"
);
const LIST_LIMIT: u32 = 1024 * 1024;
const COMPILED: Text = text!("MAZE.CTL RNGAME.TXL SEXTOYS.LST DEFENSE.LST");
const COMPILED_LIMIT: u32 = 512 * 1024;

/// How a compiled file records `FILECHARSET`.
pub fn encoding_code() -> Option<u8> {
    files::declared_encoding().map(|encoding| match encoding {
        Encoding::Cp437 => 1,
        Encoding::Latin1 => 2,
        Encoding::Utf8 => 3,
    })
}

#[inline(never)]
fn is_maze_stale() -> Result<bool, Stop> {
    // Ours is the same in any encoding, and must not take the place of a maze whose source has been put away.
    if File::find(MAZE, Open::Read)?.is_none() {
        return Ok(false);
    }
    let Some(mut maze) = MazeFile::reopen()? else { return Ok(false) };
    let mut code = Line::new();
    maze.describe(MAZE_ENCODING_ROOM, &mut code)?;
    Ok(code.first().copied() != encoding_code())
}

/// Compiles the sysop's maze again if `FILECHARSET` has changed. If that fails it is reported, and the old one stands.
#[inline(never)]
pub fn follow_encoding(node: u16, start: u16) -> Result<(), Stop> {
    if is_maze_stale()? {
        maze::compile(&Lock::take(node)?, start)?;
    }
    Ok(())
}

/// Gives `check` each of `names`, whatever the faults of the first.
#[inline(never)]
fn each(names: Text, check: fn(&[u8]) -> Result<(), Stop>) -> Result<(), Stop> {
    let names = Vec::<u8, 160>::from_iter(names.take(160));
    names.split(|&byte| byte == b' ').map(check).fold(Ok(()), Result::and)
}

/// Callers without ANSI need the `.ASC`, and the others get the `.ANS` if there is one.
fn check_screen(stem: &[u8]) -> Result<(), Stop> {
    let art = with_extension(stem, b"ANS");
    let plain = jobs::check_screen(&with_extension(stem, b"ASC"));
    if File::find_or_default(&art)?.is_some() { plain.and(jobs::check_screen(&art)) } else { plain }
}

fn required(name: &[u8]) -> Result<File, Stop> {
    File::find_or_default(name)?.ok_or_else(|| {
        report!("{}: is missing, and so is its default; copy that from the archive again", name);
        Stop::Setup
    })
}

#[inline(never)]
fn check_cheri() -> Result<(), Stop> {
    let mut buffer = [0; 512];
    let mut line = Line::new();
    let mut file = TextFile::new(required(b"CHERI.DAT")?, &mut buffer, Stop::Setup)?;
    let mut is_headed = false;
    while let Some(text) = file.next_line(&mut line)? {
        if !is_headed && text.first().is_some_and(|&first| first != b';') {
            if !same(text, text!("CHERI 1")) {
                // Ours is used in its place, so it is no fault.
                file.refuse(
                    text!("does not start with CHERI 1, so it may be the original program's; it is not used"),
                    &[],
                );
                break;
            }
            is_headed = true;
        }
    }
    Ok(())
}

/// Reads them all through, and reports what a call could.
#[inline(never)]
pub fn check() -> Result<(), Stop> {
    let results = [
        each(SCREENS, check_screen),
        each(LISTS, |name| jobs::check_lines(required(name)?, LIST_LIMIT)),
        each(COMPILED, |name| {
            File::find(name, Open::Read)?.map_or(Ok(()), |disk| jobs::check_lines(disk, COMPILED_LIMIT))
        }),
        check_cheri(),
        jobs::check_masked_words(),
    ];
    results.into_iter().collect()
}
