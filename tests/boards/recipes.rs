//! Each board's recipe, for each DOS door. The test plays the board: it writes the drop file and fills in the codes.

use super::*;

/// A board that writes the fixture `from` into `folder`, and runs the recipe's first example there.
fn runs(board: &str, from: &str, folder: &str, codes: &[(&str, &str)], logged: &str) {
    for recipe in Recipe::for_each_door(board) {
        let drive = recipe.install();
        drive.write(&format!("{folder}/{}", from.rsplit('/').next().unwrap()), fixture(from));
        recipe.answers(&drive, folder, &recipe.example(0, codes), logged);
    }
}

#[test]
fn maximus() {
    #[rustfmt::skip]
    let codes = [
        ("%k", "12"), ("%N", "Tern Bay BBS"), ("%S", "Olive"), ("%s", "NLN"), ("%P", "1"), ("%b", "28800"),
        ("%f", "Ada"), ("%l", "NLN"), ("%c", "Tern Bay"), ("%g", "2"), ("%o", "30"), ("%t", "45"),
    ];
    for recipe in Recipe::for_each_door("Maximus") {
        let drive = recipe.install();
        let shipped = cp437::decode(&drive.read(&format!("{}/MAXIMUS.ME_", recipe.folder())));
        assert_eq!(shipped.replace('\r', "").trim(), recipe.example(0, &[]));

        let (script, mut name, mut text) = (recipe.example(0, &codes), "", String::new());
        for (token, rest) in script.lines().map(|line| line.split_once(']').unwrap()) {
            match token {
                "[open" => name = rest.strip_prefix("C:").unwrap(),
                "[write" | "[isremote write" => text += &format!("{rest}\r\n"),
                _ => assert!(["[delete", "[islocal write", "[quit"].contains(&token), "{token}"),
            }
        }
        drive.write(name, text);
        let menu = recipe.example(1, &codes);
        let command = menu.split_once("Xtern_Dos ").unwrap().1.split(' ').next().unwrap().replace('_', " ");
        recipe.answers(&drive, "MAX", &format!("COMMAND /C {command}"), "Node 12, COM1 28800: Ada");
    }
}

#[test]
fn pcboard() {
    let codes = [("%PCBDRIVE%", "C:"), ("%PCBDIR%", "\\PCB\\NODE2")];
    runs("PCBoard", "pcboard15/PCBOARD.SYS", "PCB/NODE2", &codes, "Node 2, COM1 14400: ADA QUILL");
}

#[test]
fn wildcat() {
    let codes = [("%WCNODEID%", "2")];
    runs("Wildcat", "wildcat/DOOR.SYS", "WILDCAT/WCWORK/NODE2", &codes, "Node 2, COM1 14400: Ada Quill");
}

#[test]
fn searchlight() {
    for recipe in Recipe::for_each_door("Searchlight") {
        let entry = |port| recipe.example(0, &[("%U", "ADA_QUILL"), ("%P", port), ("%M", "9999")]);
        let (drive, remote, local) = (recipe.install(), entry("1"), entry("0"));
        let ["0", "0", "0", _, _, folder, command] = Vec::from_iter(remote.split(';'))[..] else { panic!("{remote}") };
        let folder = folder.strip_prefix("C:\\").unwrap();
        recipe.answers(&drive, folder, command, "Node 1, COM1: ADA QUILL");
        // The port is 0 when the sysop logs in at the keyboard.
        Machine::new(&drive).dir(folder).local(local.rsplit(';').next().unwrap()).wait_for_local("ADA QUILL");
    }
}

#[test]
fn remoteaccess() {
    let codes = [("*C", "COMMAND"), ("*N", "2"), ("*M", "")];
    runs("RemoteAccess", "remoteaccess/DORINFO1.DEF", "RA/NODE2", &codes, "Node 2, COM1 14400: ADA QUILL");
}

#[test]
fn renegade() {
    runs("Renegade", "renegade/DOOR.SYS", "RG/NODE2", &[("%O", "C:\\RG\\NODE2\\")], "Node 2, COM1 14400: Inkwell");
}

#[test]
fn wwiv() {
    let codes = [("%R", "c:\\wwiv\\e\\2\\temp\\door.sys")];
    runs("WWIV", "wwiv/DOOR.SYS", "WWIV/E/2/TEMP", &codes, "Node 2, COM1 14400: Ada Quill");
}

#[test]
fn synchronet() {
    for recipe in Recipe::for_each_door("Synchronet") {
        let drive = recipe.install();
        let file = recipe.example(0, &[]).rsplit('/').next().unwrap().to_owned();
        let ini = cp437::decode(&drive.read(&format!("{}/{file}", recipe.folder())));
        let values = |key| Vec::from_iter(ini.lines().filter_map(|line| line.strip_prefix(key)));
        assert_eq!(values("type = "), ["XTRN_GAP", "XTRN_DOOR32"]);
        assert!(values("Desc: ")[0].len() <= 79 && values("[prog:").iter().all(|code| code.len() <= "8 chars.]".len()));
        // A line is cut at 100 characters, and by the installer's account at 63.
        assert!(values("cmd = ").iter().all(|line| line.len() <= 63 && recipe.text.contains(&format!("`{line}`"))));

        drive.write("SBBS/NODE2/door.sys", fixture("synchronet/door.sys"));
        let command = fill(values("cmd = ")[0], &[("%f", "c:\\sbbs\\node2\\door.sys")]);
        recipe.answers(&drive, &recipe.folder(), &command, "Node 2, COM1 115200: Ada Quill");
    }
}
