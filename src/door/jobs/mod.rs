//! The sysop's jobs: switches that look after the players or the saved game, and then exit.

mod backup;
#[cfg(test)]
mod tests;

pub use backup::{back_up, resume};

use crate::door::disk::Path;
use crate::door::disk::escapes;
use crate::door::dropfile::Caller;
use crate::door::lists::bans::{self, as_in_files};
use crate::door::name::Name;
use crate::door::program::DoorGame;
use crate::door::program::Job;
use crate::door::program::finish;
use crate::door::program::game_files;
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::{Lock, OpenStore};
use crate::door::store::{PlayerCommand, PlayerFound};
use crate::sys::{self, cold};
use crate::{done, report};

/// The name that the sysop means by `text`. An underscore becomes a blank only between two words; any other is kept,
/// or names such as `___` could not be written.
#[inline(never)]
fn name_meant_by(text: &[u8]) -> Result<Name, Stop> {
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
    if jobs == 0 && !SYSOP_JOBS.iter().any(|&setting| given(setting)) {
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
        bans::set(lock, &name_meant_by(options.text(if given(&BAN) { &BAN } else { &UNBAN }))?, given(&BAN))?;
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
    let name = name_meant_by(options.text(if renames { &RENAME } else { &DELETE }))?;
    let new_name = if renames { Some(name_meant_by(options.text(&TO))?) } else { None };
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
