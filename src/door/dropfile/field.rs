//! What a line of a drop file can hold, and what that looks like. No drop file labels its lines, so their looks are all
//! that tells a sound file from one that is shifted or scrambled.

use crate::door::words::number;
use crate::door::words::same;
use crate::sys::Text;
use crate::text;

/// What a line holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// The name, or its next part.
    Name,
    Alias,
    UserNumber,
    Port,
    /// The rate, or a sign of local play.
    Rate,
    /// `LOCAL` or 0 for local play.
    Remote,
    /// Local, serial or telnet, and after it the handle.
    LineKind,
    Handle,
    /// The board's software.
    Software,
    Minutes,
    Seconds,
    Ansi,
    /// Whether a caller who has turned graphics off takes ANSI all the same.
    AnsiToo,
    Node,
    /// The size of the caller's terminal.
    Columns,
    Rows,

    // Only the looks of these matter.
    Any,
    Number,
    /// Yes or no, or some other single letter.
    Flag,
    /// A number or a flag, as the board pleases.
    Code,
    /// A date, a time or anything else that starts with a digit.
    Date,
    /// Neither a number nor `Y` or `N`.
    Words,
    /// DORINFO's last line: -1, 0 or 1.
    Fossil,
    /// The two lines after DOOR.SYS's alias, which show whether that is in its place.
    EventTime,
    ErrorCorrection,

    // BBSDEV.DRP's own.
    Version,
    /// The kind of line as a word, and after it what goes with that.
    Medium,
    Parameter,
    /// What tells this caller from all others.
    Key,
    LogOff,
    Encoding,
    Board,
}

/// The slowest modem's rate.
const LEAST_RATE: u32 = 75;

/// The value of `45` or `3540.00`, but not of a date or a telephone number.
pub fn whole(text: &[u8]) -> Option<u32> {
    number(text, 10).filter(|(_, rest)| matches!(rest, [] | [b'.', b'0'..=b'9', ..])).map(|(value, _)| value)
}

#[inline(never)]
fn is_number(text: &[u8]) -> bool {
    whole(text.strip_prefix(b"-").unwrap_or(text)).is_some()
}

pub fn is_yes_or_no(text: &[u8]) -> bool {
    matches!(text, [b'Y' | b'N'])
}

fn is_flag(text: &[u8]) -> bool {
    let words = [text!("YES"), text!("NO"), text!("TRUE"), text!("FALSE"), text!("-1")];
    text.len() <= 1 || words.iter().any(|&word| same(text, word))
}

fn is_graphics(text: &[u8]) -> bool {
    let words = [text!("GR"), text!("NG"), text!("RIP"), text!("COLOR"), text!("MONO")];
    words.iter().any(|&word| same(text, word))
}

/// Whether `text` is a word that boards write for a caller at their own keyboard.
#[inline(never)]
pub fn says_local(text: &[u8]) -> bool {
    same(text, text!("LOCAL")) || same(text, text!("KB"))
}

/// The port in `COM1:`, `COM1` or `1`.
pub fn port_number(text: &[u8]) -> Option<u8> {
    let port = match text.split_at_checked(3) {
        Some((com, digits)) if same(com, text!("COM")) => number(digits.trim_ascii(), 10)?.0,
        _ => whole(text)?,
    };
    (port <= 100).then_some(port as u8)
}

impl Field {
    /// What should have been there, if `text` is something that no board writes for this field.
    #[inline(never)]
    pub fn refusal(self, text: &[u8]) -> Option<Text> {
        let leading = number(text, 10);
        let (fits, wanted) = match self {
            Self::Rate => {
                let is_rate = |(rate, rest): (u32, &[u8])| {
                    (rate == 0 || rate >= LEAST_RATE) && !matches!(rest, [b'/' | b'-' | b':' | b'.', ..])
                };
                (leading.is_none_or(is_rate), text!("a rate in bps"))
            }
            Self::Remote => {
                let fits = says_local(text) || same(text, text!("REMOTE")) || matches!(text, [b'0' | b'1']);
                (fits, text!("whether the caller is local"))
            }
            Self::Handle => (text.is_empty() || is_number(text), text!("a handle")),
            Self::Minutes | Self::Seconds => (is_number(text), text!("the time left")),
            Self::Ansi => {
                let is_word = !text.is_empty() && text.iter().all(u8::is_ascii_alphabetic);
                (is_word || matches!(text, [b'0'..=b'6'] | b"7E" | b"7e"), text!("the caller's graphics"))
            }
            Self::Fossil => (whole(text) <= Some(1), text!("-1, 0 or 1")),
            Self::LogOff => {
                (text.is_empty() || text.get(4) == Some(&b'-'), text!("a time such as 2026-06-15T21:30:00Z"))
            }
            _ => return None,
        };
        (!fits).then_some(wanted)
    }

    /// Whether `text` looks like this field. Boards take liberties, so one line that does not is no proof of a fault.
    pub fn looks_right(self, text: &[u8]) -> bool {
        let is_date = text.first().is_some_and(u8::is_ascii_digit) || same(text, text!("NONE"));
        match self {
            _ if text.is_empty() => true,
            Self::Number | Self::UserNumber | Self::Node | Self::Columns | Self::Rows => is_number(text),
            Self::Rate => is_date || says_local(text),
            Self::Flag | Self::AnsiToo | Self::ErrorCorrection => is_flag(text),
            Self::Code | Self::Fossil => is_number(text) || is_flag(text),
            Self::Ansi => is_flag(text) || is_date || is_graphics(text),
            Self::Date | Self::EventTime => is_date,
            Self::Words | Self::Software | Self::Encoding => !is_number(text) && !is_yes_or_no(text),
            _ => true,
        }
    }
}
