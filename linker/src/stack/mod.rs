//! Proves how deep the stacks can get.

mod flow;
mod frame;
mod graph;
mod llvm_ir;
mod pointers;
mod stays;

pub use frame::Depths;
pub use stays::Stay;

use crate::decode::Functions;
use crate::overlay::OverlayId;
use crate::program::{Kind, Program, Role, SectionId};
use crate::{Options, shrink::OUTLINE_STACK};
use anyhow::{Result, ensure};
use graph::Graph;
use pointers::Pointers;
use std::collections::{BTreeMap, BTreeSet};

/// For DOS, the BIOS, drivers and interrupts, which all run on the main stack.
const MAIN_RESERVE: u32 = 1536;
/// For whatever interrupts a handler.
const IRQ_RESERVE: u32 = 256;

pub struct Stacks {
    pub main: Path,
    pub irq: Path,
    /// All that can run in an interrupt handler.
    pub interrupting: BTreeSet<SectionId>,
    /// What can happen outside every overlay. Interrupt handlers are among its functions.
    pub outside: Stay,
    /// What can happen within each.
    pub overlays: Vec<Stay>,
    /// The most that each function itself has on the stack, its return address apart.
    pub frames: BTreeMap<SectionId, u32>,
    /// The functions that align their frames though no callee can count on it, with their depths if they did not.
    pub aligning: BTreeMap<SectionId, Depths>,
}

impl Stacks {
    pub fn main_size(&self) -> u32 {
        self.main.bytes + MAIN_RESERVE
    }

    /// The most of the main stack that is taken while `overlay` runs, if `depth` was when it was entered.
    pub fn size_within(&self, overlay: OverlayId, depth: u32) -> u32 {
        let stay = &self.overlays[overlay];
        (depth.min(stay.before) + stay.size()).min(self.main_size())
    }

    pub fn irq_size(&self) -> u32 {
        if self.irq.links.is_empty() { 0 } else { self.irq.bytes + IRQ_RESERVE }
    }
}

/// Functions that are active together.
#[derive(Clone, Default)]
pub struct Path {
    pub bytes: u32,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    function: SectionId,
    /// What it has on the stack when the next one starts.
    bytes: u32,
    /// Whether it reaches the next one through a pointer.
    by_pointer: bool,
}

impl Path {
    fn of(link: Link) -> Self {
        Self { bytes: link.bytes, links: vec![link] }
    }

    fn then(mut self, rest: &Self) -> Self {
        self.bytes = (self.bytes + rest.bytes).min(1 << 30);
        self.links.extend(&rest.links);
        self
    }

    pub fn describe(&self, program: &Program) -> String {
        let mut text = String::from("    total   own  deepest path");
        let mut total = 0_u32;
        for link in &self.links {
            total = total.saturating_add(link.bytes);
            let name = &program.sections[link.function].name;
            let note = if link.by_pointer { ", through a pointer to" } else { "" };
            text += &format!("\n{total:9} {:5}  {name}{note}", link.bytes);
        }
        text
    }
}

pub fn bound(program: &Program, functions: &Functions, llvm_ir: &str, options: &Options) -> Result<Stacks> {
    let module = llvm_ir::Module::parse(llvm_ir);
    let pointers = Pointers::new(program, functions, &module);
    let mut frames = frame::measure(program, functions, &pointers.targets(functions))?;
    let roots = |role| program.select(|kind| kind == Kind::Code(role)).map(|(id, _)| id).collect::<Vec<_>>();
    let on_main_stack = flow::narrow(&pointers, &frames, &roots(Role::Root));
    let graph = Graph::new(program, &on_main_stack, &roots(Role::Root), options.stack.is_some())?;
    let mut main = graph.deepest(&roots(Role::Root));
    main.bytes += if options.no_shrink { 0 } else { OUTLINE_STACK };
    main.bytes = main.bytes.max(options.stack.unwrap_or(0).min(1 << 30));
    let irq = Graph::new(program, &frames, &roots(Role::Irq), false)?.deepest(&roots(Role::Irq));
    let interrupting = graph::reached(&frames, &[roots(Role::Irq), roots(Role::Vector)].concat());
    for overlay in &program.overlays {
        let name = &program.sections[overlay.entry].name;
        ensure!(!interrupting.contains(&overlay.entry), "an interrupt handler can reach the overlay of `{name}`");
    }
    let (mut outside, mut overlays) =
        stays::follow(&pointers, &frames, &roots(Role::Root), &graph.depths(&roots(Role::Root)))?;
    outside.functions.extend(&interrupting);
    if options.stack.is_some() {
        // With recursion any overlay may use all of the stack.
        overlays.iter_mut().for_each(|stay| stay.before = main.bytes);
    }
    let peaks = frames.iter().map(|(&id, frame)| (id, frame.peak)).collect();
    let aligning = frames.iter_mut().filter(|_| module.ignores_alignment);
    let aligning = aligning.filter_map(|(&id, frame)| Some((id, frame.unaligned.take()?))).collect();
    Ok(Stacks { main, irq, interrupting, outside, overlays, frames: peaks, aligning })
}
