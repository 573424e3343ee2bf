//! Gathers what is not resident into pieces, by the overlays that need it. Each piece is one segment, stored once.

use super::needs::Needs;
use super::stages::Stages;
use super::{Company, OverlayId};
use crate::program::SectionId;
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// An index into [`Plan::pieces`](super::Plan::pieces).
pub type PieceId = usize;
/// A bit for each piece.
pub type PieceSet = u128;

const MOST_PIECES: usize = PieceSet::BITS as usize;
/// Larger pieces share more veneers, and smaller ones are easier to fit into the room.
const LARGEST: u32 = 20 * 1024;
/// About the bytes that a piece costs by being one: its row, its padding, its veneers, and the far calls into it.
const OVERHEAD: f32 = 100.0;
/// What a byte that is loaded for nothing counts for, beside one that adds to the least memory.
const NEEDLESS_READING: f32 = 0.5;
/// What one counts for that every run would read for nothing before its first prompt.
const NEEDLESS_AT_START: f32 = 1.0;
/// What one counts for that could otherwise share its home with the other piece's stage.
const NEEDLESS_STAYING: f32 = 0.5;

pub struct Piece {
    pub sections: BTreeSet<SectionId>,
    pub users: BTreeSet<OverlayId>,
    /// An estimate.
    size: u32,
    /// Whether an early overlay needs it.
    is_early: bool,
    stages: Stages,
    /// For each company, whether it needs this piece.
    in_company: Vec<bool>,
}

/// Starts with a piece for each set of users, and joins those that lose little by it.
pub fn cut(needs: &Needs, companies: &[Company], early: &BTreeSet<OverlayId>, stages: &[Stages]) -> Result<Vec<Piece>> {
    let mut pieces = by_users(needs, companies, early, stages);
    let mut tolerance = OVERHEAD;
    loop {
        let count = pieces.len();
        join_cheap_ones(&mut pieces, companies, tolerance);
        if pieces.len() == count {
            if count <= MOST_PIECES {
                return Ok(pieces);
            }
            ensure!(tolerance < 4.0 * LARGEST as f32, "the overlays do not fit in {MOST_PIECES} pieces");
            tolerance *= 1.25;
        }
    }
}

fn by_users(needs: &Needs, companies: &[Company], early: &BTreeSet<OverlayId>, stages: &[Stages]) -> Vec<Piece> {
    let mut classes = BTreeMap::<BTreeSet<OverlayId>, Vec<Piece>>::new();
    for (&section, &size) in &needs.sizes {
        let overlays = 0..needs.sections.len();
        let users = BTreeSet::from_iter(overlays.filter(|&overlay| needs.sections[overlay].contains(&section)));
        let class = classes.entry(users.clone()).or_default();
        if let Some(piece) = class.last_mut().filter(|piece| piece.size + size <= LARGEST) {
            piece.sections.insert(section);
            piece.size += size;
        } else {
            let needs_it = |company: &Company| company.overlays.iter().any(|overlay| users.contains(overlay));
            let in_company = companies.iter().map(needs_it).collect();
            let is_early = !users.is_disjoint(early);
            let stages = Stages::of_all(stages, &users);
            class.push(Piece { sections: BTreeSet::from([section]), users, size, is_early, stages, in_company });
        }
    }
    classes.into_values().flatten().collect()
}

/// Joins each piece, from the smallest up, to the one with which that costs least, if it is under `tolerance`.
fn join_cheap_ones(pieces: &mut Vec<Piece>, companies: &[Company], tolerance: f32) {
    pieces.sort_by_key(|piece| Reverse(piece.size));
    let mut pressures = pressures(pieces, companies);
    for small in (1..pieces.len()).rev() {
        let others = (0..pieces.len()).filter(|&other| other != small);
        let fitting = others.filter(|&other| pieces[small].size + pieces[other].size <= LARGEST);
        let costs = fitting.map(|other| (cost_of_joining(&pieces[small], &pieces[other], &pressures), other));
        if let Some((_, other)) = costs.filter(|&(cost, _)| cost < tolerance).min_by(|a, b| a.0.total_cmp(&b.0)) {
            let piece = pieces.remove(small);
            pieces[other - usize::from(other > small)].take_in(piece);
            pressures = self::pressures(pieces, companies);
        }
    }
}

/// For each company, how likely it is that a byte added to it adds to the least memory: 1 for the fullest.
fn pressures(pieces: &[Piece], companies: &[Company]) -> Vec<f32> {
    let mut loads = Vec::from_iter(companies.iter().map(|company| company.stack));
    for piece in pieces {
        for (load, &is_needed) in loads.iter_mut().zip(&piece.in_company) {
            *load += if is_needed { piece.size } else { 0 };
        }
    }
    let peak = loads.iter().copied().max().unwrap_or(1) as f32;
    // Squaring gives the same on every host, which `powi` need not.
    loads.iter().map(|&load| (0..2).fold(load as f32 / peak, |share, _| share * share)).collect()
}

fn cost_of_joining(a: &Piece, b: &Piece, pressures: &[f32]) -> f32 {
    let burden = |piece: &Piece, other: &Piece| {
        let companies = piece.in_company.iter().zip(&other.in_company).zip(pressures);
        let newly = companies.filter(|&((&needed, &by_other), _)| by_other && !needed);
        let pressure = newly.map(|(_, &pressure)| pressure).fold(0.0, f32::max);
        let strangers = other.users.difference(&piece.users).count() as f32;
        let needless = strangers / (strangers + piece.users.len() as f32).max(1.0);
        let delay = if other.is_early && !piece.is_early { NEEDLESS_AT_START } else { 0.0 };
        let stay = if other.stages.outlasts(piece.stages) { NEEDLESS_STAYING } else { 0.0 };
        piece.size as f32 * (pressure + NEEDLESS_READING * needless + delay + stay)
    };
    burden(a, b) + burden(b, a)
}

impl Piece {
    fn take_in(&mut self, other: Self) {
        self.sections.extend(other.sections);
        self.users.extend(other.users);
        self.size += other.size;
        self.is_early |= other.is_early;
        self.stages = self.stages.and(other.stages);
        for (own, others) in self.in_company.iter_mut().zip(other.in_company) {
            *own |= others;
        }
    }
}

/// Puts side by side the pieces that are first read together, so that the disk need not seek between them.
pub fn sort(pieces: &mut [Piece], order: &[OverlayId]) {
    // False comes first.
    pieces.sort_by_cached_key(|piece| Vec::from_iter(order.iter().map(|overlay| !piece.users.contains(overlay))));
}

/// The pieces that any of `overlays` needs.
pub fn used_by(pieces: &[Piece], overlays: &BTreeSet<OverlayId>) -> PieceSet {
    let used = pieces.iter().enumerate().filter(|(_, piece)| !piece.users.is_disjoint(overlays));
    used.map(|(id, _)| 1 << id).sum()
}
