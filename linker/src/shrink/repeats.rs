//! Chooses repeated runs in a sequence, greedily, by what each would save.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const LONGEST: usize = 40;

#[derive(Clone, Copy)]
pub struct Token {
    /// Equal for equal items. `None` is never part of a run.
    pub identity: Option<usize>,
    /// Whether a run may go on from the token before into this one.
    pub joins: bool,
}

/// Equal runs that do not overlap.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Repeat {
    pub length: usize,
    pub starts: Vec<usize>,
}

/// No token is in two of the results. `saving` must not grow as a repeat loses runs.
pub fn choose(tokens: &[Token], saving: impl Fn(&Repeat) -> i32) -> Vec<Repeat> {
    let candidates = candidates(tokens).into_iter().map(|repeat| (saving(&repeat), Reverse(repeat)));
    let mut queue: BinaryHeap<_> = candidates.filter(|&(saving, _)| saving > 0).collect();
    let mut taken = vec![false; tokens.len()];
    let mut chosen = Vec::new();
    while let Some((promised, Reverse(mut repeat))) = queue.pop() {
        let mut end = 0;
        repeat.starts.retain(|&start| {
            let free = start >= end && !taken[start..start + repeat.length].contains(&true);
            end = if free { start + repeat.length } else { end };
            free
        });
        match if repeat.starts.len() < 2 { 0 } else { saving(&repeat) } {
            ..=0 => {}
            less if less < promised => queue.push((less, Reverse(repeat))),
            _ => {
                repeat.starts.iter().for_each(|&start| taken[start..start + repeat.length].fill(true));
                chosen.push(repeat);
            }
        }
    }
    chosen
}

/// Every run that occurs twice, found by extending those that are one shorter. These may still overlap.
fn candidates(tokens: &[Token]) -> Vec<Repeat> {
    let mut found = vec![Repeat { length: 0, starts: (0..tokens.len()).collect() }];
    let mut next = 0;
    while let Some(Repeat { length, starts }) = found.get(next).filter(|repeat| repeat.length < LONGEST) {
        let length = *length;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &start in starts {
            if let Some(&Token { identity: Some(identity), joins }) = tokens.get(start + length)
                && (joins || length == 0)
            {
                groups.entry(identity).or_default().push(start);
            }
        }
        let repeated = groups.into_values().filter(|starts| starts.len() > 1);
        found.extend(repeated.map(|starts| Repeat { length: length + 1, starts }));
        next += 1;
    }
    found.split_off(1)
}
