//! What SL-Guppies shares with the other boards of a league.

use super::TITLE;
use super::record::{GuppiesRecord, SCORES};
use doorjamb::prelude::Text;
use doorjamb::prelude::league::{DoorFiles, EachPart, MonthlyStandings, MonthlyTable};
use doorjamb::prelude::monthly::MonthlyFile;

const DOOR: DoorFiles = DoorFiles { program: b"SLGUPPY.EXE", store: b"SLGUPPY.DAT", title: TITLE };

/// Offers LEAGUE this game's parts.
pub fn each_part(each: &mut impl EachPart) {
    each.standings::<MonthlyStandings<Classic>>();
}

/// The classic game's monthly table.
struct Classic;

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
