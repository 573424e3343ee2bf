//! Looking after players, and the log of calls.

use super::*;

fn job(drive: &Drive, command_line: &str) -> Result<String, String> {
    sim::boot(drive, command_line);
    call::<Cover11>().map(|()| sim::printed()).map_err(|_| sim::notes())
}

fn text(drive: &Drive, file: &str) -> String {
    String::from_utf8_lossy(&drive.read(file).unwrap()).into()
}

/// Ada has played both games, and Bo the ordinary one.
fn played() -> Drive {
    let drive = door(1, 1);
    play_out(&drive, ADA, "t");
    play_out(&drive, "/NAME=Bo /PLAIN", "");
    drive
}

#[test]
fn a_rename_and_a_deletion_reach_both_tables_the_bulletin_and_last_months_winner() {
    let drive = played();
    let score = stored(&SCORES, "Ada").score;
    job(&drive, "/RENAME=ADA /TO=Ada_Pen").unwrap();
    assert_eq!({ stored(&SCORES, "Ada Pen").score }, score);
    assert_eq!(
        [job(&drive, "/list").unwrap(), text(&drive, "TOP.TXT")].map(|text| text.matches("Ada Pen").count()),
        [2, 2]
    );
    job(&drive, "/DELETE=bo").unwrap();
    assert!(!job(&drive, "/LIST").unwrap().contains("Bo ") && !text(&drive, "TOP.TXT").contains("Bo "));
    sim::set_date(1994, 4, 1);
    job(&drive, "/RENAME=Ada_Pen /TO=Cy").unwrap();
    assert!(text(&drive, "TOP.TXT").contains("high scorer: Cy"));
    job(&drive, "/DELETE=Cy").unwrap();
    assert!(!text(&drive, "TOP.TXT").contains("Cy"));
}

#[test]
fn a_job_that_is_unclear_does_nothing_and_says_why() {
    let drive = played();
    drive.write("HALF.001", b"DOORJAMB BACKUP1COVER11.DAT\0\x99\0\0\0");
    drive.write("OTHER.001", b"DOORJAMB BACKUP1GUPPY.USR\0\0\0\0\0\0\0DOORJAMB BACKUP1");
    let before = job(&drive, "/LIST");
    for (switches, cause) in [
        ("/RENAME=Ada /TO=bo", "a player named bo already"),
        ("/RENAME=Ada", "a name is missing"),
        ("/DELETE=Cy", "no player named Cy"),
        ("/DELETE", "needs a value"),
        ("/DELETE Ada", "needs a value"),
        ("/UNBAN=Ada", "does not list Ada"),
        ("/DELETE=Ada /RESET", "one job at a time"),
        ("/NAME=Eve /RESET", "was not obeyed"),
        ("/RESTORE=COVER11.009", "no such file"),
        ("/RESTORE=COVER11.DAT", "not a whole backup"),
        ("/RESTORE=HALF.001", "not a whole backup"),
        ("/RESTORE=OTHER.001", "not a whole backup"),
    ] {
        assert!(job(&drive, switches).is_err_and(|told| told.contains(cause)), "{switches}: {}", sim::notes());
        assert_eq!(job(&drive, "/LIST"), before);
    }
}

#[test]
fn a_banned_caller_is_told_and_sent_back_and_the_log_has_every_call() {
    let drive = door(1, 1);
    job(&drive, "/BAN=ada").unwrap();
    assert!(job(&drive, "/LIST").unwrap().ends_with("Banned: ada\r\n"));
    sim::boot(&drive, "/NAME=Ada /PORT=2 /NODE=3");
    assert_eq!(call::<Cover11>(), Err(Stop::Banned));
    assert!(sim::screen().contains("The sysop has closed this door to you."));
    job(&drive, "/UNBAN=ADA").unwrap();
    play_out(&drive, ADA, "");
    for switches in ["/NAME=Bo /PORT=1", "/NAME=Cy /PORT=1 /TIME=1"] {
        sim::boot(&drive, switches);
        assert!(call::<Cover11>().is_err() && sim::notes().is_empty());
    }
    assert_eq!(
        Vec::from_iter(text(&drive, "DOORJAMB.LOG").lines().map(|line| &line[17..])),
        [
            "ada is banned, in BANNED.TXT",
            "Node 3, COM2: Ada was turned away by BANNED.TXT after 0:00",
            "ADA is no longer banned",
            "Node 1, console: Ada left after 0:00",
            "Node 1, COM1: Bo was idle too long after 4:00",
            "Node 1, COM1: Cy ran out of time after 1:00",
        ]
    );
}
