//! A drop file of the sysop's own describing: `DROPLINES=USERINFO.TXT name:1 alias:2 minutes:7`.

use super::field::Field;
use super::layout::{DropFileKind, DropFileLayout};
use crate::door::disk::{Path, file_name, in_folder, path};
use crate::door::report::report_at;
use crate::door::stop::Stop;
use crate::door::words::{number, same};
use crate::sys::{Far, Text};
use crate::{far, text};

const FIELDS: Far<[(Text, Field); 12]> = far!(
    [(Text, Field); 12] = [
        (text!("NAME"), Field::Name),
        (text!("ALIAS"), Field::Alias),
        (text!("NUMBER"), Field::UserNumber),
        (text!("PORT"), Field::Port),
        (text!("RATE"), Field::Rate),
        (text!("REMOTE"), Field::Remote),
        (text!("MINUTES"), Field::Minutes),
        (text!("SECONDS"), Field::Seconds),
        (text!("ANSI"), Field::Ansi),
        (text!("NODE"), Field::Node),
        (text!("COLUMNS"), Field::Columns),
        (text!("ROWS"), Field::Rows),
    ]
);

/// Adds an item such as `name:1`, or says what is wrong with it.
fn describe(layout: &mut DropFileLayout, item: &[u8]) -> Result<(), Text> {
    let mut halves = item.splitn(2, |&byte| byte == b':');
    let word = halves.next().unwrap_or_default();
    let (_, field) = FIELDS.iter().find(|&(name, _)| same(word, name)).ok_or(text!(
        "\"{}\" should start with name, alias, number, port, rate, remote, minutes, seconds, ansi, node, columns or rows"
    ))?;
    let line = halves.next().and_then(|digits| number(digits, 10)).filter(|(_, rest)| rest.is_empty());
    line.and_then(|(line, _)| layout.assign(line, field))
        .ok_or(text!("\"{}\" should end in a colon and a line from 1 to 52 that holds nothing else"))
}

/// The file that `description` names, which is `given` or is in that folder, and its layout.
#[inline(never)]
pub fn locate(given: &[u8], description: &[u8]) -> Result<(Path, DropFileLayout), Stop> {
    let mut items = description.split(|byte| matches!(byte, b' ' | b',')).filter(|item| !item.is_empty());
    let name = items.next().unwrap_or_default();
    let mut layout = DropFileLayout::blank(DropFileKind::Described);
    let refuse = |cause, item: &[u8]| {
        report_at(b"DROPLINES", 0, cause, &[item.into()]);
        Stop::Setup
    };
    if name.contains(&b':') {
        return Err(refuse(text!("should start with the file's name, and not with \"{}\""), name));
    }
    for item in items {
        describe(&mut layout, item).map_err(|cause| refuse(cause, item))?;
    }
    if layout.line_of(Field::Name) == 0 {
        return Err(refuse(text!("does not say which line of {} has the name, as name:1 would"), name));
    }
    Ok((if file_name(given).eq_ignore_ascii_case(name) { path(given) } else { in_folder(given, name) }, layout))
}
