//! What is stored, carried, traded and looted.

use super::MOST_LOTS;
use doorjamb::prelude::{Text, record, text};

/// A caller's price may be this far from a lot's usual price, which limits what a second account can give away.
const PRICE_BAND_PERCENT: i32 = 25;

/// Saved offers and cargo depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Good {
    Credits,
    Ore,
    Food,
    Crystal,
}

impl Good {
    pub const ALL: [Self; 4] = [Self::Credits, Self::Ore, Self::Food, Self::Crystal];
    /// Those that are traded for credits.
    pub const WARES: [Self; 3] = [Self::Ore, Self::Food, Self::Crystal];

    pub fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index) % Self::ALL.len()]
    }

    #[inline(never)]
    pub fn name(self) -> Text {
        match self {
            Self::Credits => text!("credits"),
            Self::Ore => text!("ore"),
            Self::Food => text!("food"),
            Self::Crystal => text!("crystal"),
        }
    }

    /// How much changes hands in one deal.
    pub fn lot(self) -> i32 {
        [400, 60, 200, 4][self as usize]
    }

    /// What a lot usually costs.
    pub fn usual_price(self) -> i32 {
        [400, 420, 320, 480][self as usize]
    }

    pub fn lowest_price(self) -> i32 {
        self.usual_price() * (100 - PRICE_BAND_PERCENT) / 100
    }

    pub fn highest_price(self) -> i32 {
        self.usual_price() * (100 + PRICE_BAND_PERCENT) / 100
    }
}

record! {
    /// An amount of each good.
    pub struct Goods {
        amounts: [i32; Good::ALL.len()],
    }
}

impl Goods {
    #[inline(never)]
    pub fn only(good: Good, amount: i32) -> Self {
        Self::zeros().with(good, amount)
    }

    pub fn with(mut self, good: Good, amount: i32) -> Self {
        self.amounts[good as usize] = amount;
        self
    }

    pub fn of(&self, good: Good) -> i32 {
        self.amounts[good as usize]
    }

    #[inline(never)]
    pub fn times(&self, factor: i32) -> Self {
        Self { amounts: { self.amounts }.map(|amount| amount * factor) }
    }
}

record! {
    /// A standing offer to sell or to buy. What a caller's offer would hand over is already set aside in it.
    pub struct Offer {
        good: u8,
        is_buying: u8,
        /// Of one lot.
        pub price: u16,
        /// With none left, there is no offer.
        pub lots: u8,
    }
}

/// Which way an offer trades, for the one who made it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Side {
    Selling,
    Buying,
}

impl Offer {
    pub fn new(side: Side, good: Good, price: i32, lots: u8) -> Self {
        Self { good: good as u8, is_buying: (side == Side::Buying).into(), price: price as u16, lots }
    }

    pub fn good(self) -> Good {
        Good::from_index(self.good)
    }

    pub fn side(self) -> Side {
        if self.is_buying == 0 { Side::Selling } else { Side::Buying }
    }

    /// Whether a caller may make it.
    pub fn is_fair(self) -> bool {
        let ware = self.good();
        let is_in_band = (ware.lowest_price()..=ware.highest_price()).contains(&self.price.into());
        ware != Good::Credits && is_in_band && (1..=MOST_LOTS).contains(&self.lots)
    }

    /// Whether it still stands, on the terms that someone saw in `seen`.
    pub fn stands_as(self, seen: Self) -> bool {
        self.lots != 0 && self.good == seen.good && self.is_buying == seen.is_buying && self.price == seen.price
    }

    fn wares(self) -> Goods {
        Goods::only(self.good(), self.good().lot())
    }

    fn payment(self) -> Goods {
        Goods::only(Good::Credits, self.price.into())
    }

    /// What its maker hands over in one deal.
    #[inline(never)]
    pub fn gives(self) -> Goods {
        if self.side() == Side::Selling { self.wares() } else { self.payment() }
    }

    /// What its maker gets in one deal.
    #[inline(never)]
    pub fn takes(self) -> Goods {
        if self.side() == Side::Selling { self.payment() } else { self.wares() }
    }

    /// All that is set aside in it.
    pub fn stake(self) -> Goods {
        self.gives().times(self.lots.into())
    }
}
