//! From a file's or a folder's name to the drop file and its kind.

use super::layout::{DOOR32, DORINFO, LAYOUTS, Layout};
use crate::door::disk::{Path, file_name, in_folder, path};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::door::words::same;
use crate::sys::native::is_native;
use crate::{sys, text};

/// The node in a name such as DORINFO2.DEF, DORINFOA.DEF (10), DORINF69.DEF or DORI1993.DEF.
#[inline(never)]
pub fn dorinfo_node(name: &[u8]) -> Option<u16> {
    let (stem, extension) = name.split_last_chunk::<4>()?;
    let shared = stem.iter().zip(text!("DORINFO")).take_while(|(a, b)| a.to_ascii_uppercase() == *b).count();
    let node = match stem.get(shared..).filter(|_| shared >= 3 && same(extension, text!(".DEF")))? {
        [] if shared == 7 => 1,
        digits => {
            number(digits, if shared == 7 && digits.len() == 1 { 36 } else { 10 })
                .filter(|(_, rest)| rest.is_empty())?
                .0
        }
    };
    node.try_into().ok()
}

/// The place in `LAYOUTS` of the kind that has this name.
#[inline(never)]
pub fn kind(name: &[u8]) -> Option<usize> {
    dorinfo_node(name).map(|_| DORINFO).or_else(|| LAYOUTS.iter().position(|layout| same(name, layout.file)))
}

/// The drop file that `given` names or holds. In a folder the newest wins, since others may be an earlier caller's;
/// of those written together, the best kind.
pub fn locate(given: &[u8], node: Option<u32>) -> Result<(Path, Layout), Stop> {
    let mut best = kind(file_name(given)).map(|kind| (path(given), kind, 0));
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
            let wins = |(_, other, then): &(Path, usize, u32)| {
                let better = if is_native() && kind.max(*other) >= DOOR32 { kind > *other } else { kind < *other };
                *other == kind || if minute.abs_diff(*then) > 1 { minute > *then } else { better }
            };
            if best.as_ref().is_none_or(wins) {
                best = Some((in_folder(given, name), kind, minute));
            }
        });
    }
    let cause = match best.and_then(|(path, kind, _)| Some((path, kind, LAYOUTS.get(kind)?))) {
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
