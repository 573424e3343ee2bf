//! Trouble on demand, and the inside of the harness's FOSSIL.

use super::{Probe, Variables, word_at};
use crate::Fossil;
use crate::com::fossil;
use crate::com::probe::{
    CRITICAL_ANSWER, CRITICAL_ARMED, DISK_LIMITED, IDLE_FAULT, NO_ANSWER, RENAME_IN_TURN, STALL, STALL_ARMED, STALLED,
};

/// A processor fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// INT 0.
    Divide = 1,
    /// INT 6.
    InvalidOpcode = 2,
}

/// What has been done to the harness's own FOSSIL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FossilState {
    /// Whether function 04h came last, rather than 05h.
    pub open: bool,
    /// Calls of 04h.
    pub opens: u16,
    /// Calls of 05h.
    pub closes: u16,
    /// Calls of 00h, which sets the rate.
    pub rate_sets: u16,
    /// Whether 06h has ever lowered DTR.
    pub dtr_lowered: bool,
    /// What 0Fh last set; bit 1 is RTS/CTS.
    pub flow: u8,
}

impl Probe {
    /// Makes the door's next idle call fault, on the door's stack.
    #[track_caller]
    pub fn fault_at_idle(&mut self, fault: Fault) {
        self.set(IDLE_FAULT, &[fault as u8]);
    }

    /// Makes the next write to a file call INT 24h, as DOS does for a write-protected disk.
    #[track_caller]
    pub fn critical_error_at_write(&mut self) {
        self.set(CRITICAL_ANSWER, &[NO_ANSWER]);
        self.set(CRITICAL_ARMED, &[1]);
    }

    /// What the handler answered since [that](Self::critical_error_at_write): 0 Ignore, 1 Retry, 2 Abort, 3 Fail.
    #[track_caller]
    pub fn critical_error_answer(&mut self) -> Option<u8> {
        Some(self.variables(CRITICAL_ANSWER, CRITICAL_ANSWER + 1).bytes[0]).filter(|&answer| answer != NO_ANSWER)
    }

    /// Stops the program for good at its next write of a sector or more, with whatever locks it then holds.
    #[track_caller]
    pub fn stall_at_write(&mut self) {
        self.set(STALL, &[STALL_ARMED]);
    }

    /// Whether [that](Self::stall_at_write) has happened.
    #[track_caller]
    pub fn has_stalled(&mut self) -> bool {
        self.variables(STALL, STALL + 1).byte(STALL) == STALLED
    }

    /// Lets files take only so many more bytes, after which writes come up short. `None` lifts the limit.
    #[track_caller]
    pub fn disk_room(&mut self, bytes: Option<u16>) {
        let [low, high] = bytes.unwrap_or(0).to_le_bytes();
        self.set(DISK_LIMITED, &[bytes.is_some().into(), low, high]);
    }

    /// Makes this machine wait with a rename while another that was told the same is in one, as tasks under one DOS
    /// do. Left alone, two copies of DOSBox-X can both give a file one name. The turn is the folder `C:\RENAMING`.
    #[track_caller]
    pub fn rename_in_turn(&mut self) {
        self.set(RENAME_IN_TURN, &[1]);
    }

    /// The state of the harness's own FOSSIL.
    #[track_caller]
    pub fn fossil(&mut self) -> FossilState {
        let segment = self.fossil_segment();
        let first = fossil::IS_OPEN;
        let found = Variables { first, bytes: self.peek(segment, first as u16, (fossil::SHARED_END - first) as u16) };
        FossilState {
            open: found.byte(fossil::IS_OPEN) != 0,
            opens: found.word(fossil::OPENS),
            closes: found.word(fossil::CLOSES),
            rate_sets: found.word(fossil::RATE_SETS),
            dtr_lowered: found.byte(fossil::DTR_LOWERED) != 0,
            flow: found.byte(fossil::FLOW),
        }
    }

    /// Makes the harness's own FOSSIL stop accepting output, or start again.
    #[track_caller]
    pub fn wedge_fossil(&mut self, wedged: bool) {
        let segment = self.fossil_segment();
        self.poke(segment, fossil::WEDGED as u16, &[wedged.into()]);
    }

    #[track_caller]
    fn fossil_segment(&mut self) -> u16 {
        assert!(matches!(self.machine.fossil, Some(Fossil::Ours | Fossil::Wedged)), "our FOSSIL is not loaded");
        word_at(&self.peek(0, 0x14 * 4, 4), 2)
    }
}
