//! Doors that were written against the first release, commit 3430676.
//!
//! `tests/programs` has that release's example as `oldpig`. That example wrote the PIG.DAT here, in which Ada Quill has
//! banked 15, and Bo Lark has banked 7 and has hung up on a pot of 8.

use crate::common::*;
use crate::examples::boldest_pigs;
use crate::outside::Crate;
use std::process::Command;

fn board_of_the_first_release() -> Drive {
    let drive = Drive::new();
    drive.write("PIG.DAT", fixture("released-kit/PIG.DAT"));
    drive.write("DOOR.SYS", Caller { name: "Bo Lark", ..ADA }.door_sys());
    drive
}

fn bank_the_old_pot(drive: &Drive, command: &str) {
    let call = &mut Machine::new(drive).free_kb(120).call(command);
    call.wait_for("Hello, Bo Lark!").settle();
    assert_eq!(figure(&call.enter("b"), "have banked is"), 8);
    ends(call.send("q"), 0);
    assert_eq!(boldest_pigs(&call.screen()), ["Ada Quill 15", "Bo Lark 8"]);
}

#[test]
fn the_old_pig_goes_on_with_its_old_file_on_dos_and_then_natively() {
    let drive = &board_of_the_first_release();
    xtask::program("oldpig", &drive.path("")).unwrap();
    bank_the_old_pot(drive, "OLDPIG.EXE DOOR.SYS");

    drive.write("KEYS", "q");
    let mut native = Command::new(xtask::host_program("oldpig").unwrap());
    native.args(["DOOR.SYS", "/STDIO"]).current_dir(drive.path(""));
    let output = native.stdin(std::fs::File::open(drive.path("KEYS")).unwrap()).output().unwrap();
    assert_eq!(boldest_pigs(&Terminal::new().feed(&output.stdout).screen()), ["Ada Quill 15", "Bo Lark 8"]);
}

#[test]
fn todays_pig_goes_on_with_that_file_too() {
    let drive = &board_of_the_first_release();
    xtask::install("pig", &drive.path("")).unwrap();
    bank_the_old_pot(drive, "PIG.EXE DOOR.SYS");
}

#[test]
fn a_door_that_names_all_of_the_old_prelude_builds_for_dos_and_for_the_host() {
    let drive = &Drive::new();
    xtask::program("oldnames", &drive.path("")).unwrap();
    assert_eq!(Machine::new(drive).local("OLDNAMES.EXE /FLAG").wait_exit().errorlevel, 42);
    let mut native = Command::new(xtask::host_program("oldnames").unwrap());
    assert_eq!(native.arg("/FLAG").current_dir(drive.path("")).output().unwrap().status.code(), Some(42));
}

#[test]
fn a_crate_from_the_old_cargo_dos_new_builds_and_can_be_relinked() {
    let kit = xtask::kit();
    let manifest = format!(
        "[package]\nname = \"olddoor\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [features]\ndefault = [\"std\"]\nstd = [\"doorjamb/std\"]\n\n\
         [dependencies]\ndoorjamb = {{ path = {kit:?}, default-features = false }}\n\
         zerocopy = {{ version = \"0.8\", features = [\"derive\"] }}\n\n[workspace]\n"
    );
    let xtask = kit.join("xtask/Cargo.toml");
    let alias = format!("[alias]\ndos = [\"run\", \"--quiet\", \"--manifest-path\", {xtask:?}, \"--\"]\n");
    let door = Crate::made_by("olddoor", |folder| std::fs::create_dir(folder).unwrap());
    door.files.write("Cargo.toml", manifest);
    door.files.write(".cargo/config.toml", alias);
    door.files.write("src/bin/olddoor.rs", include_str!("../programs/src/bin/oldpig.rs"));
    for file in ["rust-toolchain.toml", "Cargo.lock"] {
        std::fs::copy(kit.join(file), door.files.path(file)).unwrap();
    }
    assert!(door.run("cargo run -- /NAME=Cy_Wren", "q").contains("The boldest pigs"));
    door.lose_and_find_the_checkout();
    assert!(door.run("cargo dos play olddoor", "q").contains("Hello, Cy Wren!"));
}
