//! A caller at the resort.
//!
//! Which prompt they are at follows from their saved character alone, so a call that was cut off goes on from
//! exactly where it stopped.
//!
//! Walking and encounters are always in memory. All that a caller does now and then, such as shopping, is `cold`. An
//! overlay that is entered from another needs room above it, so a menu that leads to other screens is itself not cold.

mod ahead;
mod arrival;
mod ask;
mod cheri;
mod commands;
mod encounter;
mod find;
mod hall;
mod hints;
mod items;
mod league;
mod listen;
mod lists;
mod lounge;
mod map;
mod morning;
mod panel;
mod phone;
mod pictures;
mod places;
mod rooms;
mod scene;
mod scene_rehearsal;
mod scene_text;
mod shop;
mod soda;
mod status;
pub mod sysop;
#[cfg(test)]
pub mod tests;
mod title;
mod trade;
mod voice;
mod walk;
mod walk_menu;

use super::cache::Cache;
use super::config::{Config, ConfigKey};
use super::districts::Districts;
use super::language::{DEFENSES, Language, TOYS, message};
use super::maze::MazeFile;
use super::rules::character::{Character, Flags, Offer};
use super::rules::figures::RARE_GEAR;
use super::rules::{Action, Event, Gear, Noun};
use super::saved::SavedGame;
pub use super::saved::champions::champion;
use super::saved::diary::Diary;
use super::saved::upkeep::Chores;
use super::scenes::Cue;
use super::scenes::agenda::Agenda;
use super::sources;
use doorjamb::prelude::switches::is_native;
use doorjamb::prelude::{Arg, Door, Line, Lock, NoteId, Stop, cold, say};
use hints::Hints;
use pictures::NextBanner;
use rooms::Detail;
use scene::Doings;
pub use scene_rehearsal::rehearse;
pub use title::Title;
use title::Wait;
use voice::{Voice, speak};
use walk::Walk;

/// Whether the call goes on.
#[derive(PartialEq)]
enum Flow {
    Continue,
    Leave,
}

/// What the rules have said to an action.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Allowed,
    Refused,
}

/// What belongs to this call and not to the saved game.
pub struct Visit<'a, 'd> {
    voice: Voice<'a, 'd>,
    game: SavedGame<'a>,
    /// How the room is to be described before the next prompt, if at all.
    due_description: Option<Detail>,
    /// The room's last description gave its people and exits, since the caller was not passing through.
    has_looked_around: bool,
    /// The Interest and the cash that the room's prompt last gave.
    prompted: (i32, i32),
    /// All that has been said since the last key is a turn of an encounter, which the next turn may replace.
    may_replace_turn: bool,
    has_told_story: bool,
    /// The newest note that has been looked at for things said nearby and for the caller's own news.
    heard: NoteId,
    /// The world's bell at that time.
    bell: u16,
    /// The journal's newest note when the waiting caller last looked.
    glimpsed: NoteId,
    /// The saves of the record, and the epoch, that the sysop's bar shows.
    bar_shows: Option<(u32, u16)>,
    hints: Hints,
    diary: Diary,
    walk: Walk,
    districts: Districts,
    is_in_lounge: bool,
    agenda: Agenda,
    wait: Wait,
    /// There is memory for what the next step may need.
    reads_ahead: bool,
    /// What has been read of the roster.
    people: Cache,
    next_banner: Option<NextBanner>,
}

/// Opens the language, and compiles it and the maze if they are out of date.
#[inline(never)]
fn open_files(door: &mut Door, config: &Config, language: &mut Language, wait: &mut Wait) -> Result<(), Stop> {
    let node = door.caller().node;
    let start = config.get(ConfigKey::Start);
    let pulse = &mut || wait.heed(door);
    pulse();
    // If this fails the old maze stands.
    let _ = sources::follow_encoding(node, start, pulse);
    let lock = &Lock::take(node)?;
    language.open(lock, pulse)?;
    MazeFile::open(lock, start, pulse).map(drop)
}

/// The rest of the call, from the first prompt on.
#[inline(never)]
pub fn visit(door: &mut Door, config: &Config, chores: Chores, title: Title) -> Result<(), Stop> {
    let Title { champion, mut wait } = title;
    let language = &mut Language::new();
    cold(|| open_files(door, config, language, &mut wait))?;
    let game = SavedGame::open(config, door.caller().node)?;
    let voice = Voice::new(door, language, config, champion);
    let visit = &mut Visit {
        voice,
        game,
        due_description: Some(Detail::Whole),
        has_looked_around: false,
        prompted: (0, 0),
        may_replace_turn: false,
        has_told_story: false,
        heard: NoteId::NONE,
        glimpsed: NoteId::NONE,
        bell: 0,
        bar_shows: None,
        hints: Hints::default(),
        diary: Diary::zeros(),
        walk: Walk::new(),
        districts: Districts::default(),
        is_in_lounge: false,
        agenda: Agenda::new(),
        wait,
        reads_ahead: false,
        people: Cache::default(),
        next_banner: None,
    };
    let mut result = visit.stay(chores);
    if visit.game.has_character() && !matches!(result, Err(Stop::Disk | Stop::Setup)) {
        result = result.and(cold(|| visit.game.write_diary(&visit.diary, visit.voice.language)));
        result = result.and(visit.save_tally());
    }
    if is_native() {
        return result.and(visit.game.leave_shared_node());
    }
    result
}

/// What a thing is called. Gear past the end of its list is the last one, improved.
#[inline(never)]
pub fn name_of(language: &mut Language, noun: Noun) -> Line {
    let (gear, number) = match noun {
        Noun::None => return Line::new(),
        Noun::Listed(list, variant) => return language.word(list, variant),
        Noun::Gear(gear, 0) => return language.word(message!("gear.none"), gear as u8),
        Noun::Gear(gear, RARE_GEAR) => return language.word(message!("gear.rare"), gear as u8),
        Noun::Gear(gear, number) => (gear, number),
    };
    let list = if gear == Gear::Toy { TOYS } else { DEFENSES };
    let listed = number.min(language.variants(list).into());
    let mut name = language.word(list, (listed as u8).wrapping_sub(1));
    if number > listed {
        say!(&mut name, " Mk {}", number - listed + 1);
    }
    name
}

/// Tells what the rules have said.
#[inline(never)]
fn tell_events(voice: &mut Voice, events: &[Event]) {
    let other = voice.other;
    for &Event { what, numbers: [first, second], noun } in events {
        let noun = name_of(voice.language, noun);
        voice.speak(what, &[first.into(), second.into(), (&other).into(), Arg::Bytes(&noun)]);
    }
}

impl Visit<'_, '_> {
    fn me(&self) -> &Character {
        &self.game.me.data
    }

    fn stay(&mut self, chores: Chores) -> Result<(), Stop> {
        self.wait.heed(self.voice.door);
        self.share_out_memory();
        self.find_add_ons()?;
        let mut flow = self.arrive(chores)?;
        while flow == Flow::Continue {
            flow = self.turn()?;
        }
        speak!(self, "goodbye");
        Ok(())
    }

    /// Tells a caller whose game has just been won, and gets the next one ready.
    fn wait_for_new_game(&mut self) -> Result<(), Stop> {
        self.voice.champion = champion();
        speak!(self, "arrival.game_over");
        self.wait = Wait::begun();
        self.get_ready(Chores::empty())?;
        self.voice.pause()
    }

    /// One prompt and its answer.
    #[inline(never)]
    fn turn(&mut self) -> Result<Flow, Stop> {
        self.heed_editor()?;
        let me = &self.game.me.data;
        self.voice.level = me.level;
        if !self.game.has_character() {
            cold(|| self.wait_for_new_game())?;
            return self.check_in();
        } else if me.has(Flags::BANNED) {
            speak!(self, "arrival.banned");
            return Ok(Flow::Leave);
        } else if me.is_in_encounter() {
            self.encounter()?;
        } else if me.has(Flags::EARWORM) {
            cold(|| self.earworm())?;
        } else if !me.round.is_active() {
            return self.begin_round();
        } else if me.round.is_in_hall() {
            self.hall()?;
        } else if me.round.offer != Offer::NONE {
            cold(|| self.offer())?;
        } else {
            self.keep_plan()?;
            if !self.agenda.plan.is_in_scene {
                return self.room();
            }
            self.play_scene(Cue::Resume)?;
        }
        Ok(Flow::Continue)
    }

    /// Takes an action about the character `other`, or 0, and tells what came of it.
    #[inline(never)]
    fn act_on(&mut self, action: Action, other: u16) -> Result<Verdict, Stop> {
        let done = self.try_to(action, other)?;
        self.narrate();
        if matches!(action, Action::Challenge) && done == Verdict::Allowed {
            self.game.announce(message!("live.challenge"), self.voice.other.bytes())?;
        }
        Ok(done)
    }

    fn act(&mut self, action: Action) -> Result<Verdict, Stop> {
        self.act_on(action, 0)
    }

    /// Takes an action, and tells only of a refusal.
    #[inline(never)]
    fn try_to(&mut self, action: Action, other: u16) -> Result<Verdict, Stop> {
        let before = Doings::of(self.me());
        let Err(refusal) = self.game.act(action, other)? else {
            self.note_deeds(&action, before);
            return Ok(Verdict::Allowed);
        };
        if self.game.has_character() {
            self.voice.tell(refusal);
        }
        Ok(Verdict::Refused)
    }

    /// Tells what came of the last action.
    #[inline(never)]
    fn narrate(&mut self) {
        tell_events(&mut self.voice, &self.game.outcome.events);
    }

    fn name(&mut self, noun: Noun) -> Line {
        name_of(self.voice.language, noun)
    }
}
