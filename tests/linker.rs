//! What the linker makes runs on an emulated 386.

use doorjamb_dosbox::com::{Com, code_asm::*};
use doorjamb_dosbox::{Cpu, Drive, Machine, code};
use std::process::Command;
use xtask::{Options, Summary};

fn build(name: &str, options: Options) -> (Drive, Summary) {
    let drive = Drive::new();
    let summary = xtask::program_with(name, &options, &drive.path("")).unwrap();
    (drive, summary)
}

// Offsets in the MZ header.
const PAGES: usize = 4;
const HEADER_PARAGRAPHS: usize = 8;
const SS: usize = 14;
const SP: usize = 16;

fn header(exe: &[u8], at: usize) -> u32 {
    u16::from_le_bytes([exe[at], exe[at + 1]]).into()
}

/// Checks that `differ` prints in DOS what it prints on the host.
fn differ(options: Options) -> Summary {
    let host = Command::new(xtask::host_program("differ").unwrap()).output().unwrap();
    let expected = String::from_utf8(host.stdout).unwrap().replace('\r', "");
    assert!(host.status.success() && expected.ends_with("The end.\n"), "{expected}");
    let (drive, summary) = build("differ", options);
    let exit = Machine::new(&drive).cycles(100_000).turbo().run("DIFFER.EXE");
    assert_eq!((exit.errorlevel, exit.text()), (0, expected));
    summary
}

#[test]
fn a_large_program_prints_the_same_in_dos_as_on_the_host() {
    let summary = differ(Options::default());
    assert!(summary.code > 72 * 1024 && summary.far > 64 * 1024, "{summary}");
}

#[test]
fn it_prints_the_same_when_forced_into_dozens_of_segments() {
    let summary = differ(Options { segment_limit: 1000, ..Options::default() });
    assert!(summary.code_segments >= 48, "{summary:?}");
}

#[test]
fn it_prints_the_same_when_not_shrunk() {
    let summary = differ(Options { no_shrink: true, ..Options::default() });
    assert!(summary.code > build("differ", Options::default()).1.code);
}

#[test]
fn the_stack_bound_holds_and_is_close() {
    let (drive, summary) = build("depth", Options::default());
    let top = header(&drive.read("DEPTH.EXE"), SP);
    let reached = top - Machine::new(&drive).run("DEPTH.EXE").text().trim().parse::<u32>().unwrap();
    assert!(reached > 1000 && (reached..reached + 32).contains(&summary.stack_bound), "{reached} of {summary:?}");
}

/// The stack is painted by lengthening the file over it, and a second program then prints the memory that it was in.
#[test]
fn the_large_program_stays_within_its_stack_bound() {
    const PAINT: [u8; 64] = [0xA5; 64];
    let (drive, summary) = build("differ", Options::default());
    let mut exe = drive.read("DIFFER.EXE");
    let group = header(&exe, SS);
    let top = (header(&exe, HEADER_PARAGRAPHS) + group) * 16 + header(&exe, SP);
    let painted = summary.stack_bound + 256;
    exe.resize((top - painted) as usize, 0);
    exe.resize(top.next_multiple_of(512) as usize, PAINT[0]);
    let pages = (exe.len() / 512) as u16;
    exe[PAGES..][..2].copy_from_slice(&pages.to_le_bytes());
    let dump = Com::program(|a| {
        code!(a;
            mov ax, cs; add ax, group - 0x200; mov ds, ax;
            mov ah, 0x40; mov bx, 1; mov cx, 0xF000; xor dx, dx; int 0x21;
            mov ax, 0x4C00; int 0x21;
        )
    });
    drive.write("DIFFER.EXE", exe).write("DUMP.COM", dump.unwrap());
    let memory = Machine::new(&drive).cycles(100_000).turbo().before("DIFFER.EXE > OUT.TXT").run("DUMP.COM").stdout;
    assert!(drive.read("OUT.TXT").ends_with(b"The end.\r\n"));
    let floor = memory.windows(PAINT.len()).position(|window| window == PAINT).expect("some paint is left");
    let reached = painted - memory[floor..].iter().take_while(|&&byte| byte == PAINT[0]).count() as u32;
    assert!((1000..=summary.stack_bound).contains(&reached), "{reached} of {summary:?}");
}

#[test]
fn a_program_runs_in_the_memory_that_the_summary_gives() {
    let (drive, summary) = build("differ", Options::default());
    let machine = Machine::new(&drive).cycles(100_000).turbo();
    let kilobytes = summary.memory.div_ceil(1024) as u16;
    assert!(machine.clone().free_kb(kilobytes).run("DIFFER.EXE").text().contains("The end."));
    assert!(!machine.free_kb(kilobytes - 1).run("DIFFER.EXE").text().contains("The end."));
}

#[test]
fn an_older_processor_is_told_that_it_needs_a_386() {
    let (drive, _) = build("hello", Options::default());
    let exit = Machine::new(&drive).run("HELLO.EXE");
    assert_eq!((exit.errorlevel, exit.text().trim()), (7, "Hello from a 386."));
    for cpu in [Cpu::I8086, Cpu::I286] {
        let exit = Machine::new(&drive).cpu(cpu).run("HELLO.EXE");
        assert!(exit.text().contains("needs a 386") && exit.errorlevel != 0, "{cpu:?}: {}", exit.text());
    }
}

#[test]
fn installing_a_door_again_replaces_only_its_own_files() {
    for door in xtask::doors().unwrap() {
        let drive = Drive::new();
        let exe = format!("{}.EXE", door.to_uppercase());
        drive.write(&exe, "an old version").write("SYSOPS.OWN", "kept");
        let summary = xtask::install(&door, &drive.path("")).unwrap();
        assert_eq!((drive.read(&exe).len(), drive.read("SYSOPS.OWN")), (summary.exe as usize, b"kept".to_vec()));
    }
    let refusal = xtask::install("cover12", &Drive::new().path("")).unwrap_err().to_string();
    assert!(refusal.contains("no door named `cover12`") && refusal.contains("cover11"), "{refusal}");
}
