//! Writes the map file.

use crate::Summary;
use crate::layout::{Class, Layout};
use crate::program::Program;
use crate::stack::Stacks;
use std::fmt::{Error, Write};

pub fn write(program: &Program, layout: &Layout, stacks: &Stacks, summary: &Summary) -> Result<String, Error> {
    let mut map = format!("{summary}\n");
    for (name, deepest, size) in
        [("Main", &stacks.main, stacks.main_size()), ("Interrupt", &stacks.irq, stacks.irq_size())]
    {
        if size > 0 {
            writeln!(map, "\n{name} stack: {size} bytes, {} of them reserve", size - deepest.bytes)?;
            writeln!(map, "{}", deepest.describe(program))?;
        }
    }
    if summary.startup > 0 {
        writeln!(map, "\nBefore the point of no return:\n{}", stacks.startup.describe(program))?;
    }
    for segment in &layout.segments {
        let (class, paragraph) = (segment.class, segment.paragraph);
        writeln!(map, "\n{class:?} segment {paragraph:04X}: {} bytes", segment.size())?;
        writeln!(map, "  address    size  frame  name")?;
        for &(id, start, size) in segment.extents.iter().filter(|extent| extent.2 > 0) {
            let frame = stacks.frames.get(&id).map_or(String::new(), u32::to_string);
            writeln!(map, "{paragraph:04X}:{start:04X} {size:7} {frame:>6}  {}", program.sections[id].name)?;
        }
        let end = segment.extents.last().map_or(0, |&(_, start, size)| start + size);
        if matches!(class, Class::Code | Class::Startup) && end < segment.size() {
            writeln!(map, "{paragraph:04X}:{end:04X} {:7}         (veneers)", segment.size() - end)?;
        }
    }
    Ok(map)
}
