//! Keeping the best few of many, in one pass and with no more room than they take.

use heapless::VecView;

/// Puts `item` in its place in the sorted list `best`, whose last drops out if it is full. `is_ahead` says whether an
/// element of the list ranks before `item`.
pub fn keep_best<T>(best: &mut VecView<T>, item: T, is_ahead: impl Fn(&T) -> bool) {
    // Most items rank behind the whole list, so the search starts at its end.
    let place = best.iter().rposition(is_ahead).map_or(0, |before| before + 1);
    if place < best.capacity() {
        best.truncate(best.capacity() - 1);
        let _ = best.insert(place, item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::door::random::Random;
    use std::vec::Vec;

    #[test]
    fn it_keeps_what_a_stable_sort_puts_first() {
        let random = &mut Random::new(1);
        for count in 0..40 {
            let mut all = Vec::from_iter((0..count).map(|number| (random.below(8), number)));
            let mut best = heapless::Vec::<(u32, u32), 5>::new();
            all.iter().for_each(|&item| keep_best(&mut best, item, |other| other.0 <= item.0));
            all.sort_by_key(|item| item.0);
            assert_eq!(best[..], all[..all.len().min(5)]);
        }
    }
}
