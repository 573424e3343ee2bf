//! What the sysop runs in place of a call.

mod chat;
pub mod players;
#[cfg(test)]
mod tests;

use super::config::ConfigKey;
use super::saved::SavedGame;
use super::saved::upkeep::Chores;
use super::switches::{CHAT, DELETED, MAINT, SCENE, UNDELETE, UNSAY};
use super::{Rancho, bulletin, editor, language, maze, play, scenes};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::jobs::{check_authority, report_at_once, reset};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Job, Lock, Options, Stdout, Stop, cold, done, print, report, say, text};

/// Whether the command line asks for more than a call.
pub fn is_any_asked_for(rancho: &Rancho, options: &Options) -> bool {
    let has_flag = [&MAINT, &CHAT, &DELETED].into_iter().any(|setting| options.flag(setting));
    let has_number = [&UNSAY, &UNDELETE].into_iter().any(|setting| options.number(setting).is_some());
    let has_switch = rancho.compile || rancho.edit || rancho.chores.contains(Chores::RESET);
    has_flag || has_number || has_switch || !options.text(&SCENE).is_empty()
}

/// Does the jobs that the command line asks for.
#[inline(never)]
pub fn run(rancho: &mut Rancho, options: &Options) -> Result<Job, Stop> {
    let node = options.node();
    let unsay = options.number(&UNSAY);
    let undelete = options.number(&UNDELETE);
    let concerns_deleted = options.flag(&DELETED) || undelete.is_some();
    let ends = rancho.compile || options.flag(&MAINT) || options.flag(&CHAT) || unsay.is_some() || concerns_deleted;
    // The first release's own switches asked for no password, and batch files rely on that.
    if concerns_deleted {
        check_authority::<Rancho>(options)?;
    }
    if ends {
        report_at_once();
    }
    if rancho.compile {
        let rooms = maze::compile(&Lock::take(node)?, rancho.config.get(ConfigKey::Start), &mut || {})?;
        say!(&mut Stdout, "RANCHO.MAZ: {} rooms.\n", rooms);
    }
    if rancho.chores.contains(Chores::RESET) {
        let name = cold(|| reset(rancho, &Lock::take(node)?))?;
        rancho.chores.remove(Chores::RESET);
        report!("The game starts afresh; /RESTORE={} brings the old one back", &name);
    }
    if options.flag(&MAINT) || ends && !rancho.chores.is_empty() {
        maintain(rancho, node)?;
        bulletin::write(options, node)?;
    }
    if let Some(copy) = undelete {
        bring_back(rancho, node, copy)?;
        bulletin::write(options, node)?;
    }
    if options.flag(&DELETED) {
        players::list_deleted(node)?;
    }
    if let Some(line) = unsay {
        chat::remove(node, line)?;
    }
    if options.flag(&CHAT) {
        chat::list(node)?;
    }
    if rancho.edit {
        maintain(rancho, node)?;
        editor::alone(&rancho.config, options)?;
        bulletin::write(options, node)?;
    }
    let rehearses = !options.text(&SCENE).is_empty();
    if rehearses {
        play::rehearse(&rancho.config, options)?;
    }
    Ok(if ends || rancho.edit || rehearses { Job::Done } else { Job::None })
}

#[inline(never)]
fn bring_back(rancho: &Rancho, node: u16, copy: u32) -> Result<(), Stop> {
    // Whether a handle is free is read off the roster, which must be whole.
    SavedGame::open(&rancho.config, node)?.open_up(|| {})?;
    cold(|| players::bring_back(node, copy))
}

/// Compiles the maze and the messages where a call would, and the add-ons in any case, and so reports their faults.
#[inline(never)]
pub fn check(rancho: &Rancho, node: u16) -> Result<(), Stop> {
    let lock = Lock::take(node)?;
    let maze = &mut maze::MazeFile::open(&lock, rancho.config.get(ConfigKey::Start), &mut || {})?;
    language::Language::new().open(&lock, &mut || {})?;
    say!(&mut Stdout, "The maze and the messages are compiled\n");
    let add_ons = scenes::compile(&lock, maze, scenes::Occasion::Always, &mut || {})?;
    // Reports are held back until the lock has gone.
    drop(lock);
    say!(
        &mut Stdout,
        "Add-ons    Files in use: {}. Scenes, episodes, favours and places: {}\n",
        add_ons.files,
        add_ons.entries
    );
    if add_ons.misfits != 0 {
        say!(&mut Stdout, "           Spots that this maze lacks, for which others stand in: {}\n", add_ons.misfits);
    }
    if add_ons.faulty == 0 && add_ons.misread == 0 { Ok(()) } else { Err(Stop::Setup) }
}

/// Does the chores and whatever is due, and shows how it goes.
#[inline(never)]
pub fn maintain(rancho: &Rancho, node: u16) -> Result<(), Stop> {
    let mut shown = None;
    let upkeep = SavedGame::open(&rancho.config, node)?.maintain(rancho.chores | Chores::SWEEP, |percent| {
        if shown.replace(percent) != Some(percent) {
            say!(&mut Stdout, "Maintenance: {2}%", percent);
            print(b"\r");
        }
    })?;
    if upkeep.cycled || upkeep.deleted != 0 {
        done!("Maintenance is done. Employees: {}. Inactive players deleted: {}", upkeep.employees, upkeep.deleted);
    } else {
        say!(&mut Stdout, "Maintenance is up to date.\n");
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
    let mistakes = language::compile(&Lock::take(options.node())?, &mut || {})?;
    if mistakes == 0 {
        say!(&mut Stdout, "RNGAME.LNG is compiled, with no mistakes.\n");
        return Ok(());
    }
    say!(&mut Stdout, "Mistakes: {}. RNGAME.LNG is compiled without those lines.\n", mistakes);
    Err(Stop::Setup)
}
