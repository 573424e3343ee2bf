//! Visitors' records.
//!
//! A visitor is one of the computer's players, in no season. So they have a number and a card as anyone has, and are in
//! no ranking. The record's name is their board's.

use super::parcels::Portrait;
use super::passport::{Admitted, Passport};
use crate::games::rancho::maze::{Maze, MazeFile};
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::staff;
use crate::games::rancho::saved::records::{EMPLOYEE_MARK, PlayerRecord, Store};
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::{MOST_PLAYERS, Name, Random, Scan, Stop};
use heapless::Vec;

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
pub fn list_lodgers(store: &mut Store, lodgers: &mut Lodgers) -> Result<(), Stop> {
    let scan = &mut Scan::default();
    while let Some(&entry) = store.next_player(scan)? {
        if entry.mark == EMPLOYEE_MARK && entry.season == 0 {
            let _ = lodgers.push(Lodger { number: scan.number, passport: Passport::in_score(entry.score) });
        }
    }
    Ok(())
}

/// Where LEAGUE checks visitors in.
pub struct FrontDesk {
    /// With those who are about to be saved, whose number is 0.
    lodgers: Lodgers,
    maze: Option<MazeFile>,
}

impl FrontDesk {
    #[inline(never)]
    pub fn open(store: &mut Store) -> Result<Self, Stop> {
        let mut lodgers = Lodgers::new();
        list_lodgers(store, &mut lodgers)?;
        Ok(Self { lodgers, maze: MazeFile::reopen()? })
    }

    /// The record of a visitor, as it is saved or else new. There is none if the resort is full or has no rooms yet, or
    /// if this desk has made one for them already.
    #[inline(never)]
    pub fn record(&mut self, store: &mut Store, passport: Passport) -> Result<Option<PlayerRecord>, Stop> {
        if let Some(lodger) = self.lodgers.iter().find(|lodger| lodger.passport == passport) {
            return if lodger.number == 0 { Ok(None) } else { store.player_numbered(lodger.number) };
        }
        let has_room = store.players() < MOST_PLAYERS - MOST_VISITORS as u16;
        let Some(maze) = self.maze.as_mut().filter(|_| has_room && !self.lodgers.is_full()) else { return Ok(None) };
        let _ = self.lodgers.push(Lodger { number: 0, passport });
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

/// Puts up the cards of visitors who have been saved.
#[inline(never)]
pub fn post_cards(store: &Store, visitors: &[PlayerRecord]) -> Result<(), Stop> {
    if visitors.is_empty() {
        return Ok(());
    }
    let mut roster = Roster::beside(store)?;
    visitors.iter().try_for_each(|visitor| roster.post(visitor.number(), &RosterCard::of(&visitor.data)))
}
