//! The settings that say how text is encoded.

use super::{Options, Setting, same};
use crate::cp437::Encoding;
use crate::text;

/// The encoding of this name.
#[inline(never)]
pub(super) fn named(name: &[u8]) -> Option<Encoding> {
    if same(name, text!("UTF-8")) || same(name, text!("UTF8")) {
        Some(Encoding::Utf8)
    } else if same(name, text!("CP437")) || same(name, text!("IBM437")) {
        Some(Encoding::Cp437)
    } else {
        same(name, text!("ISO-8859-1")).then_some(Encoding::Latin1)
    }
}

impl Options {
    /// The value of `FILECHARSET` or `DROPCHARSET`, if the sysop gave one. A name that is no encoding's was refused
    /// where it stood.
    pub(crate) fn encoding(&self, setting: &Setting) -> Option<Encoding> {
        named(self.text(setting))
    }
}
