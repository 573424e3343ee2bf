//! The league's bulletins, which hold every game's tables.

use super::membership::Standing;
use super::parts::{StandingsJob, with_standings};
use super::{LeagueGames, Run};
use crate::door::bulletin::write_bulletins;
use crate::door::league::{Items, SHEET_BYTES, Standings};
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::{say, text};

struct WriteTables<'a>(Items<'a>, &'a mut dyn Sink);

impl StandingsJob for WriteTables<'_> {
    type Output = ();

    #[inline(never)]
    fn run<S: Standings>(self) {
        S::write_bulletin(self.0, self.1);
    }
}

/// Writes each bulletin that the sysop has asked for.
#[inline(never)]
pub fn write<G: LeagueGames>(run: &Run) -> Result<(), Stop> {
    write_bulletins(&run.config.options, run.config.node(), text!("League tables"), |out| write_text::<G>(run, out))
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
    let mut buffer = [0; SHEET_BYTES];
    for part in run.doors.standings() {
        let (Some(folder), Some(file)) = (part.folder, part.file) else { continue };
        // A file that cannot be read has been reported, and the other games' tables are still worth having.
        let shown = run.doors.inside(folder, || Items::read_unlocked(file, &mut buffer)).unwrap_or_default();
        if !shown.is_empty() {
            say!(out, "\n");
            with_standings::<G, _>(part.number, WriteTables(shown, out));
        }
    }
}
