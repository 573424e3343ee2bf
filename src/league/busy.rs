//! One run of LEAGUE at a time in its folder. This is not the doors' lock, so callers play on meanwhile.

use crate::door::date::Day;
use crate::door::disk::{self, failed, open_when_free};
use crate::door::retry::retry;
use crate::door::stop::Stop;
use crate::report;
use crate::sys::{self, FileError, Open};
use embedded_io::{Read, Write};

/// The file whose first byte is locked, where there are region locks.
const REGION: &[u8] = b"LEAGUE.LCK";
/// The file that exists during a run, where there are none. It holds the minute at which that began.
const TOKEN: &[u8] = b"LEAGUE.OWN";
/// How long another run is waited for, in milliseconds.
const WAIT: u32 = 30_000;
/// No run takes this many minutes, so an older token is left from a crash.
const LONGEST_RUN: u32 = 60;

/// Holding one proves that no other run is using this folder.
pub struct Busy {
    /// `None` if we hold the token.
    region: Option<sys::File>,
}

fn this_minute() -> u32 {
    let now = sys::now();
    (u32::from(Day::new(now.date).0) * 24 + u32::from(now.hour)) * 60 + u32::from(now.minute)
}

impl Busy {
    #[inline(never)]
    pub fn take() -> Result<Self, Stop> {
        let opened = match open_when_free(REGION, Open::Update) {
            // A new file is open to its maker alone, so it is closed and opened again.
            Err(FileError::Missing) => {
                let made = sys::File::open(REGION, Open::New).map(drop);
                open_when_free(REGION, Open::Update).map_err(|error| made.err().unwrap_or(error))
            }
            opened => opened,
        };
        let mut file = opened.map_err(|error| failed(REGION, error))?;
        let taken = match retry(WAIT, || file.try_lock()) {
            Ok(()) => Ok(Self { region: Some(file) }),
            Err(FileError::Unsupported) => retry(WAIT, Self::take_token),
            Err(error) => Err(error),
        };
        taken.map_err(|error| {
            if error != FileError::Refused {
                return failed(REGION, error);
            }
            report!("LEAGUE is already running in this folder. If that run has died, wait an hour or use /UNLOCK");
            Stop::Disk
        })
    }

    fn take_token() -> Result<Self, FileError> {
        if let Ok(mut token) = sys::File::open(TOKEN, Open::Read) {
            let mut began = [0; 4];
            token.read(&mut began)?;
            drop(token);
            if this_minute().abs_diff(u32::from_le_bytes(began)) < LONGEST_RUN {
                return Err(FileError::Refused);
            }
            sys::remove(TOKEN)?;
        }
        // It is written under another name, so that no other run finds it empty.
        let draft = disk::with_extension(TOKEN, b"$$1");
        sys::File::open(&draft, Open::Replace)?.write(&this_minute().to_le_bytes())?;
        sys::rename(&draft, TOKEN).map_err(|_| FileError::Refused)?;
        Ok(Self { region: None })
    }

    /// Deletes the token, whoever holds it.
    pub fn clear() -> Result<(), Stop> {
        disk::remove(TOKEN)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        if self.region.is_none() {
            let _ = Self::clear();
        }
    }
}
