//! Finding the doors, and working in their folders.

use super::LeagueGames;
use super::config::{self, Config, MOST_DOOR_FOLDERS};
use super::mailer::join;
use super::parts::{POSTS, PartSet, STANDINGS};
use crate::door::disk::Path;
use crate::door::league::{DoorFiles, EachPart, Filter, LEAGUE_FILE, Post, Standings, digest};
use crate::door::stop::Stop;
use crate::door::store::{Lock, PAUSE, TurnStart};
use crate::{report, sys};
use core::cell::Cell;
use heapless::Vec;

/// The time that is allowed for a visit that cannot let other nodes in, in milliseconds.
const VISIT_MILLIS: u32 = 1000;

/// One of the folders that are looked in.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Folder {
    /// Its place among the `DOOR` lines. The one after them is LEAGUE's own.
    index: u8,
    /// Whether it has the file that tells a door of its league.
    pub has_league_file: bool,
    /// Follows the times of its bans and its word filter, and is 0 if it has neither.
    lists_stamp: u32,
    /// A restore or a reset was cut short, so its stores may be of different days.
    is_half_restored: bool,
}

/// One of the games' parts.
#[derive(Clone, Copy)]
pub struct Part {
    pub number: u8,
    pub door: DoorFiles,
    /// The file of its tables. A game's events have none.
    pub file: Option<&'static [u8]>,
    /// Where its door is, if this board has it.
    pub folder: Option<Folder>,
    /// Whether `file` is there.
    pub has_file: bool,
    /// As [`Standings::IS_SHOWN`].
    pub is_shown: bool,
}

/// Visits to one folder that have followed each other too closely for a waiting node to get the lock between them.
#[derive(Clone, Copy)]
struct Stay {
    folder: u8,
    start: TurnStart,
    /// The clock when the last of them ended.
    end: u32,
}

pub struct Doors<'a> {
    config: &'a Config,
    /// In the order in which the games offer them.
    parts: Vec<Part, { STANDINGS + POSTS }>,
    stay: Cell<Option<Stay>>,
}

impl EachPart for Doors<'_> {
    fn standings<S: Standings>(&mut self) {
        const { assert!(S::NUMBER != 0 && (S::NUMBER as usize) < STANDINGS, "standings are numbered from 1 to 15") };
        self.add(S::NUMBER, S::DOOR, Some(S::FILE), S::IS_SHOWN);
    }

    fn post<P: Post>(&mut self) {
        const { assert!(P::NUMBER != 0 && (P::NUMBER as usize) < POSTS, "events are numbered from 1 to 7") };
        self.add(P::NUMBER, P::DOOR, None, false);
    }
}

impl<'a> Doors<'a> {
    #[inline(always)]
    pub fn new(config: &'a Config) -> Self {
        Self { config, parts: Vec::new(), stay: Cell::new(None) }
    }

    #[inline(never)]
    fn add(&mut self, number: u8, door: DoorFiles, file: Option<&'static [u8]>, is_shown: bool) {
        let is_taken = self.parts.iter().any(|part| part.number == number && part.file.is_some() == file.is_some());
        assert!(!is_taken, "two games have given their parts one number");
        let _ = self.parts.push(Part { number, door, file, folder: None, has_file: false, is_shown });
    }

    /// Looks for each door in the folders of LEAGUE.CFG, and then in our own.
    #[inline(never)]
    pub fn find<G: LeagueGames>(&mut self) {
        G::each_part(self);
        (0..=self.config.door_folders.len()).for_each(|index| self.look_in(index as u8));
    }

    #[inline(never)]
    fn look_in(&mut self, index: u8) {
        let mut folder = Folder { index, ..Folder::default() };
        let mut found = [(false, false); STANDINGS + POSTS];
        sys::list(&self.path(folder), &mut |name, changed| {
            let is = |file: &[u8]| name.eq_ignore_ascii_case(file);
            let starts = |stem: &[u8]| name.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
            folder.has_league_file |= is(LEAGUE_FILE);
            folder.is_half_restored |= name.last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".RST"));
            if starts(b"BANNED.") || starts(b"BADWORDS.") {
                folder.lists_stamp ^= digest(&[name, &changed.to_le_bytes()]) as u32;
            }
            for (part, (has_door, has_file)) in self.parts.iter().zip(&mut found) {
                *has_door |= is(part.door.program) || is(part.door.store);
                *has_file |= part.file.is_some_and(is);
            }
        });
        for (part, (has_door, has_file)) in self.parts.iter_mut().zip(found) {
            if has_door && part.folder.is_none() {
                part.folder = Some(folder);
                part.has_file = has_file;
            }
        }
    }

    /// The folder's name, as the sysop wrote it. Our own is empty.
    pub fn name(&self, folder: Folder) -> &[u8] {
        self.config.door_folders.get(usize::from(folder.index)).map_or(b"", |name| name)
    }

    /// The same, ready to have a file's name after it.
    fn path(&self, folder: Folder) -> Path {
        join(self.name(folder), b"")
    }

    /// The parts for which this board has the door.
    fn served(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.folder.is_some())
    }

    /// The numbers of all that this release has, whether or not this board has their doors.
    pub fn known_standings(&self) -> impl Iterator<Item = u8> {
        self.parts.iter().filter(|part| part.file.is_some()).map(|part| part.number)
    }

    pub fn standings(&self) -> Vec<Part, STANDINGS> {
        self.served().filter(|part| part.file.is_some()).copied().collect()
    }

    pub fn posts(&self) -> Vec<Part, POSTS> {
        self.served().filter(|part| part.file.is_none()).copied().collect()
    }

    pub fn standings_set(&self) -> PartSet {
        PartSet::of(self.standings().iter().map(|part| part.number))
    }

    pub fn post_set(&self) -> PartSet {
        PartSet::of(self.posts().iter().map(|part| part.number))
    }

    /// One part of each door that this board has.
    pub fn each_door(&self) -> impl Iterator<Item = &Part> {
        let is_first = |part: &&Part| {
            self.served()
                .find(|other| other.door.store == part.door.store)
                .is_some_and(|first| core::ptr::eq(first, *part))
        };
        self.served().filter(is_first)
    }

    /// The folders that have a door.
    pub fn folders(&self) -> Vec<Folder, { MOST_DOOR_FOLDERS + 1 }> {
        let with_index = |index| self.served().filter_map(|part| part.folder).find(|folder| folder.index == index);
        (0..=MOST_DOOR_FOLDERS as u8).filter_map(with_index).collect()
    }

    /// Reports each `DOOR` line that has led to no door.
    #[inline(never)]
    pub fn check_folders(&self) -> Result<(), Stop> {
        let used = self.folders();
        let mut result = Ok(());
        for (index, name) in (0..).zip(&self.config.door_folders) {
            if !used.iter().any(|folder| folder.index == index) {
                report!("{}: there is no door in {}, or an earlier DOOR line has the same one", config::FILE, name);
                result = Err(Stop::Setup);
            }
        }
        result
    }

    /// Changes whenever a door's bans or word filter do.
    pub fn lists_stamp(&self) -> u32 {
        self.folders().iter().fold(0, |stamp, folder| stamp.rotate_left(3) ^ folder.lists_stamp)
    }

    /// Does `work` with relative paths starting in `folder`.
    #[inline(always)]
    pub fn inside<T>(&self, folder: Folder, work: impl FnOnce() -> T) -> T {
        self.enter(folder);
        let result = work();
        sys::leave_folder();
        result
    }

    #[inline(never)]
    fn enter(&self, folder: Folder) {
        sys::enter_folder(&self.path(folder));
    }

    /// Does `work` in a door's folder, under its lock. The door's own log has any fault, and ours says where to look.
    #[inline(always)]
    pub fn visit<T>(&self, folder: Option<Folder>, work: impl FnOnce(&Lock) -> Result<T, Stop>) -> Result<T, Stop> {
        let folder = self.open_folder(folder)?;
        let visit = || {
            let lock = &self.lock(folder)?;
            let result = work(lock);
            self.stay.set(Some(Stay { folder: folder.index, start: lock.turn_start(), end: sys::millis() }));
            result
        };
        self.inside(folder, visit).inspect_err(|_| self.report_fault(folder))
    }

    #[inline(never)]
    fn lock(&self, folder: Folder) -> Result<Lock, Stop> {
        let stay = self.stay.get().filter(|stay| stay.folder == folder.index && sys::millis() - stay.end < PAUSE);
        let lock = Lock::take(self.config.node())?;
        if let Some(stay) = stay {
            lock.go_on_with_turn(stay.start);
            if !lock.has_time_for(VISIT_MILLIS) {
                lock.let_others_in()?;
            }
        }
        Ok(lock)
    }

    /// The same, with the door's bans and word filter.
    #[inline(always)]
    pub fn visit_with_filter<T>(
        &self,
        folder: Option<Folder>,
        work: impl FnOnce(&Lock, &Filter) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.visit(folder, |lock| {
            let mut filter = Filter::default();
            if folder.is_some_and(|folder| folder.lists_stamp != 0) {
                filter.read();
            }
            work(lock, &filter)
        })
    }

    #[inline(never)]
    fn open_folder(&self, folder: Option<Folder>) -> Result<Folder, Stop> {
        let folder = folder.ok_or(Stop::Setup)?;
        if folder.is_half_restored {
            report!("{}*.RST: a restore was cut short. Run the door with /CHECK to finish it", &self.path(folder));
            return Err(Stop::Disk);
        }
        Ok(folder)
    }

    #[inline(never)]
    fn report_fault(&self, folder: Folder) {
        report!("A door was not served; {}DOORJAMB.LOG says why. Its mail will come again", &self.path(folder));
    }
}
