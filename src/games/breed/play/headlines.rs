//! What came of a turn, the gravest first: deaths, battles, hardship and waste, and then the other news.

use crate::games::breed::rules::Colony;
use crate::games::breed::rules::events::{Event, Hardship};
use crate::games::breed::rules::ledger::Cause;
use crate::games::breed::rules::news::{News, Weight};
use doorjamb::prelude::{Sink, Text, say, text};
use heapless::Vec;

/// A story must end before this column.
const TICKER_WIDTH: usize = 79;
const LOSSES_OF_PEOPLE: [Cause; 4] = [Cause::Starved, Cause::Killed, Cause::Emigrated, Cause::Homeless];
pub const KINDS_OF_WASTE: usize = 3;
/// Each kind of waste, and the least of it that is news. A new colony grows a little more food than it can keep.
const WASTE: [(Cause, i32); KINDS_OF_WASTE] = [(Cause::Theft, 10), (Cause::Dumped, 10), (Cause::Spoiled, 40)];

#[derive(Clone, Copy, PartialEq)]
pub enum Story {
    /// People who died or left.
    Toll(Cause, i32),
    News(News),
    Hardship(Hardship),
    Waste(Cause, i32),
}

/// All the stories of the last turn.
pub fn stories(colony: &Colony) -> Vec<Story, 16> {
    let mut stories = Vec::new();
    let mut add = |story| _ = stories.push(story);
    let ledger = &colony.ledger;
    for cause in LOSSES_OF_PEOPLE {
        if ledger.amount(cause) < 0 {
            add(Story::Toll(cause, -ledger.amount(cause)));
        }
    }
    for weight in [Weight::Grave, Weight::Ours, Weight::Distant] {
        if weight == Weight::Distant {
            if let Some(hardship) = colony.hardship() {
                add(Story::Hardship(hardship));
            }
            for (cause, least) in WASTE {
                if -ledger.amount(cause) >= least {
                    add(Story::Waste(cause, -ledger.amount(cause)));
                }
            }
        }
        for news in ledger.news() {
            if news.weight() == weight {
                add(Story::News(news));
            }
        }
    }
    stories
}

/// Writes as many of the stories as fit on a line, with none ahead of its turn.
pub fn write_ticker(out: &mut dyn Sink, colony: &Colony) {
    let mut width = 0;
    for story in stories(colony) {
        let mut text = Vec::<u8, 80>::new();
        story.write(&mut text);
        width += text.len() + 1;
        if width < TICKER_WIDTH {
            story.write(out);
            out.put(b' ');
        }
    }
}

/// What a hardship does.
pub fn effect_of(event: Event) -> Text {
    match event {
        Event::Blight => text!("blight quarters the harvest"),
        Event::Dust => text!("dust halves your energy"),
        Event::Strike => text!("a strike idles half the people"),
        Event::Glut => text!("a glut halves the price of ore"),
        _ => text!("the swarm lands"),
    }
}

impl Story {
    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        match self {
            Self::News(news) => news.write(out),
            Self::Toll(cause, amount) | Self::Waste(cause, amount) => {
                let what = match cause {
                    Cause::Starved => text!("~JStarved to death"),
                    Cause::Killed => text!("~JKilled by aliens"),
                    Cause::Emigrated => text!("~JLeft in despair"),
                    Cause::Homeless => text!("~JLeft for want of homes"),
                    Cause::Theft => text!("~LCredits lost to crime"),
                    Cause::Dumped => text!("~LOre dumped, with no silo"),
                    _ => text!("~LFood rotted, with no silo"),
                };
                say!(out, "{}: {,}.", what, amount);
            }
            Self::Hardship(Hardship { event: Event::Swarm, turns_before, .. }) => {
                say!(out, "~JTurns until the swarm lands: {}.", turns_before + 1);
            }
            Self::Hardship(Hardship { event, turns_before: 0, turns_under }) => {
                say!(out, "~JNow {}. Turns left: {}.", effect_of(event), turns_under);
            }
            Self::Hardship(Hardship { event, turns_before, .. }) => {
                say!(out, "~LSoon {}. Turns to get ready: {}.", effect_of(event), turns_before);
            }
        }
    }
}
