//! Sixty days of a large league, in which a fifth of the packets are lost and all that can go wrong does.

mod balance {
    /// `cargo dos simulate` plays it with 250 boards and 10,000 players.
    #[test]
    fn all_boards_agree_and_nothing_is_made_or_lost() {
        let is_full = std::env::var_os("DOORJAMB_FAULTS").is_some();
        let seed = std::env::var("DOORJAMB_SEED").map_or(15, |seed| seed.parse().unwrap());
        if is_full { super::play(250, 40, seed) } else { super::play(24, 20, seed) }
    }
}

use super::*;
use doorjamb::prelude::Random;
use doorjamb::prelude::league::{To, run};
use fleets::{Fleet, Letter, Novelty, OlderGames, Raid};
use std::collections::BTreeMap;

const DAYS: u32 = 60;
/// After those, mail flows for this many days with no new fault.
const CALM_DAYS: u32 = 5;
/// The hub's whole disk is put back on the second of these days, as it was on the first.
const HUB_RESTORE: (u32, u32) = (27, 30);
/// The hub has caught up by then. A board that leaves within days of the hub's restore may keep a fleet whose arrival the
/// hub has forgotten, and that fleet then goes home too.
const LEAVING_DAY: u32 = 42;
const HANDOVER_DAY: u32 = 54;
const HEIR: usize = 2;

/// What befalls a board, besides the mail's faults and power cuts.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Lot {
    Ordinary,
    SilentForAMonth,
    /// Its clock says 1980 for ten days.
    WrongClock,
    /// Its whole disk, or its door alone, goes back by four days.
    DiskRestored,
    DoorRestored,
    /// It runs an older release until the last week.
    OlderRelease,
    Leaves,
    /// It falls silent, and the hub removes it.
    Removed,
    /// It falls silent, and nobody does anything.
    Vanishes,
}

const LOTS: [Lot; 8] = [
    Lot::SilentForAMonth,
    Lot::WrongClock,
    Lot::DiskRestored,
    Lot::DoorRestored,
    Lot::OlderRelease,
    Lot::Leaves,
    Lot::Removed,
    Lot::Vanishes,
];

impl Lot {
    /// Eight boards in every twenty have one of the faults.
    fn of(board: usize) -> Self {
        LOTS.get((board % 20).wrapping_sub(3)).copied().unwrap_or(Self::Ordinary)
    }

    fn goes(self) -> bool {
        matches!(self, Self::Leaves | Self::Removed | Self::Vanishes)
    }

    /// The day of its last packet, which is not lost.
    fn last_day(self) -> u32 {
        match self {
            Self::Removed => 14,
            Self::Vanishes => 5,
            _ => u32::MAX,
        }
    }

    fn is_running(self, day: u32) -> bool {
        day <= self.last_day() && !(self == Self::SilentForAMonth && (12..43).contains(&day))
    }
}

/// The day on which a board is restored. A member and the hub are not restored across the same days, since an event that
/// both have forgotten is beyond anyone.
fn restore_day(board: usize) -> u32 {
    [12, 18, 45][board / 20 % 3] + (board % 3) as u32
}

struct Season {
    league: TestLeague,
    captains: u16,
    random: Random,
    day: u32,
    backups: BTreeMap<usize, Drive>,
    /// Packets that are late, each with the day on which it arrives.
    late: Vec<(u32, sim::Mail)>,
    /// Packets of which only the start has come, each with its path.
    arriving: Vec<(String, sim::Mail)>,
    counts: BTreeMap<&'static str, usize>,
    /// The bytes to and from each board today, and the most on any day.
    bytes: Vec<usize>,
    most_bytes: usize,
}

impl Season {
    fn boards(&self) -> std::ops::RangeInclusive<usize> {
        1..=self.league.drives.len()
    }

    fn is_calm(&self) -> bool {
        self.day > DAYS
    }

    fn chance(&mut self, per_cent: u32) -> bool {
        self.random.below(100) < per_cent
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn set_clock(&self, board: usize) {
        let is_wrong = Lot::of(board) == Lot::WrongClock && (6..16).contains(&self.day);
        sim::set_date(if is_wrong { 1980 } else { 1994 }, 3, 10);
        for _ in 0..self.day {
            sleep();
            // The clock that counts milliseconds since the start would otherwise overflow.
            sim::boot(self.league.drive(board), "");
        }
    }

    /// Some of a board's captains call.
    fn take_calls(&mut self, board: usize) {
        let drive = self.league.drive(board).clone();
        let harbour = Harbour(&drive);
        for _ in 0..self.captains / 5 {
            let from = 1 + self.random.below(self.captains.into()) as u16;
            harbour.score(from, self.random.below(100_000).into());
            // What a board that goes has on its way is given back to it, wherever it has got to.
            if !Lot::of(board).goes() && self.chance(50) {
                self.send_something(harbour, board, from);
            }
        }
    }

    fn send_something(&mut self, harbour: Harbour, board: usize, from: u16) {
        let others = self.league.drives.len() as u32;
        // The hub's own board gets three boards' share, since its restore is the hardest to heal.
        let target = (self.random.below(others + 2) as usize).saturating_sub(1).max(1);
        let to = fleets::to(target);
        let answers = !Lot::of(target).goes();
        let captain = if answers && self.chance(5) { 999 } else { 1 + self.random.below(self.captains.into()) as u16 };
        let seal = 1 + self.random.below(i32::MAX as u32) as i32;
        let fleet = Fleet { from, to: captain, ships: 1 + self.random.below(50) as u16, seal };
        // A restored board does not remember its letters, so only the others' can be counted.
        let is_ever_restored = board == 1 || matches!(Lot::of(board), Lot::DiskRestored | Lot::DoorRestored);
        let letter = Letter {
            from,
            to: captain,
            seal: if is_ever_restored { 0 } else { seal },
            writer: fleets::name(&format!("Captain {from}")),
            words: fleets::words("Fair winds, and keep off my fishing banks"),
        };
        let (what, has_gone) = match self.random.below(10) {
            0 => ("shouts", harbour.shout(To::Neighbours, "Ahoy there")),
            1 if answers && captain != 999 => ("raids", harbour.launch(to, fleet, &Raid { fleet })),
            2 if answers => ("fleets of an unknown kind", harbour.launch(to, fleet, &Novelty { fleet })),
            3..6 => ("letters", harbour.write(to, &letter)),
            _ => ("fleets", harbour.launch(to, fleet, &fleet)),
        };
        self.count(if has_gone { what } else { "events refused by a full outbox" });
    }

    fn try_run(&self, board: usize) -> Result<(), Stop> {
        sim::boot(self.league.drive(board), "");
        let is_older = Lot::of(board) == Lot::OlderRelease && self.day < DAYS - 7;
        if is_older { run::<OlderGames>() } else { run::<TestGames>() }
    }

    fn run_league(&mut self, board: usize) {
        let drive = self.league.drive(board).clone();
        let is_hub = board == self.league.hub;
        if !self.is_calm() && self.chance(if is_hub { 15 } else { 3 }) {
            let changes = self.random.below(if is_hub { 40 * self.league.drives.len() as u32 } else { 150 });
            drive.fail_after(changes as usize, sim::Fault::PowerCut, self.day.into());
            let _ = self.try_run(board);
            if drive.repair() {
                self.count(if is_hub { "power cuts on the hub" } else { "power cuts on members" });
            }
        }
        assert_eq!(self.try_run(board), Ok(()), "board {board}, day {}: {}", self.day, sim::notes());
        let is_last = self.day == Lot::of(board).last_day();
        for mail in self.league.take_mail(board) {
            self.bytes[if is_hub { mail.to } else { board }] += mail.bytes.len();
            self.count("packets");
            if self.is_calm() || is_last { _ = self.league.deliver(&mail) } else { self.carry(mail) }
        }
    }

    /// What the mail does to a packet.
    fn carry(&mut self, mail: sim::Mail) {
        if !Lot::of(mail.to).is_running(self.day) {
            return self.count("packets to silent boards");
        }
        let cut = sim::Mail {
            bytes: mail.bytes[..self.random.below(mail.bytes.len() as u32) as usize].into(),
            ..mail.clone()
        };
        let arrival = self.day + 1 + self.random.below(5);
        let (what, delivered) = match self.random.below(100) {
            0..20 => ("packets lost", None),
            20..25 => {
                self.league.deliver(&mail);
                ("packets doubled", Some(mail))
            }
            25..30 => {
                self.late.push((arrival, mail));
                ("packets late and out of order", None)
            }
            30..33 => ("packets cut short", Some(cut)),
            33..36 => {
                self.arriving.push((self.league.deliver(&cut), mail));
                ("packets half received", None)
            }
            36..38 => {
                let mut forged = mail;
                *forged.bytes.last_mut().unwrap() ^= 1;
                ("packets forged", Some(forged))
            }
            38..40 => {
                self.late.push((arrival, mail.clone()));
                ("packets replayed", Some(mail))
            }
            _ => ("packets unharmed", Some(mail)),
        };
        self.count(what);
        delivered.iter().for_each(|mail| _ = self.league.deliver(mail));
    }

    fn back_up_or_restore(&mut self, board: usize, days: (u32, u32)) {
        if self.day == days.0 {
            self.backups.insert(board, self.league.drive(board).fork());
        } else if self.day == days.1 {
            let backup = self.backups.remove(&board).unwrap();
            match Lot::of(board) {
                Lot::DoorRestored => harbour(&self.league, board).restore(&backup),
                _ => self.league.drives[board - 1] = backup,
            }
            self.count("restores");
        }
    }

    /// What the sysops do before the day's calls.
    fn tend(&mut self) {
        self.back_up_or_restore(1, HUB_RESTORE);
        for board in self.boards() {
            self.set_clock(1);
            match Lot::of(board) {
                Lot::DiskRestored | Lot::DoorRestored => {
                    self.back_up_or_restore(board, (restore_day(board) - 4, restore_day(board)));
                }
                Lot::Leaves if self.day == LEAVING_DAY => self.league.run(board, "/LEAVE"),
                Lot::Removed if self.day == 20 => self.league.run(1, &format!("/REMOVE={board}")),
                _ => {}
            }
        }
        if self.day == HANDOVER_DAY {
            self.league.run(1, &format!("/HANDOVER={HEIR}"));
            self.league.join(HEIR, &format!("HUB{HEIR:03}.INV"));
            self.league.hub = HEIR;
        }
    }

    fn pass_day(&mut self) {
        self.day += 1;
        self.tend();
        let finishing = std::mem::take(&mut self.arriving);
        let today = self.day;
        for (_, mail) in Vec::from_iter(self.late.extract_if(.., |(day, _)| *day <= today)) {
            self.league.deliver(&mail);
        }
        let hub = self.league.hub;
        let members = Vec::from_iter(self.boards().filter(|&board| board != hub && Lot::of(board).is_running(today)));
        for &board in members.iter().chain([&hub]) {
            self.set_clock(board);
            if !self.is_calm() {
                self.take_calls(board);
            }
            self.run_league(board);
        }
        for (path, mail) in finishing {
            self.league.drive(mail.to).write(&path, mail.bytes);
        }
        for &board in members.iter().filter(|&&board| today < Lot::of(board).last_day()) {
            self.set_clock(board);
            self.run_league(board);
        }
        self.most_bytes = self.most_bytes.max(self.bytes.iter().copied().max().unwrap());
        *self.counts.entry("bytes").or_default() += self.bytes.iter().sum::<usize>();
        self.bytes.fill(0);
    }

    fn check_ships(&self) {
        let captains = Vec::from_iter(self.boards().flat_map(|board| harbour(&self.league, board).captains()));
        let sum = |part: fn(&fleets::Captain) -> i64| captains.iter().map(part).sum::<i64>();
        let waiting = Vec::from_iter(self.boards().filter(|&board| harbour(&self.league, board).waiting() != 0));
        assert_eq!(waiting, [0; 0], "boards with events whose fate is not known");
        assert_eq!(sum(|captain| captain.ships), fleets::FIRST_SHIPS * captains.len() as i64);
        assert_eq!([sum(|captain| captain.fleet_seals), sum(|captain| captain.letter_seals)], [0, 0]);
        assert!(sum(|captain| captain.letters.into()) > 0 && sum(|captain| captain.returns.into()) > 0);
    }

    /// Each bulletin must have the table that the boards' own stores give.
    fn check_tables(&self) {
        let members = Vec::from_iter(self.boards().filter(|&board| !Lot::of(board).goes()));
        let mut scores = Vec::from_iter(members.iter().flat_map(|&board| harbour(&self.league, board).scores()));
        scores.sort_by(|a, b| b.cmp(a));
        let first = tables::rows(self.league.drive(1));
        let score = |row: &String| row.rsplit(' ').next().unwrap().replace(',', "").parse::<i64>().unwrap();
        assert_eq!(Vec::from_iter(first[7..17].iter().map(score)), scores[..10]);
        for &board in &members {
            let rows = tables::rows(self.league.drive(board));
            assert_eq!(rows[2..23], first[2..23], "board {board}");
            let totals = format!("Players this month: {}. Boards: {}.", scores.len(), members.len());
            assert!(rows.iter().any(|row| row.replace(',', "") == totals), "board {board} lacks {totals}: {rows:#?}");
            assert_has(&rows[1], &format!("Boards: {}.", members.len()));
            assert_eq!(harbour(&self.league, board).ports().len(), 8, "board {board}");
        }
    }
}

fn play(boards: usize, captains: u16, seed: u64) {
    let first = fleets::board(captains);
    let mut season = Season {
        league: TestLeague::found((0..boards).map(|_| first.fork()).collect()),
        captains,
        random: Random::new(seed),
        day: 0,
        backups: BTreeMap::new(),
        late: Vec::new(),
        arriving: Vec::new(),
        counts: BTreeMap::new(),
        bytes: vec![0; boards + 1],
        most_bytes: 0,
    };
    season.league.exchange();
    (0..DAYS + CALM_DAYS).for_each(|_| season.pass_day());
    println!("\nA league of {boards} boards and {} players, for {DAYS} days", boards * usize::from(captains));
    season.counts.iter().for_each(|(what, count)| println!("{count:>10} {what}"));
    println!("{:>10} bytes on one link in its worst day", season.most_bytes);
    season.check_ships();
    season.check_tables();
    for what in ["power cuts on the hub", "power cuts on members", "restores", "raids", "packets half received"] {
        assert!(season.counts.contains_key(what), "there were no {what}");
    }
}
