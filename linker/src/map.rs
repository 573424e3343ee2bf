//! Writes the map file.

use crate::Summary;
use crate::layout::{Class, Layout};
use crate::mz::Exe;
use crate::program::Program;
use crate::stack::Stacks;
use std::fmt::{Error, Write};

pub fn write(
    program: &Program,
    layout: &Layout,
    stacks: &Stacks,
    exe: &Exe,
    summary: &Summary,
) -> Result<String, Error> {
    let mut map = format!("{summary}\n");
    if !layout.overlays.is_empty() {
        write_overlays(&mut map, program, layout, stacks)?;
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
        let class = segment.class;
        let paragraph = segment.paragraph;
        let owner = segment.overlay.map_or(String::new(), |overlay| format!(" of overlay {overlay}"));
        let part_start = segment.overlay.map_or(exe.resident_start, |overlay| exe.overlay_starts[overlay]);
        let in_file = part_start + layout.offset_in_part(segment);
        writeln!(
            map,
            "\n{class:?} segment {paragraph:04X}{owner}: {} bytes, in the file at {in_file}",
            segment.size()
        )?;
        writeln!(map, "  address    size  frame  name")?;
        for &(id, start, size) in segment.extents.iter().filter(|extent| extent.2 > 0) {
            let frame = stacks.frames.get(&id).map_or(String::new(), u32::to_string);
            writeln!(map, "{paragraph:04X}:{start:04X} {size:7} {frame:>6}  {}", program.sections[id].name)?;
        }
        let end = segment.extents.last().map_or(0, |&(_, start, size)| start + size);
        if class == Class::Code && end < segment.size() {
            writeln!(map, "{paragraph:04X}:{end:04X} {:7}         (veneers)", segment.size() - end)?;
        }
    }
    Ok(map)
}

/// A row for each overlay, with its place in the room that they share when memory is short.
fn write_overlays(map: &mut String, program: &Program, layout: &Layout, stacks: &Stacks) -> Result<(), Error> {
    writeln!(map, "\nOverlay    size    from      to  inside      entry")?;
    for (id, overlay) in layout.overlays.iter().enumerate() {
        let size = overlay.paragraphs * 16;
        let from = overlay.shared * 16 - layout.resident_size();
        let inside = stacks.enclosing[id].iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let entry = closure(&program.sections[program.overlays[id]].name);
        writeln!(map, "{id:7} {size:7} {from:7} {:7}  {inside:10}  {entry}", from + size)?;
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
