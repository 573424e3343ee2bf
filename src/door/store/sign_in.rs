//! Finding a caller's record, and choosing the name that it shows.

use super::account::{SpeechChoice, StoredAccount};
use super::declaration::PLAYER_LIMIT;
use super::game_store::OpenStore;
use super::head;
use super::index::Scan;
use super::player::{Player, PlayerId, common_part};
use crate::door::name::{MisreadNames, Name};
use crate::door::stop::Stop;
use crate::say;
use crate::sys::hot;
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
    pub account: StoredAccount,
    pub naming: Naming,
    pub misread: MisreadNames,
    /// By another of the board's drop files, version 1 knew them by their handle.
    pub has_gone_by_handle: bool,
}

/// What a store has of a visitor.
pub enum Recognition {
    /// Their record.
    Known,
    /// No record, but that of someone with their user number and real name, who they may be under a new handle.
    OtherHandle,
    /// Nothing.
    Stranger,
}

/// How surely a record is a visitor's. A greater one wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    None,
    /// The record is another's, though the visitor may be that player under a new handle.
    OtherHandle,
    /// The record has no account, and the visitor's handle as its name.
    OldHandle,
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
    /// The likeness that no record can better.
    fn greatest_likeness(&self) -> Likeness {
        let account = &self.account;
        if account.is_unknown() {
            Likeness::OldName
        } else {
            Likeness::Account(account.matches(account).unwrap_or(u8::MAX))
        }
    }

    fn likeness(&self, player: &Player<()>, given_name: &Name) -> Likeness {
        let mut account = player.account;
        account.correct(&self.account, &self.misread);
        let likeness = if account.is_unknown() || self.account.is_unknown() {
            self.likeness_by_name(&player.name, &account, given_name)
        } else {
            account.matches(&self.account).map(Likeness::Account)
        };
        match likeness {
            Some(likeness) => likeness,
            None if account.may_have_become(&self.account) => Likeness::OtherHandle,
            None => Likeness::None,
        }
    }

    /// How like the visitor a record with `stored_name` and `account` is, when one of the two accounts is not known.
    fn likeness_by_name(&self, stored_name: &Name, account: &StoredAccount, given_name: &Name) -> Option<Likeness> {
        let misread = self.misread.name;
        let is_visitors = |name: &Name| *name == self.name || name.hash() == misread;
        let (likeness, name) = if is_visitors(stored_name) {
            (Likeness::OldName, &self.name)
        } else if stored_name == given_name {
            (Likeness::GivenName, given_name)
        } else if is_visitors(&account.real_name) || is_visitors(&account.handle) {
            (Likeness::OtherName, &self.name)
        } else if account.spelling != 0 && account.spelling == self.account.spelling {
            // The record's name has a number after it, since another had the same question marks.
            (Likeness::OtherName, &self.name)
        } else if self.has_gone_by_handle && *stored_name == self.account.handle {
            (Likeness::OldHandle, stored_name)
        } else {
            return None;
        };
        (!account.rules_out(&self.account, name)).then_some(likeness)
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

    /// The name that a visitor would be given, if nobody else had it.
    pub fn usual_name<'v>(&self, visitor: &'v Visitor) -> &'v Name {
        self.prescribed_name(visitor).unwrap_or(&visitor.name)
    }

    /// Notes the call of a visitor whose hint leads to their record, and whose name stays as it is. It says whether it has,
    /// and then `player` is that record, without the game's own part. Their row is read only once.
    #[inline(never)]
    pub fn note_return(&mut self, visitor: &Visitor, player: &mut Player<()>) -> Result<bool, Stop> {
        let mut buffer = [0; PLAYER_LIMIT];
        let row = buffer.get_mut(..self.layout.players.row_size().into()).unwrap_or_default();
        let given_name = self.usual_name(visitor);
        let hinted = self.main.hint(given_name.hash())?;
        let is_there = self.load(hinted, row)?;
        let stored = common_part(row);
        *player = *stored;
        let is_theirs = is_there
            && !self.is_computer(player.mark)
            && visitor.likeness(player, given_name) == visitor.greatest_likeness();
        if !is_theirs || self.new_name(visitor, player)?.is_some() {
            return Ok(false);
        }
        stored.account.update(&visitor.account);
        stored.label.day = head::today();
        if stored.as_bytes() != player.as_bytes() || stored.name.hash() != stored.label.key {
            self.save_again(row)?;
        }
        Ok(true)
    }

    /// Reads the record that is most like the visitor's into `best`, without the game's own part.
    #[inline(never)]
    pub fn recognise(&mut self, visitor: &Visitor, best: &mut Player<()>) -> Result<Recognition, Stop> {
        let recognition = self.search_for(visitor, best)?;
        if let Recognition::Known = recognition {
            self.main.leave_hint(self.usual_name(visitor).hash(), best.number())?;
        }
        Ok(recognition)
    }

    #[inline(never)]
    fn search_for(&mut self, visitor: &Visitor, best: &mut Player<()>) -> Result<Recognition, Stop> {
        hot();
        let given_name = self.usual_name(visitor);
        let misread = &visitor.misread;
        let keys =
            [visitor.name.hash(), given_name.hash(), visitor.account.handle.hash(), misread.name, misread.handle];
        let mut account = visitor.account;
        if account.is_unknown() {
            account.real_name = visitor.name;
            account.handle = visitor.name;
        }
        let tags = account.tags();
        let mut best_likeness = Likeness::None;
        let mut player = Player::<()>::new_zeroed();
        let mut scan = Scan::default();
        while let Some(entry) = self.main.next(&mut scan)? {
            let shares_tag = |place: usize| tags[place] != 0 && tags[place] == entry.tags[place];
            let is_candidate =
                entry.key != 0 && keys.contains(&{ entry.key }) || shares_tag(0) || shares_tag(1) || shares_tag(2);
            if is_candidate && !self.is_computer(entry.mark) && self.load(scan.number, player.as_mut_bytes())? {
                let likeness = visitor.likeness(&player, given_name);
                if likeness > best_likeness {
                    best_likeness = likeness;
                    *best = player;
                }
            }
        }
        Ok(match best_likeness {
            Likeness::None => Recognition::Stranger,
            Likeness::OtherHandle => Recognition::OtherHandle,
            _ => Recognition::Known,
        })
    }

    /// The name that a known player should now have, if it is not the one that they have and nobody else has it.
    #[inline(never)]
    pub fn new_name(&mut self, visitor: &Visitor, player: &Player<()>) -> Result<Option<Name>, Stop> {
        let now = &visitor.account;
        let name = match self.prescribed_name(visitor) {
            Some(name) => name,
            None if player.name == player.account.handle && !now.handle.is_empty() => &now.handle,
            None if player.name == player.account.real_name && !now.real_name.is_empty() => &now.real_name,
            None if player.name.hash() == visitor.misread.name => &visitor.name,
            None => return Ok(None),
        };
        Ok((*name != player.name && !self.has_name(name)?).then_some(*name))
    }

    /// A name for a newcomer that nobody has: the usual one, or else their handle, or else the usual one and a number.
    #[inline(never)]
    pub fn free_name(&mut self, visitor: &Visitor) -> Result<Name, Stop> {
        let usual = self.usual_name(visitor);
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
                latest_day = entry.day.0.saturating_sub(1);
                number = scan.number;
            }
        }
        let mut player = Player::<()>::new_zeroed();
        Ok(self.load(number, player.as_mut_bytes())?.then_some(player))
    }

    /// Records that `player` has called today from `account`, and adds them if they are new. It gives their id.
    #[inline(never)]
    pub fn note_call(&mut self, player: &Player<()>, account: &StoredAccount) -> Result<PlayerId, Stop> {
        let mut noted = *player;
        noted.account.update(account);
        noted.label.day = head::today();
        if noted.label.serial == 0 {
            self.add_newcomer(noted.as_mut_bytes())?;
        } else if !self.is_current(&player.label)?
            || noted.as_bytes() != player.as_bytes()
            || noted.name.hash() != noted.label.key
        {
            self.save_call(&noted)?;
        }
        Ok(noted.id())
    }

    /// Gives the stored record of a player the name, the account and the day that `noted` has.
    #[inline(never)]
    fn save_call(&mut self, noted: &Player<()>) -> Result<(), Stop> {
        let mut buffer = [0; PLAYER_LIMIT];
        let row = buffer.get_mut(..self.layout.players.row_size().into()).unwrap_or_default();
        self.load(noted.number(), row)?;
        let common = common_part(row);
        common.name = noted.name;
        common.account = noted.account;
        common.label.day = noted.label.day;
        self.save_again(row)
    }

    /// Records whether the player `id` wants speech, unless they have been deleted.
    #[inline(never)]
    pub fn note_speech(&mut self, id: PlayerId, choice: SpeechChoice) -> Result<(), Stop> {
        let mut buffer = [0; PLAYER_LIMIT];
        let row = buffer.get_mut(..self.layout.players.row_size().into()).unwrap_or_default();
        if !self.load(id.number(), row)? || common_part(row).id() != id {
            return Ok(());
        }
        common_part(row).account.speech = choice;
        self.save_again(row)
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
        self.save_again(row)
    }
}
