//! Days of a league whose boards each have 20 callers in all four doors, and run LEAGUE once a day.
//!
//! `cargo dos bench league` has this write out the disks of the hub and of one member as they are before their last runs,
//! and then makes those runs in the emulator. Beside the disks are the traces of those runs, and the member's packets.

use crate::games::{breed, cover11, guppies, rancho};
use doorjamb::prelude::league::{EachPart, LeagueGames};
use doorjamb::prelude::{Random, Stop};
use doorjamb_sim::{self as sim, Drive, Reply, SimulatedLeague, call};
use std::collections::BTreeSet;
use std::path::Path;
use std::prelude::rust_2024::*;
use xtask::league::day::{self, CALLERS, DAILY_BYTES, DAYS, HUB, MEMBER, MONTH, YEAR};

type WholeCall = fn() -> Result<(), Stop>;

struct AllGames;

impl LeagueGames for AllGames {
    fn each_part(each: &mut impl EachPart) {
        cover11::league::each_part(each);
        guppies::league::each_part(each);
        breed::league::each_part(each);
        rancho::league::each_part(each);
    }
}

/// A door on a drive of its own, from which its files are copied to every board.
struct Original {
    name: &'static str,
    drive: Drive,
    assets: BTreeSet<String>,
}

impl Original {
    fn new(name: &'static str) -> Self {
        let drive = Drive::with_assets(name);
        Self { name, assets: drive.names().into_iter().collect(), drive }
    }

    fn copy_to(&self, board: &Drive) {
        let is_wanted = |file: &String| !self.assets.contains(file) && !file.starts_with("DOORJAMB.");
        for file in self.drive.names().into_iter().filter(is_wanted) {
            board.write(&file, self.drive.read(&file).unwrap());
        }
    }
}

/// Every caller plays the tournament and then the classic game, by holding Enter.
fn play_cards(door: &Original, call: WholeCall, callers: &[String]) {
    for caller in callers {
        sim::boot(&door.drive, &format!("/NAME={} /PLAIN /TOURNAMENT=YES", caller.replace(' ', "_")));
        let mut keys = ["T", "T"].into_iter();
        sim::set_caller(move |_| Reply::keys(keys.next().unwrap_or("\r")));
        assert_eq!(call(), Ok(()), "{}", sim::notes());
    }
}

/// Writes a board's files into `folder`, as they would lie with each door in a folder of its own, beside the
/// file boxes that its mailer has emptied.
fn write_out(board: &Drive, folder: &Path, boxes: impl Iterator<Item = usize>) {
    for number in boxes {
        std::fs::create_dir_all(folder.join(format!("LEAGUE/OUT/{number:03}"))).unwrap();
    }
    for file in board.names() {
        let starts = |stems: &[&str]| stems.iter().any(|stem| file.starts_with(stem));
        let homes: &[&str] = match () {
            _ if file == "LEAGUE.INF" || file == "DOORJAMB.LCK" => &["COVER11", "SLGUPPY", "BREED", "RANCHO"],
            _ if file == "DOORJAMB.LOG" => &["LEAGUE"],
            _ if starts(&["DOORJAMB.", "BOARD"]) => &[],
            _ if starts(&["LEAGUE.", "HUB\\", "IN\\", "OUT\\"]) => &["LEAGUE"],
            _ if starts(&["COVER11", "TOURNEY"]) => &["COVER11"],
            _ if starts(&["SLGUPPY", "GUPPY", "GUPTOUR"]) => &["SLGUPPY"],
            _ if starts(&["BREED", "FRONTIER"]) => &["BREED"],
            _ => &["RANCHO"],
        };
        for home in homes {
            let path = folder.join(home).join(file.replace('\\', "/"));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, board.read(&file).unwrap()).unwrap();
        }
    }
}

struct Days {
    league: SimulatedLeague<AllGames>,
    callers: Vec<String>,
    cards: [(Original, WholeCall); 2],
    breed: Original,
    random: Random,
    /// How many the member has sent. On some days all its raiders have a fleet abroad already.
    raids: usize,
}

impl Days {
    fn new(boards: usize) -> Self {
        let callers = Vec::from_iter((10..10 + CALLERS).map(|number| format!("Desert Fox {number}")));
        let cards: [(_, fn() -> _); 2] = [
            (Original::new("cover11"), call::<cover11::Cover11>),
            (Original::new("slguppy"), call::<guppies::Guppies>),
        ];
        let breed = Original::new("breed");
        let rancho = Original::new("rancho");
        // The newcomers' shelter must be over by the first day.
        sim::set_date(YEAR.into(), MONTH, 1);
        breed::league::traffic::settle(&breed.drive, &callers);
        sim::set_date(YEAR.into(), MONTH, DAYS.start - 1);
        let mut random = Random::new(15);
        breed::league::traffic::play_day(&breed.drive, &callers, &mut random);
        rancho::league::traffic::settle(&rancho.drive, &callers);
        let board = Drive::new();
        for door in [&cards[0].0, &cards[1].0, &breed, &rancho] {
            door.copy_to(&board);
            board.write(&format!("{}.EXE", door.name), "");
        }
        let league = SimulatedLeague::found((0..boards).map(|_| board.fork()).collect());
        league.exchange();
        Self { league, callers, cards, breed, random, raids: 0 }
    }

    /// The card doors and Breed's challenge are played once, since every board has the same deals and the same map.
    fn take_calls(&mut self, day: u8) {
        let league_file = self.league.drive(HUB).read("LEAGUE.INF").unwrap();
        for (door, call) in &self.cards {
            door.drive.write("LEAGUE.INF", &league_file);
            play_cards(door, *call, &self.callers);
            door.drive.remove("LEAGUE.INF");
            self.league.drives.iter().for_each(|board| door.copy_to(board));
        }
        if day == DAYS.end - 2 {
            self.breed.drive.write("LEAGUE.INF", &league_file);
            breed::league::traffic::win_challenge(&self.breed.drive);
            for file in ["BREED.DAT", "BREED.WK"] {
                self.league.drives.iter().for_each(|board| board.write(file, self.breed.drive.read(file).unwrap()));
            }
        }
        for (number, board) in (1..).zip(&self.league.drives) {
            let crossings = breed::league::traffic::play_day(board, &self.callers, &mut self.random);
            // A game of Rancho lasts about a month.
            let has_champion = (number + usize::from(day)) % 30 == 10;
            let events = rancho::league::traffic::play_day(board, &self.callers, has_champion, &mut self.random);
            if number == MEMBER {
                assert_eq!(crossings.letters + crossings.deals + crossings.raids, 10, "{crossings:?}");
                assert!(crossings.deals != 0 && events != 0, "{crossings:?}, {events}");
                self.raids += crossings.raids;
            }
        }
    }

    /// Runs LEAGUE on every board, and gives the bytes that the member has sent and been sent.
    fn carry_mail(&self, order: Option<&day::Order>, mut before_run: impl FnMut(usize, &Drive)) -> usize {
        let mut bytes = 0;
        for board in (HUB + 1..=self.league.drives.len()).chain([HUB]) {
            let drive = self.league.drive(board);
            before_run(board, drive);
            let trace = drive.trace(|| self.league.run(board, ""));
            if let Some(order) = order.filter(|_| [HUB, MEMBER].contains(&board)) {
                std::fs::write(order.folder.join(format!("trace-{board}")), trace).unwrap();
            }
            for mail in self.league.take_mail(board) {
                if board == MEMBER || mail.to == MEMBER {
                    bytes += mail.bytes.len();
                    order.inspect(|order| std::fs::write(order.folder.join(&mail.name), &mail.bytes).unwrap());
                }
                self.league.deliver(&mail);
            }
        }
        bytes
    }
}

#[test]
fn a_board_of_twenty_callers_in_every_door_stays_within_a_days_bytes() {
    let order = day::Order::from_environment();
    let days = &mut Days::new(order.as_ref().map_or(9, |order| order.boards));
    let mut most_bytes = 0;
    for day in DAYS {
        sim::set_date(YEAR.into(), MONTH, day);
        days.take_calls(day);
        let bytes = days.carry_mail(order.as_ref(), |board, drive| {
            if let Some(order) = order.as_ref().filter(|_| day == DAYS.end - 1 && [HUB, MEMBER].contains(&board)) {
                write_out(drive, &order.folder_of(board), (1..=order.boards).filter(|&other| other != board));
            }
        });
        println!("day {day}: {bytes} bytes");
        most_bytes = most_bytes.max(bytes);
    }
    assert_ne!(days.raids, 0);
    let bulletin = String::from_utf8_lossy(&days.league.drive(MEMBER).read("LEAGUE.TXT").unwrap()).into_owned();
    let totals = format!("Boards: {}.", days.league.drives.len());
    assert!(bulletin.matches(&totals).count() >= 7, "a table lacks some boards:\n{bulletin}");
    match order {
        Some(order) => order.answer(most_bytes, days.league.drive(HUB).take_counters().disk_time()),
        None => assert!((DAILY_BYTES / 2..DAILY_BYTES).contains(&most_bytes), "{most_bytes}"),
    }
}
