//! A board of a league: a drive with `LEAGUE.EXE` in the folder `LEAGUE`, and each door in one of its own.

use super::{ADA, Caller, Door, ends};
use crate::Summary;
use doorjamb_dosbox::{Call, Drive, Exit, Machine, cp437};
use std::time::Duration;

/// LEAGUE's folder.
pub const FOLDER: &str = "LEAGUE";

/// What a sysop types when LEAGUE asks for keys.
pub const TYPING: &str = "the quick brown fox jumps over the lazy dog";

/// A DOS board.
pub struct LeagueBoard {
    /// Drive C:.
    pub drive: Drive,
    /// LEAGUE's sizes.
    pub summary: Summary,
    /// The date of its machine, if that is not the host's.
    pub date: Option<(u16, u8, u8)>,
}

impl LeagueBoard {
    /// Installs LEAGUE and `doors` as they are shipped, with a LEAGUE.CFG that names their folders and then has `config`.
    pub fn new(doors: &[&Door], config: &str) -> Self {
        let board = Self::without_programs(doors, config);
        for door in doors {
            let folder = door.name.to_uppercase();
            crate::install(door.name, &board.drive.path(&folder)).unwrap_or_else(|error| panic!("{error:#}"));
            board.drive.write(&format!("{folder}/{}", door.config.0), door.config.1);
        }
        board
    }

    /// The same with nothing in the doors' folders, for files that have been played elsewhere.
    pub fn without_programs(doors: &[&Door], config: &str) -> Self {
        let drive = Drive::new();
        let summary = crate::league::install(&drive.path(FOLDER)).unwrap_or_else(|error| panic!("{error:#}"));
        let lines = String::from_iter(doors.iter().map(|door| format!("DOOR=C:\\{}\r\n", door.name.to_uppercase())));
        drive.write("LEAGUE/LEAGUE.CFG", lines + config).write("LEAGUE/TYPING.TXT", TYPING);
        Self { drive, summary, date: None }
    }

    /// Founds the Coast League with this board as its hub, and has `member` join as board 2. A blank in a name is `_`.
    #[track_caller]
    pub fn found_with(&self, name: &str, member: &Self, members_name: &str) {
        self.run(&format!("/NEW=Coast_League /BOARD={name}"));
        self.run(&format!("/INVITE={members_name}"));
        member.drive.write("LEAGUE/OURS.INV", self.drive.read("LEAGUE/BOARD002.INV"));
        member.run("/JOIN=OURS.INV");
    }

    /// Takes what waits in this board's file boxes to the inbound of `other`, which is the only other board.
    pub fn deliver_to(&self, other: &Self) {
        for file_box in fs_err::read_dir(self.drive.path("LEAGUE/OUT")).unwrap().map(|entry| entry.unwrap().path()) {
            if file_box.is_dir() {
                carry(&file_box, &other.drive.path("LEAGUE/IN"));
            }
        }
    }

    /// Runs LEAGUE, and delivers what it has written.
    #[track_caller]
    pub fn mail(&self, other: &Self) {
        self.run("");
        self.deliver_to(other);
    }

    /// A round of mail from `member` to this hub and back, which the member then reads.
    #[track_caller]
    pub fn exchange(&self, member: &Self) {
        member.mail(self);
        self.mail(member);
        member.run("");
    }

    /// A 386 with 384 KB free, in `folder`.
    pub fn machine(&self, folder: &str) -> Machine {
        let machine = Machine::new(&self.drive).dir(folder).free_kb(384).rate(115_200).turbo();
        let machine = machine.patience(Duration::from_secs(900));
        match self.date {
            Some((year, month, day)) => machine.date(year, month, day),
            None => machine,
        }
    }

    /// Runs LEAGUE, which must succeed and leave the machine as it was.
    #[track_caller]
    pub fn run(&self, switches: &str) -> Exit {
        let exit = self.machine(FOLDER).stdin("TYPING.TXT").capture_stdout().run(&format!("LEAGUE.EXE {switches}"));
        assert_eq!(exit.errorlevel, 0, "LEAGUE {switches}:\n{}", exit.text());
        assert_eq!(exit.changes(), [""; 0]);
        exit
    }

    /// Has `name` call `door`.
    pub fn call(&self, door: &Door, name: &str) -> Call {
        let folder = door.name.to_uppercase();
        self.drive.write(&format!("{folder}/DOOR.SYS"), Caller { name, ..ADA }.door_sys());
        self.machine(&folder).cycles(30_000).call(door.command)
    }

    /// Has `name` play one game of a card door, and hang up.
    #[track_caller]
    pub fn play(&self, door: &Door, name: &str) {
        let call = &mut self.call(door, name);
        door.begin(call, "p");
        door.finish(call);
        ends(call.hang_up(), 1);
    }

    /// Reads a file of CP437.
    #[track_caller]
    pub fn text(&self, path: &str) -> String {
        cp437::decode(&self.drive.read(path))
    }
}

/// Moves every file of the folder `from` into `to`, as a mailer would, and gives their bytes in all.
pub fn carry(from: &std::path::Path, to: &std::path::Path) -> usize {
    let mut bytes = 0;
    for entry in fs_err::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        bytes += fs_err::copy(entry.path(), to.join(entry.file_name())).unwrap() as usize;
        fs_err::remove_file(entry.path()).unwrap();
    }
    bytes
}

/// The host's date in UTC, so many days from now.
pub fn date_in(days: i32) -> (u16, u8, u8) {
    let seconds = std::time::UNIX_EPOCH.elapsed().expect("it is after 1970").as_secs();
    let (year, month, day) = datealgo::rd_to_date((seconds / 86_400) as i32 + days);
    (year as u16, month, day)
}
