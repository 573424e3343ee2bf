//! Long lists: players, rankings, who is online, and past champions.

use super::Visit;
use super::pictures::Picture;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::{Flags, Handle};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::champions::Champion;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::{Char, Line, Rank, Stop, cold};
use heapless::Vec;
use zerocopy::FromZeros;

/// Cards read at once.
const CARDS_AT_ONCE: u16 = 24;
/// Players on a page of the rankings.
const RANKS: usize = 18;
/// How many of the latest champions the roll shows.
const CHAMPIONS: usize = 40;

/// Who is in a list of players.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    Everyone,
    /// Those whom the caller may challenge.
    Challengeable,
}

/// Why someone is at the resort, in the order of the language file.
#[derive(Clone, Copy)]
enum Role {
    Guest,
    Employee,
    Visitor,
}

impl Role {
    fn of(card: &RosterCard) -> Self {
        if card.flags.contains(Flags::EMPLOYEE) {
            Self::Employee
        } else if card.flags.contains(Flags::VISITOR) {
            Self::Visitor
        } else {
            Self::Guest
        }
    }

    fn letter(self) -> Char {
        Char(match self {
            Self::Guest => b' ',
            Self::Employee => b'E',
            Self::Visitor => b'V',
        })
    }
}

impl Visit<'_, '_> {
    /// A word of a list, which only speech has a use for. Others are spared the reading of it.
    #[inline(never)]
    fn spoken_word(&mut self, list: Message, index: u8) -> Handle {
        let word = if self.voice.door.is_speech() { self.voice.word(list, index) } else { Line::new() };
        Handle::new(&word, 0)
    }

    /// Gives someone's line in a list of players.
    #[inline(never)]
    pub(super) fn list_player(&mut self, number: u16, card: &RosterCard) {
        let role = Role::of(card);
        let gender = card.gender.index();
        let preference = card.preference.index();
        let gender_word = self.spoken_word(message!("gender.name"), gender);
        let preference_word = self.spoken_word(message!("preference.name"), preference);
        let role_word = self.spoken_word(message!("role.name"), role as u8);
        speak!(
            self,
            "list.row",
            number,
            &card.handle,
            card.level,
            Char(b"MF"[usize::from(gender)]),
            Char(b"SGB"[usize::from(preference)]),
            role.letter(),
            gender_word.bytes(),
            preference_word.bytes(),
            role_word.bytes()
        );
    }

    #[inline(never)]
    pub(super) fn list_players(&mut self, wanted: Listed) -> Result<(), Stop> {
        cold(|| {
            let mine = RosterCard::of(self.me());
            let mut cards = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
            let mut listed = 0u16;
            speak!(self, "list.head");
            self.voice.door.flush();
            self.game.refresh()?;
            for first in (1..self.game.last_number + 1).step_by(CARDS_AT_ONCE.into()) {
                Roster::peek().cards(first, &mut cards)?;
                for (number, card) in (first..self.game.last_number + 1).zip(&cards) {
                    let open = number != self.game.me.number()
                        && mine.may_challenge(card, self.game.config, self.game.world.epoch).is_ok();
                    if !card.is_someone() || wanted == Listed::Challengeable && !open {
                        continue;
                    }
                    if !self.voice.more()? {
                        return Ok(());
                    }
                    self.list_player(number, card);
                    listed += 1;
                }
            }
            speak!(self, "list.end", listed);
            Ok(())
        })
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
            if place == 0 || self.voice.has_columns() {
                speak!(self, "rank.head", my_place);
            }
            let mut roster = Roster::peek();
            for rank in &page {
                let card = roster.card(rank.number)?;
                let role = Role::of(&card);
                let role_word = self.spoken_word(message!("role.name"), role as u8);
                place = place.saturating_add(1);
                speak!(
                    self,
                    "rank.row",
                    place,
                    rank.number,
                    &card.handle,
                    card.level,
                    rank.score,
                    role.letter(),
                    role_word.bytes()
                );
            }
            drop(roster);
            if !page.is_full() || !self.voice.more_of_page()? {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    pub(super) fn online(&mut self) -> Result<(), Stop> {
        cold(|| {
            let header = Roster::peek().header()?;
            let mut others = false;
            for presence in header.online() {
                let card = Roster::peek().card(presence.player)?;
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
        })
    }

    #[inline(never)]
    pub(super) fn champions(&mut self) -> Result<(), Stop> {
        cold(|| self.roll_of_champions())
    }

    fn roll_of_champions(&mut self) -> Result<(), Stop> {
        let mut roll = Vec::<Champion, CHAMPIONS>::new();
        self.game.read_champions(&mut roll)?;
        self.illustrate(Picture::Champions)?;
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
            let day = champion.day;
            day.write(&mut date);
            speak!(
                self,
                "champions.row",
                &champion.handle,
                &date[..],
                champion.level,
                champion.rounds,
                day.month().name(),
                day.of_month()
            );
        }
        self.league_champions()
    }
}
