//! Looking after players: switches that do their job and exit.

mod backup;
mod bans;
mod escapes;
pub mod inspect;
mod lists;
#[cfg(test)]
mod tests;

pub use backup::{back_up, resume};
pub use bans::is_banned;
pub use escapes::legible;
pub use lists::censor;

use super::dropfile::Caller;
use super::launch::Game;
use super::name::Name;
use super::report::Stop;
use super::report::output::{Held, Hold};
use super::setup::settings::*;
use super::setup::{Options, Setting, spelled_plainly};
use super::store::{Lock, Player, Record, Store};
use crate::cp437::from_unicode;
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
    let held = Held::new(Hold::Everything);
    let changed = work(game, options, &Lock::take(sysop.node)?)?;
    drop(held);
    if changed {
        let _held = Held::new(Hold::Messages);
        game.finish(sysop, options)?;
    }
    Ok(true)
}

/// Says whether the standings may have changed.
#[inline(never)]
fn work<G: Game>(game: &mut G, options: &Options, lock: &Lock) -> Result<bool, Stop> {
    let given = |setting| options.number(setting).is_some();
    if given(&BAN) || given(&UNBAN) {
        bans::set(lock, &whom(options.text(if given(&BAN) { &BAN } else { &UNBAN }))?, given(&BAN))?;
    } else if options.flag(&LIST) {
        game.care(lock, &Errand::List)?;
        bans::show()?;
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
        let name = whom(options.text(if given(&RENAME) { &RENAME } else { &DELETE }))?;
        let to = if given(&RENAME) { Some(whom(options.text(&TO))?) } else { None };
        let mut try_as = |name| game.care(lock, &to.map_or(Errand::Delete(name), |to| Errand::Rename(name, to)));
        if !try_as(name)? && !as_in_files(&name).map_or(Ok(false), try_as)? {
            report!("There is no player named {}; /LIST shows them all", &name);
            return Err(Stop::Setup);
        }
        match &to {
            Some(to) => done!("{} is now {}", &name, to),
            None => done!("{} is deleted", &name),
        }
        return Ok(true);
    }
    Ok(false)
}

/// Deletes all of `files`, or after a power cut none.
pub(super) fn clear(lock: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    backup::switch_to(lock, files, b"")
}
