//! Looking after players: switches that do their job and exit.

mod backup;
mod bans;
mod escapes;
pub mod inspect;
mod lists;
mod players;
#[cfg(test)]
mod tests;

pub use backup::{back_up, resume};
pub use bans::is_banned;
pub use escapes::legible;
pub use lists::censor;
pub use players::{PlayerCommand, PlayerFound};

use super::disk::Path;
use super::dropfile::Caller;
use super::launch::{DoorGame, Job, finish, game_files};
use super::name::Name;
use super::report::Stop;
use super::setup::settings::*;
use super::setup::{Options, Setting, spelled_plainly};
use super::store::{Lock, OpenStore};
use crate::cp437::from_unicode;
use crate::sys::{self, cold};
use crate::{done, report};

/// The value of `setting` as a name, with blanks for underscores.
#[inline(never)]
pub(super) fn name_in(options: &Options, setting: &Setting) -> Result<Name, Stop> {
    let mut name = heapless::Vec::<u8, 80>::new();
    options.text(setting).iter().for_each(|&byte| _ = name.push(if byte == b'_' { b' ' } else { byte }));
    Name::new(&name).ok_or_else(|| {
        report!("The command line: the name {} is longer than the limit of 40 characters", &name[..]);
        Stop::Setup
    })
}

/// The name that the sysop means by `text`. An underscore becomes a blank only between two words; any other is kept,
/// or names such as `___` could not be written.
#[inline(never)]
fn whom(text: &[u8]) -> Result<Name, Stop> {
    let mut name = escapes::unescaped(text);
    for at in 0..name.len() {
        let Some((before, [this @ b'_', after @ ..])) = name.split_at_mut_checked(at) else { continue };
        let is_gap = |byte: &u8| matches!(byte, b'_' | b' ');
        let is_word = |word: Option<&[u8]>| !matches!(word, None | Some(b"" | b"NLN"));
        if is_word(before.rsplit(is_gap).next()) && is_word(after.split(is_gap).next()) {
            *this = b' ';
        }
    }
    match Name::new(&name) {
        Some(name) if !name.is_empty() => return Ok(name),
        Some(_) => report!("The command line: a name is missing; write it as in /RENAME=Old_Name /TO=New_Name"),
        None => report!("The command line: the name {} is longer than the limit of 40 characters", &name[..]),
    }
    Err(Stop::Setup)
}

/// The name that a file in UTF-8 gives, where `name` came from a native command line and CP437 cannot spell it.
fn as_in_files(name: &Name) -> Option<Name> {
    let is_foreign = |character: char| from_unicode(character.into()).is_none();
    let plain = spelled_plainly(name.bytes())?;
    str::from_utf8(name.bytes()).ok().filter(|text| text.chars().any(is_foreign)).and_then(|_| Name::new(&plain))
}

/// A board may put a caller's name on the command line, and a name can be made to look like any switches. Such a
/// name comes after `/NAME=`, or the door takes it bare; and then only a word from the config file is proof.
///
/// This reports, and refuses, a command line that may not be the sysop's. Call it before obeying a switch of the game's
/// own that changes or shows players.
#[inline(never)]
pub fn check_authority<G: DoorGame>(options: &Options) -> Result<(), Stop> {
    let password = options.text(&PASSWORD);
    if !options.text(&NAME).is_empty() {
        report!("The command line: a switch for the sysop came with a caller's name, and was not obeyed");
    } else if const { G::PROGRAM.takes_bare_name } && password.is_empty()
        || !password.eq_ignore_ascii_case(options.text(&SYSOP))
    {
        report!("The command line: not obeyed. It needs /SYSOP=word, with the same PASSWORD=word in the config file");
    } else {
        return Ok(());
    }
    Err(Stop::Setup)
}

/// Whether a job has changed what the bulletins say.
#[derive(PartialEq)]
enum Standings {
    Same,
    Changed,
}

/// Does the job that the command line asks for, if it asks for one.
#[inline(never)]
pub(super) fn run<G: DoorGame>(game: &mut G, options: &Options) -> Result<Job, Stop> {
    let given = |setting| options.number(setting).is_some();
    let jobs = [&RENAME, &DELETE, &BAN, &UNBAN, &RESTORE].into_iter().filter(|&setting| given(setting)).count()
        + [&LIST, &BACKUP, &RESET].into_iter().filter(|&setting| options.flag(setting)).count();
    if jobs == 0 && !CARE.iter().any(|&setting| given(setting)) {
        return Ok(Job::None);
    }
    check_authority::<G>(options)?;
    // The password may be meant for a job of the game's own.
    if jobs == 0 && !given(&TO) && const { G::PROGRAM.job.is_some() } {
        return Ok(Job::None);
    }
    if jobs != 1 || given(&TO) && !given(&RENAME) {
        report!("The command line: give one job at a time, such as /LIST or /RENAME=Old_Name /TO=New_Name");
        return Err(Stop::Setup);
    }
    sys::note_at_once();
    let sysop = &Caller { node: options.node(), ..Caller::LOCAL };
    let standings = do_job(game, options, &Lock::take(sysop.node)?)?;
    if standings == Standings::Changed {
        finish(game, sysop, options)?;
    }
    Ok(Job::Done)
}

#[inline(never)]
fn do_job<G: DoorGame>(game: &mut G, options: &Options, lock: &Lock) -> Result<Standings, Stop> {
    let given = |setting| options.number(setting).is_some();
    let files = &game_files::<G>();
    if given(&BAN) || given(&UNBAN) {
        bans::set(lock, &whom(options.text(if given(&BAN) { &BAN } else { &UNBAN }))?, given(&BAN))?;
    } else if options.flag(&LIST) {
        administer(game, lock, &PlayerCommand::List)?;
        bans::show()?;
    } else if options.flag(&BACKUP) {
        back_up(lock, files).map(|name| done!("The game is saved in {}", &name))?;
    } else if options.flag(&RESET) {
        let name = reset(game, lock)?;
        done!("The game starts afresh; /RESTORE={} brings the old one back", &name);
        return Ok(Standings::Changed);
    } else if given(&RESTORE) {
        backup::restore(lock, files, options.text(&RESTORE))?;
        return Ok(Standings::Changed);
    } else {
        rename_or_delete(game, options, lock)?;
        return Ok(Standings::Changed);
    }
    Ok(Standings::Same)
}

fn rename_or_delete<G: DoorGame>(game: &mut G, options: &Options, lock: &Lock) -> Result<(), Stop> {
    let renames = options.number(&RENAME).is_some();
    let name = whom(options.text(if renames { &RENAME } else { &DELETE }))?;
    let new_name = if renames { Some(whom(options.text(&TO))?) } else { None };
    for spelling in [name].into_iter().chain(as_in_files(&name)) {
        let command = new_name.map_or(PlayerCommand::Delete(spelling), |to| PlayerCommand::Rename(spelling, to));
        if administer(game, lock, &command)? == PlayerFound::Yes {
            match &new_name {
                Some(new_name) => done!("{} is now {}", &name, new_name),
                None => done!("{} is deleted", &name),
            }
            return Ok(());
        }
    }
    report!("There is no player named {}; /LIST shows them all", &name);
    Err(Stop::Setup)
}

/// Has the game obey `command`, or else obeys it in the game's store.
#[inline(never)]
pub(super) fn administer<G: DoorGame>(game: &mut G, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    cold(|| match const { (G::PROGRAM.administer, G::PROGRAM.store) } {
        (Some(administer), _) => administer(game, lock, command),
        (None, Some(layout)) => command.obey_in(&mut OpenStore::open(lock, layout)?),
        (None, None) => Ok(PlayerFound::No),
    })
}

/// Makes a backup and starts the game afresh, as `/RESET` does, and gives the backup's name.
pub fn reset<G: DoorGame>(game: &mut G, lock: &Lock) -> Result<Path, Stop> {
    let files = &game_files::<G>();
    let backup = back_up(lock, files)?;
    match const { G::PROGRAM.reset } {
        Some(reset) => reset(game, lock)?,
        None => clear(lock, files)?,
    }
    Ok(backup)
}

/// Deletes all of `files`, or after a power cut none.
pub(super) fn clear(lock: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    backup::switch_to(lock, files, b"")
}
