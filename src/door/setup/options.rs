//! Settings and their values.

use super::charset;
use super::quotes::{Joiner, unquoted, unquoted_if_needed};
use super::settings::*;
use crate::door::disk::declared;
use crate::door::disk::{Line, in_folder, path};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::template::{Arg, Sink, expand};
use crate::door::words::{number, same};
use crate::sys::{self, PATH_MAX, Text, native::is_native};
use crate::{report, say, text};
use heapless::Vec;

/// A path leaves room for a file's name after it.
const ROOM_FOR_A_NAME: usize = 13;
const WORDS_LIMIT: usize = 60;
/// The column of switches in `/?`.
const SWITCH_WIDTH: usize = 14;

/// What a setting's value may be.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Kind {
    /// Yes or no. Naming it with no value means yes.
    Flag,
    /// A whole number from the first to the second.
    Number(u32, u32),
    /// An I/O address in hexadecimal.
    Hex,
    /// A file or folder, with or without quotes. `NONE` leaves it unset.
    Path,
    /// Up to 60 characters. None leaves it unset.
    Words,
}

/// Something that a sysop can set. It must be a `static`, since its address is its identity.
pub struct Setting {
    pub(super) name: Text,
    kind: Kind,
    pub(super) help: Text,
}

impl Setting {
    /// A setting called `name`, in capitals. `help` says in a few words what its value is.
    pub const fn new(name: Text, kind: Kind, help: Text) -> Self {
        Self { name, kind, help }
    }
}

struct Given {
    setting: &'static Setting,
    /// The number, or where the text starts.
    value: u32,
    length: u16,
    /// The line of the config file, or 0 for the command line.
    line: u16,
}

/// The values that the sysop gave. The command line wins over the config file.
pub struct Options {
    own: &'static [&'static Setting],
    entries: Vec<Given, 40>,
    texts: Vec<u8, { 10 * PATH_MAX }>,
    /// The words of the command line that are not our switches, each followed by a NUL.
    words: Vec<u8, { 2 * PATH_MAX }>,
}

impl Options {
    /// No values, for a door that has the settings `own` besides the kit's.
    pub fn new(own: &'static [&'static Setting]) -> Self {
        Self { own, entries: Vec::new(), texts: Vec::new(), words: Vec::new() }
    }

    /// Bulletins are no switches: some boards put a caller's name on the command line, and it must not name a file.
    fn tables(&self, in_file: bool) -> [&'static [&'static Setting]; 4 + crate::sys::native::MAY_BE_NATIVE as usize] {
        let tables = match in_file {
            true => [self.own, KIT, BULLETINS, SECRETS, &[]],
            false => [self.own, KIT, JOBS, SYSOP_JOBS, if is_native() { NATIVE_SWITCHES } else { &[] }],
        };
        *tables.first_chunk().expect("there are enough for a native door")
    }

    /// Splits `NAME=value`, `NAME:value`, `NAME value` or `NAME`. Gives the setting if there is one of that name,
    /// the value, and whether there was an equals sign.
    #[inline(never)]
    pub(super) fn split<'a>(&self, text: &'a [u8], in_file: bool) -> (Option<&'static Setting>, &'a [u8], bool) {
        let (name, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        let setting = self
            .tables(in_file)
            .iter()
            .find_map(|table| table.iter().copied().find(|setting| same(name, setting.name)));
        match rest.trim_ascii() {
            [sign @ (b'=' | b':'), value @ ..] => (setting, value.trim_ascii(), *sign == b'='),
            value => (setting.filter(|_| rest.first().is_none_or(u8::is_ascii_whitespace)), value, false),
        }
    }

    /// Takes the switches of the command line, and keeps its other words for the door.
    pub fn read_command_line(&mut self) -> Result<(), Stop> {
        declared::begin();
        let mut result = Ok(());
        let mut joiner = Joiner::default();
        sys::each_argument(&mut |word| {
            // A native door's shell has seen to the quotes.
            result = result.and_then(|()| if is_native() { self.argument(word) } else { joiner.take(word, self) });
        });
        result.and_then(|()| joiner.finish(self))
    }

    #[inline(never)]
    pub(super) fn argument(&mut self, word: &[u8]) -> Result<(), Stop> {
        if let [b'-', b'-', switch @ ..] | [b'/', switch @ ..] = unquoted_if_needed(word)
            && let (Some(setting), value, _) = self.split(switch, false)
        {
            let value = if is_native() { value } else { unquoted_if_needed(value) };
            return self.set(setting, value, b"The command line", 0);
        }
        // A letter may have a path in quotes after it, as in Rancho's `-D"C:\NODE 1"`.
        let mut joined = Line::new();
        let mut word = word;
        if let [sign @ (b'-' | b'/'), letter, b'"', inside @ .., b'"'] = word {
            [*sign, *letter].iter().chain(inside).for_each(|&byte| joined.put(byte));
            word = &joined;
        }
        if word.len() > sys::path_limit() || self.words.extend_from_slice(word).is_err() || self.words.push(0).is_err()
        {
            report!("The command line: {} is too long; shorten it, or move switches to the config file", word);
            return Err(Stop::Setup);
        }
        Ok(())
    }

    /// Takes the next word of the command line that is not one of our switches. A word that the door does not take
    /// is an error.
    #[inline(never)]
    pub fn word(&mut self) -> Option<Vec<u8, PATH_MAX>> {
        let word = path(self.peek_word()?);
        let rest = word.len() + 1..;
        self.words.copy_within(rest.clone(), 0);
        self.words.truncate(self.words.len() - rest.start);
        Some(word)
    }

    /// Takes each word that `is_value` picks, wherever it stands, as the value of `setting`.
    pub(crate) fn take_words_for(
        &mut self,
        setting: &'static Setting,
        is_value: fn(&[u8]) -> bool,
    ) -> Result<(), Stop> {
        let words = core::mem::take(&mut self.words);
        for word in words.split(|&byte| byte == 0).filter(|word| !word.is_empty()) {
            if is_value(word) {
                self.set(setting, word, b"The command line", 0)?;
            } else {
                self.words.extend(word.iter().copied().chain([0]));
            }
        }
        Ok(())
    }

    /// Takes the next word, if there is one, for the drop file or its folder.
    pub fn take_drop_file(&mut self) -> Result<(), Stop> {
        self.word().map_or(Ok(()), |path| self.give(&DROP, &path))
    }

    /// The word that [`word`](Self::word) would take.
    #[inline(never)]
    pub fn peek_word(&self) -> Option<&[u8]> {
        self.words.split(|&byte| byte == 0).next().filter(|word| !word.is_empty())
    }

    /// Gives `setting` a value, as if from the command line, unless it has one.
    #[inline(never)]
    pub fn give(&mut self, setting: &'static Setting, value: &[u8]) -> Result<(), Stop> {
        if self.entry(setting).is_some() { Ok(()) } else { self.set(setting, value, b"The command line", 0) }
    }

    /// Gives `setting` the file `name` in the folder that `folder` names, if it names one and `setting` has no value.
    #[inline(never)]
    pub fn give_file(&mut self, setting: &'static Setting, folder: &Setting, name: &[u8]) {
        let path = in_folder(self.text(folder), name);
        let value = self.texts.len() as u32;
        if self.entry(folder).is_some() && self.entry(setting).is_none() && self.texts.extend_from_slice(&path).is_ok()
        {
            let _ = self.entries.push(Given { setting, value, length: path.len() as u16, line: 0 });
        }
    }

    /// The drop file or folder that says who is calling, unless the sysop has.
    pub(crate) fn drop_file(&self) -> Option<&[u8]> {
        Some(self.text(&DROP)).filter(|given| !given.is_empty() && !self.flag(&LOCAL) && self.text(&NAME).is_empty())
    }

    /// The node that a run with no caller takes the lock as.
    pub fn node(&self) -> u16 {
        self.number(&NODE).unwrap_or(1) as u16
    }

    /// Checks `text` and keeps it. `source` and `line` say where it came from.
    #[inline(never)]
    pub(super) fn set(&mut self, setting: &'static Setting, text: &[u8], source: &[u8], line: u16) -> Result<(), Stop> {
        let mut complaint = Line::new();
        self.keep(setting, text, line, &mut complaint)
            .inspect_err(|_| report_at(source, line, text!("{}"), &[complaint[..].into()]))
    }

    /// The same, with the cause of a refusal going into `complaint`.
    #[inline(never)]
    pub(super) fn keep(
        &mut self,
        setting: &'static Setting,
        text: &[u8],
        line: u16,
        complaint: &mut Line,
    ) -> Result<(), Stop> {
        let is_one_of = |settings: &[&Setting]| settings.iter().any(|&other| core::ptr::eq(other, setting));
        // A name is left as it is if its plain form would lose a letter, since two names could then be one.
        let lost = |text: &[u8]| text.iter().filter(|&&byte| byte == b'?').count();
        let plain = charset::spelled_plainly(text)
            .filter(|plain| line == 0 && is_one_of(&[&NAME, &TO, &BOARD]) && lost(plain) == lost(text));
        let text = if matches!(setting.kind, Kind::Path) { unquoted(text) } else { plain.as_deref().unwrap_or(text) };
        let mut refuse = |cause, first: u32, second: u32| {
            let arguments = [
                Arg::from(text.get(..100).unwrap_or(text)),
                setting.name.into(),
                setting.help.into(),
                (first as i32).into(),
                (second as i32).into(),
            ];
            expand(complaint, cause, &arguments);
            Err(Stop::Setup)
        };
        let whole = |radix, least, most| {
            number(text, radix).filter(|(value, rest)| {
                (least..=most).contains(value) && (rest.is_empty() || radix == 16 && same(rest, text!("H")))
            })
        };
        let is = |words: [Text; 4]| words.iter().any(|&word| same(text, word));
        let mut value = self.texts.len() as u32;
        let mut length = 0;
        match setting.kind {
            Kind::Flag if text.is_empty() || is([text!("YES"), text!("Y"), text!("ON"), text!("1")]) => value = 1,
            Kind::Flag if is([text!("NO"), text!("N"), text!("OFF"), text!("0")]) => value = 0,
            Kind::Flag => return refuse(text!("\"{}\" will not do for {} ({}); write YES or NO"), 0, 0),
            Kind::Number(least, most) => match whole(10, least, most) {
                Some((number, _)) => value = number,
                None => {
                    return refuse(text!("\"{}\" will not do for {} ({}); write a number from {} to {}"), least, most);
                }
            },
            Kind::Hex => match whole(16, 0x100, 0xFFF8) {
                Some((number, _)) => value = number,
                None => return refuse(text!("\"{}\" will not do for {} ({}); write one such as 3E8"), 0, 0),
            },
            Kind::Path if same(text, text!("NONE")) && !core::ptr::eq(setting, &RESTORE) => return Ok(()),
            // A job with no name must not turn into a call.
            Kind::Path | Kind::Words if text.is_empty() && is_one_of(SYSOP_JOBS) => {
                return refuse(text!("{b} ({c}) needs a value, as in /{b}=name"), 0, 0);
            }
            Kind::Words if text.is_empty() => return Ok(()),
            Kind::Words if is_one_of(&[&FILECHARSET, &DROPCHARSET]) && charset::named(text).is_none() => {
                return refuse(text!("\"{}\" will not do for {} ({}); write UTF-8, CP437 or ISO-8859-1"), 0, 0);
            }
            Kind::Path | Kind::Words => {
                let limit =
                    if matches!(setting.kind, Kind::Path) { sys::path_limit() - ROOM_FOR_A_NAME } else { WORDS_LIMIT };
                if text.is_empty() || text.len() > limit || self.texts.extend_from_slice(text).is_err() {
                    return refuse(text!("\"{}\" will not do for {} ({}); write {} to {} characters"), 1, limit as u32);
                }
                length = text.len() as u16;
                if is_one_of(&[&FILECHARSET]) {
                    declared::declare_file_encoding(charset::named(text));
                }
            }
        }
        match self.entry(setting).map(|earlier| earlier.line) {
            Some(0) if line != 0 => Ok(()),
            None if self.entries.push(Given { setting, value, length, line }).is_ok() => Ok(()),
            _ => refuse(text!("\"{}\" sets {} ({}) a second time; take one out"), 0, 0),
        }
    }

    #[inline(never)]
    fn entry(&self, setting: &Setting) -> Option<&Given> {
        self.entries.iter().find(|entry| core::ptr::eq(entry.setting, setting))
    }

    /// The value of a number or address.
    #[inline(never)]
    pub fn number(&self, setting: &Setting) -> Option<u32> {
        self.entry(setting).map(|entry| entry.value)
    }

    /// Whether a flag is on.
    #[inline(never)]
    pub fn flag(&self, setting: &Setting) -> bool {
        self.number(setting) == Some(1)
    }

    /// The value of a path or of words. It is empty if there is none.
    #[inline(never)]
    pub fn text(&self, setting: &Setting) -> &[u8] {
        let text =
            self.entry(setting).and_then(|entry| self.texts.get(entry.value as usize..)?.get(..entry.length.into()));
        text.unwrap_or_default()
    }

    /// Lists the settings, a line each.
    pub(crate) fn list(&self, out: &mut dyn Sink) {
        for setting in self.tables(false).iter().copied().flatten() {
            let mut switch = Vec::<u8, 80>::new();
            let value = match setting.kind {
                Kind::Flag => text!(""),
                Kind::Number(..) | Kind::Hex => text!("=n"),
                Kind::Path => text!("=path"),
                Kind::Words => text!("=text"),
            };
            say!(&mut switch, "/{}{}", setting.name, value);
            // A longer switch pushes its help along, as a wider column would fold other lines.
            let _ = switch.resize(switch.len().max(SWITCH_WIDTH), b' ');
            say!(out, "  {} {}\n", &switch[..], setting.help);
        }
    }
}
