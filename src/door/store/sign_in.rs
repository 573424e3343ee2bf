//! Finding a caller's record, and choosing the name that it shows.

use super::account::Account;
use super::declaration::PLAYER_LIMIT;
use super::game_store::OpenStore;
use super::head;
use super::index::Scan;
use super::player::{Player, PlayerId, common_part};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::say;
use zerocopy::{FromZeros, IntoBytes};

/// A player who has not called for this many days gives way to a newcomer, if the store is full.
pub const LONG_GONE: u16 = 90;

/// Which names the sysop has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// Handles in a new game, and in a game from version 1 the names that it has always shown.
    Usual,
    Handles,
    RealNames,
}

/// Someone who wants to play.
#[derive(Clone, Copy)]
pub struct Visitor {
    /// The name that version 1 knew them by, which is all that a record from then has.
    pub name: Name,
    pub account: Account,
    pub naming: Naming,
}

/// How surely a record is a visitor's. A greater one wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    None,
    /// The visitor has no account, and goes by a name of the record's account.
    OtherName,
    /// One of them has no account, and the record has the name that the visitor would be given.
    GivenName,
    /// One of them has no account, and the record has the name that version 1 knew the visitor by.
    OldName,
    /// Their accounts match, by this many facts.
    Account(u8),
}

impl Visitor {
    fn likeness(&self, player: &Player<()>, given_name: &Name) -> Likeness {
        let account = &player.account;
        if !account.is_unknown() && !self.account.is_unknown() {
            return account.matches(&self.account).map_or(Likeness::None, Likeness::Account);
        }
        let (likeness, name) = if player.name == self.name {
            (Likeness::OldName, &self.name)
        } else if player.name == *given_name {
            (Likeness::GivenName, given_name)
        } else if account.real_name == self.name || account.handle == self.name {
            (Likeness::OtherName, &self.name)
        } else if account.spelling != 0 && account.spelling == self.account.spelling {
            // The record's name has a number after it, since another had the same question marks.
            (Likeness::OtherName, &self.name)
        } else {
            return Likeness::None;
        };
        if account.rules_out(&self.account, name) { Likeness::None } else { likeness }
    }
}

impl OpenStore<'_> {
    /// The name that the sysop or the age of the game prescribes for a visitor, if the board has given it.
    #[inline(never)]
    fn prescribed_name<'v>(&self, visitor: &'v Visitor) -> Option<&'v Name> {
        let keeps_names = self.main.header.keeps_names != 0;
        let name = match visitor.naming {
            Naming::Handles if keeps_names && !visitor.account.is_unknown() => &visitor.name,
            _ if keeps_names => return None,
            Naming::Usual | Naming::Handles => &visitor.account.handle,
            Naming::RealNames => &visitor.account.real_name,
        };
        Some(name).filter(|name| !name.is_empty())
    }

    /// The visitor's record, without the game's own part.
    #[inline(never)]
    pub fn recognise(&mut self, visitor: &Visitor) -> Result<Option<Player<()>>, Stop> {
        let given_name = self.prescribed_name(visitor).unwrap_or(&visitor.name);
        let keys = [visitor.name.hash(), given_name.hash()];
        let mut account = visitor.account;
        if account.is_unknown() {
            account.real_name = visitor.name;
            account.handle = visitor.name;
        }
        let tags = account.tags();
        let mut best = None;
        let mut best_likeness = Likeness::None;
        let mut player = Player::<()>::new_zeroed();
        let mut scan = Scan::default();
        while let Some(&entry) = self.main.next(&mut scan)? {
            let shares_tag = |place: usize| tags[place] != 0 && tags[place] == entry.tags[place];
            let is_candidate =
                entry.key == keys[0] || entry.key == keys[1] || shares_tag(0) || shares_tag(1) || shares_tag(2);
            if is_candidate && !self.is_computer(entry.mark) && self.load(scan.number, player.as_mut_bytes())? {
                let likeness = visitor.likeness(&player, given_name);
                if likeness > best_likeness {
                    best_likeness = likeness;
                    best = Some(player);
                }
            }
        }
        Ok(best)
    }

    /// The name that a known player should now have, if it is not the one that they have and nobody else has it.
    #[inline(never)]
    pub fn new_name(&mut self, visitor: &Visitor, player: &Player<()>) -> Result<Option<Name>, Stop> {
        let now = &visitor.account;
        let name = match self.prescribed_name(visitor) {
            Some(name) => name,
            None if player.name == player.account.handle && !now.handle.is_empty() => &now.handle,
            None if player.name == player.account.real_name && !now.real_name.is_empty() => &now.real_name,
            None => return Ok(None),
        };
        Ok((*name != player.name && !self.has_name(name)?).then_some(*name))
    }

    /// A name for a newcomer that nobody has: the usual one, or else their handle, or else the usual one and a number.
    #[inline(never)]
    pub fn free_name(&mut self, visitor: &Visitor) -> Result<Name, Stop> {
        let usual = self.prescribed_name(visitor).unwrap_or(&visitor.name);
        for name in [usual, &visitor.account.handle] {
            if !name.is_empty() && !self.has_name(name)? {
                return Ok(*name);
            }
        }
        let stem = usual.bytes().get(..Name::LIMIT - 5).unwrap_or(usual.bytes());
        let mut number = 2u16;
        loop {
            let mut numbered = heapless::Vec::<u8, { Name::LIMIT }>::new();
            say!(&mut numbered, "{} {}", stem, number);
            let name = Name::new(&numbered).unwrap_or(Name::NOBODY);
            if !self.has_name(&name)? {
                return Ok(name);
            }
            number += 1;
        }
    }

    /// The player who has been away longest, if that is [`LONG_GONE`] days or more.
    #[inline(never)]
    pub fn long_gone(&mut self) -> Result<Option<Player<()>>, Stop> {
        let mut latest_day = head::today().0.saturating_sub(LONG_GONE);
        let mut number = 0;
        let mut scan = Scan::default();
        while let Some(&entry) = self.next_player(&mut scan)? {
            if entry.day.0 <= latest_day && !self.is_computer(entry.mark) {
                latest_day = entry.day.0 - 1;
                number = scan.number;
            }
        }
        let mut player = Player::<()>::new_zeroed();
        Ok(self.load(number, player.as_mut_bytes())?.then_some(player))
    }

    /// Records that `player` has called today from `account`, and adds them if they are new. It gives their id.
    #[inline(never)]
    pub fn note_call(&mut self, player: &Player<()>, account: &Account) -> Result<PlayerId, Stop> {
        let mut buffer = [0; PLAYER_LIMIT];
        let row = buffer.get_mut(..self.layout.players.row_size().into()).unwrap_or_default();
        self.load(player.number(), row)?;
        let common = common_part(row);
        let before = *common;
        common.name = player.name;
        common.account = player.account;
        common.account.update(account);
        common.label.day = head::today();
        if common.as_bytes() != before.as_bytes() {
            self.save(row)?;
        }
        Ok(common_part(row).id())
    }

    /// Does what [`Player::rename`] does, to the stored record of player `number`.
    #[inline(never)]
    pub fn rename(&mut self, number: u16, name: &Name) -> Result<(), Stop> {
        let mut buffer = [0; PLAYER_LIMIT];
        let row = buffer.get_mut(..self.layout.players.row_size().into()).unwrap_or_default();
        if !self.load(number, row)? {
            return Ok(());
        }
        common_part(row).rename(name);
        self.save(row)
    }
}
