//! The compiler holds our games to what the kit exports. This holds them to the part of that which is documented.

use crate::{HIDDEN_NAMES, files_under, words};

/// What is hidden, and has a name that nothing else would.
const HIDDEN_PHRASES: [&str; 4] = ["__private", "build_in!", "checked_template!", "machine_from_module!"];

/// `source` without its tests, comments and strings, and with one blank between its words.
fn code(source: &str) -> String {
    let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let plain = before_tests.replace("\\\\", "").replace("\\\"", "").replace("'\"'", "");
    let lines = Vec::from_iter(plain.lines().filter(|line| !line.trim_start().starts_with("//")));
    let text = lines.join("\n");
    Vec::from_iter(text.split('"').step_by(2).flat_map(str::split_whitespace)).join(" ")
}

/// The names that `code` takes from the prelude by a path, in a `use` or where they are used.
fn named_imports(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("prelude::").skip(1);
    let ends = |path: &str| if path.starts_with('{') { &[';'][..] } else { &[';', '(', '<', ' '] };
    paths.flat_map(move |path| words(path.split(ends(path)).next().unwrap()))
}

/// Whether `code` uses `name` with no path before it, and neither declares it nor names it in a `use`.
fn comes_by_glob(code: &str, name: &str) -> bool {
    let all = Vec::from_iter(words(code));
    let is_declared = all.windows(2).any(|pair| ["struct", "enum", "type", "fn"].contains(&pair[0]) && pair[1] == name);
    let mut imports = code.split("use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let is_imported = imports.any(|import| words(import).any(|word| word == name));
    let is_type = name.starts_with(char::is_uppercase);
    let is_bare = code.match_indices(name).any(|(at, _)| {
        let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
        let after = &code[at + name.len()..];
        let is_whole = !code[..at].ends_with(is_in_word) && !after.starts_with(is_in_word);
        is_whole && !code[..at].ends_with(['.', ':']) && (is_type || after.starts_with(['(', ':']))
    });
    is_bare && !is_declared && !is_imported
}

fn hidden_items(source: &str) -> Vec<&'static str> {
    let code = &code(source);
    let has_glob = code.contains("doorjamb::prelude::*");
    let is_used = |name: &&str| named_imports(code).any(|word| word == *name) || has_glob && comes_by_glob(code, name);
    // Today's methods of these names are given the door, and the hidden ones are called on it.
    let calls = &code.replace(" .", ".").replace("door()", "door");
    let methods = ["door.update", "door.leaders"].into_iter().filter(|method| calls.contains(method));
    let phrases = HIDDEN_PHRASES.into_iter().filter(|phrase| code.contains(phrase));
    HIDDEN_NAMES.into_iter().filter(is_used).chain(methods).chain(phrases).collect()
}

#[test]
fn our_doors_use_nothing_hidden() {
    let mut found = Vec::new();
    for folder in ["src/games", "src/bin", "examples"] {
        let files = files_under(&xtask::root().join(folder), "rs");
        assert!(!files.is_empty());
        for file in &files {
            let name = file.strip_prefix(xtask::root()).unwrap().to_str().unwrap();
            if !name.contains("/tests") {
                let source = std::fs::read_to_string(file).unwrap();
                found.extend(hidden_items(&source).iter().map(|item| format!("{name}: {item}")));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn the_search_finds_them_in_doors_of_the_first_release() {
    let by_glob = hidden_items(include_str!("../programs/src/bin/oldpig.rs"));
    assert_eq!(by_glob, ["Game", "run", "door.update", "door.leaders"]);
    let by_name = hidden_items(include_str!("../programs/src/bin/oldnames.rs"));
    assert_eq!(by_name, [&HIDDEN_NAMES[..], &["door.update", "door.leaders", "build_in!"]].concat());
    assert_eq!(hidden_items("fn main() { doorjamb::__private::call::<Pig>() }"), ["__private"]);
}
