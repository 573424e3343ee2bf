//! A console as an ANSI terminal that speaks UTF-8. Only Windows 10 and later can be one by themselves, and then only
//! if the sysop has not asked for the old console.

use super::screen::{self, Screen};
use super::std::io::{self, ErrorKind, Read};
use super::std::os::windows::io::AsRawHandle;
use super::std::{collections::VecDeque, sync::Mutex, time::Duration};
use super::{keys, locked};
use anstyle_parse::Parser;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    GetConsoleMode, GetNumberOfConsoleInputEvents, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW, SetConsoleMode,
};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

/// A console that has been made raw.
struct Terminal {
    parser: Parser,
    screen: Screen,
    typed: VecDeque<u8>,
    input_mode_found: CONSOLE_MODE,
}

static TERMINAL: Mutex<Option<Terminal>> = Mutex::new(None);

fn input() -> HANDLE {
    io::stdin().as_raw_handle()
}

/// The mode of a console's keyboard or screen, or `None` for any other handle.
pub(super) fn mode(handle: HANDLE) -> Option<CONSOLE_MODE> {
    let mut mode = 0;
    // SAFETY: the call takes any handle, and writes only the mode.
    let succeeded = unsafe { GetConsoleMode(handle, &raw mut mode) };
    (succeeded != 0).then_some(mode)
}

pub(super) fn set_mode(handle: HANDLE, mode: CONSOLE_MODE) {
    // SAFETY: the call takes any handle, and no pointer.
    unsafe { SetConsoleMode(handle, mode) };
}

/// Whether standard input and output are both a console.
pub fn is_there() -> bool {
    mode(input()).is_some() && screen::size().is_some()
}

pub fn make_raw() {
    let cooking = ENABLE_ECHO_INPUT | ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT;
    locked(&TERMINAL).get_or_insert_with(|| {
        let input_mode_found = mode(input()).unwrap_or_default();
        set_mode(input(), input_mode_found & !cooking);
        Terminal { parser: Parser::default(), screen: Screen::take(), typed: VecDeque::new(), input_mode_found }
    });
}

/// Puts the console's modes and colours back as they were.
pub fn restore() {
    // A panic may come here with the lock held.
    if let Some(terminal) = TERMINAL.try_lock().ok().and_then(|mut terminal| terminal.take()) {
        set_mode(input(), terminal.input_mode_found);
        terminal.screen.give_back();
    }
}

/// Draws text and ANSI sequences on a console that has been made raw.
pub fn show(bytes: &[u8]) {
    // A panic may come here with the lock held.
    if let Ok(Some(terminal)) = TERMINAL.try_lock().as_deref_mut() {
        bytes.iter().for_each(|&byte| terminal.parser.advance(&mut terminal.screen, byte));
        terminal.screen.flush();
        terminal.typed.extend(terminal.screen.answers.drain(..));
    }
}

/// The next of the console's events, if there is one.
fn next_event() -> io::Result<INPUT_RECORD> {
    let mut count = 0;
    // SAFETY: the call writes only the count.
    if unsafe { GetNumberOfConsoleInputEvents(input(), &raw mut count) } == 0 {
        return Err(io::Error::last_os_error());
    }
    if count == 0 {
        return Err(ErrorKind::WouldBlock.into());
    }
    let mut event = INPUT_RECORD::default();
    // SAFETY: the call is given room for one event, and told so.
    if unsafe { ReadConsoleInputW(input(), &raw mut event, 1, &raw mut count) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(event)
}

pub fn read(bytes: &mut [u8]) -> io::Result<usize> {
    let Some(terminal) = &mut *locked(&TERMINAL) else { return Ok(0) };
    while terminal.typed.is_empty() {
        let event = next_event()?;
        if u32::from(event.EventType) == KEY_EVENT {
            // SAFETY: the event's type says that it is a key.
            terminal.typed.extend(keys::typed(unsafe { &event.Event.KeyEvent }));
        }
    }
    terminal.typed.read(bytes)
}

/// Waits up to `timeout` for a key, or for any other of the console's events.
pub fn wait(timeout: Duration) {
    if locked(&TERMINAL).as_ref().is_some_and(|terminal| terminal.typed.is_empty()) {
        // SAFETY: the call takes any handle, and no pointer.
        unsafe { WaitForSingleObject(input(), timeout.as_millis() as u32) };
    }
}
