//! The values that a template can show.

use crate::sys::Text;
use heapless::Vec;

/// A value for a `{}`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// A whole number.
    Number(i32),
    /// A number too big for 32 bits.
    Big(&'a i64),
    /// The same, by value.
    Signed(i64),
    /// A number that may be too big for either.
    Unsigned(u64),
    /// Text that is converted to CP437 as it is written. No code in it is obeyed.
    Str(&'a str),
    /// Text of our own. Its `~` codes are obeyed unless it has a width.
    Text(Text),
    /// CP437 bytes from anywhere. A control character shows as `?`, and no code is obeyed.
    Bytes(&'a [u8]),
    /// Such bytes in two inks: the high four bits for the first letter of each word, and the low four for the rest.
    Inked(&'a [u8], u8),
    /// One such byte.
    Char(Char),
}

/// A byte to be shown as a character and not as a number.
#[derive(Clone, Copy)]
pub struct Char(pub u8);

impl Char {
    /// The hexadecimal digit of the low four bits.
    pub fn hex(bits: u8) -> Self {
        Self(b"0123456789ABCDEF"[usize::from(bits & 15)])
    }
}

/// The four hexadecimal digits of `number`.
#[inline(never)]
pub fn hex(number: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| Char::hex((number >> shift) as u8).0)
}

macro_rules! arguments {
    ($($type:ty => $kind:ident),*) => {$(
        impl<'a> From<$type> for Arg<'a> {
            #[inline(always)]
            fn from(value: $type) -> Self {
                Self::$kind(value.into())
            }
        }
    )*};
}

arguments!(u8 => Number, u16 => Number, i8 => Number, i16 => Number, i32 => Number);
arguments!(u32 => Unsigned, u64 => Unsigned, i64 => Signed, &'a i64 => Big);
arguments!(Text => Text, &'a str => Str, &'a [u8] => Bytes, Char => Char);

impl From<usize> for Arg<'_> {
    #[inline(always)]
    fn from(value: usize) -> Self {
        Self::Unsigned(value as u64)
    }
}

impl<'a, const N: usize> From<&'a [u8; N]> for Arg<'a> {
    #[inline(always)]
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a, const N: usize> From<&'a Vec<u8, N>> for Arg<'a> {
    #[inline(always)]
    fn from(bytes: &'a Vec<u8, N>) -> Self {
        Self::Bytes(bytes)
    }
}
