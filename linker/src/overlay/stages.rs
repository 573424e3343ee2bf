//! The stages of a run, which are taken to run once each. Each overlay that resident code enters is one, with all that is
//! entered from within it, as a door's start-up, call and bulletins are. If it is early, it is taken to do no more than
//! lead through the overlays that it enters, and each of those is a stage: signing in, say, and then play.

use super::OverlayId;
use crate::program::Program;
use crate::stack::Stacks;
use std::collections::BTreeSet;

/// The stages in which something may be needed, with a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Stages {
    all: u64,
    /// Those that come to it through no rare overlay.
    usual: u64,
    /// All the stages of the outermost overlays that those are in.
    around_usual: u64,
    /// A bit for each of those overlays.
    usual_outermost: u64,
}

impl Stages {
    /// Those of any of `overlays`.
    pub fn of_all(of_overlays: &[Self], overlays: &BTreeSet<OverlayId>) -> Self {
        overlays.iter().map(|&overlay| of_overlays[overlay]).fold(Self::default(), Self::and)
    }

    /// Those of both.
    pub fn and(self, other: Self) -> Self {
        Self {
            all: self.all | other.all,
            usual: self.usual | other.usual,
            around_usual: self.around_usual | other.around_usual,
            usual_outermost: self.usual_outermost | other.usual_outermost,
        }
    }

    pub fn usually_meets(self, other: Self) -> bool {
        self.usual & other.usual != 0
    }

    /// Whether it may be needed, if only rarely, in a stage that usually needs `other`, or just before or after one.
    pub fn may_meet(self, other: Self) -> bool {
        self.all & other.around_usual != 0
    }

    /// The stages through which it must stay. Their order is not known, so what two of them use stays through any that may
    /// be between.
    fn span(self) -> u64 {
        if self.all == 0 || self.usual_outermost.count_ones() > 1 {
            u64::MAX
        } else if self.usual.count_ones() > 1 {
            self.all | self.around_usual
        } else {
            self.all
        }
    }

    /// Whether it may be wanted in more than one of the stages that run before or after those of `other`.
    pub fn is_in_several_about(self, other: Self) -> bool {
        (self.all & other.around_usual).count_ones() > 1
    }

    /// Whether it must stay through an ordinary stage that `other` need not.
    pub fn outlasts(self, other: Self) -> bool {
        self.usual & !other.span() != 0
    }

    /// Whether one is done with before the other is wanted.
    pub fn are_apart(self, other: Self) -> bool {
        self.span() & other.span() == 0
    }
}

/// The stages of each overlay.
pub fn of_overlays(program: &Program, stacks: &Stacks) -> Vec<Stages> {
    let mut stages = vec![Stages::default(); program.overlays.len()];
    let is_usual = |overlay: OverlayId| !program.overlays[overlay].is_rare;
    // Stages that share a bit only seem to meet.
    let mut bits = (0..u64::BITS).cycle().map(|place| 1_u64 << place);
    for &outermost in stacks.outside.enters.keys() {
        let inner = stacks.overlays[outermost].enters.keys().copied();
        let mut firsts = Vec::from_iter(inner.filter(|_| program.overlays[outermost].is_early));
        if !firsts.iter().any(|&first| is_usual(first)) {
            firsts = vec![outermost];
        }
        let own = Vec::from_iter(firsts.into_iter().zip(&mut bits));
        let around = own.iter().fold(0, |all, (_, bit)| all | bit);
        for &(first, bit) in &own {
            for overlay in within(stacks, first, |_| true).into_iter().chain([outermost]) {
                stages[overlay].all |= bit;
            }
            let usual = within(stacks, first, |overlay| is_usual(outermost) && is_usual(overlay));
            for &overlay in usual.iter().chain(usual.first().and(Some(&outermost))) {
                stages[overlay].usual |= bit;
                stages[overlay].around_usual |= around;
                stages[overlay].usual_outermost |= own[0].1;
            }
        }
    }
    stages
}

/// `first` and the overlays that it leads to, by way of those that `is_followed` accepts.
pub fn within(stacks: &Stacks, first: OverlayId, is_followed: impl Fn(OverlayId) -> bool) -> BTreeSet<OverlayId> {
    let mut found = BTreeSet::new();
    let mut pending = vec![first];
    while let Some(overlay) = pending.pop() {
        if is_followed(overlay) && found.insert(overlay) {
            pending.extend(stacks.overlays[overlay].enters.keys());
        }
    }
    found
}
