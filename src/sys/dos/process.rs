//! The program's life: its command line, the traps that keep DOS from prompting, and the one way out.

use super::function::{EXIT, GET_BREAK, SET_BREAK, WRITE};
use super::interrupt::{ask_dos, dos, hook, near};
use super::memory::{Global, peek};
use core::arch::{asm, global_asm};
use core::cell::Cell;
use core::sync::atomic::AtomicBool;

/// The errorlevel of a panic or a processor fault.
const CRASHED: u8 = 10;
const STANDARD_OUTPUT: u16 = 1;
/// Where the PSP has the length of the command line, and then its text.
const COMMAND_TAIL: u32 = 0x80;

// Interrupts.
const DIVIDE_FAULT: u8 = 0x00;
const INVALID_OPCODE: u8 = 0x06;
const CTRL_BREAK: u8 = 0x1B;
const CTRL_C: u8 = 0x23;
const CRITICAL_ERROR: u8 = 0x24;
/// The vectors that `exit` must put back. DOS itself restores the other two.
const TRAPS: [u8; 3] = [DIVIDE_FAULT, INVALID_OPCODE, CTRL_BREAK];

/// The segment of the program segment prefix, stored by `_start`.
pub static PSP: Global<u16> = Global::new(0);
/// Set when a critical error is failed, since DOS may then report it as "path not found".
pub static CRITICAL: AtomicBool = AtomicBool::new(false);
/// What an open port does on the way out.
pub static CLOSE_PORT: Global<Option<fn()>> = Global::new(None);
static OLD_TRAPS: Global<[u32; 3]> = Global::new([0; 3]);
/// DOS's BREAK setting, as it was found.
static OLD_BREAK: Global<u16> = Global::new(0);
/// Messages for the sysop that wait for the end of the program.
static NOTES: Global<[u8; 480]> = Global::new([0; 480]);
/// How many bytes of `NOTES` are in use.
static NOTED: Global<usize> = Global::new(0);
/// A message did not fit in `NOTES`.
static OVERFLOWED: Global<bool> = Global::new(false);
/// The column that standard output has reached.
static COLUMN: Global<usize> = Global::new(0);
/// Messages are printed as they come, and no longer kept.
static AT_ONCE: Global<bool> = Global::new(false);

global_asm!(
    r#"
    .section .text.vector.ignore,"ax"
    .globl on_break
on_break:
    iretw

    .section .text.vector.critical,"ax"
    .globl on_critical_error
on_critical_error:
    pushw %ds
    pushw $__dgroup
    popw %ds
    movb $1, {critical}
    popw %ds
    movb $3, %al
    iretw

    .section .text.fault.processor,"ax"
    .globl on_fault
on_fault:
    movw $__dgroup, %ax
    movw %ax, %ds
    movw %ax, %es
    movw %ax, %ss
    movl $__stack_top, %esp
    movb $0x20, %al
    outb %al, $0x20
    cld
    sti
    calll {fault}
"#,
    critical = sym CRITICAL,
    fault = sym fault,
    options(att_syntax)
);

unsafe extern "C" {
    fn on_break();
    fn on_critical_error();
    fn on_fault();
}

/// Sets the traps. With BREAK on, a Ctrl-C at the keyboard would make any file call write `^C` on the screen.
pub fn begin() {
    let ignore = on_break as *const () as u32;
    let fault = on_fault as *const () as u32;
    // SAFETY: these are handlers, and `exit` or DOS unhooks them.
    unsafe {
        hook(CTRL_C, ignore);
        hook(CRITICAL_ERROR, on_critical_error as *const () as u32);
        OLD_TRAPS.set([hook(TRAPS[0], fault), hook(TRAPS[1], fault), hook(TRAPS[2], ignore)]);
    }
    // SAFETY: neither function takes a pointer.
    unsafe {
        OLD_BREAK.set(ask_dos(GET_BREAK, 0).dx);
        ask_dos(SET_BREAK, 0);
    }
}

/// Calls `each` with every word of the command line.
pub fn each_argument(each: &mut dyn FnMut(&[u8])) {
    let mut tail = [0; 128];
    for (offset, byte) in (COMMAND_TAIL..).zip(&mut tail) {
        *byte = peek(u32::from(PSP.get()) << 16 | offset) as u8;
    }
    let words = &tail[1..=usize::from(tail[0]).min(127)];
    words.split(|&byte| byte <= b' ').filter(|word| !word.is_empty()).for_each(each);
}

/// Writes to standard output.
#[inline(never)]
pub fn print(bytes: &[u8]) {
    // A write of nothing would cut a redirected file short.
    if !bytes.is_empty() {
        // SAFETY: DOS only reads the slice.
        unsafe { dos(WRITE, STANDARD_OUTPUT, bytes.len() as u16, near(bytes)) };
    }
    bytes.iter().for_each(|&byte| COLUMN.set(if byte < b' ' { 0 } else { COLUMN.get() + 1 }));
}

/// Prints a message. One that goes on from a label is folded, so that it stays beside the label.
fn print_hanging(message: &[u8]) {
    let margin = COLUMN.get();
    for (place, word) in message.split(|&byte| byte == b' ').enumerate() {
        if place != 0 && margin != 0 && COLUMN.get() + word.len() >= 79 {
            print(b"\r\n");
            (0..margin).for_each(|_| print(b" "));
        } else if place != 0 {
            print(b" ");
        }
        print(word);
    }
}

/// Keeps a message for the sysop until the program ends, when the screen is DOS's again. From the first that does not
/// fit, they are left to the log.
#[inline(never)]
pub fn note(message: &[u8]) {
    const MORE: &[u8] = b"DOORJAMB.LOG has more.\r\n";
    if AT_ONCE.get() {
        return print_hanging(message);
    }
    let notes: &Cell<[u8]> = &*NOTES;
    let notes = notes.as_slice_of_cells();
    let fits = NOTED.get() + message.len() + MORE.len() <= notes.len();
    if !OVERFLOWED.get() {
        for (place, &byte) in notes.iter().skip(NOTED.get()).zip(if fits { message } else { MORE }) {
            place.set(byte);
            NOTED.set(NOTED.get() + 1);
        }
        OVERFLOWED.set(!fits);
    }
}

/// Prints the notes so far, and later ones as they come. It is for when the screen is DOS's for good.
#[inline(never)]
pub fn note_at_once() {
    // SAFETY: nothing adds a note while DOS reads these.
    print(unsafe { (*NOTES.as_ptr()).get_unchecked(..NOTED.take()) });
    AT_ONCE.set(true);
}

/// Closes the port if it is open.
pub fn close_port() {
    if let Some(close) = CLOSE_PORT.take() {
        close();
    }
}

/// Ends the program with an errorlevel, and leaves the machine as it was found.
#[inline(never)]
pub fn exit(errorlevel: u8) -> ! {
    close_port();
    super::console::release();
    note_at_once();
    // SAFETY: the function takes no pointer.
    unsafe { ask_dos(SET_BREAK, OLD_BREAK.get()) };
    for (&number, old) in TRAPS.iter().zip(&OLD_TRAPS.get()) {
        // SAFETY: this is the handler that was there.
        unsafe { hook(number, *old) };
    }
    // SAFETY: nothing of ours runs afterwards.
    unsafe { asm!("int 0x21", in("eax") u32::from(EXIT) | u32::from(errorlevel), options(noreturn)) }
}

/// Makes way for the cause of a crash, which is not in the log.
fn forget_notes() {
    NOTED.set(0);
    OVERFLOWED.set(false);
}

extern "C" fn fault() -> ! {
    forget_notes();
    note(b"Stopped by a processor fault.\r\n");
    exit(CRASHED)
}

struct Notes;

impl ufmt::uWrite for Notes {
    type Error = core::convert::Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Self::Error> {
        note(text.as_bytes());
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    forget_notes();
    if let Some(place) = info.location() {
        let Ok(()) = ufmt::uwrite!(Notes, "Stopped by a bug at {}:{}.\r\n", place.file(), place.line());
    }
    exit(CRASHED)
}
