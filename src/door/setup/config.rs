//! Config files of the old kind, where a line's place says what it sets.

use super::{Options, Setting, charset};
use crate::cp437::Encoding;
use crate::door::disk::{File, Line, TextFile, failed};
use crate::door::stop::Stop;
use crate::door::template::Arg;
use crate::sys::FileError;
use crate::text;

/// `line` without a remark such as `* <-- what this is`, which the old manuals print beside each value, or one
/// that starts with a blank and `;`.
fn without_remark(line: &[u8]) -> &[u8] {
    let start = line.windows(2).position(|pair| matches!(pair, b"<-" | [b' ' | b'\t', b';']));
    match start.and_then(|at| line.get(..at)).map(<[u8]>::trim_ascii) {
        Some([value @ .., b'*'] | value) => value.trim_ascii(),
        None => line,
    }
}

impl Options {
    /// Takes `text`, the last line read from `file`, if it is `SETTING=value`, and says whether it was.
    pub fn read_setting(&mut self, text: &[u8], file: &TextFile) -> Result<bool, Stop> {
        let (Some(setting), value, true) = self.split(text, true) else { return Ok(false) };
        self.set(setting, value, file.path(), file.line).map(|()| true)
    }

    /// The same for an editor: it says whether the value would do, and if not puts the cause in `complaint`.
    pub fn try_setting(&mut self, text: &[u8], line: u16, complaint: &mut Line) -> Option<bool> {
        let (Some(setting), value, true) = self.split(text, true) else { return None };
        complaint.clear();
        Some(self.keep(setting, value, line, complaint).is_ok())
    }

    /// Reads the config file `name`, or else the default whose name ends in `_`. Its first lines set `lines`, in
    /// order. Any line may instead be `SETTING=value`, or a remark that starts with `;` or `# `.
    ///
    /// Blank lines are passed over if the file has enough lines without them. Otherwise they are empty values.
    #[inline(never)]
    pub fn read_config(&mut self, name: &[u8], lines: &[&'static Setting]) -> Result<(), Stop> {
        let filled = self.pass(name, lines, None)?;
        self.pass(name, lines, Some(filled < lines.len())).map(drop)
    }

    /// Reads the file once, and says how many lines had a place. It heeds only `FILECHARSET` until it is told
    /// whether `blanks_count`.
    #[inline(never)]
    fn pass(&mut self, name: &[u8], lines: &[&'static Setting], blanks_count: Option<bool>) -> Result<usize, Stop> {
        let file = File::find_or_default(name).and_then(|file| file.ok_or_else(|| failed(name, FileError::Missing)));
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let mut file = TextFile::new(file.map_err(|_| Stop::Setup)?, &mut buffer, Stop::Setup)?;
        if blanks_count.is_none() {
            // The file may yet say what it is, so nothing is held against it.
            file.declare(Encoding::Cp437);
        }
        let mut place = 0;
        let mut blanks = 0;
        while let Some(text) = file.next_line(&mut line)? {
            charset::heed(text);
            let text = without_remark(text);
            let (named, value, equals) = self.split(text, true);
            blanks += usize::from(text.is_empty());
            if matches!(text, [b';', ..] | [b'#'] | [b'#', b' ', ..])
                || text.is_empty() && (blanks_count != Some(true) || place >= lines.len())
            {
                continue;
            }
            let setting = match (lines.get(place), named) {
                (None, Some(setting)) => Some((setting, value)),
                (_, Some(setting)) if equals => Some((setting, value)),
                (Some(&setting), _) => {
                    place += 1;
                    Some((setting, text))
                }
                (None, None) => None,
            };
            match setting {
                _ if blanks_count.is_none() => {}
                Some((setting, value)) => self.set(setting, value, file.path(), file.line)?,
                None if equals => {
                    return Err(file.refuse(text!("\"{}\" is no setting; the manual lists them"), &[text.into()]));
                }
                // The original programs stopped reading here, so old files may have notes below.
                None => drop(file.refuse(text!("ignored, as it is no setting; start a remark with ;"), &[])),
            }
        }
        match lines.get(place) {
            Some(wanted) if blanks_count.is_some() || place + blanks < lines.len() => {
                let arguments = [Arg::Number(place as i32), Arg::Number(lines.len() as i32), wanted.help.into()];
                Err(file.refuse(text!("missing; the file has {} of its {} lines, and the next is {}"), &arguments))
            }
            _ => Ok(place),
        }
    }
}
