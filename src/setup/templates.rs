//! The files that SETUP writes, which are templates under `assets/boards` with blanks such as `<folder>`.

use super::places::is_unix;
use super::shell;
use super::talk::fold;
use crate::door::disk::{self, File};
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::say;
use crate::sys::{self, Open, PATH_MAX, Text};
use heapless::Vec;

/// Where a file is made before it is put in place.
const DRAFT: &[u8] = b"SETUP.$$$";

/// The name of a blank, and what goes in it.
pub type Blank<'a> = (&'a [u8], &'a [u8]);
pub type Blanks<'a> = [Blank<'a>];

/// A file's text.
pub type Page = Vec<u8, { 3072 + 12 * PATH_MAX }>;

/// Writes `template` with its blanks filled in. Anything else in angle brackets is left as it is.
#[inline(never)]
pub fn fill(out: &mut dyn Sink, mut template: Text, blanks: &Blanks) {
    while let Some(byte) = template.next() {
        let is_here = |name: &[u8]| template.take(name.len() + 1).eq(name.iter().copied().chain([b'>']));
        match blanks.iter().find(|(name, _)| byte == b'<' && is_here(name)) {
            Some((name, value)) => {
                value.iter().for_each(|&byte| out.put(byte));
                template.nth(name.len());
            }
            None => out.put(byte),
        }
    }
}

/// Whether long lines may be folded.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Exact,
    Prose,
}

/// A file as this machine's other programs want it.
#[inline(never)]
pub fn make_page(page: &mut Page, templates: &[Text], blanks: &Blanks, layout: Layout) {
    let mut text = Page::new();
    for &template in templates {
        fill(&mut text, template, blanks);
        text.truncate(text.trim_ascii_end().len());
        say!(&mut text, "\n\n");
    }
    let text = text.trim_ascii_end();
    let line_end: &[u8] = if is_unix() { b"\n" } else { b"\r\n" };
    page.clear();
    let mut add =
        |line: &[u8]| shell::spell(line, &mut |line| line.iter().chain(line_end).for_each(|&byte| page.put(byte)));
    match layout {
        Layout::Exact => text.split(|&byte| byte == b'\n').for_each(add),
        Layout::Prose => fold(text, &mut add),
    }
}

/// What is on the disk under a page's name.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDisk {
    Nothing,
    TheSame,
    Another,
}

#[inline(never)]
pub fn compare(name: &[u8], page: &Page) -> Result<OnDisk, Stop> {
    let Some(mut file) = File::find(name, Open::Read)? else { return Ok(OnDisk::Nothing) };
    let mut old = Page::new();
    let _ = old.resize(old.capacity(), 0);
    let length = file.read(&mut old)?;
    Ok(if old.get(..length) == Some(page) { OnDisk::TheSame } else { OnDisk::Another })
}

/// Writes a page under another name, so that there is never half of it. `make_way` runs once it is whole.
#[inline(never)]
pub fn write(name: &[u8], page: &Page, make_way: &mut dyn FnMut() -> Result<(), Stop>) -> Result<(), Stop> {
    let written =
        File::open(DRAFT, Open::Replace).and_then(|mut draft| draft.write(page).and_then(|()| draft.commit()));
    written.and_then(|()| make_way()).and_then(|()| disk::replace(name, DRAFT)).inspect_err(|_| _ = sys::remove(DRAFT))
}
