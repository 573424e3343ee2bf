//! BANNED.TXT: a name on each line, up to any `;`. A name that such a line cannot hold stands in quotes.

use crate::cp437::{Encoding, from_unicode, to_unicode};
use crate::door::disk::declared;
use crate::door::disk::escapes::{escaped, legible, unescaped};
use crate::door::disk::{self, Writer};
use crate::door::lists::{self, without_remark};
use crate::door::name::Name;
use crate::door::report::output::Stdout;
use crate::door::setup::spelled_plainly;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::{done, report, say};

pub const FILE: &[u8] = b"BANNED.TXT";

/// What the sysop has decided about a caller.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Banned,
    Allowed,
}

/// The name that a file in UTF-8 gives, where `name` came from a native command line and CP437 cannot spell it.
pub fn as_in_files(name: &Name) -> Option<Name> {
    let is_foreign = |character: char| from_unicode(character.into()).is_none();
    let plain = spelled_plainly(name.bytes())?;
    str::from_utf8(name.bytes()).ok().filter(|text| text.chars().any(is_foreign)).and_then(|_| Name::new(&plain))
}

/// What stands in quotes at the start of `line`, if it has a `;` or an escape. Other quotes are part of a name.
#[inline(never)]
fn quoted(line: &[u8]) -> Option<&[u8]> {
    let rest = line.trim_ascii().strip_prefix(b"\"")?;
    let inside = rest.get(..rest.iter().position(|&byte| byte == b'"')?)?;
    (inside.contains(&b';') || *unescaped(inside) != *inside).then_some(inside)
}

/// Whether `line` shuts `name` out. A line without quotes also holds for that name with a `;` and anything after it.
pub fn bans(line: &[u8], name: &Name) -> bool {
    let entry = quoted(line).map_or_else(|| Name::new(without_remark(line)), |inside| Name::new(&unescaped(inside)));
    let Some(entry) = entry.filter(|entry| !entry.is_empty()) else { return false };
    entry == *name || Name::new(without_remark(name.bytes())) == Some(entry) || as_in_files(name) == Some(entry)
}

/// Whether any of a caller's `names` is listed. A list that cannot be read is reported, and shuts nobody out.
#[inline(never)]
pub fn is_banned(names: &[&Name]) -> bool {
    let mut is_listed = false;
    let _ = lists::each_line(FILE, &mut |line| is_listed |= names.iter().any(|name| bans(line, name)));
    is_listed
}

/// Prints the names.
pub fn show() -> Result<(), Stop> {
    lists::each_line(FILE, &mut |line| {
        let entry = quoted(line).unwrap_or(without_remark(line));
        if !entry.is_empty() {
            let entry = legible(entry);
            say!(&mut Stdout, "Banned: {}\n", &entry[..]);
        }
    })
}

/// Adds a line for `name`. With no `encoding` the line is ASCII, which is right in any.
#[inline(never)]
fn write_entry(out: &mut Writer, name: &[u8], encoding: Option<Encoding>) {
    // In CP437, lines and signs could make the file look like UTF-8, or like one with a byte-order mark.
    let is_awkward = |byte: u8| match encoding {
        _ if byte.is_ascii() => byte.is_ascii_control(),
        Some(Encoding::Cp437) => matches!(byte, 0xB0..=0xDF | 0xEF..),
        Some(Encoding::Utf8) => byte == 0xFF,
        Some(Encoding::Latin1) | None => true,
    };
    let needs_quotes = name.iter().any(|&byte| byte == b';' || is_awkward(byte)) || quoted(name).is_some();
    let quote: &[u8] = if needs_quotes { b"\"" } else { b"" };
    out.write(quote);
    for &byte in &escaped(name, &|byte| needs_quotes && (is_awkward(byte) || matches!(byte, b'"' | b'\\'))) {
        match char::from_u32(to_unicode(byte).into()).filter(|_| encoding == Some(Encoding::Utf8)) {
            Some(character) => out.write(character.encode_utf8(&mut [0; 4]).as_bytes()),
            None => out.write(&[byte]),
        }
    }
    out.write_line(quote);
}

/// Puts `name` on the list or takes it off, and keeps the other lines as they were saved.
#[inline(never)]
pub fn set(_: &Lock, name: &Name, verdict: Verdict) -> Result<(), Stop> {
    let banned = verdict == Verdict::Banned;
    disk::rewrite(FILE, |out| {
        let mut found = false;
        let mut encoding = declared::file_encoding().or(Some(Encoding::Cp437));
        let mut buffer = [0; 256];
        if let Some(file) = &mut lists::open(FILE, &mut buffer)? {
            out.write(file.mark());
            while let Some(line) = lists::next_line(file)? {
                let is_theirs = bans(&line, name);
                found |= is_theirs;
                if banned || !is_theirs {
                    out.write_line(file.as_saved(&mut [0; _])?);
                }
            }
            encoding = Some(file.encoding()).filter(|_| !file.looks_like_utf8());
        }
        if banned && !found {
            write_entry(out, as_in_files(name).as_ref().unwrap_or(name).bytes(), encoding);
        } else if !found {
            report!("{}: does not list {}; /LIST shows who is banned", FILE, name);
            return Err(Stop::Setup);
        }
        Ok(())
    })?;
    if banned {
        done!("{} is banned, in {}", name, FILE);
    } else {
        done!("{} is no longer banned", name);
    }
    Ok(())
}
