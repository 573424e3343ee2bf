//! Soda contests.

use super::character::{Character, SKILL, STAMINA};
use super::figures::{odds, share, soda_prize};
use super::{Done, Turn, require};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;

/// Whoever burps this often has lost.
const BURPS: i32 = 3;
/// An opponent who is more levels than this above the player pays no more.
const MOST_LEVELS_ABOVE: u16 = 5;

/// How fast the player drinks.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Pace {
    Sip,
    Gulp,
    Chug,
}

/// What a contest holds for the player.
pub struct Prospect {
    /// The chance in 100 that the next burp is the other's.
    edge: i32,
    pub prize: i32,
}

impl Prospect {
    /// Without `SodaChoice` every pace is a gulp, and nobody pays more than an equal.
    #[inline(never)]
    pub fn of(me: &Character, them: &Character, pace: Pace, config: &Config) -> Self {
        let edge = odds(me.thirst(), them.thirst()) * 100 / 130;
        if !config.is_on(ConfigKey::SodaChoice) {
            return Self { edge, prize: soda_prize(me.level.min(them.level + MOST_LEVELS_ABOVE)) };
        }
        let prize = soda_prize(them.level.min(me.level + MOST_LEVELS_ABOVE));
        match pace {
            Pace::Sip => Self { edge: edge + 12, prize: share(prize, 60) },
            Pace::Gulp => Self { edge, prize },
            Pace::Chug => Self { edge: (edge - 12).max(1), prize: share(prize, 170) },
        }
    }

    /// The chance in 100 of winning, which is that of three or more burps in five being the other's.
    #[inline(never)]
    pub fn chance(&self) -> i32 {
        let theirs = self.edge;
        let mine = 100 - theirs;
        let three_running = theirs * theirs * theirs / 100;
        three_running * (10_000 + 300 * mine + 6 * mine * mine) / 1_000_000
    }
}

impl Character {
    fn thirst(&self) -> i32 {
        let body = i32::from(self.attributes[STAMINA]) + i32::from(self.attributes[SKILL]);
        (body + (i32::from(self.soda_wins) - i32::from(self.soda_losses)).clamp(-body / 2, body / 2)).max(1)
    }

    /// Counts a soda contest, and says whether it was a twentieth win.
    #[inline(never)]
    fn count_soda(&mut self, won: bool) -> bool {
        self.soda_wins = self.soda_wins.saturating_add(won.into());
        self.soda_losses = self.soda_losses.saturating_add((!won).into());
        let bonus = won && self.soda_wins.is_multiple_of(20);
        if bonus {
            (0..4).for_each(|attribute| self.train(attribute, 5));
        }
        bonus
    }
}

impl Turn<'_, '_> {
    pub(super) fn soda(&mut self, pace: Pace) -> Done {
        self.at(Facility::Bar)?;
        require(self.me.round.sodas < self.context.config.get(ConfigKey::Drink), message!("refuse.full"))?;
        let them = &*self.other.as_ref().ok_or(message!("refuse.nobody"))?.character;
        let Prospect { edge, prize } = Prospect::of(self.me, them, pace, self.context.config);
        self.me.round.sodas += 1;
        self.tell(message!("soda.begin"), 0);
        let mut mine = 0;
        let mut theirs = 0;
        while mine < BURPS && theirs < BURPS {
            if self.me.chance(edge) {
                theirs += 1;
                self.tell(message!("soda.their_burp"), theirs);
            } else {
                mine += 1;
                self.tell(message!("soda.my_burp"), mine);
            }
        }
        let won = theirs == BURPS;
        if let Some(other) = &mut self.other {
            other.character.count_soda(!won);
        }
        if won {
            self.me.earn(prize);
            self.tell(message!("soda.won"), prize);
            self.note(message!("news.soda_lost"), prize);
        } else {
            self.tell(message!("soda.lost"), prize);
            self.note(message!("news.soda_won"), prize);
        }
        if self.me.count_soda(won) {
            self.tell(message!("soda.bonus"), self.me.soda_wins.into());
            self.news(message!("news.soda"), None, self.me.soda_wins.into());
        }
        Ok(())
    }
}
