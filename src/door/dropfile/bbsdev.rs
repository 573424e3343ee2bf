//! The lines that only BBSDEV.DRP has.

use super::MOST_SECONDS;
use super::draft::{Draft, descriptor};
use super::field::{Field, whole};
use crate::door::line::Repertoire;
use crate::door::line::charset;
use crate::door::name::Name;
use crate::door::words::number;
use crate::door::words::same;
use crate::sys::Text;
use crate::sys::native::{is_native, seconds_until};
use crate::text;

/// The addresses of COM1 to COM4. A UART at any other is called COM5.
const USUAL_BASES: [u16; 4] = [0x3F8, 0x2F8, 0x3E8, 0x2E8];

/// The address and IRQ in `03F8,4`.
fn uart(text: &[u8]) -> Option<(u16, u8)> {
    let (base, rest) = number(text, 16).filter(|(base, _)| (0x100..=0xFFF8).contains(base))?;
    let irq = whole(rest.strip_prefix(b",")?.trim_ascii()).filter(|irq| (2..=15).contains(irq))?;
    Some((base as u16, irq as u8))
}

/// Takes a field's text and the number that it starts with, or says what should have been there.
#[inline(never)]
pub fn take(draft: &mut Draft, field: Field, text: &[u8], value: Option<u32>) -> Result<(), Text> {
    let caller = &mut draft.caller;
    match field {
        Field::Version if value != Some(1) => return Err(text!("version 1")),
        Field::Medium if same(text, text!("LOCAL")) || is_native() && same(text, text!("STDIO")) => {}
        Field::Medium if is_native() => {
            caller.port = 1;
            caller.channel().serial = same(text, text!("SERIAL"));
            if !caller.channel().serial && !same(text, text!("SOCKET")) {
                return Err(text!("local, stdio, socket or serial, for a native door"));
            }
        }
        Field::Medium if same(text, text!("FOSSIL")) => caller.port = 1,
        Field::Medium if same(text, text!("UART")) => {
            caller.port = 1;
            caller.uart = Some((USUAL_BASES[0], 4));
        }
        Field::Medium => return Err(text!("local, fossil or uart, for a DOS door")),
        Field::Parameter if caller.port == 0 => {}
        Field::Parameter if is_native() => caller.channel().handle = Some(descriptor(value.unwrap_or(u32::MAX))?),
        Field::Parameter if text.is_empty() => {}
        Field::Parameter if caller.uart.is_some() => {
            let (base, irq) = uart(text).ok_or(text!("a UART's address and IRQ, such as 03F8,4"))?;
            caller.uart = Some((base, irq));
            caller.port += USUAL_BASES.iter().take_while(|&&usual| usual != base).count() as u8;
        }
        Field::Parameter => caller.port += whole(text).filter(|&port| port < 100).ok_or(text!("a port from 0"))? as u8,
        Field::Key => {
            caller.account.handle = caller.name;
            // Each letter that CP437 lacks has become a `?`, and two such callers must not share a record.
            if caller.name.bytes().contains(&b'?') {
                let _ = caller.name.add(text);
            }
        }
        // The time is in UTC, and DOS does not know its own zone.
        Field::LogOff if !is_native() || text.is_empty() => draft.seconds = Some(MOST_SECONDS),
        Field::LogOff => {
            let left = seconds_until(text).ok_or(text!("a time such as 2026-06-15T21:30:00Z"))?;
            draft.seconds = Some(left).filter(|&left| left != 0);
        }
        Field::Encoding => {
            if same(text, text!("US-ASCII")) {
                caller.repertoire = Repertoire::Ascii;
            } else if same(text, text!("ISO-8859-1")) {
                caller.repertoire = Repertoire::Latin1;
            } else if is_native() {
                let named = charset(text).ok_or(text!("IBM437, UTF-8, US-ASCII or ISO-8859-1"))?;
                caller.channel().charset = Some(named);
            }
        }
        Field::Board => caller.board = Name::new(text.get(..Name::LIMIT).unwrap_or(text)).unwrap_or(Name::NOBODY),
        _ => {}
    }
    Ok(())
}
