//! LEAGUE, the program that takes the doors' standings and events to the other boards of a league.
//!
//! `docs/league.md` is its manual, and `docs/league-format.md` explains the exchange. It knows no game: each offers its
//! parts through the traits of `door::league`. Every board runs the code in [`member`]. The hub's board runs that in
//! [`hub`] as well, and the two talk through packets like any others.

mod bulletin;
mod busy;
mod channel;
mod config;
mod doors;
mod exchange;
mod hub;
mod jobs;
mod keys;
mod mailer;
mod member;
mod membership;
mod packet;
mod parts;
mod status;

use crate::door::league::EachPart;
use crate::door::report::output::Stdout;
use crate::door::report::report_at_once;
use crate::door::stop::Stop;
use crate::{say, text};
use busy::Busy;
use config::{Command, Config};
use doors::Doors;
use membership::Membership;

/// The games that a LEAGUE program serves.
pub trait LeagueGames {
    /// Calls `each` for every part that they have in a league, in the order of the bulletin.
    fn each_part(each: &mut impl EachPart);
}

/// What every step of a run works with.
struct Run<'a> {
    config: &'a Config,
    doors: Doors<'a>,
    /// It is saved at the end of the run. A power cut before that only has some things sent again.
    me: Membership,
    /// The first fault that the run has gone on from, such as that of one door or one link.
    result: Result<(), Stop>,
    has_written_league_files: bool,
    /// What came of writing the bulletins, if that has been done since the last packet's tables.
    bulletins: Option<Result<(), Stop>>,
    packets_read: u16,
    packets_written: u16,
}

impl Run<'_> {
    /// Keeps a fault, which has been reported, for the errorlevel, and goes on.
    fn go_on<T>(&mut self, result: Result<T, Stop>) -> Option<T> {
        result.inspect_err(|&stop| self.result = self.result.and(Err(stop))).ok()
    }
}

/// Runs LEAGUE from its command line to its end, and gives what would be its errorlevel.
pub fn run<G: LeagueGames>() -> Result<(), Stop> {
    report_at_once();
    let config = &mut Config::new();
    let command = config.read_command_line()?;
    match command {
        Command::Help => {
            help();
            return Ok(());
        }
        Command::Unlock => return Busy::clear(),
        _ => config.read_file()?,
    }
    let _busy = Busy::take()?;
    let run = &mut Run {
        config,
        doors: Doors::new(config),
        me: Membership::zeros(),
        result: Ok(()),
        has_written_league_files: false,
        bulletins: None,
        packets_read: 0,
        packets_written: 0,
    };
    run.me.load()?;
    run.doors.find::<G>();
    let result = match command {
        Command::Exchange => exchange::exchange_aloud::<G>(run),
        Command::Status => status::show::<G>(run),
        Command::Check => status::check::<G>(run),
        _ => jobs::obey(run, command).and_then(|()| exchange::exchange::<G>(run)),
    };
    result.and(run.result)
}

fn help() {
    say!(
        &mut Stdout,
        "LEAGUE {}: plays Doorjamb's doors across boards, through your mailer.\n\n  \
         LEAGUE                        read what has come, write what must go, and\n                                \
         rewrite the bulletins; run it after mail\n  \
         LEAGUE /NEW=Name /BOARD=Name  found a league, with this board as its hub\n  \
         LEAGUE /JOIN=file             join, or take a new key, or take over as hub\n  \
         LEAGUE /LEAVE                 leave the league\n  \
         LEAGUE /STATUS                say who was last heard when, and what waits\n  \
         LEAGUE /CHECK                 the same, and try LEAGUE.CFG and its folders\n  \
         LEAGUE /UNLOCK                clear a dead run's lock; only without SHARE\n\n\
         On the hub, with a board's name or number:\n  \
         LEAGUE /INVITE=Board          write the one file that its sysop needs\n  \
         LEAGUE /REKEY=Board           replace its key, and write a new invitation\n  \
         LEAGUE /REMOVE=Board          put it out of the league\n  \
         LEAGUE /HANDOVER=Board        make it the hub\n\n\
         Write a blank in a name as _. LEAGUE.DOC is the manual.\n",
        text!(env!("CARGO_PKG_VERSION"))
    );
}
