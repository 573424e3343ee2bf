//! A month's best players and boards, across a league.

use super::{Board, BoardNames, BoardNumber, Filter, Hub, Item, Items, Sheet};
use crate::cp437::HORIZONTAL_LINE;
use crate::door::date::Month;
use crate::door::monthly::prose::{Amount, write_standing};
use crate::door::name::Name;
use crate::door::ranking::keep_best;
use crate::door::session::Door;
use crate::door::template::{Sink, repeat};
use crate::sys::Text;
use crate::{record, say, text};
use heapless::Vec;

const MOST_PLAYERS: usize = 10;
const MOST_BOARDS: usize = 5;
/// A board's score is the sum of this many of its best players'.
const TEAM: usize = 5;
const WIDTH: usize = 78;

record! {
    /// A player in a board's report, or with their board in the league's tables.
    struct Score {
        score: i64,
        name: Name,
        board: Board,
    }
}

impl Item for Score {
    const TAG: u8 = 201;
}

record! {
    /// What opens a board's report, and the league's tables.
    struct Heading {
        month: Month,
        players: u32,
        boards: u8,
        /// Who led at the end of the month before.
        winner: Score,
        /// The board that the tables are for.
        reader: BoardNumber,
    }
}

impl Item for Heading {
    const TAG: u8 = 200;
}

record! {
    struct Team {
        place: u8,
        score: i64,
        players: u16,
        board: Board,
    }
}

impl Item for Team {
    const TAG: u8 = 202;
}

/// One board's month, for a [`Leaderboard`]. Write it in a report, or on the hub from scores that have been verified.
pub struct MonthReport {
    heading: Heading,
    best: Vec<Score, MOST_PLAYERS>,
}

impl MonthReport {
    /// How many players it keeps.
    pub const MOST_PLAYERS: usize = MOST_PLAYERS;

    /// One with no players.
    pub fn new(month: Month) -> Self {
        Self { heading: Heading { month, ..Heading::zeros() }, best: Vec::new() }
    }

    /// Counts a player, and keeps them if they are among the best. Of equal scores, the first that is added leads.
    pub fn add(&mut self, name: &Name, score: i64) {
        self.heading.players += 1;
        keep_best(&mut self.best, Score { score, name: *name, board: Board::zeros() }, |other| other.score >= score);
    }

    /// Says how many have played, where only the best were added.
    pub fn set_players(&mut self, players: u16) {
        self.heading.players = players.into();
    }

    /// Says who led on this board at the end of the month before.
    pub fn set_winner(&mut self, name: &Name, score: i64) {
        self.heading.winner = Score { score, name: *name, board: Board::zeros() };
    }

    /// Adds it to a sheet, in about 250 bytes.
    pub fn write(&self, sheet: &mut Sheet) {
        sheet.add(&self.heading);
        self.best.iter().for_each(|player| _ = sheet.add(player));
    }
}

/// The best players of the league's month, and its boards as teams. It serves as a
/// [`Standings::Merged`](super::Standings::Merged), and its functions as that trait's.
pub struct Leaderboard {
    heading: Heading,
    players: Vec<Score, MOST_PLAYERS>,
    teams: Vec<Team, MOST_BOARDS>,
    /// The score of each board that takes part.
    team_scores: Vec<i64, 255>,
    team_numbers: Vec<BoardNumber, 255>,
}

impl Default for Leaderboard {
    #[inline(always)]
    fn default() -> Self {
        Self {
            heading: Heading::zeros(),
            players: Vec::new(),
            teams: Vec::new(),
            team_scores: Vec::new(),
            team_numbers: Vec::new(),
        }
    }
}

/// `board` as a team, with no place yet, if anyone has played there in the league's month.
fn team(hub: &Hub, board: &Board, report: Items) -> Option<Team> {
    let heading = report.first::<Heading>().filter(|heading| hub.today.month() == { heading.month })?;
    let best = report.all::<Score>().take(TEAM);
    let score = best.fold(0, |sum: i64, player| sum.saturating_add(player.score.max(0)));
    let players = u16::try_from(heading.players).unwrap_or(u16::MAX);
    (players != 0).then_some(Team { place: 0, score, players, board: *board })
}

impl Leaderboard {
    /// Adds the [`MonthReport`] in `report`. One for another month than the league's can only give last month's winner.
    #[inline(never)]
    pub fn merge(&mut self, hub: &Hub, board: &Board, report: Items) {
        let Some(heading) = &report.first::<Heading>() else { return };
        let winner = match hub.today.month().0.wrapping_sub(heading.month.0) {
            0 => Some(heading.winner),
            1 => report.first::<Score>(),
            _ => None,
        };
        if let Some(winner) = winner.filter(|winner| winner.score > self.heading.winner.score) {
            self.heading.winner = Score { board: *board, ..winner };
        }
        let Some(team) = team(hub, board, report) else { return };
        self.heading.players += u32::from(team.players);
        self.heading.boards = self.heading.boards.saturating_add(1);
        let _ = self.team_scores.push(team.score);
        let _ = self.team_numbers.push(board.number);
        keep_best(&mut self.teams, team, |other| other.score >= team.score);
        for player in report.all::<Score>().take(MOST_PLAYERS) {
            keep_best(&mut self.players, Score { board: *board, ..player }, |other| other.score >= player.score);
        }
    }

    /// Writes the ten best players, the five best boards and `board` itself, in about 600 bytes.
    #[inline(never)]
    pub fn publish(&self, hub: &Hub, board: &Board, report: Items, tables: &mut Sheet) {
        tables.add(&Heading { month: hub.today.month(), reader: board.number, ..self.heading });
        let boards = &mut BoardNames::of(self.teams.iter().map(|team| team.board));
        self.players
            .iter()
            .for_each(|player| _ = tables.add(&Score { board: boards.shorten(player.board), ..*player }));
        for (place, team) in (1..).zip(&self.teams) {
            tables.add(&Team { place, ..*team });
        }
        let is_listed = self.teams.iter().any(|team| team.board.number == board.number);
        if let Some(own) = team(hub, board, report).filter(|_| !is_listed) {
            let teams = self.team_scores.iter().zip(&self.team_numbers);
            let is_ahead = |score: i64, number| score > own.score || score == own.score && number < board.number;
            let ahead = teams.filter(|&(&score, &number)| is_ahead(score, number)).count();
            tables.add(&Team { place: (ahead as u8).saturating_add(1), ..own });
        }
    }

    /// Copies what was published, without the players who are banned here.
    #[inline(never)]
    pub fn accept(filter: &Filter, tables: Items, shown: &mut Sheet) {
        let Some(heading) = tables.first::<Heading>() else { return };
        let clean_board = |board: Board| Board { name: filter.name(&board.name), ..board };
        let teams: Vec<Team, { MOST_BOARDS + 1 }> = tables
            .all()
            .take(MOST_BOARDS + 1)
            .map(|team: Team| Team { board: clean_board(team.board), ..team })
            .collect();
        let boards = &mut BoardNames::of(teams.iter().map(|team| team.board));
        let mut clean = |player: Score| {
            let board = boards.restore(filter, player.board);
            Some(Score { score: player.score, name: filter.player(&player.name)?, board })
        };
        shown.add(&Heading { winner: clean(heading.winner).unwrap_or_else(Score::zeros), ..heading });
        for player in tables.all().take(MOST_PLAYERS).filter_map(clean) {
            shown.add(&player);
        }
        teams.iter().for_each(|team| _ = shown.add(team));
    }

    /// Shows a caller what [`write`](Self::write) writes, in the form that suits them.
    #[inline(never)]
    pub fn show(shown: Items, door: &mut Door, title: Text, in_dollars: bool) {
        let Some(heading) = &shown.first::<Heading>().filter(|_| door.wants_prose()) else {
            return Self::write(shown, door, title, in_dollars);
        };
        say!(door, "{}: the league in {}.\n", title, { heading.month }.name());
        say!(door, "Players this month: {,}. Boards: {}.", heading.players, heading.boards);
        for (place, player) in (1..).zip(shown.all::<Score>()) {
            write_standing(door, place, &player.name, Amount { score: player.score, in_dollars });
            say!(door, "{}From {}.", if door.is_speech() { text!(" ") } else { text!("\n   ") }, &player.board.name);
        }
        if heading.boards != 0 {
            say!(door, "\nBoards, by their best five together:");
        }
        for team in shown.all::<Team>() {
            write_standing(door, team.place.into(), &team.board.name, Amount { score: team.score, in_dollars });
            if door.is_speech() && team.board.number == heading.reader {
                say!(door, " That is this board.");
            }
        }
        let winner = &heading.winner;
        if !winner.name.is_empty() {
            say!(door, "\nLast month's champion: {} of {}.", &winner.name, &winner.board.name);
        }
        door.put(b'\n');
    }

    /// Writes what was accepted under `title`, in 22 lines at most, to a bulletin or a caller's screen. With no tables
    /// it writes nothing. A buffer of 1,800 bytes holds the longest.
    #[inline(never)]
    pub fn write(shown: Items, out: &mut dyn Sink, title: Text, in_dollars: bool) {
        let Some(heading) = &shown.first::<Heading>() else { return };
        let ink = |place: u8, board: &Board| match place {
            _ if board.number == heading.reader => text!("~L"),
            1 => text!("~P"),
            _ => text!("~H"),
        };
        let write_score = |out: &mut dyn Sink, score: i64| {
            if in_dollars { say!(out, "~K{$26}\n", score) } else { say!(out, "~K{,26}\n", score) }
        };
        say!(out, "~7~L{} ~7- the league in ~P", title);
        { heading.month }.write(out);
        say!(out, "\n");
        write_winner(out, &heading.winner);
        say!(out, "~M  # Player                   Board                                       Score\n~E");
        repeat(out, HORIZONTAL_LINE, WIDTH);
        say!(out, "\n");
        for (place, player) in (1u8..).zip(shown.all::<Score>()) {
            say!(out, "~G{3} {}{-24} ~G{-23}", place, ink(place, &player.board), &player.name, &player.board.name);
            write_score(out, player.score);
        }
        if heading.boards == 0 {
            return say!(out, "~7    Nobody has played this month, on any board.\n");
        }
        say!(out, "~M  # Board                                    Players        Best five together\n");
        for team in shown.all::<Team>() {
            say!(out, "~G{3} {}{-40} ~G{,7}", team.place, ink(team.place, &team.board), &team.board.name, team.players);
            write_score(out, team.score);
        }
        say!(out, "~7Players this month: {,}. Boards: {}.\n", heading.players, heading.boards);
    }
}

fn write_winner(out: &mut dyn Sink, winner: &Score) {
    /// Two names of this length fit the line.
    const LONGEST: usize = 24;
    fn cut(name: &Name) -> &[u8] {
        name.bytes().get(..LONGEST).unwrap_or(name.bytes())
    }
    if winner.name.is_empty() {
        say!(out, "~GLast month's champion: ~Onobody\n");
    } else {
        say!(out, "~GLast month's champion: ~O{}~G of ~O{}\n", cut(&winner.name), cut(&winner.board.name));
    }
}
