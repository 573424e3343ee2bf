//! The text of a scene, with its codes and the things in braces.

use super::code::{Instruction, split_at_first};
use super::gifts::cash_for;
use super::story::Story;
use crate::games::rancho::language::Language;
use crate::games::rancho::play::name_of;
use crate::games::rancho::rules::character::{Character, MALE};
use crate::games::rancho::rules::{Gear, Noun};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Line, Sink, say, text};
use heapless::Vec;

/// As much as the voice can say at once.
pub type Filled = Vec<u8, 400>;
const MOST_PERCENT: u32 = 9999;

/// A piece of text.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Character(u8),
    /// What follows a `~`.
    Code(u8),
    Name,
    Gear(Gear),
    /// What so much `cash` comes to.
    Money(u16),
    Count(&'a [u8]),
    /// One for a man, and one for a woman.
    ByGender(&'a [u8], &'a [u8]),
    /// An opening brace that starts none of these.
    Unknown,
}

/// Takes the first piece off `text`.
#[inline(never)]
pub fn next_piece<'a>(text: &mut &'a [u8]) -> Option<Piece<'a>> {
    let (piece, rest) = match *text {
        [] => return None,
        [b'~', code, rest @ ..] => (Piece::Code(*code), rest),
        [b'~'] => (Piece::Code(b' '), &[][..]),
        [b'{', b'{', rest @ ..] => (Piece::Character(b'{'), rest),
        [b'{', rest @ ..] => match split_at_first(rest, b'}') {
            Some((inside, rest)) => (in_braces(inside), rest),
            None => (Piece::Unknown, rest),
        },
        [character, rest @ ..] => (Piece::Character(*character), rest),
    };
    *text = rest;
    Some(piece)
}

fn in_braces(inside: &[u8]) -> Piece<'_> {
    match inside {
        [b'$', digits @ ..] => match number(digits, 10) {
            Some((percent @ ..=MOST_PERCENT, [])) => Piece::Money(percent as u16),
            _ => Piece::Unknown,
        },
        [b'#', name @ ..] => Piece::Count(name),
        _ if same(inside, text!("NAME")) => Piece::Name,
        _ if same(inside, text!("TOY")) => Piece::Gear(Gear::Toy),
        _ if same(inside, text!("DEFENSE")) => Piece::Gear(Gear::Defense),
        _ => split_at_first(inside, b'|').map_or(Piece::Unknown, |(man, woman)| Piece::ByGender(man, woman)),
    }
}

/// What the counters that a text shows stood at, in their order in it.
pub type Counts = [u8; 4];

/// The counts that an instruction's text would show now.
#[inline(never)]
pub fn counts_for(instruction: &Instruction, story: &Story) -> Counts {
    let mut counts = Counts::default();
    let mut unfilled = counts.iter_mut();
    let mut text = &instruction.text[..];
    while let Some(piece) = next_piece(&mut text) {
        if let Piece::Count(name) = piece
            && let Some(count) = unfilled.next()
        {
            *count = story.mark(instruction.head.name.resolve(name)).count;
        }
    }
    counts
}

/// What a text is filled in for.
pub enum Medium<'a> {
    /// It will be expanded, so a tilde in a name must be doubled.
    Screen(&'a mut Language),
    /// It will be shown as it stands.
    Paper,
}

/// Adds an instruction's text to `filled`, with what its braces stand for.
#[inline(never)]
pub fn fill(filled: &mut Filled, instruction: &Instruction, me: &Character, counts: Counts, mut medium: Medium) {
    let mut counts = counts.into_iter();
    let mut text = &instruction.text[..];
    while let Some(piece) = next_piece(&mut text) {
        let mut words = Line::new();
        match (piece, &mut medium) {
            (Piece::Character(character), _) => filled.put(character),
            (Piece::Code(code), _) => _ = filled.extend_from_slice(&[b'~', code]),
            (Piece::Name, _) => _ = words.extend_from_slice(me.person.handle.bytes()),
            (Piece::Gear(gear), Medium::Screen(language)) => words = name_of(language, Noun::Gear(gear, me.gear(gear))),
            (Piece::Money(percent), _) => say!(&mut words, "{$}", cash_for(me, percent.into())),
            (Piece::Count(_), _) => say!(&mut words, "{}", counts.next().unwrap_or(0)),
            (Piece::ByGender(man, woman), _) => {
                let _ = words.extend_from_slice(if me.person.gender == MALE { man } else { woman });
            }
            (Piece::Gear(_) | Piece::Unknown, _) => {}
        }
        for &character in &words {
            filled.put(character);
            if character == b'~' && matches!(medium, Medium::Screen(_)) {
                filled.put(character);
            }
        }
    }
}
