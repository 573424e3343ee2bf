//! Visitors' records.
//!
//! A visitor is one of the computer's players, in no season. So they have a number and a card as anyone has, and are in
//! no ranking. The record's name is their board's.

use super::parcels::{Parcels, Portrait};
use super::passport::{Admitted, Passport};
use crate::games::rancho::maze::{Maze, MazeFile};
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::staff;
use crate::games::rancho::saved::notes::Memo;
use crate::games::rancho::saved::records::{EMPLOYEE_MARK, PlayerRecord, World};
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::league::{PostBatch, Records};
use doorjamb::prelude::{MOST_PLAYERS, Name, Random, Scan, Stop, keep_best};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The most visitors at once.
pub const MOST_VISITORS: usize = 20;

/// A visitor who is staying here.
#[derive(Clone, Copy)]
pub struct Lodger {
    pub number: u16,
    pub passport: Passport,
}

pub type Lodgers = Vec<Lodger, MOST_VISITORS>;

/// Lists the visitors, from the index alone.
#[inline(never)]
pub fn list_lodgers(store: &mut impl Records<Character, World, Memo>, lodgers: &mut Lodgers) -> Result<(), Stop> {
    let scan = &mut Scan::default();
    while let Some(&entry) = store.next_player(scan)? {
        if entry.mark == EMPLOYEE_MARK && entry.season == 0 {
            let _ = lodgers.push(Lodger { number: scan.number, passport: Passport::in_score(entry.score) });
        }
    }
    Ok(())
}

/// Where LEAGUE checks visitors in and out.
#[derive(Default)]
pub struct FrontDesk {
    /// Neither is read until it is needed.
    lodgers: Option<Lodgers>,
    maze: Option<MazeFile>,
    /// The numbers of those whose cards are to be put up or taken down, in order.
    cards: Vec<u16, { 2 * MOST_VISITORS }>,
}

impl FrontDesk {
    /// Those who are staying.
    #[inline(never)]
    pub fn lodgers(&mut self, store: &mut PostBatch<Parcels>) -> Result<&mut Lodgers, Stop> {
        let is_listed = self.lodgers.is_some();
        let lodgers = self.lodgers.get_or_insert_with(Lodgers::new);
        if !is_listed {
            list_lodgers(store, lodgers)?;
        }
        Ok(lodgers)
    }

    /// Notes a visitor whose record has been committed.
    #[inline(never)]
    pub fn enter(&mut self, visitor: &PlayerRecord) {
        let number = visitor.number();
        if let Some(lodgers) = self.lodgers.as_mut().filter(|all| all.iter().all(|lodger| lodger.number != number)) {
            let _ = lodgers.push(Lodger { number, passport: Passport::in_score(visitor.score) });
        }
        self.list_card(number);
    }

    /// Notes that the visitor who had `number` has been deleted.
    pub fn leave(&mut self, number: u16) {
        self.lodgers.iter_mut().for_each(|lodgers| lodgers.retain(|lodger| lodger.number != number));
        self.list_card(number);
    }

    fn list_card(&mut self, number: u16) {
        if !self.cards.contains(&number) {
            keep_best(&mut self.cards, number, |&other| other < number);
        }
    }

    /// Takes down the cards of those who have left, before that is saved.
    /// A card with no record would stay up until a night found it.
    #[inline(never)]
    pub fn take_down_cards(&mut self, store: &PostBatch<Parcels>) -> Result<(), Stop> {
        if !self.cards.is_empty() {
            let roster = &mut Roster::open(store.lock());
            self.cards.iter().try_for_each(|&number| roster.post(number, &RosterCard::new_zeroed()))?;
        }
        self.cards.clear();
        Ok(())
    }

    /// Puts up the cards of those who have been entered, once that is saved.
    #[inline(never)]
    pub fn post_cards(&mut self, store: &mut PostBatch<Parcels>) -> Result<(), Stop> {
        if self.cards.is_empty() {
            return Ok(());
        }
        let roster = &mut Roster::open(store.lock());
        let visitor = &mut PlayerRecord::new_zeroed();
        // Visitors' cards mostly lie together. Those who keep their rooms are read in one sweep, and written in another.
        let mut staying = Vec::<(u16, RosterCard), MOST_VISITORS>::new();
        let mut has_changes = false;
        for &number in &self.cards {
            if !store.read_player_numbered(number, visitor)? {
                continue;
            }
            let old = roster.card(number)?;
            let card = RosterCard::of(&visitor.data);
            if old.is_someone() && old.room == card.room && staying.push((number, card)).is_ok() {
                has_changes |= old.as_bytes() != card.as_bytes();
            } else {
                roster.post(number, &card)?;
            }
        }
        staying.iter().filter(|_| has_changes).try_for_each(|&(number, card)| roster.write_cards(number, &[card]))
    }

    /// The record of a visitor, as it is saved or else new. There is none if the resort is full or has no rooms yet.
    #[inline(never)]
    pub fn record(&mut self, store: &mut PostBatch<Parcels>, passport: Passport) -> Result<Option<PlayerRecord>, Stop> {
        let lodgers = self.lodgers(store)?;
        if let Some(lodger) = lodgers.iter().find(|lodger| lodger.passport == passport) {
            return store.player_numbered(lodger.number);
        }
        if lodgers.is_full() || store.players() >= MOST_PLAYERS - MOST_VISITORS as u16 {
            return Ok(None);
        }
        if self.maze.is_none() {
            self.maze = MazeFile::reopen()?;
        }
        let Some(maze) = &mut self.maze else { return Ok(None) };
        let mut visitor = PlayerRecord::new(&Name::NOBODY);
        visitor.mark = EMPLOYEE_MARK;
        visitor.score = passport.score();
        visitor.data.person.random = Random::new(u64::from(Random::fresh().below(u32::MAX)) ^ visitor.score as u64);
        staff::mingle(&mut visitor.data, maze);
        maze.check_reads()?;
        Ok(Some(visitor))
    }
}

/// Makes `visitor` the likeness of a portrait. Their room, and whether they are recovering, stay as they are.
#[inline(never)]
pub fn dress(visitor: &mut PlayerRecord, portrait: &Portrait, admitted: &Admitted) {
    visitor.name = admitted.board.name;
    visitor.data.person.handle = admitted.marked_handle();
    visitor.data.person.flags = Flags::VISITOR;
    portrait.copy_to(&mut visitor.data);
}
