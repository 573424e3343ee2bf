//! Follows the calls that can be made within each overlay, up to the gates of others.

use super::frame::Frames;
use super::graph::{Graph, reached};
use super::{MAIN_RESERVE, Path};
use crate::overlay::OverlayId;
use crate::program::{Program, SectionId};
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
    program: &Program,
    frames: &Frames,
    roots: &[SectionId],
    before: &BTreeMap<SectionId, u32>,
) -> Result<(Stay, Vec<Stay>)> {
    let mut frames = frames.clone();
    let mut all_roots = roots.to_vec();
    for overlay in &program.overlays {
        frames.entry(overlay.gate).or_default().calls.retain(|call, _| call.callee != overlay.entry);
        all_roots.extend([overlay.gate, overlay.entry]);
    }
    let graph = Graph::new(program, &frames, &all_roots, true)?;
    let stay = |roots: &[SectionId], before: u32| {
        let depths = graph.depths(roots);
        let gates = program.overlays.iter().enumerate();
        let enters = gates.filter_map(|(id, overlay)| Some((id, *depths.get(&overlay.gate)?))).collect();
        Stay { functions: reached(&frames, roots), before, deepest: graph.deepest(roots), enters }
    };
    let overlays = program.overlays.iter().map(|overlay| {
        let mut stay = stay(&[overlay.entry], before.get(&overlay.entry).copied().unwrap_or(0));
        // The loader is at work on the same stack while it reads the overlay in.
        let loading = graph.deepest(&[overlay.gate]);
        if loading.bytes > stay.deepest.bytes {
            stay.deepest = loading;
        }
        stay
    });
    Ok((stay(roots, 0), overlays.collect()))
}
