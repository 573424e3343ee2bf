//! Why each number moved in the last turn, and what else happened.

use super::news::{Headline, News};
use doorjamb::prelude::{Far, Text, far, record, text};

/// The most headlines in a turn.
const MOST_NEWS: usize = 8;
/// No colony comes near this in one line of one turn.
const LARGEST_AMOUNT: i32 = 10_000_000;

/// What a line of the ledger is about. The lines of credits, people, food and ore add up to the turn's change. Those of
/// energy add up to what is spare, and those of the rating to where it is heading.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Figure {
    Credits,
    People,
    Food,
    Ore,
    Energy,
    Rating,
}

macro_rules! causes {
    ($($figure:ident $cause:ident $label:literal;)*) => {
        /// A line of the ledger. Saved colonies depend on their order.
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Cause { $($cause),* }
        const LINES: usize = [$(Cause::$cause),*].len();
        const CAUSES: Far<[(Figure, Text); LINES]> =
            far!([(Figure, Text); LINES] = [$((Figure::$figure, text!($label))),*]);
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
    Rating Law "law centres";
    Rating Pride "other planets";
    Rating Plenty "full larder";
    Rating Hunger "hunger";
    Rating Blackouts "power cuts";
    Rating Jams "traffic";
    Rating Crime "crime";
    Rating Fear "aliens";
    Rating Debt "debt";
}

record! {
    pub struct Ledger {
        amounts: [i32; LINES],
        news: [News; MOST_NEWS],
    }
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

    /// The label and the amount of each of a figure's lines that is not zero.
    pub fn lines(&self, figure: Figure) -> impl Iterator<Item = (Text, i32)> {
        (0..LINES).filter_map(move |line| {
            let (its_figure, label) = CAUSES.get(line)?;
            let amount = self.amounts[line];
            (its_figure == figure && amount != 0).then_some((label, amount))
        })
    }

    #[inline(never)]
    pub fn total(&self, figure: Figure) -> i32 {
        self.lines(figure).map(|(_, amount)| amount).sum()
    }

    /// Adds a piece of news, if there is room. What touches the player is worked out first, and so comes first.
    #[inline(never)]
    pub fn report(&mut self, news: News) {
        if let Some(free) = self.news.iter_mut().find(|place| place.headline().is_none()) {
            *free = news;
        }
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.iter().copied().filter(|news| news.headline().is_some())
    }

    /// Reports how many of something there were, unless there were none.
    pub fn report_count(&mut self, headline: Headline, count: u8) {
        if count != 0 {
            self.report(News::of(headline).count(count));
        }
    }

    /// Brings every amount within what can be added up.
    pub(super) fn keep_in_range(&mut self) {
        for line in 0..LINES {
            self.amounts[line] = self.amounts[line].clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT);
        }
    }
}
