//! What a sysop runs, in the emulator.

#[path = "../common/mod.rs"]
mod common;
mod jobs;
#[cfg(unix)]
mod native;
mod programs;
#[cfg(unix)]
mod setup;
mod switches;
mod text;

use common::*;

/// A drive with a door in `DOORS\RANCHO`, or wherever its name says.
struct Sysop {
    drive: Drive,
    folder: String,
}

impl Sysop {
    fn of(door: &str) -> Self {
        let drive = Drive::new();
        let folder = format!("DOORS/{}", door.to_uppercase());
        xtask::install(door, &drive.path(&folder)).unwrap();
        Self { drive, folder }
    }

    /// Rancho Nevada with three employees, and then `config`.
    fn rancho(config: &str) -> Self {
        let sysop = Self::of("rancho");
        sysop.write("RANCHO.CFG", format!("Employees 3\r\n{config}\r\n"));
        sysop
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.drive.write(&format!("{}/{file}", self.folder), bytes);
        self
    }

    fn path(&self, file: &str) -> std::path::PathBuf {
        self.drive.path(&format!("{}/{file}", self.folder))
    }

    #[track_caller]
    fn text(&self, file: &str) -> String {
        cp437::decode(&self.drive.read(&format!("{}/{file}", self.folder)))
    }

    fn machine(&self) -> Machine {
        Machine::new(&self.drive).dir(&self.folder).free_kb(384).cycles(60_000).rate(115_200).date(1994, 6, 15)
    }

    /// Runs a command that ends by itself with `errorlevel`, and gives what it printed.
    #[track_caller]
    fn run(&self, command: &str, errorlevel: u8) -> String {
        let exit = self.machine().turbo().run(command);
        assert_eq!((exit.errorlevel, exit.changes()), (errorlevel, vec![]), "{command}: {}", exit.text());
        exit.text()
    }

    /// Runs Rancho with no drop file, checks `name` in at the keyboard, and types `keys` at the room's prompt.
    #[track_caller]
    fn play_here(&self, command: &str, name: &str, keys: &[&str]) -> Screen {
        let call = &mut self.machine().local(command);
        call.wait_for_local("Your name").probe().type_text(&format!("{name}\r"));
        let mut screen = Local(call.wait_for_local("Press a key")).look();
        for _ in 0..12 {
            if !prompt(&screen).contains("What now?") {
                screen = Local(call).enter("\r");
            }
        }
        assert!(prompt(&screen).contains("What now?"), "{screen:?}");
        keys.iter().for_each(|keys| screen = Local(call).enter(keys));
        call.probe().key(Key::alt('d'));
        ends(call, 4);
        screen
    }
}
