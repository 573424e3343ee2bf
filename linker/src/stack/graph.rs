//! Finds the deepest path through the call graph.
//!
//! Direct calls may not form a cycle. A cycle through pointers is bounded by assuming that no function is entered
//! through a pointer twice over: the path then holds at most one lap from each such function to its next call through
//! a pointer, and the bound is the sum of the longest laps.

use super::frame::Call;
use super::frame::Frames;
use super::{Link, Path};
use crate::program::{Program, SectionId};
use anyhow::{Result, bail};
use petgraph::algo::{astar, tarjan_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use std::collections::{BTreeMap, BTreeSet};

type Paths = BTreeMap<SectionId, Path>;

/// The calls that can be made from some roots, with the deepest path from each function that they reach.
pub struct Graph<'a> {
    frames: &'a Frames,
    /// Functions that can call one another, with callees before their callers. With each set is the most that its
    /// members can have on the stack together, or 0 if they make no cycle.
    components: Vec<(Vec<SectionId>, u32)>,
    paths: Paths,
}

impl<'a> Graph<'a> {
    pub fn new(program: &Program, frames: &'a Frames, roots: &[SectionId], may_recurse: bool) -> Result<Self> {
        let reached = reached(frames, roots);
        let direct = graph(frames, &reached, false);
        let order = components(&direct, &reached);
        for component in order.iter().filter(|_| !may_recurse) {
            refuse_recursion(program, &direct, component)?;
        }
        let rank: BTreeMap<_, _> = order.iter().flatten().enumerate().map(|(rank, &id)| (id, rank)).collect();
        let mut this = Self { frames, components: Vec::new(), paths: Paths::new() };
        for mut component in components(&graph(frames, &reached, true), &reached) {
            component.sort_by_key(|id| rank[id]);
            let found = through(frames, &component, &this.paths);
            this.paths.extend(found);
            let bytes = within_cycle(frames, &component);
            this.components.push((component, bytes));
        }
        Ok(this)
    }

    pub fn deepest(&self, roots: &[SectionId]) -> Path {
        longest(roots.iter().map(|root| self.paths[root].clone())).unwrap_or_default()
    }

    /// For each function that `roots` reach, the most that they have put on the stack when it starts.
    pub fn depths(&self, roots: &[SectionId]) -> BTreeMap<SectionId, u32> {
        let mut depths = BTreeMap::from_iter(roots.iter().map(|&root| (root, 0)));
        for (component, cycle) in self.components.iter().rev() {
            let Some(&entered) = component.iter().filter_map(|id| depths.get(id)).max() else { continue };
            let depth = u32::min(entered + cycle, 1 << 30);
            for &id in component {
                depths.insert(id, depth);
                for (call, &bytes) in self.frames[&id].calls.iter().filter(|(it, _)| !component.contains(&it.callee)) {
                    // The bytes of a cycle include the frame of whichever member makes the call.
                    let at_call = if *cycle == 0 { depth + bytes } else { depth };
                    let known = depths.entry(call.callee).or_default();
                    *known = at_call.max(*known);
                }
            }
        }
        depths
    }
}

/// The most that the members of `component` can have on the stack together, if they make a cycle.
fn within_cycle(frames: &Frames, component: &[SectionId]) -> u32 {
    let callees = || component.iter().flat_map(|id| frames[id].calls.keys()).map(|call| call.callee);
    if !callees().any(|callee| component.contains(&callee)) {
        return 0;
    }
    let outside = callees().filter(|callee| !component.contains(callee)).map(|callee| (callee, Path::default()));
    longest(through(frames, component, &outside.collect()).into_values()).map_or(0, |path| path.bytes)
}

pub fn reached(frames: &Frames, roots: &[SectionId]) -> BTreeSet<SectionId> {
    let mut reached = BTreeSet::new();
    let mut pending = roots.to_vec();
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            pending.extend(frames[&id].calls.keys().map(|call| call.callee));
        }
    }
    reached
}

/// A node's index is its section's.
fn graph(frames: &Frames, reached: &BTreeSet<SectionId>, with_pointers: bool) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    for _ in 0..=reached.last().copied().unwrap_or(0) {
        graph.add_node(());
    }
    for &caller in reached {
        let calls = frames[&caller].calls.keys().filter(|call| with_pointers || !call.by_pointer);
        graph.extend_with_edges(calls.map(|call| (caller as u32, call.callee as u32)));
    }
    graph
}

fn components(graph: &DiGraph<(), ()>, reached: &BTreeSet<SectionId>) -> Vec<Vec<SectionId>> {
    let all = tarjan_scc(graph).into_iter().map(|nodes| nodes.iter().map(|node| node.index()).collect::<Vec<_>>());
    all.filter(|component| reached.contains(&component[0])).collect()
}

fn refuse_recursion(program: &Program, direct: &DiGraph<(), ()>, component: &[SectionId]) -> Result<()> {
    let first = NodeIndex::new(component[0]);
    let Some(next) = direct.neighbors(first).find(|next| component.contains(&next.index())) else { return Ok(()) };
    let back = astar(direct, next, |node| node == first, |_| 1, |_| 0).map_or(vec![], |(_, nodes)| nodes);
    let names: Vec<_> =
        [first].iter().chain(&back).map(|node| format!("`{}`", program.sections[node.index()].name)).collect();
    bail!("recursion leaves the stack without a bound: {}", names.join(" -> "))
}

fn longest(paths: impl IntoIterator<Item = Path>) -> Option<Path> {
    paths.into_iter().max_by_key(|path| path.bytes)
}

/// The deepest path from each member of `component`, whose direct callees come first in it. `outside` has the paths
/// from all else that they call.
fn through(frames: &Frames, component: &[SectionId], outside: &Paths) -> Paths {
    // From each member by direct calls: to a pointer that leads back in, and to an end that never does.
    let mut laps = Paths::new();
    let mut exits = Paths::new();
    let mut reentered = BTreeSet::new();
    for &function in component {
        let mut own_laps = Vec::new();
        let mut own_exits = vec![Path::of(Link { function, bytes: frames[&function].peak, by_pointer: false })];
        for (&Call { callee, by_pointer }, &bytes) in &frames[&function].calls {
            let call = || Path::of(Link { function, bytes, by_pointer });
            if let Some(rest) = outside.get(&callee) {
                own_exits.push(call().then(rest));
            } else if by_pointer {
                own_laps.push(call());
                reentered.insert(callee);
            } else {
                own_laps.extend(laps.get(&callee).map(|rest| call().then(rest)));
                own_exits.extend(exits.get(&callee).map(|rest| call().then(rest)));
            }
        }
        laps.extend(longest(own_laps).map(|path| (function, path)));
        exits.extend(longest(own_exits).map(|path| (function, path)));
    }
    let lap_bytes = |id: &SectionId| laps.get(id).map_or(0, |lap| i64::from(lap.bytes));
    let Some(last) = reentered.iter().max_by_key(|&id| i64::from(exits[id].bytes) - lap_bytes(id)) else {
        return exits;
    };
    let others = reentered.iter().filter(|&id| id != last).filter_map(|id| laps.get(id));
    let tour = others.fold(Path::default(), Path::then).then(&exits[last]);
    let deepest = |(id, exit): (&SectionId, &Path)| {
        let round = laps.get(id).map(|lap| lap.clone().then(&tour));
        (*id, round.filter(|round| round.bytes > exit.bytes).unwrap_or_else(|| exit.clone()))
    };
    exits.iter().map(deepest).collect()
}
