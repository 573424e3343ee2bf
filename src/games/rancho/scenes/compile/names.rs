//! The names that one file gives to its scenes and its flags.

use super::words::{Mistake, Parsed, Words, check_name};
use crate::games::rancho::scenes::MOST_NAMES;
use crate::games::rancho::scenes::code::{Name, split_at_first};
use crate::games::rancho::scenes::sources::is_stem;
use doorjamb::prelude::text;
use heapless::Vec;

/// What a file has done with a name so far.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Tested,
    Flag,
    /// It is that of a scene, a serial, a favour or a place.
    Script,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub name: Name,
    /// The line on which it first comes.
    pub line: u16,
    pub role: Role,
}

pub struct Names {
    pub file: Name,
    /// The line that is being read.
    pub line: u16,
    /// How many the files before it have left room for.
    pub room: usize,
    pub mentions: Vec<Mention, MOST_NAMES>,
}

impl Names {
    /// Notes a use of `word`, and gives what it stands for.
    #[inline(never)]
    pub fn note<'a>(&mut self, word: &'a [u8], role: Role) -> Parsed<'a, Name> {
        let mistake = |cause| Err(Mistake { cause, word });
        if let Some((stem, name)) = split_at_first(word, b'.').filter(|(stem, _)| is_stem(stem)) {
            check_name(name)?;
            if role != Role::Tested {
                return mistake(text!("{} belongs to another file, and can only be tested"));
            }
            return Ok(Name::of_file(stem).within(name));
        }
        if super::condition::is_reserved(check_name(word)?) {
            return Err(Words::unwanted(word, text!("{} means something in a condition, so it cannot be a name")));
        }
        let name = self.file.within(word);
        let Some(known) = self.mentions.iter_mut().find(|known| known.name == name) else {
            if self.mentions.len() >= self.room || self.mentions.push(Mention { name, line: self.line, role }).is_err()
            {
                return mistake(text!("{} is past the limit of 500 names in all the add-ons"));
            }
            return Ok(name);
        };
        match (known.role, role) {
            (_, Role::Tested) | (Role::Flag, Role::Flag) => {}
            (Role::Tested, _) => known.role = role,
            (Role::Script, Role::Flag) => return mistake(text!("{} is a scene's name, and only the game counts that")),
            (_, Role::Script) => return mistake(text!("{} is the name of something else in this file")),
        }
        Ok(name)
    }
}
