//! Why a call or a job ends early.

/// Why a call ended before the caller chose to leave. It travels up with `?`, and its number is the errorlevel.
/// Whoever makes one of 5 to 8 has told the sysop the cause.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Stop {
    /// Carrier fell, or redirected input ended.
    Carrier = 1,
    /// The caller's time ran out.
    TimeUp = 2,
    /// The caller pressed no key, or took no output, for too long.
    Idle = 3,
    /// The sysop sent the caller back to the board.
    Sysop = 4,
    /// The command line or the config file is wrong.
    Setup = 5,
    /// The drop file is missing or wrong.
    DropFile = 6,
    /// The serial port cannot be used.
    Port = 7,
    /// A file cannot be read or written.
    Disk = 8,
    /// The sysop has shut this caller out.
    Banned = 11,
    /// The game has no room for another player, or for more of something else.
    Full = 12,
}
