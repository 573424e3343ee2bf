//! Ending turns until something happens.

use super::coach::advise;
use super::headlines::{Story, stories};
use super::{Call, Remark, goals};
use crate::games::breed::rules::goals::{Outcome, Verdict};
use crate::games::breed::rules::news::Weight;
use crate::games::breed::rules::{Colony, Order};
use doorjamb::prelude::{Stop, View};
use heapless::Vec;

/// Turns are rationed, so one key spends no more than this.
const MOST_TURNS: u8 = 10;

/// What a governor keeps an eye on. Any change is worth stopping for.
#[derive(PartialEq)]
struct Outlook {
    advice: Vec<u8, 80>,
    /// A bit for each goal that is met.
    goals_met: u16,
    is_deadline_near: bool,
    is_in_hardship: bool,
    kinds_of_waste: usize,
}

impl Outlook {
    #[inline(never)]
    fn of(colony: &Colony) -> Self {
        let census = colony.census();
        let mut advice = Vec::new();
        advise(&mut advice, colony, &census, View::Plain);
        let goals = colony.goals.rules(Outcome::Win);
        Self {
            advice,
            goals_met: goals.fold(0, |bits, rule| bits << 1 | u16::from(rule.holds(colony, &census))),
            is_deadline_near: colony.goals.rules(Outcome::Loss).any(|rule| goals::is_soon(rule, colony.date)),
            is_in_hardship: colony.hardship().is_some_and(|hardship| hardship.turns_before == 0),
            kinds_of_waste: stories(colony).iter().filter(|story| matches!(story, Story::Waste(..))).count(),
        }
    }
}

fn has_news(colony: &Colony) -> bool {
    stories(colony).iter().any(|story| match story {
        Story::Toll(..) => true,
        Story::News(news) => news.weight() != Weight::Distant,
        Story::Hardship(_) | Story::Waste(..) => false,
    })
}

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn run_until_news(&mut self) -> Result<(), Stop> {
        if self.game.colony().question().is_some() {
            self.remark = Some(Remark::AnswerFirst);
            return Ok(());
        }
        let before = Outlook::of(self.game.colony());
        for _ in 0..MOST_TURNS {
            self.give_order(Order::EndTurn)?;
            let colony = self.game.colony();
            let is_over = self.remark.is_some() || colony.verdict() != Verdict::Open || self.turns_left() == 0;
            if is_over || colony.question().is_some() || has_news(colony) || Outlook::of(colony) != before {
                break;
            }
        }
        Ok(())
    }
}
