//! Whole calls, by keystrokes. Most are in the small maze of `xtask::board::rancho::park`, where room `n` has
//! facility `n` and nothing happens by chance.

mod absence;
mod arrival;
mod balance;
mod cheats;
mod docs;
mod encounters;
mod faults;
mod files;
mod league;
mod mornings;
mod nodes;
mod places;
mod rooms;
mod upgrade;
mod views;
mod walks;
mod wild;
mod words;

use crate::games::rancho::Rancho;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::character::{Character, Flags};

use crate::games::rancho::saved::open_game::OpenGame;
use doorjamb::prelude::{Lock, Name, Random, Stop};
use doorjamb_dosbox::{Screen, Terminal, cp437};
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::prelude::rust_2024::*;
use std::sync::{LazyLock, mpsc};
use xtask::board::rancho::{PARK_CONFIG, park, says};
use xtask::board::{Seat, prompt, rancho};

pub use files::as_saved;

const PORCH: u16 = 10;
const CELLAR: u16 = 11;
const CHAPEL: u16 = 12;
const ATTIC: u16 = 13;

const MINUTES_IN_A_DAY: u32 = 24 * 60;

std::thread_local! {
    /// It is off for tests that spoil the language file or the journal, where a message may name any argument.
    static CHECKS_ARGUMENTS: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Checks that every argument which a message names has been given.
pub fn check_arguments(template: &[u8], given: usize) {
    let field = |pair: &[u8]| pair.strip_prefix(b"{")?.first()?.checked_sub(b'a').filter(|&place| place < 26);
    let mut fields = template.split(|&byte| byte == b'~').flat_map(|run| run.get(1..).unwrap_or(run).windows(2));
    let has_all = fields.all(|pair| field(pair).is_none_or(|place| usize::from(place) < given));
    assert!(has_all || !CHECKS_ARGUMENTS.get(), "an argument is missing from: {}", template.escape_ascii());
}

/// Saves what a caller was sent, for a person to read, if `RANCHO_TRANSCRIPTS` names a folder.
fn keep_transcript(name: &str, text: &str) {
    if let Some(folder) = std::env::var_os("RANCHO_TRANSCRIPTS") {
        std::fs::write(std::path::Path::new(&folder).join(format!("{name}.txt")), text).unwrap();
    }
}

/// A year, a month and a day.
type Date = (i32, u8, u8);

/// What the door has sent since the last time, and if it has ended how, and what the sysop was told.
type Report = (Vec<u8>, Option<(Result<(), Stop>, String)>);

/// A call in progress. The door runs on a thread of its own, and only while the test waits for it.
pub struct Call {
    replies: mpsc::Sender<Reply>,
    reports: mpsc::Receiver<Report>,
    pub terminal: Terminal,
    pub ended: Option<(Result<(), Stop>, String)>,
}

/// What a plain-text caller has been sent, with each run of blanks and line ends as one blank.
#[derive(Default)]
pub struct Said(pub String);

impl Said {
    fn of(bytes: &[u8]) -> Self {
        let mut kept = Vec::new();
        bytes.iter().for_each(|&byte| if byte == 8 { _ = kept.pop() } else { kept.push(byte) });
        Self(Vec::from_iter(cp437::decode(&kept).split_whitespace()).join(" "))
    }

    /// Checks for a message, by its name.
    #[track_caller]
    pub fn is(self, name: &str) -> Self {
        assert!(says(&self.0, name), "no {name} in: {}", self.0);
        self
    }

    #[track_caller]
    pub fn other_than(self, name: &str) -> Self {
        assert!(!says(&self.0, name), "{name} in: {}", self.0);
        self
    }

    #[track_caller]
    pub fn has(self, text: &str) -> Self {
        assert!(self.0.contains(text), "no {text:?} in: {}", self.0);
        self
    }

    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.0.contains(text), "{text:?} in: {}", self.0);
        self
    }
}

impl Call {
    /// Calls `minutes` after noon on 10 March 1994, and waits for the title.
    pub fn dial(drive: &Drive, command_line: &str, minutes: u32) -> Self {
        // Fifty days have too many milliseconds to pass at once.
        Self::dial_when(drive, command_line, move || {
            (0..minutes / MINUTES_IN_A_DAY).for_each(|_| sim::pass_time(MINUTES_IN_A_DAY * 60_000));
            sim::pass_time(minutes % MINUTES_IN_A_DAY * 60_000);
        })
    }

    /// As `new`, on a machine whose clock says `date`.
    fn dated(drive: &Drive, name: &str, date: Date) -> Self {
        let set_clock = move || sim::set_date(date.0, date.1, date.2);
        let mut call = Self::dial_when(drive, &format!("/NAME={name} /PLAIN"), set_clock);
        call.keys("");
        call
    }

    fn dial_when(drive: &Drive, command_line: &str, set_clock: impl FnOnce() + Send + 'static) -> Self {
        let (replies, orders) = mpsc::channel();
        let (tell, reports) = mpsc::channel();
        let drive = drive.clone();
        let command_line = String::from(command_line);
        std::thread::spawn(move || {
            set_clock();
            CHECKS_ARGUMENTS.set(true);
            sim::boot(&drive, &command_line);
            let told = std::rc::Rc::new(std::cell::Cell::new(0));
            let last = tell.clone();
            let sent = told.clone();
            sim::set_caller(move |terminal| {
                let _ = tell.send((terminal.bytes()[sent.replace(terminal.bytes().len())..].into(), None));
                orders.recv().unwrap_or(Reply::HangUp)
            });
            let result = call::<Rancho>();
            let _ = last.send((sim::sent()[told.get()..].into(), Some((result, sim::notes()))));
        });
        let mut call = Self { replies, reports, terminal: Terminal::new(), ended: None };
        call.receive();
        call
    }

    /// A plain-text caller on node 1, at the first prompt that is not a pause.
    pub fn new(drive: &Drive, name: &str) -> Self {
        Self::on(drive, name, 1, 0)
    }

    pub fn on(drive: &Drive, name: &str, node: u16, minutes: u32) -> Self {
        let mut call = Self::dial(drive, &format!("/NAME={name} /PLAIN /NODE={node}"), minutes);
        call.keys("");
        call
    }

    fn receive(&mut self) -> Vec<u8> {
        let (bytes, ended) = self.reports.recv().expect("the door has panicked");
        self.terminal.feed(&bytes);
        self.ended = ended;
        bytes
    }

    #[track_caller]
    pub fn reply(&mut self, reply: Reply) -> Vec<u8> {
        assert!(self.ended.is_none(), "the call is over: {:?}{:?}", self.ended, self.screen());
        self.replies.send(reply).expect("the door has panicked");
        self.receive()
    }

    fn is_paused(&self) -> bool {
        let prompt = self.prompt();
        ["More?", "[More]", "Press a key"].iter().any(|pause| prompt.contains(pause))
    }

    fn skip_pauses(&mut self, bytes: &mut Vec<u8>) {
        while self.ended.is_none() && self.is_paused() {
            bytes.extend(self.reply(Reply::keys(" ")));
        }
    }

    /// Types `keys` one at a time, and goes on from every pause.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) -> Said {
        let mut bytes = Vec::new();
        self.skip_pauses(&mut bytes);
        for key in cp437::encode(keys) {
            bytes.extend(self.reply(Reply::keys([key])));
            self.skip_pauses(&mut bytes);
        }
        Said::of(&bytes)
    }

    /// Sends bytes all at once, and lets a second pass.
    pub fn raw(&mut self, bytes: &str) -> Said {
        Said::of(&[self.reply(Reply::keys(bytes)), self.reply(Reply::Wait(1000))].concat())
    }

    pub fn wait(&mut self, seconds: u32) -> Said {
        Said::of(&self.reply(Reply::Wait(seconds * 1000)))
    }

    /// All since the call began.
    pub fn all(&self) -> Said {
        Said::of(self.terminal.bytes())
    }

    pub fn screen(&self) -> Screen {
        self.terminal.screen()
    }

    pub fn prompt(&self) -> String {
        prompt(&self.screen())
    }

    /// Charms until the encounter is over.
    pub fn see_it_through(&mut self) -> Said {
        let mut said = String::new();
        while self.prompt().contains("(C)harm") {
            said += &self.keys("c").0;
        }
        Said(said)
    }

    /// Drops carrier, and gives what the sysop was told.
    #[track_caller]
    pub fn hang_up(mut self) -> String {
        self.reply(Reply::HangUp);
        self.terminal.check().unwrap();
        let (result, notes) = self.ended.take().expect("the door has ended");
        assert_eq!(result, Err(Stop::Carrier), "{notes}");
        notes
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if self.ended.is_none() && self.replies.send(Reply::HangUp).is_ok() {
            let _ = self.reports.recv();
        }
    }
}

impl Seat for Call {
    fn look(&mut self) -> Screen {
        self.screen()
    }

    fn enter(&mut self, keys: &str) -> Screen {
        self.reply(Reply::keys(keys));
        self.screen()
    }
}

/// The park, compiled, with nobody in it.
pub fn empty_park() -> Drive {
    static PARK: LazyLock<Drive> = LazyLock::new(|| {
        let drive = Drive::with_assets("rancho");
        drive.write("MAZE.CTL", park());
        drive.write("RANCHO.CFG", PARK_CONFIG);
        assert_eq!(Call::new(&drive, "Nobody").hang_up(), "");
        // A job changes where its thread's reports go.
        std::thread::scope(|scope| {
            scope.spawn(|| absence::job(&drive, "/DELETE=Nobody", (1994, 3, 10), Ok(())));
        });
        drive
    });
    PARK.fork()
}

/// The park with three guests who are past their hints and in the middle of a round: Ada, #1, on the porch, and Ben,
/// #2, and Cy, #3, in the chapel.
pub fn resort() -> Drive {
    static RESORT: LazyLock<Drive> = LazyLock::new(|| {
        let drive = empty_park();
        for (name, gender, room) in [("Ada", 'f', PORCH), ("Ben", 'm', CHAPEL), ("Cy", 'f', CHAPEL)] {
            Call::new(&drive, name).keys(&format!("y\r{gender}b"));
            edit(&drive, name, |me| {
                me.person.total_rounds = 9;
                me.person.flags = Flags::empty();
                me.round.keys = [0; 4];
                me.person.room = room;
                me.person.random = Random::new(name.len() as u64);
            });
        }
        drive
    });
    RESORT.fork()
}

/// Removes whichever of a saved game's files there are.
fn erase_game(drive: &Drive) {
    let names = ["RANCHO.USR", "RANCHO.JNL", "RANCHO.DEL", "RANCHO.WHO"];
    names.into_iter().filter(|name| drive.read(name).is_some()).for_each(|name| drive.remove(name));
}

/// Reads a character, and saves it if `change` changes it.
pub fn edit(drive: &Drive, name: &str, change: impl FnOnce(&mut Character)) -> Character {
    sim::boot(drive, "");
    let lock = Lock::take(99).unwrap();
    let files = &mut OpenGame::open(&lock).unwrap();
    let found = files.record_named(&Name::new(name.as_bytes()).unwrap()).unwrap();
    let guest = &mut found.unwrap_or_else(|| std::panic!("there is no {name}"));
    let before = guest.data;
    change(&mut guest.data);
    if bytes(&before) != bytes(&guest.data) {
        files.save(guest).unwrap();
    }
    guest.data
}

pub fn stored(drive: &Drive, name: &str) -> Character {
    edit(drive, name, |_| {})
}

fn bytes(character: &Character) -> Vec<u8> {
    zerocopy::IntoBytes::as_bytes(character).into()
}

/// Ada's call to the `resort`, once she has been changed.
fn ada(change: impl FnOnce(&mut Character)) -> (Drive, Call) {
    let drive = resort();
    edit(&drive, "Ada", change);
    let call = Call::new(&drive, "Ada");
    (drive, call)
}

/// Ada at a facility, with $5,000.
fn at(facility: Facility) -> (Drive, Call) {
    ada(|me| {
        me.person.room = facility as u16;
        me.cash = 5000;
    })
}

/// Makes a character sure to win, within a remark or two.
fn dazzling(me: &mut Character) {
    me.attributes = [30_000; 4];
    me.most_interest = 900_000;
    me.interest = 900_000;
    me.toy = me.toy.max(900);
    me.defense = me.defense.max(900);
}

fn configure(drive: &Drive, lines: &str) {
    drive.write("RANCHO.CFG", format!("{PARK_CONFIG}{lines}\r\n"));
}
