//! Every door, with each of its files spoilt in turn. Whatever a file holds, a call ends without a panic, and a fault has
//! a message.

use super::*;
use doorjamb::prelude::{MOST_PLAYERS, Random};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;
use xtask::board::store_file::StoreFile;
use xtask::board::wild;

/// A store's file whose header counts rows that are gone is filled up to them, so it may become as long as a full one.
/// A backup is as long as the files that it holds.
fn has_swollen(file: &[u8]) -> bool {
    let full_length = || StoreFile(file.into()).row_offset(usize::from(MOST_PLAYERS) + 1);
    let is_explained = || file.starts_with(b"DOORJAMB BACKUP") || wild::is_store(file) && file.len() <= full_length();
    file.len() > 20 << 20 && !is_explained()
}

impl Subject {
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
            assert!(!is_refused || !told().is_empty(), "{result:?} has no message");
            assert_eq!(drive.names().into_iter().find(|name| has_swollen(&drive.read(name).unwrap_or_default())), None);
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
                let drive = sound.fork();
                let random = &mut Random::new(seed);
                let case = format!("{name}, seed {seed}");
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

fn wild_records(subject: Subject, rounds: usize) {
    subject.fuzz(sim::rounds(rounds), |_, file| wild::is_store(file), wild::store);
}

fn mangled_files(subject: Subject, rounds: usize) {
    subject.fuzz(
        sim::rounds(rounds),
        |name, _| name != "DOOR.SYS" && !name.ends_with(".BAT"),
        |file, below| if below(2) == 0 { wild::spatter(file, below) } else { *file = sim::mangle(file, below) },
    );
}

macro_rules! doors {
    ($($door:ident: $subject:ident, $rounds:literal;)*) => {$(
        mod $door {
            #[test]
            fn wild_records_with_good_checks_break_no_call() {
                super::wild_records(super::$subject, $rounds);
            }

            #[test]
            fn no_mangled_file_breaks_a_call() {
                super::mangled_files(super::$subject, $rounds);
            }
        }
    )*};
}

doors! {
    cover11: COVER11, 150;
    guppies: GUPPIES, 150;
    breed: BREED, 100;
    rancho: RANCHO, 200;
}
