//! Decides where everything goes: code segments, then far constants, then the data group, with start-up code in its
//! stack.

use crate::assemble::{Assembled, assemble};
use crate::lower::{Chunk, Routine};
use crate::program::{Kind, Place, Program, Provided, Section, SectionId};
use crate::shrink::outline;
use crate::stack::Stacks;
use crate::{SEGMENT_SIZE, Summary};
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::HashMap;

const PSP_SIZE: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Code,
    Far,
    Data,
    /// Code at the bottom of the main stack.
    Startup,
}

pub struct Segment {
    pub class: Class,
    /// From the start of the program.
    pub paragraph: u32,
    pub chunk: Chunk,
    /// Each section's offset and size.
    pub extents: Vec<(SectionId, u32, u32)>,
}

#[derive(Default)]
pub struct Layout {
    /// In order of address.
    pub segments: Vec<Segment>,
    /// The paragraph and offset of each instruction, and of the start of every other section.
    addresses: HashMap<Place, (u32, u32)>,
    bss_end: u32,
    irq_stack_top: u32,
    stack_top: u32,
}

pub fn lay_out(program: &Program, mut routines: Vec<Routine>, stacks: &Stacks, limit: u32) -> Result<Layout> {
    let mut layout = Layout::default();
    // The segment starts on a paragraph.
    let room = stacks.main_size().saturating_sub(stacks.startup_size() + 15);
    let startup = take_startup(program, &mut routines, room.min(limit));
    layout.add_code(program, &routines, limit)?;
    layout.add_far(program, limit)?;
    layout.add_data_group(program, stacks)?;
    if let Some(assembled) = startup {
        let paragraph = layout.data_group().paragraph + layout.irq_stack_top.div_ceil(16);
        layout.place(assembled, Segment { paragraph, ..layout.open(Class::Startup) });
    }
    Ok(layout)
}

/// Takes from `routines` as much start-up code as fits in `room`.
fn take_startup(program: &Program, routines: &mut Vec<Routine>, room: u32) -> Option<Assembled> {
    let spent = crate::startup::spent(program);
    let mut candidates: Vec<_> = routines.iter().filter(|it| spent.contains(&it.section)).cloned().collect();
    // The small ones come last, to fill the room closely.
    candidates.sort_by_key(|routine| Reverse(routine.items.len()));
    let assembled = (!candidates.is_empty()).then(|| fill_segment(&candidates, room))?;
    (assembled.chunk.bytes.len() <= room as usize).then(|| {
        routines.retain(|routine| assembled.extents.iter().all(|extent| extent.0 != routine.section));
        assembled
    })
}

/// Assembles about as many of `routines` as fit in `limit` bytes, and at least one. What they take depends on what they
/// share, so this starts with too many, and drops those that the last try had no room for.
fn fill_segment(routines: &[Routine], limit: u32) -> Assembled {
    let mut room = limit as usize;
    let within_reach =
        routines.iter().take_while(|routine| room.checked_sub(routine.items.len()).map(|left| room = left).is_some());
    let mut count = within_reach.count().max(1);
    loop {
        let assembled = assemble(&outline(&routines[..count]));
        let size = assembled.chunk.bytes.len() as u64;
        if size <= limit.into() || count == 1 {
            return assembled;
        }
        let without_veneers = assembled.extents.last().map_or(0, |&(_, start, size)| u64::from(start + size));
        let share = without_veneers * u64::from(limit) / size;
        let fitting = assembled.extents.partition_point(|&(_, start, size)| u64::from(start + size) <= share);
        count = fitting.clamp(1, count - 1);
    }
}

/// Splits `items` into runs of at most `limit` bytes, or of one item.
fn runs<T>(items: impl IntoIterator<Item = (T, u32)>, limit: u32) -> Vec<Vec<T>> {
    let (mut runs, mut used) = (Vec::<Vec<T>>::new(), 0);
    for (item, size) in items {
        match runs.last_mut() {
            Some(run) if used + size <= limit => run.push(item),
            _ => (used, ()) = (0, runs.push(vec![item])),
        }
        used += size;
    }
    runs
}

fn fits(section: &Section, size: u32) -> Result<u32> {
    ensure!(size <= SEGMENT_SIZE, "`{}` takes {size} bytes, and a segment holds {SEGMENT_SIZE}", section.name);
    Ok(size)
}

/// The strictest alignment comes first, so that little is lost to padding.
fn by_alignment(program: &Program, kind: Kind) -> Vec<(SectionId, &Section)> {
    let mut sections: Vec<_> = program.select(|it| it == kind).collect();
    sections.sort_by_key(|(_, section)| Reverse(section.align));
    sections
}

impl Segment {
    /// Puts `sections` one after another from `end` on, and returns the new end.
    fn fill(&mut self, sections: &[(SectionId, &Section)], mut end: u32) -> u32 {
        for &(id, section) in sections {
            let start = end.next_multiple_of(section.align);
            end = start + section.size;
            self.extents.push((id, start, section.size));
            if section.kind != Kind::Bss {
                self.chunk.bytes.resize(start as usize, 0);
                self.chunk.references.extend(section.references.iter().map(|(&at, &it)| ((start + at) as usize, it)));
                self.chunk.bytes.extend(&section.bytes);
                self.chunk.bytes.resize(end as usize, 0);
            }
        }
        end
    }

    pub fn size(&self) -> u32 {
        self.chunk.bytes.len() as u32
    }
}

impl Layout {
    fn open(&self, class: Class) -> Segment {
        let paragraph = self.segments.last().map_or(0, |last| last.paragraph + last.size().div_ceil(16));
        Segment { class, paragraph, chunk: Chunk::default(), extents: Vec::new() }
    }

    fn close(&mut self, segment: Segment) {
        let starts = segment.extents.iter().map(|&(section, start, _)| (Place { section, offset: 0 }, start));
        self.addresses.extend(starts.map(|(place, start)| (place, (segment.paragraph, start))));
        self.segments.push(segment);
    }

    fn add_code(&mut self, program: &Program, mut routines: &[Routine], limit: u32) -> Result<()> {
        while !routines.is_empty() {
            let (assembled, segment) = (fill_segment(routines, limit), self.open(Class::Code));
            fits(&program.sections[routines[0].section], assembled.chunk.bytes.len() as u32)?;
            routines = &routines[assembled.extents.len()..];
            self.place(assembled, segment);
        }
        Ok(())
    }

    fn place(&mut self, assembled: Assembled, segment: Segment) {
        self.addresses.extend(assembled.positions.iter().map(|(&place, &at)| (place, (segment.paragraph, at))));
        self.close(Segment { chunk: assembled.chunk, extents: assembled.extents, ..segment });
    }

    fn add_far(&mut self, program: &Program, limit: u32) -> Result<()> {
        let padded = |section: &Section| fits(section, section.size.next_multiple_of(section.align));
        let sized = by_alignment(program, Kind::Far).into_iter().map(|it| Ok((it, padded(it.1)?)));
        for run in runs(sized.collect::<Result<Vec<_>>>()?, limit) {
            let mut segment = self.open(Class::Far);
            segment.fill(&run, 0);
            self.close(segment);
        }
        Ok(())
    }

    fn add_data_group(&mut self, program: &Program, stacks: &Stacks) -> Result<()> {
        let mut segment = self.open(Class::Data);
        // Nothing lives at offset 0, which is Rust's null, and veneers keep a word at 2.
        segment.chunk.bytes.resize(4, 0);
        let data = segment.fill(&by_alignment(program, Kind::Data), segment.size());
        self.bss_end = segment.fill(&by_alignment(program, Kind::Bss), data);
        self.irq_stack_top = (self.bss_end + stacks.irq_size()).next_multiple_of(4);
        self.stack_top = (self.irq_stack_top + stacks.main_size()).next_multiple_of(16);
        let (bss, stack) = (self.bss_end - data, self.stack_top - self.bss_end);
        let figures = format!("data {data}, bss {bss}, stack {stack}");
        if self.bss_end > SEGMENT_SIZE {
            let largest = segment.extents.iter().max_by_key(|extent| extent.2).map_or(0, |extent| extent.0);
            let Section { name, size, .. } = &program.sections[largest];
            anyhow::bail!(
                "the data group does not fit in 64 KB: {figures}; the largest part is `{name}`, {size} bytes"
            );
        }
        let path = stacks.main.describe(program);
        ensure!(
            self.stack_top <= SEGMENT_SIZE,
            "the worst-case stack does not fit in the 64 KB data group: {figures}\n{path}"
        );
        self.close(segment);
        Ok(())
    }

    fn data_group(&self) -> &Segment {
        self.segments.iter().find(|segment| segment.class == Class::Data).expect("there is always a data group")
    }

    /// The paragraph and offset of `place`. The offset of data may lie outside its segment.
    pub fn address(&self, place: Place) -> (u32, i32) {
        let exact = self.addresses.get(&place).map(|&(paragraph, offset)| (paragraph, offset as i32));
        exact.unwrap_or_else(|| {
            let (paragraph, start) = self.addresses[&Place { offset: 0, ..place }];
            (paragraph, place.offset.wrapping_add(start as i32))
        })
    }

    pub fn provided(&self, symbol: Provided) -> u32 {
        match symbol {
            Provided::DataGroup => self.data_group().paragraph,
            Provided::BssStart => self.data_group().size(),
            Provided::BssSize => self.bss_end - self.data_group().size(),
            Provided::IrqStackTop | Provided::StackFloor => self.irq_stack_top,
            Provided::StackTop => self.stack_top,
        }
    }

    /// The bytes from the start of the code to the top of the stack.
    pub fn size(&self) -> u32 {
        self.data_group().paragraph * 16 + self.stack_top
    }

    /// The sizes in memory. The file's is still 0.
    pub fn summary(&self, stacks: &Stacks) -> Summary {
        let of = |class| self.segments.iter().filter(move |segment| segment.class == class);
        let total = |class| of(class).map(|segment| segment.size().next_multiple_of(16)).sum();
        Summary {
            code: total(Class::Code),
            startup: total(Class::Startup),
            far: total(Class::Far),
            data: self.data_group().size(),
            bss: self.provided(Provided::BssSize),
            stack: self.stack_top - self.bss_end,
            stack_bound: stacks.main.bytes,
            memory: PSP_SIZE + self.size(),
            exe: 0,
            code_segments: of(Class::Code).count(),
        }
    }
}
