//! Telling whether two calls come from one account on the board.
//!
//! No one fact will do. Anyone may type any real name, a handle can be changed, and boards give a deleted user's number
//! to someone else, or number everyone again when they pack their files. `docs/store.md` has these rules as a table.

use crate::door::name::{MisreadNames, Name};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The hash of a key that the board never changes and never uses again.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct AccountKey([u8; 7]);

impl AccountKey {
    pub const NONE: Self = Self([0; _]);

    /// The low bytes of `hash`.
    pub fn of(hash: u64) -> Self {
        let [low @ .., _] = hash.to_le_bytes();
        Self(low)
    }

    fn is_known(self) -> bool {
        self != Self::NONE
    }

    fn low_word(self) -> u32 {
        let [a, b, c, d, ..] = self.0;
        u32::from_le_bytes([a, b, c, d])
    }
}

/// Whether a player has asked for speech.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct SpeechChoice(u8);

impl SpeechChoice {
    pub const NOT_MADE: Self = Self(0);
    const ON: Self = Self(1);
    const OFF: Self = Self(2);

    pub fn of(is_on: bool) -> Self {
        if is_on { Self::ON } else { Self::OFF }
    }
}

/// What the board has said of an account. A fact that it has not given is zero or empty.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct StoredAccount {
    pub key: AccountKey,
    /// This alone is the player's own word, and plays no part in telling who they are.
    pub speech: SpeechChoice,
    /// The board's user number.
    pub number: u32,
    pub real_name: Name,
    pub handle: Name,
    /// These tell apart names that have the same `?`s where CP437 lacks their letters. The first is that of the real
    /// name, or of the only name in a drop file that does not say which it has.
    pub spelling: u32,
    pub handle_spelling: u32,
}

/// How one fact compares.
#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Agrees,
    Differs,
    /// One side does not have it.
    Unknown,
}

impl Fact {
    fn of(is_known: bool, is_equal: bool) -> Self {
        match (is_known, is_equal) {
            (false, _) => Self::Unknown,
            (true, true) => Self::Agrees,
            (true, false) => Self::Differs,
        }
    }

    #[inline(never)]
    fn of_names(ours: &Name, theirs: &Name, is_spelt_alike: bool) -> Self {
        let is_equal = ours == theirs && (is_spelt_alike || !ours.bytes().contains(&b'?'));
        Self::of(!ours.is_empty() && !theirs.is_empty(), is_equal)
    }
}

impl StoredAccount {
    /// Whether the board has said nothing that tells one account from another. So it is for a player from version 1,
    /// one whom the sysop has renamed, and someone whose drop file has one name that may be of either kind.
    pub fn is_unknown(&self) -> bool {
        !self.key.is_known() && self.real_name.is_empty() && self.handle.is_empty()
    }

    /// Short hashes for the index, of which two accounts that match share at least one. A fact that is not known is 0.
    #[inline(never)]
    pub fn tags(&self) -> [u16; 3] {
        let short = |hash: u32| ((hash >> 16) as u16 ^ hash as u16).max(1);
        let of_name = |name: &Name| if name.is_empty() { 0 } else { short(name.hash()) };
        let id = if self.key.is_known() { self.key.low_word() } else { self.number };
        let real_name = if self.spelling == 0 { of_name(&self.real_name) } else { short(self.spelling) };
        [real_name, of_name(&self.handle), if id == 0 { 0 } else { short(id) }]
    }

    fn compare_numbers(&self, other: &Self) -> Fact {
        Fact::of(self.number != 0 && other.number != 0, self.number == other.number)
    }

    /// Whether the little that is known of `caller` shows that they are not this account, though one of them goes by
    /// `name` and the other has it.
    pub fn rules_out(&self, caller: &Self, name: &Name) -> bool {
        let spelling_in =
            |account: &Self| if account.handle == *name { account.handle_spelling } else { account.spelling };
        let spellings = [spelling_in(self), spelling_in(caller)];
        let is_spelt_otherwise =
            name.bytes().contains(&b'?') && !spellings.contains(&0) && spellings[0] != spellings[1];
        // On a board with handles, two callers can have one real name.
        let may_be_shared = [self, caller].iter().any(|account| !account.handle.is_empty() && account.handle != *name);
        is_spelt_otherwise || may_be_shared && self.compare_numbers(caller) == Fact::Differs
    }

    /// If `caller` is this account, how many facts say so.
    #[inline(never)]
    pub fn matches(&self, caller: &Self) -> Option<u8> {
        use Fact::{Agrees, Differs, Unknown};
        let key = Fact::of(self.key.is_known() && caller.key.is_known(), self.key == caller.key);
        let number = self.compare_numbers(caller);
        let real_name = Fact::of_names(&self.real_name, &caller.real_name, self.spelling == caller.spelling);
        let handle = Fact::of_names(&self.handle, &caller.handle, self.handle_spelling == caller.handle_spelling);
        let has_handles = !self.handle.is_empty() || !caller.handle.is_empty();
        let is_same = match (key, handle, real_name) {
            (Agrees, ..) => return Some(u8::MAX),
            (Differs, ..) => false,
            // If all else differs, it is someone who has taken a handle that fell free.
            (Unknown, Agrees, _) => number != Differs || real_name != Differs,
            // Some boards give everyone one number, and anyone may type any real name.
            (Unknown, Differs, _) => false,
            // Where callers log in by their real names, no two have the same.
            (Unknown, Unknown, Agrees) => number != Differs || !has_handles,
            (Unknown, Unknown, Differs) => false,
            // One of the board's files has only the handle, and another only the real name.
            (Unknown, Unknown, Unknown) => number == Agrees,
        };
        let agreeing = [number, real_name, handle].into_iter().filter(|&fact| fact == Agrees).count();
        is_same.then_some(agreeing as u8)
    }

    /// Whether `caller`, who does not match this account, may have had it under another handle.
    pub fn may_have_become(&self, caller: &Self) -> bool {
        let real_name = Fact::of_names(&self.real_name, &caller.real_name, self.spelling == caller.spelling);
        self.compare_numbers(caller) == Fact::Agrees && real_name == Fact::Agrees
    }

    /// Puts `caller`'s names in the place of any that are only `misread` forms of them.
    #[inline(never)]
    pub fn correct(&mut self, caller: &Self, misread: &MisreadNames) {
        if self.real_name.hash() == misread.real_name {
            self.real_name = caller.real_name;
            self.spelling = caller.spelling;
        }
        if self.handle.hash() == misread.handle {
            self.handle = caller.handle;
            self.handle_spelling = caller.handle_spelling;
        }
    }

    /// Takes over what `caller` says, and keeps the facts that it does not give.
    pub fn update(&mut self, caller: &Self) {
        if caller.key.is_known() {
            self.key = caller.key;
        }
        if caller.number != 0 {
            self.number = caller.number;
        }
        if !caller.real_name.is_empty() || self.is_unknown() && caller.spelling != 0 {
            self.real_name = caller.real_name;
            self.spelling = caller.spelling;
        }
        if !caller.handle.is_empty() {
            self.handle = caller.handle;
            self.handle_spelling = caller.handle_spelling;
        }
    }
}
