//! Who is calling, from the file that the board leaves for the door.
//!
//! Several kinds hold the caller's password, and in a broken file it could be on any line. So no message here
//! quotes one. They are never written to, since boards read changes back.

mod account;
mod bbsdev;
mod described;
mod draft;
mod exitinfo;
mod field;
mod find;
mod layout;
mod pcboard;
mod size;
#[cfg(test)]
mod tests;

use crate::cp437::Encoding;
use crate::door::disk::{File, Path, TextFile, file_name, in_folder};
use crate::door::line::Repertoire;
use crate::door::name::Name;
use crate::door::report::report_at;
use crate::door::setup::Options;
use crate::door::setup::settings::{ALIAS, DROPCHARSET, DROPLINES, NODE, NOLIMIT};
use crate::door::stop::Stop;
use crate::sys::{Channel, Charset, Open};
use crate::text;
pub use account::{Account, is_alias};
use draft::Draft;
use field::Field;
use layout::{DropFileKind, DropFileLayout};
pub use size::Size;

/// No call is longer than a day, whatever the board allows.
const MOST_SECONDS: u32 = 24 * 60 * 60;

/// What the board says of a caller.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Caller {
    /// The name that the caller is known by.
    pub name: Name,
    /// The caller's alias. It is empty if the board gives none.
    pub alias: Name,
    /// The COM port, from 1, or 0 for someone at the board's own keyboard.
    pub port: u8,
    /// The modem's rate, or 0 if it is not known. It is often not the port's.
    pub rate: u32,
    /// The seconds that were left when the door started.
    pub seconds: u32,
    /// Whether the caller's terminal takes ANSI.
    pub ansi: bool,
    /// The board's number for this line.
    pub node: u16,
    /// Who the caller is on the board, as far as the drop file tells.
    pub account: Account,
    /// The board's own name. It is empty unless the drop file is BBSDEV.DRP.
    pub board: Name,
    /// The UART's address and IRQ, if the drop file gives them.
    pub(crate) uart: Option<(u16, u8)>,
    pub(crate) repertoire: Repertoire,
    /// The terminal's size, as the drop file gives it.
    pub(crate) size: Size,
    /// An EXE has none, so that it pays nothing for it.
    pub(crate) channel: [Channel; crate::sys::native::MAY_BE_NATIVE as usize],
}

impl Caller {
    /// Someone with no name yet, at this keyboard, with all day to play.
    pub(crate) const LOCAL: Self = Self {
        name: Name::NOBODY,
        alias: Name::NOBODY,
        port: 0,
        rate: 0,
        seconds: MOST_SECONDS,
        ansi: true,
        node: 1,
        account: Account::UNKNOWN,
        board: Name::NOBODY,
        uart: None,
        repertoire: Repertoire::Cp437,
        size: Size::FULL,
        channel: [Channel::STDIO; _],
    };

    /// Whether this is a native door that the player has started, with no board in between.
    pub(crate) fn is_direct(&self) -> bool {
        self.channel.iter().any(|channel| channel.direct)
    }

    /// How a native door reaches the caller.
    pub(crate) fn channel(&mut self) -> &mut Channel {
        self.channel.first_mut().expect("only a native door asks")
    }
}

/// Whether `path` ends in the name of a drop file.
pub fn is_named(path: &[u8]) -> bool {
    find::kind(file_name(path)).is_some()
}

/// Whether `path` is the name of a drop file, or of a folder that holds one.
pub fn is_at(path: &[u8]) -> bool {
    let mut found = is_named(path);
    crate::sys::list(&in_folder(path, b""), &mut |name, _| found |= is_named(name));
    found
}

/// The drop file that `given` names, or the one in the folder that it names.
#[inline(never)]
pub(crate) fn locate(given: &[u8], options: &Options) -> Result<(Path, DropFileLayout), Stop> {
    match options.text(&DROPLINES) {
        [] => find::locate(given, options.number(&NODE)),
        description => described::locate(given, description),
    }
}

/// Reads the file at `path` into `draft`, and says which encoding that was in.
#[inline(never)]
fn read_file(draft: &mut Draft, path: &[u8], declared: Encoding) -> Result<Encoding, Stop> {
    let kind = draft.layout.kind;
    let mut file = File::open(path, Open::Read).map_err(|_| Stop::DropFile)?;
    if kind == DropFileKind::Pcboard {
        pcboard::read_figures(draft, &mut file)?;
    }
    let mut buffer = [0; 256];
    let file = &mut TextFile::new(file, &mut buffer, Stop::DropFile)?;
    file.declare(if kind == DropFileKind::Bbsdev { Encoding::Utf8 } else { declared });
    let read = if kind == DropFileKind::Pcboard { pcboard::read_name(draft, file) } else { draft.read_lines(file) };
    // A misread name may be too long, so this is said of a file that is refused too.
    if file.looks_like_utf8() {
        let cause = text!("looks like UTF-8, but is not read so; if it is, add DROPCHARSET=UTF-8 to the config file");
        report_at(path, 0, cause, &[]);
    } else if let Some(line) = file.invalid_line().filter(|_| kind != DropFileKind::Bbsdev) {
        report_at(path, line, text!("is not UTF-8; see whether DROPCHARSET is right for this board"), &[]);
    }
    read?;
    if kind == DropFileKind::Dorinfo && file.encoding() == Encoding::Cp437 {
        // The call can do without it, and any fault has been reported.
        let _ = exitinfo::read(draft, path);
    }
    Ok(file.encoding())
}

/// The seconds that the caller has. Some boards write 0 for no limit, and only the sysop knows which.
fn seconds_left(draft: &Draft, path: &[u8], options: &Options) -> u32 {
    match draft.time_left() {
        Some(0) if options.flag(&NOLIMIT) => MOST_SECONDS,
        Some(0) => {
            let line = draft.layout.line_of(if draft.minutes == Some(0) { Field::Minutes } else { Field::Seconds });
            let cause = text!("the time left is 0; set NOLIMIT=YES if that means no limit");
            report_at(path, line, cause, &[]);
            0
        }
        seconds => seconds.unwrap_or(0),
    }
}

/// Reads the drop file `given`, or the one in the folder `given`.
#[inline(never)]
pub(crate) fn read(given: &[u8], options: &Options) -> Result<Caller, Stop> {
    let declared = options.encoding(&DROPCHARSET).unwrap_or(Encoding::Cp437);
    let (path, layout) = locate(given, options)?;
    let node = find::dorinfo_node(file_name(&path)).unwrap_or(1);
    let channel = [Channel { charset: Some(Charset::Cp437), ..Channel::STDIO }; _];
    let draft = &mut Draft::new(Caller { ansi: false, node, channel, ..Caller::LOCAL }, layout);
    if layout.kind == DropFileKind::Described {
        draft.assume_the_rest();
    }
    let encoding = read_file(draft, &path, declared)?;
    let wants_alias = options.flag(&ALIAS);
    // To fall back on the name would give this caller a second player.
    if wants_alias && draft.alias_has_moved && is_alias(&draft.caller.alias) {
        let cause =
            text!("the lines are shifted, so this is not the alias; take /ALIAS out, or use another kind of file");
        report_at(&path, layout.line_of(Field::Alias), cause, &[]);
        return Err(Stop::DropFile);
    }
    account::complete(draft, &path, encoding, wants_alias)?;
    let caller = &mut draft.caller;
    if draft.is_local {
        caller.port = 0;
    }
    if caller.name.is_empty() {
        let line = draft.layout.line_of(Field::Name);
        report_at(&path, line, text!("the caller has no name; check what the board writes there"), &[]);
        return Err(Stop::DropFile);
    }
    draft.caller.seconds = seconds_left(draft, &path, options);
    Ok(draft.caller)
}
