//! The turns of an encounter: what each side's remarks take, and what an encounter is likely to cost.

use super::character::{Character, Encounter, EncounterKind, SKILL, STAMINA};
use super::figures::{RARE_GEAR, blow, odds, potency, scale, share};
use super::manner::{Approach, Manner};
use super::{Done, Gear, Noun, Turn, require};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::{Message, message};

/// What the right approach takes, and a touch on a soft spot, in hundredths of a plain remark.
const WELL_READ: i32 = 150;
const SOFT_SPOT: i32 = 300;
/// What the reply to either takes, from someone who is so pleased.
const DISARMED: i32 = 60;
/// A walkover is expected to take no more turns than this, and no more than this part of the player's Interest.
const WALKOVER_TURNS: i32 = 10;
const WALKOVER_PART: i32 = 10;

/// What is said of each approach when it suits the mood, and when it does not.
const ANSWERS: [[Message; 2]; 4] = [
    [message!("bout.flatter"), message!("bout.flatter_wrong")],
    [message!("bout.joke"), message!("bout.joke_wrong")],
    [message!("bout.listen"), message!("bout.listen_wrong")],
    [message!("bout.dare"), message!("bout.dare_wrong")],
];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Player,
    Opponent,
}

/// What counts in one side's remarks.
#[derive(Clone, Copy)]
struct Speaker {
    stamina: u16,
    skill: u16,
    toy: u16,
    defense: u16,
}

/// What one side's remarks are made with, and what they do on average.
struct Remark {
    gear: Gear,
    number: u16,
    /// The chance in 100 that one lands, and the Interest that it then takes.
    odds: i32,
    force: i32,
}

impl Remark {
    fn noun(&self) -> Noun {
        Noun::Gear(self.gear, self.number)
    }

    /// The rare defense never misses, and takes all.
    fn is_final(&self) -> bool {
        self.gear == Gear::Defense && self.number == RARE_GEAR
    }
}

impl Encounter {
    /// The challenger charms with a toy. The other answers with a defense, which the challenger's own softens.
    #[inline(never)]
    fn remark(&self, me: &Character, side: Side, config: &Config) -> Remark {
        let mine =
            Speaker { stamina: me.attributes[STAMINA], skill: me.attributes[SKILL], toy: me.toy, defense: me.defense };
        let theirs = Speaker { stamina: self.stamina, skill: self.skill, toy: self.toy, defense: self.defense };
        let Speaker { stamina, skill, toy, defense } = if side == Side::Player { mine } else { theirs };
        let listener = if side == Side::Player { theirs } else { mine };
        let challenger = if self.kind == EncounterKind::AMBUSH { Side::Opponent } else { Side::Player };
        let odds = odds(skill.into(), listener.skill.into());
        if side == challenger {
            let force = share(blow(toy, stamina), config.get(ConfigKey::MinusHp).into());
            return Remark { gear: Gear::Toy, number: toy, odds, force };
        }
        let force = scale(blow(defense, stamina), 2 * potency(defense), potency(defense) + potency(listener.defense));
        Remark { gear: Gear::Defense, number: defense, odds, force }
    }

    /// Whether plain charm should win it for `me` soon, and at little cost.
    #[inline(never)]
    pub fn is_walkover(&self, me: &Character, config: &Config) -> bool {
        let mine = self.remark(me, Side::Player, config);
        let theirs = self.remark(me, Side::Opponent, config);
        let turns = 1 + self.interest / share(mine.force, mine.odds).max(1);
        let cost = scale(theirs.force.max(1), theirs.odds * turns.min(WALKOVER_TURNS), 100);
        turns <= WALKOVER_TURNS && cost <= me.interest / WALKOVER_PART && !theirs.is_final()
    }

    /// Whether the other's next remark could take all the Interest that `me` has left.
    #[inline(never)]
    pub fn is_perilous(&self, me: &Character, config: &Config) -> bool {
        let theirs = self.remark(me, Side::Opponent, config);
        theirs.is_final() || share(theirs.force, 125) >= me.interest
    }

    /// Takes `amount` off the other's Interest, and keeps their gauge in step.
    #[inline(never)]
    fn wear(&mut self, amount: i32) {
        let left = (self.interest - amount).max(0);
        self.spent = u8::MAX - scale((u8::MAX - self.spent).into(), left, self.interest) as u8;
        self.interest = left;
    }
}

impl Character {
    /// Whether they are so low in Interest that nothing goes on without a key.
    pub fn is_in_danger(&self) -> bool {
        self.interest <= self.most_interest / 3
    }
}

impl Turn<'_, '_> {
    fn remark(&self, side: Side) -> Remark {
        self.me.encounter.remark(self.me, side, self.context.config)
    }

    /// The Interest that a plain remark takes at `percent` of its force, which is 0 if it falls flat.
    #[inline(never)]
    fn attempt(&mut self, side: Side, percent: i32) -> i32 {
        let remark = self.remark(side);
        match side {
            Side::Player if remark.is_final() => self.me.encounter.interest,
            Side::Opponent if remark.is_final() => self.me.interest,
            _ if self.me.chance(remark.odds) => self.me.about(share(remark.force, percent)),
            _ => 0,
        }
    }

    /// Makes a plain remark at `percent` of its force, tells of it, and gives what it takes.
    #[inline(never)]
    fn speak(&mut self, side: Side, percent: i32) -> i32 {
        let [miss, hit, parry] = match side {
            Side::Player => [message!("bout.miss"), message!("bout.hit"), message!("bout.parry")],
            Side::Opponent => [message!("bout.their_miss"), message!("bout.their_hit"), message!("bout.their_parry")],
        };
        let taken = self.attempt(side, percent);
        let remark = self.remark(side);
        let what = match remark.gear {
            _ if taken == 0 => miss,
            Gear::Toy => hit,
            Gear::Defense => parry,
        };
        self.event(what, taken, 0, remark.noun());
        taken
    }

    pub(super) fn charm(&mut self) -> Done {
        let taken = self.speak(Side::Player, 100);
        self.wear_down(taken);
        Ok(())
    }

    /// The approach that the other is in the mood for always lands, and any other falls flat.
    #[inline(never)]
    pub(super) fn approach(&mut self, approach: Approach) -> Done {
        let Encounter { manner, mood, interest, .. } = self.me.encounter;
        require(manner != Manner::NONE, message!("refuse.not_now"))?;
        let [right, wrong] = ANSWERS[approach.index()];
        let (what, percent) = match self.me.host(self.context.config) {
            Some(host) if manner == Manner::GUARDED && approach == host.soft_spot => {
                self.me.encounter.manner = Manner::FICKLE;
                (host.touched, SOFT_SPOT)
            }
            _ if approach == mood => (right, WELL_READ),
            _ => (wrong, 0),
        };
        self.tell(what, 0);
        if percent == 0 {
            self.reply();
            return Ok(());
        }
        let remark = self.remark(Side::Player);
        let taken = if remark.is_final() { interest } else { self.me.about(share(remark.force, percent)) };
        self.tell(message!("bout.landed"), taken);
        self.end_turn(taken, DISARMED);
        Ok(())
    }

    /// Ends the player's turn by taking `amount` off the other, who answers if they still can.
    pub(super) fn wear_down(&mut self, amount: i32) {
        self.end_turn(amount, 100);
    }

    /// The same, with an answer at `percent` of its force.
    #[inline(never)]
    fn end_turn(&mut self, amount: i32, percent: i32) {
        self.me.encounter.wear(amount);
        if self.me.encounter.interest == 0 { self.win() } else { self.reply_at(percent) }
    }

    pub(super) fn reply(&mut self) {
        self.reply_at(100);
    }

    #[inline(never)]
    fn reply_at(&mut self, percent: i32) {
        let taken = self.speak(Side::Opponent, percent);
        self.me.interest = (self.me.interest - taken).max(0);
        if self.me.interest == 0 { self.lose() } else { self.shift_mood() }
    }

    /// Trades plain remarks without telling them, until one side has no Interest or the player has fallen into danger.
    #[inline(never)]
    pub(super) fn trade_remarks(&mut self) {
        for _ in 0..4 * WALKOVER_TURNS {
            let taken = self.attempt(Side::Player, 100);
            self.me.encounter.wear(taken);
            if self.me.encounter.interest == 0 {
                return;
            }
            let taken = self.attempt(Side::Opponent, 100);
            self.me.interest = (self.me.interest - taken).max(0);
            if taken != 0 && self.me.is_in_danger() {
                return;
            }
        }
    }

    /// Tells in one line what the two have lost since they had `mine` and `theirs`, and ends the encounter if it is over.
    #[inline(never)]
    pub(super) fn sum_up(&mut self, mine: i32, theirs: i32) {
        let is_won = self.me.encounter.interest == 0;
        let what = if is_won { message!("bout.walkover") } else { message!("bout.stalled") };
        self.event(what, theirs - self.me.encounter.interest, mine - self.me.interest, Noun::None);
        if is_won {
            self.win();
        } else if self.me.interest == 0 {
            self.lose();
        }
    }

    /// Takes all the turns of a walkover at once.
    pub(super) fn finish(&mut self) -> Done {
        let mine = self.me.interest;
        let theirs = self.me.encounter.interest;
        self.trade_remarks();
        self.sum_up(mine, theirs);
        Ok(())
    }
}
