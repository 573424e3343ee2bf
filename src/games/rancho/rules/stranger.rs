//! Encounters with someone who has no record, such as a person in a scene.

use super::character::{Character, Encounter, EncounterKind, Ending, Gender, Handle};
use super::figures::{TOP_LEVEL, par_attribute, par_interest, share};
use super::manner::Manner;
use super::{Context, Outcome, Turn};
use crate::games::rancho::language::message;
use zerocopy::FromZeros;

/// Someone who exists for one encounter.
#[derive(Clone, Copy)]
pub struct Stranger {
    pub handle: Handle,
    pub gender: Gender,
    /// Their level less the player's. They are at par for it.
    pub levels_above: i8,
    pub manner: Manner,
}

impl Encounter {
    /// One with someone who has no record, and whose figures are `strength` hundredths of par for `level`.
    #[inline(never)]
    pub(super) fn against_figures(kind: EncounterKind, level: u16, strength: i32) -> Self {
        let attribute = share(par_attribute(level), strength) as u16;
        let gear = share(level.into(), strength).max(1) as u16;
        Self {
            kind,
            level: level as u8,
            stamina: attribute,
            skill: attribute,
            toy: gear,
            defense: gear,
            interest: share(par_interest(level), strength),
            ..Self::new_zeroed()
        }
    }
}

/// Begins an encounter with a stranger, for a player who is in no other. It may be over at once, and
/// [`Character::ending`] says how it ended. Only Interest and earplugs are at stake, so any prize or fine is for the
/// caller of this function to give.
#[inline(never)]
pub fn begin(me: &mut Character, stranger: &Stranger, context: &mut Context, outcome: &mut Outcome) {
    let level = me.level.saturating_add_signed(stranger.levels_above.into()).clamp(1, TOP_LEVEL);
    me.encounter = Encounter::against_figures(EncounterKind::STRANGER, level, 100);
    me.encounter.handle = stranger.handle;
    me.encounter.gender = stranger.gender;
    let turn = &mut Turn { me, other: None, context, outcome };
    if turn.me.interest == 0 {
        turn.me.leave_encounter(Ending::LOST);
        return turn.tell(message!("bout.outcharmed"), 0);
    }
    turn.tell(message!("bout.stranger"), level.into());
    turn.open(stranger.manner);
}
