//! Rancho Nevada: a contest of charm at a desert resort.

mod bulletin;
mod cache;
mod compiling;
mod config;
mod configure;
mod districts;
mod editor;
mod files;
mod jobs;
mod language;
#[allow(dead_code, reason = "LEAGUE is a program of its own")]
pub mod league;
mod maze;
mod play;
mod rules;
mod saved;
mod scenes;
mod sources;
mod switches;

use config::Config;
use doorjamb::prelude::{
    Caller, Door, DoorGame, Job, Lock, Options, PlayerCommand, PlayerFound, Program, Stop, Text, cold, text, very_cold,
};
use play::Title;
use saved::SavedGame;
use saved::open_game::OpenGame;
use saved::records::{OTHER_FILES, SAVES};
use saved::upkeep::Chores;

/// The door.
pub struct Rancho {
    config: Config,
    chores: Chores,
    /// `-M` was given.
    compile: bool,
    /// `-E` was given.
    edit: bool,
    title: Title,
}

const TITLE: Text = text!("Rancho Nevada");

impl DoorGame for Rancho {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(switches::USAGE)
        .settings(switches::OWN)
        .store(&SAVES)
        .files(OTHER_FILES)
        .uart(Self::uart)
        .job(Self::job)
        .check(text!("Game"), Self::check)
        .check_text(|_| sources::check())
        .check_data(Self::check_data)
        .administer(Self::administer)
        .reset(Self::reset)
        .welcome(|rancho, door| rancho.title.welcome(door, &rancho.config))
        .finish(Self::finish);

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        self.title.finish(door, &self.config)?;
        door.set_editor(&self.config);
        cold(|| play::visit(door, &self.config, self.chores, self.title))
    }
}

impl Rancho {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let mut rancho = Self {
            config: Config::default(),
            chores: Chores::empty(),
            compile: false,
            edit: false,
            title: Title::new(),
        };
        rancho.config.read(options)?;
        switches::read(&mut rancho, options)?;
        Ok(rancho)
    }

    fn uart(&self, port: u8) -> Option<(u16, u8)> {
        self.config.port(port).map(|line| (line.base, line.irq))
    }

    fn job(&mut self, options: &Options) -> Result<Job, Stop> {
        if !jobs::is_any_asked_for(self, options) {
            return Ok(Job::None);
        }
        very_cold(|| {
            if !self.compile {
                let _ = sources::follow_encoding(options.node(), self.config.get(config::ConfigKey::Start), &mut || {});
            }
            jobs::run(self, options)
        })
    }

    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        sources::follow_encoding(options.node(), self.config.get(config::ConfigKey::Start), &mut || {})?;
        jobs::check(self, options.node())
    }

    /// Reading the champion's name reports any fault in its file.
    fn check_data(&mut self, _: &Lock) -> Result<(), Stop> {
        play::champion();
        Ok(())
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        jobs::players::administer(&mut OpenGame::open(lock)?, command)
    }

    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        OpenGame::open(lock)?.begin_chores(Chores::RESET)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        if caller.name.is_empty() {
            jobs::maintain(self, caller.node)?;
        } else {
            SavedGame::leave(caller.node)?;
        }
        bulletin::write(options, caller.node)
    }
}

/// RCL.EXE: compiles the language file, and fails on any mistake.
#[allow(dead_code, reason = "it is a program of its own")]
pub fn rcl() -> Result<(), Stop> {
    jobs::rcl()
}

/// RNCONFIG.EXE: edits RANCHO.CFG.
#[allow(dead_code, reason = "it is a program of its own")]
pub fn rnconfig() -> Result<(), Stop> {
    configure::run()
}
