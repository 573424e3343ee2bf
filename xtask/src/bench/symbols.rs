//! What a door's map is used for: fixing its luck, and telling where its time goes.

use super::Report;
use doorjamb_dosbox::Call;
use std::collections::HashMap;
use std::thread::sleep;
use std::time::Duration;
use xtask::board::Board;

/// A row of the map: its address from the start of the program, its size and its name.
fn row(line: &str) -> Option<(u32, u32, &str)> {
    let hex = |digits| u32::from_str_radix(digits, 16).ok();
    let address = hex(line.get(..4)?)? * 16 + hex(line.get(5..9)?)?;
    Some((address, line.get(9..17)?.trim().parse().ok()?, line.get(26..)?))
}

fn map(board: &Board) -> String {
    xtask::map(board.door.name).expect("the door has been built")
}

/// Makes the installed EXE's one source of chance give a constant, so that every run has the same deals.
pub fn fix_luck(board: &Board) {
    // push dword 11; pop eax; retf. It is too short to reach the segment of a far call, which DOS would adjust.
    const CONSTANT: [u8; 6] = [0x66, 0x6A, 11, 0x66, 0x58, 0xCB];
    let (map, file) = (map(board), format!("{}.EXE", board.door.name.to_uppercase()));
    let (address, ..) = map.lines().filter_map(row).find(|row| row.2.ends_with("::entropy")).expect("it is in the map");
    let mut exe = board.read(&file);
    let header = usize::from(u16::from_le_bytes([exe[8], exe[9]])) * 16;
    exe[header + address as usize..][..CONSTANT.len()].copy_from_slice(&CONSTANT);
    board.write(&file, exe);
}

/// Samples the processor until the door has ended or waits, and shows the functions that had most of it.
pub fn profile(report: &mut Report, what: &str, board: &Board, call: &mut Call) {
    let (map, mut counts, mut halts) = (map(board), HashMap::<_, u32>::new(), 0);
    let rows = Vec::from_iter(map.lines().filter_map(row));
    let group = map.split_once("Data segment ").and_then(|(_, rest)| u32::from_str_radix(&rest[..4], 16).ok());
    let group = group.expect("the map has the data group");
    while halts < 50 && call.poll().expect("the machine runs").is_none() {
        sleep(Duration::from_millis(2));
        let sample = call.probe().sample();
        halts = if sample.halted { halts + 1 } else { 0 };
        let at = (u32::from(sample.cs) + group).wrapping_sub(sample.ss.into()).wrapping_mul(16);
        let at = at.wrapping_add(sample.ip.into());
        let row = rows.iter().find(|&&(start, size, _)| (start..start + size).contains(&at));
        *counts.entry(row.map_or("DOS and drivers", |row| row.2)).or_default() += u32::from(!sample.halted);
    }
    let (total, mut counts) = (counts.values().sum::<u32>().max(1), Vec::from_iter(counts));
    counts.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
    report.note(what, format!("{total} samples"));
    for (name, count) in counts.into_iter().take(10) {
        report.note(&format!("  {}", name.replace("doorjamb::", "")), format!("{}%", count * 100 / total));
    }
}
