//! The Super SysOp Bar, and what the sysop's editor has done to the caller.

use super::Visit;
use super::rooms::Detail;
use crate::games::rancho::editor::fields::{BEHAVIORS, GENDERS, PREFERENCES, items, word};
use crate::games::rancho::rules::character::{Flags, ILL};
use crate::games::rancho::saved::records::{PlayerRecord, World};
use doorjamb::prelude::{Door, Stop, say, text};

/// Whether the sysop has run the editor since the caller's record was read.
#[derive(PartialEq)]
pub enum Edited {
    Yes,
    No,
}

/// Fills the bar with a player's figures.
#[inline(never)]
pub fn fill_bar(door: &mut Door, player: &PlayerRecord, world: &World) {
    let me = &player.data;
    let person = &player.data.person;
    let [stamina, skill, knowledge, talent] = me.attributes;
    let rounds = me.rounds_used(world.today());
    door.bar(0, |out| {
        let preference = word(PREFERENCES, person.preference.index());
        let gender = word(GENDERS, person.gender.index());
        say!(out, " ~L{}{@26,0}~P{} {}", person.handle.bytes(), &preference[..], &gender[..]);
        let behavior = word(BEHAVIORS, me.behavior);
        say!(out, "{@44,0}{}{@62,0}~O#~P{}~L", &behavior[..], player.number());
        let states = [
            (me.has(Flags::BANNED), text!("Banned")),
            (me.has(Flags::EARWORM) || rounds == ILL, text!("Earworm")),
            (me.round.is_in_hall(), text!("In the Hall")),
            (person.beaten_in == world.epoch, text!("Recovering")),
            (me.has(Flags::KEY), text!("Hall key")),
            (me.has(Flags::EMPLOYEE), text!("Employee")),
        ];
        states.iter().filter(|(holds, _)| *holds).take(1).for_each(|&(_, state)| say!(out, " {}", state));
    });
    door.bar(1, |out| {
        say!(out, " ~OLevel ~P{} ~OXP ~P{,}{@26,0}~OCash ~P{$}", me.level, me.experience, me.cash);
        say!(out, "{@44,0}~OBank ~P{$}{@62,0}~ORm ~P{} ~OMoves ~P{}", me.bank, person.room, me.round.moves);
    });
    door.bar(2, |out| {
        say!(
            out,
            " ~OInterest ~P{}/{}{@25,0} ~OCo-ord ~P{}/{}",
            me.interest,
            me.most_interest,
            me.poise,
            me.most_poise
        );
        say!(
            out,
            "{@43,0} ~OToy ~P{} ~ODef ~P{}{@62,0}~OPlugs ~P{} ~OItems ~P{}",
            me.toy,
            me.defense,
            me.earplugs,
            items(me)
        );
    });
    door.bar(3, |out| {
        say!(out, " ~OStamina ~P{} ~OSkill ~P{}{@25,0} ~OKnow ~P{} ~OTal ~P{}", stamina, skill, knowledge, talent);
        say!(out, "{@43,0} ~OSodas ~P{}-{}{@62,0}~OPlays ~P", me.soda_wins, me.soda_losses);
        say!(out, "{} ~Oof ~P{}", if rounds == ILL { 0 } else { rounds }, person.total_rounds);
    });
}

impl Visit<'_, '_> {
    /// Brings the bar up to date. The caller's answer goes first.
    #[inline(never)]
    pub(super) fn show_bar(&mut self) {
        let game = &self.game;
        let door = &mut *self.voice.door;
        let state = (if game.has_character() { game.me.saves() } else { 0 }, game.world.epoch);
        if self.bar_shows.replace(state) == Some(state) {
            return;
        }
        door.send();
        if game.has_character() {
            return fill_bar(door, &game.me, &game.world);
        }
        let name = door.caller().name;
        door.bar(0, |out| say!(out, " ~L{} ~Ohas no character yet.", &name));
        (1..4).for_each(|row| door.bar(row, |_| {}));
    }

    /// Reads the caller's record afresh if the editor has run.
    #[inline(never)]
    pub(super) fn heed_editor(&mut self) -> Result<Edited, Stop> {
        let edited = self.voice.door.take_edited();
        let room = self.me().person.room;
        if edited {
            self.game.refresh()?;
            if room != self.me().person.room {
                self.due_description = Some(Detail::Whole);
            }
        }
        Ok(if edited { Edited::Yes } else { Edited::No })
    }
}
