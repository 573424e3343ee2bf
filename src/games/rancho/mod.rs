//! Rancho Nevada: a contest of charm at a desert resort.

mod config;
mod configure;
mod editor;
mod files;
mod jobs;
mod language;
mod maze;
mod play;
mod rules;
mod sources;
mod switches;
mod world;

use config::Config;
use core::cmp::Reverse;
use doorjamb::prelude::Program;
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{
    Caller, Door, DoorGame, Lock, Options, PlayerCommand, Sink, Stop, Text, repeat, say, text, write_bulletins,
};
use doorjamb::prelude::{Job, PlayerFound};
use world::desk::Desk;
use world::ranking::Page;
use world::upkeep::Chores;
use world::{Names, World};

/// The door.
pub struct Rancho {
    config: Config,
    chores: Chores,
    /// `-M` was given.
    compile: bool,
    /// `-E` was given.
    edit: bool,
}

const TITLE: Text = text!("Rancho Nevada");

impl DoorGame for Rancho {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(switches::USAGE)
        .settings(switches::OWN)
        .files(world::FILES)
        .uart(Self::uart)
        .job(Self::job)
        .check(text!("Game"), Self::check)
        .check_text(|_| sources::check())
        .check_data(Self::check_data)
        .administer(Self::administer)
        .reset(Self::reset)
        .finish(Self::finish);

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        match self.config.get(config::Key::Ansi) {
            0 => {}
            2 => door.ask_ansi()?,
            _ => door.detect_ansi(),
        }
        door.set_editor(&self.config);
        play::visit(door, &self.config, self.chores)
    }
}

impl Rancho {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let mut rancho = Self { config: Config::default(), chores: Chores::empty(), compile: false, edit: false };
        rancho.config.read(options)?;
        switches::read(&mut rancho, options)?;
        Ok(rancho)
    }

    fn uart(&self, port: u8) -> Option<(u16, u8)> {
        self.config.port(port).map(|line| (line.base, line.irq))
    }

    fn job(&mut self, options: &Options) -> Result<Job, Stop> {
        if !self.compile {
            let _ = sources::follow_encoding(options.node(), self.config.get(config::Key::Start));
        }
        Ok(if jobs::run(self, options)? { Job::Done } else { Job::None })
    }

    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        sources::follow_encoding(options.node(), self.config.get(config::Key::Start))?;
        jobs::check(self, options.node())
    }

    #[inline(never)]
    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        for name in world::FILES {
            if File::find(name, Open::Read)?.is_some() {
                play::champion();
                let names = Names::find()?;
                let mut desk = Desk::open(lock, &names)?;
                let mut guest = zerocopy::FromZeros::new_zeroed();
                return (1..desk.store.players() + 1).try_for_each(|number| desk.store.load(number, &mut guest));
            }
        }
        Ok(())
    }

    fn administer(&mut self, lock: &Lock, errand: &PlayerCommand) -> Result<PlayerFound, Stop> {
        jobs::care(&mut Desk::open(lock, &Names::find()?)?, errand).map(PlayerFound::from)
    }

    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        Desk::open(lock, &Names::find()?)?.turn(Chores::RESET)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        if caller.name.is_empty() {
            jobs::maintain(self, caller.node)?;
        } else {
            World::leave(caller.node)?;
        }
        publish(options, caller.node)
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

/// Writes the bulletins that the sysop has asked for.
#[inline(never)]
fn publish(options: &Options, node: u16) -> Result<(), Stop> {
    let (names, lock) = (Names::find()?, Lock::take(node)?);
    let (desk, mut page) = (&mut Desk::open(&lock, &names)?, Page::new());
    desk.turn_page(&mut page, (Reverse(0), 0))?;
    let mut rows = heapless::Vec::<_, 15>::new();
    for &(Reverse(experience), number) in &page {
        let _ = rows.push((desk.roster.card(number)?, experience));
    }
    let champion = play::champion();
    write_bulletins(options, node, TITLE, |out: &mut dyn Sink| {
        say!(
            out,
            "~7~LRancho Nevada ~7- the most charming in the desert\n~GLast game's champion: ~O{}\n\n",
            champion.bytes()
        );
        say!(out, "~M  # Name                     Level    Experience\n~E");
        repeat(out, 0xC4, 54);
        for (place, (card, experience)) in (1u8..).zip(&rows) {
            let staff =
                if card.flags.contains(rules::character::Flags::EMPLOYEE) { text!(" staff") } else { text!("") };
            say!(out, "\n~G{3} {-24} ~G{5} ~K{,13}~7{}", place, &card.handle, card.level, *experience, staff);
        }
        out.put(b'\n');
    })
}
