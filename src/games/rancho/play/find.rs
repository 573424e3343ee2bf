//! Finding a character by a name, or part of one.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::Stop;
use doorjamb::prelude::parse::to_upper;
use heapless::Vec;
use zerocopy::FromZeros;

const CARDS_AT_ONCE: u16 = 24;
/// The most that are listed when a name fits several.
const MOST_LISTED: usize = 12;

/// Whom a name fits.
pub enum Match {
    Nobody,
    One(u16),
    /// They have been listed.
    Several,
}

/// Whether any word of `name` starts with `typed`, in any case.
#[inline(never)]
pub fn has_word_starting(name: &[u8], typed: &[u8]) -> bool {
    let mut starts = (0..name.len()).filter(|&at| at == 0 || name[at - 1] == b' ');
    starts.any(|at| {
        let rest = &name[at..];
        rest.len() >= typed.len() && rest.iter().zip(typed).all(|(&one, &other)| to_upper(one) == to_upper(other))
    })
}

impl Visit<'_, '_> {
    /// Finds the one whose whole name is `typed`, or else those, besides the caller, with a word that starts so.
    #[inline(never)]
    pub(super) fn find_named(&mut self, typed: &[u8]) -> Result<Match, Stop> {
        let wanted = Handle::new(typed, 0);
        let mut cards = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
        let mut found = Vec::<u16, MOST_LISTED>::new();
        self.game.refresh()?;
        let end = self.game.last_number + 1;
        for first in (1..end).step_by(CARDS_AT_ONCE.into()) {
            Roster::peek().cards(first, &mut cards)?;
            for (number, card) in (first..end).zip(&cards).filter(|(_, card)| card.is_someone()) {
                if card.handle.reads_as(&wanted) {
                    return Ok(Match::One(number));
                }
                if number != self.game.me.number() && has_word_starting(card.handle.bytes(), typed) {
                    let _ = found.push(number);
                }
            }
        }
        match found[..] {
            [] => return Ok(Match::Nobody),
            [number] => return Ok(Match::One(number)),
            _ => speak!(self, "list.several"),
        }
        for number in found {
            let card = Roster::peek().card(number)?;
            self.list_player(number, &card);
        }
        Ok(Match::Several)
    }
}
