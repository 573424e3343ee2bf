//! `cargo dos play`, against a door that only echoes.

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, Idioms, VARIABLES};
use doorjamb_dosbox::{Drive, code};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Sends a shaded block and its command line, then echoes. `!` ends it with errorlevel 0, lost carrier with 3.
fn door() -> Drive {
    let mut com = Com::new(VARIABLES);
    let put = com
        .routine(|a| code!(a; push ax; @wait read_port 0x3FD; test al, 0x20; jz wait; pop ax; write_port 0x3F8; ret;));
    let put = put.unwrap();
    let image = com.finish(|a| {
        code!(a;
            mov al, 0xB0; mov si, 0x81;
            @greet call put; lodsb; cmp al, 13; jne greet;
            @next read_port 0x3FD; test al, 1; jnz key;
            read_port 0x3FE; test al, 0x80; mov al, 3; jz exit;
            mov ax, 0x1680; int 0x2F; hlt; jmp next;
            @key read_port 0x3F8; call put; sub al, u32::from(b'!'); jnz next;
            @exit mov ah, 0x4C; int 0x21;
        )
    });
    let drive = Drive::new();
    drive.write("PARROT.EXE", image.unwrap());
    drive
}

fn play(drive: &Drive) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["play", "parrot", "--from"]).arg(drive.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A running `cargo dos play`, which a failed test must not leave behind.
struct Player(Child);

impl Player {
    fn expect_errorlevel(&mut self, errorlevel: u8) {
        let report = watch(self.0.stderr.take().unwrap());
        expect(&report, format!("PARROT.EXE ended with errorlevel {errorlevel}\n").as_bytes());
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn watch(source: impl Read + Send + 'static) -> Receiver<u8> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(source).bytes().map_while(Result::ok).try_for_each(|b| sender.send(b)));
    receiver
}

/// Returns all that came up to the end of `wanted`.
#[track_caller]
fn expect(source: &Receiver<u8>, wanted: &[u8]) -> Vec<u8> {
    let mut seen = Vec::new();
    while !seen.ends_with(wanted) {
        let Ok(byte) = source.recv_timeout(Duration::from_secs(180)) else {
            panic!("no \"{}\" in \"{}\"", wanted.escape_ascii(), seen.escape_ascii());
        };
        seen.push(byte);
    }
    seen
}

#[test]
fn a_pipe_is_played_to_its_end_and_hangs_up() {
    let drive = door();
    let mut player = Player(play(&drive).args(["--name", "Zoë Q"]).spawn().unwrap());
    // The sixteenth byte is the first half of a character.
    player.0.stdin.take().unwrap().write_all("fifteen letterséte".as_bytes()).unwrap();
    expect(&watch(player.0.stdout.take().unwrap()), "░ /DROP=DOOR.SYSfifteen letterséte".as_bytes());
    player.expect_errorlevel(3);

    let file = doorjamb_dosbox::cp437::decode(&drive.read("DOOR.SYS"));
    let lines: Vec<_> = file.split_terminator("\r\n").collect();
    assert_eq!(lines.len(), 52);
    let wanted = ["COM1:", "1", "115200", "Zoë Q", "14400", "240", "GR", "Zoë Q", "Y"];
    assert_eq!([1, 4, 5, 10, 18, 19, 20, 36, 39].map(|line| lines[line - 1]), wanted);
}

#[test]
fn a_terminal_is_raw_during_the_call_and_restored_however_it_ends() {
    for (last_key, errorlevel) in [(Some(b'!'), 0), (Some(0x1D), 3), (None, 3)] {
        let mut keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let terminal = File::options().read(true).write(true).open(name).unwrap();
        let is_cooked = || tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO);
        let screen = watch(keyboard.try_clone().unwrap());
        let drive = door();
        let [input, output] = [(); 2].map(|()| terminal.try_clone().unwrap());
        let mut player = Player(play(&drive).stdin(input).stdout(output).spawn().unwrap());

        expect(&screen, "░ /DROP=DOOR.SYS".as_bytes());
        assert!(!is_cooked());
        keyboard.write_all(b"\x03\r\x1b[A.").unwrap();
        assert_eq!(expect(&screen, b"."), b"\x03\r\x1b[A.");
        match last_key {
            Some(key) => keyboard.write_all(&[key]).unwrap(),
            None => kill_process(Pid::from_child(&player.0), Signal::TERM).unwrap(),
        }
        player.expect_errorlevel(errorlevel);
        assert!(is_cooked());
    }
}

#[test]
fn a_telnet_client_gets_cp437_and_none_of_its_commands_reach_the_door() {
    let drive = door();
    let mut player = Player(play(&drive).args(["--listen", "0"]).spawn().unwrap());
    let mut notice = String::new();
    BufReader::new(player.0.stderr.as_mut().unwrap()).read_line(&mut notice).unwrap();
    let port: u16 = notice.trim().rsplit_once("127.0.0.1:").expect(&notice).1.parse().unwrap();
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let screen = watch(socket.try_clone().unwrap());

    let offers = b"\xFF\xFB\x00\xFF\xFD\x00\xFF\xFB\x01\xFF\xFB\x03\xFF\xFD\x03";
    assert_eq!(expect(&screen, b"\xB0"), [&offers[..], b"\xB0"].concat());
    expect(&screen, b"DOOR.SYS");
    // DO ECHO is an answer; WILL NAWS is refused.
    socket.write_all(b"\xFF\xFD\x01\xFF\xFB\x1F").unwrap();
    assert_eq!(expect(&screen, b"\x1F"), b"\xFF\xFE\x1F");
    socket.write_all(b"a\xFF\xFA\x1F\x00\xFF\xFF\x00\x18\xFF\xF0\xFF\xF1\xFF\xFF\x1D.").unwrap();
    assert_eq!(expect(&screen, b"."), b"a\xFF\xFF\x1D.");
    socket.shutdown(std::net::Shutdown::Both).unwrap();
    player.expect_errorlevel(3);
}

#[test]
fn a_bad_name_or_a_missing_door_is_refused() {
    for (drive, name, message) in
        [(door(), "two\nlines", "cannot be a caller's name"), (Drive::new(), "A", "no PARROT.EXE")]
    {
        let output = play(&drive).args(["--name", name]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}
