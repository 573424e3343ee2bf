//! The game as it lies on disk, and one caller's way into it.
//!
//! Every action reads the characters afresh under the lock, applies the rules, and saves them and their news in one
//! transaction. So what another node or the sysop has done in the meantime is never written over, and a call can end
//! anywhere.

mod abroad;
mod action;
pub mod champions;
pub mod deleted;
pub mod diary;
mod edition;
pub mod hiring;
pub mod lookout;
pub mod mail;
pub mod notes;
pub mod open_game;
mod rebuild;
pub mod records;
mod reposting;
pub mod roster;
mod rounds;
mod solitude;
pub mod upkeep;
mod version_1;

use super::config::{Config, ConfigKey};
use super::language::message;
use super::maze::MazeFile;
use super::rules::character::{Gender, Handle, Preference};
use super::rules::{Context, Outcome};
use doorjamb::prelude::switches::is_native;
use doorjamb::prelude::{Lock, Name, PlayerId, Random, Stop};
use edition::Edition;
use notes::{HEADLINES, Memo, Posting};
use open_game::OpenGame;
use records::{PlayerRecord, World};
use roster::{Attendance, Roster};
use solitude::Solitude;
use upkeep::NightShift;
use zerocopy::IntoBytes;

/// What came of an attempt to do some work.
#[derive(PartialEq)]
enum Attempt {
    Done,
    MaintenanceIsDue,
}

/// What a visit is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A step, or a scene that it leads to. These concern no other player, so they may go by an earlier look at the roster.
    Walking,
    Other,
}

/// Between its methods it holds no lock.
pub struct SavedGame<'a> {
    pub config: &'a Config,
    pub maze: MazeFile,
    pub node: u16,
    /// The caller. In a job for the sysop it is nobody.
    pub id: PlayerId,
    /// The caller's record, the world and the highest player number, as of the last visit.
    pub me: PlayerRecord,
    pub world: World,
    pub last_number: u16,
    /// What came of the last action.
    pub outcome: Outcome,
    /// Nobody else was online at the last visit.
    is_alone: bool,
    solitude: Option<Solitude>,
    /// That of the roster at the last visit, unless it may have changed since.
    pub roster_edition: Option<Edition>,
    /// The caller's card may still be in a room that they have left.
    is_card_behind: bool,
    night_shift: NightShift,
}

impl<'a> SavedGame<'a> {
    #[inline(never)]
    pub fn open(config: &'a Config, node: u16) -> Result<Self, Stop> {
        Ok(Self {
            config,
            maze: MazeFile::open(&Lock::take(node)?, config.get(ConfigKey::Start), &mut || {})?,
            node,
            id: PlayerId::NOBODY,
            me: PlayerRecord::new(&Name::NOBODY),
            world: World::zeros(),
            last_number: 0,
            outcome: Outcome::default(),
            is_alone: false,
            solitude: None,
            roster_edition: None,
            is_card_behind: false,
            night_shift: NightShift::default(),
        })
    }

    /// Whether the caller has a character in this game.
    pub fn has_character(&self) -> bool {
        self.world.has(&self.me)
    }

    /// Begins the day if that is due, reads the caller's record afresh, and runs `work` under the lock. It is no `dyn`,
    /// because the linker would then have to allow for every `work` under every other call through a pointer.
    #[inline(always)]
    pub fn visit_for(
        &mut self,
        purpose: Purpose,
        work: &mut impl FnMut(&mut OpenGame, &mut PlayerRecord, &mut Context) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        while self.try_visit(purpose, work)? == Attempt::MaintenanceIsDue {
            self.catch_up()?;
        }
        Ok(())
    }

    /// The same, for anything but walking.
    #[inline(always)]
    pub fn visit_with(
        &mut self,
        work: &mut impl FnMut(&mut OpenGame, &mut PlayerRecord, &mut Context) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.visit_for(Purpose::Other, work)
    }

    #[inline(never)]
    fn catch_up(&mut self) -> Result<(), Stop> {
        self.open_up(|| {})
    }

    #[inline(never)]
    fn try_visit(
        &mut self,
        purpose: Purpose,
        work: &mut impl FnMut(&mut OpenGame, &mut PlayerRecord, &mut Context) -> Result<(), Stop>,
    ) -> Result<Attempt, Stop> {
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        let Some(attendance) = self.attendance(files, purpose)? else { return Ok(Attempt::MaintenanceIsDue) };
        files.is_alone = attendance.is_alone;
        self.read_caller(files)?;
        let context = &mut files.world.context(self.config, &mut self.maze);
        work(files, &mut self.me, context)?;
        self.end_visit(files, attendance)
    }

    /// As [`OpenGame::attendance`], from a recent look at the roster if that will do.
    #[inline(never)]
    fn attendance(&mut self, files: &mut OpenGame, purpose: Purpose) -> Result<Option<Attendance>, Stop> {
        let is_world_the_same = files.world.as_bytes() == self.world.as_bytes();
        let may_trust = purpose == Purpose::Walking && is_world_the_same && files.is_open_for_play();
        if may_trust && self.solitude.is_some_and(Solitude::is_recent) {
            return Ok(Some(Attendance::LISTED_ALONE));
        }
        let attendance = files.attendance(self.node, self.id.number())?;
        self.solitude = Solitude::found(&files.roster, attendance);
        Ok(attendance)
    }

    #[inline(never)]
    fn read_caller(&mut self, files: &mut OpenGame) -> Result<(), Stop> {
        if self.id == PlayerId::NOBODY {
            return Ok(());
        }
        let name = self.me.name;
        files.store.read_caller(self.id, &name, &mut self.me)?;
        self.me.data.limit_figures();
        files.note_presence(&mut self.me)
    }

    #[inline(never)]
    fn end_visit(&mut self, files: &mut OpenGame, attendance: Attendance) -> Result<Attempt, Stop> {
        self.world = files.world;
        self.last_number = files.store.last_number();
        self.is_card_behind |= files.is_card_behind;
        if !attendance.is_listed {
            files.roster.attend(self.node, self.id.number())?;
        }
        if !attendance.is_alone && !files.is_card_behind {
            self.catch_up_card(files)?;
        }
        self.is_alone = attendance.is_alone;
        self.roster_edition = match self.solitude {
            Some(solitude) if !files.roster.is_used() => Some(solitude.edition),
            _ => files.roster.settled_edition(),
        };
        if self.roster_edition.is_none() {
            self.solitude = None;
        }
        Ok(Attempt::Done)
    }

    /// Whether others are online who have yet to be shown where the caller has walked. Any visit but a step shows them.
    pub fn is_card_due(&self) -> bool {
        self.is_card_behind && !self.is_alone
    }

    /// Puts the caller's card in the room that they have walked to.
    fn catch_up_card(&mut self, files: &mut OpenGame) -> Result<(), Stop> {
        if core::mem::take(&mut self.is_card_behind) { files.update_card_of(self.id.number()) } else { Ok(()) }
    }

    /// Runs `work` under the lock, unless the caller has no character.
    #[inline(always)]
    pub fn visit(
        &mut self,
        work: &mut impl FnMut(&mut OpenGame, &mut PlayerRecord) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.visit_with(&mut |files, me, _| if files.world.has(me) { work(files, me) } else { Ok(()) })
    }

    /// Reads the caller's record and the world afresh.
    #[inline(never)]
    pub fn refresh(&mut self) -> Result<(), Stop> {
        self.visit(&mut |_, _| Ok(()))
    }

    /// Begins the call of a player whom the kit has signed in.
    #[inline(never)]
    pub fn begin_call(&mut self, id: PlayerId, name: &Name) -> Result<(), Stop> {
        let node = self.node;
        self.id = id;
        self.me.name = *name;
        self.visit_with(&mut |files, me, _| {
            // A DOS node has one call at a time, so whoever is still listed on this one has been cut off.
            if !is_native() {
                files.roster.depart(node, None)?;
            }
            files.update_card(me)?;
            if !files.world.has(me) {
                return Ok(());
            }
            // A power cut can keep a card and lose its place in the room's list.
            files.roster.enter(me.data.person.room, me.number())
        })
    }

    /// The record of player `number`, if they have a character.
    #[inline(never)]
    pub fn look_up(&mut self, number: u16) -> Result<Option<PlayerRecord>, Stop> {
        let mut player = None;
        self.visit(&mut |files, _| files.character(number).map(|found| player = found))?;
        Ok(player)
    }

    /// The id of player `number`, or nobody's if they have no character.
    #[inline(never)]
    pub fn id_of(&mut self, number: u16) -> Result<PlayerId, Stop> {
        Ok(self.look_up(number)?.map_or(PlayerId::NOBODY, |player| player.id()))
    }

    /// Whether `id` refers to someone who has a character.
    pub fn is_present(&mut self, id: PlayerId) -> Result<bool, Stop> {
        Ok(id != PlayerId::NOBODY && self.id_of(id.number())? == id)
    }

    /// Gives `wanted`, with a number after it if anyone goes by it.
    #[inline(never)]
    pub fn free_handle(&mut self, wanted: &Handle) -> Result<Handle, Stop> {
        let mut handle = *wanted;
        self.visit_with(&mut |files, _, _| files.free_handle(wanted).map(|free| handle = free))?;
        Ok(handle)
    }

    /// Gives the caller a new character, unless another node has just done so. If someone has just taken the handle, it
    /// gets a number.
    #[inline(never)]
    pub fn check_in(&mut self, handle: &Handle, gender: Gender, preference: Preference) -> Result<(), Stop> {
        self.visit_with(&mut |files, me, context| {
            if files.world.has(me) {
                return Ok(());
            }
            let handle = &files.free_handle(handle)?;
            me.data.check_in(handle, gender, preference, Random::for_player(&me.name));
            me.data.arrive(context.maze.start());
            me.data.person.day = context.today;
            files.admit(me);
            let memo = Memo::new(message!("news.arrived"), handle, 0, b"");
            let news = Posting { envelope: files.public(HEADLINES, me.id()), memo };
            files.save_all(&mut [me], &[news])
        })
    }

    /// Takes the caller of a DOS node off the list of those online.
    pub fn leave(node: u16) -> Result<(), Stop> {
        if is_native() {
            return Ok(());
        }
        Roster::open(&Lock::take(node)?).depart(node, None)
    }

    /// The same for a native door, where other callers may have the same node number.
    pub fn leave_shared_node(&self) -> Result<(), Stop> {
        Roster::open(&Lock::take(self.node)?).depart(self.node, Some(self.id.number()))
    }
}

impl World {
    /// What the rules need to know of the game.
    pub fn context<'a>(&self, config: &'a Config, maze: &'a mut MazeFile) -> Context<'a> {
        Context { config, maze, today: self.today(), epoch: self.epoch }
    }
}
