//! What differs between the doors' archives, and the sample files that are made from it.

use crate::{assets, root};
use anyhow::{Context, Result};
use fs_err as fs;
use std::path::Path;

/// A door, as its archive presents it.
pub struct Door {
    /// As in `src/bin`.
    pub name: &'static str,
    /// The game's name.
    pub title: &'static str,
    /// The batch file's name, without `.BAT`. It is not the program's, which DOS would run in its place.
    pub batch: &'static str,
    /// For a file list. The first sentence also serves Synchronet, which takes 79 characters.
    description: &'static str,
    /// The door's own pages under `docs/`, in the order of its manual.
    pub(super) pages: &'static [&'static str],
}

/// The first is the one that shared text is written for.
const DOORS: [Door; 4] = [
    Door {
        name: "cover11",
        title: "Cover 11",
        batch: "CV11",
        description: "Solitaire: cover the pairs that make eleven. Monthly scores, missed days to make up, and a daily \
                      tournament in which thinking pays.",
        pages: &["cover11.md"],
    },
    Door {
        name: "slguppy",
        title: "SL-Guppies",
        batch: "GUPPY",
        description: "Nine bets on higher or lower, with a bankroll that lasts the month. Keeps the original's config, \
                      screens and scores.",
        pages: &["slguppy.md"],
    },
    Door {
        name: "rancho",
        title: "Rancho Nevada",
        batch: "REMOTE",
        description: "A comic contest of charm at a desert resort of 270 rooms, won in weeks of calls. Rated PG. Mail, \
                      chat, a user editor, and a maze and text that you can rewrite.",
        pages: &["rancho-sysop.md", "rancho-editor.md", "rancho.md", "rancho-addons.md"],
    },
    Door {
        name: "breed",
        title: "Breed",
        batch: "COLONY",
        description: "Build a space colony, and trade and fight with other callers for a month. Also thirteen \
                      scenarios, and you can write your own.",
        pages: &["breed.md", "breed-frontier.md"],
    },
];

impl Door {
    /// Every door in `src/bin`.
    pub fn all() -> Result<Vec<&'static Self>> {
        crate::doors()?.iter().map(|name| Self::named(name)).collect()
    }

    /// The door whose program is `name`.
    pub fn named(name: &str) -> Result<&'static Self> {
        DOORS.iter().find(|door| door.name == name).with_context(|| format!("{} has no row for `{name}`", file!()))
    }

    /// The name of its program, config file, archive and folder.
    pub fn dos_name(&self) -> String {
        self.name.to_uppercase()
    }

    /// Reads a file that all doors share, which is written for Cover 11, and puts this door's names in it.
    pub fn read_shared(&self, path: &str) -> Result<String> {
        Ok(self.with_own_names(&fs::read_to_string(root().join(path))?))
    }

    fn with_own_names(&self, text: &str) -> String {
        let example = &DOORS[0];
        text.replace(example.name, self.name)
            .replace(&example.dos_name(), &self.dos_name())
            .replace(example.title, self.title)
            .replace(example.batch, self.batch)
    }

    /// What the batch file does when it is given no drop file, as SETUP is told.
    fn alone(&self) -> Result<String> {
        let description = fs::read_to_string(root().join(format!("assets/{}/{}.SE_", self.name, self.dos_name())))?;
        let lines = description.lines().find_map(|line| line.strip_prefix("Alone "));
        Ok(lines.map_or(format!("{}.EXE /DROP=.", self.dos_name()), |lines| lines.replace('|', "\n")))
    }

    /// Writes the README, FILE_ID.DIZ, and the samples for a sysop who cannot run SETUP, into the folder `into`.
    pub(crate) fn install_samples(&self, into: &Path) -> Result<()> {
        for (source, name) in [
            ("door.bat", &*format!("{}.BA_", self.batch)),
            ("install-xtrn.ini", "XTRN.IN_"),
            ("file_id.diz", "FILE_ID.DIZ"),
            ("readme.doc", "README.DOC"),
        ] {
            let text = self
                .read_shared(&format!("assets/boards/{source}"))?
                .replace("<title>", self.title)
                .replace("<DOOR>", &self.dos_name())
                .replace("<batch>", &format!("{}.BAT", self.batch))
                .replace("<alone>", &self.alone()?)
                .replace("<to door>", &format!("C:\nCD \\DOORS\\{}", self.dos_name()))
                .replace("<to board>", "C:\nCD \\BBS")
                .replace("<version>", env!("CARGO_PKG_VERSION"))
                .replace("<summary>", self.description.split('.').next().unwrap_or_default())
                .replace("<description>", &textwrap::fill(self.description, 45))
                .replace("<wide description>", &textwrap::fill(self.description, 78));
            fs::write(into.join(name), assets::encode(text.as_bytes(), source)?)?;
        }
        Ok(())
    }
}
