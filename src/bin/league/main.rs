//! LEAGUE: takes the four doors' standings and events to the other boards of a league.
#![no_std]

#[path = "../../games"]
#[allow(dead_code, reason = "a tool uses little of its games")]
mod games {
    pub mod breed;
    pub mod cover11;
    pub mod guppies;
    pub mod rancho;
}

use doorjamb::prelude::league::{self, EachPart, LeagueGames};

struct OurGames;

impl LeagueGames for OurGames {
    fn each_part(each: &mut impl EachPart) {
        games::breed::league::each_part(each);
        games::cover11::league::each_part(each);
        games::guppies::league::each_part(each);
        games::rancho::league::each_part(each);
    }
}

fn main() {
    doorjamb::prelude::exit_with(league::run::<OurGames>())
}
