//! The title and the first prompt. They come before the game is loaded, so that all else is done while they are read.

use super::champion;
use super::voice::Voice;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::{Language, message};
use crate::games::rancho::maze::MazeFile;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::saved::SavedGame;
use crate::games::rancho::saved::records::SAVES;
use crate::games::rancho::saved::upkeep::Chores;
use doorjamb::prelude::switches::{ALIAS, is_native};
use doorjamb::prelude::{Door, Lock, Name, Stop, clock, say, very_cold};

/// Values of the keyword `ANSI`.
const ANSI_FROM_DROP_FILE: u16 = 0;
const ANSI_ASKED: u16 = 2;
/// A caller who is kept waiting gets a sign of life this often, in milliseconds.
const SIGN_EVERY: u32 = 1000;

/// Where a caller stands while the game is got ready for them.
#[derive(Clone, Copy, Default)]
pub enum Wait {
    #[default]
    NotGreeted,
    /// They have been asked for a key, from this column.
    Reading(u8),
    /// They have pressed it, and had their last sign of life at the time `since`.
    Waiting { since: u32, is_explained: bool },
}

impl Wait {
    /// That of a caller who has nothing more to read.
    pub fn begun() -> Self {
        Self::Waiting { since: clock::millis(), is_explained: false }
    }

    /// For long work to call now and then. It answers the caller's key, which stays to be read, and then shows dots.
    #[inline(never)]
    pub fn heed(&mut self, door: &mut Door) {
        match *self {
            // On a small screen the key may be for the kit's own question.
            Self::Reading(column) if !door.is_small() && door.is_key_waiting() => {
                Voice::take_down_request(door, column);
                *self = Self::begun();
            }
            Self::Waiting { since, is_explained } if clock::millis() - since >= SIGN_EVERY => {
                if !is_explained {
                    say!(door, "~7One moment.");
                } else if !door.is_speech() {
                    say!(door, ".");
                }
                *self = Self::Waiting { since: clock::millis(), is_explained: true };
            }
            _ => return,
        }
        door.flush();
    }

    /// Takes the caller's key. Until that comes, it calls `work` for as long as that says that there is more to do.
    #[inline(always)]
    pub fn end(self, door: &mut Door, work: impl FnMut() -> Result<bool, Stop>) -> Result<(), Stop> {
        door.key_while(work)?;
        if let Self::Reading(column) = self {
            Voice::take_down_request(door, column);
        }
        Ok(())
    }
}

/// What a call has come to before it is played.
#[derive(Clone, Copy)]
pub struct Title {
    pub champion: Handle,
    pub wait: Wait,
}

impl Title {
    pub fn new() -> Self {
        Self { champion: Handle::new(b"", 0), wait: Wait::NotGreeted }
    }

    /// What comes before the caller is signed in.
    #[inline(never)]
    pub fn welcome(&mut self, door: &mut Door, config: &Config) -> Result<(), Stop> {
        self.champion = champion();
        let ansi = config.get(ConfigKey::Ansi);
        // No question comes before the caller is known to have a place, so then the picture waits too.
        if ansi != ANSI_ASKED {
            if ansi != ANSI_FROM_DROP_FILE {
                door.detect_ansi();
            }
            self.show_picture(door, config)?;
        }
        if SAVES.has_main_file()? {
            return Ok(());
        }
        if ansi != ANSI_ASKED && !is_native() {
            self.greet(door, config, &name_in_new_game(door));
        }
        very_cold(|| self.begin_game(door, config))
    }

    /// The employees of a new game get the first numbers, so they are hired before its first caller is signed in.
    fn begin_game(&mut self, door: &mut Door, config: &Config) -> Result<(), Stop> {
        let node = door.caller().node;
        let pulse = &mut || self.wait.heed(door);
        MazeFile::open(&Lock::take(node)?, config.get(ConfigKey::Start), pulse)?;
        let game = &mut SavedGame::open(config, node)?;
        // Making the files is a whole turn at the lock.
        game.open_up(&mut *pulse)?;
        pulse();
        game.maintain(Chores::empty(), |_| pulse()).map(drop)
    }

    /// All that is left to show up to the first prompt, once the caller has been signed in.
    #[inline(never)]
    pub fn finish(&mut self, door: &mut Door, config: &Config) -> Result<(), Stop> {
        if config.get(ConfigKey::Ansi) == ANSI_ASKED {
            door.ask_ansi()?;
            self.show_picture(door, config)?;
        }
        if matches!(self.wait, Wait::NotGreeted) {
            self.greet(door, config, &door.caller().name);
        }
        Ok(())
    }

    #[inline(never)]
    fn show_picture(&self, door: &mut Door, config: &Config) -> Result<(), Stop> {
        let language = &mut Language::new();
        let mut voice = Voice::new(door, language, config, self.champion);
        voice.clear();
        voice.show_title()?;
        voice.door.send();
        Ok(())
    }

    /// Greets the caller in the words that were last compiled, if there are any, and asks for a key.
    #[inline(never)]
    fn greet(&mut self, door: &mut Door, config: &Config, name: &Name) {
        let language = &mut Language::new();
        let mut voice = Voice::new(door, language, config, self.champion);
        if voice.language.read() == Ok(true) {
            voice.speak(message!("arrival.hello"), &[name.into()]);
        } else {
            voice.recite(b" Hello, ~P{a}~7. The last champion was ~L~W~7. ", Some(&[name.into()]));
        }
        self.wait = Wait::Reading(voice.request_key());
        door.deliver();
    }
}

/// The name that the kit will give the first caller of a game.
fn name_in_new_game(door: &Door) -> Name {
    let caller = door.caller();
    let account = &caller.account;
    let name = if door.options().number(&ALIAS) == Some(0) { account.real_name } else { account.handle };
    if name.is_empty() { caller.name } else { name }
}
