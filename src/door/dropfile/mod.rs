//! Who is calling, from the file that the board leaves for the door.
//!
//! Several kinds hold the caller's password, and in a broken file it could be on any line. So no message here
//! quotes one. They are never written to, since boards read changes back.

mod bbsdev;
mod find;
mod layout;
mod pcboard;
#[cfg(test)]
mod tests;

use super::disk::{Disk, Line, TextFile, file_name, in_folder};
use super::name::Name;
use super::report::{Stop, report_at};
use super::setup::{number, same};
use crate::cp437::Encoding;
use crate::sys::native::NATIVE;
use crate::sys::{Channel, Charset, Open, Text};
use crate::text;
pub(crate) use find::locate;
use layout::{Field, Layout};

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
    /// An EXE has none, so that it pays nothing for it.
    pub(crate) channel: [Channel; NATIVE as usize],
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
        channel: [Channel::STDIO; _],
    };

    /// How a native door reaches the caller.
    pub(crate) fn channel(&mut self) -> &mut Channel {
        self.channel.first_mut().expect("only a native door asks")
    }
}

/// A caller in the making.
struct Draft {
    caller: Caller,
    local: bool,
}

/// The port in `COM1:`, `COM1` or `1`.
fn port_number(text: &[u8]) -> Option<u8> {
    let digits = text.split_at_checked(3).filter(|(com, _)| same(com, text!("COM"))).map_or(text, |(_, rest)| rest);
    number(digits.trim_ascii(), 10).filter(|&(port, _)| port <= 100).map(|(port, _)| port as u8)
}

fn handle(number: u32) -> Result<u16, Text> {
    number.try_into().map_err(|_| text!("a descriptor up to 65535"))
}

fn says_local(text: &[u8]) -> bool {
    same(text, text!("LOCAL")) || same(text, text!("KB"))
}

impl Draft {
    /// Takes a field's text, or says what should have been there.
    #[inline(never)]
    fn take(&mut self, field: Field, text: &[u8]) -> Result<(), Text> {
        let caller = &mut self.caller;
        let value = number(text, 10).map(|(value, _)| value);
        let says_local = says_local(text);
        match field {
            // ENiGMA½ gives a one-word name as both first and last.
            Field::Name if Name::new(text) == Some(caller.name) => {}
            Field::Name => caller.name.add(text).ok_or(text!("a name of 40 characters at most"))?,
            Field::Alias => caller.alias = Name::new(text).unwrap_or(Name::NOBODY),
            Field::Port if says_local => self.local = true,
            Field::Port => caller.port = port_number(text).ok_or(text!("a COM port"))?,
            Field::Rate => {
                self.local |= says_local || value == Some(0);
                caller.rate = value.unwrap_or(0);
            }
            Field::Remote => self.local |= says_local || value == Some(0),
            Field::LineKind => caller.port = value.filter(|&kind| kind <= 2).ok_or(text!("0, 1 or 2"))? as u8,
            Field::Handle if NATIVE => {
                caller.channel().handle = value.filter(|_| caller.port != 0).map(handle).transpose()?;
                caller.channel().serial = caller.port == 1;
                caller.port = caller.port.min(1);
            }
            // On Unix, Mystic carries the caller to the door's terminal, whatever socket it names.
            Field::Software if NATIVE => caller.channel().relayed = text.starts_with(b"Mystic"),
            Field::Software => {}
            // A Windows handle means nothing to DOS, where the emulator or NetFoss gives the caller COM1.
            Field::Handle if caller.port == 1 => {
                caller.port = value.filter(|port| (1..=4).contains(port)).unwrap_or(1) as u8
            }
            Field::Handle => caller.port = caller.port.min(1),
            // A file that has both caps or overflows the seconds, so the greater is the truth.
            Field::Minutes | Field::Seconds if text.first() == Some(&b'-') => {}
            Field::Minutes | Field::Seconds => {
                let unit = if matches!(field, Field::Minutes) { 60 } else { 1 };
                let seconds = value.ok_or(text!("the time left"))?.min(MOST_SECONDS) * unit;
                caller.seconds = caller.seconds.max(seconds.min(MOST_SECONDS));
            }
            // GR or G, RIP, COLOR, TRUE or Y; or a number, of which 2 is AVATAR and 3 RIP. 7E is seven bits, and plain.
            Field::Ansi => {
                caller.ansi |= matches!(
                    text.first().map(u8::to_ascii_uppercase),
                    Some(b'G' | b'R' | b'C' | b'T' | b'Y' | b'1'..=b'6')
                );
            }
            Field::Node => caller.node = value.map_or(caller.node, |node| node as u16),
            Field::Version | Field::Medium | Field::Parameter | Field::Key | Field::LogOff | Field::Encoding => {
                return bbsdev::take(caller, field, text, value);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn read_lines(&mut self, disk: Disk, mut layout: Layout) -> Result<(), Stop> {
        let (mut buffer, mut line) = ([0; 256], Line::new());
        let mut file = TextFile::new(disk, &mut buffer, Stop::DropFile)?;
        file.declare(if layout.field(1) == Some(Field::Version) { Encoding::Utf8 } else { Encoding::Cp437 });
        while let Some(text) = file.next_line(&mut line)? {
            // DOORWAY's DOOR.SYS starts with a name and not a port.
            let is_port = || says_local(text) || text.first() > Some(&b'9') && port_number(text).is_some();
            if file.line == 1 && layout.short_form && !is_port() {
                layout = layout::DOORWAY;
            }
            if let Some(field) = layout.field(file.line) {
                self.take(field, text).map_err(|wanted| file.refuse(text!("this should be {}"), &[wanted.into()]))?;
            }
        }
        if file.line <= layout.least.into() {
            return Err(
                file.refuse(text!("missing; this kind of drop file has {} lines or more"), &[layout.least.into()])
            );
        }
        Ok(())
    }
}

/// Whether `path` ends in the name of a drop file.
pub(crate) fn is_named(path: &[u8]) -> bool {
    find::kind(file_name(path)).is_some()
}

/// Whether `path` is the name of a drop file, or of a folder that holds one.
pub(crate) fn is_at(path: &[u8]) -> bool {
    let mut found = is_named(path);
    crate::sys::list(&in_folder(path, b""), &mut |name, _| found |= is_named(name));
    found
}

/// Reads the drop file `given`, or the one in the folder `given`. `node` picks among several DORINFO files.
#[inline(never)]
pub(crate) fn read(given: &[u8], node: Option<u32>) -> Result<Caller, Stop> {
    let (path, layout) = locate(given, node)?;
    let disk = Disk::open(&path, Open::Read).map_err(|_| Stop::DropFile)?;
    let node = find::dorinfo_node(file_name(&path)).unwrap_or(1);
    let channel = [Channel { charset: Some(Charset::Cp437), ..Channel::STDIO }; _];
    let mut draft = Draft { caller: Caller { seconds: 0, ansi: false, node, channel, ..Caller::LOCAL }, local: false };
    if layout.is_binary() { pcboard::read(&mut draft, disk) } else { draft.read_lines(disk, layout) }?;
    let mut caller = draft.caller;
    if draft.local {
        caller.port = 0;
    }
    if caller.name.is_empty() {
        caller.name = caller.alias;
    }
    if caller.name.is_empty() {
        report_at(&path, layout.name_line(), text!("the caller has no name; check what the board writes there"), &[]);
        return Err(Stop::DropFile);
    }
    Ok(caller)
}
