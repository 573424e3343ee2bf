//! Looking after players: switches that do their job and exit.

mod backup;
mod lists;
#[cfg(test)]
mod tests;

pub use backup::{back_up, resume};
pub use lists::{censor, is_banned};

use super::dropfile::Caller;
use super::launch::Game;
use super::name::Name;
use super::report::Stop;
use super::setup::settings::*;
use super::setup::{Options, Setting};
use super::store::{Lock, Player, Record, Store};
use crate::{report, sys};

/// What the sysop wants done to a game's players.
#[non_exhaustive]
pub enum Errand {
    /// Print them.
    List,
    /// Give the first name's record to the second.
    Rename(Name, Name),
    /// Empty a record.
    Delete(Name),
}

impl Errand {
    /// Reads into `player` the record that is to change, if `store` has it. A new name must be free.
    #[inline(never)]
    pub fn find<T: Record>(&self, store: &mut Store<T>, player: &mut Player<T>) -> Result<bool, Stop> {
        match self {
            Self::List => Ok(false),
            Self::Rename(from, to) if from != to && store.find(to, player)? => {
                report!("There is a player named {} already; delete that one first, or choose another name", to);
                Err(Stop::Setup)
            }
            Self::Rename(name, _) | Self::Delete(name) => store.find(name, player),
        }
    }
}

/// Prints a line, and logs it.
macro_rules! done {
    ($template:literal $(, $argument:expr)*) => {
        $crate::door::report::done($crate::text!($template), &[$($crate::prelude::Arg::from($argument)),*])
    };
}
pub(crate) use done;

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

/// The same, where there must be one.
#[inline(never)]
fn whom(options: &Options, setting: &Setting) -> Result<Name, Stop> {
    Some(name_in(options, setting)?).filter(|name| !name.is_empty()).ok_or_else(|| {
        report!("The command line: a name is missing; write it as in /RENAME=Old_Name /TO=New_Name");
        Stop::Setup
    })
}

/// A board may put a caller's name on the command line, and a name can be made to look like any switches. Such a
/// name comes after `/NAME=`, or the door takes it bare; and then only a word from the config file is proof.
#[inline(never)]
fn check_authority<G: Game>(options: &Options) -> Result<(), Stop> {
    let password = options.text(&PASSWORD);
    if !options.text(&NAME).is_empty() {
        report!("The command line: a switch for the sysop came with a caller's name, and was not obeyed");
    } else if G::TAKES_BARE_NAME && password.is_empty() || !password.eq_ignore_ascii_case(options.text(&SYSOP)) {
        report!("The command line: not obeyed. It needs /SYSOP=word, with the same PASSWORD=word in the config file");
    } else {
        return Ok(());
    }
    Err(Stop::Setup)
}

/// Does what the command line asks, and says whether it asked for anything.
#[inline(never)]
pub(super) fn run<G: Game>(game: &mut G, options: &Options) -> Result<bool, Stop> {
    let given = |setting| options.number(setting).is_some();
    let jobs = [&RENAME, &DELETE, &BAN, &UNBAN, &RESTORE].into_iter().filter(|&setting| given(setting)).count()
        + [&LIST, &BACKUP, &RESET].into_iter().filter(|&setting| options.flag(setting)).count();
    if jobs == 0 && !CARE.iter().any(|&setting| given(setting)) {
        return Ok(false);
    }
    check_authority::<G>(options)?;
    if jobs != 1 || given(&TO) && !given(&RENAME) {
        report!("The command line: give one job at a time, such as /LIST or /RENAME=Old_Name /TO=New_Name");
        return Err(Stop::Setup);
    }
    sys::note_at_once();
    let sysop = &Caller { node: options.node(), ..Caller::LOCAL };
    if work(game, options, &Lock::take(sysop.node)?)? {
        game.finish(sysop, options)?;
    }
    Ok(true)
}

/// Says whether the standings may have changed.
#[inline(never)]
fn work<G: Game>(game: &mut G, options: &Options, lock: &Lock) -> Result<bool, Stop> {
    let given = |setting| options.number(setting).is_some();
    if given(&BAN) || given(&UNBAN) {
        lists::set_ban(lock, &whom(options, if given(&BAN) { &BAN } else { &UNBAN })?, given(&BAN))?;
    } else if options.flag(&LIST) {
        game.care(lock, &Errand::List)?;
        lists::show_bans()?;
    } else if options.flag(&BACKUP) {
        back_up(lock, G::FILES).map(|name| done!("The game is saved in {}", &name))?;
    } else if options.flag(&RESET) {
        let name = back_up(lock, G::FILES)?;
        game.reset(lock)?;
        done!("The game starts afresh; /RESTORE={} brings the old one back", &name);
        return Ok(true);
    } else if given(&RESTORE) {
        return backup::restore(lock, G::FILES, options.text(&RESTORE)).map(|()| true);
    } else {
        let name = whom(options, if given(&RENAME) { &RENAME } else { &DELETE })?;
        let errand = if given(&RENAME) { Errand::Rename(name, whom(options, &TO)?) } else { Errand::Delete(name) };
        if !game.care(lock, &errand)? {
            report!("There is no player named {}; /LIST shows them all", &name);
            return Err(Stop::Setup);
        }
        match &errand {
            Errand::Rename(_, to) => done!("{} is now {}", &name, to),
            _ => done!("{} is deleted", &name),
        }
        return Ok(true);
    }
    Ok(false)
}

/// Deletes all of `files`, or after a power cut none.
pub(super) fn clear(lock: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    backup::switch_to(lock, files, b"")
}
