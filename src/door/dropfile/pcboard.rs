//! PCBOARD.SYS, as PCBoard 14 and later write it.

use super::{Draft, Field};
use crate::door::disk::Disk;
use crate::door::report::{Stop, report_at};
use crate::text;

const GRAPHICS: usize = 11;
const CONNECT_RATE: core::ops::Range<usize> = 18..23;
const NAME: core::ops::Range<usize> = 84..109;
const MINUTES: usize = 109;
const NODE: usize = 111;
const PORT: usize = 125;
/// From 14.5 on: ANSI is there, though graphics may be off.
const ANSI: usize = 128;

pub fn read(draft: &mut Draft, mut disk: Disk) -> Result<(), Stop> {
    let mut bytes = [0; 129];
    let length = disk.read(&mut bytes)?;
    if length < 128 || !matches!(bytes[GRAPHICS], b'Y' | b'N' | b'7') || !bytes[PORT].is_ascii_digit() {
        let cause = text!(
            "not the 128 bytes of PCBoard 14 or later. PCBoard 11.8's layout cannot be read; have the board write \
             DOOR.SYS or DORINFO1.DEF"
        );
        report_at(disk.path(), 0, cause, &[]);
        return Err(Stop::DropFile);
    }
    // Neither can be refused: any rate will do, and the name is short enough.
    let _ = (draft.take(Field::Rate, bytes[CONNECT_RATE].trim_ascii()), draft.take(Field::Name, &bytes[NAME]));
    let caller = &mut draft.caller;
    // A little below zero is time overrun. Far below, it is a number too big for the field.
    let minutes = match i16::from_le_bytes([bytes[MINUTES], bytes[MINUTES + 1]]) {
        -1440..0 => 0,
        minutes => minutes as u16,
    };
    caller.seconds = (u32::from(minutes) * 60).min(super::MOST_SECONDS);
    caller.ansi = bytes[GRAPHICS] == b'Y' || bytes[ANSI] == 1;
    caller.port = bytes[PORT] - b'0';
    // A board with one line leaves the node blank.
    caller.node = if bytes[NODE] == b' ' { 1 } else { bytes[NODE].into() };
    Ok(())
}
