//! Rounds, walking, and being sent to lie down.

use super::character::{Character, Flags, ILL, Round};
use super::figures::{par_interest, share};
use super::items::WHALE_SONG;
use super::{Done, Noun, Turn, require};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTION_NAMES, RoomFlags};
use doorjamb::prelude::Day;
use zerocopy::FromZeros;

impl Character {
    /// Rounds begun on the day `today`.
    pub fn rounds_used(&self, today: Day) -> u16 {
        if today == { self.person.day } { self.person.rounds_today } else { 0 }
    }

    #[inline(never)]
    pub fn rounds_left(&self, config: &Config, today: Day) -> u16 {
        config.get(ConfigKey::Plays).saturating_sub(self.rounds_used(today))
    }
}

impl Turn<'_, '_> {
    fn use_rounds(&mut self, count: u16) {
        let today = self.context.today;
        self.me.person.rounds_today = self.me.rounds_used(today).saturating_add(count);
        self.me.person.day = today;
    }

    /// Any room but one from which there is no way back.
    #[inline(never)]
    pub(super) fn any_room(&mut self) -> u16 {
        self.context.maze.any_room(&mut self.me.person.random)
    }

    pub(super) fn begin_round(&mut self) -> Done {
        let config = self.context.config;
        require(self.me.rounds_left(config, self.context.today) != 0, message!("refuse.no_rounds"))?;
        self.use_rounds(1);
        self.me.person.total_rounds = self.me.person.total_rounds.saturating_add(1);
        self.me.round = Round { active: 1, moves: config.get(ConfigKey::Moves), ..Round::new_zeroed() };
        self.me.interest = 0;
        self.me.refill();
        // A room that has left the maze, or has no way out, holds nobody for longer than a round.
        let room = self.here();
        let start = self.context.maze.start();
        self.me.arrive(if room.exists() && !room.flags.contains(RoomFlags::TRAP) {
            self.me.person.room
        } else {
            start
        });
        if config.is_on(ConfigKey::VkrKey) {
            self.me.round.keys = core::array::from_fn(|_| self.any_room());
        }
        let left = self.me.rounds_left(config, self.context.today);
        self.event(message!("round.begin"), self.me.round.moves.into(), left.into(), Noun::None);
        Ok(())
    }

    pub(super) fn end_round(&mut self) -> Done {
        self.me.round = Round::new_zeroed();
        Ok(())
    }

    pub(super) fn cure(&mut self, take: bool) -> Done {
        self.me.person.flags.remove(Flags::EARWORM);
        if take {
            self.spend_item(WHALE_SONG)?;
            self.use_rounds(1);
            self.tell(message!("earworm.cured"), 0);
            return Ok(());
        }
        // The floor keeps a run of bad luck from leaving a character who can never win again.
        let lost = share(self.me.most_interest, 20).min(self.me.most_interest - par_interest(self.me.level) / 2).max(0);
        self.me.most_interest -= lost;
        self.me.interest = self.me.interest.min(self.me.most_interest);
        self.use_rounds(ILL);
        self.tell(if lost == 0 { message!("earworm.bed_only") } else { message!("earworm.bed") }, lost);
        self.news(message!("news.earworm"), None, 0);
        self.end_round()
    }

    pub(super) fn go(&mut self, direction: u8) -> Done {
        let here = self.here();
        let to = here.exit(direction);
        let free = here.flags.contains(RoomFlags::FREE);
        require(to != 0, message!("refuse.no_exit"))?;
        require(free || self.me.round.moves != 0, message!("refuse.no_moves"))?;
        self.enter(to);
        // Only a move that is paid for can be lucky, or free rooms would be a gold mine.
        if !free {
            self.me.round.moves -= 1;
            if self.me.chance(15) {
                self.random_event();
            }
        }
        Ok(())
    }

    /// Arrives in `room`, and picks up a key there or hears one next door.
    #[inline(never)]
    pub(super) fn enter(&mut self, room: u16) {
        self.me.arrive(room);
        if self.me.has(Flags::KEY) {
            return;
        }
        let keys = self.me.round.keys;
        let here = self.here();
        if let Some(found) = keys.iter().position(|&key| key == room) {
            self.me.round.keys[found % 4] = 0;
            self.me.person.flags.insert(Flags::KEY);
            self.tell(message!("key.found"), 0);
        } else if let Some(way) = (0..6).find(|&way| keys.iter().any(|&key| key != 0 && key == here.exit(way))) {
            self.event(message!("key.near"), 0, 0, Noun::Listed(DIRECTION_NAMES, way));
        }
    }
}
