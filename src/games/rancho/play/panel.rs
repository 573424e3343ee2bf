//! What stands above an encounter's prompt: the last turn, the gauges and the other's mood.
//!
//! With ANSI each turn is drawn over the last, so the gauges and the prompt hold still, and only what differs is sent.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::{Encounter, Flags};
use crate::games::rancho::rules::figures::scale;
use crate::games::rancho::rules::manner::Manner;
use doorjamb::prelude::say;

/// What someone does who is in the mood for each approach.
const MOODS: [Message; 4] =
    [message!("mood.flatter"), message!("mood.joke"), message!("mood.listen"), message!("mood.dare")];
/// The rows that are kept for a turn: the player's approach, what it took, the reply, and one for a line that wraps.
const TURN_ROWS: u8 = 4;
const GAUGE_WIDTH: usize = 12;
const NARROW_GAUGE_WIDTH: usize = 8;
/// The full and the empty cells of a gauge, with ANSI and without.
const BLOCKS: (u8, u8) = (0xDB, 0xB0);
const PLAIN_BLOCKS: (u8, u8) = (b'=', b'.');

/// An encounter's prompt, once it has been given.
pub struct Panel {
    /// The keys that answer it.
    pub keys: &'static [u8],
    /// The rows above the prompt that the next turn may be drawn over, if any.
    pub height: Option<u8>,
}

/// How many of a gauge's `width` cells are full. One is, for as long as the encounter lasts.
fn full_cells(left: i32, most: i32, width: usize) -> usize {
    (scale(left, width as i32, most) as usize).max(1).min(width)
}

impl Visit<'_, '_> {
    /// Shows how much Interest each side has left.
    #[inline(never)]
    fn show_gauges(&mut self) {
        let me = &self.game.me.data;
        let width = if self.voice.is_narrow() { NARROW_GAUGE_WIDTH } else { GAUGE_WIDTH };
        let (full, empty) = if self.voice.door.ansi() { BLOCKS } else { PLAIN_BLOCKS };
        let full = [full; GAUGE_WIDTH];
        let empty = [empty; GAUGE_WIDTH];
        let mine = full_cells(me.interest, me.most_interest, width);
        let theirs = full_cells((u8::MAX - me.encounter.spent).into(), u8::MAX.into(), width);
        speak!(
            self,
            "bout.gauges",
            me.interest,
            &full[..mine],
            &empty[mine..width],
            &empty[theirs..width],
            &full[..theirs],
            me.encounter.interest,
            &me.encounter.handle
        );
    }

    /// Shows how the encounter stands and what the other is doing, and asks what to do.
    #[inline(never)]
    pub(super) fn show_panel(&mut self) -> Panel {
        let Encounter { manner, mood, handle, interest, .. } = self.me().encounter;
        let is_expert = self.me().has(Flags::EXPERT);
        let is_walkover = self.is_walkover();
        let figures = [self.me().interest.into(), interest.into(), handle.bytes().into()];
        let may_replace = core::mem::take(&mut self.may_replace_turn) && self.voice.door.ansi() && !is_expert;
        let mut has_hint = self.hint(message!("hint.bout"));
        if manner == Manner::NONE {
            self.read_out_keys(message!("bout.keys"));
            let prompt = if is_expert { message!("bout.prompt_short") } else { message!("bout.prompt") };
            self.voice.prompt(prompt, &figures);
            return Panel { keys: b"CMAURY?", height: None };
        }
        has_hint |= !is_walkover && self.hint(message!("hint.manner"));
        if !is_walkover {
            self.read_out_keys(message!("bout.keys_manner"));
        }
        let holds_still = may_replace && !has_hint && !is_walkover && self.voice.lines <= TURN_ROWS;
        if holds_still {
            (self.voice.lines..TURN_ROWS).for_each(|_| self.voice.new_line());
        } else if !is_expert && !self.voice.door.is_small() {
            self.voice.new_line();
        }
        if !is_expert {
            self.show_gauges();
        }
        if self.me().encounter.is_perilous(self.me(), self.game.config) {
            speak!(self, "bout.peril");
        }
        if !is_walkover {
            self.voice.speak(MOODS[mood.index()], &figures);
        }
        if is_expert {
            self.voice.prompt(message!("bout.prompt_short"), &figures);
        } else if is_walkover {
            self.voice.prompt(message!("bout.prompt_easy"), &[]);
        } else {
            let name = self.voice.word(message!("manner.name"), manner.index());
            self.voice.prompt(message!("bout.prompt_manner"), &[(&name).into()]);
        }
        let keys = if is_walkover { b"ACMFJLDURY?" } else { b"CMFJLDAURY?" };
        Panel { keys, height: holds_still.then_some(self.voice.lines) }
    }

    /// Blanks the prompt and the `height` rows above it. The cursor goes up at once, to show that the key has been taken,
    /// but nothing more may be sent until they have been drawn again, or the caller would be sent the blanks too.
    #[inline(never)]
    pub(super) fn take_down_panel(&mut self, height: u8) {
        let door = &mut *self.voice.door;
        let (_, bottom) = door.cursor();
        let top = bottom.saturating_sub(height);
        door.move_to(0, top);
        door.flush();
        for row in (top..=bottom).rev() {
            door.move_to(0, row);
            say!(door, "~7~2");
        }
    }
}
