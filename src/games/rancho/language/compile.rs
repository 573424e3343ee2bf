//! From RNGAME.TXL to RNGAME.LNG.

use super::{DEFENSES, Entry, FILE, Index, MOST_MESSAGES, Message, SIGNATURE, SLOTS_AT, TOYS};
use crate::games::rancho::config;
use crate::games::rancho::files::{DRAFT, SLOT, compiled_file, write_slot};
use crate::games::rancho::sources::encoding_code;
use doorjamb::prelude::files::{File, FileError, Open, TextFile, declare_encoding_from, failed};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Line, Lock, Sink, Stop, Text, files, text};
use zerocopy::{FromZeros, IntoBytes};

const DEFAULTS: &[u8] = b"RNGAME.TX_";
const OWN: &[u8] = b"RNGAME.TXL";
const LISTS: [(&[u8], Message); 2] = [(b"SEXTOYS.LST", TOYS), (b"DEFENSE.LST", DEFENSES)];
const SIZE_LIMIT: u32 = 512 * 1024;

/// A number that changes when a source does: made of their times, lengths and encoding.
#[inline(never)]
pub fn stamp() -> Result<u32, Stop> {
    let mut stamp = u32::from(encoding_code().unwrap_or(0));
    let mut add = |name: &[u8], figure: u32| {
        stamp = stamp.wrapping_add((Message::new(name).0 ^ figure).wrapping_mul(0x9E37_79B1))
    };
    let sources = [DEFAULTS, OWN, LISTS[0].0, LISTS[1].0];
    files::list(b"", &mut |name, minute| {
        let stem = |name: &[u8]| Message::new(name.split_last().map_or(name, |(_, stem)| stem));
        if sources.iter().any(|source| stem(source) == stem(name)) {
            add(name, minute);
        }
    });
    for name in sources {
        if let Some(mut disk) = File::find_or_default(name)? {
            add(name, disk.length()? << 8);
        }
    }
    Ok(stamp)
}

/// Turns a message's source into what is stored, and says how many arguments it uses; or says what is wrong with it.
#[inline(never)]
fn translate(source: &[u8], text: &mut Line) -> Result<u8, Text> {
    let (mut bytes, mut arguments) = (source.iter().copied(), 0);
    while let Some(byte) = bytes.next() {
        let next = if matches!(byte, b'\\' | b'~' | b'{') { bytes.next() } else { None };
        match (byte, next) {
            (b'\\', None) => return Ok(arguments),
            (b'\\', Some(b'n')) => text.put(b'\n'),
            (b'\\', Some(b'\\' | b' ')) => text.put(next.unwrap_or(byte)),
            (b'\\', _) => {
                return Err(text!(
                    "a backslash must be followed by n, a blank, another backslash or the end of the line"
                ));
            }
            (
                b'~',
                Some(
                    b'A'..=b'P'
                    | b'a'..=b'h'
                    | b'W'..=b'Z'
                    | b'1'
                    | b'2'
                    | b'6'
                    | b'7'
                    | b'('
                    | b')'
                    | b'{'
                    | b'}'
                    | b'<'
                    | b'>'
                    | b'~'
                    | 0xFE,
                ),
            ) => {
                text.put(byte);
                text.put(next.unwrap_or(byte));
            }
            (b'~', _) => {
                return Err(text!("a ~~ must be followed by a code that the manual lists; write ~~~~ for a tilde"));
            }
            (b'{', Some(letter @ b'a'..=b'z')) => {
                arguments = arguments.max(letter - b'a' + 1);
                text.put(byte);
                text.put(letter);
                loop {
                    let byte = bytes.next().filter(|byte| matches!(byte, b'0'..=b'9' | b'$' | b',' | b'-' | b'}'));
                    text.put(byte.ok_or(text!(
                        "a brace is not closed, or has something other than digits, $ , and - after its letter"
                    ))?);
                    if byte == Some(b'}') {
                        break;
                    }
                }
            }
            (b'{', _) => return Err(text!("an opening brace must be followed by an argument's letter")),
            _ => text.put(byte),
        }
    }
    text.put(b'\n');
    Ok(arguments)
}

struct Compiler<'a> {
    index: &'a mut Index,
    out: File,
    slots: u16,
    /// The first slot of the source being read. A message that starts before it is being replaced.
    first: u16,
    mistakes: u16,
}

impl Compiler<'_> {
    /// Adds a variant. Only our own source, which is read first, may bring a `new` name.
    #[inline(never)]
    fn add(&mut self, message: Message, text: &[u8], arguments: u8, new: bool) -> Result<Result<(), Text>, Stop> {
        let (index, slot) = (&mut *self.index, self.slots);
        if let (Err(place), true) = (index.search(message), new && usize::from(index.count) < MOST_MESSAGES) {
            index.entries.copy_within(place..MOST_MESSAGES - 1, place + 1);
            index.entries[place] = Entry { message, slot, variants: 0, state: 0 };
            index.count += 1;
        }
        let Some(entry) = index.entry(message) else {
            return Ok(Err(text!("no message has this name; RNGAME.TX_ has them all")));
        };
        if !new && arguments > entry.state {
            return Ok(Err(text!("uses an argument that this message does not have")));
        }
        if entry.slot < self.first {
            (entry.slot, entry.variants) = (slot, 0);
        }
        if entry.slot + u16::from(entry.variants) != slot {
            return Ok(Err(text!("the variants of a message must follow one another")));
        }
        if entry.variants == u8::MAX || slot == u16::MAX {
            return Ok(Err(text!("is past the limit of 255")));
        }
        (entry.variants, entry.state, self.slots) = (entry.variants + 1, entry.state.max(arguments), slot + 1);
        write_slot(&mut self.out, SLOTS_AT + u32::from(slot) * SLOT, text).map(Ok)
    }

    /// Reads messages, or with `list` the variants of that one. A line with a mistake is reported and left out.
    #[inline(never)]
    fn read(&mut self, disk: File, list: Option<Message>, new: bool) -> Result<(), Stop> {
        let (mut buffer, mut line, mut headed) = ([0; 512], Line::new(), list.is_some());
        let mut file = TextFile::within(disk, &mut buffer, Stop::Setup, SIZE_LIMIT)?;
        self.first = self.slots;
        while let Some(source) = file.next_line(&mut line)? {
            let (mut text, equals) = (Line::new(), source.iter().position(|&byte| byte == b'='));
            let added = match (list, equals.and_then(|at| source.split_at_checked(at))) {
                _ if source.first().is_none_or(|&first| first == b';') => continue,
                _ if !headed && same(source, text!("LANGUAGE 1")) => {
                    headed = true;
                    continue;
                }
                _ if !headed => {
                    return Err(file.refuse(
                        text!("does not start with LANGUAGE 1, so it may be the original program's; it is not used"),
                        &[],
                    ));
                }
                (Some(list), _) => self.add(list, source, 0, true)?,
                (None, Some((name, [_, source @ ..]))) => match translate(source.trim_ascii(), &mut text) {
                    Ok(arguments) => self.add(Message::new(name.trim_ascii()), &text, arguments, new)?,
                    Err(cause) => Err(cause),
                },
                _ => Err(text!("should be: name = text")),
            };
            if let Err(cause) = added {
                self.mistakes += 1;
                file.refuse(cause, &[]);
                // One report of a list that is too long will do.
                if list.is_some() {
                    break;
                }
            }
        }
        if list.is_some() && self.slots == self.first {
            return Err(file.refuse(text!("has no entries, so they go by number alone"), &[]));
        }
        Ok(())
    }
}

/// Compiles the language, and returns how many mistakes there were in the sysop's files. Ours stands in for each.
#[inline(never)]
pub fn compile(_: &Lock) -> Result<u16, Stop> {
    // RCL has not read the config file.
    File::find_edited(config::FILE)?.map_or(Ok(()), declare_encoding_from)?;
    let mut index = Index::new_zeroed();
    let mut compiler =
        Compiler { index: &mut index, out: File::open(DRAFT, Open::Replace)?, slots: 0, first: 0, mistakes: 0 };
    compiler.out.zero(0, SLOTS_AT)?;
    compiler.read(File::open(DEFAULTS, Open::Read)?, None, true)?;
    let sources = [(OWN, None), (LISTS[0].0, Some(TOYS)), (LISTS[1].0, Some(DEFENSES))];
    for (name, list) in sources {
        let disk = if list.is_some() {
            Some(File::find_or_default(name)?.ok_or_else(|| failed(name, FileError::Missing))?)
        } else {
            File::find(name, Open::Read)?
        };
        match disk.map(|disk| compiler.read(disk, list, false)) {
            Some(Err(Stop::Setup)) => compiler.mistakes += 1,
            Some(Err(stop)) => return Err(stop),
            _ => {}
        }
    }
    let Compiler { mut out, mistakes, .. } = compiler;
    (index.signature, index.stamp) = (SIGNATURE, stamp()?);
    out.write_at(0, index.as_bytes())?;
    out.commit()?;
    drop(out);
    files::replace(&compiled_file(FILE)?, DRAFT).map(|()| mistakes)
}
