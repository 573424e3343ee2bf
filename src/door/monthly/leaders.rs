//! What a table shows of its players. Each of them costs a seek, so a large store keeps them in its memo from one call's
//! bulletins to the next.
//!
//! A kept leader counts while their entry in the index stays the same. Their games or their streak can change without it,
//! but only in a call of their own, at whose end they are read afresh.

use super::member::streak_on;
use super::standings::Position;
use super::{MonthlyGame, MonthlyPlayer, MonthlyStore};
use crate::door::date::Day;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::{MEMO_BYTES, Record};
use crate::record;
use core::hash::Hasher;
use zerocopy::{FromBytes, FromZeros, IntoBytes};

record! {
    pub struct Leader {
        /// Of the other fields, and of the player's entry in the index.
        check: u32,
        pub number: u16,
        pub name: Name,
        pub best: i32,
        pub games: u16,
        last_day: Day,
        streak: u16,
    }
}

impl Leader {
    /// Reads the player at `position`, unless their record turns out to be damaged beyond repair.
    #[inline(never)]
    pub fn read<T: MonthlyGame, N: Record>(
        store: &mut MonthlyStore<T, N>,
        position: &Position,
    ) -> Result<Option<Self>, Stop> {
        let mut player = MonthlyPlayer::<T>::new_zeroed();
        let is_there = store.open.glance_at(position.number, player.as_mut_bytes())?;
        Ok(is_there.then(|| Self::of(&player)))
    }

    #[inline(never)]
    pub fn of<T: MonthlyGame>(player: &MonthlyPlayer<T>) -> Self {
        Self {
            check: 0,
            number: player.number(),
            name: player.name,
            best: player.data.best_game as i32,
            games: player.data.games,
            last_day: player.data.last_day,
            streak: player.data.streak,
        }
    }

    pub fn streak(&self, today: Day) -> u16 {
        streak_on(today, self.last_day, self.streak)
    }

    #[inline(never)]
    fn check_at(&self, position: &Position) -> u32 {
        let mut hasher = hash32::FnvHasher::default();
        hasher.write(&self.as_bytes()[size_of::<u32>()..]);
        hash32::Hasher::finish32(&hasher) ^ position.digest
    }

    /// Makes it fit to be kept.
    pub fn seal(&mut self, position: &Position) {
        self.check = self.check_at(position);
    }

    /// The player at `position`, if `memo` has them as they are now.
    #[inline(never)]
    pub fn recall(memo: &[u8; MEMO_BYTES], position: &Position) -> Option<Self> {
        let mut kept = memo.chunks(size_of::<Self>()).filter_map(|bytes| Self::read_from_bytes(bytes).ok());
        kept.find(|leader| leader.number == position.number && leader.check == leader.check_at(position))
    }
}
