//! One node at a time in the door's folder.

use crate::door::disk::{self, File, LOCK_WAIT, Path, failed, open_when_free};
use crate::door::report::output::HeldOutput;
use crate::door::retry::retry;
use crate::door::stop::Stop;
use crate::sys::{self, FileError, Open};
use crate::{report, say};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use embedded_io::{Read, Write};

/// The file whose first byte is locked, where there are region locks. It stays, and is empty.
pub const REGION: &[u8] = b"DOORJAMB.LCK";
/// The file that exists while a node holds the lock, where there are none. It holds that node's number.
const TOKEN: &[u8] = b"DOORJAMB.OWN";
/// How long a token with our own node number is waited for before it is taken to be left from a crash, in milliseconds.
/// The wait only matters if the sysop has given two nodes the same number.
const OWN_TOKEN_WAIT: u32 = 3000;

/// Whether this program holds the token.
static HOLDS_TOKEN: AtomicBool = AtomicBool::new(false);

/// Holding one proves that no other node is reading or changing the stores in this folder. Never wait for a caller
/// while holding it.
///
/// It never times out. With SHARE it is a region lock, which DOS frees when its program ends. Without SHARE it is a
/// file that holds its owner's node number. A node that finds its own number there crashed earlier, so it deletes the
/// file. `/UNLOCK` also deletes it.
pub struct Lock {
    /// `None` if we hold the token.
    region: Option<sys::File>,
    /// It comes last, so that what was printed meanwhile goes out after the lock has gone.
    _output: HeldOutput,
}

impl Lock {
    /// Waits for the lock, as node `node`.
    #[inline(never)]
    pub fn take(node: u16) -> Result<Self, Stop> {
        let opened = match open_when_free(REGION, Open::Update) {
            // A new file is open to its maker alone, so it is closed and opened again. Another node may make it first.
            Err(FileError::Missing) => {
                let made = sys::File::open(REGION, Open::New).map(drop);
                open_when_free(REGION, Open::Update).map_err(|error| made.err().unwrap_or(error))
            }
            opened => opened,
        };
        let mut file = opened.map_err(|error| failed(REGION, error))?;
        match retry(LOCK_WAIT, || file.try_lock()) {
            Ok(()) => Ok(Self { region: Some(file), _output: HeldOutput::new() }),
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
        Ok(Self { region: None, _output: HeldOutput::new() })
    }

    /// Whether this machine has region locks.
    pub(crate) fn is_region(&self) -> bool {
        self.region.is_some()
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

impl Drop for Lock {
    #[inline(never)]
    fn drop(&mut self) {
        if self.region.is_none() {
            HOLDS_TOKEN.store(false, Relaxed);
            let _ = disk::remove(TOKEN);
        }
    }
}
