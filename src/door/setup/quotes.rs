//! Values in double quotes, which DOS hands on as they were typed.

use super::Options;
use crate::door::stop::Stop;
use heapless::Vec;

/// The most characters in a DOS command line.
const TAIL_LIMIT: usize = 127;

/// `text` without the quotes around it, if it has them.
#[inline(never)]
pub fn unquoted(text: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = text { inside } else { text }
}

/// Like [`unquoted`], for a name, of which quotes may be a part. They are dropped only if DOS needed them.
pub(super) fn unquoted_if_needed(text: &[u8]) -> &[u8] {
    if text.iter().any(|byte| b" <>|;=,".contains(byte)) { unquoted(text) } else { text }
}

/// Whether `word` begins something in quotes, and does not end it.
fn opens(word: &[u8]) -> bool {
    let mut parts = word.split(|&byte| byte == b'"');
    matches!(parts.next(), Some([] | [.., b'=' | b':'] | [b'-' | b'/', _])) && parts.count() == 1
}

/// Puts together again what was one value in quotes before the command line was split at its blanks.
#[derive(Default)]
pub(super) struct Joiner {
    /// The words since a quote was opened.
    open: Vec<u8, TAIL_LIMIT>,
}

impl Joiner {
    /// Takes the next word.
    #[inline(never)]
    pub fn take(&mut self, word: &[u8], options: &mut Options) -> Result<(), Stop> {
        if opens(word) && word != b"\"" || self.open.len() + word.len() >= TAIL_LIMIT {
            self.finish(options)?;
        }
        if self.open.is_empty() {
            return if opens(word) && self.open.extend_from_slice(word).is_ok() {
                Ok(())
            } else {
                options.argument(word)
            };
        }
        let _ = self.open.push(b' ');
        let _ = self.open.extend_from_slice(word);
        if word.ends_with(b"\"") {
            options.argument(&self.open)?;
            self.open.clear();
        }
        Ok(())
    }

    /// A quote that is never closed is only a character, as in a caller's name, so the words after it stand alone.
    #[inline(never)]
    pub fn finish(&mut self, options: &mut Options) -> Result<(), Stop> {
        for word in self.open.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
            options.argument(word)?;
        }
        self.open.clear();
        Ok(())
    }
}
