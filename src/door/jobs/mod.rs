//! The sysop's jobs: switches that look after the players or the saved game, and then exit.

pub(super) mod backup;
mod backup_file;
mod live_backup;
mod players;
#[cfg(test)]
mod tests;

pub use backup::{back_up, resume};

use crate::door::disk::Path;
use crate::door::dropfile::Caller;
use crate::door::lists::bans::{self, Verdict};
use crate::door::program::{DoorGame, Job, finish, game_files};
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::{Lock, PlayerCommand};
use crate::sys::very_cold;
use crate::{done, report, sys};
pub(super) use players::administer;
use players::{name_meant_by, rename_or_delete};

/// Reports, and refuses, a command line that may not be the sysop's. Call it before obeying a switch of the game's own
/// that changes or shows players.
///
/// A board may put a caller's name on the command line, and a caller can choose a name that looks like switches. So no
/// job is obeyed together with `/NAME=`. If the door also takes a bare name, only the config file's password proves
/// that the sysop wrote the line.
#[inline(never)]
pub fn check_authority<G: DoorGame>(options: &Options) -> Result<(), Stop> {
    let password = options.text(&PASSWORD);
    let lacks_password = const { G::PROGRAM.takes_bare_name } && password.is_empty();
    if !options.text(&NAME).is_empty() {
        report!("The command line: a switch for the sysop came with a caller's name, and was not obeyed");
    } else if lacks_password || !password.eq_ignore_ascii_case(options.text(&SYSOP)) {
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
    very_cold(|| {
        let Some(standings) = do_if_asked(game, options)? else { return Ok(Job::None) };
        if standings == Standings::Changed {
            finish(game, &Caller { node: options.node(), ..Caller::LOCAL }, options)?;
        }
        Ok(Job::Done)
    })
}

#[inline(never)]
fn do_if_asked<G: DoorGame>(game: &mut G, options: &Options) -> Result<Option<Standings>, Stop> {
    let given = |setting| options.has(setting);
    let with_values = [&RENAME, &DELETE, &BAN, &UNBAN, &RESTORE].into_iter().filter(|&setting| given(setting));
    let flags = [&LIST, &BACKUP, &RESET].into_iter().filter(|&setting| options.flag(setting));
    let jobs = with_values.count() + flags.count();
    if jobs == 0 && !SYSOP_JOBS.iter().any(|&setting| given(setting)) {
        return Ok(None);
    }
    check_authority::<G>(options)?;
    // The password may be meant for a job of the game's own.
    if jobs == 0 && !given(&TO) && const { G::PROGRAM.job.is_some() } {
        return Ok(None);
    }
    if jobs != 1 || given(&TO) && !given(&RENAME) {
        report!("The command line: give one job at a time, such as /LIST or /RENAME=Old_Name /TO=New_Name");
        return Err(Stop::Setup);
    }
    sys::note_at_once();
    do_job(game, options, &Lock::take(options.node())?).map(Some)
}

#[inline(never)]
fn do_job<G: DoorGame>(game: &mut G, options: &Options, lock: &Lock) -> Result<Standings, Stop> {
    if options.flag(&LIST) {
        administer(game, lock, &PlayerCommand::List)?;
    } else if options.has(&RENAME) || options.has(&DELETE) {
        rename_or_delete(game, options, lock)?;
        return Ok(Standings::Changed);
    }
    if options.has(&BAN) {
        bans::set(lock, &name_meant_by(options.text(&BAN))?, Verdict::Banned)?;
    } else if options.has(&UNBAN) {
        bans::set(lock, &name_meant_by(options.text(&UNBAN))?, Verdict::Allowed)?;
    } else if options.flag(&LIST) {
        bans::show()?;
    } else {
        return very_cold(|| do_job_on_files(game, options, lock));
    }
    Ok(Standings::Same)
}

/// Does whichever of `/BACKUP`, `/RESET` and `/RESTORE` was given.
fn do_job_on_files<G: DoorGame>(game: &mut G, options: &Options, lock: &Lock) -> Result<Standings, Stop> {
    let files = &game_files::<G>();
    if options.flag(&BACKUP) {
        let name = backup::back_up_in_turns(lock, options.node(), files)?;
        done!("The game is saved in {}", &name);
    } else if options.flag(&RESET) {
        let name = reset(game, lock)?;
        done!("The game starts afresh; /RESTORE={} brings the old one back", &name);
        return Ok(Standings::Changed);
    } else {
        backup::restore(lock, files, options.text(&RESTORE))?;
        return Ok(Standings::Changed);
    }
    Ok(Standings::Same)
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

/// Deletes all of `files`. If the power fails midway, the next run deletes the rest.
pub(super) fn clear(lock: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    backup::switch_to(lock, files, b"")
}
