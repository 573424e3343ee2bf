//! The card doors in a league, with the real LEAGUE between the boards.

use crate::games::cover11::{self, Cover11};
use crate::games::guppies::{self, Guppies};
use doorjamb::prelude::Stop;
use doorjamb::prelude::league::{EachPart, LeagueGames};
use doorjamb_sim::{self as sim, Drive, Reply, SimulatedLeague, call, cp437};
use std::prelude::rust_2024::*;
use xtask::board::{ADA, Caller};

struct CardGames;

impl LeagueGames for CardGames {
    fn each_part(each: &mut impl EachPart) {
        cover11::league::each_part(each);
        guppies::league::each_part(each);
    }
}

type League = SimulatedLeague<CardGames>;

struct CardDoor {
    call: fn() -> Result<(), Stop>,
    /// That of its files.
    stem: &'static str,
    title: &'static str,
    config: &'static str,
    /// Its share of a board's daily bytes.
    share: usize,
}

const COVER11: CardDoor = CardDoor {
    call: call::<Cover11>,
    stem: "COVER11",
    title: "Cover 11",
    config: ".\nDen\nOlive\nMarsh\n0\n3\n1\nTOP.TXT\nNONE\nTOURNAMENT=YES\n",
    share: 3500,
};

const GUPPIES: CardDoor = CardDoor {
    call: call::<Guppies>,
    stem: "SLGUPPY",
    title: "SL-Guppies",
    config: "NONE\n1\nASCII=TOP.TXT\nTOURNAMENT=YES\n",
    share: 3000,
};

const DOORS: [CardDoor; 2] = [COVER11, GUPPIES];

fn text(drive: &Drive, file: &str) -> String {
    cp437::decode(&drive.read(file).unwrap_or_default())
}

/// The lines of a text, with single blanks between their words.
fn rows(text: &str) -> Vec<String> {
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

/// The score at the end of the first row that has `words`.
fn score_in(rows: &[String], words: &str) -> Option<u32> {
    let row = rows.iter().filter(|row| !row.starts_with("Last month")).find(|row| row.contains(words))?;
    row.rsplit(' ').next()?.replace(['$', ','], "").parse().ok()
}

fn next_day() {
    sim::pass_time(86_400_000);
}

impl CardDoor {
    fn board(&self) -> Drive {
        let drive = Drive::with_assets(&self.stem.to_lowercase());
        drive.write(&format!("{}.CFG", self.stem), self.config);
        drive.write(&format!("{}.EXE", self.stem), "");
        drive
    }

    /// Two boards that have heard from their hub.
    fn league(&self) -> League {
        let league = League::found(vec![self.board(), self.board()]);
        league.settle();
        league
    }

    /// Plays the tournament and then the classic game, by holding Enter.
    fn play_as(&self, drive: &Drive, switches: &str) {
        sim::boot(drive, &format!("{switches} /PLAIN"));
        // The first may go to a title page, and at the table the second does nothing.
        let mut keys = ["T", "T"].into_iter();
        sim::set_caller(move |_| Reply::keys(keys.next().unwrap_or("\r")));
        assert_eq!((self.call)(), Ok(()), "{}", sim::notes());
    }

    fn play(&self, drive: &Drive, name: &str) {
        self.play_as(drive, &format!("/NAME={name}"));
    }

    /// The screen after `keys`.
    fn after(&self, drive: &Drive, name: &str, keys: &[&str]) -> String {
        sim::boot(drive, &format!("/NAME={name} /PLAIN"));
        sim::type_keys(keys);
        assert_eq!((self.call)(), Err(Stop::Carrier), "{}", sim::notes());
        rows(&sim::screen().to_string()).join("\n")
    }

    /// The first cards of the day's tournament, as a newcomer sees them.
    fn first_deal(&self, drive: &Drive, name: &str) -> String {
        let screen = self.after(drive, name, &["T"]);
        let (_, deal) = screen.rsplit_once("Your choice").expect(&screen);
        deal.replace(name, "")
    }

    /// The tournament's part of a bulletin.
    fn tournament_in(&self, drive: &Drive, file: &str) -> Vec<String> {
        let title = format!("{} tournament", self.title);
        rows(&text(drive, file)).into_iter().skip_while(|row| !row.starts_with(&title)).collect()
    }

    /// A player's month in the tournament, as their own board has it.
    fn own_score(&self, drive: &Drive, name: &str) -> u32 {
        let table = self.tournament_in(drive, "TOP.TXT");
        let score = score_in(&table, &format!(" {name} ")).filter(|&score| score != 0);
        score.unwrap_or_else(|| panic!("{name} has not scored in {table:#?}"))
    }

    /// The same as the league has it, on which both boards must agree.
    fn league_score(&self, league: &League, name: &str) -> Option<u32> {
        let [first, second] = [1, 2].map(|board| self.tournament_in(league.drive(board), "LEAGUE.TXT"));
        assert_eq!(first, second);
        score_in(&first, &format!(" {name} Board"))
    }
}

#[test]
fn boards_have_the_same_deals_and_tables_and_show_them_in_the_door() {
    for door in DOORS {
        let league = door.league();
        let deal = door.first_deal(league.drive(1), "Ada");
        assert_eq!(door.first_deal(league.drive(2), "Ben"), deal);
        assert_ne!(door.first_deal(&door.board(), "Cat"), deal);
        // Ada's first day reaches the hub in two parts.
        door.after(league.drive(1), "Ada", &[&["T"][..], &["\r"; 22]].concat());
        league.exchange();
        for _ in 0..2 {
            door.play(league.drive(1), "Ada");
            door.play(league.drive(2), "Ben");
            league.settle();
            next_day();
        }
        let score = door.own_score(league.drive(1), "Ada");
        assert_eq!(["Ada", "Ben"].map(|name| door.league_score(&league, name)), [Some(score); 2]);
        assert!(door.after(league.drive(2), "Ben", &[]).contains("[L] League tables"));
        let classic = door.after(league.drive(2), "Ben", &["L"]);
        assert!(classic.contains(&format!("{} - the league in March", door.title)), "{classic}");
        assert!(classic.contains("Ben Board 2"), "{classic}");
        let screen = door.after(league.drive(2), "Ben", &["L", " "]);
        let (_, tournament) = screen.rsplit_once("tournament - the league").expect(&screen);
        assert_eq!(score_in(&rows(tournament), "Ada Board 1"), Some(score));
        assert!(tournament.contains("Every board has today's deals"), "{screen}");
    }
}

#[test]
fn a_board_in_no_league_has_no_key_and_no_files_for_one() {
    for door in DOORS {
        let drive = door.board();
        door.play(&drive, "Ada");
        assert!(!door.after(&drive, "Ada", &["L"]).to_lowercase().contains("league"));
        assert!(!drive.names().iter().any(|name| name.contains(".LG")));
    }
}

/// The latest copy of the record in a file of one slot, as `docs/league-format.md` has it.
fn waiting_games(drive: &Drive, file: &str) -> Vec<u8> {
    let bytes = drive.read(file).unwrap();
    let copies = bytes.chunks(bytes.len() / 2);
    let latest = copies.max_by_key(|copy| u32::from_le_bytes(copy[4..8].try_into().unwrap())).unwrap();
    latest[12..][..u16::from_le_bytes([latest[10], latest[11]]).into()].to_vec()
}

/// The first copy of a slot that holds `record`.
fn slot_of(record: &[u8]) -> Vec<u8> {
    let rest = [&[1, 0, 0, 0, 1, 0], &(record.len() as u16).to_le_bytes()[..], record].concat();
    let check = siphasher::sip::SipHasher13::new().hash(&rest) as u32;
    [&check.to_le_bytes(), &rest[..]].concat()
}

#[test]
fn a_score_that_its_moves_do_not_give_is_refused_and_logged_once() {
    for door in DOORS {
        let league = door.league();
        let member = league.drive(2);
        door.play(member, "Ben");
        league.run(2, "");
        league.take_mail(2);
        // After the record's day come the first game's points.
        let file = format!("{}.LGW", door.stem);
        let honest = waiting_games(member, &file);
        let mut record = doorjamb_sim::record_of(&honest);
        let points = u16::from_le_bytes([record[2], record[3]]);
        record[2..4].copy_from_slice(&9990u16.to_le_bytes());
        // Each byte is a run of its own.
        let packed = Vec::from_iter(record.iter().flat_map(|&byte| [0x10, byte]));
        member.write(&file, slot_of(&[&[honest[0], 0xE0, packed.len() as u8], &packed[..]].concat()));
        next_day();
        league.settle();
        let rest = door.own_score(member, "Ben") - u32::from(points);
        assert_eq!(door.league_score(&league, "Ben").unwrap_or(0), rest);
        let log = text(league.drive(1), "DOORJAMB.LOG");
        let refusal = format!("{} tournament: refused 9990 for Ben of Board 2, deal 1 of 1994-03-", door.title);
        assert_eq!((log.matches(&refusal).count(), log.matches("refused").count()), (1, 1), "{log}");
    }
}

#[test]
fn games_outlast_lost_packets_and_a_board_that_is_cut_off_plays_its_own() {
    for door in DOORS {
        sim::set_date(1994, 3, 10);
        let league = door.league();
        let member = league.drive(2);
        // The seeds last for today and a week.
        for _ in 0..8 {
            door.play(member, "Ben");
            for board in [2, 1] {
                league.run(board, "");
                league.take_mail(board);
            }
            next_day();
        }
        let counted = door.own_score(member, "Ben");
        door.play(member, "Ben");
        assert!(door.own_score(member, "Ben") > counted);
        assert!(door.after(member, "Ben", &["L", " "]).contains("this board's own"));
        league.settle();
        next_day();
        league.settle();
        assert_eq!(door.league_score(&league, "Ben"), Some(counted));
        assert_eq!(waiting_games(member, &format!("{}.LGW", door.stem)), []);
        assert!(!text(league.drive(1), "DOORJAMB.LOG").contains("refused"));
    }
}

#[test]
fn a_board_that_joins_in_mid_day_keeps_its_deals_until_tomorrow() {
    for door in DOORS {
        let member = door.board();
        let deal = door.first_deal(&member, "Ada");
        let league = League::found(vec![door.board(), member]);
        league.settle();
        assert_eq!(door.first_deal(league.drive(2), "Ben"), deal);
        assert_ne!(door.first_deal(league.drive(1), "Cat"), deal);
        door.play(league.drive(2), "Ben");
        league.settle();
        assert_eq!(door.league_score(&league, "Ben"), None);
        next_day();
        assert_eq!(door.first_deal(league.drive(2), "Dot"), door.first_deal(league.drive(1), "Eve"));
    }
}

#[test]
fn a_months_last_games_name_its_champion_though_they_come_in_the_next() {
    for door in DOORS {
        sim::set_date(1994, 3, 30);
        let league = door.league();
        door.play(league.drive(1), "Ada");
        door.play(league.drive(2), "Ben");
        league.settle();
        next_day();
        door.play(league.drive(2), "Ben");
        next_day();
        door.play(league.drive(2), "Ben");
        league.settle();
        assert_eq!(door.league_score(&league, "Ada"), None);
        assert_eq!(door.league_score(&league, "Ben"), Some(door.own_score(league.drive(2), "Ben")));
        let table = door.tournament_in(league.drive(1), "LEAGUE.TXT");
        assert!(table[0].ends_with("April 1994"));
        assert_eq!(table[1], "Last month's champion: Ben of Board 2");
    }
}

#[test]
fn only_the_first_three_deals_count_and_none_that_is_finished_on_a_later_day() {
    let league = COVER11.league();
    league.drive(2).write("COVER11.CFG", COVER11.config.replace("\n3\n", "\n5\n"));
    COVER11.play(league.drive(1), "Ada");
    COVER11.play(league.drive(2), "Ben");
    COVER11.after(league.drive(2), "Cat", &["T"]);
    let three = COVER11.own_score(league.drive(1), "Ada");
    assert!(COVER11.own_score(league.drive(2), "Ben") > three);
    next_day();
    COVER11.play(league.drive(1), "Dot");
    COVER11.play(league.drive(2), "Cat");
    league.settle();
    assert_eq!(COVER11.league_score(&league, "Ben"), Some(three));
    assert_eq!(COVER11.league_score(&league, "Cat"), Some(COVER11.own_score(league.drive(1), "Dot")));
}

#[test]
fn only_handles_leave_a_board_and_what_comes_in_is_banned_and_masked() {
    for door in DOORS {
        let league = door.league();
        let drop_file = cp437::decode(&Caller { name: "Ada Quill", ..ADA }.door_sys());
        league.drive(2).write("DOOR.SYS", drop_file.replace("Sysop\r\nAda Quill", "Sysop\r\nBilge Rat"));
        door.play_as(league.drive(2), "/DROP=DOOR.SYS /ALIAS=NO");
        door.play(league.drive(2), "Rogue");
        door.own_score(league.drive(2), "Ada Quill");
        league.drive(1).write("BANNED.TXT", "rogue\r\n");
        league.drive(1).write("BADWORDS.TXT", "bilge\r\n");
        league.run(2, "");
        for mail in league.take_mail(2) {
            let packet = cp437::decode(&mail.bytes);
            assert!(packet.contains("Bilge Rat") && !packet.contains("Quill"));
            league.deliver(&mail);
        }
        league.settle();
        let table = door.tournament_in(league.drive(1), "LEAGUE.TXT").join("\n");
        assert!(table.contains("***** Rat Board 2") && !table.contains("Rogue"), "{table}");
    }
}

#[test]
fn a_board_of_twenty_callers_stays_within_each_doors_share() {
    for door in DOORS {
        let league = door.league();
        let exchange = || {
            let mut bytes = 0;
            for board in [2, 1] {
                league.run(board, "");
                for mail in league.take_mail(board) {
                    bytes += mail.bytes.len();
                    league.deliver(&mail);
                }
            }
            bytes
        };
        next_day();
        let packets_and_seeds = exchange();
        for _ in 0..2 {
            next_day();
            (10..30).for_each(|caller| door.play(league.drive(2), &format!("Caller_No{caller}")));
            let bytes = exchange() - packets_and_seeds;
            assert!((1000..door.share).contains(&bytes), "{}: {bytes}", door.title);
        }
    }
}
