//! A caller's name.

use crate::cp437::to_upper;
use crate::door::template::Arg;
use crate::sys::hot;
use core::hash::Hasher;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Up to 40 CP437 characters after a length byte, as in Turbo Pascal. Two names are equal whatever their case, and
/// an underscore is a blank.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Name {
    length: u8,
    bytes: [u8; Self::LIMIT],
}

/// The [hashes](Name::hash) that a caller's names had when they were read in the wrong encoding, as a store may still
/// hold them. A name that is read alike either way has 0.
#[derive(Clone, Copy)]
pub struct MisreadNames {
    /// That of the name which the caller is known by.
    pub name: u32,
    pub real_name: u32,
    pub handle: u32,
}

impl MisreadNames {
    pub const NONE: Self = Self { name: 0, real_name: 0, handle: 0 };
}

/// The form in which a name's characters are compared.
fn fold(byte: &u8) -> u8 {
    if *byte == b'_' { b' ' } else { to_upper(*byte) }
}

impl Name {
    /// The most characters in a name.
    pub const LIMIT: usize = 40;
    /// The empty name.
    pub const NOBODY: Self = Self { length: 0, bytes: [0; _] };

    /// The words of `text` with one blank between them, if they fit.
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut name = Self::NOBODY;
        name.add(text)?;
        Some(name)
    }

    /// Adds the words of `text`, but not `NLN`, which some boards write for "no last name".
    #[inline(never)]
    pub fn add(&mut self, text: &[u8]) -> Option<()> {
        for word in text.split(|&byte| byte == b' ' || byte == 0).filter(|&word| !word.is_empty() && word != b"NLN") {
            if self.length != 0 {
                self.push(b' ')?;
            }
            word.iter().try_for_each(|&byte| self.push(byte))?;
        }
        Some(())
    }

    fn push(&mut self, byte: u8) -> Option<()> {
        *self.bytes.get_mut(usize::from(self.length))? = byte;
        self.length += 1;
        Some(())
    }

    /// The characters. There are none if the length byte is damaged.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    /// Whether there are no characters.
    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    /// A number that is the same for equal names. Stores keep it, so it never changes.
    #[inline(never)]
    pub fn hash(&self) -> u32 {
        hot();
        let mut hasher = hash32::FnvHasher::default();
        self.bytes().iter().for_each(|byte| hasher.write(&[fold(byte)]));
        hash32::Hasher::finish32(&hasher)
    }
}

impl PartialEq for Name {
    #[inline(never)]
    fn eq(&self, other: &Self) -> bool {
        self.length == other.length && self.bytes().iter().zip(other.bytes()).all(|(a, b)| fold(a) == fold(b))
    }
}

impl<'a> From<&'a Name> for Arg<'a> {
    fn from(name: &'a Name) -> Self {
        Self::Bytes(name.bytes())
    }
}
