//! The choice of a line.

use super::{fossil::Fossil, stdio::Stdio, uart::Uart};
use crate::sys::{Line, PortError, Serial, Text, Without};
use crate::text;

pub(super) enum Driver {
    Uart(Uart),
    Fossil(Fossil),
    Stdio(Stdio),
}

/// The open line. Dropping it puts the port back as it was found, without waiting for output.
pub struct Port(pub(super) Driver);

impl Port {
    /// Opens a serial port, through a FOSSIL if there is one.
    pub fn serial(serial: &Serial) -> Result<Self, PortError> {
        let fossil = if serial.without.contains(Without::FOSSIL) { None } else { Fossil::open(serial)? };
        Ok(Self(match fossil {
            Some(fossil) => Driver::Fossil(fossil),
            None => Driver::Uart(Uart::open(serial)?),
        }))
    }

    /// Opens standard input and output.
    pub fn stdio() -> Self {
        Self(Driver::Stdio(Stdio::open()))
    }

    /// The line itself.
    pub fn line(&mut self) -> &mut dyn Line {
        match &mut self.0 {
            Driver::Uart(line) => line,
            Driver::Fossil(line) => line,
            Driver::Stdio(line) => line,
        }
    }

    /// What kind of line it is, for the sysop.
    pub fn kind(&self) -> Text {
        match self.0 {
            Driver::Uart(_) => text!("UART"),
            Driver::Fossil(_) => text!("FOSSIL"),
            Driver::Stdio(_) => text!("console"),
        }
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        super::process::close_port();
    }
}
