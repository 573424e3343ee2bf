//! A character's figures.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::rules::figures::threshold;
use crate::games::rancho::rules::{Gear, Noun};
use doorjamb::prelude::{Stop, cold};

impl Visit<'_, '_> {
    /// What a terminal will tell of anyone.
    #[inline(never)]
    pub(super) fn profile(&mut self, number: u16, who: &Character) {
        let gender = self.voice.word(message!("gender.name"), who.person.gender.index());
        let preference = self.voice.word(message!("preference.name"), who.person.preference.index());
        speak!(self, "status.head", &who.person.handle, number, who.level, &preference[..], &gender[..]);
        let [stamina, skill, knowledge, talent] = who.attributes;
        speak!(self, "status.attributes", stamina, skill, knowledge, talent);
        let toy = self.name(Noun::Gear(Gear::Toy, who.toy));
        let defense = self.name(Noun::Gear(Gear::Defense, who.defense));
        speak!(self, "status.gear", &toy[..], who.toy, &defense[..], who.defense);
        speak!(self, "status.record", who.most_interest, who.soda_wins, who.soda_losses);
    }

    #[inline(never)]
    pub(super) fn status(&mut self) -> Result<(), Stop> {
        cold(|| {
            self.game.refresh()?;
            let me = self.game.me.data;
            let config = self.game.config;
            self.profile(self.game.me.number(), &me);
            speak!(self, "status.now", me.interest, me.poise, me.most_poise, me.earplugs);
            speak!(
                self,
                "status.money",
                me.cash,
                me.bank,
                me.experience,
                (threshold(me.level + 1) - me.experience).max(0)
            );
            let left = |key, used| config.get(key).saturating_sub(used);
            let films = left(ConfigKey::AvTerm, me.round.films);
            let sodas = left(ConfigKey::Drink, me.round.sodas);
            let soaks = left(ConfigKey::MaxJacuzzi, me.round.soaks);
            speak!(
                self,
                "status.left",
                me.round.moves,
                films,
                sodas,
                soaks,
                me.rounds_left(config, self.game.world.today())
            );
            let behavior = self.voice.word(message!("behavior.name"), me.behavior);
            speak!(self, "status.behavior", &behavior[..], me.person.total_rounds);
            if me.has(Flags::KEY) {
                speak!(self, "status.key");
            }
            if me.person.beaten_in == self.game.world.epoch {
                speak!(self, "status.recovering");
            }
            if self.has_items() && self.confirm(message!("status.items"), 0)? {
                self.list_items();
            }
            Ok(())
        })
    }
}
