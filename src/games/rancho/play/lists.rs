//! Long lists: players, rankings, who is online, and past champions.

use super::Visit;
use super::pictures::{Picture, Stem};
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::champions::Champion;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::{Arg, Char, Rank, Stop, cold, text};
use heapless::Vec;
use zerocopy::FromZeros;

/// Cards read at once.
const CARDS_AT_ONCE: u16 = 48;
/// Players on a page of the rankings.
const RANKS: usize = 18;
/// How many of the latest champions the roll shows.
const CHAMPIONS: usize = 40;

/// Gender, preference, and whether an employee or a visitor, as a letter each.
pub fn letters(card: &RosterCard) -> [Arg<'static>; 3] {
    let guest = if card.flags.contains(Flags::VISITOR) { b'V' } else { b' ' };
    let employee = if card.flags.contains(Flags::EMPLOYEE) { b'E' } else { guest };
    [b"MF"[usize::from(card.gender.index())], b"SGB"[usize::from(card.preference.index())], employee]
        .map(|letter| Char(letter).into())
}

impl Visit<'_, '_> {
    /// Lists everyone, or only those whom the caller may challenge.
    #[inline(never)]
    pub(super) fn list_players(&mut self, eligible: bool) -> Result<(), Stop> {
        let mine = RosterCard::of(self.me());
        let mut cards = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
        let mut listed = 0u16;
        speak!(self, "list.head");
        self.voice.door.flush();
        self.game.refresh()?;
        for first in (1..self.game.last_number + 1).step_by(CARDS_AT_ONCE.into()) {
            Roster::peek()?.cards(first, &mut cards)?;
            for (number, card) in (first..self.game.last_number + 1).zip(&cards) {
                let open = number != self.game.me.number()
                    && mine.may_challenge(card, self.game.config, self.game.world.epoch).is_ok();
                if !card.is_someone() || eligible && !open {
                    continue;
                }
                if !self.voice.more()? {
                    return Ok(());
                }
                let [gender, preference, employee] = letters(card);
                speak!(self, "list.row", number, &card.handle, card.level, gender, preference, employee);
                listed += 1;
            }
        }
        speak!(self, "list.end", listed);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn local_rankings(&mut self) -> Result<(), Stop> {
        let mut page = Vec::<Rank, RANKS>::new();
        let mut place = 0u16;
        let mut my_place = 0;
        if self.game.last_number > 100 {
            speak!(self, "rank.sorting");
            self.voice.door.flush();
        }
        loop {
            self.game.visit(&mut |files, me| {
                my_place = files.store.turn_page(me.season, &mut page, Some(Rank::of(me)))?.place.unwrap_or(0);
                Ok(())
            })?;
            speak!(self, "rank.head", my_place);
            let mut roster = Roster::peek()?;
            for rank in &page {
                let card = roster.card(rank.number)?;
                place = place.saturating_add(1);
                speak!(self, "rank.row", place, rank.number, &card.handle, card.level, rank.score, letters(&card)[2]);
            }
            drop(roster);
            if !page.is_full() || !self.voice.ask_more()? {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    pub(super) fn online(&mut self) -> Result<(), Stop> {
        let header = Roster::peek()?.header()?;
        let mut others = false;
        for presence in header.online() {
            let card = Roster::peek()?.card(presence.player)?;
            let is_this_call = presence.node == self.game.node && presence.player == self.game.me.number();
            if is_this_call || !card.is_someone() {
                continue;
            }
            speak!(self, "online.row", presence.node, presence.player, &card.handle, card.level);
            others = true;
        }
        if !others {
            speak!(self, "online.none");
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn champions(&mut self) -> Result<(), Stop> {
        let mut roll = Vec::<Champion, CHAMPIONS>::new();
        self.game.read_champions(&mut roll)?;
        self.illustrate(Picture::File(Stem::from_iter(text!("F-CHAMPS"))))?;
        self.voice.tell(if roll.is_empty() { message!("champions.none") } else { message!("champions.head") });
        for champion in &roll {
            if !self.voice.more()? {
                return Ok(());
            }
            if champion.season == 0 {
                speak!(self, "champions.earlier", &champion.handle);
                continue;
            }
            let mut date = Vec::<u8, 12>::new();
            champion.day.write(&mut date);
            speak!(self, "champions.row", &champion.handle, &date[..], champion.level, champion.rounds);
        }
        cold(|| self.league_champions())
    }
}
