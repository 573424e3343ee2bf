//! RANCHO.STY: how far each player has got with the scenes.

use super::MOST_NAMES;
use super::code::{MOST_CHOICES, Name, Script};
use super::text::Counts;
use crate::games::rancho::rules::character::Ending;
use doorjamb::prelude::{PlayerId, Row, record};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// A step that has this many things to show stops there, unless it is in the middle of a question.
pub const BEATS_IN_A_STEP: u8 = 32;
const MOST_BEATS: usize = BEATS_IN_A_STEP as usize + MOST_CHOICES;
/// How many kinds of thing a day has a limit on.
pub const ALLOWANCES: usize = 11;

/// What the scene in hand waits for.
#[derive(Clone, Copy, PartialEq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Wait(u8);

impl Wait {
    /// There is no scene in hand.
    pub const NOTHING: Self = Self(0);
    pub const CHOICE: Self = Self(1);
    /// Only for its text so far to be shown.
    pub const TELLING: Self = Self(2);
    pub const ENCOUNTER: Self = Self(3);
}

/// How the last `if`, with its `else` lines, has gone.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Branch(u8);

impl Branch {
    pub const RUNNING: Self = Self(0);
    /// No condition has held yet.
    pub const SEARCHING: Self = Self(1);
    /// An earlier one has held.
    pub const PASSED: Self = Self(2);
}

record! {
    /// A flag or a counter, or how often a scene has begun.
    pub struct Mark {
        pub name: Name,
        pub count: u8,
        /// How many days the game had run when it was last changed.
        pub day: u16,
    }
}

record! {
    /// A place in a scene.
    pub struct Bookmark {
        /// Its name is `NONE` if the bookmark is not in use.
        pub script: Script,
        /// The offset of an instruction.
        pub at: u16,
    }
}

impl Bookmark {
    pub fn is_in_use(&self) -> bool {
        self.script.name != Name::NONE
    }
}

record! {
    /// An instruction that the player is to be shown.
    pub struct Beat {
        pub at: u16,
        /// What changed hands, `HELD_BACK` or `ALREADY_FULL`. For a text it is the bytes of its [`Counts`].
        pub amount: i32,
    }
}

impl Beat {
    /// The day's limit left nothing to give, or no room for an encounter.
    pub const HELD_BACK: i32 = -1;
    /// The player's Interest was full, so a gift of it came to nothing.
    pub const ALREADY_FULL: i32 = -2;

    pub fn counts(self) -> Counts {
        self.amount.to_le_bytes()
    }
}

record! {
    /// The scene in hand, and what its last step has to show.
    pub struct Scene {
        /// The next instruction.
        pub next: Bookmark,
        pub wait: Wait,
        pub branch: Branch,
        /// How its last encounter ended.
        pub ending: Ending,
        /// How often it has waited.
        pub waits: u8,
        pub beat_count: u8,
        /// So many of the beats, at their end, are choices.
        pub choices: u8,
        beats: [Beat; MOST_BEATS],
    }
}

impl Scene {
    #[inline(never)]
    pub fn add_beat(&mut self, at: u16, amount: i32) {
        if let Some(beat) = self.beats.get_mut(usize::from(self.beat_count)) {
            *beat = Beat { at, amount };
            self.beat_count += 1;
        }
    }

    pub fn beats(&self) -> &[Beat] {
        self.beats.get(..self.beat_count.into()).unwrap_or_default()
    }

    /// The place of the first choice among the beats.
    pub fn first_choice(&self) -> u8 {
        self.beat_count.saturating_sub(self.choices)
    }
}

record! {
    /// What begins afresh each day.
    pub struct Today {
        /// How many days the game has run.
        pub day: u16,
        /// The scenes that have been met by chance.
        pub scenes: u8,
        /// Not 0 once a favour has been asked, and once a serial has begun.
        pub favours: u8,
        pub serials: u8,
        /// How much of each allowance has been used.
        pub used: [u16; ALLOWANCES],
        /// The `task` that a favour waits at, and how many of its deeds have been done.
        pub task: Bookmark,
        pub deeds: u8,
    }
}

record! {
    #[record(b"RANCHO  ", 1)]
    /// One player's part in the scenes of one game.
    pub struct Story {
        pub player: PlayerId,
        /// That of the game's [`Opening`].
        pub ticket: u32,
        /// The days on which they have played.
        pub stay: u16,
        pub wins: u16,
        /// The edition of the book that the bookmarks are for.
        pub edition: u32,
        /// One more for each step, so that a question cannot be answered on two nodes.
        pub steps: u16,
        pub today: Today,
        pub scene: Scene,
        mark_count: u16,
        /// In the order of their names.
        marks: [Mark; MOST_NAMES],
    }
}

impl Row for Story {
    const FILE: &'static [u8] = b"RANCHO.STY";

    /// The newcomer who gets a deleted player's number takes over the row, and starts it afresh.
    fn key(&self) -> u32 {
        self.player.number().into()
    }
}

impl Story {
    pub fn marks(&self) -> &[Mark] {
        self.marks.get(..self.mark_count.into()).unwrap_or(&self.marks)
    }

    /// Where the mark of this name is, or where it would go.
    #[inline(never)]
    fn search(&self, name: Name) -> Result<usize, usize> {
        self.marks().binary_search_by_key(&name.number(), |mark| mark.name.number())
    }

    /// A name that has never been set has a mark of zeros.
    #[inline(never)]
    pub fn mark(&self, name: Name) -> Mark {
        self.search(name).ok().and_then(|place| self.marks.get(place)).copied().unwrap_or(Mark::zeros())
    }

    pub fn has_room_for(&self, name: Name) -> bool {
        self.marks().len() < MOST_NAMES || self.search(name).is_ok()
    }

    /// Sets a mark, as of today. If it is new and there is no room, the last gives way.
    #[inline(never)]
    pub fn set(&mut self, name: Name, count: u8) {
        let place = self.search(name).unwrap_or_else(|place| {
            let place = place.min(MOST_NAMES - 1);
            self.marks.copy_within(place..MOST_NAMES - 1, place + 1);
            self.mark_count = self.mark_count.min(MOST_NAMES as u16 - 1) + 1;
            place
        });
        if let Some(mark) = self.marks.get_mut(place) {
            *mark = Mark { name, count, day: self.today.day };
        }
    }

    pub fn forget(&mut self, name: Name) {
        if let Ok(place @ ..MOST_NAMES) = self.search(name) {
            self.marks.copy_within(place + 1.., place);
            self.mark_count = self.marks().len() as u16 - 1;
        }
    }
}

record! {
    /// When a game's first day was. The world holds it.
    pub struct Opening {
        /// The game that this was noted in.
        pub season: u16,
        /// How many days the game had run.
        pub day: u16,
        /// Tells this game from any other. Its number does not, since the numbers start again when RANCHO.USR is deleted.
        pub ticket: u32,
    }
}
