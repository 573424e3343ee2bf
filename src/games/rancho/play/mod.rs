//! A caller at the resort.
//!
//! Which prompt they are at follows from their saved character alone, so a call that was cut off goes on from
//! exactly where it stopped.

mod arrival;
mod ask;
mod bout;
mod cheri;
mod commands;
mod lists;
mod map;
mod phone;
mod places;
mod rooms;
mod shop;
mod status;
pub mod sysop;
#[cfg(test)]
pub mod tests;
mod trade;
mod voice;

use super::config::Config;
use super::language::{Anthology, DEFENSES, Language, TOYS, message};
use super::rules::character::{Character, Flags};
use super::rules::figures::RARE_GEAR;
use super::rules::{Action, Event, Gear, Noun};
use super::world::World;
use super::world::upkeep::Chores;
pub use arrival::champion;
use doorjamb::prelude::switches::is_native;
use doorjamb::prelude::{Arg, Door, Line, Lock, Stop, say};
use voice::{Voice, speak};

/// What belongs to this call and not to the saved game.
pub struct Visit<'a, 'd> {
    voice: Voice<'a, 'd>,
    world: World<'a>,
    /// The room must be described before the next prompt.
    stale: bool,
    /// The newest news that has been looked at for things said nearby.
    heard: u32,
    /// The roster's bell, when it was last looked at.
    bell: u32,
    /// The saves of the record, and the epoch, that the sysop's bar shows.
    barred: Option<(u32, u16)>,
    /// A bit for each hint given in this call.
    hinted: u16,
    /// Places in the four files of stories and the four of films.
    stories: [Anthology; 8],
}

/// The whole call.
#[inline(never)]
pub fn visit(door: &mut Door, config: &Config, chores: Chores) -> Result<(), Stop> {
    let (node, language) = (door.caller().node, &mut Language::new());
    let mut voice = Voice::new(door, language, arrival::champion());
    // The picture comes first, since a first call has the language and the maze to compile.
    voice.clear();
    voice.show(b"WELCOME")?;
    voice.door.flush();
    voice.language.open(&Lock::take(node)?)?;
    let world = World::open(config, node)?;
    let visit = &mut Visit {
        voice,
        world,
        stale: true,
        heard: 0,
        bell: 0,
        barred: None,
        hinted: 0,
        stories: Default::default(),
    };
    let result = visit.stay(chores);
    if is_native() {
        return result.and(visit.world.leave_shared_node());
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

impl Visit<'_, '_> {
    fn me(&self) -> &Character {
        &self.world.me.data
    }

    fn stay(&mut self, chores: Chores) -> Result<(), Stop> {
        if self.arrive(chores)? {
            while self.turn()? {}
        }
        speak!(self, "goodbye");
        Ok(())
    }

    /// One prompt and its answer. Says whether the call goes on.
    #[inline(never)]
    fn turn(&mut self) -> Result<bool, Stop> {
        self.heed_editor()?;
        let me = &self.world.me.data;
        self.voice.level = me.level;
        if !self.world.has_character() {
            self.voice.champion = champion();
            speak!(self, "arrival.game_over");
            self.voice.pause()?;
            return self.check_in();
        } else if me.has(Flags::BANNED) {
            speak!(self, "arrival.banned");
            return Ok(false);
        } else if me.bout.kind != 0 {
            self.bout()?;
        } else if me.has(Flags::EARWORM) {
            self.earworm()?;
        } else if me.round.active == 0 {
            return self.begin_round();
        } else if me.round.door != 0 {
            self.hall()?;
        } else if me.round.offer != 0 {
            self.offer()?;
        } else {
            return self.room();
        }
        Ok(true)
    }

    /// Takes an action about the character `other`, or 0, tells what came of it, and says whether it was allowed.
    #[inline(never)]
    fn act_on(&mut self, action: Action, other: u16) -> Result<bool, Stop> {
        let done = self.try_to(action, other)?;
        self.narrate();
        Ok(done)
    }

    fn act(&mut self, action: Action) -> Result<bool, Stop> {
        self.act_on(action, 0)
    }

    /// Takes an action, and tells only of a refusal.
    #[inline(never)]
    fn try_to(&mut self, action: Action, other: u16) -> Result<bool, Stop> {
        let done = self.world.act(action, other)?;
        if let (Err(refusal), true) = (done, self.world.has_character()) {
            self.voice.tell(refusal);
        }
        Ok(done.is_ok())
    }

    /// Tells what came of the last action.
    #[inline(never)]
    fn narrate(&mut self) {
        for index in 0..self.world.outcome.events.len() {
            let Some(&Event { what, numbers: [a, b], noun }) = self.world.outcome.events.get(index) else { break };
            let (noun, other) = (self.name(noun), self.voice.other);
            self.voice.speak(what, &[a.into(), b.into(), (&other).into(), Arg::Bytes(&noun)]);
        }
        self.show_bar();
    }

    fn name(&mut self, noun: Noun) -> Line {
        name_of(self.voice.language, noun)
    }

    /// Whether the caller still gets hints.
    fn is_new(&self) -> bool {
        self.me().account.total_rounds <= 3 && !self.me().has(Flags::EXPERT)
    }

    /// Gives hint number `bit` once in a call, for a player's first rounds.
    #[inline(never)]
    fn hint(&mut self, bit: u8, what: super::language::Message) -> bool {
        let due = self.hinted & 1 << bit == 0 && self.is_new();
        if due {
            self.hinted |= 1 << bit;
            self.voice.tell(what);
        }
        due
    }
}
