//! The games' parts, by their numbers.

use super::LeagueGames;
use crate::door::league::{EachPart, Items, Post, Standings, digest};
use crate::record;

/// One more than the highest number of any standings. Number 0 is the league's own description.
pub const STANDINGS: usize = 16;
/// One more than the highest number of any game's events.
pub const POSTS: usize = 8;

pub fn standings_numbers() -> impl Iterator<Item = u8> {
    1..STANDINGS as u8
}

pub fn post_numbers() -> impl Iterator<Item = u8> {
    1..POSTS as u8
}

record! {
    /// Some of the standings, or some of the posts.
    #[derive(PartialEq, Eq)]
    pub struct PartSet {
        bits: u16,
    }
}

impl PartSet {
    pub fn has(self, number: u8) -> bool {
        self.bits >> (number % 16) & 1 != 0
    }

    pub fn add(&mut self, number: u8) {
        self.bits |= 1 << (number % 16);
    }

    pub fn of(numbers: impl Iterator<Item = u8>) -> Self {
        let mut set = Self::zeros();
        numbers.for_each(|number| set.add(number));
        set
    }
}

record! {
    /// For each of the standings, the [`sheet_digest`] of a sheet, or 0 for none.
    pub struct Digests {
        digests: [[u8; 4]; STANDINGS],
    }
}

impl Digests {
    pub fn get(&self, number: u8) -> u32 {
        u32::from_le_bytes(self.digests[usize::from(number) % STANDINGS])
    }

    pub fn set(&mut self, number: u8, digest: u32) {
        self.digests[usize::from(number) % STANDINGS] = digest.to_le_bytes();
    }
}

/// What tells a sheet of the standings `number` from every other. It is never 0.
pub fn sheet_digest(number: u8, sheet: Items) -> u32 {
    (digest(&[&[number], sheet.bytes()]) as u32).max(1)
}

/// Work that needs the type of some standings. It stands in for a closure, which cannot be generic.
pub trait StandingsJob {
    type Output;

    fn run<S: Standings>(self) -> Self::Output;
}

/// The same for a game's events.
pub trait PostJob {
    type Output;

    fn run<P: Post>(self) -> Self::Output;
}

struct ForStandings<J: StandingsJob> {
    number: u8,
    job: Option<J>,
    output: Option<J::Output>,
}

impl<J: StandingsJob> EachPart for ForStandings<J> {
    fn standings<S: Standings>(&mut self) {
        if let Some(job) = self.job.take_if(|_| S::NUMBER == self.number) {
            self.output = Some(job.run::<S>());
        }
    }

    fn post<P: Post>(&mut self) {}
}

/// Does `job` for the standings `number`, if this release has them.
#[inline(never)]
pub fn with_standings<G: LeagueGames, J: StandingsJob>(number: u8, job: J) -> Option<J::Output> {
    let mut each = ForStandings { number, job: Some(job), output: None };
    G::each_part(&mut each);
    each.output
}

struct ForPost<J: PostJob> {
    number: u8,
    job: Option<J>,
    output: Option<J::Output>,
}

impl<J: PostJob> EachPart for ForPost<J> {
    fn standings<S: Standings>(&mut self) {}

    fn post<P: Post>(&mut self) {
        if let Some(job) = self.job.take_if(|_| P::NUMBER == self.number) {
            self.output = Some(job.run::<P>());
        }
    }
}

/// Does `job` for the events `number`, if this release has them.
#[inline(never)]
pub fn with_post<G: LeagueGames, J: PostJob>(number: u8, job: J) -> Option<J::Output> {
    let mut each = ForPost { number, job: Some(job), output: None };
    G::each_part(&mut each);
    each.output
}
