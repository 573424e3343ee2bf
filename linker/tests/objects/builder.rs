//! Makes an ELF object as lld would leave it.

use doorjamb_linker::{Linked, Options, link};
use object::elf::{R_386_16, R_386_32, R_386_PC16, R_386_PC32};
use object::write::{Object, Relocation, Symbol, SymbolId, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope,
};

/// A piece of a section.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Bytes(&'a [u8]),
    /// `calll`
    Call(&'a str),
    /// A tail call.
    Jump(&'a str),
    /// An address in 16 bits.
    Word(&'a str),
    /// An address in 32 bits.
    Long(&'a str),
}

pub use Part::*;

pub const RET: Part = Bytes(&[0x66, 0xC3]);
pub const PUSH_EAX: Part = Bytes(&[0x66, 0x50]);
pub const POP_EAX: Part = Bytes(&[0x66, 0x58]);
pub const CALL_EAX: Part = Bytes(&[0x66, 0xFF, 0xD0]);
/// No destructor, a size of 0 and an alignment of 1.
pub const VTABLE_HEAD: Part = Bytes(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
/// Its operand follows.
pub const MOV_EAX: Part = Bytes(&[0x66, 0xB8]);

/// A symbol, a kind of relocation and an addend.
type Field<'a> = (&'a str, u32, &'a [u8]);

pub struct Builder {
    object: Object<'static>,
    pub llvm_ir: String,
    pub options: Options,
}

impl Builder {
    /// An object whose `_start` calls `main`.
    pub fn new() -> Self {
        let object = Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
        Self { object, llvm_ir: String::new(), options: Options { no_shrink: true, ..Options::default() } }
            .code("_start", &[Call("main")])
    }

    /// Assembly in the section `.text.NAME`.
    pub fn code(self, name: &str, parts: &[Part]) -> Self {
        self.section(".text", name, SectionKind::Text, parts)
    }

    /// A compiled function that takes `frame` bytes around `body`.
    pub fn function(self, name: &str, frame: u16, body: &[Part]) -> Self {
        let [low, high] = frame.to_le_bytes();
        let enter = [0x66, 0x81, 0xEC, low, high, 0, 0];
        let leave = [0x66, 0x81, 0xC4, low, high, 0, 0];
        self.code(name, &[&[Bytes(&enter)], body, &[Bytes(&leave), RET]].concat()).declare(name, frame)
    }

    /// Adds an entry to `.stack_sizes`.
    pub fn declare(mut self, name: &str, frame: u16) -> Self {
        let leb128 = [frame as u8 | 0x80, (frame >> 7) as u8 | 0x80, (frame >> 14) as u8];
        let section = self.object.add_section(vec![], b".stack_sizes".to_vec(), SectionKind::Other);
        self.fill(section, &[Long(name), Bytes(&leb128)]);
        self
    }

    pub fn data(self, name: &str, parts: &[Part]) -> Self {
        self.section(".rodata", name, SectionKind::ReadOnlyData, parts)
    }

    pub fn far(self, name: &str, bytes: &[u8]) -> Self {
        self.section(".far", name, SectionKind::ReadOnlyData, &[Bytes(bytes)])
    }

    pub fn far_table(self, name: &str, parts: &[Part]) -> Self {
        self.section(".far", name, SectionKind::ReadOnlyData, parts)
    }

    pub fn bss(mut self, name: &str, size: u64) -> Self {
        let section = self.define(".bss", name, SectionKind::UninitializedData);
        self.object.append_section_bss(section, size, 1);
        self
    }

    fn section(mut self, family: &str, name: &str, kind: SectionKind, parts: &[Part]) -> Self {
        let section = self.define(family, name, kind);
        self.fill(section, parts);
        self
    }

    fn define(&mut self, family: &str, name: &str, kind: SectionKind) -> object::write::SectionId {
        let section = self.object.add_section(vec![], format!("{family}.{name}").into(), kind);
        let symbol = self.symbol(name);
        self.object.symbol_mut(symbol).section = SymbolSection::Section(section);
        section
    }

    fn symbol(&mut self, name: &str) -> SymbolId {
        self.object.symbol_id(name.as_bytes()).unwrap_or_else(|| {
            self.object.add_symbol(Symbol {
                name: name.into(),
                value: 0,
                size: 0,
                kind: SymbolKind::Data,
                scope: SymbolScope::Linkage,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            })
        })
    }

    fn fill(&mut self, section: object::write::SectionId, parts: &[Part]) {
        for &part in parts {
            let (opcode, field): (&[u8], Option<Field>) = match part {
                Bytes(bytes) => (bytes, None),
                Call(name) => (&[0x66, 0xE8], Some((name, R_386_PC32, &[0xFC, 0xFF, 0xFF, 0xFF]))),
                Jump(name) => (&[0xE9], Some((name, R_386_PC16, &[0xFE, 0xFF]))),
                Word(name) => (&[], Some((name, R_386_16, &[0; 2]))),
                Long(name) => (&[], Some((name, R_386_32, &[0; 4]))),
            };
            self.object.append_section_data(section, opcode, 1);
            let Some((name, r_type, addend)) = field else { continue };
            let offset = self.object.append_section_data(section, addend, 1);
            let symbol = self.symbol(name);
            let relocation = Relocation { offset, symbol, addend: 0, flags: RelocationFlags::Elf { r_type } };
            self.object.add_relocation(section, relocation).unwrap();
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.object.write().unwrap()
    }

    #[track_caller]
    pub fn link(&self) -> Linked {
        link(&self.bytes(), &self.llvm_ir, &self.options).unwrap()
    }

    /// Checks that the linker refuses, with a message that has each of `phrases`.
    #[track_caller]
    pub fn refused(&self, phrases: &[&str]) {
        let outcome = link(&self.bytes(), &self.llvm_ir, &self.options).map(|linked| linked.summary);
        let message = format!("{:#}", outcome.unwrap_err());
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    }
}
