//! Writes the map file.

use crate::Summary;
use crate::layout::{Layout, Segment};
use crate::mz::Exe;
use crate::overlay::{OverlayId, PieceSet, Plan};
use crate::program::{Overlay, Program};
use crate::stack::Stacks;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::{self, Error, Write};

pub fn write(
    program: &Program,
    layout: &Layout,
    stacks: &Stacks,
    plan: &Plan,
    exe: &Exe,
    summary: &Summary,
) -> Result<String, Error> {
    let mut map = format!("{summary}\n");
    if !program.overlays.is_empty() {
        write_overlays(&mut map, program, layout, stacks, plan)?;
        write_fullest(&mut map, program, layout, stacks, plan)?;
    }
    for (name, deepest, size) in
        [("Main", &stacks.main, stacks.main_size()), ("Interrupt", &stacks.irq, stacks.irq_size())]
    {
        if size > 0 {
            writeln!(map, "\n{name} stack: {size} bytes, {} of them reserve", size - deepest.bytes)?;
            writeln!(map, "{}", deepest.describe(program))?;
        }
    }
    for segment in &layout.segments {
        let Segment { class, paragraph, veneers, .. } = segment;
        write!(map, "\n{class:?} segment {paragraph:04X}")?;
        if let Some(piece) = segment.piece {
            let from_stack = |paragraph: u32| i64::from(paragraph * 16) - i64::from(layout.resident_size());
            let places = &layout.pieces[piece];
            write!(map, ", piece {piece} at {} or {}", from_stack(places.shared), from_stack(places.home))?;
            if places.lodging != places.home {
                write!(map, " or {}", from_stack(places.lodging))?;
            }
            write!(map, " of overlays {}", list(&plan.pieces[piece].users))?;
        }
        writeln!(map, ": {} bytes, in the file at {}", segment.size(), exe.start_of(segment))?;
        writeln!(map, "  address    size  frame  name")?;
        for &(id, start, size) in segment.extents.iter().filter(|extent| extent.2 > 0) {
            let frame = stacks.frames.get(&id).map_or(String::new(), u32::to_string);
            writeln!(map, "{paragraph:04X}:{start:04X} {size:7} {frame:>6}  {}", program.sections[id].name)?;
        }
        if !veneers.is_empty() {
            writeln!(map, "{paragraph:04X}:{:04X} {:7}         (veneers)", veneers.start, veneers.len())?;
        }
    }
    Ok(map)
}

fn list<'a>(overlays: impl IntoIterator<Item = &'a OverlayId>) -> String {
    Vec::from_iter(overlays.into_iter().map(usize::to_string)).join(",")
}

fn size(layout: &Layout, pieces: PieceSet) -> u32 {
    let chosen = layout.pieces.iter().enumerate().filter(|(id, _)| pieces & 1 << id != 0);
    chosen.map(|(_, piece)| piece.paragraphs * 16).sum()
}

/// A row for each overlay, with the bytes of its pieces and of the stack while it runs.
fn write_overlays(map: &mut String, program: &Program, layout: &Layout, stacks: &Stacks, plan: &Plan) -> fmt::Result {
    writeln!(map, "\nOverlay  pieces   stack  entry")?;
    for (id, overlay) in program.overlays.iter().enumerate() {
        let pieces = size(layout, plan.needed[id]);
        let stack = stacks.size_within(id, stacks.overlays[id].before);
        let entry = closure(&program.sections[overlay.entry].name);
        let note = match overlay {
            Overlay { is_rare: true, .. } => " (rare)",
            Overlay { is_tepid: true, .. } => " (tepid)",
            Overlay { is_early: true, .. } => " (early)",
            _ => "",
        };
        writeln!(map, "{id:7} {pieces:7} {stack:7}  {entry}{note}")?;
    }
    Ok(())
}

/// The fullest company of each overlay that leads any, with the fullest of all first, and then its deepest paths.
fn write_fullest(map: &mut String, program: &Program, layout: &Layout, stacks: &Stacks, plan: &Plan) -> fmt::Result {
    let mut companies = Vec::from_iter(plan.companies.iter().map(|it| (size(layout, it.pieces(plan)), it)));
    companies.sort_by_key(|(pieces, company)| Reverse(pieces + company.stack));
    let mut leaders = BTreeSet::new();
    writeln!(map, "\n  Total  pieces   stack  overlays that are in memory together")?;
    for (pieces, company) in companies.iter().filter(|(_, company)| leaders.insert(company.overlays[0])) {
        writeln!(map, "{:7} {pieces:7} {:7}  {}", pieces + company.stack, company.stack, list(&company.overlays))?;
    }
    for &overlay in companies.first().iter().flat_map(|(_, company)| &company.overlays) {
        let stay = &stacks.overlays[overlay];
        writeln!(map, "\nStack within overlay {overlay}, which starts with up to {} bytes", stay.before)?;
        writeln!(map, "{}", stay.deepest.describe(program))?;
    }
    Ok(())
}

/// The last type argument in an entry's name, which is the closure that it runs, or else the whole name.
fn closure(name: &str) -> &str {
    let Some(inner) = name.strip_suffix('>') else { return name };
    let mut depth = 0;
    for (at, character) in inner.char_indices().rev() {
        match character {
            ',' | '<' if depth == 0 => return inner[at + 1..].trim_start(),
            '>' | ')' => depth += 1,
            '<' | '(' => depth -= 1,
            _ => {}
        }
    }
    name
}
