//! The league's bulletins, which hold every game's tables.

use super::membership::Standing;
use super::parts::{STANDINGS, StandingsJob, with_standings};
use super::{LeagueGames, Run};
use crate::door::bulletin::write_bulletins;
use crate::door::league::{Items, SHEET_BYTES, Standings};
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::{say, text};
use heapless::Vec;

/// Tables are read until this is nearly full, and then written, so that the disk does not go to and fro.
const TABLES_BYTES: usize = 3 * SHEET_BYTES;

struct WriteTables<'a>(Items<'a>, &'a mut dyn Sink);

impl StandingsJob for WriteTables<'_> {
    type Output = ();

    #[inline(never)]
    fn run<S: Standings>(self) {
        S::write_bulletin(self.0, self.1);
    }
}

/// Writes each bulletin that the sysop has asked for, unless that has been done.
#[inline(never)]
pub fn write_once<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    let text = |out: &mut dyn Sink| write_text::<G>(run, out);
    let write = || write_bulletins(&run.config.options, run.config.node(), text!("League tables"), text);
    let result = run.bulletins.unwrap_or_else(write);
    *run.bulletins.insert(result)
}

fn write_text<G: LeagueGames>(run: &Run, out: &mut dyn Sink) {
    let league = &run.me.league;
    say!(out, "~7~O{}\n", &league.name);
    if run.me.standing() != Standing::Member {
        return say!(out, "~7{} is no longer in this league.\n", &league.board.name);
    }
    if league.boards == 0 {
        return say!(out, "~7{} has joined, and waits to hear from the hub.\n", &league.board.name);
    }
    say!(out, "~7Boards: {}. Ours is ~L{}~7, as of ", league.boards, &league.board.name);
    { run.me.channel.heard_day }.write(out);
    say!(out, ".\n");
    let parts = run.doors.standings();
    let mut parts = parts.iter().filter(|part| part.is_shown).peekable();
    let mut buffer = [0; TABLES_BYTES];
    while parts.peek().is_some() {
        let mut tables = Vec::<(u8, Items), STANDINGS>::new();
        let mut rest = &mut buffer[..];
        while let Some(part) = parts.next_if(|_| rest.len() >= SHEET_BYTES) {
            let (Some(folder), Some(file)) = (part.folder, part.file) else { continue };
            // A file that cannot be read has been reported, and the other games' tables are still worth having.
            let read = run.doors.inside(folder, || Items::read_unlocked(file, &mut rest[..SHEET_BYTES]));
            let length = read.map_or(0, |shown| shown.bytes().len());
            let (shown, after) = rest.split_at_mut(length);
            let _ = tables.push((part.number, Items::new(shown)));
            rest = after;
        }
        for (number, shown) in tables.into_iter().filter(|(_, shown)| !shown.is_empty()) {
            say!(out, "\n");
            with_standings::<G, _>(number, WriteTables(shown, out));
        }
    }
}
