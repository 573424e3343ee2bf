//! The game as it lies on disk, and one caller's way into it.
//!
//! Every action reads the characters afresh under the lock, applies the rules and saves. So what another node or the
//! sysop has done in the meantime is never written over, and a call can end anywhere.

pub mod deleted;
pub mod desk;
pub mod journal;
mod mail;
pub mod ranking;
pub mod roster;
pub mod upkeep;

pub use desk::Names;
pub use mail::Delivery;

use super::config::{Config, Key};
use super::language::message;
use super::maze::MazeFile;
use super::rules::character::{Flags, Handle};
use super::rules::trade::Trade;
use super::rules::{self, Action, Other, Outcome, Refusal, Setting};
use desk::{Desk, Guest, Shared};
use doorjamb::prelude::switches::is_native;
use doorjamb::prelude::{Lock, Name, Random, Stop, clock, files};
use journal::Note;
use upkeep::Chores;
use zerocopy::{FromZeros, IntoBytes};

/// The last champion's name, as one line of text.
pub const TOP: &[u8] = b"RANCHO.TOP";

/// The files that hold the game, with the names that ours take beside the original program's.
pub const FILES: &[&[u8]] = &[
    b"RANCHO.USR",
    b"RANCHO.US2",
    b"RANCHO.MSG",
    b"RANCHO.MS2",
    b"RANCHO.SCB",
    b"RANCHO.SC2",
    b"RANCHO.EVT",
    b"RANCHO.EV2",
    b"RANCHO.WHO",
    deleted::FILE,
    TOP,
];

/// Between its methods it holds no lock.
pub struct World<'a> {
    pub config: &'a Config,
    pub maze: MazeFile,
    pub names: Names,
    pub node: u16,
    /// The caller's record, as of the last visit. Its season is not the game's if they have no character.
    pub me: Guest,
    pub shared: Shared,
    /// How many records there are.
    pub players: u16,
    /// What came of the last action.
    pub outcome: Outcome,
}

impl<'a> World<'a> {
    #[inline(never)]
    pub fn open(config: &'a Config, node: u16) -> Result<Self, Stop> {
        let maze = MazeFile::open(&Lock::take(node)?, config.get(Key::Start))?;
        let (me, shared, outcome) = (Guest::new_zeroed(), Shared::new_zeroed(), Outcome::default());
        Ok(Self { config, maze, names: Names::find()?, node, me, shared, players: 0, outcome })
    }

    /// Whether the caller has a character in this game.
    pub fn has_character(&self) -> bool {
        self.me.season == self.shared.season && self.me.season != 0
    }

    /// Does `chores` and whatever is due, reads the caller's record afresh, and runs `work` under the lock.
    #[inline(never)]
    pub fn visit_with(
        &mut self,
        mut chores: Chores,
        work: &mut dyn FnMut(&mut Desk, &mut Guest, &mut Setting) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        while !chores.is_empty() || !self.try_visit(work)? {
            self.maintain(core::mem::take(&mut chores), |_| {})?;
        }
        Ok(())
    }

    /// Says whether it ran `work`, which it does not while maintenance must come first.
    #[inline(never)]
    fn try_visit(
        &mut self,
        work: &mut dyn FnMut(&mut Desk, &mut Guest, &mut Setting) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let lock = Lock::take(self.node)?;
        let desk = &mut Desk::open(&lock, &self.names)?;
        if desk.is_behind()? {
            return Ok(false);
        }
        let (name, number) = (self.me.name, self.me.number());
        // The sysop may have deleted them, and the number may be someone else's by now.
        if !desk.load(number, &mut self.me)? || self.me.name != name {
            self.me.zero();
        }
        desk.sign_in(&mut self.me)?;
        let shared = *desk.shared();
        work(
            desk,
            &mut self.me,
            &mut Setting { config: self.config, maze: &mut self.maze, today: shared.today, epoch: shared.epoch },
        )?;
        (self.shared, self.players) = (*desk.shared(), desk.store.players());
        desk.roster.attend(self.node, self.me.number()).map(|()| true)
    }

    /// Runs `work` under the lock, unless the caller has no character.
    pub fn visit(&mut self, work: &mut dyn FnMut(&mut Desk, &mut Guest) -> Result<(), Stop>) -> Result<(), Stop> {
        self.visit_with(Chores::empty(), &mut |desk, me, _| if me.season == 0 { Ok(()) } else { work(desk, me) })
    }

    /// Finds the record of the caller `name`, if there is one.
    pub fn find(&mut self, name: &Name, chores: Chores) -> Result<(), Stop> {
        let node = self.node;
        self.visit_with(chores, &mut |desk, me, _| {
            // A DOS node has one call at a time, so whoever is still listed on this one has been cut off.
            if !is_native() {
                desk.roster.depart(node, None)?;
            }
            if !desk.find_caller(name, me)? {
                me.zero();
                return Ok(());
            }
            desk.sign_in(me)?;
            desk.post(me)?;
            // A power cut can keep a card and lose its place in the room's list.
            let plays = me.season == desk.shared().season;
            desk.roster.shuffle(me.data.account.room, me.number(), plays)
        })
    }

    /// Gives `wanted`, with a number after it if anyone goes by it.
    #[inline(never)]
    pub fn free_handle(&mut self, wanted: &Handle) -> Result<Handle, Stop> {
        let mut handle = *wanted;
        self.visit_with(Chores::empty(), &mut |desk, _, _| {
            handle = desk.roster.free_handle(wanted, desk.store.players())?;
            Ok(())
        })?;
        Ok(handle)
    }

    /// Gives the caller `name` a new character, unless another node has just done so. If someone has just taken
    /// the handle, it gets a number.
    #[inline(never)]
    pub fn check_in(&mut self, name: &Name, handle: &Handle, gender: u8, preference: u8) -> Result<(), Stop> {
        self.visit_with(Chores::empty(), &mut |desk, me, setting| {
            let season = desk.shared().season;
            let known = desk.find_caller(name, me)?;
            if known && me.season == season {
                return Ok(());
            }
            let has_place = known || desk.find_place(me)?;
            let handle = &desk.roster.free_handle(handle, desk.store.players())?;
            me.data.check_in(handle, gender, preference, Random::for_player(name));
            me.data.arrive(setting.maze.start());
            me.data.account.day = setting.today;
            desk.admit(me, name, has_place)?;
            desk.announce(&mut Note::new(message!("news.arrived"), me.number(), handle, b""), None)
        })
    }

    /// Takes an action, about the character `other` if that is not 0. What came of it is in `outcome`.
    #[inline(never)]
    pub fn act(&mut self, action: Action, other: u16) -> Result<Result<(), Refusal>, Stop> {
        let (mut outcome, mut done) = (Outcome::default(), Err(message!("refuse.not_now")));
        self.visit_with(Chores::empty(), &mut |desk, me, setting| {
            if me.season == 0 {
                return Ok(());
            }
            if let Action::Trade(Trade::Handle(handle)) = &action
                && desk.is_taken(handle, me)?
            {
                done = Err(message!("refuse.handle_taken"));
                return Ok(());
            }
            let number = if me.data.bout.kind != 0 { me.data.bout.number } else { other };
            let them = &mut Guest::new_zeroed();
            let present = number != me.number() && desk.load(number, them)?;
            let (mine, theirs) = (me.data, them.data);
            let online = matches!(action, Action::Meet) && desk.roster.header()?.is_online(number);
            let is_challenging_me = theirs.bout.kind != 0 && theirs.bout.number == me.number();
            let other = present.then_some(Other { number, character: &mut them.data, online, is_challenging_me });
            done = rules::apply(&mut me.data, other, action, setting, &mut outcome);
            setting.maze.check_reads()?;
            if matches!(action, Action::BeginRound) {
                let now = clock::now();
                me.data.account.minute = u16::from(now.hour) * 60 + u16::from(now.minute);
            }
            if done.is_err() {
                (me.data, them.data, outcome) = (mine, theirs, Outcome::default());
            }
            let other_name = if present { &theirs.account.handle } else { &me.data.bout.handle };
            let mut note =
                Note::new(message!("news.arrived"), me.number(), &me.data.account.handle, other_name.bytes());
            for news in &outcome.news {
                (note.what, note.amount, note.to, note.previous) = (news.what, news.amount, 0, 0);
                desk.announce(&mut note, None)?;
                if let Some(personal) = news.personal.filter(|_| present && !them.data.has(Flags::EMPLOYEE)) {
                    note.what = personal;
                    desk.announce(&mut note, Some(them))?;
                }
            }
            match (me.data.as_bytes() != mine.as_bytes(), them.data.as_bytes() != theirs.as_bytes()) {
                _ if outcome.champion && !me.data.has(Flags::EMPLOYEE) => crown(desk, me),
                (true, changed) => desk.save(me, changed.then_some(them)),
                (false, true) => desk.save(them, None),
                // It may have been the roster that was wrong.
                (false, false) if present => desk.post(them),
                (false, false) => Ok(()),
            }
        })?;
        self.outcome = outcome;
        Ok(done)
    }

    /// Takes the caller of a DOS node off the list of those online.
    pub fn leave(node: u16) -> Result<(), Stop> {
        if is_native() {
            return Ok(());
        }
        roster::Roster::open(&Lock::take(node)?)?.depart(node, None)
    }

    /// The same for a native door, where other callers may have the same node number.
    pub fn leave_shared_node(&self) -> Result<(), Stop> {
        roster::Roster::open(&Lock::take(self.node)?)?.depart(self.node, Some(self.me.number()))
    }
}

/// Writes the champion's name, and starts the game afresh.
#[inline(never)]
fn crown(desk: &mut Desk, me: &Guest) -> Result<(), Stop> {
    files::make(TOP, |top| top.write(me.data.account.handle.bytes()).and_then(|()| top.write(b"\r\n")))?;
    desk.turn(Chores::RESET)
}
