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
    /// What the batch file does when it is given no drop file.
    here: &'static str,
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
        here: "REM Line 1 of COVER11.CFG names the drop file.\nCOVER11.EXE COVER11.CFG",
        description: "Solitaire: cover the pairs that make eleven. Monthly scores, missed days to make up, and a daily \
                      tournament in which thinking pays.",
        pages: &["cover11.md"],
    },
    Door {
        name: "slguppy",
        title: "SL-Guppies",
        batch: "GUPPY",
        here: "SLGUPPY.EXE /DROP=.",
        description: "Nine bets on higher or lower, with a bankroll that lasts the month. Keeps the original's config, \
                      screens and scores.",
        pages: &["slguppy.md"],
    },
    Door {
        name: "rancho",
        title: "Rancho Nevada",
        batch: "REMOTE",
        here: "RANCHO.EXE /DROP=.\n\
               REM RANCHO alone plays at the keyboard only if no old drop file is here.\n\
               IF EXIST DORINFO1.DEF DEL DORINFO1.DEF",
        description: "A comic contest of charm at a desert resort of 270 rooms, won in weeks of calls. Rated PG. Mail, \
                      chat, a user editor, and a maze and text that you can rewrite.",
        pages: &["rancho-sysop.md", "rancho-editor.md", "rancho.md", "rancho-addons.md"],
    },
    Door {
        name: "breed",
        title: "Breed",
        batch: "COLONY",
        here: "BREED.EXE",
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

    /// Reads a file that all doors share, which is written for Cover 11, and puts this door's names in it. The menu for
    /// Maximus names every door already, so wherever it stands it is left as it is.
    pub fn read_shared(&self, path: &str) -> Result<String> {
        let menu = fs::read_to_string(root().join("assets/boards/maximus-menu.ctl"))?;
        let text = fs::read_to_string(root().join(path))?;
        Ok(Vec::from_iter(text.split(&menu).map(|part| self.with_own_names(part))).join(&menu))
    }

    fn with_own_names(&self, text: &str) -> String {
        let example = &DOORS[0];
        text.replace(example.name, self.name)
            .replace(&example.dos_name(), &self.dos_name())
            .replace(example.title, self.title)
            .replace(example.batch, self.batch)
    }

    /// Writes the batch file, the boards' files and FILE_ID.DIZ into the folder `into`.
    pub(crate) fn install_samples(&self, into: &Path) -> Result<()> {
        for (source, name) in [
            ("door.bat", &*format!("{}.BA_", self.batch)),
            ("maximus.mec", "MAXIMUS.ME_"),
            ("maximus-menu.ctl", "MAXMENU.CT_"),
            ("install-xtrn.ini", "XTRN.IN_"),
            ("file_id.diz", "FILE_ID.DIZ"),
        ] {
            let text = self
                .read_shared(&format!("assets/boards/{source}"))?
                .replace("{version}", env!("CARGO_PKG_VERSION"))
                .replace("{here}", self.here)
                .replace("{summary}", self.description.split('.').next().unwrap_or_default())
                .replace("{description}", &textwrap::fill(self.description, 45));
            fs::write(into.join(name), assets::encode(text.as_bytes(), source)?)?;
        }
        Ok(())
    }
}
