//! The nightly round of the employees, and the sysop's chores.
//!
//! Each step is a save of its own, and each employee remembers the last cycle that saw to them. So an interrupted
//! cycle is simply run again, and nobody advances twice.

use super::desk::{Desk, EMPLOYEE_MARK, Guest};
use crate::door::date::Day;
use crate::door::disk::{Disk, Line, Path};
use crate::door::name::Name;
use crate::door::random::Random;
use crate::door::report::Stop;
use crate::door::store::{MOST_PLAYERS, Scan};
use crate::door::template::Sink;
use crate::games::rancho::config::{Config, Key};
use crate::games::rancho::files::Signature;
use crate::games::rancho::language::random_line;
use crate::games::rancho::maze::Maze;
use crate::games::rancho::rules::character::{FEMALE, Flags, Handle};
use crate::games::rancho::rules::{Setting, staff};
use crate::say;
use crate::sys::{self, Open};
use zerocopy::{FromZeros, IntoBytes};

/// Deleting it forces a cycle.
const MARKER: &[u8] = b"RANCHO.MKR";
/// A clock that is up to this many days behind is waited for. One further behind is believed.
const WAIT: u16 = 7;

bitflags::bitflags! {
    /// What to do besides what is due.
    #[derive(Clone, Copy, Default)]
    pub struct Chores: u8 {
        const PAY = 1;
        const WANDER = 2;
        const RECOVER = 4;
        const RESET = 8;
        const CYCLE = 16;
    }
}

/// A name from the lists.
#[inline(never)]
pub fn make_name(gender: u8, surname: bool, random: &mut Random) -> Handle {
    let (mut name, mut last) = (Line::new(), Line::new());
    random_line(if gender == FEMALE { b"GIRLNAME.LST" } else { b"BOYSNAME.LST" }, random, &mut name);
    if surname || name.is_empty() {
        random_line(b"LASTNAME.LST", random, &mut last);
        say!(&mut name, " {}", &last[..]);
    }
    Handle::new(if name.trim_ascii().is_empty() { b"Pat" } else { name.trim_ascii() }, 0xEE)
}

/// Whether the sysop has asked for a cycle by deleting the marker.
pub fn marker_is_missing() -> Result<bool, Stop> {
    Disk::find(MARKER, Open::Read).map(|marker| marker.is_none())
}

impl Desk<'_> {
    /// Does `chores`, and whatever the date calls for. `progress` gets a dot for every 50 records.
    #[inline(never)]
    pub fn keep_up(
        &mut self,
        config: &Config,
        maze: &mut dyn Maze,
        chores: Chores,
        progress: &mut dyn Sink,
    ) -> Result<(), Stop> {
        let (clock, before) = (Day::today(), *self.shared());
        if before.season == 0 {
            self.shared().season = self.latest_season()?;
        }
        let shared = self.shared();
        let new_day = clock > { shared.today };
        if new_day || clock.0.wrapping_add(WAIT) < shared.today.0 {
            (shared.today, shared.yesterday) = (clock, shared.newest[2]);
        }
        if new_day || chores.contains(Chores::RECOVER) {
            shared.epoch = shared.epoch.wrapping_add(1).max(1);
        }
        if chores.contains(Chores::RESET) {
            shared.season = shared.season.wrapping_add(1).max(1);
        }
        if new_day || chores.contains(Chores::RESET) || chores.contains(Chores::CYCLE) && shared.unfinished == 0 {
            (shared.cycle, shared.unfinished) = (shared.cycle.wrapping_add(1), 1);
        }
        let shared = *shared;
        if shared.as_bytes() != before.as_bytes() {
            self.store.publish()?;
        }
        if !self.roster.is_of(shared.season)? {
            self.rebuild_roster(progress)?;
        }
        if shared.unfinished != 0 || chores.intersects(Chores::PAY | Chores::WANDER) {
            self.make_rounds(
                &mut Setting { config, maze, today: shared.today, epoch: shared.epoch },
                chores,
                progress,
            )?;
        }
        Ok(())
    }

    /// 1 in a new store. If there are players, the header was lost.
    #[inline(never)]
    fn latest_season(&mut self) -> Result<u16, Stop> {
        let (mut season, scan) = (1, &mut Scan::default());
        while let Some(entry) = self.store.next(scan)? {
            season = season.max(entry.season);
        }
        Ok(season)
    }

    #[inline(never)]
    fn rebuild_roster(&mut self, progress: &mut dyn Sink) -> Result<(), Stop> {
        let (shared, scan, guest) = (*self.shared(), &mut Scan::default(), &mut Guest::new_zeroed());
        self.roster.clear(self.store.players())?;
        while let Some(&entry) = self.store.next(scan)? {
            if entry.season == shared.season && self.load(scan.number, guest)? {
                self.post(guest)?;
            }
            tick(progress, scan);
        }
        self.roster.seal(shared.season, shared.newest[2])
    }

    /// Sees to every employee, and in a cycle deletes the guests who have stayed away.
    #[inline(never)]
    fn make_rounds(&mut self, setting: &mut Setting, chores: Chores, progress: &mut dyn Sink) -> Result<(), Stop> {
        let (shared, scan, guest) = (*self.shared(), &mut Scan::default(), &mut Guest::new_zeroed());
        let (mut employees, patience) =
            (0, if shared.unfinished != 0 { setting.config.get(Key::DeleteInactive) } else { 0 });
        let is_overdue = |day: Day| patience != 0 && shared.today.0.saturating_sub(day.0) > patience;
        while let Some(&entry) = self.store.next(scan)? {
            tick(progress, scan);
            if entry.mark == EMPLOYEE_MARK {
                employees += 1;
                let (current, me) = (self.load(scan.number, guest)?, &mut guest.data);
                if !current {
                    staff::hire(me, setting);
                } else if shared.unfinished != 0 && me.account.cycle != shared.cycle {
                    staff::night(me, setting);
                } else if !chores.intersects(Chores::PAY | Chores::WANDER) {
                    continue;
                }
                if chores.contains(Chores::PAY) {
                    staff::pay(me, setting.config);
                }
                if chores.contains(Chores::WANDER) {
                    staff::wander(me, setting);
                }
                (me.account.cycle, guest.season) = (shared.cycle, shared.season);
                self.save(guest, None)?;
            } else if patience != 0 && entry.season == shared.season && is_overdue(self.roster.card(scan.number)?.day) {
                // A ban must outlast the absence that it causes.
                if self.load(scan.number, guest)?
                    && is_overdue(guest.data.account.day)
                    && !guest.data.has(Flags::BANNED)
                {
                    self.vacate(guest)?;
                }
            }
        }
        if shared.unfinished == 0 {
            return Ok(());
        }
        for _ in 0..if employees == 0 {
            setting.config.get(Key::Employees).min(MOST_PLAYERS - self.store.players())
        } else {
            0
        } {
            self.recruit(guest, setting)?;
        }
        self.shared().unfinished = 0;
        self.store.publish()?;
        // Only its being there matters, so the original program's will do as well as ours.
        if marker_is_missing()? {
            Disk::open(MARKER, Open::Replace)?.write(Signature::new(*b"MARK", 1).as_bytes())?;
        }
        Ok(())
    }

    /// Adds an employee, who counts once the store is published.
    #[inline(never)]
    pub fn recruit(&mut self, guest: &mut Guest, setting: &mut Setting) -> Result<(), Stop> {
        let number = self.store.players() + 1;
        let mut random = Random::new(u64::from(sys::entropy()) << 16 | u64::from(number));
        let (gender, preference) = staff::sort_of_employee(setting.config, &mut random);
        let (handle, mut name) =
            (make_name(gender, setting.config.is_on(Key::RobotLastname), &mut random), Path::new());
        say!(&mut name, "NO NAME {}", number);
        guest.zero();
        (guest.name, guest.season) = (Name::new(&name).unwrap_or(Name::NOBODY), self.shared().season);
        guest.data.check_in(&handle, gender, preference, random);
        guest.data.account.cycle = self.shared().cycle;
        staff::hire(&mut guest.data, setting);
        Self::label(guest);
        self.store.add(guest)?;
        self.post(guest)
    }
}

fn tick(progress: &mut dyn Sink, scan: &Scan) {
    if scan.number.is_multiple_of(50) {
        progress.put(b'.');
    }
}
