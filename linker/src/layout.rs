//! Decides where everything goes: code segments, then far constants, then the data group, then overlays.

use crate::assemble::{Assembled, assemble};
use crate::lower::{Chunk, Routine};
use crate::overlay::{Copies, OverlayId, Part};
use crate::program::{Kind, Place, Program, Provided, Section, SectionId};
use crate::shrink::outline;
use crate::stack::Stacks;
use crate::{SEGMENT_SIZE, Summary};
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

const PSP_SIZE: u32 = 256;
/// With every overlay in a place of its own, each paragraph must still have a number.
const LARGEST_PROGRAM: u32 = 960 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Code,
    Far,
    Data,
}

pub struct Segment {
    pub class: Class,
    pub overlay: Option<OverlayId>,
    /// From the start of the program, with its overlay at home.
    pub paragraph: u32,
    pub chunk: Chunk,
    /// Each section's offset and size.
    pub extents: Vec<(SectionId, u32, u32)>,
}

/// Where an overlay is loaded, in paragraphs from the start of the program.
pub struct Overlay {
    /// When there is memory for every overlay at once.
    pub home: u32,
    /// When there is not.
    pub shared: u32,
    pub paragraphs: u32,
}

#[derive(Default)]
pub struct Layout {
    /// In order of address.
    pub segments: Vec<Segment>,
    pub overlays: Vec<Overlay>,
    /// The first paragraph that nothing has.
    end: u32,
    copies: Copies,
    /// The paragraph and offset of each instruction, and of the start of every other section, in each part that has it.
    addresses: HashMap<Place, BTreeMap<Part, (u32, u32)>>,
    bss_end: u32,
    irq_stack_top: u32,
    stack_top: u32,
}

pub fn lay_out(program: &Program, routines: Vec<Routine>, stacks: &Stacks, limit: u32) -> Result<Layout> {
    let mut copies = Copies::plan(program, &stacks.enclosing);
    keep_far_within_reach(program, &mut copies);
    let code = |overlay: Option<OverlayId>| -> Vec<_> {
        routines.iter().filter(|routine| copies.holds(overlay, routine.section)).cloned().collect()
    };
    let far = |overlay: Option<OverlayId>| -> Vec<_> {
        by_alignment(program, Kind::Far).into_iter().filter(|&(id, _)| copies.holds(overlay, id)).collect()
    };
    let mut layout = Layout::default();
    layout.add_code(program, &code(None), None, limit)?;
    layout.add_far(far(None), None, limit)?;
    layout.add_data_group(program, stacks)?;
    for overlay in (0..program.overlays.len()).map(Some) {
        let home = layout.end;
        // The address of an overlay's far constant is its offset from the overlay's start.
        layout.add_far(far(overlay), overlay, SEGMENT_SIZE)?;
        layout.add_code(program, &code(overlay), overlay, limit)?;
        layout.overlays.push(Overlay { home, shared: 0, paragraphs: layout.end - home });
    }
    let size = layout.ample_size();
    ensure!(layout.overlays.is_empty() || size <= LARGEST_PROGRAM, "with its overlays the program is over 960 KB");
    layout.share_room(stacks);
    layout.copies = copies;
    Ok(layout)
}

/// An overlay has one segment of far constants. Those that it has no room for stay resident.
fn keep_far_within_reach(program: &Program, copies: &mut Copies) {
    for overlay in 0..program.overlays.len() {
        let mut used = 0;
        for (id, section) in program.select(|kind| kind == Kind::Far) {
            let with_it = used + section.size.next_multiple_of(section.align);
            if !copies.holds(Some(overlay), id) {
                continue;
            }
            if with_it <= SEGMENT_SIZE {
                used = with_it;
            } else {
                copies.make_resident(id);
            }
        }
    }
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
    fn open(&self, class: Class, overlay: Option<OverlayId>) -> Segment {
        Segment { class, overlay, paragraph: self.end, chunk: Chunk::default(), extents: Vec::new() }
    }

    fn note_address(&mut self, place: Place, segment: &Segment, offset: u32) {
        self.addresses.entry(place).or_default().insert(segment.overlay, (segment.paragraph, offset));
    }

    fn close(&mut self, segment: Segment) {
        for &(section, start, _) in &segment.extents {
            self.note_address(Place { section, offset: 0 }, &segment, start);
        }
        self.end += segment.size().div_ceil(16);
        self.segments.push(segment);
    }

    fn add_code(
        &mut self,
        program: &Program,
        mut routines: &[Routine],
        overlay: Option<OverlayId>,
        limit: u32,
    ) -> Result<()> {
        while !routines.is_empty() {
            let assembled = fill_segment(routines, limit);
            let segment = self.open(Class::Code, overlay);
            fits(&program.sections[routines[0].section], assembled.chunk.bytes.len() as u32)?;
            routines = &routines[assembled.extents.len()..];
            self.place(assembled, segment);
        }
        Ok(())
    }

    fn place(&mut self, assembled: Assembled, segment: Segment) {
        for (&place, &offset) in &assembled.positions {
            self.note_address(place, &segment, offset);
        }
        self.close(Segment { chunk: assembled.chunk, extents: assembled.extents, ..segment });
    }

    fn add_far(&mut self, sections: Vec<(SectionId, &Section)>, overlay: Option<OverlayId>, limit: u32) -> Result<()> {
        let padded = |section: &Section| fits(section, section.size.next_multiple_of(section.align));
        let sized = sections.into_iter().map(|it| Ok((it, padded(it.1)?)));
        for run in runs(sized.collect::<Result<Vec<_>>>()?, limit) {
            let mut segment = self.open(Class::Far, overlay);
            segment.fill(&run, 0);
            self.close(segment);
        }
        Ok(())
    }

    fn add_data_group(&mut self, program: &Program, stacks: &Stacks) -> Result<()> {
        let mut segment = self.open(Class::Data, None);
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

    /// Puts each overlay above all that may be active together with it, outer ones first.
    fn share_room(&mut self, stacks: &Stacks) {
        let together =
            |a: OverlayId, b: OverlayId| stacks.enclosing[a].contains(&b) || stacks.enclosing[b].contains(&a);
        let mut order: Vec<_> = (0..self.overlays.len()).collect();
        order.sort_by_key(|&overlay| stacks.enclosing[overlay].len());
        for (placed, &overlay) in order.iter().enumerate() {
            let below = order[..placed].iter().filter(|&&other| together(overlay, other));
            let ends = below.map(|&other| self.overlays[other].shared + self.overlays[other].paragraphs);
            self.overlays[overlay].shared = ends.max().unwrap_or(self.resident_size() / 16);
        }
    }

    /// The overlay whose home has `paragraph`.
    pub fn overlay_at(&self, paragraph: u32) -> Option<OverlayId> {
        self.overlays.iter().position(|overlay| (overlay.home..overlay.home + overlay.paragraphs).contains(&paragraph))
    }

    /// The bytes before `segment` in its overlay, or in the resident part.
    pub fn offset_in_part(&self, segment: &Segment) -> u32 {
        (segment.paragraph - segment.overlay.map_or(0, |overlay| self.overlays[overlay].home)) * 16
    }

    fn data_group(&self) -> &Segment {
        self.segments.iter().find(|segment| segment.class == Class::Data).expect("there is always a data group")
    }

    /// The paragraph and offset of the copy of `place` that `user` refers to. The offset of data may lie outside its segment.
    pub fn address(&self, place: Place, user: Part) -> (u32, i32) {
        let nearest = |place: Place| {
            let copies = self.addresses.get(&place)?;
            // Only an overlay's entry, a jump table's target or a far constant is referred to from outside its part.
            self.copies.outwards(user).find_map(|part| copies.get(&part)).or(copies.values().next()).copied()
        };
        let exact = nearest(place).map(|(paragraph, offset)| (paragraph, offset as i32));
        exact.unwrap_or_else(|| {
            let (paragraph, start) = nearest(Place { offset: 0, ..place }).expect("every section has been placed");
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
    pub fn resident_size(&self) -> u32 {
        self.data_group().paragraph * 16 + self.stack_top
    }

    /// The same with the room that overlays share.
    pub fn least_size(&self) -> u32 {
        let ends = self.overlays.iter().map(|overlay| (overlay.shared + overlay.paragraphs) * 16);
        ends.max().unwrap_or(self.resident_size())
    }

    /// The same with every overlay at home.
    pub fn ample_size(&self) -> u32 {
        self.end * 16
    }

    /// The sizes in memory. The file's is still 0.
    pub fn summary(&self, stacks: &Stacks) -> Summary {
        let of = |class| self.segments.iter().filter(move |segment| segment.class == class);
        let total = |class| {
            of(class)
                .filter(|segment| segment.overlay.is_none())
                .map(|segment| segment.size().next_multiple_of(16))
                .sum()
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
            ample_memory: PSP_SIZE + self.ample_size(),
            exe: 0,
            code_segments: of(Class::Code).count(),
        }
    }
}
