//! What each line of each kind of drop file holds.

use super::field::Field::{self, *};
use crate::sys::{Far, Text};
use crate::{far, text};

/// DOOR.SYS is the longest.
const MOST_LINES: usize = 52;

/// A kind of drop file.
#[derive(Clone, Copy, PartialEq)]
pub enum DropFileKind {
    DoorSys,
    /// DOORWAY's short file, which is also called DOOR.SYS.
    Doorway,
    Dorinfo,
    Pcboard,
    Callinfo,
    Chain,
    Sfdoors,
    Tribbs,
    Door32,
    Bbsdev,
    /// One that the sysop has described.
    Described,
}

/// The lines of a kind of drop file.
#[derive(Clone, Copy)]
pub struct DropFileLayout {
    pub kind: DropFileKind,
    /// The file's name.
    pub file: Text,
    /// The fewest lines that will do.
    pub least: u8,
    lines: [Field; MOST_LINES],
}

const fn layout<const N: usize>(kind: DropFileKind, file: Text, least: u8, listed: [Field; N]) -> DropFileLayout {
    let mut lines = [Any; MOST_LINES];
    let mut index = 0;
    while index < N {
        lines[index] = listed[index];
        index += 1;
    }
    DropFileLayout { kind, file, least, lines }
}

/// The place of DORINFO in `LAYOUTS`, whose name varies.
pub const DORINFO: usize = 1;
/// From this place on, the kinds can name a socket. A native door takes those first, and the last of them first.
pub const DOOR32: usize = 7;

/// Every kind, best first: a board that writes several at once has its first read. Each row is ten lines of the file.
#[rustfmt::skip]
pub const LAYOUTS: Far<[DropFileLayout; 9]> = far!([DropFileLayout; 9] = [
    layout(DropFileKind::DoorSys, text!("DOOR.SYS"), 20, [
        Port, Rate, Number, Node, Code, Flag, Flag, Flag, Flag, Name,
        Any, Any, Any, Any, Number, Number, Date, Seconds, Minutes, Ansi,
        Rows, Flag, Any, Code, Date, UserNumber, Flag, Number, Number, Number,
        Number, Date, Any, Any, Any, Alias, EventTime, ErrorCorrection, AnsiToo, Flag,
        Number, Number, Date, Date, Date, Number, Number, Number, Number, Any,
        Number, Number,
    ]),
    layout(DropFileKind::Dorinfo, text!("DORINFO1.DEF"), 12, [
        Any, Any, Any, Port, Rate, Number, Name, Name, Any, Ansi,
        Number, Minutes, Fossil,
    ]),
    layout(DropFileKind::Pcboard, text!("PCBOARD.SYS"), 0, []),
    layout(DropFileKind::Callinfo, text!("CALLINFO.BBS"), 29, [
        Name, Number, Any, Number, Minutes, Ansi, Any, UserNumber, Number, Date,
        Date, Any, Number, Number, Number, Number, Any, Date, Words, Any,
        Date, Number, Rows, Number, Number, Number, Date, Remote, Port, Date,
        Rate, Flag, Words, Date, Node, Number,
    ]),
    layout(DropFileKind::Chain, text!("CHAIN.TXT"), 21, [
        UserNumber, Alias, Name, Any, Number, Flag, Number, Date, Columns, Rows,
        Number, Number, Number, Ansi, Remote, Seconds, Words, Words, Words, Rate,
        Port, Words, Any, Number, Number, Number, Number, Number, Number, Date,
        Number, Number,
    ]),
    layout(DropFileKind::Sfdoors, text!("SFDOORS.DAT"), 10, [
        UserNumber, Name, Any, Any, Rate, Port, Minutes, Number, Words, Ansi,
        Number, Number, Number, Number, Number, Number, Flag, Flag, Flag, Number,
        Flag, Code, Code, Node, Number, Number, Number, Number, Number, Number,
        Any, Any, Number,
    ]),
    layout(DropFileKind::Tribbs, text!("TRIBBS.SYS"), 13, [
        UserNumber, Name, Any, Number, Flag, Ansi, Minutes, Any, Any, Date,
        Node, Port, Rate, Number, Flag, Flag, Words, Words, Alias,
    ]),
    layout(DropFileKind::Door32, text!("DOOR32.SYS"), 11, [
        LineKind, Handle, Rate, Software, UserNumber, Name, Alias, Number, Minutes, Ansi,
        Node,
    ]),
    layout(DropFileKind::Bbsdev, text!("BBSDEV.DRP"), 18, [
        Version, Medium, Parameter, Name, Key, Columns, Rows, Ansi, Flag, Any,
        LogOff, Encoding, Words, Any, Board, Any, Code, Node, Flag,
    ]),
]);

/// DOORWAY's DOOR.SYS.
pub const DOORWAY: Far<DropFileLayout> =
    far!(DropFileLayout = layout(DropFileKind::Doorway, text!("DOOR.SYS"), 5, [Name, Port, Rate, Minutes, Ansi]));

impl DropFileLayout {
    /// One with no name, in which nothing is known of any line.
    pub fn blank(kind: DropFileKind) -> Self {
        layout(kind, text!(""), 0, [])
    }

    /// Says that `line` holds `field`. It is `None` if there can be no such line, or that one holds something else.
    pub fn assign(&mut self, line: u32, field: Field) -> Option<()> {
        let place = self.lines.get_mut((line as usize).wrapping_sub(1)).filter(|place| **place == Any)?;
        *place = field;
        self.least = self.least.max(line as u8);
        Some(())
    }

    /// What line `line` holds. Lines count from 1.
    pub fn field(&self, line: u16) -> Field {
        self.lines.get(usize::from(line).wrapping_sub(1)).copied().unwrap_or(Any)
    }

    /// The first line that holds `field`, or 0.
    pub fn line_of(&self, field: Field) -> u16 {
        self.lines.iter().position(|&other| other == field).map_or(0, |index| index as u16 + 1)
    }

    /// Whether a line out of place here casts doubt on the caller's name, port or time. Some boards leave lines out of
    /// the rest of DOOR.SYS, which has none of those.
    pub fn is_vital(&self, line: u16) -> bool {
        self.kind != DropFileKind::DoorSys || line <= 21
    }
}
