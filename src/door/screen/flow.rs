//! Text for a caller who hears it, or whose terminal is small: without decoration, wrapped at words, and in pages.

use super::plain;
use crate::door::dropfile::Size;
use crate::door::line::Link;
use crate::door::template::Sink;

/// Whether text stops when the screen is full.
#[derive(Clone, Copy, PartialEq)]
pub enum Paging {
    On,
    Off,
}

/// Where the text has got to on the caller's terminal.
pub struct Flow {
    pub speech: bool,
    pub size: Size,
    pub column: u8,
    /// The lines that have been ended since the caller's last key.
    pub lines: u8,
    /// The last character that was sent.
    last: u8,
    is_after_blank_line: bool,
}

/// Whether `byte` is one of CP437's lines, shades or blocks.
fn is_art(byte: u8) -> bool {
    matches!(byte, 0xB0..=0xDF | 0xFE)
}

/// Whether `byte` is a shade or a block, which ASCII has nothing like.
fn is_block(byte: u8) -> bool {
    matches!(byte, 0xB0..=0xB2 | 0xDB..=0xDF)
}

/// Turns art, rules and rows of dots into blanks.
#[inline(never)]
fn blank_decoration(line: &mut [u8]) {
    const SHORTEST_RULE: usize = 3;
    const ELLIPSIS: usize = 3;
    let mut rule = 0;
    let mut dots = 0;
    for index in 0..line.len() {
        let byte = line[index];
        rule = if b"-=_*#+~/\\^|".contains(&byte) { rule + 1 } else { 0 };
        dots = if byte == b'.' { dots + 1 } else { 0 };
        let blanks = match byte {
            _ if rule >= SHORTEST_RULE => SHORTEST_RULE,
            _ if dots > ELLIPSIS => ELLIPSIS + 1,
            b'|' | 0xF9 | 0xFA => 1,
            _ => is_art(byte).into(),
        };
        line.get_mut(index + 1 - blanks..=index).unwrap_or_default().fill(b' ');
    }
}

/// How many bytes of `text` come before the first `end`.
#[inline(never)]
fn length_to(text: &[u8], end: u8) -> usize {
    text.iter().take_while(|&&byte| byte != end).count()
}

impl Flow {
    pub fn new() -> Self {
        Self { speech: false, size: Size::FULL, column: 0, lines: 0, last: b' ', is_after_blank_line: true }
    }

    pub fn is_small(&self) -> bool {
        self.size != Size::FULL
    }

    /// The characters that the line still has room for. It is left a column short, since terminals differ on what a
    /// full one does.
    fn room(&self) -> usize {
        usize::from(self.size.columns - 1).saturating_sub(self.column.into())
    }

    #[inline(never)]
    fn put(&mut self, link: &mut Link, byte: u8) {
        link.put(byte);
        self.last = byte;
        self.column += 1;
    }

    /// Ends the line, if anything is on it.
    #[inline(never)]
    pub fn end_line(&mut self, link: &mut Link) {
        if self.column != 0 {
            self.new_line(link);
        }
    }

    #[inline(never)]
    fn new_line(&mut self, link: &mut Link) {
        link.put(b'\r');
        link.put(b'\n');
        self.is_after_blank_line = self.column == 0;
        self.column = 0;
        self.last = b' ';
        self.lines = self.lines.saturating_add(1);
    }

    /// Takes back the last character. Speech cannot, and goes on in a new line.
    pub fn rub_out(&mut self, link: &mut Link) {
        if self.speech {
            self.end_line(link);
        } else if self.column != 0 {
            b"\x08 \x08".iter().for_each(|&byte| link.put(byte));
            self.column -= 1;
        }
    }

    /// Whether a question must come before the next line, if that is not itself the last.
    fn is_page_full(&self, paging: Paging) -> bool {
        paging == Paging::On && self.is_small() && self.column == 0 && self.lines >= self.size.rows - 1
    }

    /// Sends `text`, or as much as the page has room for, and says how many of its bytes that was.
    pub fn pour(&mut self, link: &mut Link, text: &mut [u8], paging: Paging) -> usize {
        let mut start = 0;
        let mut is_joined = false;
        while let Some(rest @ [_, ..]) = text.get_mut(start..) {
            let length = length_to(rest, b'\n');
            let Some((line, after)) = rest.split_at_mut_checked(length) else { break };
            let is_ended = !after.is_empty();
            let width = if is_ended { line.trim_ascii_end().len() } else { length };
            let fits = width <= self.room();
            if self.is_page_full(paging) && (is_ended || !fits) {
                break;
            }
            if fits && !self.speech && !is_joined {
                for &byte in line.iter().take(width) {
                    self.put(link, if is_block(byte) { b' ' } else { plain(byte) });
                }
                if is_ended && (self.column != 0 || !self.is_after_blank_line) {
                    self.new_line(link);
                }
            } else {
                blank_decoration(line);
                let sent = self.wrap(link, line, paging);
                if sent < length {
                    start += sent;
                    continue;
                }
                // A paragraph that was written for 80 columns is filled afresh.
                let next = after.trim_ascii_start().first().filter(|_| after.get(1) != Some(&b'\n'));
                let is_mid_sentence = next.is_some_and(|next| next.is_ascii_lowercase() || line.ends_with(b","));
                is_joined = is_mid_sentence && width >= self.size.columns.into() && self.is_small();
                if is_joined {
                    self.wrap(link, b" ", Paging::Off);
                } else if is_ended {
                    self.end_line(link);
                }
            }
            start += length + usize::from(is_ended);
        }
        start
    }

    /// Sends the words of `line` with one blank between them, until the page is full, and says how far it got.
    fn wrap(&mut self, link: &mut Link, line: &[u8], paging: Paging) -> usize {
        for (index, &byte) in line.iter().enumerate() {
            let starts_word = self.last == b' ';
            if byte == b' ' && starts_word {
                continue;
            }
            let needed = if starts_word { length_to(line.get(index..).unwrap_or_default(), b' ') } else { 1 };
            if needed > self.room() && self.column != 0 {
                self.new_line(link);
                if self.is_page_full(paging) {
                    return index + usize::from(byte == b' ');
                }
            }
            if byte != b' ' || self.column != 0 {
                self.put(link, byte);
            }
        }
        line.len()
    }
}
