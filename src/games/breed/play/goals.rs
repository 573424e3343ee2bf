//! A scenario's rules, and how near each is to holding: beside the map, in the brief, and on a page of their own.

use super::{Sitting, title_bar};
use crate::games::breed::rules::goals::{DATE, Goals, Rule};
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Char, Door, Sink, Stop, repeat, say, text};
use heapless::Vec;

/// The columns of a goal beside the map, after its mark.
const ROW: usize = 27;
/// The columns of a bar on the page of goals.
const BAR: usize = 20;
/// A deadline this near is shown in red.
const SOON: i32 = 5;

/// A rule with its variable's name, which is cut short if the whole would be wider than `room`.
#[inline(never)]
fn spell(rule: Rule, room: usize) -> Vec<u8, 48> {
    let (mut text, mut test) = (Vec::new(), Vec::<u8, 24>::new());
    if rule.operator == b'!' {
        say!(&mut test, " not ")
    } else {
        say!(&mut test, " {} ", Char(rule.operator))
    }
    rule.variable.write_value(&mut test, rule.number);
    rule.variable.write(&mut text);
    text.truncate(room.saturating_sub(test.len()).max(3));
    say!(&mut text, "{}", &test[..]);
    text
}

/// The turns until a rule holds, if it only waits for the date.
fn turns_until(rule: Rule, value: i32) -> Option<i32> {
    (rule.variable == DATE && rule.operator == b'>' && value <= rule.number).then(|| rule.number + 1 - value)
}

/// Writes where a rule's variable stands.
#[inline(never)]
fn write_now(out: &mut dyn Sink, rule: Rule, value: i32) {
    match turns_until(rule, value) {
        Some(1) => say!(out, "last turn"),
        Some(turns) => say!(out, "{} turns", turns),
        None => rule.variable.write_value(out, value),
    }
}

/// How near a rule is to holding, out of `whole`.
#[inline(never)]
fn nearness(rule: Rule, value: i32, whole: usize) -> usize {
    let (least, most) = rule.narrow((i32::MIN, i32::MAX));
    let (part, of) = match value {
        _ if rule.admits(value) => return whole,
        _ if rule.variable == DATE => return 0,
        _ if value < least => (value, least),
        _ => (most.saturating_add(1), value + 1),
    };
    if 0 < part && part < of { (part as u64 * whole as u64 / of as u64) as usize } else { 0 }
}

/// Writes a goal beside the map. One for winning fills with blue as it nears.
#[inline(never)]
fn write_row(door: &mut Door, rule: Rule, losing: bool, value: i32) {
    let mut now = Vec::<u8, 16>::new();
    write_now(&mut now, rule, value);
    let mut row = spell(rule, ROW - 1 - now.len());
    let gap = ROW.saturating_sub(row.len() + now.len()).max(1);
    repeat(&mut row, b' ', gap);
    say!(&mut row, "{}", &now[..]);
    let (mark, filled) = match losing {
        true if turns_until(rule, value).is_some_and(|turns| turns <= SOON) => (text!("~J! "), 0),
        true => (text!("~H  "), 0),
        false if rule.admits(value) => (text!("~K√ "), 0),
        false => (text!("~P  "), nearness(rule, value, ROW)),
    };
    row.truncate(ROW);
    let (done, rest) = row.split_at(filled.min(row.len()));
    say!(door, "{}~e{}~a{}", mark, done, rest);
}

/// Writes the goals in `rows` rows from the cursor, as many as fit.
#[inline(never)]
pub fn write_panel(door: &mut Door, colony: &Colony, census: &Census, mut rows: usize) {
    for (losing, heading) in
        [(false, text!("~KTo win ~E────────────────── ~Gnow\n")), (true, text!("~JYou lose if ~E─────────────────\n"))]
    {
        for (place, rule) in colony.goals.rules(losing).enumerate() {
            let is_last = colony.goals.rules(losing).count() == place + 1
                && (losing || colony.goals.rules(true).next().is_none());
            let needed = 1 + usize::from(place == 0);
            if rows < needed + usize::from(!is_last) {
                return say!(door, "~7  ~PG~7 shows the other goals.");
            }
            rows -= needed;
            if place == 0 {
                say!(door, "{}", heading);
            }
            write_row(door, rule, losing, rule.variable.value(colony, census));
            door.put(b'\n');
        }
    }
}

/// Writes all the rules, run together.
#[inline(never)]
pub fn write_rules(door: &mut Door, goals: &Goals) {
    for (losing, lead, link) in
        [(false, text!("~KWin with "), text!(" and")), (true, text!("~JLose if  "), text!(" or"))]
    {
        for (place, rule) in goals.rules(losing).enumerate() {
            let text = spell(rule, 48);
            if place == 0 {
                say!(door, "\n {}", lead);
            } else {
                let wraps = usize::from(door.cursor().0) + text.len() > 68;
                say!(door, "~7{}{}", link, if wraps { text!("\n          ") } else { text!(" ") });
            }
            say!(door, "~P{}", &text[..]);
        }
    }
    door.put(b'\n');
}

/// Writes a line for each rule, and with ANSI a bar.
#[inline(never)]
pub fn write_standing(door: &mut Door, colony: &Colony) {
    let census = colony.census();
    for losing in [false, true] {
        for rule in colony.goals.rules(losing) {
            let (value, mut now) = (rule.variable.value(colony, &census), Vec::<u8, 16>::new());
            let mark = match (losing, rule.admits(value)) {
                (false, true) => text!("~Kmet    "),
                (false, false) => text!("~Lto win "),
                (true, false) => text!("~Jlose if"),
                (true, true) => text!("~JLOST BY"),
            };
            write_now(&mut now, rule, value);
            let spelled = spell(rule, 30);
            say!(door, " {} ~P{-30} ~7{12}", mark, &spelled[..], &now[..]);
            if !losing && door.ansi() {
                let filled = nearness(rule, value, BAR);
                if filled == BAR {
                    say!(door, "  ~K")
                } else {
                    say!(door, "  ~L")
                }
                repeat(door, 0xFE, filled);
                say!(door, "~I");
                repeat(door, 0xFA, BAR - filled);
            }
            door.put(b'\n');
        }
    }
}

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn goals(&mut self) -> Result<(), Stop> {
        let (door, governor) = (&mut *self.door, &self.membership.me.data.game);
        title_bar(door);
        say!(door, "The goals of scenario {}~7\n\n", governor.scenario);
        write_standing(door, &governor.colony);
        say!(door, "\n~7 To win, meet all your goals at the end of one turn. Any one \"lose if\" loses.\n\n ");
        door.pause()
    }
}
