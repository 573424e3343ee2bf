//! The jobs that name a player: `/RENAME` and `/DELETE`.

use crate::door::disk::escapes;
use crate::door::lists::bans::as_in_files;
use crate::door::name::Name;
use crate::door::program::DoorGame;
use crate::door::setup::Options;
use crate::door::setup::settings::{DELETE, RENAME, TO};
use crate::door::stop::Stop;
use crate::door::store::{Lock, OpenStore, PlayerCommand, PlayerFound};
use crate::sys::very_cold;
use crate::{done, report};

/// The name that the sysop means by `text`. An underscore becomes a blank only between two words; any other is kept,
/// or names such as `___` could not be written.
pub fn name_meant_by(text: &[u8]) -> Result<Name, Stop> {
    let mut name = escapes::unescaped(text);
    for at in 0..name.len() {
        let Some((before, [underscore @ b'_', after @ ..])) = name.split_at_mut_checked(at) else { continue };
        let is_gap = |byte: &u8| matches!(byte, b'_' | b' ');
        // Boards write NLN for "no last name", and a `Name` would drop it if it stood alone.
        let is_word = |word: Option<&[u8]>| !matches!(word, None | Some(b"" | b"NLN"));
        if is_word(before.rsplit(is_gap).next()) && is_word(after.split(is_gap).next()) {
            *underscore = b' ';
        }
    }
    match Name::new(&name) {
        Some(name) if !name.is_empty() => return Ok(name),
        Some(_) => report!("The command line: a name is missing; write it as in /RENAME=Old_Name /TO=New_Name"),
        None => report!("The command line: the name {} is longer than the limit of 40 characters", &name[..]),
    }
    Err(Stop::Setup)
}

/// Does whichever of `/RENAME` and `/DELETE` was given.
pub fn rename_or_delete<G: DoorGame>(game: &mut G, options: &Options, lock: &Lock) -> Result<(), Stop> {
    let renames = options.has(&RENAME);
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
pub fn administer<G: DoorGame>(game: &mut G, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    very_cold(|| match const { (G::PROGRAM.administer, G::PROGRAM.store) } {
        (Some(administer), _) => administer(game, lock, command),
        (None, Some(layout)) => command.obey_in(&mut OpenStore::open(lock, layout)?),
        (None, None) => Ok(PlayerFound::No),
    })
}
