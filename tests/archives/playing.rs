//! Each archive is installed as its manual says, played, and upgraded.

use super::*;

/// The indented lines of the manual's example that has `text`.
fn example(manual: &str, text: &str) -> Vec<String> {
    let block = manual.split("\r\n\r\n").find(|block| block.starts_with("        ") && block.contains(text));
    block.unwrap().lines().map(|line| line.trim().into()).collect()
}

/// Types the manual's first step on an empty drive.
fn install(archive: &Archive) -> Drive {
    let drive = Drive::new();
    let steps = example(&archive.manual(), "PKUNZIP");
    let (play, steps) = steps.split_last().unwrap();
    // PKUNZIP is not ours to ship, so drive C: has the files ready.
    archive.files().iter().for_each(|(name, bytes)| _ = drive.write(&format!("ZIP/{name}"), bytes));
    let unzip = format!("PKUNZIP A:\\{}.ZIP", archive.door.dos_name());
    drive.write("BBS/NODE1/DOOR.SYS", ADA.door_sys());
    let typed = steps.iter().map(|step| match &**step {
        "SETUP" => "SETUP /BBS=OTHER /AT=C:\\BBS /YES >NUL",
        _ if *step == unzip => "COPY C:\\ZIP\\*.* >NUL",
        _ => step,
    });
    let call = &mut typed.fold(machine(&drive), Machine::before).local(play);
    call.wait_for_local("Your name").probe().type_text("Olive Marsh\r");
    call.wait_for_local("Press a key").probe().key(Key::alt('d'));
    ends(call, 4);
    drive
}

/// Calls as the manual's second step says.
fn dial(archive: &Archive, drive: &Drive) -> Call {
    drive.write("BBS/NODE1/DOOR.SYS", ADA.door_sys());
    let mut call = machine(drive).dir("BBS").call(&example(&archive.manual(), "NODE1")[0]);
    call.wait_for("Press a key");
    call
}

fn play(name: &str, call: &mut Call) {
    match name {
        "rancho" => {
            let mut bot = rancho::Bot::default();
            let mut screen = call.enter(" ");
            let mut prompts = 0;
            while prompts < 8 {
                screen = call.enter(&bot.answer(&screen));
                prompts += usize::from(prompt(&screen).contains("What now?"));
            }
        }
        "breed" => {
            let screen = breed::DOOR.begin(call, breed::FIRST_COLONY);
            let after = call.enter(&(breed::DOOR.next_move)(&screen).unwrap());
            assert_ne!(figure(&after, "Credits"), figure(&screen, "Credits"));
        }
        _ => {
            let door = DOORS.iter().find(|door| door.name == name).unwrap();
            door.begin(call, "p");
            door.finish(call);
        }
    }
}

fn folder(archive: &Archive, drive: &Drive) -> BTreeMap<String, Vec<u8>> {
    let names = std::fs::read_dir(drive.path(&archive.path(""))).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), drive.read(&archive.path(&name)))).collect()
}

fn players(archive: &Archive, drive: &Drive) -> String {
    let name = archive.door.dos_name();
    drive.write(
        &archive.path(&format!("{name}.CFG")),
        [&archive.files()[&format!("{name}.CF_")][..], b"PASSWORD=x"].concat(),
    );
    let exit = machine(drive).dir(&archive.path("")).run(&format!("{name} /LIST /SYSOP=x"));
    assert_eq!(exit.errorlevel, 0, "{}", exit.text());
    exit.text()
}

fn installs_plays_and_upgrades(name: &str, title_screen: &str) {
    let archive = Archive::of(name);
    let drive = install(archive);
    let shipped = archive.files();
    let call = &mut dial(archive, &drive);
    play(name, call);
    ends(call.hang_up(), 1);
    let scores = players(archive, &drive);
    assert!(scores.contains("Ada Quill"), "{scores}");

    // The sysop edits the config, as above, the batch file and a screen. What was shipped becomes an older release's.
    drive.write(&archive.batch(), [&drive.read(&archive.batch())[..], b"ECHO Mine>MINE.TXT\r\n"].concat());
    drive.write(&archive.path(title_screen), "My own title\r\n");
    shipped.keys().for_each(|name| _ = drive.write(&archive.path(name), "old"));
    let mut expected = folder(archive, &drive);
    let own = Vec::from_iter(expected.keys().filter(|name| !shipped.contains_key(*name)).cloned());
    for end in [".CFG", ".BAT", ".ANS", if name == "rancho" { ".USR" } else { ".DAT" }] {
        assert!(own.iter().any(|name| name.ends_with(end)), "the archive would replace the {end}: {own:?}");
    }

    archive.unzip(&drive);
    expected.extend(shipped);
    assert!(folder(archive, &drive) == expected);
    assert_eq!(players(archive, &drive), scores);
    let call = &mut dial(archive, &drive);
    assert!(call.screen().contains("My own title"), "{:?}", call.screen());
    ends(call.hang_up(), 1);
    assert!(drive.path("BBS/MINE.TXT").exists());
}

#[test]
fn cover11() {
    installs_plays_and_upgrades("cover11", "COVER11.ANS");
}

#[test]
fn slguppy() {
    installs_plays_and_upgrades("slguppy", "SLGUPPY.ANS");
}

#[test]
fn rancho() {
    installs_plays_and_upgrades("rancho", "WELCOME.ANS");
}

#[test]
fn breed() {
    installs_plays_and_upgrades("breed", "BREED.ANS");
}

/// Covers every name that a door could write or a sysop edit, and not only those of one test's call.
#[test]
fn an_archive_holds_only_programs_papers_and_defaults() {
    for name in ARCHIVES.iter().flat_map(|archive| archive.files().into_keys()) {
        assert!([".EXE", ".DOC", ".DIZ", "_"].iter().any(|end| name.ends_with(end)), "{name}");
    }
}
