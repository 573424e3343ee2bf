//! The sysop's screen and keyboard.

use super::node::with;
use doorjamb::__private::machine::Keystroke;
use doorjamb_dosbox::Key;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::prelude::rust_2024::*;
use std::rc::Rc;

type Script = Box<dyn FnMut(&LocalScreen)>;

thread_local! {
    static SYSOP: Cell<Option<Script>> = const { Cell::new(None) };
}

/// Gives the sysop a turn, if the door has read all earlier keys.
pub fn attend() {
    let Some(mut script) = SYSOP.take() else { return };
    if let Some(local_screen) =
        with(|node| node.local_screen.clone().filter(|local_screen| local_screen.keys.is_empty()))
    {
        script(&local_screen);
    }
    SYSOP.set(Some(script));
}

/// The sysop's side of a node.
#[derive(Clone)]
pub struct LocalScreen {
    /// As in video memory: the character, and over it the attribute.
    pub cells: [[u16; 80]; 25],
    /// Column and row.
    pub cursor: (u8, u8),
    mono: bool,
    keys: VecDeque<Keystroke>,
}

impl LocalScreen {
    /// The screen's text, without trailing blanks.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &[u16; 80]| doorjamb_dosbox::cp437::decode(&row.map(|cell| cell as u8)).trim_end().into();
        self.cells.iter().map(text).collect()
    }

    /// The same as one string.
    pub fn text(&self) -> String {
        self.rows().join("\n")
    }
}

fn with_local_screen<T>(work: impl FnOnce(&mut LocalScreen) -> T) -> T {
    with(|node| work(node.local_screen.as_mut().expect("the test has attached a console")))
}

/// The local screen and keyboard.
pub struct Console(());

impl Console {
    /// There is one if the test has attached it.
    pub fn open() -> Option<Self> {
        with(|node| node.local_screen.as_ref().map(|_| Self(())))
    }

    /// Whether the screen has no colours.
    pub fn is_mono(&self) -> bool {
        with_local_screen(|local_screen| local_screen.mono)
    }

    /// Paints a row.
    pub fn paint(&mut self, row: u8, cells: &[u16; 80]) {
        with_local_screen(|local_screen| local_screen.cells[usize::from(row)] = *cells);
    }

    /// Moves the cursor.
    pub fn cursor(&mut self, column: u8, row: u8) {
        with_local_screen(|local_screen| local_screen.cursor = (column, row));
    }

    /// The key that `key` would give, if there is a console.
    pub fn peek() -> Option<Keystroke> {
        with(|node| node.local_screen.as_ref()?.keys.front().copied())
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        with_local_screen(|local_screen| local_screen.keys.pop_front())
    }
}

pub mod controls {
    use super::*;

    /// Gives the node a local screen and keyboard.
    pub fn attach_console(mono: bool) {
        SYSOP.take();
        with(|node| {
            node.local_screen =
                Some(LocalScreen { cells: [[0x0720; 80]; 25], cursor: (0, 0), mono, keys: VecDeque::new() })
        });
    }

    /// Presses a local key.
    pub fn press_local(byte: u8, scan: u8) {
        with_local_screen(|local_screen| local_screen.keys.push_back(Keystroke { byte, scan }));
    }

    /// Types on the local keyboard. Keys with no character are named: `"ab\r{F1}{Alt-S}{Left}{PgUp}{Ins}"`.
    pub fn type_local(mut keys: &str) {
        while let Some(first) = keys.chars().next() {
            let named = keys.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let key = match named.map(|(name, _)| name) {
                None => Key::byte(doorjamb_dosbox::cp437::encode(&first.to_string())[0]),
                Some("Up") => Key::UP,
                Some("Down") => Key::DOWN,
                Some("Left") => Key::LEFT,
                Some("Right") => Key::RIGHT,
                Some("Home") => Key::HOME,
                Some("End") => Key::END,
                Some("PgUp") => Key::PAGE_UP,
                Some("PgDn") => Key::PAGE_DOWN,
                Some("Ins") => Key::INSERT,
                Some("Del") => Key::DELETE,
                Some(name) if name.starts_with("Alt-") => Key::alt(name[4..].parse().unwrap()),
                Some(name) => Key::function(name[1..].parse().unwrap()),
            };
            press_local(key.0 as u8, (key.0 >> 8) as u8);
            keys = named.map_or(&keys[first.len_utf8()..], |(_, rest)| rest);
        }
    }

    /// Runs `script` whenever the door has read all local keys and waits. It may work the other controls.
    pub fn set_sysop(script: impl FnMut(&LocalScreen) + 'static) {
        SYSOP.set(Some(Box::new(script)));
    }

    /// Runs `door`, and takes one of `steps` each time that it waits. It must end just after the last.
    #[track_caller]
    pub fn act_out<T>(steps: Vec<Box<dyn FnOnce()>>, door: impl FnOnce() -> T) -> T {
        let steps = Rc::new(RefCell::new(steps.into_iter()));
        let mut spare = 0;
        let left = steps.clone();
        set_sysop(move |local_screen| {
            let step = steps.borrow_mut().next();
            spare += u32::from(step.is_none());
            assert!(spare < 1000, "the door goes on:\n{}", local_screen.text());
            step.into_iter().for_each(|step| step());
        });
        let result = door();
        assert_eq!(left.borrow().len(), 0, "steps are left:\n{}\n{}", local_screen().text(), super::super::notes());
        result
    }

    /// The steps of `act_out`, each an expression. A tuple does several things in turn.
    #[macro_export]
    macro_rules! steps {
        ($($step:expr),* $(,)?) => { vec![$(Box::new(move || _ = $step) as Box<dyn FnOnce()>),*] };
    }

    /// Checks that the sysop sees `wanted`.
    #[track_caller]
    pub fn sysop_sees(wanted: &str) {
        assert!(local_screen().text().contains(wanted), "no {wanted:?} in\n{}", local_screen().text());
    }

    /// What the sysop sees.
    pub fn local_screen() -> LocalScreen {
        with_local_screen(|local_screen| local_screen.clone())
    }
}
