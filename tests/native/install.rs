//! `cargo install`, from the files as they stand in the checkout.

use super::*;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// One install at a time has the target folder.
static TURN: Mutex<()> = Mutex::new(());

#[track_caller]
fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Shared with the host's build of the test programs, which has most of the same crates.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("host")
}

/// Cargo as a user has it, with none of the nightly features that the DOS build turns on.
fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).args(arguments.split(' ')).arg("--target-dir").arg(target());
    command.env_remove("RUSTC_BOOTSTRAP");
    command
}

/// Installs `programs` from `source`, which is then deleted, and plays each door among them in an empty folder.
fn install_and_play(source: Folder, arguments: &str, programs: &[&str]) {
    let root = Folder::empty();
    let quickly = "--debug --locked --config profile.dev.package.doorjamb.opt-level=0";
    // Cargo would take the last build of this version for this one, wherever that came from.
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    run(&mut cargo(xtask::root(), "clean --package doorjamb"));
    run(&mut cargo(&root.path(""), &format!("install {arguments} --features std --root . {quickly}")));
    drop(turn);
    std::fs::remove_dir_all(source.path("")).unwrap();
    let installed = Folder(doorjamb_dosbox::Drive::at(root.path("bin")));
    assert_eq!(installed.names(), programs);
    for door in DOORS.into_iter().filter(|door| programs.contains(&door.name)) {
        let folder = Folder::for_ada(Wiring::Socket);
        let call = &mut folder.call(Wiring::Socket, &format!("{} DOOR32.SYS", installed.path(door.name).display()));
        call.wait_for("Press a key");
        match door.name {
            "rancho" => _ = rancho::to_room(call),
            "breed" => _ = door.begin(call, breed::FIRST_COLONY),
            _ => _ = to_menu(call),
        }
        call.hang_up().ends(1);
        assert_eq!(folder.text("DOORJAMB.LOG").lines().filter(|line| !line.contains(" hung up ")).count(), 0);
    }
}

/// One door shows that Cargo finds the package in the workspace. The next test builds them all.
#[test]
fn cargo_install_from_a_git_url_gives_a_door_that_runs_outside_the_checkout() {
    // Cargo keeps a copy of each URL and commit for ever, so the same files must give the same ones.
    let repository = Folder(doorjamb_dosbox::Drive::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("doorjamb.git")));
    let _ = std::fs::remove_dir_all(repository.path(""));
    std::fs::create_dir(repository.path("")).unwrap();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.current_dir(xtask::root()).env("GIT_DIR", repository.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null");
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|date| (date, "1994-06-15T12:00:00Z")));
        run(git.args(arguments.split(' ')));
    };
    git("init --bare");
    git("--work-tree . add --all");
    git("--work-tree . -c user.name=Doorjamb -c user.email=doorjamb@localhost commit --message Doorjamb");
    let arguments = format!("doorjamb --bin cover11 --git file://{}", repository.path("").display());
    install_and_play(repository, &arguments, &["cover11"]);
}

#[test]
fn cargo_install_from_the_packaged_crate_gives_four_doors_that_run_outside_the_checkout() {
    run(&mut cargo(xtask::root(), "package --package doorjamb --allow-dirty --no-verify --locked"));
    let name = format!("doorjamb-{}", env!("CARGO_PKG_VERSION"));
    let archive = target().join(format!("package/{name}.crate"));
    assert!(archive.metadata().unwrap().len() < 10_000_000, "crates.io takes 10 MB");
    let source = Folder::empty();
    run(Command::new("tar").arg("xzf").arg(archive).current_dir(source.path("")));
    let arguments = format!("--path {}", source.path(&name).display());
    install_and_play(source, &arguments, &PROGRAMS);
}
