//! This thread's node: its clock, command line and messages.

use super::console::LocalScreen;
use super::drive::Drive;
use super::port::Wire;
use doorjamb::__private::machine::Now;
use oorandom::Rand32;
use std::cell::RefCell;
use std::prelude::rust_2024::*;

/// How long one `idle` lasts, in milliseconds.
const TICK: u32 = 10;
const DAY: u64 = 86_400_000;

pub struct Node {
    pub drive: Drive,
    pub wire: Wire,
    pub local_screen: Option<LocalScreen>,
    /// Whether it has tried to lock a file since `boot`.
    pub has_locked: bool,
    command_line: Vec<u8>,
    millis: u32,
    /// How many more times the clock may be read.
    readings: u32,
    /// The wall clock, in milliseconds since 1970.
    wall: u64,
    entropy: Rand32,
    notes: Vec<u8>,
    printed: Vec<u8>,
}

impl Node {
    fn new(drive: &Drive, command_line: &str, wall: u64, entropy: Rand32) -> Self {
        Self {
            drive: drive.clone(),
            wire: Wire::default(),
            local_screen: None,
            has_locked: false,
            command_line: doorjamb_dosbox::cp437::encode(command_line),
            millis: 0,
            readings: u32::MAX,
            wall,
            entropy,
            notes: Vec::new(),
            printed: Vec::new(),
        }
    }
}

thread_local! {
    static NODE: RefCell<Node> = {
        let noon = datealgo::date_to_rd((1994, 3, 10)) as u64 * DAY + DAY / 2;
        RefCell::new(Node::new(&Drive::new(), "", noon, Rand32::new(0)))
    };
}

pub fn with<T>(work: impl FnOnce(&mut Node) -> T) -> T {
    NODE.with_borrow_mut(work)
}

/// Calls `each` with every word of the command line.
pub fn each_argument(each: &mut dyn FnMut(&[u8])) {
    let line = with(|node| node.command_line.clone());
    line.split(|&byte| byte == b' ').filter(|word| !word.is_empty()).for_each(each);
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    with(|node| node.printed.extend(bytes));
}

/// Tells the sysop something.
pub fn note(message: &[u8]) {
    with(|node| node.notes.extend(message));
}

/// Notes are kept whole here.
pub fn note_at_once() {}

/// Fails the test, which should have run the door with `call`.
pub fn exit(errorlevel: u8) -> ! {
    std::panic!("the program ended with errorlevel {errorlevel}")
}

/// The date and time.
pub fn now() -> Now {
    let wall = with(|node| node.wall);
    let minutes = wall % DAY / 60_000;
    Now { date: datealgo::rd_to_date((wall / DAY) as i32), hour: (minutes / 60) as u8, minute: (minutes % 60) as u8 }
}

/// Milliseconds since `boot`.
pub fn millis() -> u32 {
    with(|node| {
        node.readings = node.readings.checked_sub(1).expect("the door ends");
        node.millis
    })
}

/// Bits that differ from call to call, and not from one run of the test to the next.
pub fn entropy() -> u32 {
    with(|node| node.entropy.rand_u32())
}

/// Lets time pass, and gives the caller and the other nodes their turn.
pub fn idle() {
    controls::pass_time(TICK);
    super::port::attend();
    super::console::attend();
    super::turns::offer(1);
}

/// Waits for too short a time for the clock to show, or for the caller to have another turn.
pub fn dwell(_micros: u32) {
    super::port::trickle();
}

pub mod controls {
    use super::*;

    /// Readies this thread's node to run a door on `drive`: a fresh line with a silent caller, no local console, and
    /// no notes. The wall clock runs on; on a new thread it starts at noon on 10 March 1994.
    pub fn boot(drive: &Drive, command_line: &str) {
        with(|node| *node = Node::new(drive, command_line, node.wall, node.entropy));
    }

    /// Fails a door that never ends: one that reads the clock, as it does for each file and key, over `readings` times.
    pub fn set_patience(readings: u32) {
        with(|node| node.readings = readings);
    }

    /// Sets the wall clock to noon of a day.
    pub fn set_date(year: i32, month: u8, day: u8) {
        with(|node| node.wall = datealgo::date_to_rd((year, month, day)) as u64 * DAY + DAY / 2);
    }

    /// Sets the time of day.
    pub fn set_time(hour: u8, minute: u8) {
        with(|node| node.wall = node.wall / DAY * DAY + (u64::from(hour) * 60 + u64::from(minute)) * 60_000);
    }

    /// Moves both clocks on.
    pub fn pass_time(millis: u32) {
        with(|node| {
            node.millis = node.millis.wrapping_add(millis);
            node.wall += u64::from(millis);
        });
    }

    /// Decides what `entropy` will give.
    pub fn set_seed(seed: u64) {
        with(|node| node.entropy = Rand32::new(seed));
    }

    /// All that the sysop has been told since `boot`.
    pub fn notes() -> String {
        with(|node| doorjamb_dosbox::cp437::decode(&node.notes))
    }

    /// All that has been printed since `boot`.
    pub fn printed() -> String {
        with(|node| doorjamb_dosbox::cp437::decode(&node.printed))
    }
}
