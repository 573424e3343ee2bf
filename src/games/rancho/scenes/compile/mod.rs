//! From the add-on files to RANCHO.SCX. A file with any mistake is reported and left out whole.

mod condition;
mod draft;
mod file;
mod flow;
mod line;
mod names;
mod spot;
mod words;

use super::MOST_NAMES;
use super::book::{self, Book};
use super::code::Name;
use super::sources::{Source, Sources};
use crate::games::rancho::compiling::{Pulse, compile_into};
use crate::games::rancho::maze::{Maze, MazeFile};
use doorjamb::prelude::files::{self, File, TextFile};
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::{Lock, Stop, cold, report, very_cold};
use draft::Draft;
use file::FileCompiler;
use heapless::Vec;
use names::Names;
use spot::Resort;

const FILE_LIMIT: u32 = 128 * 1024;

/// What has been compiled.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Summary {
    pub files: u16,
    /// Scenes, episodes, favours and places.
    pub entries: u16,
    /// The files that have been left out.
    pub faulty: u16,
    /// Those that are in use, but seem to have been read in the wrong encoding.
    pub misread: u16,
    /// How many of the spots that the files name are not in this maze.
    pub misfits: u16,
}

/// When the add-ons are to be compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Always,
    /// A file or the maze is not as it was the last time. If none is, no file is read, and the summary is zeros.
    IfChanged,
}

/// Lists the add-ons, and says whether the book was compiled from them and from this maze. It reads none of their text.
#[inline(never)]
fn survey(sources: &mut Sources, maze: &MazeFile) -> Result<bool, Stop> {
    cold(|| {
        sources.find(maze);
        let mut book = Book::open()?;
        Ok(book.is_whole()? && book.header.stamp == sources.stamp)
    })
}

/// Whether the add-ons and the maze are as they were when they were last compiled.
#[inline(never)]
pub fn is_compiled(maze: &MazeFile) -> Result<bool, Stop> {
    survey(&mut Sources::default(), maze)
}

#[inline(never)]
pub fn compile(lock: &Lock, maze: &mut MazeFile, occasion: Occasion, pulse: Pulse) -> Result<Summary, Stop> {
    let sources = &mut Sources::default();
    if survey(sources, maze)? && occasion == Occasion::IfChanged {
        return Ok(Summary::default());
    }
    very_cold(|| compile_into(lock, book::FILE, |out| compile_all(out, sources, maze, pulse)))
}

#[inline(never)]
fn compile_all(out: File, sources: &Sources, maze: &mut MazeFile, pulse: Pulse) -> Result<Summary, Stop> {
    let mut summary = Summary { faulty: sources.report_unused(), ..Summary::default() };
    let mut draft = Draft::new(out, sources.stamp);
    let resort = &mut Resort::new(maze);
    for source in &sources.files {
        let before = draft.header;
        if compile_file(source, &mut draft, resort, &mut summary, pulse).is_ok() {
            summary.files += 1;
        } else {
            draft.take_back(before);
            summary.faulty += 1;
        }
    }
    summary.entries = draft.header.entries;
    summary.misfits = resort.misfits;
    draft.finish(resort.maze.check_reads()).map(|()| summary)
}

/// It fails if the file has a mistake or cannot be read, which has then been reported.
#[inline(never)]
fn compile_file(
    source: &Source,
    draft: &mut Draft,
    resort: &mut Resort,
    summary: &mut Summary,
    pulse: Pulse,
) -> Result<(), Stop> {
    let Some(file) = source.open()? else { return Ok(()) };
    let path = files::path(file.path());
    let room = MOST_NAMES - usize::from(draft.header.names);
    let names = &mut Names { file: Name::of_file(source.stem()), line: 0, room, mentions: Vec::new() };
    // Each filling costs a seek to the source and one back.
    let mut buffer = [0; 4096];
    let compiler = &mut FileCompiler::new(draft, resort, &path, names);
    let read = TextFile::within(file, &mut buffer, Stop::Setup, FILE_LIMIT).and_then(|mut file| {
        compiler.read(&mut file, pulse)?;
        if let Some((line, cause)) = file.take_misreading() {
            report_at(&path, line, cause, &[]);
            summary.misread += 1;
        }
        Ok(())
    });
    let mistakes = compiler.mistakes.saturating_add(read.is_err().into());
    if mistakes != 0 {
        report!("{}: is left out. Mistakes: {}", &path, mistakes);
        return Err(Stop::Setup);
    }
    names.mentions.iter().for_each(|mention| draft.add_name(mention.name));
    Ok(())
}
