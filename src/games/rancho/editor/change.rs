//! Asking for a field's new value, checking it and saving it.

use super::fields::{Field, FieldKind, word};
use super::{NO_MAZE, RecordSheet, Remark};
use crate::games::rancho::maze::MazeFile;
use crate::games::rancho::rules::character::{Flags, Handle};
use crate::games::rancho::rules::figures::RARE_GEAR;
use crate::games::rancho::saved::open_game::OpenGame;
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Key, Name, Stop, Text, say, text};

/// An answer.
pub type Typed = heapless::Vec<u8, { Name::LIMIT }>;

/// The original's manual gives the rare toy this number too.
const OLD_RARE_GEAR: u32 = 2001;

const NAME_IS_TAKEN: Text = text!("Another record has that BBS name.");

impl RecordSheet<'_, '_> {
    /// Asks for a line, and gives it without blanks at its ends. Esc gives `None`.
    #[inline(never)]
    pub(super) fn ask(&mut self, question: Text) -> Result<Option<Typed>, Stop> {
        let mut typed = Typed::new();
        say!(self.door, "{@1,19}~7~2~L{}: ~P", question);
        loop {
            match self.door.key()? {
                Key::Enter => return Ok(Typed::from_slice(typed.trim_ascii()).ok()),
                Key::Escape => return Ok(None),
                key => self.door.type_into(&mut typed, key),
            }
        }
    }

    /// Has `work` change the record as it now is, and saves it unless `work` has a remark.
    #[inline(never)]
    fn save(
        &mut self,
        work: impl FnOnce(&mut OpenGame, &mut PlayerRecord) -> Result<Remark, Stop>,
    ) -> Result<Remark, Stop> {
        let shown = self.player.id();
        let mut remark = Some(text!("That player has gone meanwhile. Nothing has changed."));
        self.visit(|files, player| {
            if player.season != 0 && player.id() == shown {
                remark = work(files, player)?;
                if remark.is_none() {
                    files.save(player)?;
                }
            }
            Ok(())
        })?;
        Ok(remark)
    }

    #[inline(never)]
    pub(super) fn change(&mut self, field: &Field) -> Result<Remark, Stop> {
        if let FieldKind::Items = field.kind {
            self.items = true;
            return Ok(None);
        }
        if let FieldKind::Cycle(_) | FieldKind::Flag(_) | FieldKind::Recovering = field.kind {
            return self.set(field, (field.get(&self.player.data, &self.world) + 1) % (field.most + 1));
        }
        self.explain(field);
        let Some(mut typed) = self.ask(field.label)?.filter(|typed| !typed.is_empty()) else { return Ok(None) };
        match field.kind {
            FieldKind::BbsName => return self.rename(&typed),
            FieldKind::Handle if typed.len() > Handle::LIMIT => return Ok(Some(text!("That name is too long."))),
            FieldKind::Handle => {
                return self.save(|files, player| {
                    let handle = Handle::new(&typed, player.data.person.handle.inks);
                    if files.is_taken(&handle, player)? {
                        return Ok(Some(text!("Another player has that game name.")));
                    }
                    player.data.person.handle = handle;
                    Ok(None)
                });
            }
            _ => typed.retain(|byte| !matches!(byte, b',' | b'$')),
        }
        let Some((value, [])) = number(&typed, 10) else {
            return Ok(Some(text!("That is not a whole number of 0 or more.")));
        };
        match field.kind {
            FieldKind::Gear(_) if value == RARE_GEAR.into() || value == OLD_RARE_GEAR => {
                self.set(field, RARE_GEAR.into())
            }
            _ if !(field.least as u32..=field.most as u32).contains(&value) => Ok(Some(text!("That is out of range."))),
            // An employee may be shut away until the next maintenance.
            FieldKind::Room if !self.player.data.has(Flags::EMPLOYEE) => {
                let Some(mut maze) = MazeFile::reopen()? else { return Ok(Some(NO_MAZE)) };
                if !maze.read_room(value as u16)?.exists() {
                    return Ok(Some(text!("The maze has no such room.")));
                }
                self.set(field, value as i32)
            }
            _ => self.set(field, value as i32),
        }
    }

    /// Says under the prompt what a field takes.
    fn explain(&mut self, field: &Field) {
        let door = &mut *self.door;
        say!(door, "{@1,20}~7~2");
        match field.kind {
            FieldKind::BbsName => say!(door, "The name that the board knows them by."),
            FieldKind::Handle => say!(door, "Up to {} characters.", Handle::LIMIT as i32),
            FieldKind::Choice(words) => {
                return (0..=field.most as u8).for_each(|index| {
                    let word = word(words, index);
                    say!(door, "~P{}~7 {} ", index, &word[..])
                });
            }
            FieldKind::Gear(_) => say!(door, "From 0 to {}, or {} for the rare one.", field.most, RARE_GEAR),
            FieldKind::Rounds => say!(door, "From 0; {} is ill with an earworm until tomorrow.", field.most),
            FieldKind::Room => say!(door, "A room of the maze; for an employee, any number."),
            _ => say!(door, "From {} to {,}.", field.least, field.most),
        }
        say!(door, " Esc cancels.");
    }

    #[inline(never)]
    fn set(&mut self, field: &Field, value: i32) -> Result<Remark, Stop> {
        self.save(|files, player| {
            // An employee's name is free for a caller to have, and two guests cannot share one.
            let dismisses = matches!(field.kind, FieldKind::Flag(Flags::EMPLOYEE)) && value == 0;
            if dismisses && files.store.player_named(&player.name)?.is_some_and(|other| other.id() != player.id()) {
                return Ok(Some(NAME_IS_TAKEN));
            }
            field.set(&mut player.data, &files.world, value);
            Ok(None)
        })
    }

    /// Changes the name that a record is found by. A call in progress would lose it.
    #[inline(never)]
    fn rename(&mut self, typed: &[u8]) -> Result<Remark, Stop> {
        let Some(name) = Name::new(typed).filter(|name| !name.is_empty()) else { return Ok(None) };
        let caller = self.caller;
        self.save(|files, player| {
            if is_online(files, player, caller)? {
                return Ok(Some(text!("A player who is online must keep their BBS name.")));
            }
            if let Some(other) = &files.record_named(&name)?
                && other.id() != player.id()
            {
                if files.world.has(other) || is_online(files, other, caller)? {
                    return Ok(Some(NAME_IS_TAKEN));
                }
                // That record has no character, but it would be found first.
                files.delete(other)?;
            }
            player.rename(&name);
            Ok(None)
        })
    }

    #[inline(never)]
    pub(super) fn delete(&mut self) -> Result<Remark, Stop> {
        let caller = self.caller;
        let refusal = Some(text!("A player who is online cannot be deleted."));
        if self.online {
            return Ok(refusal);
        }
        say!(self.door, "{@1,20}~7~2{@1,19}~2~JDelete {}? ~P[y/N] ", self.player.data.person.handle.bytes());
        if self.door.command()? != Key::Char(b'Y') {
            return Ok(None);
        }
        self.save(|files, player| {
            if is_online(files, player, caller)? {
                Ok(refusal)
            } else {
                files.delete(player)?;
                Ok(Some(text!("Deleted. RANCHO /DELETED lists the copy that is kept.")))
            }
        })
    }
}

fn is_online(files: &mut OpenGame, player: &PlayerRecord, caller: u16) -> Result<bool, Stop> {
    Ok(player.number() == caller || files.roster.header()?.is_online(player.number()))
}
