//! Why each number moved in the last turn, and what else happened.

use doorjamb::prelude::{Far, Text, far, text};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// What a line of the ledger is about. Those of the first four add up to the turn's change, those of energy to
/// what is spare, and those of the rating to where it is heading.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Account {
    Credits,
    People,
    Food,
    Ore,
    Energy,
    Rating,
}

macro_rules! causes {
    ($($account:ident $cause:ident $label:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Cause { $($cause),* }
        pub const LINES: usize = [$(Cause::$cause),*].len();
        pub const CAUSES: Far<[(Account, Text); LINES]> = far!([(Account, Text); LINES] = [$((Account::$account, text!($label))),*]);
    };
}

causes! {
    Credits Taxes "taxes";
    Credits Commerce "commerce";
    Credits Exports "ore sold";
    Credits Treaties "trade treaties";
    Credits Tribute "other planets";
    Credits Upkeep "upkeep";
    Credits Theft "crime";
    People Births "newcomers";
    People Starved "starved";
    People Emigrated "left, unhappy";
    People Homeless "left, homeless";
    People Killed "killed by aliens";
    Food Grown "grown";
    Food FoodImports "other planets";
    Food Eaten "eaten";
    Food Spoiled "no silo for it";
    Ore Mined "mined";
    Ore OreImports "other planets";
    Ore Sold "sold";
    Ore Dumped "no silo for it";
    Energy Generated "generated";
    Energy Used "wanted";
    Rating Base "to begin with";
    Rating Shops "commerce";
    Rating Order "law centres";
    Rating Pride "other planets";
    Rating Plenty "full larder";
    Rating Hunger "hunger";
    Rating Blackouts "power cuts";
    Rating Jams "traffic";
    Rating Crime "crime";
    Rating Fear "aliens";
    Rating Debt "debt";
}

macro_rules! headlines {
    ($($kind:ident $text:literal;)*) => {
        /// In a headline `{a}` is a number, `{b}` a race, `{c}` the number as a planet, `{d}` as a unit and `{e}` as
        /// a race. `{f}` is the unit's "a" or "an".
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Headline { $($kind),* }
        const KINDS: usize = [$(Headline::$kind),*].len();
        pub const HEADLINES: Far<[Text; KINDS]> = far!([Text; KINDS] = [$(text!($text)),*]);
    };
}

headlines! {
    Nothing "";
    Raid "~JAliens have landed: {a}.";
    Intercepted "~KLaser drones shot down raiders: {a}.";
    Wrecked "~JAn alien wrecked {f} {d}.";
    Slain "~KAliens killed: {a}.";
    Surveyed "~OThe probe has surveyed {c}.";
    Settled "~KYour settlers have landed on {c}.";
    Forestalled "~LThe {b} were on {c} first. Your settlers are back.";
    Conquered "~KYou have taken {c} from the {b}.";
    Repulsed "~JThe {b} beat off your fleet at {c}.";
    Received "~OThe {b} were pleased with your envoy.";
    Ceded "~KThe {b} make you a gift of {c}.";
    Treaty "~KThe {b} have signed a trade treaty.";
    War "~JThe {b} are at war with you.";
    Invaded "~JThe {b} have taken {c} from you.";
    Held "~KYou beat off the {b} at {c}.";
    Expanded "~7The {b} have settled {c}.";
    Seized "~7The {b} have seized {c}.";
    Dealing "~7The {b} are trading with the {e}.";
    Feuding "~7The {b} have fallen out with the {e}.";
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct News {
    /// A `Headline`.
    pub kind: u8,
    pub number: u8,
    pub race: u8,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Ledger {
    amounts: [i32; LINES],
    pub news: [News; 8],
}

impl Ledger {
    /// Enters `amount`, and gives it back.
    #[inline(never)]
    pub fn enter(&mut self, cause: Cause, amount: i32) -> i32 {
        self.amounts[cause as usize] += amount;
        amount
    }

    pub fn amount(&self, cause: Cause) -> i32 {
        self.amounts[cause as usize]
    }

    /// The lines of an account that are not zero.
    pub fn lines(&self, account: Account) -> impl Iterator<Item = (Text, i32)> {
        let lines = (0..LINES).filter_map(move |line| Some((CAUSES.get(line)?, self.amounts[line])));
        lines.filter(move |&((of, _), amount)| of == account && amount != 0).map(|((_, label), amount)| (label, amount))
    }

    #[inline(never)]
    pub fn total(&self, account: Account) -> i32 {
        self.lines(account).map(|(_, amount)| amount).sum()
    }

    /// Adds a headline, if there is room. What touches the player is worked out first, and so comes first.
    #[inline(never)]
    pub fn report(&mut self, kind: Headline, number: u8, race: u8) {
        if let Some(free) = self.news.iter_mut().find(|news| news.kind == Headline::Nothing as u8) {
            *free = News { kind: kind as u8, number, race };
        }
    }
}
