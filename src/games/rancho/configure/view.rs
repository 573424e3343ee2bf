//! RNCONFIG's screens.

use super::PORTS;
use super::sheet::{Sheet, write_port, write_value};
use crate::games::rancho::config::{ConfigKey, KEYWORDS, Takes};
use doorjamb::prelude::{Door, Line, Sink, Text, repeat, say, text};

/// The first setting of each panel, and the end of the last. A column has two panels, and a page two columns.
const PANEL_STARTS: [usize; 9] = [
    0,
    ConfigKey::Start as usize,
    ConfigKey::Employees as usize,
    ConfigKey::Manners as usize,
    ConfigKey::Scenes as usize,
    ConfigKey::WalkTo as usize,
    ConfigKey::DeleteInactive as usize,
    ConfigKey::NoFossil as usize,
    PORTS + 1,
];
const PANELS_IN_A_COLUMN: usize = 2;
const PANELS_ON_A_PAGE: usize = 4;
pub const COLUMNS: usize = (PANEL_STARTS.len() - 1) / PANELS_IN_A_COLUMN;
const PANEL_WIDTH: u8 = 38;
const FULL_WIDTH: u8 = 78;
/// The two rows, or the two columns, of a frame's lines.
const BORDERS: u8 = 2;
const HORIZONTAL_LINE: u8 = 0xC4;
/// How far into a setting's line its value is.
const VALUE_OFFSET: u8 = 21;
/// The columns for each of the two lines of a fault's cause.
const CAUSE_WIDTH: usize = 64;
const HELP_ROW: u8 = 19;
/// The row of questions and answers.
pub const MESSAGE_ROW: u8 = 23;

/// A box on the screen.
#[derive(Clone, Copy)]
struct Frame {
    left: u8,
    top: u8,
    width: u8,
    /// The rows inside it.
    rows: u8,
}

impl Frame {
    /// An upper panel just holds its settings. A lower one reaches down to the help.
    fn of_panel(panel: usize) -> Self {
        let upper = panel - panel % PANELS_IN_A_COLUMN;
        let upper_rows = (PANEL_STARTS[upper + 1] - PANEL_STARTS[upper]) as u8;
        let left = 1 + (panel % PANELS_ON_A_PAGE / PANELS_IN_A_COLUMN) as u8 * (PANEL_WIDTH + BORDERS);
        if panel == upper {
            return Self { left, top: 1, width: PANEL_WIDTH, rows: upper_rows };
        }
        let top = 1 + upper_rows + BORDERS;
        Self { left, top, width: PANEL_WIDTH, rows: HELP_ROW - top - BORDERS }
    }

    #[inline(never)]
    fn draw(self, door: &mut Door, title: Text) {
        let inside = usize::from(self.width - BORDERS);
        door.at(self.left, self.top);
        say!(door, "~7~e~G┌─ ~L{} ~G", title);
        // A dash and two blanks stand with the title.
        repeat(door, HORIZONTAL_LINE, inside - 3 - title.count());
        say!(door, "┐\n");
        for _ in 0..self.rows {
            say!(door, "│");
            repeat(door, b' ', inside);
            say!(door, "│\n");
        }
        say!(door, "└");
        repeat(door, HORIZONTAL_LINE, inside);
        say!(door, "┘");
    }
}

fn panel_of(key: usize) -> usize {
    PANEL_STARTS.iter().rposition(|&first| first <= key).unwrap_or(0)
}

/// The setting in the same place as `key`, `columns` to the right. After the last column comes the first.
pub fn beside(key: usize, columns: usize) -> usize {
    let start = |column: usize| PANEL_STARTS[column * PANELS_IN_A_COLUMN];
    let from = panel_of(key) / PANELS_IN_A_COLUMN;
    let to = (from + columns) % COLUMNS;
    (start(to) + key - start(from)).min(start(to + 1) - 1)
}

/// Puts the cursor `offset` columns into a setting's line.
#[inline(never)]
fn point_at(door: &mut Door, key: usize, offset: u8) {
    let panel = panel_of(key);
    let frame = Frame::of_panel(panel);
    door.at(frame.left + 1 + offset, frame.top + 1 + (key - PANEL_STARTS[panel]) as u8);
}

pub fn point_at_value(door: &mut Door, key: usize) {
    point_at(door, key, VALUE_OFFSET);
}

fn draw_heading(door: &mut Door, sheet: &Sheet) {
    let state = if sheet.is_unsaved() { text!("* not saved") } else { text!("") };
    say!(door, "~7~1{@1,0}~LRancho Nevada ~Hsettings, in ~PRANCHO.CFG{@68,0}~L{}", state);
    if sheet.faulty_lines != 0 && !sheet.silences_faults {
        say!(door, "{@41,0}~b~P Faulty lines: {} (F4) ", sheet.faulty_lines);
    }
}

/// Draws everything, with the bar on `current`, and leaves the cursor on its value.
#[inline(never)]
pub fn draw(door: &mut Door, sheet: &Sheet, current: usize, message: &[u8]) {
    draw_heading(door, sheet);
    let titles = [
        text!("Each day and round"),
        text!("The contest"),
        text!("Employees"),
        text!("Encounters (PgDn for more)"),
        text!("Scenes (PgUp for more)"),
        text!("Each call"),
        text!("Your board"),
        text!("The line"),
    ];
    let first_panel = panel_of(current) / PANELS_ON_A_PAGE * PANELS_ON_A_PAGE;
    for (panel, title) in titles.into_iter().enumerate().skip(first_panel).take(PANELS_ON_A_PAGE) {
        Frame::of_panel(panel).draw(door, title);
    }
    for key in PANEL_STARTS[first_panel]..PANEL_STARTS[first_panel + PANELS_ON_A_PAGE] {
        draw_setting(door, sheet, key, key == current);
    }
    draw_help(door, sheet, current);
    door.at(1, MESSAGE_ROW);
    say!(door, "~7~L{-78}", message);
    point_at_value(door, current);
}

#[inline(never)]
fn draw_setting(door: &mut Door, sheet: &Sheet, key: usize, is_current: bool) {
    let value = &mut Line::new();
    match (KEYWORDS.get(key), sheet.config.values.get(key)) {
        _ if sheet.fault_of(key).is_some() => say!(value, "? faulty"),
        (Some(keyword), Some(&number)) => write_value(value, &keyword, number),
        _ if sheet.config.ports.is_empty() => say!(value, "As usual"),
        _ => say!(value, "{} defined", sheet.config.ports.len() as u8),
    }
    let is_faulty = sheet.fault_of(key).is_some();
    let name_ink = if is_current { text!("~7~h~A") } else { text!("~7~e~H") };
    let value_ink = if is_current {
        text!("")
    } else if is_faulty {
        text!("~J")
    } else {
        text!("~P")
    };
    let name = KEYWORDS.get(key).map_or(text!("Port"), |keyword| keyword.name);
    let mark = if sheet.is_changed(key) { text!("*") } else { text!(" ") };
    point_at(door, key, 0);
    say!(door, "{} {-20}{}{-13}{} ", name_ink, name, value_ink, &value[..], mark);
}

#[inline(never)]
fn draw_help(door: &mut Door, sheet: &Sheet, key: usize) {
    let keyword = KEYWORDS.get(key);
    let frame = Frame { left: 1, top: HELP_ROW, width: FULL_WIDTH, rows: 2 };
    frame.draw(door, keyword.map_or(text!("Port"), |keyword| keyword.name));
    door.at(3, HELP_ROW + 1);
    let second_line = &mut Line::new();
    if let Some(keyword) = keyword {
        say!(door, "~P{-75}\n", keyword.help());
        match keyword.takes {
            Takes::Number(least, most) => say!(second_line, "Type a number from {} to {}.", least, most),
            Takes::Choice(choices) => say!(second_line, "Enter goes through: {}.", choices),
            Takes::Presence => say!(second_line, "Enter turns it on or off."),
        }
        say!(second_line, " Without the line it is ");
        write_value(second_line, &keyword, keyword.default);
        second_line.put(b'.');
    } else {
        say!(door, "~PThe address and IRQ of a UART that has no FOSSIL and is not a usual one.\n");
        say!(second_line, "Enter adds, changes or removes one.");
        for &port in &sheet.config.ports {
            say!(second_line, " [");
            write_port(second_line, port);
            second_line.put(b']');
        }
    }
    match sheet.fault_of(key) {
        Some(fault) => say!(door, "~L{-75}", &fault.cause[..]),
        None => say!(door, "~H{-75}", &second_line[..]),
    }
}

/// Lists the lines that the door would refuse.
#[inline(never)]
pub fn draw_faults(door: &mut Door, sheet: &Sheet) {
    draw_heading(door, sheet);
    let frame = Frame { left: 1, top: 1, width: FULL_WIDTH, rows: 20 };
    frame.draw(door, text!("The game will not start until these lines are put right"));
    door.at(3, 2);
    for fault in &sheet.faults {
        let cause = &fault.cause[..];
        let last_blank = cause.get(..=CAUSE_WIDTH).and_then(|start| start.iter().rposition(|&byte| byte == b' '));
        let cut = last_blank.unwrap_or(CAUSE_WIDTH);
        let (first, rest) = cause.split_at_checked(cut).unwrap_or((cause, b""));
        say!(door, "~LLine {-5}~P{-64}\n{10}{-64}\n", fault.line, first, text!(""), rest.trim_ascii());
    }
    if let more @ 1.. = sheet.faulty_lines - sheet.faults.len() as u16 {
        say!(door, "~Land {} more", more);
    }
    say!(door, "{@3,21}~HSetting a value puts its line right. Other lines are kept as they are.");
    door.at(1, MESSAGE_ROW);
}
