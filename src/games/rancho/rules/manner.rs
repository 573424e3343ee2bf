//! An opponent's manner and moods, which a player can read and answer.

use super::Turn;
use super::character::{Handle, byte_type};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The chance in 100 that someone is in the mood that goes with their manner.
const TRUE_TO_MANNER: i32 = 50;

byte_type!(
    /// A way to answer someone, and so also the mood that asks for it.
    Approach
);

impl Approach {
    pub const FLATTER: Self = Self(0);
    pub const JOKE: Self = Self(1);
    pub const LISTEN: Self = Self(2);
    pub const DARE: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::FLATTER, Self::JOKE, Self::LISTEN, Self::DARE];

    /// Its place in [`ALL`](Self::ALL), whatever byte was saved.
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::ALL.len()
    }
}

byte_type!(
    /// How an opponent's moods run.
    Manner
);

impl Manner {
    /// They have no moods, and only plain charm works.
    pub const NONE: Self = Self(0);
    /// Each of these four is most often in the mood for one approach, in the order of [`Approach::ALL`].
    pub const VAIN: Self = Self(1);
    pub const GLUM: Self = Self(2);
    pub const CHATTY: Self = Self(3);
    pub const SPORTING: Self = Self(4);
    /// They are never in one mood twice running.
    pub const FICKLE: Self = Self(5);
    /// A character of the Hall whose soft spot has not been touched. After that they are fickle.
    pub const GUARDED: Self = Self(6);
    /// Those that anyone may have.
    pub const ALL: [Self; 5] = [Self::VAIN, Self::GLUM, Self::CHATTY, Self::SPORTING, Self::FICKLE];

    /// The manner of whoever goes by `handle`. It is the same at every meeting, so it can be remembered.
    #[inline(never)]
    pub fn of(handle: &Handle) -> Self {
        let sum: usize = handle.bytes().iter().map(|&byte| usize::from(byte)).sum();
        Self::ALL[sum % Self::ALL.len()]
    }

    /// Its place among the variants of a message. `NONE` has no place.
    pub fn index(self) -> u8 {
        self.0.wrapping_sub(1)
    }

    fn usual_mood(self) -> Option<Approach> {
        Approach::ALL.get(usize::from(self.index())).copied()
    }
}

impl Turn<'_, '_> {
    /// Puts the opponent in their next mood. No mood gives a soft spot away.
    #[inline(never)]
    pub(super) fn shift_mood(&mut self) {
        let me = &mut *self.me;
        let manner = me.encounter.manner;
        if manner == Manner::NONE {
            return;
        }
        let usual = manner.usual_mood();
        if let Some(usual) = usual
            && me.chance(TRUE_TO_MANNER)
        {
            me.encounter.mood = usual;
            return;
        }
        let hidden = me.host(self.context.config).filter(|_| manner == Manner::GUARDED).map(|host| host.soft_spot);
        let avoided = usual.unwrap_or(me.encounter.mood);
        loop {
            let mood = Approach::ALL[me.roll(4) as usize % Approach::ALL.len()];
            if mood != avoided && Some(mood) != hidden {
                me.encounter.mood = mood;
                return;
            }
        }
    }
}
