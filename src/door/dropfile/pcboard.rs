//! PCBOARD.SYS, which is binary and has had two layouts of 128 bytes.

use super::{Draft, Field, MOST_SECONDS};
use crate::door::disk::Disk;
use crate::door::report::{Stop, report_at};
use crate::text;
use core::ops::Range;

type Bytes = [u8; 129];

pub fn read(draft: &mut Draft, mut disk: Disk) -> Result<(), Stop> {
    let mut bytes = [0; _];
    if disk.read(&mut bytes)? < 128 || !(since_14(draft, &bytes) || before_14(draft, &bytes)) {
        let cause = text!("not one of PCBoard's layouts of 128 bytes; have the board write DOOR.SYS or DORINFO1.DEF");
        report_at(disk.path(), 0, cause, &[]);
        return Err(Stop::DropFile);
    }
    Ok(())
}

/// Neither can be refused: any rate will do, and the name is short enough.
fn take(draft: &mut Draft, rate: &[u8], name: &[u8]) {
    let _ = (draft.take(Field::Rate, rate.trim_ascii()), draft.take(Field::Name, name));
}

/// Reads the layout of PCBoard 14 and later, if that is what this is.
fn since_14(draft: &mut Draft, bytes: &Bytes) -> bool {
    const GRAPHICS: usize = 11;
    const CONNECT_RATE: Range<usize> = 18..23;
    const NAME: Range<usize> = 84..109;
    const MINUTES: usize = 109;
    const NODE: usize = 111;
    const PORT: usize = 125;
    /// From 14.5 on: ANSI is there, though graphics may be off.
    const ANSI: usize = 128;

    if !matches!(bytes[GRAPHICS], b'Y' | b'N' | b'7') || !bytes[PORT].is_ascii_digit() {
        return false;
    }
    take(draft, &bytes[CONNECT_RATE], &bytes[NAME]);
    let caller = &mut draft.caller;
    // A little below zero is time overrun. Far below, it is a number too big for the field.
    let minutes = match i16::from_le_bytes([bytes[MINUTES], bytes[MINUTES + 1]]) {
        -1440..0 => 0,
        minutes => minutes as u16,
    };
    caller.seconds = (u32::from(minutes) * 60).min(MOST_SECONDS);
    caller.ansi = bytes[GRAPHICS] == b'Y' || bytes[ANSI] == 1;
    caller.port = bytes[PORT] - b'0';
    // A board with one line leaves the node blank.
    caller.node = if bytes[NODE] == b' ' { 1 } else { bytes[NODE].into() };
    true
}

/// The same for the layout of the PCBoard that was written in BASIC, as Searchlight 1.30's manual gives it. It names
/// no port and no node.
fn before_14(draft: &mut Draft, bytes: &Bytes) -> bool {
    const RATE: Range<usize> = 10..14;
    const NAME: Range<usize> = 14..41;
    const ANSI: usize = 56;
    const LOGGED_ON: usize = 72;
    const ALLOWED: usize = 76;
    const NOW: usize = 80;
    /// Those of BASIC's true and false, `-1` and ` 0`, that are in this layout alone.
    const FLAGS: [usize; 2] = [8, ANSI];

    if !FLAGS.iter().all(|&at| matches!([bytes[at], bytes[at + 1]], [b'-', b'1'] | [b' ', b'0'])) {
        return false;
    }
    take(draft, &bytes[RATE], &bytes[NAME]);
    let seconds = |at: usize| whole_seconds([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
    let used = (seconds(NOW) + MOST_SECONDS - seconds(LOGGED_ON)) % MOST_SECONDS;
    draft.local |= bytes[RATE.start] == b'L';
    (draft.caller.seconds, draft.caller.ansi) = (seconds(ALLOWED).saturating_sub(used), bytes[ANSI] == b'-');
    draft.caller.port = 1;
    true
}

/// A number in Microsoft's binary format, within a day: 23 bits after a hidden one, a sign, and an exponent in which
/// 152 leaves those bits as they are.
#[inline(never)]
fn whole_seconds([low, middle, high, exponent]: [u8; 4]) -> u32 {
    let bits = if high < 0x80 { u32::from_le_bytes([low, middle, high | 0x80, 0]) } else { 0 };
    bits.checked_shr(152u8.saturating_sub(exponent).into()).unwrap_or(0).min(MOST_SECONDS)
}
