//! Showing what a step of a story has to show.

use super::name_of;
use super::pictures::Stem;
use super::voice::{Voice, speak};
use crate::games::rancho::cache::Cache;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::character::Character;
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::{Gear, Noun};
use crate::games::rancho::scenes::book::Excerpt;
use crate::games::rancho::scenes::code::{Good, Instruction, Spot, Verb};
use crate::games::rancho::scenes::story::Beat;
use crate::games::rancho::scenes::text::{Counts, Filled, Medium, fill};
use crate::games::rancho::scenes::{MOST_NOTICES, Notice, Step, Telling};
use doorjamb::prelude::screen::{LAST_ROW, PLAIN};
use doorjamb::prelude::{Char, Sink, Stop, cold};
use heapless::Vec;

/// The keys of a list of places and errands, and the one that takes none of them.
const NOTICE_KEYS: [u8; MOST_NOTICES] = *b"123456789ABCDE";
const STAY_KEY: u8 = b'S';
/// A wrapped line is taken to hold at least this many characters.
const SHORT_LINE: usize = 66;
/// The lines that are kept free under the text, for what is given and for the prompt.
const LINES_TO_SPARE: usize = 2;

/// The keys that a question takes.
pub type Keys = Vec<u8, { MOST_NOTICES + 1 }>;

/// A part of a step that is to be shown.
#[derive(Clone, Copy)]
pub enum Passage {
    /// The step's beats, but for its choices. It may stop for a portrait, and go on when it is asked again.
    Beats,
    /// Its choices, and the prompt.
    Question,
    /// A line for each of its errands and places.
    Notices,
    /// The same, as a question. Its last key takes none of them.
    Menu,
}

/// How the showing of a passage has ended.
#[derive(PartialEq)]
pub enum Shown {
    Whole,
    /// This portrait comes next.
    UpToPortrait(Stem),
    /// Another node has compiled the add-ons anew, so the story must be read again.
    Outdated,
}

/// Shows a story to its player.
pub struct Narrator<'a, 'v, 'd> {
    pub voice: &'a mut Voice<'v, 'd>,
    pub me: &'a Character,
    pub step: &'a Step,
    pub progress: &'a mut Progress,
    /// The book is not kept open, since showing a line may wait for the caller.
    pub excerpt: Excerpt,
    pub cache: &'a mut Cache,
}

/// How far the showing of a step has got.
pub struct Progress {
    wants_pictures: bool,
    next_beat: u8,
    /// The keys of the question that has been shown.
    pub keys: Keys,
}

impl Progress {
    pub fn new(wants_pictures: bool) -> Self {
        Self { wants_pictures, next_beat: 0, keys: Keys::new() }
    }
}

/// Why a passage is cut short.
enum Break {
    Shown(Shown),
    Stopped(Stop),
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Narrator<'_, '_, '_> {
    #[inline(never)]
    pub fn show(&mut self, passage: Passage) -> Result<Shown, Stop> {
        cold(|| {
            let result = match passage {
                Passage::Beats => self.beats(),
                Passage::Question => self.question(),
                Passage::Notices => self.step.notices.iter().try_for_each(|notice| self.notice(notice)),
                Passage::Menu => self.menu(),
            };
            match result {
                Ok(()) => Ok(Shown::Whole),
                Err(Break::Shown(shown)) => Ok(shown),
                Err(Break::Stopped(stop)) => Err(stop),
            }
        })
    }

    fn read(&mut self, code_at: u32, at: u16, instruction: &mut Instruction) -> Result<(), Break> {
        self.excerpt
            .instruction(self.cache, self.step.edition, code_at, at, instruction)?
            .ok_or(Break::Shown(Shown::Outdated))
    }

    #[inline(never)]
    fn end_line(&mut self) {
        self.voice.door.set_pen(PLAIN);
        self.voice.end_line();
    }

    /// Begins a new line, and waits for a key if so many more would scroll unread text away.
    #[inline(never)]
    fn make_room(&mut self, lines: usize) -> Result<(), Stop> {
        self.end_line();
        self.voice.door.send();
        // All of a scene is shown, whatever the caller says to more of it.
        if self.voice.door.is_small() {
            return self.voice.door.catch_up().map(drop);
        }
        self.voice.pause_after(usize::from(LAST_ROW).saturating_sub(lines + LINES_TO_SPARE) as u8)
    }

    /// Says an instruction's text, starting in `pen`, and gives the pen that it ends in.
    #[inline(never)]
    fn recite(&mut self, instruction: &Instruction, counts: Counts, pen: u8) -> u8 {
        let text = &mut Filled::new();
        if instruction.head.verb == Verb::Continue && self.voice.door.cursor().0 != 0 {
            text.put(b' ');
        }
        fill(text, instruction, self.me, counts, Medium::Screen(self.voice.language));
        self.voice.recite_in(pen, text, None)
    }

    #[inline(never)]
    fn beats(&mut self) -> Result<(), Break> {
        let telling = self.step.telling;
        let scene = &self.step.scene;
        let instruction = &mut Instruction::new();
        let code_at = scene.next.script.code_at;
        let mut pen = PLAIN;
        if telling == Telling::Again && self.progress.next_beat == 0 {
            speak!(self, "scene.resumed");
            if scene.beats().first().is_none_or(|beat| beat.at != 0) {
                self.read(code_at, 0, instruction)?;
                speak!(self, "scene.title", &instruction.text);
            }
        }
        while self.progress.next_beat < scene.first_choice()
            && let Some(&beat) = scene.beats().get(usize::from(self.progress.next_beat))
        {
            self.progress.next_beat += 1;
            self.read(code_at, beat.at, instruction)?;
            match instruction.head.verb {
                Verb::Continue if self.voice.lines < LAST_ROW - LINES_TO_SPARE as u8 || self.voice.door.is_small() => {
                    pen = self.recite(instruction, beat.counts(), pen);
                }
                Verb::Row if !self.progress.wants_pictures => {}
                Verb::Paragraph | Verb::Continue | Verb::Row => {
                    self.make_room(if instruction.head.verb == Verb::Row {
                        1
                    } else {
                        1 + instruction.text.len() / SHORT_LINE
                    })?;
                    pen = self.recite(
                        instruction,
                        beat.counts(),
                        if instruction.head.verb == Verb::Continue { pen } else { PLAIN },
                    );
                    if instruction.text.is_empty() {
                        self.voice.new_line();
                    }
                }
                // It would seem to be given twice.
                Verb::Give | Verb::Take if telling == Telling::Again => {}
                _ => self.remark(instruction, beat)?,
            }
        }
        self.end_line();
        Ok(())
    }

    /// Shows a beat that is not the author's running text.
    #[inline(never)]
    fn remark(&mut self, instruction: &Instruction, beat: Beat) -> Result<(), Break> {
        let amount = beat.amount;
        let head = instruction.head;
        self.make_room(1)?;
        match head.verb {
            Verb::Title => speak!(self, "scene.title", &instruction.text),
            Verb::Portrait => {
                let name = instruction.text.iter().copied().take(Stem::new().capacity()).collect();
                return Err(Break::Shown(Shown::UpToPortrait(name)));
            }
            Verb::Pause if self.voice.lines != 0 => self.voice.pause()?,
            Verb::Encounter => speak!(self, "scene.stranger_leaves"),
            Verb::Give if amount == Beat::HELD_BACK => speak!(self, "scene.held_back"),
            Verb::Give if amount == Beat::ALREADY_FULL => speak!(self, "scene.already_full"),
            Verb::Give | Verb::Take => self.exchange(head.verb, head.good, amount),
            Verb::Task => {
                speak!(self, "scene.task");
                self.recite(instruction, beat.counts(), PLAIN);
                self.whereabouts(head.spot, head.number as u8);
            }
            _ => {}
        }
        Ok(())
    }

    /// Says what has changed hands.
    #[inline(never)]
    fn exchange(&mut self, verb: Verb, good: Good, amount: i32) {
        let noun = match good {
            Good::Item => Item::numbered(amount).map_or(Noun::None, Item::name),
            Good::Toy => Noun::Gear(Gear::Toy, amount as u16),
            Good::Defense => Noun::Gear(Gear::Defense, amount as u16),
            _ => Noun::None,
        };
        let name = name_of(self.voice.language, noun);
        let template = match Good::TAKEN.iter().position(|&taken| taken == good) {
            Some(place) if verb == Verb::Take => self.voice.word(message!("scene.taken"), place as u8),
            _ => self.voice.word(message!("scene.given"), good as u8),
        };
        self.voice.recite(&template, Some(&[amount.into(), (&name).into()]));
    }

    /// Ends the line of an errand with where it is, or with how many more deeds it takes.
    #[inline(never)]
    fn whereabouts(&mut self, spot: Spot, deeds_needed: u8) {
        if let Some(facility) = spot.facility() {
            let name = self.voice.facility_name(facility);
            speak!(self, "scene.at_facility", &name);
        } else if spot.first != spot.last {
            speak!(self, "scene.at_rooms", spot.first, spot.last);
        } else if spot.first != 0 {
            speak!(self, "scene.at_room", spot.first);
        } else if deeds_needed != 0 {
            speak!(self, "scene.to_go", deeds_needed);
        }
        self.end_line();
    }

    #[inline(never)]
    fn offer(&mut self, key: u8) {
        let _ = self.progress.keys.push(key);
        speak!(self, "scene.choice", Char(key));
    }

    #[inline(never)]
    fn prompt(&mut self) {
        let keys = &self.progress.keys;
        speak!(self, "scene.prompt", keys, keys.get(..1).unwrap_or_default());
    }

    #[inline(never)]
    fn question(&mut self) -> Result<(), Break> {
        let scene = &self.step.scene;
        let choice = &mut Instruction::new();
        self.make_room(scene.choices.into())?;
        self.voice.new_line();
        for beat in scene.beats().iter().skip(scene.first_choice().into()) {
            self.read(scene.next.script.code_at, beat.at, choice)?;
            self.offer(choice.head.key);
            self.recite(choice, beat.counts(), PLAIN);
            self.end_line();
        }
        self.prompt();
        Ok(())
    }

    #[inline(never)]
    fn notice(&mut self, notice: &Notice) -> Result<(), Break> {
        let instruction = &mut Instruction::new();
        self.read(notice.script.code_at, 0, instruction)?;
        if notice.is_place && self.progress.keys.is_empty() {
            speak!(self, "scene.place", &instruction.text);
            return Ok(());
        }
        let hint = &mut Instruction::new();
        self.read(notice.script.code_at, notice.hint_at, hint)?;
        // A hint takes the place of an episode's own title.
        if !hint.text.is_empty() && instruction.head.number != 0 {
            instruction.text.truncate(instruction.head.number as usize);
        }
        speak!(self, "scene.errand", &instruction.text);
        if !hint.text.is_empty() {
            speak!(self, "scene.hint");
            self.recite(hint, notice.counts, PLAIN);
        }
        self.whereabouts(if notice.is_place { Spot::zeros() } else { notice.spot }, notice.deeds_needed);
        Ok(())
    }

    fn menu(&mut self) -> Result<(), Break> {
        for (key, notice) in NOTICE_KEYS.into_iter().zip(&self.step.notices) {
            self.offer(key);
            self.notice(notice)?;
        }
        self.offer(STAY_KEY);
        speak!(self, "scene.stay_here");
        self.prompt();
        Ok(())
    }
}
