//! The roll of those who have won the game.

use super::SavedGame;
use super::open_game::OpenGame;
use super::records::{CHAMPION_FILE, PlayerRecord};
use crate::games::rancho::league::passport::public_handle;
use crate::games::rancho::rules::character::Handle;
use doorjamb::prelude::files::{self, Encoding, File, Open, TextFile};
use doorjamb::prelude::{Change, Day, Line, Lock, Row, Scan, Stop, keep_best, record};
use heapless::VecView;

record! {
    #[record(b"RANCHAMP", 1)]
    pub struct Champion {
        /// Which game they won. It is 0 for the one that RANCHO.TOP named before there was a roll, of whom only the
        /// handle is known.
        pub season: u16,
        pub handle: Handle,
        pub day: Day,
        pub level: u16,
        pub rounds: u16,
        /// What other boards may call them.
        pub public_handle: Handle,
    }
}

impl Row for Champion {
    const FILE: &'static [u8] = b"RANCHO.WON";

    fn key(&self) -> u32 {
        self.season.into()
    }
}

/// The name in RANCHO.TOP.
#[inline(never)]
pub fn champion() -> Handle {
    let mut buffer = [0; 64];
    let mut line = Line::new();
    let file = File::find(CHAMPION_FILE, Open::Read)
        .ok()
        .flatten()
        .and_then(|disk| TextFile::new(disk, &mut buffer, Stop::Disk).ok());
    let name = file.and_then(|mut file| {
        // We write it, so FILECHARSET has no say.
        file.declare(Encoding::Cp437);
        file.next_line(&mut line).ok().flatten()
    });
    Handle::new(name.filter(|name| !name.is_empty()).unwrap_or(b"Nobody"), 0xEE)
}

impl OpenGame<'_> {
    /// The champion in RANCHO.TOP, if there is one and the roll is empty.
    #[inline(never)]
    fn champion_before_the_roll(&mut self) -> Result<Option<Champion>, Stop> {
        let is_empty = self.store.next_row::<Champion>(&mut Scan::default())?.is_none();
        Ok((is_empty && files::exists(CHAMPION_FILE)?).then(|| Champion { handle: champion(), ..Champion::zeros() }))
    }

    /// Enters the winner of this game. It comes before the game is ended, so if that is cut short, whoever does end it
    /// takes the entry over.
    #[inline(never)]
    pub fn enrol(&mut self, player: &PlayerRecord) -> Result<(), Stop> {
        let winner = &player.data;
        if let Some(earlier) = &self.champion_before_the_roll()? {
            self.store.commit([Change::put(earlier)])?;
        }
        let entry = &Champion {
            season: self.world.season,
            handle: winner.person.handle,
            day: self.world.calendar.date,
            level: winner.level,
            rounds: winner.person.total_rounds,
            public_handle: public_handle(player),
        };
        self.store.commit([Change::put(entry)])
    }
}

impl SavedGame<'_> {
    /// Fills `roll` with the latest champions, the last first.
    #[inline(never)]
    pub fn read_champions(&mut self, roll: &mut VecView<Champion>) -> Result<(), Stop> {
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        if let Some(earlier) = files.champion_before_the_roll()? {
            let _ = roll.push(earlier);
        }
        let scan = &mut Scan::default();
        while let Some(entry) = files.store.next_row::<Champion>(scan)? {
            if entry.season != files.world.season {
                keep_best(roll, entry, |other| other.season > entry.season);
            }
        }
        Ok(())
    }
}
