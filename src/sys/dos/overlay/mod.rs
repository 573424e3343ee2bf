//! Loads overlays from the EXE: see `docs/linker.md`.
//!
//! The linker has chosen every place, such that no overlay is loaded over one that may be active. So there is nothing
//! to do when one is left. The exception is [`displace`], which reads back all that was there.

mod exe;
mod format;

pub use exe::LAST_WORDS;

use super::memory::peek;
use super::process::PSP;
use core::arch::asm;
use exe::Exe;
use format::{BATCH, FAR_MARK, Overlay, overlays, table};

const PSP_PARAGRAPHS: u16 = 0x10;
/// The paragraphs that one call to DOS reads.
const STRIDE: u16 = 0xC00;

/// The entry of the overlay that has all that only `work` can reach.
#[inline(never)]
pub fn enter<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the linker takes this call out, and makes it from a gate before this function.
    unsafe { asm!("calll {}", sym load, options(att_syntax)) };
    work()
}

/// A bit for each overlay that is in memory.
struct Loaded([u8; 32]);

/// Like [`enter`], but the overlay may be loaded over active ones. The linker knows this function by its call of
/// [`restore`], and keeps it resident.
#[inline(never)]
pub fn displace<T>(work: impl FnOnce() -> T) -> T {
    let mut loaded = Loaded([0; _]);
    note_loaded(&mut loaded);
    let result = enter(work);
    restore(&loaded);
    result
}

#[inline(never)]
fn note_loaded(loaded: &mut Loaded) {
    for (number, overlay) in overlays().iter().enumerate() {
        loaded.0[number / 8 % 32] |= u8::from(overlay.segment.get() != 0) << (number % 8);
    }
}

/// Reads back those of `loaded` that have made way. They were in memory together, so none takes another's place.
#[inline(never)]
#[unsafe(link_section = ".text.overlay.restore")]
fn restore(loaded: &Loaded) {
    for (number, overlay) in overlays().iter().enumerate() {
        if loaded.0[number / 8 % 32] & 1 << (number % 8) != 0 && overlay.segment.get() == 0 {
            read_in(overlay);
        }
    }
}

/// The paragraphs that the program asks DOS for, its PSP included.
pub fn ample_paragraphs() -> u16 {
    PSP_PARAGRAPHS + table().ample
}

/// The paragraphs that DOS must give the program, its PSP included.
pub fn least_paragraphs() -> u16 {
    PSP_PARAGRAPHS + table().least
}

/// The segment at which this run has a paragraph of the program, which is given as with every overlay at home.
#[inline(never)]
fn locate(paragraph: u16) -> u16 {
    let start = PSP.get() + PSP_PARAGRAPHS;
    let end = peek(u32::from(PSP.get()) << 16 | 2) as u16;
    let available = end - start;
    // When memory is short, an overlay still has its home if that lies above the shared room and within the block.
    let is_at_home = |overlay: &Overlay| {
        available >= table().ample || overlay.home >= table().least && overlay.home + overlay.paragraphs <= available
    };
    match overlays().iter().rfind(|overlay| overlay.home <= paragraph) {
        Some(overlay) if !is_at_home(overlay) => start + overlay.shared + (paragraph - overlay.home),
        _ => start + paragraph,
    }
}

/// Sees that an overlay is in memory.
#[unsafe(link_section = ".text.overlay")]
extern "C" fn load(number: usize) {
    crate::sys::hot();
    if let Some(overlay) = overlays().get(number).filter(|overlay| overlay.segment.get() == 0) {
        read_in(overlay);
    }
}

#[inline(never)]
fn read_in(overlay: &Overlay) {
    let start = locate(overlay.home);
    let end = start + overlay.paragraphs;
    for other in overlays() {
        if other.segment.get() < end && start < other.segment.get() + other.paragraphs {
            other.segment.set(0);
        }
    }
    let exe = Exe::open();
    exe.seek(overlay.start);
    let mut segment = start;
    while segment < end {
        let paragraphs = STRIDE.min(end - segment);
        // SAFETY: this is in the program's block, and no overlay that was there is active.
        unsafe { exe.read_far(u32::from(segment) << 16, paragraphs * 16) };
        segment += paragraphs;
    }
    fix_up(&exe);
    overlay.segment.set(start);
}

/// Reads the fix-ups that come next, and makes them.
fn fix_up(exe: &Exe) {
    let mut buffer = [0u16; BATCH];
    let mut batch = exe.read_batch();
    while batch.count != 0 {
        let offsets = &mut buffer[..BATCH.min(batch.count.into())];
        // SAFETY: it is the slice's own size, and any bytes make numbers.
        unsafe { exe.read(offsets.as_mut_ptr().cast(), size_of_val(offsets)) };
        let next = exe.read_batch();
        let holder = locate(batch.holder);
        let target = locate(batch.target);
        for &offset in &*offsets {
            // SAFETY: the stamps on both sides show that our own linker named this word.
            unsafe {
                asm!("mov {holder:x}, %fs", "mov {target:x}, %fs:({offset:e})", holder = in(reg) holder,
                    target = in(reg) target, offset = in(reg) u32::from(offset), options(att_syntax, nostack));
            }
        }
        batch = next;
    }
}

/// Where a far constant is.
pub enum Whereabouts {
    /// At this `segment:offset`.
    Memory(*const u8),
    /// In an overlay that has made way for another, since its address outlived the call that it came from.
    File(&'static Overlay),
}

/// Finds the far constant whose address the linker gave as `address`.
#[inline(always)]
pub fn find(address: *const u8) -> Whereabouts {
    let Some(number) = ((address.addr() >> 16) as u16).checked_sub(FAR_MARK) else {
        return Whereabouts::Memory(address);
    };
    // SAFETY: the linker gives such a segment only for an overlay that is in the table.
    let overlay = unsafe { overlays().get_unchecked(usize::from(number)) };
    match overlay.segment.get() {
        0 => Whereabouts::File(overlay),
        segment => Whereabouts::Memory(address.with_addr(usize::from(segment) << 16 | address.addr() & 0xFFFF)),
    }
}

/// Copies from the EXE the far constant at `address`, which is in `overlay`.
///
/// # Safety
/// `to` is valid for `count` bytes.
#[inline(never)]
pub unsafe fn copy_from_file(overlay: &Overlay, address: *const u8, to: *mut u8, count: usize) {
    let exe = Exe::open();
    exe.seek(overlay.start + (address.addr() & 0xFFFF) as u32);
    // SAFETY: by the caller's promise. If the bytes are another build's, the next batch ends the program.
    unsafe { exe.read(to, count) };
    exe.seek(overlay.start + u32::from(overlay.paragraphs) * 16);
    exe.read_batch();
}
