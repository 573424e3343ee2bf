//! A bet, as the caller types it.

/// Why a bet cannot be placed as it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Objection {
    TooSmall,
    TooMuch,
    /// It was typed as something like `1.50`, `-5` or `2K`.
    NotWholeDollars,
}

/// The bet on the screen. No key that could change its meaning is dropped, so what is placed is what was typed.
#[derive(Clone, Copy, Default)]
pub struct Wager {
    pub dollars: i64,
    /// The caller is typing it, so a digit adds to it. Otherwise a digit starts a new one.
    is_open: bool,
    /// How many keys have come since the last that fitted into `dollars`.
    extra_keys: u8,
    /// The first of those keys was a digit, so the number is too long.
    is_too_long: bool,
}

impl Wager {
    /// A bet that the next digit replaces.
    pub fn of(dollars: i64) -> Self {
        Self { dollars, ..Self::default() }
    }

    /// Whether the caller is typing it.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Leaves the bet as it is, for the next digit to replace.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Takes a character that is no command.
    #[inline(never)]
    pub fn push(&mut self, character: u8) {
        let starts_a_number = matches!(character, b'0'..=b'9' | b'.' | b'-');
        if matches!(character, b',' | b'$' | b' ') || !(self.is_open || starts_a_number) {
            return;
        }
        if !self.is_open {
            *self = Self { is_open: true, ..Self::default() };
        }
        if self.extra_keys == 0 {
            if let Some(dollars) = self.followed_by(character) {
                self.dollars = dollars;
                return;
            }
            self.is_too_long = character.is_ascii_digit();
        }
        self.extra_keys = self.extra_keys.saturating_add(1);
    }

    /// The bet with one more digit, if `character` is a digit and there is room for it.
    fn followed_by(&self, character: u8) -> Option<i64> {
        if !character.is_ascii_digit() || self.dollars > i64::MAX / 10 {
            return None;
        }
        (self.dollars * 10).checked_add((character - b'0').into())
    }

    /// Takes back the last key.
    pub fn backspace(&mut self) {
        self.is_open = true;
        match self.extra_keys {
            0 => self.dollars = (self.dollars as u64 / 10) as i64,
            _ => self.extra_keys -= 1,
        }
    }

    /// What is wrong with it, for a player who has `bankroll`.
    #[inline(never)]
    pub fn objection(&self, bankroll: i64) -> Option<Objection> {
        if self.extra_keys != 0 {
            Some(if self.is_too_long { Objection::TooMuch } else { Objection::NotWholeDollars })
        } else if self.dollars > bankroll {
            Some(Objection::TooMuch)
        } else if self.dollars < 1 {
            Some(Objection::TooSmall)
        } else {
            None
        }
    }
}
