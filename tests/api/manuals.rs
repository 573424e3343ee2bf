//! The authors' pages say what the code does.

use crate::tutorial_page::{items, read, steps};
use crate::{HIDDEN_NAMES, words};

#[test]
fn the_tutorial_ends_with_the_example() {
    let last = steps().pop().unwrap();
    let example = items(&read("examples/hangman.rs"));
    assert_eq!(example.iter().find(|item| !last.items.contains(item)), None, "the page lacks this");
    assert_eq!(last.items.iter().find(|item| !example.contains(item)), None, "the example lacks this");

    assert_eq!(last.assets.len(), xtask::root().join("assets/hangman").read_dir().unwrap().count());
    for (file, listing) in &last.assets {
        // The page has only the start of the word list.
        let is_same =
            if file.ends_with("WORDS.TX_") { read(file).starts_with(listing) } else { read(file) == *listing };
        assert!(is_same, "{file} is not as the page has it");
    }
}

#[test]
fn the_map_gives_todays_name_for_each_hidden_one() {
    let page = read("docs/kit.md");
    let table = page.split("## Names from the first release").nth(1).unwrap();
    let old_names = Vec::from_iter(table.lines().filter_map(|row| row.split('|').nth(1)).flat_map(words));
    for name in HIDDEN_NAMES.into_iter().chain(["build_in", "update", "leaders"]) {
        assert!(old_names.contains(&name), "{name}");
    }
}
