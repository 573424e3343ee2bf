//! Looking after players, where a caller's name is on the command line and GUPPY.USR must follow.

use crate::games::guppies::Guppies;
use doorjamb_sim::{self as sim, Drive, call};
use std::prelude::rust_2024::*;

/// Ada and Bo have played.
fn played(config: &str) -> Drive {
    let drive = Drive::with_assets("slguppy");
    drive.write("SLGUPPY.CFG", format!("NONE\n3\n{config}\n"));
    ["Ada", "Bo"].iter().for_each(|name| play(&drive, name));
    drive
}

fn play(drive: &Drive, name: &str) {
    sim::boot(drive, &format!("{name} /PLAIN"));
    sim::type_keys(&["\r", "\r"]);
    assert!(call::<Guppies>().is_err());
}

fn job(drive: &Drive, switches: &str) -> bool {
    sim::boot(drive, &format!("{switches} /SYSOP=kelp"));
    call::<Guppies>().is_ok()
}

/// This month's players, by GUPPY.USR.
fn rows(drive: &Drive) -> Vec<String> {
    let name = |row: &[u8]| String::from_utf8_lossy(&row[1..=usize::from(row[0])]).into();
    let mut names = Vec::from_iter(drive.read("GUPPY.USR").unwrap().chunks(53).skip(1).map(name));
    names.sort();
    names
}

#[test]
fn no_callers_name_is_obeyed_as_a_switch() {
    for config in ["", "PASSWORD=kelp"] {
        let drive = played(config);
        for name in [
            "/RESET",
            "--delete=Ada",
            "/LIST",
            "/BAN=Bo /SYSOP",
            "/RESET /SYSOP=x",
            "/RESET /PASSWORD=x /SYSOP=x",
            "Eve /RESET /SYSOP=kelp",
        ] {
            sim::boot(&drive, name);
            assert!(
                call::<Guppies>().is_err() && sim::printed().is_empty() && !sim::notes().contains("kelp"),
                "{name}"
            );
            assert!(rows(&drive) == ["Ada", "Bo"] && drive.read("BANNED.TXT").is_none(), "{name}");
        }
        assert_eq!(job(&drive, "/LIST"), !config.is_empty());
    }
}

#[test]
fn the_user_file_follows_each_job_whatever_write_fails() {
    let drive = played("PASSWORD=Kelp");
    assert!(job(&drive, "/BACKUP") && job(&drive, "/RENAME=Bo /TO=Cy"));
    for (switches, wanted) in [
        ("/RENAME=Ada /TO=Al", &["Al", "Cy", "Di"][..]),
        ("/DELETE=Cy", &["Ada", "Di"]),
        ("/RESET", &["Di"]),
        ("/RESTORE=SLGUPPY.001", &["Ada", "Bo", "Di"]),
    ] {
        sim::each_failure(
            &drive,
            1,
            |drive| job(drive, switches),
            |drive, succeeded| {
                play(drive, "Di");
                assert!(
                    rows(drive) == wanted || !succeeded && rows(drive) == ["Ada", "Cy", "Di"],
                    "{switches}: {:?}",
                    rows(drive)
                );
                assert!(switches != "/RESET" || rows(drive).len() == 3 || drive.read("SLGUPPY.002").is_some());
            },
        );
    }
}

#[test]
fn the_bulletins_folder_may_be_as_long_as_any_path() {
    let drive = played("");
    let folder = "FOLDER\\".repeat(9) + "END";
    drive.write("SLGUPPY.CFG", format!("{folder}\n3\n"));
    drive.write(&format!("{folder}\\OTHER.ANS"), "");
    play(&drive, "Ada");
    assert!(drive.read(&format!("{folder}\\GUPPYBUL.ANS")).is_some(), "{}", sim::notes());
    drive.write("SLGUPPY.CFG", format!("{folder}S\n3\n"));
    play(&drive, "Ada");
    assert!(sim::notes().starts_with("SLGUPPY.CFG line 1: "), "{}", sim::notes());
}
