//! The room's prompt, and where each of its keys leads.

use super::listen::Heard;
use super::lists::Listed;
use super::rooms::{Detail, Light};
use super::voice::speak;
use super::walk::{Destination, Step};
use super::{Flow, Verdict, Visit};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTIONS, Facility, RoomFlags};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::items::{FLASHLIGHT, PHONE};
use crate::games::rancho::scenes::{self, Cue};
use doorjamb::prelude::{Char, Key, Stop, cold, say};

/// The keys of the directions, in the maze's order.
const DIRECTION_KEYS: &[u8; DIRECTIONS] = b"NSEWUD";
/// What Enter is shown as, and any other key that has no letter.
const NO_LETTER: u8 = b' ';

/// The letter that a key stands for. An arrow is that of its direction.
fn letter_of(key: Key) -> u8 {
    match key {
        Key::Up => b'N',
        Key::Down => b'S',
        Key::Right => b'E',
        Key::Left => b'W',
        Key::Char(letter) => letter,
        _ => NO_LETTER,
    }
}

fn direction_of(letter: u8) -> Option<u8> {
    DIRECTION_KEYS.iter().position(|&way| way == letter).map(|way| way as u8)
}

impl Visit<'_, '_> {
    /// The room's prompt, or a step of a walk.
    #[inline(never)]
    pub(super) fn room(&mut self) -> Result<Flow, Stop> {
        if let Some(detail) = self.due_description {
            self.describe(detail)?;
        }
        if self.listen()? == Heard::Something {
            return Ok(Flow::Continue);
        }
        if self.is_scene_due()? {
            return self.play_scene(Cue::Arrive).map(|()| Flow::Continue);
        }
        if self.walk.is_moving() {
            self.show_bar();
            match self.walk_on()? {
                Step::Stayed => {}
                Step::Arrived => self.arrive_in_room()?,
                Step::AtFacility => self.use_facility()?,
            }
            return Ok(Flow::Continue);
        }
        self.prompt_in_room();
        self.read_ahead()?;
        let letter = loop {
            match self.key_or_news()? {
                None => return Ok(Flow::Continue),
                Some(Key::Char(letter)) if !self.is_command(letter) => {}
                Some(Key::Backspace | Key::Escape) => {}
                Some(key) => break letter_of(key),
            }
        };
        say!(self.voice.door, "{}\n\n", Char(letter));
        self.voice.door.send();
        self.obey(letter)
    }

    #[inline(never)]
    fn prompt_in_room(&mut self) {
        let is_expert = self.me().has(Flags::EXPERT);
        if self.me().round.moves != 0 && !is_expert {
            self.remind_of_walk();
        }
        let me = &self.game.me.data;
        if self.prompted != (me.interest, me.cash) {
            self.prompted = (me.interest, me.cash);
            self.voice.last_prompt = None;
        }
        let prompt = if is_expert { message!("room.prompt_short") } else { message!("room.prompt") };
        self.voice.prompt(prompt, &[me.round.moves.into(), me.interest.into(), me.cash.into()]);
    }

    fn obey(&mut self, letter: u8) -> Result<Flow, Stop> {
        if let Some(way) = direction_of(letter) {
            if self.try_to(Action::Go(way), 0)? == Verdict::Allowed {
                self.arrive_in_room()?;
            }
            return Ok(Flow::Continue);
        }
        self.next_banner = None;
        match letter {
            b'M' => self.challenge()?,
            b'V' => self.use_facility()?,
            b'T' => cold(|| self.trade())?,
            b'I' => self.use_item()?,
            b'C' if self.me().count(PHONE) != 0 => self.phone()?,
            b'C' => speak!(self, "phone.none"),
            b'F' => self.daily_log()?,
            b'Y' => {
                self.status()?;
                self.tell_errands()?;
            }
            b'J' => self.jaunt()?,
            b'R' => self.rankings()?,
            b'P' => self.online()?,
            b'A' => cold(|| self.say_aloud())?,
            b'L' => self.list_players(Listed::Everyone)?,
            b'H' => self.voice.show(b"INSTRUCT")?,
            b'?' => self.voice.show(b"MAINHELP")?,
            b'O' => self.look()?,
            b'G' => cold(|| self.map())?,
            b'X' => self.act_and_look_around(Action::ToggleExpert)?,
            b'B' => self.champions()?,
            b'K' => cold(|| self.walk_menu())?,
            b'Z' => self.walk.set_out(Destination::Anywhere),
            b'1'..=b'9' => self.walk.set_out(Destination::Known(Facility::ALL[usize::from(letter - b'1')])),
            NO_LETTER if self.me().round.moves != 0 && self.walk.destination.is_some() => self.walk.go_on(),
            NO_LETTER if self.me().round.moves != 0 => self.due_description = Some(Detail::Whole),
            _ => return cold(|| self.quit()),
        }
        Ok(Flow::Continue)
    }

    /// Takes an action after which the room is described again.
    #[inline(never)]
    pub(super) fn act_and_look_around(&mut self, action: Action) -> Result<(), Stop> {
        if self.act(action)? == Verdict::Allowed {
            self.due_description = Some(Detail::Whole);
        }
        Ok(())
    }

    fn is_command(&self, letter: u8) -> bool {
        match letter {
            b'J' => scenes::are_wanted(self.game.config),
            b'B' => self.game.config.is_on(ConfigKey::Champions),
            b'K' | b'Z' | b'1'..=b'9' => self.game.config.is_on(ConfigKey::WalkTo),
            _ => b"NSEWUDMVTICFYRPALHOQGX?".contains(&letter),
        }
    }

    /// Looks into the next room. The dark takes a flashlight.
    #[inline(never)]
    pub(super) fn look(&mut self) -> Result<(), Stop> {
        cold(|| {
            speak!(self, "look.ask");
            let letter = letter_of(self.key()?);
            let way = direction_of(letter);
            self.echo(if way.is_some() { letter } else { NO_LETTER });
            let here = self.game.maze.read_room(self.me().person.room)?;
            let Some(number @ 1..) = way.map(|way| here.exit(way)) else {
                if way.is_some() {
                    speak!(self, "refuse.no_exit");
                }
                return Ok(());
            };
            let dark = self.game.maze.read_room(number)?.flags.contains(RoomFlags::DARK);
            let lit = dark
                && self.me().count(FLASHLIGHT) != 0
                && self.act(Action::Use(FLASHLIGHT, number))? == Verdict::Allowed;
            if lit || !dark {
                self.place(message!("look.there"), number, Detail::Whole)?;
            }
            let company = self.company(number)?;
            self.contents(number, &company, Detail::Whole, if lit { Light::Flashlight } else { Light::Usual })
        })
    }

    /// Ends the round, or keeps it for the next call.
    #[inline(never)]
    fn quit(&mut self) -> Result<Flow, Stop> {
        let moves = self.me().round.moves;
        let left = self.me().rounds_left(self.game.config, self.game.world.today());
        let has_lounge = self.game.config.is_on(ConfigKey::Lounge);
        let (question, keys): (_, &[u8]) = match (moves, left) {
            (0, 0) if has_lounge => (message!("quit.ask_lounge"), b"QLS"),
            (_, 0) => (message!("quit.ask_last"), b"QS"),
            (0, _) => (message!("quit.ask"), b"NQS"),
            _ => (message!("quit.ask"), b"QNS"),
        };
        speak!(self, "quit.state", moves, left);
        self.voice.speak(question, &[Char(keys[0]).into()]);
        match self.choose(keys)? {
            b'S' => Ok(Flow::Continue),
            b'N' | b'L' => self.act(Action::EndRound).map(|_| Flow::Continue),
            _ if moves == 0 => self.act(Action::EndRound).map(|_| Flow::Leave),
            _ => Ok(Flow::Leave),
        }
    }
}
