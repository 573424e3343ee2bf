//! Text files as boards write them and sysops save them.

use super::{File, Reader};
use crate::cp437::{Encoding, Spelling, compose};
use crate::door::disk::declared;
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::template::Arg;
use crate::door::words::same;
use crate::sys::{self, Text};
use crate::text;

const CTRL_Z: u8 = 0x1A;
const LINE_LIMIT: usize = 255;
/// The longest line in UTF-8, with its ends.
const SAVED_LIMIT: usize = 4 * LINE_LIMIT + 4;
const SAUCE_BYTES: u32 = 128;
const SIZE_LIMIT: u32 = 64 * 1024;

/// A line, without its end.
pub type Line = heapless::Vec<u8, LINE_LIMIT>;

/// What a byte of UTF-8 has completed.
#[derive(Clone, Copy)]
enum Decoded {
    Nothing,
    Character(char),
    Invalid,
}

impl utf8parse::Receiver for Decoded {
    fn codepoint(&mut self, character: char) {
        *self = Self::Character(character);
    }

    fn invalid_sequence(&mut self) {
        *self = Self::Invalid;
    }
}

/// Who says what a file's encoding is.
#[derive(Clone, Copy, PartialEq)]
enum Authority {
    /// The file starts with a byte-order mark.
    Mark,
    /// The sysop, with `FILECHARSET`.
    Setting,
    /// The sysop could, and has not.
    Nobody,
    /// It ends in the SAUCE record of an art editor, and those save CP437.
    Sauce,
    /// It is a default of ours, or whoever opened it knows, and answers for its faults.
    Program,
}

/// Text, given as CP437. Lines end in CR LF, LF or CR, and the file at Ctrl-Z.
///
/// A file that starts with a byte-order mark is UTF-8. Of the others, our defaults and art with a SAUCE record are
/// CP437, and the rest are what `FILECHARSET` says. If what was read contradicts that, the sysop is told when the file is
/// closed.
pub struct TextFile<'a> {
    reader: Reader<'a>,
    /// The number of the last line read, from 1.
    pub line: u16,
    /// Whether the reading began in mid-file, so that `line` means nothing.
    began_mid_file: bool,
    /// What a fault in the file stops the door with.
    stop: Stop,
    encoding: Encoding,
    authority: Authority,
    has_mark: bool,
    decoder: utf8parse::Parser,
    /// The next byte cannot be given as it stands: a character is half read or half given, or the file has ended.
    needs_decoder: bool,
    /// What is still to be given of the last character.
    spelling: Spelling,
    /// That character, until `next_line` has seen whether it is an accent.
    spelled: Option<char>,
    /// How many more bytes have been given of this line than it has characters.
    growth: i16,
    /// The offset at which the last line began.
    line_start: u32,
    /// The first line with a character beyond ASCII that is valid UTF-8.
    utf8_line: Option<u16>,
    /// The first line that was not valid UTF-8.
    invalid_line: Option<u16>,
    ended: bool,
    after_cr: bool,
}

/// What a file of `length` bytes is read as if it has no byte-order mark, and who says so.
#[inline(never)]
fn expected_encoding(file: &mut File, length: u32) -> Result<(Encoding, Authority), Stop> {
    let extension = file.path().rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    if matches!(extension, [_, _, b'_']) {
        return Ok((Encoding::Cp437, Authority::Program));
    }
    if same(extension, text!("ANS")) && length >= SAUCE_BYTES {
        let mut signature = [0; 5];
        file.read_at(length - SAUCE_BYTES, &mut signature)?;
        if signature == *b"SAUCE" {
            return Ok((Encoding::Cp437, Authority::Sauce));
        }
    }
    Ok(declared::file_encoding()
        .map_or((Encoding::Cp437, Authority::Nobody), |encoding| (encoding, Authority::Setting)))
}

impl<'a> TextFile<'a> {
    /// Ends the reading, and gives the file back still open, at its start.
    pub(crate) fn into_file(mut self) -> File {
        let file = &mut self.reader.file;
        File { raw: file.raw.take(), path: file.path.clone(), at: 0, dos_position: file.dos_position }
    }

    /// Starts to read `file`. Every fault in it will be a `stop`.
    pub fn new(file: File, buffer: &'a mut [u8], stop: Stop) -> Result<Self, Stop> {
        Self::within(file, buffer, stop, SIZE_LIMIT)
    }

    /// Like [`new`](Self::new), for a file of up to `limit` bytes.
    pub fn within(mut file: File, buffer: &'a mut [u8], stop: Stop, limit: u32) -> Result<Self, Stop> {
        let length = file.length()?;
        let (encoding, authority) = expected_encoding(&mut file, length)?;
        file.seek(0);
        let mut file = Self {
            reader: Reader::new(file, buffer),
            line: 0,
            began_mid_file: false,
            stop,
            encoding,
            authority,
            has_mark: false,
            decoder: utf8parse::Parser::new(),
            needs_decoder: false,
            spelling: Spelling::NONE,
            spelled: None,
            growth: 0,
            line_start: 0,
            utf8_line: None,
            invalid_line: None,
            ended: false,
            after_cr: false,
        };
        if length > limit {
            return Err(file.refuse(text!("longer than the limit of {} KB"), &[Arg::Number((limit / 1024) as i32)]));
        }
        match file.reader.peek()? {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                return Err(file.refuse(text!("saved as UTF-16 (\"Unicode\"); save it as plain DOS text"), &[]));
            }
            [0xEF, 0xBB, 0xBF, ..] => {
                file.encoding = Encoding::Utf8;
                file.authority = Authority::Mark;
                file.has_mark = true;
                file.reader.skip(file.mark().len());
            }
            _ => {}
        }
        Ok(file)
    }

    /// Reads the file as `encoding`, unless it starts with a byte-order mark. It is for files that `FILECHARSET` does
    /// not speak for, so nothing is reported: see [`looks_like_utf8`](Self::looks_like_utf8) and
    /// [`invalid_line`](Self::invalid_line).
    pub fn declare(&mut self, encoding: Encoding) {
        self.authority = Authority::Program;
        if !self.has_mark {
            self.encoding = encoding;
        }
    }

    /// Reads the file as `encoding` if nobody has said what it is.
    pub fn presume(&mut self, encoding: Encoding) {
        if self.authority == Authority::Nobody {
            self.encoding = encoding;
        }
    }

    /// What the file is being read as.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether the file starts with a byte-order mark.
    pub fn has_mark(&self) -> bool {
        self.has_mark
    }

    /// The byte-order mark that the file starts with, or nothing.
    pub fn mark(&self) -> &'static [u8] {
        if self.has_mark { b"\xEF\xBB\xBF" } else { b"" }
    }

    /// Whether the file is not being read as UTF-8, though all that has been read is valid UTF-8 and not all ASCII.
    pub fn looks_like_utf8(&self) -> bool {
        self.encoding != Encoding::Utf8 && self.utf8_line.is_some() && self.invalid_line.is_none()
    }

    /// The first line so far that is not UTF-8, if the file is being read as that. Its stray bytes were given as `?`.
    pub fn invalid_line(&self) -> Option<u16> {
        self.invalid_line.filter(|_| self.encoding == Encoding::Utf8)
    }

    /// Goes to a byte offset. After any but 0, a fault is reported without its line.
    #[inline(never)]
    pub fn jump(&mut self, to: u32) {
        self.begin_again(to != 0);
        self.reader.jump(to.max(self.mark().len() as u32));
    }

    /// Goes back to the start after a look at it, without a seek if the look was short.
    pub(crate) fn rewind(&mut self) -> Result<(), Stop> {
        self.begin_again(false);
        self.reader.rewind();
        self.reader.peek()?;
        self.reader.skip(self.mark().len().min(self.reader.buffered().len()));
        Ok(())
    }

    fn begin_again(&mut self, is_mid_file: bool) {
        self.ended = false;
        self.after_cr = false;
        self.line = 0;
        self.began_mid_file = is_mid_file;
        self.decoder = utf8parse::Parser::new();
        self.spelling = Spelling::NONE;
    }

    /// Whether all that is left of the file is in the buffer and is ASCII, and so reads the same in any encoding.
    pub fn is_short_ascii(&self) -> bool {
        self.reader.has_whole_file() && self.reader.buffered().is_ascii()
    }

    /// The offset of the next byte.
    pub fn position(&self) -> u32 {
        self.reader.position()
    }

    /// The file's name.
    pub fn path(&self) -> &[u8] {
        self.reader.file.path()
    }

    /// Reports a fault in the last line read.
    #[inline(never)]
    pub fn refuse(&self, cause: Text, arguments: &[Arg]) -> Stop {
        report_at(self.path(), if self.began_mid_file { 0 } else { self.line }, cause, arguments);
        self.stop
    }

    /// The next byte, in CP437. A character that CP437 lacks comes in its plain form, or as `?`.
    #[inline(never)]
    pub fn byte(&mut self) -> Result<Option<u8>, Stop> {
        sys::hot();
        // Bytes above 127 go through the decoder, even in CP437, until one of them proves that the file is not UTF-8.
        let is_settled = || self.encoding == Encoding::Cp437 && self.invalid_line.is_some();
        let is_plain = |byte| byte != CTRL_Z && !self.needs_decoder && (byte < 0x80 || is_settled());
        self.reader.ready(is_plain).map_or_else(|| self.decode(), |byte| Ok(Some(byte)))
    }

    #[inline(never)]
    fn decode(&mut self) -> Result<Option<u8>, Stop> {
        self.needs_decoder = true;
        let mut is_mid_character = false;
        loop {
            if let Some(byte) = self.spelling.next() {
                self.growth = self.growth.saturating_add(1);
                return Ok(Some(byte));
            }
            if self.ended {
                return Ok(None);
            }
            let byte = self.reader.peek()?.first().copied().unwrap_or(CTRL_Z);
            let decoded = self.validate(byte);
            if self.encoding == Encoding::Utf8 && is_mid_character && matches!(decoded, Decoded::Invalid) {
                // This byte has cut a character short, and is left to be read for itself.
                return Ok(Some(b'?'));
            }
            if byte == CTRL_Z {
                self.ended = true;
                return Ok(None);
            }
            self.reader.byte()?;
            is_mid_character = matches!(decoded, Decoded::Nothing);
            match (self.encoding, decoded) {
                (Encoding::Utf8, Decoded::Nothing) => {}
                (Encoding::Utf8, Decoded::Invalid) => return Ok(Some(b'?')),
                (Encoding::Utf8, Decoded::Character(character @ '\u{80}'..)) => self.spell(character),
                (Encoding::Latin1, _) if byte >= 0x80 => self.spell(byte.into()),
                _ => {
                    self.needs_decoder = is_mid_character;
                    return Ok(Some(byte));
                }
            }
        }
    }

    fn spell(&mut self, character: char) {
        self.spelling = Spelling::of(character);
        self.spelled = Some(character);
        self.growth = self.growth.saturating_sub(1);
    }

    /// Feeds `byte` to the UTF-8 decoder, whatever the file is read as, and notes the first valid and invalid lines.
    fn validate(&mut self, byte: u8) -> Decoded {
        let mut decoded = Decoded::Nothing;
        self.decoder.advance(&mut decoded, byte);
        let line = if self.began_mid_file { 0 } else { self.line };
        match decoded {
            Decoded::Character('\u{80}'..) => _ = self.utf8_line.get_or_insert(line),
            // A jump may have landed in the middle of a character.
            Decoded::Invalid if self.began_mid_file && self.line <= 1 => {}
            Decoded::Invalid => _ = self.invalid_line.get_or_insert(line),
            Decoded::Character(_) | Decoded::Nothing => {}
        }
        decoded
    }

    /// The next line, without the blanks at either end.
    pub fn next_line<'l>(&mut self, line: &'l mut Line) -> Result<Option<&'l [u8]>, Stop> {
        sys::hot();
        line.clear();
        self.growth = 0;
        self.line_start = self.position();
        self.line = self.line.saturating_add(1);
        loop {
            self.take_plain_run(line);
            let byte = self.byte()?;
            if let Some(accent) = self.spelled.take()
                && let Some(letter) = line.last_mut()
                && let Some(both) = compose(*letter, accent)
            {
                *letter = both;
                continue;
            }
            let after_cr = self.after_cr;
            self.after_cr = byte == Some(b'\r');
            match (byte, after_cr) {
                (Some(b'\n'), true) => {}
                // A file converted twice has CR CR LF.
                (Some(b'\r'), true) if self.reader.peek()?.first() == Some(&b'\n') => {}
                (None, _) if line.is_empty() => return Ok(None),
                (None | Some(b'\r' | b'\n'), _) => return Ok(Some(line.trim_ascii())),
                (Some(byte), _) => {
                    line.push(byte).map_err(|_| self.too_long())?;
                }
            }
        }
    }

    /// Adds to `line` the printable ASCII that comes next in the buffer. That is most of any text, and a call for each
    /// byte would be most of the time that reading it takes.
    #[inline(never)]
    fn take_plain_run(&mut self, line: &mut Line) {
        sys::hot();
        let ready = if self.needs_decoder { &[] } else { self.reader.buffered() };
        let length = ready.iter().position(|byte| !(b' '..0x80).contains(byte)).unwrap_or(ready.len());
        if length != 0 && line.extend_from_slice(&ready[..length]).is_ok() {
            self.reader.skip(length);
            self.after_cr = false;
        }
    }

    /// How many characters the last line gained by plain forms such as `...`.
    pub fn growth(&self) -> usize {
        self.growth.max(0) as usize
    }

    /// The last line as the file has it, without its end, so that a rewritten file loses nothing.
    #[inline(never)]
    pub fn as_saved<'l>(&mut self, saved: &'l mut [u8; SAVED_LIMIT]) -> Result<&'l [u8], Stop> {
        let length = self.position() - self.line_start;
        let Some(bytes) = saved.get_mut(..length as usize) else { return Err(self.too_long()) };
        let file = &mut self.reader.file;
        let resume = file.at;
        file.read_at(self.line_start, bytes)?;
        file.seek(resume);
        Ok(bytes.split(|byte| matches!(byte, b'\r' | b'\n')).find(|part| !part.is_empty()).unwrap_or_default())
    }

    fn too_long(&self) -> Stop {
        self.refuse(text!("longer than the limit of 255 characters"), &[])
    }

    /// The line and the cause, if the file seems to have been read in the wrong encoding. Whoever takes them must report
    /// them, since closing the file no longer will.
    #[inline(never)]
    pub fn take_misreading(&mut self) -> Option<(u16, Text)> {
        let invalid_line = self.invalid_line();
        let cause = match core::mem::replace(&mut self.authority, Authority::Program) {
            Authority::Nobody if self.looks_like_utf8() => {
                text!("looks like UTF-8, but is not read so; if it is, add FILECHARSET=UTF-8 to the config file")
            }
            Authority::Sauce if self.looks_like_utf8() => {
                text!("looks like UTF-8, but art with SAUCE is CP437 whatever FILECHARSET says; save it as CP437")
            }
            Authority::Setting if invalid_line.is_some() => {
                text!("is not UTF-8, though FILECHARSET says so; save it as UTF-8")
            }
            Authority::Mark if invalid_line.is_some() => {
                text!("is not UTF-8, though its byte-order mark says so; save it as UTF-8")
            }
            _ => return None,
        };
        Some((invalid_line.or(self.utf8_line)?, cause))
    }
}

impl Drop for TextFile<'_> {
    /// Tells the sysop of text that was misread, once for each file in a run.
    #[inline(never)]
    fn drop(&mut self) {
        if let Some((line, cause)) = self.take_misreading()
            && declared::is_first_complaint(self.path())
        {
            report_at(self.path(), line, cause, &[]);
        }
    }
}
