//! The trait that doors implemented in the first release, as a [`Program`].

use crate::door::dropfile::Caller;
use crate::door::jobs::{self};
use crate::door::name::Name;
use crate::door::program::{DoorGame, Job, Program};
use crate::door::session::Door;
use crate::door::setup::{Options, Setting};
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::door::store::PlayerCommand;
use crate::door::store::PlayerFound;
use crate::sys::Text;
use crate::text;

/// New doors implement [`DoorGame`], whose [`Program`] has a method for each item here.
#[allow(missing_docs)]
pub trait Game: Sized {
    const TITLE: Text;
    const USAGE: Text = text!("");
    const SETTINGS: &'static [&'static Setting] = &[];
    const FILES: &'static [&'static [u8]] = &[];
    const TAKES_BARE_NAME: bool = false;
    const CHECKS: Option<Text> = None;

    fn prepare(options: &mut Options) -> Result<Self, Stop>;

    fn sysop(&self) -> Name {
        Name::NOBODY
    }

    fn uart(&self, _port: u8) -> Option<(u16, u8)> {
        None
    }

    fn job(&mut self, _options: &Options) -> Result<bool, Stop> {
        Ok(false)
    }

    fn check(&mut self, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }

    fn care(&mut self, _lock: &Lock, _command: &PlayerCommand) -> Result<bool, Stop> {
        Ok(false)
    }

    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        jobs::clear(lock, Self::FILES)
    }

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop>;

    fn finish(&mut self, _caller: &Caller, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }
}

/// Runs the door `G`, and ends the program with its errorlevel.
pub fn run<G: Game>() -> ! {
    super::launch::<Released<G>>()
}

pub struct Released<G>(G);

impl<G: Game> DoorGame for Released<G> {
    const PROGRAM: Program<Self> = {
        let mut program = Program::new(G::TITLE, |options| G::prepare(options).map(Self))
            .usage(G::USAGE)
            .settings(G::SETTINGS)
            .files(G::FILES)
            .sysop(|game| game.0.sysop())
            .uart(|game, port| game.0.uart(port))
            .job(|game, options| Ok(if game.0.job(options)? { Job::Done } else { Job::None }))
            .administer(|game, lock, command| game.0.care(lock, command).map(PlayerFound::from))
            .reset(|game, lock| game.0.reset(lock))
            .finish(|game, caller, options| game.0.finish(caller, options));
        program.takes_bare_name = G::TAKES_BARE_NAME;
        match G::CHECKS {
            Some(label) => program.check(label, |game, options| game.0.check(options)),
            None => program,
        }
    };

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        self.0.play(door)
    }
}
