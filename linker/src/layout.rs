//! Decides where everything goes: code segments, then far constants, then the data group, then the overlays' pieces.

use crate::assemble::{Assembled, assemble};
use crate::lower::{Chunk, Routine};
use crate::overlay::homes::{self, Homes};
use crate::overlay::lodgings;
use crate::overlay::{PieceId, Plan, room};
use crate::program::{Kind, Place, Program, Provided, Section, SectionId};
use crate::shrink::outline;
use crate::stack::Stacks;
use crate::{SEGMENT_SIZE, Summary};
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

const PSP_SIZE: u32 = 256;
/// With every piece in a place of its own, each paragraph must still have a number.
const LARGEST_PROGRAM: u32 = 960 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Code,
    Far,
    Data,
}

pub struct Segment {
    pub class: Class,
    /// The piece that it is, unless it is resident.
    pub piece: Option<PieceId>,
    /// From the start of the program, when memory is ample.
    pub paragraph: u32,
    pub chunk: Chunk,
    /// Each section's offset and size.
    pub extents: Vec<(SectionId, u32, u32)>,
    pub veneers: Range<u32>,
}

/// Where a piece is loaded when memory is short.
pub struct Placed {
    /// Its paragraph in the room that pieces share.
    pub shared: u32,
    /// Its paragraph if memory goes so far.
    pub home: u32,
    /// Its paragraph when memory does not go as far as that.
    pub lodging: u32,
    pub paragraphs: u32,
}

#[derive(Default)]
pub struct Layout {
    /// In order of address.
    pub segments: Vec<Segment>,
    pub pieces: Vec<Placed>,
    /// The first paragraph that nothing has.
    end: u32,
    pub homes: Homes,
    /// As in the program.
    pub spare_memory: u32,
    /// The index of the segment and the offset of each instruction, and of the start of every other section.
    addresses: HashMap<Place, (usize, u32)>,
    bss_end: u32,
    irq_stack_top: u32,
    stack_top: u32,
}

pub fn lay_out(program: &Program, routines: Vec<Routine>, stacks: &Stacks, plan: &Plan, limit: u32) -> Result<Layout> {
    let pieces = plan.pieces.iter().enumerate();
    let holders: HashMap<_, _> =
        pieces.flat_map(|(id, piece)| piece.sections.iter().map(move |&it| (it, id))).collect();
    let code = |piece: Option<PieceId>| -> Vec<_> {
        routines.iter().filter(|routine| holders.get(&routine.section).copied() == piece).cloned().collect()
    };
    let far = |piece: Option<PieceId>| -> Vec<_> {
        by_alignment(program, Kind::Far).into_iter().filter(|(id, _)| holders.get(id).copied() == piece).collect()
    };
    let mut layout = Layout { spare_memory: program.spare_memory, ..Layout::default() };
    layout.add_code(program, &code(None), limit)?;
    layout.add_far(far(None), limit)?;
    layout.add_data_group(program, stacks)?;
    for piece in (0..plan.pieces.len()).map(Some) {
        layout.add_piece(program, &code(piece), &far(piece))?;
    }
    let size = layout.ample_size();
    ensure!(layout.pieces.is_empty() || size <= LARGEST_PROGRAM, "with its overlays the program is over 960 KB");
    layout.share_room(plan, stacks);
    Ok(layout)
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
    let mut runs = Vec::<Vec<T>>::new();
    let mut used = 0;
    for (item, size) in items {
        match runs.last_mut() {
            Some(run) if used + size <= limit => run.push(item),
            _ => {
                used = 0;
                runs.push(vec![item]);
            }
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
        let chunk = Chunk::default();
        Segment { class, piece: None, paragraph: self.end, chunk, extents: Vec::new(), veneers: 0..0 }
    }

    fn open_with(&mut self, assembled: Assembled) -> Segment {
        let Assembled { chunk, positions, extents } = assembled;
        let index = self.segments.len();
        self.addresses.extend(positions.into_iter().map(|(place, offset)| (place, (index, offset))));
        let veneers = extents.last().map_or(0, |&(_, start, size)| start + size)..chunk.bytes.len() as u32;
        Segment { chunk, extents, veneers, ..self.open(Class::Code) }
    }

    fn close(&mut self, segment: Segment) {
        for &(section, start, _) in &segment.extents {
            self.addresses.insert(Place { section, offset: 0 }, (self.segments.len(), start));
        }
        self.end += segment.size().div_ceil(16);
        self.segments.push(segment);
    }

    fn add_code(&mut self, program: &Program, mut routines: &[Routine], limit: u32) -> Result<()> {
        while !routines.is_empty() {
            let segment = self.open_with(fill_segment(routines, limit));
            fits(&program.sections[routines[0].section], segment.size())?;
            routines = &routines[segment.extents.len()..];
            self.close(segment);
        }
        Ok(())
    }

    fn add_far(&mut self, sections: Vec<(SectionId, &Section)>, limit: u32) -> Result<()> {
        let padded = |section: &Section| fits(section, section.size.next_multiple_of(section.align));
        let sized = sections.into_iter().map(|it| Ok((it, padded(it.1)?)));
        for run in runs(sized.collect::<Result<Vec<_>>>()?, limit) {
            let mut segment = self.open(Class::Far);
            segment.fill(&run, 0);
            self.close(segment);
        }
        Ok(())
    }

    fn add_piece(&mut self, program: &Program, routines: &[Routine], far: &[(SectionId, &Section)]) -> Result<()> {
        let mut segment = self.open_with(assemble(&outline(routines)));
        segment.piece = Some(self.pieces.len());
        segment.fill(far, segment.size());
        // Only a piece that is one large section can be too large.
        fits(&program.sections[segment.extents[0].0], segment.size())?;
        self.pieces.push(Placed { shared: 0, home: 0, lodging: 0, paragraphs: segment.size().div_ceil(16) });
        self.close(segment);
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
        let bss = self.bss_end - data;
        let stack = self.stack_top - self.bss_end;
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
        self.end = self.resident_size() / 16;
        Ok(())
    }

    fn share_room(&mut self, plan: &Plan, stacks: &Stacks) {
        let sizes = Vec::from_iter(self.pieces.iter().map(|piece| piece.paragraphs));
        let stack = self.data_group().paragraph + self.irq_stack_top.div_ceil(16)..self.resident_size() / 16;
        let choices = room::share(plan, stacks, &sizes, stack.clone());
        let with_homes = choices.into_iter().map(|starts| {
            let room_end = starts.iter().zip(&sizes).map(|(start, size)| start + size).fold(stack.end, u32::max);
            (homes::find(plan, &sizes, &starts, stack.end..room_end), starts)
        });
        let (homes, starts) = with_homes.min_by_key(|(homes, _)| homes.cost()).expect("there is always a way");
        self.homes = homes;
        for (piece, start) in self.pieces.iter_mut().zip(starts) {
            piece.shared = start;
        }
        let lodgings = lodgings::find(plan, &sizes, &self.homes, self.least_size() / 16);
        for (id, piece) in self.pieces.iter_mut().enumerate() {
            piece.home = self.homes.starts[id].min(0xFFFF);
            piece.lodging = lodgings[id].min(0xFFFF);
        }
    }

    pub fn data_group(&self) -> &Segment {
        self.segments.iter().find(|segment| segment.class == Class::Data).expect("there is always a data group")
    }

    /// The segment and offset of `place`. The offset of data may lie outside its segment.
    pub fn address(&self, place: Place) -> (&Segment, i32) {
        if let Some(&(segment, offset)) = self.addresses.get(&place) {
            return (&self.segments[segment], offset as i32);
        }
        let (segment, start) = self.addresses[&Place { offset: 0, ..place }];
        (&self.segments[segment], place.offset.wrapping_add(start as i32))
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
    pub fn resident_size(&self) -> u32 {
        self.data_group().paragraph * 16 + self.stack_top
    }

    /// The same with the room that overlays share.
    pub fn least_size(&self) -> u32 {
        let ends = self.pieces.iter().map(|piece| (piece.shared + piece.paragraphs) * 16);
        ends.fold(self.resident_size(), u32::max)
    }

    /// The same with every piece in a place of its own.
    pub fn ample_size(&self) -> u32 {
        self.end * 16
    }

    /// The sizes in memory. The file's is still 0.
    pub fn summary(&self, stacks: &Stacks) -> Summary {
        let of = |class| self.segments.iter().filter(move |segment| segment.class == class);
        let total = |class| {
            of(class).filter(|segment| segment.piece.is_none()).map(|segment| segment.size().next_multiple_of(16)).sum()
        };
        Summary {
            code: total(Class::Code),
            far: total(Class::Far),
            data: self.data_group().size(),
            bss: self.provided(Provided::BssSize),
            stack: self.stack_top - self.bss_end,
            stack_bound: stacks.main.bytes,
            overlays: self.ample_size() - self.resident_size(),
            overlay_room: self.least_size() - self.resident_size(),
            memory: PSP_SIZE + self.least_size(),
            usual_memory: PSP_SIZE + self.spare_memory + self.ample_size().min(self.homes.usual_end * 16),
            steady_memory: PSP_SIZE + self.spare_memory + self.ample_size().min(self.homes.end * 16),
            ample_memory: PSP_SIZE + self.spare_memory + self.ample_size(),
            exe: 0,
            code_segments: of(Class::Code).count(),
        }
    }
}
