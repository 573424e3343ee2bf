//! The native lines of `docs/boards.md`, run as printed for each door.

use super::*;
use xtask::dist::Door;

/// Finds the board's command in its recipe, runs it by the shell with `code` standing for `value` under the node's
/// folder, and checks that the door greets the caller in `drop_file` and keeps its files in its own folder.
fn runs(
    board: &str,
    wiring: Wiring,
    drop_file: (&str, &[u8]),
    (code, value): (&str, &str),
    command: fn(&str) -> String,
) {
    for door in Door::all().unwrap() {
        let page = door.read_shared("docs/boards.md").unwrap();
        let recipe = page.split("\n## ").find(|section| section.starts_with(board)).unwrap();
        let bbs = Folder::empty();
        let programs = program("");
        let path = |name: &str| bbs.path(name).display().to_string();
        let line = command(recipe).replace("/usr/local/bin/", &format!("{}/", programs.display()));
        let line = line.replace(" /bbs/", &format!(" {}", path(""))).replace(code, &path(&format!("node2/{value}")));
        bbs.write(&format!("node2/{}", drop_file.0), drop_file.1).write(&format!("{}/README", door.name), "");
        bbs.write("run", format!("PATH={}:$PATH\n{line}\n", programs.display()));
        let call = &mut bbs.call(wiring, "/bin/sh run");
        call.wait_for("Press a key").hang_up();
        let log = bbs.path(&format!("{}/DOORJAMB.LOG", door.name));
        call.wait_deaf("the log", |_| std::fs::read_to_string(&log).is_ok_and(|log| log.contains("Inkwell hung up")));
    }
}

fn shell_line(recipe: &str) -> String {
    recipe.lines().find(|line| line.contains("&& exec ")).unwrap().into()
}

#[test]
fn wwiv() {
    runs("WWIV", Wiring::Pty, ("door.sys", &fixture("wwiv/DOOR.SYS")), ("%R", "door.sys"), shell_line);
}

#[test]
fn mystic() {
    let drop_file = door32(2, 0, "Mystic 1.10 A38", ADA.name);
    runs("Mystic", Wiring::Pty, ("door32.sys", drop_file.as_bytes()), ("%P", ""), shell_line);
}

#[test]
fn synchronet() {
    let drop_file = door32(2, HANDLE, "Synchronet", ADA.name);
    runs("Synchronet", Wiring::Socket, ("DOOR32.SYS", drop_file.as_bytes()), ("%f", "DOOR32.SYS"), |recipe| {
        let line = recipe.split("| Native | `").nth(1).unwrap().split('`').next().unwrap();
        format!("cd /bbs/{} && exec {line}", line.split(' ').next().unwrap())
    });
}

#[test]
fn enigma() {
    let drop_file = fixture("enigma/DOOR32.SYS");
    let code = ("{dropFilePath}", "door32.sys");
    runs("ENiGMA½", Wiring::Pty, ("door32.sys", &drop_file), code, |recipe| {
        let value = |key| recipe.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap();
        format!("cd {} && exec {} {}", value("cwd: "), value("cmd: "), value("args: ").trim_matches(['[', ']']))
    });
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
