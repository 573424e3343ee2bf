//! What Cover 11 shares with the other boards of a league.

use super::TITLE;
use super::record::{Cover11Record, SCORES};
use doorjamb::prelude::Text;
use doorjamb::prelude::league::{DoorFiles, EachPart, MonthlyStandings, MonthlyTable};
use doorjamb::prelude::monthly::MonthlyFile;

const DOOR: DoorFiles = DoorFiles { program: b"COVER11.EXE", store: b"COVER11.DAT", title: TITLE };

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<MonthlyStandings<Classic>>();
}

/// The classic game's monthly table.
struct Classic;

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
