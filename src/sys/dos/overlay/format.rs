//! What the linker writes for the loader: see `linker/src/overlay/record.rs`.
//! A paragraph counts from the start of the program.

use core::cell::Cell;
use zerocopy::{FromBytes, IntoBytes};

/// A far constant of overlay `n` has this plus `n` for its segment.
pub const FAR_MARK: u16 = 0xFF00;
/// The most fix-ups in a batch.
pub const BATCH: usize = 256;

#[repr(C)]
pub struct Table {
    /// Tells this build from any other.
    pub stamp: u32,
    /// The paragraphs that the program needs.
    pub least: u16,
    /// The paragraphs that it needs for every overlay to have a place of its own, which is called its home.
    pub ample: u16,
    count: u16,
    overlays: [Overlay; 0],
}

#[repr(C)]
pub struct Overlay {
    /// Where its image is in the EXE. Its fix-ups follow.
    pub start: u32,
    /// Its paragraph when memory is ample.
    pub home: u16,
    /// Its paragraph when memory is short.
    pub shared: u16,
    pub paragraphs: u16,
    /// The segment that it is loaded at, or 0.
    pub segment: Cell<u16>,
}

/// What comes before `count` offsets in the segment `holder`, at each of which the segment `target` belongs. Both are
/// paragraphs with every overlay at home. An empty batch is the last.
#[repr(C)]
#[derive(FromBytes, IntoBytes)]
pub struct Batch {
    pub stamp: u32,
    pub holder: u16,
    pub target: u16,
    pub count: u16,
    spare: u16,
}

unsafe extern "C" {
    static mut __overlays: Table;
}

pub fn table() -> &'static Table {
    let table = &raw const __overlays;
    // SAFETY: the linker has filled it in, and nothing changes it.
    unsafe { &*table }
}

pub fn overlays() -> &'static [Overlay] {
    // SAFETY: the linker puts so many after the table, and they change only through their cells.
    unsafe { core::slice::from_raw_parts((&raw mut __overlays.overlays).cast(), table().count.into()) }
}
