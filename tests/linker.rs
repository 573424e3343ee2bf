//! What the linker makes runs on an emulated 386.

use doorjamb_dosbox::{Cpu, Drive, Machine};
use std::process::Command;
use xtask::{Options, Summary};

fn build(name: &str, options: Options) -> (Drive, Summary) {
    let drive = Drive::new();
    let summary = xtask::program_with(name, &options, &drive.path("")).unwrap();
    (drive, summary)
}

/// Checks that `differ` prints in DOS what it prints on the host.
fn differ(options: Options) -> Summary {
    let host = Command::new(xtask::host_program("differ").unwrap()).output().unwrap();
    let expected = String::from_utf8(host.stdout).unwrap();
    assert!(host.status.success() && expected.ends_with("The end.\r\n"), "{expected}");
    let (drive, summary) = build("differ", options);
    let exit = Machine::new(&drive).cycles(100_000).turbo().run("DIFFER.EXE");
    assert_eq!((exit.errorlevel, String::from_utf8_lossy(&exit.stdout)), (0, expected.into()));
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
    let exe = drive.read("DEPTH.EXE");
    let top = u32::from(u16::from_le_bytes([exe[16], exe[17]]));
    let reached = top - Machine::new(&drive).run("DEPTH.EXE").text().trim().parse::<u32>().unwrap();
    assert!(reached > 1000 && (reached..reached + 32).contains(&summary.stack_bound), "{reached} of {summary:?}");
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
