//! The values that the sysop has given to settings, and the command line.

use super::charset;
use super::quotes::{Joiner, unquoted, unquoted_if_needed};
use super::settings::*;
use super::value::{Kind, Refusal, Setting, Value};
use crate::door::disk::declared;
use crate::door::disk::{Line, in_folder, path};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::door::words::same;
use crate::sys::native::{MAY_BE_NATIVE, is_native};
use crate::sys::{self, PATH_MAX};
use crate::{report, say, text};
use heapless::Vec;

/// The width of the column of switches in `/?`.
const SWITCH_WIDTH: usize = 14;
/// In place of the number of a line in the config file.
const COMMAND_LINE: u16 = 0;

/// Where a setting is written. Some can be written in only one of these places.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    CommandLine,
    ConfigFile,
}

/// A switch or a line of the config file, taken apart.
pub(super) struct Assignment<'a> {
    /// The setting that it names, if it names one.
    pub setting: Option<&'static Setting>,
    pub value: &'a [u8],
    pub has_equals_sign: bool,
}

/// A setting that has a value.
struct Given {
    setting: &'static Setting,
    /// The number, or where the text starts in `Options::texts`.
    value: u32,
    /// The length of the text.
    length: u16,
    /// The line of the config file, or `COMMAND_LINE`.
    line: u16,
}

/// The values that the sysop gave. The command line wins over the config file.
pub struct Options {
    /// The game's own settings.
    own: &'static [&'static Setting],
    given: Vec<Given, 40>,
    /// The values that are paths or words, one after another.
    texts: Vec<u8, { 10 * PATH_MAX }>,
    /// The words of the command line that are not our switches, each followed by a NUL.
    words: Vec<u8, { 2 * PATH_MAX }>,
}

impl Options {
    /// No values, for a door that has the settings `own` besides the kit's.
    pub fn new(own: &'static [&'static Setting]) -> Self {
        Self { own, given: Vec::new(), texts: Vec::new(), words: Vec::new() }
    }

    /// The tables of the settings that may be written in `origin`.
    ///
    /// Bulletins cannot be set by switches. Some boards put a caller's name on the command line, and a caller must not
    /// be able to choose a file to be overwritten.
    fn tables(&self, origin: Origin) -> [&'static [&'static Setting]; 4 + MAY_BE_NATIVE as usize] {
        let native_switches = if is_native() { NATIVE_SWITCHES } else { &[] };
        let tables = match origin {
            Origin::ConfigFile => [self.own, KIT, BULLETINS, SECRETS, &[]],
            Origin::CommandLine => [self.own, KIT, JOBS, SYSOP_JOBS, native_switches],
        };
        *tables.first_chunk().expect("there are enough for a native door")
    }

    /// Takes apart `NAME=value`, `NAME:value`, `NAME value` or `NAME`.
    #[inline(never)]
    pub(super) fn split<'a>(&self, text: &'a [u8], origin: Origin) -> Assignment<'a> {
        let letters = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (name, rest) = text.split_at(letters);
        let is_named = |setting: &&Setting| same(name, setting.name);
        let setting = self.tables(origin).iter().find_map(|table| table.iter().copied().find(is_named));
        match rest.trim_ascii() {
            [sign @ (b'=' | b':'), value @ ..] => {
                Assignment { setting, value: value.trim_ascii(), has_equals_sign: *sign == b'=' }
            }
            value => {
                let is_whole_word = rest.first().is_none_or(u8::is_ascii_whitespace);
                Assignment { setting: setting.filter(|_| is_whole_word), value, has_equals_sign: false }
            }
        }
    }

    /// Takes the switches of the command line, and keeps its other words for the door.
    pub fn read_command_line(&mut self) -> Result<(), Stop> {
        declared::begin();
        let mut result = Ok(());
        let mut joiner = Joiner::default();
        sys::each_argument(&mut |word| {
            // A native door's shell has already dealt with quotes. DOS splits words at every blank.
            result = result.and_then(|()| if is_native() { self.argument(word) } else { joiner.take(word, self) });
        });
        result.and_then(|()| joiner.finish(self))
    }

    /// Takes one word of the command line, as a switch if it is one of ours, and otherwise for the door.
    pub(super) fn argument(&mut self, word: &[u8]) -> Result<(), Stop> {
        if let [b'-', b'-', switch @ ..] | [b'/', switch @ ..] = unquoted_if_needed(word)
            && let Assignment { setting: Some(setting), value, .. } = self.split(switch, Origin::CommandLine)
        {
            let value = if is_native() { value } else { unquoted_if_needed(value) };
            return self.set_by_switch(setting, value);
        }
        // A letter may have a path in quotes after it, as in Rancho's `-D"C:\NODE 1"`.
        let mut joined = Line::new();
        let mut word = word;
        if let [sign @ (b'-' | b'/'), letter, b'"', inside @ .., b'"'] = word {
            [*sign, *letter].iter().chain(inside).for_each(|&byte| joined.put(byte));
            word = &joined;
        }
        let is_kept =
            word.len() <= sys::path_limit() && self.words.extend_from_slice(word).is_ok() && self.words.push(0).is_ok();
        if !is_kept {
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
        let with_its_nul = word.len() + 1;
        self.words.copy_within(with_its_nul.., 0);
        self.words.truncate(self.words.len() - with_its_nul);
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
                self.set_by_switch(setting, word)?;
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
        if self.find(setting).is_some() { Ok(()) } else { self.set_by_switch(setting, value) }
    }

    /// Gives `setting` the file `name` in the folder that `folder` names, if it names one and `setting` has no value.
    #[inline(never)]
    pub fn give_file(&mut self, setting: &'static Setting, folder: &Setting, name: &[u8]) {
        let path = in_folder(self.text(folder), name);
        let value = self.texts.len() as u32;
        let is_wanted = self.find(folder).is_some() && self.find(setting).is_none();
        if is_wanted && self.texts.extend_from_slice(&path).is_ok() {
            let _ = self.given.push(Given { setting, value, length: path.len() as u16, line: COMMAND_LINE });
        }
    }

    /// The drop file or its folder. There is none if `/LOCAL` or `/NAME` says who is playing.
    pub(crate) fn drop_file(&self) -> Option<&[u8]> {
        Some(self.text(&DROP)).filter(|given| !given.is_empty() && !self.flag(&LOCAL) && self.text(&NAME).is_empty())
    }

    /// The node that a run with no caller takes the lock as.
    pub fn node(&self) -> u16 {
        self.number(&NODE).unwrap_or(1) as u16
    }

    fn set_by_switch(&mut self, setting: &'static Setting, text: &[u8]) -> Result<(), Stop> {
        self.set(setting, text, b"The command line", COMMAND_LINE)
    }

    /// Checks `text` and keeps it. A bad value is reported, as coming from `line` of the file `source`.
    #[inline(never)]
    pub(super) fn set(&mut self, setting: &'static Setting, text: &[u8], source: &[u8], line: u16) -> Result<(), Stop> {
        let mut complaint = Line::new();
        self.keep(setting, text, line, &mut complaint)
            .inspect_err(|_| report_at(source, line, text!("{}"), &[complaint[..].into()]))
    }

    /// Like [`set`](Self::set), but it puts the cause of a refusal in `complaint` and reports nothing.
    #[inline(never)]
    pub(super) fn keep(
        &mut self,
        setting: &'static Setting,
        text: &[u8],
        line: u16,
        complaint: &mut Line,
    ) -> Result<(), Stop> {
        // A name is left as it is if its plain spelling would lose a letter, since two names could then become one.
        let lost_letters = |text: &[u8]| text.iter().filter(|&&byte| byte == b'?').count();
        let plain = charset::spelled_plainly(text).filter(|plain| {
            let is_name = line == COMMAND_LINE && setting.is_one_of(&[&NAME, &TO, &BOARD]);
            is_name && lost_letters(plain) == lost_letters(text)
        });
        let text = if matches!(setting.kind, Kind::Path) { text } else { plain.as_deref().unwrap_or(text) };
        // A name may have quotes of its own.
        let text = if matches!(setting.kind, Kind::Words) { text } else { unquoted(text) };
        self.add(setting, text, line).map_err(|refusal| {
            refusal.explain(setting, text, complaint);
            Stop::Setup
        })
    }

    fn add(&mut self, setting: &'static Setting, text: &[u8], line: u16) -> Result<(), Refusal> {
        let given = match setting.parse(text)? {
            Value::Unset => return Ok(()),
            Value::Number(value) => Given { setting, value, length: 0, line },
            Value::Text => {
                let start = self.texts.len() as u32;
                self.texts.extend_from_slice(text).map_err(|_| setting.wrong_length())?;
                if setting.is_one_of(&[&FILECHARSET]) {
                    declared::declare_file_encoding(charset::named(text));
                }
                Given { setting, value: start, length: text.len() as u16, line }
            }
        };
        match self.find(setting).map(|earlier| earlier.line) {
            // The command line wins over the config file.
            Some(COMMAND_LINE) if line != COMMAND_LINE => Ok(()),
            None if self.given.push(given).is_ok() => Ok(()),
            _ => Err(Refusal::new(text!("\"{}\" sets {} ({}) a second time; take one out"))),
        }
    }

    /// Whether `setting` has any value. A flag that is set to NO has one.
    pub(crate) fn has(&self, setting: &Setting) -> bool {
        self.find(setting).is_some()
    }

    #[inline(never)]
    fn find(&self, setting: &Setting) -> Option<&Given> {
        self.given.iter().find(|given| core::ptr::eq(given.setting, setting))
    }

    /// The value of a number or address.
    #[inline(never)]
    pub fn number(&self, setting: &Setting) -> Option<u32> {
        self.find(setting).map(|given| given.value)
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
            self.find(setting).and_then(|given| self.texts.get(given.value as usize..)?.get(..given.length.into()));
        text.unwrap_or_default()
    }

    /// Lists the settings, a line each.
    pub(crate) fn list(&self, out: &mut dyn Sink) {
        for setting in self.tables(Origin::CommandLine).iter().copied().flatten() {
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
