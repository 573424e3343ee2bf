//! Players in the order of their scores. A page of them costs one scan of the index.

use super::game_store::{GameStore, OpenStore};
use super::index::Scan;
use super::player::{Player, PlayerId};
use super::record::Record;
use crate::door::name::Name;
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use heapless::{Vec, VecView};
use zerocopy::{FromZeros, IntoBytes};

/// A player's place in the order. Of equal scores, the lower number leads.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Rank {
    /// The player's score.
    pub score: i64,
    /// The player's number.
    pub number: u16,
}

impl Rank {
    /// That of `player`.
    pub fn of<T>(player: &Player<T>) -> Self {
        Self { score: player.score, number: player.number() }
    }

    #[inline(always)]
    fn is_ahead_of(&self, other: &Self) -> bool {
        self.score > other.score || self.score == other.score && self.number < other.number
    }
}

/// How a season stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// How many players are in it.
    pub players: u16,
    /// The reader's place among them, from 1, if they are one.
    pub place: Option<u16>,
}

/// One of the best players.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Leader {
    /// The player.
    pub id: PlayerId,
    /// Their name.
    pub name: Name,
    /// Their score.
    pub score: i64,
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// The `COUNT` players of `season` who have the highest scores, best first.
    pub fn leaders<const COUNT: usize>(&mut self, season: u16) -> Result<Vec<Leader, COUNT>, Stop> {
        let mut page = Vec::<Rank, COUNT>::new();
        let mut leaders = Vec::new();
        let mut player = Player::<()>::new_zeroed();
        self.turn_page(season, &mut page, None)?;
        for rank in &page {
            if self.open.glance_at(rank.number, player.as_mut_bytes())? {
                let _ = leaders.push(Leader { id: player.id(), name: player.name, score: player.score });
            }
        }
        Ok(leaders)
    }

    /// Turns a page of the ranking of `season` into the next page, or an empty one into the first. It also counts the
    /// players, and finds the place of `reader`.
    pub fn turn_page(&mut self, season: u16, page: &mut VecView<Rank>, reader: Option<Rank>) -> Result<Standing, Stop> {
        self.open.turn_page(season, page, reader)
    }
}

impl OpenStore<'_> {
    #[inline(never)]
    fn turn_page(&mut self, season: u16, page: &mut VecView<Rank>, reader: Option<Rank>) -> Result<Standing, Stop> {
        crate::sys::hot();
        let last = page.last().copied();
        let mut players = 0;
        let mut ahead = 0;
        let mut has_reader = false;
        let mut scan = Scan::default();
        page.clear();
        while let Some(entry) = self.main.next(&mut scan)? {
            if entry.season != season || entry.is_vacant() {
                continue;
            }
            let rank = Rank { score: entry.score, number: scan.number };
            players += 1;
            match &reader {
                Some(reader) if reader.number == rank.number => has_reader = true,
                Some(reader) if rank.is_ahead_of(reader) => ahead += 1,
                _ => {}
            }
            if last.is_none_or(|last| last.is_ahead_of(&rank)) {
                keep_best(page, rank, |other| other.is_ahead_of(&rank));
            }
        }
        Ok(Standing { players, place: has_reader.then_some(ahead + 1) })
    }
}
