//! Reading a condition.

use super::names::{Names, Role};
use super::words::{Mistake, Parsed, Words, require};
use crate::games::rancho::scenes::code::{Good, Relation, Subject, Test, Tests, facility_named, place_among};
use doorjamb::prelude::text;
use zerocopy::FromZeros;

const MOST_NUMBER: i16 = 30_000;

fn weekday_named(word: &[u8]) -> Option<u8> {
    place_among!(word, "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")
}

#[inline(never)]
fn attribute_named(word: &[u8]) -> Option<u8> {
    Good::named(word)?.attribute()
}

/// What a word of the format looks at, and which one of them if there are several.
#[inline(never)]
fn subject_named(word: &[u8]) -> Option<(Subject, u8)> {
    let plain = Subject::named(word).map(|subject| (subject, 0));
    plain
        .or_else(|| Some((Subject::Attribute, attribute_named(word)?)))
        .or_else(|| Some((Subject::Weekday, weekday_named(word)?)))
        .or_else(|| Some((Subject::Facility, facility_named(word)?)))
}

/// Whether a word means something of its own in a condition.
pub fn is_reserved(word: &[u8]) -> bool {
    subject_named(word).is_some() || place_among!(word, "AND", "OR", "NOT").is_some()
}

/// Takes the number of a special item.
#[inline(never)]
pub fn item_number<'a>(words: &mut Words<'a>) -> Parsed<'a, i16> {
    words.number(1, 16, text!("has {} for a special item's number, from 1 to 16"))
}

/// Reads what a test looks at.
fn read_subject<'a>(words: &mut Words<'a>, names: &mut Names, test: &mut Test) -> Parsed<'a> {
    let word = words.next();
    let (subject, which) = subject_named(word).unwrap_or((Subject::Count, 0));
    test.subject = subject;
    test.which = which;
    match subject {
        Subject::Count => test.name = names.note(word, Role::Tested)?,
        Subject::Since => test.name = names.note(words.next(), Role::Tested)?,
        Subject::Item => test.which = item_number(words)? as u8,
        Subject::Best => {
            let word = words.next();
            let wanted = text!("has {} for stamina, skill, knowledge or talent");
            test.which = attribute_named(word).ok_or_else(|| Words::unwanted(word, wanted))?;
        }
        Subject::Chance => {
            test.odds = words.number(1, 99, text!("has {} for a chance from 1 to 99"))? as u8;
            if let Some(attribute) = attribute_named(words.peek()) {
                words.next();
                test.subject = Subject::WeightedChance;
                test.which = attribute;
            }
        }
        _ => {}
    }
    Ok(())
}

fn relation_named(word: &[u8]) -> Option<Relation> {
    // They are in the order of a relation's bits. The last two are spellings from other languages.
    match place_among!(word, "<", "=", "<=", ">", "<>", ">=", "==", "!=")? {
        6 => Some(Relation::EQUAL),
        7 => Some(Relation::LESS | Relation::GREATER),
        place => Relation::from_bits(place + 1),
    }
}

fn read_test<'a>(words: &mut Words<'a>, names: &mut Names) -> Parsed<'a, Test> {
    let mut test = Test::new_zeroed();
    let is_negated = words.accept(text!("NOT"));
    read_subject(words, names, &mut test)?;
    test.relation = Relation::GREATER;
    if let Some(relation) = relation_named(words.peek()) {
        words.next();
        test.relation = relation;
        test.number = words.number(0, MOST_NUMBER, text!("has {} for a number from 0 to 30000"))? as u16;
    }
    if is_negated {
        test.relation = test.relation.complement();
    }
    Ok(test)
}

/// Reads tests for as long as `and` or `or` joins them.
#[inline(never)]
pub fn read<'a>(words: &mut Words<'a>, names: &mut Names, tests: &mut Tests) -> Parsed<'a> {
    let mut is_alternative = false;
    loop {
        let test = Test { is_alternative, ..read_test(words, names)? };
        tests.push(test).map_err(|_| Mistake::new(text!("has more than 8 tests")))?;
        is_alternative = words.accept(text!("OR"));
        if !is_alternative && !words.accept(text!("AND")) {
            return Ok(());
        }
    }
}

/// A `when` is looked at before the player is there, and more than once.
pub fn check_for_when(tests: &Tests) -> Parsed<'static> {
    use Subject::{Chance, Facility, Lost, Ran, Room, WeightedChance, Won};
    let is_early = |test: &Test| matches!(test.subject, Chance | WeightedChance | Room | Facility | Won | Lost | Ran);
    require(!tests.iter().any(is_early), text!("when cannot test a chance, a place or an encounter; use if, or at"))
}
