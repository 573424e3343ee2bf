//! The text files that a sysop may replace: checking them all, and keeping the maze in step with `FILECHARSET`.

use super::compiling::Pulse;
use super::maze::{self, MazeFile};
use doorjamb::prelude::files::{Encoding, File, Open, TextFile, with_extension};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Line, Lock, Stop, Text, files, jobs, report, text};
use heapless::Vec;

/// The maze's source.
pub const MAZE: &[u8] = b"MAZE.CTL";
/// There is no such room, so its description in RANCHO.MAZ holds the [`encoding_code`] that the maze was compiled with.
pub const MAZE_ENCODING_ROOM: u16 = 0;

/// The screens, without their extensions. In these lists a blank parts the names.
const SCREENS: Text = text!(
    "WELCOME NEWUSER BIRDBEES BIRDBEE2 INSTRUCT MAINHELP HALLHELP SEXHELP SEXSHOP SPECITEM BEHAVIOR PAYPHONE YOUWIN"
);
/// The banners and the portraits, which need not be there.
const BANNERS: Text = text!(
    "F-HALL F-SHOP F-BAR F-PHONE F-TERM F-FILMS F-BANK F-SOAK F-SLOTS F-PAPER F-CHAMPS \
     D-1 D-2 D-3 D-4 D-5 D-6 D-7 D-8 D-9 D-10 D-11 D-12 D-13 D-14 D-15 D-16 D-17 D-18 D-19 D-20"
);
const PORTRAITS: Text = text!(
    "P-DOT P-CHERI P-WENDEL P-LEONRD P-GORDON P-SENATR P-TINY P-MIDGE P-DOOR5 P-DOOR10 P-DOOR15 P-DOOR20 \
     P-OWNER1 P-OWNER2 P-OWNER3 P-OWNER4"
);
/// The files that a call picks a line or a story from.
const LISTS: Text = text!(
    "BOYSNAME.LST GIRLNAME.LST LASTNAME.LST STARTDAY.DAT STORYMM.DAT STORYMF.DAT STORYFM.DAT STORYFF.DAT \
     AV-ST.ASC AV-SK.ASC AV-KN.ASC AV-TA.ASC"
);
pub const LIST_LIMIT: u32 = 1024 * 1024;
/// The files that are compiled.
const COMPILED: Text = text!("MAZE.CTL RNGAME.TXL SEXTOYS.LST DEFENSE.LST");
/// It allows for 800 rooms with long descriptions and remarks.
pub const COMPILED_LIMIT: u32 = 512 * 1024;
/// No list of names above is longer.
const NAMES_ROOM: usize = 192;

/// How a compiled file records `FILECHARSET`.
pub fn encoding_code() -> Option<u8> {
    files::declared_encoding().map(|encoding| match encoding {
        Encoding::Cp437 => 1,
        Encoding::Latin1 => 2,
        Encoding::Utf8 => 3,
    })
}

/// Whether RANCHO.MAZ was compiled from the sysop's maze under another `FILECHARSET`.
#[inline(never)]
fn is_maze_stale() -> Result<bool, Stop> {
    // With no MAZE.CTL, compiling would put our maze in the place of one whose source the sysop has put away.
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
pub fn follow_encoding(node: u16, start: u16, pulse: Pulse) -> Result<(), Stop> {
    if is_maze_stale()? {
        maze::compile(&Lock::take(node)?, start, pulse)?;
    }
    Ok(())
}

/// Checks each of `names`, even after one has failed, and gives the first failure.
#[inline(never)]
fn check_each(names: Text, check: fn(&[u8]) -> Result<(), Stop>) -> Result<(), Stop> {
    let names = Vec::<u8, NAMES_ROOM>::from_iter(names.take(NAMES_ROOM));
    names.split(|&byte| byte == b' ').map(check).fold(Ok(()), Result::and)
}

/// Callers without ANSI need the `.ASC`, and the others get the `.ANS` if there is one. The `.TXT` is for speech and
/// for small screens.
fn check_screen(stem: &[u8]) -> Result<(), Stop> {
    let text = open_required(&with_extension(stem, b"TXT")).and_then(|file| jobs::check_lines(file, LIST_LIMIT));
    jobs::check_screen(&with_extension(stem, b"ASC")).and(check_picture(stem)).and(text)
}

fn check_picture(stem: &[u8]) -> Result<(), Stop> {
    let art = with_extension(stem, b"ANS");
    if File::find_or_default(&art)?.is_some() { jobs::check_screen(&art) } else { Ok(()) }
}

/// Opens the sysop's file or else ours, and reports it if there is neither.
pub fn open_required(name: &[u8]) -> Result<File, Stop> {
    File::find_or_default(name)?.ok_or_else(|| {
        report!("{}: is missing, and so is its default; copy that from the archive again", name);
        Stop::Setup
    })
}

#[inline(never)]
fn check_cheri() -> Result<(), Stop> {
    let mut buffer = [0; 512];
    let mut line = Line::new();
    let mut file = TextFile::new(open_required(b"CHERI.DAT")?, &mut buffer, Stop::Setup)?;
    while let Some(text) = file.next_line(&mut line)? {
        if text.is_empty() || text.starts_with(b";") {
            continue;
        }
        if !same(text, text!("CHERI 1")) {
            // Ours is used in its place, so it is no fault.
            file.refuse(text!("does not start with CHERI 1, so it may be the original program's; it is not used"), &[]);
            return Ok(());
        }
        break;
    }
    // The rest is only read, which finds a line that is too long.
    while file.next_line(&mut line)?.is_some() {}
    Ok(())
}

/// Reads every one of these files to its end, and reports each fault that a call could meet.
#[inline(never)]
pub fn check() -> Result<(), Stop> {
    let results = [
        check_each(SCREENS, check_screen),
        check_each(BANNERS, check_picture),
        check_each(PORTRAITS, check_picture),
        check_each(LISTS, |name| jobs::check_lines(open_required(name)?, LIST_LIMIT)),
        check_each(COMPILED, |name| {
            File::find(name, Open::Read)?.map_or(Ok(()), |file| jobs::check_lines(file, COMPILED_LIMIT))
        }),
        check_cheri(),
        super::districts::check(),
        jobs::check_masked_words(),
    ];
    results.into_iter().collect()
}
