//! What `cargo doc` shows an author.

use crate::{HIDDEN_NAMES, files_under};
use std::process::Command;

#[test]
fn the_pages_build_without_warnings_and_show_nothing_of_the_games_or_the_first_release() {
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["doc", "--no-deps", "--lib", "--package=doorjamb", "--package=doorjamb-sim", "--target-dir"]);
    let output = cargo.arg(target).env("RUSTDOCFLAGS", "-D warnings").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let docs = target.join("doc");
    let read = |page: &str| std::fs::read_to_string(docs.join(page)).unwrap();
    let index = read("doorjamb/all.html");
    assert!(index.contains(">prelude::DoorGame<") && index.contains(">include_assets<"));
    assert!(read("doorjamb_sim/all.html").contains(">call<"));
    for name in HIDDEN_NAMES.into_iter().chain(["build_in", "checked_template", "machine_from_module"]) {
        assert!(!index.contains(&format!(">prelude::{name}<")) && !index.contains(&format!(">{name}<")), "{name}");
    }
    let door = read("doorjamb/prelude/struct.Door.html");
    assert!(door.contains("method.key") && !door.contains("method.update") && !door.contains("method.leaders"));

    // A page links to the source of each item and each `impl` that it shows.
    let unwanted = ["src/doorjamb/games/", "/released.rs.html", "__private", "Rancho", "Guppies", "Cover11", ">Breed<"];
    for page in files_under(&docs.join("doorjamb"), "html") {
        // A macro's page has its source, and that must name what it expands to.
        if !page.file_name().unwrap().to_str().unwrap().starts_with("macro.") {
            let text = std::fs::read_to_string(&page).unwrap();
            assert_eq!(unwanted.iter().find(|phrase| text.contains(*phrase)), None, "{}", page.display());
        }
    }
}
