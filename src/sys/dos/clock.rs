//! Time: reading it, and giving it away.

use super::function::{DETECT_DESQVIEW, GET_DATE, GET_TIME};
use super::interrupt::{ask_dos, dos, raise, uninterrupted};
use super::io::{input, output};
use super::memory::{Global, peek};
use crate::sys::Now;

/// Where the BIOS counts the timer's ticks since midnight, as `segment:offset`.
const BIOS_TICKS: u32 = 0x0040_006C;
const TICKS_A_DAY: u32 = 0x0018_00B0;
/// Ten minutes. A longer step between two readings is someone setting the clock.
const LONGEST_STEP: u32 = 10_924;

/// The date and time.
pub fn now() -> Now {
    // The time comes first: DOSBox-X turns the date over only when asked for it.
    // SAFETY: the function takes no pointer.
    let time = unsafe { ask_dos(GET_TIME, 0) };
    // SAFETY: the function takes no pointer.
    let date = unsafe { ask_dos(GET_DATE, 0) };
    let [day, month] = date.dx.to_le_bytes();
    let [minute, hour] = time.cx.to_le_bytes();
    Now { date: (date.cx.into(), month, day), hour, minute }
}

/// Milliseconds from some start, in steps of 55. Midnight and a change of the clock do not disturb it.
///
/// It reads the BIOS's counter in place: INT 1Ah would take the midnight flag, and DOS would miss a day.
#[inline(never)]
pub fn millis() -> u32 {
    static LAST: Global<u32> = Global::new(0);
    static TICKS: Global<u32> = Global::new(0);
    let ticks = peek(BIOS_TICKS);
    let step = (ticks + TICKS_A_DAY).wrapping_sub(LAST.replace(ticks)) % TICKS_A_DAY;
    if step <= LONGEST_STEP {
        TICKS.set(TICKS.get() + step);
    }
    let ticks = TICKS.get();
    // A tick is 54.925 milliseconds.
    ticks * 55 - ticks * 3 / 40
}

/// The count of the 8254's first timer. It gives its two bytes in turn to whoever reads, so both must always be taken:
/// after an odd number of reads, every program would get them swapped.
#[inline(never)]
fn timer_count() -> u16 {
    const COUNT: u16 = 0x40;
    const COMMAND: u16 = 0x43;
    const LATCH: u8 = 0;
    let mut count = 0;
    // SAFETY: latching the count and reading it changes neither memory nor the timer's rate.
    uninterrupted(|| unsafe {
        output(COMMAND, LATCH);
        count = u16::from_le_bytes([input(COUNT), input(COUNT)]);
    });
    count
}

/// Waits for a time too short for [`millis`] to show, by the timer's own count. That falls by 2.4 in a microsecond, or
/// by half as much, which doubles the wait, where a program has put the timer in mode 2.
pub fn dwell(micros: u32) {
    /// A longer step between two readings may be a misreading, and must not end the wait early.
    const LONGEST_FALL: u16 = 256;
    let mut left = micros * 5 / 2;
    let mut last = timer_count();
    while left != 0 {
        let count = timer_count();
        // Another program may have left the bytes swapped. Read in the right order, the count has fallen the least.
        let fall = last.wrapping_sub(count).min(last.swap_bytes().wrapping_sub(count.swap_bytes()));
        // A count that stands still must not hold the door for ever.
        left = left.saturating_sub(fall.clamp(1, LONGEST_FALL).into());
        last = count;
    }
}

/// Bits that differ from run to run. Tests and the benchmark find this by its name, and make it give a constant.
#[inline(never)]
pub fn entropy() -> u32 {
    // SAFETY: the function takes no pointer.
    let date = unsafe { ask_dos(GET_DATE, 0) };
    let ticks = peek(BIOS_TICKS);
    let high_half = timer_count().swap_bytes() ^ date.dx ^ date.cx << 4;
    ticks ^ u32::from(high_half) << 16
}

/// Gives the processor away for a moment: to DESQview, to Windows or OS/2, or else until the next interrupt.
#[inline(never)]
pub fn idle() {
    /// DESQview's function of INT 15h.
    const PAUSE: u16 = 0x1000;
    /// The function of INT 2Fh that Windows and OS/2 have. It clears AL if it is there.
    const RELEASE_TIME_SLICE: u16 = 0x1680;
    const DE: u16 = u16::from_be_bytes(*b"DE");
    const SQ: u16 = u16::from_be_bytes(*b"SQ");
    static DESQVIEW: Global<Option<bool>> = Global::new(None);
    // SAFETY: none of these calls touches our memory. Plain DOS refuses DESQview's "date" with AL = FFh.
    unsafe {
        let desqview = DESQVIEW.get().unwrap_or_else(|| dos(DETECT_DESQVIEW, 0, DE, SQ).ax as u8 != 0xFF);
        DESQVIEW.set(Some(desqview));
        if desqview {
            raise::<0x15>(PAUSE, 0, 0, 0, 0);
        } else if raise::<0x2F>(RELEASE_TIME_SLICE, 0, 0, 0, 0).ax as u8 != 0 {
            core::arch::asm!("sti", "hlt", options(nostack));
        }
    }
}
