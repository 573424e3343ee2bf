//! Collecting what the lines of a drop file say about the caller, one line at a time.

use super::account::BoardQuirks;
use super::field::{Field, is_yes_or_no, port_number, says_local, whole};
use super::layout::{DOORWAY, DropFileKind, DropFileLayout};
use super::{Caller, MOST_SECONDS, bbsdev};
use crate::door::disk::{Line, TextFile};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::sys::Text;
use crate::sys::native::is_native;
use crate::text;
use core::num::NonZeroU32;
use core::ops::Range;

/// What ViSiON/3 always writes as DOOR.SYS's minutes.
const FIXED_MINUTES: u32 = 255;

/// What has been read so far.
pub struct Draft {
    pub caller: Caller,
    pub layout: DropFileLayout,
    pub quirks: BoardQuirks,
    pub is_local: bool,
    /// The time left in either unit, if the file gives it and it is not below zero.
    pub minutes: Option<u32>,
    pub seconds: Option<u32>,
    /// Where these are in the file, for their bytes as the board wrote them.
    pub name_at: Range<u32>,
    pub alias_at: Range<u32>,
    pub key_at: Range<u32>,
    /// The lines after the alias are out of place, so it is no alias.
    pub alias_has_moved: bool,
    /// The first line that does not look like its field.
    odd_line: Option<u16>,
    /// How many such lines cast doubt on the name, port or time.
    vital_odd_lines: u8,
    /// The name or the port could as well have come from some other line.
    is_doubtful: bool,
}

/// `number` as a file descriptor, or what should have been there.
pub fn descriptor(number: u32) -> Result<u32, Text> {
    if i32::try_from(number).is_ok() { Ok(number) } else { Err(text!("a descriptor or a handle")) }
}

impl Draft {
    pub fn new(caller: Caller, layout: DropFileLayout) -> Self {
        Self {
            caller,
            layout,
            quirks: BoardQuirks::empty(),
            is_local: false,
            minutes: None,
            seconds: None,
            name_at: 0..0,
            alias_at: 0..0,
            key_at: 0..0,
            alias_has_moved: false,
            odd_line: None,
            vital_odd_lines: 0,
            is_doubtful: false,
        }
    }

    /// Fills in what a described file has no line for: COM1, ANSI, and all day.
    pub fn assume_the_rest(&mut self) {
        let lacks = |field| self.layout.line_of(field) == 0;
        self.caller.port = 1;
        self.caller.ansi = lacks(Field::Ansi);
        self.seconds = (lacks(Field::Minutes) && lacks(Field::Seconds)).then_some(MOST_SECONDS);
    }

    /// Takes a field's text, or says what should have been there.
    #[inline(never)]
    pub fn take(&mut self, field: Field, text: &[u8]) -> Result<(), Text> {
        let caller = &mut self.caller;
        let value = number(text, 10).map(|(value, _)| value);
        let says_local = says_local(text);
        match field {
            // ENiGMA½ gives a one-word name as both first and last.
            Field::Name if Name::new(text) == Some(caller.name) => {}
            Field::Name => caller.name.add(text).ok_or(text!("a name of 40 characters at most"))?,
            Field::Alias => caller.alias = Name::new(text).unwrap_or(Name::NOBODY),
            Field::UserNumber => caller.account.number = whole(text).and_then(NonZeroU32::new),
            Field::Port if says_local => self.is_local = true,
            Field::Port => caller.port = port_number(text).ok_or(text!("a COM port"))?,
            Field::Rate => {
                self.is_local |= says_local || value == Some(0);
                caller.rate = value.unwrap_or(0);
            }
            Field::Remote => self.is_local |= says_local || value == Some(0),
            Field::LineKind => caller.port = whole(text).filter(|&kind| kind <= 2).ok_or(text!("0, 1 or 2"))? as u8,
            Field::Handle if is_native() => {
                caller.channel().handle = value.filter(|_| caller.port != 0).map(descriptor).transpose()?;
                caller.channel().serial = caller.port == 1;
                caller.port = caller.port.min(1);
            }
            // A Windows handle means nothing to DOS, where the emulator or NetFoss gives the caller COM1.
            Field::Handle if caller.port == 1 => {
                caller.port = value.filter(|port| (1..=4).contains(port)).unwrap_or(1) as u8
            }
            Field::Handle => caller.port = caller.port.min(1),
            // On Unix, Mystic carries the caller to the door's terminal, whatever socket it names.
            Field::Software if is_native() && text.starts_with(b"Mystic") => caller.channel().relayed = true,
            // ViSiON/3 and BinktermPHP put the board's own name here, so the version must follow.
            Field::Software => {
                self.quirks.set(BoardQuirks::WWIV, matches!(text, [b'W', b'W', b'I', b'V', b' ', b'0'..=b'9', ..]));
            }
            // WWIV multiplies its minutes by 60.
            Field::Minutes if self.quirks.contains(BoardQuirks::WWIV) && value.is_some_and(|time| time % 60 == 0) => {
                self.seconds = value;
            }
            Field::Minutes if self.seconds > Some(0) && self.seconds == value.map(|minutes| minutes / 60) => {
                return Err(text!("the minutes left, and not the seconds"));
            }
            Field::Minutes => self.minutes = value,
            Field::Seconds => self.seconds = value,
            // GR or G, RIP, COLOR, TRUE or Y; or a number, of which 2 is AVATAR and 3 RIP. 7E is seven bits, and plain.
            Field::Ansi | Field::AnsiToo => {
                caller.ansi |= matches!(
                    text.first().map(u8::to_ascii_uppercase),
                    Some(b'G' | b'R' | b'C' | b'T' | b'Y' | b'1'..=b'6')
                );
            }
            Field::Node => caller.node = value.map_or(caller.node, |node| node as u16),
            Field::Columns => caller.size.take_columns(whole(text).unwrap_or(0)),
            Field::Rows => caller.size.take_rows(whole(text).unwrap_or(0)),
            Field::EventTime => self.alias_has_moved |= is_yes_or_no(text),
            Field::ErrorCorrection => self.alias_has_moved |= !field.looks_right(text),
            _ => return bbsdev::take(self, field, text, value),
        }
        Ok(())
    }

    /// The seconds left, or `None` if the caller has overrun their time.
    pub fn time_left(&self) -> Option<u32> {
        // Synchronet stops its seconds at 32767 and others let them overflow, so the greater is usually the truth.
        let minutes = self.minutes.filter(|&minutes| minutes != FIXED_MINUTES || self.seconds.is_none());
        let seconds = minutes.map(|minutes| minutes.saturating_mul(60)).max(self.seconds)?;
        Some(seconds.min(MOST_SECONDS))
    }

    /// Reads a file of any kind that has lines.
    #[inline(never)]
    pub fn read_lines(&mut self, file: &mut TextFile) -> Result<(), Stop> {
        let line = &mut Line::new();
        if self.layout.kind == DropFileKind::DoorSys && is_doorways(file, line, self.layout.least)? {
            self.layout = DOORWAY.read();
        }
        let mut start = file.position();
        while let Some(text) = file.next_line(line)? {
            let field = self.layout.field(file.line);
            if let Some(wanted) = field.refusal(text).or_else(|| self.take(field, text).err()) {
                return Err(file.refuse(text!("this should be {}"), &[wanted.into()]));
            }
            self.is_doubtful |= self.doubts(field, text);
            if !field.looks_right(text) {
                self.odd_line.get_or_insert(file.line);
                self.vital_odd_lines += u8::from(self.layout.is_vital(file.line));
            } else if self.layout.kind == DropFileKind::Dorinfo && field == Field::Number && text.is_empty() {
                // This may be the last name, which is often blank.
                self.odd_line.get_or_insert(file.line);
            }
            self.quirks |= BoardQuirks::in_line(self.layout.kind, file.line, text);
            let end = file.position();
            match field {
                Field::Name if !self.name_at.is_empty() => self.name_at.end = end,
                Field::Name => self.name_at = start..end,
                Field::Alias => self.alias_at = start..end,
                Field::Key => self.key_at = start..end,
                _ => {}
            }
            start = end;
        }
        self.check_whole(file)
    }

    /// Whether `text` is possible for `field`, but so unusual that one odd line elsewhere makes a swap the likelier.
    fn doubts(&self, field: Field, text: &[u8]) -> bool {
        let spells_out_port =
            matches!(self.layout.kind, DropFileKind::DoorSys | DropFileKind::Dorinfo | DropFileKind::Callinfo);
        match field {
            // A letter that CP437 lacks has become a `?`.
            Field::Name => is_yes_or_no(text) || !text.is_empty() && text.iter().all(|&byte| byte < b'?'),
            Field::Port | Field::Remote => spells_out_port && whole(text).is_some(),
            // Only its rate says whether TRIBBS.SYS is for a local caller.
            Field::Rate if self.layout.kind == DropFileKind::Tribbs => whole(text).is_none(),
            Field::Rate => self.caller.port != 0 && whole(text) == Some(0),
            _ => false,
        }
    }

    /// Refuses a file, read to its end, whose lines are too few or out of place.
    fn check_whole(&self, file: &mut TextFile) -> Result<(), Stop> {
        let least = self.layout.least;
        // Without one of its other lines, DORINFO's closing -1 stands where the minutes should.
        let ends_early = self.layout.kind == DropFileKind::Dorinfo && self.minutes.is_none() && file.line == 13;
        if file.line <= least.into() || ends_early {
            let least = least + u8::from(ends_early);
            return Err(file.refuse(text!("missing; this kind of drop file has {} lines or more"), &[least.into()]));
        }
        match self.odd_line {
            Some(line) if self.vital_odd_lines > 1 || self.is_doubtful => {
                file.line = line;
                let cause = text!("the lines are shifted or out of order; have the board write another kind of file");
                Err(file.refuse(cause, &[]))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a DOOR.SYS is DOORWAY's, which starts with a name and has fewer lines than the usual one's `least`.
fn is_doorways(file: &mut TextFile, line: &mut Line, least: u8) -> Result<bool, Stop> {
    let first = file.next_line(line)?.unwrap_or_default();
    let mut is_doorways = !(says_local(first) || first.first() > Some(&b'9') && port_number(first).is_some());
    while is_doorways && let Some(text) = file.next_line(line)? {
        is_doorways = text.is_empty() || file.line < least.into();
    }
    file.rewind()?;
    Ok(is_doorways)
}
