//! Files, by DOS handle.

use super::function::error::*;
use super::function::*;
use super::interrupt::{Registers, dos, near, raise};
use super::memory::Global;
use super::process::CRITICAL;
use crate::sys::{FileError, Open, is_relative};
use core::sync::atomic::Ordering::Relaxed;

/// The longest path that DOS takes.
pub const PATH_MAX: usize = 79;

/// The longest path that this machine takes.
#[inline(always)]
pub fn path_limit() -> usize {
    PATH_MAX
}

type Asciiz = [u8; PATH_MAX + 1];

/// What is put before each relative path. A door never sets it, and so has none of the code for it.
static BASE_FOLDER: Global<Asciiz> = Global::new([0; _]);
static BASE_LENGTH: Global<usize> = Global::new(0);

/// The handle that [`File::keep`] has kept, or 0.
static KEPT: Global<u16> = Global::new(0);

/// The folder that was last [entered](enter_folder), which is that of the kept file.
static KEPT_FOLDER: Global<Asciiz> = Global::new([0; _]);

/// Has relative paths start from `folder`, which is empty or ends in a separator. DOS's own current folder stays.
pub fn enter_folder(folder: &[u8]) {
    let mut base: Asciiz = [0; _];
    base[..PATH_MAX].iter_mut().zip(folder).for_each(|(to, from)| *to = *from);
    BASE_FOLDER.set(base);
    if KEPT_FOLDER.replace(base) != base {
        let kept = File::kept();
        KEPT.set(0);
        drop(kept);
    }
    BASE_LENGTH.set(folder.len());
}

/// Has them start from the current folder again. The lock's file is kept for the next visit, so no lock may be taken
/// until a folder has been entered.
pub fn leave_folder() {
    BASE_FOLDER.set([0; _]);
    BASE_LENGTH.set(0);
}

/// Copies `path` to `into` with a NUL after it, and returns the offset that DOS takes.
#[inline(never)]
fn asciiz(path: &[u8], into: &mut Asciiz) -> u16 {
    into.fill(0);
    let mut start = 0;
    if BASE_LENGTH.get() != 0 && is_relative(path) {
        *into = BASE_FOLDER.get();
        start = BASE_LENGTH.get();
    }
    into[..PATH_MAX].iter_mut().skip(start).zip(path).for_each(|(to, from)| *to = *from);
    near(into)
}

/// Whether the last error came from another program's lock or sharing mode.
#[inline(never)]
fn was_clash() -> bool {
    // SAFETY: the function takes no pointer.
    matches!(unsafe { dos(GET_EXTENDED_ERROR, 0, 0, 0) }.ax, SHARING_VIOLATION | LOCK_VIOLATION)
}

/// The number of bytes that a read or a write has moved. Callers wait for a refusal to pass, so only a clash with
/// another program counts as one, although a write-protected disk gives the same error code.
#[inline(never)]
fn check_transfer(answer: Registers) -> Result<usize, FileError> {
    match check(answer) {
        Err(FileError::Refused) if !was_clash() => Err(FileError::Failed),
        moved => moved.map(usize::from),
    }
}

/// AX if the call succeeded, and otherwise what its error code means.
#[inline(never)]
fn check(answer: Registers) -> Result<u16, FileError> {
    let critical = CRITICAL.load(Relaxed);
    CRITICAL.store(false, Relaxed);
    match answer.ax {
        _ if !answer.carry() && !critical => Ok(answer.ax),
        // SHARE reports a clash as a critical error too, so only the extended error tells one from a broken disk.
        _ if critical && was_clash() => Err(FileError::Refused),
        ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION | FILE_EXISTS => Err(FileError::Refused),
        _ if critical => Err(FileError::Failed),
        INVALID_FUNCTION => Err(FileError::Unsupported),
        FILE_NOT_FOUND | PATH_NOT_FOUND | NO_MORE_FILES => Err(FileError::Missing),
        _ => Err(FileError::Failed),
    }
}

/// Calls a function that takes a path in DX and attributes in CX.
///
/// # Safety
/// The function must only read the path. If it is a search, DOS's transfer area must be valid.
#[inline(never)]
unsafe fn with_path(ax: u16, path: &[u8]) -> Result<u16, FileError> {
    let mut name = [0; _];
    // SAFETY: by the caller's promise.
    check(unsafe { dos(ax, 0, 0, asciiz(path, &mut name)) })
}

/// An open file. Dropping it closes it.
pub struct File {
    handle: u16,
    locked: bool,
}

impl File {
    /// Opens a file at its start.
    pub fn open(path: &[u8], how: Open) -> Result<Self, FileError> {
        let function = match how {
            Open::Read => OPEN_TO_READ,
            Open::Update => OPEN_TO_UPDATE,
            Open::Replace => CREATE,
            Open::New => CREATE_NEW,
        };
        // SAFETY: each of these only reads the path.
        unsafe { with_path(function, path) }.map(|handle| Self { handle, locked: false })
    }

    /// Whether a refusal to open `path` may come from another program's use of it, and so may pass. DOSBox-X gives one
    /// error for that, for a folder and for a read-only file, so the attributes tell them apart.
    pub fn may_be_in_use(path: &[u8], how: Open) -> bool {
        const READ_ONLY: u16 = 0x01;
        const FOLDER: u16 = 0x10;
        let mut name = [0; _];
        // SAFETY: DOS only reads the name.
        let answer = unsafe { dos(GET_ATTRIBUTES, 0, 0, asciiz(path, &mut name)) };
        let barring = if how == Open::Read { FOLDER } else { FOLDER | READ_ONLY };
        let attributes = answer.cx;
        how != Open::New && check(answer).is_ok() && attributes & barring == 0
    }

    /// Has the file stay open when it is dropped, for [`kept`](Self::kept) to give again. It is for the lock's file alone.
    pub fn keep(&mut self) {
        KEPT.set(self.handle);
    }

    /// The file that is kept open, if there is one.
    pub fn kept() -> Option<Self> {
        let handle = KEPT.get();
        (handle != 0).then(|| Self { handle, locked: false })
    }

    /// The date and time of the file's last change, as DOS packs them, or 0 if it does not say.
    pub fn stamp(&mut self) -> u32 {
        // SAFETY: the function takes no pointer.
        let answer = unsafe { dos(GET_FILE_TIME, self.handle, 0, 0) };
        let stamp = u32::from(answer.dx) << 16 | u32::from(answer.cx);
        check(answer).map_or(0, |_| stamp)
    }

    /// Sets what [`stamp`](Self::stamp) gives.
    pub fn set_stamp(&mut self, stamp: u32) -> Result<(), FileError> {
        // SAFETY: the function takes no pointer.
        check(unsafe { dos(SET_FILE_TIME, self.handle, stamp as u16, (stamp >> 16) as u16) }).map(drop)
    }

    /// Standard input.
    pub(super) fn stdin() -> core::mem::ManuallyDrop<Self> {
        core::mem::ManuallyDrop::new(Self { handle: 0, locked: false })
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        // SAFETY: the function takes no pointer.
        check(unsafe { dos(SEEK_FROM_START, self.handle, (to >> 16) as u16, to as u16) }).map(drop)
    }

    /// Moves to the end, and says where that is.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        // SAFETY: the function takes no pointer.
        let answer = unsafe { dos(SEEK_FROM_END, self.handle, 0, 0) };
        check(answer).map(|low| u32::from(answer.dx) << 16 | u32::from(low))
    }

    /// Locks the file's first byte against other nodes until it is closed, or the program dies.
    pub fn try_lock(&mut self) -> Result<(), FileError> {
        self.set_lock(true)?;
        self.locked = true;
        Ok(())
    }

    fn set_lock(&mut self, locked: bool) -> Result<u16, FileError> {
        let ax = if locked { LOCK } else { UNLOCK };
        // SAFETY: neither function takes a pointer. The length is SI:DI, and `raise` clears SI.
        check(unsafe { raise::<0x21>(ax, self.handle, 0, 0, 1) })
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        // SAFETY: DOS writes within the slice.
        check_transfer(unsafe { dos(READ, self.handle, bytes.len() as u16, near(&raw mut *bytes)) })
    }
}

impl embedded_io::Write for File {
    /// Writes all of `bytes` or fails.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        // A write of nothing would cut the file short.
        if bytes.is_empty() {
            return Ok(0);
        }
        // SAFETY: DOS only reads the slice.
        let count = check_transfer(unsafe { dos(WRITE, self.handle, bytes.len() as u16, near(bytes)) })?;
        if count == bytes.len() { Ok(count) } else { Err(FileError::Full) }
    }

    /// Puts all that was written on the disk, by closing a duplicate handle: function 68h needs DOS 3.3.
    fn flush(&mut self) -> Result<(), FileError> {
        // SAFETY: the function takes no pointer.
        let duplicate = check(unsafe { dos(DUPLICATE_HANDLE, self.handle, 0, 0) })?;
        // SAFETY: the function takes no pointer.
        check(unsafe { dos(CLOSE, duplicate, 0, 0) }).map(drop)
    }
}

impl Drop for File {
    #[inline(never)]
    fn drop(&mut self) {
        if self.locked {
            let _ = self.set_lock(false);
        }
        if self.handle != KEPT.get() {
            // SAFETY: the function takes no pointer.
            let _ = check(unsafe { dos(CLOSE, self.handle, 0, 0) });
        }
    }
}

/// Deletes a file.
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    // SAFETY: DOS only reads the path.
    let removed = unsafe { with_path(DELETE, path) };
    // Once DOSBox-X has refused anything, it also refuses to delete a file that is not there.
    removed.map(drop).map_err(|error| match error {
        FileError::Refused if matches!(File::open(path, Open::Read), Err(FileError::Missing)) => FileError::Missing,
        _ => error,
    })
}

/// Makes a folder in one that is there. It is `Refused` if the name is taken.
pub fn make_folder(path: &[u8]) -> Result<(), FileError> {
    // SAFETY: DOS only reads the path.
    unsafe { with_path(MAKE_FOLDER, path) }.map(drop)
}

/// Renames a file within its drive. It is `Refused` if the new name is taken.
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    let mut old = [0; _];
    let mut new = [0; _];
    // SAFETY: DOS only reads the names.
    check(unsafe { raise::<0x21>(RENAME, 0, 0, asciiz(from, &mut old), asciiz(to, &mut new)) }).map(drop)
}

/// Calls `each` with the name of every file in `folder`, which is empty or ends in a separator, and with the time of
/// its last change. Times only compare: a later minute is a greater number, and the next minute is one more within
/// the hour.
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    // Where a search puts the time, the date and the name in the transfer area.
    const TIME: usize = 22;
    const DATE: usize = 24;
    const NAME: usize = 30;
    /// The low bits of a time, which count seconds.
    const SECOND_BITS: u32 = 5;
    let mut pattern = heapless::Vec::<u8, PATH_MAX>::new();
    let _ = pattern.extend_from_slice(folder);
    let _ = pattern.extend_from_slice(b"*.*");
    let mut found = [0u8; 44];
    // SAFETY: only the searches below write to the transfer area, while `found` lives.
    unsafe { dos(SET_TRANSFER_AREA, 0, 0, near(&raw mut found)) };
    let mut function = FIND_FIRST;
    // SAFETY: the transfer area is `found`.
    while unsafe { with_path(function, &pattern) }.is_ok() {
        let name = found[NAME..].split(|&byte| byte == 0).next().unwrap_or_default();
        let changed = u32::from_le_bytes([found[TIME], found[TIME + 1], found[DATE], found[DATE + 1]]);
        each(name, changed >> SECOND_BITS);
        function = FIND_NEXT;
    }
}
