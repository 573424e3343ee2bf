//! Bulletins: one text, in the codes of each kind of board.

#[cfg(test)]
mod tests;

use crate::cp437::to_unicode;
use crate::door::disk::{self, File, Path, Writer, file_name, path};
use crate::door::pen::{BRIGHT, PLAIN};
use crate::door::screen::{change_pen, plain};
use crate::door::setup::Options;
use crate::door::setup::settings::BULLETINS;
use crate::door::stop::Stop;
use crate::door::template::{Char, Sink};
use crate::say;
use crate::sys::native::is_native;
use crate::sys::{self, Open, Text};

/// In the order of their settings.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Ascii,
    Ansi,
    Pcboard,
    Wildcat,
    Pipe,
    Html,
}

const FORMATS: [Format; 6] =
    [Format::Ascii, Format::Ansi, Format::Pcboard, Format::Wildcat, Format::Pipe, Format::Html];

// What stands in for the characters that begin the boards' codes: `ª`, `│`, `≈` and `÷`.
const LIKE_AT: u8 = 0xA6;
const LIKE_BAR: u8 = 0xB3;
const LIKE_TILDE: u8 = 0xF7;
const LIKE_PERCENT: u8 = 0xF6;
/// Pipe codes below this set the ink, and the next eight the paper.
const FIRST_PIPE_PAPER: u8 = 16;
/// No text has this pen, so the first colour is always stated, whatever the board was showing.
const UNKNOWN_PEN: u8 = 0xFF;

impl Sink for Writer<'_> {
    fn put(&mut self, byte: u8) {
        self.write_byte(byte);
    }
}

impl ufmt::uWrite for Writer<'_> {
    type Error = core::convert::Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Self::Error> {
        self.write(text.as_bytes());
        Ok(())
    }
}

struct Bulletin<'a> {
    file: Writer<'a>,
    format: Format,
    pen: u8,
    /// The attribute in force in the file.
    written: u8,
}

/// Writes a PC colour as three hex digits.
fn web_colour(out: &mut Writer, colour: u8) {
    const RED: u8 = 4;
    const GREEN: u8 = 2;
    const BLUE: u8 = 1;
    for primary in [RED, GREEN, BLUE] {
        let hue = if colour & primary != 0 { 0xA } else { 0 };
        let brightness = if colour & BRIGHT != 0 { 0x5 } else { 0 };
        // A PC shows dark yellow as brown, with half the green.
        let is_brown = colour == RED | GREEN && primary == GREEN;
        let level = if is_brown { 0x5 } else { hue + brightness };
        out.put(Char::hex(level).0);
    }
}

/// Writes a colour code of the boards that use `|`.
fn pipe_colour(out: &mut Writer, number: u8) {
    out.write(&[b'|', b'0' + number / 10, b'0' + number % 10]);
}

impl Bulletin<'_> {
    /// Writes the code for the current pen. It uses no template, since it is called from within one, and the stack would have to hold both.
    fn change_colour(&mut self) {
        let out = &mut self.file;
        let from = core::mem::replace(&mut self.written, self.pen);
        let paper = self.pen >> 4;
        let ink = self.pen & 15;
        match self.format {
            Format::Ascii => {}
            Format::Ansi => change_pen(out, from, self.pen),
            Format::Pcboard => out.write(&[b'@', b'X', Char::hex(paper).0, Char::hex(ink).0]),
            Format::Wildcat => out.write(&[b'@', Char::hex(paper).0, Char::hex(ink).0, b'@']),
            Format::Pipe => {
                pipe_colour(out, ink);
                if from >> 4 != paper {
                    pipe_colour(out, FIRST_PIPE_PAPER + (paper & 7));
                }
            }
            Format::Html => {
                out.write(b"</span><span style=\"color:#");
                web_colour(out, ink);
                out.write(b";background:#");
                web_colour(out, paper & 7);
                out.write(b"\">");
            }
        }
    }
}

impl Sink for Bulletin<'_> {
    #[inline(never)]
    fn put(&mut self, byte: u8) {
        sys::hot();
        if byte == b'\n' {
            return self.file.write(b"\r\n");
        }
        if self.pen != self.written {
            self.change_colour();
        }
        if matches!(byte, b' ' | b'a'..=b'z' | b'A'..=b'Z' | b','..=b'9') {
            return self.file.write_byte(byte);
        }
        // Boards obey one another's codes in any file that they show, and share no way to escape them. So the
        // characters that begin a code give way to look-alikes.
        let byte = match (self.format, byte) {
            (Format::Html, b'<' | b'>' | b'&' | b'"' | 0x80..) => {
                let Ok(()) = ufmt::uwrite!(self.file, "&#{};", to_unicode(byte));
                return;
            }
            (Format::Html, _) => byte,
            (_, b'@') => LIKE_AT,
            (_, b'|') => LIKE_BAR,
            (_, b'~') => LIKE_TILDE,
            (_, b'%') => LIKE_PERCENT,
            (Format::Ascii, _) if plain(byte) != b'|' => plain(byte),
            _ => byte,
        };
        self.file.put(byte);
    }

    fn pen(&mut self) -> Option<&mut u8> {
        Some(&mut self.pen)
    }
}

/// Whether the sysop has asked for any bulletin. If not, a door need not gather its text.
#[inline(never)]
pub fn has_bulletins(options: &Options) -> bool {
    BULLETINS.iter().any(|setting| !options.text(setting).is_empty())
}

/// Writes every bulletin that the sysop has asked for, with `text` as its contents. Each is made under another name
/// and then put in place, so none is ever half written. One that fails does not hold up the rest.
#[inline(never)]
pub fn write_bulletins(options: &Options, node: u16, title: Text, text: impl Fn(&mut dyn Sink)) -> Result<(), Stop> {
    let mut result = Ok(());
    // Deleting a file and making another costs the disk twice as much as writing over it. So the old plain bulletin,
    // which is the shortest, becomes the draft of the next.
    let mut spare: Option<Path> = None;
    for (setting, &format) in BULLETINS.iter().zip(&FORMATS) {
        let name = options.text(setting);
        if name.is_empty() {
            continue;
        }
        let draft = spare.clone().unwrap_or_else(|| draft_of(name, Char(b'$'), node));
        let first_way = if spare.take().is_some() { Open::Update } else { Open::Replace };
        let mut written = write(&draft, first_way, format, title, &text);
        if written == Ok(Length::ShortOfTheFile) {
            written = write(&draft, Open::Replace, format, title, &text);
        }
        let written = written.and_then(|_| {
            spare = if format == Format::Ascii { keep_as_spare(name, options, node) } else { None };
            if spare.is_some() && sys::rename(&draft, name).is_ok() { Ok(()) } else { disk::replace(name, &draft) }
        });
        if written.is_err() {
            let _ = sys::remove(&draft);
            crate::report!("{}: this bulletin could not be written; check its folder in the config file", name);
        }
        result = result.and(written);
    }
    result
}

/// `name` with an extension of `sign` and the node's number, since other doors write to the same folder at the same time.
fn draft_of(name: &[u8], sign: Char, node: u16) -> Path {
    let mut draft = path(name);
    let extension_length = file_name(name).iter().skip_while(|&&byte| byte != b'.').count();
    draft.truncate(name.len() - extension_length);
    say!(&mut draft, ".{}{02}", sign, node % 100);
    draft
}

/// Moves the plain bulletin `name` out of the way, if the next bulletin is in the same folder, and gives its new name.
fn keep_as_spare(name: &[u8], options: &Options, node: u16) -> Option<Path> {
    let next = BULLETINS.iter().skip(1).map(|setting| options.text(setting)).find(|next| !next.is_empty())?;
    let spare = draft_of(name, Char(b'!'), node);
    if name.strip_suffix(file_name(name)) != next.strip_suffix(file_name(next)) {
        return None;
    }
    // A folder or a read-only file must stay where it is. A native board may still be showing the file, or have linked it.
    if is_native() || sys::File::open(name, Open::Update).is_err() {
        return None;
    }
    if sys::rename(name, &spare).is_ok() {
        return Some(spare);
    }
    // A power cut may have left one.
    let _ = sys::remove(&spare);
    None
}

/// Whether a text has covered all that its file had.
#[derive(PartialEq)]
enum Length {
    Enough,
    ShortOfTheFile,
}

fn write(name: &[u8], how: Open, format: Format, title: Text, text: &impl Fn(&mut dyn Sink)) -> Result<Length, Stop> {
    let mut buffer = [0; 512];
    let mut file = File::open(name, how)?;
    let old_length = file.length()?;
    file.seek(0);
    let file = Writer::new(file, &mut buffer);
    let out = &mut Bulletin { file, format, pen: PLAIN, written: UNKNOWN_PEN };
    if format == Format::Html {
        say!(
            &mut out.file,
            "<!DOCTYPE html>\r\n<title>{}</title>\r\n<body style=\"background:#000\"><pre><span>",
            title
        );
    }
    text(out);
    if format == Format::Html {
        say!(&mut out.file, "</span></pre>\r\n");
    } else {
        out.pen = PLAIN;
        out.change_colour();
    }
    out.file.finish()?;
    Ok(if out.file.position() < old_length { Length::ShortOfTheFile } else { Length::Enough })
}
