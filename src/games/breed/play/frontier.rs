//! The way between the Frontier's own pages and the map that it shares with the scenarios.

use super::{Call, Remark};
use crate::games::breed::frontier::screens::{self, Page};
use crate::games::breed::frontier::{Outcome, Visit};
use crate::games::breed::rules::Order;
use doorjamb::prelude::{Stop, cold};

impl Call<'_, '_> {
    /// Shows the Frontier's pages from `page` on, and gives what the caller has left them for: their colony or the menu.
    #[inline(never)]
    pub(super) fn visit_frontier(&mut self, page: Page) -> Result<Page, Stop> {
        let me = &self.game.membership.me;
        let node = self.door.caller().node;
        let visit = self.game.frontier.get_or_insert_with(|| Visit::new(node, me.id(), &me.name));
        visit.is_in_league = self.game.is_in_league;
        let next = cold(|| screens::run(self.door, visit, &mut self.heard, page))?;
        if next != Page::Colony {
            self.game.frontier = None;
        }
        Ok(next)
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
