//! Writing to a governor.

use super::Screens;
use crate::games::breed::frontier::archive::{LINES_IN_A_LETTER, Letter};
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::paper::{LINE_LENGTH, Line};
use crate::games::breed::frontier::rules::seat::SeatNumber;
use crate::games::breed::layout::say_either;
use doorjamb::prelude::{Key, Stop, censor, say, text};
use heapless::{Vec, VecView};
use zerocopy::FromZeros;

impl Screens<'_, '_> {
    /// Reads a line, and stars out the words that the sysop has listed.
    pub(super) fn read_words(&mut self, typed: &mut VecView<u8>) -> Result<Line, Stop> {
        self.door.read_line(typed)?;
        censor(typed);
        Ok(Line::new(typed.trim_ascii()))
    }

    #[inline(never)]
    pub(super) fn write_letter(&mut self, reader: SeatNumber) -> Result<(), Stop> {
        let letter = &mut Letter::new_zeroed();
        self.title_bar();
        say!(self.door, "A letter~7\n\n Up to {} lines. An empty one ends it.\n", LINES_IN_A_LETTER);
        for (number, line) in (1u8..).zip(letter.iter_mut()) {
            say_either!(self.door, "\n ~E> ~P", "\n{}: ", number);
            *line = self.read_words(&mut Vec::<u8, LINE_LENGTH>::new())?;
            if line.text().is_empty() {
                break;
            }
        }
        if letter[0].text().is_empty() {
            return Ok(());
        }
        say_either!(self.door, "\n\n ~7Send it? ~I[~PY~I]~7 or N ", "\nEnter sends it, and N does not: ");
        if !matches!(self.door.command()?, Key::Char(b'N') | Key::Escape) {
            self.act_with(Action::Write, reader, Some(letter), text!("Your letter has gone."))?;
        }
        Ok(())
    }
}
