//! The roster's account of its own changes, by which a node can tell whether what it has read still holds.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// How many changes are remembered. They fill the header's sector.
const REMEMBERED: usize = 6;

/// The rooms whose people a change concerns. Each is known by a byte, which a few rooms share.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Reach([u8; 2]);

impl Reach {
    pub const EVERYWHERE: Self = Self([0; 2]);

    pub fn of_move(from: u16, to: u16) -> Self {
        Self([Self::mark(from), Self::mark(to)])
    }

    fn mark(room: u16) -> u8 {
        (room % u16::from(u8::MAX)) as u8 + 1
    }

    fn may_include(self, room: u16) -> bool {
        self == Self::EVERYWHERE || self.0.iter().any(|&mark| mark == Self::mark(room))
    }
}

/// The state of the cards and the lists.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Edition {
    /// One more after each change.
    pub number: u32,
    /// The latest first.
    changes: [Reach; REMEMBERED],
}

impl Edition {
    pub fn after(mut self, change: Reach) -> Self {
        self.number = self.number.wrapping_add(1);
        self.changes.copy_within(..REMEMBERED - 1, 1);
        self.changes[0] = change;
        self
    }

    /// Whether the list of `room` and the cards of its people are sure to be as they were in the edition `earlier`.
    pub fn has_left_alone(&self, room: u16, earlier: u32) -> bool {
        let since = self.changes.get(..self.number.wrapping_sub(earlier) as usize);
        since.is_some_and(|since| !since.iter().any(|change| change.may_include(room)))
    }
}

#[cfg(test)]
#[test]
fn a_room_is_left_alone_until_a_change_reaches_it_or_too_many_have_been_made() {
    let start = Edition { number: u32::MAX, changes: [Reach::EVERYWHERE; _] };
    let are_left_alone = |edition: Edition| [1, 2, 800].map(|room| edition.has_left_alone(room, start.number));
    assert_eq!(are_left_alone(start), [true; 3]);
    assert_eq!(are_left_alone(start.after(Reach::of_move(800, 1))), [false, true, false]);
    assert_eq!(are_left_alone(start.after(Reach::EVERYWHERE)), [false; 3]);
    let after_moves = |count| (0..count).fold(start, |edition, _| edition.after(Reach::of_move(2, 3)));
    assert_eq!(are_left_alone(after_moves(REMEMBERED)), [true, false, true]);
    assert_eq!(are_left_alone(after_moves(REMEMBERED + 1)), [false; 3]);
}
