//! Files, by DOS handle.

use super::interrupt::{Registers, dos, near, raise};
use super::process::CRITICAL;
use crate::sys::{FileError, Open};
use core::sync::atomic::Ordering::Relaxed;

/// The longest path that DOS takes.
pub const PATH_MAX: usize = 79;

/// The longest path that this machine takes.
#[inline(always)]
pub fn path_limit() -> usize {
    PATH_MAX
}

type Asciiz = [u8; PATH_MAX + 1];

#[inline(never)]
fn asciiz(path: &[u8], into: &mut Asciiz) -> u16 {
    into.fill(0);
    into[..PATH_MAX].iter_mut().zip(path).for_each(|(to, from)| *to = *from);
    near(into)
}

/// Whether the last error came from another program's lock or sharing mode.
#[inline(never)]
fn was_clash() -> bool {
    // SAFETY: the function takes no pointer.
    matches!(unsafe { dos(0x5900, 0, 0, 0) }.ax, 32 | 33)
}

/// The count that a read or a write has moved. A refusal is waited out, so only a clash is one: a write-protected disk
/// gives the same error.
#[inline(never)]
fn check_transfer(answer: Registers) -> Result<usize, FileError> {
    match check(answer) {
        Err(FileError::Refused) if !was_clash() => Err(FileError::Failed),
        moved => moved.map(usize::from),
    }
}

#[inline(never)]
fn check(answer: Registers) -> Result<u16, FileError> {
    let critical = CRITICAL.load(Relaxed);
    CRITICAL.store(false, Relaxed);
    match answer.ax {
        _ if !answer.carry() && !critical => Ok(answer.ax),
        // SHARE reports a clash as a critical error too, so only its last word tells one from a broken disk.
        _ if critical && was_clash() => Err(FileError::Refused),
        5 | 32 | 33 | 80 => Err(FileError::Refused),
        _ if critical => Err(FileError::Failed),
        1 => Err(FileError::Unsupported),
        2 | 3 | 18 => Err(FileError::Missing),
        _ => Err(FileError::Failed),
    }
}

/// Calls a function that takes a path in DX and attributes in CX.
#[inline(never)]
fn with_path(ax: u16, path: &[u8]) -> Result<u16, FileError> {
    let mut name = [0; _];
    // SAFETY: DOS reads the name, and writes at most to the transfer area that `list` has set.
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
            Open::Read => 0x3D40,
            Open::Update => 0x3D42,
            Open::Replace => 0x3C00,
            Open::New => 0x5B00,
        };
        with_path(function, path).map(|handle| Self { handle, locked: false })
    }

    /// Whether a refusal to open `path` may come from another program's use of it, and so may pass. DOSBox-X gives one
    /// error for that, for a folder and for a read-only file, so the attributes tell them apart.
    pub fn may_be_in_use(path: &[u8], how: Open) -> bool {
        const READ_ONLY: u16 = 0x01;
        const FOLDER: u16 = 0x10;
        let mut name = [0; _];
        // SAFETY: DOS only reads the name.
        let answer = unsafe { dos(0x4300, 0, 0, asciiz(path, &mut name)) };
        let barring = if how == Open::Read { FOLDER } else { FOLDER | READ_ONLY };
        let attributes = answer.cx;
        how != Open::New && check(answer).is_ok() && attributes & barring == 0
    }

    /// Standard input.
    pub(super) fn stdin() -> core::mem::ManuallyDrop<Self> {
        core::mem::ManuallyDrop::new(Self { handle: 0, locked: false })
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        // SAFETY: the function takes no pointer.
        check(unsafe { dos(0x4200, self.handle, (to >> 16) as u16, to as u16) }).map(drop)
    }

    /// Moves to the end, and says where that is.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        // SAFETY: the function takes no pointer.
        let answer = unsafe { dos(0x4202, self.handle, 0, 0) };
        check(answer).map(|low| u32::from(answer.dx) << 16 | u32::from(low))
    }

    /// Locks the file's first byte against other nodes until it is closed, or the program dies.
    pub fn try_lock(&mut self) -> Result<(), FileError> {
        self.lock_call(0x5C00)?;
        self.locked = true;
        Ok(())
    }

    fn lock_call(&mut self, ax: u16) -> Result<u16, FileError> {
        // SAFETY: the function takes no pointer. The length is SI:DI, and `raise` clears SI.
        check(unsafe { raise::<0x21>(ax, self.handle, 0, 0, 1) })
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        // SAFETY: DOS writes within the slice.
        check_transfer(unsafe { dos(0x3F00, self.handle, bytes.len() as u16, near(&raw mut *bytes)) })
    }
}

impl embedded_io::Write for File {
    /// Writes all of `bytes` or fails.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        // SAFETY: DOS only reads the slice. A write of nothing would cut the file short.
        let all = bytes.is_empty()
            || check_transfer(unsafe { dos(0x4000, self.handle, bytes.len() as u16, near(bytes)) })? == bytes.len();
        if all { Ok(bytes.len()) } else { Err(FileError::Full) }
    }

    /// Puts all that was written on the disk, by closing a duplicate handle: function 68h needs DOS 3.3.
    fn flush(&mut self) -> Result<(), FileError> {
        // SAFETY: neither function takes a pointer.
        unsafe { check(dos(0x3E00, check(dos(0x4500, self.handle, 0, 0))?, 0, 0)).map(drop) }
    }
}

impl Drop for File {
    #[inline(never)]
    fn drop(&mut self) {
        if self.locked {
            let _ = self.lock_call(0x5C01);
        }
        // SAFETY: the function takes no pointer.
        let _ = check(unsafe { dos(0x3E00, self.handle, 0, 0) });
    }
}

/// Deletes a file.
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    // Once DOSBox-X has refused anything, it also refuses to delete a file that is not there.
    with_path(0x4100, path).map(drop).map_err(|error| match error {
        FileError::Refused if matches!(File::open(path, Open::Read), Err(FileError::Missing)) => FileError::Missing,
        _ => error,
    })
}

/// Renames a file within its drive. It is `Refused` if the new name is taken.
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    let mut old = [0; _];
    let mut new = [0; _];
    // SAFETY: DOS only reads the names.
    check(unsafe { raise::<0x21>(0x5600, 0, 0, asciiz(from, &mut old), asciiz(to, &mut new)) }).map(drop)
}

/// Calls `each` with the name of every file in `folder`, which is empty or ends in a separator, and with the time of
/// its last change. Times only compare: a later minute is a greater number, and the next minute is one more within
/// the hour.
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    let mut pattern = heapless::Vec::<u8, PATH_MAX>::new();
    let _ = pattern.extend_from_slice(folder);
    let _ = pattern.extend_from_slice(b"*.*");
    let mut found = [0u8; 44];
    // SAFETY: only the searches below write to the transfer area, while `found` lives.
    unsafe { dos(0x1A00, 0, 0, near(&raw mut found)) };
    let mut function = 0x4E00;
    while with_path(function, &pattern).is_ok() {
        let name = found[30..].split(|&byte| byte == 0).next().unwrap_or_default();
        each(name, u32::from_le_bytes([found[22], found[23], found[24], found[25]]) >> 5);
        function = 0x4F00;
    }
}
