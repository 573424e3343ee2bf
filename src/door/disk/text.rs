//! Text files as boards write them and sysops save them.

use super::{Disk, Reader};
use crate::cp437::from_unicode;
use crate::door::report::{Stop, report_at};
use crate::door::template::Arg;
use crate::sys::{self, Text};
use crate::text;

const BOM_BYTES: u8 = 3;
const CTRL_Z: u8 = 0x1A;
const LINE_LIMIT: usize = 255;
const SIZE_LIMIT: u32 = 64 * 1024;

/// A line, without its end.
pub type Line = heapless::Vec<u8, LINE_LIMIT>;

/// CP437 text, or UTF-8 if it starts with a byte-order mark. Lines end in CR LF, LF or CR, and the file at Ctrl-Z.
pub struct TextFile<'a> {
    reader: Reader<'a>,
    /// The number of the last line read, from 1.
    pub line: u16,
    /// The reading began in mid-file, so `line` means nothing.
    adrift: bool,
    /// What a fault in the file stops the door with.
    stop: Stop,
    /// It may be set before the first line is read, for a kind of file that is UTF-8 with no mark.
    pub utf8: bool,
    ended: bool,
    after_cr: bool,
}

impl<'a> TextFile<'a> {
    /// Starts to read `disk`. Every fault in it will be a `stop`.
    pub fn new(disk: Disk, buffer: &'a mut [u8], stop: Stop) -> Result<Self, Stop> {
        Self::within(disk, buffer, stop, SIZE_LIMIT)
    }

    /// The same, for a file of up to `limit` bytes.
    #[inline(never)]
    pub fn within(mut disk: Disk, buffer: &'a mut [u8], stop: Stop, limit: u32) -> Result<Self, Stop> {
        let length = disk.length()?;
        disk.seek(0);
        let mut file = Self {
            reader: Reader::new(disk, buffer),
            line: 0,
            adrift: false,
            stop,
            utf8: false,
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
                file.utf8 = true;
                file.reader.skip(BOM_BYTES.into());
            }
            _ => {}
        }
        Ok(file)
    }

    /// Goes to a byte offset. After any but 0, a fault is reported without its line.
    pub fn jump(&mut self, to: u32) {
        (self.ended, self.after_cr, self.line, self.adrift) = (false, false, 0, to != 0);
        self.reader.jump(to.max(if self.utf8 { BOM_BYTES.into() } else { 0 }));
    }

    /// The offset of the next byte.
    pub fn position(&self) -> u32 {
        self.reader.position()
    }

    /// Whether the file says what its characters are. If not, its bytes are given as they stand.
    pub fn is_unicode(&self) -> bool {
        self.utf8
    }

    /// The file's name.
    pub fn path(&self) -> &[u8] {
        self.reader.disk.path()
    }

    /// Reports a fault in the last line read.
    #[inline(never)]
    pub fn refuse(&self, cause: Text, arguments: &[Arg]) -> Stop {
        report_at(self.path(), if self.adrift { 0 } else { self.line }, cause, arguments);
        self.stop
    }

    /// The next byte, in CP437. A character that CP437 lacks is a `?`.
    #[inline(never)]
    pub fn byte(&mut self) -> Result<Option<u8>, Stop> {
        sys::hot();
        let is_plain = |byte| byte != CTRL_Z && (byte < 0x80 || !self.utf8) && !self.ended;
        self.reader.ready(is_plain).map_or_else(|| self.decode(), |byte| Ok(Some(byte)))
    }

    #[inline(never)]
    fn decode(&mut self) -> Result<Option<u8>, Stop> {
        let byte = if self.ended { None } else { self.reader.byte()?.filter(|&byte| byte != CTRL_Z) };
        self.ended = byte.is_none();
        match byte {
            Some(first @ 0x80..) if self.utf8 => {
                let length = first.leading_ones();
                let mut point = u32::from(first) & 0x7F >> length;
                for _ in 1..length {
                    point = point << 6 | u32::from(self.reader.byte()?.unwrap_or(0) & 0x3F);
                }
                Ok(from_unicode(point).or(Some(b'?')))
            }
            _ => Ok(byte),
        }
    }

    /// The next line, without the blanks at either end.
    #[inline(never)]
    pub fn next_line<'l>(&mut self, line: &'l mut Line) -> Result<Option<&'l [u8]>, Stop> {
        sys::hot();
        line.clear();
        self.line = self.line.saturating_add(1);
        loop {
            let byte = self.byte()?;
            match (byte, core::mem::replace(&mut self.after_cr, byte == Some(b'\r'))) {
                (Some(b'\n'), true) => {}
                // A file converted twice has CR CR LF.
                (Some(b'\r'), true) if self.reader.peek()?.first() == Some(&b'\n') => {}
                (None, _) if line.is_empty() => return Ok(None),
                (None | Some(b'\r' | b'\n'), _) => return Ok(Some(line.trim_ascii())),
                (Some(byte), _) => {
                    line.push(byte).map_err(|_| self.refuse(text!("longer than the limit of 255 characters"), &[]))?;
                }
            }
        }
    }
}
