//! `/LIST`, `/RENAME`, `/DELETE`, `/DELETED` and `/UNDELETE`.

use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::saved::deleted::{file_of_copy, kept_copies};
use crate::games::rancho::saved::open_game::OpenGame;
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::jobs::legible;
use doorjamb::prelude::{Day, Lock, PlayerCommand, PlayerFound, Stdout, Stop, done, report, say};

/// Obeys a command, which goes by the name that the board knows.
#[inline(never)]
pub fn administer(files: &mut OpenGame, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    files.finish_upgrade()?;
    match command {
        PlayerCommand::List => list(files)?,
        PlayerCommand::Delete(name) => match &files.record_named(name)? {
            Some(player) => files.delete(player)?,
            None => return Ok(PlayerFound::No),
        },
        _ => return command.obey(&mut files.store),
    }
    Ok(PlayerFound::Yes)
}

/// Prints the rest of a row of either list.
#[inline(never)]
fn print_player(day: Day, player: &PlayerRecord) {
    day.write(&mut Stdout);
    let name = legible(player.name.bytes());
    say!(&mut Stdout, " {5} {-24} {}\n", player.data.level, player.data.person.handle.bytes(), &name);
}

#[inline(never)]
fn list(files: &mut OpenGame) -> Result<(), Stop> {
    say!(&mut Stdout, "   # Last round Level Handle                   Name\n");
    for number in 1..files.store.last_number() + 1 {
        if let Some(guest) = &files.character(number)?
            && !guest.data.person.flags.intersects(Flags::EMPLOYEE | Flags::VISITOR)
        {
            say!(&mut Stdout, "{4} ", number);
            print_player(guest.data.person.day, guest);
        }
    }
    Ok(())
}

/// Prints the copies of deleted players, oldest first. It holds the lock only while it reads one.
#[inline(never)]
pub fn list_deleted(node: u16) -> Result<(), Stop> {
    let numbers = kept_copies(&OpenGame::open(&Lock::take(node)?)?.world);
    let mut is_empty = true;
    for number in numbers {
        let copy = OpenGame::open(&Lock::take(node)?)?.copy(number)?;
        let Some(copy) = &copy else { continue };
        if core::mem::take(&mut is_empty) {
            say!(&mut Stdout, " Copy Deleted    Level Handle                   Name\n");
        }
        say!(&mut Stdout, "{5} ", copy.number as i32);
        print_player(copy.day, &copy.player);
    }
    if is_empty {
        say!(&mut Stdout, "Nobody has been deleted.\n");
    }
    Ok(())
}

#[inline(never)]
pub fn bring_back(node: u16, number: u32) -> Result<(), Stop> {
    let lock = Lock::take(node)?;
    let files = &mut OpenGame::open(&lock)?;
    let Some(copy) = &files.copy(number)? else {
        report!("{}: has no whole copy {}; /DELETED lists them", file_of_copy(number), number as i32);
        return Err(Stop::Setup);
    };
    files.undelete(&copy.player)?;
    done!("{} is back, at level {}", &copy.player.name, copy.player.data.level);
    Ok(())
}
