//! The store and the roster, open together under the lock.

use super::notes::{Memo, PERSONAL, Posting, SPEECH};
use super::records::{EMPLOYEE_MARK, PlayerRecord, SAVES, Store, World, is_visitor};
use super::roster::Roster;
use crate::games::rancho::league::parcels::Parcel;
use crate::games::rancho::rules::character::{Character, Flags, Handle};
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{Change, Lock, Name, PlayerId, Scan, Stop, very_cold};
use heapless::Vec;
use zerocopy::FromZeros;

/// The most notes that one transaction adds or removes.
pub const MOST_NOTES: usize = 16;

/// The changes of one transaction.
pub type Changes<'a> = Vec<Change<'a, Character, World, Memo>, { MOST_NOTES + 3 }>;

/// Holding one proves that the lock is held.
pub struct OpenGame<'a> {
    pub lock: &'a Lock,
    pub store: Store<'a>,
    pub roster: Roster,
    /// Every transaction saves it.
    pub world: World,
    /// No other caller is online.
    pub(super) is_alone: bool,
    /// The number and the level of the caller, if their card may wait.
    walker: Option<(u16, u16)>,
    /// The caller has been saved without their card.
    pub(super) is_card_behind: bool,
}

/// Copies what the index knows of a player from their character.
pub fn label(player: &mut PlayerRecord) {
    if is_visitor(player) {
        return;
    }
    player.score = player.data.experience.into();
    player.mark = if player.data.has(Flags::EMPLOYEE) { EMPLOYEE_MARK } else { 0 };
}

impl<'a> OpenGame<'a> {
    #[inline(never)]
    pub fn open(lock: &'a Lock) -> Result<Self, Stop> {
        let store = SAVES.open(lock)?;
        let roster = Roster::open(lock);
        Ok(Self { lock, world: store.world(), store, roster, is_alone: false, walker: None, is_card_behind: false })
    }

    /// Finishes the upgrade from version 1, if that is under way. Maintenance and the sysop's jobs start with this.
    #[inline(never)]
    pub fn finish_upgrade(&mut self) -> Result<(), Stop> {
        if self.world.old_rings.are_waiting() { very_cold(|| self.import_rings()) } else { Ok(()) }
    }

    /// The record of player `number`, if they have a character in this game.
    #[inline(never)]
    pub fn character(&mut self, number: u16) -> Result<Option<PlayerRecord>, Stop> {
        let mut player = self.record(number)?;
        player.take_if(|player| !self.world.has(player));
        Ok(player)
    }

    /// The same, for the player that `id` refers to.
    #[inline(never)]
    pub fn character_of(&mut self, id: PlayerId) -> Result<Option<PlayerRecord>, Stop> {
        let mut player = self.character(id.number())?;
        player.take_if(|player| player.id() != id);
        Ok(player)
    }

    /// The record of player `number`, with or without a character.
    #[inline(never)]
    pub fn record(&mut self, number: u16) -> Result<Option<PlayerRecord>, Stop> {
        let mut player = self.store.player_numbered(number)?;
        if let Some(player) = &mut player {
            player.data.limit_figures();
        }
        Ok(player)
    }

    /// The guest who is called `name`, or else such an employee.
    #[inline(never)]
    pub fn record_named(&mut self, name: &Name) -> Result<Option<PlayerRecord>, Stop> {
        if let Some(guest) = self.store.player_named(name)? {
            return self.record(guest.number());
        }
        let scan = &mut Scan::default();
        while let Some(&entry) = self.store.next_player(scan)? {
            if entry.mark == EMPLOYEE_MARK
                && let Some(employee) = self.record(scan.number)?
                && employee.name == *name
                && !is_visitor(&employee)
            {
                return Ok(Some(employee));
            }
        }
        Ok(None)
    }

    /// Gives `wanted`, with a number after it if anyone goes by it.
    pub fn free_handle(&mut self, wanted: &Handle) -> Result<Handle, Stop> {
        self.roster.free_handle(wanted, self.store.last_number())
    }

    /// Whether `handle` is a new one for `player`, and is someone else's.
    #[inline(never)]
    pub fn is_taken(&mut self, handle: &Handle, player: &PlayerRecord) -> Result<bool, Stop> {
        Ok(!handle.reads_as(&player.data.person.handle) && self.roster.has_handle(handle, self.store.last_number())?)
    }

    /// Makes the character in `player` one of this game, who has been here today. It saves nothing.
    pub fn admit(&self, player: &mut PlayerRecord) {
        player.season = self.world.season;
        player.data.person.cycle = self.world.calendar.days_run;
    }

    /// Notes that a guest has been here today, unless that is known.
    #[inline(never)]
    pub fn note_presence(&mut self, player: &mut PlayerRecord) -> Result<(), Stop> {
        let today = self.world.calendar.days_run;
        if !self.world.has(player) || player.data.has(Flags::EMPLOYEE) || player.data.person.cycle == today {
            return Ok(());
        }
        player.data.person.cycle = today;
        player.data.person.pages_today = 0;
        self.save(player)
    }

    /// Saves one player and nothing else.
    #[inline(never)]
    pub fn save(&mut self, player: &mut PlayerRecord) -> Result<(), Stop> {
        label(player);
        self.store.save(player)?;
        self.update_card(player)
    }

    /// Says that the caller is on the move. Moving their card takes longer than all the rest, so it waits until
    /// the caller stops and someone is online to see it, unless it has a new level for the caller's own lists.
    pub fn let_card_wait(&mut self, me: &PlayerRecord) {
        self.walker = Some((me.number(), me.data.level));
    }

    pub fn save_world(&mut self) -> Result<(), Stop> {
        self.store.save_world(&self.world)
    }

    /// Saves up to two players, their news and the world: all of them or none.
    pub fn save_all(&mut self, players: &mut [&mut PlayerRecord], postings: &[Posting]) -> Result<(), Stop> {
        self.save_and_send(players, postings, None)
    }

    /// The same, with anything that is to go to another board.
    #[inline(never)]
    pub fn save_and_send(
        &mut self,
        players: &mut [&mut PlayerRecord],
        postings: &[Posting],
        parcel: Option<&Parcel>,
    ) -> Result<(), Stop> {
        let mut changes = Changes::new();
        if let Some(parcel) = parcel {
            let _ = changes.push(Change::put(parcel));
        }
        for player in players.iter_mut() {
            label(player);
            let _ = changes.push(Change::save(player));
        }
        for Posting { envelope, memo } in postings {
            if envelope.topic == PERSONAL || envelope.topic == SPEECH {
                self.world.bell = self.world.bell.wrapping_add(1);
            }
            let _ = changes.push(Change::post(*envelope, memo));
        }
        self.commit(changes)?;
        players.iter().try_for_each(|player| self.update_card(player))
    }

    /// Makes `changes` and saves the world, in one transaction.
    #[inline(never)]
    pub fn commit(&mut self, changes: Changes) -> Result<(), Stop> {
        let mut changes: Changes = changes;
        let _ = changes.push(Change::world(&self.world));
        self.store.commit(changes)
    }

    /// Brings the roster up to date with a record.
    #[inline(never)]
    pub fn update_card(&mut self, player: &PlayerRecord) -> Result<(), Stop> {
        if self.walker == Some((player.number(), player.data.level)) {
            self.is_card_behind = true;
            return Ok(());
        }
        let card = self.card_of(player);
        self.roster.post(player.number(), &card)
    }

    #[inline(never)]
    pub(super) fn update_card_of(&mut self, number: u16) -> Result<(), Stop> {
        match &self.record(number)? {
            Some(player) => self.update_card(player),
            None => Ok(()),
        }
    }

    pub(super) fn card_of(&self, player: &PlayerRecord) -> RosterCard {
        if self.world.has(player) { RosterCard::of(&player.data) } else { RosterCard::new_zeroed() }
    }
}
