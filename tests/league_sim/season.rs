//! Sixty days of a large league, in which a fifth of the packets are lost and all that can go wrong does.

mod balance {
    fn is_full() -> bool {
        std::env::var_os("DOORJAMB_FAULTS").is_some()
    }

    fn first_seed() -> u64 {
        std::env::var("DOORJAMB_SEED").map_or(15, |seed| seed.parse().unwrap())
    }

    /// `cargo dos simulate` plays it with 250 boards and 10,000 players.
    #[test]
    fn all_boards_agree_and_nothing_is_made_or_lost() {
        let season = if is_full() { super::play(250, 40, first_seed()) } else { super::play(14, 20, first_seed()) };
        season.print();
        for what in ["power cuts on the hub", "power cuts on members", "restores", "raids", "packets half received"] {
            assert!(season.counts.contains_key(what), "there were no {what}");
        }
    }

    /// In a small league the unlucky boards have far more dealings with each other.
    #[test]
    fn small_leagues_do_too_whenever_their_faults_fall() {
        let seeds = if is_full() { 12 } else { 1 };
        for seed in (first_seed() + 1..).take(seeds) {
            super::play(14, 20, seed);
        }
        println!("\nLeagues of 14 boards, each with another seed: {seeds}");
    }
}

use super::*;
use doorjamb::prelude::Random;
use doorjamb::prelude::league::{To, run};
use fleets::{Fleet, Letter, Novelty, OlderGames, Raid};
use std::collections::BTreeMap;

const DAYS: u32 = 60;
/// After those, mail flows for this many days with no new fault.
const CALM_DAYS: u32 = 6;
/// The hub's whole disk is put back on the second of these days, as it was on the first.
const HUB_RESTORE: (u32, u32) = (27, 30);
const HANDOVER_DAY: u32 = 54;
const HEIR: usize = 2;

/// What befalls a board, besides the mail's faults and power cuts.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Lot {
    Ordinary,
    SilentForAMonth,
    /// Its clock says 1980 for ten days.
    WrongClock,
    /// Its whole disk, or its door alone, goes back by four days, within days of the hub.
    DiskRestored,
    DoorRestored,
    /// It runs an older release until the last week.
    OlderRelease,
    /// It leaves, or is removed with no warning, within days of the hub's restore. It runs LEAGUE until all is settled.
    Leaves,
    Expelled,
    /// It is silent for so long that the hub gives it up, and then comes back.
    Lapses,
    /// It falls silent for good, and the hub removes it.
    Removed,
    /// It falls silent for good, and nobody does anything.
    Vanishes,
}

const LOTS: [Lot; 10] = [
    Lot::SilentForAMonth,
    Lot::WrongClock,
    Lot::DiskRestored,
    Lot::DoorRestored,
    Lot::OlderRelease,
    Lot::Leaves,
    Lot::Expelled,
    Lot::Lapses,
    Lot::Removed,
    Lot::Vanishes,
];

impl Lot {
    /// Half of the boards have one of the faults.
    fn of(board: usize) -> Self {
        LOTS.get((board % 20).wrapping_sub(3)).copied().unwrap_or(Self::Ordinary)
    }

    fn goes(self) -> bool {
        matches!(self, Self::Leaves | Self::Expelled) || self.is_never_heard_again()
    }

    fn is_never_heard_again(self) -> bool {
        matches!(self, Self::Removed | Self::Vanishes)
    }

    fn is_running(self, day: u32) -> bool {
        match self {
            Self::SilentForAMonth => !(12..43).contains(&day),
            Self::Lapses => !(5..57).contains(&day),
            Self::Removed => day <= 14,
            Self::Vanishes => day <= 5,
            _ => true,
        }
    }
}

/// A letter or a fleet, as the test remembers it whatever the boards forget.
#[derive(Debug)]
struct Sent {
    from: usize,
    to: usize,
    day: u32,
    /// A letter has none.
    ships: u16,
    is_raid: bool,
}

struct Season {
    league: TestLeague,
    captains: u16,
    random: Random,
    day: u32,
    backups: BTreeMap<usize, Drive>,
    /// For each board, the day on which it is restored or goes, if that is its lot.
    fateful_days: Vec<u32>,
    /// By their seals, from 1.
    sent: Vec<Sent>,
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
            if self.chance(50) && harbour.league().is_some() {
                self.send_something(harbour, board, from);
            }
        }
    }

    fn send_something(&mut self, harbour: Harbour, board: usize, from: u16) {
        let others = self.league.drives.len() as u32;
        let target = 1 + self.random.below(others) as usize;
        let to = fleets::to(target);
        let captain = if self.chance(5) { 999 } else { 1 + self.random.below(self.captains.into()) as u16 };
        let seal = self.sent.len() as u32 + 1;
        let fleet = Fleet { from, to: captain, ships: 1 + self.random.below(50) as u16, seal };
        let letter = Letter {
            from,
            to: captain,
            seal,
            writer: fleets::name(&format!("Captain {from}")),
            words: fleets::words("Fair winds, and keep off my fishing banks"),
        };
        let (what, has_gone) = match self.random.below(10) {
            0 => ("shouts", harbour.shout(To::Neighbours, "Ahoy there")),
            1 if captain != 999 => ("raids", harbour.launch(to, fleet, &Raid { fleet })),
            2 => ("fleets of an unknown kind", harbour.launch(to, fleet, &Novelty { fleet })),
            3..6 => ("letters", harbour.write(to, &letter)),
            _ => ("fleets", harbour.launch(to, fleet, &fleet)),
        };
        self.sent.push(Sent {
            from: board,
            to: target,
            day: self.day,
            ships: if what == "letters" { 0 } else { fleet.ships },
            is_raid: what == "raids",
        });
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
        for mail in self.league.take_mail(board) {
            self.bytes[if is_hub { mail.to } else { board }] += mail.bytes.len();
            self.count("packets");
            if self.is_calm() { _ = self.league.deliver(&mail) } else { self.carry(mail) }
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
            let day = self.fateful_days[board];
            match Lot::of(board) {
                Lot::DiskRestored | Lot::DoorRestored => self.back_up_or_restore(board, (day - 4, day)),
                Lot::Leaves if self.day == day => self.league.run(board, "/LEAVE"),
                Lot::Expelled | Lot::Removed if self.day == day => self.league.run(1, &format!("/REMOVE={board}")),
                // The hub's restore may have brought it back, and otherwise the command is refused.
                Lot::Expelled | Lot::Removed if self.day == 40 => {
                    _ = self.league.try_run(1, &format!("/REMOVE={board}"))
                }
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
        for &board in &members {
            self.set_clock(board);
            self.run_league(board);
        }
        self.most_bytes = self.most_bytes.max(self.bytes.iter().copied().max().unwrap());
        *self.counts.entry("bytes").or_default() += self.bytes.iter().sum::<usize>();
        self.bytes.fill(0);
    }

    /// Follows every letter and fleet. Only one that has a board at either end which is never heard again may be amiss.
    fn check_events(&mut self) {
        let mut stubs = vec![Vec::new(); self.sent.len()];
        let mut ships = 0;
        let mut amiss = String::new();
        for board in self.boards() {
            let harbour = harbour(&self.league, board);
            harbour
                .stubs()
                .iter()
                .for_each(|stub| stubs[stub.seal as usize - 1].push((board, stub.left, stub.arrived, stub.returned)));
            ships += harbour.captains().iter().map(|captain| captain.ships - fleets::FIRST_SHIPS).sum::<i64>();
            assert!(
                harbour.waiting() == 0 || Lot::of(board).is_never_heard_again(),
                "board {board} has events waiting"
            );
        }
        for (sent, stubs) in std::mem::take(&mut self.sent).iter().zip(&stubs) {
            let left: i64 = stubs.iter().map(|stub| i64::from(stub.1)).sum();
            let arrived: i64 = stubs.iter().map(|stub| i64::from(stub.2)).sum();
            let returned: i64 = stubs.iter().map(|stub| i64::from(stub.3)).sum();
            let surplus = arrived + returned - left;
            ships -= surplus * i64::from(sent.ships);
            let receiver = Lot::of(sent.to);
            let is_restored = sent.from == 1 || matches!(Lot::of(sent.from), Lot::DiskRestored | Lot::DoorRestored);
            let is_letter = sent.ships == 0;
            // A raid ends as a reply, whose receiver is the raider.
            let has_raider_gone = Lot::of(sent.from).is_never_heard_again()
                && stubs.iter().any(|&(board, _, arrived, _)| board == sent.from && arrived == 1);
            // The reply to a raider who has lapsed goes back to the board that sent it.
            let is_reply_stranded =
                sent.is_raid && Lot::of(sent.from) == Lot::Lapses && receiver.is_never_heard_again();
            let what = match surplus {
                _ if arrived > 1 => None,
                0 => Some(if arrived == 1 { "events that arrived once" } else { "events that are at home" }),
                1 if receiver.is_never_heard_again() || has_raider_gone => {
                    Some("events that are at home, and on a board never heard again")
                }
                -1 if Lot::of(sent.from).is_never_heard_again() || is_reply_stranded => {
                    Some("events that wait for a board never heard again")
                }
                1 if is_letter && is_restored && left == 0 => Some("letters whose writer has been restored"),
                1 if is_letter && (receiver.goes() || receiver == Lot::Lapses || Lot::of(sent.from).goes()) => {
                    Some("letters that came back after they were read")
                }
                _ => None,
            };
            match what {
                Some(what) => self.count(what),
                None => amiss += &format!("day {}: {sent:?} has {stubs:?}\n", sent.day),
            }
        }
        assert!(amiss.is_empty(), "with (board, left, arrived, returned):\n{amiss}");
        assert_eq!(ships, 0, "ships that no fleet accounts for");
        assert!(self.counts["events that arrived once"] > self.counts["events that are at home"]);
    }

    fn print(&self) {
        let boards = self.league.drives.len();
        println!("\nA league of {boards} boards and {} players, for {DAYS} days", boards * usize::from(self.captains));
        self.counts.iter().for_each(|(what, count)| println!("{count:>10} {what}"));
        println!("{:>10} bytes on one link in its worst day", self.most_bytes);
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

fn play(boards: usize, captains: u16, seed: u64) -> Season {
    let first = fleets::board(captains);
    let mut random = Random::new(seed);
    let fateful_days = (0..=boards).map(|_| HUB_RESTORE.0 - 1 + random.below(11)).collect();
    let mut season = Season {
        league: TestLeague::found((0..boards).map(|_| first.fork()).collect()),
        captains,
        random,
        fateful_days,
        sent: Vec::new(),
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
    season.check_events();
    season.check_tables();
    season
}
