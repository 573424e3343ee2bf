//! The DOS functions that we call through INT 21h, each as the value of AX. `docs/machines.md` lists them all.

/// Writes the character in DL, or reads one without waiting if DL is FFh.
pub const CONSOLE_IO: u16 = 0x0600;
pub const SET_TRANSFER_AREA: u16 = 0x1A00;
pub const SET_VECTOR: u16 = 0x2500;
pub const GET_DATE: u16 = 0x2A00;
/// "Set date", which DESQview takes as a question when the date spells DESQ.
pub const DETECT_DESQVIEW: u16 = 0x2B01;
pub const GET_TIME: u16 = 0x2C00;
pub const GET_VERSION: u16 = 0x3000;
pub const GET_BREAK: u16 = 0x3300;
pub const SET_BREAK: u16 = 0x3301;
pub const MAKE_FOLDER: u16 = 0x3900;
pub const CREATE: u16 = 0x3C00;
/// Opens a file to read, in compatibility mode.
pub const OPEN_COMPATIBLE: u16 = 0x3D00;
/// Opens a file to read, and denies nothing to other programs.
pub const OPEN_TO_READ: u16 = 0x3D40;
/// Opens a file to read and write, and denies nothing to other programs.
pub const OPEN_TO_UPDATE: u16 = 0x3D42;
pub const CLOSE: u16 = 0x3E00;
pub const READ: u16 = 0x3F00;
pub const WRITE: u16 = 0x4000;
pub const DELETE: u16 = 0x4100;
pub const SEEK_FROM_START: u16 = 0x4200;
pub const SEEK_FROM_END: u16 = 0x4202;
pub const GET_ATTRIBUTES: u16 = 0x4300;
pub const GET_DEVICE_INFO: u16 = 0x4400;
pub const DUPLICATE_HANDLE: u16 = 0x4500;
pub const ALLOCATE: u16 = 0x4800;
/// Ends the program with the errorlevel in AL.
pub const EXIT: u16 = 0x4C00;
pub const FIND_FIRST: u16 = 0x4E00;
pub const FIND_NEXT: u16 = 0x4F00;
pub const GET_FILE_TIME: u16 = 0x5700;
pub const SET_FILE_TIME: u16 = 0x5701;
pub const RENAME: u16 = 0x5600;
pub const GET_EXTENDED_ERROR: u16 = 0x5900;
/// Creates a file, and fails if there is one of that name.
pub const CREATE_NEW: u16 = 0x5B00;
pub const LOCK: u16 = 0x5C00;
pub const UNLOCK: u16 = 0x5C01;

/// The error codes that DOS returns in AX when it sets the carry flag.
pub mod error {
    pub const INVALID_FUNCTION: u16 = 1;
    pub const FILE_NOT_FOUND: u16 = 2;
    pub const PATH_NOT_FOUND: u16 = 3;
    pub const TOO_MANY_OPEN_FILES: u16 = 4;
    pub const ACCESS_DENIED: u16 = 5;
    pub const NO_MORE_FILES: u16 = 18;
    pub const SHARING_VIOLATION: u16 = 32;
    pub const LOCK_VIOLATION: u16 = 33;
    pub const FILE_EXISTS: u16 = 80;
}
