//! The map in ANSI, with the colony's figures and goals beside it.

use super::coach::advise;
use super::gauges::{Gauge, Reading};
use super::headlines::write_ticker;
use super::map::Detail;
use super::view::{MapView, Scene};
use super::{goals, gossip, map, question};
use crate::games::breed::frontier::screens::side_panel;
use crate::games::breed::layout::{Due, title_bar};
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Door, Sink, Text, View, expand, say, text};

/// The side panel's column, and the rows that it has for goals.
const SIDE_COLUMN: u8 = 50;
const GOAL_ROWS: usize = 10;
/// The rows under the map. While a question waits it has the last two, and the news moves up to the first.
const SQUARE_ROW: u8 = 19;
const NEWS_ROW: u8 = 20;
const ADVICE_ROW: u8 = 21;

const KEYS: Text = text!(
    "~PH~Gouse ~PF~Good ~PP~Gower ~PR~Goad ~PM~Gine ~PC~Gommerce ~PL~Gaw ~PO~Gbserve ~PD~Gock ~PZ~Gap ~PI~G/~PJ~G silo ~PX~G clear ~PA~Guto\n\
     ~PEnter~G turn ~PU~Gntil news ~PB~Guildings ~PY~Gard ~PS~Gystem ~PT~Gurn report "
);

/// Draws what is due, over what the screen has.
#[inline(never)]
pub fn draw(door: &mut Door, scene: &Scene, view: &mut MapView) {
    let colony = scene.colony;
    let is_new_page = view.due >= Due::Page;
    let has_changed = view.due >= Due::Changes;
    if is_new_page {
        title_bar(door);
        say!(door, "B R E E D   ~P{}~O, for the {}", colony.home().facts().name, colony.race().name());
    } else if let Some(before) = view.shown_cursor {
        map::draw_squares(door, colony, view.cursor, [before, view.cursor]);
        door.send();
    }
    if has_changed {
        say!(door, "{@50,0}~e~P");
        write_date(door, colony.date);
        say!(door, "~O   turns today ~P{-4}", scene.turns_left);
    }
    // The caller has an answer before the slow part begins.
    door.send();
    let census = colony.census();
    if has_changed {
        map::draw(door, colony, view.cursor);
        door.send();
        door.at(SIDE_COLUMN, 1);
        draw_figures(door, colony, &census);
        match scene.frontier {
            Some(visit) => side_panel::draw(door, visit),
            None => goals::write_panel(door, colony, &census, GOAL_ROWS),
        }
        draw_ticker(door, scene);
    }
    if is_new_page {
        let page = if colony.is_open_ended() { text!("~PG~Govs ") } else { text!("~PG~Goals") };
        say!(door, "~7{@0,22}{}{} ~PE~Gxports ~P?~G ~PQ~Guit", KEYS, page);
    }
    if let Some(question) = colony.question() {
        door.at(0, NEWS_ROW);
        say!(door, "~7~2~f~P DECIDE ~7~L ");
        question::write(door, colony, question);
    } else {
        door.at(0, SQUARE_ROW);
        say!(door, "~7~2");
        map::describe(door, colony, view.cursor, Detail::WithUse);
    }
    if scene.remark.is_some() || colony.question().is_none() {
        door.at(0, ADVICE_ROW);
        say!(door, "~7~2");
        match scene.remark {
            Some(remark) => remark.write(door, colony),
            None => advise(door, colony, &census, View::Ansi),
        }
    }
    map::point_at(door, view.cursor);
}

#[inline(never)]
fn draw_figures(out: &mut dyn Sink, colony: &Colony, census: &Census) {
    for gauge in Gauge::STOCKS {
        let Reading { name, value, change, .. } = gauge.read(colony, census);
        say!(out, "~7~2~G{-7}~P{,13}", name, value);
        if change != 0 {
            say!(out, " {}{,}", if change < 0 { text!("~J") } else { text!("~K+") }, change);
        }
        out.put(b'\n');
    }
    let mut draw = |gauge: Gauge, form: Text| {
        let Reading { name, value, trouble, .. } = gauge.read(colony, census);
        let ink = if trouble.is_some() { text!("~J") } else { text!("~P") };
        expand(out, form, &[name.into(), ink.into(), value.into()]);
    };
    draw(Gauge::Energy, text!("~G{-14}{}{6}\n"));
    draw(Gauge::Workers, text!("~G{-14}{}{6}\n"));
    draw(Gauge::Homes, text!("~G{-7}{}{6}  "));
    draw(Gauge::Traffic, text!("~G{-8}{}{6}\n"));
    draw(Gauge::Rating, text!("~G{-7}{}{6}  "));
    say!(out, "~GExports ~7{6}\n", if colony.is_exporting() { text!("on") } else { text!("off") });
}

/// The last turn's stories, or else the gossip.
#[inline(never)]
fn draw_ticker(door: &mut Door, scene: &Scene) {
    door.at(0, if scene.colony.question().is_some() { SQUARE_ROW } else { NEWS_ROW });
    say!(door, "~7~2");
    match gossip::line(scene.colony) {
        Some(gossip) => say!(door, "~D{}", gossip),
        None => write_ticker(door, scene.colony),
    }
}
