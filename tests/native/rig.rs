//! A board for native doors: a folder, a drop file, and a line with a caller at its other end.

use super::*;
use doorjamb_dosbox::Drive;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::{process, pty, termios};
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Only a door that hangs takes this long.
const LONGEST_WAIT: Duration = Duration::from_secs(180);
/// The descriptor that a door inherits its socket as.
pub const HANDLE: i32 = 7;
pub const IAC: u8 = 255;
/// A telnet request for an option that nobody has, and the door's refusal.
const PING: [u8; 3] = [IAC, 253, 200];
const PONG: [u8; 3] = [IAC, 252, 200];

/// What a door is given.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wiring {
    /// A socket as [`HANDLE`], and nothing on standard input.
    Socket,
    /// A terminal of which the door is the leader.
    Pty,
    Pipes,
    /// A socket with the caller on it, and the terminal that the sysop started the board from.
    SocketAndSysopsTerminal,
    /// A terminal with the caller on it, and a socket that the board reads itself. The door may be its leader.
    PtyAndBoardsSocket(bool),
}

pub fn program(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_cover11")).with_file_name(name)
}

/// DOOR32.SYS for `name`, whose alias is Inkwell, on node 2.
pub fn door32(kind: u8, handle: i32, software: &str, name: &str) -> String {
    format!("{kind}\n{handle}\n38400\n{software}\n17\n{name}\nInkwell\n50\n45\n1\n2\n")
}

/// BBSDEV.DRP for Zoé on node 3.
pub fn bbsdev(medium: &str, parameter: &str, log_off: &str, encoding: &str) -> String {
    format!("1.0\n{medium}\n{parameter}\nZoé\n17\n80\n24\nY\nN\n\n{log_off}\n{encoding}\nen-US\nLantern 2\nOwl\nSam\n50\n3\nN\n")
        .replace('\n', "\r\n")
}

/// A door's folder, far from the checkout.
pub struct Folder(pub Drive);

impl std::ops::Deref for Folder {
    type Target = Drive;

    fn deref(&self) -> &Drive {
        &self.0
    }
}

impl Folder {
    pub fn empty() -> Self {
        Self(Drive::new())
    }

    /// With a DOOR32.SYS that puts Ada Quill, whose handle is Inkwell, on the socket, or else on standard input and output.
    pub fn for_ada(wiring: Wiring) -> Self {
        let folder = Self::empty();
        let handle = if wiring == Wiring::Socket { HANDLE } else { -1 };
        folder.write("DOOR32.SYS", door32(2, handle, "Lantern 2", ADA.name));
        folder
    }

    pub fn text(&self, name: &str) -> String {
        cp437::decode(&self.read(name))
    }

    pub fn names(&self) -> Vec<String> {
        let entries = self.path("").read_dir().unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Starts `command`, whose words may begin with `NAME=value` for the environment. The program is one of ours, or
    /// a path. The locale is UTF-8 unless they say otherwise.
    pub fn call(&self, wiring: Wiring, command: &str) -> Native {
        Native::start(&self.path(""), wiring, command, 24)
    }

    /// Runs `command` with no input, and gives its errorlevel and all that it printed.
    pub fn run(&self, command: &str) -> (i32, String) {
        let mut call = self.call(Wiring::Pipes, command);
        let errorlevel = call.end_input().wait_exit();
        (errorlevel, String::from_utf8_lossy(&call.bytes).into())
    }
}

/// The caller's end and the door's.
fn socket_pair() -> (OwnedFd, OwnedFd) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let caller = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    caller.set_nodelay(true).unwrap();
    let door = listener.accept().unwrap().0;
    door.set_nodelay(true).unwrap();
    rustix::net::sockopt::set_socket_send_buffer_size(&door, 8192).unwrap();
    (caller.into(), door.into())
}

fn pty_pair(rows: u16) -> (OwnedFd, OwnedFd) {
    let master = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY | pty::OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&master).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let slave = rustix::fs::open(pty::ptsname(&master, []).unwrap(), flags, Mode::empty()).unwrap();
    termios::tcsetwinsize(&slave, termios::Winsize { ws_row: rows, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    (master, slave)
}

fn copy(line: &OwnedFd) -> OwnedFd {
    line.try_clone().unwrap()
}

pub fn is_readable(line: &OwnedFd) -> bool {
    let mut lines = [PollFd::new(line, PollFlags::IN)];
    poll(&mut lines, Some(&Timespec::default())).is_ok() && lines[0].revents().contains(PollFlags::IN)
}

/// All of a descriptor's state that a door could leave changed.
pub fn modes(line: &OwnedFd) -> String {
    format!("{:?} {:?}", rustix::fs::fcntl_getfl(line), termios::tcgetattr(line))
}

/// A running door, and its caller.
pub struct Native {
    child: Child,
    pub keyboard: Option<File>,
    display: Option<File>,
    /// The board's copy of the door's input, and its modes before the door started.
    pub line: OwnedFd,
    pub found: String,
    /// Both ends of the line that does not lead to the caller, the far one first.
    pub other: Option<(OwnedFd, OwnedFd)>,
    /// All that has come.
    pub bytes: Vec<u8>,
    played: usize,
    utf8: bool,
    /// The door is not our child, so only its answers to telnet tell that it is waiting.
    is_pinged: bool,
    pub terminal: Terminal,
}

impl Native {
    pub fn start(folder: &Path, wiring: Wiring, command: &str, rows: u16) -> Self {
        let (variables, words): (Vec<_>, Vec<_>) =
            command.split(' ').partition(|word| word.contains('=') && word.starts_with(char::is_uppercase));
        let socket = socket_pair();
        let terminal = pty_pair(rows);
        let both = |(caller, door): &(OwnedFd, OwnedFd)| (copy(caller), copy(caller), copy(door));
        let mut shell = Command::new("sh");
        shell.stdin(copy(&socket.1)).stdout(copy(&terminal.1)).stderr(copy(&terminal.1));
        let (script, (keyboard, display, line), other) = match wiring {
            Wiring::Socket => ("exec \"$@\" 7<&0 </dev/null >/dev/null", both(&socket), Some(terminal)),
            Wiring::Pty => ("exec setsid --ctty \"$@\" <&1", both(&terminal), None),
            Wiring::SocketAndSysopsTerminal => ("exec \"$@\" 7<&0 <&1", both(&socket), Some(terminal)),
            Wiring::PtyAndBoardsSocket(false) => ("exec \"$@\" 7<&0 <&1", both(&terminal), Some(socket)),
            Wiring::PtyAndBoardsSocket(true) => ("exec setsid --ctty \"$@\" 7<&0 <&1", both(&terminal), Some(socket)),
            Wiring::Pipes => {
                let (input, keyboard) = std::io::pipe().unwrap();
                let (display, output) = std::io::pipe().unwrap();
                shell.stdin(input.try_clone().unwrap()).stdout(output.try_clone().unwrap()).stderr(output);
                ("exec \"$@\"", (keyboard.into(), display.into(), input.into()), None)
            }
        };
        shell.args(["-c", script, "sh"]).arg(if words[0].contains('/') { words[0].into() } else { program(words[0]) });
        shell.args(&words[1..]).current_dir(folder).env("LC_ALL", "C.UTF-8").env_remove("BBSDEV_DRP");
        shell.envs(variables.iter().flat_map(|variable| variable.split_once('=')));
        rustix::fs::fcntl_setfl(&display, OFlags::NONBLOCK).unwrap();
        Self {
            found: modes(&line),
            child: shell.spawn().unwrap(),
            keyboard: Some(keyboard.into()),
            display: Some(display.into()),
            line,
            other,
            bytes: Vec::new(),
            played: 0,
            utf8: false,
            is_pinged: false,
            terminal: Terminal::with_rows(TerminalKind::Dos, rows.into()),
        }
    }

    /// For a board that was started on pipes: waits for it to connect to `listener`, and moves the caller there.
    pub fn take_call(mut self, listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        let mut accepted = None;
        self.wait_deaf("the board", |board| {
            let ended = board.errorlevel();
            board.listen();
            accepted = listener.accept().ok();
            assert!(accepted.is_some() || ended.is_none(), "the board ended:{:?}", board.screen());
            accepted.is_some()
        });
        let caller = accepted.unwrap().0;
        caller.set_nodelay(true).unwrap();
        caller.set_nonblocking(true).unwrap();
        let caller = OwnedFd::from(caller);
        let keyboard = self.keyboard.replace(copy(&caller).into());
        let display = self.display.replace(caller.into());
        self.other = keyboard.zip(display).map(|(keyboard, display)| (keyboard.into(), display.into()));
        self.is_pinged = true;
        self
    }

    /// Makes the caller's terminal a UTF-8 xterm, on which anything else fails the test.
    pub fn in_utf8(mut self) -> Self {
        let rows = self.terminal.screen().rows().len();
        self.utf8 = true;
        self.terminal = Terminal::with_rows(TerminalKind::Xterm, rows);
        self
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keyboard.as_mut().unwrap().write_all(keys.as_ref()).unwrap();
        self
    }

    /// Takes in what has come, answers a question about the cursor, and says whether there was anything.
    pub fn listen(&mut self) -> bool {
        let before = self.bytes.len();
        if let Some(Err(error)) = self.display.as_mut().map(|display| display.read_to_end(&mut self.bytes)) {
            assert_eq!(error.kind(), ErrorKind::WouldBlock);
        }
        let fresh = &self.bytes[self.played..];
        let (shown, length) = match str::from_utf8(fresh) {
            _ if self.is_pinged && fresh.iter().rev().take(2).any(|&byte| byte == IAC) => (Vec::new(), 0),
            _ if !self.utf8 => (without_telnet(fresh), fresh.len()),
            Ok(text) => (cp437::encode(text), fresh.len()),
            Err(error) if error.error_len().is_none() => (Vec::new(), 0),
            Err(error) => panic!("{error}: {}", fresh.escape_ascii()),
        };
        self.terminal.feed(&shown);
        self.played += length;
        if shown.ends_with(b"\x1b[6n") && self.keyboard.is_some() {
            self.send("\x1b[1;1R");
        }
        self.bytes.len() != before
    }

    /// Waits for `test` without reading the line.
    #[track_caller]
    pub fn wait_deaf(&mut self, what: &str, mut test: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !test(self) {
            assert!(start.elapsed() < LONGEST_WAIT, "waited in vain for {what}:{:?}", self.screen());
            std::thread::sleep(Duration::from_millis(3));
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_deaf(text, |call| {
            let ended = call.errorlevel();
            call.listen();
            let screen = call.screen();
            assert!(screen.contains(text) || ended.is_none(), "ended with {ended:?} before {text:?}:{screen:?}");
            screen.contains(text)
        })
    }

    /// Whether the door is waiting, and not for the disk or the processor.
    pub fn sleeps(&self) -> bool {
        let state = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap_or_default();
        state.contains(") S ") && !state.contains("(sh)")
    }

    /// Waits until the door has read every key, and sleeps with nothing more to say.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        if self.is_pinged {
            return self.settle_by_telnet();
        }
        let mut calm = 0;
        self.wait_deaf("the door to wait", |call| {
            let waits = call.errorlevel().is_some() || !is_readable(&call.line) && call.sleeps();
            calm = if !call.listen() && waits { calm + 1 } else { 0 };
            calm == 3
        })
    }

    /// Waits until the door has answered several requests running, and sent nothing else.
    #[track_caller]
    fn settle_by_telnet(&mut self) -> &mut Self {
        let mut calm = 0;
        while calm < 4 {
            let before = self.bytes.len();
            self.send(PING).wait_deaf("the door to answer", |call| {
                call.listen();
                assert_eq!(call.errorlevel(), None, "{:?}", call.screen());
                call.bytes[before..].windows(PONG.len()).any(|bytes| bytes == PONG)
            });
            calm = if self.bytes[before..] == PONG { calm + 1 } else { 0 };
        }
        self
    }

    pub fn screen(&self) -> Screen {
        self.terminal.screen()
    }

    pub fn end_input(&mut self) -> &mut Self {
        self.keyboard = None;
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.display = None;
        self.end_input()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        process::kill_process(process::Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn errorlevel(&mut self) -> Option<i32> {
        self.child.try_wait().unwrap().map(|status| status.code().unwrap_or_else(|| panic!("the door died: {status}")))
    }

    #[track_caller]
    pub fn wait_exit(&mut self) -> i32 {
        self.wait_deaf("the end", |call| call.errorlevel().is_some() & !call.listen());
        self.errorlevel().unwrap()
    }

    /// Waits for the end, and checks its errorlevel, that the line is as it was found unless the caller has taken it
    /// away, and that all that was sent is fit for any terminal.
    #[track_caller]
    pub fn ends(&mut self, errorlevel: i32) {
        assert_eq!(self.wait_exit(), errorlevel, "{:?}", self.screen());
        if self.display.is_some() {
            assert_eq!(modes(&self.line), self.found);
            self.terminal.check().unwrap();
        }
    }
}

/// The door sends no command but a refusal, of three bytes.
fn without_telnet(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut bytes = bytes.iter().copied();
    while let Some(byte) = bytes.next() {
        if byte == IAC { _ = bytes.nth(1) } else { text.push(byte) }
    }
    text
}

impl Seat for Native {
    #[track_caller]
    fn look(&mut self) -> Screen {
        self.wait_deaf("a screen", |call| call.listen() || !call.bytes.is_empty() || call.errorlevel().is_some());
        self.settle().screen()
    }

    #[track_caller]
    fn enter(&mut self, keys: &str) -> Screen {
        self.send(keys).look()
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Deals a game of Cover 11, and makes one move of it if it has any. Gives the screen then.
#[track_caller]
pub fn make_a_move(seat: &mut impl Seat) -> Screen {
    loop {
        let keys = (cover11::DOOR.next_move)(&cover11::DOOR.begin(seat, "p")).unwrap();
        let screen = seat.enter(&keys);
        if !screen.contains("Game over") {
            return screen;
        }
        seat.enter("q");
    }
}

/// Seven games a day, so that one is sure to outlast a move, and a bulletin.
pub const COVER11_CFG: &str = ".\nThe Night Owl\nSam\nSysop\n0\n7\n3\nCOVER11.TXT\nNONE\n";
