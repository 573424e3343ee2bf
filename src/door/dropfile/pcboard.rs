//! PCBOARD.SYS, which is binary and has had two layouts of 128 bytes.

use super::MOST_SECONDS;
use super::account::BoardQuirks;
use super::draft::Draft;
use super::field::Field;
use crate::door::disk::{File, Line, TextFile};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::text;
use core::num::NonZeroU32;
use core::ops::Range;

const RECORD_BYTES: usize = 128;
const MINUTES_IN_A_DAY: i16 = 24 * 60;

/// The record, and the one byte after it that we read of PCBoard 14.5's longer file.
type Bytes = [u8; RECORD_BYTES + 1];

/// Reads all but the name, and notes where that is.
#[inline(never)]
pub fn read_figures(draft: &mut Draft, file: &mut File) -> Result<(), Stop> {
    let mut bytes = [0; _];
    if file.read(&mut bytes)? < RECORD_BYTES
        || !(try_layout_since_14(draft, &bytes) || try_layout_before_14(draft, &bytes))
    {
        let cause = text!("not one of PCBoard's layouts of 128 bytes; have the board write DOOR.SYS or DORINFO1.DEF");
        report_at(file.path(), 0, cause, &[]);
        return Err(Stop::DropFile);
    }
    Ok(())
}

/// Reads the name, which is the file's only text.
#[inline(never)]
pub fn read_name(draft: &mut Draft, file: &mut TextFile) -> Result<(), Stop> {
    let mut name = Line::new();
    file.jump(draft.name_at.start);
    while file.position() < draft.name_at.end
        && let Some(byte) = file.byte()?
    {
        let _ = name.push(byte);
    }
    draft.take(Field::Name, &name).map_err(|wanted| file.refuse(text!("this should have {}"), &[wanted.into()]))
}

/// Takes what both layouts have. Any rate will do.
fn take(draft: &mut Draft, rate: &[u8], user: [u8; 2], name: Range<u32>) {
    let _ = draft.take(Field::Rate, rate.trim_ascii());
    draft.caller.account.number = NonZeroU32::new(u16::from_le_bytes(user).into());
    draft.name_at = name;
}

/// Reads the layout of PCBoard 14 and later, if that is what this is.
fn try_layout_since_14(draft: &mut Draft, bytes: &Bytes) -> bool {
    const GRAPHICS: usize = 11;
    const CONNECT_RATE: Range<usize> = 18..23;
    const USER: usize = 23;
    const PASSWORD: usize = 40;
    const NAME: Range<u32> = 84..109;
    const MINUTES: usize = 109;
    const NODE: usize = 111;
    const PORT: usize = 125;
    /// From 14.5 on: ANSI is there, though graphics may be off.
    const ANSI: usize = 128;

    if !matches!(bytes[GRAPHICS], b'Y' | b'N' | b'7') || !bytes[PORT].is_ascii_digit() {
        return false;
    }
    take(draft, &bytes[CONNECT_RATE], [bytes[USER], bytes[USER + 1]], NAME);
    // A little below zero is time overrun. Far below, it is a number too big for the field.
    let time = match i16::from_le_bytes([bytes[MINUTES], bytes[MINUTES + 1]]) {
        time if (-MINUTES_IN_A_DAY..0).contains(&time) => None,
        time => Some((time as u16).into()),
    };
    // WWIV puts seconds in the field.
    if bytes[PASSWORD..].starts_with(b"XXX\0") {
        draft.quirks = BoardQuirks::WWIV;
        draft.seconds = time;
    } else {
        draft.minutes = time;
    }
    let caller = &mut draft.caller;
    caller.ansi = bytes[GRAPHICS] == b'Y' || bytes[ANSI] == 1;
    caller.port = bytes[PORT] - b'0';
    // A board with one line leaves the node blank.
    caller.node = if bytes[NODE] == b' ' { 1 } else { bytes[NODE].into() };
    true
}

/// Reads the layout of the PCBoard that was written in BASIC, if that is what this is. It is as Searchlight 1.30's
/// manual gives it, and names no port and no node.
fn try_layout_before_14(draft: &mut Draft, bytes: &Bytes) -> bool {
    const RATE: Range<usize> = 10..14;
    const NAME: Range<u32> = 14..41;
    const ANSI: usize = 56;
    const USER: usize = 70;
    const LOGGED_ON: usize = 72;
    const ALLOWED: usize = 76;
    const NOW: usize = 80;
    /// Those of BASIC's true and false, `-1` and ` 0`, that are in this layout alone.
    const FLAGS: [usize; 2] = [8, ANSI];

    if !FLAGS.iter().all(|&at| matches!([bytes[at], bytes[at + 1]], [b'-', b'1'] | [b' ', b'0'])) {
        return false;
    }
    take(draft, &bytes[RATE], [bytes[USER], bytes[USER + 1]], NAME);
    let seconds = |at: usize| whole_seconds([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    let used = (seconds(NOW) + MOST_SECONDS - seconds(LOGGED_ON)) % MOST_SECONDS;
    draft.is_local |= bytes[RATE.start] == b'L';
    draft.seconds = seconds(ALLOWED).checked_sub(used);
    draft.caller.ansi = bytes[ANSI] == b'-';
    draft.caller.port = 1;
    true
}

/// Converts a float in Microsoft Binary Format to whole seconds, from 0 to a day. The float has a mantissa of 23 bits
/// after a hidden 1, a sign in that bit's place, and an exponent.
#[inline(never)]
fn whole_seconds([low, middle, high, exponent]: [u8; 4]) -> u32 {
    const SIGN: u8 = 0x80;
    /// With this exponent, the value is the mantissa as it stands.
    const WHOLE_MANTISSA: u8 = 152;
    let mantissa = if high < SIGN { u32::from_le_bytes([low, middle, high | SIGN, 0]) } else { 0 };
    mantissa.checked_shr(WHOLE_MANTISSA.saturating_sub(exponent).into()).unwrap_or(0).min(MOST_SECONDS)
}
