//! The lines of `docs/boards.md` that run on Linux.

use super::*;
use xtask::dist::Door;

#[test]
fn synchronets_installer_starts_each_native_door_from_the_path() {
    let path = format!("{}:/usr/bin:/bin", program("").display());
    for door in Door::all().unwrap() {
        let installer = door.read_shared("assets/boards/install-xtrn.ini").unwrap();
        let line = installer.lines().find_map(|line| line.strip_prefix("cmd = ")).unwrap();
        let node = Folder::empty();
        node.write("DOOR32.SYS", door32(2, HANDLE, "Synchronet", ADA.name));
        let line = line.replace("%f", &node.path("DOOR32.SYS").display().to_string());
        let folder = Folder::empty();
        let call = &mut folder.call(Wiring::Socket, &format!("PATH={path} /usr/bin/env {line}"));
        call.wait_for("Press a key").hang_up().ends(1);
        assert!(folder.text("DOORJAMB.LOG").contains("Inkwell hung up"));
    }
}

/// Stands in for dosemu2. It logs to standard error, leaves the terminal's signal keys on, and dies of any signal.
const DOSEMU: &str = "#!/bin/sh
echo 'A line of the log' >&2
stty -icanon -echo
echo Ready
head -c 3 >keys
echo Got them
cat >/dev/null
echo >saw-the-hang-up
";

#[test]
fn the_dosemu2_script_keeps_signals_from_the_emulator_and_its_log_from_the_caller() {
    let page = Door::named("cover11").unwrap().read_shared("docs/boards.md").unwrap();
    let script = page.split("```").map(str::trim_start).find(|example| example.contains(" dosemu -t ")).unwrap();
    let bbs = Folder::empty();
    bbs.write("rundoor", script).write("DOOR.SYS", fixture("mystic/DOOR.SYS")).write("stand-in", DOSEMU);
    // Another thread's child may hold a file that this process writes, which then could not be run.
    assert_eq!(bbs.run("/usr/bin/install stand-in dosemu").0, 0);
    let home = bbs.path("").display().to_string();
    let command = format!("HOME={home} PATH={home}:/usr/bin:/bin /bin/sh rundoor 2 DOOR.SYS CV11.BAT");
    let call = &mut bbs.call(Wiring::Pty, &command);

    let interrupt_quit_and_suspend = b"\x03\x1c\x1a";
    call.wait_for("Ready").send(interrupt_quit_and_suspend).wait_for("Got them");
    assert_eq!(bbs.read("keys"), interrupt_quit_and_suspend);
    assert!(!call.screen().contains("log"), "{:?}", call.screen());
    call.hang_up().wait_deaf("the emulator to outlive the call", |_| bbs.path("saw-the-hang-up").exists());
}
