//! Special items.

use super::ask::{TypedNumber, typed_number};
use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::items::{COURIER, FLASHLIGHT, Item, LIMO, PHONE, POCKET_TERMINAL};
use doorjamb::prelude::{Stop, cold};

impl Visit<'_, '_> {
    /// Lists the special items in hand.
    #[inline(never)]
    pub(super) fn list_items(&mut self) {
        for item in Item::all() {
            if self.me().count(item) != 0 {
                let name = self.name(item.name());
                speak!(self, "item.held", item.number(), &name, self.me().count(item), self.me().effort(item));
            }
        }
    }

    pub(super) fn has_items(&self) -> bool {
        Item::all().any(|item| self.me().count(item) != 0)
    }

    /// Asks for an item by its number. A question mark, or a number that no item has, shows the catalog.
    #[inline(never)]
    pub(super) fn ask_for_item(&mut self, question: Message) -> Result<Option<Item>, Stop> {
        let mut typed = TypedNumber::new();
        self.voice.speak(question, &[0.into(), self.me().poise.into()]);
        self.line(&mut typed)?;
        let number = typed_number(&typed).unwrap_or(0);
        let item = Item::numbered(number);
        if typed.trim_ascii() == b"?" || item.is_none() && number != 0 {
            self.voice.show(b"SPECITEM")?;
        }
        Ok(item)
    }

    /// Asks which item to use, and for a limousine, the room to go to.
    fn pick_item(&mut self, is_in_room: bool) -> Result<Option<(Item, u16)>, Stop> {
        if !self.has_items() {
            speak!(self, "item.none");
            return Ok(None);
        }
        self.list_items();
        let Some(item) = self.ask_for_item(message!("item.which"))? else { return Ok(None) };
        let needs_room = item == LIMO && is_in_room && self.me().count(item) != 0;
        let room = if needs_room { self.number(message!("item.where"), 0, 0)? } else { 0 };
        Ok(Some((item, u16::try_from(room).unwrap_or(u16::MAX))))
    }

    #[inline(never)]
    pub(super) fn use_item(&mut self) -> Result<(), Stop> {
        let from = self.me().person.room;
        let is_in_room = !self.me().is_in_encounter() && !self.me().round.is_in_hall();
        let Some((item, room)) = cold(|| self.pick_item(is_in_room))? else { return Ok(()) };
        if item == FLASHLIGHT && is_in_room && self.me().count(item) != 0 {
            return self.look();
        }
        if self.act(Action::Use(item, room))? == Verdict::Refused {
            return Ok(());
        }
        match item {
            _ if !is_in_room => self.after_remark(),
            PHONE => self.phone(),
            COURIER => self.bank(),
            POCKET_TERMINAL => self.terminal(),
            _ if self.me().person.room != from => {
                self.game.outcome.events.clear();
                self.arrive_in_room()
            }
            _ => Ok(()),
        }
    }
}
