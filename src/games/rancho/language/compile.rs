//! From RNGAME.TXL to RNGAME.LNG.

use super::{DEFENSES, FILE, Index, IndexedMessage, MOST_MESSAGES, Message, SIGNATURE, SLOTS_AT, TOYS, slot_at};
use crate::games::rancho::compiling::{Pulse, beat, compile_into};
use crate::games::rancho::config;
use crate::games::rancho::files::{compiled_file, write_slot};
use crate::games::rancho::sources::{COMPILED_LIMIT, encoding_code};
use core::slice::Iter;
use doorjamb::prelude::files::{File, FileError, Open, TextFile, declare_encoding_from, failed};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::screen::hot;
use doorjamb::prelude::{Line, Lock, Sink, Stop, Text, files, text, very_cold};
use zerocopy::{FromZeros, IntoBytes};

const OUR_MESSAGES: &[u8] = b"RNGAME.TX_";
const SYSOPS_MESSAGES: &[u8] = b"RNGAME.TXL";
const TOY_LIST: &[u8] = b"SEXTOYS.LST";
const DEFENSE_LIST: &[u8] = b"DEFENSE.LST";

/// A file's name without its last letter.
fn stem(name: &[u8]) -> &[u8] {
    name.split_last().map_or(name, |(_, stem)| stem)
}

/// A number that changes when a source does. It is made of their times, their lengths and their encoding.
#[inline(never)]
pub fn stamp() -> Result<u32, Stop> {
    const MIXER: u32 = 0x9E37_79B1;
    let sources = [OUR_MESSAGES, SYSOPS_MESSAGES, TOY_LIST, DEFENSE_LIST];
    let mut stamp = u32::from(encoding_code().unwrap_or(0));
    // A sum does not depend on the order in which DOS lists the files.
    let mut add = |name: &[u8], figure: u32| {
        stamp = stamp.wrapping_add((Message::new(name).0 ^ figure).wrapping_mul(MIXER));
    };
    files::list(b"", &mut |name, minute| {
        // A file and its default differ in their last letter.
        let is_named = |source: &&[u8]| source.len() == name.len() && stem(source).eq_ignore_ascii_case(stem(name));
        if sources.iter().any(is_named) {
            add(name, minute);
        }
    });
    for name in sources {
        if let Some(mut file) = File::find_or_default(name)? {
            add(name, file.length()? << 8);
        }
    }
    Ok(stamp)
}

/// Whether `byte` may follow a `~`. The manual lists them.
fn is_screen_code(byte: u8) -> bool {
    matches!(byte, b'A'..=b'P' | b'a'..=b'h' | b'W'..=b'Z') || b"1267(){}<>~\xFE".contains(&byte)
}

/// Copies all up to the next backslash, tilde or opening brace.
#[inline(never)]
fn copy_plain(bytes: &mut Iter<u8>, text: &mut Line) {
    hot();
    let rest = bytes.as_slice();
    let length = rest.iter().position(|byte| matches!(byte, b'\\' | b'~' | b'{')).unwrap_or(rest.len());
    // What is stored is never longer than its source.
    let _ = text.extend_from_slice(&rest[..length]);
    *bytes = rest[length..].iter();
}

/// Turns a message's source into what is stored. Gives how many arguments it uses, or what is wrong with it.
#[inline(never)]
fn translate(source: &[u8], text: &mut Line) -> Result<u8, Text> {
    let mut bytes = source.iter();
    let mut arguments = 0;
    loop {
        copy_plain(&mut bytes, text);
        let Some(&byte) = bytes.next() else { break };
        match byte {
            b'\\' => match bytes.next().copied() {
                // A backslash at the end leaves the cursor on the line.
                None => return Ok(arguments),
                Some(b'n') => text.put(b'\n'),
                Some(escaped @ (b'\\' | b' ')) => text.put(escaped),
                Some(_) => {
                    return Err(text!(
                        "a backslash must be followed by n, a blank, another backslash or the end of the line"
                    ));
                }
            },
            b'~' => {
                let code = bytes.next().copied().filter(|&code| is_screen_code(code));
                text.put(b'~');
                text.put(
                    code.ok_or(text!("a ~~ must be followed by a code that the manual lists; write ~~~~ for a tilde"))?,
                );
            }
            _ => arguments = arguments.max(1 + translate_field(&mut bytes.by_ref().copied(), text)?),
        }
    }
    text.put(b'\n');
    Ok(arguments)
}

/// Copies a field such as `{b$9}`, whose opening brace has been read. Gives the number of its argument, from 0.
fn translate_field(bytes: &mut impl Iterator<Item = u8>, text: &mut Line) -> Result<u8, Text> {
    let Some(letter @ b'a'..=b'z') = bytes.next() else {
        return Err(text!("an opening brace must be followed by an argument's letter"));
    };
    text.put(b'{');
    text.put(letter);
    while let Some(byte @ (b'0'..=b'9' | b'$' | b',' | b'-' | b'}')) = bytes.next() {
        text.put(byte);
        if byte == b'}' {
            return Ok(letter - b'a');
        }
    }
    Err(text!("a brace is not closed, or has something other than digits, $ , and - after its letter"))
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Every message that there is. It is read first.
    OurMessages,
    /// Messages that take the place of ours.
    SysopsMessages,
    /// The variants of this one message, a line each.
    List(Message),
}

struct Compiler<'a> {
    index: &'a mut Index,
    out: File,
    next_slot: u16,
    /// The first slot of the source being read. A message that starts before it is being replaced.
    sources_first_slot: u16,
    mistakes: u16,
    pulse: Pulse<'a>,
}

impl Compiler<'_> {
    /// Adds a message with no variants to the index, if it is new and there is room.
    fn declare(&mut self, message: Message) {
        let index = &mut *self.index;
        if let Err(place) = index.search(message)
            && usize::from(index.count) < MOST_MESSAGES
        {
            index.messages.copy_within(place..index.count.into(), place + 1);
            index.messages[place] = IndexedMessage { message, first_slot: self.next_slot, variants: 0, scratch: 0 };
            index.count += 1;
        }
    }

    /// Gives the slot for one more variant of a message, or says why it cannot have one.
    #[inline(never)]
    fn add_variant(&mut self, source: Source, message: Message, arguments: u8) -> Result<u16, Text> {
        if source != Source::SysopsMessages {
            self.declare(message);
        }
        let slot = self.next_slot;
        let indexed = self.index.find(message).ok_or(text!("no message has this name; RNGAME.TX_ has them all"))?;
        if source == Source::SysopsMessages && arguments > indexed.arguments() {
            return Err(text!("uses an argument that this message does not have"));
        }
        if indexed.first_slot < self.sources_first_slot {
            indexed.first_slot = slot;
            indexed.variants = 0;
        }
        if indexed.end_slot() != slot.into() {
            return Err(text!("the variants of a message must follow one another"));
        }
        if indexed.variants == u8::MAX || slot == u16::MAX {
            return Err(text!("is past the limit of 255"));
        }
        indexed.variants += 1;
        indexed.note_arguments(arguments);
        self.next_slot += 1;
        Ok(slot)
    }

    /// Puts in `text` what a line is stored as, and gives its slot, or says what is wrong with it.
    fn take_line(&mut self, source: Source, line: &[u8], text: &mut Line) -> Result<u16, Text> {
        if let Source::List(message) = source {
            let _ = text.extend_from_slice(line);
            return self.add_variant(source, message, 0);
        }
        let equals = line.iter().position(|&byte| byte == b'=').ok_or(text!("should be: name = text"))?;
        let arguments = translate(line[equals + 1..].trim_ascii(), text)?;
        self.add_variant(source, Message::new(line[..equals].trim_ascii()), arguments)
    }

    /// Reads a file. A line with a mistake is reported and left out.
    #[inline(never)]
    fn read(&mut self, file: File, source: Source) -> Result<(), Stop> {
        // Each filling costs a seek to the source and one back.
        let mut buffer = [0; 8192];
        let mut line = Line::new();
        let mut file = TextFile::within(file, &mut buffer, Stop::Setup, COMPILED_LIMIT)?;
        let is_list = matches!(source, Source::List(_));
        let mut needs_heading = !is_list;
        self.sources_first_slot = self.next_slot;
        while let Some(line) = file.next_line(&mut line)? {
            beat(self.pulse, file.line);
            if line.is_empty() || line.starts_with(b";") {
                continue;
            }
            if needs_heading {
                if !same(line, text!("LANGUAGE 1")) {
                    let cause =
                        text!("does not start with LANGUAGE 1, so it may be the original program's; it is not used");
                    return Err(file.refuse(cause, &[]));
                }
                needs_heading = false;
                continue;
            }
            let mut text = Line::new();
            match self.take_line(source, line, &mut text) {
                Ok(slot) => write_slot(&mut self.out, slot_at(slot.into()), &text)?,
                Err(cause) => {
                    self.count_mistake();
                    file.refuse(cause, &[]);
                    // One report of a list that is too long will do.
                    if is_list {
                        break;
                    }
                }
            }
        }
        if is_list && self.next_slot == self.sources_first_slot {
            return Err(file.refuse(text!("has no entries, so they go by number alone"), &[]));
        }
        Ok(())
    }

    /// Reads a file that the sysop may have written. If it is refused, that is only one more mistake.
    fn read_sysops(&mut self, file: File, source: Source) -> Result<(), Stop> {
        match self.read(file, source) {
            Err(Stop::Setup) => self.count_mistake(),
            result => result?,
        }
        Ok(())
    }

    fn count_mistake(&mut self) {
        self.mistakes = self.mistakes.saturating_add(1);
    }
}

/// Compiles the language, and returns how many mistakes there were in the sysop's files. Ours stands in for each.
#[inline(never)]
pub fn compile(lock: &Lock, pulse: Pulse) -> Result<u16, Stop> {
    very_cold(|| compile_into(lock, &compiled_file(FILE)?, |out| compile_sources(out, pulse)))
}

#[inline(never)]
fn compile_sources(out: File, pulse: Pulse) -> Result<u16, Stop> {
    // RCL has not read the config file.
    File::find_edited(config::FILE)?.map_or(Ok(()), declare_encoding_from)?;
    let mut index = Index::new_zeroed();
    let mut compiler = Compiler { index: &mut index, out, next_slot: 0, sources_first_slot: 0, mistakes: 0, pulse };
    compiler.out.zero(0, SLOTS_AT)?;
    compiler.read(File::open(OUR_MESSAGES, Open::Read)?, Source::OurMessages)?;
    if let Some(file) = File::find(SYSOPS_MESSAGES, Open::Read)? {
        compiler.read_sysops(file, Source::SysopsMessages)?;
    }
    for (name, message) in [(TOY_LIST, TOYS), (DEFENSE_LIST, DEFENSES)] {
        let file = File::find_or_default(name)?.ok_or_else(|| failed(name, FileError::Missing))?;
        compiler.read_sysops(file, Source::List(message))?;
    }
    let Compiler { mut out, mistakes, .. } = compiler;
    index.signature = SIGNATURE;
    index.stamp = stamp()?;
    out.write_at(0, index.as_bytes())?;
    out.commit()?;
    Ok(mistakes)
}
