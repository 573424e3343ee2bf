//! Cheri, who answers from CHERI.DAT: a line `CHERI 1`, and then lines of `words = reply`.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::rules::Action;
use doorjamb::prelude::files::{File, Open, TextFile};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Line, Random, Stop, text};
use heapless::Vec;

/// Stand in place of words: for a greeting, a goodbye, and a reply to anything.
const HELLO: &[u8] = b"<";
const GOODBYE: &[u8] = b">";
const ANYTHING: &[u8] = b"*";

/// How well a reply fits.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    Not,
    Anything,
    /// How many of its words were said.
    Words(u8),
    /// A word that starts with `!`.
    Secret,
}

fn fit(words: &[u8], said: &[u8]) -> Fit {
    let is_said = |word: &[u8]| {
        word == said
            || said
                .split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'\'')
                .any(|spoken| spoken.eq_ignore_ascii_case(word))
    };
    words.split(|&byte| byte == b' ').fold(Fit::Not, |best, word| match word {
        [b'!', word @ ..] if is_said(word) => Fit::Secret,
        ANYTHING if best == Fit::Not => Fit::Anything,
        [_, ..] if is_said(word) => match best {
            Fit::Not | Fit::Anything => Fit::Words(1),
            Fit::Words(count) => Fit::Words(count.saturating_add(1)),
            Fit::Secret => Fit::Secret,
        },
        _ => best,
    })
}

/// Picks among the replies in the file `name` that fit best. `None` means that the file cannot be used.
#[inline(never)]
fn pick(name: &[u8], said: &[u8], random: &mut Random, reply: &mut Line) -> Option<Fit> {
    let mut buffer = [0; 512];
    let mut line = Line::new();
    let mut file = TextFile::new(File::find(name, Open::Read).ok()??, &mut buffer, Stop::Setup).ok()?;
    let mut best = Fit::Not;
    let mut count = 0;
    let mut headed = false;
    while let Some(text) = file.next_line(&mut line).ok()? {
        if text.first().is_none_or(|&first| first == b';') {
            continue;
        }
        if !core::mem::replace(&mut headed, true) && !same(text, text!("CHERI 1")) {
            file.refuse(text!("does not start with CHERI 1, so it may be the original program's; it is not used"), &[]);
            return None;
        }
        let mut halves = text.splitn(2, |&byte| byte == b'=');
        let words = halves.next().unwrap_or_default();
        let Some(answer) = halves.next() else { continue };
        let fit = fit(words, said);
        if fit > best {
            best = fit;
            count = 0;
        }
        if fit == best && fit != Fit::Not {
            count += 1;
            if random.below(count) == 0 {
                reply.clear();
                let _ = reply.extend_from_slice(answer.trim_ascii());
            }
        }
    }
    Some(best)
}

impl Visit<'_, '_> {
    /// Answers from the first of `files` that can be used, and forgets those that cannot.
    #[inline(never)]
    fn answer(&mut self, said: &[u8], files: &mut &[&[u8]]) -> Result<(), Stop> {
        let mut reply = Line::new();
        while let [name, rest @ ..] = files {
            let Some(fit) = pick(name, said, &mut self.voice.random, &mut reply) else {
                *files = rest;
                continue;
            };
            speak!(self, "cheri.says");
            self.voice.recite(&reply, None);
            self.voice.new_line();
            return if fit == Fit::Secret { self.act(Action::Secret).map(drop) } else { Ok(()) };
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn cheri(&mut self) -> Result<(), Stop> {
        let mut files: &[&[u8]] = &[b"CHERI.DAT", b"CHERI.DA_"];
        let mut typed = Vec::<u8, 70>::new();
        speak!(self, "cheri.welcome");
        self.answer(HELLO, &mut files)?;
        loop {
            speak!(self, "cheri.prompt");
            self.line(&mut typed)?;
            if typed.trim_ascii().is_empty() || same(typed.trim_ascii(), text!("BYE")) {
                return self.answer(GOODBYE, &mut files);
            }
            self.answer(&typed, &mut files)?;
        }
    }
}
