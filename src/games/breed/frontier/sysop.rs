//! The Frontier's part in the sysop's jobs.

use super::Visit;
use super::archive::{Archive, FRONTIER};
use super::rules::days::Progress;
use super::rules::honours::Honours;
use super::rules::seat::Seat;
use crate::games::breed::record::PLAYERS;
use doorjamb::prelude::{Change, Lock, Name, Player, PlayerCommand, PlayerFound, PlayerId, Scan, Stop};
use zerocopy::FromZeros;

/// Brings the Frontier up to today, so that no caller need wait for its dawn. One that nobody has visited is not begun.
pub fn maintain(node: u16) -> Result<(), Stop> {
    if FRONTIER.exists()? {
        let visit = &mut Visit::new(node, PlayerId::NOBODY, &Name::NOBODY);
        while visit.catch_up()? != Progress::UpToDate {}
    }
    Ok(())
}

/// Has a player's seat, and the roll of honour, follow a new name or a deletion.
///
/// It comes before the change to Breed's own store, so a command that was cut short is finished by giving it again.
#[inline(never)]
pub fn administer(lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    let (old_name, new_name) = match command {
        PlayerCommand::Rename(old_name, new_name) => (old_name, new_name),
        PlayerCommand::Delete(old_name) => (old_name, &Name::NOBODY),
        _ => return Ok(PlayerFound::No),
    };
    if !FRONTIER.exists()? {
        return Ok(PlayerFound::No);
    }
    let account = account_of(lock, command)?;
    let archive = &mut Archive::open(lock)?;
    if let Some(account) = account {
        change_seat(archive, account, new_name)?;
    }
    change_roll(archive, old_name, new_name)
}

/// It refuses a new name that is taken, before anything has changed.
#[inline(never)]
fn account_of(lock: &Lock, command: &PlayerCommand) -> Result<Option<PlayerId>, Stop> {
    Ok(command.target(&mut PLAYERS.open(lock)?)?.map(|player| player.id()))
}

/// With no `new_name`, the seat is deserted.
#[inline(never)]
fn change_seat(archive: &mut Archive, account: PlayerId, new_name: &Name) -> Result<(), Stop> {
    let row = &mut Player::<Seat>::new_zeroed();
    archive.find_seat(account, &mut row.data)?;
    if row.data.is_vacant() {
        return Ok(());
    }
    archive.read_row(row.data.number, row)?;
    row.data.name = *new_name;
    if new_name.is_empty() {
        row.data.desert();
    }
    Archive::label(row);
    archive.store.save(row)
}

#[inline(never)]
fn change_roll(archive: &mut Archive, old_name: &Name, new_name: &Name) -> Result<PlayerFound, Stop> {
    let mut found = PlayerFound::No;
    let mut scan = Scan::default();
    while let Some(honours) = &mut archive.store.next_row::<Honours>(&mut scan)? {
        if honours.laurels.iter().any(|laurel| laurel.name == *old_name) {
            for laurel in honours.laurels.iter_mut().filter(|laurel| laurel.name == *old_name) {
                laurel.name = *new_name;
            }
            archive.store.commit([Change::put(honours)])?;
            found = PlayerFound::Yes;
        }
    }
    Ok(found)
}
