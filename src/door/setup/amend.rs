//! The editor of config files that SETUP and a game's own tools share. It changes values, and keeps all else as the
//! sysop saved it: remarks, blanks, the order of the lines, and the encoding.

use super::charset::find_file_charset;
use crate::cp437::{Encoding, to_unicode};
use crate::door::disk::{File, Line, TextFile, Writer, rewrite};
use crate::door::stop::Stop;
use core::ops::Range;

/// A line of the file as it was.
pub struct OldLine<'a> {
    /// In CP437, with its blanks and its remark.
    pub text: &'a [u8],
    /// Its number, from 1.
    pub number: u16,
    saved: &'a [u8],
}

/// The file as it will be.
pub struct NewConfig<'a, 'w> {
    out: &'a mut Writer<'w>,
    encoding: Encoding,
}

impl NewConfig<'_, '_> {
    /// Copies a line.
    pub fn keep(&mut self, line: &OldLine) {
        self.out.write_line(line.saved);
    }

    /// Copies a line as a remark.
    #[inline(never)]
    pub fn silence(&mut self, line: &OldLine) {
        self.out.write(b";");
        // The longest line has no room for one more character.
        let is_full = line.text.len() == Line::new().capacity();
        let length = if is_full { line.text.len() - 1 } else { line.saved.len() };
        self.out.write_line(line.saved.get(..length).unwrap_or_default());
    }

    /// Copies a line with `value` in the place of the characters `old`. A remark that no longer fits beside it goes on
    /// a line of its own.
    #[inline(never)]
    pub fn change(&mut self, line: &OldLine, old: Range<usize>, value: &[u8]) {
        let (setting, rest) = line.text.split_at_checked(old.end).unwrap_or((line.text, b""));
        let (gap, remark) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let head = setting.get(..old.start).unwrap_or_default();
        self.write(head);
        if old.is_empty() && !value.is_empty() && head.last().is_some_and(u8::is_ascii_alphabetic) {
            self.write(b" ");
        }
        self.write(value);
        if head.len() + value.len() + rest.len() >= Line::new().capacity() && !remark.is_empty() {
            self.write(if remark.starts_with(b";") { b"\r\n" } else { b"\r\n;" });
        } else {
            self.write(gap);
        }
        self.out.write_line(remark_as_saved(line, setting, remark));
    }

    /// Adds a line.
    pub fn add(&mut self, text: &[u8]) {
        self.write(text);
        self.write(b"\r\n");
    }

    #[inline(never)]
    fn write(&mut self, text: &[u8]) {
        for &byte in text {
            let character = char::from_u32(to_unicode(byte).into()).unwrap_or('?');
            match self.encoding {
                Encoding::Utf8 if !byte.is_ascii() => self.out.write(character.encode_utf8(&mut [0; 4]).as_bytes()),
                Encoding::Latin1 if !byte.is_ascii() => self.out.write(&[u8::try_from(character).unwrap_or(b'?')]),
                _ => self.out.write(&[byte]),
            }
        }
    }
}

/// The bytes that `remark`, which follows `setting`, has in the file. It starts with a sign that is the same in every
/// encoding, so it is found by counting those.
fn remark_as_saved<'a>(line: &OldLine<'a>, setting: &[u8], remark: &'a [u8]) -> &'a [u8] {
    let is_sign = |byte: &u8| Some(byte) == remark.first();
    let earlier = setting.iter().filter(|byte| is_sign(byte)).count();
    let start = line.saved.iter().enumerate().filter(|(_, byte)| is_sign(byte)).nth(earlier);
    start.and_then(|(at, _)| line.saved.get(at..)).unwrap_or(remark)
}

/// Takes a line, and the file that it is from.
type EachLine<'a> = dyn FnMut(&[u8], &mut TextFile) -> Result<(), Stop> + 'a;

/// Gives `each` every line of the config file `name`, or else of its default, with its blanks and its remark. A file
/// that is not there has none.
#[inline(never)]
pub fn each_config_line(name: &[u8], each: &mut EachLine) -> Result<(), Stop> {
    File::find_edited(name)?.map_or(Ok(()), find_file_charset)?;
    let Some(file) = File::find_edited(name)? else { return Ok(()) };
    let mut buffer = [0; 256];
    let mut line = Line::new();
    let mut file = TextFile::new(file, &mut buffer, Stop::Setup)?;
    while file.next_line(&mut line)?.is_some() {
        each(&line, &mut file)?;
    }
    Ok(())
}

/// Writes the config file `name` again, from the sysop's or else from its default. `edit` is given each line, to keep,
/// silence or change, and then `None`, to add more. Wherever this stops, the door reads the old text or the new.
#[inline(never)]
pub fn amend_config(name: &[u8], edit: &mut dyn FnMut(&mut NewConfig, Option<&OldLine>)) -> Result<(), Stop> {
    rewrite(name, |out| {
        let new = &mut NewConfig { out, encoding: Encoding::Cp437 };
        each_config_line(name, &mut |text, file| {
            if file.line == 1 {
                new.out.write(file.mark());
                new.encoding = file.encoding();
            }
            let number = file.line;
            edit(new, Some(&OldLine { text, number, saved: file.as_saved(&mut [0; _])? }));
            Ok(())
        })?;
        edit(new, None);
        Ok(())
    })
}
