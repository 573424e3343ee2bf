//! `/SCENE`: an author plays one scene at the keyboard, with a stand-in. No save is read or written.

use super::pictures::Picture;
use super::scene_text::{Narrator, Passage, Progress, Shown};
use super::voice::Voice;
use super::{champion, tell_events};
use crate::games::rancho::cache::Cache;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::Language;
use crate::games::rancho::maze::MazeFile;
use crate::games::rancho::rules::character::Ending;
use crate::games::rancho::scenes::book::Excerpt;
use crate::games::rancho::scenes::code::Kind;
use crate::games::rancho::scenes::rehearsal::Rehearsal;
use crate::games::rancho::scenes::story::Wait;
use crate::games::rancho::scenes::{self, Cue, News, Occasion, Step};
use crate::games::rancho::switches::{SCENE, WITH};
use doorjamb::prelude::files::{File, with_extension};
use doorjamb::prelude::{Char, Door, Key, Lock, Options, Stop, cold, say, text};

#[inline(never)]
pub fn rehearse(config: &Config, options: &Options) -> Result<(), Stop> {
    cold(|| {
        let language = &mut Language::new();
        let maze = &mut compile_all(config, options.node(), language)?;
        let rehearsal = &mut Rehearsal::new(config, maze);
        rehearsal.cast(options.text(&SCENE), options.text(&WITH))?;
        let status = text!(" A rehearsal: nothing is saved.");
        Door::alone(options, status, |door| play(&mut Voice::new(door, language, config, champion()), rehearsal))
    })
}

#[inline(never)]
fn compile_all(config: &Config, node: u16, language: &mut Language) -> Result<MazeFile, Stop> {
    let lock = &Lock::take(node)?;
    let mut maze = MazeFile::open(lock, config.get(ConfigKey::Start), &mut || {})?;
    language.open(lock, &mut || {})?;
    scenes::compile(lock, &mut maze, Occasion::Always, &mut || {})?;
    Ok(maze)
}

/// Waits for one of `keys`, and gives its place. Enter is the first, and Esc the last.
#[inline(never)]
fn choose(voice: &mut Voice, keys: &[u8]) -> Result<usize, Stop> {
    loop {
        let place = match voice.door.command()? {
            Key::Enter => Some(0),
            Key::Escape => keys.len().checked_sub(1),
            key => keys.iter().position(|&offered| key == Key::Char(offered)),
        };
        if let Some(place) = place
            && let Some(&key) = keys.get(place)
        {
            say!(voice.door, "~P{}~7\n\n", Char(key));
            voice.lines = 0;
            return Ok(place);
        }
    }
}

/// Plays the scene, or a serial's episodes for as long as the author likes.
fn play(voice: &mut Voice, rehearsal: &mut Rehearsal) -> Result<(), Stop> {
    let mut next = rehearsal.next_entry()?;
    while let Some(entry) = next {
        let mut cue = Some(Cue::Begin(entry));
        while let Some(this) = cue {
            cue = play_step(voice, rehearsal, this)?;
        }
        next = if entry.kind == Kind::Episode { rehearsal.next_entry()? } else { None };
        if next.is_some() {
            say!(voice.door, "\n~GOn to the next day? (Y)es (N)o [Y] ");
            if choose(voice, b"YN")? != 0 {
                return Ok(());
            }
        }
    }
    say!(voice.door, "\n~GThat is the end. ");
    voice.pause()
}

#[inline(never)]
fn play_step(voice: &mut Voice, rehearsal: &mut Rehearsal, cue: Cue) -> Result<Option<Cue>, Stop> {
    let step = &mut Step::new();
    let news = &mut News::new();
    let progress = &mut Progress::new(true);
    rehearsal.advance(cue, step, news)?;
    voice.level = rehearsal.me.level;
    voice.other = rehearsal.me.encounter.handle;
    let cache = &mut Cache::default();
    let narrator = &mut Narrator { voice, me: &rehearsal.me, step, progress, excerpt: Excerpt::new(), cache };
    while let Shown::UpToPortrait(name) = narrator.show(Passage::Beats)? {
        show_portrait(narrator.voice, &name)?;
    }
    tell_what_follows(narrator.voice, step, news);
    match step.scene.wait {
        Wait::CHOICE => {
            let Shown::Whole = narrator.show(Passage::Question)? else { return Ok(Some(Cue::Resume)) };
            let choice = choose(narrator.voice, &narrator.progress.keys)? as u8;
            Ok(Some(Cue::Choose { step: step.number, choice }))
        }
        Wait::TELLING => Ok(Some(Cue::Resume)),
        Wait::ENCOUNTER => {
            say!(voice.door, "~GHow does the encounter end? (W)on (L)ost (R)an [W] ");
            let endings = [Ending::WON, Ending::LOST, Ending::FLED];
            rehearsal.end_encounter(endings[choose(voice, b"WLR")? % endings.len()]);
            Ok(Some(Cue::Resume))
        }
        _ if rehearsal.story.today.task.is_in_use() => {
            say!(voice.door, "~GIs the task done? (Y)es (N)o [Y] ");
            Ok((choose(voice, b"YN")? == 0).then_some(Cue::SkipTask))
        }
        _ => Ok(None),
    }
}

#[inline(never)]
fn show_portrait(voice: &mut Voice, name: &[u8]) -> Result<(), Stop> {
    let stem = Picture::Cast(name).stem();
    if File::find_or_default(&with_extension(&stem, b"ANS"))?.is_some() {
        return voice.show(&stem);
    }
    say!(voice.door, "~GThere is no {}.ANS, so no portrait is shown.", &stem);
    voice.new_line();
    Ok(())
}

/// Tells what the rules have said of a step, and what it would put in the paper.
#[inline(never)]
fn tell_what_follows(voice: &mut Voice, step: &Step, news: &News) {
    tell_events(voice, &step.outcome.events);
    for memo in news {
        say!(voice.door, "~GIn the paper:");
        voice.new_line();
        for line in memo.lines() {
            voice.speak(memo.what, &[memo.amount.into(), (&memo.handle).into(), line.text().into()]);
        }
    }
}
