//! The lines that only BBSDEV.DRP has.

use super::{Caller, Field, MOST_SECONDS, handle};
use crate::door::native::charset;
use crate::door::setup::same;
use crate::sys::Text;
use crate::sys::native::{NATIVE, seconds_until};
use crate::text;

/// Takes a field's text and the number that it starts with, or says what should have been there.
#[inline(always)]
pub fn take(caller: &mut Caller, field: Field, text: &[u8], value: Option<u32>) -> Result<(), Text> {
    match field {
        Field::Version if value != Some(1) => return Err(text!("version 1")),
        Field::Medium if same(text, text!("LOCAL")) || NATIVE && same(text, text!("STDIO")) => {}
        Field::Medium if NATIVE => {
            (caller.port, caller.channel().serial) = (1, same(text, text!("SERIAL")));
            if !caller.channel().serial && !same(text, text!("SOCKET")) {
                return Err(text!("local, stdio, socket or serial, for a native door"));
            }
        }
        Field::Medium if same(text, text!("FOSSIL")) => caller.port = 1,
        Field::Medium => return Err(text!("local or fossil, for a DOS door")),
        Field::Parameter if caller.port == 0 => {}
        Field::Parameter if NATIVE => caller.channel().handle = Some(handle(value.unwrap_or(u32::MAX))?),
        Field::Parameter => caller.port += value.filter(|&port| port < 100).ok_or(text!("a port from 0"))? as u8,
        // Each letter that CP437 lacks has become a `?`, and two such callers must not share a record.
        Field::Key if caller.name.bytes().contains(&b'?') => _ = caller.name.add(text),
        // The time is in UTC, and DOS does not know its own zone.
        Field::LogOff if !NATIVE || text.is_empty() => caller.seconds = MOST_SECONDS,
        Field::LogOff => {
            caller.seconds = seconds_until(text).ok_or(text!("a time such as 2026-06-15T21:30:00Z"))?.min(MOST_SECONDS)
        }
        Field::Encoding if NATIVE => caller.channel().charset = Some(charset(text).ok_or(text!("IBM437 or UTF-8"))?),
        _ => {}
    }
    Ok(())
}
