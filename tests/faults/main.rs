//! Campaigns of faults on every door's EXE. `cargo dos test` runs a slice of each, and `cargo dos faults` the whole.

mod carrier;
#[path = "../common/mod.rs"]
mod common;
mod course;
mod disk;
mod endurance;
mod episode;
mod exchange;
mod files;
mod frontier;
mod games;
mod line;
mod loads;
mod nodes;
mod records;
mod scenes;
mod trip;
mod upgrade;

/// How often to do a thing: a few times in the suite, or the `full` count.
fn count(slice: usize, full: usize) -> usize {
    if is_full() { full } else { slice }
}

fn is_full() -> bool {
    std::env::var_os("DOORJAMB_FAULTS").is_some()
}

macro_rules! campaigns {
    ($($door:ident: $game:ident),*) => {$(
        mod $door {
            campaigns!(@tests $game;
                carrier::carrier_drops, disk::kills, disk::full_and_read_only_disks, line::noise_and_pastes,
                line::callers_who_stop_reading, nodes::four_nodes, endurance::calls_in_a_row, records::wild_records,
                upgrade::upgrades, loads::overlay_loads
            );
        }
    )*};
    (@tests $game:ident; $($module:ident::$campaign:ident),*) => {$(
        #[test]
        fn $campaign() {
            crate::$module::$campaign(&crate::games::$game);
        }
    )*};
}

campaigns!(cover11: COVER11, slguppy: GUPPIES, rancho: RANCHO, breed: BREED);
