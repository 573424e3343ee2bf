//! `cargo dos new` and `cargo dos relink`, when the checkout is no longer where `xtask` was built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Makes as much of a checkout as the two commands read.
fn checkout(folder: PathBuf) -> PathBuf {
    fs::create_dir_all(folder.join("xtask")).unwrap();
    for file in ["i386-dos.json", "rust-toolchain.toml", "rustfmt.toml", "Cargo.lock"] {
        fs::copy(xtask::kit().join(file), folder.join(file)).unwrap();
    }
    folder.canonicalize().unwrap()
}

/// Runs `xtask` as Cargo does in `checkout`.
fn cargo_dos(checkout: &Path, command: &str, folder: &Path) -> Output {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.current_dir(checkout).env("CARGO_MANIFEST_DIR", checkout.join("xtask"));
    xtask.arg(command).arg(folder).output().unwrap()
}

fn paths_in(door: &Path) -> Vec<String> {
    let text = ["Cargo.toml", ".cargo/config.toml"].map(|file| fs::read_to_string(door.join(file)).unwrap()).concat();
    text.split('"').filter(|string| string.starts_with('/')).map(str::to_owned).collect()
}

fn paths_of(checkout: &Path) -> [String; 3] {
    ["", "/src/sys/sim", "/xtask/Cargo.toml"].map(|inside| format!("{}{inside}", checkout.display()))
}

#[test]
fn a_door_is_given_the_checkout_where_it_is_now() {
    let home = tempfile::tempdir().unwrap();
    let door = &home.path().join("mydoor");
    let first = &checkout(home.path().join("kit"));
    assert!(cargo_dos(first, "new", door).status.success());
    assert_eq!(paths_in(door), paths_of(first));

    let second = &checkout(home.path().join("kit/moved here"));
    for _ in 0..2 {
        assert!(cargo_dos(second, "relink", door).status.success());
        assert_eq!(paths_in(door), paths_of(second));
    }
}

#[test]
fn a_crate_that_takes_the_kit_from_elsewhere_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let door = &home.path().join("mydoor");
    cargo_dos(&checkout(home.path().join("first")), "new", door);
    fs::write(door.join("Cargo.toml"), "[dependencies]\ndoorjamb = { path = \"/elsewhere\" }\n").unwrap();
    let before = paths_in(door);
    let refusal = cargo_dos(&checkout(home.path().join("second")), "relink", door);
    assert!(!refusal.status.success());
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("Cargo.toml does not take the kit from"));
    assert_eq!(paths_in(door), before);
}
