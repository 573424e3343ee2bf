//! One call after another on a machine that stays up, as a board takes them. It is for DOSBox-X alone.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use crate::port::uart::{FCR, IER, MCR, set_rate};
use crate::{Call, Machine, OrFail, Uart, drive};

impl Machine {
    /// Like [`boot`](Self::boot), for a command that [`Call::again`] can run any number of times.
    #[track_caller]
    pub fn boot_series(&self, command: &str) -> Call {
        let call = self.boot("Y:\\SERIES.BAT").or_fail();
        let lines = [":CALL", command, "Y:\\STOP.COM", "CALL Y:\\DIAL.BAT", "CLS", "Y:\\STOP.COM", "GOTO CALL\r\n"];
        call.write_tool("SERIES.BAT", &lines.join("\r\n")).or_fail();
        call
    }
}

impl Call {
    /// Waits for the command to end, and readies it for the next [`start`](Self::start), with a blank terminal.
    ///
    /// If carrier has fallen it is raised again, on a new UART with the settings that the old one was left with.
    #[track_caller]
    pub fn again(&mut self) -> &mut Self {
        let uart = self.wait_exit().after.uart;
        self.redial(uart).or_fail();
        self.forget();
        self
    }

    fn redial(&mut self, uart: Option<Uart>) -> Result<()> {
        let is_down = self.line.as_ref().is_some_and(|line| !line.has_carrier());
        let Some((port, uart)) = self.machine.port.zip(uart).filter(|_| is_down) else {
            self.write_tool("DIAL.BAT", "REM\r\n")?;
            self.probe.resume();
            return self.probe.wait_stop();
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let index = port.index().context("only COM1 to COM4 can be dialled again")?;
        let line = format!("nullmodem server:127.0.0.1 port:{} txdelay:1 rxdelay:100", listener.local_addr()?.port());
        self.write_tool("DIAL.BAT", &format!("SERIAL {} {line} >NUL\r\n", index + 1))?;
        self.probe.resume();
        let socket = self.emulator.answer(&listener)?;
        self.line.as_mut().context("there is no line")?.reconnect(socket)?;
        self.probe.wait_stop()?;
        let settings = [(FCR, uart.fifo.into()), (MCR, uart.mcr), (IER, uart.ier)];
        for (register, value) in set_rate(uart.divisor, uart.lcr).into_iter().chain(settings) {
            self.probe.write_port(port.base + register, value);
        }
        self.wait_delivered();
        Ok(())
    }

    fn write_tool(&self, name: &str, text: &str) -> Result<()> {
        drive::write(&self.emulator.scratch().join("tools").join(name), text.as_bytes())
    }
}
