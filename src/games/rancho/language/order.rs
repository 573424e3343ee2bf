//! The order in which a message's variants come. Each lap has every variant once, and each has an order of its own.

use doorjamb::prelude::Random;

/// One more than `times`, or 0 at the end of the last lap of `count` variants that a byte can count.
pub fn count_on(times: u8, count: u8) -> u8 {
    let limit = 256 / u16::from(count) * u16::from(count);
    ((u16::from(times) + 1) % limit) as u8
}

/// Which of `count` variants comes after the message has been said `times` times.
#[inline(never)]
pub fn variant(seed: u32, count: u8, times: u8) -> u8 {
    if count <= 1 {
        return 0;
    }
    let mut all = [0; u8::MAX as usize];
    let order = &mut all[..count.into()];
    order.iter_mut().zip(0..count).for_each(|(place, variant)| *place = variant);
    Random::new(seed.into()).shuffle(order);
    // A variant keeps to its half of the lap, so that the end of one lap is not the start of the next.
    let lap = &mut Random::new(u64::from(seed) << 8 | u64::from(times / count));
    let (first_half, second_half) = order.split_at_mut(usize::from(count / 2));
    lap.shuffle(first_half);
    lap.shuffle(second_half);
    order[usize::from(times % count)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use std::prelude::rust_2024::*;

    #[test]
    fn each_lap_has_every_variant_once_and_laps_differ() {
        for count in [2, 3, 7, 10, 100, 129, 255] {
            let mut times = 0;
            let said = Vec::from_iter((0..usize::from(count) * 40).map(|_| {
                let next = variant(count.into(), count, times);
                times = count_on(times, count);
                next
            }));
            let laps = BTreeSet::from_iter(said.chunks(count.into()));
            assert!(laps.iter().all(|lap| BTreeSet::from_iter(*lap).len() == count.into()), "{count}");
            assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{count}");
            assert!(laps.len() > 1 || !(7..=100).contains(&count), "{count}");
        }
    }
}
