//! What Cover 11 shares with the other boards of a league.

use super::record::{Cover11Record, SCORES, TOURNAMENT_SCORES, TournamentRecord};
use super::rules::Hand;
use super::{TITLE, TOURNAMENT_TITLE};
use doorjamb::prelude::Text;
use doorjamb::prelude::league::{DoorFiles, EachPart, MonthlyStandings, MonthlyTable};
use doorjamb::prelude::league::{TournamentStandings, TournamentTable};
use doorjamb::prelude::monthly::MonthlyFile;

const DOOR: DoorFiles = DoorFiles { program: b"COVER11.EXE", store: b"COVER11.DAT", title: TITLE };

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<MonthlyStandings<Classic>>();
    each.standings::<TournamentStandings<Tournament>>();
}

/// The classic game's monthly table.
pub struct Classic;

impl MonthlyTable for Classic {
    const NUMBER: u8 = 1;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"COVER11.LG1";
    const TITLE: Text = TITLE;

    type Game = Cover11Record;
    type Note = ();

    fn store() -> &'static MonthlyFile<Cover11Record> {
        &SCORES
    }
}

/// The tournament's monthly table.
pub struct Tournament;

impl TournamentTable for Tournament {
    const NUMBER: u8 = 3;
    const FILE: &'static [u8] = b"COVER11.LG3";
    const WAITING_FILE: &'static [u8] = b"COVER11.LGW";
    const TITLE: Text = TOURNAMENT_TITLE;

    type Classic = Classic;
    type Game = TournamentRecord;
    type Rules = Hand;

    fn store() -> &'static MonthlyFile<TournamentRecord> {
        &TOURNAMENT_SCORES
    }
}
