//! The sysop's manual and the licence, put together from the repository's own pages.

use super::Door;
use super::plain::{WIDTH, fill, render};
use crate::root;
use anyhow::{Context, Result};
use fs_err as fs;

/// Pages that are written for Cover 11, and take each door's names. They open the manual.
const RECIPES: [&str; 2] = ["install.md", "boards.md"];
/// Pages that hold for every door. They close it.
const REFERENCE: [&str; 2] = ["sysop.md", "store.md"];
/// Sections that are of no use without the source, and the recipes that SETUP writes out.
const LEFT_OUT: [&str; 11] = [
    "Making the archives",
    "SETUP for your own door",
    "The other doors",
    "What goes wrong on real boards",
    "Maximus",
    "PCBoard",
    "Wildcat",
    "Searchlight",
    "RemoteAccess",
    "Renegade",
    "WWIV",
];

/// A door's manual, with a chapter for each page.
pub fn manual(door: &Door) -> Result<String> {
    manual_of(door, &RECIPES, &REFERENCE)
}

/// The same with other pages before and after the door's own.
pub fn manual_of(door: &Door, recipes: &[&str], reference: &[&str]) -> Result<String> {
    let pages = [recipes, door.pages, reference].concat();
    let mut contents = String::new();
    let mut chapters = String::new();
    for (number, page) in (1..).zip(&pages) {
        let path = format!("docs/{page}");
        let markdown =
            if recipes.contains(page) { door.read_shared(&path)? } else { fs::read_to_string(root().join(&path))? };
        let text =
            markdown.strip_prefix("# ").with_context(|| format!("{path}:1: a page must start with its title"))?;
        contents += &format!("  {number}. {}\n", text.lines().next().unwrap_or_default());
        let kept =
            text.split("\n## ").filter(|section| !LEFT_OUT.contains(&section.lines().next().unwrap_or_default()));
        let markdown = format!("# {number}. {}", Vec::from_iter(kept).join("\n## "));
        chapters += &format!("\n\n{}", render(&markdown, &pages).context(path)?);
    }
    let title = format!("{} {}: the sysop's manual", door.title, env!("CARGO_PKG_VERSION"));
    let rule = "═".repeat(WIDTH - 2);
    Ok(format!("╔{rule}╗\n║{title:^0$}║\n╚{rule}╝\n\n{contents}{chapters}", WIDTH - 2))
}

/// Both licences, with lines that fit the screen.
pub fn licence() -> Result<String> {
    licences(&["LICENSE-MIT", "LICENSE-APACHE"])
}

/// The same with Apache's by its address, since four copies of its text would take 14 KB of the floppy.
pub fn short_licence() -> Result<String> {
    Ok(licences(&["LICENSE-MIT"])? + "\nApache-2.0 is at https://www.apache.org/licenses/LICENSE-2.0\n")
}

fn licences(names: &[&str]) -> Result<String> {
    let mut text = "Doorjamb is licensed under the MIT licence or under Apache-2.0, as you choose.\n".to_owned();
    for name in names {
        text += &format!("\n{}\n", "─".repeat(WIDTH));
        for paragraph in fs::read_to_string(root().join(name))?.trim_matches('\n').split("\n\n") {
            let fits = paragraph.lines().all(|line| line.len() <= WIDTH);
            let indent = &paragraph[..paragraph.len() - paragraph.trim_start().len()];
            let words = Vec::from_iter(paragraph.split_whitespace()).join(" ");
            text += &format!("\n{}\n", if fits { paragraph.into() } else { fill(&words, indent, indent) });
        }
    }
    Ok(text)
}
