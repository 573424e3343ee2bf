//! TRACE.COM, which records each software interrupt that an EXE raises, and the table that it is held against.

use crate::common::com::{Com, Idioms, VARIABLES, byte, code_asm::*, word};
use crate::common::*;
use std::collections::BTreeSet;

const COUNT: u32 = VARIABLES;
/// Each is AX and then the vector, in 32 bits.
const ENTRIES: u32 = COUNT + 2;
const ROOM: u32 = 1000;
/// The address of each vector's old handler.
const OLD: u32 = ENTRIES + 4 * ROOM;

/// Those of the BIOS, DOS, a mouse and EMS.
fn vectors() -> impl Iterator<Item = u8> {
    (0x10..=0x1A).chain([0x20, 0x21]).chain(0x25..=0x2F).chain([0x33, 0x67])
}

/// A call counts if it comes from above the tracer and below the ROMs, and not from a .COM file, whose CS is its SS.
fn tracer() -> Vec<u8> {
    let mut com = Com::new(OLD + 4 * 0x68);
    let record = com.routine(|a| {
        code!(a;
            mov bp, sp; mov dx, word_ptr(bp + 36);
            mov cx, cs; cmp dx, cx; jbe done; cmp dx, 0xA000; jae done; mov cx, ss; cmp dx, cx; je done;
            shl ebx, 16; mov bx, ax; mov di, ENTRIES; mov cx, word(COUNT); jcxz new;
            @next cmp ebx, dword_ptr(di).cs(); je done; add di, 4; loop_ next;
            @new cmp word(COUNT), ROOM; je done; mov dword_ptr(di).cs(), ebx; inc word(COUNT);
            @done ret;
        )
    });
    let record = record.unwrap();
    let mut handlers = Vec::new();
    for vector in vectors() {
        // A short jump over the place of a FOSSIL's signature.
        let entry = com.data(&[0xEB, 7, 0, 0, 0, 0, 0, 0, 0]);
        let old = OLD + 4 * u32::from(vector);
        com.routine(|a| code!(a; pushad; mov bx, u32::from(vector); call record; popad; chain old;)).unwrap();
        handlers.push((vector, entry, old));
    }
    let end = com.here();
    let image = com.finish(|a| {
        for (vector, entry, old) in handlers {
            code!(a;
                hook vector, entry.into(), old;
                mov ax, word_ptr(bx + 6).es(); mov word(entry + 6), ax; mov al, byte_ptr(bx + 8).es(); mov byte(entry + 8), al;
            )?;
        }
        a.stay_resident(end)
    });
    image.unwrap()
}

/// The board's machine with the tracer loaded.
pub fn traced(board: &Board) -> Machine {
    board.write("TRACE.COM", tracer()).machine().before("TRACE.COM")
}

/// A row of the table in `docs/machines.md`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub vector: u8,
    /// AH, or all of AX, in hex.
    pub function: String,
    pub since: String,
}

pub fn table() -> Vec<Row> {
    let mut rows = Vec::new();
    for line in include_str!("../../docs/machines.md").lines().filter_map(|line| line.strip_prefix("| INT ")) {
        let [vector, functions, _, since, _] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("this row does not have four cells: {line}")
        };
        let vector = u8::from_str_radix(vector.trim_end_matches('h'), 16).unwrap();
        let row = |function: &str| Row { vector, function: function.trim_end_matches('h').into(), since: since.into() };
        rows.extend(functions.split(", ").map(row));
    }
    rows
}

/// The rows of the calls that a [`traced`] machine has made. Fails if one has no row.
#[track_caller]
pub fn audit(call: &mut Call) -> BTreeSet<Row> {
    let probe = call.probe();
    let table = table();
    let number = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]);
    let segment = number(&probe.peek(0, 0x67 * 4 + 2, 2));
    let count = number(&probe.peek(segment, COUNT as u16, 2));
    assert!((1..ROOM as u16).contains(&count), "the tracer has {count} entries");
    let row = |entry: &[u8]| {
        let vector = entry[2];
        let call = format!("{:04X}", number(entry));
        let row = table.iter().find(|row| row.vector == vector && call.starts_with(&row.function));
        row.unwrap_or_else(|| panic!("docs/machines.md does not list INT {vector:02X}h AX={call}h")).clone()
    };
    probe.peek(segment, ENTRIES as u16, 4 * count).chunks(4).map(row).collect()
}
