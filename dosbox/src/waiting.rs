//! The ways to wait on a [`Call`]. None depends on how fast the host is.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::emulator::POLL;
use crate::{Call, Exit, OrFail, Screen};

/// A door that is waiting has gone round its idle loop this often with nothing to send.
const IDLE_CALLS: u32 = 3;
/// The emulated time for which it must keep that up.
const QUIET: Duration = Duration::from_millis(15);
/// A door that has kept the disk busy for this long may be in a long job, which pauses to let other nodes in.
const LONG_WORK: Duration = Duration::from_secs(1);
/// Longer than such a pause.
const QUIET_AFTER_LONG_WORK: Duration = Duration::from_millis(250);
/// The time in which a byte that has left the UART reaches the socket.
const LATENCY: Duration = Duration::from_millis(3);
/// Each question to the probe takes a little of the door's time, so a timed answer is asked about seldom.
const GENTLE_POLL: Duration = Duration::from_millis(100);

impl Call {
    /// Waits until the caller's screen shows `text` within one row.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |call| call.screen().contains(text))
    }

    /// Waits until the local screen shows `text` within one row.
    #[track_caller]
    pub fn wait_for_local(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?} on the local screen"), |call| {
            // Reading the screen stops the door for some milliseconds; let it get on in between.
            thread::sleep(GENTLE_POLL / 2);
            call.probe.screen().contains(text)
        })
    }

    /// Waits until the caller's screen satisfies `test`. `what` names the wait in a failure.
    #[track_caller]
    pub fn wait_screen(&mut self, what: &str, mut test: impl FnMut(&Screen) -> bool) -> &mut Self {
        self.wait_until(what, |call| test(&call.screen()))
    }

    /// Waits until `test` holds. `what` names the wait in a failure.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, test: impl FnMut(&mut Self) -> bool) -> &mut Self {
        self.try_wait_until(what, test).or_fail();
        self
    }

    /// Waits until `test` holds. Fails, showing both screens, when the command ends or patience runs out first.
    pub fn try_wait_until(&mut self, what: &str, mut test: impl FnMut(&mut Self) -> bool) -> Result<()> {
        let began = Instant::now();
        let why = loop {
            let asked = Instant::now();
            let ended = match self.poll() {
                Ok(exit) => exit.map(|exit| exit.errorlevel),
                Err(error) => break format!("{error:#}"),
            };
            if test(self) {
                return Ok(());
            }
            if let Some(errorlevel) = ended {
                break format!("the command ended with errorlevel {errorlevel}");
            }
            if began.elapsed() > self.machine.patience {
                break format!("gave up after {:?}", self.machine.patience);
            }
            // Outside DOSBox-X the probe's link is slow, and the door stands still while it is used.
            thread::sleep(if self.machine.has_null_modem() { POLL } else { asked.elapsed().clamp(POLL, 4 * POLL) });
        };
        let local = self.probe.last_look().map_or_else(|error| format!("({error})"), |screen| format!("{screen:?}"));
        Err(anyhow!("waiting for {what}: {why}\nThe caller's screen:{:?}\nThe local screen:{local}", self.screen()))
    }

    /// Waits until the command has ended and its last byte has arrived. The probe still answers afterwards.
    #[track_caller]
    pub fn wait_exit(&mut self) -> Exit {
        let mut exit = None;
        self.wait_until("the command to end", |call| {
            exit = call.poll().ok().flatten().cloned();
            exit.is_some()
        });
        exit.expect("the wait ends only with an exit")
    }

    /// Lets `span` of emulated time pass. Fails if the command ends in it.
    #[track_caller]
    pub fn wait_emulated(&mut self, span: Duration) -> &mut Self {
        let until = self.probe.now() + span;
        self.wait_until(&format!("{span:?} to pass"), |call| call.probe.now() >= until)
    }

    /// Waits until the door has taken all keys, local ones too, finished its answer and gone idle; or has ended.
    ///
    /// A door that pauses, or whose output is blocked, is idle too: see [`settle_for`](Self::settle_for).
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.settle_for(QUIET)
    }

    /// Like [`settle`](Self::settle), for a door that may pause for less than `quiet` in mid-answer.
    #[track_caller]
    pub fn settle_for(&mut self, quiet: Duration) -> &mut Self {
        self.settle_polling(quiet, Duration::ZERO)
    }

    #[track_caller]
    pub(crate) fn settle_gently(&mut self) -> &mut Self {
        self.settle_polling(QUIET, GENTLE_POLL)
    }

    /// Waits out the emulated time that the bytes in flight need to cross the line.
    pub(crate) fn wait_delivered(&mut self) {
        let until = self.delivery();
        while self.probe.now() < until {
            thread::sleep(POLL);
        }
    }

    /// When all that was sent will have reached the door, a FIFO's time-out of four bytes included.
    fn delivery(&mut self) -> Duration {
        let bytes = std::mem::take(&mut self.in_flight) + 5;
        let crossing = self.line.as_ref().map_or(Duration::ZERO, |line| line.byte_time * bytes);
        self.probe.now() + self.machine.emulator.latency() + crossing
    }

    #[track_caller]
    fn settle_polling(&mut self, quiet: Duration, mut pause: Duration) -> &mut Self {
        let quiet = quiet.max(self.machine.longest_pause);
        let delivered = self.delivery();
        let mut calm_since = None;
        let mut last = None;
        self.wait_until("the door to go idle", |call| {
            if call.poll().is_ok_and(|exit| exit.is_some()) {
                return true;
            }
            thread::sleep(pause);
            let status = call.probe.status();
            call.receive().or_fail();
            let work = (call.bytes().len(), status.counters.disk());
            let idles = status.counters.idle_calls + status.counters.desqview_calls;
            // The answer is over. Slow polls could miss every calm between a waiting door's looks at its files.
            if last.replace((work.0, idles)).is_some_and(|(bytes, then)| bytes == work.0 && then != idles) {
                pause = Duration::ZERO;
            }
            if status.now < delivered || status.busy {
                calm_since = None;
            } else if let Some((since, idles_then, _)) = calm_since.filter(|&(_, _, then)| then == work) {
                if let Some(silence) = call.machine.silence {
                    return status.now >= since + silence;
                }
                // Counting from an idle call, not from the last byte, lets that byte reach us first.
                if idles == idles_then {
                    calm_since = Some((status.now, idles, work));
                }
                let worked = status.counters.disk_time();
                let may_pause = worked.abs_diff(call.settled_after) >= LONG_WORK;
                let quiet = quiet.max(if may_pause { QUIET_AFTER_LONG_WORK } else { LATENCY });
                let is_settled = idles - idles_then >= IDLE_CALLS && status.now >= since + quiet;
                if is_settled {
                    call.settled_after = worked;
                }
                return is_settled;
            } else {
                calm_since = Some((status.now, idles, work));
            }
            false
        })
    }
}
