//! A guest or an employee.

use super::figures::{BEGINNERS_ZEST, DOORS, MOST_AMOUNT, RARE_GEAR, TOP_LEVEL, par_attribute, par_interest};
use super::manner::{Approach, Manner};
use doorjamb::prelude::parse::to_upper;
use doorjamb::prelude::{Arg, Day, PlayerId, Random};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// Places in [`Character::attributes`].
pub const STAMINA: usize = 0;
pub const SKILL: usize = 1;
pub const KNOWLEDGE: usize = 2;
pub const TALENT: usize = 3;

/// Declares a type that is saved as one byte.
macro_rules! byte_type {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
        #[repr(transparent)]
        pub struct $name(u8);
    };
}
pub(super) use byte_type;

byte_type!(Gender);
pub const MALE: Gender = Gender(0);
pub const FEMALE: Gender = Gender(1);

impl Gender {
    /// In the order of RANCHO.CFG and the language file.
    pub const ALL: [Self; 2] = [MALE, FEMALE];

    /// Its place in [`ALL`](Self::ALL), whatever byte was saved.
    pub fn index(self) -> u8 {
        self.0 % Self::ALL.len() as u8
    }

    pub fn opposite(self) -> Self {
        if self == MALE { FEMALE } else { MALE }
    }
}

byte_type!(Preference);
pub const STRAIGHT: Preference = Preference(0);
pub const GAY: Preference = Preference(1);
pub const BI: Preference = Preference(2);

impl Preference {
    /// In the order of RANCHO.CFG and the language file.
    pub const ALL: [Self; 3] = [STRAIGHT, GAY, BI];

    /// Its place in [`ALL`](Self::ALL), whatever byte was saved.
    pub fn index(self) -> u8 {
        self.0 % Self::ALL.len() as u8
    }
}

byte_type!(
    /// How an encounter began.
    EncounterKind
);

impl EncounterKind {
    const NONE: Self = Self(0);
    /// The player began it.
    pub const CHALLENGE: Self = Self(1);
    /// The other pounced.
    pub const AMBUSH: Self = Self(2);
    /// It is behind a door of the Hall of Fun.
    pub const HALL: Self = Self(3);
    /// It is with a [stranger](super::stranger).
    pub const STRANGER: Self = Self(4);
}

byte_type!(
    /// How an encounter ended, for the player.
    Ending
);

impl Ending {
    const NONE: Self = Self(0);
    pub const WON: Self = Self(1);
    pub const LOST: Self = Self(2);
    pub const FLED: Self = Self(3);
}

byte_type!(
    /// A random event that waits for an answer.
    Offer
);

impl Offer {
    pub const NONE: Self = Self(0);
    /// A stranger offers an even bet. Any answer but 0 takes it.
    pub const WAGER: Self = Self(1);
    /// A bank machine asks for a digit from 1 to 4. One is right, and the others are fined.
    pub const HACK: Self = Self(2);
}

/// The most that an attribute can be.
pub const MOST_ATTRIBUTE: u16 = 30_000;
/// The rounds used by someone who has been sent to lie down.
pub const ILL: u16 = 65_535;

/// The name that others see. Its colours are kept beside its text, so the text is only ever text.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Handle {
    length: u8,
    bytes: [u8; Self::LIMIT],
    /// As in [`Arg::Inked`].
    pub inks: u8,
}

impl Handle {
    pub const LIMIT: usize = 24;

    /// As much of `text` as fits, in `inks`.
    #[inline(never)]
    pub fn new(text: &[u8], inks: u8) -> Self {
        let mut handle = Self { length: text.len().min(Self::LIMIT) as u8, bytes: [0; _], inks };
        handle.bytes.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
        handle
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    /// Whether a reader would take the two for one name: they differ at most in case, blanks and colours.
    #[inline(never)]
    pub fn reads_as(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }

    /// What a reader goes by: its characters in capitals, without blanks.
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        const NO_BREAK_SPACE: u8 = 0xFF;
        self.bytes().iter().filter(|byte| !matches!(**byte, b' ' | b'_' | NO_BREAK_SPACE)).map(|&byte| to_upper(byte))
    }
}

impl<'a> From<&'a Handle> for Arg<'a> {
    #[inline(never)]
    fn from(handle: &'a Handle) -> Self {
        Self::Inked(handle.bytes(), handle.inks)
    }
}

/// Yes-or-no facts about a character.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Flags(u8);

bitflags::bitflags! {
    impl Flags: u8 {
        const EMPLOYEE = 1;
        /// Has caught an earworm, and has not yet been asked about a cure.
        const EARWORM = 2;
        const EXPERT = 4;
        /// Holds a key to the Hall of Fun.
        const KEY = 8;
        /// Has had Cheri's reward.
        const SECRET = 16;
        /// Is shut out by the sysop.
        const BANNED = 32;
        /// Stands for a player of another board, and so gains and loses nothing here.
        const VISITOR = 64;
    }
}

/// One visit's allowances. It outlasts a lost line.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Round {
    /// Not 0 from its beginning to its end.
    pub active: u8,
    pub moves: u16,
    /// How often each facility has been used.
    pub films: u16,
    pub sodas: u16,
    pub soaks: u16,
    pub halls: u8,
    /// The next door, or 0 outside the Hall.
    pub door: u8,
    /// The rooms where the Hall's keys lie, or 0.
    pub keys: [u16; 4],
    /// The number of a facility that an item has brought here until the next move, or 0.
    pub portable: u8,
    pub offer: Offer,
}

impl Round {
    pub fn is_active(&self) -> bool {
        self.active != 0
    }

    pub fn is_in_hall(&self) -> bool {
        self.door != 0
    }
}

/// An encounter in progress, with the other side as they were when last seen in this room.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Encounter {
    pub kind: EncounterKind,
    /// It is nobody in the Hall.
    pub opponent: PlayerId,
    pub handle: Handle,
    pub gender: Gender,
    /// No level needs more than a byte.
    pub level: u8,
    pub stamina: u16,
    pub skill: u16,
    pub toy: u16,
    pub defense: u16,
    pub interest: i32,
    /// A bit for each special item that has been used, by its index.
    pub used: u16,
    /// Not 0 if the other has been given an earworm.
    pub earworm: u8,
    pub manner: Manner,
    /// What they are in the mood for, if they have a manner.
    pub mood: Approach,
    /// How much of their Interest they have lost in it, in 255ths.
    pub spent: u8,
    /// Set when it is over.
    pub ending: Ending,
}

/// What belongs to the person and not the character, and so outlasts a re-roll.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Person {
    pub handle: Handle,
    pub gender: Gender,
    pub preference: Preference,
    pub flags: Flags,
    /// The day of the last round, and the rounds begun on it.
    pub day: Day,
    pub rounds_today: u16,
    /// The minute of the day at which the last round began.
    pub minute: u16,
    pub total_rounds: u16,
    pub room: u16,
    /// The epoch in which they were last won over. They are recovering until it ends.
    pub beaten_in: u16,
    /// How fast an employee advances.
    pub advancement: u8,
    /// For an employee, the last maintenance cycle that saw to them. For a guest, how many days the game had run when
    /// they last called.
    pub cycle: u16,
    /// A bit for each room that has been seen.
    pub seen: [u8; 101],
    /// Only the upgrade from version 1 uses these two.
    pub old_mail: OldNotes,
    pub old_news: OldNotes,
    /// Players whose mail they refuse.
    pub blocked: [PlayerId; 4],
    pub random: Random,
    /// Pages of mail that they have sent today.
    pub pages_today: u8,
    /// A bit for each of the Hall's characters whom they have won over.
    pub milestones: u8,
}

impl Person {
    pub fn has_blocked(&self, writer: PlayerId) -> bool {
        writer != PlayerId::NOBODY && self.blocked.contains(&writer)
    }
}

/// A reader's place in one of the rings of notes of version 1.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct OldNotes {
    /// The newest note for them.
    pub newest: u32,
    /// How far behind it the newest is that they have read. No ring held as many notes as this can count.
    behind: u16,
}

impl OldNotes {
    pub fn new(newest: u32, read: u32) -> Self {
        Self { newest, behind: newest.saturating_sub(read).min(u16::MAX.into()) as u16 }
    }

    /// The newest that they have read, or that has been copied to the journal.
    pub fn read(&self) -> u32 {
        self.newest.saturating_sub(self.behind.into())
    }

    pub fn mark_read(&mut self, sequence: u32) {
        *self = Self::new(self.newest, sequence);
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Character {
    pub person: Person,
    pub round: Round,
    pub encounter: Encounter,
    /// What they do when someone walks in, 0 to 6.
    pub behavior: u8,
    pub level: u16,
    pub experience: i32,
    pub cash: i32,
    pub bank: i32,
    pub attributes: [u16; 4],
    pub interest: i32,
    pub most_interest: i32,
    /// Co-ordination.
    pub poise: i32,
    pub most_poise: i32,
    pub toy: u16,
    pub defense: u16,
    pub earplugs: u16,
    /// How many of each special item, by its [index](super::items::Item::index).
    pub items: [u8; 16],
    pub soda_wins: u16,
    pub soda_losses: u16,
}

/// Whether someone of `gender` and `preference` would try to charm someone of the gender `other`.
pub fn prefers(gender: Gender, preference: Preference, other: Gender) -> bool {
    preference == BI || (preference == GAY) == (gender == other)
}

impl Character {
    pub fn zeros() -> Self {
        Self::new_zeroed()
    }

    /// The encounter that they are in.
    pub fn encounter(&self) -> Option<&Encounter> {
        Some(&self.encounter).filter(|encounter| encounter.kind != EncounterKind::NONE)
    }

    pub fn is_in_encounter(&self) -> bool {
        self.encounter().is_some()
    }

    /// How their last encounter ended, unless it is still going on.
    pub fn ending(&self) -> Option<Ending> {
        Some(self.encounter.ending).filter(|&ending| ending != Ending::NONE)
    }

    /// Brings each figure within the limits that play keeps it in, so that no sum of the rules can overflow. Every record
    /// goes through this as it is read.
    #[inline(never)]
    pub fn limit_figures(&mut self) {
        #[inline(never)]
        fn amount(figure: i32) -> i32 {
            figure.clamp(0, MOST_AMOUNT)
        }
        self.level = self.level.clamp(1, TOP_LEVEL);
        self.experience = amount(self.experience);
        self.cash = amount(self.cash);
        self.bank = amount(self.bank);
        self.interest = amount(self.interest);
        self.most_interest = amount(self.most_interest);
        self.poise = amount(self.poise);
        self.most_poise = amount(self.most_poise);
        self.toy = self.toy.min(RARE_GEAR);
        self.defense = self.defense.min(RARE_GEAR);
        self.round.door = self.round.door.min(DOORS + 1);
        self.encounter.level = self.encounter.level.min(TOP_LEVEL as u8);
        self.encounter.interest = amount(self.encounter.interest);
        self.person.gender = Gender(self.person.gender.index());
        self.person.preference = Preference(self.person.preference.index());
    }

    /// Makes this a character of level 1, with nothing in hand.
    #[inline(never)]
    pub fn start_afresh(&mut self) {
        *self = Self { person: self.person, round: self.round, ..Self::new_zeroed() };
        self.level = 1;
        self.toy = 1;
        self.defense = 1;
        self.attributes = [par_attribute(1) as u16; 4];
        self.most_interest = par_interest(1) + BEGINNERS_ZEST;
        self.most_poise = par_interest(1) / 2;
        self.refill();
    }

    pub fn refill(&mut self) {
        self.interest = self.interest.max(self.most_interest);
        self.poise = self.most_poise;
    }

    pub fn has(&self, flag: Flags) -> bool {
        self.person.flags.contains(flag)
    }

    /// A number from 0 up to, and not including, `limit`.
    #[inline(never)]
    pub fn roll(&mut self, limit: i32) -> i32 {
        self.person.random.below(limit.max(1) as u32) as i32
    }

    /// True `percent` times in 100.
    #[inline(never)]
    pub fn chance(&mut self, percent: i32) -> bool {
        self.roll(100) < percent
    }

    /// From three quarters to five quarters of `amount`, and at least 1.
    #[inline(never)]
    pub fn about(&mut self, amount: i32) -> i32 {
        super::figures::share(amount, 75 + self.roll(51)).max(1)
    }

    #[inline(never)]
    pub fn earn(&mut self, amount: i32) {
        self.cash = (self.cash + amount).clamp(0, MOST_AMOUNT);
    }

    #[inline(never)]
    pub fn train(&mut self, attribute: usize, points: i32) {
        let attribute = attribute % 4;
        self.attributes[attribute] =
            (i32::from(self.attributes[attribute]) + points).clamp(1, MOST_ATTRIBUTE.into()) as u16;
    }

    /// How strong they look to someone who is deciding whether to flee.
    pub fn might(&self) -> i32 {
        i32::from(self.attributes[STAMINA]) + i32::from(self.attributes[SKILL]) + self.most_interest
    }

    pub fn has_seen(&self, room: u16) -> bool {
        self.person.seen.get(usize::from(room / 8)).is_some_and(|byte| byte & 1 << (room % 8) != 0)
    }

    /// Puts them in `room`.
    #[inline(never)]
    pub fn arrive(&mut self, room: u16) {
        self.person.room = room;
        self.round.portable = 0;
        if let Some(byte) = self.person.seen.get_mut(usize::from(room / 8)) {
            *byte |= 1 << (room % 8);
        }
    }

    /// Whether the next level has been earned.
    pub fn is_due(&self) -> bool {
        self.level < TOP_LEVEL && self.experience >= super::figures::threshold(self.level + 1)
    }
}
