//! Markdown as plain text, for a DOS screen or a printer.

use super::table;
use anyhow::{Result, bail};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use textwrap::WordSplitter;

/// The most characters in a line.
pub const WIDTH: usize = 78;
/// Stands for the spaces of a short command, so that no line ends inside it.
const TIE: &str = "\u{A0}";
const MOST_TIED: usize = 24;
/// What stands in for the signs that CP437 lacks. Each keeps its width.
const LOOK_ALIKES: [(&str, &str); 6] = [(TIE, " "), ("×", "x"), ("−", "-"), ("–", "-"), ("→", ">"), ("←", "<")];
/// Ends a line of an example that goes on below.
const FOLD: char = '»';

/// Wraps at spaces alone, since a hyphen may start a switch.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(WordSplitter::NoHyphenation)
}

/// A paragraph, with `first` before its first line and `rest` before the others.
pub fn fill(text: &str, first: &str, rest: &str) -> String {
    textwrap::fill(text, wrapping(WIDTH).initial_indent(first).subsequent_indent(rest))
}

/// Renders one page. A link to one of `chapters` becomes its number.
pub fn render(markdown: &str, chapters: &[&str]) -> Result<String> {
    let mut page = Page { chapters, ..Page::default() };
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        if !page.take(event) {
            bail!("the manual has no way to show {:?}", markdown[range].lines().next().unwrap_or_default());
        }
    }
    let text = LOOK_ALIKES.iter().fold(page.out, |text, (sign, like)| text.replace(sign, like));
    Ok(text.trim_end().to_owned() + "\n")
}

#[derive(Default)]
struct Page<'a> {
    chapters: &'a [&'a str],
    out: String,
    /// The text of the block or cell in hand.
    text: String,
    /// For each open list, the next item's number, if it has numbers.
    lists: Vec<Option<u64>>,
    /// What goes before the first line of an item, until that has been written.
    bullet: Option<String>,
    /// Where the open link's text starts, and where it leads.
    link: (usize, String),
    /// The table in hand.
    rows: Vec<Vec<String>>,
    right_aligned: Vec<bool>,
}

impl Page<'_> {
    /// Says whether the event is one that plain text can show.
    fn take(&mut self, event: Event) -> bool {
        match event {
            Event::Text(text) => self.text += &text,
            Event::Code(code) => self.code(&code),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            Event::Start(Tag::Link { dest_url, .. }) => self.link = (self.text.len(), dest_url.into_string()),
            Event::End(TagEnd::Link) => self.end_link(),
            // A picture is left out, and its caption with it.
            Event::Start(Tag::Image { .. }) => self.link.0 = self.text.len(),
            Event::End(TagEnd::Image) => self.text.truncate(self.link.0),
            Event::End(TagEnd::Heading(level)) => self.heading(level),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::Paragraph) => self.paragraph("\n\n"),
            Event::End(TagEnd::CodeBlock) => self.example(),
            Event::Start(Tag::List(first)) => {
                self.paragraph("\n");
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.out += if self.out.ends_with("\n\n") { "" } else { "\n" };
            }
            Event::Start(Tag::Item) => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.bullet = Some(number.map_or("  - ".into(), |number| format!("{number:2}. ")));
            }
            Event::End(TagEnd::Item) => self.paragraph("\n"),
            Event::Start(Tag::Table(alignments)) => {
                self.right_aligned = alignments.iter().map(|it| *it == pulldown_cmark::Alignment::Right).collect();
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut self.text)));
            }
            Event::End(TagEnd::Table) => {
                self.out += &table::draw(&std::mem::take(&mut self.rows), &self.right_aligned);
                self.out.push('\n');
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::TableCell | Tag::Emphasis | Tag::Strong)
            | Event::End(TagEnd::TableHead | TagEnd::TableRow | TagEnd::Emphasis | TagEnd::Strong) => {}
            _ => return false,
        }
        true
    }

    fn indent(&self) -> String {
        "    ".repeat(self.lists.len())
    }

    /// In a sentence, a sign by itself would be taken for punctuation.
    fn code(&mut self, code: &str) {
        let is_key = self.rows.last().is_some_and(Vec::is_empty);
        let quote = if is_key || code.contains(char::is_alphanumeric) { "" } else { "\"" };
        let code = if code.len() <= MOST_TIED { code.replace(' ', TIE) } else { code.into() };
        self.text += &format!("{quote}{code}{quote}");
    }

    fn end_link(&mut self) {
        let (start, target) = &self.link;
        let page = target.split('#').next().unwrap_or_default();
        let place = match self.chapters.iter().position(|chapter| *chapter == page) {
            _ if page.is_empty() => return,
            Some(index) => format!("chapter{TIE}{}", index + 1),
            None if page.contains("://") => target.clone(),
            None => format!("docs/{page} in the source"),
        };
        if self.text[*start..] == *page {
            self.text.replace_range(start.., &place);
        } else {
            self.text += &format!(" ({place})");
        }
    }

    fn heading(&mut self, level: HeadingLevel) {
        let text = std::mem::take(&mut self.text);
        let rule = |sign: &str| sign.repeat(text.chars().count());
        self.out += &match level {
            HeadingLevel::H1 => format!("{text}\n{}\n\n", "═".repeat(WIDTH)),
            HeadingLevel::H2 => format!("{text}\n{}\n\n", rule("─")),
            _ => format!("■ {text}\n\n"),
        };
    }

    fn paragraph(&mut self, end: &str) {
        if !self.text.is_empty() {
            let rest = self.indent();
            let first = self.bullet.take().map_or(rest.clone(), |bullet| format!("{bullet:>0$}", rest.len()));
            self.out += &(fill(&std::mem::take(&mut self.text), &first, &rest) + end);
        }
    }

    /// An example gives up its indent before a line of it is folded.
    fn example(&mut self) {
        let text = std::mem::take(&mut self.text);
        let longest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let indent = " ".repeat((self.indent().len() + 4).min(WIDTH.saturating_sub(longest)));
        for line in text.lines() {
            let pieces = textwrap::wrap(line, wrapping(if line.chars().count() > WIDTH { WIDTH - 2 } else { WIDTH }));
            self.out += (indent.clone() + &pieces.join(&format!(" {FOLD}\n"))).trim_end();
            self.out.push('\n');
        }
        if longest > WIDTH {
            self.out += &format!("(A line that ends in {FOLD} goes on below.)\n");
        }
        self.out.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(markdown: &str) -> String {
        render(markdown, &["a.md", "b.md"]).unwrap()
    }

    #[test]
    fn links_become_chapters_and_signs_are_quoted() {
        assert_eq!(
            plain("See [b.md](b.md), [keys](a.md#keys), [this](#this), [that](c.md); `;` or `-F`."),
            "See chapter 2, keys (chapter 1), this, that (docs/c.md in the source); \";\" or\n-F.\n"
        );
    }

    #[test]
    fn lists_hang_and_hold_examples() {
        let text = plain(&format!("1. {}\n\n   ```\n   DIR\n   ```\n\n2. Two\n\nAfter\n- a\n- b", "word ".repeat(16)));
        let first = "word ".repeat(15);
        assert_eq!(
            text,
            format!(" 1. {}\n    word\n\n        DIR\n\n 2. Two\n\nAfter\n\n  - a\n  - b\n", first.trim())
        );
    }

    #[test]
    fn a_long_example_loses_its_indent_and_is_then_folded() {
        let x = |count| "x".repeat(count);
        assert_eq!(plain(&format!("    {}", x(78))), x(78) + "\n");
        assert!(plain(&format!("    {}", x(76) + " yy")).starts_with(&format!("{} »\nyy\n(A line", x(76))));
    }

    #[test]
    fn what_cannot_be_shown_is_refused() {
        assert!(render("Write <name> here.", &[]).unwrap_err().to_string().contains("\"<name>\""));
    }
}
