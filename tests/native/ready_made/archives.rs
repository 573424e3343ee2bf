//! What holds for all three archives.

use super::*;
use crate::with_dos::advance;

/// Every Windows since 7 has these.
const WINDOWS_LIBRARIES: [&str; 7] = ["advapi32", "dbghelp", "kernel32", "msvcrt", "ntdll", "userenv", "ws2_32"];

/// Checks that a Linux program is for the right processor, and names no loader, without which it can have no library.
fn assert_is_static(program: &[u8], target: Target) {
    const LOADER: usize = 3;
    let field = |at: usize| usize::from(u16::from_le_bytes([program[at], program[at + 1]]));
    assert!(program.starts_with(b"\x7fELF"));
    assert_eq!(field(0x12), if target == Target::LinuxArm64 { 183 } else { 62 }, "the processor");
    let segments = Vec::from_iter((0..field(0x38)).map(|index| field(field(0x20) + index * field(0x36))));
    assert!(!segments.is_empty() && !segments.contains(&LOADER), "{segments:?}");
}

/// Checks that a Windows program is for a 386, and names no library that a sysop would have to fetch.
fn assert_needs_only_windows(program: &[u8]) {
    assert!(program[usize::from(program[0x3C])..].starts_with(b"PE\0\0\x4C\x01"));
    let text = String::from_utf8_lossy(program).to_lowercase();
    let is_in_a_name = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    let names = Vec::from_iter(
        text.match_indices(".dll\0").flat_map(|(at, _)| text[..at].rsplit(|it| !is_in_a_name(it)).next()),
    );
    assert!(names.contains(&"kernel32") && names.iter().all(|name| WINDOWS_LIBRARIES.contains(name)), "{names:?}");
}

fn assert_is_whole(unpacked: &Unpacked) {
    let target = unpacked.target;
    assert_eq!(unpacked.root.names(), ["LICENSE.txt", "README.txt", "breed", "cover11", "league", "rancho", "slguppy"]);
    let is_built = |name: &&str| profile().has_tools(target) || DOORS.iter().any(|door| door.name == *name);
    for name in PROGRAMS.into_iter().filter(is_built) {
        let program = std::fs::read(unpacked.program(name)).unwrap();
        if target == Target::Windows { assert_needs_only_windows(&program) } else { assert_is_static(&program, target) }
    }
    let text = |name: &str| String::from_utf8(unpacked.root.read(name)).unwrap();
    let readme = text("README.txt");
    assert!(
        readme.lines().count() <= 23 && readme.lines().all(|line| line.len() < 80 && !line.contains('{')),
        "{readme}"
    );
    assert_eq!(readme.ends_with("\r\n"), target == Target::Windows);
    assert!(text("LICENSE.txt").contains("Apache License"));
    assert!(text("league/league.txt").contains("LEAGUE.CFG"));
    for door in DOORS {
        let manual = text(&format!("{0}/{0}.txt", door.name));
        assert!(manual.contains(&format!("/bbs/{0}/{0}.sh", door.name)) && manual.contains("/SOCKET"), "{}", door.name);
    }
}

/// This machine cannot start an ARM64 program by itself, as SETUP and its script need to. So this runs SETUP with a
/// stand-in in the program's place, which has the emulator do it.
fn set_up_emulated(unpacked: &Unpacked, name: &str) -> PathBuf {
    let folder = unpacked.folder(name);
    let qemu = made(xtask::native::qemu_aarch64());
    std::fs::rename(folder.path(name), folder.path(&format!("{name}.arm64"))).unwrap();
    folder.write("stand-in", format!("#!/bin/sh\nexec {} -0 \"$0\" \"$0.arm64\" \"$@\"\n", qemu.display()));
    // Another thread's child may hold a file that this process writes, which then could not be run.
    assert_eq!(folder.run(&format!("/usr/bin/install stand-in {name}")).0, 0);
    let (errorlevel, printed) = folder.run(&format!("./{name} {UNATTENDED}"));
    assert_eq!(errorlevel, 0, "{printed}");
    assert_eq!(folder.run(&format!("/bin/sed -i s/.arm64// {name}.sh")).0, 0);
    folder.path(&format!("{name}.sh"))
}

fn is_set_up_unattended_and_takes_calls(target: Target) {
    let unpacked = Unpacked::new(target);
    assert_is_whole(&unpacked);
    for door in DOORS {
        let script = if target == Target::LinuxArm64 {
            set_up_emulated(&unpacked, door.name)
        } else {
            unpacked.set_up(door.name)
        };
        let node = Folder::empty();
        let drop_file = node.write("DOOR32.SYS", door32_for(target, "Lantern 2")).path("DOOR32.SYS");
        let call = &mut match target {
            Target::Windows => {
                call_windows(&node, "blocking", &format!("{} {}", on_drive_z(&script), on_drive_z(&drop_file)))
            }
            _ => node.call(Wiring::Socket, &format!("{} {}", script.display(), drop_file.display())),
        };
        call.wait_for("Press a key");
        match door.name {
            "rancho" => _ = rancho::to_room(call),
            "breed" => _ = door.begin(call, breed::FIRST_COLONY),
            _ => _ = to_menu(call),
        }
        call.terminal.check().unwrap();
        call.hang_up().ends(1);
        let log = unpacked.folder(door.name).text("DOORJAMB.LOG");
        assert!(log.lines().last().unwrap().contains(" Node 2, socket: Inkwell hung up after "), "{log}");
        assert_eq!(node.names(), ["DOOR32.SYS"]);
    }
    if profile().has_tools(target) {
        assert_tools_run(&unpacked);
    }
}

fn assert_tools_run(unpacked: &Unpacked) {
    for (folder, line, errorlevel, answer) in [
        ("rancho", "rcl /?", 0, "RCL"),
        ("rancho", "rnconfig", 5, "needs a terminal"),
        ("league", "league /?", 0, "LEAGUE.CFG"),
    ] {
        let ended = unpacked.folder(folder).run(&unpacked.command(line));
        assert!(ended.0 == errorlevel && ended.1.contains(answer), "{line}: {ended:?}");
    }
}

#[test]
fn the_x86_64_archive_is_set_up_unattended_and_takes_calls() {
    is_set_up_unattended_and_takes_calls(Target::LinuxX86_64);
}

#[test]
fn the_arm64_archive_is_set_up_unattended_and_takes_calls() {
    is_set_up_unattended_and_takes_calls(Target::LinuxArm64);
}

#[test]
fn the_windows_archive_is_set_up_unattended_and_takes_calls() {
    is_set_up_unattended_and_takes_calls(Target::Windows);
}

/// Each build reads what another wrote. The tests in `with_dos` take the same files to the EXE.
#[test]
fn a_game_in_hand_goes_from_build_to_build() {
    let builds = Target::ALL.map(Unpacked::new);
    let round = || builds.iter().chain(&builds[..1]);
    for (door, first_choice) in [(&cover11::DOOR, "p"), (&guppies::DOOR, "p"), (&breed::DOOR, breed::FIRST_COLONY)] {
        let state = |screen: &Screen| match door.name {
            "cover11" => format!("{:?} {}", cover11::table(screen), figure(screen, "Points")),
            "slguppy" => format!("{:?} {}", guppies::turned(screen), figure(screen, "Bankroll")),
            _ => format!("{} {}", screen.row(0), figure(screen, "Credits")),
        };
        let folder = Folder::empty();
        folder.write(door.config.0, door.config.1);
        let mut left = None;
        for build in round() {
            let call = &mut build.call(&folder, door.name);
            let found =
                state(&door.begin(call.wait_for("Press a key"), if left.is_none() { first_choice } else { "\r" }));
            assert!(left.is_none_or(|left| left == found), "{:?} found {found}", build.target);
            left = Some(state(&advance(door, call)));
            call.hang_up().ends(1);
        }
        assert_eq!(folder.text("DOORJAMB.LOG").lines().filter(|line| !line.contains(" hung up ")).count(), 0);
    }

    let folder = Folder::empty();
    folder.write("MAZE.CTL", rancho::park()).write("RANCHO.CFG", rancho::PARK_CONFIG);
    let mut left = "";
    for (build, (keys, room)) in
        round().zip([("s", "in the chapel"), ("nw", "in booth 9"), ("es", "in the chapel"), ("nw", "in booth 9")])
    {
        let call = &mut build.call(&folder, "rancho");
        assert!(rancho::to_room(call.wait_for("Press a key")).last().unwrap().contains(left), "{:?}", call.screen());
        assert!(call.enter(keys).contains(room), "{:?}", call.screen());
        call.hang_up().ends(1);
        left = room;
    }
}
