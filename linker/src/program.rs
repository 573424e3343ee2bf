//! The input, free of ELF's terms: sections that refer to one another.

use std::collections::BTreeMap;

/// An index into [`Program::sections`].
pub type SectionId = usize;

pub struct Program {
    pub sections: Vec<Section>,
    pub entry: Place,
    pub loader: Option<Loader>,
    pub overlays: Vec<Overlay>,
    /// What `__overlays` names, if the program refers to it.
    pub overlay_table: Option<SectionId>,
    /// The far constant that says what each overlay needs.
    pub overlay_rows: Option<SectionId>,
    /// The bytes that it would like to have beyond its code and data.
    pub spare_memory: u32,
}

/// The program's own means of loading overlays.
#[derive(Clone, Copy)]
pub struct Loader {
    /// `.text.overlay.open`
    pub open: SectionId,
    /// `.text.overlay.close`
    pub close: SectionId,
    /// `.text.overlay.rare`, a call of which marks an overlay as rare.
    pub rare_mark: Option<SectionId>,
    /// `.text.overlay.tepid`, likewise.
    pub tepid_mark: Option<SectionId>,
    /// `.text.overlay.early`, likewise.
    pub early_mark: Option<SectionId>,
}

pub struct Overlay {
    /// The function that it starts with.
    pub entry: SectionId,
    /// What its callers call in the entry's place.
    pub gate: SectionId,
    /// It is never read ahead, nor given room beside its callers.
    pub is_rare: bool,
    /// It always has room beside its callers.
    pub is_tepid: bool,
    /// It is read together with the other early ones.
    pub is_early: bool,
}

impl Program {
    /// The section that has taken the place of `id`, or else `id`.
    pub fn unfolded(&self, mut id: SectionId) -> SectionId {
        while let Kind::Folded(into) = self.sections[id].kind {
            id = into;
        }
        id
    }

    /// The sections that `wanted` accepts, in the object's order.
    pub fn select(&self, wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = (SectionId, &Section)> {
        self.sections.iter().enumerate().filter(move |(_, section)| wanted(section.kind))
    }
}

pub struct Section {
    /// For people: the demangled name of its first symbol, or else its own.
    pub name: String,
    /// The mangled names of the functions that start here.
    pub symbols: Vec<String>,
    pub kind: Kind,
    pub align: u32,
    pub size: u32,
    /// Empty for bss.
    pub bytes: Vec<u8>,
    /// By the offset of the field that each fills in.
    pub references: BTreeMap<u32, Reference>,
    /// The frame that the compiler declared. Assembly has none.
    pub frame: Option<u32>,
}

impl Section {
    /// An empty one of the linker's own.
    pub fn made(name: String, kind: Kind) -> Self {
        let references = BTreeMap::new();
        Self { name, symbols: Vec::new(), kind, align: 4, size: 0, bytes: Vec::new(), references, frame: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Code(Role),
    Far,
    Data,
    Bss,
    /// Replaced by an identical section.
    Folded(SectionId),
}

impl Kind {
    pub fn is_code(self) -> bool {
        matches!(self, Self::Code(_))
    }

    /// Whether DS reaches it.
    pub fn is_near(self) -> bool {
        matches!(self, Self::Data | Self::Bss)
    }
}

/// How code is entered, and so which stack it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// By a call, on the caller's stack.
    Function,
    /// `_start` and `.text.fault.*`, on an empty main stack.
    Root,
    /// `.text.irq.*`, on the interrupt stack.
    Irq,
    /// `.text.vector.*`, on whatever stack was interrupted.
    Vector,
}

/// A position in the input. In data the offset may lie outside the section, as in `table - 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub section: SectionId,
    pub offset: i32,
}

/// A field that holds an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub target: Target,
    /// In bytes.
    pub width: usize,
    /// Whether it counts from the field itself.
    pub relative: bool,
}

impl Reference {
    pub fn place(&self) -> Option<Place> {
        match self.target {
            Target::Place(place) => Some(place),
            Target::Provided(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Place(Place),
    /// With an addend.
    Provided(Provided, i32),
}

/// A symbol that the linker defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Provided {
    DataGroup,
    BssStart,
    BssSize,
    IrqStackTop,
    StackFloor,
    StackTop,
}

impl Provided {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "__dgroup" => Self::DataGroup,
            "__bss_start" => Self::BssStart,
            "__bss_size" => Self::BssSize,
            "__irq_stack_top" => Self::IrqStackTop,
            "__stack_floor" => Self::StackFloor,
            "__stack_top" => Self::StackTop,
            _ => return None,
        })
    }
}
