//! How an encounter begins, and what its end gives and takes.

use super::character::{Character, Encounter, EncounterKind, Ending, Flags, SKILL, STAMINA};
use super::figures::{experience, fair_purse, odds};
use super::manner::Manner;
use super::{Done, Gear, Noun, Turn, staff};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::RoomFlags;
use zerocopy::FromZeros;

/// The chance in 100 of an earworm after an encounter without earplugs.
const EARWORM_RISK: i32 = 20;
/// A visitor who is more levels than this above the winner is worth no bigger purse.
const MOST_LEVELS_PAID: u16 = 5;

/// The notes that tell the other of a toy or a defense that has changed hands. The amount is its number.
const GEAR_LOST: [Message; 2] = [message!("news.toy_lost"), message!("news.defense_lost")];
const GEAR_WON: [Message; 2] = [message!("news.toy_won"), message!("news.defense_won")];

/// The toy or the defense that a personal note with this message and amount is about.
pub fn gear_in_note(what: Message, amount: i32) -> Noun {
    let is_about = |gear: &Gear| what == GEAR_LOST[*gear as usize] || what == GEAR_WON[*gear as usize];
    [Gear::Toy, Gear::Defense].into_iter().find(is_about).map_or(Noun::None, |gear| Noun::Gear(gear, amount as u16))
}

/// What has become of the other since the last remark.
#[derive(PartialEq)]
pub(super) enum Opponent {
    MuchTheSame,
    /// They have risen in level, which the player is told before going on.
    Promoted,
}

/// What losing has cost, besides gear.
#[derive(Clone, Copy)]
struct Loss {
    cash: i32,
    experience: i32,
}

impl Character {
    pub fn gear(&self, gear: Gear) -> u16 {
        if gear == Gear::Toy { self.toy } else { self.defense }
    }

    pub fn set_gear(&mut self, gear: Gear, number: u16) {
        if gear == Gear::Toy { self.toy = number } else { self.defense = number }
    }

    /// Ends their encounter. The other's name and gender stay, for what is said afterwards.
    pub(super) fn leave_encounter(&mut self, ending: Ending) {
        let Encounter { handle, gender, opponent, .. } = self.encounter;
        self.encounter = Encounter { handle, gender, opponent, ending, ..Encounter::new_zeroed() };
    }

    fn be_won_over(&mut self) -> Loss {
        let loss = Loss { cash: self.cash, experience: self.experience / 10 };
        self.cash = 0;
        self.experience -= loss.experience;
        loss
    }
}

impl Encounter {
    #[inline(never)]
    fn copy_figures(&mut self, them: &Character) {
        self.handle = them.person.handle;
        self.gender = them.person.gender;
        self.level = them.level as u8;
        self.stamina = them.attributes[STAMINA];
        self.skill = them.attributes[SKILL];
        self.toy = them.toy;
        self.defense = them.defense;
    }
}

impl Turn<'_, '_> {
    /// Whether the other is still in this room, and it is not a safe one. Only then can they lose anything.
    #[inline(never)]
    fn is_within_reach(&mut self) -> bool {
        let room = self.me.person.room;
        let is_here = self.other.as_ref().is_some_and(|other| other.character.person.room == room);
        is_here && !self.here().flags.contains(RoomFlags::SAFE)
    }

    /// Brings a waiting encounter up to date, so that whoever can lose by it is met as they are now.
    #[inline(never)]
    pub(super) fn catch_up(&mut self) -> Opponent {
        let is_within_reach = self.is_within_reach();
        let Some(other) = self.other.as_ref().filter(|_| is_within_reach) else { return Opponent::MuchTheSame };
        let them = &*other.character;
        let encounter = &mut self.me.encounter;
        let is_promoted = them.level > encounter.level.into();
        encounter.copy_figures(them);
        if !is_promoted {
            encounter.interest = them.most_interest.min(encounter.interest);
            return Opponent::MuchTheSame;
        }
        encounter.interest = them.most_interest;
        encounter.spent = 0;
        self.tell(message!("bout.promoted"), self.me.encounter.level.into());
        Opponent::Promoted
    }

    /// Two who have challenged each other are in one encounter, which the first result ends for both.
    #[inline(never)]
    fn settle_counter_challenge(&mut self, mine: Ending) {
        if let Some(other) = self.other.as_mut().filter(|other| other.is_challenging_me) {
            other.character.leave_encounter(if mine == Ending::WON { Ending::LOST } else { Ending::WON });
        }
    }

    /// Starts an encounter with the other, who comes to it with full Interest.
    #[inline(never)]
    pub(super) fn begin_encounter(&mut self, kind: EncounterKind) {
        let Some(other) = &self.other else { return };
        let them = &*other.character;
        self.me.encounter =
            Encounter { kind, opponent: other.id, interest: them.most_interest, ..Encounter::new_zeroed() };
        self.me.encounter.copy_figures(them);
        self.tell(
            if kind == EncounterKind::AMBUSH { message!("bout.ambush") } else { message!("bout.begin") },
            self.me.encounter.level.into(),
        );
        self.open(Manner::of(&self.me.encounter.handle));
    }

    pub(super) fn take_manner(&mut self, manner: Manner) {
        if self.context.config.is_on(ConfigKey::Manners) {
            self.me.encounter.manner = manner;
            self.shift_mood();
        }
    }

    /// The more skilful speaks first. Surprise adds a tenth to the one who began it.
    #[inline(never)]
    pub(super) fn open(&mut self, manner: Manner) {
        self.take_manner(manner);
        if self.me.earplugs == 0 {
            self.tell(message!("bout.no_earplugs"), 0);
        }
        let mine = i32::from(self.me.attributes[SKILL]);
        let theirs = i32::from(self.me.encounter.skill);
        let is_ambush = self.me.encounter.kind == EncounterKind::AMBUSH;
        let they_open = if is_ambush { theirs * 11 >= mine * 10 } else { theirs * 10 > mine * 11 };
        if they_open {
            self.reply();
        }
    }

    pub(super) fn run(&mut self) -> Done {
        let odds = odds(self.me.attributes[SKILL].into(), self.me.encounter.skill.into()) + 15;
        if self.me.chance(odds) {
            self.tell(message!("bout.ran"), 0);
            if self.end_encounter(Ending::FLED) == EncounterKind::HALL {
                self.leave_hall()?;
            }
        } else {
            self.tell(message!("bout.caught"), 0);
            self.reply();
        }
        Ok(())
    }

    /// Wears out a pair of earplugs, or runs the risk of having none. Returns what kind of encounter it was.
    #[inline(never)]
    pub(super) fn end_encounter(&mut self, ending: Ending) -> EncounterKind {
        let stayed = ending != Ending::FLED;
        if stayed {
            self.settle_counter_challenge(ending);
        }
        let gives_earworm = self.me.encounter.earworm != 0 && self.is_within_reach();
        if let Some(other) = self.other.as_mut().filter(|_| gives_earworm) {
            let them = &mut other.character.person.flags;
            them.set(Flags::EARWORM, !them.intersects(Flags::EMPLOYEE | Flags::VISITOR));
            self.news(message!("news.gave_earworm"), Some(message!("news.got_earworm")), 0);
        }
        if self.me.earplugs != 0 {
            self.me.earplugs -= 1;
        } else if stayed && self.me.chance(EARWORM_RISK) {
            self.me.person.flags.insert(Flags::EARWORM);
        }
        let kind = self.me.encounter.kind;
        self.me.leave_encounter(ending);
        kind
    }

    /// The experience that the player would gain by winning the encounter.
    pub(super) fn experience_for_win(&self) -> i32 {
        experience(self.me.level, self.me.encounter.level.into())
    }

    /// The winner takes whichever of the loser's toy and defense is better, and leaves their own.
    #[inline(never)]
    fn swap_gear(&mut self, i_won: bool) {
        for gear in [Gear::Toy, Gear::Defense] {
            let Some(other) = &mut self.other else { return };
            let mine = self.me.gear(gear);
            let theirs = other.character.gear(gear);
            let losers_is_better = if i_won { theirs > mine } else { mine > theirs };
            if losers_is_better {
                other.character.set_gear(gear, mine);
                self.me.set_gear(gear, theirs);
                self.event(
                    if i_won { message!("bout.gear_won") } else { message!("bout.gear_lost") },
                    0,
                    0,
                    Noun::Gear(gear, theirs),
                );
                let what = if i_won { GEAR_LOST } else { GEAR_WON };
                self.note(what[gear as usize], mine.max(theirs).into());
            }
        }
    }

    fn is_with_visitor(&self) -> bool {
        self.other.as_ref().is_some_and(|other| other.character.has(Flags::VISITOR))
    }

    fn news_for_both_boards(&mut self, what: Message, cash: i32) {
        self.news(what, None, cash);
        self.tell(message!("league.word_sent"), 0);
        self.outcome.is_for_visitors_board = true;
    }

    #[inline(never)]
    pub(super) fn win(&mut self) {
        let encounter = self.me.encounter;
        let epoch = self.context.epoch;
        if encounter.kind == EncounterKind::HALL {
            return self.win_door(None);
        }
        let points = self.experience_for_win();
        self.end_encounter(Ending::WON);
        self.tell(message!("bout.won"), 0);
        if encounter.kind == EncounterKind::STRANGER {
            return;
        }
        if !self.is_within_reach() {
            self.other = None;
            self.tell(message!("bout.slipped_away"), 0);
        }
        let is_visitor = self.is_with_visitor();
        // Someone on another node may have got there first.
        let loser =
            self.other.as_mut().map(|other| &mut *other.character).filter(|them| them.person.beaten_in != epoch);
        let loss = loser.map(|them| {
            them.person.beaten_in = epoch;
            them.be_won_over()
        });
        // A visitor brings no cash, so the resort puts up a purse.
        let house_purse = fair_purse(u16::from(encounter.level).min(self.me.level + MOST_LEVELS_PAID));
        let cash = loss.map_or(0, |loss| if is_visitor { house_purse } else { loss.cash });
        self.me.earn(cash);
        self.event(message!("bout.reward"), points, cash, Noun::None);
        if is_visitor && loss.is_some() {
            self.news_for_both_boards(message!("league.won"), cash);
        } else if let Some(loss) = loss {
            self.news(message!("news.won"), Some(message!("news.you_lost")), cash);
            if loss.experience != 0 {
                self.note(message!("news.experience_lost"), loss.experience);
            }
            self.swap_gear(true);
        }
        self.gain(points);
    }

    #[inline(never)]
    pub(super) fn lose(&mut self) {
        if self.me.encounter.kind == EncounterKind::STRANGER {
            self.end_encounter(Ending::LOST);
            return self.tell(message!("bout.outcharmed"), 0);
        }
        let Loss { cash, experience: points } = self.me.be_won_over();
        self.me.person.beaten_in = self.context.epoch;
        self.event(message!("bout.lost"), cash, points, Noun::None);
        if self.end_encounter(Ending::LOST) == EncounterKind::HALL {
            self.news(message!("news.hall_lost"), None, self.me.round.door.into());
            let _ = self.leave_hall();
        } else if self.is_with_visitor() {
            self.news_for_both_boards(message!("league.lost"), cash);
        } else if let Some(other) = &mut self.other {
            other.character.earn(cash);
            staff::gain(other.character, experience(other.character.level, self.me.level), self.context.config);
            self.swap_gear(false);
            self.news(message!("news.lost"), Some(message!("news.you_won")), cash);
        }
    }
}
