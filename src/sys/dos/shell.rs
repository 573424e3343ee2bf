//! What SETUP asks of the machine, and no door does: typed lines, folders, and running another program.

use super::file::{File, PATH_MAX};
use super::function::{FIND_FIRST, FIND_NEXT, GET_ATTRIBUTES, GET_DEVICE_INFO, SET_TRANSFER_AREA};
use super::interrupt::{ask_dos, dos, near};
use super::memory::Global;
use super::process::CRITICAL;
use core::arch::asm;
use core::sync::atomic::Ordering::Relaxed;
use embedded_io::Read;

const GET_DRIVE: u16 = 0x1900;
const IS_REMOVABLE: u16 = 0x4408;
const IS_REMOTE: u16 = 0x4409;
const GET_CURRENT_FOLDER: u16 = 0x4700;
const RUN: u16 = 0x4B00;
const GET_ERRORLEVEL: u16 = 0x4D00;
const FOLDER_ATTRIBUTE: u16 = 0x10;
const CTRL_Z: u8 = 0x1A;

/// Whether the host is Windows, which only a native door can say.
pub const IS_WINDOWS: bool = false;

/// Whether the last byte of standard input was a CR, so that an LF now ends no line.
static AFTER_CR: Global<bool> = Global::new(false);

/// Gives `each` the bytes of the next line of standard input, and says whether there was one. At the keyboard DOS
/// lets the line be edited first.
pub fn read_line(each: &mut dyn FnMut(u8)) -> bool {
    if is_input_typed() {
        // DOS takes up to 127 keys and adds CR LF. DOSBox-X lets a line be edited only if it is read whole.
        let mut line = [0; 130];
        let length = File::stdin().read(&mut line).unwrap_or(0);
        line.into_iter().take(length).take_while(|byte| !matches!(byte, b'\r' | b'\n')).for_each(each);
        return length != 0 && line[0] != CTRL_Z;
    }
    let mut is_begun = false;
    let mut byte = [0];
    while File::stdin().read(&mut byte) == Ok(1) && byte[0] != CTRL_Z {
        let was_after_cr = AFTER_CR.replace(byte[0] == b'\r');
        match byte[0] {
            b'\n' if was_after_cr => continue,
            b'\r' | b'\n' => return true,
            byte => each(byte),
        }
        is_begun = true;
    }
    is_begun
}

/// Whether somebody is typing standard input.
pub fn is_input_typed() -> bool {
    const IS_DEVICE: u16 = 0x80;
    const IS_NUL: u16 = 0x04;
    // SAFETY: the function takes no pointer. BX is 0, which is the handle of standard input.
    unsafe { ask_dos(GET_DEVICE_INFO, 0) }.dx & (IS_DEVICE | IS_NUL) == IS_DEVICE
}

/// The parts one after another, and a NUL.
#[inline(never)]
fn asciiz(parts: [&[u8]; 2]) -> [u8; PATH_MAX + 1] {
    let mut name = [0; _];
    name[..PATH_MAX].iter_mut().zip(parts.into_iter().flatten()).for_each(|(to, from)| *to = *from);
    name
}

/// Gives `take` the current folder, with its drive.
pub fn current_folder(take: &mut dyn FnMut(&[u8])) {
    let mut path = asciiz([b"C:\\", b""]);
    // SAFETY: the function takes no pointer.
    path[0] = b'A' + unsafe { ask_dos(GET_DRIVE, 0) }.ax as u8;
    // SAFETY: DOS writes at most 64 bytes at SI, and every register is put back.
    unsafe {
        asm!("pushal", "mov %bx, %si", "int $0x21", "popal", "cld",
            in("eax") u32::from(GET_CURRENT_FOLDER), in("ebx") u32::from(near(&raw mut path[3])), in("edx") 0,
            options(att_syntax));
    }
    take(path.split(|&byte| byte == 0).next().unwrap_or_default());
}

/// Whether `path`, which does not end in a separator, is a folder. A drive alone stands for its root.
pub fn is_folder(path: &[u8]) -> bool {
    if let [letter, b':'] = path {
        return is_drive(*letter);
    }
    let name = asciiz([path, b""]);
    // SAFETY: DOS only reads the name.
    let answer = unsafe { dos(GET_ATTRIBUTES, 0, 0, near(&name)) };
    CRITICAL.store(false, Relaxed);
    !answer.carry() && answer.cx & FOLDER_ATTRIBUTE != 0
}

fn drive_number(letter: u8) -> u16 {
    u16::from(letter & 0x1F)
}

fn is_drive(letter: u8) -> bool {
    // SAFETY: the function takes no pointer.
    !unsafe { dos(IS_REMOTE, drive_number(letter), 0, 0) }.carry()
}

/// Calls `each` with the name of every folder in `folder`, which ends in a separator.
pub fn subfolders(folder: &[u8], each: &mut dyn FnMut(&[u8])) {
    // Where a search puts these in the transfer area.
    const ATTRIBUTES: usize = 21;
    const NAME: usize = 30;
    let pattern = asciiz([folder, b"*.*"]);
    let mut found = [0u8; 44];
    // SAFETY: only the searches below write to the transfer area, while `found` lives.
    unsafe { dos(SET_TRANSFER_AREA, 0, 0, near(&raw mut found)) };
    let mut function = FIND_FIRST;
    // SAFETY: DOS reads the pattern, and the transfer area is `found`.
    while !unsafe { dos(function, 0, FOLDER_ATTRIBUTE, near(&pattern)) }.carry() {
        if u16::from(found[ATTRIBUTES]) & FOLDER_ATTRIBUTE != 0 && found[NAME] != b'.' {
            each(found[NAME..].split(|&byte| byte == 0).next().unwrap_or_default());
        }
        function = FIND_NEXT;
    }
    CRITICAL.store(false, Relaxed);
}

/// Calls `each` with every folder in which a board's own is likely to be: the roots of the disks that stay in.
pub fn likely_places(each: &mut dyn FnMut(&[u8])) {
    for letter in (b'C'..=b'Z').filter(|&letter| is_drive(letter)) {
        // SAFETY: the function takes no pointer.
        let answer = unsafe { dos(IS_REMOVABLE, drive_number(letter), 0, 0) };
        if answer.carry() || answer.ax != 0 {
            each(&[letter, b':']);
        }
    }
}

/// Runs the EXE `program` with the command line `words`, and gives its errorlevel if it could be started.
pub fn run(program: &[u8], words: &[u8]) -> Option<u8> {
    const LONGEST_TAIL: usize = 126;
    let name = asciiz([program, b""]);
    let words = words.get(..LONGEST_TAIL - 1).unwrap_or(words);
    let mut tail = [b'\r'; LONGEST_TAIL + 2];
    tail[0] = words.len() as u8 + 1;
    tail[1] = b' ';
    tail[2..].iter_mut().zip(words).for_each(|(to, from)| *to = *from);
    let segment: u16;
    // SAFETY: this only reads a register.
    unsafe { asm!("mov %ds, {:x}", out(reg) segment, options(att_syntax, nomem, nostack)) };
    // Our environment, the command line, and two file control blocks that no door looks at.
    let blank = [0u8; 16];
    let parameters = [0, near(&tail), segment, near(&blank), segment, near(&blank), segment];
    // SAFETY: DOS only reads these, and loads the program above our memory. From DOS 3 on it keeps the stack.
    let is_started = !unsafe { dos(RUN, near(&parameters), 0, near(&name)) }.carry();
    // SAFETY: the function takes no pointer.
    is_started.then(|| unsafe { ask_dos(GET_ERRORLEVEL, 0) }.ax as u8)
}

/// Only a native door is its own SETUP.
pub fn own_program(_: &mut dyn FnMut(&[u8])) {}

/// Only a native door asks.
pub fn has_variable(_: &str) -> bool {
    false
}

/// Gives `take` the text as the machine's other programs read it.
pub fn spell(text: &[u8], take: &mut dyn FnMut(&[u8])) {
    take(text);
}

/// A batch file can be run as it is.
pub fn make_runnable(_: &[u8]) -> bool {
    true
}
