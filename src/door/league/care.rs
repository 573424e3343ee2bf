//! Listing, renaming and deleting a league's members.

use super::{Entrant, Pastime, Roll, calendar};
use crate::door::care::{Errand, legible};
use crate::door::launch::Stdout;
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::say;
use zerocopy::FromZeros;

/// Does `errand`, and says whether it found its player. Last month's winner follows.
#[inline(never)]
pub fn care<T: Pastime>(roll: &mut Roll<T>, errand: &Errand) -> Result<bool, Stop> {
    let player = &mut Entrant::<T>::new_zeroed();
    let (old, new) = match errand {
        Errand::List => return list(roll, player).map(|()| true),
        Errand::Rename(old, new) => (old, new),
        Errand::Delete(old) => (old, &Name::NOBODY),
    };
    let (found, won) = (errand.find(roll, player)?, calendar(roll).winner == *old);
    if won {
        calendar(roll).winner = *new;
        calendar(roll).winning_score *= i64::from(!new.is_empty());
        roll.publish()?;
    }
    if found {
        if new.is_empty() {
            (player.season, player.score) = (0, 0);
            player.data = FromZeros::new_zeroed();
        }
        player.name = *new;
        roll.save(player)?;
    }
    Ok(found || won)
}

#[inline(never)]
fn list<T: Pastime>(roll: &mut Roll<T>, player: &mut Entrant<T>) -> Result<(), Stop> {
    say!(&mut Stdout, "   # Name                                     Last game  Games   This month\n");
    for number in 1..roll.players() + 1 {
        roll.load(number, player)?;
        player.enter(calendar(roll).season);
        if !player.name.is_empty() {
            let score = player.score;
            let name = legible(player.name.bytes());
            say!(&mut Stdout, "{4} {-40} ", number, &name[..]);
            player.data.last_day.max(player.data.joined).write(&mut Stdout);
            say!(&mut Stdout, " {5} {,12}\n", player.data.games, &score);
        }
    }
    Ok(())
}
