//! What SL-Guppies shares with the other boards of a league.

use super::TITLE;
use super::record::{GuppiesRecord, SCORES};
use super::tournament::{self, record::TournamentRecord, rules::Game};
use doorjamb::prelude::Text;
use doorjamb::prelude::league::{DoorFiles, EachPart, MonthlyStandings, MonthlyTable};
use doorjamb::prelude::league::{TournamentStandings, TournamentTable};
use doorjamb::prelude::monthly::MonthlyFile;

const DOOR: DoorFiles = DoorFiles { program: b"SLGUPPY.EXE", store: b"SLGUPPY.DAT", title: TITLE };

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<MonthlyStandings<Classic>>();
    each.standings::<TournamentStandings<Tournament>>();
}

/// The classic game's monthly table.
pub struct Classic;

impl MonthlyTable for Classic {
    const NUMBER: u8 = 2;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"SLGUPPY.LG1";
    const TITLE: Text = TITLE;

    type Game = GuppiesRecord;
    type Note = ();

    fn store() -> &'static MonthlyFile<GuppiesRecord> {
        &SCORES
    }
}

/// The tournament's monthly table.
pub struct Tournament;

impl TournamentTable for Tournament {
    const NUMBER: u8 = 4;
    const FILE: &'static [u8] = b"SLGUPPY.LG4";
    const WAITING_FILE: &'static [u8] = b"SLGUPPY.LGW";
    const TITLE: Text = tournament::TITLE;

    type Classic = Classic;
    type Game = TournamentRecord;
    type Rules = Game;

    fn store() -> &'static MonthlyFile<TournamentRecord> {
        &tournament::SCORES
    }
}
