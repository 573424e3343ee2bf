//! The native doors' jobs.

use super::*;
use std::io::Read;
use std::process::{Command, Stdio};

const DOORS: [&str; 4] = [
    env!("CARGO_BIN_EXE_cover11"),
    env!("CARGO_BIN_EXE_slguppy"),
    env!("CARGO_BIN_EXE_rancho"),
    env!("CARGO_BIN_EXE_breed"),
];

fn folder() -> Drive {
    let drive = Drive::new();
    drive.write("SLGUPPY.CFG", "NONE\n3\nPASSWORD=w\n").write("BREED.CFG", "PASSWORD=w\n");
    drive.write("COVER11.CFG", ".\nDen\nOlive\nMarsh\n0\n3\n1\nNONE\nNONE\nPASSWORD=w\n");
    drive.write("RANCHO.CFG", "Employees 3\nPASSWORD=w\n");
    drive
}

fn command(door: &str, drive: &Drive, switches: &[&str]) -> Command {
    let mut command = Command::new(door);
    command.current_dir(drive.path("")).args(switches).stdin(Stdio::null());
    command
}

#[track_caller]
fn run(door: &str, drive: &Drive, switches: &[&str], errorlevel: i32) -> String {
    let output = command(door, drive, switches).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(errorlevel), "{switches:?}: {text}");
    text
}

#[test]
fn a_pager_that_waits_keeps_no_other_node_waiting() {
    for door in DOORS {
        let drive = folder();
        // Their list is longer than any pipe holds.
        drive.write("BANNED.TXT", "x\n".repeat(30_000));
        let mut list = command(door, &drive, &["/LIST", "/SYSOP=w"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = list.stdout.take().unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        run(door, &drive, &["/BACKUP", "/SYSOP=w"], 0);
        assert!(list.try_wait().unwrap().is_none());
        assert_eq!(std::io::read_to_string(pipe).unwrap().matches("Banned: x\n").count(), 30_000);
        assert!(list.wait().unwrap().success() && !drive.path("SPOOL001.$$$").exists());
    }
}

#[test]
fn a_name_that_cp437_cannot_spell_is_banned_and_deleted_as_it_is_typed() {
    let door = DOORS[0];
    let drive = folder();
    for name in ["João", "O’Hara", "Zoé"] {
        let job = |switch: &str| run(door, &drive, &[&format!("{switch}={name}"), "/SYSOP=w"], 0);
        let call = |errorlevel| run(door, &drive, &[&format!("/NAME={name}"), "/STDIO"], errorlevel);
        job("/BAN");
        call(11);
        job("/UNBAN");
        drive.write("BANNED.TXT", format!("\u{FEFF}{name}\n"));
        call(11);
        job("/UNBAN");
        call(1);
        job("/DELETE");
    }
}
