//! The trade menu.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::rules::trade::{GENDER_FEE, NAME_FEE, PREFERENCE_FEE, Trade};
use doorjamb::prelude::{Arg, Char, Stop};

/// The inks that a handle may have, by their keys: all that can be read on black.
const INK_KEYS: &[u8] = b"0ABCDEFGHIJKLM0";
const INKS: [u8; 13] = [2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15];
/// Two full blocks.
const SWATCH: &[u8] = b"\xDB\xDB";

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn trade(&mut self) -> Result<(), Stop> {
        let me = &self.game.me.data;
        let gender_fee = me.fee(GENDER_FEE);
        let preference_fee = me.fee(PREFERENCE_FEE);
        speak!(self, "trade.menu", gender_fee, preference_fee);
        speak!(self, "trade.menu_more", me.fee(NAME_FEE));
        let handle = me.person.handle;
        let trade = match self.choose(b"L123456789L")? {
            b'1' => self.confirm(message!("trade.sure"), gender_fee)?.then_some(Trade::Gender),
            b'2' if self.confirm(message!("trade.sure"), preference_fee)? => {
                Some(Trade::Preference(self.ask_preference()?))
            }
            b'3' => self.trade_attributes()?,
            b'4' => self.confirm(message!("trade.forget"), 0)?.then_some(Trade::ForgetSodas),
            b'5' => (self.confirm(message!("trade.reroll"), 0)? && self.confirm(message!("trade.reroll_again"), 0)?)
                .then_some(Trade::Reroll),
            b'6' => self.ask_behavior()?,
            b'7' => self.trade_poise()?,
            b'8' => Some(Trade::Handle(self.ask_handle(&handle)?)),
            b'9' => Some(Trade::Handle(self.ask_inks(handle)?)),
            _ => None,
        };
        trade.map_or(Ok(()), |trade| self.act(Action::Trade(trade)).map(drop))
    }

    /// Asks for an attribute, from 0.
    fn ask_attribute(&mut self, question: Message) -> Result<Option<u8>, Stop> {
        self.voice.tell(question);
        self.choose(b"L1234L").map(|choice| (choice != b'L').then(|| choice - b'1'))
    }

    #[inline(never)]
    fn trade_attributes(&mut self) -> Result<Option<Trade>, Stop> {
        let [stamina, skill, knowledge, talent] = self.me().attributes;
        speak!(self, "film.menu", stamina, skill, knowledge, talent);
        let Some(from) = self.ask_attribute(message!("trade.from"))? else { return Ok(None) };
        let Some(to) = self.ask_attribute(message!("trade.to"))?.filter(|&to| to != from) else { return Ok(None) };
        let points = self.number(message!("trade.points"), 0, 20)?;
        Ok((points > 0).then_some(Trade::Attributes { from, to, points }))
    }

    #[inline(never)]
    fn trade_poise(&mut self) -> Result<Option<Trade>, Stop> {
        speak!(self, "trade.poise", self.me().most_interest, self.me().most_poise);
        let choice = self.choose(b"L12L")?;
        let points = if choice == b'L' { 0 } else { self.number(message!("trade.points"), 0, 10)? };
        Ok((points > 0).then_some(Trade::Poise { to_interest: choice == b'1', points }))
    }

    #[inline(never)]
    fn ask_behavior(&mut self) -> Result<Option<Trade>, Stop> {
        self.voice.show(b"BEHAVIOR")?;
        speak!(self, "trade.behavior", self.me().behavior);
        self.choose(b"L0123456L").map(|choice| (choice != b'L').then(|| Trade::Behavior(choice - b'0')))
    }

    fn ask_ink(&mut self, question: Message) -> Result<Option<u8>, Stop> {
        self.voice.tell(question);
        let key = self.choose(INK_KEYS)?;
        Ok(key.checked_sub(b'A').and_then(|index| INKS.get(usize::from(index)).copied()))
    }

    #[inline(never)]
    fn ask_inks(&mut self, mut handle: Handle) -> Result<Handle, Stop> {
        for (index, ink) in (0..).zip(INKS) {
            let key = Char(b'A' + index);
            if self.voice.door.ansi() {
                speak!(self, "trade.ink", key, Arg::Inked(SWATCH, ink << 4 | ink));
            } else {
                let name = self.voice.word(message!("ink.name"), index);
                speak!(self, "trade.ink_named", key, &name);
            }
        }
        self.voice.end_line();
        let capitals = self.ask_ink(message!("trade.ink_first"))?.unwrap_or(handle.inks >> 4);
        let rest = self.ask_ink(message!("trade.ink_rest"))?.unwrap_or(handle.inks & 0x0F);
        handle.inks = capitals << 4 | rest;
        speak!(self, "trade.inked", &handle);
        Ok(handle)
    }
}
