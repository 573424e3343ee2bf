//! One step of a player's story. It reads the book, and knows no other file, nor the screen or the clock.

use super::agenda::{Agenda, Fixture, MOST_ERRANDS};
use super::book::{Book, Reading};
use super::code::{Deed, Entry, Here, Kind, Name, Script, Spot};
use super::story::{Bookmark, Scene, Story, Today, Wait};
use super::text::Counts;
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::rules::{Context, Outcome};
use crate::games::rancho::saved::notes::Memo;
use doorjamb::prelude::{Stop, cold};
use heapless::Vec;

/// The most places that are listed for one room, and the most that are listed with the errands.
pub const MOST_PLACES: usize = 8;
pub const MOST_NOTICES: usize = MOST_PLACES + MOST_ERRANDS;
/// A day's pieces of news, and one of a new level.
const MOST_NEWS: usize = 4;

/// What a step puts in the paper.
pub type News = Vec<Memo, MOST_NEWS>;

/// What a step is for.
#[derive(Clone, Copy)]
pub enum Cue {
    /// Brings the agenda up to date, and lists the errands.
    Plan,
    /// Lists the places that can be reached from here.
    ListPlaces,
    /// Does both, with the places first.
    ListAll,
    /// Begins whatever is due here.
    Arrive,
    /// Spends a move on going into one of those places.
    Enter(Name),
    /// Goes on with this errand, which can happen anywhere, without waiting for it to come up.
    Attend(Name),
    /// Goes on with the scene in hand.
    Resume,
    /// Answers the question of step number `step` with the choice in this place, from 0.
    Choose { step: u16, choice: u8 },
    /// For a rehearsal: begins this, whatever its place and its condition.
    Begin(Entry),
    /// For a rehearsal: takes the favour's task as done.
    SkipTask,
}

/// What a step has for the player.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Telling {
    Nothing,
    /// The story has new beats.
    New,
    /// The story's beats end in a question that has been put before.
    Again,
    /// The scene that they were in has been changed or deleted.
    Gone,
}

/// An errand or a place, to be listed.
#[derive(Clone, Copy)]
pub struct Notice {
    pub script: Script,
    pub is_place: bool,
    /// The offset of its hint, or of the task that it waits at.
    pub hint_at: u16,
    pub spot: Spot,
    /// What it waits for, and how many more it takes. That is 0 if it waits for no deed.
    pub deed: Deed,
    pub deeds_needed: u8,
    pub counts: Counts,
}

impl Notice {
    /// That of a place whose title alone is to be shown.
    pub fn of_place(Fixture { spot, code_at }: Fixture) -> Self {
        let script = Script { code_at, ..Script::zeros() };
        Self { script, is_place: true, hint_at: 0, spot, deed: Deed::Arrive, deeds_needed: 0, counts: [0; _] }
    }
}

/// What has come of a step, besides the changes to the player and their story.
pub struct Step {
    pub telling: Telling,
    /// The player and the story must be saved.
    pub has_changed: bool,
    /// What the rules have to say, of a new level or of an encounter.
    pub outcome: Outcome,
    pub notices: Vec<Notice, MOST_NOTICES>,
    /// Copies of these parts of the story, which is too big to be held while the caller is waited for.
    pub scene: Scene,
    pub edition: u32,
    pub number: u16,
}

impl Step {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            telling: Telling::Nothing,
            has_changed: false,
            outcome: Outcome::default(),
            notices: Vec::new(),
            scene: Scene::zeros(),
            edition: 0,
            number: 0,
        }
    }

    #[inline(never)]
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}

/// What a step is for, and when it takes place.
#[derive(Clone, Copy)]
pub struct Prompting {
    pub cue: Cue,
    /// How many days the game has run, over all its seasons.
    pub day: u16,
    pub day_of_season: u16,
    pub moves_today: u16,
}

/// A step in progress.
pub(super) struct Stage<'a, 'c> {
    pub book: Book,
    pub story: &'a mut Story,
    pub me: &'a mut Character,
    pub context: &'a mut Context<'c>,
    pub agenda: &'a mut Agenda,
    pub step: &'a mut Step,
    pub news: &'a mut News,
    pub here: Here,
    pub day_of_season: u16,
    pub moves_today: u16,
}

/// Takes a story one step on.
#[inline(never)]
pub fn advance(
    story: &mut Story,
    me: &mut Character,
    context: &mut Context,
    agenda: &mut Agenda,
    prompting: Prompting,
    step: &mut Step,
    news: &mut News,
) -> Result<(), Stop> {
    cold(|| {
        step.clear();
        let room = me.person.room;
        let here = Here { room, facility: context.maze.room(room).facility() };
        agenda.note_room(here);
        let Prompting { cue, day, day_of_season, moves_today } = prompting;
        let stage = &mut Stage {
            book: Book::open()?,
            story,
            me,
            context,
            agenda,
            step,
            news,
            here,
            day_of_season,
            moves_today,
        };
        stage.book.borrow_cache(&mut stage.agenda.cache);
        let result = stage.catch_up(day).and_then(|()| stage.obey(cue));
        core::mem::swap(&mut stage.agenda.cache, &mut stage.book.cache);
        result?;
        for news in &stage.step.outcome.news {
            let _ = stage.news.push(Memo::new(news.what, &stage.me.person.handle, news.amount, b""));
        }
        stage.step.scene = stage.story.scene;
        stage.step.edition = stage.story.edition;
        stage.step.number = stage.story.steps;
        stage.context.maze.check_reads()
    })
}

impl Stage<'_, '_> {
    /// Brings the story up to date with the tally, the day and the book.
    #[inline(never)]
    fn catch_up(&mut self, day: u16) -> Result<(), Stop> {
        let story = &mut *self.story;
        let tally = core::mem::take(&mut self.agenda.tally);
        story.wins = story.wins.saturating_add(tally.wins);
        story.today.deeds = story.today.deeds.saturating_add(tally.deeds);
        self.step.has_changed = tally != Default::default();
        if story.today.day != day || story.stay == 0 {
            story.today = Today { day, ..Today::zeros() };
            story.stay = story.stay.saturating_add(1);
            self.step.has_changed = true;
        }
        // A scene that has gone is noticed when it is resumed, so that the player can be told.
        if story.edition != self.book.header.edition {
            story.edition = self.book.header.edition;
            self.story.today.task = self.find_again(self.story.today.task)?;
            self.story.scene.next = self.find_again(self.story.scene.next)?;
            self.step.has_changed = true;
        }
        Ok(())
    }

    /// The same place in a new edition of the book. It is not in use if its scene has been changed or deleted.
    #[inline(never)]
    fn find_again(&mut self, bookmark: Bookmark) -> Result<Bookmark, Stop> {
        let reading = &mut Reading::new();
        let old = bookmark.script;
        while bookmark.is_in_use()
            && let Some(Entry { script, .. }) = self.book.next_entry(reading)?
        {
            if script.name == old.name && script.episode == old.episode && script.checksum == old.checksum {
                return Ok(Bookmark { script, at: bookmark.at });
            }
        }
        Ok(Bookmark::zeros())
    }

    /// Whether the player is at a room's prompt. Another node or the sysop may have had them leave it.
    fn is_at_leisure(&self) -> bool {
        let me = &*self.me;
        me.round.is_active() && !me.round.is_in_hall() && !me.is_in_encounter() && !me.has(Flags::EARWORM)
    }

    #[inline(never)]
    fn obey(&mut self, cue: Cue) -> Result<(), Stop> {
        let wait = self.story.scene.wait;
        match cue {
            Cue::ListPlaces => return self.list_places(),
            Cue::ListAll => self.list_places()?,
            Cue::Plan => {}
            _ if !self.is_at_leisure() => {}
            Cue::Choose { step, choice } if wait == Wait::CHOICE && step == self.story.steps => {
                self.resume(Some(choice))?
            }
            _ if wait != Wait::NOTHING => self.resume(None)?,
            Cue::Arrive => self.begin_what_is_due()?,
            Cue::Attend(name) => self.begin_errand(Some(name))?,
            Cue::Enter(name) => self.enter(name)?,
            Cue::Begin(entry) => self.begin(&entry)?,
            Cue::SkipTask => self.finish_task()?,
            Cue::Resume | Cue::Choose { .. } => {}
        }
        self.agenda.plan.is_in_scene = self.story.scene.wait != Wait::NOTHING;
        // A step that leaves a scene in hand is always followed by another, and the plan can wait for that.
        if self.agenda.plan.is_in_scene && self.step.telling != Telling::Nothing { Ok(()) } else { self.plan() }
    }

    fn enter(&mut self, name: Name) -> Result<(), Stop> {
        let reading = &mut Reading::of(&self.book, Kind::Place);
        while let Some(entry) = self.book.next_entry(reading)? {
            if entry.script.name == name && entry.kind == Kind::Place && self.is_within_reach(&entry)? {
                let Some(moves) = self.me.round.moves.checked_sub(1) else { break };
                self.me.round.moves = moves;
                return self.begin(&entry);
            }
        }
        Ok(())
    }
}
