//! Listing, renaming and deleting the players of a monthly table.

use super::{Member, MonthlyGame, MonthlyStore, MonthlyWorld};
use crate::door::disk::escapes::legible;
use crate::door::name::Name;
use crate::door::report::output::Stdout;
use crate::door::stop::Stop;
use crate::door::store::PlayerCommand;
use crate::door::store::PlayerFound;
use crate::door::store::{Change, Record};
use crate::say;

/// Obeys `command`. If its player is last month's winner, that follows.
pub fn administer<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    command: &PlayerCommand,
) -> Result<PlayerFound, Stop> {
    administer_with(store, command, [])
}

/// The same, with up to 30 more `changes` in the transaction that renames or deletes, for a game that keeps names
/// elsewhere too. A name that only they have counts as found.
#[inline(never)]
pub fn administer_with<'c, T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    command: &PlayerCommand,
    changes: impl IntoIterator<Item = Change<'c, Member<T>, MonthlyWorld<T::Shared>, N>>,
) -> Result<PlayerFound, Stop> {
    let (old_name, new_name) = match command {
        PlayerCommand::List => return list(store).map(|()| PlayerFound::Yes),
        PlayerCommand::Rename(old_name, new_name) => (old_name, new_name),
        PlayerCommand::Delete(old_name) => (old_name, &Name::NOBODY),
    };
    let mut player = command.target(store)?;
    let mut world = store.world();
    let is_winner = world.calendar.winner == *old_name;
    let mut changes = changes.into_iter().peekable();
    if player.is_none() && !is_winner && changes.peek().is_none() {
        return Ok(PlayerFound::No);
    }
    if is_winner {
        world.calendar.winner = *new_name;
        if new_name.is_empty() {
            world.calendar.winning_score = 0;
        }
    }
    let change = player.as_mut().map(|player| command.change(player));
    // The game's changes borrow for longer than ours do, and the closure lets them join ours.
    #[allow(clippy::map_identity)]
    let changes = changes.map(|change| change);
    store.commit(change.into_iter().chain([Change::world(&world)]).chain(changes))?;
    Ok(PlayerFound::Yes)
}

#[inline(never)]
fn list<T: MonthlyGame, N: Record>(store: &mut MonthlyStore<T, N>) -> Result<(), Stop> {
    let season = store.world().calendar.season;
    say!(&mut Stdout, "   # Name                                     Last game  Games   This month\n");
    for number in 1..store.last_number() + 1 {
        store.take_turns()?;
        let Some(player) = &store.player_numbered(number)? else { continue };
        let member = player.data;
        let is_this_months = player.season == season;
        let games = if is_this_months { member.games } else { 0 };
        let score = if is_this_months { player.score } else { 0 };
        let last_game = if member.joined.0 == 0 { player.last_call() } else { member.last_day.max(member.joined) };
        say!(&mut Stdout, "{4} {-40} ", number, &legible(player.name.bytes()));
        last_game.write(&mut Stdout);
        say!(&mut Stdout, " {5} {,12}\n", games, score);
    }
    Ok(())
}
