//! The recipes in which the board starts an emulator.

use super::*;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The script's `dosemu` is a stand-in that prints its DOS command, which DOSBox-X then runs.
#[test]
fn mystic_through_the_dosemu2_script() {
    for recipe in Recipe::for_each_door("Mystic") {
        let drive = recipe.install();
        let home = Drive::new();
        let path = |name| home.path(name).display().to_string();
        home.write("temp2/DOOR.SYS", fixture("mystic/DOOR.SYS")).write(".dosemu/boot.log", "");
        std::os::unix::fs::symlink(drive.path(""), home.path(".dosemu/drive_c")).unwrap();
        let script = Recipe::new(recipe.door, "dosemu2").example(1, &[]);
        let stand_in = "#!/bin/sh\nwhile [ \"$1\" != -E ]; do shift; done; printf %s \"$2\"";
        for (name, text) in [("rundoor", &*script), ("dosemu", stand_in)] {
            // Another thread's child may hold a file that this process writes, which then could not be run.
            home.write("text", text);
            assert!(Command::new("cp").args([path("text"), path(name)]).status().unwrap().success());
            std::fs::set_permissions(home.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        let line = recipe.example(0, &[("/bbs/", &path("")), ("%3", "2"), ("%P", &path("temp2/"))]);
        let environment = [("HOME", path("")), ("PATH", format!("{}:/usr/bin:/bin", path("")))];
        let output = Command::new("sh").args(["-c", &line]).envs(environment).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        recipe.answers(&drive, "", str::from_utf8(&output.stdout).unwrap(), "Node 2, COM1 38400: Inkwell");
    }
}

/// A DOSBox-X with none of the harness's settings, and the caller on its line.
struct Node {
    /// The script, which ends by becoming its relay.
    script: Child,
    /// A file that appears when the emulator has ended by itself.
    ended: PathBuf,
    line: TcpStream,
    terminal: Terminal,
}

fn patiently<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(began.elapsed() < Duration::from_secs(180), "no {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Node {
    /// Runs the script as ENiGMA½ does. The test stands in for socat, by listening where the script tells it to.
    fn start(recipe: &Recipe, bbs: &Drive, drop_folder: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let path = |name: &str| bbs.path(name).display().to_string();
        let node = (i32::from(port) - 23000).to_string();
        let config = recipe.example(0, &[("{node}", &node), ("{dropFileDir}", &path(drop_folder)), ("\\\\", "\\")]);
        assert!(config.contains("cmd: /bbs/runbox\n") && config.contains("io: stdio\n"), "{config}");

        let ended = bbs.path(&format!("ended{port}"));
        let words = command_line().unwrap().into_iter().map(|word| format!("'{}' ", word.display()));
        let emulator = format!("{}\"$@\" && touch {}", String::from_iter(words), ended.display());
        bbs.write(&format!("emulator{port}"), emulator);
        let stand_ins = [
            ("/bbs/", &*path("")),
            ("dosbox-x", &format!("sh emulator{port}")),
            ("socat", "sh -c 'echo \"$2\"; exec cat' socat"),
        ];
        let text = Recipe::new(recipe.door, "DOSBox-X").example(1, &stand_ins);
        let mut command = Command::new("sh");
        command.args(["-c", &text, "runbox"]).args(config.split('"').skip(1).step_by(2));
        command.current_dir(path("")).envs([("HOME", path("")), ("XDG_CONFIG_HOME", path(""))]);
        // On ENiGMA½'s pty, the script leads a group of its own.
        let mut script = command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(script.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with(&format!("TCP-LISTEN:{port},bind=127.0.0.1,")), "{address}");

        let line = patiently("call from DOSBox-X", || listener.accept().ok()).0;
        line.set_nonblocking(true).unwrap();
        Self { script, ended, line, terminal: Terminal::new() }
    }

    /// Types `keys`, and waits for a screen that satisfies `test`.
    fn answer(&mut self, keys: &str, test: impl Fn(&Screen) -> bool) -> Screen {
        self.line.write_all(keys.as_bytes()).unwrap();
        patiently(&format!("answer to {keys:?}"), || {
            let mut bytes = Vec::new();
            let is_open = self.line.read_to_end(&mut bytes).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
            let screen = self.terminal.feed(bytes).screen();
            assert!(is_open || test(&screen), "the line closed:{screen:?}");
            test(&screen).then_some(screen)
        })
    }

    /// Waits for the emulator to end by itself, while the caller is still there.
    fn ends(&mut self) {
        patiently("end of DOSBox-X", || self.ended.exists().then_some(()));
        // This closes the relay's input, which ends it.
        self.script.wait().unwrap();
    }

    /// Does as ENiGMA½ does when the caller has gone. SIGHUP kills the relay, and so its line closes.
    fn hang_up(mut self) {
        let group = rustix::process::Pid::from_child(&self.script);
        rustix::process::kill_process_group(group, rustix::process::Signal::HUP).unwrap();
        self.script.wait().unwrap();
        drop(self.line);
        patiently("end of DOSBox-X after the hang-up", || self.ended.exists().then_some(()));
    }
}

#[test]
fn enigma_with_two_copies_of_dosbox_x() {
    let recipe = Recipe::new(dist::Door::named("cover11").unwrap(), "ENiGMA½");
    let bbs = Drive::new();
    bbs.copy(recipe.install().path(""), "dos")
        .write("doors.conf", Recipe::new(recipe.door, "DOSBox-X").example(0, &[]));
    bbs.write("node1/DOOR.SYS", Caller { name: "Ben Tide", ..ADA }.door_sys());
    bbs.write("node2/DOOR.SYS", fixture("enigma/DOOR.SYS"));
    let mut nodes = ["node1/", "node2/"].map(|folder| Node::start(&recipe, &bbs, folder));
    for (keys, text) in [("", "Press a key"), (" ", "Your choice"), ("p", "Q menu")] {
        nodes.iter_mut().for_each(|node| _ = node.answer(keys, |screen| screen.contains(text)));
    }
    let [mut leaves, hangs_up] = nodes;
    hangs_up.terminal.check_so_far().unwrap();
    leaves.answer("q", |screen| screen.contains("Your choice"));
    leaves.answer("q", |screen| screen.contains("Goodbye, Ben Tide."));
    leaves.ends();
    hangs_up.hang_up();
    let log = cp437::decode(&bbs.read("dos/DOORS/COVER11/DOORJAMB.LOG"));
    assert!(log.lines().count() == 2 && log.contains("Ben Tide left") && log.contains("Inkwell hung up"), "{log}");

    // With no door to run, the emulator still ends by itself, and shows the caller no prompt.
    std::fs::remove_dir_all(bbs.path("dos/DOORS")).unwrap();
    let mut node = Node::start(&recipe, &bbs, "node2/");
    node.ends();
    assert_eq!(node.answer("", |_| true).to_string(), "");
}
