//! Every way that one piece of work can fail.

use super::drive::Drive;
use super::volume::Fault;
use std::vec::Vec;

/// Runs `work` on one fork of `drive` after another: with each change in turn struck by each fault, `seeds` ways,
/// and then with the disk filling at every 199th byte. `check` gets each fork, repaired, and whether `work` said
/// that it had succeeded. Gives the number of changes that `work` makes.
pub fn each_failure(
    drive: &Drive,
    seeds: u64,
    work: impl Fn(&Drive) -> bool,
    check: impl FnMut(&Drive, bool),
) -> usize {
    some_failures(drive, seeds, 1, work, check)
}

/// As [`each_failure`], for long work: only one failure in `stride` is tried, but for all under `cargo dos faults`. The
/// number of changes is rounded up to the stride.
pub fn some_failures(
    drive: &Drive,
    seeds: u64,
    stride: usize,
    work: impl Fn(&Drive) -> bool,
    mut check: impl FnMut(&Drive, bool),
) -> usize {
    let stride = if rounds(1) > 1 { 1 } else { stride };
    let mut strike = |changes, fault, seed| {
        let fork = drive.fork();
        fork.fail_after(changes, fault, seed + changes as u64 * seeds);
        let succeeded = work(&fork);
        let struck = fork.repair();
        assert!(struck || succeeded, "the work fails with no fault");
        check(&fork, succeeded);
        struck
    };
    let mut changes = 0;
    while strike(changes, Fault::BadWrite, 0) {
        (0..seeds).for_each(|seed| _ = strike(changes, Fault::PowerCut, seed));
        changes += stride;
    }
    for room in (0..).step_by(199 * stride) {
        let fork = drive.fork();
        fork.set_room(Some(room));
        let succeeded = work(&fork);
        fork.set_room(None);
        check(&fork, succeeded);
        if succeeded {
            break;
        }
    }
    changes
}

/// `bytes` with a few pieces changed, cut out or repeated. `below` gives a random number under its argument.
pub fn mangle(bytes: &[u8], below: &mut dyn FnMut(u32) -> u32) -> Vec<u8> {
    const PIECES: [&[u8]; 9] = [b"\r\n", b"\0", b"\x1A", b"\xEF\xBB\xBF", b"\xFF", b"-", b"=", b"99999999999", b"<-"];
    let mut bytes = bytes.to_vec();
    for _ in 0..=below(4) {
        let start = below(bytes.len() as u32 + 1) as usize * below(8).min(1) as usize;
        let span = start..bytes.len().min(start + (1 << below(7)) - 1);
        let with = match below(4) {
            0 => Vec::new(),
            1 => bytes[span.clone()].repeat(below(9) as usize),
            2 => span.clone().map(|_| below(256) as u8).collect(),
            _ => PIECES[below(9) as usize].into(),
        };
        bytes.splice(span, with);
    }
    bytes
}

/// How many cases a fuzz test runs: `quick`, or under `cargo dos faults` twenty times that.
pub fn rounds(quick: usize) -> usize {
    if std::env::var_os("DOORJAMB_FAULTS").is_some() { 20 * quick } else { quick }
}
