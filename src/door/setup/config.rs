//! Config files of the old kind, where a line's place says what it sets.

use super::options::{Assignment, Origin};
use super::{Options, Setting, charset};
use crate::cp437::Encoding;
use crate::door::disk::{File, Line, TextFile, failed};
use crate::door::stop::Stop;
use crate::door::template::Arg;
use crate::sys::FileError;
use crate::text;

/// `line` without a remark such as `* <-- what this is`, which the old manuals print beside each value, or one
/// that starts with a blank and `;`.
pub fn without_remark(line: &[u8]) -> &[u8] {
    let start = line.windows(2).position(|pair| matches!(pair, b"<-" | [b' ' | b'\t', b';']));
    match start.and_then(|at| line.get(..at)).map(<[u8]>::trim_ascii) {
        Some([value @ .., b'*'] | value) => value.trim_ascii(),
        None => line,
    }
}

/// Whether the whole of `line` is a remark.
pub fn is_remark(line: &[u8]) -> bool {
    matches!(line, [b';', ..] | [b'#'] | [b'#', b' ', ..])
}

/// A config file is read twice.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// The first reading counts the lines that are not blank, and takes no setting but `FILECHARSET`.
    Count,
    /// The second takes the settings. Blank lines are empty values if the file has too few lines without them.
    Take { blanks_are_values: bool },
}

/// What [`Options::try_setting`] has made of a line.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SettingLine {
    /// It is not `SETTING=value`.
    NotASetting,
    /// The setting now has its value.
    Accepted,
    /// Its value will not do.
    Refused,
}

impl Options {
    /// The setting and the value of a line that says `SETTING=value`.
    fn explicit_setting<'a>(&self, text: &'a [u8]) -> Option<(&'static Setting, &'a [u8])> {
        match self.split(text, Origin::ConfigFile) {
            Assignment { setting: Some(setting), value, has_equals_sign: true } => Some((setting, value)),
            _ => None,
        }
    }
    /// Takes `text`, the last line read from `file`, if it is `SETTING=value`, and says whether it was.
    pub fn read_setting(&mut self, text: &[u8], file: &TextFile) -> Result<bool, Stop> {
        let Some((setting, value)) = self.explicit_setting(text) else { return Ok(false) };
        self.set(setting, value, file.path(), file.line).map(|()| true)
    }

    /// Like [`read_setting`](Self::read_setting), for an editor. If the value will not do, the cause is put in
    /// `complaint`, and is not reported.
    pub fn try_setting(&mut self, text: &[u8], line: u16, complaint: &mut Line) -> SettingLine {
        let Some((setting, value)) = self.explicit_setting(text) else { return SettingLine::NotASetting };
        complaint.clear();
        if self.keep(setting, value, line, complaint).is_ok() { SettingLine::Accepted } else { SettingLine::Refused }
    }

    /// Reads the config file `name`, or else the default whose name ends in `_`. Its first lines set `lines`, in
    /// order. Any line may instead be `SETTING=value`, or a remark that starts with `;` or `# `.
    ///
    /// Blank lines are passed over if the file has enough lines without them. Otherwise they are empty values.
    #[inline(never)]
    pub fn read_config(&mut self, name: &[u8], lines: &[&'static Setting]) -> Result<(), Stop> {
        let found = File::find_edited(name).and_then(|file| file.ok_or_else(|| failed(name, FileError::Missing)));
        let mut buffer = [0; 256];
        let mut first = TextFile::new(found.map_err(|_| Stop::Setup)?, &mut buffer, Stop::Setup)?;
        let filled = self.read_once(&mut first, lines, Pass::Count)?;
        // The first reading may have declared the encoding.
        let second = &mut TextFile::new(first.into_file(), &mut buffer, Stop::Setup)?;
        self.read_once(second, lines, Pass::Take { blanks_are_values: filled < lines.len() }).map(drop)
    }

    /// Reads the file from top to bottom, and says how many of `lines` it has.
    fn read_once(&mut self, file: &mut TextFile, lines: &[&'static Setting], pass: Pass) -> Result<usize, Stop> {
        let mut line = Line::new();
        if pass == Pass::Count {
            // The file may yet declare its encoding, so for now none of its bytes draws a warning.
            file.declare(Encoding::Cp437);
        }
        let mut place = 0;
        let mut blanks = 0;
        while let Some(text) = file.next_line(&mut line)? {
            charset::take_file_charset(text);
            let text = without_remark(text);
            let Assignment { setting: named, value, has_equals_sign } = self.split(text, Origin::ConfigFile);
            blanks += usize::from(text.is_empty());
            let blank_is_value = pass == Pass::Take { blanks_are_values: true } && place < lines.len();
            if is_remark(text) || text.is_empty() && !blank_is_value {
                continue;
            }
            let setting = match (lines.get(place), named) {
                (None, Some(setting)) => Some((setting, value)),
                (_, Some(setting)) if has_equals_sign => Some((setting, value)),
                (Some(&setting), _) => {
                    place += 1;
                    Some((setting, text))
                }
                (None, None) => None,
            };
            match setting {
                _ if pass == Pass::Count => {}
                Some((setting, value)) => self.set(setting, value, file.path(), file.line)?,
                None if has_equals_sign => {
                    return Err(file.refuse(text!("\"{}\" is no setting; the manual lists them"), &[text.into()]));
                }
                // The original programs stopped reading here, so old files may have notes below.
                None => drop(file.refuse(text!("ignored, as it is no setting; start a remark with ;"), &[])),
            }
        }
        match lines.get(place) {
            Some(wanted) if pass != Pass::Count || place + blanks < lines.len() => {
                let arguments = [Arg::Number(place as i32), Arg::Number(lines.len() as i32), wanted.help.into()];
                Err(file.refuse(text!("missing; the file has {} of its {} lines, and the next is {}"), &arguments))
            }
            _ => Ok(place),
        }
    }
}
