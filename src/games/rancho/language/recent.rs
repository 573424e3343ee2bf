//! The texts that were read last. Each room is told in the same few messages, and each would cost a seek.

use doorjamb::prelude::Line;
use heapless::Vec;

/// Enough for the messages of a room and of a bout.
const ROOM: usize = 768;
/// A slot's number and its text's length.
const LABEL: usize = 3;

/// Texts by their slots, each after its label, and the least recently used first.
#[derive(Default)]
pub struct Recent(Vec<u8, ROOM>);

impl Recent {
    /// Moves the text of `slot` into `text`, if it is here.
    #[inline(never)]
    pub fn take(&mut self, slot: u16, text: &mut Line) -> Option<()> {
        let mut start = 0;
        loop {
            let (&[low, high, length], rest) = self.0.get(start..)?.split_first_chunk()?;
            let end = start + LABEL + usize::from(length);
            if u16::from_le_bytes([low, high]) == slot {
                let _ = text.extend_from_slice(rest.get(..length.into())?);
                self.remove(start, end);
                return Some(());
            }
            start = end;
        }
    }

    /// Keeps the text of a slot that is not here. The oldest give way.
    #[inline(never)]
    pub fn put(&mut self, slot: u16, text: &[u8]) {
        let Ok(length) = u8::try_from(text.len()) else { return };
        while self.0.len() + LABEL + text.len() > ROOM {
            self.remove(0, LABEL + usize::from(self.0[LABEL - 1]));
        }
        let [low, high] = slot.to_le_bytes();
        let _ = self.0.extend_from_slice(&[low, high, length]);
        let _ = self.0.extend_from_slice(text);
    }

    fn remove(&mut self, start: usize, end: usize) {
        self.0.copy_within(end.., start);
        self.0.truncate(self.0.len() - (end - start));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use doorjamb::prelude::Random;

    #[test]
    fn it_gives_back_what_was_put_and_keeps_what_is_used_often() {
        let text_of = |slot: u16| std::vec![slot as u8; usize::from(slot % 256)];
        let recent = &mut Recent::default();
        let random = &mut Random::new(1);
        const OFTEN: u16 = 300;
        recent.put(OFTEN, &text_of(OFTEN));
        for _ in 0..2000 {
            for slot in [random.below(600) as u16, OFTEN] {
                let text = &mut Line::new();
                match recent.take(slot, text) {
                    Some(()) => assert_eq!(text[..], text_of(slot)),
                    None => assert_ne!(slot, OFTEN),
                }
                recent.put(slot, &text_of(slot));
            }
        }
    }
}
