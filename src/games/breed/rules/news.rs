//! What happened in a turn, besides the numbers.

use super::planets::Planet;
use super::races::Race;
use super::units::Unit;
use doorjamb::prelude::{Arg, Far, Sink, Text, expand, far, record, text};

macro_rules! headlines {
    ($($headline:ident $text:literal;)*) => {
        /// A kind of news. Saved colonies depend on their order.
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Headline { $($headline),* }
        const HEADLINES: &[Headline] = &[$(Headline::$headline),*];
        const TEXTS: Far<[Text; HEADLINES.len()]> = far!([Text; HEADLINES.len()] = [$(text!($text)),*]);
    };
}

// `{a}` is a count, `{b}` a race, `{c}` a planet, `{d}` a unit, `{e}` a second race, and `{f}` the unit's "a" or "an".
headlines! {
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

/// How much a piece of news matters to the player.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Weight {
    /// A battle or a war.
    Grave,
    Ours,
    /// What the rivals do among themselves.
    Distant,
}

record! {
    /// A headline, and what fills its gaps.
    #[derive(PartialEq)]
    pub struct News {
        /// A [`Headline`], counting from 1, or 0 for no news.
        headline: u8,
        /// A count, a planet, a unit or a second race. No headline has two of those.
        subject: u8,
        race: u8,
    }
}

impl News {
    pub fn of(headline: Headline) -> Self {
        Self { headline: headline as u8 + 1, ..Self::zeros() }
    }

    pub fn race(self, race: Race) -> Self {
        Self { race: race.index(), ..self }
    }

    pub fn count(self, count: u8) -> Self {
        Self { subject: count, ..self }
    }

    pub fn planet(self, planet: Planet) -> Self {
        Self { subject: planet.index(), ..self }
    }

    pub fn unit(self, unit: Unit) -> Self {
        Self { subject: unit.number(), ..self }
    }

    pub fn second_race(self, race: Race) -> Self {
        Self { subject: race.index(), ..self }
    }

    pub fn headline(self) -> Option<Headline> {
        HEADLINES.get(usize::from(self.headline).wrapping_sub(1)).copied()
    }

    pub fn weight(self) -> Weight {
        use Headline::*;
        match self.headline() {
            Some(Raid | Wrecked | Conquered | Repulsed | War | Invaded | Held) => Weight::Grave,
            Some(Expanded | Seized | Dealing | Feuding) | None => Weight::Distant,
            Some(_) => Weight::Ours,
        }
    }

    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        let Some(text) = self.headline().and_then(|headline| TEXTS.get(headline as usize)) else { return };
        // The subject is read in every way, and the text uses the right one.
        let unit = Unit::from_number(self.subject).unwrap_or(Unit::Alien);
        let arguments = [
            Arg::from(self.subject),
            Race::from_index(self.race).name().into(),
            Planet::from_index(self.subject).facts().name.into(),
            unit.facts().name.into(),
            Race::from_index(self.subject).name().into(),
            unit.article().into(),
        ];
        expand(out, text, &arguments);
    }
}
