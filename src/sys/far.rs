//! Constants outside the 64 KB data group.

use super::machine::memory::{copy_far, read_far_byte};
use core::mem::MaybeUninit;

/// A constant in far memory, made by [`far!`](crate::far).
///
/// Holding one proves that a `T` lies at that address for ever. It does not make the address usable by Rust: on
/// DOS it is `segment:offset`, so there is no way to a reference, only to copies.
pub struct Far<T>(*const T);

impl<T> Clone for Far<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Far<T> {}

// SAFETY: a `Far` only reads a constant, as `&T` does.
unsafe impl<T: Sync> Sync for Far<T> {}

impl<T> Far<T> {
    /// # Safety
    /// `place` is the address of an immutable static that the linker puts in far memory.
    #[doc(hidden)]
    pub const unsafe fn new(place: *const T) -> Self {
        Self(place)
    }
}

impl<T: Copy> Far<T> {
    /// A copy of the constant.
    pub fn read(self) -> T {
        let mut value = MaybeUninit::<T>::uninit();
        // SAFETY: the source is a whole `T`, by this type's invariant, and so the copy is one too.
        unsafe {
            copy_far(self.0.cast(), value.as_mut_ptr().cast(), size_of::<T>());
            value.assume_init()
        }
    }
}

impl<T: Copy, const N: usize> Far<[T; N]> {
    /// A copy of one element, or `None` past the end.
    pub fn get(self, index: usize) -> Option<T> {
        (index < N).then(|| Far(self.0.cast::<T>().wrapping_add(index)).read())
    }

    /// Copies of the elements, in order.
    pub fn iter(self) -> impl Iterator<Item = T> {
        (0..N).map_while(move |index| self.get(index))
    }
}

/// CP437 text in far memory, made by [`text!`](crate::text). It iterates over its bytes.
#[derive(Clone, Copy)]
pub struct Text(Far<u8>);

impl Text {
    /// # Safety
    /// `bytes` holds a NUL.
    #[doc(hidden)]
    pub const unsafe fn new<const N: usize>(bytes: Far<[u8; N]>) -> Self {
        Self(Far(bytes.0.cast()))
    }
}

impl Iterator for Text {
    type Item = u8;

    #[inline(never)]
    fn next(&mut self) -> Option<u8> {
        // SAFETY: the pointer never passes the NUL.
        let byte = unsafe { read_far_byte(self.0.0) };
        (byte != 0).then(|| {
            self.0.0 = self.0.0.wrapping_add(1);
            byte
        })
    }
}

/// Puts a constant in far memory: `const PRIMES: Far<[u16; 3]> = far!([u16; 3] = [2, 3, 5]);`
#[macro_export]
macro_rules! far {
    ($type:ty = $value:expr) => {{
        #[allow(unsafe_code)]
        #[cfg_attr(target_os = "none", unsafe(link_section = concat!(".far.", module_path!(), ".", line!(), ".", column!())))]
        static VALUE: $type = $value;
        #[allow(unsafe_code)]
        // SAFETY: `VALUE` is immutable and in a far section.
        let far = unsafe { $crate::prelude::Far::new(&raw const VALUE) };
        far
    }};
}

/// Puts a string in far memory as CP437. A character that CP437 lacks stops the build.
#[macro_export]
macro_rules! text {
    ($text:expr) => {{
        const SIZE: usize = $crate::__private::literal_len($text);
        let bytes = $crate::far!([u8; SIZE] = $crate::__private::encode_literal($text));
        #[allow(unsafe_code)]
        // SAFETY: `literal_len` leaves room for a NUL.
        let text = unsafe { $crate::prelude::Text::new(bytes) };
        text
    }};
}
