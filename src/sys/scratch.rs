//! A buffer that takes no room in the data group.

/// Bytes that can only be copied in and out. On DOS they are a far segment, which a program has only if it uses this.
/// So one may exist at a time, and it starts with whatever the last one held.
pub struct Scratch(Bytes);

impl Scratch {
    /// Its size.
    pub const BYTES: usize = 48 * 1024;

    /// Takes the buffer.
    #[inline(always)]
    pub fn take() -> Self {
        Self(Bytes::take())
    }

    /// Fills `bytes` from the offset `at`.
    #[inline(never)]
    pub fn read(&self, at: usize, bytes: &mut [u8]) {
        assert!(at <= Self::BYTES && bytes.len() <= Self::BYTES - at, "a read lies within the scratch buffer");
        self.0.read(at, bytes);
    }

    /// Writes `bytes` at the offset `at`.
    #[inline(never)]
    pub fn write(&mut self, at: usize, bytes: &[u8]) {
        assert!(at <= Self::BYTES && bytes.len() <= Self::BYTES - at, "a write lies within the scratch buffer");
        self.0.write(at, bytes);
    }
}

#[cfg(not(feature = "std"))]
use far::Bytes;
#[cfg(feature = "std")]
use near::Bytes;

#[cfg(feature = "std")]
mod near {
    extern crate std;

    use core::cell::Cell;

    std::thread_local! {
        static IS_TAKEN: Cell<bool> = const { Cell::new(false) };
    }

    pub struct Bytes(std::vec::Vec<u8>);

    impl Bytes {
        pub fn take() -> Self {
            assert!(!IS_TAKEN.replace(true), "the scratch buffer has one user at a time");
            Self(std::vec![0xCC; super::Scratch::BYTES])
        }

        pub fn read(&self, at: usize, bytes: &mut [u8]) {
            bytes.copy_from_slice(&self.0[at..at + bytes.len()]);
        }

        pub fn write(&mut self, at: usize, bytes: &[u8]) {
            self.0[at..at + bytes.len()].copy_from_slice(bytes);
        }
    }

    impl Drop for Bytes {
        fn drop(&mut self) {
            IS_TAKEN.set(false);
        }
    }
}

#[cfg(not(feature = "std"))]
mod far {
    use crate::sys::machine::memory::Global;
    use core::arch::asm;

    // No overlay may hold it, so it must be reached from outside `cold`.
    #[unsafe(link_section = ".far.scratch")]
    static mut BYTES: [u8; super::Scratch::BYTES] = [0; _];
    static IS_TAKEN: Global<bool> = Global::new(false);

    pub struct Bytes(());

    /// The `segment:offset` of a byte.
    fn address(at: usize) -> *mut u8 {
        (&raw mut BYTES).cast::<u8>().wrapping_add(at)
    }

    impl Bytes {
        pub fn take() -> Self {
            assert!(!IS_TAKEN.replace(true), "the scratch buffer has one user at a time");
            Self(())
        }

        #[inline(always)]
        pub fn read(&self, at: usize, bytes: &mut [u8]) {
            crate::sys::hot();
            // SAFETY: `Scratch` has checked the range. ESI cannot be an operand, and nobody promises to keep FS.
            unsafe {
                asm!("xchg %ax, %si", "rol $16, %eax", "mov %ax, %fs", "rol $16, %eax",
                    "mov %dx, %cx", "shr $2, %cx", "rep movsl %fs:(%si), %es:(%di)",
                    "mov %dx, %cx", "and $3, %cx", "rep movsb %fs:(%si), %es:(%di)", "mov %ax, %si",
                    inout("eax") address(at) => _, inout("edi") bytes.as_mut_ptr() => _, in("edx") bytes.len(),
                    out("ecx") _, options(att_syntax, nostack));
            }
        }

        #[inline(always)]
        pub fn write(&mut self, at: usize, bytes: &[u8]) {
            crate::sys::hot();
            // SAFETY: `Scratch` has checked the range. ES is put back, and an interrupt handler loads its own.
            unsafe {
                asm!("xchg %ax, %si", "mov %es, %bx", "rol $16, %edi", "mov %di, %es", "rol $16, %edi",
                    "mov %dx, %cx", "shr $2, %cx", "rep movsl (%si), %es:(%di)",
                    "mov %dx, %cx", "and $3, %cx", "rep movsb (%si), %es:(%di)", "mov %bx, %es", "mov %ax, %si",
                    inout("eax") bytes.as_ptr() => _, inout("edi") address(at) => _, in("edx") bytes.len(),
                    out("ebx") _, out("ecx") _, options(att_syntax, nostack));
            }
        }
    }

    impl Drop for Bytes {
        fn drop(&mut self) {
            IS_TAKEN.set(false);
        }
    }
}
