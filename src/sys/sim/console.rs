//! The sysop's screen and keyboard.

use super::node::with;
use crate::sys::Keystroke;
use std::collections::VecDeque;
use std::prelude::rust_2024::*;

/// The sysop's side of a node.
#[derive(Clone)]
pub struct Desk {
    /// As in video memory: the character, and over it the attribute.
    pub cells: [[u16; 80]; 25],
    /// Column and row.
    pub cursor: (u8, u8),
    mono: bool,
    keys: VecDeque<Keystroke>,
}

impl Desk {
    /// The screen's text, without trailing blanks.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &[u16; 80]| doorjamb_dosbox::cp437::decode(&row.map(|cell| cell as u8)).trim_end().into();
        self.cells.iter().map(text).collect()
    }
}

fn with_desk<T>(work: impl FnOnce(&mut Desk) -> T) -> T {
    with(|node| work(node.desk.as_mut().expect("the test has attached a console")))
}

/// The local screen and keyboard.
pub struct Console(());

impl Console {
    /// There is one if the test has attached it.
    pub fn open() -> Option<Self> {
        with(|node| node.desk.as_ref().map(|_| Self(())))
    }

    /// Whether the screen has no colours.
    pub fn is_mono(&self) -> bool {
        with_desk(|desk| desk.mono)
    }

    /// Paints a row.
    pub fn paint(&mut self, row: u8, cells: &[u16; 80]) {
        with_desk(|desk| desk.cells[usize::from(row)] = *cells);
    }

    /// Moves the cursor.
    pub fn cursor(&mut self, column: u8, row: u8) {
        with_desk(|desk| desk.cursor = (column, row));
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        with_desk(|desk| desk.keys.pop_front())
    }
}

pub mod controls {
    use super::*;

    /// Gives the node a local screen and keyboard.
    pub fn attach_console(mono: bool) {
        with(|node| node.desk = Some(Desk { cells: [[0x0720; 80]; 25], cursor: (0, 0), mono, keys: VecDeque::new() }));
    }

    /// Presses a local key.
    pub fn press_local(byte: u8, scan: u8) {
        with_desk(|desk| desk.keys.push_back(Keystroke { byte, scan }));
    }

    /// What the sysop sees.
    pub fn desk() -> Desk {
        with_desk(|desk| desk.clone())
    }
}
