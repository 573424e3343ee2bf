//! A console's keys as a terminal sends them.

use super::std::{format, string::String, vec::Vec};
use windows_sys::Win32::System::Console::{
    KEY_EVENT_RECORD, LEFT_ALT_PRESSED, LEFT_CTRL_PRESSED, RIGHT_ALT_PRESSED, RIGHT_CTRL_PRESSED,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;

/// What follows ESC for each key that has no character. Under Wine, Esc itself has none.
const SEQUENCES: [(VIRTUAL_KEY, &str); 21] = [
    (VK_ESCAPE, ""),
    (VK_UP, "[A"),
    (VK_DOWN, "[B"),
    (VK_RIGHT, "[C"),
    (VK_LEFT, "[D"),
    (VK_HOME, "[H"),
    (VK_END, "[F"),
    (VK_INSERT, "[2~"),
    (VK_DELETE, "[3~"),
    (VK_PRIOR, "[5~"),
    (VK_NEXT, "[6~"),
    (VK_F1, "[11~"),
    (VK_F2, "[12~"),
    (VK_F3, "[13~"),
    (VK_F4, "[14~"),
    (VK_F5, "[15~"),
    (VK_F6, "[17~"),
    (VK_F7, "[18~"),
    (VK_F8, "[19~"),
    (VK_F9, "[20~"),
    (VK_F10, "[21~"),
];

/// What a key's event types, in UTF-8.
pub fn typed(event: &KEY_EVENT_RECORD) -> Vec<u8> {
    // SAFETY: the event was read by the function for wide characters.
    let unit = unsafe { event.uChar.UnicodeChar };
    let character = char::from_u32(unit.into()).filter(|&character| character != '\0');
    let is_held = |keys| event.dwControlKeyState & keys != 0;
    // AltGr counts as both, and is for typing characters.
    let with_alt = is_held(LEFT_ALT_PRESSED | RIGHT_ALT_PRESSED) && !is_held(LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED);
    let is_down = event.bKeyDown != 0;
    let text = match character {
        // A character that is typed by its number comes when Alt is let go.
        Some(character) if !is_down && event.wVirtualKeyCode == VK_MENU => character.into(),
        _ if !is_down => String::new(),
        Some(character) if with_alt => format!("\x1b{character}"),
        Some(character) => character.into(),
        None if with_alt => String::new(),
        None => {
            let known = SEQUENCES.iter().find(|&&(key, _)| key == event.wVirtualKeyCode);
            known.map_or(String::new(), |(_, sequence)| format!("\x1b{sequence}"))
        }
    };
    text.repeat(event.wRepeatCount.max(1).into()).into_bytes()
}
