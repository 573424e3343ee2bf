//! The SAUCE record, which an art editor puts at the end of a file to say how it is to be drawn.

use crate::door::disk::File;
use crate::door::screen::WIDTH;
use crate::door::stop::Stop;

const RECORD_BYTES: usize = 128;
/// A text editor may have added a line end and a Ctrl-Z after the record.
const SLACK: usize = 3;

// Offsets in the record.
const DATA_TYPE: usize = 94;
const FILE_TYPE: usize = 95;
const COLUMNS: usize = 96;
const COMMENT_LINES: usize = 104;
const FLAGS: usize = 105;

/// The data type of text, whose first three file types have a width and flags: ASCII, ANSI and ANSI animation.
const CHARACTERS: u8 = 1;
const ANIMATION: u8 = 2;
const ICE_FLAG: u8 = 0x01;
/// A greater width is a field that was never filled in: two blanks read as 8,224.
const WIDEST: u16 = 4096;

const COMMENTS_MARK: [u8; 5] = *b"COMNT";
const COMMENT_BYTES: u32 = 64;

/// What a record says.
#[derive(Clone, Copy)]
pub struct Sauce {
    /// The offset of the comments, or with none of the record.
    pub start: u32,
    /// The column after which rows wrap.
    pub width: u16,
    /// The art is in iCE colours, where the code for blinking means bright paper.
    pub ice: bool,
}

impl Sauce {
    /// Reads the file's record, if it has one.
    #[inline(never)]
    pub fn read(file: &mut File) -> Result<Option<Self>, Stop> {
        let mut tail = [0; RECORD_BYTES + SLACK];
        let tail_start = file.length()?.saturating_sub(tail.len() as u32);
        file.seek(tail_start);
        let count = file.read(&mut tail)?;
        let tail = tail.get(..count).unwrap_or_default();
        for offset in 0..=SLACK {
            if let Some(record) = tail.get(offset..).and_then(<[u8]>::first_chunk::<RECORD_BYTES>)
                && record.starts_with(b"SAUCE00")
            {
                let start = comments_start(file, tail_start + offset as u32, record[COMMENT_LINES])?;
                let is_text = record[DATA_TYPE] == CHARACTERS && record[FILE_TYPE] <= ANIMATION;
                let columns = u16::from_le_bytes([record[COLUMNS], record[COLUMNS + 1]]);
                let width = if is_text && (1..=WIDEST).contains(&columns) { columns } else { WIDTH as u16 };
                return Ok(Some(Self { start, width, ice: is_text && record[FLAGS] & ICE_FLAG != 0 }));
            }
        }
        Ok(None)
    }
}

/// Where the comments before the record at `record` begin. If they are not there, it is where the record does.
fn comments_start(file: &mut File, record: u32, lines: u8) -> Result<u32, Stop> {
    if lines == 0 {
        return Ok(record);
    }
    let start = record.saturating_sub(u32::from(lines) * COMMENT_BYTES + COMMENTS_MARK.len() as u32);
    let mut mark = [0; COMMENTS_MARK.len()];
    file.read_at(start, &mut mark)?;
    Ok(if mark == COMMENTS_MARK { start } else { record })
}
