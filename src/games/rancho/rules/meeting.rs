//! Who may challenge whom, and what characters do when someone walks in.

use super::character::{Character, EncounterKind, Flags, Gender, Handle, Preference, prefers};
use super::{Done, Noun, Refusal, Turn, require};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTION_NAMES, RoomFlags};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// What anyone can see of a character.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct RosterCard {
    pub handle: Handle,
    pub room: u16,
    /// 0 if there is no such character.
    pub level: u16,
    pub gender: Gender,
    pub preference: Preference,
    pub behavior: u8,
    pub flags: Flags,
    pub might: i32,
    pub beaten_in: u16,
    /// As in [`Person`](super::character::Person).
    pub cycle: u16,
    pub advancement: u8,
}

/// What a character does about someone who has walked in.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Reaction {
    Stay,
    Flee,
    Pounce,
}

use Reaction::{Flee, Pounce, Stay};

/// For each behavior: what it does about someone weaker, and about someone who is not.
const BEHAVIORS: [[Reaction; 2]; 7] =
    [[Stay, Stay], [Flee, Flee], [Pounce, Flee], [Stay, Flee], [Pounce, Stay], [Stay, Pounce], [Pounce, Pounce]];

impl RosterCard {
    #[inline(never)]
    pub fn of(character: &Character) -> Self {
        let person = &character.person;
        Self {
            handle: person.handle,
            room: person.room,
            level: character.level,
            gender: person.gender,
            preference: person.preference,
            behavior: character.behavior,
            flags: person.flags,
            might: character.might(),
            beaten_in: person.beaten_in,
            cycle: person.cycle,
            advancement: person.advancement,
        }
    }

    /// Whether there is such a character.
    pub fn is_someone(&self) -> bool {
        self.level != 0
    }

    /// Whether each of the two would try to charm the other.
    #[inline(never)]
    pub fn suits(&self, other: &Self) -> bool {
        prefers(self.gender, self.preference, other.gender) && prefers(other.gender, other.preference, self.gender)
    }

    /// Whether this one is so much the stronger that `other` should be warned.
    pub fn outclasses(&self, other: &Self) -> bool {
        self.might > other.might + other.might / 2
    }

    /// Whether this one may start an encounter with `other`, wherever the two are.
    #[inline(never)]
    pub fn may_challenge(&self, other: &Self, config: &Config, epoch: u16) -> Result<(), Refusal> {
        require(prefers(self.gender, self.preference, other.gender), message!("refuse.not_my_type"))?;
        require(prefers(other.gender, other.preference, self.gender), message!("refuse.not_their_type"))?;
        require(other.beaten_in != epoch, message!("refuse.recovering"))?;
        require(self.level <= other.level.saturating_add(config.get(ConfigKey::Diff)), message!("refuse.too_junior"))
    }

    /// What this one does about `visitor` in a room that is not safe.
    #[inline(never)]
    pub fn reaction(&self, visitor: &Self, config: &Config, epoch: u16) -> Reaction {
        match BEHAVIORS.get(usize::from(self.behavior)).map(|choices| choices[usize::from(visitor.might >= self.might)])
        {
            _ if self.beaten_in == epoch => Stay,
            Some(Pounce) if self.may_challenge(visitor, config, epoch).is_ok() => Pounce,
            Some(Flee) => Flee,
            _ => Stay,
        }
    }
}

impl Turn<'_, '_> {
    /// The other's card, if they are in this room and it is not a safe one.
    #[inline(never)]
    fn company(&mut self) -> Result<RosterCard, Refusal> {
        require(!self.here().flags.contains(RoomFlags::SAFE), message!("refuse.safe"))?;
        let card = self.other.as_ref().map(|other| RosterCard::of(other.character));
        card.filter(|card| card.room == self.me.person.room).ok_or(message!("refuse.absent"))
    }

    pub(super) fn challenge(&mut self) -> Done {
        let card = self.company()?;
        RosterCard::of(self.me).may_challenge(&card, self.context.config, self.context.epoch)?;
        require(self.me.interest > 0, message!("refuse.no_interest"))?;
        self.begin_encounter(EncounterKind::CHALLENGE);
        Ok(())
    }

    pub(super) fn meet(&mut self) -> Done {
        let Ok(card) = self.company() else { return Ok(()) };
        let here = self.here();
        let config = self.context.config;
        let Some(other) = self.other.as_mut().filter(|other| !other.online) else {
            return Ok(());
        };
        match card.reaction(&RosterCard::of(self.me), config, self.context.epoch) {
            Pounce if self.me.interest > 0 => self.begin_encounter(EncounterKind::AMBUSH),
            Flee => {
                let first = other.character.roll(6) as u8;
                let way = (first..first + 6).map(|way| way % 6).find(|&way| here.exit(way) != 0);
                let Some(way) = way.filter(|_| !other.character.chance(config.get(ConfigKey::Corner).into())) else {
                    self.tell(message!("meet.cornered"), 0);
                    return Ok(());
                };
                other.character.person.room = here.exit(way);
                self.event(message!("meet.fled"), 0, 0, Noun::Listed(DIRECTION_NAMES, way));
            }
            _ => {}
        }
        Ok(())
    }
}
