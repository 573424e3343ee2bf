//! The add-ons that we ship.

use super::*;
use crate::games::rancho::config::Config;
use crate::games::rancho::language::Language;
use crate::games::rancho::maze::{Maze, MazeFile};
use crate::games::rancho::rules::character::{Ending, Flags, Gender};
use crate::games::rancho::rules::figures::{fair_purse, par_attribute};
use crate::games::rancho::scenes::book::{Book, Reading};
use crate::games::rancho::scenes::code::{self, Entry, Instruction, Kind, Subject, Test, Verb};
use crate::games::rancho::scenes::rehearsal::Rehearsal;
use crate::games::rancho::scenes::story::Wait;
use crate::games::rancho::scenes::text::{Filled, Medium, fill};
use crate::games::rancho::scenes::{Cue, News, Occasion, Step, compile};
use doorjamb::prelude::Random;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use xtask::board::rancho::to_room;

/// The door as it ships, with everything compiled.
static SHIPPED: LazyLock<Drive> = LazyLock::new(|| {
    let drive = Drive::with_assets("rancho");
    let (result, told) = job(&drive, "/CHECK");
    assert_eq!(result, Ok(()), "{told}");
    drive
});

/// Each entry of the book, with its instructions by their offsets.
fn scripts() -> Vec<(Entry, BTreeMap<u16, Instruction>)> {
    sim::boot(&SHIPPED.fork(), "");
    let book = &mut Book::open().unwrap();
    let reading = &mut Reading::new();
    let mut scripts = Vec::new();
    while let Some(entry) = book.next_entry(reading).unwrap() {
        let mut instructions = BTreeMap::new();
        let mut at = 0;
        while at < entry.script.parts_at {
            let mut instruction = Instruction::new();
            book.instruction(entry.script.code_at, at, &mut instruction).unwrap();
            let size = instruction.size();
            instructions.insert(at, instruction);
            at += size;
        }
        scripts.push((entry, instructions));
    }
    scripts
}

fn text_of(instruction: &Instruction) -> String {
    doorjamb_dosbox::cp437::decode(&instruction.text)
}

#[test]
fn ours_are_many_and_name_only_rooms_portraits_and_flags_that_there_are() {
    let scripts = scripts();
    let count = |kind| scripts.iter().filter(|(entry, _)| entry.kind == kind).count();
    let serials = scripts.iter().filter(|(entry, _)| entry.script.episode == 2).count();
    assert!(count(Kind::Scene) >= 40 && count(Kind::Favour) >= 45 && serials >= 5);
    let maze = &mut MazeFile::reopen().unwrap().unwrap();
    assert_eq!(compile(&Lock::take(1).unwrap(), maze, Occasion::Always, &mut || {}).unwrap().misfits, 0);
    let book = &mut Book::open().unwrap();
    for (_, instructions) in &scripts {
        for instruction in instructions.values() {
            let portrait = format!("P-{}.AN_", text_of(instruction));
            assert!(instruction.head.verb != Verb::Portrait || SHIPPED.read(&portrait).is_some(), "{portrait}");
            for test in instruction.tests.iter().filter(|test| test.name != code::Name::NONE) {
                assert!(book.has_name(test.name).unwrap(), "{}: {}", text_of(&instructions[&0]), text_of(instruction));
            }
        }
    }
}

/// Makes the figure that `test` looks at one less than its number, that number, or one more.
fn arrange(rehearsal: &mut Rehearsal, test: &Test, random: &mut Random) {
    let value = (test.number + random.below(3) as u16).saturating_sub(1);
    let me = &mut rehearsal.me;
    let share_of = |whole: i32| (whole * i32::from(value) + 99) / 100;
    let which = usize::from(test.which);
    match test.subject {
        Subject::Moves => me.round.moves = value,
        Subject::Earplugs => me.earplugs = value,
        Subject::Toy => me.toy = value,
        Subject::Defense => me.defense = value,
        Subject::Key => me.person.flags.set(Flags::KEY, value != 0),
        Subject::Item => me.items[which - 1] = value as u8,
        Subject::Cash => me.cash = share_of(fair_purse(me.level)),
        Subject::Savings => me.bank = share_of(fair_purse(me.level)),
        Subject::Interest => me.interest = share_of(me.most_interest),
        Subject::Attribute => me.attributes[which] = share_of(par_attribute(me.level)) as u16,
        Subject::Wins => rehearsal.story.wins = value,
        Subject::Sodas => me.soda_wins = value,
        Subject::Stay => rehearsal.story.stay = value.max(1),
        Subject::Room => me.person.room = value,
        Subject::Count => rehearsal.story.set(test.name, value as u8),
        Subject::Since => {
            rehearsal.story.today.day = rehearsal.day.saturating_sub(value);
            rehearsal.story.set(test.name, random.below(4) as u8);
        }
        Subject::Facility | Subject::Level | Subject::Day | Subject::Weekday => {}
        Subject::Best | Subject::Man | Subject::Woman | Subject::Chance | Subject::WeightedChance => {}
        Subject::Won | Subject::Lost | Subject::Ran => {}
    }
    rehearsal.story.today.day = rehearsal.day;
}

/// Makes a stand-in at random, near the edge of each of `tests`.
fn cast(rehearsal: &mut Rehearsal, entry: &Entry, tests: &[Test], room: u16, random: &mut Random) {
    let mut near = |subject, most| {
        let numbers = Vec::from_iter(tests.iter().filter(|test| test.subject == subject).map(|test| test.number));
        let number = numbers.get(random.below(numbers.len() as u32 + 1) as usize).copied();
        (number.unwrap_or(random.below(most) as u16) + random.below(3) as u16).saturating_sub(1).max(1)
    };
    rehearsal.cast_for(entry);
    rehearsal.set_level(near(Subject::Level, 90));
    rehearsal.day = near(Subject::Day, 90);
    rehearsal.date.0 += random.below(7) as u16;
    rehearsal.story.stay = 1;
    rehearsal.story.today.day = rehearsal.day;
    let me = &mut rehearsal.me;
    me.person.random = Random::new(random.below(u32::MAX).into());
    me.person.gender = Gender::ALL[random.below(2) as usize];
    me.person.flags = Flags::empty();
    me.person.room = room;
    me.items = [1; 16];
    me.attributes[random.below(4) as usize] += 1;
    let mut tests = tests.to_vec();
    random.shuffle(&mut tests);
    // Some are left as they are for a new player.
    tests.retain(|_| random.below(5) != 0);
    tests.iter().for_each(|test| arrange(rehearsal, test, random));
    if entry.kind == Kind::Episode {
        rehearsal.story.set(entry.script.name, entry.script.episode);
    }
}

/// Plays once through with answers at random, and adds the offset of each instruction that is shown to `shown`.
fn play(rehearsal: &mut Rehearsal, entry: &Entry, random: &mut Random, shown: &mut BTreeSet<u16>) {
    let step = &mut Step::new();
    let mut cue = Cue::Begin(*entry);
    loop {
        rehearsal.advance(cue, step, &mut News::new()).unwrap();
        shown.extend(step.scene.beats().iter().map(|beat| beat.at));
        cue = match step.scene.wait {
            Wait::CHOICE => Cue::Choose { step: step.number, choice: random.below(step.scene.choices.into()) as u8 },
            Wait::ENCOUNTER => {
                rehearsal.end_encounter([Ending::WON, Ending::LOST, Ending::FLED][random.below(3) as usize]);
                Cue::Resume
            }
            Wait::TELLING => Cue::Resume,
            _ if rehearsal.story.today.task.is_in_use() => Cue::SkipTask,
            _ => return,
        };
    }
}

#[test]
fn every_branch_of_every_shipped_scene_is_played_and_all_its_text_fits() {
    const MOST_TRIES: usize = 4000;
    let scripts = scripts();
    let config = &Config::default();
    let maze = &mut MazeFile::reopen().unwrap().unwrap();
    let language = &mut Language::new();
    language.open(&Lock::take(1).unwrap(), &mut || {}).unwrap();
    let random = &mut Random::new(45);
    let mut unseen = Vec::new();
    for (entry, instructions) in &scripts {
        let tests = Vec::from_iter(instructions.values().flat_map(|instruction| instruction.tests.iter().copied()));
        let is_shown = |verb| {
            matches!(
                verb,
                Verb::Paragraph | Verb::Continue | Verb::Row | Verb::Choice | Verb::Task | Verb::Give | Verb::Take
            )
        };
        let wanted =
            BTreeSet::from_iter(instructions.iter().filter(|(_, it)| is_shown(it.head.verb)).map(|(&at, _)| at));
        let mut shown = BTreeSet::new();
        for _ in 0..MOST_TRIES {
            let room = maze.any_room(random);
            let rehearsal = &mut Rehearsal::new(config, maze);
            cast(rehearsal, entry, &tests, room, random);
            play(rehearsal, entry, random, &mut shown);
            if wanted.is_subset(&shown) {
                break;
            }
        }
        let title = text_of(&instructions[&0]);
        let describe = |at: &u16| format!("{title}: {:?} {}", instructions[at].head.verb, text_of(&instructions[at]));
        unseen.extend(wanted.difference(&shown).map(describe));
        let mut me = Character::zeros();
        me.person.handle = crate::games::rancho::rules::character::Handle::new(&[b'W'; 24], 0);
        for instruction in instructions.values() {
            let filled = &mut Filled::new();
            fill(filled, instruction, &me, [255; 4], Medium::Screen(language));
            assert!(!filled.is_full(), "{title}");
        }
    }
    assert!(!scripts.is_empty() && unseen.is_empty(), "{unseen:#?}");
}

#[test]
fn a_player_who_runs_their_errands_meets_something_new_on_each_of_45_days() {
    let drive = SHIPPED.fork();
    drive.write("RANCHO.CFG", "Employees 0\r\nVKRKEY\r\n");
    let mut known = BTreeSet::new();
    for day in 0..45 {
        let mut call = on_day(&drive, "Ada", day);
        to_room(&mut call);
        for keys in ["j", "j", "j", "z", "qn", "j", "z", "z"] {
            if call.ended.is_none() && call.prompt().contains("What now?") {
                call.keys(keys);
                to_room(&mut call);
            }
        }
        let said = String::from_utf8_lossy(call.terminal.bytes()).into_owned();
        let titles = said.lines().filter_map(|line| line.strip_prefix("-- ")?.strip_suffix(" --")).map(String::from);
        let new = titles.filter(|title| known.insert(title.clone())).count();
        assert!(new >= 1, "nothing is new on day {}: {said}", day + 1);
        assert_eq!(call.hang_up(), "");
        // A day in bed with an earworm would have no scene.
        edit(&drive, "Ada", |me| {
            me.earplugs = 50;
            me.level += 2;
        });
    }
    assert!(known.len() >= 100, "{}", known.len());
}
