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

pub use configure::run as rnconfig;

use crate::door::bulletin;
use crate::door::care::{Errand, inspect};
use crate::door::disk::Disk;
use crate::door::dropfile::Caller;
use crate::door::launch::Game;
use crate::door::report::Stop;
use crate::door::report::output::{Held, Hold};
use crate::door::session::Door;
use crate::door::setup::{Options, Setting};
use crate::door::store::Lock;
use crate::door::template::{Sink, repeat};
use crate::sys::{Open, Text};
use crate::{say, text};
use config::Config;
use core::cmp::Reverse;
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

impl Game for Rancho {
    const TITLE: Text = text!("Rancho Nevada");
    const USAGE: Text = switches::USAGE;
    const SETTINGS: &'static [&'static Setting] = switches::OWN;
    const FILES: &'static [&'static [u8]] = world::FILES;
    const CHECKS: Option<Text> = Some(text!("Game"));

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let mut rancho = Self { config: Config::default(), chores: Chores::empty(), compile: false, edit: false };
        rancho.config.read(options)?;
        switches::read(&mut rancho, options)?;
        Ok(rancho)
    }

    fn uart(&self, port: u8) -> Option<(u16, u8)> {
        self.config.port(port).map(|line| (line.base, line.irq))
    }

    fn job(&mut self, options: &Options) -> Result<bool, Stop> {
        // Maintenance shows its progress between one lock and the next.
        let maintains = options.flag(&switches::MAINT) || self.edit || !self.chores.is_empty();
        let _held = Held::new(if maintains { Hold::Messages } else { Hold::Everything });
        if !self.compile {
            let _ = sources::follow_encoding(options.node(), self.config.get(config::Key::Start));
        }
        jobs::run(self, options)
    }

    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        sources::follow_encoding(options.node(), self.config.get(config::Key::Start))?;
        jobs::check(self, options.node())
    }

    fn check_text(&mut self) -> Result<(), Stop> {
        sources::check()
    }

    #[inline(never)]
    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        for name in Self::FILES {
            if Disk::find(name, Open::Read)?.is_some() {
                play::champion();
                return inspect::records(&mut Desk::open(lock, &Names::find()?)?.store);
            }
        }
        Ok(())
    }

    fn care(&mut self, lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
        jobs::care(&mut Desk::open(lock, &Names::find()?)?, errand)
    }

    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        Desk::open(lock, &Names::find()?)?.turn(Chores::RESET)
    }

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        match self.config.get(config::Key::Ansi) {
            0 => {}
            2 => door.ask_ansi()?,
            _ => door.detect_ansi(),
        }
        door.set_editor(&self.config);
        play::visit(door, &self.config, self.chores)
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
pub fn rcl() -> Result<(), Stop> {
    let _held = Held::new(Hold::Everything);
    jobs::rcl()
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
    bulletin::publish(options, node, Rancho::TITLE, |out: &mut dyn Sink| {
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
