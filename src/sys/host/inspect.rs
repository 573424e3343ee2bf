//! What `/CHECK` asks of a PC, which means nothing here.

use super::Port;
use crate::sys::{Driver, Facts};

/// There is no DOS.
pub fn facts() -> Option<Facts> {
    None
}

/// The board has the serial ports.
pub fn driver(_: &Port) -> Option<Driver> {
    None
}
