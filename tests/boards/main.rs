//! `docs/boards.md`, read and run.

#[path = "../common/mod.rs"]
mod common;
mod emulators;
mod faults;
mod recipes;

use common::*;
use xtask::dist;

/// A section of the page, as `door`'s manual has it.
struct Recipe {
    door: &'static dist::Door,
    text: String,
}

impl Recipe {
    fn new(door: &'static dist::Door, heading: &str) -> Self {
        let page = door.read_shared("docs/boards.md").unwrap();
        let text = page.split("\n## ").find_map(|section| section.strip_prefix(&format!("{heading}\n")));
        Self { door, text: text.unwrap_or_else(|| panic!("there is no {heading}")).into() }
    }

    fn for_each_door(heading: &str) -> impl Iterator<Item = Self> {
        dist::Door::all().unwrap().into_iter().map(move |door| Self::new(door, heading))
    }

    /// The example of this number, from 0, with the board's `codes` filled in.
    fn example(&self, number: usize, codes: &[(&str, &str)]) -> String {
        fill(self.text.split("```").nth(2 * number + 1).unwrap().trim(), codes)
    }

    /// The door's folder.
    fn folder(&self) -> String {
        format!("DOORS/{}", self.door.dos_name())
    }

    /// A drive with the door on it, and a board's folder to come back to.
    fn install(&self) -> Drive {
        let drive = Drive::new();
        let folder = self.folder();
        xtask::install(self.door.name, &drive.path(&folder)).unwrap();
        let batch = format!("{folder}/{}", self.door.batch);
        drive.copy(drive.path(&format!("{batch}.BA_")), &format!("{batch}.BAT")).write("BBS/BBS.CFG", "");
        drive
    }

    /// Runs `command` for a caller who hangs up at the first prompt, and checks who the door took them for.
    #[track_caller]
    fn answers(&self, drive: &Drive, folder: &str, command: &str, logged: &str) {
        let machine = Machine::new(drive).dir(folder).free_kb(384).rate(115_200).cycles(30_000);
        let call = &mut machine.call(command);
        call.wait_until("the door to speak", |call| call.bytes().len() > 80).hang_up().wait_exit();
        let log = cp437::decode(&drive.read(&format!("{}/DOORJAMB.LOG", self.folder())));
        assert!(log.lines().count() == 1 && log.contains(&format!(" {logged} hung up")), "{command}\n{log}");
    }
}

fn fill(text: &str, codes: &[(&str, &str)]) -> String {
    codes.iter().fold(text.into(), |text, (code, value)| text.replace(code, value))
}
