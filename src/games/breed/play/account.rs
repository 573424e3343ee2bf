//! The colony in lines of text, which say all that the panel shows.
//!
//! A whole screen of plain text has every figure again after each order. Speech and a small screen have only what has
//! changed, and Space for the rest.

use super::coach::advise;
use super::gauges::Gauge;
use super::headlines::{KINDS_OF_WASTE, Story, stories};
use super::map::{Detail, describe, square_name};
use super::view::{MapView, Scene};
use super::{Remark, goals, gossip, map, question};
use crate::games::breed::frontier::screens::side_panel;
use crate::games::breed::layout::{Due, end_line, has_columns};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::rules::ledger::Cause;
use crate::games::breed::rules::{Census, Colony, Order};
use doorjamb::prelude::{Door, Sink, say, text};
use heapless::Vec;

/// Enough of a line to tell it from another.
type Gist = Vec<u8, 64>;

/// What the caller was last told.
#[derive(Default)]
pub struct Account {
    /// A listener has had these on another page, or on an earlier visit to this one.
    pub knows_keys: bool,
    pub knows_goals: bool,
    date: i32,
    waste: Vec<Cause, KINDS_OF_WASTE>,
    figures: [i32; Gauge::ALL.len()],
    is_in_trouble: [bool; Gauge::ALL.len()],
    goals: goals::Progress,
    frontier: side_panel::Figures,
    has_question: bool,
    advice: Gist,
    gossip: Gist,
}

impl Account {
    /// Notes that another page has said what is left to spend.
    pub fn note_purse(&mut self, colony: &Colony) {
        self.figures[Gauge::Credits as usize] = colony.credits;
        self.figures[Gauge::Ore as usize] = colony.ore;
    }

    /// Tells the last turn's stories, each of them once. Waste that goes on from turn to turn is no news.
    #[inline(never)]
    fn tell_news(&mut self, door: &mut Door, colony: &Colony, is_whole: bool) {
        let stories = &stories(colony);
        let old_waste = core::mem::take(&mut self.waste);
        for (place, &story) in stories.iter().enumerate() {
            if let Story::Waste(cause, _) = story {
                let _ = self.waste.push(cause);
                if !is_whole && old_waste.contains(&cause) {
                    continue;
                }
            }
            if stories[..place].contains(&story) {
                continue;
            }
            story.write(door);
            match stories.iter().filter(|&&other| other == story).count() {
                1 => door.put(b'\n'),
                times => say!(door, " That happened {} times.\n", times),
            }
        }
    }

    /// Tells the figures that have changed, or all of them.
    #[inline(never)]
    fn tell_figures(&mut self, door: &mut Door, colony: &Colony, census: &Census, is_whole: bool) {
        let is_new_turn = colony.date != self.date;
        let mut told = 0;
        for gauge in Gauge::ALL {
            let reading = gauge.read(colony, census);
            let value_before = core::mem::replace(&mut self.figures[gauge as usize], reading.value);
            let had_trouble = core::mem::replace(&mut self.is_in_trouble[gauge as usize], reading.trouble.is_some());
            let is_news =
                reading.value != value_before && (!gauge.creeps() || had_trouble || reading.trouble.is_some());
            if !is_whole && !is_news {
                continue;
            }
            // A line should not break between a figure and its name.
            if told != 0 && (door.is_small() && told % 2 == 0 || is_whole && gauge == Gauge::Energy) {
                door.put(b'\n');
            }
            told += 1;
            say!(door, "{} {,}", reading.name, reading.value);
            match reading.change {
                0 => {}
                _ if !is_whole && !is_new_turn => {}
                change if !door.is_speech() => say!(door, " ({}{,})", if change < 0 { "" } else { "+" }, change),
                change if change < 0 => say!(door, ", down {,}", -change),
                // Growth is what a listener expects.
                change if is_whole => say!(door, ", up {,}", change),
                _ => {}
            }
            if let Some(trouble) = reading.trouble {
                say!(door, ", {}", trouble);
            }
            say!(door, ". ");
        }
        if is_whole {
            say!(door, "Exports {}.", if colony.is_exporting() { text!("on") } else { text!("off") });
        }
        end_line(door);
    }

    /// Puts the question that waits, or else gives the advice, unless the caller has had it.
    #[inline(never)]
    fn tell_next_step(&mut self, door: &mut Door, colony: &Colony, census: &Census, is_whole: bool) {
        let had_question = core::mem::replace(&mut self.has_question, colony.question().is_some());
        if let Some(question) = colony.question() {
            if is_whole || !had_question {
                say!(door, "DECIDE: ");
                question::write(door, colony, question);
            }
        } else {
            let view = door.view();
            let mut advice = Gist::new();
            advise(&mut advice, colony, census, view);
            if is_whole || advice != self.advice {
                advise(door, colony, census, view);
            }
            self.advice = advice;
        }
        end_line(door);
    }

    fn tell_gossip(&mut self, door: &mut Door, colony: &Colony) {
        let Some(line) = gossip::line(colony) else { return };
        let gist = line.take(self.gossip.capacity()).collect();
        if gist != self.gossip {
            say!(door, "Gossip: {}\n", line);
            self.gossip = gist;
        }
    }
}

/// Says that an order has been carried out. A turn tells its own story.
#[inline(never)]
fn confirm(door: &mut Door, order: Order, colony: &Colony) {
    match order {
        Order::Build(building, square) | Order::BuildWithRoad(building, square) => {
            let road = if matches!(order, Order::Build(..)) { text!("") } else { text!(", with a road") };
            say!(door, "{} built at {}{}. ", building.facts().name, &square_name(square), road);
            say!(door, "You have {}.", colony.count(building));
        }
        Order::Clear(square) => say!(door, "{} is cleared.", &square_name(square)),
        Order::ToggleExports if colony.is_exporting() => say!(door, "Exports on: shuttles sell spare ore."),
        Order::ToggleExports => say!(door, "Exports off: you keep your ore."),
        Order::Answer(Answer::Accept) => say!(door, "Agreed."),
        Order::Answer(Answer::Refuse) => {
            say!(door, "Refused. ");
            if let Some(hardship) = colony.hardship() {
                Story::Hardship(hardship).write(door);
            }
        }
        Order::Buy(_) | Order::Send(..) | Order::EndTurn => {}
    }
    end_line(door);
}

fn introduce(door: &mut Door, colony: &Colony, knows_keys: bool) {
    say!(door, "~1{}, for the {}.\n", colony.home().facts().name, colony.race().name());
    if knows_keys {
        return;
    }
    if door.is_speech() {
        say!(door, "A and a building's key builds it. Enter ends the turn. ");
        say!(door, "Space tells how things stand, and question mark lists the keys.\n");
    } else {
        say!(door, "Digits move, Enter ends the turn, Space shows all, and ? lists the keys.\n");
    }
}

/// Tells what is due, and asks for an order.
#[inline(never)]
pub fn tell(door: &mut Door, scene: &Scene, view: &mut MapView) {
    let colony = scene.colony;
    if view.due == Due::Page {
        introduce(door, colony, core::mem::take(&mut view.account.knows_keys));
    }
    if let Some(order) = view.done {
        end_line(door);
        confirm(door, order, colony);
    }
    if let Some(remark) = scene.remark {
        end_line(door);
        if remark == Remark::WhichBuilding {
            return say!(door, "Build what? ");
        }
        remark.write(door, colony);
        door.put(b'\n');
    }
    if view.due != Due::Nothing {
        end_line(door);
        view.tell_colony(door, scene);
    }
    if door.is_speech() {
        view.ask_aloud(door, colony);
    } else {
        view.ask_at_square(door, colony);
    }
}

impl MapView {
    /// The news comes first, then the figures and what is to be done about them, and any map last.
    #[inline(never)]
    fn tell_colony(&mut self, door: &mut Door, scene: &Scene) {
        let colony = scene.colony;
        let census = &colony.census();
        let account = &mut self.account;
        let is_afresh = self.due >= Due::Page;
        let is_whole = is_afresh || !door.is_speech() && !door.is_small();
        if is_afresh || colony.date != account.date {
            account.tell_news(door, colony, is_whole);
            write_date(door, colony.date);
            say!(door, ", turns today {}. ", scene.turns_left);
            if door.is_small() {
                door.put(b'\n');
            }
        }
        account.tell_figures(door, colony, census, is_whole);
        let knows_goals = core::mem::take(&mut account.knows_goals);
        match scene.frontier {
            Some(visit) => account.frontier.tell(door, visit, is_whole),
            None => account.goals.tell(door, colony, census, is_whole && !knows_goals),
        }
        account.tell_next_step(door, colony, census, is_whole);
        if is_afresh {
            account.gossip.clear();
        }
        account.tell_gossip(door, colony);
        account.date = colony.date;
        if self.due == Due::Page && !door.is_speech() {
            map::write(door, colony, self.cursor);
        }
    }

    /// The square is named when the cursor has come to it, or the caller has asked.
    fn ask_aloud(&self, door: &mut Door, colony: &Colony) {
        end_line(door);
        let has_moved = self.shown_cursor != Some(self.cursor) && self.done.is_none();
        if self.due >= Due::Page {
            say!(door, "You are at ");
        }
        if has_moved || self.due >= Due::Page {
            say!(door, "{}: ", &square_name(self.cursor));
            describe(door, colony, self.cursor, Detail::Brief);
            say!(door, ". ");
        }
        if self.due != Due::Nothing || !has_moved {
            say!(door, "\nOrder: ");
        }
    }

    /// The prompt names the square, and is typed over as the cursor moves.
    fn ask_at_square(&self, door: &mut Door, colony: &Colony) {
        const ENDING: &[u8] = b"> ";
        let mut prompt = Vec::<u8, 80>::new();
        say!(&mut prompt, "{}: ", &square_name(self.cursor));
        describe(&mut prompt, colony, self.cursor, if has_columns(door) { Detail::WithUse } else { Detail::Brief });
        prompt.truncate(usize::from(door.columns() - 1) - ENDING.len());
        say!(&mut prompt, "{}", ENDING);
        door.retype_line(&prompt);
    }
}
