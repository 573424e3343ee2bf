//! The Hall of Fun: twenty doors, and an owner at the end.

use super::character::{BI, Character, Encounter, EncounterKind, FEMALE, Flags, GAY, Gender, Handle, STRAIGHT};
use super::figures::{DOORS, door_level, door_strength, hall_prize};
use super::manner::Manner;
use super::{Done, Gear, Noun, Turn, require};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;

impl Character {
    /// The gender of whoever is behind the next door. The last is an owner's.
    pub fn gender_behind_door(&self) -> Gender {
        let is_same = match self.person.preference {
            GAY => true,
            BI => self.round.door.is_multiple_of(2),
            _ => false,
        };
        if is_same { self.person.gender } else { self.person.gender.opposite() }
    }

    /// Which owner waits for them: the two women are 0 and 1, and the two men 2 and 3.
    pub fn owner(&self) -> u8 {
        u8::from(self.gender_behind_door() != FEMALE) * 2 + u8::from(self.person.preference != STRAIGHT)
    }
}

impl Turn<'_, '_> {
    pub(super) fn enter_hall(&mut self) -> Done {
        self.at(Facility::Hall)?;
        require(self.me.round.halls == 0, message!("refuse.hall_again"))?;
        require(self.me.interest > 0, message!("refuse.no_interest"))?;
        require(self.me.has(Flags::KEY) || !self.context.config.is_on(ConfigKey::VkrKey), message!("refuse.no_key"))?;
        self.me.person.flags.remove(Flags::KEY);
        self.me.round.halls = 1;
        self.me.round.door = 1;
        self.tell(message!("hall.enter"), 0);
        Ok(())
    }

    pub(super) fn knock(&mut self, name: &Handle) -> Done {
        if self.context.config.is_on(ConfigKey::VkrMoves) {
            self.me.round.moves = self.me.round.moves.checked_sub(1).ok_or(message!("refuse.no_moves"))?;
        }
        let door = self.me.round.door;
        let me = &mut *self.me;
        let level = door_level(door);
        let strength = door_strength(door) - 8 + me.roll(17);
        me.encounter = Encounter::against_figures(EncounterKind::HALL, level, strength);
        me.encounter.handle = *name;
        me.encounter.gender = me.gender_behind_door();
        self.event(
            if door > DOORS { message!("hall.owner") } else { message!("hall.door") },
            door.into(),
            level.into(),
            Noun::None,
        );
        self.open(Manner::NONE);
        Ok(())
    }

    pub(super) fn win_door(&mut self, encounter: &Encounter, points: i32) {
        if self.me.round.door > DOORS {
            self.outcome.champion = true;
            return self.news(message!("news.champion"), None, 0);
        }
        let prize = self.me.about(hall_prize(encounter.level));
        self.me.earn(prize);
        self.me.round.door += 1;
        self.event(message!("hall.won"), points, prize, Noun::None);
        for gear in [Gear::Toy, Gear::Defense] {
            if encounter.toy > self.me.gear(gear) {
                self.me.set_gear(gear, encounter.toy);
                self.event(message!("bout.gear_won"), 0, 0, Noun::Gear(gear, encounter.toy));
            }
        }
        self.gain(points);
    }

    #[inline(never)]
    pub(super) fn leave_hall(&mut self) -> Done {
        self.tell(message!("hall.leave"), i32::from(self.me.round.door) - 1);
        self.me.round.door = 0;
        self.me.round.soaks = 0;
        Ok(())
    }
}
