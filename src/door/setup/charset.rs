//! The settings that say how text is encoded.

use super::settings::FILECHARSET;
use super::{Options, Setting, unquoted};
use crate::cp437::{Encoding, Spelling};
use crate::door::disk::declared;
use crate::door::disk::{File, Line, TextFile};
use crate::door::stop::Stop;
use crate::door::words::same;
use crate::sys::native::is_native;
use crate::text;

/// The encoding of this name.
#[inline(never)]
pub(super) fn named(name: &[u8]) -> Option<Encoding> {
    let name = unquoted(name);
    if same(name, text!("UTF-8")) || same(name, text!("UTF8")) {
        Some(Encoding::Utf8)
    } else if same(name, text!("CP437")) || same(name, text!("IBM437")) {
        Some(Encoding::Cp437)
    } else {
        same(name, text!("ISO-8859-1")).then_some(Encoding::Latin1)
    }
}

/// Takes `FILECHARSET` from a line of a config file, ahead of the other settings, since it says how those are read.
#[inline(never)]
pub(super) fn take_file_charset(line: &[u8]) {
    if let Some((name, rest)) = line.split_at_checked(FILECHARSET.name.count())
        && same(name, FILECHARSET.name)
    {
        let mut words = rest.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
        declared::declare_file_encoding(words.find(|word| !word.is_empty()).and_then(named));
    }
}

/// Reads a config file for `FILECHARSET` alone.
#[inline(never)]
pub fn find_file_charset(config: File) -> Result<(), Stop> {
    let mut buffer = [0; 256];
    let mut line = Line::new();
    let mut file = TextFile::new(config, &mut buffer, Stop::Setup)?;
    file.declare(Encoding::Cp437);
    while let Some(text) = file.next_line(&mut line)? {
        take_file_charset(text);
    }
    Ok(())
}

/// A native door is given a word that CP437 cannot spell in UTF-8. This is what a file's reader makes of such a word.
pub fn spelled_plainly(word: &[u8]) -> Option<Line> {
    if !is_native() || word.is_ascii() {
        return None;
    }
    Some(str::from_utf8(word).ok()?.chars().flat_map(Spelling::of).take(Line::new().capacity()).collect())
}

impl Options {
    /// The value of `FILECHARSET` or `DROPCHARSET`, if the sysop gave one. A name that is no encoding's was refused
    /// where it stood.
    pub(crate) fn encoding(&self, setting: &Setting) -> Option<Encoding> {
        named(self.text(setting))
    }
}
