//! The user editor.
//!
//! What is on the screen is only a picture. Each change takes the lock, reads the record afresh, alters one field
//! and saves, so it never undoes what a player on another node has done since.

mod change;
pub mod fields;
#[cfg(test)]
mod tests;
mod view;

use super::config::Config;
use super::language::Language;
use super::maze::MazeFile;
use super::play::sysop::fill_bar;
use super::saved::open_game::OpenGame;
use super::saved::records::{PlayerRecord, World};
use change::Typed;
use doorjamb::prelude::parse::to_upper;
use doorjamb::prelude::{Door, Editor, Key, Lock, Options, Stop, Text, say, text, very_cold};
use fields::{FIELDS, Field};
use zerocopy::FromZeros;

/// How often the record is read again while no key is pressed, in milliseconds.
const REFRESH: u32 = 5000;
/// How many records a search reads before it lets other nodes have the lock.
const RECORDS_AT_ONCE: u16 = 64;

/// `RANCHO -E`, once maintenance is up to date.
#[inline(never)]
pub fn alone(config: &Config, options: &Options) -> Result<(), Stop> {
    compile_language(options.node())?;
    let status = text!(" Press a field's key to change it. Each change is saved at once.");
    Door::alone(options, status, |door| run_sheet(door, config))
}

/// The names of things come from the language file, which no call may have made yet.
#[inline(never)]
fn compile_language(node: u16) -> Result<(), Stop> {
    Language::new().open(&Lock::take(node)?, &mut || {})
}

/// Alt-E.
impl Editor for Config {
    fn edit(&self, door: &mut Door) -> Result<(), Stop> {
        door.set_status(text!(" The caller is waiting. Each change is saved at once, and Esc goes back."));
        run_sheet(door, self)
    }
}

/// Runs the editor, starting on the caller if there is one who has a character.
#[inline(never)]
fn run_sheet(door: &mut Door, config: &Config) -> Result<(), Stop> {
    very_cold(|| {
        let sheet = &mut RecordSheet::new(door, config);
        sheet.refresh()?;
        if !sheet.exists {
            sheet.number = 0;
        }
        sheet.run()?;
        sheet.number = sheet.caller;
        sheet.refresh()?;
        if sheet.exists {
            fill_bar(sheet.door, &sheet.player, &sheet.world);
        }
        Ok(())
    })
}

/// The record on the screen. Between its methods it holds no lock.
struct RecordSheet<'a, 'd> {
    door: &'a mut Door<'d>,
    config: &'a Config,

    /// The number of the caller on this node, or 0.
    caller: u16,
    number: u16,
    /// These five are as of the last visit.
    player: PlayerRecord,
    exists: bool,
    online: bool,
    players: u16,
    world: World,
    /// The page of special items is showing.
    items: bool,
    /// What was last searched for.
    wanted: Typed,
}

/// A way to go through the records.
#[derive(Clone, Copy)]
enum Way {
    Forward,
    Back,
}

/// Something to tell the sysop about their last key.
type Remark = Option<Text>;

impl<'a, 'd> RecordSheet<'a, 'd> {
    #[inline(always)]
    fn new(door: &'a mut Door<'d>, config: &'a Config) -> Self {
        let caller = door.player_id().number();
        Self {
            door,
            config,
            caller,
            number: caller,
            player: PlayerRecord::new_zeroed(),
            exists: false,
            online: false,
            players: 0,
            world: World::zeros(),
            items: false,
            wanted: Typed::new(),
        }
    }

    /// Reads the record afresh, and runs `work` under the lock. It is no `dyn`, because the linker would then have
    /// to allow for it under every other call through a pointer.
    #[inline(never)]
    fn visit(&mut self, work: impl FnOnce(&mut OpenGame, &mut PlayerRecord) -> Result<(), Stop>) -> Result<(), Stop> {
        let lock = Lock::take(self.door.caller().node)?;
        let files = &mut OpenGame::open(&lock)?;
        self.read_record(files)?;
        work(files, &mut self.player)?;
        self.world = files.world;
        self.players = files.store.last_number();
        Ok(())
    }

    #[inline(never)]
    fn read_record(&mut self, files: &mut OpenGame) -> Result<(), Stop> {
        let player = files.character(self.number)?;
        self.exists = player.is_some();
        self.player = player.unwrap_or_else(PlayerRecord::new_zeroed);
        self.online = self.number == self.caller || files.roster.header()?.is_online(self.number);
        Ok(())
    }

    fn refresh(&mut self) -> Result<(), Stop> {
        self.visit(|_, _| Ok(()))
    }

    #[inline(never)]
    fn run(&mut self) -> Result<(), Stop> {
        let mut remark = if self.number == 0 { self.step(0, Way::Forward)? } else { None };
        loop {
            self.refresh()?;
            self.draw();
            say!(self.door, "{@1,20}~J{}{@1,19}~LPress a key from above: ", remark.unwrap_or(text!("")));
            remark = match self.door.key_within(REFRESH)? {
                None => remark,
                Some(Key::Escape) if !core::mem::take(&mut self.items) => return Ok(()),
                Some(Key::Char(byte)) => self.obey(Key::Char(to_upper(byte)))?,
                Some(key) => self.obey(key)?,
            };
        }
    }

    #[inline(never)]
    fn obey(&mut self, key: Key) -> Result<Remark, Stop> {
        let field = match key {
            Key::Left => return self.step(self.number, Way::Back),
            Key::Right => return self.step(self.number, Way::Forward),
            Key::Home => return self.step(0, Way::Forward),
            Key::End => return self.step(0, Way::Back),
            Key::Alt(b'S') => return self.search(),
            Key::Insert => return self.add(),
            _ if !self.exists => None,
            Key::Delete => return self.delete(),
            Key::Char(letter @ b'A'..=b'P') if self.items => Some(Field::item(letter - b'A')),
            _ if self.items => FIELDS.iter().take(fields::WIDE.into()).find(|field| field.key == key),
            _ => FIELDS.iter().find(|field| field.key == key),
        };
        field.map_or(Ok(None), |field| self.change(&field))
    }

    /// Goes to the first character after `from`, or before it, rolling over at the ends.
    #[inline(never)]
    fn step(&mut self, mut from: u16, way: Way) -> Result<Remark, Stop> {
        let mut found = None;
        self.visit(|files, _| {
            let players = files.store.last_number();
            for _ in 0..players {
                from = match way {
                    Way::Forward => from % players + 1,
                    Way::Back if from > 1 => from - 1,
                    Way::Back => players,
                };
                if files.roster.card(from)?.is_someone() {
                    found = Some(from);
                    break;
                }
            }
            Ok(())
        })?;
        self.number = found.unwrap_or(self.number);
        Ok(found.is_none().then_some(text!("There are no players. Ins adds an employee.")))
    }

    /// Goes to the next character who has what is typed in either name.
    #[inline(never)]
    fn search(&mut self) -> Result<Remark, Stop> {
        say!(self.door, "{@1,20}~7~2Part of either name. Enter alone finds the next of the last; Esc cancels.");
        let Some(typed) = self.ask(text!("Search for"))? else { return Ok(None) };
        if !typed.is_empty() {
            self.wanted = typed;
        }
        say!(self.door, "{@1,20}~7~2Searching. Any key stops it.");
        let wanted = self.wanted.clone();
        let players = self.players;
        let mut at = self.number;
        let mut found = false;
        let alike = |(a, b): (&u8, &u8)| to_upper(*a) == to_upper(*b);
        let is_in = |name: &[u8]| name.windows(wanted.len().max(1)).any(|part| part.iter().zip(&wanted).all(alike));
        for _ in 0..players.div_ceil(RECORDS_AT_ONCE) {
            self.visit(|files, _| {
                for _ in 0..RECORDS_AT_ONCE {
                    at = at % players + 1;
                    found = files
                        .character(at)?
                        .is_some_and(|player| is_in(player.name.bytes()) || is_in(player.data.person.handle.bytes()));
                    if found {
                        break;
                    }
                }
                Ok(())
            })?;
            if found {
                self.number = at;
                return Ok(None);
            }
            if self.door.key_within(1)?.is_some() {
                return Ok(None);
            }
        }
        Ok(Some(text!("Nobody has that in either name.")))
    }

    #[inline(never)]
    fn add(&mut self) -> Result<Remark, Stop> {
        let config = self.config;
        let mut added = None;
        let Some(maze) = &mut MazeFile::reopen()? else { return Ok(Some(NO_MAZE)) };
        self.visit(|files, _| {
            if !files.store.is_full() {
                let handles = &mut files.handles_in_use()?;
                added = Some(files.recruit(&mut files.world.context(config, maze), handles)?);
            }
            Ok(())
        })?;
        self.number = added.unwrap_or(self.number);
        Ok(added.is_none().then_some(text!("The file is full.")))
    }
}

const NO_MAZE: Text = text!("RANCHO.MAZ has gone. Run RANCHO -M.");
