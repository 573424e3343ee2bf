//! Checks of all that a caller was sent, for speech and for small terminals.

use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;

/// A stream without escape sequences as text: line ends are `\n`, a backspace takes a character back, and bells are left out.
pub fn heard(bytes: &[u8]) -> String {
    let mut kept = Vec::new();
    for &byte in bytes {
        match byte {
            b'\r' | 0x07 => {}
            0x08 => drop(kept.pop()),
            _ => kept.push(byte),
        }
    }
    kept.split(|&byte| byte == b'\n').map(cp437::decode).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_no_controls_but(bytes: &[u8], allowed: &[u8]) {
    if let Some(at) = bytes.iter().position(|byte| byte.is_ascii_control() && !allowed.contains(byte)) {
        std::panic!("byte {at} is a control character: {}", bytes[at.saturating_sub(60)..=at].escape_ascii());
    }
}

/// Panics unless `bytes` are fit to be read out: there is no control character but line ends and bells, no art, rule,
/// padding or blank line, and no line is the same as the one before.
#[track_caller]
pub fn assert_fit_for_speech(bytes: &[u8]) {
    assert_no_controls_but(bytes, b"\r\n\x07");
    let text = heard(bytes);
    let mut before = "";
    for line in text.lines() {
        let is_rule = |run: &[u8]| run.iter().all(|byte| b"-=_*#+~/\\^".contains(byte));
        let fault = match line {
            _ if line.contains(|letter| matches!(letter, '\u{2500}'..='\u{25A0}' | '|')) => "has art",
            _ if line.as_bytes().windows(3).any(is_rule) || line.contains("....") => "has a rule",
            _ if line.starts_with(' ') || line.contains("  ") => "has padding",
            "" => "is blank",
            _ if line == before => "is said twice",
            _ => "",
        };
        assert!(fault.is_empty(), "the line {line:?}, after {before:?}, {fault}, in:\n{text}");
        before = line;
    }
}

/// Panics unless `bytes` have no escape sequence, and every line stops short of the last of `columns`.
#[track_caller]
pub fn assert_fits(bytes: &[u8], columns: usize) {
    assert_no_controls_but(bytes, b"\r\n\x07\x08");
    let mut column = 0usize;
    for (at, &byte) in bytes.iter().enumerate() {
        column = match byte {
            b'\r' => 0,
            b'\n' | 0x07 => column,
            0x08 => column.saturating_sub(1),
            _ => column + 1,
        };
        assert!(column < columns, "a line is too long: {}", bytes[at.saturating_sub(2 * columns)..=at].escape_ascii());
    }
}
