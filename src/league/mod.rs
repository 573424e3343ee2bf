//! LEAGUE, the program that takes the doors' standings and events to the other boards of a league.

use crate::door::league::EachPart;
use crate::door::stop::Stop;

/// The games that a LEAGUE program serves.
pub trait LeagueGames {
    /// Calls `each` for every part that they have in a league, in the order of the bulletin.
    fn each_part(each: &mut impl EachPart);
}

/// Runs LEAGUE from its command line to its end, and gives what would be its errorlevel.
pub fn run<G: LeagueGames>() -> Result<(), Stop> {
    crate::report!("LEAGUE has no commands yet");
    Err(Stop::Setup)
}
