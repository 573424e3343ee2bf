//! What the sysop runs, on the simulator.

mod deletions;
mod keywords;
mod players;
mod switches;
mod upkeep;

use super::*;
use crate::games::rancho::config::Config;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{BI, Character, FEMALE, Flags, Handle};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::open_game::OpenGame;
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::{Name, Random};
use doorjamb_dosbox::cp437;
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::prelude::rust_2024::*;
use std::sync::LazyLock;
use zerocopy::{FromZeros, IntoBytes};

/// The door as it ships, with its maze and language compiled.
static SHIPPED: LazyLock<Drive> = LazyLock::new(|| {
    let drive = Drive::with_assets("rancho");
    let compile =
        || assert_eq!((run(&drive, "-M"), language::compile(&Lock::take(1).unwrap(), &mut || {})), (Ok(()), Ok(0)));
    std::thread::scope(|scope| scope.spawn(compile).join().unwrap());
    drive
});

/// That door with three employees, and then `config`.
fn door(config: &str) -> Drive {
    let drive = SHIPPED.fork();
    drive.write("RANCHO.CFG", format!("Employees 3\n{config}\n"));
    drive
}

/// Runs the door for a caller who hangs up at once.
fn run(drive: &Drive, command_line: &str) -> Result<(), Stop> {
    sim::boot(drive, command_line);
    sim::set_caller(|_| Reply::HangUp);
    call::<Rancho>()
}

/// Runs a job that must succeed, and gives what it printed.
#[track_caller]
fn job(drive: &Drive, command_line: &str) -> String {
    assert_eq!(run(drive, command_line), Ok(()), "{}", sim::notes());
    sim::printed()
}

fn text(drive: &Drive, file: &str) -> String {
    cp437::decode(&drive.read(file).unwrap_or_else(|| std::panic!("there is no {file}")))
}

/// The game on `drive`, as `node` sees it.
fn open(drive: &Drive, node: u16) -> SavedGame<'static> {
    sim::boot(drive, "");
    let config = Box::leak(Box::new(Config::default()));
    config.read(&mut Options::new(&[])).unwrap_or_else(|_| std::panic!("{}", sim::notes()));
    SavedGame::open(config, node).unwrap()
}

/// The same, with `name` checked in and in a round.
fn guest(drive: &Drive, name: &str) -> SavedGame<'static> {
    let mut game = open(drive, 1);
    game.maintain(Chores::empty(), |_| {}).unwrap();
    let name = Name::new(name.as_bytes()).unwrap();
    let id = {
        let lock = Lock::take(1).unwrap();
        let store = &mut OpenGame::open(&lock).unwrap().store;
        let mut player = store.player_named(&name).unwrap().unwrap_or(PlayerRecord::new(&name));
        store.save(&mut player).unwrap();
        player.id()
    };
    game.begin_call(id, &name).unwrap();
    game.check_in(&Handle::new(name.bytes(), 7), FEMALE, BI).unwrap();
    let _ = game.act(Action::BeginRound, 0).unwrap();
    game
}

/// Changes character `number`.
fn edit(game: &mut SavedGame, number: u16, change: impl Fn(&mut Character)) {
    let result = game.visit_with(&mut |files, _, _| {
        let player = &mut files.character(number)?.unwrap();
        change(&mut player.data);
        files.save(player)
    });
    result.unwrap();
}

/// Everyone in this game, with no maintenance done first. The roster must agree with each record.
#[track_caller]
fn everyone(drive: &Drive) -> Vec<PlayerRecord> {
    sim::boot(drive, "");
    let lock = Lock::take(1).unwrap();
    let files = &mut OpenGame::open(&lock).unwrap();
    let numbers = 1..=files.store.last_number();
    let load = |number| {
        let player = files.character(number).unwrap();
        let card = player.map_or(RosterCard::new_zeroed(), |player| RosterCard::of(&player.data));
        assert_eq!(files.roster.card(number).unwrap().as_bytes(), card.as_bytes(), "the card of {number}");
        player
    };
    numbers.filter_map(load).collect()
}

fn staff(drive: &Drive) -> Vec<Character> {
    everyone(drive).iter().map(|guest| guest.data).filter(|me| me.has(Flags::EMPLOYEE)).collect()
}

/// The names of the guests.
fn guests(drive: &Drive) -> Vec<String> {
    let people = everyone(drive).into_iter().filter(|guest| !guest.data.has(Flags::EMPLOYEE));
    people.map(|guest| cp437::decode(guest.name.bytes())).collect()
}

fn next_day() {
    sim::pass_time(86_400_000);
}

#[test]
fn a_mangled_config_is_refused_with_its_lines_or_has_every_value_in_range() {
    use crate::games::rancho::config::ConfigKey;
    let random = &mut Random::new(1);
    let mut refused = 0;
    let sound = b"Employees 3 ; staff\r\nStart 10\r\nRobot Gender Female\r\nVKRKEY\r\nPort 3 03E8 4\r\nIDLE=5\r\nCorner 50%\r\n";
    for _ in 0..sim::rounds(2000) {
        let drive = Drive::new();
        let mut config = Config::default();
        drive.write("RANCHO.CFG", sim::mangle(sound, &mut |limit| random.below(limit)));
        sim::boot(&drive, "");
        if config.read(&mut Options::new(&[])).is_err() {
            assert!(sim::notes().starts_with("RANCHO.CFG"), "{}", sim::notes());
            refused += 1;
        }
        assert!((1..=800).contains(&config.get(ConfigKey::Start)) && config.get(ConfigKey::Corner) <= 100);
        assert!(config.port(3).is_none_or(|line| (2..=15).contains(&line.irq)));
    }
    assert!((sim::rounds(500)..sim::rounds(1950)).contains(&refused), "{refused}");
}
