//! Reads the ELF object.

use crate::program::{Kind, Loader, Place, Program, Provided, Reference, Role, Section, SectionId, Target};
use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile32, ElfSection32};
use object::{Architecture, LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, SectionIndex, SymbolKind};
use object::{Relocation, RelocationFlags, RelocationTarget, elf};
use std::collections::HashMap;

/// The bytes that are asked for on behalf of a program that uses spare memory.
const MOST_SPARE_MEMORY: u32 = 32 * 1024;

const OVERLAY_TABLE: &str = "__overlays";

struct Reader<'a> {
    file: &'a ElfFile32<'a, LittleEndian>,
    /// The sections that are loaded.
    ids: HashMap<SectionIndex, SectionId>,
}

pub fn read(object: &[u8]) -> Result<Program> {
    let file = &ElfFile32::parse(object).context("not a 32-bit ELF object")?;
    let relocatable = file.architecture() == Architecture::I386 && file.kind() == ObjectKind::Relocatable;
    ensure!(relocatable, "not a relocatable i386 object");
    let loaded: Vec<_> = file.sections().filter(is_loaded).collect();
    let reader = Reader { file, ids: loaded.iter().enumerate().map(|(id, section)| (section.index(), id)).collect() };
    let mut sections = loaded.iter().map(section).collect::<Result<Vec<_>>>()?;
    reader.name(&mut sections)?;
    reader.add_frames(&mut sections)?;
    for (section, source) in sections.iter_mut().zip(&loaded) {
        for (at, relocation) in source.relocations() {
            let reference = reader.reference(&section.bytes, at, &relocation);
            section.references.insert(at as u32, reference.with_context(|| format!("in `{}`", section.name))?);
        }
    }
    let start = file.symbol_by_name("_start").and_then(|symbol| reader.place(&symbol, 0));
    let entry = start.filter(|place| sections[place.section].kind.is_code()).context("undefined symbol `_start`")?;
    sections[entry.section].kind = Kind::Code(Role::Root);
    let named = |name| loaded.iter().position(|section| section.name() == Ok(name));
    let loader = named(".text.overlay.open").zip(named(".text.overlay.close"));
    let loader = loader.map(|(open, close)| Loader {
        open,
        close,
        rare_mark: named(".text.overlay.rare"),
        tepid_mark: named(".text.overlay.tepid"),
        early_mark: named(".text.overlay.early"),
    });
    let overlay_table = file.symbol_by_name(OVERLAY_TABLE).map(|_| reader.overlay_table());
    sections.extend(overlay_table.map(|_| Section::made(OVERLAY_TABLE.to_owned(), Kind::Data)));
    let spare_memory = if named(".text.spare_memory").is_some() { MOST_SPARE_MEMORY } else { 0 };
    Ok(Program { sections, entry, loader, overlays: Vec::new(), overlay_table, overlay_rows: None, spare_memory })
}

fn flag(section: &ElfSection32<LittleEndian>, flag: u32) -> bool {
    section.elf_section_header().sh_flags.get(LittleEndian) & flag != 0
}

fn is_loaded(section: &ElfSection32<LittleEndian>) -> bool {
    flag(section, elf::SHF_ALLOC) && section.name() != Ok(".eh_frame")
}

fn section(source: &ElfSection32<LittleEndian>) -> Result<Section> {
    let name = source.name()?;
    let is = |family: &str| name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let kind = match flag(source, elf::SHF_EXECINSTR) {
        true if is(".text.irq") => Kind::Code(Role::Irq),
        true if is(".text.fault") => Kind::Code(Role::Root),
        true if is(".text.vector") => Kind::Code(Role::Vector),
        true => Kind::Code(Role::Function),
        false if is(".far") => Kind::Far,
        false if source.kind().is_bss() => Kind::Bss,
        false => Kind::Data,
    };
    ensure!(source.size().max(source.align()) < 1 << 24, "`{name}` takes {} bytes, far over 384 KB", source.size());
    Ok(Section {
        name: name.to_owned(),
        symbols: Vec::new(),
        kind,
        align: source.align().max(1) as u32,
        size: source.size() as u32,
        bytes: source.data()?.to_vec(),
        references: Default::default(),
        frame: None,
    })
}

impl Reader<'_> {
    /// The table follows the object's own sections.
    fn overlay_table(&self) -> SectionId {
        self.ids.len()
    }

    fn place<'a>(&self, symbol: &impl ObjectSymbol<'a>, addend: i32) -> Option<Place> {
        let section = *self.ids.get(&symbol.section_index()?)?;
        Some(Place { section, offset: (symbol.address() as i32).wrapping_add(addend) })
    }

    fn name(&self, sections: &mut [Section]) -> Result<()> {
        for symbol in self.file.symbols().filter(|symbol| symbol.kind() != SymbolKind::Section) {
            let Some(Place { section, offset: 0 }) = self.place(&symbol, 0) else { continue };
            let section = &mut sections[section];
            let name = symbol.name()?;
            // A far section's own name has the module and line, and its symbol has not.
            if section.symbols.is_empty() && section.kind != Kind::Far && !name.starts_with(".L") {
                section.name = format!("{:#}", rustc_demangle::demangle(name));
            }
            section.symbols.push(name.to_owned());
        }
        Ok(())
    }

    /// Each entry of `.stack_sizes` is a function's address and then its frame in LEB128.
    fn add_frames(&self, sections: &mut [Section]) -> Result<()> {
        for table in self.file.sections().filter(|section| section.name() == Ok(".stack_sizes")) {
            let bytes = table.data()?;
            for (at, relocation) in table.relocations() {
                // The entry of a function that lld discarded refers to nothing.
                let Some(place) = self.reference(bytes, at, &relocation).ok().and_then(|it| it.place()) else {
                    continue;
                };
                let size = object::Bytes(&bytes[at as usize + 4..]).read_uleb128().ok().context("bad .stack_sizes")?;
                let frame = &mut sections[place.section].frame;
                *frame = (*frame).max(Some(size.min(1 << 24) as u32));
            }
        }
        Ok(())
    }

    fn reference(&self, bytes: &[u8], at: u64, relocation: &Relocation) -> Result<Reference> {
        let (width, relative) = match relocation.flags() {
            RelocationFlags::Elf { r_type: elf::R_386_32 } => (4, false),
            RelocationFlags::Elf { r_type: elf::R_386_16 } => (2, false),
            RelocationFlags::Elf { r_type: elf::R_386_PC32 | elf::R_386_PLT32 } => (4, true),
            RelocationFlags::Elf { r_type: elf::R_386_PC16 } => (2, true),
            RelocationFlags::Elf { r_type: elf::R_386_PC8 } => (1, true),
            other => bail!("unsupported relocation {other:?}"),
        };
        let field = bytes.get(at as usize..at as usize + width).context("a relocation lies outside its section")?;
        let sign = i32::from(field[width - 1] as i8) >> 8;
        let addend = field.iter().rev().fold(sign, |value, &byte| value << 8 | i32::from(byte));
        let RelocationTarget::Symbol(index) = relocation.target() else { bail!("a relocation has no symbol") };
        let symbol = self.file.symbol_by_index(index)?;
        let name = symbol.name()?;
        let target = match (self.place(&symbol, addend), Provided::named(name)) {
            (Some(place), _) => Target::Place(place),
            (None, Some(provided)) => Target::Provided(provided, addend),
            (None, None) if name == OVERLAY_TABLE => {
                Target::Place(Place { section: self.overlay_table(), offset: addend })
            }
            (None, None) => bail!("undefined symbol `{:#}`", rustc_demangle::demangle(name)),
        };
        Ok(Reference { target, width, relative })
    }
}
