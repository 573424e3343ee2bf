//! Each board's recipe, for each DOS door. The test plays the board: it writes the drop file and fills in the codes.

use super::*;
use std::collections::BTreeSet;

/// A board that writes the fixture `from` into `folder`, and runs the recipe's first example there.
fn runs(board: &str, from: &str, folder: &str, codes: &[(&str, &str)], logged: &str) {
    for recipe in Recipe::for_each_door(board) {
        let drive = recipe.install();
        drive.write(&format!("{folder}/{}", from.rsplit('/').next().unwrap()), fixture(from));
        recipe.answers(&drive, folder, &recipe.example(0, codes), logged);
    }
}

/// A line of a Maximus menu that a key runs.
struct MenuOption<'a> {
    /// The words before the level.
    command: Vec<&'a str>,
    level: &'a str,
    title: &'a str,
}

impl<'a> MenuOption<'a> {
    fn all(menu: &'a str) -> Vec<Self> {
        let read = |line: &'a str| {
            let (words, title) = line.strip_suffix('"')?.split_once('"')?;
            let mut command = Vec::from_iter(words.split_whitespace());
            let level = command.pop()?;
            Some(Self { command, level, title })
        };
        menu.lines().filter_map(read).collect()
    }

    fn key(&self) -> char {
        self.title.chars().next().unwrap().to_ascii_uppercase()
    }
}

#[test]
fn maximus_has_one_menu_whose_keys_are_free_and_which_new_callers_see() {
    let stock_main_menu_keys = "MFCGSUVYBO#$W/?";
    let recipe = Recipe::new(dist::Door::named("cover11").unwrap(), "Maximus");
    let menu = recipe.example(1, &[]);
    let text = format!("{menu}\n{}", recipe.example(2, &[]));
    let options = MenuOption::all(&text);
    assert!(options.iter().all(|option| option.level == "Demoted"), "{text}");

    let entrance = options.last().unwrap();
    assert!(menu.starts_with(&format!("Menu {}\n", entrance.command[1])) && menu.ends_with("\nEnd Menu"));
    assert!(options.iter().any(|option| option.command == ["Display_Menu", "MAIN"]), "there is a way back");
    let key_that_setup_gives = |door: &dist::Door| {
        let description = door.read_shared(&format!("assets/{}/{}.SE_", door.name, door.dos_name())).unwrap();
        description.lines().find_map(|line| line.strip_prefix("Key ")?.parse().ok()).unwrap()
    };
    let doors = dist::Door::all().unwrap();
    let keys = BTreeSet::from_iter(doors.iter().copied().map(key_that_setup_gives).chain([entrance.key()]));
    assert_eq!(keys.len(), doors.len() + 1, "{keys:?}");
    assert!(keys.iter().all(|&key| !stock_main_menu_keys.contains(key)), "{keys:?}");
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
        let script = recipe.example(0, &codes);
        let mut name = "";
        let mut text = String::new();
        for (token, rest) in script.lines().map(|line| line.split_once(']').unwrap()) {
            match token {
                "[open" => name = rest.strip_prefix("C:").unwrap(),
                "[write" | "[isremote write" => text += &format!("{rest}\r\n"),
                _ => assert!(["[delete", "[islocal write", "[quit"].contains(&token), "{token}"),
            }
        }
        drive.write(name, text);
        let menu = recipe.example(1, &[]);
        let options = MenuOption::all(&menu);
        let own = options.iter().find(|option| option.title.ends_with(recipe.door.title)).unwrap();
        let [script, door] = Vec::from_iter(options.iter().filter(|option| option.key() == own.key()))[..] else {
            panic!("its key must run two lines:\n{menu}")
        };
        assert_eq!(script.command, ["Display_File", "C:\\MAX\\MISC\\DOORJAMB"]);
        assert_eq!(door.command[..2], ["NoDsp", "Xtern_Dos"]);
        let command = fill(door.command[2], &codes).replace('_', " ");
        recipe.answers(&drive, "MAX", &format!("COMMAND /C {command}"), "Node 12, COM1 28800: Ada");
    }
}

#[test]
fn pcboard() {
    let codes = [("%PCBDRIVE%", "C:"), ("%PCBDIR%", "\\PCB\\NODE2")];
    runs("PCBoard", "pcboard15/PCBOARD.SYS", "PCB/NODE2", &codes, "Node 2, COM1 14400: ADA QUILL");
}

#[test]
fn pcboard_is_warned_of_remote_bat_and_runs_the_batch_file_from_the_doors_folder() {
    for recipe in Recipe::for_each_door("PCBoard") {
        let batch = format!("C:/{}/{}.BAT ", recipe.folder(), recipe.door.batch).replace('/', "\\");
        assert!(recipe.example(0, &[]).starts_with(&batch));
        assert!(recipe.text.contains("never copy Rancho Nevada's `REMOTE.BAT` into PCBoard's folder"));
    }
}

#[test]
fn wildcat() {
    let codes = [("%WCNODEID%", "2")];
    runs("Wildcat", "wildcat/DOOR.SYS", "WILDCAT/WCWORK/NODE2", &codes, "Node 2, COM1 14400: Inkwell");
}

#[test]
fn searchlight() {
    for recipe in Recipe::for_each_door("Searchlight") {
        let entry = |port| recipe.example(0, &[("%U", "ADA_QUILL"), ("%P", port), ("%M", "9999")]);
        let drive = recipe.install();
        let remote = entry("1");
        let local = entry("0");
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
fn renegades_options_fit_its_50_characters_even_for_real_names() {
    for recipe in Recipe::for_each_door("Renegade") {
        let options = format!("R;{}", recipe.example(0, &[]));
        assert!(options.len() <= 50, "{options}");
    }
}

#[test]
fn mystic_finds_no_dos_switch_to_delete() {
    for recipe in Recipe::for_each_door("Mystic") {
        let command = recipe.example(0, &[]);
        assert!(!command.to_uppercase().contains("/DOS"), "{command}");
    }
}

#[test]
fn enigmas_submit_entry_leads_to_the_doors_menu() {
    for recipe in Recipe::for_each_door("ENiGMA½") {
        let menu = recipe.example(0, &[]);
        let name = menu.split_once(':').unwrap().0;
        let entry = recipe.example(1, &[]);
        assert!(entry.contains(&format!("value: {{ command: \"{}\" }}\n", recipe.door.dos_name())), "{entry}");
        assert!(entry.contains(&format!("action: @menu:{name}\n")), "{entry}");
    }
}

#[test]
fn wwiv() {
    let codes = [("%R", "c:\\wwiv\\e\\2\\temp\\door.sys")];
    runs("WWIV", "wwiv/DOOR.SYS", "WWIV/E/2/TEMP", &codes, "Node 2, COM1 14400: Inkwell");
}

#[test]
fn synchronet() {
    for recipe in Recipe::for_each_door("Synchronet") {
        let drive = recipe.install();
        let file = recipe.example(0, &[]).rsplit('/').next().unwrap().to_owned();
        let ini = cp437::decode(&drive.read(&format!("{}/{file}", recipe.folder())));
        let values = |key| Vec::from_iter(ini.lines().filter_map(|line| line.strip_prefix(key)));
        assert_eq!(values("type = "), ["XTRN_DOOR32", "XTRN_GAP"], "the native door comes first");
        assert!(recipe.text.contains("| GAP (extended) `DOOR.SYS` |"), "that is SCFG's name for XTRN_GAP");
        // Enter passes over a program whose code is taken. `last` or `done` would hide it after a no as well.
        let code = recipe.door.dos_name();
        assert_eq!(values("[prog:"), [format!("{code}]"), format!("{code}D]")]);
        assert_eq!(values("code = "), [&code]);
        assert!(values("last").is_empty() && values("done").is_empty());
        assert_ne!(values("name = ")[0], values("Name: ")[0]);
        assert!(values("Desc: ")[0].len() <= 79 && code.len() <= 8);
        // A line is cut at 100 characters, and by the installer's account at 63.
        assert!(values("cmd = ").iter().all(|line| line.len() <= 63 && recipe.text.contains(&format!("`{line}`"))));

        drive.write("SBBS/NODE2/door.sys", fixture("synchronet/door.sys"));
        let command = fill(values("cmd = ")[1], &[("%f", "c:\\sbbs\\node2\\door.sys")]);
        recipe.answers(&drive, &recipe.folder(), &command, "Node 2, COM1 115200: Ada Quill");
    }
}
