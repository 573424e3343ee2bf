//! What a line can be.

/// What a line turned out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum StreamKind {
    /// The socket that the drop file names.
    Socket,
    /// The serial port that it names.
    #[cfg_attr(windows, allow(dead_code, reason = "only Unix inherits one"))]
    Serial,
    /// Standard input and output, on a terminal.
    Terminal,
    /// The same on anything else.
    Stdio,
}
