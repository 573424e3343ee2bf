//! One node at a time in the door's folder.

use crate::door::disk::{self, File, LOCK_WAIT, Path, failed, open_when_free};
use crate::door::report::output::Held;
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
/// How long a token with our own number is watched before it is taken for a leftover. It is only a courtesy to two
/// nodes that were given one number.
const COURTESY: u32 = 3000;

/// Whether this program holds the token.
static HOLDS_TOKEN: AtomicBool = AtomicBool::new(false);

/// Holding one proves that no other node is reading or changing the stores in this folder. Never wait for a caller
/// while holding it.
///
/// Time alone never frees it. A region lock dies with its program. A token is freed by the node that it names, whose
/// being here proves that its last run is over, or by the sysop.
pub struct Lock {
    /// `None` if we hold the token.
    region: Option<sys::File>,
    /// It comes last, so that what was printed meanwhile goes out after the lock has gone.
    _output: Held,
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
            Ok(()) => Ok(Self { region: Some(file), _output: Held::new() }),
            Err(FileError::Unsupported) => Self::take_token(node),
            Err(FileError::Refused) => {
                report!("{}: another node has held the lock for 30 seconds; see whether it is stuck", REGION);
                Err(Stop::Disk)
            }
            Err(error) => Err(failed(REGION, error)),
        }
    }

    /// The token is written under another name and renamed, which fails if one is there. So none is ever nameless.
    /// Under one DOS only one rename can win. Between copies of DOSBox-X two can, so those need region locks.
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
                if holder.get(..length) == Some(&ours) && sys::millis() - start > COURTESY {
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
        Ok(Self { region: None, _output: Held::new() })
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

    /// Frees the token, on the sysop's word that its node is dead.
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
