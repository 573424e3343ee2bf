//! What a drop file reliably tells of the caller's account on the board.
//!
//! The formats say "name", and boards differ on which name that is. This table is from the source of the boards that it
//! names, and from the formats for the others. A dash is a value that is absent or cannot be relied on.
//!
//! | File | Board | Number | Real name | Handle |
//! |---|---|---|---|---|
//! | DOOR.SYS | Synchronet | 26 | - | 10 |
//! | DOOR.SYS | Maximus | 26 | - | 10 |
//! | DOOR.SYS | ENiGMA½, Mystic, Renegade, ViSiON/3, WWIV, others | 26 | 10, unless it is also on 36 | 36 |
//! | DOOR.SYS | One whose lines after 36 are shifted | - | 10 | - |
//! | DOOR32.SYS | All | 5 | 6 | 7 |
//! | CHAIN.TXT | All | 1 | 3 | 2 |
//! | TRIBBS.SYS | Line 19 has over 8 characters | 1 | 2 | 19 |
//! | TRIBBS.SYS | Any other, which may be Synchronet's | 1 | - | - |
//! | PCBOARD.SYS | WWIV | Byte 23 | - | Byte 84 |
//! | PCBOARD.SYS | Others | Byte 23, or 70 before version 14 | - | - |
//! | CALLINFO.BBS | WWIV | 8 | 1 | - |
//! | CALLINFO.BBS | Others | 8 | - | - |
//! | SFDOORS.DAT | All | 1 | - | - |
//! | DORINFOx.DEF, DOORWAY's DOOR.SYS | All | - | - | - |
//! | DORINFOx.DEF with EXITINFO.BBS | All | In that | The name, unless it is the handle | In that, if at all |
//! | One that `DROPLINES` describes | All | `number` | `name`, if there is another `alias` | `alias` |
//! | BBSDEV.DRP | All | The key, on 5 | - | 4 |
//!
//! - Synchronet's second name, on DOOR.SYS line 36 and TRIBBS.SYS line 19, is a chat handle of up to 8 characters. A
//!   sysop can have it write the real name wherever it would write the handle, and no file shows that.
//! - Maximus writes the name that it shows the caller by: the alias if the board uses aliases, and else the real name.
//!   Its numbers start at 0, so its first user has none.
//! - A file with one name has the handle on Synchronet, Mystic and Renegade, the real name on most others, and only the
//!   handle's first word on ENiGMA½. Nothing in it tells which.
//! - Each of these boards writes the same number in all its files, and may give it out again once the user is deleted.

use super::draft::Draft;
use super::field::{is_yes_or_no, whole};
use super::layout::DropFileKind;
use crate::cp437::{Encoding, from_unicode};
use crate::door::disk::{File, Line};
use crate::door::name::{MisreadNames, Name};
use crate::door::stop::Stop;
use crate::sys::Open;
use core::num::{NonZeroU32, NonZeroU64};
use core::ops::Range;

/// The most characters in Synchronet's chat handle.
const CHAT_HANDLE: usize = 8;

/// What the drop file reliably tells of who the caller is on the board.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Account {
    /// The board's number for the user. A deleted user's number may go to someone else.
    pub number: Option<NonZeroU32>,
    /// A hash of the key that outlives a change of alias, which only BBSDEV.DRP has.
    pub key: Option<NonZeroU64>,
    /// The real name, or the empty name if the file does not reliably have it.
    pub real_name: Name,
    /// The name that the board shows to other callers, or the empty name if the file does not reliably have it.
    pub handle: Name,
    /// A hash of [`Caller::name`](super::Caller::name) as the board wrote it, if that has a character that CP437 lacks.
    /// Otherwise 0.
    pub spelling: u32,
    /// The same for `handle`.
    pub handle_spelling: u32,
    /// What else a store may know the caller by.
    pub(crate) misread: MisreadNames,
    /// The board's DOOR.SYS gives the handle where this file gives the real name.
    pub(crate) has_gone_by_handle: bool,
}

impl Account {
    /// That of a caller with no drop file.
    pub(crate) const UNKNOWN: Self = Self {
        number: None,
        key: None,
        real_name: Name::NOBODY,
        handle: Name::NOBODY,
        spelling: 0,
        handle_spelling: 0,
        misread: MisreadNames::NONE,
        has_gone_by_handle: false,
    };
}

/// Whether what a board wrote for an alias is one. Some leave it blank, and some have a flag on that line.
pub fn is_alias(alias: &Name) -> bool {
    !alias.is_empty() && !is_yes_or_no(alias.bytes())
}

bitflags::bitflags! {
    /// What tells one board's files from another's.
    #[derive(Clone, Copy)]
    pub struct BoardQuirks: u8 {
        /// DOOR32.SYS names it, PCBOARD.SYS has `XXX` and a NUL for a password, and CALLINFO.BBS a bare port number.
        const WWIV = 0x01;
        /// Maximus has one constant for the number of calls, and one for the last call.
        const FOURTEEN_CALLS = 0x02;
        const LAST_ON_IN_1990 = 0x04;
        /// Synchronet always has the printer on, comes from conference 0, and allows 999 files a day.
        const PRINTER_ON = 0x08;
        const CONFERENCE_0 = 0x10;
        const FILES_999 = 0x20;
        /// The file goes on as far as that limit.
        const HAS_FILE_LIMIT = 0x40;
        /// DOOR32.SYS names it.
        const SYNCHRONET = 0x80;
    }
}

impl BoardQuirks {
    /// What a line of a file shows.
    #[inline(never)]
    pub fn in_line(kind: DropFileKind, line: u16, text: &[u8]) -> Self {
        match (kind, line) {
            (DropFileKind::DoorSys, _) => Self::in_door_sys(line, text),
            (DropFileKind::Door32, 4) if text.starts_with(b"Synchronet") => Self::SYNCHRONET,
            (DropFileKind::Callinfo, 29) if whole(text).is_some() => Self::WWIV,
            _ => Self::empty(),
        }
    }

    fn in_door_sys(line: u16, text: &[u8]) -> Self {
        match line {
            7 if text == b"Y" => Self::PRINTER_ON,
            16 if text == b"14" => Self::FOURTEEN_CALLS,
            17 if text == b"01/01/90" => Self::LAST_ON_IN_1990,
            24 if text == b"0" => Self::CONFERENCE_0,
            46 if text == b"999" => Self::HAS_FILE_LIMIT | Self::FILES_999,
            46 if !text.is_empty() => Self::HAS_FILE_LIMIT,
            _ => Self::empty(),
        }
    }

    fn are_maximus(self) -> bool {
        self.contains(Self::FOURTEEN_CALLS | Self::LAST_ON_IN_1990)
    }

    fn are_synchronet(self) -> bool {
        let second_sign = if self.contains(Self::HAS_FILE_LIMIT) { Self::FILES_999 } else { Self::PRINTER_ON };
        self.contains(Self::CONFERENCE_0 | second_sign)
    }
}

/// What a file's name and alias are.
enum Names {
    RealNameAndHandle,
    /// The name is the handle, and any alias is something else.
    HandleFirst,
    Unknown,
}

fn names(draft: &Draft, alias_spelling: u32) -> Names {
    let caller = &draft.caller;
    let is_one_name = caller.name == caller.alias && caller.account.spelling == alias_spelling;
    match draft.layout.kind {
        DropFileKind::DoorSys if draft.quirks.are_synchronet() || is_one_name => Names::HandleFirst,
        DropFileKind::DoorSys if draft.quirks.are_maximus() && caller.alias.is_empty() => Names::HandleFirst,
        DropFileKind::DoorSys | DropFileKind::Door32 | DropFileKind::Chain => Names::RealNameAndHandle,
        DropFileKind::Tribbs if caller.alias.bytes().len() > CHAT_HANDLE => Names::RealNameAndHandle,
        DropFileKind::Pcboard if draft.quirks.contains(BoardQuirks::WWIV) => Names::HandleFirst,
        DropFileKind::Callinfo if draft.quirks.contains(BoardQuirks::WWIV) => Names::RealNameAndHandle,
        DropFileKind::Bbsdev => Names::HandleFirst,
        DropFileKind::Dorinfo | DropFileKind::Described if is_one_name => Names::HandleFirst,
        DropFileKind::Dorinfo | DropFileKind::Described if !caller.alias.is_empty() => Names::RealNameAndHandle,
        _ => Names::Unknown,
    }
}

/// 64-bit FNV-1a. Stores keep what it gives, so it never changes.
#[inline(never)]
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// The bytes of a field as the board wrote them.
fn as_written(path: &[u8], at: &Range<u32>) -> Result<Line, Stop> {
    let mut bytes = Line::new();
    let _ = bytes.resize(at.len().min(bytes.capacity()), 0);
    File::open(path, Open::Read).and_then(|mut file| file.read_at(at.start, &mut bytes)).map_err(|_| Stop::DropFile)?;
    Ok(bytes)
}

/// The same without blanks and line ends.
fn without_blanks(path: &[u8], at: &Range<u32>) -> Result<Line, Stop> {
    let mut bytes = as_written(path, at)?;
    bytes.retain(|&byte| byte > b' ');
    Ok(bytes)
}

/// Adds the field at `at` to `name` as the first release read it. That release took any file as CP437, as this one does
/// until `DROPCHARSET` is set, except that in a file that `is_marked` as UTF-8 it put `?` for all that CP437 lacks.
fn add_misread(name: &mut Name, path: &[u8], at: &Range<u32>, is_marked: bool) -> Result<(), Stop> {
    let mut text = as_written(path, at)?;
    if is_marked && let Ok(characters) = str::from_utf8(&text) {
        text = characters.chars().map(|character| from_unicode(character.into()).unwrap_or(b'?')).collect();
    }
    for line in text.split(|byte| matches!(byte, b'\r' | b'\n')).map(<[u8]>::trim_ascii) {
        // ENiGMA½ gives a one-word name as both first and last.
        if Name::new(line) != Some(*name) {
            name.add(line);
        }
    }
    Ok(())
}

/// The hash of what the field at `at` is misread as, or 0 if that is `name`.
fn misreading(name: &Name, draft: &Draft, path: &[u8], at: &Range<u32>, encoding: Encoding) -> Result<u32, Stop> {
    if encoding == Encoding::Cp437 || name.is_empty() {
        return Ok(0);
    }
    let is_marked = draft.layout.kind == DropFileKind::Bbsdev || as_written(path, &(0..3))? == *b"\xEF\xBB\xBF";
    let mut misread = Name::NOBODY;
    add_misread(&mut misread, path, at, is_marked)?;
    if misread.bytes().contains(&b'?') {
        add_misread(&mut misread, path, &draft.key_at, is_marked)?;
    }
    Ok(if misread == *name { 0 } else { misread.hash() })
}

/// The [`Account::spelling`] of `name`, which was read from `at`.
fn spelling(name: &Name, path: &[u8], at: &Range<u32>, encoding: Encoding) -> Result<u32, Stop> {
    let queries = |text: &[u8]| text.iter().filter(|&&byte| byte == b'?').count();
    if encoding == Encoding::Cp437 || queries(name.bytes()) == 0 {
        return Ok(0);
    }
    let mut written = without_blanks(path, at)?;
    written.make_ascii_uppercase();
    let is_lost = queries(name.bytes()) > queries(&written);
    Ok(if is_lost { (hash(&written) as u32).max(1) } else { 0 })
}

/// Fills in the account from a file that has been read as `encoding`, and names the caller by the alias if the sysop
/// `wants_alias` or there is no other name.
#[inline(never)]
pub(super) fn complete(draft: &mut Draft, path: &[u8], encoding: Encoding, wants_alias: bool) -> Result<(), Stop> {
    if draft.alias_has_moved || !is_alias(&draft.caller.alias) {
        draft.caller.alias = Name::NOBODY;
    }
    let alias_spelling = spelling(&draft.caller.alias, path, &draft.alias_at, encoding)?;
    draft.caller.account.spelling = spelling(&draft.caller.name, path, &draft.name_at, encoding)?;
    let misread_name = misreading(&draft.caller.name, draft, path, &draft.name_at, encoding)?;
    let misread_alias = misreading(&draft.caller.alias, draft, path, &draft.alias_at, encoding)?;
    let names = names(draft, alias_spelling);
    let caller = &mut draft.caller;
    let account = &mut caller.account;
    account.misread.name = misread_name;
    account.has_gone_by_handle = draft.quirks.contains(BoardQuirks::SYNCHRONET);
    match names {
        Names::RealNameAndHandle => {
            account.real_name = caller.name;
            account.handle = caller.alias;
            account.handle_spelling = alias_spelling;
            account.misread.real_name = misread_name;
            account.misread.handle = misread_alias;
        }
        // BBSDEV.DRP's name may have had the key added, so its handle was kept as it was read.
        Names::HandleFirst if !account.handle.is_empty() => account.handle_spelling = account.spelling,
        Names::HandleFirst => {
            account.handle = caller.name;
            account.handle_spelling = account.spelling;
            account.misread.handle = misread_name;
        }
        Names::Unknown => {}
    }
    if draft.alias_has_moved {
        account.number = None;
    }
    if !draft.key_at.is_empty() {
        let key = without_blanks(path, &draft.key_at)?;
        account.key = NonZeroU64::new(hash(&key)).filter(|_| !key.is_empty());
    }
    if (wants_alias || caller.name.is_empty()) && !caller.alias.is_empty() {
        caller.name = caller.alias;
        account.spelling = alias_spelling;
        account.misread.name = misread_alias;
    }
    Ok(())
}
