//! A board with one door installed, and callers who read its screens and play. Tests and the benchmark share them.
//!
//! As in the harness, what goes wrong panics and shows the screen.

pub mod breed;
pub mod cover11;
pub mod crowd;
pub mod guppies;
pub mod league;
pub mod listener;
pub mod rancho;
pub mod store_file;
pub mod tour;
mod version_1;
pub mod wild;

use crate::Summary;
use crate::symbols::Map;
use doorjamb_dosbox::{Call, Drive, Exit, Machine, Screen, cp437};

/// The door's folder on the drive.
const FOLDER: &str = "DOOR";

/// What a drop file says of a call.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    /// The whole name.
    pub name: &'a str,
    /// 1 for COM1, or 0 for local play.
    pub port: u8,
    /// What the file says the rate is, whatever the port's.
    pub rate: u32,
    /// Whether the terminal takes ANSI.
    pub ansi: bool,
    /// Time left.
    pub minutes: u32,
    /// The board's number for the line.
    pub node: u16,
}

/// An ANSI caller on COM1 with four hours.
pub const ADA: Caller = Caller { name: "Ada Quill", port: 1, rate: 38_400, ansi: true, minutes: 240, node: 1 };

impl Caller<'_> {
    /// The 52-line DOOR.SYS.
    pub fn door_sys(&self) -> Vec<u8> {
        let Self { name, port, rate, ansi, minutes, node } = self;
        let seconds = minutes * 60;
        let day = "01/01/94";
        let (graphics, takes_ansi) = if *ansi { ("GR", "Y") } else { ("NG", "N") };
        let text = format!(
            "COM{port}:\n{rate}\n8\n{node}\n{rate}\nY\nN\nN\nN\n\
             {name}\nLocalhost\n555-0100\n555-0100\n\n100\n1\n{day}\n{seconds}\n{minutes}\n{graphics}\n24\nN\n\n\n\
             12/31/99\n1\nZ\n0\n0\n0\n9999\n{day}\nC:\\\nC:\\\nSysop\n{name}\n00:00\nY\n{takes_ansi}\nY\n7\n0\n\
             {day}\n00:00\n00:00\n9999\n0\n0\n0\n\n0\n0\n"
        );
        cp437::encode(&text.replace('\n', "\r\n"))
    }
}

/// A drop file as some board writes it, such as `gap/DOOR.SYS`.
#[track_caller]
pub fn fixture(path: &str) -> Vec<u8> {
    fs_err::read(crate::root().join("tests/fixtures").join(path)).unwrap()
}

/// How a caller gets about in a door.
pub struct Door {
    /// As in `src/bin`.
    pub name: &'static str,
    /// Runs it for the caller in DOOR.SYS.
    pub command: &'static str,
    /// A config file, and contents that allow several games a day.
    pub config: (&'static str, &'static str),
    /// The keys of a sound move, or `None` if the screen shows no game in hand.
    pub next_move: fn(&Screen) -> Option<String>,
}

/// The card doors, which one caller can play alike.
pub const DOORS: [&Door; 2] = [&cover11::DOOR, &guppies::DOOR];

/// A drive with a door on it. File names are relative to the door's folder.
pub struct Board {
    /// Drive C:.
    pub drive: Drive,
    /// The door.
    pub door: &'static Door,
    /// Its sizes.
    pub summary: Summary,
}

impl Board {
    /// Installs `door` with its [`config`](Door::config), and a DOOR.SYS for [`ADA`]. Its deals are the same in every
    /// run, so that a test which has passed does not fail on a rare one.
    pub fn new(door: &'static Door) -> Self {
        let board = Self::as_shipped(door);
        board.seed(11);
        board
    }

    /// The same with the EXE untouched, so that the deals come from the machine's clock.
    pub fn as_shipped(door: &'static Door) -> Self {
        let drive = Drive::new();
        let summary = crate::install(door.name, &drive.path(FOLDER)).unwrap_or_else(|error| panic!("{error:#}"));
        let board = Self { drive, door, summary };
        board.write(door.config.0, door.config.1).expect(ADA);
        board
    }

    /// The same with a door that is already installed in `folder`, such as another release's. Its sizes are all 0.
    pub fn copied_from(folder: &std::path::Path, door: &'static Door) -> Self {
        let drive = Drive::new();
        drive.copy(folder, FOLDER);
        let board = Self { drive, door, summary: Summary::default() };
        // Rancho's config is the one that it ships, and an earlier release would refuse today's.
        let config = if door.name == rancho::DOOR.name { board.read("RANCHO.CF_") } else { door.config.1.into() };
        board.write(door.config.0, config).expect(ADA);
        board
    }

    /// Makes the EXE's one source of chance give a constant.
    pub fn seed(&self, seed: u8) -> &Self {
        // push dword seed; pop eax; retf. It is too short to reach the segment of a far call, which DOS would adjust.
        let code = [0x66, 0x6A, seed, 0x66, 0x58, 0xCB];
        let map = Map::of(self.door.name).expect("the door has been built");
        let copies = Vec::from_iter(map.symbols.iter().filter(|symbol| symbol.name.ends_with("::entropy")));
        assert!(!copies.is_empty(), "the map has no source of chance");
        let file = format!("{}.EXE", self.door.name.to_uppercase());
        let mut exe = self.read(&file);
        for entropy in copies {
            exe[entropy.in_file..][..code.len()].copy_from_slice(&code);
        }
        self.write(&file, exe)
    }

    /// Writes the DOOR.SYS of the next call.
    pub fn expect(&self, caller: Caller) -> &Self {
        self.write("DOOR.SYS", caller.door_sys())
    }

    /// Adds a line to the config file.
    pub fn configure(&self, line: &str) -> &Self {
        self.write(self.door.config.0, format!("{}{line}\r\n", self.text(self.door.config.0)))
    }

    /// Where a file is on the host.
    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.drive.path(&format!("{FOLDER}/{name}"))
    }

    /// Writes a file.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.drive.write(&format!("{FOLDER}/{name}"), bytes);
        self
    }

    /// Reads a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        self.drive.read(&format!("{FOLDER}/{name}"))
    }

    /// Reads a file of CP437.
    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        cp437::decode(&self.read(name))
    }

    /// A 386 with 384 KB free and COM1 at 115,200 bps, in the door's folder at noon on 15 June 1994.
    pub fn machine(&self) -> Machine {
        Machine::new(&self.drive).dir(FOLDER).free_kb(384).rate(115_200).date(1994, 6, 15)
    }

    /// Calls the door on that machine.
    #[track_caller]
    pub fn call(&self) -> Call {
        self.machine().call(self.door.command)
    }
}

/// Waits for the end of a call. Checks its errorlevel, that the machine is as it was found, that DTR stayed up, and
/// that all that was sent is fit for any terminal.
#[track_caller]
pub fn ends(call: &mut Call, errorlevel: u8) -> Exit {
    let exit = call.wait_exit();
    assert_eq!(exit.errorlevel, errorlevel, "the local screen:{:?}", exit.screen);
    assert_eq!(exit.changes(), [""; 0]);
    if let Some(uart) = exit.after.uart {
        assert!(uart.mcr & 1 != 0 && !call.dtr_was_lowered(), "DTR fell");
    }
    // Carrier may fall at any byte.
    if errorlevel == 1 { call.terminal().check_so_far() } else { call.terminal().check() }.unwrap();
    exit
}

/// A keyboard and a screen: a [`Call`] is the caller's, and [`Local`] the sysop's.
pub trait Seat {
    /// The screen, once the door waits.
    fn look(&mut self) -> Screen;
    /// Types `keys`, and gives the screen once the door waits again.
    fn enter(&mut self, keys: &str) -> Screen;
}

impl Seat for Call {
    #[track_caller]
    fn look(&mut self) -> Screen {
        self.settle().screen()
    }

    #[track_caller]
    fn enter(&mut self, keys: &str) -> Screen {
        self.send(keys).look()
    }
}

/// The machine's own keyboard and screen.
pub struct Local<'a>(pub &'a mut Call);

impl Seat for Local<'_> {
    #[track_caller]
    fn look(&mut self) -> Screen {
        self.0.settle().probe().screen()
    }

    #[track_caller]
    fn enter(&mut self, keys: &str) -> Screen {
        self.0.probe().type_text(keys);
        self.look()
    }
}

/// The row that the cursor is on, up to the cursor.
pub fn prompt(screen: &Screen) -> String {
    screen.row(screen.cursor.0).chars().take(screen.cursor.1).collect()
}

/// Gets past a title page, if there is one, to the menu.
#[track_caller]
pub fn to_menu(seat: &mut impl Seat) -> Screen {
    let mut screen = seat.look();
    if prompt(&screen).contains("Press a key") {
        screen = seat.enter(" ");
    }
    assert!(prompt(&screen).contains("Your choice"), "this is not the menu:{screen:?}");
    screen
}

impl Door {
    /// Takes the menu's `choice`, and deals again if need be until a game is in hand.
    #[track_caller]
    pub fn begin(&self, seat: &mut impl Seat, choice: &str) -> Screen {
        to_menu(seat);
        let mut screen = seat.enter(choice);
        while (self.next_move)(&screen).is_none() {
            assert!(screen.contains("deals the next"), "no game is in hand:{screen:?}");
            screen = seat.enter("\r");
        }
        screen
    }

    /// Plays the game in hand to its end. Gives the screen before each move, and the last.
    #[track_caller]
    pub fn finish(&self, seat: &mut impl Seat) -> Vec<Screen> {
        let mut screens = vec![seat.look()];
        while let Some(keys) = screens.last().and_then(self.next_move) {
            screens.push(seat.enter(&keys));
            assert!(screens.len() <= 21, "the game does not end:{:?}", seat.look());
        }
        assert!(screens[screens.len() - 1].contains("Game over"), "the game is not over:{:?}", seat.look());
        screens
    }
}

/// 1 for `A`, up to 13 for `K` and 14 for the Joker. `None` for a card that lies face down.
fn rank(index: &str) -> Option<u8> {
    match index.trim().trim_end_matches(['h', 'd', 's', 'c']) {
        "A" => Some(1),
        "J" => Some(11),
        "Q" => Some(12),
        "K" => Some(13),
        "*" | "Jkr" => Some(14),
        number => number.parse().ok(),
    }
}

/// The rank of the picture of a card whose corner is at `row`, `column`.
fn drawn_rank(screen: &Screen, row: usize, column: usize) -> Option<u8> {
    rank(&[1, 2].map(|x| screen.cell(row + 1, column + x).char()).iter().collect::<String>())
}

/// The number after the last `label` on the screen, with or without `$` and commas.
#[track_caller]
pub fn figure(screen: &Screen, label: &str) -> i64 {
    let after = |row: &String| {
        let word = row.rsplit_once(label)?.1.split_whitespace().next()?;
        word.replace(['$', ',', '.', '│'], "").parse().ok()
    };
    screen.rows().iter().rev().find_map(after).unwrap_or_else(|| panic!("no number follows {label:?}:{screen:?}"))
}

/// Whether a plain-text screen or a panel says that the game is over, and no other has been dealt since.
fn is_over(screen: &Screen) -> bool {
    screen.rows()[screen.cursor.0.saturating_sub(1)..].iter().any(|row| row.contains("Game over"))
}

/// Checks that each line of the log is a call, or is `excused`.
#[track_caller]
fn check_log_lines(log: &str, excused: impl Fn(&str) -> bool) {
    assert_eq!(log.lines().find(|line| !line.contains(" after ") && !excused(line)), None, "{log}");
}

/// Checks that the log has only calls, and faults that contain one of `expected`.
#[track_caller]
pub fn check_log(board: &Board, expected: &[&str]) {
    check_log_lines(&board.text("DOORJAMB.LOG"), |line| expected.iter().any(|fault| line.contains(fault)));
}

/// Checks that the log has no fault, and `calls` calls of each of `names`. Without SHARE, a line may be written over
/// another from the same instant and leave its last few characters, so only the faults are looked for.
#[track_caller]
pub fn assert_logged_calls(board: &Board, share: bool, names: &[&str], calls: usize) {
    let log = board.text("DOORJAMB.LOG");
    check_log_lines(&log, |line| !share && line.len() < 8);
    assert!(!share || names.iter().all(|name| log.matches(name).count() == calls), "{log}");
}
