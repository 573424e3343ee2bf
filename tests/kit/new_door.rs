//! The door that `cargo dos new` makes.

use crate::common::*;
use crate::outside::{Crate, commands_in, target};

fn new_door() -> Crate {
    Crate::new("mydoor", &commands_in("docs/kit.md")[0])
}

#[test]
fn it_builds_and_plays_as_the_manual_says_after_the_checkout_has_moved() {
    let [_, change_folder, play, test, build] = &commands_in("docs/kit.md")[..] else {
        panic!("the steps have changed")
    };
    assert_eq!(change_folder, "cd ../mydoor");
    let door = new_door();
    door.lose_and_find_the_checkout();
    let source = String::from_utf8(door.files.read("src/bin/mydoor.rs")).unwrap();
    door.files.write("src/bin/mydoor.rs", source.replace("Hello,", "Welcome to mine,"));
    door.files.write("assets/mydoor/read.me", "é\n");
    assert!(door.run(play, "q").contains("Welcome to mine, Cy Wren!"));
    assert!(door.run(test, "").contains("1 passed"));
    assert!(door.run("cargo dos test", "").contains("1 passed"));
    assert!(door.run(build, "").starts_with("dist/MYDOOR: "));
    assert_eq!(door.files.read("dist/MYDOOR/READ.ME"), b"\x82\r\n");

    let for_dos = target().join("i386-dos/dos/deps").read_dir().unwrap();
    let for_dos = Vec::from_iter(for_dos.map(|file| file.unwrap().file_name().into_string().unwrap()));
    let is_compiled = |name: &str| for_dos.iter().any(|file| file.starts_with(name));
    assert!(is_compiled("libdoorjamb-") && !is_compiled("libdoorjamb_sim"));

    let board = Drive::at(door.files.path("dist/MYDOOR"));
    let checked = Machine::new(&board).call("MYDOOR.EXE /CHECK DOOR.SYS").wait_exit();
    assert!(checked.screen.contains("No faults."), "{:?}", checked.screen);
    let job = |switch: &str| {
        let exit = Machine::new(&board).local(&format!("MYDOOR.EXE {switch}")).wait_exit();
        assert_eq!(exit.errorlevel, 0, "{:?}", exit.screen);
        exit.screen
    };
    assert!(job("/LIST").contains("1 Cy Wren"));
    assert!(job("/DELETE=Cy_Wren").contains("Cy Wren is deleted"));
    assert!(!job("/LIST").contains("Cy Wren"));
}

#[test]
fn cargo_run_has_every_asset_and_the_sysops_file_wins() {
    let door = new_door();
    let instructions = || door.run("cargo run -- /NAME=Cy_Wren /PLAIN", "i q");
    assert!(instructions().contains("Each roll of the die"));

    // Nothing but the assets changes.
    door.files.write("assets/mydoor/rules.ans", "A new asset\n");
    assert!(instructions().contains("A new asset"));
    door.files.write("RULES.ANS", "The sysop's own\r\n");
    assert!(instructions().contains("The sysop's own"));

    door.files.write("assets/mydoor/lists/fish.txt", "pike\ncrème\n");
    assert!(door.run("cargo run -- /DEFAULTS", "").starts_with("2 files are written"));
    assert_eq!(door.files.read("lists/fish.txt"), b"pike\r\ncr\x8Ame\r\n");
    assert_eq!(door.files.read("RULES.ANS"), b"The sysop's own\r\n");

    std::fs::remove_dir_all(door.files.path("lists")).unwrap();
    let source = r#"
        use doorjamb::prelude::*;
        fn main() {
            include_assets!("$CARGO_MANIFEST_DIR/assets/mydoor");
            files::list(b"LISTS\\", &mut |name, _| println!("{}", name.escape_ascii()));
            let fish = files::ListFile::new(b"LISTS\\FISH.TXT");
            fish.each_line(|line| println!("{}", line.escape_ascii())).unwrap();
        }"#;
    door.files.write("src/bin/mydoor.rs", source);
    assert_eq!(door.run("cargo run", ""), "fish.txt\npike\ncr\\x8ame\n");
}
