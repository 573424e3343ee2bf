//! From each archive, in an empty folder: a set-up with nobody at the keyboard, and then a call through the lines that
//! it left. The test plays the board.

use super::*;

/// A board as it lies on the disk, and what it does for a call.
struct Layout {
    /// SETUP's switches, and the file that it reads its answers from.
    switches: &'static str,
    input: &'static str,
    /// The file that marks the board's folder.
    sign: &'static str,
    /// Another folder of the board's.
    folder: &'static str,
    /// Where the door is unzipped.
    doors: &'static str,
    /// The folder that the node runs in, and the drop file that it writes there.
    node: &'static str,
    drop_file: &'static str,
    /// The board's codes in a command, and its variables.
    codes: &'static [(&'static str, &'static str)],
    variables: &'static [&'static str],
    /// The folder that the batch file must come back to.
    back: &'static str,
    /// What the bulletin's colours start with.
    colour: &'static str,
    caller: &'static str,
}

/// SETUP finds this one by itself.
const PCBOARD: Layout = Layout {
    switches: "/YES",
    input: "",
    sign: "PCB15/PCBOARD.DAT",
    folder: "PCB15/GEN",
    doors: "PCB15/DOORS",
    node: "PCB15/NODE2",
    drop_file: "pcboard15/PCBOARD.SYS",
    codes: &[],
    variables: &["SET PCBDRIVE=C:", "SET PCBDIR=\\PCB15\\NODE2"],
    back: "PCB15/NODE2",
    colour: "@X",
    caller: "ADA QUILL",
};

const RENEGADE: Layout = Layout {
    switches: "/BBS=RENEGADE /AT=C:\\RG /BOARD=\"Tern Bay\" /SCORES=C:\\RG\\MISC\\TOP.ASC",
    input: "",
    sign: "RG/RENEGADE.DAT",
    folder: "RG/MISC",
    doors: "GAMES",
    node: "RG/TEMP2",
    drop_file: "renegade/DOOR.SYS",
    codes: &[("%O", "C:\\RG\\TEMP2\\")],
    variables: &[],
    back: "RG",
    colour: "|",
    caller: "Inkwell",
};

const REMOTE_ACCESS: Layout = Layout {
    switches: "",
    input: "remoteaccess\r\n\r\n\nTern Bay\r\n\r\n",
    sign: "BBS/RA/CONFIG.RA",
    folder: "BBS/RA/TXTFILES",
    doors: "DOORS",
    node: "BBS/RA/NODE1",
    drop_file: "remoteaccess/DORINFO1.DEF",
    codes: &[("*C /C ", ""), ("*N", "1"), ("*M", "")],
    variables: &[],
    back: "BBS/RA",
    colour: "",
    caller: "ADA QUILL",
};

/// Every file under `folder`, but for those in `door`.
fn files_outside(folder: &std::path::Path, door: &std::path::Path) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path != door) {
        if path.is_dir() {
            files.extend(files_outside(&path, door));
        } else {
            files.insert(path.clone(), std::fs::read(path).unwrap());
        }
    }
    files
}

fn sets_up_and_answers(archive: &Archive, layout: &Layout) {
    let name = archive.door.dos_name();
    let folder = format!("{}/{name}", layout.doors);
    let drive = Drive::new();
    archive.files().iter().for_each(|(file, bytes)| _ = drive.write(&format!("{folder}/{file}"), bytes));
    let drop_name = layout.drop_file.rsplit('/').next().unwrap();
    drive.write(&format!("{}/{drop_name}", layout.node), fixture(layout.drop_file));
    drive.write(layout.sign, "the board's").write(&format!("{}/NEWS", layout.folder), "the board's");
    drive.write(&format!("{folder}/INPUT"), layout.input);
    let board = drive.path(layout.sign.split('/').next().unwrap());
    let before = files_outside(&board, &drive.path(&folder));

    let few_employees = if name == "RANCHO" { "/Employees=3" } else { "" };
    let command = format!("SETUP {} {few_employees}", layout.switches);
    let exit = machine(&drive).dir(&folder).stdin("INPUT").turbo().run(&command);
    assert_eq!((exit.errorlevel, exit.changes()), (0, vec![]), "{}", exit.text());
    assert!(exit.text().contains("No faults.") && !exit.text().contains("Warning"), "{}", exit.text());
    let has_had_its_night = drive.path(&format!("{folder}/RANCHO.MKR")).exists();
    assert_eq!(has_had_its_night, name == "RANCHO");
    let after = files_outside(&board, &drive.path(&folder));
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes), "a file of the board's has changed");

    let how = cp437::decode(&drive.read(&format!("{folder}/{name}.HOW")));
    let [line, bulletin] = Vec::from_iter(how.lines().filter_map(|line| line.strip_prefix("    ")))[..] else {
        panic!("{how}")
    };
    if layout.sign == PCBOARD.sign {
        assert_eq!(drive.read(&format!("{folder}/{name}")), format!("{line}\r\n").as_bytes());
    }
    let line = layout.codes.iter().fold(line.to_owned(), |line, (code, value)| line.replace(code, value));
    drive
        .write("BOARD.BAT", format!("@ECHO OFF\r\n{}\r\nCALL {line}\r\nECHO.>BACK\r\n", layout.variables.join("\r\n")));
    let call = &mut machine(&drive).dir(layout.node).call("C:\\BOARD.BAT");
    call.wait_for("Press a key").hang_up().wait_exit();
    let log = cp437::decode(&drive.read(&format!("{folder}/DOORJAMB.LOG")));
    assert!(log.contains(&format!("{} hung up", layout.caller)), "{line}\n{log}");
    assert!(drive.path(&format!("{}/BACK", layout.back)).exists(), "it did not come back to {}", layout.back);
    let scores = cp437::decode(&drive.read(&bulletin.strip_prefix("C:\\").unwrap().replace('\\', "/")));
    assert!(!scores.is_empty() && scores.contains(layout.colour), "{scores}");
}

#[test]
fn under_pcboard_which_it_finds() {
    ARCHIVES.iter().for_each(|archive| sets_up_and_answers(archive, &PCBOARD));
}

#[test]
fn under_renegade_by_switches() {
    ARCHIVES.iter().for_each(|archive| sets_up_and_answers(archive, &RENEGADE));
}

#[test]
fn under_remoteaccess_by_redirected_answers() {
    ARCHIVES.iter().for_each(|archive| sets_up_and_answers(archive, &REMOTE_ACCESS));
}

#[test]
fn at_the_keyboard_with_all_four_doors_in_one_folder() {
    let drive = Drive::new();
    for (name, bytes) in ARCHIVES.iter().flat_map(Archive::files) {
        drive.write(&format!("DOORS/{name}"), bytes);
    }
    drive.write("MAX/MAX.PRM", "").write("DOORS/RANCHO.CFG", "Employees 3\r\nMoves 50 ; few\r\n");
    drive.write("DOORS/MINE.SCN", "; Mine\r\nSCENES 1\r\n");
    let type_at = |call: &mut Call, picture: &str, steps: &[(&str, &str)]| {
        for (number, (prompt, keys)) in steps.iter().enumerate() {
            call.wait_for_local(prompt);
            if number + 1 == steps.len() {
                call.probe().screen().save_png(format!("{}/{picture}.png", env!("CARGO_TARGET_TMPDIR")));
            }
            call.probe().type_text(keys);
        }
        let exit = call.wait_exit();
        assert!(exit.errorlevel == 0 && exit.screen.contains("No faults."), "{:?}", exit.screen);
        exit.screen.save_png(format!("{}/{picture}-end.png", env!("CARGO_TARGET_TMPDIR")));
    };
    let machine = machine(&drive).dir("DOORS").cycles(60_000);
    let questions = [
        ("Which door?", "breed\r"),
        ("run? [Maximus]", "\r"),
        ("in? [C:\\MAX]", "\r"),
        ("called?", "Tern Bax\x08y\r"),
        ("NONE? [BREED.TXT]", "\r"),
    ];
    type_at(&mut machine.local("SETUP"), "setup", &questions);
    assert!(cp437::decode(&drive.read("DOORS/BREED.CFG")).ends_with("BOARD=Tern Bay\r\n"));
    let edits = [("Setting?", "moves\r"), ("[50]", "0\r"), ("will not do", "120\r"), ("Moves is 120", "q\r")];
    type_at(&mut machine.local("SETUP /DOOR=RANCHO /EDIT"), "setup-edit", &edits);
    assert_eq!(drive.read("DOORS/RANCHO.CFG"), b"Employees 3\r\nMoves 120 ; few\r\n");
}
