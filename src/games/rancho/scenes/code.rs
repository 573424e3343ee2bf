//! What the lines of an add-on are compiled to.

use crate::games::rancho::files::checksum;
use crate::games::rancho::language::Message;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::manner::Manner;
use doorjamb::prelude::parse::to_upper;
use doorjamb::prelude::{Line, record};
use heapless::Vec;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const LONGEST_NAME: usize = 20;
pub const MOST_TESTS: usize = 8;
pub const MOST_CHOICES: usize = 8;
/// They include the part that a scene starts with, which has no name.
pub const MOST_PARTS: usize = 32;
/// Stands for a part's number where a line says `end`.
pub const THE_END: u8 = u8::MAX;

/// A file, or something that a file names, as a hash in which letter case does not count. Saves hold these, so they do
/// not depend on what else is installed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Name([u8; 4]);

impl Name {
    pub const NONE: Self = Self([0; 4]);

    /// The file whose name, without its extension, is `stem`.
    pub fn of_file(stem: &[u8]) -> Self {
        Self::NONE.within(stem)
    }

    /// What `word` means in this file.
    #[inline(never)]
    pub fn within(self, word: &[u8]) -> Self {
        let mut whole = Vec::<u8, { 4 + LONGEST_NAME }>::new();
        for byte in self.0.into_iter().chain(word.iter().map(|&byte| to_upper(byte))) {
            let _ = whole.push(byte);
        }
        Self(checksum(&whole).to_le_bytes())
    }

    /// What `word` means in this file, where it may also be `OTHER.NAME`.
    #[inline(never)]
    pub fn resolve(self, word: &[u8]) -> Self {
        match split_at_first(word, b'.') {
            Some((stem, name)) => Self::of_file(stem).within(name),
            None => self.within(word),
        }
    }

    pub fn number(self) -> u32 {
        u32::from_le_bytes(self.0)
    }
}

/// What comes before the first `mark`, and what comes after it.
#[inline(never)]
pub fn split_at_first(text: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    let (before, rest) = text.split_at_checked(text.iter().position(|&byte| byte == mark)?)?;
    Some((before, rest.get(1..)?))
}

/// A hash in which letter case does not count. Comparing these is several times faster than comparing with far text,
/// and compiling is mostly looking words up.
pub const fn fingerprint(word: &[u8]) -> Message {
    Message::new(word)
}

/// The place of a word among some others, from 0. Case does not count.
macro_rules! place_among {
    ($word:expr, $($other:literal),+) => {{
        use $crate::games::rancho::scenes::code::fingerprint;
        let wanted = fingerprint($word);
        const { [$(fingerprint($other.as_bytes())),+] }.iter().position(|&other| other == wanted).map(|place| place as u8)
    }};
}
pub(super) use place_among;

/// Declares an enum that is stored as a byte, with the word by which a file names each variant. Those after a semicolon
/// have no word.
macro_rules! words {
    (
        $(#[$attribute:meta])* $visibility:vis enum $name:ident {
            $($(#[$about:meta])* $variant:ident $word:literal),+ $(,)?
            $(; $($(#[$about_other:meta])* $other:ident),+ $(,)?)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Debug)]
        #[derive(zerocopy::FromZeros, zerocopy::IntoBytes, zerocopy::Immutable, zerocopy::Unaligned)]
        #[repr(u8)]
        #[allow(dead_code, reason = "a variant is made from its byte")]
        $visibility enum $name { $($(#[$about])* $variant,)+ $($($(#[$about_other])* $other,)+)? }

        impl $name {
            #[inline(never)]
            pub fn named(word: &[u8]) -> Option<Self> {
                let place = $crate::games::rancho::scenes::code::place_among!(word, $($word),+)?;
                zerocopy::TryFromBytes::try_read_from_bytes(&[place]).ok()
            }
        }
    };
}
pub(super) use words;

record! {
    /// Where something happens. One that is all zeros is anywhere.
    pub struct Spot {
        /// The first and the last of a range of rooms, or 0.
        pub first: u16,
        pub last: u16,
        /// The number of a facility, or 0.
        pub facility: u8,
    }
}

/// Where the player is.
#[derive(Clone, Copy, Default)]
pub struct Here {
    pub room: u16,
    pub facility: Option<Facility>,
}

impl Spot {
    pub fn rooms(first: u16, last: u16) -> Self {
        Self { first, last, facility: 0 }
    }

    pub fn is_anywhere(self) -> bool {
        self.first == 0 && self.facility == 0
    }

    pub fn facility(self) -> Option<Facility> {
        Facility::ALL.get(usize::from(self.facility.wrapping_sub(1))).copied()
    }

    /// Whether it is one particular place, and the player is there.
    #[inline(never)]
    pub fn is_here(self, here: Here) -> bool {
        match self.facility() {
            Some(facility) => here.facility == Some(facility),
            None => self.first != 0 && self.first <= here.room && here.room <= self.last,
        }
    }
}

/// The number of the facility that `word` names.
pub fn facility_named(word: &[u8]) -> Option<u8> {
    place_among!(word, "HALL", "SHOP", "BAR", "PHONE", "TERMINAL", "FILMS", "BANK", "JACUZZI", "SLOTS")
        .map(|place| place + 1)
}

#[derive(Clone, Copy, PartialEq, Debug, FromZeros, IntoBytes, Immutable, Unaligned)]
#[repr(u8)]
pub enum Kind {
    Scene,
    Episode,
    Favour,
    Place,
}

impl Kind {
    pub const COUNT: usize = Self::Place as usize + 1;
}

record! {
    /// Which scene, episode, favour or place something is, and where its code lies.
    pub struct Script {
        /// An episode has the name of its serial.
        pub name: Name,
        /// How many episodes come before it.
        pub episode: u8,
        /// The checksum of its code, which is another when its author has changed it.
        pub checksum: u32,
        /// The offset of its code in the book. Other offsets count from there.
        pub code_at: u32,
        /// The offset of a table with the offset of each part.
        pub parts_at: u16,
    }
}

/// An entry in the book's directory. The code starts with a [`Verb::Title`] and then a [`Verb::Hint`].
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Entry {
    pub kind: Kind,
    pub script: Script,
    pub file: Name,
    pub spot: Spot,
    pub is_once: bool,
    /// How many tests its `when` has. They are in its title.
    pub test_count: u8,
    /// A copy of the first. Most have no more, so planning need not seek their titles.
    pub first_test: Test,
    pub hint_at: u16,
}

words! {
    /// What an instruction does.
    pub enum Verb {
        End "END",
        Paragraph ">",
        Continue "+",
        Row "|",
        Portrait "PORTRAIT",
        Pause "PAUSE",
        Choice "CHOICE",
        Go "GO",
        Set "SET",
        Add "ADD",
        Clear "CLEAR",
        Give "GIVE",
        Take "TAKE",
        Encounter "ENCOUNTER",
        News "NEWS",
        Task "TASK",
        Again "AGAIN",
        Finish "FINISH";
        Title,
        Hint,
        /// The end of a part, where any choices that have been offered are put to the player.
        Ask,
    }
}

words! {
    /// How an instruction depends on those before it. One with no condition is an `If` with no tests.
    pub enum Guard { If "IF", Else "ELSE", Also "ALSO" }
}

words! {
    /// What can be given. The attributes are in the order of a character's.
    pub enum Good {
        Cash "CASH",
        Experience "EXPERIENCE",
        Interest "INTEREST",
        Stamina "STAMINA",
        Skill "SKILL",
        Knowledge "KNOWLEDGE",
        Talent "TALENT",
        Moves "MOVES",
        Earplugs "EARPLUGS",
        Item "ITEM",
        Toy "TOY",
        Defense "DEFENSE",
        Key "KEY",
    }
}

impl Good {
    /// Those that can be taken too.
    pub const TAKEN: [Self; 5] = [Self::Cash, Self::Interest, Self::Moves, Self::Earplugs, Self::Item];

    /// Its place among a character's attributes, if it is one.
    pub fn attribute(self) -> Option<u8> {
        (self as u8).checked_sub(Self::Stamina as u8).filter(|&place| place < 4)
    }
}

words! {
    /// What a favour may wait for.
    pub enum Deed { Arrive "AT", Win "WIN", Door "DOOR", Film "FILM", Soda "SODA", Soak "SOAK", Spin "SPIN", Buy "BUY" }
}

words! {
    /// The gender of a stranger.
    pub enum Sort { Anyone "ANYONE", Man "MAN", Woman "WOMAN" }
}

words! {
    /// What a test looks at.
    pub enum Subject {
        Level "LEVEL",
        Moves "MOVES",
        Earplugs "EARPLUGS",
        Toy "TOY",
        Defense "DEFENSE",
        Key "KEY",
        Item "ITEM",
        Cash "CASH",
        Savings "SAVINGS",
        Interest "INTEREST",
        Best "BEST",
        Man "MAN",
        Woman "WOMAN",
        Wins "WINS",
        Sodas "SODAS",
        Day "DAY",
        Stay "STAY",
        Room "ROOM",
        Chance "CHANCE",
        Won "WON",
        Lost "LOST",
        Ran "RAN",
        Since "SINCE";
        /// A chance that an attribute makes better or worse.
        WeightedChance,
        Attribute,
        Weekday,
        Facility,
        Count,
    }
}

/// The results of a comparison for which a test holds.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct Relation(u8);

bitflags::bitflags! {
    impl Relation: u8 {
        const LESS = 1;
        const EQUAL = 2;
        const GREATER = 4;
    }
}

/// Compares a figure with a number.
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Test {
    /// An `or` comes before it, and not an `and`.
    pub is_alternative: bool,
    pub subject: Subject,
    /// Which attribute, item, weekday or facility.
    pub which: u8,
    /// A chance in 100.
    pub odds: u8,
    pub name: Name,
    pub relation: Relation,
    pub number: u16,
}

/// The fixed part of an instruction. Its tests follow it, and then its text. A verb leaves zeros where it has no use for
/// a field.
#[derive(Clone, Copy, FromZeros, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Head {
    pub verb: Verb,
    pub guard: Guard,
    pub test_count: u8,
    pub text_length: u8,
    /// The flag or the counter that is changed. Any other verb has the name of its file.
    pub name: Name,
    /// An amount, a count, an item's number, or how many levels a stranger is above the player. For an episode's title,
    /// it is the length of the part that names its serial.
    pub number: i16,
    /// A choice's key, and the part that it leads to.
    pub key: u8,
    pub part: u8,
    pub good: Good,
    pub deed: Deed,
    pub spot: Spot,
    pub sort: Sort,
    pub manner: Manner,
}

pub type Tests = Vec<Test, MOST_TESTS>;

/// One line of a scene.
pub struct Instruction {
    pub head: Head,
    pub tests: Tests,
    /// For `Go`, it is the number of each part that it may go to.
    pub text: Line,
}

impl Instruction {
    /// The most bytes that one takes in the book.
    pub const MOST_BYTES: usize = size_of::<Head>() + MOST_TESTS * size_of::<Test>() + u8::MAX as usize;

    /// One that ends the scene.
    #[inline(never)]
    pub fn new() -> Self {
        Self { head: Head::new_zeroed(), tests: Tests::new(), text: Line::new() }
    }

    /// The bytes that it takes in the book.
    pub fn size(&self) -> u16 {
        (size_of::<Head>() + self.tests.len() * size_of::<Test>() + self.text.len()) as u16
    }
}
