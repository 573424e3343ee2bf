//! The weekly challenge across boards. The hub checks that a win was on the league's map, and trusts its date.

use super::{CHALLENGE_FILE, DOOR};
use crate::games::breed::best_dates::{PLACES_IN_A_WEEK, WeekTable};
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::scenario::{TURNS_ALLOWED, Week, challenge_land};
use doorjamb::prelude::league::{Board, BoardNumber, DoorFiles, Filter, Hub, Item, Items, League, Sheet, Standings};
use doorjamb::prelude::{Door, Lock, Name, Sink, Stop, keep_best, record, say, text};
use heapless::Vec;

const MOST_WINS: usize = 10;
const MOST_TEAMS: usize = 5;
/// A board scores the turns that so many of its best had to spare.
const TEAM: usize = 5;

record! {
    struct Win {
        week: Week,
        land_number: u16,
        date: u8,
        name: Name,
        /// The hub fills it in.
        board: Board,
    }
}

impl Item for Win {
    const TAG: u8 = 1;
}

record! {
    struct Team {
        place: u8,
        wins: u8,
        spare_turns: u16,
        board: Board,
    }
}

impl Item for Team {
    const TAG: u8 = 2;
}

record! {
    struct Heading {
        /// The board that the table is for.
        reader: BoardNumber,
        last_winner: Win,
    }
}

impl Item for Heading {
    const TAG: u8 = 3;
}

#[derive(Default)]
pub struct Table {
    wins: Vec<Win, MOST_WINS>,
    teams: Vec<Team, MOST_TEAMS>,
    /// The number and the spare turns of each board that has a win.
    scores: Vec<(BoardNumber, u16), 255>,
    last_winner: Option<Win>,
}

pub struct Challenge;

/// `board` as a team with no place yet, if it has a win this week.
fn team(hub: &Hub, board: &Board, kept: Items) -> Option<Team> {
    let mut team = Team { board: *board, ..Team::zeros() };
    for win in kept.all::<Win>().filter(|win| win.week == Week::of(hub.today)).take(TEAM) {
        team.wins += 1;
        team.spare_turns += (TURNS_ALLOWED as u16).saturating_sub(win.date.into());
    }
    (team.wins != 0).then_some(team)
}

impl Standings for Challenge {
    const NUMBER: u8 = 5;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = CHALLENGE_FILE;

    type Merged = Table;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        let Some(store) = &mut PLAYERS.open_if_made(lock)? else { return Ok(()) };
        let Some(table) = &WeekTable::as_saved(store)? else { return Ok(()) };
        let names = &mut table.places().iter().map(|place| place.name).collect::<Vec<Name, PLACES_IN_A_WEEK>>();
        store.make_names_public(names)?;
        for (place, &name) in table.places().iter().zip(names.iter()) {
            let date = u8::try_from(place.date).unwrap_or(0);
            report.add(&Win { week: table.week, land_number: table.land_number, date, name, board: Board::zeros() });
        }
        Ok(())
    }

    fn verify(hub: &Hub, report: Items, kept: Items, keep: &mut Sheet) {
        let this_week = Week::of(hub.today);
        let is_true = |win: &Win| {
            let is_recent = win.week == this_week || this_week.follows(win.week);
            let is_possible = (1..=TURNS_ALLOWED).contains(&win.date.into()) && !win.name.is_empty();
            is_recent && is_possible && win.land_number == challenge_land(hub.seed(win.week.monday()) as u32)
        };
        for win in report.all::<Win>().take(PLACES_IN_A_WEEK).filter(is_true) {
            keep.add(&Win { board: Board::zeros(), ..win });
        }
        // A board forgets last week at its first win in this one.
        let is_last_weeks = |win: &Win| this_week.follows(win.week);
        if !keep.items().all().any(|win| is_last_weeks(&win))
            && let Some(best) = kept.all().find(is_last_weeks)
        {
            keep.add(&best);
        }
    }

    fn merge(table: &mut Table, hub: &Hub, board: &Board, kept: Items) {
        let this_week = Week::of(hub.today);
        for win in kept.all::<Win>().map(|win| Win { board: *board, ..win }) {
            if win.week == this_week {
                keep_best(&mut table.wins, win, |other| other.date <= win.date);
            } else if this_week.follows(win.week) && table.last_winner.is_none_or(|best| win.date < best.date) {
                table.last_winner = Some(win);
            }
        }
        if let Some(team) = team(hub, board, kept) {
            let _ = table.scores.push((board.number, team.spare_turns));
            keep_best(&mut table.teams, team, |other| other.spare_turns >= team.spare_turns);
        }
    }

    fn publish(table: &Table, hub: &Hub, board: &Board, kept: Items, tables: &mut Sheet) {
        tables.add(&Heading { reader: board.number, last_winner: table.last_winner.unwrap_or_else(Win::zeros) });
        for win in &table.wins {
            tables.add(&Win { date: win.date, name: win.name, board: win.board, ..Win::zeros() });
        }
        for (place, team) in (1..).zip(&table.teams) {
            tables.add(&Team { place, ..*team });
        }
        let is_listed = table.teams.iter().any(|team| team.board.number == board.number);
        if let Some(own) = team(hub, board, kept).filter(|_| !is_listed) {
            let is_ahead = |number, spare| spare > own.spare_turns || spare == own.spare_turns && number < board.number;
            let ahead = table.scores.iter().filter(|&&(number, spare)| is_ahead(number, spare)).count();
            tables.add(&Team { place: (ahead as u8).saturating_add(1), ..own });
        }
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        let clean_board = |board: Board| Board { name: filter.name(&board.name), ..board };
        let clean = |win: Win| Some(Win { name: filter.player(&win.name)?, board: clean_board(win.board), ..win });
        let Some(heading) = tables.first::<Heading>() else { return Ok(()) };
        shown.add(&Heading { last_winner: clean(heading.last_winner).unwrap_or_else(Win::zeros), ..heading });
        for win in tables.all().take(MOST_WINS).filter_map(clean) {
            shown.add(&win);
        }
        for team in tables.all::<Team>().take(MOST_TEAMS + 1) {
            shown.add(&Team { board: clean_board(team.board), ..team });
        }
        Ok(())
    }

    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        write(shown, out);
    }
}

/// Shows a caller the table, in sentences if its columns would be lost on them.
#[inline(never)]
pub fn show(shown: Items, door: &mut Door) {
    let Some(heading) = &shown.first::<Heading>().filter(|_| door.wants_prose()) else { return write(shown, door) };
    say!(door, "The league's weekly challenge\n");
    if shown.first::<Team>().is_none() {
        say!(door, "Nobody has won it yet, on any board.\n");
    }
    for (place, win) in (1u8..).zip(shown.all::<Win>()) {
        say!(door, "{}. {} of {}, at ", place, &win.name, &win.board.name);
        write_date(door, win.date.into());
        say!(door, ".\n");
    }
    if shown.first::<Team>().is_some() {
        say!(door, "Boards, by their best five:\n");
    }
    for team in shown.all::<Team>() {
        let ours = if team.board.number == heading.reader { text!(", which is this board") } else { text!("") };
        say!(door, "{}. {}{}: wins {}, ", team.place, &team.board.name, ours, team.wins);
        say!(door, "turns to spare {}.\n", team.spare_turns);
    }
    let winner = &heading.last_winner;
    if !winner.name.is_empty() {
        say!(door, "Last week's winner: {} of {}.\n", &winner.name, &winner.board.name);
    }
}

/// Writes the table in 21 lines at most.
#[inline(never)]
pub fn write(shown: Items, out: &mut dyn Sink) {
    let Some(heading) = &shown.first::<Heading>() else { return };
    let ink = |board: &Board| if board.number == heading.reader { text!("~L") } else { text!("~H") };
    say!(out, "~7~LBreed's weekly challenge ~7- one map for the whole league\n");
    let winner = &heading.last_winner;
    if !winner.name.is_empty() {
        say!(out, "~GLast week's winner: ~O{-24}~G of ~O{-24}\n", &winner.name, &winner.board.name);
    }
    if shown.first::<Team>().is_none() {
        return say!(out, "~7    Nobody has won it yet, on any board.\n");
    }
    say!(out, "~M  # Governor                 Board                                     Won at\n");
    for (place, win) in (1u8..).zip(shown.all::<Win>()) {
        say!(out, "~G{3} {}{-24} ~G{-40} ~K", place, ink(&win.board), &win.name, &win.board.name);
        write_date(out, win.date.into());
        say!(out, "\n");
    }
    say!(out, "\n~M  # Board                                    Best five     Turns to spare\n");
    for team in shown.all::<Team>() {
        say!(
            out,
            "~G{3} {}{-40} ~G{9}~K{19}\n",
            team.place,
            ink(&team.board),
            &team.board.name,
            team.wins,
            team.spare_turns
        );
    }
}
