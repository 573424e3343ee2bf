//! Taking a line apart.

use crate::games::rancho::scenes::code::{LONGEST_NAME, split_at_first};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Text, text};

/// What is wrong with a line.
#[derive(Clone, Copy)]
pub struct Mistake<'a> {
    /// A template, in which `{}` stands for `word`.
    pub cause: Text,
    pub word: &'a [u8],
}

impl Mistake<'_> {
    pub fn new(cause: Text) -> Self {
        Self { cause, word: b"" }
    }
}

pub type Parsed<'a, T = ()> = Result<T, Mistake<'a>>;

#[inline(always)]
pub fn require<'a>(condition: bool, cause: Text) -> Parsed<'a> {
    if condition { Ok(()) } else { Err(Mistake::new(cause)) }
}

/// What is left of a line.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a [u8],
}

fn is_sign(byte: u8) -> bool {
    matches!(byte, b'<' | b'=' | b'>' | b'!')
}

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self { rest: line }
    }

    fn split_off(&mut self, length: usize) -> &'a [u8] {
        let (word, rest) = self.rest.split_at_checked(length).unwrap_or_default();
        self.rest = rest;
        word
    }

    /// The next word, which is empty at the end of the line. A colon is a word, and so is a run of signs such as `>=`,
    /// with or without blanks around it.
    #[inline(never)]
    pub fn next(&mut self) -> &'a [u8] {
        self.rest = self.rest.trim_ascii_start();
        let length = match self.rest.first() {
            Some(b':') => 1,
            Some(&first) => {
                let is_alike = |&&byte: &&u8| byte != b' ' && byte != b':' && is_sign(byte) == is_sign(first);
                self.rest.iter().take_while(is_alike).count()
            }
            None => 0,
        };
        self.split_off(length)
    }

    /// The word that says what a line does. That of a line of text is one character, and needs no blank after it.
    #[inline(never)]
    pub fn verb(&mut self) -> &'a [u8] {
        self.rest = self.rest.trim_ascii_start();
        if matches!(self.rest.first(), Some(b'>' | b'+' | b'|')) { self.split_off(1) } else { self.next() }
    }

    #[inline(never)]
    pub fn peek(&self) -> &'a [u8] {
        { *self }.next()
    }

    /// Takes the next word if it is `capitals` in any case.
    #[inline(never)]
    pub fn accept(&mut self, capitals: Text) -> bool {
        let is_there = same(self.peek(), capitals);
        if is_there {
            self.next();
        }
        is_there
    }

    /// Takes text in double quotes, if that comes next.
    pub fn quotation(&mut self) -> Parsed<'a, Option<&'a [u8]>> {
        let [b'"', open @ ..] = self.rest.trim_ascii_start() else { return Ok(None) };
        let (inside, rest) = split_at_first(open, b'"').ok_or(Mistake::new(text!("a quotation is not closed")))?;
        self.rest = rest;
        Ok(Some(inside))
    }

    /// The rest of the line, less one blank at its start.
    pub fn remainder(&mut self) -> &'a [u8] {
        let rest = core::mem::take(&mut self.rest);
        rest.strip_prefix(b" ").unwrap_or(rest)
    }

    /// The rest of the line, which must not be empty.
    #[inline(never)]
    pub fn phrase(&mut self) -> Parsed<'a, &'a [u8]> {
        let phrase = self.remainder().trim_ascii_start();
        require(!phrase.is_empty(), text!("ends too soon; it needs some text")).map(|()| phrase)
    }

    /// A mistake in `word`, which should have been `wanted`. That is a template, for a word that is there.
    #[inline(never)]
    pub fn unwanted(word: &'a [u8], wanted: Text) -> Mistake<'a> {
        Mistake { cause: wanted, word: if word.is_empty() { b"(nothing)" } else { word } }
    }

    /// Takes a whole number, with or without a sign, from `least` to `most`.
    #[inline(never)]
    pub fn number(&mut self, least: i16, most: i16, wanted: Text) -> Parsed<'a, i16> {
        let word = self.next();
        let value = match word {
            [b'-', digits @ ..] => whole_number(digits).map(|value| -value),
            [b'+', digits @ ..] | digits => whole_number(digits),
        };
        value.filter(|value| (least..=most).contains(value)).ok_or_else(|| Self::unwanted(word, wanted))
    }

    /// Takes the name of a scene, a part or a flag.
    #[inline(never)]
    pub fn name(&mut self) -> Parsed<'a, &'a [u8]> {
        check_name(self.next())
    }

    #[inline(never)]
    pub fn colon(&mut self) -> Parsed<'a> {
        match self.next() {
            b":" => Ok(()),
            word => Err(Self::unwanted(word, text!("has {} where a colon should be"))),
        }
    }

    /// Nothing more may follow.
    #[inline(never)]
    pub fn end(&mut self) -> Parsed<'a> {
        match self.remainder().trim_ascii_start() {
            [] => Ok(()),
            [b';', ..] => Err(Mistake::new(text!("ends in a remark, which needs a line of its own"))),
            word => Err(Mistake { cause: text!("has more than it should: {}"), word }),
        }
    }
}

#[inline(never)]
pub fn whole_number(digits: &[u8]) -> Option<i16> {
    number(digits, 10).filter(|(_, rest)| rest.is_empty()).and_then(|(value, _)| value.try_into().ok())
}

#[inline(never)]
pub fn check_name(word: &[u8]) -> Parsed<'_, &[u8]> {
    let is_name = word.len() <= LONGEST_NAME
        && word.iter().any(u8::is_ascii_alphabetic)
        && word.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    if is_name {
        Ok(word)
    } else {
        Err(Words::unwanted(word, text!("{} is no name, which has up to 20 letters, digits and hyphens")))
    }
}
