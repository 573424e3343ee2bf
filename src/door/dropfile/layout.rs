//! Which line of each kind of drop file holds what.

use crate::sys::{Far, Text};
use crate::{far, text};
use Field::*;

/// What a line holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// The name, or its next part.
    Name,
    Alias,
    Port,
    /// The rate, or a sign of local play.
    Rate,
    /// `LOCAL` or 0 for local play.
    Remote,
    /// Local, serial or telnet, and after it the handle.
    LineKind,
    Handle,
    /// The board's software.
    Software,
    Minutes,
    Seconds,
    Ansi,
    Node,
    /// BBSDEV.DRP's own, from here on.
    Version,
    /// The kind of line as a word, and after it the number that goes with that.
    Medium,
    Parameter,
    /// What tells this caller from all others.
    Key,
    LogOff,
    Encoding,
}

/// A kind of drop file.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The file's name.
    pub file: Text,
    /// The fewest lines that will do.
    pub least: u8,
    /// Whether DOORWAY's short file goes by this name too.
    pub short_form: bool,
    /// Lines count from 1, and unused places are line 0.
    fields: [(u8, Field); 9],
}

const fn layout<const N: usize>(file: Text, least: u8, used: [(u8, Field); N]) -> Layout {
    let (mut fields, mut index) = ([(0, Name); 9], 0);
    while index < N {
        fields[index] = used[index];
        index += 1;
    }
    Layout { file, least, short_form: false, fields }
}

/// The place of DORINFO in `LAYOUTS`, whose name varies.
pub const DORINFO: usize = 1;
/// From this place on, the kinds can name a socket. A native door takes those first, and the last of them first.
pub const DOOR32: usize = 7;

/// Every kind, best first: a board that writes several at once has its first read.
#[rustfmt::skip]
pub const LAYOUTS: Far<[Layout; 9]> = far!([Layout; 9] = [
    Layout { short_form: true, ..layout(text!("DOOR.SYS"), 20,
        [(1, Port), (2, Rate), (4, Node), (10, Name), (18, Seconds), (19, Minutes), (20, Ansi), (36, Alias), (39, Ansi)]) },
    layout(text!("DORINFO1.DEF"), 12, [(4, Port), (5, Rate), (7, Name), (8, Name), (10, Ansi), (12, Minutes)]),
    layout(text!("PCBOARD.SYS"), 0, []),
    layout(text!("CALLINFO.BBS"), 29, [(1, Name), (5, Minutes), (6, Ansi), (28, Remote), (29, Port), (31, Rate), (35, Node)]),
    layout(text!("CHAIN.TXT"), 21, [(2, Alias), (3, Name), (14, Ansi), (15, Remote), (16, Seconds), (20, Rate), (21, Port)]),
    layout(text!("SFDOORS.DAT"), 10, [(2, Name), (5, Rate), (6, Port), (7, Minutes), (10, Ansi), (24, Node)]),
    layout(text!("TRIBBS.SYS"), 13, [(2, Name), (6, Ansi), (7, Minutes), (11, Node), (12, Port), (13, Rate), (19, Alias)]),
    layout(text!("DOOR32.SYS"), 10,
        [(1, LineKind), (2, Handle), (3, Rate), (4, Software), (6, Name), (7, Alias), (9, Minutes), (10, Ansi), (11, Node)]),
    layout(text!("BBSDEV.DRP"), 18,
        [(1, Version), (2, Medium), (3, Parameter), (4, Name), (5, Key), (8, Ansi), (11, LogOff), (12, Encoding), (18, Node)]),
]);

/// DOORWAY's DOOR.SYS.
pub const DOORWAY: Layout = layout(text!("DOOR.SYS"), 5, [(1, Name), (2, Port), (3, Rate), (4, Minutes), (5, Ansi)]);

impl Layout {
    /// Whether this is PCBOARD.SYS, which has no lines.
    pub fn is_binary(&self) -> bool {
        self.least == 0
    }

    /// What line `line` holds, if we want it.
    pub fn field(&self, line: u16) -> Option<Field> {
        self.fields.iter().find(|(at, _)| u16::from(*at) == line).map(|&(_, field)| field)
    }

    /// The line that the name starts on.
    pub fn name_line(&self) -> u16 {
        self.fields.iter().find(|(_, field)| *field == Name).map_or(0, |&(line, _)| line.into())
    }
}
