//! The part of PROBE.COM that keeps the account of [the modelled disk](crate::disk), and times the holding of a lock.
//!
//! Each routine runs after DOS has done a call, with the call's BX, DOS's answer in AX and DX, and SI at the handle's
//! record. It may change any of those, and CX and DI.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::probe::*;
use super::{Com, Idioms, word};
use crate::code;
use crate::disk::{ACCESS, BYTES_A_SECOND, CLUSTER, DELETION, DIRECTORY_WRITE, FAT_WRITE, LOOKUP, NAMING, SECTOR};
use crate::probe::TIMER_HZ;

/// Handles up to this one are the standard streams, which are not counted as files.
pub const STDERR: u32 = 2;

// A handle's record. `OWED` has the bits below.
variables!(0; POSITION 4, CLUSTERS 2, OWED 2, RECORD_BYTES);
const CHANGED: u32 = 1;
const GROWN: u32 = 2;
const BUFFERED: u32 = 4;

fn field(offset: u32) -> AsmMemoryOperand {
    word_ptr(si + offset).cs()
}

/// The routines that the others share.
#[derive(Clone, Copy)]
struct Steps {
    /// Points SI at the record of handle BX.
    find: u64,
    /// Charges one access. It keeps all registers.
    access: u64,
    /// Charges CX accesses to a directory or the FAT.
    leave: u64,
    /// Turns the length DX:AX into clusters, in AX.
    clusters: u64,
}

fn steps(com: &mut Com) -> Result<Steps> {
    let counts = (ACCESS.as_secs_f64() * TIMER_HZ) as u32;
    let find = com.routine(|a| {
        code!(a; mov si, bx; and si, HANDLE_COUNT - 1; mov cl, RECORD_BYTES.ilog2(); shl si, cl; add si, HANDLES; ret;)
    })?;
    let access =
        com.routine(|a| code!(a; count ACCESSES; add word(DISK_TIME), counts; adc word(DISK_TIME + 2), 0; ret;))?;
    let leave = com.routine(|a| code!(a; mov word(HEAD_HANDLE), 0; @next call access; loop_ next; ret;))?;
    let clusters = com.routine(|a| {
        code!(a; add ax, CLUSTER - 1; adc dx, 0; mov cx, CLUSTER.ilog2(); @next shr dx, 1; rcr ax, 1; loop_ next; ret;)
    })?;
    Ok(Steps { find, access, leave, clusters })
}

/// Returns the routines for a read and for a write.
fn transfers(com: &mut Com, Steps { access, clusters, .. }: Steps) -> Result<(u64, u64)> {
    // A byte takes one count of the timer and this many 65,536ths.
    let fraction = ((TIMER_HZ / f64::from(BYTES_A_SECOND)).fract() * 65_536.0) as u32;
    let read = com.routine(|a| {
        code!(a;
            test ax, ax; jz done;
            mov cx, field(POSITION); mov dx, field(POSITION + 2);
            cmp bx, word(HEAD_HANDLE); jne seek; cmp cx, word(HEAD_AT); jne seek; cmp dx, word(HEAD_AT + 2); je there;
            @seek call access;
            @there add cx, ax; adc dx, 0;
            mov field(POSITION), cx; mov field(POSITION + 2), dx;
            mov word(HEAD_HANDLE), bx; mov word(HEAD_AT), cx; mov word(HEAD_AT + 2), dx;
            add word(DISK_TIME), ax; adc word(DISK_TIME + 2), 0;
            mov dx, fraction; mul dx; add word(DISK_TIME), dx; adc word(DISK_TIME + 2), 0;
            @done ret;
        )
    })?;
    let write = com.routine(|a| {
        code!(a;
            or field(OWED), CHANGED;
            mov cx, field(POSITION); or cx, ax; test cx, SECTOR - 1; jz whole; or field(OWED), BUFFERED;
            @whole call read;
            mov ax, field(POSITION); mov dx, field(POSITION + 2); call clusters;
            cmp ax, field(CLUSTERS); jbe done; mov field(CLUSTERS), ax; or field(OWED), GROWN;
            @done ret;
        )
    })?;
    Ok((read, write))
}

fn commit(com: &mut Com, Steps { leave, .. }: Steps) -> Result<u64> {
    com.routine(|a| {
        for (owed, accesses) in [(BUFFERED, 1), (GROWN, FAT_WRITE), (CHANGED, DIRECTORY_WRITE)] {
            code!(a; test field(OWED), owed; jz next; mov cx, accesses; call leave; @next zero_bytes;)?;
        }
        code!(a; mov field(OWED), 0; ret;)
    })
}

/// Begins the record of the new handle AX. It asks DOS for the file's length.
fn opened(com: &mut Com, Steps { find, clusters, .. }: Steps) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            mov bx, ax; call find;
            mov field(POSITION), 0; mov field(POSITION + 2), 0; mov field(OWED), 0;
            mov ax, 0x4202; xor cx, cx; xor dx, dx; call_handler OLD_21; call clusters; mov field(CLUSTERS), ax;
            mov ax, 0x4200; xor cx, cx; xor dx, dx; call_handler OLD_21; ret;
        )
    })
}

/// Returns the routines for taking a lock and for giving it up. A lock that is taken within another is timed apart, and
/// one within that is left out.
fn locking(com: &mut Com, Basics { stamp, .. }: Basics) -> Result<(u64, u64)> {
    // Gives the timer's counts with those of the disk in DX:AX. The timer counts down.
    let clock = com.routine(|a| {
        code!(a;
            cli; mov bx, LOCK_STAMP; call stamp;
            mov ax, word(LOCK_STAMP); neg ax; mov dx, word(LOCK_STAMP + 2);
            add ax, word(DISK_TIME); adc dx, word(DISK_TIME + 2); ret;
        )
    })?;
    let levels = [(LOCK_HANDLE, LOCKED_AT, LONGEST_LOCK), (INNER_LOCK_HANDLE, INNER_LOCKED_AT, LONGEST_INNER_LOCK)];
    let lock = com.routine(|a| {
        for (handle, locked_at, _) in levels {
            code!(a;
                cmp word(handle), 0; jne next; mov word(handle), bx;
                call clock; mov word(locked_at), ax; mov word(locked_at + 2), dx; ret;
                @next zero_bytes;
            )?;
        }
        a.ret()
    })?;
    let unlock = com.routine(|a| {
        for (handle, locked_at, longest) in levels {
            code!(a;
                cmp word(handle), bx; jne next; mov word(handle), 0;
                call clock; sub ax, word(locked_at); sbb dx, word(locked_at + 2);
                cmp dx, word(longest + 2); jb done; ja longer; cmp ax, word(longest); jbe done;
                @longer mov word(longest), ax; mov word(longest + 2), dx;
                @done ret;
                @next zero_bytes;
            )?;
        }
        a.ret()
    })?;
    Ok((lock, unlock))
}

/// Functions that take a name, with the accesses that they cost if they succeed. One that fails costs a lookup.
const BY_NAME: [(u32, u32); 10] = [
    (0x39, DELETION),
    (0x3C, NAMING),
    (0x3D, LOOKUP),
    (0x41, DELETION),
    (0x43, LOOKUP),
    (0x4E, LOOKUP),
    (0x56, NAMING),
    (0x5A, NAMING),
    (0x5B, NAMING),
    (0x6C, LOOKUP),
];
/// The functions that open a file.
pub const OPENING: [u32; 5] = [0x3C, 0x3D, 0x5A, 0x5B, 0x6C];
/// Duplicating a handle is how a program commits before DOS 3.3.
pub const COMMITTING: [u32; 3] = [0x45, 0x68, 0x6A];

/// Returns a handler for INT 21h that has the handler `dos` do each call, and then charges for it.
pub fn assemble(com: &mut Com, basics: Basics, dos: u64, success: u64, failure: u64) -> Result<u64> {
    let steps = steps(com)?;
    let (read, write) = transfers(com, steps)?;
    let commit = commit(com, steps)?;
    let opened = opened(com, steps)?;
    let (lock, unlock) = locking(com, basics)?;
    let moved = com.routine(|a| code!(a; mov field(POSITION), ax; mov field(POSITION + 2), dx; ret;))?;
    let lock_or_unlock = com.routine(|a| code!(a; test cl, cl; jnz other; jmp lock; @other jmp unlock;))?;
    let redate = com.routine(|a| code!(a; test cl, cl; jz done; or field(OWED), CHANGED; @done ret;))?;
    let mut by_handle =
        vec![(0x3F, read), (0x40, write), (0x42, moved), (0x57, redate), (0x5C, lock_or_unlock), (0x3E, commit)];
    by_handle.extend(COMMITTING.map(|function| (function, commit)));

    // These two have the call's AX in DI.
    let after_success = com.routine(|a| {
        code!(a; call steps.find; mov cx, di;)?;
        for &(function, routine) in &by_handle {
            code!(a; cmp ch, function; jne next; cmp bx, STDERR; jbe next; jmp routine; @next zero_bytes;)?;
        }
        for (function, accesses) in BY_NAME {
            let mut next = a.create_label();
            code!(a; cmp ch, function; jne next; mov cx, accesses;)?;
            if OPENING.contains(&function) { code!(a; call steps.leave; jmp opened;) } else { a.jmp(steps.leave) }?;
            code!(a; set_label &mut next; zero_bytes;)?;
        }
        a.ret()
    })?;
    let after_failure = com.routine(|a| {
        a.mov(cx, di)?;
        for (function, _) in BY_NAME {
            code!(a; cmp ch, function; jne next; mov cx, LOOKUP; jmp steps.leave; @next zero_bytes;)?;
        }
        a.ret()
    })?;
    let charged = com.routine(|a| {
        code!(a;
            push ax; pushf; push cs; call dos;
            push di; mov di, sp; mov di, word_ptr(di + 2).ss();
            pushf; push ax; push bx; push cx; push dx; push si;
            jc failed; call after_success; jmp done;
            @failed call after_failure;
            @done pop si; pop dx; pop cx; pop bx; pop ax; popf; pop di;
            // This drops the call's AX, and leaves the carry.
            inc sp; inc sp; jc refused; jmp success;
            @refused jmp failure;
        )
    })?;
    com.routine(|a| {
        for function in by_handle.iter().map(|each| each.0).chain(BY_NAME.map(|each| each.0)) {
            code!(a; cmp ah, function; jne next; jmp charged; @next zero_bytes;)?;
        }
        a.jmp(dos)
    })
}
