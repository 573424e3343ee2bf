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

pub fn deepest(program: &Program, frames: &Frames, roots: &[SectionId], may_recurse: bool) -> Result<Path> {
    let reached = reached(frames, roots);
    let direct = graph(frames, &reached, false);
    // Callees come before their callers.
    let order = components(&direct, &reached);
    for component in order.iter().filter(|_| !may_recurse) {
        refuse_recursion(program, &direct, component)?;
    }
    let rank: BTreeMap<_, _> = order.iter().flatten().enumerate().map(|(rank, &id)| (id, rank)).collect();
    let mut paths = Paths::new();
    for mut component in components(&graph(frames, &reached, true), &reached) {
        component.sort_by_key(|id| rank[id]);
        let found = through(frames, &component, &paths);
        paths.extend(found);
    }
    Ok(longest(roots.iter().map(|root| paths[root].clone())).unwrap_or_default())
}

pub fn reached(frames: &Frames, roots: &[SectionId]) -> BTreeSet<SectionId> {
    reached_short_of(frames, roots, &BTreeSet::new())
}

/// All that `roots` can call without going through one of `barriers`.
pub fn reached_short_of(frames: &Frames, roots: &[SectionId], barriers: &BTreeSet<SectionId>) -> BTreeSet<SectionId> {
    let mut reached = BTreeSet::new();
    let mut pending = roots.to_vec();
    while let Some(id) = pending.pop() {
        if !barriers.contains(&id) && reached.insert(id) {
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
