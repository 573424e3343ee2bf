//! What the kit asks of a game.

use crate::door::care::{self, Errand};
use crate::door::dropfile::Caller;
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::setup::{Options, Setting};
use crate::door::store::Lock;
use crate::sys::Text;
use crate::text;

/// What a game adds to the kit to make a door.
pub trait Game: Sized {
    /// The game's name.
    const TITLE: Text;
    /// What `/?` says before it lists the switches.
    const USAGE: Text = text!("");
    /// The game's own settings.
    const SETTINGS: &'static [&'static Setting] = &[];
    /// The files that hold the game, for backups, which take the name of the first.
    const FILES: &'static [&'static [u8]] = &[];
    /// Whether a board may put a caller's name on the command line with no `/NAME=`. The switches that look after
    /// players then need a password.
    const TAKES_BARE_NAME: bool = false;
    /// What `/CHECK` calls the row of [`check`](Self::check), in ten letters or fewer, if the game has one.
    const CHECKS: Option<Text> = None;
    /// The art files that the game shows, for `/CHECK`.
    const SCREENS: &'static [&'static [u8]] = &[];

    /// Takes the game's own words from the command line, and reads its config file. The line is not open yet.
    fn prepare(options: &mut Options) -> Result<Self, Stop>;

    /// Whom to offer as the player when no board names one.
    fn sysop(&self) -> Name {
        Name::NOBODY
    }

    /// The address and IRQ of a port's UART, where the game's own config gives them.
    fn uart(&self, _port: u8) -> Option<(u16, u8)> {
        None
    }

    /// Does the job that a switch of the game's own asks for in place of a call, and says whether there was one.
    fn job(&mut self, _options: &Options) -> Result<bool, Stop> {
        Ok(false)
    }

    /// For `/CHECK`: reads the game's own files, and either reports their faults or prints a line about them.
    fn check(&mut self, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }

    /// For `/CHECK`: reads the game's screens and other text, and reports what a call would.
    fn check_text(&mut self) -> Result<(), Stop> {
        care::inspect::screens(Self::SCREENS)
    }

    /// For `/CHECK`: reads those of the game's data files that are there, and reports what a call would.
    fn check_data(&mut self, _lock: &Lock) -> Result<(), Stop> {
        Ok(())
    }

    /// Does an errand for the sysop, and says whether it found the player.
    fn care(&mut self, _lock: &Lock, _errand: &Errand) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Starts the game afresh. There is a backup by now.
    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        care::clear(lock, Self::FILES)
    }

    /// Plays until the caller leaves.
    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop>;

    /// Runs after `play`, once the line has been given back, unless the disk failed. Bulletins are written here.
    /// It also runs when the sysop has changed the players, and then the caller has no name.
    fn finish(&mut self, _caller: &Caller, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }
}
