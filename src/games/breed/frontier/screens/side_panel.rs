//! What the map shows of the Frontier, where a scenario has its goals.

use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::seat::{STAGES, Source};
use crate::games::breed::frontier::visit::Visit;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Sink, say, text};

/// Writes ten lines, each over whatever was there.
#[inline(never)]
pub fn write(out: &mut dyn Sink, visit: &Visit) {
    let system = &visit.system;
    let me = &visit.seat;
    let renown = system.week_on(system.day + 1) * me.daily_renown(system, Source::Colony);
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
