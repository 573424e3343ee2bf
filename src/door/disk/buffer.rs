//! Reading and writing a file in order, a block at a time.

use super::File;
use crate::door::stop::Stop;
use crate::sys::FileError;

/// Reads through a buffer that the caller lends.
pub struct Reader<'a> {
    /// The file.
    pub file: File,
    buffer: &'a mut [u8],
    next: usize,
    end: usize,
}

impl<'a> Reader<'a> {
    /// Reads on from where `file` stands.
    pub fn new(file: File, buffer: &'a mut [u8]) -> Self {
        Self { file, buffer, next: 0, end: 0 }
    }

    /// Goes to a byte offset.
    pub fn jump(&mut self, to: u32) {
        self.next = 0;
        self.end = 0;
        self.file.seek(to);
    }

    /// Goes back to the start, which is not read again if it is still in the buffer.
    pub(super) fn rewind(&mut self) {
        if self.file.at == self.end as u32 {
            self.next = 0;
        } else {
            self.jump(0);
        }
    }

    /// Whether the buffer holds all of the file.
    pub(super) fn has_whole_file(&self) -> bool {
        self.file.at == self.end as u32 && self.end < self.buffer.len()
    }

    /// The offset of the next byte.
    pub fn position(&self) -> u32 {
        self.file.at - (self.end - self.next) as u32
    }

    /// The bytes that come next. There are none only at the end of the file.
    #[inline(never)]
    pub fn peek(&mut self) -> Result<&[u8], Stop> {
        if self.next == self.end {
            self.end = self.file.read(self.buffer)?;
            self.next = 0;
        }
        Ok(self.buffered())
    }

    /// Those of the next bytes that need no reading.
    #[inline(always)]
    pub(super) fn buffered(&self) -> &[u8] {
        self.buffer.get(self.next..self.end).unwrap_or_default()
    }

    /// Passes over `count` of the bytes that `peek` gave.
    pub fn skip(&mut self, count: usize) {
        self.next += count;
    }

    /// Takes the next byte, if it is already in the buffer and is `wanted`.
    #[inline(always)]
    pub fn ready(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.buffer.get(self.next).copied().filter(|&byte| self.next < self.end && wanted(byte))?;
        self.next += 1;
        Some(byte)
    }

    /// The next byte.
    #[inline(never)]
    pub fn byte(&mut self) -> Result<Option<u8>, Stop> {
        let byte = self.peek()?.first().copied();
        self.skip(byte.is_some().into());
        Ok(byte)
    }

    /// Fills `bytes`, and says whether the file had that many.
    pub fn fill(&mut self, mut bytes: &mut [u8]) -> Result<bool, Stop> {
        while !bytes.is_empty() {
            let count = copy(bytes, self.peek()?);
            if count == 0 {
                return Ok(false);
            }
            self.skip(count);
            bytes = &mut bytes[count..];
        }
        Ok(true)
    }
}

/// Copies as much as both have room for, and says how much.
fn copy(to: &mut [u8], from: &[u8]) -> usize {
    let count = to.len().min(from.len());
    to[..count].copy_from_slice(&from[..count]);
    count
}

/// Writes through a buffer that the caller lends. The first fault is kept for `finish`.
pub struct Writer<'a> {
    file: File,
    buffer: &'a mut [u8],
    end: usize,
    /// The first fault. It is not reported at once, so that writing never leads to more writing.
    result: Result<(), FileError>,
}

impl<'a> Writer<'a> {
    /// Writes on from where `file` stands.
    pub fn new(file: File, buffer: &'a mut [u8]) -> Self {
        Self { file, buffer, end: 0, result: Ok(()) }
    }

    /// Adds `bytes`.
    #[inline(never)]
    pub fn write(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            if self.end == self.buffer.len() {
                self.write_buffer();
            }
            let count = copy(self.buffer.get_mut(self.end..).unwrap_or_default(), bytes);
            self.end += count;
            bytes = &bytes[count..];
        }
    }

    /// The offset of the next byte.
    pub(crate) fn position(&self) -> u32 {
        self.file.at + self.end as u32
    }

    /// Adds one byte.
    #[inline(never)]
    pub(crate) fn write_byte(&mut self, byte: u8) {
        crate::sys::hot();
        match self.buffer.get_mut(self.end) {
            Some(place) => {
                *place = byte;
                self.end += 1;
            }
            None => self.write(&[byte]),
        }
    }

    /// Adds a line of text.
    pub fn write_line(&mut self, text: &[u8]) {
        self.write(text);
        self.write(b"\r\n");
    }

    #[inline(never)]
    fn write_buffer(&mut self) {
        let bytes = self.buffer.get(..core::mem::take(&mut self.end)).unwrap_or_default();
        self.result = self.result.and_then(|()| self.file.put(bytes));
    }

    /// Writes what is left and commits the file. It reports the first fault, if there was one.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.write_buffer();
        self.result.map_err(|error| self.file.failed(error)).and_then(|()| self.file.commit())
    }
}
