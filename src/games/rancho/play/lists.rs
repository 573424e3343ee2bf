//! Long lists: players, rankings, who is online, and the day's log.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{message, random_line};
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::Card;
use crate::games::rancho::world::journal::Ring;
use crate::games::rancho::world::ranking::{Page, ROWS};
use crate::games::rancho::world::roster::Roster;
use core::cmp::Reverse;
use doorjamb::prelude::{Arg, Char, Line, Random, Stop};
use zerocopy::FromZeros;

/// Cards read at once.
const BATCH: u16 = 48;
/// The most of a day's log that is played.
const LOG: u32 = 400;

/// Gender, preference, and whether an employee, as a letter each.
pub fn letters(card: &Card) -> [Arg<'static>; 3] {
    let employee = if card.flags.contains(Flags::EMPLOYEE) { b'E' } else { b' ' };
    [b"MF"[usize::from(card.gender % 2)], b"SGB"[usize::from(card.preference % 3)], employee]
        .map(|letter| Char(letter).into())
}

impl Visit<'_, '_> {
    /// Lists everyone, or only those whom the caller may challenge.
    #[inline(never)]
    pub(super) fn list_players(&mut self, eligible: bool) -> Result<(), Stop> {
        let (mine, mut cards, mut listed) = (Card::of(self.me()), [Card::new_zeroed(); BATCH as usize], 0u16);
        speak!(self, "list.head");
        self.voice.door.flush();
        self.world.visit(&mut |_, _| Ok(()))?;
        for first in (1..self.world.players + 1).step_by(BATCH.into()) {
            Roster::peek()?.cards(first, &mut cards)?;
            for (number, card) in (first..self.world.players + 1).zip(&cards) {
                let open = number != self.world.me.number()
                    && mine.may_challenge(card, self.world.config, self.world.shared.epoch).is_ok();
                if card.level == 0 || eligible && !open {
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
    pub(super) fn rankings(&mut self) -> Result<(), Stop> {
        let (mut page, mut place, mut above) = (Page::new(), 0u16, 0);
        if self.world.players > 100 {
            speak!(self, "rank.sorting");
            self.voice.door.flush();
        }
        loop {
            self.world.visit(&mut |desk, me| {
                desk.turn_page(&mut page, (Reverse(me.data.experience), me.number())).map(|count| above = count)
            })?;
            speak!(self, "rank.head", above + 1);
            let mut roster = Roster::peek()?;
            for &(Reverse(experience), number) in &page {
                let card = roster.card(number)?;
                place += 1;
                speak!(self, "rank.row", place, number, &card.handle, card.level, experience, letters(&card)[2]);
            }
            drop(roster);
            if page.len() < ROWS || !self.voice.ask_more()? {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    pub(super) fn online(&mut self) -> Result<(), Stop> {
        let (header, mut others) = (Roster::peek()?.header()?, false);
        for presence in header.online() {
            let card = Roster::peek()?.card(presence.player)?;
            let is_this_call = presence.node == self.world.node && presence.player == self.world.me.number();
            if is_this_call || card.level == 0 {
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
    pub(super) fn daily_log(&mut self) -> Result<(), Stop> {
        self.world.visit(&mut |_, _| Ok(()))?;
        let (shared, mut headline) = (self.world.shared, Line::new());
        let (today, newest, mut any) = (shared.calendar().date, shared.newest[Ring::News as usize], false);
        random_line(b"STARTDAY.DAT", &mut Random::new(today.0.into()), &mut headline);
        speak!(self, "log.head", today.month().name(), today.of_month());
        self.voice.recite(&headline, None);
        self.voice.new_line();
        for sequence in shared.yesterday.max(newest.saturating_sub(LOG)) + 1..newest + 1 {
            if let Some(note) = self
                .world
                .read(Ring::News, sequence)?
                .filter(|note| note.to == 0 && { note.what } != message!("say.heard"))
            {
                if !self.voice.more()? {
                    break;
                }
                self.tell_note(&note);
                any = true;
            }
        }
        if !any {
            speak!(self, "log.empty");
        }
        Ok(())
    }
}
