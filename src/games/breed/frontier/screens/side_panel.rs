//! What the map shows of the Frontier, where a scenario has its goals.

use super::prose::list_goods;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{STAGES, Source};
use crate::games::breed::frontier::visit::Visit;
use crate::games::breed::layout::end_line;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Door, Sink, say, text};

fn renown_at_dawn(visit: &Visit) -> i32 {
    visit.system.week_on(visit.system.day + 1) * visit.seat.daily_renown(&visit.system, Source::Colony)
}

/// What a caller without a panel was last told.
#[derive(Default)]
pub struct Figures {
    renown: i32,
    can_pay_for_stage: bool,
}

impl Figures {
    /// Tells what has changed, or else all that the panel has.
    #[inline(never)]
    pub fn tell(&mut self, door: &mut Door, visit: &Visit, is_whole: bool) {
        let me = &visit.seat;
        let price = &me.stage_price(&visit.system);
        let can_pay_for_stage = me.stages < STAGES && me.lack(price).is_none();
        let before = core::mem::replace(self, Self { renown: renown_at_dawn(visit), can_pay_for_stage });
        if is_whole && visit.threats != 0 {
            say!(door, "Fleets coming for you: {}. ", visit.threats);
        }
        if is_whole || self.renown != before.renown {
            say!(door, "Renown at dawn {}. ", self.renown);
        }
        if is_whole {
            say!(door, "Cruisers {}. Drones {}. ", me.ships(Unit::Cruiser), me.ships(Unit::Drone));
            say!(door, "Shuttles {}. Probes {}.\n", me.ships(Unit::Shuttle), me.ships(Unit::Probe));
            if me.stages < STAGES {
                say!(door, "Beacon, stage {}, takes {}. ", me.stages + 1, &list_goods(price));
            }
            say!(door, "Your crystal {}.", me.stock(Good::Crystal));
        } else if can_pay_for_stage && !before.can_pay_for_stage {
            say!(door, "You can now pay for your beacon's next stage.");
        }
        end_line(door);
    }
}

/// Draws ten lines, each over whatever was there.
#[inline(never)]
pub fn draw(out: &mut dyn Sink, visit: &Visit) {
    let system = &visit.system;
    let me = &visit.seat;
    let renown = renown_at_dawn(visit);
    say!(out, "~7~2~KThe Frontier ~E────────────────\n");
    say!(out, "~7~2~GRenown at dawn~P{6}\n", renown);
    say!(out, "~7~2~GCruisers ~P{4}  ~GDrones ~P{4}\n", me.ships(Unit::Cruiser), me.ships(Unit::Drone));
    say!(out, "~7~2~GShuttles ~P{4}  ~GProbes ~P{4}\n~7~2\n", me.ships(Unit::Shuttle), me.ships(Unit::Probe));
    if me.stages < STAGES {
        let price = me.stage_price(system);
        say!(out, "~7~2~KBeacon, stage {-2} ~E────── ~Gyours\n", me.stages + 1);
        for good in [Good::Credits, Good::Ore, Good::Crystal] {
            let ink = if me.stock(good) < price.of(good) { text!("~L") } else { text!("~K") };
            say!(out, "~7~2~P{,7} ~G{-8}{}{,13}\n", price.of(good), good.name(), ink, me.stock(good));
        }
    }
    if visit.threats != 0 {
        say!(out, "~7~2~JFleets coming for you: {}", visit.threats);
    }
}
