//! The 8250, 16450 and 16550A, driven by interrupt in both directions.

use super::interrupt::{hook, uninterrupted};
use super::memory::Global;
use super::process::CLOSE_PORT;
use super::ring::Ring;
use crate::sys::{Line, LineError, PortError, Serial, Without, moved};
use core::arch::{asm, global_asm};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

mod trial;

pub const USUAL: [(u16, u8); 4] = [(0x3F8, 4), (0x2F8, 3), (0x3E8, 4), (0x2E8, 3)];

// Registers, as offsets from the base. The divisor takes the place of the first two while LCR has DLAB.
const DATA: u8 = 0;
const IER: u8 = 1;
const IIR_FCR: u8 = 2;
const LCR: u8 = 3;
const MCR: u8 = 4;
const LSR: u8 = 5;
const MSR: u8 = 6;

const IER_DATA_THRE_MODEM: u8 = 0x0B;
const IIR_NONE_PENDING: u8 = 0x01;
const IIR_FIFO: u8 = 0xC0;
const FCR_ON_TRIGGER_4: u8 = 0x41;
const LCR_DLAB: u8 = 0x80;
const LCR_8N1: u8 = 0x03;

bitflags::bitflags! {
    struct Modem: u8 { const DTR = 0x01; const RTS = 0x02; const OUT2 = 0x08; }
    struct LineStatus: u8 { const DATA = 0x01; const FRAMING = 0x08; const BREAK = 0x10; const THRE = 0x20; const EMPTY = 0x40; }
    struct ModemStatus: u8 { const CTS = 0x10; const CARRIER = 0x80; }
}

/// RTS falls with this much unread, which leaves room for what a modem sends before it stops.
const HIGH_WATER: u8 = 192;

/// What the handler needs. These are written only while its interrupt is off.
static BASE: Global<u16> = Global::new(0);
static IRQ: Global<u8> = Global::new(0);
static BURST: Global<u8> = Global::new(0);
/// The `ModemStatus` bits to take as set.
static ASSUMED: Global<u8> = Global::new(0);

static INPUT: Ring = Ring::new();
static OUTPUT: Ring = Ring::new();
/// Stays set once carrier has fallen, so that the next caller cannot inherit this one's game.
static LOST: AtomicBool = AtomicBool::new(false);
static FOUND: Global<Found> =
    Global::new(Found { vector: 0, masks: 0, divisor: 0, ier: 0, lcr: 0, mcr: 0, fifo: false });

/// The port as the board left it.
#[derive(Clone, Copy)]
struct Found {
    vector: u32,
    masks: u16,
    /// Zero if it was not changed.
    divisor: u16,
    ier: u8,
    lcr: u8,
    mcr: u8,
    fifo: bool,
}

pub fn input(port: u16) -> u8 {
    let value;
    // SAFETY: no port that we read touches memory.
    unsafe { asm!("in al, dx", in("dx") port, out("al") value, options(nostack)) };
    value
}

#[inline(always)]
pub fn output(port: u16, value: u8) {
    // SAFETY: we write only to the UART, the timer and the interrupt controllers.
    unsafe { asm!("out dx, al", in("dx") port, in("al") value, options(nostack)) }
}

#[inline(never)]
fn get(register: u8) -> u8 {
    input(BASE.get() + u16::from(register))
}

#[inline(never)]
fn set(register: u8, value: u8) {
    output(BASE.get() + u16::from(register), value);
}

/// Whether a UART is at `base`, by the registers that reading does not change.
pub fn is_at(base: u16) -> bool {
    let lcr = input(base + u16::from(LCR));
    let mcr = input(base + u16::from(MCR));
    mcr != 0xFF && lcr | mcr | input(base + u16::from(LSR)) != 0
}

fn line_status() -> LineStatus {
    LineStatus::from_bits_retain(get(LSR))
}

fn set_rts(ready: bool) {
    set(MCR, (Modem::DTR | Modem::OUT2 | if ready { Modem::RTS } else { Modem::empty() }).bits());
}

// The handler arrives with anyone's segments, stack and direction flag. EBX and ESI outlive the call.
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
    if IRQ.get() >= 8 {
        output(0xA0, 0x20);
    }
    output(0x20, 0x20);
}

/// Does all that the UART wants, with interrupts off. It goes by the status registers, so the program can call it
/// too: that starts output, and makes up for an edge that an 8250 lost. It must go on until nothing is pending, or
/// the interrupt line stays high and never rises again; the bound is for a card that has died.
#[inline(never)]
fn service() {
    for _ in 0..=u8::MAX {
        let modem = ModemStatus::from_bits_retain(get(MSR) | ASSUMED.get());
        if !modem.contains(ModemStatus::CARRIER) {
            LOST.store(true, Relaxed);
        }
        let status = line_status();
        if status.contains(LineStatus::DATA) {
            let byte = get(DATA);
            if !status.intersects(LineStatus::FRAMING | LineStatus::BREAK) {
                INPUT.push(&[byte]);
            }
            if INPUT.len() >= HIGH_WATER {
                set_rts(false);
            }
        }
        // Without carrier a modem would take our text for commands.
        if status.contains(LineStatus::THRE) && modem.contains(ModemStatus::CTS) && !LOST.load(Relaxed) {
            let data = BASE.get() + u16::from(DATA);
            OUTPUT.pop(BURST.get(), |byte| output(data, byte));
        }
        if get(IIR_FCR) & IIR_NONE_PENDING != 0 && !status.contains(LineStatus::DATA) {
            break;
        }
    }
}

fn vector_number() -> u8 {
    IRQ.get() + if IRQ.get() < 8 { 0x08 } else { 0x68 }
}

/// Gives our interrupt line, and the cascade if it is behind one, their bits in `masks`. Returns the old masks.
#[inline(never)]
fn swap_masks(masks: u16) -> u16 {
    let ours: u16 = 1 << IRQ.get() | if IRQ.get() < 8 { 0 } else { 1 << 2 };
    let old = u16::from_le_bytes([input(0x21), input(0xA1)]);
    let [low, high] = (old & !ours | masks & ours).to_le_bytes();
    output(0x21, low);
    output(0xA1, high);
    old
}

/// Gives the divisor, sets it anew unless `divisor` is 0, and leaves `lcr` in the LCR.
#[inline(never)]
fn swap_divisor(divisor: u16, lcr: u8) -> u16 {
    set(LCR, lcr | LCR_DLAB);
    let old = u16::from_le_bytes([get(DATA), get(IER)]);
    if divisor != 0 {
        set(DATA, divisor as u8);
        set(IER, (divisor >> 8) as u8);
    }
    set(LCR, lcr);
    old
}

/// The open UART. Its state is in statics, for the handler and for the way out after a fault.
pub struct Uart(());

impl Uart {
    /// Takes the port over. It leaves rate and framing alone unless `serial` names a rate.
    pub fn open(serial: &Serial) -> Result<Self, PortError> {
        let (base, irq) = USUAL.get(usize::from(serial.port).wrapping_sub(1)).copied().unwrap_or_default();
        let base = if serial.base == 0 { base } else { serial.base };
        let irq = if serial.irq == 0 { irq } else { serial.irq };
        if base == 0 || irq == 0 {
            return Err(PortError::Unknown);
        }
        BASE.set(base);
        // On an AT the card's line 2 is wired to 9.
        IRQ.set(if irq == 2 { 9 } else { irq });
        let lcr = get(LCR);
        let mcr = get(MCR);
        let ier = get(IER);
        let iir = get(IIR_FCR);
        // An empty address reads as all ones or all zeros, and a UART never does.
        if iir == 0xFF || iir | lcr | get(LSR) == 0 {
            return Err(PortError::Absent(base));
        }
        let assume = |without, status: ModemStatus| if serial.without.contains(without) { status.bits() } else { 0 };
        ASSUMED.set(assume(Without::CARRIER, ModemStatus::CARRIER) | assume(Without::CTS, ModemStatus::CTS));

        set(IER, 0);
        let divisor = 115_200u32.checked_div(serial.rate).map_or(0, |divisor| swap_divisor(divisor as u16, LCR_8N1));
        // A FIFO that is on keeps its trigger level, which cannot be read back. A plain 16550's does not work.
        let fifo = iir & IIR_FIFO == IIR_FIFO;
        if !fifo {
            // Turning it on empties it, so the board's last byte gets a moment to leave.
            let _ = (0..u16::MAX).find(|_| line_status().contains(LineStatus::THRE));
            set(IIR_FCR, FCR_ON_TRIGGER_4);
        }
        BURST.set(16);
        if get(IIR_FCR) & IIR_FIFO != IIR_FIFO {
            set(IIR_FCR, 0);
            BURST.set(1);
        }
        // SAFETY: `on_uart` is a handler, and every way out of the program calls `close`.
        let vector = unsafe { hook(vector_number(), on_uart as *const () as u32) };
        uninterrupted(|| {
            FOUND.set(Found { vector, masks: swap_masks(0), divisor, ier, lcr, mcr, fifo });
            CLOSE_PORT.set(Some(close));
            set_rts(true);
            set(IER, IER_DATA_THRE_MODEM);
            service();
        });
        Ok(Self(()))
    }

    fn poll() -> Result<(), LineError> {
        uninterrupted(service);
        if LOST.load(Relaxed) { Err(LineError::NoCarrier) } else { Ok(()) }
    }
}

fn close() {
    let found = FOUND.get();
    uninterrupted(|| {
        set(IER, 0);
        swap_masks(found.masks);
    });
    // SAFETY: this is the handler that was there.
    unsafe { hook(vector_number(), found.vector) };
    if !found.fifo {
        set(IIR_FCR, 0);
    }
    if found.divisor != 0 {
        swap_divisor(found.divisor, found.lcr);
    }
    set(MCR, found.mcr | Modem::DTR.bits());
    set(IER, found.ier);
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
