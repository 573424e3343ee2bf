//! Lines for the sysop, and questions.

use super::shell;
use super::switches::Switches;
use crate::door::setup::unquoted;
use crate::door::stop::Stop;
use crate::door::template::{Arg, expand};
use crate::sys::{self, PATH_MAX, Text};
use crate::text;
use heapless::Vec;

const WIDTH: usize = 78;

/// A line that was typed. It holds any path, and any other value of a setting.
pub type Answer = Vec<u8, { 60 + PATH_MAX }>;

/// Says whether an answer will do, and if not tells the sysop why.
pub type Judge<'a> = dyn FnMut(&[u8]) -> bool + 'a;

/// Prints a paragraph, and gives the number of its lines.
macro_rules! tell {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::setup::talk::print(
            $crate::checked_template!($template $(, $argument)*),
            &[$($crate::door::template::Arg::from($argument)),*],
            b"\r\n",
        )
    };
}
pub(super) use tell;

/// Prints a template, folded to the screen, and then `end`. Gives the number of lines.
#[inline(never)]
pub fn print(template: Text, arguments: &[Arg], end: &[u8]) -> usize {
    let mut text = Vec::<u8, { 640 + 2 * PATH_MAX }>::new();
    expand(&mut text, template, arguments);
    let mut lines = 0;
    fold(&text, &mut |line| {
        if lines != 0 {
            sys::print(b"\r\n");
        }
        sys::print(line);
        lines += 1;
    });
    sys::print(end);
    lines
}

/// Gives `each` the lines of `text`, folded at blanks. One that is indented is exact, and so is left whole.
#[inline(never)]
pub fn fold(text: &[u8], each: &mut dyn FnMut(&[u8])) {
    for mut rest in text.split(|&byte| byte == b'\n') {
        let is_exact = rest.starts_with(b" ");
        while !is_exact && rest.len() > WIDTH {
            let mut blanks = (0..rest.len()).filter(|&at| rest.get(at) == Some(&b' '));
            let Some(cut) = blanks.clone().take_while(|&at| at <= WIDTH).last().or_else(|| blanks.next()) else {
                break;
            };
            each(rest.get(..cut).unwrap_or_default());
            rest = rest.get(cut + 1..).unwrap_or_default();
        }
        each(rest);
    }
}

/// Reads a line, or gives `None` at the end of the input. One that is too long is refused.
#[inline(never)]
pub fn read_answer() -> Result<Option<Answer>, Stop> {
    loop {
        let mut line = Answer::new();
        let mut fits = true;
        let is_line = shell::read_line(&mut |byte| fits &= line.push(byte).is_ok());
        if !shell::is_input_typed() || !is_line {
            // Nothing has shown it.
            print(text!("{}"), &[line[..].into()], b"\r\n");
        }
        if fits {
            return Ok(is_line.then(|| answer(unquoted(line.trim_ascii()))));
        }
        tell!("That is too long.");
        may_try_again()?;
    }
}

/// `text`, or as much of it as fits.
#[inline(never)]
pub fn answer(text: &[u8]) -> Answer {
    text.iter().copied().take(Answer::new().capacity()).collect()
}

/// After a bad answer in a file, the lines that follow would be taken for the wrong questions.
pub fn may_try_again() -> Result<(), Stop> {
    if shell::is_input_typed() { Ok(()) } else { Err(Stop::Setup) }
}

/// Whether `answer` is this one capital, in either case.
pub fn is_key(answer: &[u8], key: u8) -> bool {
    answer.eq_ignore_ascii_case(&[key])
}

/// Gets answers, from the command line or else from the sysop.
pub struct Talk<'a> {
    pub switches: &'a Switches,
}

impl Talk<'_> {
    /// Whether the question that `switch` answers will be asked.
    pub fn will_ask(&self, switch: &[u8]) -> bool {
        !self.switches.has(switch) && !self.switches.has(b"YES")
    }

    /// The value of `switch`, or with `/YES` the `suggestion`, or else what the sysop says to `question`.
    #[inline(never)]
    pub fn ask(&self, switch: &[u8], question: Text, suggestion: &[u8], judge: &mut Judge) -> Result<Answer, Stop> {
        if !self.will_ask(switch) {
            let given = self.switches.value(switch).unwrap_or(suggestion);
            if given.len() <= Answer::new().capacity() && judge(given) {
                return Ok(answer(given));
            }
            tell!("Nothing is changed. Give /{}= a value that will do.", switch);
            return Err(Stop::Setup);
        }
        loop {
            let template = if suggestion.is_empty() { text!("{}") } else { text!("{} [{}]") };
            print(template, &[question.into(), suggestion.into()], b" ");
            let Some(typed) = read_answer()? else {
                tell!("The input has ended, and nothing is changed. /YES takes each suggestion unasked.");
                return Err(Stop::Setup);
            };
            if is_key(&typed, b'Q') {
                tell!("Nothing is changed.");
                return Err(Stop::Sysop);
            }
            let given = if typed.is_empty() { suggestion } else { &typed };
            if judge(given) {
                return Ok(answer(given));
            }
            may_try_again()?;
        }
    }

    /// Asks a question of yes or no, whose suggestion is yes.
    #[inline(never)]
    pub fn confirm(&self, question: Text) -> Result<bool, Stop> {
        let starts_with = |answer: &[u8], key| answer.first().map(u8::to_ascii_uppercase) == Some(key);
        let answer = self.ask(b"", question, b"Yes", &mut |answer| {
            let is_clear = starts_with(answer, b'Y') || starts_with(answer, b'N');
            if !is_clear {
                tell!("Type Yes or No.");
            }
            is_clear
        })?;
        Ok(starts_with(&answer, b'Y'))
    }
}
