//! Reading a line of a scene into an instruction.

use super::condition::{self, item_number};
use super::flow::Flow;
use super::names::{Names, Role};
use super::spot::Resort;
use super::words::{Mistake, Parsed, Words, require};
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::rules::manner::Manner;
use crate::games::rancho::scenes::code::{Deed, Good, Guard, Instruction, Kind, MOST_CHOICES, Sort, Verb, place_among};
use crate::games::rancho::scenes::text::{Counts, Piece, next_piece};
use doorjamb::prelude::screen::{LAST_COLUMN, hot};
use doorjamb::prelude::text;

const LONGEST_NEWS: usize = 150;
/// A portrait's file has `P-` before this many characters.
const LONGEST_PORTRAIT: usize = 6;
const MOST_AMOUNT: i16 = 9999;
const MOST_COUNT: i16 = u8::MAX as i16;

/// Takes off the start of `text` that has no code and no brace, and gives its length.
#[inline(never)]
fn skip_plain(text: &mut &[u8]) -> usize {
    hot();
    let length = text.iter().position(|&byte| byte == b'~' || byte == b'{').unwrap_or(text.len());
    *text = text.get(length..).unwrap_or_default();
    length
}

/// Checks the codes and the braces of a text, and makes it the instruction's. Gives how many characters it has.
#[inline(never)]
pub fn take_text<'a>(text: &'a [u8], names: &mut Names, instruction: &mut Instruction) -> Parsed<'a, usize> {
    let is_news = instruction.head.verb == Verb::News;
    let mut rest = text;
    let mut width = 0;
    let mut counters = 0;
    let mut is_boxed = false;
    loop {
        width += skip_plain(&mut rest);
        let Some(piece) = next_piece(&mut rest) else { break };
        match piece {
            Piece::Code(_) | Piece::Gear(_) if is_news => {
                return Err(Mistake::new(text!("news can have no ~~ code, and no toy or defense")));
            }
            Piece::Code(b'A'..=b'P' | b'a'..=b'h' | b'6' | b'7') => continue,
            Piece::Code(b'(' | b'{' | b'<') => is_boxed = true,
            Piece::Code(b')' | b'}' | b'>') => is_boxed = false,
            Piece::Code(b'W' | b'X' | b'~') => {}
            Piece::Code(_) => {
                let cause = text!("a ~~ must be followed by a colour, a box, W or X; write ~~~~ for a tilde");
                return Err(Mistake::new(cause));
            }
            Piece::Unknown => {
                let cause = text!(
                    "braces may hold name, toy, defense, $10, #counter or sir|madam; write {{{{ for an opening brace"
                );
                return Err(Mistake::new(cause));
            }
            Piece::Count(name) => {
                counters += 1;
                require(counters <= size_of::<Counts>(), text!("shows more than 4 counters"))?;
                names.note(name, Role::Tested)?;
            }
            Piece::Character(_) | Piece::Name | Piece::Gear(_) | Piece::Money(_) | Piece::ByGender(..) => {}
        }
        width += 1;
    }
    require(!is_boxed, text!("opens a box and does not close it"))?;
    instruction.head.name = names.file;
    let _ = instruction.text.extend_from_slice(text);
    Ok(width)
}

/// What a line is read with.
pub struct LineReader<'r, 'm> {
    pub names: &'r mut Names,
    pub resort: &'r mut Resort<'m>,
    pub flow: &'r mut Flow,
    pub kind: Kind,
    pub instruction: &'r mut Instruction,
}

impl LineReader<'_, '_> {
    #[inline(never)]
    pub fn read<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a> {
        let guard = self.read_guard(words)?;
        let word = words.verb();
        let verb = Verb::named(word).ok_or_else(|| {
            let cause = if guard.is_some() && Guard::named(word).is_some() {
                text!("has a second {}; join the tests with and")
            } else {
                text!("{} is nothing that a line can do here; text needs a > before it")
            };
            Words::unwanted(word, cause)
        })?;
        let head = &mut self.instruction.head;
        head.verb = verb;
        head.guard = guard.unwrap_or(if verb == Verb::Continue { Guard::Also } else { Guard::If });
        self.read_rest(verb, words)?;
        words.end()?;
        self.flow.follow(self.instruction, self.names.line)
    }

    fn read_guard<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a, Option<Guard>> {
        let Some(guard) = Guard::named(words.peek()) else { return Ok(None) };
        words.next();
        if guard == Guard::If || guard == Guard::Else && words.accept(text!("IF")) {
            condition::read(words, self.names, &mut self.instruction.tests)?;
        }
        words.colon().map(|()| Some(guard))
    }

    #[inline(never)]
    fn take_text<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, usize> {
        take_text(text, self.names, self.instruction)
    }

    fn read_rest<'a>(&mut self, verb: Verb, words: &mut Words<'a>) -> Parsed<'a> {
        match verb {
            Verb::Paragraph => self.take_text(words.remainder()).map(drop),
            Verb::Continue => self.take_text(words.phrase()?).map(drop),
            Verb::Row => {
                let width = self.take_text(words.remainder())?;
                require(width <= LAST_COLUMN.into(), text!("is wider than 79 columns"))
            }
            Verb::News => {
                self.take_text(words.phrase()?)?;
                require(self.instruction.text.len() <= LONGEST_NEWS, text!("has more than 150 characters of news"))
            }
            Verb::Portrait => {
                let name = words.name()?;
                require(
                    name.len() <= LONGEST_PORTRAIT,
                    text!("names no portrait; they have up to 6 letters, as DOT has"),
                )?;
                self.take_text(name).map(drop)
            }
            Verb::Choice => self.read_choice(words),
            Verb::Go => self.read_go(words),
            Verb::Set | Verb::Add | Verb::Clear => self.read_count(verb, words),
            Verb::Give | Verb::Take => self.read_good(verb, words),
            Verb::Encounter => self.read_stranger(words),
            Verb::Task => self.read_task(words),
            Verb::Again | Verb::Finish => require(self.kind == Kind::Episode, text!("belongs in an episode")),
            Verb::End | Verb::Pause | Verb::Title | Verb::Hint | Verb::Ask => Ok(()),
        }
    }

    fn read_choice<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a> {
        let head = &mut self.instruction.head;
        head.key = match words.next() {
            &[key] if key.is_ascii_alphanumeric() => key.to_ascii_uppercase(),
            word => {
                return Err(Words::unwanted(word, text!("has {} for the choice's key, which is one letter or digit")));
            }
        };
        head.part = self.flow.read_part(words, self.names.line)?;
        self.take_text(words.phrase()?).map(drop)
    }

    fn read_go<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a> {
        loop {
            let part = self.flow.read_part(words, self.names.line)?;
            let _ = self.instruction.text.push(part);
            if matches!(words.peek(), [] | [b';', ..]) {
                return require(self.instruction.text.len() <= MOST_CHOICES, text!("goes to more than 8 parts"));
            }
        }
    }

    fn read_count<'a>(&mut self, verb: Verb, words: &mut Words<'a>) -> Parsed<'a> {
        let head = &mut self.instruction.head;
        head.name = self.names.note(words.next(), Role::Flag)?;
        head.number = match verb {
            Verb::Clear => 0,
            _ if matches!(words.peek(), [] | [b';', ..]) => 1,
            Verb::Set => words.number(0, MOST_COUNT, text!("has {} for a count from 0 to 255"))?,
            _ => words.number(-MOST_COUNT, MOST_COUNT, text!("has {} for a number from -255 to 255"))?,
        };
        Ok(())
    }

    fn read_good<'a>(&mut self, verb: Verb, words: &mut Words<'a>) -> Parsed<'a> {
        let head = &mut self.instruction.head;
        let word = words.next();
        let good = Good::named(word).filter(|good| verb == Verb::Give || Good::TAKEN.contains(good));
        let cause = if verb == Verb::Give {
            text!(
                "cannot give {}; there are cash, experience, interest, an attribute, moves, earplugs, item, toy, defense and key"
            )
        } else {
            text!("cannot take {}; there are cash, interest, moves, earplugs and item")
        };
        head.good = good.ok_or_else(|| Words::unwanted(word, cause))?;
        head.number = match head.good {
            Good::Toy | Good::Defense | Good::Key => 1,
            Good::Item => item_number(words)?,
            _ => words.number(1, MOST_AMOUNT, text!("has {} for an amount from 1 to 9999"))?,
        };
        Ok(())
    }

    fn read_stranger<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a> {
        let head = &mut self.instruction.head;
        let word = words.next();
        head.sort = Sort::named(word).ok_or_else(|| Words::unwanted(word, text!("has {} for man, woman or anyone")))?;
        head.number = words.number(-9, 9, text!("has {} for the levels above the player, from -9 to +9"))?;
        let word = words.next();
        let place = place_among!(word, "VAIN", "GLUM", "CHATTY", "SPORTING", "FICKLE");
        let manner = place.and_then(|place| Manner::ALL.get(usize::from(place)).copied());
        head.manner =
            manner.ok_or_else(|| Words::unwanted(word, text!("has {} for vain, glum, chatty, sporting or fickle")))?;
        let name = words.phrase()?;
        let _ = self.instruction.text.extend_from_slice(name);
        require(name.len() <= Handle::LIMIT, text!("has a name of more than 24 characters"))
    }

    fn read_task<'a>(&mut self, words: &mut Words<'a>) -> Parsed<'a> {
        require(self.kind == Kind::Favour, text!("belongs in a favour"))?;
        let head = &mut self.instruction.head;
        let word = words.next();
        let wanted = text!("has {} for at, win, door, film, soda, soak, spin or buy");
        head.deed = Deed::named(word).ok_or_else(|| Words::unwanted(word, wanted))?;
        match head.deed {
            Deed::Arrive => head.spot = self.resort.read_spot(words)?,
            _ if words.peek() == b":" => head.number = 1,
            _ => head.number = words.number(1, 99, text!("has {} for how many, from 1 to 99"))?,
        }
        words.colon()?;
        self.take_text(words.phrase()?).map(drop)
    }
}
