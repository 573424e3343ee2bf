//! The program's own file, and the way out when it fails.

use super::super::clock::{idle, millis};
use super::super::file::PATH_MAX;
use super::super::function::error::{FILE_NOT_FOUND, PATH_NOT_FOUND, TOO_MANY_OPEN_FILES};
use super::super::function::{CLOSE, OPEN_COMPATIBLE, READ, SEEK_FROM_START};
use super::super::interrupt::{dos, near};
use super::super::memory::{Global, peek};
use super::super::process::{CRITICAL, PSP, exit, note};
use super::format::table;
use crate::sys::Text;
use crate::text;
use core::arch::{asm, global_asm};
use core::sync::atomic::Ordering::Relaxed;

/// The errorlevel of a file that cannot be read.
const DISK_ERRORLEVEL: u8 = 8;
/// How long a file that another program holds is waited for, in milliseconds.
const OPEN_WAIT: u32 = 3000;

const MISSING: Text = text!("is no longer there, and more of the program had to be read from it");
const NO_HANDLE: Text = text!("cannot be opened, with so many files open; raise FILES= in CONFIG.SYS");
const UNREADABLE: Text = text!("cannot be read, and more of the program is in it");
const CHANGED: Text = text!("is cut short, or was replaced while it ran; if this happens again, copy it afresh");

/// Takes the path of the EXE, and the cause.
type LastWords = fn(&[u8], Text);

/// What tells the sysop that the program ends for want of its file.
pub static LAST_WORDS: Global<Option<LastWords>> = Global::new(None);
static CAUSE: Global<Option<Text>> = Global::new(None);
/// The bytes that the last read gave, or FFFFh if it failed.
static BYTES_READ: Global<u16> = Global::new(0);

/// The EXE, open only for as long as one load takes, so that it costs no handle and can be replaced.
pub struct Exe {
    handle: u16,
}

/// The path that DOS was given for the program, with a NUL. From DOS 3.0 on it follows the environment's last NUL
/// and a word of 1. If it is relative it still holds, since a door stays in its folder.
#[inline(never)]
fn path(into: &mut [u8; PATH_MAX + 1]) -> &[u8] {
    /// Where the PSP has the environment's segment.
    const ENVIRONMENT: u32 = 0x2C;
    const LONGEST_ENVIRONMENT: u32 = 0x8000;
    let environment = peek(u32::from(PSP.get()) << 16 | ENVIRONMENT) << 16;
    let mut at = environment;
    while peek(at) & 0xFF_FFFF != 0x00_01_00 && at < environment + LONGEST_ENVIRONMENT {
        at += 1;
    }
    into.fill(0);
    for (byte, address) in into[..PATH_MAX].iter_mut().zip(at + 3..) {
        *byte = peek(address) as u8;
    }
    into.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// Whether DOS has met a critical error since this was last asked.
fn was_critical() -> bool {
    let critical = CRITICAL.load(Relaxed);
    CRITICAL.store(false, Relaxed);
    critical
}

impl Exe {
    /// Opens it in compatibility mode, as DOS does to run it. In any other, SHARE would keep another node from
    /// starting meanwhile.
    #[inline(never)]
    pub fn open() -> Self {
        let mut buffer = [0; _];
        let path = path(&mut buffer);
        let start = millis();
        loop {
            // SAFETY: DOS only reads the name, which a NUL follows.
            let answer = unsafe { dos(OPEN_COMPATIBLE, 0, 0, near(path)) };
            let critical = was_critical();
            match answer.ax {
                handle if !answer.carry() => return Self { handle },
                FILE_NOT_FOUND | PATH_NOT_FOUND if !critical => give_up(MISSING),
                TOO_MANY_OPEN_FILES => give_up(NO_HANDLE),
                _ if millis() - start > OPEN_WAIT => give_up(UNREADABLE),
                _ => idle(),
            }
        }
    }

    /// Moves to a byte offset.
    pub fn seek(&self, to: u32) {
        // SAFETY: the function takes no pointer.
        if unsafe { dos(SEEK_FROM_START, self.handle, (to >> 16) as u16, to as u16) }.carry() {
            self.fail(UNREADABLE);
        }
    }

    /// Reads exactly `count` bytes.
    ///
    /// # Safety
    /// `to` is the `segment:offset` of so many bytes that may be overwritten.
    #[inline(never)]
    pub unsafe fn read_far(&self, to: u32, count: u16) {
        // SAFETY: by the caller's promise; every register is put back.
        unsafe {
            asm!("pushal", "push %edx", "popw %dx", "popw %ds", "int $0x21", "sbb %cx, %cx", "or %cx, %ax",
                "movzwl %sp, %esp", "pushw %ss", "popw %ds", "pushw %ss", "popw %es", "mov %ax, {read}", "popal", "cld",
                read = sym BYTES_READ, in("eax") u32::from(READ), in("ebx") u32::from(self.handle), in("ecx") u32::from(count),
                in("edx") to, options(att_syntax));
        }
        if was_critical() || BYTES_READ.get() == u16::MAX {
            self.fail(UNREADABLE);
        } else if BYTES_READ.get() != count {
            self.fail(CHANGED);
        }
    }

    /// Fills `bytes`.
    #[inline(never)]
    pub fn read(&self, bytes: &mut [u8]) {
        let group: u16;
        // SAFETY: the first only reads a register, and the second writes only to the slice.
        unsafe {
            asm!("mov %ss, {:x}", out(reg) group, options(att_syntax, nomem, nostack));
            self.read_far(u32::from(group) << 16 | u32::from(near(bytes.as_mut_ptr())), bytes.len() as u16);
        }
    }

    /// Reads a stamp, which proves that what was read before it is of this build.
    #[inline(never)]
    pub fn check_stamp(&self) {
        let mut stamp = [0; 4];
        self.read(&mut stamp);
        if u32::from_le_bytes(stamp) != table().stamp {
            self.fail(CHANGED);
        }
    }

    #[inline(never)]
    fn close(&self) {
        // SAFETY: the function takes no pointer.
        unsafe { dos(CLOSE, self.handle, 0, 0) };
        was_critical();
    }

    #[inline(never)]
    fn fail(&self, cause: Text) -> ! {
        // The log may need the handle.
        self.close();
        give_up(cause)
    }
}

impl Drop for Exe {
    fn drop(&mut self) {
        self.close();
    }
}

// The last words start on an empty stack, so that they add nothing to the bound of whatever reads a far constant.
global_asm!(
    r#"
    .section .text.fault.overlay,"ax"
    .globl on_lost_code
on_lost_code:
    movl $__stack_top, %esp
    calll {end}
"#,
    end = sym end,
    options(att_syntax)
);

#[inline(never)]
fn give_up(cause: Text) -> ! {
    CAUSE.set(Some(cause));
    // SAFETY: nothing that is on the stack is used again.
    unsafe { asm!("jmp on_lost_code", options(att_syntax, noreturn)) }
}

extern "C" fn end() -> ! {
    super::leave_all();
    let mut buffer = [0; _];
    let path = path(&mut buffer);
    let cause = CAUSE.get().unwrap_or(UNREADABLE);
    // They are taken, in case they need an overlay themselves.
    if let Some(last_words) = LAST_WORDS.take() {
        last_words(path, cause);
    } else {
        note(path);
        note(b": ");
        cause.for_each(|byte| note(&[byte]));
        note(b"\r\n");
    }
    exit(DISK_ERRORLEVEL)
}
