//! Every door, with each of its files spoilt in turn. Whatever a file holds, a call ends, and a fault has a message.

mod simulator;
mod sysop;

use super::{breed::Breed, cover11::Cover11, guppies::Guppies, rancho::Rancho};
use doorjamb::prelude::{Random, Stop};
use doorjamb_sim::{self as sim, Drive, call};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::prelude::rust_2024::*;
use std::sync::mpsc;
use std::time::Duration;
use xtask::board::{self, ADA, Caller, wild};

#[derive(Clone, Copy)]
struct Subject {
    call: fn() -> Result<(), Stop>,
    door: &'static board::Door,
    /// What three callers have typed before, from the title on.
    history: &'static str,
    /// Keys that read every file, and keys to go on with at random.
    tour: &'static str,
    keys: &'static str,
}

const SUBJECTS: [Subject; 4] = [
    Subject {
        call: call::<Cover11>,
        door: &board::cover11::DOOR,
        history: " p\r\r\r\r\r\r\r\r\r\rqt\r\r\r",
        tour: " s  i  pv \r\r\r\r\r\r\r\r\rqt\r\r\r\r\r\rv q",
        keys: "\r\r\r\r\r\rabcdefghijklptsv2468",
    },
    Subject {
        call: call::<Guppies>,
        door: &board::guppies::DOOR,
        history: " p\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r",
        tour: " s i p\r\rch",
        keys: "\r\r\rhhllcaps159\x08",
    },
    Subject {
        call: call::<Breed>,
        door: &board::breed::DOOR,
        history: " n1\ryh6h62r6r424f4p4c\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r\r qn9\ryh\r\r",
        tour: " s i c\rt g b y\rs\r\r",
        keys: "\r\r\r\rhfprmclodzijxebystg12346789",
    },
    Subject {
        call: call::<Rancho>,
        door: &board::rancho::DOOR,
        history: " y\r\r\r wwwwwwvcHi\rs4\rHello\r\ryleeeeeeaHo\r",
        tour: " nn y\r?\rg\rl\rr\rwwwwv1lwwvc\rhhi\r\rlwwvt\rd\rs\rlwvk\r\r\r",
        keys: "\r\r\r\rnseewwwudvvvmmccaurlygtopbfhik1234",
    },
];

impl Subject {
    fn run(&self, drive: &Drive, caller: Caller, switches: &str, keys: &[u8]) -> Result<(), Stop> {
        drive.write("DOOR.SYS", caller.door_sys());
        sim::boot(drive, &format!("{} {switches}", self.door.command.split_once(' ').unwrap().1));
        sim::type_blind(keys);
        sim::set_patience(200_000);
        (self.call)()
    }

    /// The door, with players, games in hand and a backup.
    fn lived_in(&self) -> Drive {
        let drive = Drive::with_assets(self.door.name);
        drive.write(self.door.config.0, format!("{}PASSWORD=w\r\n", self.door.config.1));
        if self.door.name == "rancho" {
            drive.write("MAZE.CTL", board::rancho::park());
            drive.write("RANCHO.CFG", "Employees 3\r\nStart 10\r\nVKRKEY\r\nPlays 9\r\nPASSWORD=w\r\n");
            drive.write("RANCHO.TOP", "Old Hand\r\n");
        }
        drive.write("BANNED.TXT", "; Trouble\r\nOld_Rogue ; for good\r\n");
        for name in [ADA.name, "Ben Tide", "Cy Marsh"] {
            let result = self.run(&drive, Caller { name, ..ADA }, "", self.history.as_bytes());
            assert!(matches!(result, Ok(()) | Err(Stop::Carrier)), "{}", sim::notes());
        }
        assert_eq!(self.run(&drive, ADA, "/BACKUP /SYSOP=w", b""), Ok(()), "{}", sim::notes());
        drive
    }

    /// A job for the sysop and two calls, a day or a month apart. Says how many of the three were refused.
    fn visit(&self, drive: &Drive, random: &mut Random) -> usize {
        let backup = drive.names().into_iter().find(|name| name.ends_with(".001")).unwrap_or_default();
        let jobs = ["/LIST", "/DELETE=Ben_Tide", "/RENAME=Cy_Marsh /TO=Di", "/CHECK", &format!("/RESTORE={backup}")];
        let job = format!("{} /SYSOP=w", jobs[random.below(5) as usize]);
        sim::set_date(1994, 3, 10);
        let refused = ["", &job, ""].into_iter().filter(|switches| {
            let mut pick = |_| self.keys.as_bytes()[random.below(self.keys.len() as u32) as usize];
            let keys = Vec::from_iter(self.tour.bytes().chain((0..120).map(&mut pick)));
            let result = self.run(drive, Caller { ansi: random.below(2) == 0, ..ADA }, switches, &keys);
            let is_refused = !matches!(result, Ok(()) | Err(Stop::Carrier | Stop::Banned));
            assert!(!is_refused || !(sim::notes() + &sim::printed()).is_empty(), "{result:?} has no message");
            let has_swollen = |name: &String| drive.read(name).is_some_and(|file| file.len() > 20 << 20);
            assert_eq!(drive.names().into_iter().find(has_swollen), None);
            sim::pass_time([0, 1, 25][random.below(3) as usize] * 86_400_000);
            is_refused
        });
        refused.count()
    }

    /// Runs `rounds` cases, each with a file that is `chosen` put through `spoil`.
    fn fuzz(self, rounds: usize, chosen: fn(&str, &[u8]) -> bool, spoil: fn(&mut Vec<u8>, wild::Below)) {
        let (tell, cases) = mpsc::channel();
        let fuzzer = std::thread::spawn(move || {
            let sound = self.lived_in();
            let names =
                Vec::from_iter(sound.names().into_iter().filter(|name| chosen(name, &sound.read(name).unwrap())));
            let mut failures = Vec::new();
            let mut refused = 0;
            for (seed, name) in (0..rounds as u64).zip(names.iter().cycle()) {
                let (drive, random, case) = (sound.fork(), &mut Random::new(seed), format!("{name}, seed {seed}"));
                let mut bytes = drive.read(name).unwrap();
                spoil(&mut bytes, &mut |limit| random.below(limit));
                drive.write(name, bytes);
                sim::set_seed(seed);
                tell.send(case.clone()).unwrap();
                match catch_unwind(AssertUnwindSafe(|| self.visit(&drive, random))) {
                    Ok(count) => refused += count,
                    Err(_) => failures.push(case),
                }
            }
            assert_eq!(failures, [""; 0]);
            assert!(!names.is_empty() && refused < rounds, "{refused} runs were refused");
        });
        let mut case = String::new();
        loop {
            match cases.recv_timeout(Duration::from_secs(300)) {
                Ok(next) => case = next,
                Err(mpsc::RecvTimeoutError::Timeout) => std::panic!("{} hangs with {case}", self.door.name),
                Err(mpsc::RecvTimeoutError::Disconnected) => return fuzzer.join().unwrap(),
            }
        }
    }
}

/// Each case is a door, a file, its limit in KB as docs/faults.md states it, and what has the file read.
#[test]
fn every_file_is_refused_unread_past_its_limit_and_not_before() {
    let lived_in = SUBJECTS.map(|subject| subject.lived_in());
    for (door, name, limit, switches, keys) in [
        (0, "COVER11.CFG", 64, "", ""),
        (0, "BIG\\DOOR.SYS", 64, "/DROP=BIG", ""),
        (0, "BANNED.TXT", 64, "", ""),
        (1, "SLGUPPY.CFG", 64, "", ""),
        (1, "GUPPY.USR", 512, "", ""),
        (2, "BREED.CFG", 64, "", ""),
        (2, "SCEN1.SCN", 16, "/CHECK", ""),
        (3, "RANCHO.CFG", 64, "", ""),
        (3, "MAZE.CTL", 512, "-M", ""),
        (3, "RNGAME.TXL", 512, "", ""),
        (3, "SEXTOYS.LST", 512, "", ""),
        (3, "RANCHO.TOP", 64, "", ""),
        (3, "BADWORDS.TXT", 64, "", " nnaHi\r"),
        (3, "CHERI.DAT", 64, "", " nnwwwwwwvhHi\r"),
        (3, "STARTDAY.DAT", 1024, "", " nnf"),
    ] {
        let told = |length: usize| {
            let drive = lived_in[door].fork();
            drive.write(name, b"\r\n".iter().copied().cycle().take(length).collect::<Vec<_>>());
            drive.take_counters();
            let _ = SUBJECTS[door].run(&drive, ADA, switches, keys.as_bytes());
            let is_refusal = |line: &str| line.contains(name) && line.contains(&format!("limit of {limit} KB"));
            ((sim::notes() + &sim::printed()).lines().any(is_refusal), drive.take_counters().read)
        };
        let (is_refused, read) = told(20 << 20);
        assert!(is_refused && read < 1 << 20, "{name}: {read} bytes were read. {}", sim::notes());
        assert_eq!([0, 1].map(|more| told(limit * 1024 + more).0), [false, true], "{name}");
    }
}

fn wild_records(subject: Subject, rounds: usize) {
    subject.fuzz(
        sim::rounds(rounds),
        |_, file| wild::is_store(file) || wild::is_ring(file),
        |file, below| if wild::is_store(file) { wild::store(file, below) } else { wild::notes(file, below) },
    );
}

fn mangled_files(subject: Subject, rounds: usize) {
    subject.fuzz(
        sim::rounds(rounds),
        |name, _| name != "DOOR.SYS" && !name.ends_with(".BAT"),
        |file, below| if below(2) == 0 { wild::spatter(file, below) } else { *file = sim::mangle(file, below) },
    );
}

macro_rules! doors {
    ($($door:ident: $place:literal, $rounds:literal;)*) => {$(
        mod $door {
            #[test]
            fn wild_records_with_good_checks_break_no_call() {
                super::wild_records(super::SUBJECTS[$place], $rounds);
            }

            #[test]
            fn no_mangled_file_breaks_a_call() {
                super::mangled_files(super::SUBJECTS[$place], $rounds);
            }
        }
    )*};
}

doors! {
    cover11: 0, 150;
    guppies: 1, 150;
    breed: 2, 100;
    rancho: 3, 200;
}
