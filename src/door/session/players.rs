//! The short way to a store. Each method takes the lock and lets it go, so none can be held while a caller is waited for.

use super::Door;
use crate::door::dropfile::Caller;
use crate::door::stop::Stop;
use crate::door::store::{GameStore, Leader, Lock, Player, Record, StoreFile};
use heapless::Vec;
use zerocopy::FromZeros;

impl<P: Record, W: Record, N: Record> StoreFile<P, W, N> {
    /// Runs `work` on the open store and the caller's record. No other node comes in between, and `work` cannot use the
    /// door, so it cannot keep them waiting. Nothing is saved but what `work` saves or commits.
    pub fn transact<T>(
        &'static self,
        door: &mut Door,
        work: impl FnOnce(&mut GameStore<P, W, N>, &mut Player<P>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let lock = Lock::take(door.caller().node)?;
        let mut store = self.open(&lock)?;
        let mut me = Player::new_zeroed();
        store.read_caller(door.player_id(), &door.caller().name, &mut me)?;
        work(&mut store, &mut me)
    }

    /// The caller's record. A new player's is all zeros but for the name.
    pub fn me(&'static self, door: &mut Door) -> Result<Player<P>, Stop> {
        self.transact(door, |_, me| Ok(*me))
    }

    /// Reads the caller's record, has `change` work on it, saves it and returns it.
    pub fn update(&'static self, door: &mut Door, change: impl FnOnce(&mut Player<P>)) -> Result<Player<P>, Stop> {
        self.transact(door, |store, me| {
            change(me);
            store.save(me).map(|()| *me)
        })
    }

    /// The `COUNT` players who have the highest scores, best first, in a game that has no seasons. It serves a call and
    /// a bulletin alike.
    pub fn leaders<const COUNT: usize>(&'static self, caller: &Caller) -> Result<Vec<Leader, COUNT>, Stop> {
        self.open(&Lock::take(caller.node)?)?.leaders(0)
    }
}
