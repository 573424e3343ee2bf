//! What a game saves, and how a record of an older version becomes one of today's.

use super::head::Head;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Something that a game saves: a player's data, the world, a note, or a row of a table.
///
/// It is stored as it lies in memory, so it is packed, and any bytes are a valid one: [`record!`](crate::record)
/// declares such a struct. A record that has never been saved is all zeros.
pub trait Record: FromBytes + IntoBytes + Immutable + Unaligned + Copy {
    /// Tells this game's files from another's.
    const KIND: [u8; 8];
    /// The version of the record's layout, from 1. Raise it whenever a field changes.
    const VERSION: u16;

    /// Makes this record from one of an older version, or gives `None` if it cannot.
    ///
    /// The store calls this once for each record of an old file, and keeps that file as it was. If any record gives
    /// `None`, nothing is changed and the sysop is told.
    fn upgrade(_old: &mut OldRecord) -> Option<Self> {
        None
    }
}

/// Declares a struct that can be saved, and with `#[record(KIND, VERSION)]` first makes it a [`Record`].
///
/// Its fields may be sized integers, arrays, [`Day`](crate::prelude::Day), [`Name`](crate::prelude::Name),
/// [`PlayerId`](crate::prelude::PlayerId), [`Random`](crate::prelude::Random), and other structs from this macro. It is
/// packed, so copy a field before you borrow it: `{ record.field }`.
///
/// ```
/// use doorjamb::prelude::*;
///
/// record! {
///     #[record(b"PIG     ", 2, upgrade = OldRecord::extend)]
///     struct Pot {
///         points: u16,
///         /// New in version 2.
///         rolls: u32,
///     }
/// }
///
/// assert_eq!({ Pot::zeros().rolls }, 0);
/// ```
#[macro_export]
macro_rules! record {
    (
        #[record($kind:expr, $version:expr $(, upgrade = $upgrade:expr)? $(,)?)]
        $(#[$attribute:meta])* $visibility:vis struct $name:ident $fields:tt
    ) => {
        $crate::record! { $(#[$attribute])* $visibility struct $name $fields }

        impl $crate::prelude::Record for $name {
            const KIND: [u8; 8] = *$kind;
            const VERSION: u16 = $version;
            $(
                fn upgrade(old: &mut $crate::prelude::OldRecord) -> Option<Self> {
                    $crate::__private::upgrade_with(old, $upgrade)
                }
            )?
        }
    };
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident $fields:tt) => {
        $(#[$attribute])*
        #[derive(
            Clone,
            Copy,
            $crate::__private::zerocopy::FromBytes,
            $crate::__private::zerocopy::IntoBytes,
            $crate::__private::zerocopy::Immutable,
            $crate::__private::zerocopy::Unaligned,
        )]
        #[zerocopy(crate = "doorjamb::__private::zerocopy")]
        #[repr(C, packed)]
        $visibility struct $name $fields

        impl $name {
            /// One that is all zeros, as it is before it is first saved.
            #[allow(dead_code)]
            $visibility fn zeros() -> Self {
                $crate::__private::zerocopy::FromZeros::new_zeroed()
            }
        }
    };
}

/// What [`record!`](crate::record) calls, so that a closure's argument needs no type.
pub fn upgrade_with<'a, T>(
    old: &mut OldRecord<'a>,
    upgrade: impl FnOnce(&mut OldRecord<'a>) -> Option<T>,
) -> Option<T> {
    upgrade(old)
}

/// The record of a store that has no world, or no journal.
impl Record for () {
    const KIND: [u8; 8] = [0; _];
    const VERSION: u16 = 0;
}

/// A record as an earlier release of the game saved it.
pub struct OldRecord<'a> {
    version: u16,
    /// The bytes of it that have not been taken.
    start: u16,
    end: u16,
    /// Fills a buffer from an offset in the record.
    source: &'a mut dyn FnMut(u16, &mut [u8]),
}

impl<'a> OldRecord<'a> {
    pub(super) fn new(version: u16, size: u16, source: &'a mut dyn FnMut(u16, &mut [u8])) -> Self {
        Self { version, start: 0, end: size, source }
    }

    /// The version that it was saved in.
    pub fn version(&self) -> u16 {
        self.version
    }

    fn size(&self) -> usize {
        (self.end - self.start).into()
    }

    /// Gives it as a `T`, which is the type of its own version or of a later one. So each version needs only to
    /// upgrade from the one before: `old.read::<Version2>().map(Version3::from)`.
    pub fn read<T: Record>(&mut self) -> Option<T> {
        if self.version < T::VERSION {
            return T::upgrade(self);
        }
        if self.version == T::VERSION && self.size() == size_of::<T>() { self.take() } else { None }
    }

    /// Gives it as a `T` that has the same fields, and then more. The new ones are zeros.
    pub fn extend<T: Record>(&mut self) -> Option<T> {
        let mut record = T::new_zeroed();
        let old_fields = record.as_mut_bytes().get_mut(..self.size())?;
        (self.source)(self.start, old_fields);
        Some(record)
    }

    /// Takes its next bytes as a `T`, to read it a field at a time.
    pub fn take<T: FromBytes + IntoBytes>(&mut self) -> Option<T> {
        if self.size() < size_of::<T>() {
            return None;
        }
        let mut part = T::new_zeroed();
        (self.source)(self.start, part.as_mut_bytes());
        self.start += size_of::<T>() as u16;
        Some(part)
    }
}

/// Takes an upgraded record's bytes, and its key if it is a row of a table.
pub type Upgraded<'a> = &'a mut dyn FnMut(&[u8], Option<u32>);

/// All that the store needs to know of a type of record, so that its code is not repeated for each type.
#[derive(Clone, Copy)]
pub struct Shape {
    pub kind: [u8; 8],
    pub version: u16,
    /// The bytes of the game's record.
    pub size: u16,
    /// The bytes between the head and the record: a player's name and account.
    pub prefix: u16,
    /// Passes the record on in today's version, or does not call its second argument.
    pub upgrade: fn(&mut OldRecord, Upgraded),
}

impl Shape {
    pub const NOTHING: Self = Self::of::<()>();

    pub const fn of<T: Record>() -> Self {
        assert!(size_of::<T>() < 60_000, "a record must fit in the data group");
        Self { kind: T::KIND, version: T::VERSION, size: size_of::<T>() as u16, prefix: 0, upgrade: upgrade::<T> }
    }

    pub const fn row_size(&self) -> u16 {
        size_of::<Head>() as u16 + self.prefix + self.size
    }
}

fn upgrade<T: Record>(old: &mut OldRecord, take: Upgraded) {
    if let Some(record) = &old.read::<T>() {
        take(record.as_bytes(), None);
    }
}
