//! The ways through a scene: that each part is there and can be reached, and that each leads to an end.

use super::words::{Mistake, Parsed, Words, require};
use crate::games::rancho::scenes::book::PartTable;
use crate::games::rancho::scenes::code::{Guard, Instruction, MOST_CHOICES, MOST_PARTS, Name, THE_END, Verb};
use doorjamb::prelude::parse::same;
use doorjamb::prelude::{Text, text};
use heapless::Vec;
use zerocopy::FromZeros;

/// A bit for each part, by its number.
type Parts = u32;
const _: () = assert!(MOST_PARTS <= Parts::BITS as usize);

#[derive(Clone, Copy, FromZeros)]
struct Part {
    name: Name,
    /// The line on which it begins, or until then the first that names it.
    line: u16,
    has_begun: bool,
    can_end: bool,
    /// Where its `go` lines lead, and where its choices do.
    goes_to: Parts,
    offers: Parts,
}

/// What is known of the `if` that is being read, with its `else` and `also` lines.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// The last line is under a condition, so that `else` and `also` may follow.
    is_open: bool,
    /// It has come to a plain `else`, so one of its branches always runs.
    is_complete: bool,
    /// Some earlier branch does not leave the part, or offers no choice.
    may_go_on: bool,
    may_offer_nothing: bool,
    /// The same questions, of the branch that is being read.
    leaves: bool,
    offers: bool,
}

/// What is known of the part that is being read.
#[derive(Default)]
struct Reading {
    chain: Chain,
    /// No later line of it can run.
    is_left: bool,
    /// The last line was text that `+` can add to.
    is_in_paragraph: bool,
    /// The line of its first choice, and how many it has.
    question_line: u16,
    choices: usize,
    has_sure_choice: bool,
    /// The keys of the choices that are under no condition.
    sure_keys: Vec<u8, MOST_CHOICES>,
}

/// A mistake, and its line.
pub type Finding = (u16, Text);

/// The flow of one scene.
pub struct Flow {
    parts: [Part; MOST_PARTS],
    count: usize,
    pub offsets: PartTable,
    current: usize,
    reading: Reading,
}

impl Flow {
    /// For a scene that starts on `line`.
    #[inline(always)]
    pub fn new(line: u16) -> Self {
        let mut parts = <[Part; MOST_PARTS]>::new_zeroed();
        parts[0].line = line;
        parts[0].has_begun = true;
        Self { parts, count: 1, offsets: [0; _], current: 0, reading: Reading::default() }
    }

    fn part(&mut self) -> &mut Part {
        &mut self.parts[self.current % MOST_PARTS]
    }

    /// Takes the name of a part, or `end`, and gives its number.
    #[inline(never)]
    pub fn read_part<'a>(&mut self, words: &mut Words<'a>, line: u16) -> Parsed<'a, u8> {
        let word = words.name()?;
        if same(word, text!("END")) {
            return Ok(THE_END);
        }
        let name = Name::NONE.within(word);
        if let Some(number) = self.parts.iter().take(self.count).position(|part| part.name == name) {
            return Ok(number as u8);
        }
        let part =
            self.parts.get_mut(self.count).ok_or(Mistake::new(text!("is past the limit of 31 parts in a scene")))?;
        part.name = name;
        part.line = line;
        self.count += 1;
        Ok(self.count as u8 - 1)
    }

    /// Begins the part whose name comes next, at offset `at`.
    #[inline(never)]
    pub fn begin_part<'a>(&mut self, words: &mut Words<'a>, line: u16, at: u16) -> Parsed<'a> {
        let word = words.peek();
        let number = usize::from(self.read_part(words, line)?);
        let unused = self.parts.get_mut(number).filter(|part| !part.has_begun);
        let part = unused.ok_or(Mistake { cause: text!("{} is taken; give this part another name"), word })?;
        part.has_begun = true;
        part.line = line;
        self.offsets[number % MOST_PARTS] = at;
        self.current = number;
        words.end()
    }

    /// Ends the part that is being read, and says if its question may have no choice to offer.
    #[inline(never)]
    pub fn end_part(&mut self) -> Option<Finding> {
        let reading = core::mem::take(&mut self.reading);
        self.part().can_end |= !reading.is_left && reading.choices == 0;
        let cause = text!("is a dead end: every choice of this question has an if, so there may be none to take");
        (reading.choices != 0 && !reading.has_sure_choice).then_some((reading.question_line, cause))
    }

    /// Notes how an instruction hangs on those before it.
    fn follow_guard(&mut self, instruction: &Instruction) -> Parsed<'static> {
        let has_tests = !instruction.tests.is_empty();
        let chain = &mut self.reading.chain;
        match instruction.head.guard {
            Guard::If => *chain = Chain { is_open: has_tests, is_complete: !has_tests, ..Chain::default() },
            Guard::Else => {
                require(chain.is_open && !chain.is_complete, text!("else must follow a line with if"))?;
                chain.may_go_on |= !core::mem::take(&mut chain.leaves);
                chain.may_offer_nothing |= !core::mem::take(&mut chain.offers);
                chain.is_complete = !has_tests;
            }
            Guard::Also => {
                let is_under_if = chain.is_open || instruction.head.verb == Verb::Continue;
                require(is_under_if, text!("also must follow a line with if or else"))?;
                require(!chain.leaves, text!("is never reached, since the line above goes elsewhere"))?;
            }
        }
        Ok(())
    }

    /// Notes an instruction, which is on `line`.
    #[inline(never)]
    pub fn follow(&mut self, instruction: &Instruction, line: u16) -> Parsed<'static> {
        let head = instruction.head;
        let is_text = matches!(head.verb, Verb::Paragraph | Verb::Continue);
        let was_in_paragraph = core::mem::replace(&mut self.reading.is_in_paragraph, is_text);
        require(!self.reading.is_left, text!("is never reached; after go or end, begin a new part"))?;
        let is_after_question = self.reading.choices != 0 && head.verb != Verb::Choice;
        require(!is_after_question, text!("is never reached; after the choices, begin a new part"))?;
        require(was_in_paragraph || head.verb != Verb::Continue, text!("+ must follow a line with > or +"))?;
        self.follow_guard(instruction)?;
        match head.verb {
            Verb::End => self.part().can_end = true,
            Verb::Go => {
                for &target in &instruction.text {
                    self.part().goes_to |= self.leads_to(target);
                }
            }
            Verb::Choice => {
                self.part().offers |= self.leads_to(head.part);
                self.follow_choice(head.key, line)?;
            }
            _ => {}
        }
        let reading = &mut self.reading;
        let chain = &mut reading.chain;
        chain.leaves |= matches!(head.verb, Verb::End | Verb::Go);
        chain.offers |= head.verb == Verb::Choice;
        reading.is_left = chain.is_complete && chain.leaves && !chain.may_go_on;
        reading.has_sure_choice |= chain.is_complete && chain.offers && !chain.may_offer_nothing;
        Ok(())
    }

    /// The bit of a part that this one leads to. For the end there is none, and that is noted instead.
    #[inline(never)]
    fn leads_to(&mut self, target: u8) -> Parts {
        self.part().can_end |= target == THE_END;
        Parts::checked_shl(1, target.into()).unwrap_or(0)
    }

    fn follow_choice(&mut self, key: u8, line: u16) -> Parsed<'static> {
        let reading = &mut self.reading;
        if reading.choices == 0 {
            reading.question_line = line;
        }
        reading.choices += 1;
        require(reading.choices <= MOST_CHOICES, text!("is past the limit of 8 choices in a question"))?;
        require(!reading.sure_keys.contains(&key), text!("has the key of an earlier choice, so it is never offered"))?;
        if !reading.chain.is_open {
            let _ = reading.sure_keys.push(key);
        }
        Ok(())
    }

    /// The parts that can be reached in one step or more from `start`, with or without answering a question.
    #[inline(never)]
    fn reach(&self, start: usize, through_choices: bool) -> Parts {
        let mut reached: Parts = 0;
        for _ in 0..self.count {
            for (number, part) in self.parts.iter().enumerate().take(self.count) {
                if number == start || reached & 1 << number != 0 {
                    reached |= part.goes_to | if through_choices { part.offers } else { 0 };
                }
            }
        }
        reached
    }

    /// What is wrong with the part of this number, once the whole scene has been read.
    #[inline(never)]
    pub fn check_part(&self, number: usize) -> Option<Finding> {
        let part = self.parts.get(number).filter(|_| number < self.count)?;
        let itself = 1 << number;
        let onward = self.reach(number, true) | itself;
        // A part that is missing has been reported, and is no dead end as well.
        let is_way_out = |(other, part): (usize, &Part)| onward & 1 << other != 0 && (part.can_end || !part.has_begun);
        let cause = if !part.has_begun {
            text!("is a dead end: it goes to a part that this scene does not have")
        } else if number != 0 && self.reach(0, true) & itself == 0 {
            text!("is never reached: no go or choice leads to this part")
        } else if self.reach(number, false) & itself != 0 {
            text!("is a dead end: this part can come round again with no question asked")
        } else if !self.parts.iter().enumerate().any(is_way_out) && self.reach(number, true) & itself != 0 {
            text!("is a dead end: no way leads from this part to an end")
        } else {
            return None;
        };
        Some((part.line, cause))
    }
}
