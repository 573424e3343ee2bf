//! Seasons of whole calls on the shipped maze, config and scenes. `cargo dos simulate` plays them at full length, and
//! shows what these print.

use super::*;
use crate::games::rancho::config::Config;
use crate::games::rancho::rules::figures::threshold;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::Options;
use std::collections::HashSet;
use xtask::board::rancho::{Bot, Regular};

const SEASON: u32 = 45;
const NAMES: [&str; 8] = ["Ada", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"];
/// A game that is not at full length skips from the end of this day to this level.
const LAST_EARLY_DAY: usize = 2;
const LATE_LEVEL: u16 = 90;

fn is_full_length() -> bool {
    sim::rounds(1) > 1
}

/// What one call came to.
#[derive(Default, Clone, Copy)]
struct Figures {
    in_range: usize,
    encounters: usize,
    keys: usize,
    choices: usize,
    new_lines: usize,
}

struct Guest {
    name: &'static str,
    bot: Regular,
    /// Each run of four words that they have read.
    phrases: HashSet<String>,
}

/// What was sent, without its escape sequences.
fn without_escapes(bytes: &[u8]) -> String {
    let text = cp437::decode(bytes);
    let mut runs = text.split('\x1b');
    let first = runs.next().unwrap_or_default();
    let after_escape = |run: &str| match run.split_once(|char: char| char.is_ascii_alphabetic()) {
        Some((figures, rest)) if run[figures.len()..].starts_with('C') => format!(" {rest}"),
        Some((_, rest)) => rest.into(),
        None => String::new(),
    };
    first.to_owned() + &String::from_iter(runs.map(after_escape))
}

/// How many others `name` may challenge who are at most ten levels above them.
fn opponents_in_range(drive: &Drive, name: &str) -> usize {
    let mine = RosterCard::of(&stored(drive, name));
    let mut config = Config::default();
    config.read(&mut Options::new(&[])).unwrap();
    let lock = Lock::take(99).unwrap();
    let files = &mut OpenGame::open(&lock).unwrap();
    let cards = Vec::from_iter((1..=files.store.last_number()).map(|number| files.roster.card(number).unwrap()));
    let others = cards.iter().filter(|card| card.is_someone() && !card.handle.reads_as(&mine.handle));
    others
        .filter(|card| card.level <= mine.level + 10 && mine.may_challenge(card, &config, files.world.epoch).is_ok())
        .count()
}

impl Guest {
    /// Counts the lines of which most is new to this guest. Names and numbers are left out, so that a line is not new
    /// for being about someone else.
    fn count_new_lines(&mut self, text: &str) -> usize {
        let is_new = |line: &&str| {
            let words = Vec::from_iter(line.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)));
            let phrases = Vec::from_iter(words.windows(4).map(|four| four.join(" ")));
            let new = phrases.iter().filter(|phrase| self.phrases.insert((*phrase).clone())).count();
            phrases.len() >= 2 && 2 * new > phrases.len()
        };
        text.lines().filter(is_new).count()
    }

    fn call(&mut self, drive: &Drive, day: u32) -> Figures {
        let mut figures = Figures::default();
        let mut call = Call::dial(drive, &format!("/NAME={}", self.name), day * MINUTES_IN_A_DAY);
        let mut said = String::new();
        let mut has_counted = false;
        while call.ended.is_none() {
            let screen = call.screen();
            let asked = prompt(&screen);
            if !has_counted && asked.contains("What now?") {
                figures.in_range = opponents_in_range(drive, self.name);
                has_counted = true;
            }
            let keys = self.bot.answer(&screen, &Vec::from_iter(said.split_whitespace()).join(" "));
            said = without_escapes(&call.reply(Reply::keys(&keys)));
            figures.keys += keys.len();
            figures.choices +=
                usize::from(asked.contains("Your move?") && !screen.row(screen.cursor.0 - 1).contains("Stay here"));
            figures.encounters += usize::from(says(&said, "bout.begin") || says(&said, "bout.ambush"));
            assert!(figures.keys < 2000, "the day does not end:{screen:?}");
        }
        assert_eq!(call.ended, Some((Ok(()), String::new())));
        let transcript = without_escapes(call.terminal.bytes());
        figures.new_lines = self.count_new_lines(&transcript);
        keep_transcript(&format!("{}-{day}", self.name), &transcript);
        figures
    }
}

/// Has `guests` call daily, prints the mean of each day's figures, and gives every call's.
fn season(guests: usize, days: u32) -> Vec<Figures> {
    let drive = Drive::with_assets("rancho");
    let guest = |(number, &name)| Guest { name, bot: Regular::new(number), phrases: HashSet::new() };
    let mut board = Vec::from_iter(NAMES[..guests].iter().enumerate().map(guest));
    let mut all = Vec::new();
    println!("\nA board of {guests}. Day | level | in range | encounters | keys | choices | lines never seen before");
    for day in 1..=days {
        board.rotate_left(1);
        let calls = Vec::from_iter(board.iter_mut().map(|guest| guest.call(&drive, day)));
        if drive.read("RANCHO.TOP").is_some() {
            println!("{day:17} | a champion is crowned");
            break;
        }
        let mean = |figure: fn(&Figures) -> usize| calls.iter().map(figure).sum::<usize>() / guests;
        println!(
            "{day:17} | {:5} | {:8} | {:10} | {:4} | {:7} | {:4}",
            board.iter().map(|guest| guest.bot.level).sum::<i64>() / guests as i64,
            mean(|call| call.in_range),
            mean(|call| call.encounters),
            mean(|call| call.keys),
            mean(|call| call.choices),
            mean(|call| call.new_lines),
        );
        all.extend(calls);
    }
    all
}

#[track_caller]
fn assert_worth_calling(calls: &[Figures]) {
    let mean = |figure: fn(&Figures) -> usize| calls.iter().map(figure).sum::<usize>() / calls.len();
    println!("The mean call: {} keys, {} choices", mean(|call| call.keys), mean(|call| call.choices));
    assert!(mean(|call| call.in_range) >= 14);
    assert!(mean(|call| call.keys) < 150);
    assert!(mean(|call| call.choices) >= 4);
    assert!(calls.iter().all(|call| call.new_lines != 0));
}

#[test]
fn a_lone_player_has_opponents_choices_and_new_lines_in_under_150_keys_a_day() {
    assert_worth_calling(&season(1, if is_full_length() { SEASON } else { 6 }));
}

#[test]
fn so_has_each_player_on_a_board_of_eight() {
    assert_worth_calling(&season(NAMES.len(), if is_full_length() { SEASON } else { 2 }));
}

/// A day's call by the bot, which leaves once it is crowned. Gives all that it was sent.
fn play_a_day(drive: &Drive, switches: &str, day: u32, bot: &mut Bot) -> Vec<u8> {
    let mut call = Call::dial(drive, &format!("/NAME=Ada_Quill {switches}"), day * MINUTES_IN_A_DAY);
    let mut answers = 0;
    while call.ended.is_none() {
        let screen = call.screen();
        let is_over = prompt(&screen).contains("Check in?") && drive.read("RANCHO.TOP").is_some();
        call.reply(Reply::keys(if is_over { "N".into() } else { bot.answer(&screen) }));
        answers += 1;
        assert!(answers < 5000, "the day does not end:{screen:?}");
    }
    assert_eq!(call.ended, Some((Ok(()), String::new())));
    call.terminal.bytes().into()
}

/// Has the bot call daily until it is champion, and gives what each call was sent.
fn win_the_game(switches: &str) -> Vec<Vec<u8>> {
    let drive = Drive::with_assets("rancho");
    let bot = &mut Bot::default();
    let mut calls = Vec::new();
    while drive.read("RANCHO.TOP").is_none() {
        assert!(calls.len() < 120, "it has only reached level {}", bot.level);
        calls.push(play_a_day(&drive, switches, calls.len() as u32, bot));
        if calls.len() == LAST_EARLY_DAY && !is_full_length() {
            edit(&drive, "Ada Quill", |me| {
                dazzling(me);
                me.level = LATE_LEVEL;
                me.experience = threshold(LATE_LEVEL);
                me.earplugs = 200;
            });
        }
    }
    println!("With {switches:?}, a bot is crowned on day {}, at level {}", calls.len(), bot.level);
    assert_eq!(drive.read("RANCHO.TOP").unwrap(), b"Ada Quill\r\n");
    assert!(calls.len() >= 30 || !is_full_length(), "the game is too easy");
    calls
}

#[test]
fn a_bot_that_reads_only_the_screen_becomes_champion() {
    let calls = win_the_game("");
    assert!(says(&without_escapes(calls.last().unwrap()), "goodbye"));
}

#[test]
fn a_bot_that_only_listens_becomes_champion() {
    let calls = win_the_game("/READER");
    for (day, sent) in (1..).zip(&calls) {
        keep_transcript(&format!("listener-{day}"), &sim::heard(sent));
        sim::assert_fit_for_speech(sent);
        for keys in ["F flatter", "K knock"] {
            assert!(sim::heard(sent).matches(keys).count() <= 1, "{keys} is said again on day {day}");
        }
    }
    assert!(sim::heard(calls.last().unwrap()).contains("You win! The owners are charmed."));
}
