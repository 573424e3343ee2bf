//! The 8250, 16450 and 16550A, driven by interrupt in both directions.

use super::interrupt::{hook, uninterrupted};
use super::io::{input, output};
use super::memory::Global;
use super::process::CLOSE_PORT;
use super::ring::Ring;
use crate::sys::{Line, LineError, PortError, Serial, Without, moved};
use Register::*;
use core::arch::global_asm;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

mod pic;
mod trial;

/// The usual base address and IRQ of COM1 to COM4.
const USUAL: [(u16, u8); 4] = [(0x3F8, 4), (0x2F8, 3), (0x3E8, 4), (0x2E8, 3)];
/// The rate that a divisor of 1 gives.
const TOP_RATE: u32 = 115_200;
const FIFO_BYTES: u8 = 16;
/// What a read gives where there is no device.
const EMPTY_BUS: u8 = 0xFF;

/// A UART's registers, as offsets from its base. The divisor takes the place of the first two while the LCR has DLAB.
#[derive(Clone, Copy)]
enum Register {
    Data,
    /// Interrupt enable.
    Ier,
    /// Interrupt identification when it is read, and FIFO control when it is written.
    IirFcr,
    /// Line control.
    Lcr,
    /// Modem control.
    Mcr,
    /// Line status.
    Lsr,
    /// Modem status.
    Msr,
    Scratch,
}

const IER_DATA_THRE_MODEM: u8 = 0x0B;
const IIR_NONE_PENDING: u8 = 0x01;
const IIR_FIFO: u8 = 0xC0;
const FCR_ON_TRIGGER_4: u8 = 0x41;
const LCR_DLAB: u8 = 0x80;
const LCR_8N1: u8 = 0x03;

bitflags::bitflags! {
    struct ModemControl: u8 {
        const DTR = 0x01;
        const RTS = 0x02;
        /// On a PC this connects the UART to its IRQ.
        const OUT2 = 0x08;
    }

    struct LineStatus: u8 {
        const DATA_READY = 0x01;
        const FRAMING = 0x08;
        const BREAK = 0x10;
        /// The transmitter can take more.
        const THRE = 0x20;
        /// The last bit has left.
        const EMPTY = 0x40;
    }

    struct ModemStatus: u8 {
        const CTS = 0x10;
        const CARRIER = 0x80;
    }
}

/// RTS falls with this much unread, which leaves room for what a modem sends before it stops.
const HIGH_WATER: u8 = 192;

// The handler reads these four, so they are written only while its interrupt is off.
static BASE: Global<u16> = Global::new(0);
static IRQ: Global<u8> = Global::new(0);
/// How many bytes an empty transmitter takes at once.
static BURST: Global<u8> = Global::new(0);
/// The `ModemStatus` bits to take as set.
static ASSUMED: Global<u8> = Global::new(0);

static INPUT: Ring = Ring::new();
static OUTPUT: Ring = Ring::new();
/// Stays set once carrier has fallen, so that the next caller cannot inherit this one's game.
static CARRIER_LOST: AtomicBool = AtomicBool::new(false);
static BOARDS_STATE: Global<PortState> =
    Global::new(PortState { vector: 0, masks: 0, divisor: 0, ier: 0, lcr: 0, mcr: 0, fifo: false });

/// The port as the board left it.
#[derive(Clone, Copy)]
struct PortState {
    vector: u32,
    masks: u16,
    /// Zero if it was not changed.
    divisor: u16,
    ier: u8,
    lcr: u8,
    mcr: u8,
    fifo: bool,
}

#[inline(never)]
fn get(register: Register) -> u8 {
    // SAFETY: `open` has set the base to the port that the sysop named for a UART, and a UART touches no memory.
    unsafe { input(BASE.get() + register as u16) }
}

#[inline(never)]
fn set(register: Register, value: u8) {
    // SAFETY: as for `get`. The UART's interrupts are enabled only while a handler is in place.
    unsafe { output(BASE.get() + register as u16, value) };
}

/// Whether a UART answers at the usual address of each of COM1 to COM4.
pub fn find_usual() -> [bool; 4] {
    USUAL.map(|(base, _)| {
        // SAFETY: these addresses are kept for UARTs, which touch no memory.
        let read = |register| unsafe { input(base + register as u16) };
        let lcr = read(Lcr);
        let mcr = read(Mcr);
        mcr != EMPTY_BUS && lcr | mcr | read(Lsr) != 0
    })
}

fn line_status() -> LineStatus {
    LineStatus::from_bits_retain(get(Lsr))
}

fn set_rts(ready: bool) {
    let rts = if ready { ModemControl::RTS } else { ModemControl::empty() };
    set(Mcr, (ModemControl::DTR | ModemControl::OUT2 | rts).bits());
}

// An interrupt may arrive with any program's segments, stack and direction flag. The old stack is kept in BX and ESI,
// which the call preserves.
global_asm!(
    r#"
    .section .text.irq.uart,"ax"
    .globl on_uart
on_uart:
    pushal
    pushw %ds
    pushw %es
    cld
    movw %ss, %bx
    movl %esp, %esi
    movw $__dgroup, %ax
    movw %ax, %ds
    movw %ax, %es
    movw %ax, %ss
    movl $__irq_stack_top, %esp
    calll {handler}
    movw %bx, %ss
    movl %esi, %esp
    popw %es
    popw %ds
    popal
    nop
    iretw
"#,
    handler = sym handler,
    options(att_syntax)
);

unsafe extern "C" {
    fn on_uart();
}

extern "C" fn handler() {
    service();
    pic::end_interrupt(IRQ.get());
}

/// Moves bytes in and out and notes a lost carrier. Interrupts must be off.
///
/// It goes by the status registers and not by the cause of the interrupt, so the program can call it too. That starts
/// output, and makes up for an interrupt that an 8250 has lost. It must go on until nothing is pending, or the IRQ
/// stays high and never rises again. The loop has a bound in case the card has died.
#[inline(never)]
fn service() {
    for _ in 0..=u8::MAX {
        let modem = ModemStatus::from_bits_retain(get(Msr) | ASSUMED.get());
        if !modem.contains(ModemStatus::CARRIER) {
            CARRIER_LOST.store(true, Relaxed);
        }
        let status = line_status();
        if status.contains(LineStatus::DATA_READY) {
            let byte = get(Data);
            if !status.intersects(LineStatus::FRAMING | LineStatus::BREAK) {
                INPUT.push(&[byte]);
            }
            if INPUT.len() >= HIGH_WATER {
                set_rts(false);
            }
        }
        // Without carrier a modem would take our text for commands.
        if status.contains(LineStatus::THRE) && modem.contains(ModemStatus::CTS) && !CARRIER_LOST.load(Relaxed) {
            let data = BASE.get() + Data as u16;
            // SAFETY: as for `set`, whose call would cost too much for each byte.
            OUTPUT.pop(BURST.get(), |byte| unsafe { output(data, byte) });
        }
        if get(IirFcr) & IIR_NONE_PENDING != 0 && !status.contains(LineStatus::DATA_READY) {
            break;
        }
    }
}

/// Returns the old divisor, sets the new one unless it is 0, and leaves `lcr` in the LCR.
#[inline(never)]
fn swap_divisor(divisor: u16, lcr: u8) -> u16 {
    set(Lcr, lcr | LCR_DLAB);
    let old = u16::from_le_bytes([get(Data), get(Ier)]);
    if divisor != 0 {
        set(Data, divisor as u8);
        set(Ier, (divisor >> 8) as u8);
    }
    set(Lcr, lcr);
    old
}

/// The open UART. Its state is in statics, for the handler and for the way out after a fault.
pub struct Uart(());

impl Uart {
    /// Takes the port over. It leaves rate and framing alone unless `serial` names a rate.
    pub fn open(serial: &Serial) -> Result<Self, PortError> {
        let (usual_base, usual_irq) = USUAL.get(usize::from(serial.port).wrapping_sub(1)).copied().unwrap_or_default();
        let base = if serial.base == 0 { usual_base } else { serial.base };
        let irq = if serial.irq == 0 { usual_irq } else { serial.irq };
        if base == 0 || irq == 0 {
            return Err(PortError::Unknown);
        }
        BASE.set(base);
        // On an AT the card's line 2 is wired to 9.
        IRQ.set(if irq == pic::CASCADE_IRQ { 9 } else { irq });
        let lcr = get(Lcr);
        let mcr = get(Mcr);
        let ier = get(Ier);
        let iir = get(IirFcr);
        // An empty address reads as all ones or all zeros, and a UART never does.
        if iir == EMPTY_BUS || iir | lcr | get(Lsr) == 0 {
            return Err(PortError::Absent(base));
        }
        let assume = |without, status: ModemStatus| if serial.without.contains(without) { status.bits() } else { 0 };
        ASSUMED.set(assume(Without::CARRIER, ModemStatus::CARRIER) | assume(Without::CTS, ModemStatus::CTS));

        set(Ier, 0);
        let divisor = TOP_RATE.checked_div(serial.rate).map_or(0, |divisor| swap_divisor(divisor as u16, LCR_8N1));
        // A FIFO that is on keeps its trigger level, which cannot be read back. A plain 16550's does not work.
        let fifo = iir & IIR_FIFO == IIR_FIFO;
        if !fifo {
            // Turning it on empties it, so the board's last byte gets a moment to leave.
            let _ = (0..u16::MAX).find(|_| line_status().contains(LineStatus::THRE));
            set(IirFcr, FCR_ON_TRIGGER_4);
        }
        BURST.set(FIFO_BYTES);
        if get(IirFcr) & IIR_FIFO != IIR_FIFO {
            set(IirFcr, 0);
            BURST.set(1);
        }
        // SAFETY: `on_uart` is a handler, and every way out of the program calls `close`.
        let vector = unsafe { hook(pic::vector_number(IRQ.get()), on_uart as *const () as u32) };
        uninterrupted(|| {
            // SAFETY: the handler has just been put in place.
            let masks = unsafe { pic::swap_masks(IRQ.get(), 0) };
            BOARDS_STATE.set(PortState { vector, masks, divisor, ier, lcr, mcr, fifo });
            CLOSE_PORT.set(Some(close));
            set_rts(true);
            set(Ier, IER_DATA_THRE_MODEM);
            service();
        });
        Ok(Self(()))
    }

    fn poll() -> Result<(), LineError> {
        uninterrupted(service);
        if CARRIER_LOST.load(Relaxed) { Err(LineError::NoCarrier) } else { Ok(()) }
    }
}

/// Puts the port back as the board left it, except that DTR stays up so that the modem keeps the call.
fn close() {
    let found = BOARDS_STATE.get();
    uninterrupted(|| {
        set(Ier, 0);
        // SAFETY: our handler is still in place, and these are the masks that went with the one before it.
        unsafe { pic::swap_masks(IRQ.get(), found.masks) };
    });
    // SAFETY: this is the handler that was there.
    unsafe { hook(pic::vector_number(IRQ.get()), found.vector) };
    if !found.fifo {
        set(IirFcr, 0);
    }
    if found.divisor != 0 {
        swap_divisor(found.divisor, found.lcr);
    }
    set(Mcr, found.mcr | ModemControl::DTR.bits());
    set(Ier, found.ier);
}

impl embedded_io::ErrorType for Uart {
    type Error = LineError;
}

impl Line for Uart {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        Self::poll()?;
        let room = bytes.len().min(u8::MAX.into()) as u8;
        let mut places = bytes.iter_mut();
        let count = INPUT.pop(room, |byte| places.next().into_iter().for_each(|place| *place = byte)).into();
        if count != 0 && INPUT.len() < HIGH_WATER / 2 {
            set_rts(true);
        }
        moved(count)
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        let count = OUTPUT.push(bytes);
        Self::poll()?;
        moved(count)
    }

    fn drained(&mut self) -> bool {
        OUTPUT.len() == 0 && line_status().contains(LineStatus::EMPTY)
    }

    fn discard(&mut self) {
        uninterrupted(|| _ = OUTPUT.pop(u8::MAX, drop));
    }
}
