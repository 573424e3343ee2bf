//! The league's best players and boards. Each board plays its own game, so it is of the games that are running now.

use super::DOOR;
use super::parcels::level_within_limits;
use super::passport::{Admitted, public_handle};
use crate::games::rancho::rules::character::{Flags, Handle};
use crate::games::rancho::rules::figures::MOST_AMOUNT;
use crate::games::rancho::saved::records::{EMPLOYEE_MARK, SAVES};
use doorjamb::prelude::league::{
    Board, BoardNames, BoardNumber, DoorFiles, Filter, Hub, Item, Items, League, Sheet, Standings,
};
use doorjamb::prelude::{self, Lock, Rank, Scan, Sink, Stop, Text, keep_best, record, repeat, say, text};
use heapless::Vec;

const MOST_PLAYERS: usize = 10;
const MOST_BOARDS: usize = 5;
/// A board's score is the levels of this many of its best players.
const TEAM: usize = 5;
const HORIZONTAL_LINE: u8 = 0xC4;
const WIDTH: usize = 76;
/// The longest table fits in this many bytes.
pub const SHOWN_BYTES: usize = 1200;

pub struct Table;

record! {
    /// What opens a board's report, and the league's table.
    pub struct Heading {
        pub players: u32,
        pub boards: u8,
        /// The board that the table is for.
        pub reader: BoardNumber,
    }
}

impl Item for Heading {
    const TAG: u8 = 1;
}

record! {
    /// A player. In a report they have no board.
    pub struct Leader {
        pub level: u8,
        pub experience: i32,
        pub handle: Handle,
        pub board: Board,
    }
}

impl Item for Leader {
    const TAG: u8 = 2;
}

record! {
    pub struct Team {
        pub place: u8,
        pub levels: u16,
        pub players: u16,
        pub board: Board,
    }
}

impl Item for Team {
    const TAG: u8 = 3;
}

impl Team {
    /// `board` with no place yet, if anyone plays there.
    fn of(board: &Board, report: Items) -> Option<Self> {
        let players = report.first::<Heading>()?.players.min(prelude::MOST_PLAYERS.into()) as u16;
        let levels = report.all::<Leader>().take(TEAM).map(|leader| level_within_limits(leader.level)).sum();
        (players != 0).then_some(Self { place: 0, levels, players, board: *board })
    }
}

/// What the hub makes of the reports.
#[derive(Default)]
pub struct Merged {
    players: u32,
    leaders: Vec<Leader, MOST_PLAYERS>,
    teams: Vec<Team, MOST_BOARDS>,
    /// The score of every board that has players.
    scores: Vec<(u16, BoardNumber), 255>,
}

impl Standings for Table {
    const NUMBER: u8 = 8;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"RANCHO.LG1";

    type Merged = Merged;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        let Some(store) = &mut SAVES.open_if_made(lock)? else { return Ok(()) };
        let season = store.world().season;
        let mut heading = Heading::zeros();
        let mut best = Vec::<Rank, MOST_PLAYERS>::new();
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next_player(scan)? {
            if entry.season == season && season != 0 && entry.mark != EMPLOYEE_MARK {
                let score = entry.score;
                heading.players += 1;
                keep_best(&mut best, Rank { score, number: scan.number }, |other| other.score >= score);
            }
        }
        report.add(&heading);
        let numbers: Vec<u16, MOST_PLAYERS> = best.iter().map(|rank| rank.number).collect();
        let mut leaders = [None; MOST_PLAYERS];
        store.sweep(&numbers, &mut |place, player| {
            let level = player.data.level as u8;
            let experience = player.data.experience;
            let leader = Leader { level, experience, handle: public_handle(player), board: Board::zeros() };
            leaders[place] = (!player.data.has(Flags::BANNED)).then_some(leader);
        })?;
        leaders.iter().flatten().for_each(|leader| _ = report.add(leader));
        Ok(())
    }

    fn merge(merged: &mut Merged, _: &Hub, board: &Board, kept: Items) {
        let Some(team) = Team::of(board, kept) else { return };
        merged.players += u32::from(team.players);
        let _ = merged.scores.push((team.levels, board.number));
        keep_best(&mut merged.teams, team, |other| other.levels >= team.levels);
        for leader in kept.all::<Leader>().take(MOST_PLAYERS) {
            let leader = Leader { board: *board, ..leader };
            keep_best(&mut merged.leaders, leader, |other| other.experience >= leader.experience);
        }
    }

    fn publish(merged: &Merged, _: &Hub, board: &Board, kept: Items, tables: &mut Sheet) {
        tables.add(&Heading { players: merged.players, boards: merged.scores.len() as u8, reader: board.number });
        let boards = &mut BoardNames::of(merged.teams.iter().map(|team| team.board));
        for leader in &merged.leaders {
            tables.add(&Leader { board: boards.shorten(leader.board), ..*leader });
        }
        for (place, team) in (1..).zip(&merged.teams) {
            tables.add(&Team { place, ..*team });
        }
        let is_listed = merged.teams.iter().any(|team| team.board.number == board.number);
        if let Some(own) = Team::of(board, kept).filter(|_| !is_listed) {
            let is_ahead = |levels: u16, number| levels > own.levels || levels == own.levels && number < board.number;
            let ahead = merged.scores.iter().filter(|&&(levels, number)| is_ahead(levels, number)).count();
            tables.add(&Team { place: (ahead as u8).saturating_add(1), ..own });
        }
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        let Some(heading) = &tables.first::<Heading>() else { return Ok(()) };
        shown.add(heading);
        let clean = |team: Team| Team { board: Board { name: filter.name(&team.board.name), ..team.board }, ..team };
        let teams: Vec<Team, { MOST_BOARDS + 1 }> = tables.all().take(MOST_BOARDS + 1).map(clean).collect();
        let boards = &mut BoardNames::of(teams.iter().map(|team| team.board));
        for leader in tables.all::<Leader>().take(MOST_PLAYERS) {
            let board = &boards.restore(filter, leader.board);
            if let Some(Admitted { handle, board }) = Admitted::check(filter, &leader.handle, board) {
                let level = level_within_limits(leader.level) as u8;
                shown.add(&Leader { level, experience: leader.experience.clamp(0, MOST_AMOUNT), handle, board });
            }
        }
        teams.iter().for_each(|team| _ = shown.add(team));
        Ok(())
    }

    /// It takes 22 lines at most, and the door shows the same.
    #[inline(never)]
    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        let Some(heading) = &shown.first::<Heading>() else { return };
        let ink = |board: &Board| -> Text { if board.number == heading.reader { text!("~L") } else { text!("~H") } };
        say!(out, "~7~LRancho Nevada ~7- the most charming in the league\n");
        say!(out, "~M  # Name                     Board                       Level    Experience\n~E");
        repeat(out, HORIZONTAL_LINE, WIDTH);
        say!(out, "\n");
        for (place, leader) in (1u8..).zip(shown.all::<Leader>()) {
            say!(out, "~G{3} {}{-24} ", place, ink(&leader.board), leader.handle.bytes());
            say!(out, "~G{-27} {5} ~K{,13}\n", &leader.board.name, leader.level, leader.experience);
        }
        say!(out, "\n~M  # Board                                    Guests  Levels of its best five\n");
        for team in shown.all::<Team>() {
            say!(out, "~G{3} {}{-40} ", team.place, ink(&team.board), &team.board.name);
            say!(out, "~G{,6} ~K{,24}\n", team.players, team.levels);
        }
        say!(out, "~7Guests: {,}. Boards: {}.\n", heading.players, heading.boards);
    }
}
