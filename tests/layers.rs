//! The kit's modules are in layers, and the games keep to themselves.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The modules of `src/door`, layer by layer. Each may use only those before it.
const LAYERS: [&[&str]; 6] = [
    &["stop", "pen", "template", "words", "path", "date", "name", "random", "ranking"],
    &["retry", "report", "disk"],
    &["line", "setup", "dropfile", "store"],
    &["screen", "art"],
    &["lists", "session", "cards", "bulletin", "monthly", "league"],
    &["native", "program", "jobs", "check", "launch"],
];

fn source(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The source files at or under `path`, but for tests, which may use anything.
fn source_files(path: &Path) -> Vec<PathBuf> {
    if stem(path) == "tests" {
        Vec::new()
    } else if path.is_dir() {
        entries(path).iter().flat_map(|entry| source_files(entry)).collect()
    } else {
        path.extension().filter(|&extension| extension == "rs").map(|_| path.to_owned()).into_iter().collect()
    }
}

/// A file's text without its comments, whose links may point anywhere.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that follows `prefix` in `code`: `a` and `c` for `prefix{a::b, c::{d, e}}`.
fn names_after(prefix: &str, code: &str) -> BTreeSet<String> {
    let first_name = |path: &str| path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        names.insert(first_name(rest));
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            match character {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(character, '{' | ',') {
                names.insert(first_name(&rest[at + 1..]));
            }
        }
    }
    names.remove("");
    names
}

/// The modules directly inside `crate::parent` that `file` names, by either kind of path.
fn siblings_used(file: &Path, parent: &str) -> BTreeSet<String> {
    let depth = file.strip_prefix(source(parent)).unwrap().iter().count() - usize::from(stem(file) == "mod");
    let code = code(file);
    let mut used = names_after(&format!("crate::{parent}::"), &code);
    used.extend(names_after(&"super::".repeat(depth), &code));
    used
}

#[test]
fn paths_are_read_in_every_form() {
    let code = "use x::{a::b, c::{d, e}};\nuse x::f;\nlet y = x::g::h(i, j);";
    assert_eq!(Vec::from_iter(names_after("x::", code)), ["a", "c", "f", "g"]);
    assert!(siblings_used(&source("door/launch/mod.rs"), "door").contains("check"));
}

#[test]
fn each_module_of_the_kit_uses_only_those_before_it() {
    let order = LAYERS.concat();
    let mut faults = Vec::new();
    for module in entries(&source("door")).iter().filter(|module| stem(module) != "mod") {
        let place = order.iter().position(|&name| name == stem(module));
        let place = place.unwrap_or_else(|| panic!("{} is in no layer", module.display()));
        for file in source_files(module) {
            let used = siblings_used(&file, "door");
            let later = order[place + 1..].iter().filter(|&&name| used.contains(name));
            faults.extend(later.map(|name| format!("{} uses {name}", file.display())));
            // A macro's `$crate::prelude` is for the door that it is used in.
            if code(&file).replace("$crate::prelude", "").contains("prelude::") {
                faults.push(format!("{} goes through the prelude", file.display()));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn sys_uses_nothing_of_the_kit() {
    let files = source_files(&source("sys"));
    // The simulator is a crate of its own, which runs whole doors.
    let outside_simulator = files.iter().filter(|file| !file.starts_with(source("sys/sim")));
    let users: Vec<_> = outside_simulator.filter(|file| code(file).contains("door::")).collect();
    assert!(users.is_empty(), "{users:?}");
}

/// The compiler keeps a game to the prelude, since each is in a crate of its own. Tests have them all in one.
#[test]
fn no_game_uses_another() {
    let games: Vec<_> =
        entries(&source("games")).into_iter().filter(|game| game.is_dir() && stem(game) != "tests").collect();
    assert_eq!(games.len(), 4);
    for game in &games {
        for file in source_files(game) {
            let used = siblings_used(&file, "games");
            let other = games.iter().find(|&other| other != game && used.contains(&stem(other)));
            assert_eq!(other, None, "{}", file.display());
        }
    }
}
