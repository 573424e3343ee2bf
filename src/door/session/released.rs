//! The short way to a store, as the first release offered it.

use super::Door;
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Player, Record, Scan, Store};
use heapless::Vec;
use zerocopy::FromZeros;

impl Door<'_> {
    /// Reads the caller's record from the store `file`, has `change` work on it, saves it and returns it. A new
    /// player's is all zeros but for the name. No other node comes between the reading and the saving.
    #[doc(hidden)]
    pub fn update<T: Record>(&self, file: &[u8], change: impl FnOnce(&mut Player<T>)) -> Result<Player<T>, Stop> {
        let lock = Lock::take(self.caller().node)?;
        let mut store = Store::open(&lock, file)?;
        let mut player = Player::new_zeroed();
        if !store.find(&self.caller().name, &mut player)? {
            player = Player::new_zeroed();
            player.name = self.caller().name;
            store.add(&mut player)?;
        }
        change(&mut player);
        store.save(&mut player).map(|()| player)
    }

    /// The `N` players of the store `file` who have the highest scores, best first. Of equals, the older comes first.
    #[doc(hidden)]
    pub fn leaders<T: Record, const N: usize>(&self, file: &[u8]) -> Result<Vec<Player<T>, N>, Stop> {
        let lock = Lock::take(self.caller().node)?;
        let mut store = Store::open(&lock, file)?;
        let scan = &mut Scan::default();
        let mut best = Vec::<(i64, u16), N>::new();
        let mut leaders = Vec::new();
        while let Some(score) = store.next(scan)?.map(|entry| entry.score) {
            keep_best(&mut best, (score, scan.number), |&(other, _)| other >= score);
        }
        for (_, number) in best {
            let mut player = Player::new_zeroed();
            store.load(number, &mut player)?;
            if !player.name.is_empty() {
                let _ = leaders.push(player);
            }
        }
        Ok(leaders)
    }
}
