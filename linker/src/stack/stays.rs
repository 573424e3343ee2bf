//! Follows the calls that can be made within each overlay, up to the gates of others.

use super::frame::Frames;
use super::graph::Graph;
use super::pointers::Pointers;
use super::{MAIN_RESERVE, Path, flow};
use crate::overlay::OverlayId;
use crate::program::SectionId;
use crate::shrink::OUTLINE_STACK;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// What can happen while one overlay is the innermost that is active, or while none is.
#[derive(Default)]
pub struct Stay {
    /// All that can run.
    pub functions: BTreeSet<SectionId>,
    /// The most that is on the stack when it starts.
    pub before: u32,
    /// The most that it adds to that.
    pub deepest: Path,
    /// The overlays that it can enter, each with the most that it has added to the stack by then.
    pub enters: BTreeMap<OverlayId, u32>,
}

impl Stay {
    /// The stack that must be free when it starts.
    pub fn size(&self) -> u32 {
        self.deepest.bytes + OUTLINE_STACK + MAIN_RESERVE
    }
}

/// The stay outside every overlay, which starts at `roots`, and then that of each overlay. `before` has the most that
/// is on the stack when each function starts.
pub fn follow(
    pointers: &Pointers,
    frames: &Frames,
    roots: &[SectionId],
    before: &BTreeMap<SectionId, u32>,
) -> Result<(Stay, Vec<Stay>)> {
    let program = pointers.program;
    let mut frames = frames.clone();
    for overlay in &program.overlays {
        frames.entry(overlay.gate).or_default().calls.retain(|call, _| call.callee != overlay.entry);
    }
    let stay = |roots: &[SectionId], before: u32| -> Result<Stay> {
        let frames = flow::narrow(pointers, &frames, roots);
        let graph = Graph::new(program, &frames, roots, true)?;
        let depths = graph.depths(roots);
        let gates = program.overlays.iter().enumerate();
        let enters = gates.filter_map(|(id, overlay)| Some((id, *depths.get(&overlay.gate)?))).collect();
        Ok(Stay { functions: frames.keys().copied().collect(), before, deepest: graph.deepest(roots), enters })
    };
    let outside = stay(roots, 0)?;
    let mut overlays = Vec::new();
    for overlay in &program.overlays {
        let mut within = stay(&[overlay.entry], before.get(&overlay.entry).copied().unwrap_or(0))?;
        // The loader is at work on the same stack while it reads the overlay in.
        let loading = stay(&[overlay.gate], 0)?.deepest;
        if loading.bytes > within.deepest.bytes {
            within.deepest = loading;
        }
        overlays.push(within);
    }
    tighten(&outside, &mut overlays);
    Ok((outside, overlays))
}

/// An overlay starts no deeper than the stays that enter it can be by then, and each of them knows its own callbacks.
fn tighten(outside: &Stay, overlays: &mut [Stay]) {
    for _ in 0..overlays.len() {
        for inner in 0..overlays.len() {
            let outers = overlays.iter().chain([outside]);
            let deepest = outers.filter_map(|outer| Some(outer.before + outer.enters.get(&inner)?)).max();
            overlays[inner].before = overlays[inner].before.min(deepest.unwrap_or(0));
        }
    }
}
