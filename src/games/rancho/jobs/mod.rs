//! What the sysop runs in place of a call.

mod deleted;
#[cfg(test)]
mod tests;

use super::config::Key;
use super::rules::character::Flags;
use super::switches::{CHAT, DELETED, MAINT, UNDELETE, UNSAY};
use super::world::deleted::Cause;
use super::world::desk::{Desk, Guest};
use super::world::journal::{self, Note, Ring};
use super::world::upkeep::Chores;
use super::world::{Names, World};
use super::{Rancho, editor, language, maze, publish};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::jobs::report_at_once;
use doorjamb::prelude::parse::same;
use doorjamb::prelude::switches::NAME;
use doorjamb::prelude::{Lock, Options, PlayerCommand, Stdout, Stop, done, print, report, say, text};
use zerocopy::FromZeros;

/// Does the jobs that the command line asks for, and says whether the program is to end.
#[inline(never)]
pub fn run(rancho: &mut Rancho, options: &Options) -> Result<bool, Stop> {
    let (node, unsay) = (options.node(), options.number(&UNSAY));
    let undelete = options.number(&UNDELETE);
    let lists = options.flag(&CHAT) || options.flag(&DELETED);
    let ends = rancho.compile || options.flag(&MAINT) || lists || unsay.is_some() || undelete.is_some();
    // A board may put a caller's name on the command line, and a name can be made to look like any switches.
    if (undelete.is_some() || options.flag(&DELETED)) && !options.text(&NAME).is_empty() {
        report!("The command line: a switch for the sysop came with a caller's name, and was not obeyed");
        return Err(Stop::Setup);
    }
    if ends {
        report_at_once();
    }
    if rancho.compile {
        let rooms = maze::compile(&Lock::take(node)?, rancho.config.get(Key::Start))?;
        say!(&mut Stdout, "RANCHO.MAZ: {} rooms.\n", rooms);
    }
    if rancho.chores.contains(Chores::RESET) {
        let lock = &Lock::take(node)?;
        let name = doorjamb::prelude::jobs::reset(rancho, lock)?;
        rancho.chores.remove(Chores::RESET);
        report!("The game starts afresh; /RESTORE={} brings the old one back", &name);
    }
    if options.flag(&MAINT) || ends && !rancho.chores.is_empty() {
        maintain(rancho, node)?;
        publish(options, node)?;
    }
    if let Some(serial) = undelete {
        // Whether a handle is free is read off the roster, which must be whole.
        World::open(&rancho.config, node)?.maintain(Chores::empty(), |_| {})?;
        deleted::bring_back(node, serial)?;
        publish(options, node)?;
    }
    if options.flag(&DELETED) {
        deleted::list()?;
    }
    if let Some(sequence) = unsay {
        remove_chat(node, sequence)?;
    }
    if options.flag(&CHAT) {
        list_chat(node)?;
    }
    if rancho.edit {
        maintain(rancho, node)?;
        editor::alone(&rancho.config, options)?;
        publish(options, node)?;
    }
    Ok(ends || rancho.edit)
}

/// Compiles the maze and the messages where a call would, and so reports their faults.
#[inline(never)]
pub fn check(rancho: &Rancho, node: u16) -> Result<(), Stop> {
    let lock = &Lock::take(node)?;
    maze::MazeFile::open(lock, rancho.config.get(Key::Start))?;
    language::Language::new().open(lock)?;
    say!(&mut Stdout, "The maze and the messages are compiled\n");
    Ok(())
}

/// Does the chores and whatever is due, and shows how it goes.
#[inline(never)]
pub fn maintain(rancho: &Rancho, node: u16) -> Result<(), Stop> {
    let upkeep = World::open(&rancho.config, node)?.maintain(rancho.chores, |percent| {
        say!(&mut Stdout, "Maintenance: {2}%", percent);
        print(b"\r");
    })?;
    if upkeep.cycled {
        done!("Maintenance is done. Employees: {}. Inactive players deleted: {}", upkeep.employees, upkeep.deleted);
    } else {
        say!(&mut Stdout, "Maintenance is up to date.\n");
    }
    Ok(())
}

/// The line `sequence` of the chat line, unless it has been removed.
fn chat_line(names: &Names, sequence: u32) -> Result<Option<Note>, Stop> {
    Ok(journal::read(names, Ring::Chat, sequence)?.filter(|note| !note.text().is_empty()))
}

#[inline(never)]
fn list_chat(node: u16) -> Result<(), Stop> {
    let names = &Names::find()?;
    let (newest, mut empty) = (Desk::open(&Lock::take(node)?, names)?.shared().newest[Ring::Chat as usize], true);
    for sequence in newest.saturating_sub(Ring::Chat.capacity()) + 1..newest + 1 {
        if let Some(note) = chat_line(names, sequence)? {
            say!(&mut Stdout, "{5} ", sequence as i32);
            { note.day }.write(&mut Stdout);
            say!(&mut Stdout, " {} (#{}): {}\n", note.handle.bytes(), note.from, note.text());
            empty = false;
        }
    }
    if empty {
        say!(&mut Stdout, "The chat line is empty.\n");
    }
    Ok(())
}

#[inline(never)]
fn remove_chat(node: u16, sequence: u32) -> Result<(), Stop> {
    let (names, lock) = (&Names::find()?, &Lock::take(node)?);
    let Some(note) = chat_line(names, sequence)? else {
        report!("The chat line has no line {}; /CHAT lists them", sequence as i32);
        return Err(Stop::Setup);
    };
    Desk::open(lock, names)?.rewrite(Ring::Chat, sequence, &mut Note::new(note.what, note.from, &note.handle, b""))?;
    done!("Removed from the chat line: {}: {}", note.handle.bytes(), note.text());
    Ok(())
}

/// Does an errand, by the name that the board knows, and says whether it found the player.
#[inline(never)]
pub fn care(desk: &mut Desk, errand: &PlayerCommand) -> Result<bool, Stop> {
    let guest = &mut Guest::new_zeroed();
    match (errand.find(&mut desk.store, guest)?, errand) {
        (_, PlayerCommand::List) => list(desk, guest)?,
        (false, _) => return Ok(false),
        (_, PlayerCommand::Rename(_, name)) => {
            guest.name = *name;
            desk.save(guest, None)?;
        }
        (_, PlayerCommand::Delete(_)) => desk.delete(guest, Cause::Sysop)?,
        _ => return Ok(false),
    }
    Ok(true)
}

#[inline(never)]
fn list(desk: &mut Desk, guest: &mut Guest) -> Result<(), Stop> {
    say!(&mut Stdout, "   # Last round Level Handle                   Name\n");
    for number in 1..desk.store.players() + 1 {
        if desk.load(number, guest)? && !guest.data.has(Flags::EMPLOYEE) {
            let account = &guest.data.account;
            say!(&mut Stdout, "{4} ", number);
            { account.day }.write(&mut Stdout);
            say!(&mut Stdout, " {5} {-24} {}\n", guest.data.level, account.handle.bytes(), &guest.name);
        }
    }
    Ok(())
}

/// RCL.EXE: compiles the language file, and fails on any mistake.
#[inline(never)]
pub fn rcl() -> Result<(), Stop> {
    report_at_once();
    let options = &mut Options::new(&[]);
    options.read_command_line()?;
    while let Some(word) = options.word() {
        if !same(&word, text!("RNGAME")) && !same(&word, text!("RNGAME.TXL")) {
            say!(
                &mut Stdout,
                "RCL RNGAME checks RNGAME.TXL, which holds your changes to the messages of\n\
                 RNGAME.TX_, and compiles RNGAME.LNG. Run it in Rancho Nevada's folder.\n"
            );
            return if matches!(&word[..], b"/?" | b"-?") { Ok(()) } else { Err(Stop::Setup) };
        }
    }
    if File::find(b"RNGAME.TXL", Open::Read)?.is_none() {
        say!(&mut Stdout, "There is no RNGAME.TXL, so the messages are those of RNGAME.TX_.\n");
    }
    let mistakes = language::compile(&Lock::take(options.node())?)?;
    if mistakes == 0 {
        say!(&mut Stdout, "RNGAME.LNG is compiled, with no mistakes.\n");
        return Ok(());
    }
    say!(&mut Stdout, "Mistakes: {}. RNGAME.LNG is compiled without those lines.\n", mistakes);
    Err(Stop::Setup)
}
