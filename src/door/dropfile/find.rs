//! From a file's or a folder's name to the drop file and its kind.

use super::layout::{DOOR32, DORINFO, DropFileLayout, LAYOUTS};
use crate::door::disk::{Path, file_name, in_folder, path};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::door::words::same;
use crate::sys::native::is_native;
use crate::{sys, text};

/// The node in a name such as DORINFO2.DEF, DORINFOA.DEF (10), DORINF69.DEF or DORI1993.DEF.
pub fn dorinfo_node(name: &[u8]) -> Option<u16> {
    let (stem, extension) = name.split_last_chunk::<4>()?;
    const FULL_STEM: usize = "DORINFO".len();
    // A longer number takes the place of letters, down to DOR.
    const SHORTEST_STEM: usize = "DOR".len();
    let letters = stem.iter().zip(text!("DORINFO")).take_while(|(a, b)| a.to_ascii_uppercase() == *b).count();
    let digits = stem.get(letters..).filter(|_| letters >= SHORTEST_STEM && same(extension, text!(".DEF")))?;
    let radix = match digits {
        [] if letters == FULL_STEM => return Some(1),
        // Nodes 10 to 35 may be one letter.
        [_] if letters == FULL_STEM => 36,
        _ => 10,
    };
    let (node, _) = number(digits, radix).filter(|(_, rest)| rest.is_empty())?;
    node.try_into().ok()
}

/// The place in `LAYOUTS` of the kind that has this name.
#[inline(never)]
pub fn kind(name: &[u8]) -> Option<usize> {
    dorinfo_node(name).map(|_| DORINFO).or_else(|| LAYOUTS.iter().position(|layout| same(name, layout.file)))
}

/// A file that may be this call's drop file.
struct Candidate {
    path: Path,
    /// Its place in `LAYOUTS`.
    kind: usize,
    /// The minute of its last change.
    minute: u32,
}

impl Candidate {
    /// Whether a file of `kind` that was written at `minute` is to be read instead.
    fn loses_to(&self, kind: usize, minute: u32) -> bool {
        let were_written_together = minute.abs_diff(self.minute) <= 1;
        let may_name_a_socket = is_native() && kind.max(self.kind) >= DOOR32;
        if kind == self.kind {
            true
        } else if !were_written_together {
            minute > self.minute
        } else if may_name_a_socket {
            kind > self.kind
        } else {
            kind < self.kind
        }
    }
}

/// The drop file that `given` names, or the one in the folder that it names. In a folder the newest wins, since the
/// others may be an earlier caller's. Among files that were written together, the best kind wins.
pub fn locate(given: &[u8], node: Option<u32>) -> Result<(Path, DropFileLayout), Stop> {
    let mut best = kind(file_name(given)).map(|kind| Candidate { path: path(given), kind, minute: 0 });
    let mut dorinfos = 0;
    if best.is_none() {
        sys::list(&in_folder(given, b""), &mut |name, minute| {
            let Some(kind) = kind(name) else { return };
            if kind == DORINFO {
                // Many boards write DORINFO1.DEF on every node, so it stands in until the node's own is seen.
                let named = dorinfo_node(name).map(u32::from);
                if node.is_some() && named != node && (named != Some(1) || dorinfos != 0) {
                    return;
                }
                dorinfos += 1;
            }
            if best.as_ref().is_none_or(|best| best.loses_to(kind, minute)) {
                best = Some(Candidate { path: in_folder(given, name), kind, minute });
            }
        });
    }
    let cause = match best.and_then(|Candidate { path, kind, .. }| Some((path, kind, LAYOUTS.get(kind)?))) {
        Some((_, DORINFO, _)) if dorinfos > 1 && node.is_none() => {
            text!("several DORINFO files are here; say which is this call's with /NODE=n")
        }
        Some((path, _, layout)) => return Ok((path, layout)),
        None => text!(
            "neither a drop file nor a folder with one (DOOR.SYS, DORINFOx.DEF, PCBOARD.SYS, CALLINFO.BBS, CHAIN.TXT, \
             SFDOORS.DAT, TRIBBS.SYS, DOOR32.SYS or BBSDEV.DRP); to play without one, add /LOCAL"
        ),
    };
    report_at(given, 0, cause, &[]);
    Err(Stop::DropFile)
}
