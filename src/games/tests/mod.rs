//! Tests of what all four doors do alike.

mod card_leagues;
mod fuzz;
mod identity;
mod league_day;
mod release_1;
mod simulator;
mod sysop;

use super::{breed::Breed, cover11::Cover11, guppies::Guppies, rancho::Rancho};
use doorjamb::prelude::Stop;
use doorjamb_sim::{self as sim, Drive, call, cp437};
use std::prelude::rust_2024::*;
use xtask::board::{self, ADA, Caller};

/// A door under test.
#[derive(Clone, Copy)]
struct Subject {
    call: fn() -> Result<(), Stop>,
    door: &'static board::Door,
    /// The file that has its players.
    store: &'static str,
    /// One that it writes after each call.
    bulletin: &'static str,
    /// What three callers have typed before, from the title on.
    history: &'static str,
    /// Keys that read every file.
    tour: &'static str,
    /// Keys to go on with at random.
    keys: &'static str,
}

const SUBJECTS: [Subject; 4] = [COVER11, GUPPIES, BREED, RANCHO];

const COVER11: Subject = Subject {
    call: call::<Cover11>,
    door: &board::cover11::DOOR,
    store: "COVER11.DAT",
    bulletin: "COVER11.TXT",
    history: " p\r\r\r\r\r\r\r\r\r\rqt\r\r\r",
    tour: " s  i  pv \r\r\r\r\r\r\r\r\rqt\r\r\r\r\r\rv q",
    keys: "\r\r\r\r\r\rabcdefghijklptsv2468",
};

const GUPPIES: Subject = Subject {
    call: call::<Guppies>,
    door: &board::guppies::DOOR,
    store: "SLGUPPY.DAT",
    bulletin: "GUPPYBUL.ANS",
    history: " p\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r",
    tour: " s i p\r\rch",
    keys: "\r\r\rhhllcaps159\x08",
};

const BREED: Subject = Subject {
    call: call::<Breed>,
    door: &board::breed::DOOR,
    store: "BREED.DAT",
    bulletin: "BREED.TXT",
    history: " n1\ryh6h62r6r424f4p4c\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r qn9\ryh\r\r",
    tour: " s i c\rt g b y\rs\r\r",
    keys: "\r\r\r\rhfprmclodzijxebystg12346789",
};

const RANCHO: Subject = Subject {
    call: call::<Rancho>,
    door: &board::rancho::DOOR,
    store: "RANCHO.USR",
    bulletin: "RANCHO.TXT",
    history: " y\r\r\r wwwwwwvcHi\rs4\rHello\r\ryleeeeeeaHo\r",
    tour: " nn y\r?\rg\rl\rr\rwwwwv1lwwvc\rhhi\r\rlwwvt\rd\rs\rlwvk\r\r\r",
    keys: "\r\r\r\rnseewwwudvvvmmccaurlygtopbfhik1234",
};

impl Subject {
    fn run(&self, drive: &Drive, caller: Caller, switches: &str, keys: &[u8]) -> Result<(), Stop> {
        drive.write("DOOR.SYS", caller.door_sys());
        sim::boot(drive, &format!("{} {switches}", self.door.command.split_once(' ').unwrap().1));
        sim::type_blind(keys);
        sim::set_patience(200_000);
        (self.call)()
    }

    /// The door, before its first call.
    fn installed(&self) -> Drive {
        let drive = Drive::with_assets(self.door.name);
        drive.write(self.door.config.0, format!("{}PASSWORD=w\r\n", self.door.config.1));
        if self.door.name == "rancho" {
            drive.write("MAZE.CTL", board::rancho::park());
            // No employee may pounce on a caller, or keys that are typed blind would go astray.
            let staff = "Employees 3\r\nRobot Gender Male\r\nRobot Preference Gay\r\n";
            let kit = "PASSWORD=w\r\nASCII=RANCHO.TXT\r\n";
            drive.write("RANCHO.CFG", format!("{staff}Start 10\r\nVKRKEY\r\nPlays 9\r\n{kit}"));
            drive.write("RANCHO.TOP", "Old Hand\r\n");
        }
        drive
    }

    /// The door, with players, games in hand and a backup.
    fn lived_in(&self) -> Drive {
        self.live_in(self.installed())
    }

    /// Gives the door on `drive` players, games in hand and a backup.
    fn live_in(&self, drive: Drive) -> Drive {
        drive.write("BANNED.TXT", "; Trouble\r\nOld_Rogue ; for good\r\n");
        for name in [ADA.name, "Ben Tide", "Cy Marsh"] {
            let result = self.run(&drive, Caller { name, ..ADA }, "", self.history.as_bytes());
            assert!(matches!(result, Ok(()) | Err(Stop::Carrier)), "{}", sim::notes());
        }
        assert_eq!(self.run(&drive, ADA, "/BACKUP /SYSOP=w", b""), Ok(()), "{}", sim::notes());
        drive
    }

    /// Runs a job for the sysop, which must succeed, and gives all that it said.
    #[track_caller]
    fn job(&self, drive: &Drive, switches: &str) -> String {
        assert_eq!(self.run(drive, ADA, &format!("{switches} /SYSOP=w"), b""), Ok(()), "{switches}: {}", told());
        told()
    }
}

/// All that the last run has told the sysop.
fn told() -> String {
    sim::notes() + &sim::printed()
}

/// A file of CP437.
#[track_caller]
fn read_text(drive: &Drive, file: &str) -> String {
    cp437::decode(&drive.read(file).expect(file))
}
