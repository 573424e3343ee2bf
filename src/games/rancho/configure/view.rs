//! RNCONFIG's screens. The settings are numbered as in `KEYWORDS`, and the ports come last.

use super::sheet::{Sheet, write_port, write_value};
use crate::games::rancho::config::{COUNT, KEYWORDS, Key, Takes};
use doorjamb::prelude::{Door, Line, Sink, Text, repeat, say, text};

/// The first setting of each panel. Two panels make a column.
const PANELS: [usize; 5] = [0, Key::Start as usize, Key::Employees as usize, Key::DeleteInactive as usize, COUNT + 1];
/// The first setting of the right column.
pub const RIGHT: usize = PANELS[2];
const WIDTH: u8 = 38;
const HELP_ROW: u8 = 19;
/// The row of questions and answers.
pub const MESSAGE_ROW: u8 = 23;

/// The corner of a panel.
fn corner(panel: usize) -> (u8, u8) {
    let above = if panel % 2 == 1 { PANELS[panel % 4] - PANELS[panel & 2] + 2 } else { 0 };
    (1 + (panel / 2) as u8 * (WIDTH + 2), 1 + above as u8)
}

/// Where a setting's line starts.
#[inline(never)]
pub fn place(key: usize) -> (u8, u8) {
    let panel = PANELS[1..4].iter().filter(|&&first| key >= first).count();
    let (x, y) = corner(panel);
    (x + 1, y + 1 + (key - PANELS[panel % 4]) as u8)
}

#[inline(never)]
fn frame(door: &mut Door, (x, y): (u8, u8), width: u8, rows: u8, title: Text) {
    door.at(x, y);
    say!(door, "~7~e~G┌─ ~L{} ~G", title);
    repeat(door, 0xC4, (width - 5 - title.count() as u8).into());
    say!(door, "┐\n");
    for _ in 0..rows {
        say!(door, "│");
        repeat(door, b' ', (width - 2).into());
        say!(door, "│\n");
    }
    say!(door, "└");
    repeat(door, 0xC4, (width - 2).into());
    say!(door, "┘");
}

fn heading(door: &mut Door, sheet: &Sheet) {
    let state = if sheet.is_unsaved() { text!("* not saved") } else { text!("") };
    say!(door, "~7~1{@1,0}~LRancho Nevada ~Hsettings, in ~PRANCHO.CFG{@68,0}~L{}", state);
    if sheet.faulty != 0 && !sheet.silence {
        say!(door, "{@41,0}~b~P Faulty lines: {} (F4) ", sheet.faulty);
    }
}

/// Draws everything, with the bar on `current`, and leaves the cursor on its value.
#[inline(never)]
pub fn draw(door: &mut Door, sheet: &Sheet, current: usize, message: &[u8]) {
    heading(door, sheet);
    let titles = [text!("Each day and round"), text!("The contest"), text!("Employees"), text!("Your board")];
    for (panel, title) in titles.into_iter().enumerate() {
        let (x, y) = corner(panel);
        let rows = if panel % 2 == 0 { (PANELS[panel + 1] - PANELS[panel]) as u8 } else { HELP_ROW - y - 2 };
        frame(door, (x, y), WIDTH, rows, title);
    }
    (0..=COUNT).for_each(|key| setting(door, sheet, key, key == current));
    help(door, sheet, current);
    door.at(1, MESSAGE_ROW);
    say!(door, "~7~L{-78}", message);
    let (x, y) = place(current);
    door.at(x + 21, y);
}

#[inline(never)]
fn setting(door: &mut Door, sheet: &Sheet, key: usize, current: bool) {
    let ((x, y), value) = (place(key), &mut Line::new());
    match (KEYWORDS.get(key), sheet.config.values.get(key)) {
        _ if sheet.fault_of(key).is_some() => say!(value, "? faulty"),
        (Some(keyword), Some(&number)) => write_value(value, &keyword, number),
        _ if sheet.config.ports.is_empty() => say!(value, "As usual"),
        _ => say!(value, "{} defined", sheet.config.ports.len() as u8),
    }
    let (name_ink, value_ink) = match sheet.fault_of(key) {
        _ if current => (text!("~7~h~A"), text!("")),
        Some(_) => (text!("~7~e~H"), text!("~J")),
        None => (text!("~7~e~H"), text!("~P")),
    };
    let name = KEYWORDS.get(key).map_or(text!("Port"), |keyword| keyword.name);
    let mark = if sheet.is_changed(key) { text!("*") } else { text!(" ") };
    door.at(x, y);
    say!(door, "{} {-20}{}{-13}{} ", name_ink, name, value_ink, &value[..], mark);
}

#[inline(never)]
fn help(door: &mut Door, sheet: &Sheet, key: usize) {
    let keyword = KEYWORDS.get(key);
    frame(door, (1, HELP_ROW), 78, 2, keyword.map_or(text!("Port"), |keyword| keyword.name));
    door.at(3, HELP_ROW + 1);
    let second = &mut Line::new();
    if let Some(keyword) = keyword {
        say!(door, "~P{-75}\n", keyword.help);
        match keyword.takes {
            Takes::Number(least, most) => say!(second, "Type a number from {} to {}.", least, most),
            Takes::Choice(choices) => say!(second, "Enter goes through: {}.", choices),
            Takes::Presence => say!(second, "Enter turns it on or off."),
        }
        say!(second, " Without the line it is ");
        write_value(second, &keyword, keyword.default);
        second.put(b'.');
    } else {
        say!(door, "~PThe address and IRQ of a UART that has no FOSSIL and is not a usual one.\n");
        say!(second, "Enter adds, changes or removes one.");
        for &port in &sheet.config.ports {
            say!(second, " [");
            write_port(second, port);
            second.put(b']');
        }
    }
    match sheet.fault_of(key) {
        Some(fault) => say!(door, "~L{-75}", &fault.cause[..]),
        None => say!(door, "~H{-75}", &second[..]),
    }
}

/// Lists the lines that the door would refuse.
#[inline(never)]
pub fn faults(door: &mut Door, sheet: &Sheet) {
    heading(door, sheet);
    frame(door, (1, 1), 78, 20, text!("The game will not start until these lines are put right"));
    door.at(3, 2);
    for fault in &sheet.faults {
        let cause = &fault.cause[..];
        let cut = cause.get(..65).and_then(|start| start.iter().rposition(|&byte| byte == b' ')).unwrap_or(64);
        let (first, rest) = cause.split_at_checked(cut).unwrap_or((cause, b""));
        say!(door, "~LLine {-5}~P{-64}\n{10}{-64}\n", fault.line, first, text!(""), rest.trim_ascii());
    }
    if let more @ 1.. = sheet.faulty - sheet.faults.len() as u16 {
        say!(door, "~Land {} more", more);
    }
    say!(door, "{@3,21}~HSetting a value puts its line right. Other lines are kept as they are.");
    door.at(1, MESSAGE_ROW);
}
