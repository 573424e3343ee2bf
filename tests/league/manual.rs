//! Two sysops follow `docs/league.md`, from the archives to a shared table.

use super::*;
use std::io::Cursor;

const PAGE: &str = include_str!("../../docs/league.md");
const DOOR_FOLDER: &str = "DOORS/COVER11";

/// A board with Cover 11, into whose folder LEAGUE's archive has been unzipped.
fn board(archive: &[u8]) -> Drive {
    let drive = Drive::new();
    xtask::install("cover11", &drive.path(DOOR_FOLDER)).unwrap();
    zip::ZipArchive::new(Cursor::new(archive)).unwrap().extract(drive.path(DOOR_FOLDER)).unwrap();
    drive.write(&format!("{DOOR_FOLDER}/COVER11.CFG"), cover11::DOOR.config.1);
    drive
}

fn machine(drive: &Drive) -> Machine {
    Machine::new(drive).dir(DOOR_FOLDER).free_kb(384).cycles(30_000).rate(115_200).date(1994, 6, 15)
}

#[track_caller]
fn run(drive: &Drive, command: &str) -> String {
    let exit = machine(drive).capture_stdout().run(command);
    assert_eq!((exit.errorlevel, exit.changes()), (0, Vec::new()), "{command}:\n{}", exit.text());
    exit.text()
}

#[test]
fn the_page_takes_two_sysops_to_a_shared_table_while_a_caller_plays() {
    assert!(PAGE.lines().count() <= 100);
    let commands = Vec::from_iter(PAGE.lines().map(str::trim).filter(|line| line.starts_with("LEAGUE /")));
    let [found, invite, join] = commands[..] else { panic!("{commands:?}") };
    let archive = xtask::dist::league_archive().unwrap();
    let [owl, pier] = [(); 2].map(|()| board(&archive));

    let call = &mut machine(&owl).local(found);
    call.wait_for_local("Type anything");
    for word in league::TYPING.split_inclusive(' ') {
        call.settle().probe().type_text(word);
    }
    let exit = call.wait_exit();
    assert!(exit.errorlevel == 0 && exit.screen.contains("Coast League is founded"), "{:?}", exit.screen);
    assert!(run(&owl, invite).contains("the file box OUT\\002"));
    pier.copy(owl.path("DOORS/COVER11/BOARD002.INV"), "DOORS/COVER11/BOARD002.INV");
    assert!(run(&pier, join).contains("the file box OUT\\001"));

    // The Pier's caller stays on the line through all that follows.
    let callers = [(&owl, "Eve Hart"), (&pier, "Bo Tern")];
    let [mut first, mut second] = callers.map(|(drive, name)| {
        drive.write("DOORS/COVER11/DOOR.SYS", Caller { name, ..ADA }.door_sys());
        let mut call = machine(drive).call(cover11::DOOR.command);
        cover11::DOOR.begin(&mut call, "p");
        cover11::DOOR.finish(&mut call);
        call
    });
    ends(first.hang_up(), 1);
    run(&pier, "LEAGUE");
    carry(&pier.path("DOORS/COVER11/OUT/001"), &owl.path("DOORS/COVER11/IN"));
    run(&owl, "LEAGUE");
    carry(&owl.path("DOORS/COVER11/OUT/002"), &pier.path("DOORS/COVER11/IN"));
    run(&pier, "LEAGUE");
    second.send("qq");
    ends(&mut second, 0);

    let [on_owl, on_pier] = [&owl, &pier].map(|drive| cp437::decode(&drive.read("DOORS/COVER11/LEAGUE.TXT")));
    assert_eq!(tables(&on_owl), tables(&on_pier));
    assert!(on_pier.contains("Eve Hart") && on_pier.contains("Bo Tern"), "{on_pier}");
    let status = run(&pier, "LEAGUE /CHECK");
    assert!(status.contains("last heard 1994-06-15") && status.contains("Cover 11 is served"), "{status}");
    let help = run(&pier, "LEAGUE /?");
    assert!(help.lines().count() <= 23 && help.lines().all(|line| line.len() < 80), "{help}");
}

#[test]
fn the_archive_has_the_manual_and_a_sample_config_each_of_whose_lines_is_right() {
    let drive = Drive::new();
    zip::ZipArchive::new(Cursor::new(xtask::dist::league_archive().unwrap())).unwrap().extract(drive.path("")).unwrap();
    assert_eq!(files_in(&drive, ""), ["FILE_ID.DIZ", "LEAGUE.CF_", "LEAGUE.DOC", "LEAGUE.EXE", "LICENSE.DOC"]);
    let text = |name| cp437::decode(&drive.read(name));
    assert!(text("FILE_ID.DIZ").lines().all(|line| line.len() <= 45));
    assert!(text("LEAGUE.DOC").lines().all(|line| line.chars().count() <= 78 && !line.contains('`')));
    let folder = Folder::empty();
    let sample = text("LEAGUE.CF_");
    let settings = sample.lines().filter_map(|line| line.strip_prefix(';')).filter(|line| !line.starts_with(' '));
    // A board has an outbound or a netmail folder, and not both.
    let settings = Vec::from_iter(settings.filter(|line| !line.starts_with("NETMAIL")));
    folder.write("LEAGUE.CFG", settings.join("\n"));
    assert!(settings.len() > 12 && folder.run("league /STATUS").1.contains("This board is in no league"));
    for keyword in settings.iter().map(|line| line.split('=').next().unwrap()) {
        assert!(PAGE.contains(&format!("`{keyword}")), "{keyword}");
    }
}
