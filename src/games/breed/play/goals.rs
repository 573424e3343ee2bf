//! A scenario's rules, and how near each is to holding: beside the map, in the brief, and on a page of their own.

use super::Call;
use crate::games::breed::layout::{end_line, has_columns, leave_page, say_either, title_bar};
use crate::games::breed::rules::goals::{Bounds, Goals, Operator, Outcome, Rule, Variable};
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Char, Door, Sink, Stop, expand, repeat, say, text};
use heapless::Vec;

/// The columns of a goal beside the map, after its mark.
const PANEL_WIDTH: usize = 27;
/// The columns of a rule, and of a bar, on the page of goals.
const PAGE_WIDTH: usize = 30;
const BAR_WIDTH: usize = 20;
const BAR_DONE: u8 = 0xFE;
const BAR_TO_DO: u8 = 0xFA;
/// A rule in a brief that would end past this column goes on the next line.
const BRIEF_MARGIN: usize = 68;
/// No rule is wider than this, and no variable's name is cut shorter than that.
const WIDEST_RULE: usize = 48;
const SHORTEST_NAME: usize = 3;
/// A deadline this many turns away is shown in red.
const SOON: i32 = 5;

/// A rule with its variable's name, which is cut short if the whole would be wider than `room`.
fn spell(rule: Rule, room: usize) -> Vec<u8, WIDEST_RULE> {
    let mut comparison = Vec::<u8, 24>::new();
    match rule.operator {
        Operator::Unequal => say!(&mut comparison, " not "),
        operator => say!(&mut comparison, " {} ", Char(operator.sign())),
    }
    rule.variable.write_value(&mut comparison, rule.number);
    let mut text = Vec::new();
    rule.variable.write_name(&mut text);
    text.truncate(room.saturating_sub(comparison.len()).max(SHORTEST_NAME));
    say!(&mut text, "{}", &comparison[..]);
    text
}

/// The turns until a rule holds, if it only waits for the date.
fn turns_until(rule: Rule, value: i32) -> Option<i32> {
    let is_waiting = rule.variable == Variable::Date && rule.operator == Operator::Over && value <= rule.number;
    is_waiting.then(|| rule.number + 1 - value)
}

/// Whether a rule is a deadline that is nearly here.
pub fn is_soon(rule: Rule, date: i32) -> bool {
    turns_until(rule, date).is_some_and(|turns| turns <= SOON)
}

/// Where a rule's variable stands.
fn spell_value(rule: Rule, value: i32) -> Vec<u8, 16> {
    let mut text = Vec::new();
    match turns_until(rule, value) {
        Some(1) => say!(&mut text, "last turn"),
        Some(turns) => say!(&mut text, "{} turns", turns),
        None => rule.variable.write_value(&mut text, value),
    }
    text
}

/// How near a rule is to holding, out of `whole`.
fn nearness(rule: Rule, value: i32, whole: usize) -> usize {
    let share = |part: i32, of: i32| {
        if 0 < part && part < of { (part as u64 * whole as u64 / of as u64) as usize } else { 0 }
    };
    let wanted = rule.narrow(Bounds::ANY);
    if rule.admits(value) {
        whole
    } else if rule.variable == Variable::Date {
        0
    } else if value < wanted.least {
        share(value, wanted.least)
    } else {
        share(wanted.most.saturating_add(1), value + 1)
    }
}

/// Writes a goal beside the map. One for winning fills with blue as it nears.
#[inline(never)]
fn write_row(door: &mut Door, rule: Rule, outcome: Outcome, value: i32) {
    let now = spell_value(rule, value);
    let mut row = spell(rule, PANEL_WIDTH - 1 - now.len());
    let gap = PANEL_WIDTH.saturating_sub(row.len() + now.len()).max(1);
    repeat(&mut row, b' ', gap);
    say!(&mut row, "{}", &now[..]);
    row.truncate(PANEL_WIDTH);
    let mark = match outcome {
        Outcome::Loss if is_soon(rule, value) => text!("~J! "),
        Outcome::Loss => text!("~H  "),
        Outcome::Win if rule.admits(value) => text!("~K√ "),
        Outcome::Win => text!("~P  "),
    };
    let is_to_do = outcome == Outcome::Win && !rule.admits(value);
    let filled = if is_to_do { nearness(rule, value, PANEL_WIDTH) } else { 0 };
    let (done, rest) = row.split_at(filled.min(row.len()));
    say!(door, "{}~e{}~a{}", mark, done, rest);
}

/// Writes the goals in `rows` rows from the cursor, as many as fit.
#[inline(never)]
pub fn write_panel(door: &mut Door, colony: &Colony, census: &Census, mut rows: usize) {
    let mut rules_left: usize = Outcome::BOTH.into_iter().map(|outcome| colony.goals.rules(outcome).count()).sum();
    for outcome in Outcome::BOTH {
        for (place, rule) in colony.goals.rules(outcome).enumerate() {
            rules_left -= 1;
            let has_heading = place == 0;
            let needed = 1 + usize::from(has_heading);
            // While more rules follow, a row is kept for saying where they are.
            if rows < needed + usize::from(rules_left != 0) {
                return say!(door, "~7  ~PG~7 shows the other goals.");
            }
            rows -= needed;
            if has_heading {
                match outcome {
                    Outcome::Win => say!(door, "~KTo win ~E────────────────── ~Gnow\n"),
                    Outcome::Loss => say!(door, "~JYou lose if ~E─────────────────\n"),
                }
            }
            write_row(door, rule, outcome, rule.variable.value(colony, census));
            door.put(b'\n');
        }
    }
}

/// Writes a rule whole. A screen reader may pass over a sign, so speech has words.
fn write_rule(door: &mut Door, rule: Rule) {
    if !door.is_speech() {
        return say!(door, "{}", &spell(rule, WIDEST_RULE));
    }
    let is_date = rule.variable == Variable::Date;
    let (comparison, number) = match rule.operator {
        Operator::Over if is_date => (text!("past"), rule.number),
        Operator::Over => (text!("at least"), rule.number + 1),
        Operator::Under if is_date => (text!("before"), rule.number),
        Operator::Under => (text!("under"), rule.number),
        Operator::Equal => (text!("exactly"), rule.number),
        Operator::Unequal => (text!("not"), rule.number),
    };
    rule.variable.write_name(door);
    say!(door, " {} ", comparison);
    rule.variable.write_value(door, number);
}

/// How the goals stood when a caller without a panel was last told.
#[derive(Default)]
pub struct Progress {
    /// A bit for each rule for winning that held.
    met: u16,
    date: i32,
}

impl Progress {
    /// Tells what has changed, or else every goal.
    #[inline(never)]
    pub fn tell(&mut self, door: &mut Door, colony: &Colony, census: &Census, is_whole: bool) {
        let before = core::mem::replace(self, Self { met: 0, date: colony.date });
        for (place, rule) in colony.goals.rules(Outcome::Win).enumerate() {
            let is_met = rule.holds(colony, census);
            self.met |= u16::from(is_met) << place;
            if !is_whole && (self.met ^ before.met) & 1 << place != 0 {
                say!(door, "{}: ", if is_met { text!("Goal met") } else { text!("No longer met") });
                write_rule(door, rule);
                say!(door, ".\n");
            }
        }
        if is_whole {
            return tell_standing(door, colony, census);
        }
        let deadlines = colony.goals.rules(Outcome::Loss).filter(|rule| rule.variable == Variable::Date);
        let turns = deadlines.filter_map(|rule| turns_until(rule, colony.date)).min();
        if let Some(turns) = turns.filter(|&turns| turns <= SOON && colony.date != before.date) {
            say!(door, "Turns left to win in: {}.\n", turns);
        }
    }
}

/// Tells every rule and how it stands, in sentences. They share lines only where there is room to look along them.
fn tell_standing(door: &mut Door, colony: &Colony, census: &Census) {
    let gap = if has_columns(door) { b' ' } else { b'\n' };
    for (outcome, heading) in [(Outcome::Win, text!("To win:")), (Outcome::Loss, text!("You lose if:"))] {
        for (place, rule) in colony.goals.rules(outcome).enumerate() {
            if place == 0 {
                say!(door, "{}", heading);
            }
            door.put(gap);
            write_rule(door, rule);
            let value = rule.variable.value(colony, census);
            let form = match outcome {
                Outcome::Win if rule.admits(value) => text!(": met, with {}."),
                Outcome::Loss if rule.admits(value) => text!(": yes, {}."),
                _ if turns_until(rule, value).is_some() => text!(": {}."),
                _ => text!(": now {}."),
            };
            expand(door, form, &[(&spell_value(rule, value)).into()]);
        }
        end_line(door);
    }
}

/// Writes all the rules, run together.
#[inline(never)]
pub fn write_rules(door: &mut Door, goals: &Goals) {
    let sentences = [(Outcome::Win, text!("Win with"), text!(" and")), (Outcome::Loss, text!("Lose if"), text!(" or"))];
    for (outcome, opening, link) in sentences {
        for (place, rule) in goals.rules(outcome).enumerate() {
            let text = spell(rule, WIDEST_RULE);
            if place == 0 {
                let ink = if outcome == Outcome::Win { text!("~K") } else { text!("~J") };
                say_either!(door, "\n {}{-9}", "\n{b} ", ink, opening);
            } else if !has_columns(door) {
                say!(door, ",{} ", link);
            } else {
                let (column, _) = door.cursor();
                let wraps = usize::from(column) + text.len() > BRIEF_MARGIN;
                say!(door, "~7{}{}", link, if wraps { text!("\n          ") } else { text!(" ") });
            }
            say!(door, "~P");
            write_rule(door, rule);
        }
        if !has_columns(door) && goals.rules(outcome).next().is_some() {
            door.put(b'.');
        }
    }
    door.put(b'\n');
}

/// Writes a line for each rule, and with ANSI a bar.
pub fn write_standing(door: &mut Door, colony: &Colony) {
    let census = colony.census();
    if !has_columns(door) {
        return tell_standing(door, colony, &census);
    }
    for outcome in Outcome::BOTH {
        for rule in colony.goals.rules(outcome) {
            let value = rule.variable.value(colony, &census);
            let mark = match outcome {
                Outcome::Win if rule.admits(value) => text!("~Kmet    "),
                Outcome::Win => text!("~Lto win "),
                Outcome::Loss if rule.admits(value) => text!("~JLOST BY"),
                Outcome::Loss => text!("~Jlose if"),
            };
            let spelled = spell(rule, PAGE_WIDTH);
            let now = spell_value(rule, value);
            say!(door, " {} ~P{-30} ~7{12}", mark, &spelled[..], &now[..]);
            if outcome == Outcome::Win && door.ansi() {
                draw_bar(door, nearness(rule, value, BAR_WIDTH));
            }
            door.put(b'\n');
        }
    }
}

fn draw_bar(door: &mut Door, filled: usize) {
    say!(door, "  {}", if filled == BAR_WIDTH { text!("~K") } else { text!("~L") });
    repeat(door, BAR_DONE, filled);
    say!(door, "~I");
    repeat(door, BAR_TO_DO, BAR_WIDTH - filled);
}

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_goals(&mut self) -> Result<(), Stop> {
        let door = &mut *self.door;
        let governor = &self.game.membership.me.data.game;
        title_bar(door);
        say!(door, "The goals of ");
        governor.write_scenario(door);
        say!(door, "~7\n\n");
        write_standing(door, &governor.colony);
        let par = governor.par();
        if par.0 != 0 {
            let turns = governor.turns_taken();
            let points = par.points(governor.colony.hardness(), turns.saturating_add(1));
            say!(door, "\n~7 Par is ~P{}~7 turns, and you have taken ~P{}~7. ", par.0, turns);
            say!(door, "A win this turn is worth ~L{,}~7 points.", points);
        }
        say!(door, "\n~7 To win, meet all your goals at the end of one turn. Any one \"lose if\" loses.\n");
        leave_page(door)
    }
}
