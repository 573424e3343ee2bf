//! What is said once in a call: hints, for a player's first rounds, and keys, for one who listens.

use super::Visit;
use super::rooms::Company;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::{Facility, Room};
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::figures::film_fee;
use heapless::Vec;

const ROUNDS_WITH_HINTS: u16 = 3;
/// There are no more things than this that are said once in a call.
const MOST_HINTS: usize = 16;
const FEW_EARPLUGS: u16 = 3;
/// The cash that is worth a warning, in films, and the rooms that are worth a map.
const FILMS_TO_BURN: i32 = 6;
const ROOMS_FOR_A_MAP: u32 = 12;

/// The hints that this call has had.
#[derive(Default)]
pub struct Hints(Vec<Message, MOST_HINTS>);

impl Visit<'_, '_> {
    fn wants_hints(&self) -> bool {
        self.me().person.total_rounds <= ROUNDS_WITH_HINTS && !self.me().has(Flags::EXPERT)
    }

    /// Gives a hint once in a call, and says whether it has done so now.
    #[inline(never)]
    pub(super) fn hint(&mut self, what: Message) -> bool {
        self.wants_hints() && self.tell_once(what)
    }

    /// Says `what` unless this call has had it, and says whether it has done so now.
    #[inline(never)]
    pub(super) fn tell_once(&mut self, what: Message) -> bool {
        let is_due = !self.hints.0.contains(&what) && self.hints.0.push(what).is_ok();
        if is_due {
            self.voice.tell(what);
        }
        is_due
    }

    /// A listener gets the keys once in a call, where others have them in every prompt.
    #[inline(never)]
    pub(super) fn read_out_keys(&mut self, keys: Message) {
        if self.voice.door.is_speech() && !self.me().has(Flags::EXPERT) {
            self.tell_once(keys);
        }
    }

    /// At most one hint in a room.
    #[inline(never)]
    pub(super) fn advise(&mut self, room: &Room, company: &Company) {
        if !self.wants_hints() {
            return;
        }
        let has_company = self.target(company, room.flags) != 0;
        let can_walk = self.game.config.is_on(ConfigKey::WalkTo);
        let me = self.me();
        let facility = room.visible_facility();
        let rooms_seen: u32 = me.person.seen.iter().map(|rooms| rooms.count_ones()).sum();
        let hints = [
            (true, if can_walk { message!("hint.wander") } else { message!("hint.walk") }),
            (has_company, message!("hint.challenge")),
            (me.interest < me.most_interest / 3, message!("hint.tired")),
            (me.has(Flags::KEY), message!("hint.key")),
            (facility == Some(Facility::Bar), message!("hint.bar")),
            (facility == Some(Facility::Films), message!("hint.films")),
            (facility == Some(Facility::Shop), message!("hint.shop")),
            (me.cash > FILMS_TO_BURN * film_fee(me.level), message!("hint.spend")),
            (me.earplugs < FEW_EARPLUGS, message!("hint.earplugs")),
            (rooms_seen > ROOMS_FOR_A_MAP, message!("hint.map")),
        ];
        for (is_apt, hint) in hints {
            if is_apt && self.hint(hint) {
                return;
            }
        }
    }
}
