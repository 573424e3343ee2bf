//! One node at a time in the door's folder.

use crate::door::disk::meter::Reading;
use crate::door::disk::{self, File, LOCK_WAIT, Path, failed, open_when_free};
use crate::door::report::output::HeldOutput;
use crate::door::retry::retry;
use crate::door::stop::Stop;
use crate::sys::{self, FileError, Open};
use crate::{report, say};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use embedded_io::{Read, Write};

/// The file whose first byte is locked, where there are region locks. It stays, and is empty.
pub const REGION: &[u8] = b"DOORJAMB.LCK";
/// The file that exists while a node holds the lock, where there are none. It holds that node's number.
const TOKEN: &[u8] = b"DOORJAMB.OWN";
/// How long a token with our own node number is waited for before it is taken to be left from a crash, in milliseconds.
/// The wait only matters if the sysop has given two nodes the same number.
const OWN_TOKEN_WAIT: u32 = 3000;

/// The longest that a job keeps the lock, in milliseconds. Nobody should wait for two seconds.
const LONGEST_TURN: u32 = 1900;
/// The time that is allowed for a step of a job that does not say.
const USUAL_STEP: u32 = 800;
/// How long it then keeps away. A node that is waiting tries again at each tick of the clock, which is 55 ms.
pub const PAUSE: u32 = 120;

/// Whether this program holds the token.
static HOLDS_TOKEN: AtomicBool = AtomicBool::new(false);

/// Holding one proves that no other node is reading or changing the stores in this folder. Never wait for a caller
/// while holding it.
///
/// It never times out. With SHARE it is a region lock, which DOS frees when its program ends. Without SHARE it is a
/// file that holds its owner's node number. A node that finds its own number there crashed earlier, so it deletes the
/// file. `/UNLOCK` also deletes it.
pub struct Lock {
    /// It is `None` only if the lock could not be had again after others were let in.
    hold: Cell<Option<Hold>>,
    node: u16,
    /// The clock and the disk's meter when it was last taken.
    taken: Cell<(u32, Reading)>,
    /// It comes last, so that what was printed meanwhile goes out after the lock has gone.
    _output: HeldOutput,
}

/// Whether a long job has let other nodes in.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Turn {
    /// It has held the lock all along.
    Kept,
    /// Others may have changed anything meanwhile.
    Yielded,
}

/// When a job last took the lock after others could have had it.
#[derive(Clone, Copy)]
pub struct TurnStart((u32, Reading));

/// The lock itself. Dropping it frees the lock.
struct Hold {
    /// `None` if we hold the token.
    region: Option<sys::File>,
}

impl Lock {
    /// Waits for the lock, as node `node`.
    #[inline(never)]
    pub fn take(node: u16) -> Result<Self, Stop> {
        let hold = Cell::new(Some(Hold::take(node)?));
        Ok(Self { hold, node, taken: Cell::new((sys::millis(), Reading::now())), _output: HeldOutput::new() })
    }

    /// The node that holds it.
    pub fn node(&self) -> u16 {
        self.node
    }

    /// Whether a job's next step, of up to so many milliseconds on a disk of the early 1990s, would end before other nodes
    /// have waited two seconds. If not, it should [let them in](Self::let_others_in) first.
    #[inline(never)]
    pub fn has_time_for(&self, millis: u32) -> bool {
        let (clock, meter) = self.taken.get();
        sys::millis() - clock + meter.millis_since() < LONGEST_TURN.saturating_sub(millis)
    }

    /// Whether it has no [time for](Self::has_time_for) a step of 800 ms.
    pub fn is_overdue(&self) -> bool {
        !self.has_time_for(USUAL_STEP)
    }

    /// [Lets others in](Self::let_others_in) if that is [overdue](Self::is_overdue).
    pub fn take_turns(&self) -> Result<Turn, Stop> {
        if self.is_overdue() { self.let_others_in().map(|()| Turn::Yielded) } else { Ok(Turn::Kept) }
    }

    /// Gives the lock up for long enough that a waiting node gets it, and then waits for it again. No store may be open,
    /// nor any file that another node may change or replace.
    #[inline(never)]
    pub fn let_others_in(&self) -> Result<(), Stop> {
        self.do_without(keep_away)
    }

    /// Gives the lock up, and returns once a waiting node has had time to take it.
    pub fn leave_to_others(self) {
        drop(self);
        keep_away();
    }

    /// Gives the lock up while `work` runs, and then waits for it again. No store may be open.
    pub fn do_without<T>(&self, work: impl FnOnce() -> T) -> Result<T, Stop> {
        self.hold.set(None);
        let result = work();
        self.take_again().map(|()| result)
    }

    #[inline(never)]
    fn take_again(&self) -> Result<(), Stop> {
        self.hold.set(Some(Hold::take(self.node)?));
        self.taken.set((sys::millis(), Reading::now()));
        Ok(())
    }

    pub(crate) fn turn_start(&self) -> TurnStart {
        TurnStart(self.taken.get())
    }

    /// Counts its time from an earlier hold, which it has followed too closely for a waiting node to get in.
    pub(crate) fn go_on_with_turn(&self, start: TurnStart) {
        self.taken.set(start.0);
    }

    /// Whether this machine has region locks.
    pub(crate) fn is_region(&self) -> bool {
        let hold = self.hold.take();
        let is_region = hold.as_ref().is_some_and(|hold| hold.region.is_some());
        self.hold.set(hold);
        is_region
    }

    /// Frees the token if we hold it, for a program that must end without dropping its lock.
    pub(crate) fn abandon() {
        if HOLDS_TOKEN.load(Relaxed) {
            let _ = Self::clear();
        }
    }

    /// Deletes the token, whoever holds it. It is for `/UNLOCK`.
    pub(crate) fn clear() -> Result<(), Stop> {
        disk::remove(TOKEN)
    }
}

#[inline(never)]
fn keep_away() {
    let start = sys::millis();
    while sys::millis() - start < PAUSE {
        sys::idle();
    }
}

impl Hold {
    #[inline(never)]
    fn take(node: u16) -> Result<Self, Stop> {
        let opened = match sys::File::kept().map_or_else(|| open_when_free(REGION, Open::Update), Ok) {
            // A new file is open to its maker alone, so it is closed and opened again. Another node may make it first.
            Err(FileError::Missing) => {
                let made = sys::File::open(REGION, Open::New).map(drop);
                open_when_free(REGION, Open::Update).map_err(|error| made.err().unwrap_or(error))
            }
            opened => opened,
        };
        let mut file = opened.map_err(|error| failed(REGION, error))?;
        file.keep();
        match retry(LOCK_WAIT, || file.try_lock()) {
            Ok(()) => Ok(Self { region: Some(file) }),
            Err(FileError::Unsupported) => Self::take_token(node),
            Err(FileError::Refused) => {
                report!("{}: another node has held the lock for 30 seconds; see whether it is stuck", REGION);
                Err(Stop::Disk)
            }
            Err(error) => Err(failed(REGION, error)),
        }
    }

    /// Takes the lock on a machine that has no region locks.
    ///
    /// The token is written under another name and then renamed, so it never exists without its node number. The rename
    /// fails if a token is there. Under one DOS only one node's rename can succeed. Between copies of DOSBox-X two can,
    /// so those need region locks.
    #[inline(never)]
    fn take_token(node: u16) -> Result<Self, Stop> {
        let mut draft = Path::new();
        let mut ours = Path::new();
        say!(&mut draft, "NOD{05}.OWN", node);
        say!(&mut ours, "node {}", node);
        let mut file = File::open(&draft, Open::Replace)?;
        file.write(&ours)?;
        file.commit()?;
        drop(file);
        let mut holder = [0; 10];
        let start = sys::millis();
        let mut length = 0;
        let taken = retry(LOCK_WAIT, || {
            let renamed = sys::rename(&draft, TOKEN);
            if renamed.is_err() {
                // A node that was given the same number may have taken our draft.
                let _ = sys::File::open(&draft, Open::New).and_then(|mut file| file.write(&ours));
                length = sys::File::open(TOKEN, Open::Read).and_then(|mut token| token.read(&mut holder)).unwrap_or(0);
                if holder.get(..length) == Some(&ours) && sys::millis() - start > OWN_TOKEN_WAIT {
                    let _ = sys::remove(TOKEN);
                }
            }
            // Some systems call a taken name "not found".
            renamed.map_err(|_| FileError::Refused)
        });
        if taken.is_err() {
            report!(
                "{}: {} has held the lock for 30 seconds. If it has died, its next call here frees it, and so does \
                 /UNLOCK. With SHARE loaded this cannot happen",
                TOKEN,
                holder.get(..length).unwrap_or_default()
            );
            return Err(Stop::Disk);
        }
        HOLDS_TOKEN.store(true, Relaxed);
        Ok(Self { region: None })
    }
}

impl Drop for Hold {
    #[inline(never)]
    fn drop(&mut self) {
        if self.region.is_none() {
            HOLDS_TOKEN.store(false, Relaxed);
            let _ = disk::remove(TOKEN);
        }
    }
}
