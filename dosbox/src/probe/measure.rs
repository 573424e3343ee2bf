//! The emulated clock, the counters and the stopwatch.

use std::ops::Sub;
use std::time::Duration;

use super::{Probe, TIMER_HZ, Variables, word_at};
use crate::OrFail;
use crate::com::probe::*;
use crate::port::uart;

/// What has been asked of the machine since the command started. Subtract two to measure a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// INT 2Fh AX=1680h.
    pub idle_calls: u32,
    /// INT 15h AX=1000h, while the probe poses as DESQview.
    pub desqview_calls: u32,
    /// Bytes that function 3Fh read from handles above 2.
    pub bytes_read: u32,
    /// Bytes that function 40h wrote to handles above 2.
    pub bytes_written: u32,
    /// Function 42h.
    pub seeks: u32,
    /// Attempts to open or create: 3Ch, 3Dh, 5Ah, 5Bh and 6Ch.
    pub opens: u32,
    /// Functions 68h and 6Ah, and 45h, since closing a duplicate handle commits.
    pub commits: u32,
    /// Accesses to [the modelled disk](crate::disk).
    pub accesses: u32,
}

impl Counters {
    /// Reads the probe's counters, or a copy of them, which begins at `first`.
    fn read(found: &Variables, first: u32) -> Self {
        let long = |counter| found.long(first + counter - IDLE_CALLS);
        Self {
            idle_calls: long(IDLE_CALLS),
            desqview_calls: long(DESQVIEW_CALLS),
            bytes_read: long(BYTES_READ),
            bytes_written: long(BYTES_WRITTEN),
            seeks: long(SEEKS),
            opens: long(OPENS),
            commits: long(COMMITS),
            accesses: long(ACCESSES),
        }
    }

    /// Bytes read and written.
    pub fn bytes(self) -> u32 {
        self.bytes_read + self.bytes_written
    }

    /// The time that [the modelled disk](crate::disk) takes.
    pub fn disk_time(self) -> Duration {
        crate::disk::time(self.accesses, self.bytes().into())
    }

    /// The same without the idle calls.
    pub fn disk(self) -> Self {
        Self { idle_calls: 0, desqview_calls: 0, ..self }
    }
}

impl Sub for Counters {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            idle_calls: self.idle_calls - earlier.idle_calls,
            desqview_calls: self.desqview_calls - earlier.desqview_calls,
            bytes_read: self.bytes_read - earlier.bytes_read,
            bytes_written: self.bytes_written - earlier.bytes_written,
            seeks: self.seeks - earlier.seeks,
            opens: self.opens - earlier.opens,
            commits: self.commits - earlier.commits,
            accesses: self.accesses - earlier.accesses,
        }
    }
}

/// Where the processor was when the probe broke in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Sample {
    pub cs: u16,
    pub ip: u16,
    pub ss: u16,
    /// Whether it was waiting at a `hlt`.
    pub halted: bool,
}

/// The machine at one instant.
pub(crate) struct Status {
    pub now: Duration,
    pub counters: Counters,
    pub sending: bool,
    /// Whether a byte is on its way out, or a key waits in the UART or the BIOS.
    pub busy: bool,
}

/// What STOP.COM last told the probe.
pub(crate) struct StopReport {
    pub at: Duration,
    pub errorlevel: u8,
    pub free_bytes: u32,
}

impl Probe {
    /// Emulated time since the probe was loaded. Setting DOS's clock does not move it.
    #[track_caller]
    pub fn now(&mut self) -> Duration {
        self.status().now
    }

    /// The counters as they stand.
    #[track_caller]
    pub fn counters(&mut self) -> Counters {
        self.status().counters
    }

    /// The counters as they stood when the last timed answer ended. They leave out what a door does while it waits.
    #[track_caller]
    pub fn counters_at_last_byte(&mut self) -> Counters {
        Counters::read(&self.variables(COUNTED_AT_LAST_BYTE, SHARED_END), COUNTED_AT_LAST_BYTE)
    }

    /// The longest that the command has held a region lock, with the modelled disk's time.
    #[track_caller]
    pub fn longest_lock(&mut self) -> Duration {
        self.lock_time(LONGEST_LOCK)
    }

    /// The same for a lock that it took while it held another, as LEAGUE takes a door's.
    #[track_caller]
    pub fn longest_inner_lock(&mut self) -> Duration {
        self.lock_time(LONGEST_INNER_LOCK)
    }

    #[track_caller]
    fn lock_time(&mut self, variable: u32) -> Duration {
        let counts = self.variables(variable, STATUS_END).long(variable);
        Duration::from_secs_f64(f64::from(counts) / TIMER_HZ)
    }

    /// Where the processor is.
    #[track_caller]
    pub fn sample(&mut self) -> Sample {
        const HLT: u8 = 0xF4;
        self.hold();
        let stack = self.variables(THEIR_STACK, THEIR_STACK + 4);
        let sp = stack.word(THEIR_STACK);
        let ss = stack.word(THEIR_STACK + 2);
        let frame = self.peek(ss, sp, 4);
        let ip = word_at(&frame, 0);
        let cs = word_at(&frame, 2);
        let halted = self.peek(cs, ip.wrapping_sub(1), 1) == [HLT];
        self.release();
        Sample { cs, ip, ss, halted }
    }

    /// The share of the time that is not given to the multitasker, while the machine is left alone for `span` of the
    /// host's time.
    #[track_caller]
    pub fn busy_share(&mut self, span: Duration) -> f64 {
        let before = self.variables(ASLEEP, SHARED_END);
        std::thread::sleep(span);
        let after = self.variables(ASLEEP, SHARED_END);
        let asleep = f64::from(after.long(ASLEEP).wrapping_sub(before.long(ASLEEP))) / TIMER_HZ;
        let between = after.stamp(WOKE_AT) - before.stamp(WOKE_AT);
        if between.is_zero() { 1.0 } else { 1.0 - asleep / between.as_secs_f64() }
    }

    #[track_caller]
    pub(crate) fn status(&mut self) -> Status {
        let bytes = self.request(self.routines.status, [0; 5], &[], (STATUS_END - NOW) as usize).or_fail();
        let found = Variables { first: NOW, bytes };
        let lsr = if self.machine.port.is_some() { found.byte(DOOR_LSR).into() } else { uart::ALL_SENT };
        let sending = lsr & uart::ALL_SENT == 0;
        let counters = Counters::read(&found, IDLE_CALLS);
        let busy = sending || lsr & uart::RECEIVED != 0 || found.byte(KEYS_WAITING) != 0;
        Status { now: found.stamp(NOW), counters, sending, busy }
    }

    pub(crate) fn reset_counters(&mut self) {
        self.set(IDLE_CALLS, &[0; (STATUS_END - IDLE_CALLS) as usize]);
    }

    pub(crate) fn stop_report(&mut self) -> StopReport {
        let found = self.variables(ERRORLEVEL, SHARED_END);
        let free_bytes = u32::from(found.word(FREE_PARAGRAPHS)) * 16;
        let errorlevel = found.byte(if self.machine.boot_disk.is_some() { LAST_EXIT } else { ERRORLEVEL });
        StopReport { at: found.stamp(STOPPED_AT), errorlevel, free_bytes }
    }

    /// Waits until what a finished command left in the UART or a FOSSIL has reached the socket.
    pub(crate) fn wait_all_sent(&mut self, byte_time: Duration) {
        const LARGEST_BUFFER: u32 = 0x1_0000;
        let limit = self.now() + byte_time * LARGEST_BUFFER;
        while let Status { sending: true, now, .. } = self.status()
            && now < limit
        {}
        self.linger(Duration::from_millis(1));
    }

    /// Starts the stopwatch and ends the hold.
    pub(crate) fn begin_timing(&mut self) {
        self.tune_metronome();
        self.request(self.routines.time_now, [0; 5], &[], 0).or_fail();
    }

    /// The same at the moment when a key arrives. Send one, then call [`finish_request`](Self::finish_request).
    pub(crate) fn begin_timing_at_key(&mut self) {
        self.tune_metronome();
        self.link.ask(self.routines.time_key, [0; 5], &[]).or_fail();
    }

    pub(crate) fn finish_request(&mut self) {
        self.link.reply(0).or_fail();
    }

    /// Stops the stopwatch, and returns when the door began and finished sending, if it did.
    pub(crate) fn end_timing(&mut self) -> Option<(Duration, Duration)> {
        self.write_port(self.machine.wiring().metronome.base + uart::IER, 0);
        let found = self.variables(HAS_SENT, SHARED_END);
        let since = |stamp| found.stamp(stamp).saturating_sub(found.stamp(TIMED_FROM));
        (found.byte(HAS_SENT) != 0).then(|| (since(FIRST_BYTE), since(LAST_BYTE)))
    }

    /// Beats of eight bits against the door's bytes of ten miss none of them. They are at most 0.42 ms apart.
    fn tune_metronome(&mut self) {
        const SIX_DATA_BITS: u8 = 0x01;
        assert!(self.machine.has_null_modem(), "only DOSBox-X has the stopwatch");
        for (register, value) in uart::set_rate(self.machine.divisor().min(6), SIX_DATA_BITS) {
            self.write_port(self.machine.wiring().metronome.base + register, value);
        }
    }
}
