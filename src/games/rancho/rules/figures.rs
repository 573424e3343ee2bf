//! Every formula of the game. `docs/rancho-rules.md` explains them, and `cargo dos simulate` tries them.

/// Nobody rises past this.
pub const TOP_LEVEL: u16 = 250;
/// The owners' level.
pub const BOSS_LEVEL: u16 = 100;
/// Doors in the Hall of Fun. An owner waits past the last.
pub const DOORS: u8 = 20;
/// The most of anything that is counted in 32 bits, so that a sum of two cannot overflow.
pub const MOST_AMOUNT: i32 = 999_999_999;
/// The best toy or defense that the shop sells.
pub const BEST_GEAR: u16 = 999;
/// The toy and the defense that can only be found, by those above `RARE_LEVEL`.
pub const RARE_GEAR: u16 = 9999;
pub const RARE_LEVEL: u16 = 90;
/// What a guest starts with over par Interest, so that a first round has more than two encounters in it.
pub const BEGINNERS_ZEST: i32 = 70;
/// No trade leaves less than this.
pub const LEAST_KEPT: i32 = 10;

/// `percent` hundredths of `amount`.
#[inline(never)]
pub fn share(amount: i32, percent: i32) -> i32 {
    scale(amount, percent, 100)
}

/// `amount` times `times` over `over`, none of them negative.
#[inline(never)]
pub fn scale(amount: i32, times: i32, over: i32) -> i32 {
    (amount.max(0) as u64 * times.max(0) as u64 / over.max(1) as u64).min(MOST_AMOUNT as u64) as i32
}

/// The unit of every price and prize at a level.
#[inline(never)]
pub fn wage(level: u16) -> i32 {
    let level = i32::from(level.min(BEST_GEAR));
    20 + level * (10 + level)
}

/// The experience at which a level is reached.
#[inline(never)]
pub fn threshold(level: u16) -> i32 {
    let below = i32::from(level.clamp(1, TOP_LEVEL + 1)) - 1;
    10 * below * (below * (below + 4) + 5)
}

/// The experience from a level to the next.
#[inline(never)]
pub fn stride(level: u16) -> i32 {
    threshold(level + 1) - threshold(level)
}

/// The experience for winning over someone of level `theirs`. More than five levels above earns no more.
pub fn experience(mine: u16, theirs: u16) -> i32 {
    let level = theirs.min(mine + 5);
    scale(stride(level), 100, 130 + 17 * i32::from(level).min(50))
}

/// The experience for winning over an equal, by which other rewards are measured.
pub fn fair_experience(level: u16) -> i32 {
    experience(level, level)
}

/// The cash for winning over an equal, by which other rewards are measured.
pub fn fair_purse(level: u16) -> i32 {
    wage(level)
}

/// Each attribute of a player who spreads their training evenly.
pub fn par_attribute(level: u16) -> i32 {
    14 + 6 * i32::from(level)
}

/// Such a player's Interest.
#[inline(never)]
pub fn par_interest(level: u16) -> i32 {
    let level = i32::from(level);
    36 + level * (25 + 3 * level) / 2
}

/// What a level adds to the most Interest.
pub fn interest_gain(knowledge: u16) -> i32 {
    4 + i32::from(knowledge) / 2
}

/// What a level adds to the most co-ordination. At par that comes to half of Interest.
pub fn poise_gain(talent: u16) -> i32 {
    interest_gain(talent) / 2
}

/// What a toy or a defense counts for.
pub fn potency(gear: u16) -> i32 {
    4 + if gear == RARE_GEAR { 200 } else { i32::from(gear.min(BEST_GEAR)) }
}

/// The Interest that an average remark takes.
pub fn blow(gear: u16, stamina: u16) -> i32 {
    scale(potency(gear), i32::from(stamina) + 20, 16)
}

/// The chance in 100 that `mine` gets the better of `theirs`: 65 between equals.
#[inline(never)]
pub fn odds(mine: i32, theirs: i32) -> i32 {
    scale(130, mine, mine + theirs).clamp(10, 95)
}

/// The price of a toy or a defense. The shop buys at half.
#[inline(never)]
pub fn gear_price(gear: u16) -> i32 {
    if gear == 0 { 0 } else { scale(wage(gear), 10 + i32::from(gear.min(BEST_GEAR)), 6) }
}

/// The level of whoever is behind a door, from 1.
pub fn door_level(door: u8) -> u16 {
    let door = u16::from(door);
    if door > DOORS.into() { BOSS_LEVEL } else { 1 + door.saturating_sub(1) * (door + 20) / 8 }
}

/// How near par whoever is behind a door is, in hundredths.
pub fn door_strength(door: u8) -> i32 {
    if door > DOORS { 140 } else { 68 + 2 * i32::from(door) }
}

/// What the Hall pays for a win.
pub fn hall_prize(level: u16) -> i32 {
    fair_purse(level)
}

/// The fee for a film.
pub fn film_fee(level: u16) -> i32 {
    wage(level)
}

/// A soda contest's prize. Three do not quite pay for a film.
pub fn soda_prize(level: u16) -> i32 {
    share(wage(level), 32)
}

/// The price of a pair of earplugs.
pub fn earplug_price(level: u16) -> i32 {
    wage(level) / 16
}

/// The fee for finding someone.
pub fn locate_fee(level: u16) -> i32 {
    wage(level) / 5
}

/// The highest bet at the slots and in a wager.
pub fn top_bet(level: u16) -> i32 {
    wage(level)
}
