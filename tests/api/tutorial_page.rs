//! Follows `docs/tutorial.md` as a reader does.

use std::collections::BTreeMap;

/// The door as it stands after a step.
#[derive(Clone, Default)]
pub struct Step {
    /// The items of its source, in the order in which they first came.
    pub items: Vec<String>,
    /// The text of each asset, by its path.
    pub assets: BTreeMap<String, String>,
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(xtask::root().join(file)).unwrap()
}

/// The items of formatted source. Each ends at a blank line that the next follows without indentation.
pub fn items(source: &str) -> Vec<String> {
    let mut items = Vec::<String>::new();
    for paragraph in source.trim_end().split("\n\n") {
        match items.last_mut() {
            Some(item) if paragraph.starts_with(' ') => *item += &format!("\n\n{paragraph}"),
            _ => items.push(paragraph.into()),
        }
    }
    items
}

/// Such as `fn guess` or `impl DoorGame for Hangman`.
fn name(item: &str) -> &str {
    let is_preamble = |line: &&str| ["//", "#[", "record!"].iter().any(|start| line.starts_with(start));
    let line = item.lines().map(str::trim).find(|line| !is_preamble(line)).unwrap();
    if line.starts_with("use ") { line } else { line.split(['(', ':', '=', '{']).next().unwrap() }
}

impl Step {
    fn add(&mut self, item: String) {
        match self.items.iter_mut().find(|old| name(old) == name(&item)) {
            Some(old) => *old = item,
            None => self.items.push(item),
        }
    }

    /// Takes in the listings of a section. One of text is the file that is named last before it.
    fn follow(&mut self, section: &str) {
        let parts = Vec::from_iter(section.split("```"));
        for pair in parts.chunks_exact(2) {
            match pair[1].split_once('\n').unwrap() {
                ("rust", source) => items(source).into_iter().for_each(|item| self.add(item)),
                ("text", text) => _ = self.assets.insert(pair[0].rsplit('`').nth(1).unwrap().into(), text.into()),
                (language, _) => panic!("a step has a listing in {language:?}"),
            }
        }
    }
}

/// The door after each of the numbered sections.
pub fn steps() -> Vec<Step> {
    let page = read("docs/tutorial.md");
    let mut door = Step::default();
    let sections = page.split("\n## ").filter(|section| section.starts_with(|first: char| first.is_ascii_digit()));
    Vec::from_iter(sections.map(|section| {
        door.follow(section);
        door.clone()
    }))
}
