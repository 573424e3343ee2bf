//! Running a scene's instructions, as far as its next question.

use super::code::{Entry, Guard, Instruction, Kind, MOST_CHOICES, Name, Script, Sort, Verb};
use super::gifts::Allowance;
use super::stage::{Stage, Telling};
use super::story::{BEATS_IN_A_STEP, Beat, Bookmark, Branch, Scene, Wait};
use super::text::{Filled, Medium, counts_for, fill};
use crate::games::rancho::language::message;
use crate::games::rancho::rules::character::{BI, Ending, FEMALE, Gender, Handle, MALE};
use crate::games::rancho::rules::stranger::{self, Stranger};
use crate::games::rancho::saved::notes::Memo;
use doorjamb::prelude::Stop;
use heapless::Vec;

/// A scene that has waited this often is over.
const MOST_WAITS: u8 = 100;
/// The compiler allows no loop within a step, so only a damaged book runs more instructions than this.
const MOST_INSTRUCTIONS: u16 = 4000;
/// The count of a serial that has ended early. No episode has so many before it.
const FINISHED: u8 = u8::MAX;
/// A stranger's name is yellow, as an employee's is.
const STRANGERS_INKS: u8 = 0xEE;

/// The keys of the choices that have been offered.
type Keys = Vec<u8, MOST_CHOICES>;

impl Stage<'_, '_> {
    /// Sets a mark. If the story has no room for it, one that belongs to no file any longer is forgotten.
    #[inline(never)]
    fn set_mark(&mut self, name: Name, count: u8) -> Result<(), Stop> {
        let mut place = 0;
        while !self.story.has_room_for(name)
            && let Some(&mark) = self.story.marks().get(place)
        {
            if !self.book.has_name(mark.name)? {
                self.story.forget(mark.name);
            }
            place += 1;
        }
        self.story.set(name, count);
        Ok(())
    }

    #[inline(never)]
    fn add_to_mark(&mut self, name: Name, more: i16) -> Result<(), Stop> {
        let count = i16::from(self.story.mark(name).count).saturating_add(more);
        self.set_mark(name, count.clamp(0, u8::MAX.into()) as u8)
    }

    /// Makes `script` the scene in hand, with its title to show and with its next instruction at `at`.
    #[inline(never)]
    fn open_scene(&mut self, script: Script, at: u16) {
        self.story.scene = Scene::zeros();
        self.story.scene.next = Bookmark { script, at };
        self.story.scene.add_beat(0, 0);
    }

    #[inline(never)]
    pub(super) fn begin(&mut self, entry: &Entry) -> Result<(), Stop> {
        let today = &mut self.story.today;
        match entry.kind {
            Kind::Scene => today.scenes = today.scenes.saturating_add(1),
            Kind::Favour => today.favours = 1,
            Kind::Episode if entry.script.episode == 0 => today.serials = 1,
            Kind::Episode | Kind::Place => {}
        }
        self.add_to_mark(entry.script.name, 1)?;
        // The title is shown first, and lies just before the rest.
        self.book.instruction(entry.script.code_at, 0, &mut Instruction::new())?;
        self.open_scene(entry.script, entry.hint_at);
        self.run()
    }

    /// Goes on with the favour, after the task that it has waited at.
    #[inline(never)]
    pub(super) fn finish_task(&mut self) -> Result<(), Stop> {
        let Bookmark { script, at } = core::mem::replace(&mut self.story.today.task, Bookmark::zeros());
        let task = &mut Instruction::new();
        self.book.instruction(script.code_at, at, task)?;
        self.open_scene(script, at.wrapping_add(task.size()));
        self.run()
    }

    /// Goes on with the scene in hand. If it waits for a choice and none has been made, the question stands.
    #[inline(never)]
    pub(super) fn resume(&mut self, choice: Option<u8>) -> Result<(), Stop> {
        let scene = &mut self.story.scene;
        if !scene.next.is_in_use() {
            *scene = Scene::zeros();
            self.step.has_changed = true;
            self.step.telling = Telling::Gone;
            return Ok(());
        }
        let place = choice.map(|choice| scene.first_choice().saturating_add(choice));
        let chosen = place.and_then(|place| scene.beats().get(usize::from(place))).copied();
        if scene.wait == Wait::CHOICE && scene.choices != 0 && chosen.is_none() {
            self.step.telling = Telling::Again;
            return Ok(());
        }
        if scene.wait == Wait::ENCOUNTER {
            scene.ending = self.me.ending().unwrap_or(Ending::FLED);
        }
        scene.beat_count = 0;
        scene.choices = 0;
        if let Some(chosen) = chosen {
            let choice = &mut Instruction::new();
            self.book.instruction(scene.next.script.code_at, chosen.at, choice)?;
            if let Some(wait) = self.go(choice.head.part)? {
                self.stop(wait);
                return Ok(());
            }
        }
        self.run()
    }

    #[inline(never)]
    fn run(&mut self) -> Result<(), Stop> {
        let instruction = &mut Instruction::new();
        let keys = &mut Keys::new();
        let mut wait = None;
        for _ in 0..MOST_INSTRUCTIONS {
            let scene = &mut self.story.scene;
            let at = scene.next.at;
            if scene.beat_count >= BEATS_IN_A_STEP && keys.is_empty() {
                wait = Some(Wait::TELLING);
                break;
            }
            self.book.instruction(scene.next.script.code_at, at, instruction)?;
            scene.next.at = at.wrapping_add(instruction.size());
            if self.is_to_run(instruction) {
                wait = self.execute(instruction, at, keys)?;
            }
            if wait.is_some() {
                break;
            }
        }
        self.stop(wait.unwrap_or(Wait::NOTHING));
        Ok(())
    }

    /// Ends the step.
    #[inline(never)]
    fn stop(&mut self, wait: Wait) {
        let scene = &mut self.story.scene;
        scene.wait = wait;
        scene.waits = scene.waits.saturating_add(1);
        if scene.waits > MOST_WAITS {
            scene.wait = Wait::NOTHING;
        }
        if scene.wait != Wait::CHOICE {
            scene.beat_count = scene.first_choice();
            scene.choices = 0;
        }
        self.story.steps = self.story.steps.wrapping_add(1);
        self.step.has_changed = true;
        self.step.telling = Telling::New;
    }

    /// Whether an instruction's `if`, `else` or `also` lets it run.
    fn is_to_run(&mut self, instruction: &Instruction) -> bool {
        let before = self.story.scene.branch;
        self.story.scene.branch = match instruction.head.guard {
            Guard::Also => before,
            Guard::Else if before != Branch::SEARCHING => Branch::PASSED,
            _ if self.holds(&instruction.tests) => Branch::RUNNING,
            _ => Branch::SEARCHING,
        };
        self.story.scene.branch == Branch::RUNNING
    }

    /// Goes to a part. If that is the end, the scene waits for nothing more.
    #[inline(never)]
    fn go(&mut self, part: u8) -> Result<Option<Wait>, Stop> {
        let next = &mut self.story.scene.next;
        let Some(at) = self.book.part(&next.script, part)? else { return Ok(Some(Wait::NOTHING)) };
        next.at = at;
        Ok(None)
    }

    /// Runs the instruction whose offset is `at`. If the step ends there, it gives what the scene then waits for.
    #[inline(never)]
    fn execute(&mut self, instruction: &Instruction, at: u16, keys: &mut Keys) -> Result<Option<Wait>, Stop> {
        let head = instruction.head;
        let script = self.story.scene.next.script;
        match head.verb {
            Verb::Ask if !keys.is_empty() => return Ok(Some(Wait::CHOICE)),
            Verb::Ask | Verb::End => return Ok(Some(Wait::NOTHING)),
            Verb::Title | Verb::Hint => {}
            Verb::Paragraph | Verb::Continue | Verb::Row | Verb::Portrait | Verb::Pause => {
                self.add_text(instruction, at)
            }
            Verb::Choice => {
                if !keys.contains(&head.key) && keys.push(head.key).is_ok() {
                    self.add_text(instruction, at);
                    self.story.scene.choices = keys.len() as u8;
                }
            }
            Verb::Go => {
                let parts = &instruction.text;
                let place = if parts.len() > 1 { self.me.roll(parts.len() as i32) as usize } else { 0 };
                return self.go(parts.get(place).copied().unwrap_or(0));
            }
            Verb::Set | Verb::Clear => self.set_mark(head.name, head.number as u8)?,
            Verb::Add => self.add_to_mark(head.name, head.number)?,
            Verb::Again => self.set_mark(script.name, script.episode)?,
            Verb::Finish => self.set_mark(script.name, FINISHED)?,
            Verb::Give | Verb::Take => {
                let number = head.number as u16;
                let amount =
                    if head.verb == Verb::Give { self.give(head.good, number) } else { self.take(head.good, number) };
                if amount != 0 {
                    self.story.scene.add_beat(at, amount);
                }
            }
            Verb::News => self.report(instruction),
            Verb::Encounter if self.draw(Allowance::Encounters, 1) == 0 => {
                self.story.scene.ending = Ending::FLED;
                self.story.scene.add_beat(at, Beat::HELD_BACK);
            }
            Verb::Encounter => {
                self.meet_stranger(instruction);
                return Ok(Some(Wait::ENCOUNTER));
            }
            Verb::Task => {
                let today = &mut self.story.today;
                today.task = Bookmark { script, at };
                today.deeds = 0;
                // It may have been asked yesterday, in a call that was cut off.
                today.favours = 1;
                self.add_text(instruction, at);
                return Ok(Some(Wait::NOTHING));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn add_text(&mut self, instruction: &Instruction, at: u16) {
        let counts = counts_for(instruction, self.story);
        self.story.scene.add_beat(at, i32::from_le_bytes(counts));
    }

    fn gender_of(&mut self, sort: Sort) -> Gender {
        match sort {
            Sort::Man => MALE,
            Sort::Woman => FEMALE,
            Sort::Anyone if self.me.person.preference == BI && self.me.chance(50) => self.me.person.gender.opposite(),
            Sort::Anyone => self.me.gender_behind_door(),
        }
    }

    #[inline(never)]
    fn meet_stranger(&mut self, instruction: &Instruction) {
        let stranger = Stranger {
            handle: Handle::new(&instruction.text, STRANGERS_INKS),
            gender: self.gender_of(instruction.head.sort),
            levels_above: instruction.head.number as i8,
            manner: instruction.head.manner,
        };
        stranger::begin(self.me, &stranger, self.context, &mut self.step.outcome);
    }

    /// Writes a piece of news, in as many lines as it takes.
    #[inline(never)]
    fn report(&mut self, instruction: &Instruction) {
        if self.draw(Allowance::News, 1) == 0 {
            return;
        }
        let text = &mut Filled::new();
        fill(text, instruction, self.me, counts_for(instruction, self.story), Medium::Paper);
        let mut rest = &text[..];
        let mut memo = Memo::new(message!("news.scene"), &self.me.person.handle, 0, take_line(&mut rest));
        while !rest.is_empty() {
            memo.add_line(take_line(&mut rest));
        }
        let _ = self.news.push(memo);
    }
}

/// Takes as many whole words off `text` as fit a line of a note.
#[inline(never)]
fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let last_blank = |start: &[u8]| start.iter().rposition(|&byte| byte == b' ').filter(|&place| place != 0);
    let length = text.get(..=Memo::WIDTH).map_or(text.len(), |start| last_blank(start).unwrap_or(Memo::WIDTH));
    let (line, rest) = text.split_at_checked(length).unwrap_or_default();
    *text = rest.trim_ascii_start();
    line
}
