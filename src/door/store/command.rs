//! Listing, renaming and deleting players.

use crate::door::disk::escapes::legible;
use crate::door::name::Name;
use crate::door::report::output::Stdout;
use crate::door::stop::Stop;
use crate::door::store::{Change, GameStore, OpenStore, Player, Record, Store};
use crate::{report, say};
use zerocopy::{FromZeros, IntoBytes};

/// What is to be done to a game's players.
#[non_exhaustive]
pub enum PlayerCommand {
    /// Print them.
    List,
    /// Give the first name's record to the second.
    Rename(Name, Name),
    /// Delete this player.
    Delete(Name),
}

/// Whether the player that a [`PlayerCommand`] names was there.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PlayerFound {
    /// They were, and it is done.
    Yes,
    /// They were not.
    No,
}

impl From<bool> for PlayerFound {
    fn from(is_found: bool) -> Self {
        if is_found { Self::Yes } else { Self::No }
    }
}

fn name_is_taken(name: &Name) -> Stop {
    report!("There is a player named {} already; delete that one first, or choose another name", name);
    Stop::Setup
}

impl PlayerCommand {
    /// Reads the start of the row of the player who is to change, if there is one.
    #[inline(never)]
    fn read_target(&self, store: &mut OpenStore, row: &mut [u8]) -> Result<PlayerFound, Stop> {
        match self {
            Self::List => Ok(PlayerFound::No),
            Self::Rename(from, to) if from != to && store.has_name(to)? => Err(name_is_taken(to)),
            Self::Rename(name, _) | Self::Delete(name) => store.find(name, row).map(PlayerFound::from),
        }
    }

    /// The player who is to change, if `store` has them. A new name that is taken is reported, and is an error.
    pub fn target<P: Record, W, N>(&self, store: &mut GameStore<P, W, N>) -> Result<Option<Player<P>>, Stop> {
        let mut player = Player::new_zeroed();
        let found = self.read_target(&mut store.open, player.as_mut_bytes())?;
        Ok((found == PlayerFound::Yes).then_some(player))
    }

    /// The change that does this to its [`target`](Self::target).
    pub fn change<'a, P: Record, W: Record, N: Record>(&self, target: &'a mut Player<P>) -> Change<'a, P, W, N> {
        match self {
            Self::Delete(_) => return Change::delete(target.id()),
            Self::Rename(_, name) => target.rename(name),
            Self::List => {}
        }
        Change::save(target)
    }

    /// Does what the kit does for a game that has no [`administer`](crate::prelude::Program::administer) of its own.
    pub fn obey<P, W, N>(&self, store: &mut GameStore<P, W, N>) -> Result<PlayerFound, Stop> {
        self.obey_in(&mut store.open)
    }

    #[inline(never)]
    pub(crate) fn obey_in(&self, store: &mut OpenStore) -> Result<PlayerFound, Stop> {
        let mut player = Player::<()>::new_zeroed();
        let found = self.read_target(store, player.as_mut_bytes())?;
        match self {
            Self::List => list(store, &mut player)?,
            _ if found == PlayerFound::No => return Ok(PlayerFound::No),
            Self::Rename(_, name) => store.rename(player.number(), name)?,
            Self::Delete(_) => store.delete(player.id())?,
        }
        Ok(PlayerFound::Yes)
    }

    /// [`target`](Self::target), for the store of the first release.
    #[doc(hidden)]
    #[inline(never)]
    pub fn find<T: Record>(&self, store: &mut Store<T>, player: &mut Player<T>) -> Result<bool, Stop> {
        match self {
            Self::List => Ok(false),
            Self::Rename(from, to) if from != to && store.find(to, player)? => Err(name_is_taken(to)),
            Self::Rename(name, _) | Self::Delete(name) => store.find(name, player),
        }
    }
}

fn list(store: &mut OpenStore, player: &mut Player<()>) -> Result<(), Stop> {
    say!(&mut Stdout, "   # Name                                     Last call         Score\n");
    for number in 1..store.last_number() + 1 {
        if store.load(number, player.as_mut_bytes())? && !store.is_computer(player.mark) {
            say!(&mut Stdout, "{4} {-40} ", number, &legible(player.name.bytes()));
            player.last_call().write(&mut Stdout);
            say!(&mut Stdout, " {,12}\n", player.score);
        }
        store.take_turns(&mut [])?;
    }
    Ok(())
}
