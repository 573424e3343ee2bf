//! Add-ons, in whole calls to the small park of the game's other tests.

mod calendar;
mod changes;
mod limits;
mod lines;
mod mistakes;
mod shipped;

use super::story::Story;
use crate::games::rancho::Rancho;
use crate::games::rancho::play::tests::{Call, Said, edit, resort, stored};
use crate::games::rancho::rules::character::Character;
use crate::games::rancho::saved::open_game::OpenGame;
use doorjamb::prelude::{Lock, Name, Stop};
use doorjamb_sim::{self as sim, Drive};
use std::prelude::rust_2024::*;
use xtask::board::rancho::PARK_CONFIG;

const ALL_ON: &str = "Scenes 4\r\nSerials Yes\r\nFavours Yes\r\nPlaces Yes\r\n";
const PROMPT: &str = "Your move?";
const MINUTES_IN_A_DAY: u32 = 24 * 60;

fn configure(drive: &Drive, lines: &str) {
    drive.write("RANCHO.CFG", format!("{PARK_CONFIG}{ALL_ON}{lines}\r\n"));
}

/// Makes `text` the add-on `name`.
fn install(drive: &Drive, name: &str, text: &str) {
    drive.write(name, doorjamb_dosbox::cp437::encode(&format!("SCENES 1\n{text}")));
}

/// The park and its three guests, with none of our add-ons and with `text` as TEST.SCN.
fn park_with(text: &str) -> Drive {
    let drive = resort();
    drive.names().iter().filter(|name| name.ends_with(".SC_")).for_each(|name| drive.remove(name));
    configure(&drive, "");
    install(&drive, "TEST.SCN", text);
    drive
}

/// The same, where the add-on is one place on Ada's porch, with these lines.
fn porch_with(lines: &str) -> Drive {
    park_with(&format!("place shed The Shed\n{lines}"))
}

/// What Ada is told when she has been changed and goes into such a place.
fn visit(lines: &str, change: impl FnOnce(&mut Character)) -> (Said, Character) {
    let drive = porch_with(lines);
    edit(&drive, "Ada", change);
    let mut call = Call::new(&drive, "Ada");
    let said = call.keys("j");
    assert_eq!(call.hang_up(), "");
    (said, stored(&drive, "Ada"))
}

/// A call so many days after the first.
fn on_day(drive: &Drive, name: &str, days: u32) -> Call {
    Call::on(drive, name, 1, days * MINUTES_IN_A_DAY)
}

/// Runs a job on a thread of its own, and gives its result and all that the sysop is told.
fn job(drive: &Drive, switches: &str) -> (Result<(), Stop>, String) {
    let run = || {
        sim::boot(drive, switches);
        (sim::call::<Rancho>(), sim::notes() + &sim::printed())
    };
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

fn story_of(drive: &Drive, name: &str) -> Option<Story> {
    sim::boot(drive, "");
    let lock = Lock::take(99).unwrap();
    let files = &mut OpenGame::open(&lock).unwrap();
    let player = files.record_named(&Name::new(name.as_bytes()).unwrap()).unwrap().unwrap();
    files.store.row(player.number().into()).unwrap()
}

/// The sample of the add-ons' page.
fn sample() -> String {
    let page = std::fs::read_to_string(xtask::root().join("docs/rancho-addons.md")).unwrap();
    page.split("```\n").nth(1).unwrap().into()
}

/// The words in `text` that start with `mark`, without it.
fn marked(text: &str, mark: char) -> Vec<String> {
    text.split_whitespace().filter_map(|word| word.strip_prefix(mark)).map(String::from).collect()
}
