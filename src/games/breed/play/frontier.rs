//! The way between the Frontier's own pages and the map that it shares with the scenarios.

use super::{Call, Remark};
use crate::games::breed::frontier::screens::{self, Page};
use crate::games::breed::frontier::{Outcome, Visit};
use crate::games::breed::rules::Order;
use doorjamb::prelude::{Stop, cold};

impl Call<'_, '_> {
    /// Shows the Frontier's pages from `page` on, and says whether the caller has left them for their colony.
    #[inline(never)]
    pub(super) fn visit_frontier(&mut self, page: Page) -> Result<bool, Stop> {
        let me = &self.game.membership.me;
        let node = self.door.caller().node;
        let visit = self.game.frontier.get_or_insert_with(|| Visit::new(node, me.id(), &me.name));
        visit.is_in_league = self.game.is_in_league;
        if cold(|| screens::run(self.door, visit, page))? == Page::Colony {
            return Ok(true);
        }
        self.game.frontier = None;
        Ok(false)
    }

    /// Like [`give_order`](Self::give_order), for the colony on the Frontier.
    #[inline(never)]
    pub(super) fn give_frontier_order(&mut self, order: Order) -> Result<(), Stop> {
        let Some(visit) = &mut self.game.frontier else { return Ok(()) };
        self.remark = match visit.give_order(order)? {
            Outcome::Done => None,
            Outcome::Refused(_) if order == Order::EndTurn => Some(Remark::NoTurns),
            Outcome::Refused(refusal) => Some(Remark::Refused(refusal)),
            Outcome::Overtaken => Some(Remark::Overtaken),
        };
        Ok(())
    }
}
